//! The conversions of `printf`, for OpenCL and for HIP. As in the runtimes, the C library does each.

use std::ffi::{CStr, CString, c_char, c_int};

use bstr::ByteSlice;
use half::f16;

/// What is wrong with a call of `printf`.
pub(in crate::sim) type Mistake = &'static str;

pub(in crate::sim) const TOO_FEW: Mistake = "a printf has too few arguments";
const UNKNOWN: Mistake = "a printf format has a conversion that the model does not know";
const MISFIT: Mistake = "a printf argument does not have the size of its conversion";

/// The arguments that follow a format. Each method takes the next.
pub(in crate::sim) trait Arguments {
    /// A number, or a vector with its padding.
    fn bytes(&mut self) -> Result<&[u8], Mistake>;
    fn string(&mut self) -> Result<CString, Mistake>;
}

/// An argument of the C type that its conversion reads.
#[derive(Clone, Copy)]
enum CArgument<'a> {
    Int(c_int),
    Long(u64),
    Double(f64),
    Text(&'a CStr),
}

/// Appends to `text` what `format` makes of `arguments`. An error quotes the format, since nothing
/// else tells which call it was.
pub(in crate::sim) fn format(
    format: &[u8],
    arguments: &mut impl Arguments,
    text: &mut Vec<u8>,
) -> Result<(), String> {
    convert(format, arguments, text).map_err(|mistake| format!("{mistake}: {:?}", format.as_bstr()))
}

fn convert(
    mut format: &[u8],
    arguments: &mut impl Arguments,
    text: &mut Vec<u8>,
) -> Result<(), Mistake> {
    while let Some(&byte) = format.split_off_first() {
        match byte {
            b'%' => text.extend(Conversion::parse(&mut format, arguments)?.apply(arguments)?),
            _ => text.push(byte),
        }
    }
    Ok(())
}

fn take_while<'a>(format: &mut &'a [u8], allowed: &[u8]) -> &'a [u8] {
    let (taken, rest) = format.split_at(
        format
            .iter()
            .take_while(|byte| allowed.contains(byte))
            .count(),
    );
    *format = rest;
    taken
}

/// The bits of a number of up to 8 bytes.
fn bits(bytes: &[u8]) -> Result<u64, Mistake> {
    let mut word = [0; 8];
    (word.get_mut(..bytes.len()).ok_or(MISFIT)?).copy_from_slice(bytes);
    Ok(u64::from_le_bytes(word))
}

/// A width or a precision, which `*` takes from the arguments.
fn amount(format: &mut &[u8], arguments: &mut impl Arguments) -> Result<Vec<u8>, Mistake> {
    let Some(rest) = format.strip_prefix(b"*") else {
        return Ok(take_while(format, DIGITS).into());
    };
    *format = rest;
    Ok((bits(arguments.bytes()?)? as c_int).to_string().into())
}

const DIGITS: &[u8] = b"0123456789";

struct Conversion<'a> {
    /// The `%`, the flags, the width and the precision.
    lead: Vec<u8>,
    /// The N of OpenCL's `vN`, or 1.
    lanes: usize,
    length: &'a [u8],
    letter: u8,
}

impl<'a> Conversion<'a> {
    /// Consumes what follows a `%`.
    fn parse(format: &mut &'a [u8], arguments: &mut impl Arguments) -> Result<Self, Mistake> {
        let flags = take_while(format, b"-+ #0");
        let mut lead = [&b"%"[..], flags, &amount(format, arguments)?].concat();
        if let Some(rest) = format.strip_prefix(b".") {
            *format = rest;
            let precision = amount(format, arguments)?;
            if !precision.starts_with(b"-") {
                lead.extend([b".", &precision[..]].concat());
            }
        }
        let lanes = match (take_while(format, b"v"), take_while(format, DIGITS)) {
            (b"", b"") => 1,
            (b"v", &[digit @ (b'2' | b'3' | b'4' | b'8')]) => usize::from(digit - b'0'),
            (b"v", b"16") => 16,
            _ => return Err(UNKNOWN),
        };
        let length = take_while(format, b"hljzt");
        let letter = format.split_off_first();
        Ok(Conversion {
            lead,
            lanes,
            length,
            letter: *letter.ok_or("a printf format ends within a conversion")?,
        })
    }

    fn apply(&self, arguments: &mut impl Arguments) -> Result<Vec<u8>, Mistake> {
        match (self.letter, self.length, self.lanes) {
            (b'%', b"", 1) => Ok(vec![b'%']),
            (b's', b"", 1) => self.print(b"", CArgument::Text(&arguments.string()?)),
            _ => {
                let bytes = arguments.bytes()?;
                let size = bytes.len() / self.lanes.next_power_of_two();
                if !size.is_power_of_two() {
                    return Err(MISFIT);
                }
                let lanes = bytes.chunks(size).take(self.lanes);
                let texts = lanes.map(|lane| self.number(lane));
                Ok(texts.collect::<Result<Vec<_>, _>>()?.join(&b','))
            }
        }
    }

    fn number(&self, bytes: &[u8]) -> Result<Vec<u8>, Mistake> {
        let bits = bits(bytes)?;
        let int = CArgument::Int(bits as c_int);
        match (self.letter, self.length) {
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'X', length) => match (length, bytes.len()) {
                (b"hh", _) | (b"", 1) => self.print(b"hh", int),
                (b"h", _) | (b"", 2) => self.print(b"h", int),
                (b"" | b"hl", _) => self.print(b"", int),
                _ => self.print(b"ll", CArgument::Long(bits)),
            },
            (b'c', b"") => self.print(b"", int),
            (b'p', b"") => self.print(b"", CArgument::Long(bits)),
            (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', b"" | b"h" | b"hl" | b"l") => {
                let value = match bytes.len() {
                    2 => f16::from_bits(bits as u16).into(),
                    4 => f32::from_bits(bits as u32).into(),
                    8 => f64::from_bits(bits),
                    _ => return Err(MISFIT),
                };
                self.print(b"", CArgument::Double(value))
            }
            _ => Err(UNKNOWN),
        }
    }

    fn print(&self, length: &[u8], value: CArgument) -> Result<Vec<u8>, Mistake> {
        let specifier = CString::new([&self.lead, length, &[self.letter]].concat());
        print(&specifier.expect("a format has no NUL"), value)
    }
}

#[allow(unsafe_code, reason = "calls the C library")]
fn print(specifier: &CStr, value: CArgument) -> Result<Vec<u8>, Mistake> {
    let print_to = |buffer: &mut [u8]| {
        let to = buffer.as_mut_ptr().cast::<c_char>();
        let room = buffer.len();
        let specifier = specifier.as_ptr();
        // SAFETY: `Conversion` builds one conversion that reads one value of this type, and `room`
        // bounds the output.
        unsafe {
            match value {
                CArgument::Int(x) => libc::snprintf(to, room, specifier, x),
                CArgument::Long(x) => libc::snprintf(to, room, specifier, x),
                CArgument::Double(x) => libc::snprintf(to, room, specifier, x),
                CArgument::Text(x) => libc::snprintf(to, room, specifier, x.as_ptr()),
            }
        }
    };
    let length = usize::try_from(print_to(&mut [])).or(Err("a printf conversion is too long"))?;
    let mut text = vec![0; length + 1];
    print_to(&mut text);
    text.pop();
    Ok(text)
}
