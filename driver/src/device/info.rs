//! `clGetDeviceInfo`.

use opencl_sys::*;

use super::features::version_of;
use super::{Device, limits};
use crate::answer::{Answer, boolean, list, nothing, null, size, text, uint, ulong, versioned};
use crate::error::Result;
use crate::platform::{self, NUMERIC_VERSION};

/// AMD's, so that programs choose the kernels that they would on the GPU.
const VENDOR_ID: cl_uint = 0x1002;

/// The form of a date that says that no conformance suite has been passed.
const NO_CONFORMANCE: &str = "v0000-01-01-00";

const IEEE_754: cl_device_fp_config = CL_FP_DENORM
    | CL_FP_INF_NAN
    | CL_FP_ROUND_TO_NEAREST
    | CL_FP_ROUND_TO_ZERO
    | CL_FP_ROUND_TO_INF
    | CL_FP_FMA;

const ATOMICS: cl_device_atomic_capabilities = CL_DEVICE_ATOMIC_ORDER_RELAXED
    | CL_DEVICE_ATOMIC_ORDER_ACQ_REL
    | CL_DEVICE_ATOMIC_ORDER_SEQ_CST
    | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
    | CL_DEVICE_ATOMIC_SCOPE_DEVICE
    | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;

/// 2.0 is not among them, since it has pipes and device-side enqueue.
const LANGUAGES: [cl_version; 4] = [
    make_version(1, 0, 0),
    make_version(1, 1, 0),
    make_version(1, 2, 0),
    make_version(3, 0, 0),
];

impl Device {
    pub fn info(&self, name: cl_device_info) -> Result<Answer> {
        let tables = [
            Self::identity,
            Self::execution,
            Self::arithmetic,
            Self::memory,
            Self::images,
            Self::of_extensions,
            Self::absent,
        ];
        let answer = tables.iter().find_map(|table| table(self, name));
        answer.ok_or(CL_INVALID_VALUE)
    }

    fn identity(&self, name: cl_device_info) -> Option<Answer> {
        let all_of = |names: Vec<_>, version: fn(&str) -> cl_version| {
            versioned(names.into_iter().map(|it| (it, version(it))))
        };
        Some(match name {
            CL_DEVICE_TYPE => ulong(CL_DEVICE_TYPE_GPU),
            CL_DEVICE_NAME => text(format!("gcnlib CPU model of {}", self.gpu())),
            CL_DEVICE_VENDOR => text(platform::VENDOR),
            CL_DEVICE_VENDOR_ID => uint(VENDOR_ID),
            CL_DEVICE_PLATFORM => platform::HANDLE.answer(),
            CL_DEVICE_PROFILE => text(platform::PROFILE),
            CL_DEVICE_VERSION => text(platform::VERSION),
            CL_DEVICE_NUMERIC_VERSION => uint(NUMERIC_VERSION),
            CL_DRIVER_VERSION => text(self.driver_version()),
            CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED => text(NO_CONFORMANCE),
            CL_DEVICE_OPENCL_C_VERSION => text("OpenCL C 1.2 gcnlib"),
            CL_DEVICE_OPENCL_C_ALL_VERSIONS => versioned(LANGUAGES.map(|it| ("OpenCL C", it))),
            CL_DEVICE_OPENCL_C_FEATURES => all_of(self.features(), |_| NUMERIC_VERSION),
            CL_DEVICE_EXTENSIONS => text(self.extensions().join(" ")),
            CL_DEVICE_EXTENSIONS_WITH_VERSION => all_of(self.extensions(), version_of),
            CL_DEVICE_AVAILABLE => boolean(true),
            CL_DEVICE_COMPILER_AVAILABLE => boolean(true),
            CL_DEVICE_LINKER_AVAILABLE => boolean(true),
            CL_DEVICE_REFERENCE_COUNT => uint(1),
            _ => return None,
        })
    }

    fn execution(&self, name: cl_device_info) -> Option<Answer> {
        let threads = self.settings.threads.get();
        Some(match name {
            CL_DEVICE_MAX_COMPUTE_UNITS => uint(threads.try_into().unwrap_or(u32::MAX)),
            // The model has no clock, but programs divide by this.
            CL_DEVICE_MAX_CLOCK_FREQUENCY => uint(1000),
            CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS => uint(3),
            CL_DEVICE_MAX_WORK_ITEM_SIZES => list(&[limits::REQUIRED_GROUP; 3]),
            CL_DEVICE_MAX_WORK_GROUP_SIZE => size(limits::GROUP),
            CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => size(self.wave()),
            CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT => boolean(true),
            CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT => boolean(true),
            CL_DEVICE_MAX_NUM_SUB_GROUPS => uint((limits::GROUP / self.wave()) as u32),
            CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS => boolean(false),
            CL_DEVICE_MAX_PARAMETER_SIZE => size(1024),
            CL_DEVICE_PRINTF_BUFFER_SIZE => size(limits::PRINTF_BUFFER),
            CL_DEVICE_EXECUTION_CAPABILITIES => ulong(CL_EXEC_KERNEL),
            CL_DEVICE_QUEUE_ON_HOST_PROPERTIES => {
                ulong(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)
            }
            CL_DEVICE_PROFILING_TIMER_RESOLUTION => size(1),
            CL_DEVICE_PREFERRED_INTEROP_USER_SYNC => boolean(true),
            _ => return None,
        })
    }

