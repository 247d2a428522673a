//! What the table says about one function.

use std::f64::consts::PI;
use std::fmt;

use rug::float::Round;
use rug::{Complex, Float};

use super::limits;
use crate::support::numbers::{Format, two_to};

/// The arguments of one call. Integers are carried exactly, and a complex number takes two places.
pub type Case = [f64; 4];

/// One result of a function, in plain `double` arithmetic.
pub type Screen = fn(Case) -> f64;

/// Error limits in ULP, for half, float and double.
pub type Limits = [u32; 3];

/// A case of a function that has one argument.
pub fn unary_case(x: f64) -> Case {
    [x, 0.0, 0.0, 0.0]
}

/// One result, as the specifications give it.
pub enum Answer {
    Real(Float),
    /// The sign is not specified.
    Magnitude(Float),
    /// Either sign, or NaN.
    MagnitudeOrNan(Float),
    Either(Float, Float),
    /// Of a complex result: this part or the other is infinite.
    Infinite,
    /// A part of a complex result whose error counts in ULP of the whole's `size`, each `slack`
    /// times as wide.
    Part {
        value: Float,
        size: Float,
        slack: f64,
    },
    Integer(i32),
    /// The sign and the lowest seven bits count.
    Quotient(i32),
    Unspecified,
}

#[derive(Clone, Copy)]
pub enum Oracle {
    Unary(fn(Float) -> Float),
    /// For results that are not one real number, or depend on the format.
    General(fn(&[Float], Format) -> Vec<Answer>),
    Nary(fn(&[Float]) -> Float),
    Complex(fn(Complex) -> Complex),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arguments {
    Reals(usize),
    RealAndInteger,
    Integer,
    Complexes(usize),
}

impl Arguments {
    pub fn places(self) -> usize {
        match self {
            Self::Reals(count) => count,
            Self::RealAndInteger => 2,
            Self::Integer => 1,
            Self::Complexes(count) => 2 * count,
        }
    }

    pub fn is_integer(self, place: usize) -> bool {
        matches!(
            (self, place),
            (Self::Integer, 0) | (Self::RealAndInteger, 1)
        )
    }
}

/// What OpenCL asks under `-cl-unsafe-math-optimizations`. We ask the same of the `native_`
/// functions.
#[derive(Clone, Copy, PartialEq)]
pub enum Loose {
    Ulps(u32),
    /// Where both operands and the result are far from overflow and underflow.
    Quotient,
    /// 3 + 2|x| ULP, where x is counted in units of this size.
    Exponential(f64),
    Logarithm,
    /// An absolute error of 2^-11, up to this argument.
    Wave(f64),
    /// The quotient of two waves, up to this argument.
    Tangent(f64),
}

impl Loose {
    /// The error allowed in `result`, in ULP. There is no promise outside the domain.
    pub fn limit(self, [x, y, ..]: Case, result: f64, format: Format) -> Option<f64> {
        let absolute = |exponent: i32| (two_to(exponent) / format.ulp(result)).max(2.0);
        let moderate = |x: f64| x.abs().log2().abs() <= f64::from(format.max_exponent() / 2 - 1);
        match self {
            Self::Ulps(ulps) => (result.abs() < format.max() / 4.0).then_some(ulps.into()),
            Self::Quotient => (moderate(x) && (y == 0.0 || moderate(y))).then_some(2.5),
            Self::Exponential(unit) => Some(3.0 + (2.0 * x * unit).abs().floor()),
            Self::Logarithm if (0.5..=2.0).contains(&x) => Some(absolute(-21).max(3.0)),
            Self::Logarithm => Some(3.0),
            // Before gfx9 the angle in turns is brought into [0, 1), where a half's last place is
            // 2^-11 turns.
            Self::Wave(end) if format == Format::Half => (x.abs() <= end).then(|| absolute(-8)),
            Self::Wave(end) => (x.abs() <= end).then(|| absolute(-11)),
            Self::Tangent(end) => (x.abs() <= end && result.abs() < 256.0)
                .then(|| absolute(-11) * (2.0 + result * result)),
        }
    }
}

impl fmt::Display for Loose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = |end: f64| {
            if end == PI {
                "π".into()
            } else {
                end.to_string()
            }
        };
        match *self {
            Self::Ulps(ulps) => write!(f, "{ulps} ULP"),
            Self::Quotient => write!(
                f,
                "2.5 ULP, for operands within the middle half of the exponent range"
            ),
            Self::Exponential(1.0) => write!(f, "3 + ⌊2 abs(x)⌋ ULP"),
            Self::Exponential(unit) => write!(f, "3 + ⌊{:.2} abs(x)⌋ ULP", 2.0 * unit),
            Self::Logarithm => write!(f, "3 ULP, or 2^-21 absolute for x in [0.5, 2]"),
            Self::Wave(x) => write!(
                f,
                "2^-11 absolute (2^-8 for half), for x within ±{}",
                end(x)
            ),
            Self::Tangent(x) => {
                write!(
                    f,
                    "2^-11 (2 + y²) absolute, for x within ±{} and a result y within ±256",
                    end(x)
                )
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Accuracy {
    /// Exact, or correctly rounded in this direction.
    Rounded(Round),
    /// Within its row of `limits`, which follows from ROCm's worst error.
    Ulps,
    /// Within this many ULP, for a function that neither OpenCL nor ROCm 6.4.3 has.
    Budget(u32),
    /// OpenCL's `half_` functions: 8192 ULP up to this argument, with or without subnormals.
    Half(f64),
    Native(Loose),
}

/// Near a root the last place of the result is too fine a unit. A result below `floor` is measured
/// in ULP of `floor`.
#[derive(Clone, Copy)]
pub struct Roots {
    pub floor: fn(f64) -> f64,
    pub stretch: &'static str,
    pub rocm: Limits,
}

#[derive(Clone, Copy)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const A_TURN_EACH_WAY: Interval = Interval {
        low: -2.0 * PI,
        high: 2.0 * PI,
    };
}

/// A part of a complex number, by its place in a [`Case`].
#[derive(Clone, Copy)]
pub enum Part {
    Real = 0,
    Imaginary = 1,
}

/// Where Annex F or OpenCL prescribes a result that the format holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Prescribed {
    Nowhere,
    /// At zeros, infinities and NaN.
    AtSpecialValues,
    /// There, and where the first argument is 1.
    AlsoAtOne,
}

