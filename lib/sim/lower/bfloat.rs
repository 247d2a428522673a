//! Rounding to `bfloat`. The host's back end computes in `float`, and then calls a function that few
//! C libraries have.

use inkwell::module::Module;
use rustc_apfloat::ieee::{BFloat, Double};
use rustc_apfloat::{Float, FloatConvert};

use crate::llvm::edit::edit;

// A `bfloat` is returned in the low bits of the register that a `float` would take.

extern "C" fn from_double(x: f64) -> f32 {
    let rounded: BFloat = Double::from_bits(x.to_bits().into())
        .convert(&mut false)
        .value;
    f32::from_bits(rounded.to_bits() as u32)
}

extern "C" fn from_float(x: f32) -> f32 {
    // The back end also passes a `bfloat` on by way of a `float`, which must not change a NaN.
    match x.to_bits() {
        bits if bits as u16 == 0 => f32::from_bits(bits >> u16::BITS),
        _ => from_double(x.into()),
    }
}

pub(super) fn define_rounding(module: &mut Module) {
    edit(module, |editor| {
        for (name, param, model) in [
            ("__truncsfbf2", editor.float(), from_float as *const ()),
            ("__truncdfbf2", editor.double(), from_double as *const ()),
        ] {
            let function = editor.declare(name, editor.float(), &[param]);
            if function.is_declaration() {
                editor.at_end(function.append_block());
                let model = editor.pointer().constant(model as u64);
                editor.leave_with(
                    editor
                        .call(model, editor.float(), &function.params())
                        .value(),
                );
            }
        }
    });
}
