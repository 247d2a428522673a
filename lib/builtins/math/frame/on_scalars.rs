//! Functions whose formula takes scalars.

use super::forms::{HalfForm, Names, OCML_TYPES, Ocml, PIECE_LANES, Slot, piece_name};
use super::inlining::{are_constant, discounted_if};
use crate::builtins::math::number::round_to_half;
use crate::builtins::prelude::*;
use crate::builtins::shared::widen_half;

/// A function whose formula stands once for each scalar type, in its `__ocml_*` form. Every other
/// form calls those. Its parameters and result are real unless it is told otherwise.
#[must_use]
pub struct OnScalars<const N: usize> {
    names: Names,
    params: [Slot; N],
    result: Slot,
    types: &'static [Ty],
    half: HalfForm,
    is_short: Option<IsShort<N>>,
}

/// Whether a formula takes a short form if its last argument is this constant. It must work on whole
/// vectors, since the inliner does not evaluate a lane of one.
pub type IsShort<const N: usize> = fn([Val; N]) -> Val;

impl<const N: usize> OnScalars<N> {
    pub fn new(name: &'static str, params: [&'static str; N], doc: &'static str) -> Self {
        OnScalars {
            names: Names::new(name, &params, doc),
            params: [Slot::Real; N],
            result: Slot::Real,
            types: OCML_TYPES,
            half: HalfForm::OwnFormula,
            is_short: None,
        }
    }

    pub fn taking(self, params: [Slot; N]) -> Self {
        Self { params, ..self }
    }

    pub fn giving(self, result: Slot) -> Self {
        Self { result, ..self }
    }

    /// Only `types` have an `__ocml_*` form.
    pub fn types(self, types: &'static [Ty]) -> Self {
        Self { types, ..self }
    }

    /// See [`HalfForm::RoundedFloat`].
    pub fn half_in_float(self) -> Self {
        let half = HalfForm::RoundedFloat;
        Self { half, ..self }
    }

    /// Has a piece of a vector inlined where the formula [is short](IsShort) in every lane.
    pub fn short_if(self, is_short: IsShort<N>) -> Self {
        let is_short = Some(is_short);
        Self { is_short, ..self }
    }

    /// Defines the `__ocml_*` forms alone, for a function that OpenCL lacks.
    pub fn define_ocml(
        &self,
        lib: &mut Catalog,
        formula: impl Fn([Val; N]) -> Val + Copy + Send + Sync + 'static,
    ) -> Ocml {
        let mut ocml = Ocml::default();
        for &t in self.types {
            let heading = self.names.ocml(t);
            let params = self.params.map(|param| param.at(t));
            let result = self.result.at(t);
            let function = if t.lanes() > 1 {
                lib.define(&heading, params, result, move |args| ocml.call(args))
            } else if t == F16 && self.half == HalfForm::RoundedFloat {
                let by_float = move |args: [Val; N]| round_to_half(ocml.call(args.map(widen_half)));
                lib.define(&heading, params, result, by_float)
            } else {
                lib.define(&heading, params, result, formula)
            };
            ocml.keep(t, function);
        }
        ocml
    }

    /// Defines the `__ocml_*` forms and OpenCL's overloads.
    pub fn define(
        &self,
        lib: &mut Catalog,
        formula: impl Fn([Val; N]) -> Val + Copy + Send + Sync + 'static,
    ) -> Ocml {
        let ocml = self.define_ocml(lib, formula);
        for scalar in FLOATS {
            let mut piece = None;
            for t in gentypes([scalar]) {
                // The widths ascend, so the wide overloads get the piece of four lanes.
                if scalar != F16 && PIECE_LANES.contains(&t.lanes()) {
                    piece = Some((self.define_piece(lib, ocml, t), t.lanes()));
                }
                let params = self.params.map(|param| param.at(t));
                let forward = move |args| match piece {
                    Some((piece, lanes)) => by_pieces(piece, lanes, args),
                    None => ocml.call(args),
                };
                let function = lib.overload(&self.names.opencl, params, self.result.at(t), forward);
                lib.mark(function, Mark::NoBuiltin);
            }
        }
        ocml
    }

    /// Defines the function that the overloads call for each `t` of their lanes. Those are always
    /// inlined, while this one stays a call if its copies of the formula are too long. It is inlined
    /// all the same where constants shorten it.
    fn define_piece(&self, lib: &mut Catalog, ocml: Ocml, t: Ty) -> Function {
        /// About the cost of the longest formula that LLVM inlines into a piece.
        const LANE_DISCOUNT: u32 = 1000;

        let opencl = &self.names.opencl;
        let heading = opencl.named(piece_name(opencl.name(), t));
        let params = self.params.map(|param| param.at(t));
        let is_short = self.is_short;
        let forward = move |mut args: [Val; N]| {
            let mut folds = are_constant(&args);
            if let Some(is_short) = is_short {
                // The select is a constant if every lane is short.
                folds |= are_constant(&[select(is_short(args), 0, args[0]), args[N - 1]]);
            }
            // The discount comes first, since the inliner stops counting at its threshold.
            args[0] = discounted_if(folds, args[N - 1], t.lanes() * LANE_DISCOUNT, args[0]);
            ocml.call(args)
        };
        let piece = lib.define_in(Home::Opencl, &heading, params, self.result.at(t), forward);
        if is_short.is_some() {
            // The inliner cannot see a constant behind a freeze. Clang marks every argument of an
            // overload `noundef`, so the piece may assume it too.
            lib.mark(piece, Mark::NoUndef(N as u32 - 1));
        }
        piece
    }
}

/// Calls `piece` for each `lanes` lanes of `args`.
fn by_pieces<const N: usize>(piece: Function, lanes: u32, args: [Val; N]) -> Val {
    let call = |first| piece.call(args.map(|arg| arg.slice(first..first + lanes)));
    let firsts = (0..args[0].ty.lanes()).step_by(lanes as usize);
    vector(firsts.map(call).flat_map(Val::lanes))
}

/// For a function that OpenCL has only for `float`: defines the overload on scalars with the body
/// `scalar`, and those on vectors, which call it. LLVM knows these names, and would put the slow,
/// exact operation in place of some.
pub fn define_float_overloads<const N: usize>(
    lib: &mut Catalog,
    heading: &Heading,
    params: [Slot; N],
    scalar: impl Fn([Val; N]) -> Val + Send + Sync + 'static,
) {
    let scalar = lib.overload(heading, params.map(|param| param.at(F32)), F32, scalar);
    lib.mark(scalar, Mark::NoBuiltin);
    let call = move |lanes: [Val; N]| scalar.call(lanes);
    for t in VECTOR_WIDTHS.map(|lanes| F32.x(lanes)) {
        let params = params.map(|param| param.at(t));
        let function = lib.overload(heading, params, t, move |args| lanewise(args, call));
        lib.mark(function, Mark::NoBuiltin);
    }
}
