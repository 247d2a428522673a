//! What the atomic functions of OpenCL 1 and those of C11 have in common.

use crate::builtins::prelude::*;

/// Where an atomic object may lie.
pub(super) const SPACES: [Space; 3] = [Space::Global, Space::Local, Space::Generic];
pub(super) const ATOMIC_INTEGERS: [Ty; 4] = [I32, U32, I64, U64];

/// An update that combines a number in memory with an operand. It has two doc lines, because
/// OpenCL 1 and C11 name the parameters differently.
pub(super) struct Fetch {
    /// The last word of its names.
    pub key: &'static str,
    pub update: Update,
    pub legacy_doc: &'static str,
    pub c11_doc: &'static str,
}

pub(super) const FETCHES: [Fetch; 7] = [
    Fetch {
        key: "add",
        update: Update::Add,
        legacy_doc: "Sets *p to *p + val atomically, and gives the old value.",
        c11_doc: "Sets *object to *object + operand atomically, and gives the old value.",
    },
    Fetch {
        key: "sub",
        update: Update::Sub,
        legacy_doc: "Sets *p to *p - val atomically, and gives the old value.",
        c11_doc: "Sets *object to *object - operand atomically, and gives the old value.",
    },
    Fetch {
        key: "and",
        update: Update::And,
        legacy_doc: "Sets *p to *p & val atomically, and gives the old value.",
        c11_doc: "Sets *object to *object & operand atomically, and gives the old value.",
    },
    Fetch {
        key: "or",
        update: Update::Or,
        legacy_doc: "Sets *p to *p | val atomically, and gives the old value.",
        c11_doc: "Sets *object to *object | operand atomically, and gives the old value.",
    },
    Fetch {
        key: "xor",
        update: Update::Xor,
        legacy_doc: "Sets *p to *p ^ val atomically, and gives the old value.",
        c11_doc: "Sets *object to *object ^ operand atomically, and gives the old value.",
    },
    Fetch {
        key: "min",
        update: Update::Min,
        legacy_doc: "Sets *p to min(*p, val) atomically, and gives the old value.",
        c11_doc: "Sets *object to min(*object, operand) atomically, and gives the old value.",
    },
    Fetch {
        key: "max",
        update: Update::Max,
        legacy_doc: "Sets *p to max(*p, val) atomically, and gives the old value.",
        c11_doc: "Sets *object to max(*object, operand) atomically, and gives the old value.",
    },
];

/// The type in which `update` works on a `t`. Only a minimum or a maximum depends on the sign.
pub(super) fn working_type(update: Update, t: Ty) -> Ty {
    match update {
        Update::Min | Update::Max => t,
        _ => t.unsigned(),
    }
}
