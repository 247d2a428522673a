//! `cl_amd_media_ops` and `cl_amd_media_ops2`, and their `__ockl_*` forms.

use super::prelude::*;
use super::row::Row;
use super::shared::hiding_infinities;
use crate::emit::amdgcn::Packed;

type Ternary = fn([Val; 3]) -> Val;

/// The bytes or shorts of a word, each in a `uint` lane.
fn parts(word: Val, part: Ty) -> Val {
    word.bitcast(part.x(word.ty.bits() / part.bits())).cast(U32)
}

fn difference(a: Val, b: Val) -> Val {
    a.max(b) - a.min(b)
}

fn sum(lanes: Val) -> Val {
    lanes.reduce(|sum, lane| sum + lane)
}

fn lerp([a, b, round_up]: [Val; 3]) -> Val {
    ((parts(a, U8) + parts(b, U8) + (parts(round_up, U8) & 1)) >> 1)
        .cast(U8)
        .bitcast(U32)
}

fn sad(a: Val, b: Val, part: Ty) -> Val {
    sum(difference(parts(a, part), parts(b, part)))
}

fn masked_sad(a: Val, reference: Val) -> Val {
    let reference = parts(reference, U8);
    sum(select(
        reference.eq(0),
        0,
        difference(parts(a, U8), reference),
    ))
}

/// Compares `reference` with the words that begin at each of the first four bytes of `row`.
fn quad([row, reference, totals]: [Val; 3], compare: fn(Val, Val) -> Val) -> Val {
    let sums = vector((0..4).map(|byte| compare((row >> (8 * byte)).cast(U32), reference)));
    (parts(totals, U16) + sums).cast(U16).bitcast(U64)
}

/// A function that is one instruction on the bytes or shorts of its operands.
struct PackedRow {
    name: &'static str,
    doc: &'static str,
    /// The type of `src0`, `src2` and the result. `src1` is a `uint`.
    ty: Ty,
    instruction: Packed,
    /// For a GPU that lacks the instruction.
    portable: Ternary,
}

const PACKED: [PackedRow; 7] = [
    PackedRow {
        name: "lerp",
        doc: "The mean of each byte of src0 and src1, rounded up \
              where that byte of src2 is odd.",
        ty: U32,
        instruction: Packed::Lerp,
        portable: lerp,
    },
    PackedRow {
        name: "sad",
        doc: "src2 plus the absolute differences of the bytes of src0 and src1.",
        ty: U32,
        instruction: Packed::Sad,
        portable: |[a, b, c]| sad(a, b, U8) + c,
    },
    PackedRow {
        name: "sadhi",
        doc: "src2 plus 65536 times the absolute differences of the bytes of src0 and src1.",
        ty: U32,
        instruction: Packed::SadHigh,
        portable: |[a, b, c]| (sad(a, b, U8) << 16) + c,
    },
    PackedRow {
        name: "sadw",
        doc: "src2 plus the absolute differences of the 16-bit halves of src0 and src1.",
        ty: U32,
        instruction: Packed::SadShorts,
        portable: |[a, b, c]| sad(a, b, U16) + c,
    },
    PackedRow {
        name: "msad",
        doc: "src2 plus the absolute differences of the bytes of src0 and \
              src1, where that of src1 is not 0.",
        ty: U32,
        instruction: Packed::MaskedSad,
        portable: |[a, b, c]| masked_sad(a, b) + c,
    },
    PackedRow {
        name: "qsad",
        doc: "Four 16-bit results of amd_sad: src1 against the words at bytes \
              0 to 3 of src0, plus the shorts of src2.",
        ty: U64,
        instruction: Packed::QuadSad,
        portable: |args| quad(args, |a, b| sad(a, b, U8)),
    },
    PackedRow {
        name: "mqsad",
        doc: "Four 16-bit results of amd_msad: src1 against the words at bytes \
              0 to 3 of src0, plus the shorts of src2.",
        ty: U64,
        instruction: Packed::MaskedQuadSad,
        portable: |args| quad(args, masked_sad),
    },
];

fn median3([a, b, c]: [Val; 3]) -> Val {
    let in_type = |ty: Ty| {
        let [x, y, z] = [a, b, c].map(|operand| hiding_infinities(operand.cast(ty)));
        amdgcn::fmed3(x, y, z).cast(a.ty)
    };
    match a.ty {
        F16 => tuned_for(Capability::HalfMedian, || in_type(F16), || in_type(F32)),
        F32 => in_type(F32),
        _ => a.min(b).max(a.max(b).min(c)),
    }
}

const ORDERED: [Row<Ternary>; 3] = [
    Row {
        name: "min3",
        doc: "The least of src0, src1 and src2.",
        formula: |[a, b, c]| a.min(b).min(c),
    },
    Row {
        name: "max3",
        doc: "The greatest of src0, src1 and src2.",
        formula: |[a, b, c]| a.max(b).max(c),
    },
    Row {
        name: "median3",
        doc: "The middle one of src0, src1 and src2.",
        formula: median3,
    },
];

