//! The same on what each clang makes of a call at -O2: with variable arguments, and with constant
//! ones.

use fastrand::Rng;
use gcnlib::{Library, Symbol};

use crate::support::clang::Clang;
use crate::support::numbers::wrap;
use crate::support::shipped::{Caller, Compilation, with_each_clang};
use crate::support::target;
use crate::{Column, arguments, check, to_bytes};

/// For each function, the calls whose arguments are all constants.
const FOLDED_CALLS: usize = 6;

/// A caller, and arguments that agree with its constants.
struct Use<'a> {
    symbol: &'a Symbol,
    caller: Caller<'a>,
    args: Vec<Column>,
}

impl<'a> Use<'a> {
    fn of_variables(symbol: &'a Symbol, rng: &mut Rng) -> Self {
        Use {
            symbol,
            caller: Caller::of(symbol),
            args: arguments(symbol, rng),
        }
    }

    /// Only the call at `index`, with its arguments as constants.
    fn of_constants(&self, index: usize) -> Self {
        let mut caller = self.caller.clone();
        let mut args = Vec::new();
        for (place, (column, &ty)) in self.args.iter().zip(self.symbol.params()).enumerate() {
            let lanes = column
                .chunks(ty.lanes() as usize)
                .nth(index)
                .unwrap()
                .to_vec();
            caller = caller.with_constant(place, &to_bytes(&lanes, ty));
            args.push(lanes);
        }
        Use {
            symbol: self.symbol,
            caller,
            args,
        }
    }

    /// All calls, with `constant` in every lane of the argument at `place`.
    fn of_one_constant(&self, place: usize, constant: i128) -> Self {
        let ty = self.symbol.params()[place];
        let mut args = self.args.clone();
        args[place].fill(wrap(ty, constant));
        let bytes = to_bytes(&args[place][..ty.lanes() as usize], ty);
        Use {
            symbol: self.symbol,
            caller: self.caller.clone().with_constant(place, &bytes),
            args,
        }
    }

    fn with_constants(&self) -> Vec<Self> {
        let mut uses: Vec<_> = (0..FOLDED_CALLS)
            .map(|index| self.of_constants(index))
            .collect();
        let sign = 1 << (self.symbol.params()[0].bits() - 1);
        for place in 1..self.args.len() {
            // The optimiser has shorter forms for these: nothing at all, a shift, a negation, a
            // test of the sign.
            uses.extend([0, 1, 4, -1, sign].map(|constant| self.of_one_constant(place, constant)));
        }
        uses
    }
}

fn check_uses(clang: &Clang, gpu: &str, uses: &[Use]) {
    assert!(!uses.is_empty());
    let callers: Vec<_> = uses.iter().map(|it| it.caller.clone()).collect();
    let program = Compilation::new(clang, target(gpu)).program(&callers);
    for it in uses {
        check(&program, &it.caller.name, it.symbol, &it.args);
    }
}

fn uses_of_variables(library: &Library) -> impl Iterator<Item = Use<'_>> {
    let mut rng = Rng::with_seed(2);
    let symbols = library
        .symbols()
        .filter(|symbol| symbol.family() == "integer");
    symbols.map(move |symbol| Use::of_variables(symbol, &mut rng))
}

/// The first GPU lacks the instructions on two 16-bit lanes, and the second has them.
fn every_function_is_right(clang: &Clang, gpus: [&str; 2]) {
    let library = Library::new();
    let uses: Vec<_> = uses_of_variables(&library).collect();
    for gpu in gpus {
        check_uses(clang, gpu, &uses);
    }
}
with_each_clang!(
    every_function_is_right,
    19: ["gfx700", "gfx1030"],
    22: ["gfx803", "gfx1250"],
    23: ["gfx803", "gfx942"],
);

/// Scalars, and the vectors that fill one word, for which the library has forms of their own.
fn constants_are_right(clang: &Clang, gpu: &str) {
    let library = Library::new();
    let is_telling = |it: &Use| {
        let first = it.symbol.params()[0];
        first.lanes() == 1 || first.bits() * first.lanes() == 32
    };
    let uses: Vec<_> = uses_of_variables(&library)
        .filter(is_telling)
        .flat_map(|it| it.with_constants())
        .collect();
    check_uses(clang, gpu, &uses);
}
with_each_clang!(constants_are_right, 19: "gfx906", 22: "gfx1100", 23: "gfx1201");

#[test]
fn mad24_keeps_its_full_rate_in_a_loop() {
    let source = "kernel void k(global float *column, uint width, uint height) {
        uint x = get_global_id(0);
        for (uint y = 0; y < height; y++) column[mad24(y, width, x)] *= 3;
    }
    kernel void of_vectors(global float *column, uint2 widths, uint height) {
        uint2 x = (uint2)(get_global_id(0), get_global_id(1));
        for (uint y = 0; y < height; y++) {
            uint2 at = mad24((uint2)y, widths, x);
            column[at.x] = column[at.y];
        }
    }";
    for clang in Clang::all() {
        let listing = Compilation::new(&clang, target("gfx1100")).listing(source, &[]);
        assert!(listing.contains("v_mad_u32_u24"), "{listing}");
        assert!(!listing.contains("v_mad_u64_u32"), "{listing}");
    }
}
