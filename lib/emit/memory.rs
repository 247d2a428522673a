//! Pointers, loads and stores, and the memory that the library owns.

use std::ops::Range;

use inkwell::AddressSpace;
use inkwell::values::{
    BasicMetadataValueEnum, BasicValueEnum, InstructionOpcode, InstructionValue, UnnamedAddress,
};

use super::intrinsic::intrinsic;
use super::ty::{BOOL, I32, I64, Ty, U8, U64, VOID};
use super::val::{Operand, Val};
use crate::llvm::{self, Scope};
use crate::target::Space;

/// A constant array, made once in each file that uses it.
pub(crate) fn table<T: Operand>(
    name: &str,
    element: Ty,
    values: impl IntoIterator<Item = T>,
) -> Val {
    let values: Vec<Val> = values.into_iter().map(|value| value.at(element)).collect();
    variable(name, element, Space::Constant, |s| {
        llvm::constant_array(
            element.llvm(s.context),
            &values.iter().map(|value| value.get(s)).collect::<Vec<_>>(),
        )
    })
}

/// An array in local memory, or a zeroed one in global memory. Each file that names it gets its
/// own.
pub(crate) fn static_array(name: &str, element: Ty, length: u32, space: Space) -> Val {
    variable(name, element, space, |s| {
        let array = inkwell::types::BasicType::array_type(&element.llvm(s.context), length);
        // The back end refuses any other initial value for local memory.
        if space == Space::Local {
            array.get_undef().into()
        } else {
            array.const_zero().into()
        }
    })
}

fn variable(
    name: &str,
    element: Ty,
    space: Space,
    initial: impl for<'m, 'c> FnOnce(&Scope<'m, 'c>) -> BasicValueEnum<'c>,
) -> Val {
    let name = format!("__gcnlib_{name}");
    Val::build(element.ptr(space), |s| {
        let global = s.module.get_global(&name).unwrap_or_else(|| {
            let initial = initial(s);
            let global = s.module.add_global(
                initial.get_type(),
                Some(AddressSpace::from(space as u16)),
                &name,
            );
            global.set_initializer(&initial);
            global.set_alignment(element.size().max(16));
            if space == Space::Constant {
                global.set_constant(true);
                global.set_unnamed_address(UnnamedAddress::Global);
            }
            global
        });
        global.as_pointer_value().into()
    })
}

/// Room for one `ty` in private memory. The kernel's optimiser turns it into registers.
pub(crate) fn private(ty: Ty) -> Val {
    Val::build(ty.ptr(Space::Private), |s| {
        llvm::entry_alloca(s.function, ty.llvm(s.context)).into()
    })
}

impl Val {
    #[track_caller]
    pub(super) fn pointee(self) -> Ty {
        self.ty
            .pointee()
            .unwrap_or_else(|| panic!("{} is not a pointer", self.ty))
    }

    #[track_caller]
    pub(crate) fn space(self) -> Space {
        self.ty
            .space()
            .unwrap_or_else(|| panic!("{} is not a pointer", self.ty))
    }

    /// What this pointer points at.
    #[track_caller]
    pub fn load(self) -> Val {
        self.load_aligned(self.pointee().size())
    }

    #[track_caller]
    pub(crate) fn load_aligned(self, bytes: u32) -> Val {
        let ty = self.pointee();
        let loaded = Val::build(ty, |s| {
            s.builder
                .build_load(ty.llvm(s.context), self.get(s).into_pointer_value(), "")
                .unwrap()
        });
        llvm::with(|s| loaded.instruction(s).unwrap().set_alignment(bytes).unwrap());
        loaded
    }

    /// Writes `value` where this pointer points.
    #[track_caller]
    pub fn store(self, value: impl Operand) {
        self.store_aligned(value, self.pointee().size())
    }

    #[track_caller]
    pub(crate) fn store_aligned(self, value: impl Operand, bytes: u32) {
        let value = value.at(self.pointee().repr());
        llvm::with(|s| {
            self.build_store(s, value, bytes);
        })
    }

