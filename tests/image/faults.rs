//! Where ROCm 6.4.3 strays from the specification.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// From gfx10 on, a constant sampler's border is opaque, even where the image has alpha.
    OpaqueBorder,
    /// A constant sampler has no mip filter, so every read stays on the first level.
    NoMipFilter,
    /// On gfx12, a constant sampler has the limits of the level of detail in the bits of gfx11.
    OldLodLimits,
    /// A constant sampler that names no filter lies outside the table.
    NoFilterNamed,
    /// The count of mip levels is the index of the last.
    LevelCount,
    /// The count of layers ignores the first layer, and counts a cube as six.
    LayerCount,
    /// On gfx12, heights, depths and layer counts lose their top bits.
    NarrowSizes,
    /// The channel order ABGR has a wrong code.
    AbgrCode,
    /// On gfx6 and gfx7, half texels use instructions that those GPUs lack.
    HalfInstructions,
    /// Negative cube faces are mirrored, and every face is shifted by its own size.
    CubeCoordinates,
    /// Up to gfx8, an integer `amd_fetch4` with a normalized sampler is off by half the image.
    Fetch4Shift,
    /// A nearest sampler moves a gather's footprint.
    GatherSnaps,
    /// A nearest read with gradients is snapped to the first level's texels, whatever level it reads.
    GradientsSnap,
    /// A nearest read aims at the edge of its texel, and misses in a very wide image.
    SnapsToEdge,
    /// Sampled reads of read-write images with a level or gradients are missing.
    MissingOverloads,
}

impl Fault {
    #[rustfmt::skip]
    pub const ALL: [Fault; 15] = {
        use Fault::*;
        [
            OpaqueBorder, NoMipFilter, OldLodLimits, NoFilterNamed, LevelCount, LayerCount, NarrowSizes, AbgrCode,
            HalfInstructions, CubeCoordinates, Fetch4Shift, GatherSnaps, GradientsSnap, SnapsToEdge, MissingOverloads,
        ]
    };
}

pub type Findings = crate::support::findings::Findings<Fault>;
