//! Arguments for the image functions, each with the result that the specification gives.

use fastrand::Rng;
use gcnlib::sim::Filter;

use crate::builtins::{Action, Builtin, Detail, Precision};
use crate::passing::Role;
use crate::spec::{Addressing, Colour, Lane, Lookup, Picture, Place, Sampling};
use crate::support::numbers::pack;

/// Hardware keeps 8 bits of a position between texels, so that a read may be half of this off.
const RESOLUTION: f64 = 1.0 / 256.0;

/// Past the integers that a `float` counts one by one, past those of 32 bits, and far past both.
const FAR: [f64; 6] = [2e7, 2147483648.0, 3e9, 4294967296.0, 5e9, 1e12];

/// The sampler of an `amd_fetch4` function that takes none.
const TEXELS: Sampling = Sampling {
    normalized: false,
    addressing: Addressing::None,
    later_axes: None,
    filter: Filter::Nearest,
    mip_filter: Filter::Nearest,
};

/// A scalar or vector argument.
#[derive(Clone, Debug)]
pub struct Operand(pub Lane, pub Vec<f64>);

impl Operand {
    pub fn bytes(&self) -> Vec<u8> {
        let Operand(lane, values) = self;
        pack(
            lane.ty(),
            values.iter().map(|&value| lane.encode(value).into()),
        )
    }
}

#[derive(Clone, Debug)]
pub struct Read {
    /// What follows the image and the sampler.
    pub operands: Vec<Operand>,
    pub expected: Vec<f64>,
    /// Besides the rounding to the result's type.
    pub tolerance: f64,
    /// The level of detail that is asked for, or 0.
    pub lod: f64,
}

impl Read {
    pub fn exact(operands: Vec<Operand>, expected: &[f64]) -> Read {
        Read {
            operands,
            expected: expected.into(),
            tolerance: 0.0,
            lod: 0.0,
        }
    }

    pub fn judge(&self, lane: Lane, result: &[u8]) -> Result<(), String> {
        let got = lane.decode_all(result);
        let rounding = if lane == Lane::Half && self.tolerance > 0.0 {
            1.0 / 2048.0
        } else {
            0.0
        };
        let near = |(got, &expected): (&f64, _)| {
            (got - lane.round(expected)).abs() <= self.tolerance + rounding
        };
        let right = got.len() == self.expected.len() && got.iter().zip(&self.expected).all(near);
        if right {
            Ok(())
        } else {
            Err(format!("got {got:?}"))
        }
    }
}

impl Builtin {
    pub fn takes_sampler(&self) -> bool {
        !matches!(
            self.action,
            Action::Load { .. } | Action::Store { .. } | Action::Fetch4 { sampler: false, .. }
        )
    }

    /// What each argument after the image and the sampler is for.
    pub fn roles(&self) -> Vec<Role> {
        let face = self.shape.is_cube().then_some(Role::Face);
        let place = |level: bool| face.into_iter().chain(level.then_some(Role::Level));
        let rest = match self.action {
            Action::Load { level } => place(level).collect(),
            Action::Store { level } => place(level).chain([Role::Colour]).collect(),
            Action::Sample(Detail::Lod) => vec![Role::Level],
            Action::Sample(Detail::Gradients) => vec![Role::Gradient; 2],
            Action::Fetch4 { .. } => vec![Role::Component],
            _ => vec![],
        };
        [vec![Role::Coordinate], rest].concat()
    }

    pub fn gathers(&self) -> bool {
        matches!(self.action, Action::Gather { .. } | Action::Fetch4 { .. })
    }

    /// Whether the specification defines a read of `picture` with this sampler.
    pub fn accepts(&self, sampling: Sampling, picture: &Picture) -> bool {
        let blends = sampling.filter == Filter::Linear || sampling.mip_filter == Filter::Linear;
        let can_filter = !blends || picture.format.lane() == Lane::Float;
        match self.action {
            Action::SampleTexel => !blends && !sampling.normalized,
            Action::Sample(Detail::First) if !self.shape.is_cube() => can_filter,
            Action::Sample(_) => can_filter && sampling.normalized,
            Action::Fetch4 {
                integer_coordinates: true,
                ..
            } => !sampling.normalized,
            _ => true,
        }
    }

    /// The sampler by which a read with `sampling` goes, if the read is defined. Software defines
    /// more than the specification: it blends no integers, and integer coordinates count texels.
    fn effective(&self, mut sampling: Sampling, picture: &Picture) -> Option<Sampling> {
        let counts_texels = self.action == Action::SampleTexel;
        let repeats = matches!(
            sampling.addressing,
            Addressing::Repeat | Addressing::MirroredRepeat
        );
        if self.precision == Precision::Float {
            if counts_texels || picture.format.lane() != Lane::Float {
                sampling.filter = Filter::Nearest;
                sampling.mip_filter = Filter::Nearest;
            }
            if counts_texels && !repeats && sampling.later_axes.is_none() {
                sampling.normalized = false;
            }
        }
        self.accepts(sampling, picture).then_some(sampling)
    }