    pub(super) fn build_store<'c>(
        self,
        s: &Scope<'_, 'c>,
        value: Val,
        alignment: u32,
    ) -> InstructionValue<'c> {
        let store = s
            .builder
            .build_store(self.get(s).into_pointer_value(), value.get(s))
            .unwrap();
        store.set_alignment(alignment).unwrap();
        store
    }

    /// C's `memcpy` to this pointer.
    pub(crate) fn copy_bytes_from(self, source: Val, bytes: Val) {
        self.write_bytes("llvm.memcpy", &[self.ty, source.ty, U64], source, bytes)
    }

    /// C's `memmove` to this pointer.
    pub(crate) fn move_bytes_from(self, source: Val, bytes: Val) {
        self.write_bytes("llvm.memmove", &[self.ty, source.ty, U64], source, bytes)
    }

    /// C's `memset` of this pointer. `value` is a `uchar`.
    pub(crate) fn set_bytes(self, value: Val, bytes: Val) {
        self.write_bytes("llvm.memset", &[self.ty, U64], value, bytes)
    }

    fn write_bytes(self, name: &str, overloads: &[Ty], source: Val, bytes: Val) {
        let is_volatile = BOOL.lit(false);
        intrinsic(name, overloads, VOID, &[self, source, bytes, is_volatile]);
    }

    /// This pointer plus `index` elements, within the same object.
    #[track_caller]
    pub fn offset(self, index: impl Operand) -> Val {
        let element = self.pointee();
        // LLVM extends an index by its sign, so widen it here by its own.
        let width = if self.ty.size() == 8 { I64 } else { I32 };
        let index = index.at(index.own_type().unwrap_or(width)).cast(width);
        Val::build(self.ty, |s| {
            s.element_address(element.llvm(s.context), self.get(s), index.get(s))
        })
    }

    /// The same address as a pointer to `pointee`.
    #[track_caller]
    pub(crate) fn pointing_at(self, pointee: Ty) -> Val {
        Val::build(pointee.ptr(self.space()), |s| self.get(s))
    }

    /// A pointer to the `ty` that lies `bytes` further on.
    #[track_caller]
    pub(crate) fn field(self, bytes: impl Operand, ty: Ty) -> Val {
        self.pointing_at(U8).offset(bytes).pointing_at(ty)
    }

    /// The same object through a pointer of another address space.
    #[track_caller]
    pub(crate) fn to_space(self, space: Space) -> Val {
        if self.space() == space {
            self
        } else {
            self.convert(InstructionOpcode::AddrSpaceCast, self.pointee().ptr(space))
        }
    }

    /// The pointer as a `ulong`.
    pub(crate) fn address(self) -> Val {
        self.convert(InstructionOpcode::PtrToInt, U64)
    }

    /// The integer as a pointer of type `pointer`.
    pub(crate) fn to_pointer(self, pointer: Ty) -> Val {
        self.convert(InstructionOpcode::IntToPtr, pointer)
    }

    /// Promises that the load which has just made this value reads defined memory that no one
    /// changes.
    pub(crate) fn invariant(self) -> Val {
        self.annotate("invariant.load", &[])
            .annotate("noundef", &[])
    }

    /// Promises that the load or call which has just made this value gives one in `range`.
    pub(crate) fn in_range(self, range: Range<u64>) -> Val {
        self.annotate("range", &[self.ty.lit(range.start), self.ty.lit(range.end)])
    }

    /// Attaches metadata to the instruction that made this value, unless it was folded away.
    pub(crate) fn annotate(self, kind: &str, operands: &[Val]) -> Val {
        llvm::with(|s| {
            if let Some(instruction) = self.instruction(s) {
                let operands: Vec<BasicMetadataValueEnum> = operands
                    .iter()
                    .map(|operand| operand.get(s).into())
                    .collect();
                llvm::attach(s, instruction, kind, s.context.metadata_node(&operands));
            }
        });
        self
    }
}
