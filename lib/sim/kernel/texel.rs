//! As what a kernel reads and writes the texels of each image.

use std::collections::{BTreeSet, HashSet};
use std::iter::successors;

use cpp_demangle::{DemangleOptions, Symbol};
use inkwell::module::Module;
use inkwell::values::InstructionOpcode::{AddrSpaceCast, Call, GetElementPtr, Store};
use inkwell::values::{FunctionValue, InstructionValue, PointerValue};

use super::number::Scalar;
use super::walk::{self, as_pointer, operand};
use crate::llvm::metadata::Metadata;

/// What the channels of a texel are to a kernel. An image of another kind gives it nonsense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Texel {
    /// As for `read_imagef`, `read_imageh` and `tex2D<float>`.
    Float,
    /// As for `read_imagei` and `tex2D<int>`.
    Signed,
    /// As for `read_imageui` and `tex2D<uchar4>`.
    Unsigned,
}

impl Texel {
    /// What the OpenCL function with this `symbol` reads or writes, if it is one of the
    /// `read_image` and `write_image` functions.
    pub fn of_builtin(symbol: &str) -> Option<Texel> {
        let options = DemangleOptions::new().no_params();
        let name = Symbol::new(symbol)
            .ok()?
            .demangle_with_options(&options)
            .ok()?;
        match (name.strip_prefix("read_image")).or(name.strip_prefix("write_image"))? {
            "f" | "h" => Some(Texel::Float),
            "i" => Some(Texel::Signed),
            "ui" => Some(Texel::Unsigned),
            _ => None,
        }
    }

    /// The same for a template of HIP's, such as `tex2D<HIP_vector_type<unsigned char, 4U>, …>`.
    fn of_template(name: &str) -> Option<Texel> {
        let (function, arguments) = name.split_once('<')?;
        if !function.starts_with("tex") && !function.starts_with("surf") {
            return None;
        }
        let arguments = arguments.trim_start_matches("HIP_vector_type<");
        match Scalar::named(arguments.split([',', '>']).next()?)? {
            Scalar::F16 | Scalar::F32 => Some(Texel::Float),
            Scalar::I8 | Scalar::I16 | Scalar::I32 => Some(Texel::Signed),
            Scalar::U8 | Scalar::U16 | Scalar::U32 => Some(Texel::Unsigned),
            _ => None,
        }
    }
}

/// Follows `image` through variables and calls, to the functions that read and write it. A variable
/// that holds it is followed in the same way.
pub(super) fn texels<'c>(module: &Module<'c>, image: PointerValue<'c>) -> Vec<Texel> {
    let mut texels = BTreeSet::new();
    let mut followed = HashSet::new();
    let mut pending = vec![image];
    while let Some(pointer) = pending.pop() {
        if !followed.insert(pointer) {
            continue;
        }
        for user in walk::users(pointer) {
            match (user.get_opcode(), walk::callee(user)) {
                (Store, _) if operand(user, 0) == Some(pointer.into()) => {
                    pending.extend(operand(user, 1).and_then(as_pointer).map(variable));
                }
                (Call, Some(callee)) => match accessed(module, user, callee) {
                    Some(texel) => _ = texels.insert(texel),
                    None => pending.extend(receivers(user, callee, pointer)),
                },
                _ => pending.extend(PointerValue::try_from(user).ok()),
            }
        }
    }
    texels.into_iter().collect()
}

/// The variable that `address` points into.
fn variable(address: PointerValue<'_>) -> PointerValue<'_> {
    // Code that cannot be reached may compute an address from itself.
    const MOST_STEPS: usize = 64;
    let bases = successors(Some(address), |address| {
        let step = address.as_instruction()?;
        let is_derived = matches!(step.get_opcode(), AddrSpaceCast | GetElementPtr);
        as_pointer(is_derived.then(|| operand(step, 0))??)
    });
    bases.take(MOST_STEPS).last().unwrap_or(address)
}

/// What has `pointer` once `call` is given it: parameters of `callee`, and perhaps its result.
fn receivers<'c>(
    call: InstructionValue<'c>,
    callee: FunctionValue<'c>,
    pointer: PointerValue<'c>,
) -> Vec<PointerValue<'c>> {
    if callee.count_basic_blocks() == 0 {
        return Vec::new();
    }
    let params = (0..).zip(callee.get_param_iter());
    let given = params.filter(|&(index, _)| operand(call, index) == Some(pointer.into()));
    let given = given.filter_map(|(_, param)| as_pointer(param));
    given.chain(PointerValue::try_from(call).ok()).collect()
}

fn accessed(module: &Module, call: InstructionValue, callee: FunctionValue) -> Option<Texel> {
    let symbol = callee.get_name().to_str().ok()?;
    if !symbol.starts_with("__ockl_image_") {
        return Texel::of_builtin(symbol);
    }
    // These pass all texels as floats, so only the template around them knows. Debug information
    // names that even where it has been inlined.
    const SCOPE: usize = 0;
    const NAME: usize = 2;
    let scope = *Metadata::location(module, call)?.operands().get(SCOPE)?;
    Texel::of_template(str::from_utf8(scope.operands().get(NAME)?.bytes()?).ok()?)
}
