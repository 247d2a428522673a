//! What execution needs to know of compiled code.

use std::ops::BitOrAssign;

use crate::sim::operations::Site;
use crate::sim::{Check, Location};

/// Of a whole program.
pub(in crate::sim) struct Code {
    /// The places where it calls models, and the source lines that it notes.
    pub sites: Vec<Site>,
    pub lines: Vec<Location>,
    /// Those for which it was compiled.
    pub checks: Vec<Check>,
    pub recurses: bool,
    /// The stack that its functions take on this machine, if each is called once.
    pub frame_bytes: usize,
}

/// What a function may do, itself or in its calls.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct Traits {
    /// A lane may wait in it for other lanes.
    pub waits: bool,
    /// Groups may affect each other through it, without a data race.
    pub groups_meet: bool,
}

impl Traits {
    pub const ANY: Traits = Traits {
        waits: true,
        groups_meet: true,
    };
}

impl BitOrAssign for Traits {
    fn bitor_assign(&mut self, other: Traits) {
        self.waits |= other.waits;
        self.groups_meet |= other.groups_meet;
    }
}
