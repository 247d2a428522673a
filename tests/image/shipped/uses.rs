//! Calls in which the optimiser knows something: the sampler, an argument, its narrow type, or that
//! little of the result is used.

use std::rc::Rc;

use fastrand::Rng;
use gcnlib::emit::F16;
use gcnlib::sim::{Approximation, ChannelOrder, Memory, Program};
use gcnlib::{Library, Symbol};

use crate::builtins::{self, Action, Builtin, Detail};
use crate::cases::{Operand, Read};
use crate::device::Device;
use crate::failure::Findings;
use crate::passing::{Passing, Role};
use crate::spec::{Lane, Picture, Sampling, Shape, TexelFormat};
use crate::support::shipped::Caller;
use crate::texels::{compare_texels, run_rows, telling_formats};

/// For each caller that has a variable argument.
const CASES: usize = 16;

/// What a kernel takes of a texel that it has read.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Taken {
    Whole,
    AsHalves,
    Lanes(&'static [usize]),
}

/// How a kernel calls a builtin.
#[derive(Clone, Copy, Debug)]
struct Style {
    sampling: Option<Sampling>,
    /// The sampler is a constant of the kernel, not the host's.
    declares_sampler: bool,
    passing: Passing,
    /// There is one case, and its arguments are constants.
    is_constant: bool,
    taken: Taken,
}

enum Work {
    /// With the type of the lanes that the caller returns.
    Reads(Vec<Read>, Lane),
    /// The arguments of each, and the texels after them all.
    Writes(Vec<Vec<Operand>>, Vec<u8>),
}

pub struct Use<'a> {
    pub builtin: Builtin,
    pub caller: Caller<'a>,
    style: Style,
    picture: Rc<Picture>,
    work: Work,
}

impl Work {
    fn new(builtin: &Builtin, picture: &Picture, style: Style, rng: &mut Rng) -> Work {
        let cases = 0..if style.is_constant { 1 } else { CASES };
        if let Action::Store { .. } = builtin.action {
            let mut after = picture.clone();
            return Work::Writes(
                cases.map(|_| builtin.write(&mut after, rng)).collect(),
                after.texels,
            );
        }
        let mut reads: Vec<Read> = cases
            .map(|_| builtin.read(picture, style.sampling, rng))
            .collect();
        if let Taken::Lanes(lanes) = style.taken {
            for read in &mut reads {
                read.expected = lanes.iter().map(|&lane| read.expected[lane]).collect();
            }
        }
        Work::Reads(
            reads,
            if style.taken == Taken::AsHalves {
                Lane::Half
            } else {
                builtin.lane_for(picture)
            },
        )
    }

    fn rows(&self) -> Vec<&[Operand]> {
        match self {
            Work::Reads(reads, _) => reads.iter().map(|read| &*read.operands).collect(),
            Work::Writes(rows, _) => rows.iter().map(Vec::as_slice).collect(),
        }
    }
}

/// `first` are the arguments of the first case.
fn caller<'a>(
    symbol: &'a Symbol,
    builtin: &Builtin,
    style: Style,
    first: &[Operand],
) -> Caller<'a> {
    let mut caller = Caller::of(symbol);
    if let Some(sampling) = style.sampling.filter(|_| style.declares_sampler) {
        let bits = sampling.bits();
        let passed = match builtin.is_ockl() {
            true => format!(
                "({{ const sampler_t sampler = {bits}; \
                 __builtin_astype(sampler, constant uint *); }})"
            ),
            false => bits.to_string(),
        };
        caller = caller.with_expression(1, passed);
    }
    let places = 1 + usize::from(builtin.takes_sampler())..;
    for ((place, role), operand) in places.zip(builtin.roles()).zip(first) {
        if style.is_constant {
            caller = caller.with_constant(place, &operand.bytes());
        } else if let Some(passed) =
            style
                .passing
                .expression(role, symbol.params()[place], &format!("p{place}"))
        {
            caller = caller.with_expression(place, passed);
        }
    }
    let result = symbol.result();
    match style.taken {
        Taken::Whole => caller,
        Taken::AsHalves => {
            let halves = F16.x(result.lanes());
            caller.returning(halves, format!("convert_{halves}(result)"))
        }
        Taken::Lanes(lanes) => {
            let digits: String = lanes.iter().map(usize::to_string).collect();
            caller.returning(
                result.scalar().x(lanes.len() as u32),
                format!("result.s{digits}"),
            )
        }
    }
}

