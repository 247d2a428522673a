//! A screen for the functions that have none, such as every `double` one. Along a short line of
//! cases, a parabola through three of the oracle's results gives the others to a small part of an
//! ULP.

use fastrand::Rng;
use gcnlib::sim::{Approximation, Program};

use super::expected::Expected;
use super::function::Case;
use super::subject::Subject;
use crate::support::numbers::two_to;

/// The cases on a line.
pub const LENGTH: usize = 256;

/// The place of the last of the three cases that the oracle sees.
const END: f64 = LENGTH as f64;

/// One result along a line, in ULP from its value at the start.
#[derive(Clone, Copy)]
struct Parabola {
    slope: f64,
    bend: f64,
}

struct Line {
    start: Case,
    /// From one case to the next. Each argument moves toward zero, so every case is in the format.
    step: Case,
    expected: [Expected; 2],
    /// `None` for a result that is prescribed or missing.
    parabolas: [Option<Parabola>; 2],
}

impl Line {
    /// `None` where the results are not smooth enough, or none of them has an error in ULP.
    fn new(subject: &Subject, start: Case, rng: &mut Rng) -> Option<Line> {
        let Subject {
            function, format, ..
        } = *subject;
        let expected = function.expect(start, format);
        // The cubic term is about bend^(3/2) / 2^(precision/2), which this keeps near 2^-8 ULP.
        let most_bend = two_to((format.precision() - 16) / 3);
        // Steps of many places draw more of the roundings anew.
        let longest = format.precision() / 2 - 10;
        for bits in [longest, longest / 2, 0] {
            let step = std::array::from_fn(|place| {
                let x = start[place];
                let moves = !function.arguments.is_integer(place)
                    && (format.min_normal()..=format.max()).contains(&x.abs());
                let places = f64::from(rng.u32(..1 << bits) | 1);
                if moves {
                    (places * format.ulp(x)).copysign(-x)
                } else {
                    0.0
                }
            });
            let mut line = Line {
                start,
                step,
                expected,
                parabolas: [None; 2],
            };
            let [middle, end] = [END / 2.0, END].map(|at| function.expect(line.case(at), format));
            line.parabolas = [0, 1].map(|result| {
                let middle = expected[result].rise_to(middle[result])?;
                let end = expected[result].rise_to(end[result])?;
                let bend = 2.0 * end - 4.0 * middle;
                (bend.abs() < most_bend).then_some(Parabola {
                    slope: end - bend,
                    bend,
                })
            });
            if line.parabolas.iter().any(Option::is_some) {
                return Some(line);
            }
            expected.iter().find(|it| matches!(it, Expected::Near(_)))?;
        }
        None
    }

    fn case(&self, at: f64) -> Case {
        let Line { start, step, .. } = self;
        // Adding a zero would change -0.
        [0, 1, 2, 3].map(|place| match step[place] {
            0.0 => start[place],
            step => start[place] + at * step,
        })
    }

    /// The greater error in the results of the case at `index`.
    fn deviation(&self, index: usize, got: [f64; 2]) -> f64 {
        let t = index as f64 / END;
        let deviation = |result: usize| match self.parabolas[result] {
            Some(Parabola { slope, bend }) => {
                (self.expected[result].offset_of(got[result]) - t * (slope + t * bend)).abs()
            }
            None => 0.0,
        };
        let [first, second] = [deviation(0), deviation(1)];
        if (first + second).is_nan() {
            f64::INFINITY
        } else {
            first.max(second)
        }
    }
}

/// A line from each of some cases.
pub struct Lines {
    subject: Subject,
    lines: Vec<Line>,
    columns: Vec<Vec<u8>>,
    /// The cases from which no line starts.
    lone: Vec<Case>,
}

impl Lines {
    pub fn new(subject: &Subject, starts: Vec<Case>, rng: &mut Rng) -> Lines {
        let mut lines = Vec::new();
        let mut lone = Vec::new();
        for start in starts {
            match Line::new(subject, start, rng) {
                Some(line) => lines.push(line),
                None => lone.push(start),
            }
        }
        let along = |line| (0..LENGTH).map(move |index| Line::case(line, index as f64));
        let cases: Vec<_> = lines.iter().flat_map(along).collect();
        Lines {
            subject: *subject,
            columns: subject.pack(&cases),
            lines,
            lone,
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len() * LENGTH + self.lone.len()
    }

    /// The worst case of each line, and the lone ones.
    pub fn suspects(&self, program: &Program, way: Approximation) -> Vec<Case> {
        let Lines { subject, lines, .. } = self;
        let mut suspects = self.lone.clone();
        if lines.is_empty() {
            return suspects;
        }
        let output = subject.run(program, subject.name(), &self.columns, way);
        let results = subject.unpack(&output.unwrap(), lines.len() * LENGTH);
        for (line, results) in lines.iter().zip(results.chunks(LENGTH)) {
            let deviations =
                (0..LENGTH).map(|index| (index, line.deviation(index, results[index])));
            let (worst, _) = deviations.max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap();
            suspects.push(line.case(worst as f64));
        }
        suspects
    }
}
