//! One function for each thing that is done to an image, defined in each GPU's own file. It is the
//! texture unit's instruction, or software, or a compile error.
//!
//! A shared file cannot hold them: at -O0 an instruction reaches the back end even behind a false
//! test of the GPU, and there it hangs the compiler or silently empties the kernel.

use super::loads::Loads;
use super::lookup::Lookup;
use super::read::Read;
use super::shape::{DESCRIPTOR, Level, PLAIN_2D, Shape, WORDS};
use super::software::{self, Converters};
use super::{WithoutTextureUnit, descriptor, texture_unit};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::{Dim, Lod};

/// What does an operation on the GPU at hand.
enum Backend {
    TextureUnit,
    /// Our sampler, on the texture unit's loads.
    Loads,
    /// Our sampler, on plain memory.
    Software(Converters),
    Missing,
}

fn this_gpu_has(capability: Capability) -> bool {
    let answer = gpu_has(capability).known();
    answer.expect("a GPU's own file knows its GPU") != 0
}

fn refusal(result: Ty) -> Val {
    refuse(
        "images are not supported on this GPU, unless gcnlib is built with --software-images",
        result,
    )
}

fn name(operation: &str, shape: &Shape) -> String {
    format!("__gcnlib_image_{operation}_{}", shape.suffix)
}

/// What a load or a store needs.
fn access_needs(shape: &Shape) -> Capability {
    if shape.dim == Dim::Buffer {
        Capability::BufferImages
    } else {
        Capability::Images
    }
}

/// The type of the address of a load or a store.
fn address_type(shape: &Shape, level: Level) -> Ty {
    I32.x(shape.address_lanes() + u32::from(level == Level::Given))
}

/// Defines a function whose calls all vanish. A constant sampler then folds, and a kernel makes no
/// call from within a call, which would need a stack.
fn define_inlined<R: Values>(
    lib: &mut Catalog,
    heading: &Heading,
    params: Vec<Ty>,
    result: Ty,
    body: impl Fn(Vec<Val>) -> R + Send + Sync + 'static,
) -> Function {
    let function = lib.define_in(Home::EachGpu, heading, params, result, body);
    lib.mark(function, Mark::AlwaysInline);
    function
}

/// The sizes that a hardware descriptor and a software image keep in different places.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub height: Function,
    pub depth: Function,
    /// Each face of a cube counts as one.
    pub layers: Function,
    pub levels: Function,
}

/// The maker of these functions.
#[derive(Clone, Copy)]
pub(super) struct Primitives {
    software: Option<Converters>,
}

impl Primitives {
    pub fn new(lib: &mut Catalog, choice: WithoutTextureUnit) -> Primitives {
        let software = match choice {
            WithoutTextureUnit::Refuse => None,
            WithoutTextureUnit::Software => Some(Converters::define(lib)),
        };
        Primitives { software }
    }

    /// For an operation whose instruction needs `needed`.
    fn backend(self, needed: Capability) -> Backend {
        let has_images = this_gpu_has(Capability::Images);
        match self.software {
            Some(converters) if !has_images => Backend::Software(converters),
            _ if this_gpu_has(needed) => Backend::TextureUnit,
            _ if has_images => Backend::Loads,
            _ => Backend::Missing,
        }
    }

    /// These only read memory, so every GPU has them.
    pub fn sizes(self, lib: &mut Catalog) -> Sizes {
        let mut size = |name: &str, in_hardware: fn(Val) -> Val, in_software: fn(Val) -> Val| {
            let name = format!("__gcnlib_image_{name}");
            let size = heading(name, ["image"], "That size of image.");
            define_inlined(lib, &size, vec![DESCRIPTOR], U32, move |args| {
                match self.backend(Capability::Images) {
                    Backend::Software(_) => in_software(args[0]),
                    _ => in_hardware(args[0]),
                }
            })
        };
        Sizes {
            height: size("height", descriptor::height, software::height),
            depth: size("depth", descriptor::depth, software::slices),
            layers: size("layers", descriptor::layers, software::slices),
            levels: size("levels", descriptor::levels, software::levels),
        }
    }

    pub fn load(
        self,
        lib: &mut Catalog,
        operation: &str,
        shape: &'static Shape,
        level: Level,
        texel: Ty,
    ) -> Function {
        let load = heading(
            name(operation, shape),
            ["image", "address"],
            "Loads the texel of image at address.",
        );
        let params = vec![DESCRIPTOR, address_type(shape, level)];
        define_inlined(lib, &load, params, texel, move |args| {
            let [image, address] = [args[0], args[1]];
            match self.backend(access_needs(shape)) {
                Backend::TextureUnit => texture_unit::load(shape, level, texel, image, address),
                Backend::Software(converters) => {
                    as_texel(converters.image(shape, image).load(address), texel)
                }
                Backend::Loads | Backend::Missing => refusal(texel),
            }
        })
    }

