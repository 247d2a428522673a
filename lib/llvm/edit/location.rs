//! Where an instruction came from.

use std::iter::successors;

use llvm_sys::debuginfo as ffi;
use llvm_sys::prelude::LLVMMetadataRef;

use super::instruction::Instruction;
use super::value::copy_text;

pub(crate) struct SourceLine {
    /// What `file` is relative to.
    pub folder: String,
    pub file: String,
    /// 0 for code that stands for no one line.
    pub line: u32,
    pub column: u32,
}

impl Instruction<'_> {
    /// Its own line, and then those of the calls through which it was inlined.
    pub fn source_lines(self) -> impl Iterator<Item = SourceLine> {
        let present = |node: LLVMMetadataRef| (!node.is_null()).then_some(node);
        // SAFETY: it is an instruction, and each step gives a location or null.
        let own = present(unsafe { ffi::LLVMInstructionGetDebugLoc(self.raw()) });
        let locations = successors(own, move |&location| {
            // SAFETY: it is a location.
            present(unsafe { ffi::LLVMDILocationGetInlinedAt(location) })
        });
        // SAFETY: a verified location has a scope, whose file is read only if it has one.
        locations.filter_map(move |location| unsafe {
            let file = present(ffi::LLVMDIScopeGetFile(ffi::LLVMDILocationGetScope(
                location,
            )))?;
            let [folder, file] =
                [ffi::LLVMDIFileGetDirectory, ffi::LLVMDIFileGetFilename].map(|get| {
                    let mut length = 0;
                    copy_text(get(file, &mut length), length as usize)
                });
            Some(SourceLine {
                folder,
                file,
                line: ffi::LLVMDILocationGetLine(location),
                column: ffi::LLVMDILocationGetColumn(location),
            })
        })
    }
}
