//! What a program is once it has been compiled, and its bytes for `CL_PROGRAM_BINARIES`.
//!
//! The bytes are a line that names the device, a checksum, the binary's type, and bitcode. No library
//! is linked in. LLVM can abort on damaged bitcode, so the checksum is tested first.

use gcnlib::sim::kernel::Unit;
use opencl_sys::cl_program_binary_type;

use crate::device::Device;

#[derive(Clone)]
pub struct Binary {
    pub kind: cl_program_binary_type,
    pub unit: Unit,
}

fn heading(device: &Device) -> String {
    format!("gcnlib {}\n", device.driver_version())
}

impl Binary {
    pub fn to_bytes(&self, device: &Device) -> Vec<u8> {
        let body = [&self.kind.to_le_bytes(), self.unit.bitcode()].concat();
        let checksum = crc32fast::hash(&body).to_le_bytes();
        [heading(device).as_bytes(), &checksum, &body].concat()
    }

    /// `None` if they are damaged, or were made by another release or with other settings.
    pub fn from_bytes(device: &Device, bytes: &[u8]) -> Option<Binary> {
        let rest = bytes.strip_prefix(heading(device).as_bytes())?;
        let (checksum, body) = rest.split_first_chunk()?;
        let is_whole = crc32fast::hash(body).to_le_bytes() == *checksum;
        let (kind, bitcode) = body.split_first_chunk().filter(|_| is_whole)?;
        Some(Binary {
            kind: cl_program_binary_type::from_le_bytes(*kind),
            unit: Unit::parse(&device.settings.target, bitcode).ok()?,
        })
    }
}
