//! The optional parts of OpenCL C that the device has. Queries and the compiler get the same lists.

use super::Device;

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
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_shuffle",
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
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_int64",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_subgroups",
    "__opencl_c_work_group_collective_functions",
];
const IMAGE_FEATURES: &[&str] = &[
    "__opencl_c_3d_image_writes",
    "__opencl_c_images",
    "__opencl_c_read_write_images",
];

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
        present(&[(true, FEATURES), (self.has_images(), IMAGE_FEATURES)])
    }
}
