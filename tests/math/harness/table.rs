//! Every math function, with its oracle and its limits.
//!
//! | column | meaning, and what `-` stands for |
//! |---|---|
//! | oracle | The kind of arguments, and the function in MPFR or in `reference` |
//! | screen | The function in plain doubles, from `screen` |
//! | OpenCL | The full profile's limits in ULP, for `half`, `float` and `double` |
//! | ROCm | Its error, if over 2 ULP. It gives the wide limit; ours are in `limits` |
//! | unsafe | The limit for `float` under unsafe math; `-` if it stays the same |
//! | focus | Where half of the samples fall; `-` for ±2π |
//! | cost | About how many times slower than a sine the oracle is |

use std::f64::consts::{E, FRAC_2_PI, LN_2, LN_10, PI};

use rug::float::Round;
use rug::{Complex, Float};

use super::exact_screen as e;
use super::function::Accuracy::{Budget, Half, Native, Rounded};
use super::function::Loose::{Exponential, Logarithm, Quotient, Tangent, Ulps, Wave};
use super::function::Prescribed::{AlsoAtOne, Nowhere};
use super::function::{
    Accuracy, Answer, Arguments, Function, Interval, Loose, Oracle, Part, Roots, Screen,
};
use super::reference::{self as r, complex as c, special as s, truth};
use super::screen;
use crate::support::numbers::Format;

const fn unary(name: &'static str, f: fn(Float) -> Float) -> Function {
    Function::new(name, Arguments::Reals(1), Oracle::Unary(f))
}

const fn nary(name: &'static str, count: usize, f: fn(&[Float]) -> Float) -> Function {
    Function::new(name, Arguments::Reals(count), Oracle::Nary(f))
}

const fn with_integer(name: &'static str, f: fn(&[Float]) -> Float) -> Function {
    Function::new(name, Arguments::RealAndInteger, Oracle::Nary(f))
}

const fn general(
    name: &'static str,
    count: usize,
    f: fn(&[Float], Format) -> Vec<Answer>,
) -> Function {
    Function::new(name, Arguments::Reals(count), Oracle::General(f))
}

const fn complex(name: &'static str, f: fn(Complex) -> Complex) -> Function {
    Function::new(name, Arguments::Complexes(1), Oracle::Complex(f))
}

const fn of_complex(name: &'static str, f: fn(&[Float]) -> Float) -> Function {
    Function::new(name, Arguments::Complexes(1), Oracle::Nary(f))
}

const fn of_complexes(name: &'static str, f: fn(&[Float], Format) -> Vec<Answer>) -> Function {
    Function::new(name, Arguments::Complexes(2), Oracle::General(f))
}

/// Makes a [`Function`] of each row. Calls of its methods may follow the columns.
macro_rules! table {
    ($(
        $name:literal $kind:ident($($oracle:expr),*)
        $screen:tt $opencl:tt $rocm:tt $relaxed:tt $focus:tt $cost:literal
        $(.$method:ident($($argument:expr),*))*;
    )*) => {&[$(
        Function {
            screen: cell!(screen $screen),
            opencl: cell!($opencl),
            rocm: cell!($rocm),
            relaxed: cell!($relaxed),
            focus: cell!(focus $focus),
            cost: $cost,
            ..$kind($name, $($oracle),*)
        }
        $(.$method($($argument),*))*
    ),*]};
}

