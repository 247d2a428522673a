//! The queries that extensions add to `clGetDeviceInfo`.

use gcnlib::Feature;
use opencl_sys::*;

use super::Device;
use crate::answer::{Answer, list, ulong};

// opencl-sys lacks the constants of `cl_ext_float_atomics`.
const CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: cl_device_info = 0x4231;
const CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: cl_device_info = 0x4232;
const CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: cl_device_info = 0x4233;
/// Loads and stores, sums, and minima and maxima: in global memory, and from bit 16 in local.
const ALL_FLOAT_ATOMICS: cl_bitfield = 0b111 | 0b111 << 16;

impl Device {
    #[allow(non_upper_case_globals, reason = "Khronos writes `4x8BIT`")]
    pub(super) fn of_extensions(&self, name: cl_device_info) -> Option<Answer> {
        Some(match name {
            CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT
            | CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT
            | CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT => ulong(ALL_FLOAT_ATOMICS),
            CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR => ulong(
                CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR
                    | CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR,
            ),
            CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR
            | CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR => {
                self.dot_acceleration()
            }
            CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR => ulong(self.clock_scopes()),
            _ => return None,
        })
    }

    /// Which dot products the GPU has an instruction for: signed, unsigned and mixed, and then the
    /// same three with saturation.
    fn dot_acceleration(&self) -> Answer {
        let of_one_sign = self.gpu().has(Feature::UnsignedDot);
        let mixed = of_one_sign && self.gpu().has(Feature::Since(11));
        let kinds = [of_one_sign, of_one_sign, mixed].map(cl_bool::from);
        list(&kinds.repeat(2))
    }

    fn clock_scopes(&self) -> cl_device_kernel_clock_capabilities_khr {
        let shared =
            CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR | CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR;
        CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR
            | if self.has_steady_clock() { shared } else { 0 }
    }
}
