//! The queries about a kernel.

use gcnlib::Space;
use gcnlib::sim::kernel::{Access, Kind, Qualifier};
use opencl_sys::*;

use super::range::{largest_group, required_group};
use super::{Argument, Kernel};
use crate::answer::{Answer, list, size, text, uint, ulong};
use crate::error::{Result, require};
use crate::handle::{Handle, Object};

const QUALIFIERS: [(Qualifier, cl_kernel_arg_type_qualifier); 4] = [
    (Qualifier::Const, CL_KERNEL_ARG_TYPE_CONST),
    (Qualifier::Restrict, CL_KERNEL_ARG_TYPE_RESTRICT),
    (Qualifier::Volatile, CL_KERNEL_ARG_TYPE_VOLATILE),
    (Qualifier::Pipe, CL_KERNEL_ARG_TYPE_PIPE),
];

impl Object for Kernel {
    const INVALID: cl_int = CL_INVALID_KERNEL;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_kernel_info) -> Result<Answer> {
        Ok(match name {
            CL_KERNEL_FUNCTION_NAME => text(self.signature().symbol()),
            CL_KERNEL_NUM_ARGS => uint(self.signature().params().len() as u32),
            CL_KERNEL_REFERENCE_COUNT => self.handle.reference_count(),
            CL_KERNEL_CONTEXT => self.context().handle().answer(),
            CL_KERNEL_PROGRAM => self.attachment.program.handle().answer(),
            CL_KERNEL_ATTRIBUTES => text(self.signature().attributes()),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}

impl Kernel {
    pub fn argument_info(&self, index: usize, name: cl_kernel_arg_info) -> Result<Answer> {
        let param = self.param(index)?;
        let is_told = self.attachment.program.describes_arguments();
        require(is_told, CL_KERNEL_ARG_INFO_NOT_AVAILABLE)?;
        Ok(match name {
            CL_KERNEL_ARG_NAME => text(param.name().unwrap_or_default()),
            CL_KERNEL_ARG_TYPE_NAME => text(param.type_name()),
            CL_KERNEL_ARG_ADDRESS_QUALIFIER => uint(match param.kind() {
                Kind::Pointer { space, .. } => match space {
                    Space::Local => CL_KERNEL_ARG_ADDRESS_LOCAL,
                    Space::Constant => CL_KERNEL_ARG_ADDRESS_CONSTANT,
                    _ => CL_KERNEL_ARG_ADDRESS_GLOBAL,
                },
                Kind::Image(_) => CL_KERNEL_ARG_ADDRESS_GLOBAL,
                _ => CL_KERNEL_ARG_ADDRESS_PRIVATE,
            }),
            CL_KERNEL_ARG_ACCESS_QUALIFIER => uint(match param.access() {
                Some(Access::ReadOnly) => CL_KERNEL_ARG_ACCESS_READ_ONLY,
                Some(Access::WriteOnly) => CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
                Some(Access::ReadWrite) => CL_KERNEL_ARG_ACCESS_READ_WRITE,
                None => CL_KERNEL_ARG_ACCESS_NONE,
            }),
            CL_KERNEL_ARG_TYPE_QUALIFIER => {
                let present = QUALIFIERS.iter().filter(|(it, _)| param.is(*it));
                ulong(present.map(|&(_, bit)| u64::from(bit)).sum())
            }
            _ => return Err(CL_INVALID_VALUE),
        })
    }

    pub fn group_info(&self, name: cl_kernel_work_group_info) -> Result<Answer> {
        let signature = self.signature();
        Ok(match name {
            CL_KERNEL_WORK_GROUP_SIZE => size(largest_group(signature)),
            CL_KERNEL_COMPILE_WORK_GROUP_SIZE => list(&required_group(signature).unwrap_or([0; 3])),
            CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => size(self.context().device.wave()),
            CL_KERNEL_LOCAL_MEM_SIZE => ulong(self.local_bytes() as u64),
            // Only the back end knows what does not fit the registers.
            CL_KERNEL_PRIVATE_MEM_SIZE => ulong(0),
            _ => return Err(CL_INVALID_VALUE),
        })
    }

    /// `input` is a group's size, or a number of sub-groups. A group's size in the answer has so many
    /// `dimensions`.
    pub fn sub_group_info(&self, name: u32, input: &[usize], dimensions: usize) -> Result<Answer> {
        let wave = self.context().device.wave();
        let largest = largest_group(self.signature());
        let items = || {
            require(!input.is_empty(), CL_INVALID_VALUE)?;
            let product = input
                .iter()
                .try_fold(1, |all: usize, &it| all.checked_mul(it));
            product.ok_or(CL_INVALID_VALUE)
        };
        Ok(match (name, input) {
            (CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, _) => size(items()?.min(wave)),
            (CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, _) => size(items()?.div_ceil(wave)),
            (CL_KERNEL_MAX_NUM_SUB_GROUPS, _) => size(largest.div_ceil(wave)),
            (CL_KERNEL_COMPILE_NUM_SUB_GROUPS, _) => size(0),
            (CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, &[count]) => {
                let group = match required_group(self.signature()) {
                    Some(group) if largest.div_ceil(wave) == count => group,
                    None if (1..=largest / wave).contains(&count) => [count * wave, 1, 1],
                    _ => [0; 3],
                };
                list(&group[..dimensions.clamp(1, 3)])
            }
            _ => return Err(CL_INVALID_VALUE),
        })
    }

    /// Its own variables, and the arguments that have been set.
    fn local_bytes(&self) -> usize {
        let executable = &self.attachment.executable;
        let own = executable.local_bytes(self.signature().symbol());
        let arguments = self.arguments.lock();
        arguments.iter().fold(own, |sum, argument| match argument {
            Some(Argument::Local(bytes)) => sum.saturating_add(*bytes),
            _ => sum,
        })
    }
}
