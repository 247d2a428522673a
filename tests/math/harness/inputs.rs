//! The arguments that a function is tried on: edges, the places where its result changes kind, and
//! seeded samples.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG10_2, SQRT_2, TAU};
use std::ops::Range;

use fastrand::Rng;

use super::function::{Arguments, Case, Function, Interval, unary_case};
use crate::support::numbers::{Format, two_to};

const INTEGER_EDGES: [i32; 12] = [
    0,
    1,
    2,
    3,
    4,
    5,
    24,
    127,
    150,
    1075,
    (1 << 24) + 1,
    i32::MAX,
];

fn with_negatives(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    values.into_iter().flat_map(|x| [x, -x]).collect()
}

/// The values that every argument meets every other argument's with. There are fewer for more
/// arguments.
fn corners(format: Format, places: usize) -> Vec<f64> {
    let tiny = format.step(0.0, 1);
    let normal = format.min_normal();
    let odd = two_to(format.precision()) - 1.0;
    let mut values = vec![0.0, f64::INFINITY, f64::NAN, 1.0, format.max(), tiny];
    if places <= 3 {
        values.extend([normal, format.step(1.0, 1), 3.0]);
    }
    if places <= 2 {
        let root = two_to(format.max_exponent() / 2 + 1);
        values.extend([
            format.step(normal, -1),
            format.step(1.0, -1),
            0.5,
            1.5,
            2.0,
            odd,
            odd + 1.0,
            root,
            1.0 / root,
        ]);
    }
    values.truncate(if places == 4 { 5 } else { values.len() });
    with_negatives(values)
}

/// Where reductions and approximations are likely to change, in ascending order.
fn landmarks(format: Format) -> Vec<f64> {
    let low = format.least_exponent();
    let high = format.max_exponent();
    let powers = (low..=high)
        .filter(|e| e.abs() <= 64 || e % 32 == 0)
        .map(two_to);
    let ranges = [
        low - 1,
        low,
        format.min_exponent(),
        high,
        high + 1,
        high + 2,
    ]
    .map(f64::from);
    let thresholds = ranges.into_iter().flat_map(|e| [e, e * LN_2, e * LOG10_2]);
    // The float and the double that lie closest to a multiple of π/2.
    let hardest = [16367173.0 * two_to(72), 6381956970095103.0 * two_to(797)];
    let grid = (1..=80)
        .map(|k| f64::from(k) / 4.0)
        .chain((1..=32).map(|k| f64::from(k) * FRAC_PI_2 / 2.0));
    let all = powers
        .chain(thresholds)
        .chain(hardest)
        .chain(grid)
        .chain(corners(format, 1));
    let mut sorted: Vec<_> = with_negatives(all.map(|x| format.narrow(x)).filter(|x| !x.is_nan()));
    sorted.sort_by(f64::total_cmp);
    sorted.dedup_by_key(|x| x.to_bits());
    sorted
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Zero,
    /// Up to the least normal number.
    Tiny,
    Normal,
    Overflowing,
    Nan,
}

/// The kind of a result. It changes at a turning point.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    is_negative: bool,
    size: Size,
}

impl Kind {
    fn of(result: f64, format: Format) -> Kind {
        let size = match result.abs() {
            0.0 => Size::Zero,
            size if size <= format.min_normal() => Size::Tiny,
            size if size <= format.max() => Size::Normal,
            size if size.is_nan() => Size::Nan,
            _ => Size::Overflowing,
        };
        Kind {
            is_negative: result < 0.0,
            size,
        }
    }
}

/// An argument, by its rank, and the kind of its result.
#[derive(Clone, Copy)]
struct Point {
    rank: i64,
    kind: Kind,
}

/// A number at most `gap` places above where `is_alike` turns false, between two `ranks`.
fn bisect(format: Format, mut ranks: Range<i64>, gap: i64, is_alike: impl Fn(f64) -> bool) -> f64 {
    while ranks.end - ranks.start > gap {
        let middle = ranks.start + (ranks.end - ranks.start) / 2;
        if is_alike(format.unrank(middle)) {
            ranks.start = middle;
        } else {
            ranks.end = middle;
        }
    }
    format.unrank(ranks.end)
}

