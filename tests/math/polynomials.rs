//! Some GPUs evaluate a polynomial at x, and others at -x.

use gcnlib::sim::Program;

use crate::support::{model, target};

/// For gfx1250, which takes x, and for gfx906, which takes -x in both types.
fn programs(names: [&str; 2]) -> [Program; 2] {
    ["gfx1250", "gfx906"].map(|gpu| model::ours(&target(gpu)).compile(names).unwrap())
}

#[test]
fn a_polynomial_has_the_same_bits_at_x_and_at_minus_x() {
    let names @ [float, double] = ["__ocml_erfc_f32", "__ocml_erfc_f64"];
    let floats: Vec<f32> = (-500..500i16).map(|k| f32::from(k) / 97.0).collect();
    let doubles: Vec<f64> = floats.iter().map(|&x| x.into()).collect();
    let [plain, mirrored] = programs(names).map(|program| -> (Vec<f32>, Vec<f64>) {
        let of_floats = program.call(float).each(&floats).run().unwrap();
        let of_doubles = program.call(double).each(&doubles).run().unwrap();
        (of_floats, of_doubles)
    });
    assert_eq!(plain, mirrored);
}
