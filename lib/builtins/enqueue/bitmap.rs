//! Taking and giving back a queue's slots and events.

use super::follow;
use crate::builtins::abi::enqueue::queue::{
    EVENT_BITMAP, EVENT_COUNT, NEXT_ID, SLOT_BITMAP, SLOT_COUNT,
};
use crate::builtins::prelude::*;
use crate::emit::Among::Device;
use crate::emit::Order::{Acquire, Relaxed, Release};

pub(super) const WORD_BITS: u32 = 32;

/// In place of an index: every bit is taken.
pub(super) const NONE: u32 = u32::MAX;

/// A number that is greater than those which `queue` gave before, until it wraps.
pub(super) fn next_id(queue: Val) -> Val {
    NEXT_ID
        .of(queue)
        .atomic_update(Update::Add, 1, Relaxed, Device)
}

fn mask(index: Val) -> Val {
    U32.lit(1) << (index % WORD_BITS)
}

#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    first: Val,
    pub words: Val,
}

impl Bitmap {
    pub fn of_slots(queue: Val) -> Bitmap {
        Bitmap {
            first: follow(SLOT_BITMAP, queue).pointing_at(U32),
            words: SLOT_COUNT.of(queue).load() / WORD_BITS,
        }
    }

    pub fn of_events(queue: Val) -> Bitmap {
        Bitmap {
            first: follow(EVENT_BITMAP, queue).pointing_at(U32),
            words: EVENT_COUNT.of(queue).load() / WORD_BITS,
        }
    }

    fn word(self, number: Val) -> Val {
        self.first.offset(number).atomic_load(Relaxed, Device)
    }

    /// Sets a clear bit and gives its index, or [`NONE`].
    ///
    /// Neighbouring `id`s start at different bits, so work-items seldom contend. They start in
    /// different words too, which spreads commands over the scheduler's groups.
    pub fn take(self, id: Val) -> Val {
        let first_word = id % self.words;
        let first_bit = id / self.words;
        let goes_on = |[index, full_words]: [Val; 2]| index.eq(NONE) & full_words.lt(self.words);
        let [index, _] = repeat_while([U32.lit(NONE), U32.lit(0)], goes_on, |[_, full_words]| {
            let number = (first_word + full_words) % self.words;
            let clear = !self.word(number);
            let bit = clear.funnel_right(clear, first_bit).trailing_zeros() + first_bit;
            let claim = || {
                let word = self.first.offset(number);
                let before = word.atomic_update(Update::Or, mask(bit), Acquire, Device);
                let index = number * WORD_BITS + bit % WORD_BITS;
                [select(before.has_any(mask(bit)), NONE, index), full_words]
            };
            branch(clear.eq(0), || [U32.lit(NONE), full_words + 1], claim)
        });
        index
    }

    pub fn give_back(self, index: Val) {
        let word = self.first.offset(index / WORD_BITS);
        word.atomic_update(Update::And, !mask(index), Release, Device);
    }

    /// Passes `state` through `step`, with the index of each set bit of the words from `first` and
    /// below `end`.
    pub fn fold(
        self,
        [first, end]: [Val; 2],
        state: Val,
        step: impl FnOnce(Val, Val) -> Val,
    ) -> Val {
        let through_word = |[number, state]: [Val; 2]| {
            let through_bit = |[bits, state]: [Val; 2]| {
                let index = number * WORD_BITS + bits.trailing_zeros();
                [bits & (bits - 1), step(state, index)]
            };
            let start = [self.word(number), state];
            let [_, state] = repeat_while(start, |[bits, _]| bits.ne(0), through_bit);
            [number + 1, state]
        };
        let [_, state] = repeat_while([first, state], |[number, _]| number.lt(end), through_word);
        state
    }
}