/// Roughly where the result passes a power of two, for moderate arguments. An error counts double
/// on one side.
fn binade_ends(function: &Function, format: Format, landmarks: &[f64]) -> Vec<f64> {
    let ulp_at = |x| format.ulp(function.expect(unary_case(x), format)[0].value());
    let is_moderate = |x: &f64| (two_to(-8)..=32.0).contains(&x.abs());
    let gap = 1 << (format.precision() - 16).max(0);
    let end_between = |pair: &[f64]| {
        let ulp = ulp_at(pair[0]);
        let ranks = format.rank(pair[0])..format.rank(pair[1]);
        (ulp != ulp_at(pair[1])).then(|| bisect(format, ranks, gap, |x| ulp_at(x) == ulp))
    };
    let pairs = landmarks.windows(2);
    pairs
        .filter(|pair| pair.iter().all(is_moderate))
        .filter_map(end_between)
        .collect()
}

/// Where the usual reductions pass from one step to the next: those by integers, by ln 2, by π/2
/// and by powers of two. The small integers come twice, as more functions are in range there.
fn reduction_ends() -> [Vec<f64>; 5] {
    let multiples = |count, step| with_negatives((1..=count).map(|k: i32| f64::from(k) * step));
    [
        multiples(64, 0.5),
        multiples(400, 0.5),
        multiples(64, LN_2 / 2.0),
        multiples(64, FRAC_PI_2 / 2.0),
        with_negatives((-8..8).flat_map(|k| [SQRT_2 * two_to(k), SQRT_2 * two_to(k) - 1.0])),
    ]
}

/// The roots, poles, ends of the domain and thresholds of overflow and underflow, found by
/// bisecting the oracle.
fn turning_points(function: &Function, format: Format, landmarks: &[f64]) -> Vec<f64> {
    let kind_at = |x| Kind::of(function.expect(unary_case(x), format)[0].value(), format);
    let points: Vec<_> = landmarks
        .iter()
        .map(|&x| Point {
            rank: format.rank(x),
            kind: kind_at(x),
        })
        .collect();
    // Far out, a periodic function changes sign between any two landmarks.
    let far = format.rank(1200.0);
    let mut found = Vec::new();
    for (left, right) in points.iter().zip(&points[1..]) {
        let changes_size = left.kind.size != right.kind.size;
        let changes_sign = left.kind.is_negative != right.kind.is_negative;
        if changes_size || (changes_sign && left.rank.abs() < far) {
            let is_alike = |x| kind_at(x) == left.kind;
            found.push(bisect(format, left.rank..right.rank, 1, is_alike));
        }
    }
    found
}

pub struct Inputs {
    function: &'static Function,
    format: Format,
    pub rng: Rng,
    landmarks: Vec<f64>,
    turning_points: Vec<f64>,
    /// The likely ends of the function's intervals, in lists of one kind each.
    ends: Vec<Vec<f64>>,
}

impl Inputs {
    pub fn new(function: &'static Function, format: Format) -> Self {
        let rng = Rng::with_seed(function.name.bytes().fold(format as u64, |seed, byte| {
            seed.wrapping_mul(131) + u64::from(byte)
        }));
        Inputs {
            function,
            format,
            rng,
            landmarks: landmarks(format),
            turning_points: vec![1.0, -1.0],
            ends: Vec::new(),
        }
    }

    fn is_unary(&self) -> bool {
        self.function.arguments == Arguments::Reals(1)
    }

    /// All 65,536 arguments of a unary half function.
    pub fn exhaustive(&self) -> Option<Vec<Case>> {
        let all = (0..=0xFFFF).map(|bits| unary_case(self.format.decode(bits)));
        (self.format == Format::Half && self.is_unary()).then(|| all.collect())
    }

    /// Every combination of special and extreme arguments.
    pub fn corners(&self) -> Vec<Case> {
        let arguments = self.function.arguments;
        let values = |place| match arguments.is_integer(place) {
            true => INTEGER_EDGES
                .iter()
                .flat_map(|&n| [n, -n])
                .chain([i32::MIN])
                .map(f64::from)
                .collect(),
            false => corners(self.format, arguments.places()),
        };
        (0..arguments.places()).fold(vec![[0.0; 4]], |cases, place| {
            let with = |x| {
                cases.iter().map(move |case: &Case| {
                    std::array::from_fn(|at| if at == place { x } else { case[at] })
                })
            };
            values(place).into_iter().flat_map(with).collect()
        })
    }

    /// The corners, and for a unary function the landmarks and turning points with their
    /// neighbours.
    pub fn edges(&mut self) -> Vec<Case> {
        let mut cases = self.corners();
        if self.is_unary() {
            self.turning_points
                .extend(turning_points(self.function, self.format, &self.landmarks));
            for (points, reach) in [(&self.landmarks, 1), (&self.turning_points, 3)] {
                let around = points
                    .iter()
                    .flat_map(|&x| (-reach..=reach).map(move |steps| (x, steps)));
                cases.extend(around.map(|(x, steps)| unary_case(self.format.step(x, steps))));
            }
        }
        if let Some(base) = self.function.base
            && self.format == Format::Float
        {
            // An error made above a power of two counts double in a result just below it, which few
            // arguments give.
            let points = with_negatives((0..7).map(two_to))
                .into_iter()
                .map(|y| self.format.narrow(base.powf(y)));
            let around = points.flat_map(|x| {
                (-64..=64).map(move |steps| unary_case(Format::Float.step(x, steps)))
            });
            cases.extend(around);
        }
        cases
    }

