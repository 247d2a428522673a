//! A kernel: its names, its parameters, and what it asks of a launch.

use std::cell::LazyCell;

use cpp_demangle::{DemangleOptions, Symbol};
use inkwell::attributes::AttributeLoc;
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::debug_info::{self, DebugInfo};
use super::number::Number;
use super::param::{Kind, Param};
use super::{arg_info, needs, texel, walk};
use crate::llvm::kernel::{is_block, is_kernel, passed_values};
use crate::llvm::metadata::Metadata;
use crate::sim::Service;
use crate::target::CodeObject;

/// The back end's limit on a work-group, where a kernel states none.
const LARGEST_GROUP: u32 = 1024;

/// Clang 22 puts an OpenCL kernel's body into a function of this prefix, with the same metadata.
const BODY_PREFIX: &str = "__clang_ocl_kern_imp_";

/// A kernel of a [`Unit`](super::Unit).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    name: String,
    symbol: String,
    params: Vec<Param>,
    required_group_size: Option<[u32; 3]>,
    max_group_size: u32,
    needs_whole_groups: bool,
    attributes: String,
    services: Vec<Service>,
}

impl Kernel {
    /// Its name in the source, such as `blas::scale<float>`. Overloads share one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name in the IR, by which a [`Model`](crate::sim::Model) knows it.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// Its parameters, in order.
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// Its `reqd_work_group_size`.
    pub fn required_group_size(&self) -> Option<[u32; 3]> {
        self.required_group_size
    }

    /// The most work-items in a group that it was compiled for. Unless the source says otherwise,
    /// that is 256 in OpenCL and 1,024 in HIP.
    pub fn max_group_size(&self) -> u32 {
        self.max_group_size
    }

    /// Whether it was compiled for grids that are a multiple of the group's size, as in OpenCL 1.2
    /// and HIP.
    pub fn needs_whole_groups(&self) -> bool {
        self.needs_whole_groups
    }

    /// Its OpenCL attributes, as `CL_KERNEL_ATTRIBUTES` gives them:
    /// `reqd_work_group_size(8,8,1) vec_type_hint(float4)`.
    pub fn attributes(&self) -> &str {
        &self.attributes
    }

    /// Whether it may use `service`, so that a launch must give it that. A kernel that needs
    /// [`Service::GridSync`] also needs its groups to run at once.
    pub fn needs(&self, service: Service) -> bool {
        self.services.contains(&service)
    }
}

/// The kernels that `module` defines.
pub(super) fn kernels(module: &Module, version: CodeObject) -> Vec<Kernel> {
    let text = LazyCell::new(|| module.print_to_string().to_string_lossy().into_owned());
    let debug_info = LazyCell::new(|| DebugInfo::new(&text));
    let mut kernels = Vec::new();
    for function in module.get_functions() {
        let symbol = function.get_name().to_string_lossy().into_owned();
        // An OpenCL kernel that another calls may have become a plain function.
        let is_opencl = arg_info::is_present(module, function) && !symbol.contains(BODY_PREFIX);
        if function.count_basic_blocks() == 0 || !(is_kernel(function) || is_opencl) {
            continue;
        }
        // Only another kernel can launch a block.
        if is_block(module, function) {
            continue;
        }
        let passed = passed_values(module, function);
        let mut params: Vec<_> = passed.into_iter().map(Param::bare).collect();
        if debug_info::is_present(module, function) {
            debug_info.describe(&symbol, &mut params);
        }
        arg_info::describe(module, function, &mut params);
        for (index, param) in (0..).zip(&mut params) {
            if matches!(param.kind, Kind::Image(_) | Kind::Texture | Kind::Surface)
                && let Some(image) = function.get_nth_param(index).and_then(walk::as_pointer)
            {
                param.texels = texel::texels(module, image);
            }
        }
        let group_limits = attribute(function, "amdgpu-flat-work-group-size");
        kernels.push(Kernel {
            name: demangle(&symbol).unwrap_or_else(|| symbol.clone()),
            symbol,
            params,
            required_group_size: sizes(module, function, "reqd_work_group_size"),
            max_group_size: group_limits
                .and_then(|limits| limits.split_once(',')?.1.trim().parse().ok())
                .unwrap_or(LARGEST_GROUP),
            needs_whole_groups: attribute(function, "uniform-work-group-size")
                .is_some_and(|value| value != "false"),
            attributes: opencl_attributes(module, function),
            services: needs::services(module, function, version),
        });
    }
    kernels
}

pub(super) fn attribute(function: FunctionValue, key: &str) -> Option<String> {
    let attribute = function.get_string_attribute(AttributeLoc::Function, key)?;
    Some(attribute.get_string_value().to_string_lossy().into())
}

fn demangle(symbol: &str) -> Option<String> {
    // The parser would also take `f` for the type `float`.
    let symbol = Symbol::new(symbol)
        .ok()
        .filter(|_| symbol.starts_with("_Z"))?;
    let options = DemangleOptions::new().no_params().no_return_type();
    symbol.demangle_with_options(&options).ok()
}

fn sizes(module: &Module, function: FunctionValue, kind: &str) -> Option<[u32; 3]> {
    let operands = Metadata::attached(module, function, kind)?.operands();
    let size = |axis: usize| operands.get(axis)?.integer()?.try_into().ok();
    Some([size(0)?, size(1)?, size(2)?])
}

fn vector_hint(module: &Module, function: FunctionValue) -> Option<Number> {
    let [value, is_signed] = Metadata::attached(module, function, "vec_type_hint")?.operands()[..]
    else {
        return None;
    };
    let mut number = Number::named(&value.type_of_constant()?)?;
    if is_signed.integer()? == 0 {
        number.scalar = number.scalar.unsigned();
    }
    Some(number)
}

fn opencl_attributes(module: &Module, function: FunctionValue) -> String {
    let with_sizes = |kind| {
        let [x, y, z] = sizes(module, function, kind)?;
        Some(format!("{kind}({x},{y},{z})"))
    };
    let attributes = [
        with_sizes("reqd_work_group_size"),
        with_sizes("work_group_size_hint"),
        vector_hint(module, function).map(|number| format!("vec_type_hint({number})")),
    ];
    Vec::from_iter(attributes.into_iter().flatten()).join(" ")
}
