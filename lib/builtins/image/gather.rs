//! One channel of the four texels that a linear filter would mix, whatever the sampler's own
//! filter.

use super::primitive::{Primitives, Sizes};
use super::shape::{Access, DESCRIPTOR, PLAIN_2D, SAMPLER, View, WORDS};
use super::{descriptor, sampler};
use crate::builtins::prelude::*;

/// Before gfx9 the hardware gathers integer formats half a texel too far on.
fn corrected_for_integers(sizes: Sizes, [image, sampler, coord]: [Val; 3]) -> Val {
    let back_half_a_texel = || {
        let size = vector([descriptor::width(image), sizes.height.call([image])]);
        let texels = select(sampler::is_unnormalized(sampler), 1, size).cast(F32);
        lanewise([texels, coord], |[texels, at]| {
            amdgcn::rcp(texels).mad(-0.5, at)
        })
    };
    branch(
        gpu_has(Capability::CentredIntegerGather),
        || coord,
        back_half_a_texel,
    )
}

/// Defines `__ockl_image_gather4*` for `channel`, which is from 0 to 3.
fn define_channel(lib: &mut Catalog, primitives: Primitives, channel: u32) -> Function {
    let operation = format!("gather4{}", ['r', 'g', 'b', 'a'][channel as usize]);
    let primitive = primitives.gather(lib, &operation, channel);
    let gather = heading(
        PLAIN_2D.ockl_name(&operation),
        ["image", "sampler", "coord"],
        "The named channel of the four texels of image around coord.",
    );
    let params = [DESCRIPTOR, DESCRIPTOR, F32.x(2)];
    let function = lib.define(&gather, params, WORDS.texel, move |args| {
        primitive.call(args)
    });
    lib.mark(function, Mark::AlwaysInline);
    function
}

fn fetch4(
    gathers: [Function; 4],
    sizes: Sizes,
    view: View,
    [image, sampler, coord, channel]: [Val; 4],
) -> Val {
    let coord = coord.cast(F32);
    let coord = if view.ty.is_float() {
        coord
    } else {
        corrected_for_integers(sizes, [image, sampler, coord])
    };
    let [red, others @ ..] = gathers;
    let gather = |function: Function| function.call([image, sampler, coord]);
    switch(channel, (1..).zip(others), red, gather).bitcast(view.ty)
}

pub(super) fn define(
    lib: &mut Catalog,
    primitives: Primitives,
    sizes: Sizes,
    constant_sampler: Function,
) {
    let gathers = [0, 1, 2, 3].map(|channel| define_channel(lib, primitives, channel));

    let image = PLAIN_2D.images(&[Access::Read])[0];
    for &view in WORDS.views {
        for (kind, coord) in [('f', F32.x(2)), ('i', I32.x(2))] {
            let letter = &view.letters[..1];
            let with_sampler = heading(
                format!("amd_fetch4_{letter}s{kind}"),
                ["image", "sampler", "coord", "channel"],
                "One channel of the four texels of image around coord. A \
                 channel other than 1, 2 or 3 counts as 0.",
            );
            let params = [image, SAMPLER, coord, I32];
            let sampled = lib.define(&with_sampler, params, view.ty, move |args| {
                fetch4(gathers, sizes, view, args)
            });

            let without = with_sampler
                .named(format!("amd_fetch4_{letter}{kind}"))
                .taking(["image", "coord", "channel"]);
            let unsampled = lib.define(&without, [image, coord, I32], view.ty, move |args| {
                let [image, coord, channel] = args;
                let nearest = constant_sampler.call([U32.lit(sampler::CLK_FILTER_NEAREST)]);
                sampled.call([image, nearest, coord, channel])
            });
            lib.mark(sampled, Mark::AlwaysInline);
            lib.mark(unsampled, Mark::AlwaysInline);
        }
    }
}