fn pack([colour]: [Val; 1]) -> Val {
    (0..4).fold(U32.lit(0), |word, byte| {
        amdgcn::cvt_pk_u8_f32(colour.lane(byte), byte, word)
    })
}

/// The extensions' names for three parameters.
const SOURCES: [&str; 3] = ["src0", "src1", "src2"];

/// The heading of the `__ockl_*` form of `function` that gives a `result`.
fn ockl(function: &Heading, result: Ty) -> Heading {
    function.named(format!("__ockl_{}_{}", function.name(), result.suffix()))
}

/// Defines the `__ockl_*` scalar, and the `amd_*` overloads that apply it to each lane. The name of
/// `function` has no prefix.
fn define_both<const N: usize>(
    lib: &mut Catalog,
    function: &Heading,
    params: [Ty; N],
    result: Ty,
    formula: impl Fn([Val; N]) -> Val + Send + Sync + 'static,
) -> Function {
    let scalar = lib.define(&ockl(function, result), params, result, formula);
    let amd = function.named(format!("amd_{}", function.name()));
    for t in gentypes([result]) {
        let params = params.map(|param| t.of(param));
        lib.overload(&amd, params, t, move |args| {
            lanewise(args, |lanes| scalar.call(lanes))
        });
    }
    scalar
}

fn define_sad4(lib: &mut Catalog, sad: Function) {
    let sad4 = heading(
        "amd_sad4",
        SOURCES,
        "src2 plus the absolute differences of all 16 bytes of src0 and src1.",
    );
    lib.overload(&sad4, [U32.x(4), U32.x(4), U32], U32, move |[a, b, c]| {
        let words = a.lanes().zip(b.lanes());
        words.fold(c, |total, (a, b)| sad.call([a, b, total]))
    });
}

fn define_bit_fields(lib: &mut Catalog) {
    let bfe = heading(
        "bfe",
        SOURCES,
        "The src2 bits of src0 from bit src1 up, extended by the sign of \
         src0. Both counts are taken modulo 32.",
    );
    for t in [I32, U32] {
        define_both(lib, &bfe, [t, U32, U32], t, |[x, offset, width]| {
            amdgcn::bfe(x, offset, width)
        });
    }

    let bfm = heading(
        "bfm",
        ["src0", "src1"],
        "A mask of src0 bits from bit src1 up. Both counts are taken modulo 32.",
    );
    define_both(lib, &bfm, [U32; 2], U32, |[width, offset]| {
        ((1 << width) - 1) << offset
    });

    let bitalign = heading(
        "bitalign",
        SOURCES,
        "The low word of src0:src1 shifted right by src2 bits, modulo 32.",
    );
    define_both(lib, &bitalign, [U32; 3], U32, |[high, low, bits]| {
        high.funnel_right(low, bits)
    });

    let bytealign = heading(
        "bytealign",
        SOURCES,
        "The low word of src0:src1 shifted right by src2 bytes, modulo 4.",
    );
    define_both(lib, &bytealign, [U32; 3], U32, |[high, low, bytes]| {
        amdgcn::alignbyte(high, low, bytes)
    });
}

fn define_packing(lib: &mut Catalog) {
    let packing = heading(
        "pack",
        ["src"],
        "The lanes of src as the bytes of a word, the first \
         lowest, each rounded and saturated.",
    );
    let function = lib.define(&ockl(&packing, U32), [F32.x(4)], U32, pack);
    lib.overload(&packing.named("amd_pack"), [F32.x(4)], U32, move |args| {
        function.call(args)
    });

    for byte in 0..4 {
        let unpack = heading(
            format!("unpack{byte}"),
            ["src"],
            "The byte of src that the name numbers, the lowest first, as a float.",
        );
        define_both(lib, &unpack, [U32], F32, move |[src]| {
            src.bit_field(8 * byte + 7, 8 * byte).cast(F32)
        });
    }
}

pub(super) fn define(lib: &mut Catalog) {
    for row in PACKED {
        let function = heading(row.name, SOURCES, row.doc);
        let scalar = define_both(lib, &function, [row.ty, U32, row.ty], row.ty, move |args| {
            let instruction = || row.instruction.apply(args);
            tuned_for(row.instruction.feature(), instruction, || {
                (row.portable)(args)
            })
        });
        if let Packed::Sad = row.instruction {
            define_sad4(lib, scalar);
        }
    }

    let sadd = heading("sadd", SOURCES, "src2 + |src0 - src1|.");
    define_both(lib, &sadd, [U32; 3], U32, |[a, b, c]| difference(a, b) + c);

    for row in ORDERED {
        let function = row.heading(SOURCES);
        lib.define(&ockl(&function, F16), [F16; 3], F16, row.formula);
        for t in [I32, U32, F32] {
            define_both(lib, &function, [t; 3], t, row.formula);
        }
    }

    define_bit_fields(lib);
    define_packing(lib);
}
