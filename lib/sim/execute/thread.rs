//! Entering compiled code and leaving it. Work-items run in coroutines.
#![allow(
    unsafe_code,
    reason = "this is the boundary with the code that LLVM compiled"
)]

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{ptr, slice};

use corosensei::stack::Stack as _;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::Launch;
use super::stack::Stack;
use crate::llvm::host::Jit;
use crate::sim::Fault;
use crate::sim::check::Audience;
use crate::sim::device::{Buffer, Buffers, Located, PrivateMemory, View};
use crate::sim::lane::{LaneMemory, Registers};
use crate::sim::operations::{Operands, RoundingMode, Site};

/// Where the values of one argument, or the results, lie.
#[repr(C)]
pub(in crate::sim) struct Column {
    pub start: *const u8,
    pub stride: usize,
}

// SAFETY: arguments are only read, and each work-item writes its own rows of the results.
unsafe impl Sync for Column {}

/// Calls a function on the rows from `first` up to `end`, of which there is at least one. The last
/// column takes results.
pub(in crate::sim) type Driver =
    unsafe extern "C" fn(columns: *const Column, first: usize, end: usize);

/// # Safety
/// `symbol` is a function of the type [`Driver`].
pub(in crate::sim) unsafe fn driver(code: &Jit, symbol: &str) -> Result<Driver, String> {
    // SAFETY: the caller vouches for the type.
    code.address(symbol)
        .map(|address| unsafe { std::mem::transmute::<usize, Driver>(address) })
}

/// # Safety
/// `symbol` is a variable of at least `size` bytes.
pub(in crate::sim) unsafe fn variable(
    code: &Jit,
    symbol: &str,
    size: usize,
) -> Result<Buffer, String> {
    // SAFETY: the caller vouches for the size.
    let bytes = unsafe { slice::from_raw_parts(code.address(symbol)? as *const u8, size) };
    Buffer::holding(bytes).map_err(|fault| fault.to_string())
}

/// Where a lane waits for the rest of its wave.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub site: usize,
    pub frame: *mut u8,
}

enum Pause {
    Wait(Stop),
    Fault(Fault),
    /// A bug of the model. It cannot unwind through compiled code, so it is carried past that.
    Panic(Box<dyn Any + Send>),
}

/// The target of an atomic operation, and what that held before.
pub(super) struct Watched {
    address: u64,
    length: usize,
    old: [u8; WIDEST_ATOMIC],
}

const WIDEST_ATOMIC: usize = 16;

impl Watched {
    pub fn of(bytes: Located) -> Option<Watched> {
        let mut old = [0; WIDEST_ATOMIC];
        bytes.read(old.get_mut(..bytes.length)?);
        Some(Watched {
            address: bytes.address,
            length: bytes.length,
            old,
        })
    }
}

/// What the hooks work on while a lane runs.
pub(super) struct Context<'a> {
    pub launch: &'a Launch<'a>,
    pub registers: &'a Registers,
    pub buffers: &'a Buffers,
    pub local: &'a [Buffer],
    pub private: &'a mut PrivateMemory,
    pub observers: Option<&'a dyn Audience>,
    /// The positions of the calls that it is in, and then of the place where it waits.
    pub path: &'a mut Vec<u32>,
    /// Whether it has stored to memory that others see.
    pub wrote: bool,
    /// Its last atomic operation.
    pub watched: Option<Watched>,
}

impl Context<'_> {
    #[inline]
    pub fn memory(&self) -> LaneMemory<'_> {
        LaneMemory {
            view: View {
                shared: self.buffers,
                local: self.local,
                private: self.private.variables(),
            },
            registers: self.registers,
            observers: self.observers,
        }
    }

    #[inline]
    pub fn has_changed_memory(&self) -> bool {
        let has_changed = |watched: &Watched| {
            let bytes = self.memory().view.locate(watched.address, watched.length);
            (bytes.ok().and_then(Watched::of)).is_none_or(|now| now.old != watched.old)
        };
        self.wrote || self.watched.as_ref().is_some_and(has_changed)
    }
}

/// What a coroutine knows of itself.
struct Own<'a> {
    yielder: &'a Yielder<(), Pause>,
    /// The lowest address of its stack.
    stack_limit: usize,
}

thread_local! {
    static CONTEXT: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) };
    static OWN: Cell<*const Own<'static>> = const { Cell::new(ptr::null()) };
}

/// Some work-items of one group, each from its start to its end.
pub(super) struct Thread {
    coroutine: Option<Coroutine<(), Pause, (), Stack>>,
    pub stop: Option<Stop>,
}