#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub arguments: Arguments,
    pub oracle: Oracle,
    pub accuracy: Accuracy,
    pub opencl: Option<Limits>,
    /// ROCm's worst error in docs/accuracy.md, rounded up, or less.
    pub rocm: Option<Limits>,
    pub roots: Option<Roots>,
    /// The limit for `float` under unsafe math, if it is another.
    pub relaxed: Option<Loose>,
    /// Where half of the samples fall.
    pub focus: Interval,
    /// About how many times slower than a sine the oracle is.
    pub cost: usize,
    /// The function in plain `double` arithmetic. It only picks the `float` results that are worth
    /// the oracle's time.
    pub screen: Option<Screen>,
    /// The same for its second result.
    pub second_screen: Option<Screen>,
    pub prescribed: Prescribed,
    /// The second argument is an exponent, so samples choose it to keep the result in range.
    pub is_power: bool,
    /// The base of a logarithm whose edges include the arguments that give powers of two.
    pub base: Option<f64>,
    /// The part of a complex argument in which the function is periodic.
    pub angle: Option<Part>,
    /// Negating the arguments at these places negates the result. Rounding down needs it.
    pub odd_in: &'static [usize],
    /// The oracle adds numbers of any two sizes, although there is only one argument.
    pub has_wide_sum: bool,
    /// The product of the first two arguments may be rounded, and so flushed.
    pub may_round_product: bool,
    /// The result is a structure of a real number and an `int`.
    pub returns_structure: bool,
    /// The row for OpenCL's `half` and `float` overloads, if they promise less than `__ocml_*`.
    pub in_opencl: Option<&'static Function>,
}

impl Function {
    pub const fn new(name: &'static str, arguments: Arguments, oracle: Oracle) -> Self {
        Function {
            name,
            arguments,
            oracle,
            accuracy: Accuracy::Ulps,
            opencl: None,
            rocm: None,
            roots: None,
            relaxed: None,
            focus: Interval::A_TURN_EACH_WAY,
            cost: 1,
            screen: None,
            second_screen: None,
            prescribed: Prescribed::AtSpecialValues,
            is_power: false,
            base: None,
            angle: None,
            odd_in: &[],
            has_wide_sum: false,
            may_round_product: false,
            returns_structure: false,
            in_opencl: None,
        }
    }