/// The ways other than the plain one in which the arguments of `builtin` can be passed.
fn passings(builtin: &Builtin) -> Vec<Passing> {
    let has = |role| builtin.roles().contains(&role);
    let at_floats = matches!(
        builtin.action,
        Action::Sample(_)
            | Action::Gather { .. }
            | Action::Fetch4 {
                integer_coordinates: false,
                ..
            }
    );
    let writes_four = has(Role::Colour) && !builtin.shape.is_depth();
    let table = [
        (true, Passing::Narrow),
        (!at_floats, Passing::Short),
        (at_floats, Passing::Product),
        (has(Role::Gradient), Passing::NarrowGradients),
        (has(Role::Gradient) || has(Role::Level), Passing::FirstLevel),
        // A store leaves out the last lanes if they are zero, or from gfx12 on if they are copies
        // of the first.
        (
            writes_four,
            Passing::Swizzled([Some(0), Some(1), None, None]),
        ),
        (
            writes_four,
            Passing::Swizzled([Some(0), Some(1), Some(0), Some(0)]),
        ),
    ];
    table
        .into_iter()
        .filter(|row| row.0)
        .map(|row| row.1)
        .collect()
}

fn parts_taken(builtin: &Builtin) -> Vec<Taken> {
    let reads = !builtin.roles().contains(&Role::Colour);
    let mut parts = Vec::new();
    if reads && builtin.lane == Lane::Float {
        parts.push(Taken::AsHalves);
    }
    if reads && !builtin.shape.is_depth() {
        parts.extend([&[2][..], &[1, 3], &[0, 1, 2]].map(Taken::Lanes));
    }
    parts
}

fn styles(builtin: &Builtin, picture: &Picture, rng: &mut Rng) -> Vec<Style> {
    let mut samplings: Vec<_> = Sampling::all()
        .into_iter()
        .filter(|&it| builtin.accepts(it, picture))
        .map(Some)
        .collect();
    if !builtin.takes_sampler() {
        samplings = vec![None];
    }
    let plain = Style {
        sampling: None,
        declares_sampler: true,
        passing: Passing::Plain,
        is_constant: false,
        taken: Taken::Whole,
    };
    let mut styles: Vec<_> = samplings
        .iter()
        .filter(|it| it.is_some())
        .map(|&sampling| Style { sampling, ..plain })
        .collect();
    // The plainest image meets every sampler in every style, and the others one sampler in each.
    let is_thorough = builtin.shape == Shape::D2 && builtin.lane == Lane::Float;
    let mut add = |style: Style| match is_thorough {
        true => styles.extend(
            samplings
                .iter()
                .map(|&sampling| Style { sampling, ..style }),
        ),
        false => styles.push(Style {
            sampling: *rng.choice(&samplings).unwrap(),
            ..style
        }),
    };
    add(Style {
        is_constant: true,
        ..plain
    });
    add(Style {
        is_constant: true,
        declares_sampler: false,
        ..plain
    });
    for passing in passings(builtin) {
        add(Style { passing, ..plain });
    }
    for taken in parts_taken(builtin) {
        styles.push(Style {
            taken,
            sampling: *rng.choice(&samplings).unwrap(),
            ..plain
        });
    }
    styles
}