impl Thread {
    /// A thread for the work-items with these numbers and ids, which run one after the other. It
    /// must be resumed only within one launch, for whose program `stack` was made.
    pub fn new(stack: Stack, items: impl Iterator<Item = (u16, [u32; 3])> + 'static) -> Thread {
        let stack_limit = stack.limit().get();
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<(), Pause>, ()| {
            let own = Own {
                yielder,
                stack_limit,
            };
            OWN.set(ptr::from_ref(&own).cast());
            items.for_each(|(number, id)| run_item(number, id));
        });
        Thread {
            coroutine: Some(coroutine),
            stop: None,
        }
    }

    /// Runs until the lane must wait. If it ends instead, it gives its stack back.
    #[inline]
    pub fn resume(&mut self, context: &mut Context) -> Result<Option<Stack>, Fault> {
        CONTEXT.set(ptr::from_mut(context).cast());
        self.stop = None;
        let coroutine = self.coroutine.as_mut();
        match coroutine.expect("an ended lane is not resumed").resume(()) {
            CoroutineResult::Yield(Pause::Wait(stop)) => self.stop = Some(stop),
            CoroutineResult::Yield(Pause::Fault(fault)) => return Err(fault),
            CoroutineResult::Yield(Pause::Panic(panic)) => resume_unwind(panic),
            CoroutineResult::Return(()) => {
                return Ok(self.coroutine.take().map(Coroutine::into_stack));
            }
        }
        Ok(None)
    }

    /// The operands of the operation at which the lane waits.
    pub fn operands<'s>(&'s mut self, sites: &'s [Site]) -> Option<Operands<'s>> {
        // SAFETY: the frame is on the suspended stack, and has its site's size.
        self.stop.map(|Stop { site, frame }| {
            Operands::new(&sites[site], unsafe {
                slice::from_raw_parts_mut(frame, sites[site].frame_size())
            })
        })
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if let Some(coroutine) = self.coroutine.as_mut().filter(|it| it.started()) {
            // SAFETY: compiled code cannot be unwound, and neither it nor a waiting hook owns
            // anything.
            unsafe { coroutine.force_reset() }
        }
    }
}

#[inline]
fn run_item(number: u16, id: [u32; 3]) {
    let (driver, columns, rows) = hook(
        |Context {
             launch, registers, ..
         }| {
            registers.item.set(id);
            registers.item_number.set(number);
            let first = launch.grid.row(registers.group, id);
            let rows = first..first + launch.calls_each;
            Ok((launch.entry.driver, launch.columns.as_ptr(), rows))
        },
    );
    // SAFETY: a launch's columns are those of its driver's function, and hold its grid's rows. The
    // stack is made for the program, and the code reaches other memory only through the hooks.
    unsafe { driver(columns, rows.start, rows.end) };
    hook(|context| {
        if context.registers.rounding.get() != RoundingMode::default() {
            return Err(Fault::illegal("the rounding mode was not put back"));
        }
        Ok(())
    });
}

fn own() -> &'static Own<'static> {
    // SAFETY: hooks run only inside a coroutine, which set this when it started or last resumed.
    // The value lies at the bottom of that coroutine's stack.
    unsafe { &*OWN.get() }
}

#[inline]
fn pause(reason: Pause) {
    let own = own();
    own.yielder.suspend(reason);
    OWN.set(own);
}

#[inline]
pub(super) fn wait(stop: Stop) {
    pause(Pause::Wait(stop));
}

/// The bytes that are left on the running coroutine's stack.
pub(super) fn stack_left() -> usize {
    let here = 0u8;
    ptr::from_ref(&here).addr() - own().stack_limit
}

/// Runs a hook's body. After a fault it never returns: the scheduler gives up.
#[inline]
pub(super) fn hook<R>(body: impl FnOnce(&mut Context) -> Result<R, Fault>) -> R {
    // SAFETY: `resume` set this, and does not touch the context until the coroutine pauses.
    let context = unsafe { &mut *CONTEXT.get().cast::<Context>() };
    match catch_unwind(AssertUnwindSafe(|| body(context))) {
        Ok(Ok(result)) => result,
        Ok(Err(fault)) => give_up(Pause::Fault(fault)),
        Err(panic) => give_up(Pause::Panic(panic)),
    }
}

#[cold]
fn give_up(reason: Pause) -> ! {
    pause(reason);
    unreachable!("a lane is not resumed after a fault")
}
