//! The types of numbers and vectors, and their names in OpenCL C, C++ and LLVM.

use std::fmt;

/// The type of a number, or of each lane of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    BF16,
    F32,
    F64,
}

/// Each scalar's name in OpenCL C, and then its others: C++'s and LLVM's.
const NAMES: [(Scalar, &[&str]); 13] = [
    (Scalar::Bool, &["bool", "_Bool", "i1"]),
    (Scalar::I8, &["char", "signed char", "i8"]),
    (Scalar::U8, &["uchar", "unsigned char", "char8_t"]),
    (Scalar::I16, &["short", "i16"]),
    (Scalar::U16, &["ushort", "unsigned short", "char16_t"]),
    (Scalar::I32, &["int", "wchar_t", "i32"]),
    (Scalar::U32, &["uint", "unsigned int", "char32_t"]),
    (Scalar::I64, &["long", "long long", "i64"]),
    (
        Scalar::U64,
        &["ulong", "unsigned long", "unsigned long long"],
    ),
    (Scalar::F16, &["half", "_Float16", "__fp16"]),
    (Scalar::BF16, &["__bf16", "bfloat"]),
    (Scalar::F32, &["float"]),
    (Scalar::F64, &["double"]),
];

impl Scalar {
    /// Its size in bytes.
    pub fn size(self) -> usize {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::BF16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    pub(super) fn named(name: &str) -> Option<Scalar> {
        let row = NAMES.iter().find(|(_, names)| names.contains(&name));
        row.map(|&(scalar, _)| scalar)
    }

    pub(super) fn unsigned(self) -> Scalar {
        match self {
            Self::I8 => Self::U8,
            Self::I16 => Self::U16,
            Self::I32 => Self::U32,
            Self::I64 => Self::U64,
            other => other,
        }
    }
}

/// Its name in OpenCL C.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = NAMES.iter().find(|(scalar, _)| scalar == self);
        f.write_str(row.expect("each has a row").1[0])
    }
}

/// The type of a number or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    pub(super) scalar: Scalar,
    pub(super) lanes: usize,
    pub(super) size: usize,
}

impl Number {
    /// The type of each lane.
    pub fn scalar(self) -> Scalar {
        self.scalar
    }

    /// 1, unless it is a vector.
    pub fn lanes(self) -> usize {
        self.lanes
    }

    /// Its size in bytes, with padding: a `float3` has 16 in OpenCL and 12 in HIP.
    pub fn size(self) -> usize {
        self.size
    }

    /// A vector that is padded to a power of two, as clang's own are.
    pub(super) fn new(scalar: Scalar, lanes: u16) -> Number {
        let lanes = usize::from(lanes);
        Number {
            scalar,
            lanes,
            size: scalar.size() * lanes.next_power_of_two(),
        }
    }

    /// Reads `float`, `<4 x float>`, or `float __attribute__((ext_vector_type(4)))`.
    pub(super) fn named(name: &str) -> Option<Number> {
        let (scalar, lanes) = if let Some(vector) = name.strip_prefix('<') {
            let (lanes, scalar) = vector.strip_suffix('>')?.split_once(" x ")?;
            (scalar, lanes)
        } else if let Some(vector) = name.strip_suffix(")))") {
            vector.split_once(" __attribute__((ext_vector_type(")?
        } else {
            (name, "1")
        };
        Some(Number::new(Scalar::named(scalar)?, lanes.parse().ok()?))
    }
}

/// Its name in OpenCL C.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.lanes {
            1 => write!(f, "{}", self.scalar),
            lanes => write!(f, "{}{lanes}", self.scalar),
        }
    }
}
