//! The optional parts of OpenCL C that the device has. Queries and the compiler get the same lists.

use gcnlib::Feature;
use opencl_sys::{cl_version, make_version};

use super::Device;
use crate::platform::FIRST_VERSION;

const EXTENSIONS: &[&str] = &[
    "cl_khr_byte_addressable_store",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_kernel_clock",
    "cl_ext_float_atomics",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_clustered_reduce",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
    "cl_amd_media_ops",
    "cl_amd_media_ops2",
];
const IMAGE_EXTENSIONS: &[&str] = &["cl_khr_3d_image_writes", "cl_khr_depth_images"];
const MIP_EXTENSIONS: &[&str] = &["cl_khr_mipmap_image", "cl_khr_mipmap_image_writes"];

const FEATURES: &[&str] = &[
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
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
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_int64",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
    "__opencl_c_kernel_clock_scope_sub_group",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_subgroups",
    "__opencl_c_work_group_collective_functions",
];
const IMAGE_FEATURES: &[&str] = &[
    "__opencl_c_3d_image_writes",
    "__opencl_c_images",
    "__opencl_c_read_write_images",
];
const STEADY_CLOCK_FEATURES: &[&str] = &[
    "__opencl_c_kernel_clock_scope_device",
    "__opencl_c_kernel_clock_scope_work_group",
];

pub fn version_of(extension: &str) -> cl_version {
    match extension {
        "cl_khr_integer_dot_product" => make_version(2, 0, 0),
        _ => FIRST_VERSION,
    }
}

fn present(lists: &[(bool, &[&'static str])]) -> Vec<&'static str> {
    let lists = lists.iter().filter(|(is_present, _)| *is_present);
    lists.flat_map(|(_, names)| *names).copied().collect()
}

impl Device {
    pub fn extensions(&self) -> Vec<&'static str> {
        present(&[
            (true, EXTENSIONS),
            (self.has_images(), IMAGE_EXTENSIONS),
            (self.has_mip_levels(), MIP_EXTENSIONS),
        ])
    }

    /// The features of OpenCL C 3.0.
    pub fn features(&self) -> Vec<&'static str> {
        present(&[
            (true, FEATURES),
            (self.has_images(), IMAGE_FEATURES),
            (self.has_steady_clock(), STEADY_CLOCK_FEATURES),
        ])
    }

    pub(super) fn has_steady_clock(&self) -> bool {
        self.gpu().has(Feature::Since(8))
    }
}
