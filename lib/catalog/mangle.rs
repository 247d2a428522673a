//! OpenCL's overloads are named as in the Itanium C++ ABI.

use std::fmt::Write;

use crate::emit::{
    BOOL, Element, F16, F32, F64, I8, I16, I32, I64, Named, Pointer, Space, Ty, U8, U16, U32, U64,
    VOID,
};

/// How a pointer to the generic address space is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Generic {
    /// `Pf`, from clang 22 on.
    Bare,
    /// `PU3AS0f`, in clang 19.
    Numbered,
}

pub(super) fn mangle(name: &str, params: &[Ty], generic: Generic) -> String {
    let mut mangler = Mangler {
        text: format!("_Z{}{name}", name.len()),
        seen: Vec::new(),
        generic,
    };
    for &param in if params.is_empty() { &[VOID] } else { params } {
        mangler.ty(param);
    }
    mangler.text
}

/// A part of a type that is written out once and referred to afterwards.
#[derive(PartialEq)]
enum Part {
    Whole(Ty),
    /// What this pointer points at, with all its qualifiers.
    Qualified(Ty),
    Atomic(Ty),
}

struct Mangler {
    text: String,
    seen: Vec<Part>,
    generic: Generic,
}

impl Mangler {
    /// Refers to `part` if it has been written before, as `S_`, `S0_`, `S1_` and so on. Otherwise
    /// `spell` writes it.
    fn part(&mut self, part: Part, spell: impl FnOnce(&mut Self)) {
        match self.seen.iter().position(|seen| *seen == part) {
            Some(0) => self.text += "S_",
            Some(index) => {
                let digit = char::from_digit(index as u32 - 1, 36)
                    .expect("at most 37 parts")
                    .to_ascii_uppercase();
                write!(self.text, "S{digit}_").unwrap()
            }
            None => {
                spell(self);
                self.seen.push(part);
            }
        }
    }

    fn ty(&mut self, ty: Ty) {
        match (ty.pointer, ty.element) {
            (Some(pointer), _) => self.part(Part::Whole(ty), |m| m.pointer(ty, pointer)),
            (_, Element::Named(named)) if named.mangled == Named::ATOMIC => self.atomic(named.repr),
            (_, Element::Named(Named { mangled, .. })) => self.part(Part::Whole(ty), |m| {
                write!(m.text, "{}{mangled}", mangled.len()).unwrap()
            }),
            _ if ty.lanes() > 1 => self.part(Part::Whole(ty), |m| {
                write!(m.text, "Dv{}_{}", ty.lanes(), code(ty.scalar())).unwrap()
            }),
            _ => self.text += code(ty),
        }
    }

    fn atomic(&mut self, value: Ty) {
        self.part(Part::Atomic(value), |m| {
            write!(m.text, "U7_Atomic{}", code(value)).unwrap()
        })
    }

    fn pointer(&mut self, ty: Ty, pointer: Pointer) {
        self.text += "P";
        let mut qualifiers = String::new();
        if pointer.space != Space::Generic || self.generic == Generic::Numbered {
            write!(qualifiers, "U3AS{}", pointer.space as u32).unwrap();
        }
        if pointer.to_volatile {
            qualifiers.push('V');
        }
        if pointer.to_const {
            qualifiers.push('K');
        }
        let pointee = ty.pointee().unwrap();
        let unqualified = |m: &mut Self| {
            if pointer.to_atomic {
                m.atomic(pointee)
            } else {
                m.ty(pointee)
            }
        };
        // Clang counts this part also for a bare generic pointer, which has no qualifier to write.
        self.part(Part::Qualified(ty), |m| {
            m.text += &qualifiers;
            unqualified(m)
        })
    }
}

fn code(scalar: Ty) -> &'static str {
    match scalar {
        VOID => "v",
        BOOL => "b",
        I8 => "c",
        U8 => "h",
        I16 => "s",
        U16 => "t",
        I32 => "i",
        U32 => "j",
        I64 => "l",
        U64 => "m",
        F16 => "Dh",
        F32 => "f",
        F64 => "d",
        _ => panic!("an overload cannot take {scalar}"),
    }
}

/// Each expected name is one that clang wrote: clang 19 for `Numbered`, and clang 22 for `Bare`.
#[cfg(test)]
mod tests {
    use super::{Generic, mangle};
    use crate::emit::{
        BOOL, F16, F32, F64, I8, I16, I32, I64, Named, Space, Ty, U8, U16, U32, U64, VOID,
    };

    const ORDER: Ty = Ty::named(&Named {
        source: "memory_order",
        mangled: "memory_order",
        repr: U32,
    });

    fn bare(params: &[Ty]) -> String {
        mangle("f", params, Generic::Bare)
    }

    fn numbered(params: &[Ty]) -> String {
        mangle("f", params, Generic::Numbered)
    }

    #[test]
    fn scalars_are_always_written_out() {
        assert_eq!(bare(&[]), "_Z1fv");
        assert_eq!(
            bare(&[BOOL, I8, U8, I16, U16, I32, U32, I64, U64]),
            "_Z1fbchstijlm"
        );
        assert_eq!(bare(&[F16, F16, F32, F64]), "_Z1fDhDhfd");
    }

    #[test]
    fn a_repeated_type_refers_to_its_first_use() {
        let [a, b, c] = [F32.x(4), I32.x(4), F16.x(16)];
        assert_eq!(bare(&[a, b, c, c, b, a]), "_Z1fDv4_fDv4_iDv16_DhS1_S0_S_");
        assert_eq!(bare(&[a, a.ptr(Space::Private)]), "_Z1fDv4_fPU3AS5S_");
    }

    #[test]
    fn references_count_in_base_36() {
        let vectors = [I8, U8, I16].map(|t| [2, 3, 4, 8].map(|lanes| t.x(lanes)));
        let params = [vectors.as_flattened(), &[I16.x(4), I16.x(8)]].concat();
        assert!(bare(&params).ends_with("Dv8_sS9_SA_"));
    }

    #[test]
    fn qualifiers_follow_the_address_space() {
        let params = [
            F32.const_ptr(Space::Constant),
            I32.volatile_ptr(Space::Local),
            VOID.ptr(Space::Global),
        ];
        assert_eq!(bare(&params), "_Z1fPU3AS4KfPU3AS3ViPU3AS1v");
    }

    #[test]
    fn a_generic_pointer_is_two_parts_in_both_spellings() {
        let pointer = F32.ptr(Space::Generic);
        assert_eq!(bare(&[pointer, pointer]), "_Z1fPfS0_");
        assert_eq!(numbered(&[pointer, pointer]), "_Z1fPU3AS0fS0_");
    }

    #[test]
    fn an_atomic_type_is_a_part_of_its_own() {
        let params = [
            I32.atomic_ptr(Space::Generic),
            I32.ptr(Space::Generic),
            ORDER,
            ORDER,
        ];
        assert_eq!(bare(&params), "_Z1fPVU7_AtomiciPi12memory_orderS4_");
        assert_eq!(
            numbered(&params),
            "_Z1fPU3AS0VU7_AtomiciPU3AS0i12memory_orderS4_"
        );
    }
}