macro_rules! cell {
    (screen -) => {
        None
    };
    (screen $name:ident) => {
        Some(screen::$name)
    };
    (focus -) => {
        Interval::A_TURN_EACH_WAY
    };
    (focus [$low:literal, $high:literal]) => {
        Interval {
            low: $low as f64,
            high: $high as f64,
        }
    };
    (-) => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

// OpenCL's limits under unsafe math.
const EXP: Loose = Exponential(1.0);
const LOG: Loose = Logarithm;
const WAVE: Loose = Wave(PI);
const WAVE_PI: Loose = Wave(1.0);
const TAN: Loose = Tangent(PI);
const TAN_PI: Loose = Tangent(1.0);
const ARC: Loose = Ulps(4096);
const ROOT: Loose = Ulps(3);
const ROUGH: Loose = Ulps(8192);

const BESSEL_ROOTS: Roots = Roots {
    floor: |x| {
        if x.abs() > 16.0 {
            (FRAC_2_PI / x.abs()).sqrt() / 16.0
        } else {
            0.0
        }
    },
    stretch: "x is beyond ±16 and the result is below a sixteenth of the amplitude √(2/πx)",
    rocm: [0; 3],
};

pub const EXPONENTIAL: &[Function] = table! {
    // name  oracle                screen  OpenCL     ROCm       unsafe  focus        cost
    "exp"    unary(Float::exp)     exp     [2, 3, 3]  -          EXP     [-110, 110]  1;
    "exp2"   unary(Float::exp2)    exp2    [2, 3, 3]  -          EXP     [-160, 160]  1;
    "exp10"  unary(Float::exp10)   exp10   [2, 3, 3]  -          ROUGH   [-50, 50]    1;
    "expm1"  unary(Float::exp_m1)  expm1   [2, 3, 3]  -          ROUGH   -            1;
    "log"    unary(Float::ln)      log     [2, 3, 3]  [0, 3, 0]  LOG     [0, 4]       1 .base(E);
    "log2"   unary(Float::log2)    log2    [2, 3, 3]  -          LOG     [0, 4]       1;
    "log10"  unary(Float::log10)   log10   [2, 3, 3]  -          LOG     [0, 4]       1 .base(10.0);
    "log1p"  unary(Float::ln_1p)   log1p   [2, 2, 2]  -          ROUGH   [-1, 3]      1;
    "sinh"   unary(Float::sinh)    sinh    [2, 4, 4]  -          ROUGH   -            1;
    "cosh"   unary(Float::cosh)    cosh    [2, 4, 4]  -          ROUGH   -            1;
    "tanh"   unary(Float::tanh)    tanh    [2, 5, 5]  -          ROUGH   -            1;
    "asinh"  unary(Float::asinh)   asinh   [2, 4, 4]  -          ROUGH   -            1;
    "acosh"  unary(Float::acosh)   acosh   [2, 4, 4]  -          ROUGH   [1, 4]       1;
    "atanh"  unary(Float::atanh)   atanh   [2, 5, 5]  -          ROUGH   [-1, 1]      1;
};

pub const POWER: &[Function] = table! {
    // name   oracle                  screen   OpenCL       ROCm  unsafe  focus    cost
    "pow"     nary(2, r::pow)         pow      [4, 16, 16]  -     ROUGH   -        2
              .power().prescribed(AlsoAtOne);
    "powr"    nary(2, r::powr)        powr     [4, 16, 16]  -     ROUGH   [0, 4]   2
              .power().prescribed(AlsoAtOne);
    "pown"    with_integer(r::pow)    pow      [4, 16, 16]  -     ROUGH   -        1
              .power().prescribed(AlsoAtOne);
    "rootn"   with_integer(r::rootn)  rootn    [4, 16, 16]  -     ROUGH   -        2;
    "sqrt"    unary(Float::sqrt)      sqrt     -            -     ROOT    [0, 4]   1
              .exact().in_opencl(&OPENCL_SQRT);
    "rsqrt"   unary(r::rsqrt)         rsqrt    [1, 2, 2]    -     -       [0, 4]   1;
    "cbrt"    unary(Float::cbrt)      cbrt     [2, 2, 2]    -     ROUGH   [-8, 8]  1;
    "rcbrt"   unary(r::rcbrt)         rcbrt    -            -     -       [-8, 8]  1;
    "hypot"   nary(2, r::length)      hypot    [2, 4, 4]    -     -       -        1;
    "rhypot"  nary(2, r::rlength)     rhypot   -            -     -       -        1
              .prescribed(Nowhere);
    "len3"    nary(3, r::length)      length   -            -     -       -        1;
    "len4"    nary(4, r::length)      length   -            -     -       -        1;
    "rlen3"   nary(3, r::rlength)     rlength  -            -     -       -        1;
    "rlen4"   nary(4, r::rlength)     rlength  -            -     -       -        1;
};

const APPROXIMATE: Accuracy = Budget(360);

pub const FAST_POWER: &[Function] = table! {
    // name       oracle                  screen  OpenCL  ROCm  unsafe  focus   cost
    "pow_fast"    nary(2, r::pow)         pow     -       -     -       -       2
                  .accuracy(APPROXIMATE).power().prescribed(AlsoAtOne);
    "powr_fast"   nary(2, r::powr)        powr    -       -     -       [0, 4]  2
                  .accuracy(APPROXIMATE).power().prescribed(AlsoAtOne);
    "pown_fast"   with_integer(r::pow)    pow     -       -     -       -       1
                  .accuracy(APPROXIMATE).power().prescribed(AlsoAtOne);
    "rootn_fast"  with_integer(r::rootn)  rootn   -       -     -       -       2
                  .accuracy(APPROXIMATE);
};

/// OpenCL's `sqrt` of a `half` or `float` need not be correctly rounded, as `__ocml_sqrt_*` must be
/// for C. It allows a `half` 1.5 ULP.
pub static OPENCL_SQRT: Function = Function {
    screen: Some(screen::sqrt),
    ..unary("sqrt", Float::sqrt).opencl([1, 3, 0]).over(0.0, 4.0)
};

pub const TRIGONOMETRIC: &[Function] = table! {
    // name     oracle                   screen   OpenCL     ROCm       unsafe   focus    cost
    "sin"       unary(Float::sin)        sin      [2, 4, 4]  -          WAVE     -        1;
    "cos"       unary(Float::cos)        cos      [2, 4, 4]  -          WAVE     -        1;
    "tan"       unary(Float::tan)        tan      [2, 5, 5]  -          TAN      -        1;
    "sincos"    general(1, r::sincos)    sin      [2, 4, 4]  -          WAVE     -        2
                .second(screen::cos);
    "sinpi"     unary(Float::sin_pi)     sinpi    [2, 4, 4]  -          WAVE_PI  -        1;
    "cospi"     unary(Float::cos_pi)     cospi    [2, 4, 4]  -          WAVE_PI  -        1;
    "tanpi"     unary(Float::tan_pi)     tanpi    [2, 6, 6]  -          TAN_PI   -        1;
    "sincospi"  general(1, r::sincospi)  sinpi    -          -          WAVE_PI  -        2
                .second(screen::cospi);
    "asin"      unary(Float::asin)       asin     [2, 4, 4]  [0, 3, 0]  ARC      [-1, 1]  2;
    "acos"      unary(Float::acos)       acos     [2, 4, 4]  -          ARC      [-1, 1]  2;
    "atan"      unary(Float::atan)       atan     [2, 5, 5]  -          ARC      [-3, 3]  2;
    "atan2"     nary(2, r::atan2)        atan2    [2, 6, 6]  [0, 4, 0]  ROUGH    -        2;
    "asinpi"    unary(Float::asin_pi)    asinpi   [2, 5, 5]  [0, 4, 0]  ROUGH    [-1, 1]  2;
    "acospi"    unary(Float::acos_pi)    acospi   [2, 5, 5]  [0, 3, 0]  ROUGH    [-1, 1]  2;
    "atanpi"    unary(Float::atan_pi)    atanpi   [2, 5, 5]  -          ROUGH    [-3, 3]  2;
    "atan2pi"   nary(2, r::atan2pi)      atan2pi  [2, 6, 6]  [0, 4, 0]  ROUGH    -        2;
};

pub const SPECIAL: &[Function] = table! {
    // name     oracle                   screen   OpenCL       ROCm       unsafe  focus      cost
    "erf"       unary(Float::erf)        erf      [4, 16, 16]  -          -       [-4, 4]    4;
    "erfc"      unary(Float::erfc)       erfc     [4, 16, 16]  [2, 4, 3]  -       [-3, 11]   10;
    "erfcx"     unary(s::erfcx)          erfcx    -            [2, 4, 3]  -       [-4, 10]   10;
    "erfinv"    unary(s::erfinv)         erfinv   -            [2, 3, 2]  -       [-1, 1]    10;
    "erfcinv"   unary(s::erfcinv)        erfcinv  -            [2, 3, 3]  -       [0, 2]     20;
    "ncdf"      unary(s::ncdf)           ncdf     -            [2, 4, 3]  -       [-15, 6]   10;
    "ncdfinv"   unary(s::ncdfinv)        ncdfinv  -            [2, 4, 3]  -       [0, 1]     20;
    "tgamma"    unary(Float::gamma)      tgamma   [4, 16, 16]  [2, 5, 5]  -       [-20, 20]  10;
    "lgamma"    unary(s::lgamma)         lgamma   -            [2, 4, 4]  -       [-10, 10]  10;
    "lgamma_r"  general(1, s::lgamma_r)  lgamma   -            [2, 4, 4]  -       [-10, 10]  20
                .second(screen::gamma_sign);
};

pub const BESSEL: &[Function] = table! {
    // name  oracle                   screen  OpenCL  ROCm       unsafe  focus      cost
    "j0"     unary(Float::j0)         j0      -       [2, 3, 3]  -       [-5, 40]   5
             .roots(BESSEL_ROOTS, [0; 3]);
    "j1"     general(1, s::j1)        j1      -       [2, 3, 3]  -       [-5, 40]   5
             .roots(BESSEL_ROOTS, [0; 3]);
    "y0"     unary(Float::y0)         y0      -       [2, 3, 3]  -       [0, 30]    20
             .roots(BESSEL_ROOTS, [0; 3]);
    "y1"     unary(Float::y1)         y1      -       [2, 3, 3]  -       [0, 30]    20
             .roots(BESSEL_ROOTS, [0; 3]);
    "i0"     unary(s::bessel_i::<0>)  i0      -       [2, 4, 4]  -       [-20, 20]  3;
    "i1"     unary(s::bessel_i::<1>)  i1      -       [2, 4, 4]  -       [-20, 20]  3;
};

pub const COMPLEX: &[Function] = table! {
    // name   oracle                  screen  OpenCL  ROCm       unsafe  focus    cost
    "cabs"    of_complex(r::length)   hypot   -       -          -       -        1;
    "cdiv"    of_complexes(c::cdiv)   -       -       [2, 3, 3]  -       -        1;
    "csqrt"   complex(Complex::sqrt)  -       -       [2, 3, 2]  -       [-3, 3]  4;
    "cexp"    complex(c::cexp)        -       -       [2, 4, 3]  -       [-3, 3]  4
              .angle(Part::Imaginary);
    "clog"    complex(Complex::ln)    -       -       [2, 3, 3]  -       [-3, 3]  10;
    "ccosh"   complex(c::ccosh)       -       -       [2, 3, 3]  -       [-3, 3]  4
              .angle(Part::Imaginary);
    "csinh"   complex(c::csinh)       -       -       [2, 3, 3]  -       [-3, 3]  4
              .angle(Part::Imaginary);
    "ctanh"   complex(c::ctanh)       -       -       [2, 5, 5]  -       [-3, 3]  4
              .angle(Part::Imaginary);
    "ccos"    complex(c::ccos)        -       -       [2, 3, 3]  -       [-3, 3]  4
              .angle(Part::Real);
    "csin"    complex(c::csin)        -       -       [2, 3, 3]  -       [-3, 3]  4
              .angle(Part::Real);
    "ctan"    complex(c::ctan)        -       -       [2, 5, 5]  -       [-3, 3]  4
              .angle(Part::Real);
    "cacos"   complex(c::cacos)       -       -       [2, 4, 3]  -       [-3, 3]  10;
    "cacosh"  complex(c::cacosh)      -       -       [2, 4, 3]  -       [-3, 3]  10;
    "casin"   complex(c::casin)       -       -       [2, 4, 3]  -       [-3, 3]  10;
    "casinh"  complex(c::casinh)      -       -       [2, 4, 3]  -       [-3, 3]  10;
    "catanh"  complex(c::catanh)      -       -       [2, 4, 4]  -       [-3, 3]  10;
    "catan"   complex(c::catan)       -       -       [2, 4, 4]  -       [-3, 3]  10;
};

pub const COMPLEX_POWER: &[Function] = table! {
    // name  oracle                 screen  OpenCL  ROCm  unsafe  focus    cost
    "cpow"   of_complexes(c::cpow)  -       -       -     -       [-3, 3]  10
             .accuracy(Budget(3)).power();
};

#[rustfmt::skip]
pub const EXACT: &[Function] = &[
    unary("ceil", Float::ceil).exact().screen(e::ceil),
    unary("floor", Float::floor).exact().screen(e::floor),
    unary("trunc", Float::trunc).exact().screen(e::trunc),
    unary("round", Float::round).exact().screen(e::round),
    unary("rint", Float::round_even).exact().screen(e::rint),
    unary("nearbyint", Float::round_even).exact().screen(e::rint),
    general("fract", 1, r::fract).exact().with_wide_sum().screen(e::fract).second(e::floor),
    general("modf", 1, r::modf).exact().screen(e::modf).second(e::trunc),
    general("frexp", 1, r::frexp).exact().screen(e::frexp).second(e::exponent),
    general("ilogb", 1, r::ilogb).exact().screen(e::ilogb),
    unary("logb", r::logb).exact().screen(e::logb),
    with_integer("ldexp", r::ldexp).exact(),
    with_integer("scalbn", r::ldexp).exact(),
    nary("scalb", 2, r::scalb).exact().over(-160.0, 160.0),
    unary("fabs", Float::abs).exact().screen(e::fabs),
    nary("copysign", 2, |a| a[0].clone().copysign(&a[1])).exact(),
    nary("fdim", 2, |a| a[0].clone().positive_diff(&a[1])).exact(),
    general("fmax", 2, r::fmax).exact(),
    general("fmin", 2, r::fmin).exact(),
    general("max", 2, r::fmax).exact(),
    general("min", 2, r::fmin).exact(),
    general("maxmag", 2, r::maxmag).exact(),
    general("minmag", 2, r::minmag).exact(),
    general("nextafter", 2, r::nextafter).exact(),
    general("succ", 1, |a, format| r::step(&a[0], 1, format)).exact().screen(e::succ),
    general("pred", 1, |a, format| r::step(&a[0], -1, format)).exact().screen(e::pred),
    nary("fmod", 2, |a| a[0].clone() % &a[1]).exact(),
    nary("remainder", 2, |a| a[0].clone().remainder(&a[1])).exact(),
    general("remquo", 2, r::remquo).exact(),
    general("remquo2", 2, r::remquo).exact().returning_structure(),
    nary("fma", 3, r::fma).exact(),
    general("mad", 3, r::mad).exact().rounding_product(),
    general("fmuladd", 3, r::mad).exact().rounding_product(),
    Function::new("nan", Arguments::Integer, Oracle::Unary(|code| code * f64::NAN)).exact(),
    general("fpclassify", 1, r::fpclassify).exact().screen(e::fpclassify),
    general("isnan", 1, |a, _| truth(a[0].is_nan())).exact().screen(e::isnan),
    general("isinf", 1, |a, _| truth(a[0].is_infinite())).exact().screen(e::isinf),
    general("isfinite", 1, |a, _| truth(a[0].is_finite())).exact().screen(e::isfinite),
    general("isnormal", 1, r::isnormal).exact().screen(e::isnormal),
    general("signbit", 1, |a, _| truth(a[0].is_sign_negative())).exact().screen(e::signbit),
];

macro_rules! in_each_direction {
    ($($name:literal, $count:literal, $f:expr, $odd_in:expr, $screens:expr;)*) => {&[$(
        directed(concat!($name, "_rte"), $count, $f, Round::Nearest, $screens[0]),
        directed(concat!($name, "_rtn"), $count, $f, Round::Down, $screens[1]).odd_in(&$odd_in),
        directed(concat!($name, "_rtp"), $count, $f, Round::Up, $screens[2]),
        directed(concat!($name, "_rtz"), $count, $f, Round::Zero, $screens[3]),
    )*]};
}

const fn directed(
    name: &'static str,
    count: usize,
    f: fn(&[Float]) -> Float,
    round: Round,
    screen: Option<Screen>,
) -> Function {
    Function {
        screen,
        ..nary(name, count, f).accuracy(Rounded(round))
    }
}

const NO_SCREENS: [Option<Screen>; 4] = [None; 4];
const ROOT_SCREENS: [Option<Screen>; 4] = [
    Some(screen::sqrt),
    Some(e::sqrt_down),
    Some(e::sqrt_up),
    Some(e::sqrt_down),
];

pub const DIRECTED: &[Function] = in_each_direction! {
    // name, arguments, oracle           odd in  screens
    "add",  2, |a| a[0].clone() + &a[1], [0, 1], NO_SCREENS;
    "sub",  2, |a| a[0].clone() - &a[1], [0, 1], NO_SCREENS;
    "mul",  2, |a| a[0].clone() * &a[1], [0],    NO_SCREENS;
    "div",  2, |a| a[0].clone() / &a[1], [0],    NO_SCREENS;
    "fma",  3, r::fma,                   [0, 2], NO_SCREENS;
    "sqrt", 1, |a| a[0].clone().sqrt(),  [0],    ROOT_SCREENS;
};

macro_rules! native_and_half {
    (
        $($name:literal, $count:literal, $f:expr, $loose:expr, $end:ident $(.$method:ident())*;)*
        + $other:expr
    ) => {&[$(
        nary(concat!("native_", $name), $count, $f).accuracy(Native($loose))$(.$method())*,
        nary(concat!("half_", $name), $count, $f).accuracy(Half($end))$(.$method())*,
    )* $other]};
}

/// The greatest arguments of the `half_` functions.
const ANGLES: f64 = 65536.0;
const ANY: f64 = f64::INFINITY;

pub const FAST: &[Function] = native_and_half! {
    // name, arguments, oracle                  `native_` limit     `half_` domain
    "sin",    1, |a| a[0].clone().sin(),        WAVE,               ANGLES;
    "cos",    1, |a| a[0].clone().cos(),        WAVE,               ANGLES;
    "tan",    1, |a| a[0].clone().tan(),        TAN,                ANGLES;
    "exp",    1, |a| a[0].clone().exp(),        EXP,                ANY;
    "exp2",   1, |a| a[0].clone().exp2(),       Exponential(LN_2),  ANY;
    "exp10",  1, |a| a[0].clone().exp10(),      Exponential(LN_10), ANY;
    "log",    1, |a| a[0].clone().ln(),         LOG,                ANY;
    "log2",   1, |a| a[0].clone().log2(),       LOG,                ANY;
    "log10",  1, |a| a[0].clone().log10(),      LOG,                ANY;
    "powr",   2, r::powr,                       ROUGH,              ANY .power();
    "divide", 2, |a| a[0].clone() / &a[1],      Quotient,           ANY;
    "recip",  1, |a| a[0].clone().recip(),      Quotient,           ANY;
    "sqrt",   1, |a| a[0].clone().sqrt(),       Ulps(2),            ANY;
    "rsqrt",  1, |a| r::rsqrt(a[0].clone()),    Ulps(2),            ANY;
    + unary("native_rcp", Float::recip).accuracy(Native(Quotient))
};

/// A section of docs/accuracy.md.
pub struct Group {
    pub title: &'static str,
    pub functions: &'static [Function],
}

#[rustfmt::skip]
pub static GROUPS: [Group; 11] = [
    Group { functions: EXPONENTIAL,   title: "Exponential, logarithmic and hyperbolic" },
    Group { functions: POWER,         title: "Powers, roots and lengths" },
    Group { functions: FAST_POWER,    title: "Approximate powers" },
    Group { functions: TRIGONOMETRIC, title: "Trigonometric" },
    Group { functions: SPECIAL,       title: "Error, normal distribution and gamma" },
    Group { functions: BESSEL,        title: "Bessel" },
    Group { functions: COMPLEX,       title: "Complex" },
    Group { functions: COMPLEX_POWER, title: "Complex power" },
    Group { functions: EXACT,         title: "Exact" },
    Group { functions: DIRECTED,      title: "Directed rounding" },
    Group { functions: FAST,          title: "Native and half precision" },
];

pub fn all() -> impl Iterator<Item = &'static Function> {
    GROUPS.iter().flat_map(|group| group.functions)
}

pub fn find(name: &str) -> Option<&'static Function> {
    all().find(|function| function.name == name)
}
