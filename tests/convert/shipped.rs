//! The same on what each clang makes of a call at -O2: with variable arguments, and with constant
//! ones.

use std::collections::HashMap;

use fastrand::Rng;
use gcnlib::Library;

use crate::exact::{Conversion, Rounding};
use crate::support::clang::Clang;
use crate::support::findings::Findings;
use crate::support::numbers::pack;
use crate::support::shipped::{Caller, Compilation, with_each_clang};
use crate::support::target;
use crate::{Family, assert_exact, check, families, inputs};

/// The lanes of the vectors whose constants are drawn from the telling inputs.
const LANES: usize = 16;

fn every_conversion_is_exact(clang: &Clang, gpu: &str) {
    let library = Library::new();
    let families = families(&library);
    let callers: Vec<_> = families
        .iter()
        .flat_map(|family| &family.symbols)
        .map(|symbol| Caller::of(symbol))
        .collect();
    assert_exact(
        &Compilation::new(clang, target(gpu)).model(&callers),
        &families,
        inputs::telling,
    );
}
with_each_clang!(every_conversion_is_exact, 19: "gfx1030", 22: "gfx700", 23: "gfx942");

/// Between integers, the other roundings are only other names.
fn has_its_own_body(
    Conversion {
        from, to, rounding, ..
    }: Conversion,
) -> bool {
    from.is_float() || to.is_float() || rounding == Rounding::TowardZero
}

/// The model saturates every cast, as the hardware does for words. LLVM, when it folds one, does
/// not.
fn constants_are_exact(clang: &Clang, gpu: &str) {
    let library = Library::new();
    let mut rng = Rng::with_seed(clang.version.into());
    let mut telling = HashMap::new();
    let mut uses = Vec::new();
    for Family {
        conversion,
        symbols,
    } in families(&library)
        .into_iter()
        .filter(|family| has_its_own_body(family.conversion))
    {
        let from = conversion.from;
        let telling = telling.entry(from).or_insert_with(|| inputs::telling(from));
        let scalars = inputs::extremes(conversion)
            .into_iter()
            .map(|input| vec![input]);
        let vectors = [(); 2].map(|()| {
            (0..LANES)
                .map(|_| *rng.choice(&*telling).unwrap())
                .collect()
        });
        for lanes in scalars.chain(vectors) {
            let symbol = symbols
                .iter()
                .find(|symbol| symbol.result().lanes() as usize == lanes.len())
                .unwrap();
            uses.push((
                Caller::of(symbol).with_constant(0, &pack(from, lanes.clone())),
                conversion,
                lanes,
            ));
        }
    }
    let callers: Vec<_> = uses.iter().map(|(caller, ..)| caller.clone()).collect();
    let program = Compilation::new(clang, target(gpu)).program(&callers);
    let mut findings = Findings::default();
    for (caller, conversion, lanes) in uses {
        check(&program, conversion, &[&caller.name], &lanes, &mut findings);
    }
    findings.assert_clean();
}
with_each_clang!(constants_are_exact, 19: "gfx700", 22: "gfx1100", 23: "gfx1201");

/// The product is just over 2.5, and rounds to that as a `float`. Fused into the conversion's own
/// arithmetic, it would give 3.
#[test]
fn a_product_converts_as_it_was_rounded() {
    let source = "int f(float x, float y) { return convert_short_sat_rte(x * y); }";
    let [x, y] = [0.1f32, 25.0];
    assert!(x * y == 2.5 && f64::from(x) * f64::from(y) > 2.5);
    for clang in Clang::all() {
        let model = Compilation::new(&clang, target("gfx1100")).model_of_source(source);
        let program = model.compile(["f"]).unwrap();
        let results = program.call("f").each(&[x]).all(y).run::<i32>().unwrap();
        assert_eq!(results, [2], "clang {}", clang.version);
        let listing = Compilation::new(&clang, target("gfx1100")).listing(source, &[]);
        assert!(listing.contains("v_mul_f32"), "{listing}");
    }
}
