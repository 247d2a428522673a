//! `cl_khr_extended_bit_ops`, against an oracle that moves one bit at a time.

use gcnlib::Symbol;
use gcnlib::emit::U32;
use gcnlib::sim::Program;

use crate::outcome::{Outcome, ensure};
use crate::suite::Suite;
use crate::support::clang::Clang;
use crate::support::numbers::Number;
use crate::support::shipped::{Caller, Compilation, with_each_clang};
use crate::support::target;

/// An offset and a count.
type Field = [u32; 2];

/// Every field that the specification allows in `bits` bits.
fn fields(bits: u32) -> Vec<Field> {
    let from = |offset| (0..=bits - offset).map(move |count| [offset, count]);
    (0..=bits).flat_map(from).collect()
}

fn specified(name: &str, base: Number, insert: Number, [offset, count]: Field) -> u64 {
    let bits = base.ty.bits();
    let bit = |x: Number, place: u32| x.bits >> place & 1;
    let of_result = |place: u32| match name {
        "bit_reverse" => bit(base, bits - 1 - place),
        "bitfield_insert" if (offset..offset + count).contains(&place) => {
            bit(insert, place - offset)
        }
        "bitfield_insert" => bit(base, place),
        _ if place < count => bit(base, offset + place),
        "bitfield_extract_signed" if count > 0 => bit(base, offset + count - 1),
        "bitfield_extract_signed" | "bitfield_extract_unsigned" => 0,
        _ => panic!("no oracle for {name}"),
    };
    (0..bits).map(|place| of_result(place) << place).sum()
}

/// Calls `function`, which is `symbol` or a caller of it, on each field: with random bits, and
/// then with their complement.
fn check_fields(program: &Program, function: &str, symbol: &Symbol, fields: &[Field]) -> Outcome {
    let name = symbol.source_name();
    let ty = symbol.params()[0];
    let lanes = ty.lanes() as usize;
    let mut rng = fastrand::Rng::with_seed(1);
    let [base, insert] = [(); 2].map(|()| {
        let random = Vec::from_iter((0..fields.len() * lanes).map(|_| rng.u64(..)));
        let both = random.iter().copied().chain(random.iter().map(|it| !it));
        Vec::from_iter(both.map(|bits| Number::from_bits(ty, bits)))
    });
    let fields = fields.repeat(2);
    let [offsets, counts] = [0, 1].map(|at| {
        let column = fields
            .iter()
            .map(|it| Number::from_bits(U32, it[at].into()));
        Vec::from_iter(column)
    });
    let columns = match name {
        "bit_reverse" => vec![&base],
        "bitfield_insert" => vec![&base, &insert, &offsets, &counts],
        _ => vec![&base, &offsets, &counts],
    };
    let columns = Vec::from_iter(columns.into_iter().map(Number::pack));
    let call = (columns.iter()).fold(program.call(function), |call, column| call.each(column));
    let results = Number::unpack(symbol.result(), &call.run::<u8>()?);
    assert_eq!(results.len(), base.len());
    for (at, got) in results.into_iter().enumerate() {
        let (base, insert, field) = (base[at], insert[at], fields[at / lanes]);
        ensure!(
            got.bits == specified(name, base, insert, field),
            "{base:?}, {insert:?} and the field {field:?} gave {got:?}"
        );
    }
    Ok(())
}

/// A scalar gets every field. A vector gets those that are empty or touch an end, and a few others.
fn check(program: &Program, symbol: &Symbol) -> Outcome {
    let ty = symbol.params()[0];
    let mut fields = fields(ty.bits());
    fields.retain(|&[offset, count]| {
        let is_extreme = offset == 0 || count == 0 || offset + count == ty.bits();
        ty.lanes() == 1 || is_extreme || (offset % 11 == 3 && count % 7 == 2)
    });
    check_fields(program, symbol.name(), symbol, &fields)
}

#[test]
fn every_field_is_inserted_and_extracted_and_bits_are_reversed() {
    Suite::new("bits", check).passes();
}

fn what_clang_makes_is_right(clang: &Clang, gpu: &str) {
    let compilation = Compilation::new(clang, target(gpu));
    let suite = Suite::new("bits", check);
    suite
        .such(|it| it.result().lanes() <= 3)
        .passes_as(&compilation);

    // LLVM rewrites the instruction that extracts if its offset or its count is a constant.
    let mut uses = Vec::new();
    let extractions = suite.such(|it| it.params().len() == 3 && it.result().lanes() == 1);
    for &symbol in extractions.symbols() {
        let bits = symbol.result().bits();
        for (at, constant) in [0, 1]
            .into_iter()
            .flat_map(|at| [(at, 0), (at, 5), (at, bits)])
        {
            let caller = Caller::of(symbol).with_expression(1 + at, format!("{constant}u"));
            let mut fields = fields(bits);
            fields.retain(|field| field[at] == constant);
            uses.push((caller, symbol, fields));
        }
    }
    let program = compilation.program(&Vec::from_iter(uses.iter().map(|it| it.0.clone())));
    for (caller, symbol, fields) in uses {
        let outcome = check_fields(&program, &caller.name, symbol, &fields);
        outcome.unwrap_or_else(|failure| panic!("{symbol}: {failure:?}"));
    }
}
with_each_clang!(what_clang_makes_is_right, 19: "gfx700", 22: "gfx1100", 23: "gfx942");
