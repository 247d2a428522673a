//! Written by `sollya/generate gamma` from `sollya/gamma.sollya`.
//! Edit that, not this.

use crate::builtins::math::number::{Constant, Polynomial};

/// √(2π).
pub(in crate::builtins::math) const SQRT_TWO_PI: Constant = Constant {
    float: ["0x1.40d932p1", "-0x1.3b1f4ep-32", "0x1.95f29p-57"],
    double: [
        "0x1.40d931ff62706p1",
        "-0x1.a6a0d6f814637p-53",
        "-0x1.311d073060acep-107",
    ],
};

/// 1/√(2π).
pub(in crate::builtins::math) const INVERSE_SQRT_TWO_PI: Constant = Constant {
    float: ["0x1.988454p-2", "-0x1.857936p-27", "0x1.1a1f96p-55"],
    double: [
        "0x1.9884533d43651p-2",
        "-0x1.cbc0d30ebfd15p-56",
        "-0x1.c7402c7d60cfbp-112",
    ],
};

/// ln 2π.
pub(in crate::builtins::math) const LN_TWO_PI: Constant = Constant {
    float: ["0x1.d67f1cp0", "0x1.0c97d6p-25", "0x1.29a4a6p-50"],
    double: [
        "0x1.d67f1c864beb5p0",
        "-0x1.65b5a1b7ff5dfp-54",
        "-0x1.b7f70c13dc1ccp-109",
    ],
};

/// ln √(2π) - 1/2.
pub(in crate::builtins::math) const STIRLING_OFFSET: Constant = Constant {
    float: ["0x1.acfe3ap-2", "-0x1.e6d052p-27", "-0x1.acb6b4p-52"],
    double: [
        "0x1.acfe390c97d69p-2",
        "0x1.3494bc9001442p-56",
        "-0x1.b7f70c13dc1ccp-110",
    ],
};

/// 1/Γ(1 + r) = 1 + r P(r).
/// On [-0.5, 0.5], with error 2^-25.7 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const INVERSE_GAMMA_F32: Polynomial = &[
    "0x1.2788dp-1", "-0x1.4fcf44p-1", "-0x1.58197cp-5", "0x1.551386p-3",
    "-0x1.597c76p-5", "-0x1.3c17p-7", "0x1.d0d528p-8", "-0x1.18bcf4p-10",
];

/// 1/Γ(1 + r) = 1 + r P(r).
/// On [-0.5, 0.5], with error 2^-54.83 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const INVERSE_GAMMA_F64: Polynomial = &[
    "0x1.2788cfc6fb61cp-1", "-0x1.4fcf4026afa2cp-1", "-0x1.5815e8fa28917p-5", "0x1.5512320b43aaap-3",
    "-0x1.59af103bf2096p-5", "-0x1.3b4af28394ee6p-7", "0x1.d919c500e2366p-8", "-0x1.31711361b193ap-10",
    "-0x1.c364ce82f16f8p-13", "0x1.0c8aa6ae763cap-13", "-0x1.51d68p-16", "-0x1.50268p-20",
    "0x1.31854p-20", "-0x1.af753p-23",
];

/// The least |x| of the fits of Stirling's series.
pub(in crate::builtins::math) const STIRLING_FROM: f64 = 6.0;

/// ln Γ(x) = (x - 1/2) ln x - x + ln √(2π) + P(1/x²) / x.
/// On [0, 0.02778], with error 2^-27.21 relative to the result: least squares in single at 48
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const STIRLING_F32: Polynomial = &[
    "0x1.555524p-4", "-0x1.688d9p-9",
];

/// ln Γ(x) = (x - 1/2) ln x - x + ln √(2π) + P(1/x²) / x.
/// On [0, 0.02778], with error 2^-58.12 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const STIRLING_F64: Polynomial = &[
    "0x1.5555555555547p-4", "-0x1.6c16c16b82491p-9", "0x1.a019fe097796cp-11", "-0x1.38110c64dd47cp-11",
    "0x1.b872ap-11", "-0x1.e0f3dp-10", "0x1.12318p-8",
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

