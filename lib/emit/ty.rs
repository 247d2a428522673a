//! Types, as data that can be looped over and mangled.

use std::fmt;

use inkwell::AddressSpace;
use inkwell::context::ContextRef;
use inkwell::types::{BasicType, BasicTypeEnum};

use crate::target::Space;

/// The type of a value or a parameter: a scalar, a vector, or a pointer to one. It prints as in
/// OpenCL C.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ty {
    pub(crate) element: Element,
    lanes: u32,
    pub(crate) pointer: Option<Pointer>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Element {
    Void,
    Bool,
    Signed(u32),
    Unsigned(u32),
    Float(u32),
    Named(&'static Named),
    Record(&'static [Ty]),
    Array(&'static Ty, u32),
}

/// An opaque type or an enumeration. A body sees a value of it as `repr`.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Named {
    pub source: &'static str,
    /// A name, or [`Named::ATOMIC`].
    pub mangled: &'static str,
    pub repr: Ty,
}

impl Named {
    /// In place of a mangled name: the type is mangled as the atomic type of `repr`.
    pub const ATOMIC: &str = "_Atomic";
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pointer {
    pub space: Space,
    pub to_const: bool,
    pub to_volatile: bool,
    pub to_atomic: bool,
}

macro_rules! scalars {
    ($($name:ident = $element:expr, $source:literal;)*) => {
        $(#[doc = concat!("`", $source, "`.")] pub const $name: Ty = Ty::new($element);)*
        const SCALAR_NAMES: &[(Ty, &str)] = &[$(($name, $source)),*];
    };
}

scalars! {
    VOID = Element::Void, "void";
    BOOL = Element::Bool, "bool";
    I8 = Element::Signed(8), "char";
    U8 = Element::Unsigned(8), "uchar";
    I16 = Element::Signed(16), "short";
    U16 = Element::Unsigned(16), "ushort";
    I32 = Element::Signed(32), "int";
    U32 = Element::Unsigned(32), "uint";
    I64 = Element::Signed(64), "long";
    U64 = Element::Unsigned(64), "ulong";
    F16 = Element::Float(16), "half";
    F32 = Element::Float(32), "float";
    F64 = Element::Float(64), "double";
}

pub(crate) const INTEGERS: [Ty; 8] = [I8, U8, I16, U16, I32, U32, I64, U64];
pub(crate) const FLOATS: [Ty; 3] = [F16, F32, F64];
pub(crate) const NUMBERS: [Ty; 11] = [I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64];
pub(crate) const VECTOR_WIDTHS: [u32; 5] = [2, 3, 4, 8, 16];

/// Each of `scalars`, alone and as a vector of 2, 3, 4, 8 and 16.
pub fn gentypes(scalars: impl IntoIterator<Item = Ty>) -> impl Iterator<Item = Ty> {
    scalars.into_iter().flat_map(|scalar| {
        [1].into_iter()
            .chain(VECTOR_WIDTHS)
            .map(move |lanes| scalar.x(lanes))
    })
}

impl Ty {
    const fn new(element: Element) -> Ty {
        Ty {
            element,
            lanes: 1,
            pointer: None,
        }
    }

    pub(crate) const fn named(named: &'static Named) -> Ty {
        Ty::new(Element::Named(named))
    }

    /// LLVM's `{ a, b }`.
    pub(crate) const fn record(fields: &'static [Ty]) -> Ty {
        Ty::new(Element::Record(fields))
    }

    /// LLVM's `[length x element]`.
    pub(crate) const fn array(element: &'static Ty, length: u32) -> Ty {
        Ty::new(Element::Array(element, length))
    }

    /// The vector of `lanes` of this type's scalar. One lane is the scalar itself.
    pub const fn x(self, lanes: u32) -> Ty {
        assert!(
            lanes > 0 && self.pointer.is_none(),
            "a vector has at least one lane, and holds no pointers"
        );
        Ty { lanes, ..self }
    }

    /// The type of one lane.
    pub const fn scalar(self) -> Ty {
        if self.pointer.is_some() {
            self
        } else {
            self.x(1)
        }
    }

    /// The number of lanes; 1 for anything but a vector.
    pub const fn lanes(self) -> u32 {
        if self.pointer.is_some() {
            1
        } else {
            self.lanes
        }
    }

    /// The width of one lane.
    ///
    /// # Panics
    /// If the lanes are not numbers or `bool`.
    #[track_caller]
    pub fn bits(self) -> u32 {
        match (self.element, self.pointer) {
            (Element::Bool, None) => 1,
            (Element::Signed(bits) | Element::Unsigned(bits) | Element::Float(bits), None) => bits,
            _ => panic!("{self} is not a number"),
        }
    }

    /// Whether the lanes are `half`, `float` or `double`.
    pub const fn is_float(self) -> bool {
        matches!((self.element, self.pointer), (Element::Float(_), None))
    }

    /// Whether the lanes are integers.
    pub const fn is_integer(self) -> bool {
        matches!(
            (self.element, self.pointer),
            (Element::Signed(_) | Element::Unsigned(_), None)
        )
    }

    /// Whether the lanes are signed integers.
    pub const fn is_signed(self) -> bool {
        matches!((self.element, self.pointer), (Element::Signed(_), None))
    }

    /// The signed integer type of the same shape.
    #[track_caller]
    pub fn signed(self) -> Ty {
        Ty {
            element: Element::Signed(self.bits()),
            ..self
        }
    }

    /// The unsigned integer type of the same shape.
    #[track_caller]
    pub fn unsigned(self) -> Ty {
        Ty {
            element: Element::Unsigned(self.bits()),
            ..self
        }
    }

    /// The same kind of number with lanes twice as wide.
    #[track_caller]
    pub fn wide(self) -> Ty {
        self.with_bits(2 * self.bits())
    }

    /// The same kind of number with lanes of `bits`.
    #[track_caller]
    pub(crate) fn with_bits(self, bits: u32) -> Ty {
        let element = match self.element {
            Element::Signed(_) => Element::Signed(bits),
            Element::Unsigned(_) => Element::Unsigned(bits),
            Element::Float(_) if matches!(bits, 16 | 32 | 64) => Element::Float(bits),
            _ => panic!("{self} has no relative of {bits} bits"),
        };
        Ty { element, ..self }
    }

    /// As many lanes of `scalar` as this type has.
    pub(crate) const fn of(self, scalar: Ty) -> Ty {
        scalar.x(self.lanes())
    }

    /// The least value of an integer type.
    pub(crate) fn min_value(self) -> i128 {
        if self.is_signed() {
            -1 << (self.bits() - 1)
        } else {
            0
        }
    }

    /// The greatest value of an integer type of up to 64 bits.
    pub(crate) fn max_value(self) -> i128 {
        (1 << (self.bits() - u32::from(self.is_signed()))) - 1
    }

    /// The stored bits of a float's significand: 10, 23 or 52.
    #[track_caller]
    pub(crate) fn fraction_bits(self) -> u32 {
        match self.element {
            Element::Float(16) => 10,
            Element::Float(32) => 23,
            Element::Float(_) => 52,
            _ => panic!("{self} is not a float"),
        }
    }

    /// The exponent of a float type's greatest power of two, which is also its bias: 15, 127 or
    /// 1023.
    #[track_caller]
    pub(crate) fn max_exponent(self) -> i32 {
        (1 << (self.bits() - self.fraction_bits() - 2)) - 1
    }

    /// OpenCL's `sizeof`, which is also the alignment. Three lanes take the room of four.
    #[track_caller]
    pub(crate) fn size(self) -> u32 {
        match self.repr().space() {
            Some(Space::Local | Space::Private) => 4,
            Some(_) => 8,
            None => self.repr().bits().div_ceil(8) * self.lanes.next_power_of_two(),
        }
    }

    /// The suffix of `__ocml_*` and `__ockl_*` names: `f32`, `u8`, `i64`, `2f16`.
    pub(crate) fn suffix(self) -> String {
        let lanes = if self.lanes > 1 {
            self.lanes.to_string()
        } else {
            String::new()
        };
        let kind = match self.element {
            Element::Float(_) => 'f',
            Element::Signed(_) => 'i',
            _ => 'u',
        };
        format!("{lanes}{kind}{}", self.bits())
    }

    /// A pointer to this type.
    pub const fn ptr(self, space: Space) -> Ty {
        assert!(self.pointer.is_none(), "there are no pointers to pointers");
        Ty {
            pointer: Some(Pointer {
                space,
                to_const: false,
                to_volatile: false,
                to_atomic: false,
            }),
            ..self
        }
    }

    /// A pointer to a `const` of this type.
    pub const fn const_ptr(self, space: Space) -> Ty {
        Ty {
            pointer: Some(Pointer {
                to_const: true,
                ..self.ptr(space).pointer.unwrap()
            }),
            ..self
        }
    }

    /// A pointer to a `volatile` of this type.
    pub(crate) const fn volatile_ptr(self, space: Space) -> Ty {
        Ty {
            pointer: Some(Pointer {
                to_volatile: true,
                ..self.ptr(space).pointer.unwrap()
            }),
            ..self
        }
    }

    /// A pointer to a `volatile _Atomic` of this type.
    pub(crate) const fn atomic_ptr(self, space: Space) -> Ty {
        Ty {
            pointer: Some(Pointer {
                to_atomic: true,
                ..self.volatile_ptr(space).pointer.unwrap()
            }),
            ..self
        }
    }

    /// Where a pointer points.
    pub fn space(self) -> Option<Space> {
        self.pointer.map(|pointer| pointer.space)
    }

    /// What a pointer points at.
    pub fn pointee(self) -> Option<Ty> {
        self.pointer.map(|_| Ty {
            pointer: None,
            ..self
        })
    }

    /// The type that a body sees: no qualifiers, and no name on an opaque type.
    pub(crate) fn repr(self) -> Ty {
        match (self.element, self.pointer) {
            (_, Some(pointer)) => Ty {
                pointer: None,
                ..self
            }
            .ptr(pointer.space),
            (Element::Named(named), None) => named.repr.repr(),
            _ => self,
        }
    }

    #[track_caller]
    pub(crate) fn llvm(self, context: ContextRef<'_>) -> BasicTypeEnum<'_> {
        if let Some(pointer) = self.pointer {
            return context
                .ptr_type(AddressSpace::from(pointer.space as u16))
                .into();
        }
        let scalar: BasicTypeEnum = match self.element {
            Element::Void => panic!("void has no values"),
            Element::Bool | Element::Signed(_) | Element::Unsigned(_) => context
                .custom_width_int_type(self.bits().try_into().unwrap())
                .unwrap()
                .into(),
            Element::Float(16) => context.f16_type().into(),
            Element::Float(32) => context.f32_type().into(),
            Element::Float(_) => context.f64_type().into(),
            Element::Named(named) => named.repr.llvm(context),
            Element::Array(element, length) => element.llvm(context).array_type(length).into(),
            Element::Record(fields) => context
                .struct_type(
                    &fields
                        .iter()
                        .map(|field| field.llvm(context))
                        .collect::<Vec<_>>(),
                    false,
                )
                .into(),
        };
        match scalar {
            BasicTypeEnum::IntType(lane) if self.lanes > 1 => lane.vec_type(self.lanes).into(),
            BasicTypeEnum::FloatType(lane) if self.lanes > 1 => lane.vec_type(self.lanes).into(),
            _ => scalar,
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(pointer) = self.pointer {
            let space = match pointer.space {
                Space::Generic => "",
                Space::Global => "global ",
                Space::Local => "local ",
                Space::Constant => "constant ",
                Space::Private => "private ",
            };
            let word = |present: bool, word| if present { word } else { "" };
            let constant = word(pointer.to_const, "const ");
            let volatile = word(pointer.to_volatile, "volatile ");
            let atomic = word(pointer.to_atomic, "atomic_");
            let pointee = Ty {
                pointer: None,
                ..*self
            };
            return write!(f, "{constant}{volatile}{space}{atomic}{pointee} *");
        }
        match self.element {
            Element::Named(named) => f.write_str(named.source)?,
            Element::Array(element, length) => write!(f, "{element}[{length}]")?,
            Element::Record(fields) => write!(
                f,
                "struct {{ {} }}",
                fields
                    .iter()
                    .map(|field| format!("{field};"))
                    .collect::<Vec<_>>()
                    .join(" ")
            )?,
            _ => match SCALAR_NAMES
                .iter()
                .find(|(scalar, _)| *scalar == self.scalar())
            {
                Some((_, name)) => f.write_str(name)?,
                None => f.write_str(&self.scalar().suffix())?,
            },
        }
        if self.lanes > 1 {
            write!(f, "{}", self.lanes)
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
