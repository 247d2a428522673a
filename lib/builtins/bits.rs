//! `cl_khr_extended_bit_ops`: fields of bits, and their reversal.
//!
//! A field is `count` bits from bit `offset` up. It may be empty or fill its integer, but must not
//! reach past the top. A shift takes its count modulo the width, so those two ends need a test.

use super::prelude::*;

/// The unsigned `t` whose lanes have their lowest `count` bits set.
fn low_bits(t: Ty, count: Val) -> Val {
    let lane = t.scalar().unsigned();
    let mask = if lane.bits() < 32 {
        ((U32.lit(1) << count) - 1).cast(lane)
    } else {
        select(count.lt(lane.bits()), (lane.lit(1) << count) - 1, -1)
    };
    mask.splat(t.lanes())
}

fn insert([base, insert, offset, count]: [Val; 4]) -> Val {
    let field = (low_bits(base.ty, count) << offset).bitcast(base.ty);
    (base & !field) | ((insert << offset) & field)
}

/// The field of `base`, extended as its type's sign says.
fn extract([base, offset, count]: [Val; 3]) -> Val {
    let t = base.ty;
    let by_instruction = || amdgcn::bfe(base.cast(t.with_bits(32)), offset, count);
    match (t.lanes(), t.bits()) {
        (1, 8 | 16) => by_instruction().cast(t),
        // The instruction takes a count of 32 for 0.
        (1, 32) => select(count.lt(32), by_instruction(), base),
        _ if t.is_signed() => {
            let unused = U32.lit(t.bits()) - count;
            let extended = (base << (unused - offset)) >> unused;
            select(count.eq(0), 0, extended)
        }
        _ => (base >> offset) & low_bits(t, count),
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let insertion = heading(
        "bitfield_insert",
        ["base", "insert", "offset", "count"],
        "base, with its count bits from offset up replaced by the lowest bits of insert.",
    );
    let signed = heading(
        "bitfield_extract_signed",
        ["base", "offset", "count"],
        "The count bits of base from offset up, extended by their sign. It is 0 if count is.",
    );
    let unsigned = heading(
        "bitfield_extract_unsigned",
        ["base", "offset", "count"],
        "The count bits of base from offset up, extended by zeros.",
    );
    let reversal = heading(
        "bit_reverse",
        ["base"],
        "The bits of base in reverse order.",
    );

    for t in gentypes(INTEGERS) {
        let key = |function: &Heading| BodyKey::new(function.name(), [t]).signless();
        lib.shared_overload(key(&insertion), &insertion, [t, t, U32, U32], t, insert);
        for (function, result) in [(&signed, t.signed()), (&unsigned, t.unsigned())] {
            let body = move |[base, offset, count]: [Val; 3]| {
                extract([base.bitcast(result), offset, count])
            };
            lib.shared_overload(key(function), function, [t, U32, U32], result, body);
        }
        lib.shared_overload(key(&reversal), &reversal, [t], t, |[base]| {
            base.reverse_bits()
        });
    }
}