/// The 7/4 below: a short number near the whole factor.
pub(in crate::builtins::math) const LGAMMA_ROOTS_LEAD: f64 = 1.75;

/// The 3/2 below: midway between the roots.
pub(in crate::builtins::math) const LGAMMA_ROOTS_CENTRE: f64 = 1.5;

/// The 2 of x + 2 below.
pub(in crate::builtins::math) const LGAMMA_ROOTS_SHIFT: f64 = 2.0;

/// ln Γ(x) = (7/4 + P(q)) (x - 1)(x - 2) / (x + 2), where q = (x - 3/2) / (x + 2).
/// On [-0.4, 0.5625], with error 2^-26.3 relative to the result: least squares in single at 48
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const LGAMMA_ROOTS_F32: Polynomial = &[
    "-0x1.e3ba1p-5", "-0x1.8d8ba6p-4", "0x1.9fe10ap-1", "-0x1.1e1718p-2",
    "0x1.80f8acp-1", "-0x1.e2e34ap-2", "0x1.c021b8p-1", "-0x1.95e56ap-1",
    "0x1.2350a8p0", "-0x1.6ef3bp-1", "0x1.43af0ap0", "-0x1.b30edp1",
    "0x1.38dfd4p2", "-0x1.0aa7eap1",
];

/// ln Γ(x) = (7/4 + P(q)) (x - 1)(x - 2) / (x + 2), where q = (x - 3/2) / (x + 2).
/// On [-0.4, 0.5625], with error 2^-54.67 relative to the result: least squares in double at 112
/// nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const LGAMMA_ROOTS_F64: Polynomial = &[
    "-0x1.e3ba0afbad41ep-5", "-0x1.8d8c0ee7d2737p-4", "0x1.9fe091951019fp-1", "-0x1.1e07947a21e65p-2",
    "0x1.81140587e8445p-1", "-0x1.e58cdc2f40e58p-2", "0x1.be5cff01ad8a2p-1", "-0x1.7cd14463e3cf9p-1",
    "0x1.2426f7c20e516p0", "-0x1.268ce3002995bp0", "0x1.9c1a2fd576bfdp0", "-0x1.c93afb4379f4fp0",
    "0x1.30fdff3c94d9fp1", "-0x1.65ed2c557982p1", "0x1.d2edd25581c3cp1", "-0x1.1bbda66f2c335p2",
    "0x1.697b092fea3ccp2", "-0x1.b9888p2", "0x1.2e315ae2153d6p3", "-0x1.a3c1ap3",
    "0x1.a50abp3", "-0x1.991ccp2", "0x1.5639ap4", "-0x1.4b388p6",
    "0x1.6e033p6", "0x1.1ada5p6", "-0x1.5d80ep7", "-0x1.e87e9p6",
    "0x1.07b82p9", "-0x1.e0dfp8", "0x1.2f4cep7",
];

/// A 1/|Γ| just below 1/e, where lgamma is 1.
pub(in crate::builtins::math) const BESIDE_ROOT_FROM: f64 = 0.359375;

/// A 1/|Γ| just above e, where lgamma is -1.
pub(in crate::builtins::math) const BESIDE_ROOT_TO: f64 = 2.75;

/// The negative roots of lgamma are below this.
pub(in crate::builtins::math) const LGAMMA_ROOTS_BELOW: f64 = -2.0;

