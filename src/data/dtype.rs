//! NumPy's types, and the kernel's that they match.

use gcnlib::sim::kernel::Scalar;
use npyz::{DType, Endianness, Field, TypeChar, TypeStr};

/// Each scalar with NumPy's code and name for it.
const TYPES: [(Scalar, &str, &str); 13] = [
    (Scalar::Bool, "|b1", "bool"),
    (Scalar::I8, "|i1", "int8"),
    (Scalar::U8, "|u1", "uint8"),
    (Scalar::I16, "<i2", "int16"),
    (Scalar::U16, "<u2", "uint16"),
    (Scalar::I32, "<i4", "int32"),
    (Scalar::U32, "<u4", "uint32"),
    (Scalar::I64, "<i8", "int64"),
    (Scalar::U64, "<u8", "uint64"),
    (Scalar::F16, "<f2", "float16"),
    (Scalar::F32, "<f4", "float32"),
    (Scalar::F64, "<f8", "float64"),
    // NumPy has no such type, and saves that of ml_dtypes as two raw bytes.
    (Scalar::BF16, "|V2", "bfloat16"),
];

fn plain(code: &str) -> DType {
    DType::Plain(code.parse().expect("it is a type code"))
}

pub fn of(scalar: Scalar) -> DType {
    let row = TYPES.iter().find(|row| row.0 == scalar);
    row.map_or_else(|| raw(scalar.size()), |row| plain(row.1))
}

/// The type of `size` bytes that mean nothing to NumPy.
pub fn raw(size: usize) -> DType {
    plain(&format!("|V{size}"))
}

pub fn is_raw(dtype: &DType) -> bool {
    matches!(dtype, DType::Plain(ty) if ty.type_char() == TypeChar::RawData)
}

/// Whether NumPy's `given` may stand for the kernel's `wanted`.
pub fn serves(given: Scalar, wanted: Scalar) -> bool {
    use Scalar::{BF16, Bool, I8, U8, U16};
    // OpenCL has no pointers to bool, and NumPy no bfloat16.
    given == wanted || matches!((given, wanted), (Bool, I8 | U8) | (U16, BF16))
}

pub fn name(scalar: Scalar) -> String {
    let row = TYPES.iter().find(|row| row.0 == scalar);
    row.map_or_else(|| scalar.to_string(), |row| row.2.into())
}

/// The scalar that NumPy or OpenCL C calls `name`.
pub fn named(name: &str) -> Option<Scalar> {
    let row = (TYPES.iter()).find(|row| row.2 == name || row.0.to_string() == name);
    row.map(|row| row.0)
}

/// The one scalar of which `dtype` consists, as a complex number does of floats.
pub fn scalar(dtype: &DType) -> Option<Scalar> {
    match dtype {
        DType::Plain(ty) => {
            let code = match ty.type_char() {
                TypeChar::Complex => format!("f{}", ty.size_field() / 2),
                letter => format!("{}{}", letter.to_str(), ty.size_field()),
            };
            let scalar = TYPES.iter().find(|row| row.1[1..] == code).map(|row| row.0);
            scalar.filter(|_| !is_raw(dtype))
        }
        DType::Array(_, element) => scalar(element),
        DType::Record(fields) => {
            let mut scalars = fields.iter().map(|field| scalar(&field.dtype));
            let first = scalars.next()?;
            first.filter(|_| scalars.all(|other| other == first))
        }
    }
}

/// Turns `item`, which has the type `dtype`, to the GPU's byte order.
pub fn swap_to_little_endian(dtype: &DType, item: &mut [u8]) {
    let size = |dtype: &DType| dtype.num_bytes().expect("its whole has a size");
    match dtype {
        DType::Plain(ty) if ty.endianness() == Endianness::Big => {
            let number = match ty.type_char() {
                TypeChar::Complex => item.len() / 2,
                TypeChar::UnicodeStr => size_of::<char>(),
                TypeChar::ByteStr | TypeChar::RawData => 1,
                _ => item.len(),
            };
            item.chunks_mut(number.max(1)).for_each(<[u8]>::reverse);
        }
        DType::Plain(_) => {}
        DType::Array(_, element) => {
            for part in item.chunks_mut(size(element).max(1)) {
                swap_to_little_endian(element, part);
            }
        }
        DType::Record(fields) => {
            fields.iter().fold(item, |rest, field| {
                let (part, rest) = rest.split_at_mut(size(&field.dtype));
                swap_to_little_endian(&field.dtype, part);
                rest
            });
        }
    }
}

pub fn little_endian(dtype: &DType) -> DType {
    match dtype {
        DType::Plain(ty) => plain(&TypeStr::to_string(ty).replace('>', "<")),
        DType::Array(count, element) => DType::Array(*count, little_endian(element).into()),
        DType::Record(fields) => {
            let turn = |field: &Field| Field {
                name: field.name.clone(),
                dtype: little_endian(&field.dtype),
            };
            DType::Record(fields.iter().map(turn).collect())
        }
    }
}
