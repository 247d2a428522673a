//! Written by `sollya/generate gamma` from `sollya/gamma.sollya`. Edit that, not this.

use crate::builtins::math::number::*;

/// √(2π).
pub(in crate::builtins::math) const SQRT_TWO_PI: Constant = Constant {
    float: ["0x1.40d932p1", "-0x1.3b1f4ep-32", "0x1.95f29p-57"],
    double: ["0x1.40d931ff62706p1", "-0x1.a6a0d6f814637p-53", "-0x1.311d073060acep-107"],
};

/// 1/√(2π).
pub(in crate::builtins::math) const INVERSE_SQRT_TWO_PI: Constant = Constant {
    float: ["0x1.988454p-2", "-0x1.857936p-27", "0x1.1a1f96p-55"],
    double: ["0x1.9884533d43651p-2", "-0x1.cbc0d30ebfd15p-56", "-0x1.c7402c7d60cfbp-112"],
};

/// ln 2π.
pub(in crate::builtins::math) const LN_TWO_PI: Constant = Constant {
    float: ["0x1.d67f1cp0", "0x1.0c97d6p-25", "0x1.29a4a6p-50"],
    double: ["0x1.d67f1c864beb5p0", "-0x1.65b5a1b7ff5dfp-54", "-0x1.b7f70c13dc1ccp-109"],
};

/// ln √(2π) - 1/2.
pub(in crate::builtins::math) const STIRLING_OFFSET: Constant = Constant {
    float: ["0x1.acfe3ap-2", "-0x1.e6d052p-27", "-0x1.acb6b4p-52"],
    double: ["0x1.acfe390c97d69p-2", "0x1.3494bc9001442p-56", "-0x1.b7f70c13dc1ccp-110"],
};

/// 1/Γ(1 + r) = 1 + r P(r).
/// On [-0.5, 0.5], with error 2^-25.7 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const INVERSE_GAMMA_F32: Polynomial = &[
    "0x1.2788dp-1", "-0x1.4fcf44p-1", "-0x1.58197cp-5", "0x1.551386p-3",
    "-0x1.597c76p-5", "-0x1.3c17p-7", "0x1.d0d528p-8", "-0x1.18bcf4p-10",
];

/// 1/Γ(1 + r) = 1 + r P(r).
/// On [-0.5, 0.5], with error 2^-54.83 relative to the result: least squares in double at 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const INVERSE_GAMMA_F64: Polynomial = &[
    "0x1.2788cfc6fb61cp-1", "-0x1.4fcf4026afa2cp-1", "-0x1.5815e8fa28917p-5", "0x1.5512320b43aaap-3",
    "-0x1.59af103bf2096p-5", "-0x1.3b4af28394ee6p-7", "0x1.d919c500e2366p-8", "-0x1.31711361b193ap-10",
    "-0x1.c364ce82f16f8p-13", "0x1.0c8aa6ae763cap-13", "-0x1.51d68p-16", "-0x1.50268p-20",
    "0x1.31854p-20", "-0x1.af753p-23",
];

/// ln Γ(x) = (x - 1/2) ln x - x + ln √(2π) + P(1/x²) / x.
/// On [0, 0.003906], with error 2^-32.94 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const STIRLING_F32: Polynomial = &[
    "0x1.555554p-4", "-0x1.6b952p-9",
];

/// ln Γ(x) = (x - 1/2) ln x - x + ln √(2π) + P(1/x²) / x.
/// On [0, 0.001736], with error 2^-59.37 relative to the result: least squares in double at 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const STIRLING_F64: Polynomial = &[
    "0x1.5555555555543p-4", "-0x1.6c16c167a211bp-9", "0x1.a0197p-11", "-0x1.365cdp-11",
];

/// sin(πr) / π = r + r³ P(r²).
/// On [0, 0.25], with error 2^-27.08 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const SINC_F32: Polynomial = &[
    "-0x1.a51a5ap0", "0x1.9f993ep-1", "-0x1.860804p-3", "0x1.9504fp-6",
];

/// sin(πr) / π = r + r³ P(r²).
/// On [0, 0.25], with error 2^-54.84 relative to the result: least squares in double at 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const SINC_F64: Polynomial = &[
    "-0x1.a51a6625307cep0", "0x1.9f9cb402bc1ddp-1", "-0x1.86a8e471ff5f8p-3", "0x1.ac6805c99b625p-6",
    "-0x1.3381692c1862dp-9", "0x1.37469p-13", "-0x1.d3e31p-18", "0x1.070cap-22",
];

/// ln Γ(x) = (7/4 + P(q)) (x - 1)(x - 2) / (x + 2), where q = (x - 3/2) / (x + 2).
/// On [-0.4, 0.4167], with error 2^-26.38 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const LGAMMA_ROOTS_F32: Polynomial = &[
    "-0x1.e3ba0cp-5", "-0x1.8d8b96p-4", "0x1.9fe08ap-1", "-0x1.1e1b64p-2",
    "0x1.811b28p-1", "-0x1.e1e2ecp-2", "0x1.bcce14p-1", "-0x1.a15858p-1",
    "0x1.35aae4p0", "-0x1.edf532p-2", "0x1.cdd84ep-1", "-0x1.22682p2",
    "0x1.64b83p2",
];

/// ln Γ(x) = (7/4 + P(q)) (x - 1)(x - 2) / (x + 2), where q = (x - 3/2) / (x + 2).
/// On [-0.4, 0.4167], with error 2^-55.64 relative to the result: least squares in double at 112 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const LGAMMA_ROOTS_F64: Polynomial = &[
    "-0x1.e3ba0afbad41cp-5", "-0x1.8d8c0ee7d26efp-4", "0x1.9fe0919510075p-1", "-0x1.1e07947a27083p-2",
    "0x1.8114058802047p-1", "-0x1.e58cdc2a2a101p-2", "0x1.be5cfef3c48b8p-1", "-0x1.7cd1457ea8897p-1",
    "0x1.2426f9bd17d74p0", "-0x1.268cc0d20c864p0", "0x1.9c19d8029be95p0", "-0x1.c94026f821629p0",
    "0x1.310302eef2dcep1", "-0x1.65aa4b2034394p1", "0x1.d2886638f4b57p1", "-0x1.1e160485a58fbp2",
    "0x1.6c550b37134bcp2", "-0x1.9bb25p2", "0x1.1f61ap3", "-0x1.15993p4",
    "0x1.0a1d4p4", "0x1.4d8d3p4", "0x1.613d9p1", "-0x1.98595p7",
    "0x1.41a5cp7", "0x1.aaaabp8", "-0x1.57f72p8", "-0x1.72068p9",
    "0x1.80a67p9",
];