    pub fn defines(&self, sampling: Sampling, picture: &Picture) -> bool {
        self.effective(sampling, picture).is_some()
    }

    /// A texel, and the arguments that name it in a load or store.
    pub fn place(&self, picture: &Picture, rng: &mut Rng) -> (Place, Vec<Operand>) {
        let has_level = matches!(
            self.action,
            Action::Load { level: true } | Action::Store { level: true }
        );
        let level = if has_level {
            rng.u32(..picture.level_count())
        } else {
            0
        };
        let level = self.passing.received(Role::Level, Lane::Int, level.into()) as u32;
        let place = picture.random_place(level, rng);
        let mut coordinates: Vec<f64> = place.xyz[..self.shape.axes()]
            .iter()
            .map(|&it| it.into())
            .collect();
        coordinates.extend(self.shape.is_array().then_some(f64::from(place.layer)));
        coordinates.resize(self.shape.coordinate_lanes(), 99.0);
        let scalars = [(self.shape.is_cube(), place.face), (has_level, place.level)];
        let scalars = scalars
            .into_iter()
            .filter(|it| it.0)
            .map(|it| vec![it.1.into()]);
        (
            place,
            [coordinates]
                .into_iter()
                .chain(scalars)
                .map(|values| Operand(Lane::Int, values))
                .collect(),
        )
    }

    /// The arguments of a store, which is also made in `picture`.
    pub fn write(&self, picture: &mut Picture, rng: &mut Rng) -> Vec<Operand> {
        let (place, mut operands) = self.place(picture, rng);
        let lane = self.lane_for(picture);
        let colour = [(); 4].map(|()| lane.random(rng));
        picture.write(place, self.passing.written(colour));
        operands.push(Operand(lane, colour[..self.shape.texel_lanes()].into()));
        operands
    }

    /// The `__ockl` functions move integers in lanes that are typed as floats.
    pub fn lane_for(&self, picture: &Picture) -> Lane {
        if self.lane == Lane::Half {
            Lane::Half
        } else {
            picture.format.lane()
        }
    }

    pub fn read(&self, picture: &Picture, sampling: Option<Sampling>, rng: &mut Rng) -> Read {
        let mut read = if let Action::Load { .. } = self.action {
            let (place, operands) = self.place(picture, rng);
            Read::exact(operands, &picture.read(place))
        } else {
            let defined = (0..10_000)
                .find_map(|_| self.try_sampled(picture, sampling.unwrap_or(TEXELS), rng));
            defined.unwrap_or_else(|| {
                panic!("no read of {} with {sampling:?} is defined", self.symbol)
            })
        };
        read.expected.truncate(self.shape.texel_lanes());
        read
    }

    fn try_sampled(&self, picture: &Picture, given: Sampling, rng: &mut Rng) -> Option<Read> {
        let sampling = self.effective(given, picture).unwrap_or(given);
        let shape = self.shape;
        let whole = matches!(
            self.action,
            Action::SampleTexel
                | Action::Fetch4 {
                    integer_coordinates: true,
                    ..
                }
        );
        let lane = if whole { Lane::Int } else { Lane::Float };
        let aim = |it| lane.round(self.passing.argument_for(lane, it));
        let mut coordinates = coordinates(picture, sampling, rng);
        if self.goes_far && !shape.is_cube() && rng.u32(..8) == 0 {
            let far = rng.choice(FAR).unwrap();
            let axis = rng.usize(..shape.axes() + usize::from(shape.is_array()));
            coordinates[axis] = if rng.bool() { far } else { -far };
        }
        let coordinates = coordinates.map(aim);
        let lanes = if shape.is_cube() {
            4
        } else {
            shape.coordinate_lanes()
        };
        let mut operands = vec![Operand(lane, coordinates[..lanes].into())];
        let coordinates = coordinates.map(|it| self.passing.received(Role::Coordinate, lane, it));
        let lookup = Lookup {
            picture,
            sampling,
            coordinates,
            margin: self.margin(picture, given),
        };

        let mut lod = 0.0;
        let colour: Option<Colour> = match self.action {
            Action::SampleTexel | Action::Sample(Detail::First) => lookup.at_level(0),
            Action::Sample(Detail::Lod) => {
                let given =
                    Lane::Float.round(rng.f64() * f64::from(picture.level_count() + 1) - 1.0);
                operands.push(Operand(Lane::Float, vec![given]));
                lod = self.passing.received(Role::Level, Lane::Float, given);
                lookup.at_lod(lod)
            }
            Action::Sample(Detail::Gradients) => {
                let [dx, dy] = [(); 2]
                    .map(|()| [(); 4].map(|()| Lane::Float.round((rng.f64() * 1.8 - 0.9).powi(3))));
                operands.extend(
                    [dx, dy].map(|it| Operand(Lane::Float, it[..shape.gradient_lanes()].into())),
                );
                let received = |slope| self.passing.received(Role::Gradient, Lane::Float, slope);
                let [dx, dy] = [dx, dy].map(|gradient| gradient.map(received));
                lod = lookup.lod(dx, dy);
                lookup.at_lod(lod)
            }
            Action::Gather { component } => lookup.gather(component),
            _ => {
                let component = rng.i32(-1..6);
                operands.push(Operand(Lane::Int, vec![component.into()]));
                lookup.gather(if (1..4).contains(&component) {
                    component as usize
                } else {
                    0
                })
            }
        };
        // Each blend, of texels at most 2 apart, has a weight that is off by at most half the
        // resolution.
        let blends = match self.action {
            Action::Sample(detail) => {
                let between_levels =
                    detail != Detail::First && sampling.mip_filter == Filter::Linear;
                usize::from(sampling.filter == Filter::Linear) * shape.axes()
                    + usize::from(between_levels)
            }
            _ => 0,
        };
        Some(Read {
            operands,
            expected: colour?.into(),
            tolerance: blends as f64 * self.resolution(picture),
            lod,
        })
    }