    pub fn samples(&mut self, count: usize) -> Vec<Case> {
        (0..count).map(|_| self.sample()).collect()
    }

    /// Prepares for [`Self::beside_ends`], after [`Self::edges`] has found the turning points.
    pub fn find_ends(&mut self) {
        self.ends = reduction_ends().into();
        self.ends.push(self.landmarks.clone());
        self.ends.push(self.turning_points.clone());
        if self.is_unary() {
            let ends = binade_ends(self.function, self.format, &self.landmarks);
            self.ends.extend((!ends.is_empty()).then_some(ends));
        }
    }

    /// Samples of which one argument lies beside a likely end of an interval.
    pub fn beside_ends(&mut self, count: usize) -> Vec<Case> {
        let arguments = self.function.arguments;
        let beside_end = |_| {
            let mut case = if self.is_unary() {
                [0.0; 4]
            } else {
                self.sample()
            };
            let place = self.rng.usize(..arguments.places());
            if !arguments.is_integer(place) {
                let ends = &self.ends[self.rng.usize(..self.ends.len())];
                let end = self.format.narrow(ends[self.rng.usize(..ends.len())]);
                case[place] = self.step_from(end, self.format.precision() - 5);
            }
            case
        };
        (0..count).map(beside_end).collect()
    }

    /// Cases that differ from `case` in one argument or more, by up to a binade.
    pub fn around(&mut self, case: &Case, count: usize) -> Vec<Case> {
        let arguments = self.function.arguments;
        let neighbour = |_| {
            let moving = self.rng.u32(1..1 << arguments.places());
            std::array::from_fn(|place| match case[place] {
                x if moving >> place & 1 == 0 => x,
                n if arguments.is_integer(place) => {
                    (n as i32).saturating_add(self.rng.i32(-2..=2)).into()
                }
                x => self.step_from(x, self.format.fraction_bits()),
            })
        };
        (0..count).map(neighbour).collect()
    }

