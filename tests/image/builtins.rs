//! Every image function, with its symbol: the tables of `opencl-c.h` and of ROCm's `ockl`, as
//! loops.

use crate::passing::Passing;
use crate::spec::{Lane, Shape};

/// How a sampled read chooses its mip level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    First,
    Lod,
    Gradients,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Query {
    Width,
    Height,
    Depth,
    Dim,
    ArraySize,
    Levels,
    ChannelType,
    ChannelOrder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Load {
        level: bool,
    },
    Store {
        level: bool,
    },
    Sample(Detail),
    /// With integer coordinates.
    SampleTexel,
    Gather {
        component: usize,
    },
    Fetch4 {
        sampler: bool,
        integer_coordinates: bool,
    },
    Query(Query),
}

/// How finely a sampled read places a coordinate between texels, or between mip levels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// To 8 bits, as a texture unit does.
    FixedPoint,
    Float,
}

#[derive(Clone, Debug)]
pub struct Builtin {
    pub symbol: String,
    pub shape: Shape,
    pub action: Action,
    pub lane: Lane,
    pub passing: Passing,
    pub precision: Precision,
    /// Whether some coordinates lie billions of texels outside the image.
    pub goes_far: bool,
}

impl Builtin {
    pub fn new(symbol: String, shape: Shape, action: Action, lane: Lane) -> Builtin {
        Builtin {
            symbol,
            shape,
            action,
            lane,
            passing: Passing::Plain,
            precision: Precision::FixedPoint,
            goes_far: false,
        }
    }

    pub fn is_ockl(&self) -> bool {
        self.symbol.starts_with("__ockl")
    }
}

impl Shape {
    fn suffix(self) -> &'static str {
        [
            "1D", "1Da", "1Db", "2D", "2Da", "2Dd", "2Dad", "3D", "CM", "CMa",
        ][self as usize]
    }

    /// The OpenCL type, without its `_t`.
    pub fn opencl_type(self) -> Option<&'static str> {
        #[rustfmt::skip]
        const TYPES: [&str; 8] = [
            "image1d", "image1d_array", "image1d_buffer", "image2d", "image2d_array",
            "image2d_depth", "image2d_array_depth", "image3d",
        ];
        TYPES.get(self as usize).copied()
    }

    /// The lanes of a coordinate vector. A cube's direction has four.
    pub fn coordinate_lanes(self) -> usize {
        (self.axes() + usize::from(self.is_array())).next_power_of_two()
    }

    pub fn gradient_lanes(self) -> usize {
        self.axes().next_power_of_two()
    }

    pub fn texel_lanes(self) -> usize {
        if self.is_depth() { 1 } else { 4 }
    }

    fn queries(self) -> impl Iterator<Item = (Query, &'static str)> {
        let table = [
            (true, Query::Width, "width"),
            (self.axes() > 1, Query::Height, "height"),
            (self.axes() > 2, Query::Depth, "depth"),
            (self.axes() > 1, Query::Dim, "dim"),
            (self.is_array(), Query::ArraySize, "array_size"),
            (self != Shape::D1Buffer, Query::Levels, "num_mip_levels"),
            (true, Query::ChannelType, "channel_data_type"),
            (true, Query::ChannelOrder, "channel_order"),
        ];
        table
            .into_iter()
            .filter(|row| row.0)
            .map(|row| (row.1, row.2))
    }
}

impl Lane {
    /// The ending of `read_image`, and the mangled scalar type.
    pub fn names(self) -> (&'static str, &'static str) {
        [("f", "f"), ("h", "Dh"), ("i", "i"), ("ui", "j")][self as usize]
    }
}

fn vector(scalar: &str, lanes: usize) -> String {
    if lanes == 1 {
        scalar.into()
    } else {
        format!("Dv{lanes}_{scalar}")
    }
}

fn named(name: &str) -> String {
    format!("{}{name}", name.len())
}

/// Itanium mangling: a type that is not a scalar is written once, and then referred to by its
/// number.
fn mangle(name: &str, params: &[String]) -> String {
    let mut symbol = format!("_Z{}", named(name));
    let mut seen = Vec::new();
    for param in params {
        match seen.iter().position(|&it| it == param) {
            Some(number) => symbol += &format!("S{}_", number - 1),
            None => {
                symbol += param;
                seen.extend((param.len() > 2).then_some(param));
            }
        }
    }
    symbol
}