    fn arithmetic(&self, name: cl_device_info) -> Option<Answer> {
        Some(match name {
            CL_DEVICE_SINGLE_FP_CONFIG => ulong(IEEE_754 | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
            CL_DEVICE_DOUBLE_FP_CONFIG | CL_DEVICE_HALF_FP_CONFIG => ulong(IEEE_754),
            // A lane has 32 bits.
            CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR | CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR => uint(4),
            CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT | CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT => uint(2),
            CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT
            | CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG
            | CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF
            | CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT
            | CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE
            | CL_DEVICE_NATIVE_VECTOR_WIDTH_INT
            | CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG
            | CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF
            | CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT
            | CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE => uint(1),
            _ => return None,
        })
    }

    fn memory(&self, name: cl_device_info) -> Option<Answer> {
        Some(match name {
            CL_DEVICE_ADDRESS_BITS => uint(64),
            CL_DEVICE_ENDIAN_LITTLE => boolean(true),
            CL_DEVICE_GLOBAL_MEM_SIZE => ulong(limits::MEMORY as u64),
            CL_DEVICE_MAX_MEM_ALLOC_SIZE => ulong(limits::ALLOCATION as u64),
            CL_DEVICE_MEM_BASE_ADDR_ALIGN => uint(limits::ALIGNMENT as u32 * u8::BITS),
            CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE => uint(limits::ALIGNMENT as u32),
            CL_DEVICE_GLOBAL_MEM_CACHE_TYPE => uint(CL_NONE),
            CL_DEVICE_GLOBAL_MEM_CACHE_SIZE => ulong(0),
            CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE => uint(64),
            CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE => ulong(limits::ALLOCATION as u64),
            CL_DEVICE_MAX_CONSTANT_ARGS => uint(8),
            CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE => size(1 << 16),
            CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE => size(1 << 16),
            CL_DEVICE_LOCAL_MEM_TYPE => uint(CL_LOCAL),
            CL_DEVICE_LOCAL_MEM_SIZE => ulong(self.gpu().local_memory() as u64),
            CL_DEVICE_ERROR_CORRECTION_SUPPORT => boolean(false),
            CL_DEVICE_HOST_UNIFIED_MEMORY => boolean(false),
            CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT => boolean(true),
            CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES => ulong(ATOMICS),
            CL_DEVICE_ATOMIC_FENCE_CAPABILITIES => {
                ulong(ATOMICS | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM)
            }
            // 0 is the type's own size.
            CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT
            | CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT
            | CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT => uint(0),
            _ => return None,
        })
    }

    fn images(&self, name: cl_device_info) -> Option<Answer> {
        let most = |limit: usize| if self.has_images() { limit } else { 0 };
        Some(match name {
            CL_DEVICE_IMAGE_SUPPORT => boolean(self.has_images()),
            CL_DEVICE_IMAGE2D_MAX_WIDTH | CL_DEVICE_IMAGE2D_MAX_HEIGHT => {
                size(most(limits::IMAGE_SIDE))
            }
            CL_DEVICE_IMAGE3D_MAX_WIDTH
            | CL_DEVICE_IMAGE3D_MAX_HEIGHT
            | CL_DEVICE_IMAGE3D_MAX_DEPTH => size(most(limits::IMAGE_3D_SIDE)),
            CL_DEVICE_IMAGE_MAX_ARRAY_SIZE => size(most(limits::IMAGE_LAYERS)),
            CL_DEVICE_IMAGE_MAX_BUFFER_SIZE => size(most(limits::IMAGE_BUFFER)),
            CL_DEVICE_MAX_READ_IMAGE_ARGS => uint(most(128) as u32),
            CL_DEVICE_MAX_WRITE_IMAGE_ARGS => uint(most(64) as u32),
            CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS => uint(most(64) as u32),
            CL_DEVICE_MAX_SAMPLERS => uint(most(16) as u32),
            _ => return None,
        })
    }

    /// What OpenCL 3.0 lets a device go without.
    fn absent(&self, name: cl_device_info) -> Option<Answer> {
        Some(match name {
            CL_DEVICE_SVM_CAPABILITIES => ulong(0),

            CL_DEVICE_PIPE_SUPPORT => boolean(false),
            CL_DEVICE_MAX_PIPE_ARGS
            | CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS
            | CL_DEVICE_PIPE_MAX_PACKET_SIZE => uint(0),

            CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES | CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES => {
                ulong(0)
            }
            CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE
            | CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE
            | CL_DEVICE_MAX_ON_DEVICE_QUEUES
            | CL_DEVICE_MAX_ON_DEVICE_EVENTS => uint(0),

            CL_DEVICE_IL_VERSION | CL_DEVICE_BUILT_IN_KERNELS => text(""),
            CL_DEVICE_ILS_WITH_VERSION | CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION => nothing(),

            // 2D images over buffers.
            CL_DEVICE_IMAGE_PITCH_ALIGNMENT | CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT => uint(0),

            CL_DEVICE_PARENT_DEVICE => null(),
            CL_DEVICE_PARTITION_MAX_SUB_DEVICES => uint(0),
            CL_DEVICE_PARTITION_PROPERTIES | CL_DEVICE_PARTITION_TYPE => list(&[0isize]),
            CL_DEVICE_PARTITION_AFFINITY_DOMAIN => ulong(0),
            _ => return None,
        })
    }
}
