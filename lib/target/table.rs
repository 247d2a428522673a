//! The one table of GPUs and what each has.

use super::capability::Capabilities;
use super::capability::Capability::{self, *};

pub(super) struct Row {
    /// What clang's `-mcpu` takes.
    pub name: &'static str,
    /// `__oclc_ISA_version`: major × 1000 + minor × 100 + stepping. A generic target has that of a
    /// member with no capability which the others lack. The library's code can tell GPUs apart only
    /// by this number.
    pub isa_version: u32,
    /// Those of clang 19, 22 and 23 that know the GPU.
    pub clangs: &'static [u32],
    pub capabilities: Capabilities,
    /// The most local memory that clang lets a work-group have.
    pub local_kib: usize,
    /// The older names that clang takes too.
    pub code_names: &'static [&'static str],
}

const fn row(
    name: &'static str,
    isa_version: u32,
    clangs: &'static [u32],
    capabilities: Capabilities,
) -> Row {
    Row {
        name,
        isa_version,
        clangs,
        capabilities,
        local_kib: 64,
        code_names: &[],
    }
}

impl Row {
    const fn called(self, code_names: &'static [&'static str]) -> Row {
        Row { code_names, ..self }
    }

    const fn local_kib(self, local_kib: usize) -> Row {
        Row { local_kib, ..self }
    }
}

const ALL: &[u32] = &[19, 22, 23];
const ONLY_19: &[u32] = &[19];
const FROM_22: &[u32] = &[22, 23];
const FROM_23: &[u32] = &[23];

const DOT_PRODUCTS: &[Capability] = &[UnsignedDot, SignedDot, HalfDot];
const BYTES: &[Capability] = &[ByteArithmetic, QuadSad];

// Each family, by what it gains and loses against the one that it descends from.

const GFX6: Capabilities = Capabilities::of(&[PreferredMad, ByteArithmetic, Wave64])
    .with(&[Images, ExtendedImages, BufferImages])
    .with(&[GlobalWaveSync, HardwareGridSync]);

const GFX7: Capabilities = GFX6.with(&[ExactFract, QuadSad, GenericPointers]);

const GFX8: Capabilities = GFX7
    .with(&[Half, Dpp, DppAcrossRows, Permute, WaveWidePermute])
    .with(&[SteadyClock, DoorbellInPackets]);

const GFX9: Capabilities = GFX8
    .with(&[FastFma, HalfMedian, PackedMath, FullRangeSine])
    .with(&[RotatingSwizzle])
    .with(&[
        ShortImageAddresses,
        CentredIntegerGather,
        NegativeCubeLayers,
    ])
    .with(&[Gfx9WaitCounter, WideDoorbell, LongEventNumbers, Xnack]);

const GFX906: Capabilities = GFX9
    .with(DOT_PRODUCTS)
    .with(&[SramEcc, FmacWithoutLiteral])
    .without(&[PreferredMad]);

const GFX9_4: Capabilities = GFX906
    .with(&[RoughHalf])
    .without(&[FmacWithoutLiteral])
    .without(&[Images, ExtendedImages, HardwareGridSync]);

const GFX10_1: Capabilities = GFX9
    .with(&[Wave32, Permlane, EventNumbersOf23Bits])
    .without(&[
        PreferredMad,
        DppAcrossRows,
        WaveWidePermute,
        Gfx9WaitCounter,
    ]);

const GFX10_3: Capabilities = GFX10_1.with(DOT_PRODUCTS).without(&[Xnack]);

const GFX11: Capabilities = GFX10_3
    .with(&[HalfRegisters, MixedSignDot, WaitingGroupRelease])
    .with(&[ShortCycleCounter, Permlane64])
    .without(&[SignedDot, EventNumbersOf23Bits, HardwareGridSync]);

const GFX12: Capabilities = GFX11
    .with(&[RoughHalf, WaveWidePermute, StoreRepeatsFirstChannel])
    .without(&[GlobalWaveSync, ShortCycleCounter]);

/// gfx1250 has the instructions on bytes, but shares its version with a generic target that lacks
/// them.
const GFX12_5: Capabilities = GFX12
    .with(&[Clusters, LongLiterals, AddressableScratch])
    .without(BYTES)
    .without(&[HalfDot, Wave64, Permlane64, WaveWidePermute])
    .without(&[Images, ExtendedImages, BufferImages]);

