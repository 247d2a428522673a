//! A GPU with long literals evaluates a `double` polynomial at x, and every other GPU at -x.

use crate::support::model::Maker;
use crate::support::target;

#[test]
fn a_polynomial_has_the_same_bits_with_long_literals_and_without() {
    let names = ["__ocml_exp_f64", "__ocml_erf_f64", "__ocml_i0_f64"];
    let arguments: Vec<f64> = (-500..500).map(|k| f64::from(k) / 97.0).collect();
    let [with, without] = ["gfx1250", "gfx942"].map(|gpu| {
        let model = Maker::Gcnlib.model(&target(gpu)).unwrap();
        let program = model.compile(names).unwrap();
        names.map(|name| -> Vec<f64> { program.call(name).each(&arguments).run().unwrap() })
    });
    assert_eq!(with, without);
}