    pub const fn exact(self) -> Self {
        self.accuracy(Accuracy::Rounded(Round::Nearest))
    }

    pub const fn accuracy(self, accuracy: Accuracy) -> Self {
        Function { accuracy, ..self }
    }

    pub const fn opencl(self, limits: Limits) -> Self {
        Function {
            opencl: Some(limits),
            ..self
        }
    }

    pub const fn roots(self, roots: Roots, rocm: Limits) -> Self {
        Function {
            roots: Some(Roots { rocm, ..roots }),
            ..self
        }
    }

    pub const fn over(self, low: f64, high: f64) -> Self {
        Function {
            focus: Interval { low, high },
            ..self
        }
    }

    pub const fn screen(self, screen: Screen) -> Self {
        Function {
            screen: Some(screen),
            ..self
        }
    }

    pub const fn second(self, screen: Screen) -> Self {
        Function {
            second_screen: Some(screen),
            ..self
        }
    }

    pub const fn prescribed(self, prescribed: Prescribed) -> Self {
        Function { prescribed, ..self }
    }

    pub const fn power(self) -> Self {
        Function {
            is_power: true,
            ..self
        }
    }

    pub const fn base(self, base: f64) -> Self {
        Function {
            base: Some(base),
            ..self
        }
    }

    pub const fn angle(self, angle: Part) -> Self {
        Function {
            angle: Some(angle),
            ..self
        }
    }

    pub const fn odd_in(self, odd_in: &'static [usize]) -> Self {
        Function { odd_in, ..self }
    }

    pub const fn with_wide_sum(self) -> Self {
        Function {
            has_wide_sum: true,
            ..self
        }
    }

    pub const fn rounding_product(self) -> Self {
        Function {
            may_round_product: true,
            ..self
        }
    }

    pub const fn returning_structure(self) -> Self {
        Function {
            returns_structure: true,
            ..self
        }
    }

    pub const fn in_opencl(self, row: &'static Function) -> Self {
        Function {
            in_opencl: Some(row),
            ..self
        }
    }

    /// The bound below which a result at `x` counts as near a root.
    pub fn floor(&self, x: f64) -> f64 {
        self.roots.map_or(0.0, |roots| (roots.floor)(x))
    }

    /// What the screens give for each result.
    pub fn screened(&self, case: Case) -> [f64; 2] {
        [self.screen, self.second_screen].map(|screen| screen.map_or(0.0, |screen| screen(case)))
    }

    /// Whether a search can climb toward its worst error. It cannot where a result is right or
    /// wrong, or where the limit varies.
    pub fn has_hills(&self) -> bool {
        !matches!(self.accuracy, Accuracy::Rounded(_) | Accuracy::Native(_))
    }

    /// Whether its limit follows from ROCm's error.
    pub fn has_rocm_rule(&self) -> bool {
        self.accuracy == Accuracy::Ulps
    }

    /// Our limit in ULP without unsafe math. A `native_` function has its own kind of limit.
    pub fn limit(&self, format: Format, near_root: bool) -> f64 {
        let wide = f64::from(self.wide_limit(format, near_root));
        limits::find(self.name, format, near_root).map_or(wide, |limit| limit.min(wide))
    }

    /// The limit for ROCm, and for us under unsafe math unless OpenCL relaxes it further. It is the
    /// lesser of OpenCL's limit and of the greater of 2 ULP and ROCm's worst error.
    pub fn wide_limit(&self, format: Format, near_root: bool) -> u32 {
        match self.accuracy {
            Accuracy::Rounded(_) => return 0,
            Accuracy::Half(_) | Accuracy::Native(_) => return 8192,
            Accuracy::Budget(ulps) => return ulps,
            Accuracy::Ulps => {}
        }
        let rocm = self
            .roots
            .filter(|_| near_root)
            .map_or(self.rocm.unwrap_or_default(), |roots| roots.rocm);
        rocm[format as usize].max(2).min(
            self.opencl
                .map_or(u32::MAX, |limits| limits[format as usize]),
        )
    }
}
