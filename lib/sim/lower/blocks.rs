//! The kernels that clang makes of enqueued blocks. Each gets a handle, as from the back end.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use inkwell::AddressSpace;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::types::BasicTypeEnum;
use inkwell::values::FunctionValue;

use crate::llvm;
use crate::llvm::kernel::{is_block, take_block_handle};
use crate::target::Space;

/// The kernel of a block.
pub(in crate::sim) struct Block {
    pub symbol: String,
    /// The variable that the runtime fills when it loads the program.
    pub handle: String,
    /// The size of its first argument, which is the block with its captures.
    pub literal_bytes: usize,
    members: Vec<Member>,
    /// The number of its other arguments, which point to local memory.
    pub local_arguments: usize,
}

/// What the loader writes into a block's handle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::sim) struct Handle {
    kernel: u64,
    private_bytes: u32,
    local_bytes: u32,
}

impl Handle {
    /// The model needs no such figure. A packet must still pass on what the handle says.
    pub const PRIVATE_BYTES: u32 = 48;

    /// For a kernel whose variables take `local_bytes`. Its object is the handle's own `address`.
    pub fn new(address: u64, local_bytes: usize) -> Handle {
        Handle {
            kernel: address,
            private_bytes: Handle::PRIVATE_BYTES,
            local_bytes: local_bytes.try_into().unwrap_or(u32::MAX),
        }
    }
}

/// A number, vector or pointer in a literal.
struct Member {
    bytes: Range<usize>,
    /// A packed pointer has eight bytes in any address space.
    packed_size: usize,
}

impl Block {
    /// `literal`, as it lies in the GPU's memory, in the form that a call takes.
    pub fn pack(&self, literal: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        for member in &self.members {
            let end = packed.len() + member.packed_size;
            packed.extend(&literal[member.bytes.clone()]);
            packed.resize(end, 0);
        }
        packed
    }
}

fn members(ty: BasicTypeEnum, start: u64, layout: &TargetData) -> Vec<Member> {
    let parts: Vec<(BasicTypeEnum, u64)> = match ty {
        BasicTypeEnum::StructType(whole) => {
            let offsets = (0..).map_while(|index| layout.offset_of_element(&whole, index));
            whole.get_field_types_iter().zip(offsets).collect()
        }
        BasicTypeEnum::ArrayType(whole) => {
            let element = whole.get_element_type();
            let stride = layout.get_abi_size(&element);
            let offsets = (0..whole.len()).map(|index| u64::from(index) * stride);
            offsets.map(|offset| (element, offset)).collect()
        }
        _ => {
            let size = layout.get_store_size(&ty) as usize;
            return vec![Member {
                bytes: start as usize..start as usize + size,
                packed_size: if ty.is_pointer_type() { 8 } else { size },
            }];
        }
    };
    let of_part = |(part, offset)| members(part, start + offset, layout);
    parts.into_iter().flat_map(of_part).collect()
}

/// Up to clang 20, the IR has the kernel's own address where its handle's is meant.
fn add_handle(module: &Module, kernel: FunctionValue) -> String {
    let kernel = kernel.as_global_value();
    let ty = module.get_context().i64_type().array_type(2);
    let space = AddressSpace::from(Space::Global as u16);
    let name = format!("{}.runtime.handle", llvm::name(kernel));
    let handle = module.add_global(ty, Some(space), &name);
    handle.set_initializer(&ty.const_zero());
    handle.set_externally_initialized(true);
    handle.set_linkage(Linkage::Internal);
    let address = kernel.as_pointer_value();
    let generic = (handle.as_pointer_value()).const_address_space_cast(address.get_type());
    address.replace_all_uses_with(generic);
    llvm::name(handle)
}

pub(in crate::sim) fn find_blocks(module: &Module) -> Vec<Block> {
    let layout = TargetData::create(&module.get_data_layout().as_str().to_string_lossy());
    let describe = |kernel: FunctionValue| {
        let literal = kernel.get_first_param()?.get_type();
        Some(Block {
            symbol: llvm::name(kernel.as_global_value()),
            handle: take_block_handle(module, kernel).unwrap_or_else(|| add_handle(module, kernel)),
            literal_bytes: layout.get_abi_size(&literal) as usize,
            members: members(literal, 0, &layout),
            local_arguments: kernel.count_params() as usize - 1,
        })
    };
    let kernels = module.get_functions().filter(|&it| is_block(module, it));
    kernels.filter_map(describe).collect()
}