fn ockl(shape: Shape, all: &mut Vec<Builtin>) {
    let mut add = |name: &str, action, lane| {
        all.push(Builtin::new(
            format!("__ockl_image_{name}_{}", shape.suffix()),
            shape,
            action,
            lane,
        ));
    };
    let has_levels = shape != Shape::D1Buffer;
    let table = [
        (true, "load", "", Action::Load { level: false }),
        (true, "store", "", Action::Store { level: false }),
        (has_levels, "load", "_lod", Action::Load { level: true }),
        (has_levels, "store", "_lod", Action::Store { level: true }),
        (has_levels, "sample", "", Action::Sample(Detail::First)),
        (has_levels, "sample", "_lod", Action::Sample(Detail::Lod)),
        (
            has_levels && !shape.is_cube(),
            "sample",
            "_grad",
            Action::Sample(Detail::Gradients),
        ),
    ];
    for (_, verb, ending, action) in table.into_iter().filter(|row| row.0) {
        add(&format!("{verb}{ending}"), action, Lane::Float);
        if !shape.is_depth() {
            add(&format!("{verb}h{ending}"), action, Lane::Half);
        }
    }
    if shape == Shape::D2 {
        for (component, letter) in "rgba".chars().enumerate() {
            add(
                &format!("gather4{letter}"),
                Action::Gather { component },
                Lane::Float,
            );
        }
    }
    for (query, name) in shape.queries().filter(|row| row.0 != Query::Dim) {
        add(name, Action::Query(query), Lane::Int);
    }
}

fn opencl(shape: Shape, image: &str, all: &mut Vec<Builtin>) {
    let mut add = |name: &str, accesses: &[&str], params: &[&String], action, lane| {
        for access in accesses {
            let mut types = vec![named(&format!("ocl_{image}_{access}"))];
            types.extend(params.iter().map(|&param| param.clone()));
            all.push(Builtin::new(mangle(name, &types), shape, action, lane));
        }
    };
    let [int, float, sampler] = &["i".into(), "f".into(), named("ocl_sampler")];
    let [ints, floats] = &["i", "f"].map(|scalar| vector(scalar, shape.coordinate_lanes()));
    let gradient = &vector("f", shape.gradient_lanes());
    for &lane in &[Lane::Float, Lane::Half, Lane::Int, Lane::Uint][..shape.texel_lanes()] {
        let (ending, scalar) = lane.names();
        let read = &format!("read_image{ending}");
        let write = &format!("write_image{ending}");
        let texel = &vector(scalar, shape.texel_lanes());
        add(
            read,
            &["ro", "rw"],
            &[ints],
            Action::Load { level: false },
            lane,
        );
        add(
            write,
            &["wo", "rw"],
            &[ints, texel],
            Action::Store { level: false },
            lane,
        );
        if shape != Shape::D1Buffer {
            let mip_readers: &[&str] = if lane == Lane::Half {
                &["ro"]
            } else {
                &["ro", "rw"]
            };
            add(
                write,
                &["wo", "rw"],
                &[ints, int, texel],
                Action::Store { level: true },
                lane,
            );
            add(read, &["ro"], &[sampler, ints], Action::SampleTexel, lane);
            add(
                read,
                &["ro"],
                &[sampler, floats],
                Action::Sample(Detail::First),
                lane,
            );
            add(
                read,
                mip_readers,
                &[sampler, floats, float],
                Action::Sample(Detail::Lod),
                lane,
            );
            add(
                read,
                mip_readers,
                &[sampler, floats, gradient, gradient],
                Action::Sample(Detail::Gradients),
                lane,
            );
        }
    }
    for (query, name) in shape.queries() {
        add(
            &format!("get_image_{name}"),
            &["ro", "wo", "rw"],
            &[],
            Action::Query(query),
            Lane::Int,
        );
    }
}

pub fn all() -> Vec<Builtin> {
    let mut all = Vec::new();
    for shape in Shape::ALL {
        ockl(shape, &mut all);
        if let Some(image) = shape.opencl_type() {
            opencl(shape, image, &mut all);
        }
    }
    for (result, lane) in [("f", Lane::Float), ("i", Lane::Int), ("u", Lane::Uint)] {
        for ending in ["f", "i", "sf", "si"] {
            let action = Action::Fetch4 {
                sampler: ending.starts_with('s'),
                integer_coordinates: ending.ends_with('i'),
            };
            all.push(Builtin::new(
                format!("amd_fetch4_{result}{ending}"),
                Shape::D2,
                action,
                lane,
            ));
        }
    }
    all
}
