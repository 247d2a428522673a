//! Written by `sollya/generate trig` from `sollya/trig.sollya`.
//! Edit that, not this.

use crate::builtins::math::number::Polynomial;

/// sin x = x + x³ P(x²).
/// On [9.537e-07, 0.809], with relative error 2^-27.62: fpminimax in single over the degrees
/// `[|3, 5, 7|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const SIN_F32: Polynomial = &[
    "-0x1.555542p-3", "0x1.1105fep-7", "-0x1.98d94ep-13",
];

/// cos x = 1 + x² P(x²).
/// On [9.537e-07, 0.809], with relative error 2^-32.53: fpminimax in single over the degrees
/// `[|2, 4, 6, 8|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COS_F32: Polynomial = &[
    "-0x1p-1", "0x1.555548p-5", "-0x1.6c0aeep-10", "0x1.998e6p-16",
];

/// tan x = x + x³ P(x²).
/// On [9.537e-07, 0.809], with relative error 2^-25.05: fpminimax in single over the degrees
/// `[|3, 5, 7, 9, 11, 13|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const TAN_F32: Polynomial = &[
    "0x1.5554ap-2", "0x1.113a5p-3", "0x1.b3ef5cp-5", "0x1.9b9f0cp-6",
    "0x1.08fcdp-9", "0x1.489108p-7",
];

/// sin x = x + x³ P(x²).
/// On [9.537e-07, 0.7854], with relative error 2^-57.88: fpminimax in double over the degrees
/// `[|3, 5, 7, 9, 11, 13|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const SIN_F64: Polynomial = &[
    "-0x1.5555555555548p-3", "0x1.111111110f73ap-7", "-0x1.a01a019bec366p-13", "0x1.71de35596d87ap-19",
    "-0x1.ae5e5p-26", "0x1.5d8cfp-33",
];

/// cos x = 1 - x² / 2 + x⁴ P(x²).
/// On [9.537e-07, 0.7854], with relative error 2^-60.14: fpminimax in double over the degrees
/// `[|4, 6, 8, 10, 12, 14|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COS_F64: Polynomial = &[
    "0x1.5555555555503p-5", "-0x1.6c16c16c0c6c8p-10", "0x1.a01a0190827bcp-16", "-0x1.27e4fp-22",
    "0x1.1ee4ep-29", "-0x1.8d3f6p-37",
];

/// x cot x = 1 + x² P(x²).
/// On [9.537e-07, 0.7854], with relative error 2^-56.89: fpminimax in double over the degrees
/// `[|2, 4, 6, 8, 10, 12, 14, 16, 18|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COT_F64: Polynomial = &[
    "-0x1.555555555556fp-2", "-0x1.6c16c16c10b0ap-6", "-0x1.1566abc414a34p-9", "-0x1.bbd77692a555ap-13",
    "-0x1.66a97p-16", "-0x1.22724p-19", "-0x1.d8cffp-23", "-0x1.68eb7p-26",
    "-0x1.ab58cp-29",
];

/// sin πx = πx + x³ P(x²), with π rounded.
/// On [9.537e-07, 0.25], with relative error 2^-25.09: fpminimax in single over the degrees
/// `[|3, 5, 7|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const SINPI_F32: Polynomial = &[
    "-0x1.4abc24p2", "0x1.4680ap1", "-0x1.331874p-1",
];

/// cos πx = 1 + x² P(x²).
/// On [9.537e-07, 0.25], with relative error 2^-30.85: fpminimax in single over the degrees
/// `[|2, 4, 6, 8|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COSPI_F32: Polynomial = &[
    "-0x1.3bd3ccp2", "0x1.03c1b8p2", "-0x1.55b7cep0", "0x1.d684aap-3",
];

/// sin πx = πx + x³ P(x²), with π rounded.
/// On [9.537e-07, 0.25], with relative error 2^-54.51: fpminimax in double over the degrees
/// `[|3, 5, 7, 9, 11, 13|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const SINPI_F64: Polynomial = &[
    "-0x1.4abbce625bdaep2", "0x1.466bc6774afc7p1", "-0x1.32d2ccd4697e4p-1", "0x1.507821d3f2ecep-4",
    "-0x1.e2f3fp-8", "0x1.dfc56p-12",
];

/// cos πx = 1 + x² P(x²).
/// On [9.537e-07, 0.25], with relative error 2^-60.8: fpminimax in double over the degrees
/// `[|2, 4, 6, 8, 10, 12, 14|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const COSPI_F64: Polynomial = &[
    "-0x1.3bd3cc9be45dep2", "0x1.03c1f081b5a45p2", "-0x1.55d3c7e3be19ap0", "0x1.e1f50672c7f1cp-3",
    "-0x1.a6d1ep-6", "0x1.f9c31p-10", "-0x1.afc07p-14",
];

/// sin x = x P(x²).
/// On [9.537e-07, 1.587], with relative error 2^-13.08: fpminimax in single over the degrees
/// `[|1, 3, 5|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const ROUGH_SIN: Polynomial = &[
    "0x1.fff0e6p-1", "-0x1.53d382p-3", "0x1.f14e06p-8",
];

/// sin πx = x P(x²).
/// On [9.537e-07, 0.5], with relative error 2^-13.17: fpminimax in single over the degrees
/// `[|1, 3, 5|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const ROUGH_SINPI: Polynomial = &[
    "0x1.921492p1", "-0x1.4954dep2", "0x1.29cf4p1",
];

/// tan x = x + x³ P(x²).
/// On [9.537e-07, 0.7933], with relative error 2^-14.14: fpminimax in single over the degrees
/// `[|3, 5, 7|]`.
#[rustfmt::skip]
pub(in crate::builtins::math) const ROUGH_TAN: Polynomial = &[
    "0x1.572014p-2", "0x1.e05168p-4", "0x1.7e0a56p-4",
];