    /// A number up to 2^`bits` places from `x`. Half of the steps are of the twelve greatest
    /// sizes, and the rest of any.
    fn step_from(&mut self, x: f64, bits: i32) -> f64 {
        let least = if self.rng.bool() { bits - 11 } else { 0 };
        let reach = 1 << self.rng.i32(least.max(2)..=bits);
        // Stepping from an infinity must not overflow the rank.
        let x = x.clamp(-self.format.max(), self.format.max());
        self.format.step(x, self.rng.i64(-reach..reach))
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    fn sign(&mut self) -> f64 {
        if self.rng.bool() { 1.0 } else { -1.0 }
    }

    /// Of either sign, with an exponent in this range and every bit random.
    fn scattered(&mut self, low: i32, high: i32) -> f64 {
        self.sign() * self.between(1.0, 2.0) * two_to(self.rng.i32(low..=high))
    }

    /// From next to `x` to twice as far from zero.
    fn close_to(&mut self, x: f64) -> f64 {
        x + x * self.scattered(-self.format.precision() - 1, -1)
    }

    fn real(&mut self) -> f64 {
        let Interval { low, high } = self.function.focus;
        let format = self.format;
        let x = match self.rng.u32(..16) {
            0..=1 => format.decode(self.rng.u64(..)),
            2 => self.scattered(-format.precision(), format.precision() + 2),
            3 => self.scattered(-3, 10),
            4..=5 => self.scattered(-6, 2),
            6..=7 => {
                let points = if self.rng.bool() {
                    &self.landmarks
                } else {
                    &self.turning_points
                };
                let point = points[self.rng.usize(..points.len())];
                self.close_to(point)
            }
            // The factor fills the low bits, which a sum of large terms leaves empty.
            _ => self.between(low, high) * self.between(0.999, 1.0),
        };
        format.narrow(x)
    }

    /// `case`, often with a base z whose logarithm is hard to take, and with an exponent w that
    /// keeps z^w in range.
    fn complex_power(&mut self, [x, y, c, d]: Case) -> Case {
        let format = self.format;
        let (sin, cos) = self.between(0.0, TAU).sin_cos();
        let [x, y] = match self.rng.u32(..8) {
            0 => [cos, sin],
            1 => [cos, self.close_to(sin)],
            2 => [
                self.close_to(1.0),
                self.scattered(-format.precision() - 8, -1),
            ],
            3 => [1.0, self.scattered(format.least_exponent(), -1)],
            4 => [x, 0f64.copysign(y)],
            _ => [x, y],
        }
        .map(|part| format.narrow(part));
        let log_size = match x.hypot(y) {
            0.5..2.0 => ((x - 1.0) * (x + 1.0) + y * y).ln_1p() / 2.0,
            size => size.ln(),
        };
        let log_length = log_size.hypot(y.atan2(x));
        let [along, across] = [log_size, y.atan2(x)].map(|part| part / log_length);
        // The parts of w ln z.
        let range = f64::from(format.max_exponent() + format.precision()) * LN_2;
        let growth = self.between(-range, range) * two_to(-self.rng.i32(0..=1) * 4);
        let angle = self.scattered(-4, format.precision());
        let angle = if self.rng.bool() {
            angle
        } else {
            self.between(-128.0, 128.0)
        };
        let [c, d] = match self.rng.u32(..8) {
            0 => [c, d],
            1 => [f64::from(self.rng.i32(-24..=24)) / 2.0, 0.0],
            2 => [growth / log_size, 0.0],
            _ => [
                (growth * along + angle * across) / log_length,
                (angle * along - growth * across) / log_length,
            ],
        };
        [x, y, c, d]
    }

    #[allow(
        overlapping_range_endpoints,
        reason = "the arms differ in their arguments or guards"
    )]
    fn sample(&mut self) -> Case {
        let arguments = self.function.arguments;
        let format = self.format;
        let mut case: Case = std::array::from_fn(|place| {
            if place < arguments.places() {
                self.real()
            } else {
                0.0
            }
        });
        let [x, y, z, _] = case;
        // The exponent that takes |x| to a random place in the format's range.
        let range = f64::from(format.max_exponent() + format.precision());
        let power = |inputs: &mut Self| inputs.between(-range, range) / x.abs().log2();
        let is_power = self.function.is_power;
        match (arguments, self.rng.u32(..8)) {
            (Arguments::Reals(1), _) => {}
            (Arguments::Complexes(2), _) if is_power => case = self.complex_power(case),
            (Arguments::Integer, _) => case[0] = self.rng.i32(..).into(),
            (Arguments::RealAndInteger, 0..=3) if is_power => {
                case[1] = f64::from(power(self) as i32)
            }
            (Arguments::RealAndInteger, 0..=2) => {
                case[1] = f64::from(self.between(-2.0 * range, 2.0 * range) as i32)
            }
            (Arguments::RealAndInteger, 3..=4) => {
                case[1] = f64::from(self.rng.i32(..) >> self.rng.u32(..31))
            }
            (Arguments::RealAndInteger, _) => case[1] = self.rng.i32(-12..=12).into(),
            (_, 0..=3) if is_power => case[1] = power(self),
            (_, 4..=5) if is_power => case[1] = power(self).round(),
            // Sums and products that cancel.
            (Arguments::Reals(3), 0..=1) => case[2] = self.close_to(-x * y),
            (Arguments::Reals(3), 2) => {
                case[2] = x * y * self.scattered(-2 * format.precision(), 2 * format.precision())
            }
            (Arguments::Complexes(2), 0) => case[3] = self.close_to(-x * z / y),
            (Arguments::Complexes(1), 1) => {
                let (sin, cos) = self.between(0.0, TAU).sin_cos();
                case[..2].copy_from_slice(&[cos, self.close_to(sin)]);
            }
            (_, 0) => case[1] = self.sign() * self.close_to(x),
            (Arguments::Reals(2), 1) => case[0] = y * f64::from(self.rng.i32(-300..=300)) / 2.0,
            // All of one size, anywhere in the range; or with a product anywhere near the
            // subnormals.
            (_, 2..=3) => {
                let exponent = self
                    .rng
                    .i32(format.min_exponent() - format.precision()..=format.max_exponent());
                for x in &mut case[..arguments.places()] {
                    *x = self.scattered(exponent - 2, exponent);
                }
            }
            (Arguments::Reals(_), 4) => {
                case[1] = self.scattered(-format.precision() - 2, format.precision()) / x
                    * format.min_normal();
                if arguments.places() == 3 {
                    case[2] = self.scattered(-format.precision() - 2, format.precision())
                        * format.min_normal();
                }
            }
            _ => {}
        }
        std::array::from_fn(|place| {
            if arguments.is_integer(place) {
                case[place]
            } else {
                format.narrow(case[place])
            }
        })
    }
}
