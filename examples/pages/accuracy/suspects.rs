//! Compares the results for consecutive `float` arguments with a screen, and keeps the worst.
//!
//! A call of the screen for each argument would cost more than the model does. Over most blocks of
//! neighbours the function is a parabola to a small part of an ULP, so six calls serve a block:
//! three to make the parabola, two to check it, and one at the block's worst result. A block that
//! fails a check is split, down to single arguments.

use std::array;

use crate::harness::function::{Function, Screen, unary_case};
use crate::harness::sieve::{Deviation, Kind};
use crate::support::numbers::Format;

/// The arguments of a whole block, and the number of parts that a block is split into.
const BLOCK: usize = 1024;
const PARTS: usize = 8;

/// In a block of this size, every argument is screened.
const LEAST_BLOCK: usize = 16;

/// How far a parabola may be from the screen, in ULP.
const TOLERANCE: f64 = 1.0 / 512.0;

/// A result that is no further from the screen is correctly rounded.
const ROUNDING: f64 = 0.5;

/// Whether they have the same bits, or are both NaN.
pub fn is_same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

/// The results for the arguments from `first` on, which is given by its bits.
#[derive(Clone, Copy)]
struct Block<'a> {
    first: u32,
    got: &'a [f32],
}

impl Block<'_> {
    fn argument(&self, index: usize) -> f64 {
        f32::from_bits(self.first + index as u32).into()
    }
}

/// An argument, by its bits, and its deviation in ULP.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub bits: u32,
    pub ulps: f64,
}

/// For one result of a function.
pub struct Suspects {
    function: &'static Function,
    screen: Screen,
    /// For each kind. Of ordinary results and those near roots, only a block's worst.
    found: [Vec<Suspect>; Kind::COUNT],
}

impl Suspects {
    pub fn new(function: &'static Function, screen: Screen) -> Suspects {
        Suspects {
            function,
            screen,
            found: Default::default(),
        }
    }

    /// Takes the results for whole blocks of arguments, from the one whose bits are `first`.
    pub fn add(&mut self, first: u32, got: &[f32]) {
        let all = Block { first, got };
        if self.function.has_hills() {
            self.add_parts(all, BLOCK);
        } else {
            self.add_unequal(all);
        }
    }

    /// The worst of one `kind` first.
    pub fn of_kind(&mut self, kind: Kind) -> &[Suspect] {
        let found = &mut self.found[kind as usize];
        found.sort_by(|a, b| b.ulps.total_cmp(&a.ulps));
        found
    }

    /// For an exact function, whose screen rounds to the one right result.
    fn add_unequal(&mut self, block: Block) {
        for (index, &got) in block.got.iter().enumerate() {
            if !is_same(got, self.screened(block, index) as f32) {
                let wrong = Deviation {
                    ulps: f64::INFINITY,
                    kind: Kind::Wrong,
                };
                self.keep(block, index, wrong);
            }
        }
    }

    fn add_parts(&mut self, whole: Block, size: usize) {
        for (number, got) in whole.got.chunks(size).enumerate() {
            let first = whole.first + (number * size) as u32;
            let block = Block { first, got };
            if size <= LEAST_BLOCK {
                self.add_each(block);
            } else if self.add_if_smooth(block).is_none() {
                self.add_parts(block, size / PARTS);
            }
        }
    }

    fn screened(&self, block: Block, index: usize) -> f64 {
        (self.screen)(unary_case(block.argument(index)))
    }

    fn deviation(&self, block: Block, index: usize, screened: f64) -> Deviation {
        let got = block.got[index].into();
        Deviation::new(self.function, block.argument(index), screened, got)
    }

    fn keep(&mut self, block: Block, index: usize, Deviation { ulps, kind }: Deviation) {
        if ulps > ROUNDING || kind == Kind::Doubtful {
            let bits = block.first + index as u32;
            self.found[kind as usize].push(Suspect { bits, ulps });
        }
    }

    fn add_each(&mut self, block: Block) {
        let mut worst: [Option<(usize, Deviation)>; 2] = [None; 2];
        for index in 0..block.got.len() {
            let deviation = self.deviation(block, index, self.screened(block, index));
            match worst.get_mut(deviation.kind as usize) {
                Some(Some((_, most))) if most.ulps >= deviation.ulps => {}
                Some(worst) => *worst = Some((index, deviation)),
                None => self.keep(block, index, deviation),
            }
        }
        for (index, deviation) in worst.into_iter().flatten() {
            self.keep(block, index, deviation);
        }
    }

