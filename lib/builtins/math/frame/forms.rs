//! What the kinds of function have in common: their types, their names, and a handle to call them.

use crate::builtins::prelude::*;

pub const HALF2: Ty = F16.x(2);

/// The types of the `__ocml_*` forms. Each comes after those that its form may call.
pub const OCML_TYPES: &[Ty] = &[F32, F64, F16, HALF2];

/// [`OCML_TYPES`] without the vector.
pub const SCALAR_TYPES: &[Ty] = &[F32, F64, F16];

pub fn ocml_name(name: &str, ty: Ty) -> String {
    format!("__ocml_{name}_{}", ty.suffix())
}

/// The widths of the pieces, which are the functions that OpenCL's overloads on vectors call.
pub const PIECE_LANES: [u32; 3] = [2, 3, 4];

pub fn piece_name(name: &str, ty: Ty) -> String {
    format!("__gcnlib_{name}_{}", ty.suffix())
}

/// A parameter or a result, in terms of the floating-point type that a form is for.
#[derive(Clone, Copy)]
pub enum Slot {
    Real,
    Int,
}

impl Slot {
    pub fn at(self, real: Ty) -> Ty {
        match self {
            Slot::Real => real,
            Slot::Int => real.of(I32),
        }
    }
}

/// A function's heading in OpenCL, from which those of its `__ocml_*` forms follow.
pub struct Names {
    name: &'static str,
    pub opencl: Heading,
}

impl Names {
    pub fn new(name: &'static str, params: &[&'static str], doc: &'static str) -> Names {
        let opencl = heading(name, params, doc);
        Names { name, opencl }
    }

    pub fn ocml(&self, ty: Ty) -> Heading {
        self.opencl.named(ocml_name(self.name, ty))
    }
}

/// Where the `half` form comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum HalfForm {
    /// The formula is given a `half`.
    OwnFormula,
    /// It rounds the result of the `float` form, and the formula never sees a `half`.
    RoundedFloat,
}

/// The scalar `__ocml_*` functions of one name.
#[derive(Clone, Copy, Default)]
pub struct Ocml {
    half: Option<Function>,
    float: Option<Function>,
    double: Option<Function>,
}

impl Ocml {
    /// Keeps `function` as the one for `ty`, if that is a scalar.
    pub fn keep(&mut self, ty: Ty, function: Function) {
        match ty {
            F16 => self.half = Some(function),
            F32 => self.float = Some(function),
            F64 => self.double = Some(function),
            _ => {}
        }
    }

    pub fn without_half(self) -> Ocml {
        Ocml { half: None, ..self }
    }

    /// The one for `ty`, if that is a scalar and has one.
    pub fn get(self, ty: Ty) -> Option<Function> {
        match ty {
            F16 => self.half,
            F32 => self.float,
            F64 => self.double,
            _ => None,
        }
    }

    /// The one for the scalar type `ty`, which must have one.
    #[track_caller]
    pub fn of(self, ty: Ty) -> Function {
        self.get(ty).expect("the function exists for this type")
    }

    /// Calls the one for the type of the first argument, once for each lane.
    pub fn call<const N: usize>(self, args: [Val; N]) -> Val {
        let function = self.of(args[0].ty.scalar());
        lanewise(args, |lanes| function.call(lanes))
    }
}
