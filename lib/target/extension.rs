//! The extensions of OpenCL C that the library defines and clang leaves off. Clang declares the
//! functions of each once its macros are defined.

#[cfg(feature = "sim")]
use super::{Capability, Gpu};

/// Where an extension can be used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    Images,
    /// OpenCL C 2.0 or later, before which there are no atomic types and no sub-groups.
    Version2,
    /// One clock for the whole device.
    SteadyClock,
}

impl Needs {
    /// As a condition of the preprocessor.
    fn condition(self) -> Option<&'static str> {
        Some(match self {
            Needs::Nothing => return None,
            // Only a driver defines these two macros.
            Needs::Images => "defined(__IMAGE_SUPPORT__) || !defined(__OPENCL_VERSION__)",
            Needs::Version2 => "__OPENCL_C_VERSION__ >= 200 || defined(__OPENCL_CPP_VERSION__)",
            Needs::SteadyClock => "!defined(__GFX6__) && !defined(__GFX7__)",
        })
    }
}

struct Group {
    needs: Needs,
    macros: &'static [&'static str],
}

const GROUPS: [Group; 4] = [
    Group {
        needs: Needs::Nothing,
        macros: &[
            "cl_khr_extended_bit_ops",
            "cl_khr_integer_dot_product",
            "__opencl_c_integer_dot_product_input_4x8bit",
            "__opencl_c_integer_dot_product_input_4x8bit_packed",
            "cl_khr_kernel_clock",
            "__opencl_c_kernel_clock_scope_sub_group",
            "cl_khr_subgroup_ballot",
            "cl_khr_subgroup_clustered_reduce",
            "cl_khr_subgroup_non_uniform_arithmetic",
            "cl_khr_subgroup_non_uniform_vote",
            "cl_khr_subgroup_rotate",
            "cl_khr_subgroup_shuffle",
            "cl_khr_subgroup_shuffle_relative",
        ],
    },
    Group {
        needs: Needs::Images,
        macros: &["cl_khr_depth_images"],
    },
    Group {
        needs: Needs::SteadyClock,
        macros: &[
            "__opencl_c_kernel_clock_scope_device",
            "__opencl_c_kernel_clock_scope_work_group",
        ],
    },
    Group {
        needs: Needs::Version2,
        macros: &[
            // In OpenCL C 1.2 its overloads would make a call with an `int` ambiguous.
            "cl_khr_subgroup_extended_types",
            "cl_ext_float_atomics",
            "__opencl_c_ext_fp16_global_atomic_add",
            "__opencl_c_ext_fp16_global_atomic_load_store",
            "__opencl_c_ext_fp16_global_atomic_min_max",
            "__opencl_c_ext_fp16_local_atomic_add",
            "__opencl_c_ext_fp16_local_atomic_load_store",
            "__opencl_c_ext_fp16_local_atomic_min_max",
            "__opencl_c_ext_fp32_global_atomic_add",
            "__opencl_c_ext_fp32_global_atomic_min_max",
            "__opencl_c_ext_fp32_local_atomic_add",
            "__opencl_c_ext_fp32_local_atomic_min_max",
            "__opencl_c_ext_fp64_global_atomic_add",
            "__opencl_c_ext_fp64_global_atomic_min_max",
            "__opencl_c_ext_fp64_local_atomic_add",
            "__opencl_c_ext_fp64_local_atomic_min_max",
        ],
    },
];

/// The text of `gcnlib/extensions.h`.
pub(crate) fn extensions_header() -> String {
    let mut text = String::from(
        "// Switches on the extensions of OpenCL C that gcnlib defines and clang leaves off.\n\
         // Give it to clang with -include, before opencl-c.h if you include that.\n",
    );
    for Group { needs, macros } in GROUPS {
        let lines = String::from_iter(macros.iter().map(|name| format!("#define {name} 1\n")));
        text += &match needs.condition() {
            Some(condition) => format!("\n#if {condition}\n{lines}#endif\n"),
            None => format!("\n{lines}"),
        };
    }
    text
}

/// The macros that the header defines on a device with images.
#[cfg(feature = "sim")]
pub(crate) fn extension_macros(gpu: Gpu, is_version_1: bool) -> Vec<&'static str> {
    let is_on = |group: &&Group| match group.needs {
        Needs::Nothing | Needs::Images => true,
        Needs::Version2 => !is_version_1,
        Needs::SteadyClock => gpu.can(Capability::SteadyClock),
    };
    let groups = GROUPS.iter().filter(is_on);
    groups.flat_map(|group| group.macros).copied().collect()
}
