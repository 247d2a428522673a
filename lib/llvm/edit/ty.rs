//! The shapes and sizes of types.

use inkwell::targets::TargetData;
use llvm_sys::target::{LLVMABISizeOfType, LLVMStoreSizeOfType};
use llvm_sys::{LLVMTypeKind, core as ffi};

use crate::llvm::types::Type;

/// What a type is, or for a vector what its lanes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Void,
    /// With its width in bits.
    Integer(u32),
    Half,
    BFloat,
    Float,
    Double,
    /// With its address space.
    Pointer(u32),
    Other,
}

impl<'c> Type<'c> {
    pub fn scalar(self) -> Scalar {
        use LLVMTypeKind::*;
        // SAFETY: each question is asked of the kind of type that it is for.
        unsafe {
            match self.kind() {
                LLVMVoidTypeKind => Scalar::Void,
                LLVMIntegerTypeKind => Scalar::Integer(ffi::LLVMGetIntTypeWidth(self.raw())),
                LLVMHalfTypeKind => Scalar::Half,
                LLVMBFloatTypeKind => Scalar::BFloat,
                LLVMFloatTypeKind => Scalar::Float,
                LLVMDoubleTypeKind => Scalar::Double,
                LLVMPointerTypeKind => Scalar::Pointer(ffi::LLVMGetPointerAddressSpace(self.raw())),
                LLVMVectorTypeKind => Type::new(ffi::LLVMGetElementType(self.raw())).scalar(),
                _ => Scalar::Other,
            }
        }
    }

    pub fn is_void(self) -> bool {
        self.kind() == LLVMTypeKind::LLVMVoidTypeKind
    }

    /// Whether it is a float of any format, or a vector of them.
    pub(super) fn is_float(self) -> bool {
        self.float_bits().is_some()
    }

    /// The width of a float of any format, or of the lanes of a vector of them.
    pub fn float_bits(self) -> Option<u32> {
        use LLVMTypeKind::*;
        match self.kind() {
            LLVMVectorTypeKind => self.parts()[0].float_bits(),
            LLVMHalfTypeKind | LLVMBFloatTypeKind => Some(16),
            LLVMFloatTypeKind => Some(32),
            LLVMDoubleTypeKind => Some(64),
            LLVMX86_FP80TypeKind => Some(80),
            LLVMFP128TypeKind | LLVMPPC_FP128TypeKind => Some(128),
            _ => None,
        }
    }

    /// The width of an integer, or of the lanes of a vector of them.
    pub fn integer_bits(self) -> Option<u32> {
        match self.scalar() {
            Scalar::Integer(bits) => Some(bits),
            _ => None,
        }
    }

    /// The number of lanes, if it is a vector.
    pub fn lanes(self) -> Option<u32> {
        let is_vector = self.kind() == LLVMTypeKind::LLVMVectorTypeKind;
        // SAFETY: it is a vector.
        is_vector.then(|| unsafe { ffi::LLVMGetVectorSize(self.raw()) })
    }

    /// The type with this one's number of lanes, each of which is a `lane`.
    pub fn with_lane(self, lane: Type<'c>) -> Type<'c> {
        assert!(lane.lanes().is_none() && !matches!(lane.scalar(), Scalar::Void | Scalar::Other));
        match self.lanes() {
            // SAFETY: `lane` is a number or a pointer, and a vector has at least one lane.
            Some(lanes) => unsafe { Type::new(ffi::LLVMVectorType(lane.raw(), lanes)) },
            None => lane,
        }
    }

    /// The members of a structure or an array.
    pub fn members(self) -> Option<Vec<Type<'c>>> {
        match self.array_length() {
            Some(length) => Some(self.parts().repeat(length as usize)),
            None => (self.kind() == LLVMTypeKind::LLVMStructTypeKind).then(|| self.parts()),
        }
    }

    /// The array or structure that has what `change` makes of each member. Any other type is itself.
    pub fn map_members(self, change: impl Fn(Type<'c>) -> Type<'c>) -> Type<'c> {
        let is_structure = self.kind() == LLVMTypeKind::LLVMStructTypeKind;
        if !is_structure && self.array_length().is_none() {
            return self;
        }
        let parts = self.parts();
        let changed: Vec<Type> = parts.iter().copied().map(change).collect();
        if changed == parts {
            return self;
        }
        assert!(changed.iter().all(|part| part.is_sized()));
        let mut raw: Vec<_> = changed.into_iter().map(Type::raw).collect();
        // SAFETY: the members have sizes and are of this context. What is no array is a structure.
        unsafe {
            Type::new(match self.array_length() {
                Some(length) => ffi::LLVMArrayType2(raw[0], length),
                None => ffi::LLVMStructTypeInContext(
                    ffi::LLVMGetTypeContext(self.raw()),
                    raw.as_mut_ptr(),
                    raw.len() as u32,
                    ffi::LLVMIsPackedStruct(self.raw()),
                ),
            })
        }
    }

    /// The member `index`, if this is a structure or an array that has it.
    pub(super) fn member(self, index: u32) -> Option<Type<'c>> {
        match self.array_length() {
            Some(length) => (u64::from(index) < length).then(|| self.parts()[0]),
            None => self.members()?.get(index as usize).copied(),
        }
    }

    pub fn is_sized(self) -> bool {
        // SAFETY: any type may be asked.
        unsafe { ffi::LLVMTypeIsSized(self.raw()) != 0 }
    }

    /// The bytes that a store writes.
    pub fn stored_size(self, layout: &TargetData) -> u64 {
        assert!(self.is_sized());
        // SAFETY: the type has a size.
        unsafe { LLVMStoreSizeOfType(layout.as_mut_ptr(), self.raw()) }
    }

    /// The distance between the elements of an array.
    pub fn allocated_size(self, layout: &TargetData) -> u64 {
        assert!(self.is_sized());
        // SAFETY: the type has a size.
        unsafe { LLVMABISizeOfType(layout.as_mut_ptr(), self.raw()) }
    }
}
