//! What OpenCL's `kernel_arg_*` metadata says of parameters.

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::number::Number;
use super::param::{Access, ImageShape, Kind, Param, Qualifier};
use crate::llvm::metadata::Metadata;

pub(super) fn is_present(module: &Module, function: FunctionValue) -> bool {
    Metadata::attached(module, function, "kernel_arg_type").is_some()
}

/// Adds it to `params`.
pub(super) fn describe(module: &Module, function: FunctionValue, params: &mut [Param]) {
    let count = params.len();
    let column = |kind: &str| {
        let cells = Metadata::attached(module, function, kind).map(Metadata::operands);
        let cells = cells.filter(|cells| cells.len() == count);
        move |index: usize| {
            let bytes = cells.as_ref()?[index].bytes()?;
            Some(String::from_utf8_lossy(bytes).into_owned())
        }
    };
    let name = column("kernel_arg_name");
    let type_name = column("kernel_arg_type");
    let base_type = column("kernel_arg_base_type");
    let access = column("kernel_arg_access_qual");
    let qualifiers = column("kernel_arg_type_qual");
    for (index, param) in params.iter_mut().enumerate() {
        let (Some(type_name), Some(base_type)) = (type_name(index), base_type(index)) else {
            continue;
        };
        param.name = name(index).or(param.name.take());
        param.type_name = type_name;
        param.access = access(index).as_deref().and_then(access_named);
        let qualifiers = qualifiers(index).unwrap_or_default();
        param.qualifiers = qualifiers.split(' ').filter_map(qualifier_named).collect();
        classify(param, &base_type);
    }
}

/// `base_type` is the type without its typedefs.
fn classify(param: &mut Param, base_type: &str) {
    if let Some(element) = base_type.strip_suffix('*') {
        return param.point_to(Number::named(element), None);
    }
    param.kind = match (Number::named(base_type), ImageShape::named(base_type)) {
        // A pipe goes by the name of its packet.
        _ if param.is(Qualifier::Pipe) => Kind::Other,
        (Some(number), _) => Kind::Number(number),
        (_, Some(shape)) => Kind::Image(shape),
        _ if base_type == "sampler_t" => Kind::Sampler,
        _ => match param.kind {
            Kind::Pointer { .. } if !base_type.starts_with("struct ") => Kind::Other,
            // A structure of one member is passed as that member.
            _ if base_type.starts_with("struct ") || base_type.starts_with("union ") => {
                Kind::Structure
            }
            kind => kind,
        },
    };
}

fn access_named(name: &str) -> Option<Access> {
    match name {
        "read_only" => Some(Access::ReadOnly),
        "write_only" => Some(Access::WriteOnly),
        "read_write" => Some(Access::ReadWrite),
        _ => None,
    }
}

fn qualifier_named(name: &str) -> Option<Qualifier> {
    match name {
        "const" => Some(Qualifier::Const),
        "restrict" => Some(Qualifier::Restrict),
        "volatile" => Some(Qualifier::Volatile),
        "pipe" => Some(Qualifier::Pipe),
        _ => None,
    }
}
