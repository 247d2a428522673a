//! Reads and writes of one texel, without a sampler.

use super::primitive::Primitives;
use super::shape::Access::{Read, ReadWrite, Write};
use super::shape::{DESCRIPTOR, FACES, Format, Level, Shape};
use crate::builtins::prelude::*;

/// The largest image has 2^23 faces. Six times this is more, and still fits 24 bits.
const MORE_CUBES_THAN_ANY: u32 = 1 << 21;

/// A primitive's address, from `coord, [face], [level]`.
fn address(shape: &Shape, place: &[Val]) -> Val {
    let coord = place[0];
    let mut rest = place[1..].iter().copied();
    let layer = shape.layered.then(|| coord.lane(shape.axes));
    let slice = if shape.is_cube() {
        let face = rest.next().expect("a face");
        // A layer that no image has must not wrap round to one that this one has.
        let first_face = |layer: Val| layer.unsigned().min(MORE_CUBES_THAN_ANY).signed() * FACES;
        Some(layer.map_or(face, |layer| first_face(layer) + face))
    } else {
        layer
    };
    let spatial = coord.lanes().take(shape.axes as usize);
    vector(spatial.chain(slice).chain(rest))
}

/// The reads and writes of one shape, format and kind of level.
#[derive(Clone, Copy)]
struct Accessors {
    primitives: Primitives,
    shape: &'static Shape,
    format: Format,
    level: Level,
}

impl Accessors {
    /// The names and types of the parameters that say where a texel is.
    fn place(self) -> (Vec<&'static str>, Vec<Ty>) {
        let coord = ("coord", self.shape.coord(I32));
        let face = self.shape.is_cube().then_some(("face", I32));
        let lod = (self.level == Level::Given).then_some(("lod", I32));
        [coord].into_iter().chain(face).chain(lod).unzip()
    }

    fn operation(self, verb: &str) -> String {
        match self.level {
            Level::First => format!("{verb}{}", self.format.infix),
            Level::Given => format!("{verb}{}_lod", self.format.infix),
        }
    }

    /// Gives the primitive behind them.
    fn define_reads(self, lib: &mut Catalog) -> Function {
        let Accessors {
            primitives,
            shape,
            format,
            level,
        } = self;
        let (names, place) = self.place();
        let operation = self.operation("load");
        let primitive = primitives.load(lib, &operation, shape, level, format.texel);

        let doc = match level {
            Level::First => "The texel of image at coord.",
            Level::Given => "The texel of image at coord in the mip level lod.",
        };
        let ockl = heading(shape.ockl_name(&operation), ["image"], doc).also_taking(names);
        let params = [&[DESCRIPTOR], &place[..]].concat();
        let load = lib.define(&ockl, params, format.texel, move |args| {
            primitive.call([args[0], address(shape, &args[1..])])
        });
        lib.mark(load, Mark::AlwaysInline);

        // OpenCL reads other levels only through a sampler.
        if level == Level::First {
            for view in format.views {
                let read = ockl.named(format!("read_image{}", view.letters));
                shape.overload(
                    lib,
                    &read,
                    &[Read, ReadWrite],
                    &place,
                    view.ty,
                    move |args| load.call(args).bitcast(view.ty),
                );
            }
        }
        primitive
    }

    /// Gives the primitive behind them.
    fn define_writes(self, lib: &mut Catalog) -> Function {
        let Accessors {
            primitives,
            shape,
            format,
            level,
        } = self;
        let (names, place) = self.place();
        let operation = self.operation("store");
        let primitive = primitives.store(lib, &operation, shape, level, format.texel);

        let doc = match level {
            Level::First => "Writes color to the texel of image at coord.",
            Level::Given => "Writes color to the texel of image at coord in the mip level lod.",
        };
        let ockl = heading(shape.ockl_name(&operation), ["image"], doc)
            .also_taking(names)
            .also_taking(["color"]);
        let params = [&[DESCRIPTOR], &place[..], &[format.texel]].concat();
        let store = lib.define(&ockl, params, VOID, move |mut args| {
            let color = args.pop().expect("a colour");
            primitive.call([args[0], address(shape, &args[1..]), color])
        });
        lib.mark(store, Mark::AlwaysInline);
        let store_bits = move |mut args: Vec<Val>| {
            let color = args.last_mut().expect("a colour");
            *color = color.bitcast(format.texel);
            store.call(args)
        };

        for view in format.views {
            let write = ockl.named(format!("write_image{}", view.letters));
            let rest = [&place[..], &[view.ty]].concat();
            shape.overload(lib, &write, &[Write, ReadWrite], &rest, VOID, store_bits);
        }
        primitive
    }
}

/// The primitives for the first level.
#[derive(Clone, Copy)]
pub(super) struct FirstLevel {
    pub load: Function,
    pub store: Function,
}

pub(super) fn define(
    lib: &mut Catalog,
    primitives: Primitives,
    shape: &'static Shape,
    format: Format,
) -> FirstLevel {
    let at = |level| Accessors {
        primitives,
        shape,
        format,
        level,
    };
    let load = at(Level::First).define_reads(lib);
    let store = at(Level::First).define_writes(lib);
    if shape.is_sampled() {
        at(Level::Given).define_reads(lib);
        at(Level::Given).define_writes(lib);
    }
    FirstLevel { load, store }
}
