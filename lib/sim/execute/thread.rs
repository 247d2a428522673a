//! Entering compiled code and leaving it. Work-items run in coroutines.
#![allow(
    unsafe_code,
    reason = "this is the boundary with the code that LLVM compiled"
)]

use std::any::Any;
use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{ptr, slice};

use corosensei::stack::Stack as _;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::Launch;
use super::services::Span;
use super::stack::Stack;
use crate::llvm::host::Jit;
use crate::sim::Fault;
use crate::sim::check::Audience;
use crate::sim::device::{Buffer, Buffers, Located, PrivateMemory, View};
use crate::sim::lane::{LaneMemory, Registers, RoundingMode};
use crate::sim::operations::{Operands, Site};
use crate::sim::texture::Descriptors;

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
    /// Its place in the function that the lane is in.
    pub position: u32,
    /// An address in the hook's own frame, so below those of the compiled code.
    pub top: *const u8,
}

enum Pause {
    /// The lane has noted where.
    Wait,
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
    /// These two are at hand for the quickest hooks.
    pub global: &'a [Buffer],
    pub services: Span,
    pub local: &'a [Buffer],
    pub private: &'a mut PrivateMemory,
    pub descriptors: &'a Descriptors,
    pub observers: Option<&'a dyn Audience>,
    /// The positions of the calls that it is in.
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

/// What a coroutine is lent until it next pauses.
#[derive(Clone, Copy)]
struct Turn {
    context: *mut Context<'static>,
    stop: *mut Option<Stop>,
}

/// What a coroutine knows of itself. It lies at the bottom of the coroutine's stack.
#[repr(C)]
struct Own {
    /// Compiled code reads this field, so it is first.
    registers: *const Registers,
    turn: Cell<Turn>,
    yielder: *const Yielder<Turn, Pause>,
    /// The lowest address of its stack.
    stack_limit: usize,
}

/// The coroutine from which a hook is called. Only this module makes one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::sim) struct Running(*const Own);

thread_local! {
    /// A function asks for this once, when it begins.
    static RUNNING: Cell<Running> = const { Cell::new(Running(ptr::null())) };
}

/// Some work-items of one group, each from its start to its end.
pub(super) struct Thread {
    coroutine: Option<Coroutine<Turn, Pause, (), Stack>>,
    stack_base: usize,
    pub stop: Option<Stop>,
}

impl Thread {
    /// A thread for the work-items with these numbers and ids, which run one after the other.
    ///
    /// # Safety
    /// It is resumed only with one set of registers, in a launch for whose program `stack` was made.
    pub unsafe fn new(
        stack: Stack,
        items: impl Iterator<Item = (u16, [u32; 3])> + 'static,
    ) -> Thread {
        let stack_base = stack.base().get();
        let stack_limit = stack.limit().get();
        let coroutine = Coroutine::with_stack(stack, move |yielder, turn: Turn| {
            let own = Own {
                // SAFETY: `resume` gives a live context.
                registers: unsafe { (*turn.context).registers },
                turn: turn.into(),
                yielder,
                stack_limit,
            };
            let lane = Running(&own);
            RUNNING.set(lane);
            items.for_each(|(number, id)| run_item(lane, number, id));
        });
        Thread {
            coroutine: Some(coroutine),
            stack_base,
            stop: None,
        }
    }

    /// Runs until the lane must wait, or ends. Gives whether it has ended.
    #[inline]
    pub fn resume(&mut self, context: &mut Context) -> Result<bool, Fault> {
        self.stop = None;
        let turn = Turn {
            context: ptr::from_mut(context).cast(),
            stop: &raw mut self.stop,
        };
        let coroutine = self.coroutine.as_mut();
        match coroutine.expect("it has its stack").resume(turn) {
            CoroutineResult::Yield(Pause::Wait) => {}
            CoroutineResult::Yield(Pause::Fault(fault)) => return Err(fault),
            CoroutineResult::Yield(Pause::Panic(panic)) => resume_unwind(panic),
            CoroutineResult::Return(()) => return Ok(true),
        }
        Ok(false)
    }

