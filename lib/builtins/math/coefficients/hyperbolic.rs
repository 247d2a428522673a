//! Written by `sollya/generate hyperbolic` from `sollya/hyperbolic.sollya`.
//! Edit that, not this.

use crate::builtins::math::number::Polynomial;

/// sinh x = x + x³ P(x²).
/// On [9.537e-07, 0.3473], with relative error 2^-34.14: fpminimax in single over the degrees
/// `[|3, 5, 7|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const SINH_F32: Polynomial = &[
    "0x1.555556p-3", "0x1.110fe2p-7", "0x1.a28fp-13",
];

/// cosh x = 1 + x² P(x²).
/// On [9.537e-07, 0.3473], with relative error 2^-33.22: fpminimax in single over the degrees
/// `[|2, 4, 6|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COSH_F32: Polynomial = &[
    "0x1p-1", "0x1.5554e4p-5", "0x1.6d5182p-10",
];

/// sinh x = x + x³ P(x²).
/// On [9.537e-07, 0.3473], with relative error 2^-60.83: fpminimax in double over the degrees
/// `[|3, 5, 7, 9, 11|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const SINH_F64: Polynomial = &[
    "0x1.555555555555bp-3", "0x1.111111110ed2fp-7", "0x1.a01a01b3660a7p-13", "0x1.71ddfp-19",
    "0x1.af6c9p-26",
];

/// cosh x = 1 + x² / 2 + x⁴ P(x²).
/// On [9.537e-07, 0.3473], with relative error 2^-62.81: fpminimax in double over the degrees
/// `[|4, 6, 8, 10, 12|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COSH_F64: Polynomial = &[
    "0x1.5555555555499p-5", "0x1.6c16c16c6af59p-10", "0x1.a01ap-16", "0x1.27e85p-22",
    "0x1.1a441p-29",
];

/// The greatest x of `TANH_F32`.
pub(in crate::builtins::math) const TANH_NEAR_END: f64 = 0.875;

/// tanh x = x + x³ P(x²).
/// On [9.537e-07, 0.875], with relative error 2^-26.41: fpminimax in single over the degrees
/// `[|3, 5, 7, 9, 11, 13|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const TANH_F32: Polynomial = &[
    "-0x1.555518p-2", "0x1.1104aap-3", "-0x1.b8697p-5", "0x1.58542ep-6",
    "-0x1.cae558p-8", "0x1.67479cp-10",
];

/// What a `double` misses of ln 2, to 21 bits.
pub(in crate::builtins::math) const LN_2_REST: f64 = 2.319046507662226e-17;

/// atanh x = x + x³ P(x²).
/// On [9.537e-07, 0.1716], with relative error 2^-30.21: fpminimax in single over the degrees
/// `[|3, 5, 7|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const ATANH_F32: Polynomial = &[
    "0x1.55557ap-2", "0x1.995ed6p-3", "0x1.31e096p-3",
];

/// atanh x = x + x³ P(x²).
/// On [9.537e-07, 0.1716], with relative error 2^-59.13: fpminimax in double over the degrees
/// `[|3, 5, 7, 9, 11, 13, 15|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const ATANH_F64: Polynomial = &[
    "0x1.555555555559fp-2", "0x1.999999997c412p-3", "0x1.24924944bdf1ep-3", "0x1.c71c5p-4",
    "0x1.7466ap-4", "0x1.3998cp-4", "0x1.2f592p-4",
];
