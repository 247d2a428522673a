//! Reads through a sampler.

use super::primitive::Primitives;
use super::read::Read;
use super::shape::{Access, Format, SAMPLER, Shape};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::Lod;

/// One way to choose the mip level.
struct Form {
    /// The end of the operation's name.
    suffix: &'static str,
    doc: &'static str,
    lod: Lod,
    /// The names of the parameters after the coordinates.
    extra: &'static [&'static str],
}

const FORMS: [Form; 3] = [
    Form {
        suffix: "",
        doc: "Reads the first level of image at coord, through sampler.",
        lod: Lod::Zero,
        extra: &[],
    },
    Form {
        suffix: "_lod",
        doc: "Reads image at coord and the level of detail lod, through sampler.",
        lod: Lod::Explicit,
        extra: &["lod"],
    },
    Form {
        suffix: "_grad",
        doc: "Reads image at coord, through sampler, at the level that \
              gradient_x and gradient_y imply.",
        lod: Lod::Gradients,
        extra: &["gradient_x", "gradient_y"],
    },
];

fn define_form(
    lib: &mut Catalog,
    primitives: Primitives,
    shape: &'static Shape,
    format: Format,
    form: Form,
) {
    let lod = form.lod;
    let operation = format!("sample{}{}", format.infix, form.suffix);
    let names = [&["image", "sampler", "coord"], form.extra].concat();
    let ockl = heading(shape.ockl_name(&operation), names, form.doc);
    let primitive = primitives.sample(lib, &ockl, shape, lod, format.texel);
    let params = Read::params(shape, lod);
    let rest = [&[SAMPLER], &params[2..]].concat();
    let sample = lib.define(&ockl, params, format.texel, move |args| {
        primitive.call(args)
    });
    lib.mark(sample, Mark::AlwaysInline);

    // Only OpenCL reads at integer coordinates, and it has no cubes.
    let at_integers = (lod == Lod::Zero && !shape.is_cube())
        .then(|| primitives.sample_at_integers(lib, &operation, shape, format.texel));
    // Clang's header declares the 32-bit mip forms for read_write images too.
    let kinds: &[_] = if lod != Lod::Zero && format.texel.bits() == 32 {
        &[Access::Read, Access::ReadWrite]
    } else {
        &[Access::Read]
    };
    for view in format.views {
        let read = ockl.named(format!("read_image{}", view.letters));
        shape.overload(lib, &read, kinds, &rest, view.ty, move |args| {
            sample.call(args).bitcast(view.ty)
        });
        if let Some(at_integers) = at_integers {
            let rest = [SAMPLER, shape.coord(I32)];
            shape.overload(lib, &read, kinds, &rest, view.ty, move |args| {
                at_integers.call(args).bitcast(view.ty)
            });
        }
    }
}

pub(super) fn define(
    lib: &mut Catalog,
    primitives: Primitives,
    shape: &'static Shape,
    format: Format,
) {
    for form in FORMS {
        if !(shape.is_cube() && form.lod == Lod::Gradients) {
            define_form(lib, primitives, shape, format, form);
        }
    }
}
