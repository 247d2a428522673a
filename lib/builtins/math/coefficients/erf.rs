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

/// 2^100, where the fits of erfcx end. s rounds to 1 there.
pub(in crate::builtins::math) const ERFCX_END: f64 = 1.2676506002282294e+30;

/// The x at which the s of `ERFCX_F32` is 1/2.
pub(in crate::builtins::math) const ERFCX_PIVOT_F32: f64 = 2.0;

/// erfcx x = (1 + s P(s - 1/2)) / (1 + 2x), where s = x / (x + 2).
/// On [-0.5, 0.5], with error 2^-25.39 relative to the result: least squares in single at 48
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFCX_F32: Polynomial = &[
    "0x1.1ba03ap-1", "-0x1.7a9dbp0", "0x1.a1333cp0", "-0x1.44e852p-1",
    "-0x1.dcc602p-2", "0x1.ac02aep-2", "0x1.1ab89p-2", "-0x1.ec61d2p-3",
    "-0x1.dd2f98p-3", "0x1.94d61p-4", "0x1.0b0b5p-3",
];

/// The x at which the s of `ERFCX_F64` is 1/2.
pub(in crate::builtins::math) const ERFCX_PIVOT_F64: f64 = 4.0;

/// erfcx x = (1 + s P(s - 1/2)) / (1 + 2x), where s = x / (x + 4).
/// On [-0.5, 0.5], with error 2^-53.76 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const ERFCX_F64: Polynomial = &[
    "0x1.dd2c8b74febf8p-2", "-0x1.7d8f1c452473ep0", "0x1.8d4ecb405c52cp1", "-0x1.47938f4c73235p2",
    "0x1.c0398cb6f63bap2", "-0x1.00428c8fe627fp3", "0x1.e1a95641c2a8cp2", "-0x1.625ed099796e2p2",
    "0x1.63f260b19b641p1", "-0x1.a2bedcdc29c5dp-2", "-0x1.77d678c9d1b56p-1", "0x1.4dcd927c816f1p-1",
    "-0x1.1ec64075a13c6p-4", "-0x1.09f051ac0e7dep-2", "0x1.36723148643b5p-3", "0x1.2210cp-4",
    "-0x1.a4162p-4", "-0x1.4baaap-7", "0x1.d7219p-5", "-0x1.cd3bbp-9",
    "-0x1.be2bbp-6", "0x1.5db73p-9", "0x1.002f3p-7",
];

/// 2 ncdf(-x) exp(x²/2) times (1 + this × x) is 1 at 0, and √(2/π) at ∞.
pub(in crate::builtins::math) const NCDF_SLOPE: f64 = 1.0;

/// The x at which the s of `NCDF_F32` and `NCDF_F64` is 1/2.
pub(in crate::builtins::math) const NCDF_PIVOT: f64 = 4.0;

/// ncdf of minus this rounds to a `float` 0.
pub(in crate::builtins::math) const NCDF_END_F32: f64 = 14.5;

/// 2 ncdf(-x) exp(x²/2) = (1 + s P(s - 1/2)) / (1 + 1x), where s = x / (x + 4).
/// On [-0.5, 0.2838], with error 2^-24.93 relative to the result: least squares in single at 48
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const NCDF_F32: Polynomial = &[
    "-0x1.c9e14cp-4", "-0x1.19a08ap-1", "0x1.52f72p0", "-0x1.bba884p0",
    "0x1.6802fp0", "-0x1.06b6f8p-1", "-0x1.1266c8p-2", "0x1.4e33dcp-2",
    "0x1.8a2e9cp-4",
];

/// ncdf of minus this rounds to a `double` 0.
pub(in crate::builtins::math) const NCDF_END_F64: f64 = 39.0;

/// 2 ncdf(-x) exp(x²/2) = (1 + s P(s - 1/2)) / (1 + 1x), where s = x / (x + 4).
/// On [-0.5, 0.407], with error 2^-53.99 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const NCDF_F64: Polynomial = &[
    "-0x1.c9e159045ebf3p-4", "-0x1.19a09bc756843p-1", "0x1.52f84a1c18954p0", "-0x1.bba544afc1be4p0",
    "0x1.67c304af116ep0", "-0x1.07964aa3ad543p-1", "-0x1.00fec7209a2c6p-2", "0x1.6c3ddeff45ebep-2",
    "0x1.5a122591bd1fp-13", "-0x1.8cbeaba9a957ep-3", "0x1.c438cf7d6d85p-6", "0x1.e6e993e224319p-4",
    "-0x1.dbc7d78a087b8p-7", "-0x1.55a11c9026e77p-4", "-0x1.0c01cp-8", "0x1.f4c3ap-5",
    "0x1.49be7p-6", "-0x1.471ap-5", "-0x1.b374cp-6", "0x1.0fa6dp-6",
    "0x1.0eb0cp-6",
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
