//! The stacks on which work-items run.

use std::sync::{Mutex, MutexGuard, PoisonError};

use corosensei::stack::{DefaultStack, StackPointer};

use super::code::Code;
use crate::sim::Fault;

/// What the models of operations may take, above the program's own frames.
const MODEL_BYTES: usize = 512 << 10;

/// What the frames of a recursion may take.
const RECURSION_BYTES: usize = 4 << 20;

/// The smallest stack. The others are 2, 4, 8… times as large, and each has a guard page too.
const USUAL_BYTES: usize = 2 * MODEL_BYTES;

const MOST_SPARE: usize = 4096;

/// Mapping a stack costs more than most work-items take to run, so it is used again. Only those of
/// the usual size outlive a launch, since a spare one holds on to its memory.
static SPARE: Mutex<Vec<Stack>> = Mutex::new(Vec::new());

fn spare() -> MutexGuard<'static, Vec<Stack>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The stacks of a group begin at different places in their pages. Otherwise their tops would
/// crowd into a few sets of the processor's caches.
pub(super) struct Stack {
    mapping: DefaultStack,
    skew: usize,
}

const SKEW_STEP: usize = 7 * 64;
const PAGE_BYTES: usize = 4096;

// SAFETY: it is the mapping's stack without its first bytes, and those are a multiple of the
// alignment.
#[allow(unsafe_code, reason = "a coroutine trusts these bounds")]
unsafe impl corosensei::stack::Stack for Stack {
    fn base(&self) -> StackPointer {
        StackPointer::new(self.mapping.base().get() - self.skew).expect("it is in the mapping")
    }

    fn limit(&self) -> StackPointer {
        self.mapping.limit()
    }
}

/// The stack that `code` may need between one check of it and the next.
pub(super) fn headroom(code: &Code) -> usize {
    code.frame_bytes + MODEL_BYTES
}

/// The stacks that one thread has for one program.
pub(super) struct Stacks {
    bytes: usize,
    idle: Vec<Stack>,
    made: usize,
}

impl Stacks {
    pub fn new(code: &Code) -> Stacks {
        let recursion = if code.recurses { RECURSION_BYTES } else { 0 };
        Stacks {
            bytes: USUAL_BYTES.max((headroom(code) + recursion).next_power_of_two()),
            idle: Vec::new(),
            made: 0,
        }
    }

    pub fn take(&mut self) -> Result<Stack, Fault> {
        let is_usual = self.bytes == USUAL_BYTES;
        if let Some(stack) = (self.idle.pop()).or_else(|| is_usual.then(|| spare().pop())?) {
            return Ok(stack);
        }
        let mapping = DefaultStack::new(self.bytes).map_err(|error| {
            Fault::no_model(format!("too many work-items run at once: {error}"))
        })?;
        self.made += 1;
        Ok(Stack {
            mapping,
            skew: self.made * SKEW_STEP % PAGE_BYTES,
        })
    }

    pub fn give_back(&mut self, stack: Stack) {
        self.idle.push(stack);
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        if self.bytes == USUAL_BYTES {
            let mut spare = spare();
            self.idle.truncate(MOST_SPARE - spare.len());
            spare.append(&mut self.idle);
        }
    }
}
