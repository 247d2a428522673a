//! Written by `sollya/generate erf` from `sollya/erf.sollya`.
//! Edit that, not this.

use crate::builtins::math::number::{Constant, Polynomial};

/// √2.
pub(in crate::builtins::math) const SQRT_2: Constant = Constant {
    float: ["0x1.6a09e6p0", "0x1.9fcef4p-26", "-0x1.b7ba68p-51"],
    double: [
        "0x1.6a09e667f3bcdp0",
        "-0x1.bdd3413b26456p-54",
        "0x1.57d3e3adec175p-108",
    ],
};

/// Where `ERF_FAR_F32` takes over from `ERF_NEAR_F32`.
pub(in crate::builtins::math) const ERF_NEAR_END_F32: f64 = 1.0;

/// erf x = x + x P(x²).
/// On [0, 1], with error 2^-28.14 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERF_NEAR_F32: Polynomial = &[
    "0x1.06eba8p-3", "-0x1.81273ep-2", "0x1.ce2cfp-4", "-0x1.b7f88cp-6",
    "0x1.5401dcp-8", "-0x1.a3dc1ap-11", "0x1.49234ep-14",
];

/// erf x = 1 - 2^P(x).
/// On [1, 4], with error 2^-25.82 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERF_FAR_F32: Polynomial = &[
    "-0x1.ea8ebep-9", "-0x1.9cce1p0", "-0x1.e32996p-1", "-0x1.06a6cep-3",
    "0x1.5f5da6p-6", "-0x1.b75fp-10",
];

/// Where `ERF_FAR_F64` takes over from `ERF_NEAR_F64`.
pub(in crate::builtins::math) const ERF_NEAR_END_F64: f64 = 0.75;

/// erf x = x + x P(x²).
/// On [0, 0.5625], with error 2^-55.55 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERF_NEAR_F64: Polynomial = &[
    "0x1.06eba8214db69p-3", "-0x1.812746b0379eap-2", "0x1.ce2f21a0428ddp-4", "-0x1.b82ce3126102cp-6",
    "0x1.565bcd03f5b43p-8", "-0x1.c02db121d5b3fp-11", "0x1.f9a2adefdb1c3p-14", "-0x1.f4c5bp-17",
    "0x1.b90c7p-20", "-0x1.563fap-23", "0x1.89d7ap-27",
];

/// erfc of this is below 2^-55, so erf rounds to 1.
pub(in crate::builtins::math) const ERF_END_F64: f64 = 6.0;

/// A short number whose log2 erfc is off a `double` by only 2^-56.08.
pub(in crate::builtins::math) const ERF_CENTRE_F64: f64 = 0.84375;

/// log2 erfc of `ERF_CENTRE_F64`.
pub(in crate::builtins::math) const ERF_AT_CENTRE_F64: f64 = -2.1029960717494056;

/// erf x = 1 - 2^(`ERF_AT_CENTRE_F64` + t P(t)), where t = x - `ERF_CENTRE_F64`.
/// On [-0.09375, 5.156], with error 2^-55.97 relative to the result: least squares in double at
/// 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERF_FAR_F64: Polynomial = &[
    "-0x1.b743326df9229p1", "-0x1.2f9e3a615953bp0", "-0x1.1d9c431e22d2p-4", "0x1.13a331a87d5f5p-6",
    "-0x1.9c4cb211a5112p-9", "0x1.1a74b38b82e91p-12", "0x1.a4d966ccb00c4p-14", "-0x1.034c0a3d4bb87p-14",
    "0x1.3470c66b87c79p-16", "-0x1.745e36f63a0d7p-19", "-0x1.abb7p-22", "0x1.d6b14p-22",
    "-0x1.6e83ep-23", "0x1.79cc3p-25", "-0x1.12ec7p-27", "0x1.11ad1p-30",
    "-0x1.4f529p-34", "0x1.7d2p-39",
];

/// erfcx x times (1 + this × x) is 1 at 0, and 2/√π at ∞.
pub(in crate::builtins::math) const ERFCX_SLOPE: f64 = 2.0;

/// 2^100, where the fits of erfcx end. q rounds to 1/2 there.
pub(in crate::builtins::math) const ERFCX_END: f64 = 1.2676506002282294e+30;

/// The x at which the q of `ERFCX_F32` is 0.
pub(in crate::builtins::math) const ERFCX_PIVOT_F32: f64 = 2.0;

/// erfcx x = (1 + P(q)) / (1 + 2x), where q = x / (x + 2) - 1/2.
/// On [-0.5, 0.5], with error 2^-25.49 relative to the result: least squares in single at 48
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFCX_F32: Polynomial = &[
    "0x1.1ba03ap-2", "-0x1.7bf5d8p-3", "-0x1.540822p-1", "0x1.4ff91ep0",
    "-0x1.bc1a1ap-1", "-0x1.06c10ap-2", "0x1.1cb2fep-1", "0x1.3ef6ap-3",
    "-0x1.6da052p-2", "-0x1.76b73p-3", "0x1.506d36p-3", "0x1.090c9cp-3",
];