/// 1/|Γ(x)| = 1 + (x - a)(x - b)(c + P(x - centre)), in a row for each half of a unit below -2. A
/// row has a and b in two words each, the centre, c, and P from its highest degree down.
/// With error 2^-26.05 relative to the result: least squares in single at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const BESIDE_ROOT_F32: &[&[&str]] = &[
    &[
        "-0x1.3a7fcap1", "0x1.3fe0f2p-24", "-0x1.5fb41p1", "-0x1.437b2p-24",
        "-0x1.2a497ep1", "-0x1.236a6ap2", "-0x1.71baccp-3", "0x1.d0cc28p-9",
        "0x1.236764p0", "-0x1.1d3bdcp1", "-0x1.22994cp-2", "0x1.4e263ap2",
        "-0x1.26f75p-24",
    ],
    &[
        "-0x1.5fb41p1", "-0x1.437b2p-24", "-0x1.3a7fcap1", "0x1.3fe0f2p-24",
        "-0x1.5bd0ep1", "-0x1.9d94cep2", "-0x1.542224p-2", "0x1.3cc9c8p-1",
        "0x1.335p-1", "-0x1.dd3934p1", "0x1.a04c32p1", "0x1.0bf846p2",
        "0x1.d1717p-23",
    ],
    &[
        "-0x1.9260dcp1", "0x1.b0d328p-26", "-0x1.fa4716p1", "0x1.707a04p-24",
        "-0x1.9a86cep1", "-0x1.571c72p3", "-0x1.768c72p0", "0x1.3ecbbap2",
        "-0x1.f7976ep1", "-0x1.0302cap3", "0x1.25d018p4", "-0x1.eeb0acp-23",
    ],
    &[
        "-0x1.fa4716p1", "0x1.707a04p-24", "-0x1.9260dcp1", "0x1.b0d328p-26",
        "-0x1.f585f8p1", "-0x1.8fb9b2p4", "0x1.810344p1", "-0x1.40d0a8p4",
        "0x1.23028ep4", "0x1.f00bf2p3", "0x1.25c64ap-21",
    ],
    &[
        "-0x1.0284e8p2", "0x1.e99aap-24", "-0x1.3f7578p2", "0x1.64454p-24",
        "-0x1.03ac86p2", "-0x1.d577ccp4", "0x1.00d3e8p4", "0x1.344602p2",
        "-0x1.a0ffa4p5", "0x1.0f16e6p6", "0x1.aac9c8p-21",
    ],
    &[
        "-0x1.3f7578p2", "0x1.64454p-24", "-0x1.0284e8p2", "0x1.e99aap-24",
        "-0x1.3f2372p2", "-0x1.e7ce74p6", "-0x1.eb10f8p6", "0x1.77edaap6",
        "0x1.5e993ep6", "0x1.b58fecp-19",
    ],
    &[
        "-0x1.4086a6p2", "0x1.01e924p-23", "-0x1.7fe93p2", "0x1.4dc17ep-23",
        "-0x1.40cd7cp2", "-0x1.f8011cp6", "0x1.68d656p6", "-0x1.3d20ccp8",
        "0x1.4ed712p8", "0x1.ef1a6ap-19",
    ],
    &[
        "-0x1.7fe93p2", "0x1.4dc17ep-23", "-0x1.4086a6p2", "0x1.01e924p-23",
        "-0x1.7fdc5ep2", "-0x1.6959ep9", "0x1.ecdecep8", "0x1.3bbbd2p9",
        "0x1.b2fae8p-16",
    ],
    &[
        "-0x1.8016b2p2", "-0x1.625f24p-24", "-0x1.bffccp2", "0x1.128f22p-23",
        "-0x1.80232ep2", "-0x1.6b3bfap9", "-0x1.140e3p11", "0x1.040f84p11",
        "0x1.e3928cp-16",
    ],
    &[
        "-0x1.bffccp2", "0x1.128f22p-23", "-0x1.8016b2p2", "-0x1.625f24p-24",
        "-0x1.bffafp2", "-0x1.3b363ep12", "0x1.402192p12", "0x1.11d97ep-12",
    ],
    &[
        "-0x1.c0034p2", "0x1.0900fp-25", "-0x1.ffff98p2", "0x1.fa98c4p-28",
        "-0x1.c0050ep2", "-0x1.3b6d4ep12", "-0x1.114be4p14", "0x1.db64bep13",
        "-0x1.26a804p-14",
    ],
    &[
        "-0x1.ffff98p2", "0x1.fa98c4p-28", "-0x1.c0034p2", "0x1.0900fp-25",
        "-0x1.ffff5ep2", "-0x1.3b082ap15", "0x1.6754ecp15", "0x1.4d6b5ep-10",
    ],
    &[
        "-0x1.000034p3", "-0x1.459fcap-28", "-0x1.1ffffap3", "-0x1.c425e8p-24",
        "-0x1.00005p3", "-0x1.3b0e2ap15", "0x1.eeb4ep16", "-0x1.4a8a3ap-11",
    ],
    &[
        "-0x1.1ffffap3", "-0x1.c425e8p-24", "-0x1.000034p3", "-0x1.459fcap-28",
        "-0x1.1ffff8p3", "-0x1.62614p18", "0x1.bb981cp18", "-0x1.f001f2p-7",
    ],
    &[
        "-0x1.200006p3", "0x1.c44b82p-24", "-0x1.4p3", "0x1.27e508p-22",
        "-0x1.200008p3", "-0x1.6261b6p18", "0x1.2016b8p20", "-0x1.32d6cep-7",
    ],
];