    /// It has ended.
    pub fn into_stack(mut self) -> Stack {
        self.coroutine
            .take()
            .expect("it has its stack")
            .into_stack()
    }

    /// Asks the processor for the top of its stack. With a stack for each lane, most of a turn is
    /// otherwise spent waiting for those.
    #[inline]
    pub fn prefetch(&self) {
        const CACHE_LINE: isize = 64;
        if let Some(Stop { top, .. }) = self.stop {
            for line in -1..4 {
                let address = top.wrapping_offset(line * CACHE_LINE);
                // SAFETY: any address may be prefetched, and every x86-64 has the instruction.
                unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
            }
        }
    }

    /// The frames of a lane that waits. Unoptimised code keeps all its values there.
    pub fn frames(&self) -> &[u8] {
        // SAFETY: these bytes are the suspended stack's, which is mapped and does not change now.
        self.stop.map_or(&[], |Stop { top, .. }| unsafe {
            slice::from_raw_parts(top, self.stack_base - top.addr())
        })
    }

    /// The operands of the operation at which the lane waits.
    pub fn operands<'s>(&'s mut self, sites: &'s [Site]) -> Option<Operands<'s>> {
        // SAFETY: the frame is on the suspended stack, and has its site's size.
        self.stop.map(|Stop { site, frame, .. }| {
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
fn run_item(lane: Running, number: u16, id: [u32; 3]) {
    let (driver, columns, rows) = lane.with_context(
        |Context {
             launch, registers, ..
         }| {
            registers.item.set(id);
            registers.item_number.set(number);
            let first = launch.grid.row(registers.group, id);
            let rows = first..first + launch.calls_each;
            (launch.driver, launch.columns.as_ptr(), rows)
        },
    );
    // SAFETY: a launch's columns are those of its driver's function, and hold its grid's rows. The
    // stack is made for the program, and the code reaches other memory only through the hooks.
    unsafe { driver(columns, rows.start, rows.end) };
    hook(lane, |context| {
        if context.registers.rounding.get() != RoundingMode::default() {
            return Err(Fault::illegal("the rounding mode was not put back"));
        }
        Ok(())
    });
}

impl Running {
    pub(super) fn now() -> Running {
        RUNNING.get()
    }

    #[inline(always)]
    fn own(&self) -> &Own {
        // SAFETY: a coroutine's `Running` goes only to the code and the hooks that run within it.
        unsafe { &*self.0 }
    }

    /// Runs the body of a hook that cannot fail.
    #[inline(always)]
    pub(super) fn with_context<R>(self, body: impl FnOnce(&mut Context) -> R) -> R {
        // SAFETY: `resume` gave this, and does not touch it until the coroutine pauses.
        body(unsafe { &mut *self.own().turn.get().context })
    }

    #[inline(always)]
    fn pause(self, reason: Pause) {
        let own = self.own();
        // SAFETY: the yielder lasts as long as its coroutine.
        own.turn.set(unsafe { &*own.yielder }.suspend(reason));
        RUNNING.set(self);
    }

    #[inline(always)]
    pub(super) fn wait(self, stop: Stop) {
        // SAFETY: `resume` gave this, and does not touch it until the coroutine pauses.
        unsafe { *self.own().turn.get().stop = Some(stop) };
        self.pause(Pause::Wait);
    }

    #[cold]
    fn give_up(self, reason: Pause) -> ! {
        self.pause(reason);
        unreachable!("a lane is not resumed after a fault")
    }

    /// The bytes that are left on its stack.
    pub(super) fn stack_left(self) -> usize {
        let here = 0u8;
        ptr::from_ref(&here).addr() - self.own().stack_limit
    }
}

/// Runs a hook's body. After a fault it never returns: the scheduler gives up.
#[inline]
pub(super) fn hook<R>(lane: Running, body: impl FnOnce(&mut Context) -> Result<R, Fault>) -> R {
    match catch_unwind(AssertUnwindSafe(|| lane.with_context(body))) {
        Ok(Ok(result)) => result,
        Ok(Err(fault)) => lane.give_up(Pause::Fault(fault)),
        Err(panic) => lane.give_up(Pause::Panic(panic)),
    }
}