    pub fn store(
        self,
        lib: &mut Catalog,
        operation: &str,
        shape: &'static Shape,
        level: Level,
        texel: Ty,
    ) -> Function {
        let store = heading(
            name(operation, shape),
            ["image", "address", "color"],
            "Stores color in the texel of image at address.",
        );
        let params = vec![DESCRIPTOR, address_type(shape, level), texel];
        define_inlined(lib, &store, params, VOID, move |args| {
            let [image, address, color] = [args[0], args[1], args[2]];
            match self.backend(access_needs(shape)) {
                Backend::TextureUnit => {
                    _ = texture_unit::store(shape, level, image, address, color)
                }
                Backend::Software(converters) => {
                    converters
                        .image(shape, image)
                        .store(address, as_color(color));
                }
                Backend::Loads | Backend::Missing => _ = refusal(VOID),
            }
        })
    }

    /// The function takes what [`Read::params`] gives, under the names of `ockl`.
    pub fn sample(
        self,
        lib: &mut Catalog,
        ockl: &Heading,
        shape: &'static Shape,
        lod: Lod,
        texel: Ty,
    ) -> Function {
        let needed = match lod {
            Lod::Implicit | Lod::Zero => Capability::Images,
            Lod::Explicit | Lod::Gradients => Capability::ExtendedImages,
        };
        let sample = ockl.named(ockl.name().replace("__ockl_", "__gcnlib_"));
        define_inlined(lib, &sample, Read::params(shape, lod), texel, move |args| {
            let read = Read::new(shape, &args);
            match self.backend(needed) {
                Backend::TextureUnit => texture_unit::sample(read, texel),
                Backend::Loads => as_texel(on_loads(read).sample(), texel),
                Backend::Software(converters) => {
                    as_texel(on_memory(read, converters).sample(), texel)
                }
                Backend::Missing => refusal(texel),
            }
        })
    }

    pub fn sample_at_integers(
        self,
        lib: &mut Catalog,
        operation: &str,
        shape: &'static Shape,
        texel: Ty,
    ) -> Function {
        let sample = heading(
            name(&format!("{operation}_at_integers"), shape),
            ["image", "sampler", "coord"],
            "Reads the first level of image at coord, through sampler.",
        );
        let params = vec![DESCRIPTOR, DESCRIPTOR, shape.coord(I32)];
        define_inlined(lib, &sample, params, texel, move |args| {
            let read = Read::new(shape, &args);
            match self.backend(Capability::Images) {
                Backend::TextureUnit => texture_unit::sample_at_integers(read, texel),
                Backend::Software(converters) => {
                    as_texel(on_memory(read, converters).sample_at_integers(), texel)
                }
                Backend::Loads | Backend::Missing => refusal(texel),
            }
        })
    }

    pub fn gather(self, lib: &mut Catalog, operation: &str, channel: u32) -> Function {
        let gather = heading(
            name(operation, PLAIN_2D),
            ["image", "sampler", "coord"],
            "Gathers one channel of the four texels of image around coord.",
        );
        let params = Read::params(PLAIN_2D, Lod::Zero);
        define_inlined(lib, &gather, params, WORDS.texel, move |args| {
            let read = Read::new(PLAIN_2D, &args);
            match self.backend(Capability::ExtendedImages) {
                Backend::TextureUnit => texture_unit::gather(read, channel),
                Backend::Loads => on_loads(read).gather(channel),
                Backend::Software(converters) => on_memory(read, converters).gather(channel),
                Backend::Missing => refusal(WORDS.texel),
            }
        })
    }
}

fn on_loads(read: Read) -> Lookup<Loads> {
    Lookup::new(read, Loads::new(read.shape, read.image))
}

fn on_memory(read: Read, converters: Converters) -> Lookup<software::Image> {
    Lookup::new(read, converters.image(read.shape, read.image))
}

/// Our sampler always gives a `float4`.
fn as_texel(color: Val, texel: Ty) -> Val {
    color.slice(0..texel.lanes()).cast(texel)
}

/// The reverse of [`as_texel`].
fn as_color(texel: Val) -> Val {
    if texel.ty.scalar() != F16 {
        return texel.splat(WORDS.texel.lanes());
    }
    // Two at a time: at -O0, clang 23 cannot widen four halves that all lanes share.
    let [low, high] = [0..2, 2..4].map(|pair| texel.slice(pair).cast(F32));
    low.shuffle(high, 0..4)
}