/// It has three levels, sides that are no powers of two, and texels that show a swap of any two
/// channels.
fn picture(builtin: &Builtin, rng: &mut Rng) -> Picture {
    let lane = if builtin.lane == Lane::Half {
        Lane::Float
    } else {
        builtin.lane
    };
    let is_full = |format: &TexelFormat| format.0 == ChannelOrder::Rgba || builtin.shape.is_depth();
    let suits = |format: &TexelFormat| {
        format.suits(builtin.shape) && format.lane() == lane && is_full(format)
    };
    let format = TexelFormat::all().into_iter().find(suits).unwrap();
    Picture::new(builtin.shape, format, [11, 6, 5], 3, 3, rng)
}

/// In software the format chooses the code.
fn in_another_format(builtin: &Builtin, picture: &Picture, rng: &mut Rng) -> Picture {
    let mut formats = telling_formats(builtin, rng);
    formats.retain(|it| it.lane() == picture.format.lane());
    let format = rng.choice(formats).unwrap_or(picture.format);
    Picture::outline(picture.shape, format, picture.size, 3, 3).padded(rng)
}

/// One name for each body: `read_write` images, unsigned texels and most `__ockl` functions add
/// none.
fn is_telling(builtin: &Builtin) -> bool {
    let is_alias = builtin.symbol.contains("_rw") || builtin.lane == Lane::Uint;
    let is_only_in_ockl = builtin.shape.is_cube()
        || matches!(
            builtin.action,
            Action::Load { level: true } | Action::Gather { .. }
        );
    let is_usual =
        builtin.lane == Lane::Float || matches!(builtin.shape, Shape::D2 | Shape::D1Buffer);
    !matches!(builtin.action, Action::Query(_))
        && !is_alias
        && is_usual
        && (!builtin.is_ockl() || is_only_in_ockl)
}

/// Those that compile for `device`.
pub fn all(library: &Library, device: Device, seed: u64) -> Vec<Use<'_>> {
    let rng = &mut Rng::with_seed(seed);
    let mut uses = Vec::new();
    for builtin in builtins::all().into_iter().filter(is_telling) {
        let builtin = device.adapt(builtin);
        let symbol = library.find(&builtin.symbol).unwrap();
        let mut picture = Rc::new(picture(&builtin, rng));
        for style in styles(&builtin, &picture, rng) {
            if device.is_software() {
                picture = Rc::new(in_another_format(&builtin, &picture, rng));
            }
            let builtin = Builtin {
                passing: style.passing,
                ..builtin.clone()
            };
            let work = Work::new(&builtin, &picture, style, rng);
            let caller = caller(symbol, &builtin, style, work.rows()[0]);
            uses.push(Use {
                builtin,
                caller,
                style,
                picture: picture.clone(),
                work,
            });
        }
    }
    uses.retain(|it| device.offers(&it.builtin));
    uses
}

impl Use<'_> {
    pub fn asks_for_level_zero(&self) -> bool {
        self.style.passing == Passing::FirstLevel
            && self.builtin.action != Action::Sample(Detail::Gradients)
    }

    pub fn check(&self, program: &Program, device: Device, findings: &mut Findings) {
        let memory = &mut Memory::new();
        let image = device.image(memory, &self.picture);
        let mut call = program
            .call(&self.caller.name)
            .approximating(Approximation::Mixed(1))
            .all(image.object);
        if let Some(sampling) = self.style.sampling {
            // A kernel that declares its sampler must not read the one that it is passed.
            let passed = device.sampler(memory, sampling);
            call = call.all(if self.style.declares_sampler {
                0
            } else {
                passed
            });
        }
        let case = || format!("{} on {device} as in {:?}", self.builtin.symbol, self.style);
        match (
            run_rows(call, &self.builtin, &self.work.rows(), memory),
            &self.work,
        ) {
            (Err(error), _) => findings.record(Err(error), case),
            (Ok(_), Work::Writes(_, after)) => {
                findings.record(compare_texels(memory, image, after), case)
            }
            (Ok(results), Work::Reads(reads, lane)) => {
                for (read, result) in reads
                    .iter()
                    .zip(results.chunks(results.len() / reads.len()))
                {
                    findings.record(read.judge(*lane, result), || {
                        format!("{}: {read:?}", case())
                    });
                }
            }
        }
    }
}
