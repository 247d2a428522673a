//! Whether an array holds a kernel's structures.

use gcnlib::sim::kernel::{Member, Scalar};
use npyz::{DType, TypeChar};

use super::array::Form;
use super::dtype;

/// Says where the items of `form` first differ from `members`, if they do. Its size is known to fit.
pub fn difference(form: &Form, members: &[Member]) -> Option<String> {
    let is_record = matches!(form.dtype, DType::Record(_));
    if !is_record && form.scalar == Some(Scalar::U8) {
        return None;
    }
    let item_size = form.item_size().max(1);
    members.iter().find_map(|member| {
        let mut offsets =
            (0..member.count).map(|index| member.offset + index * member.scalar.size());
        let offset = offsets.find(|offset| !has(&form.dtype, offset % item_size, member.scalar))?;
        let (name, scalar) = (&member.name, dtype::name(member.scalar));
        Some(format!(
            "the member {name} needs {scalar} at offset {offset}"
        ))
    })
}

/// Whether an item of `dtype` has a `wanted` at `offset`, or bytes that may be anything.
fn has(dtype: &DType, offset: usize, wanted: Scalar) -> bool {
    let size = |dtype: &DType| dtype.num_bytes().unwrap_or(0);
    match dtype {
        DType::Plain(ty) if matches!(ty.type_char(), TypeChar::RawData | TypeChar::ByteStr) => true,
        DType::Plain(_) => dtype::scalar(dtype).is_some_and(|given| {
            dtype::serves(given, wanted) && offset.is_multiple_of(given.size())
        }),
        DType::Array(_, element) => has(element, offset % size(element).max(1), wanted),
        DType::Record(fields) => {
            let mut rest = offset;
            for field in fields {
                match rest.checked_sub(size(&field.dtype)) {
                    Some(after) => rest = after,
                    // A field with no name is padding.
                    None => return !field.name.is_empty() && has(&field.dtype, rest, wanted),
                }
            }
            false
        }
    }
}