    /// In texels. A float has 24 bits, and a coordinate is rounded a few times, at up to three times
    /// the image's size.
    fn resolution(&self, picture: &Picture) -> f64 {
        match self.precision {
            Precision::FixedPoint => RESOLUTION,
            Precision::Float => float_resolution(picture).max(2f64.powi(-17)),
        }
    }

    /// Plain reads, and all in software, must be right wherever float arithmetic can tell the
    /// texel; the rest, wherever the hardware can.
    fn margin(&self, picture: &Picture, sampling: Sampling) -> f64 {
        let mirrors = |axis| sampling.on_axis(axis).addressing == Addressing::MirroredRepeat;
        let scales_exactly =
            picture.size.iter().all(|n| n.is_power_of_two()) && !(0..3).any(mirrors);
        let is_plain = match self.action {
            Action::Sample(detail) => detail == Detail::First || self.precision == Precision::Float,
            _ => false,
        };
        // Of integers, a linear filter takes the texel with the greater weight, which is rounded.
        let weighs = sampling.filter == Filter::Linear && picture.format.lane() != Lane::Float;
        if self.action == Action::SampleTexel {
            0.0
        } else if weighs || !is_plain || self.shape.is_cube() {
            self.resolution(picture)
        } else if !sampling.normalized || scales_exactly {
            0.0
        } else {
            float_resolution(picture)
        }
    }
}

fn float_resolution(picture: &Picture) -> f64 {
    f64::from(*picture.size.iter().max().unwrap()) * 2f64.powi(-20)
}

/// Inside the image and around it, and often on the edge of a texel or a hair to either side.
fn coordinates(picture: &Picture, sampling: Sampling, rng: &mut Rng) -> [f64; 4] {
    let shape = picture.shape;
    let mut coordinates = [(); 4].map(|()| rng.f64() * 6.0 - 3.0);
    if !shape.is_cube() {
        let outside = sampling.addressing != Addressing::None && rng.bool();
        for (coordinate, n) in coordinates
            .iter_mut()
            .zip(&picture.size_at(0)[..shape.axes()])
        {
            let n = *n as i32;
            let texel = match rng.u32(..4) {
                0 if outside => rng.i32(-2 * n..3 * n),
                1 if outside => [-1, n][rng.usize(..2)],
                _ => rng.i32(0..n),
            };
            let just_below = if texel == 0 {
                -1e-9
            } else {
                f64::from((texel as f32).next_down()) - f64::from(texel)
            };
            let offsets = [
                0.0,
                just_below,
                1.0 / 1024.0,
                1023.0 / 1024.0,
                rng.f64(),
                rng.f64(),
                rng.f64(),
            ];
            let u = f64::from(texel) + offsets[rng.usize(..offsets.len())];
            *coordinate = if sampling.normalized {
                u / f64::from(n)
            } else {
                u
            };
        }
    }
    if shape.is_array() {
        // In quarters, so that there are ties.
        let layer = f64::from(rng.i32(-6..4 * picture.layer_count() as i32 + 6)) / 4.0;
        coordinates[shape.axes() + usize::from(shape.is_cube())] = layer;
    }
    coordinates
}