/// The x at which the q of `ERFCX_F64` is 0.
pub(in crate::builtins::math) const ERFCX_PIVOT_F64: f64 = 4.0;

/// erfcx x = (1 + P(q)) / (1 + 2x), where q = x / (x + 4) - 1/2.
/// On [-0.5, 0.5], with error 2^-54.17 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFCX_F64: Polynomial = &[
    "0x1.dd2c8b74febf8p-3", "-0x1.1df1ad154a287p-2", "0x1.f7f5df66fc1c8p-5", "0x1.16ecefcfa4d07p-1",
    "-0x1.9ddb23c3e0cabp0", "0x1.7fee004e1f6ebp1", "-0x1.0fb06dfee4816p2", "0x1.3079edf5079c9p2",
    "-0x1.0962386d966a9p2", "0x1.49c672e556e84p1", "-0x1.8d4aaa9bf5dccp-1", "-0x1.a1df60635e4fdp-2",
    "0x1.3be12c672c174p-1", "-0x1.995350200679ap-3", "-0x1.78a751e56f098p-3", "0x1.7ef55da845e7p-3",
    "0x1.400e4p-6", "-0x1.b8c71p-4", "0x1.31667p-6", "0x1.c87e4p-5",
    "-0x1.18eb6p-6", "-0x1.a7905p-6", "0x1.af967p-8", "0x1.fe31dp-8",
];

/// 2 ncdf(-x) exp(x²/2) times (1 + this × x) is 1 at 0, and √(2/π) at ∞.
pub(in crate::builtins::math) const NCDF_SLOPE: f64 = 1.0;

/// The x at which the q of `NCDF_F32` and `NCDF_F64` is 0.
pub(in crate::builtins::math) const NCDF_PIVOT: f64 = 4.0;

/// ncdf of minus this rounds to a `float` 0.
pub(in crate::builtins::math) const NCDF_END_F32: f64 = 14.5;

/// 2 ncdf(-x) exp(x²/2) = (1 + P(q)) / (1 + 1x), where q = x / (x + 4) - 1/2.
/// On [-0.5, 0.2838], with error 2^-25.08 relative to the result: least squares in single at 48
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const NCDF_F32: Polynomial = &[
    "-0x1.c9e14ep-5", "-0x1.8c18dcp-2", "0x1.cab52ep-4", "0x1.d48b3cp-2",
    "-0x1.07a88ap0", "0x1.26560ep0", "-0x1.4b1e12p-1", "-0x1.ac62c2p-4",
    "0x1.7d4838p-2", "0x1.7e9818p-4",
];

/// ncdf of minus this rounds to a `double` 0.
pub(in crate::builtins::math) const NCDF_END_F64: f64 = 39.0;

/// 2 ncdf(-x) exp(x²/2) = (1 + P(q)) / (1 + 1x), where q = x / (x + 4) - 1/2.
/// On [-0.5, 0.407], with error 2^-54.1 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const NCDF_F64: Polynomial = &[
    "-0x1.c9e159045ebf2p-5", "-0x1.8c18f2086e341p-2", "0x1.cabd72a61085ap-4", "0x1.d4969f10dee85p-2",
    "-0x1.07c3c25838cabp0", "0x1.25dd72062562ep0", "-0x1.47d5fc6bfd8ep-1", "-0x1.2b7f5e8380314p-4",
    "0x1.6c53802e926dcp-2", "-0x1.8c11a27d36001p-4", "-0x1.707b20e59247ep-3", "0x1.6482fa47ada1bp-4",
    "0x1.c92d4f9c3e633p-4", "-0x1.cc92a3cb0d2c8p-5", "-0x1.5e02f38ca1808p-4", "0x1.b1bb7p-6",
    "0x1.23a24p-4", "0x1.66be3p-13", "-0x1.b425bp-5", "-0x1.2c192p-6",
    "0x1.976a8p-6", "0x1.0f457p-6",
];

/// The w at which the tails take over.
pub(in crate::builtins::math) const ERFINV_CENTRAL_END: f64 = 8.0;

/// erfinv y = y + y P(w), where w = -log2(1 - y²).
/// On [0, 8], with error 2^-25.13 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFINV_CENTRAL_F32: Polynomial = &[
    "-0x1.d203bap-4", "0x1.495bfcp-3", "0x1.6b8f4ap-8", "-0x1.96a424p-11",
    "-0x1.027d52p-15", "0x1.03584ap-17", "0x1.39cca4p-22", "-0x1.1811a8p-23",
    "0x1.5bccfap-27", "-0x1.2b1b88p-32",
];

