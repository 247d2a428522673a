//! What only some GPUs have. [The table](super::table) says which.

/// Something that the library's code or the CPU model depends on, and that only some GPUs have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capability {
    // Arithmetic
    /// A `float` fused multiply-add at full rate.
    FastFma,
    /// A multiply-add of `float`s that rounds twice and flushes. The back end prefers it in a
    /// kernel that flushes.
    PreferredMad,
    /// A short fused multiply-add of `float`s, but none that holds its addend as a literal.
    FmacWithoutLiteral,
    /// An instruction can hold any `double` as a literal, and so can the short multiply-add.
    LongLiterals,
    /// Arithmetic on 16-bit types, and 16-bit image data.
    Half,
    /// The manual allows the approximate `half` instructions 1 ULP, not 0.51.
    RoughHalf,
    /// The median of three halves.
    HalfMedian,
    /// An instruction can write either half of a register.
    HalfRegisters,
    /// Two 16-bit operations in one instruction, and multiply-adds that mix `half` and `float`.
    PackedMath,
    /// The sine and cosine instructions take any angle, not only up to 256 turns.
    FullRangeSine,
    /// The instruction for x - floor(x) keeps to its definition. LLVM avoids that of gfx6.
    ExactFract,
    /// Means and sums of absolute differences of a word's bytes.
    ByteArithmetic,
    /// Four unmasked sums of absolute differences at once.
    QuadSad,
    /// Dot products of unsigned bytes and nibbles.
    UnsignedDot,
    /// Dot products of signed bytes and nibbles, and of 16-bit integers.
    SignedDot,
    /// Dot products of bytes and nibbles that take each factor's sign as an operand.
    MixedSignDot,
    /// The dot product of two pairs of `half`.
    HalfDot,

    // Waves
    /// Waves of 32 lanes, which are then the default.
    Wave32,
    Wave64,
    /// An operand can come from another lane of the same row of 16.
    Dpp,
    /// DPP also shifts the whole wave, and broadcasts from one row to the next.
    DppAcrossRows,
    /// `v_permlanex16`, and DPP's controls that share one lane with its row.
    Permlane,
    /// `v_permlane64`, which swaps the halves of a wave of 64.
    Permlane64,
    /// `ds_swizzle` has patterns that rotate.
    RotatingSwizzle,
    /// `ds_bpermute`, with which each lane reads a lane of its choice.
    Permute,
    /// That permutation reaches all 64 lanes of a wave, not only the same half.
    WaveWidePermute,

    // Groups
    /// A launch can gather its groups into clusters.
    Clusters,

    // Images
    /// Image loads and stores, and plain sampling.
    Images,
    /// Sampling at a level or with gradients, and gathers.
    ExtendedImages,
    /// Buffer loads and stores that convert a texel format.
    BufferImages,
    /// Image addresses of 16 bits.
    ShortImageAddresses,
    /// A gather of integers takes the same texels as one of floats. Without this, it is half a
    /// texel off.
    CentredIntegerGather,
    /// A sample of a cube array keeps its face when the layer is negative.
    NegativeCubeLayers,
    /// An image store fills the channels that it is not given with the first one, not with zero.
    StoreRepeatsFirstChannel,

    // Memory and the system
    /// The generic address space.
    GenericPointers,
    /// Each lane's private memory has generic addresses of its own. Without this, the low half of a
    /// generic pointer into it is the private pointer.
    AddressableScratch,
    /// A wave counts its outstanding loads and stores together, and `s_waitcnt` has gfx9's
    /// encoding.
    Gfx9WaitCounter,
    /// With every supported clang, a release of group scope waits for the wave's stores.
    WaitingGroupRelease,
    /// A clock of constant rate.
    SteadyClock,
    /// The shader clock has only 20 bits.
    ShortCycleCounter,
    /// A queue's doorbell counts packets, not words.
    DoorbellInPackets,
    /// A queue's doorbell has 64 bits, and may be rung in any order.
    WideDoorbell,
    /// An interrupt carries 23 or 24 bits of an event's number, not 8.
    LongEventNumbers,
    /// Of those, it carries only 23.
    EventNumbersOf23Bits,
    /// Global wave sync: barriers between work-groups, in hardware.
    GlobalWaveSync,
    /// The runtime sets up a global wave sync barrier for each cooperative launch.
    HardwareGridSync,
    /// The `:xnack` target setting.
    Xnack,
    /// The `:sramecc` target setting.
    SramEcc,
}

/// A set of capabilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Capabilities(u64);

impl Capabilities {
    pub const fn of(members: &[Capability]) -> Self {
        match members {
            [] => Capabilities(0),
            [first, rest @ ..] => Capabilities(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub const fn with(self, gained: &[Capability]) -> Self {
        Capabilities(self.0 | Self::of(gained).0)
    }

    pub const fn without(self, lost: &[Capability]) -> Self {
        Capabilities(self.0 & !Self::of(lost).0)
    }

    pub fn contains(self, capability: Capability) -> bool {
        self.0 & Self::of(&[capability]).0 != 0
    }
}