    /// `None` if the block has to be split.
    fn add_if_smooth(&mut self, block: Block) -> Option<()> {
        let size = block.got.len();
        // The checks are at odd places, so that no period of the function meets all five.
        let places = [0, size / 2, size - 1, (size / 5) | 1, (size * 4 / 5) | 1];
        let values = places.map(|index| self.screened(block, index));
        let rounded = values.map(|value| value as f32);
        if !rounded[0].is_finite() {
            let is_alike = |y: &f32| *y == rounded[0] || (y.is_nan() && rounded[0].is_nan());
            let is_constant = |all: &[f32]| all.iter().fold(true, |so_far, y| so_far & is_alike(y));
            return (is_constant(&rounded) && is_constant(block.got)).then_some(());
        }

        let units: [_; 5] = array::from_fn(|node| {
            let x = block.argument(places[node]);
            let Deviation { kind, .. } =
                Deviation::new(self.function, x, values[node], values[node]);
            let ulp = Format::Float.ulp(values[node].abs().max(self.function.floor(x)));
            (kind, ulp, values[node].is_sign_negative())
        });
        let (kind, ulp, is_negative) = units[0];
        if !matches!(kind, Kind::Ordinary | Kind::NearRoot) || units != [units[0]; 5] {
            return None;
        }
        let parabola = Parabola::through(places, values);
        let fits =
            |node: usize| (parabola.at(places[node]) - values[node]).abs() <= TOLERANCE * ulp;
        let is_proper = |y: &f32| y.is_finite() & (y.is_sign_negative() == is_negative);
        if !(fits(3)
            && fits(4)
            && block
                .got
                .iter()
                .fold(true, |so_far, y| so_far & is_proper(y)))
        {
            return None;
        }

        let (index, distance) = parabola.furthest(block.got);
        if distance / ulp > ROUNDING - TOLERANCE {
            let deviation = self.deviation(block, index, self.screened(block, index));
            if deviation.kind != kind || (deviation.ulps - distance / ulp).abs() > 2.0 * TOLERANCE {
                return None;
            }
            self.keep(block, index, deviation);
        }
        Some(())
    }
}

/// In Newton's form, over the places of a block.
struct Parabola {
    start: f64,
    slope: f64,
    bend: f64,
    middle: f64,
}

impl Parabola {
    /// Through the first three points, of which the first is at place 0.
    fn through(places: [usize; 5], values: [f64; 5]) -> Parabola {
        let [_, middle, end, ..] = places.map(|place| place as f64);
        let slope = (values[1] - values[0]) / middle;
        let later_slope = (values[2] - values[1]) / (end - middle);
        Parabola {
            start: values[0],
            slope,
            bend: (later_slope - slope) / end,
            middle,
        }
    }

    fn at(&self, place: usize) -> f64 {
        let t = f64::from(place as i32);
        self.start + t * (self.slope + (t - self.middle) * self.bend)
    }

    /// The place of the result that lies furthest from it, and that distance.
    fn furthest(&self, got: &[f32]) -> (usize, f64) {
        let mut furthest = (0, 0.0);
        for (place, &y) in got.iter().enumerate() {
            let distance = (f64::from(y) - self.at(place)).abs();
            if distance > furthest.1 {
                furthest = (place, distance);
            }
        }
        furthest
    }
}

#[test]
fn one_bad_result_among_good_ones_is_found() {
    type Spoil = fn(f32) -> f32;
    let two_up: Spoil = |y| y.next_up().next_up();
    let cases: [(&str, f32, Spoil, Kind); 11] = [
        ("exp", 1.5, two_up, Kind::Ordinary),
        ("exp", 1.5, |_| f32::NAN, Kind::Wrong),
        ("exp", 100.0, |_| f32::MAX, Kind::Ordinary),
        ("exp", -200.0, |y| -y, Kind::Wrong),
        ("exp", -200.0, f32::next_up, Kind::Wrong),
        ("log", -1.0, |_| 0.0, Kind::Wrong),
        ("sin", 1e30, two_up, Kind::Ordinary),
        ("sqrt", 3.0, f32::next_up, Kind::Wrong),
        ("floor", 4.5, f32::next_down, Kind::Wrong),
        ("ceil", -0.5, |y| -y, Kind::Wrong),
        ("j0", 18.1, |y| y + 1e-8, Kind::NearRoot),
    ];
    for (name, x, spoil, kind) in cases {
        let function = crate::harness::table::find(name).unwrap();
        let screen = function.screen.unwrap();
        let first = x.to_bits() / BLOCK as u32 * BLOCK as u32;
        let bad = 777;
        let good = |index| screen(unary_case(f32::from_bits(first + index).into())) as f32;
        let mut got: Vec<_> = (0..2 * BLOCK as u32).map(good).collect();
        got[bad] = spoil(got[bad]);
        let mut suspects = Suspects::new(function, screen);
        suspects.add(first, &got);
        let found: Vec<_> = suspects.of_kind(kind).iter().map(|it| it.bits).collect();
        assert_eq!(found, [first + bad as u32], "{name}({x})");
    }
}