/// erfinv y = y + y P(w), where w = -log2(1 - y²).
/// On [0, 8], with error 2^-54.37 relative to the result: least squares in double at 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFINV_CENTRAL_F64: Polynomial = &[
    "-0x1.d203b725884abp-4", "0x1.495bcbdabfa4dp-3", "0x1.6ba75d91a97dfp-8", "-0x1.97b5ef4113d57p-11",
    "-0x1.efe1dacc3ac2dp-16", "0x1.f47ea4bf62ec5p-18", "0x1.e11cb3430d602p-23", "-0x1.4e5be322b498p-24",
    "-0x1.0fc520e754572p-29", "0x1.cad8f857e1701p-31", "0x1.9a5b58a17d6c8p-36", "-0x1.834ed43c82497p-37",
    "0x1.8bcc7369bf13ap-42", "-0x1.f9577e6452016p-46", "0x1.b82f1593ba0a5p-46", "-0x1.d61647f6d10dfp-49",
    "-0x1.ee95bp-54", "0x1.689a7p-54", "-0x1.8c2f3p-57", "0x1.e11e2p-61",
    "-0x1.635c9p-65", "0x1.2e29cp-70", "-0x1.ca71ep-77",
];

/// A `float` y below 1 has a w below this.
pub(in crate::builtins::math) const ERFINV_TAIL_END_F32: f64 = 24.0;

/// A `double` y below 1 has a w below this.
pub(in crate::builtins::math) const ERFINV_TAIL_END_F64: f64 = 53.0;

/// A short number amid the tail's values of 1/√w.
pub(in crate::builtins::math) const ERFINV_TAIL_CENTRE: f64 = 0.25;

/// erfinv y = √w + √w P(1/√w - 0.25), for w from 8 to 24.
/// On [-0.04588, 0.1036], with error 2^-25.28 relative to the result: least squares in single at
/// 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFINV_TAIL_F32: Polynomial = &[
    "-0x1.abc224p-3", "-0x1.7da63cp-3", "0x1.74370ap-3", "0x1.215294p-1",
    "-0x1.66575cp0", "-0x1.27ac4ap-1",
];

/// erfinv y = √w + √w P(1/√w - 0.25), for w from 8 to 53.
/// On [-0.1126, 0.1036], with error 2^-54.5 relative to the result: least squares in double at
/// 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFINV_TAIL_F64: Polynomial = &[
    "-0x1.abc22247e03cap-3", "-0x1.7da6121878c72p-3", "0x1.741f6aa864fd5p-3", "0x1.2109363f489d9p-1",
    "-0x1.5d8fd5fb36c4cp0", "-0x1.ece10900de865p-2", "-0x1.09a916e2a7aabp3", "0x1.11f06857ecb73p5",
    "0x1.0410da4a25ef1p8", "-0x1.418017950fd14p9", "-0x1.227d4cb9647c2p13", "0x1.f6fbf4104eb16p14",
    "0x1.ede68759e8f6bp17", "-0x1.9892bp20", "-0x1.a8799p21", "0x1.0b5a4p26",
    "-0x1.39328p27", "-0x1.dda2ep30", "0x1.baeb4p33", "0x1.c482p34",
    "-0x1.199b3p39", "0x1.21123p35", "0x1.9cbfp43", "-0x1.7eccdp42",
    "-0x1.1aa0dp47",
];

/// A short number amid the far values of 1/√w.
pub(in crate::builtins::math) const ERFINV_FAR_CENTRE_F32: f64 = 0.125;

/// erfinv y = √w + √w P(1/√w - 0.125), for w from 24 to 149.
/// On [-0.04308, 0.07912], with error 2^-25.86 relative to the result: least squares in single at
/// 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFINV_FAR_F32: Polynomial = &[
    "-0x1.7938b4p-3", "-0x1.8c5c56p-3", "-0x1.759f0cp-3", "0x1.898936p0",
    "-0x1.babd34p1", "0x1.3d598ap3", "-0x1.a6ed72p4",
];

/// A short number amid the far values of 1/√w.
pub(in crate::builtins::math) const ERFINV_FAR_CENTRE_F64: f64 = 0.078125;

/// erfinv y = √w + √w P(1/√w - 7.8125e-2), for w from 53 to 1074.
/// On [-0.04761, 0.05924], with error 2^-54.09 relative to the result: least squares in double at
/// 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFINV_FAR_F64: Polynomial = &[
    "-0x1.67d3a7392ad4p-3", "-0x1.5111fe8274c8p-3", "-0x1.d4b816be8e9p-2", "0x1.42d61873343c4p1",
    "-0x1.07c812b11582p3", "0x1.4999ec63a8159p5", "-0x1.0c8ba7117afe7p8", "0x1.eceb3f08b0b35p10",
    "-0x1.eca09d56969d9p13", "0x1.06a68bb0573fap17", "-0x1.25e1dee78705cp20", "0x1.5482ep23",
    "-0x1.9bba1p26", "0x1.08e35p30", "-0x1.3c4b8p33", "0x1.12b6p36",
    "-0x1.c3323p39", "0x1.85d24p44", "-0x1.e331bp47", "-0x1.e20aep50",
    "0x1.f54aep54", "0x1.a3f0fp58", "-0x1.11adfp63", "0x1.3792p65",
];

/// erfinv y / √w to four bits. It rises from 0.7742 at w = 8 toward √(ln 2) = 0.8326.
pub(in crate::builtins::math) const ERFINV_TAIL_RATIO: f64 = 0.8125;
