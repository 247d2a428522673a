//! The limits that our functions keep to, in ULP, except under unsafe math.
//!
//! A limit of 1 means under 1 ULP, and is due wherever ROCm's worst error is under 1 ULP. Any other
//! is at most a quarter of an ULP above ROCm's worst error. `./x accuracy` checks both rules.

use crate::support::numbers::Format;

struct Row {
    name: &'static str,
    /// For `half`, `float` and `double`.
    limits: [Option<f64>; 3],
}

/// A `-` stands for a type that the row does not cover.
macro_rules! rows {
    ($($name:literal $half:tt $float:tt $double:tt;)*) => {&[$(
        Row {
            name: $name,
            limits: [cell!($half), cell!($float), cell!($double)],
        }
    ),*]};
}

macro_rules! cell {
    (-) => {
        None
    };
    ($ulps:literal) => {
        Some($ulps as f64)
    };
}

/// The row of `sqrt` is about OpenCL's, which need not be correctly rounded.
const LIMITS: &[Row] = rows! {
    // name     half  float  double
    "exp"       1     1.35   1;
    "exp2"      1     1      1;
    "exp10"     1     1.5    1.25;
    "expm1"     1     1.65   2;
    "log"       1     2.45   1;
    "log2"      1     1      1;
    "log10"     1     1.95   1;
    "log1p"     1     1      1;
    "sinh"      1     1      1;
    "cosh"      1     1      1;
    "tanh"      1     1.95   1;
    "asinh"     1     1      1;
    "acosh"     1     1      1;
    "atanh"     1     1      1;

    "pow"       1     2      1.55;
    "powr"      1     2      1.5;
    "pown"      1     2      1.5;
    "rootn"     1     2      1.45;
    "sqrt"      1     1      -;
    "rsqrt"     1     1      1;
    "cbrt"      1     1.55   1;
    "rcbrt"     1     1.4    1;
    "hypot"     1     1.9    1.35;
    "rhypot"    1     2      2;
    "len3"      2     1.95   1.3;
    "len4"      2     2      1.4;
    "rlen3"     1     2      1.85;
    "rlen4"     1     2      1.95;

    "sin"       1     1.75   1;
    "cos"       1     1.75   1;
    "tan"       1     2      1;
    "sincos"    1     1.75   1;
    "sinpi"     1     1.5    1;
    "cospi"     1     1.5    1;
    "tanpi"     1     2      2;
    "sincospi"  1     1.5    1;
    "asin"      1     3      1;
    "acos"      1     1.8    1;
    "atan"      1     2      1.7;
    "atan2"     2     2.25   1.8;
    "asinpi"    1     3      1.25;
    "acospi"    1     3      1;
    "atanpi"    1     2      2;
    "atan2pi"   1.8   2.5    2;

    "erf"       1     1.75   1;
    "erfc"      1     4      2.95;
    "erfcx"     1     3.6    3;
    "erfinv"    1     3      2;
    "erfcinv"   1     3      3;
    "ncdf"      1     4      3;
    "ncdfinv"   1     4      3;
    "tgamma"    1     5      5;
    "lgamma"    1     4      4;
    "lgamma_r"  1     4      4;

    "j0"        1     3      3;
    "j1"        1     3      3;
    "y0"        1     3      3;
    "y1"        1     3      3;
    "i0"        1     4      4;
    "i1"        1     4      4;

    "cabs"      -     1.9    1.35;
    "cdiv"      -     3      3;
    "csqrt"     -     3      2;
    "cexp"      -     4      2.7;
    "clog"      -     3      1.8;
    "ccosh"     -     3      2.3;
    "csinh"     -     3      2.3;
    "ctanh"     -     4      4;
    "ccos"      -     3      2.3;
    "csin"      -     3      2.3;
    "ctan"      -     4      4;
    "cacos"     -     3      2.75;
    "cacosh"    -     3      2.65;
    "casin"     -     3      2.75;
    "casinh"    -     3      2.75;
    "catanh"    -     4      4;
    "catan"     -     4      4;
};

/// In ULP of the function's floor.
const NEAR_ROOTS: &[Row] = rows! {
    // name     half  float  double
    "j0"        1     2      2;
    "j1"        1     2      2;
    "y0"        1     2      2;
    "y1"        1     2      2;
};

pub fn find(name: &str, format: Format, near_root: bool) -> Option<f64> {
    let rows = if near_root { NEAR_ROOTS } else { LIMITS };
    rows.iter().find(|row| row.name == name)?.limits[format as usize]
}

/// The greatest limit that ROCm's worst `error` justifies.
pub fn due(error: f64) -> f64 {
    if error < 1.0 { 1.0 } else { error + 0.25 }
}

/// Whether `error` breaks `limit`.
pub fn exceeds(error: f64, limit: f64) -> bool {
    error > limit || (error == 1.0 && limit == 1.0)
}
