//! `cl_khr_integer_dot_product`, against wide integers.

use fastrand::Rng;
use gcnlib::Symbol;
use gcnlib::emit::{I8, U8};
use gcnlib::sim::{Folding, Program};

use crate::outcome::Outcome;
use crate::suite::Suite;
use crate::support::clang::Clang;
use crate::support::numbers::{Number, range};
use crate::support::shipped::{Caller, Compilation, with_each_clang};
use crate::support::{model, target};
use crate::values::{Value, judge, value};

/// The four bytes of factor 0 or 1. A packed one has its first byte lowest, and its sign in the
/// function's name.
fn bytes(symbol: &Symbol, factor: usize, args: &[Value]) -> Vec<i128> {
    let Some((_, signs)) = symbol.source_name().split_once("4x8packed_") else {
        return args[factor].iter().map(|byte| byte.integer()).collect();
    };
    let ty = if signs[factor..].starts_with('s') {
        I8
    } else {
        U8
    };
    let byte = |place: u32| Number::from_bits(ty, args[factor][0].bits >> (8 * place)).integer();
    (0..4).map(byte).collect()
}

fn products(symbol: &Symbol, args: &[Value]) -> i128 {
    let [a, b] = [0, 1].map(|factor| bytes(symbol, factor, args));
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// A third of the factors have one extreme byte four times. Half of the sums land within 2 of an
/// end of the range.
fn draw(symbol: &Symbol, rng: &mut Rng) -> Vec<Value> {
    let mut args = Vec::new();
    for &ty in symbol.params() {
        let extreme = u64::from(rng.choice([0x7Fu32, 0x80, 0xFF]).unwrap() * 0x0101_0101);
        args.push(match rng.u32(..3) {
            0 => value(ty, || Number::from_bits(ty, extreme)),
            _ => value(ty, || Number::any(ty, rng)),
        });
    }
    if args.len() == 3 && rng.bool() {
        let ty = symbol.result();
        let (least, most) = range(ty).into_inner();
        let products = products(symbol, &args);
        let end = if products < 0 { least } else { most };
        let acc = (end - products + rng.i128(-2..=2)).clamp(least, most);
        args[2] = vec![Number::from_bits(ty, acc as u64)];
    }
    args
}

fn check(program: &Program, symbol: &Symbol) -> Outcome {
    let (least, most) = range(symbol.result()).into_inner();
    let is_right = |args: &[Value], got: &[Number]| {
        let acc = args.get(2).map_or(0, |acc| acc[0].integer());
        got[0].integer() == (acc + products(symbol, args)).clamp(least, most)
    };
    judge(program, symbol, |rng| draw(symbol, rng), is_right)
}

fn suite() -> Suite {
    Suite::new("dot", check).only(&["dot"])
}

#[test]
fn dot_products_are_exact_and_saturate_on_every_kind_of_gpu() {
    for gpu in ["gfx900", "gfx906", "gfx1100"] {
        suite().passes_on(model::ours(&target(gpu)));
    }
    suite().passes_on(model::ours(&target("gfx1100")).folding(Folding::Nothing));
}

fn what_clang_makes_is_right_and_uses_the_instructions(clang: &Clang, gpus: [&str; 3]) {
    // The dot instructions in a function of one sign, and of mixed signs.
    let expected = [[0, 0], [1, 2], [1, 1]];
    let suite = suite();
    for (gpu, [of_one_sign, mixed]) in gpus.into_iter().zip(expected) {
        let compilation = Compilation::new(clang, target(gpu));
        suite.passes_as(&compilation);

        let callers = suite.symbols().iter().map(|symbol| Caller::of(symbol));
        let source = callers.enumerate().map(|(number, it)| it.source(number));
        let listing = compilation.listing(&String::from_iter(source), &[]);
        let instructions = listing.matches("\tv_dot4").count();
        assert_eq!(instructions, 8 * (of_one_sign + mixed), "{compilation}");
    }
}
with_each_clang!(
    what_clang_makes_is_right_and_uses_the_instructions,
    19: ["gfx803", "gfx906", "gfx1100"],
    22: ["gfx1010", "gfx942", "gfx1201"],
    23: ["gfx600", "gfx1030", "gfx1250"],
);
