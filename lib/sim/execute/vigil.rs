//! Telling a hang from a long wait or a long loop.

use foldhash::HashSet;

/// How often a wave may poll while no memory changes and no lane ends, before it is looked at.
const PATIENCE: usize = 20_000;

/// For how many turns it is then looked at. A loop that waits in more places is not found.
const TURNS_WATCHED: usize = 64;

#[derive(Default)]
pub(super) struct Vigil {
    idle_polls: usize,
    /// The states that waves have had since patience ran out.
    seen: HashSet<u64>,
    /// For how many turns there has been no new one.
    repeats: usize,
}

impl Vigil {
    pub fn poll(&mut self) {
        self.idle_polls += 1;
    }

    #[inline]
    pub fn progress(&mut self) {
        self.idle_polls = 0;
    }

    /// Whether all `waves` go round in circles. `state` sums up the one whose turn it was.
    #[inline]
    pub fn finds_hang(&mut self, waves: usize, state: impl FnOnce() -> u64) -> bool {
        if self.idle_polls <= PATIENCE * waves {
            if !self.seen.is_empty() {
                self.seen.clear();
            }
            return false;
        }
        self.repeats = if self.seen.insert(state()) {
            0
        } else {
            self.repeats + 1
        };
        if self.seen.len() > TURNS_WATCHED * waves {
            self.progress();
        }
        self.repeats > TURNS_WATCHED * waves
    }
}