/// 1/|Γ(x)| = 1 + (x - a)(x - b)(c + P(x - centre)), in a row for each half of a unit below -2. A
/// row has a and b in two words each, the centre, c, and P from its highest degree down.
/// With error 2^-55.17 relative to the result: least squares in double at 48 nodes.
#[rustfmt::skip]
pub(in crate::builtins::math) const BESIDE_ROOT_F64: &[&[&str]] = &[
    &[
        "-0x1.3a7fc9600f86cp1", "-0x1.55f64f98af8dp-55", "-0x1.5fb410a1bd901p1", "0x1.a19a96d2e6f85p-54",
        "-0x1.2a497e961cf52p1", "-0x1.236a6bc07c891p2", "-0x1.0b2aaf8f16f2ap-13", "0x1.8e7d009b531ecp-10",
        "-0x1.37212acd1f8cbp-8", "-0x1.1685cbc5bb215p-9", "0x1.05822a2457d5dp-4", "-0x1.76bd5c96c8aefp-3",
        "0x1.796d3664e4016p-12", "0x1.236e870203211p0", "-0x1.1d3a61a6388dfp1", "-0x1.22997c1db7e2ap-2",
        "0x1.4e2638b88b1aap2", "-0x1.edf102237b506p-54",
    ],
    &[
        "-0x1.5fb410a1bd901p1", "0x1.a19a96d2e6f85p-54", "-0x1.3a7fc9600f86cp1", "-0x1.55f64f98af8dp-55",
        "-0x1.5bd0e0cbc8b08p1", "-0x1.9d94cebf99faep2", "-0x1.51b6af84ac68ap-13", "0x1.6e664f9734054p-12",
        "0x1.470a54843189ep-10", "-0x1.607341a3724c2p-7", "0x1.9bdccff10453cp-6", "0x1.1463d9d4b5192p-5",
        "-0x1.563dfd69fcc1dp-2", "0x1.3b5bd8bbbbdap-1", "0x1.335652747037cp-1", "-0x1.dd36ffc48eb27p1",
        "0x1.a04c378a3f828p1", "0x1.0bf841931f491p2", "-0x1.815c4e446e92cp-53",
    ],
    &[
        "-0x1.9260dbc9e59afp1", "-0x1.f717cd335a7b3p-53", "-0x1.fa471547c2fe5p1", "-0x1.70d4561291237p-56",
        "-0x1.9a86ce8b37acfp1", "-0x1.571c74d84ef04p3", "-0x1.e61255c23cc95p-10", "0x1.cbf6af7430858p-8",
        "-0x1.5ca58b8fd0ec1p-9", "-0x1.453649a0edd6ep-4", "0x1.3e5c683a744cep-2", "-0x1.19656b002016ap-2",
        "-0x1.75fb4f9ba9159p0", "0x1.3f63f82a9f12bp2", "-0x1.f7a082d555239p1", "-0x1.030369c099ff1p3",
        "0x1.25d01b741ab86p4", "-0x1.dc43767c43809p-52",
    ],
    &[
        "-0x1.fa471547c2fe5p1", "-0x1.70d4561291237p-56", "-0x1.9260dbc9e59afp1", "-0x1.f717cd335a7b3p-53",
        "-0x1.f585f8b1413bbp1", "-0x1.8fb9b29b83a49p4", "-0x1.7a900bec3b99ap-4", "0x1.93cfc69ac9a8bp-3",
        "0x1.0ade18fb807aep-2", "-0x1.2acd8f6e198a9p1", "0x1.05c9504950096p2", "0x1.8a155b3bdce66p1",
        "-0x1.412eb0d5a0783p4", "0x1.2301775870c31p4", "0x1.f00c23420797dp3", "-0x1.d0128b8b8f952p-50",
    ],
    &[
        "-0x1.0284e78599581p2", "0x1.e78c1e9e43cfep-53", "-0x1.3f7577a6eeafdp2", "0x1.5de5eab7f12cfp-53",
        "-0x1.03ac855fa3ebcp2", "-0x1.d577c0835d74bp4", "-0x1.09eadc3e3f6e7p-1", "0x1.af67273764964p-1",
        "0x1.9f3dac7088daep0", "-0x1.42955ea00eca5p3", "0x1.02b3ef7384979p4", "0x1.35bca1d9506bcp2",
        "-0x1.a10015fb5a822p5", "0x1.0f16df5d6f605p6", "0x1.09540c8fc28dfp-52",
    ],
    &[
        "-0x1.3f7577a6eeafdp2", "0x1.5de5eab7f12cfp-53", "-0x1.0284e78599581p2", "0x1.e78c1e9e43cfep-53",
        "-0x1.3f23716eb634bp2", "-0x1.e7ce7005c9929p6", "-0x1.0eefc5798fc6ep4", "0x1.6f27257df919dp4",
        "0x1.c90eea348f57ep4", "-0x1.eacf8c6727cdap6", "0x1.77ea643a49156p6", "0x1.5e9943b6a6555p6",
        "0x1.644fcd4073be5p-48",
    ],
    &[
        "-0x1.4086a57f0b6d9p2", "-0x1.95262b72ca9cap-55", "-0x1.7fe92f591f40dp2", "-0x1.7dd4ed62cbd32p-52",
        "-0x1.40cd7cd8400f8p2", "-0x1.f8012cb22244cp6", "0x1.2ef2e88a2bc48p4", "-0x1.ed2358b260851p5",
        "0x1.e8379cca9d004p5", "0x1.684c4e1597f2p6", "-0x1.3d223e4f38452p8", "0x1.4ed71b16e82ecp8",
        "-0x1.d21392870b684p-48",
    ],
    &[
        "-0x1.7fe92f591f40dp2", "-0x1.7dd4ed62cbd32p-52", "-0x1.4086a57f0b6d9p2", "-0x1.95262b72ca9cap-55",
        "-0x1.7fdc5d1fb3386p2", "-0x1.6959dad010363p9", "0x1.cd8520b9f6dadp6", "0x1.1f56045b29062p8",
        "-0x1.a0f90728cd1c4p9", "0x1.ec8cb739d365dp8", "0x1.3bbc1367baa3ep9", "0x1.ad7098123ada7p-46",
    ],
    &[
        "-0x1.8016b25897c8dp2", "0x1.27e0f49a4ba72p-54", "-0x1.bffcbf76b86fp2", "0x1.853b29347b806p-57",
        "-0x1.80232e13c6a6ep2", "-0x1.6b3bfa4be2cbdp9", "-0x1.a3aa53998d7f1p8", "0x1.f909da7f85e5cp7",
        "0x1.b341294a2efbbp9", "-0x1.1418e16285855p11", "0x1.040f7615c1dc5p11", "0x1.f5c9d12198a0fp-45",
    ],
    &[
        "-0x1.bffcbf76b86fp2", "0x1.853b29347b806p-57", "-0x1.8016b25897c8dp2", "0x1.27e0f49a4ba72p-54",
        "-0x1.bffaefe7802a3p2", "-0x1.3b363cc95efbcp12", "0x1.62c6403cd95e2p11", "-0x1.8be79c28d38fp12",
        "0x1.622d6e16ca2a3p11", "0x1.40240dea0b3d5p12", "0x1.144006e96da53p-42",
    ],
    &[
        "-0x1.c0033fdedfe1fp2", "0x1.20bb7d2324678p-52", "-0x1.ffff97f8159cfp2", "-0x1.e54f415a91586p-55",
        "-0x1.c0050d87e19a3p2", "-0x1.3b6d47513789cp12", "0x1.b0a73a9280e12p9", "0x1.03b5ef775a99bp13",
        "-0x1.114db52e22092p14", "0x1.db64b63d1b94cp13", "0x1.0f0fc283fe33bp-42",
    ],
    &[
        "-0x1.ffff97f8159cfp2", "-0x1.e54f415a91586p-55", "-0x1.c0033fdedfe1fp2", "0x1.20bb7d2324678p-52",
        "-0x1.ffff5e209c64fp2", "-0x1.3b082a116c86ep15", "-0x1.a213e7550b2ccp15", "0x1.126d6b809d01p14",
        "0x1.675528f336da5p15", "0x1.f9ee3c26d14fap-40",
    ],
    &[
        "-0x1.000034028b3f9p3", "-0x1.f60cb3cec1cedp-52", "-0x1.1ffffa3884bdp3", "-0x1.ff90c9d2ae925p-53",
        "-0x1.000050ea3f222p3", "-0x1.3b0e469434bcdp15", "0x1.4809345971af6p16", "-0x1.2edddfeef7783p17",
        "0x1.eeb5ef8452fdbp16", "-0x1.eed629244762cp-43",
    ],
    &[
        "-0x1.1ffffa3884bdp3", "-0x1.ff90c9d2ae925p-53", "-0x1.000034028b3f9p3", "-0x1.f60cb3cec1cedp-52",
        "-0x1.1ffff702143eep3", "-0x1.6261333814e9cp18", "0x1.b5df63c6813a9p16", "0x1.bb9820fa53e6bp18",
        "-0x1.c1c5119006b23p-36",
    ],
    &[
        "-0x1.200005c7768fbp3", "-0x1.b5b610ffb70d4p-54", "-0x1.3fffff6c0d7cp3", "0x1.197cea8c42d7dp-51",
        "-0x1.200008fdd9a47p3", "-0x1.6261da4eb3f13p18", "-0x1.739e493ae2ff8p20", "0x1.2016ca6d92898p20",
        "-0x1.99bab96948dd1p-36",
    ],
    &[
        "-0x1.3fffff6c0d7cp3", "0x1.197cea8c42d7dp-51", "-0x1.200005c7768fbp3", "-0x1.b5b610ffb70d4p-54",
        "-0x1.3fffff19cfa2bp3", "-0x1.baf82c5c39435p21", "0x1.458d4d4c9cfd9p19", "0x1.2b647445ced03p22",
        "0x1.b46040501760fp-35",
    ],
    &[
        "-0x1.40000093f2777p3", "-0x1.927b45d95e154p-52", "-0x1.5ffffff28cdd4p3", "0x1.c9924a65aa486p-53",
        "-0x1.400000e6302cep3", "-0x1.baf83d42bf22p21", "-0x1.f487a71920a79p23", "0x1.732e538cd2cfbp23",
        "0x1.78760824a0c9p-34",
    ],
    &[
        "-0x1.5ffffff28cdd4p3", "0x1.c9924a65aa486p-53", "-0x1.40000093f2777p3", "-0x1.927b45d95e154p-52",
        "-0x1.5fffffeb12e24p3", "-0x1.308a832807389p25", "0x1.b75985eccbc39p25", "0x1.fef6143e6cd61p-29",
    ],
    &[
        "-0x1.6000000d7322ap3", "-0x1.8aecb2d37ff52p-51", "-0x1.7ffffffee1127p3", "-0x1.ce1f7906b30f5p-54",
        "-0x1.60000014ed1d6p3", "-0x1.308a83f0f1979p25", "-0x1.6f50129f1f6eep27", "0x1.061ba31e8c0d2p27",
        "-0x1.6425da09e0ad2p-29",
    ],
    &[
        "-0x1.7ffffffee1127p3", "-0x1.ce1f7906b30f5p-54", "-0x1.6000000d7322ap3", "-0x1.8aecb2d37ff52p-51",
        "-0x1.7ffffffe4192ep3", "-0x1.c8cfc0719883ep28", "0x1.5c8bca6068f73p29", "0x1.068b60c7c51aep-27",
    ],
    &[
        "-0x1.800000011eed9p3", "0x1.19d5307e1fb5ep-53", "-0x1.9fffffffe9edcp3", "0x1.84f40342d001cp-51",
        "-0x1.80000001be6d2p3", "-0x1.c8cfc0816c59fp28", "0x1.92adc55fb2e8ap30", "-0x1.e9cfba4da1a09p-31",
    ],
    &[
        "-0x1.9fffffffe9edcp3", "0x1.84f40342d001cp-51", "-0x1.800000011eed9p3", "0x1.19d5307e1fb5ep-53",
        "-0x1.9fffffffdda8dp3", "-0x1.7328cc07e7331p32", "0x1.297812445db69p33", "0x1.fc564c7525d01p-22",
    ],
    &[
        "-0x1.a000000016124p3", "-0x1.84e03341ee8ddp-51", "-0x1.bffffffffe6c7p3", "0x1.d2a30f3dae0fbp-51",
        "-0x1.a000000022573p3", "-0x1.7328cc0847b35p32", "0x1.4e506f252345ap34", "-0x1.22ca0dc25e8b3p-22",
    ],
    &[
        "-0x1.bffffffffe6c7p3", "0x1.d2a30f3dae0fbp-51", "-0x1.a000000016124p3", "-0x1.84e03341ee8ddp-51",
        "-0x1.bffffffffd8c1p3", "-0x1.44c3b2808b878p36", "0x1.0fe256588ab03p37", "0x1.cabb3a8e8c872p-19",
    ],
    &[
        "-0x1.c000000001939p3", "-0x1.d2a2f4a73af63p-51", "-0x1.dfffffffffe52p3", "0x1.fcf9ccfd8867ep-51",
        "-0x1.c00000000273fp3", "-0x1.44c3b28087535p36", "0x1.2a53046c73d89p38", "-0x1.ffc06646cfe27p-21",
    ],
    &[
        "-0x1.dfffffffffe52p3", "0x1.fcf9ccfd8867ep-51", "-0x1.c000000001939p3", "-0x1.d2a2f4a73af63p-51",
        "-0x1.dfffffffffd62p3", "-0x1.30777758098cap40", "0x1.090a4e86c161p41", "-0x1.fce76e4aa989ep-15",
    ],
    &[
        "-0x1.e0000000001aep3", "-0x1.fcf9ccde8721p-51", "-0x1.fffffffffffe5p3", "-0x1.80c18cc43ea26p-53",
        "-0x1.e00000000029ep3", "-0x1.3077775808a03p40", "0x1.1cc0e2ef6383fp42", "-0x1.2c2204d5ce9a8p-14",
    ],
    &[
        "-0x1.fffffffffffe5p3", "-0x1.80c18cc43ea26p-53", "-0x1.e0000000001aep3", "-0x1.fcf9ccde8721p-51",
        "-0x1.fffffffffffd6p3", "-0x1.3077775800a62p44", "0x1.128e0a417c774p45", "0x1.9f9e5c47755cp-10",
    ],
    &[
        "-0x1.000000000000dp4", "-0x1.cfe7ce6768509p-50", "-0x1.0ffffffffffffp4", "-0x1.ab4e23f3d49f1p-51",
        "-0x1.0000000000015p4", "-0x1.30777758008cdp44", "0x1.2182c0ccbe671p46", "0x1.3dc04be3e8e49p-10",
    ],
    &[
        "-0x1.0ffffffffffffp4", "-0x1.ab4e23f3d49f1p-51", "-0x1.000000000000dp4", "-0x1.cfe7ce6768509p-50",
        "-0x1.0ffffffffffffp4", "-0x1.437eeecd800bdp48", "0x1.2d3aa6a053e04p49", "0x1.cdda3eb268507p-6",
    ],
    &[
        "-0x1.1000000000001p4", "0x1.ab4e23f3d4bbcp-51", "-0x1.2p4", "0x1.6827863b97d9ap-53",
        "-0x1.1000000000001p4", "-0x1.437eeecd8007dp48", "0x1.385ccab6e9f2bp50", "0x1.c8eaedffa1db8p-7",
    ],
];