/// The GPUs by version, and then the generic targets.
#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    row("gfx600",          6000,  ALL,     GFX6.with(&[FastFma])).local_kib(32).called(&["tahiti"]),
    row("gfx601",          6001,  ALL,     GFX6).local_kib(32).called(&["pitcairn", "verde"]),
    row("gfx602",          6002,  ALL,     GFX6).local_kib(32).called(&["hainan", "oland"]),
    row("gfx700",          7000,  ALL,     GFX7).called(&["kaveri"]),
    row("gfx701",          7001,  ALL,     GFX7.with(&[FastFma])).called(&["hawaii"]),
    row("gfx702",          7002,  ALL,     GFX7.with(&[FastFma])),
    row("gfx703",          7003,  ALL,     GFX7).called(&["kabini", "mullins"]),
    row("gfx704",          7004,  ALL,     GFX7).called(&["bonaire"]),
    row("gfx705",          7005,  ALL,     GFX7),
    row("gfx801",          8001,  ALL,     GFX8.with(&[FastFma, Xnack])).called(&["carrizo"]),
    row("gfx802",          8002,  ALL,     GFX8).called(&["iceland", "tonga"]),
    row("gfx803",          8003,  ALL,     GFX8).called(&["fiji", "polaris10", "polaris11"]),
    row("gfx805",          8005,  ALL,     GFX8).called(&["tongapro"]),
    row("gfx810",          8100,  ALL,     GFX8.with(&[Xnack])).called(&["stoney"]),
    row("gfx900",          9000,  ALL,     GFX9),
    row("gfx902",          9002,  ALL,     GFX9),
    row("gfx904",          9004,  ALL,     GFX9),
    row("gfx906",          9006,  ALL,     GFX906),
    row("gfx908",          9008,  ALL,     GFX906),
    row("gfx909",          9009,  ALL,     GFX9),
    row("gfx90a",          9010,  ALL,     GFX906.without(&[ExtendedImages])),
    row("gfx90c",          9012,  ALL,     GFX9),
    row("gfx940",          9400,  ONLY_19, GFX9_4),
    row("gfx941",          9401,  ONLY_19, GFX9_4),
    row("gfx942",          9402,  ALL,     GFX9_4),
    row("gfx950",          9500,  FROM_22, GFX9_4).local_kib(160),
    row("gfx1010",         10100, ALL,     GFX10_1),
    row("gfx1011",         10101, ALL,     GFX10_1.with(DOT_PRODUCTS)),
    row("gfx1012",         10102, ALL,     GFX10_1.with(DOT_PRODUCTS)),
    row("gfx1013",         10103, ALL,     GFX10_1),
    row("gfx1030",         10300, ALL,     GFX10_3),
    row("gfx1031",         10301, ALL,     GFX10_3),
    row("gfx1032",         10302, ALL,     GFX10_3),
    row("gfx1033",         10303, ALL,     GFX10_3),
    row("gfx1034",         10304, ALL,     GFX10_3),
    row("gfx1035",         10305, ALL,     GFX10_3),
    row("gfx1036",         10306, ALL,     GFX10_3),
    row("gfx1100",         11000, ALL,     GFX11),
    row("gfx1101",         11001, ALL,     GFX11),
    row("gfx1102",         11002, ALL,     GFX11),
    row("gfx1103",         11003, ALL,     GFX11),
    row("gfx1150",         11500, ALL,     GFX11),
    row("gfx1151",         11501, ALL,     GFX11),
    row("gfx1152",         11502, ALL,     GFX11),
    row("gfx1153",         11503, FROM_22, GFX11),
    row("gfx1154",         11504, FROM_23, GFX11),
    row("gfx1170",         11700, FROM_23, GFX11),
    row("gfx1171",         11701, FROM_23, GFX11),
    row("gfx1172",         11702, FROM_23, GFX11),
    row("gfx1200",         12000, ALL,     GFX12),
    row("gfx1201",         12001, ALL,     GFX12),
    row("gfx1250",         12500, FROM_22, GFX12_5).local_kib(320),
    row("gfx1251",         12501, FROM_22, GFX12_5.with(BYTES)).local_kib(320),
    row("gfx1310",         13100, FROM_23, GFX12_5.with(BYTES)),
    row("gfx9-generic",    9000,  ALL,     GFX9),
    row("gfx9-4-generic",  9402,  FROM_22, GFX9_4),
    row("gfx10-1-generic", 10100, ALL,     GFX10_1),
    row("gfx10-3-generic", 10300, ALL,     GFX10_3),
    row("gfx11-generic",   11003, ALL,     GFX11),
    row("gfx11-7-generic", 11700, FROM_23, GFX11),
    row("gfx12-generic",   12000, ALL,     GFX12),
    row("gfx12-5-generic", 12500, FROM_23, GFX12_5).local_kib(320),
    row("gfx13-generic",   13100, FROM_23, GFX12_5.with(BYTES)),
];
