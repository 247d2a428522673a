//! Written by `sollya/generate exp` from `sollya/exp.sollya`. Edit that, not this.

use crate::builtins::math::number::*;

/// 2^x = 1 + x P(x).
/// On [-0.5, 0.5], with relative error 2^-57.27: fpminimax in double over the degrees
/// `[|1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const EXP2_F64: Polynomial = &[
    "0x1.62e42fefa39efp-1", "0x1.ebfbdff82c5a6p-3", "0x1.c6b08d704a12cp-5", "0x1.3b2ab6fb9fda6p-7",
    "0x1.5d87fe789e96fp-10", "0x1.4309130f6cbdbp-13", "0x1.ffcbfc6685ee5p-17", "0x1.62bfc6596be6ap-20",
    "0x1.b52522bc20bcdp-24", "0x1.e61d4332035bap-28", "0x1.e9731780488cp-32",
];
