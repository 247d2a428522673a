//! Reading one file of IR, as people save it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use inkwell::context::Context;
use inkwell::module::Module;

use crate::error::Error;
use crate::link::Bundle;
use crate::llvm;

/// A module of LLVM IR for an AMD GPU, which has passed the verifier.
#[derive(Clone, Debug)]
pub struct Ir {
    pub(super) path: PathBuf,
    text: String,
}

const BITCODE_MAGIC: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];

impl Ir {
    /// Reads text or bitcode, and drops its debug information. `path` is its name in messages.
    ///
    /// LLVM can spin or abort on corrupt input. To contain that, call this in a child process and pass its
    /// [`text`](Self::text) back, as the `gcnlib` command does.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Ir, Error> {
        let path = path.as_ref();
        let text = read(bytes).map_err(|cause| Error::input(path, cause))?;
        Ok(Ir { path: path.into(), text })
    }

    /// The module as LLVM prints it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// If it is a [`Bundle`], the clang flags that it was made for.
    pub fn bundled_for(&self) -> Option<Vec<String>> {
        let name = self.text.lines().find_map(|line| line.strip_prefix("source_filename = \""))?;
        Some(name.strip_prefix(Bundle::RECORD)?.trim_end_matches('"').split(' ').map(String::from).collect())
    }

    /// The module without its flags and other named metadata, which would get into every kernel and clash there.
    pub(super) fn module<'c>(&self, context: &'c Context) -> Result<Module<'c>, String> {
        // LLVM's C API cannot remove named metadata.
        let is_named = |line: &&str| line.strip_prefix('!').is_some_and(|name| !name.starts_with(char::is_numeric));
        let text = self.text.lines().filter(|line| !is_named(line)).collect::<Vec<_>>().join("\n");
        let module = llvm::parse(context, text.as_bytes(), "")?;
        llvm::set_target(&module);
        Ok(module)
    }
}

fn read(bytes: &[u8]) -> Result<String, String> {
    if bytes.is_empty() {
        return Err("the file is empty".into());
    }
    let context = Context::create();
    let module = if BITCODE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        llvm::parse(&context, bytes, "input").map_err(|message| {
            let message = brief(message.trim_start_matches("input: error: "));
            format!("the bitcode is cut, corrupt or from an LLVM newer than 22: {message}")
        })?
    } else {
        llvm::parse(&context, &decode(bytes)?, "input").map_err(|message| syntax_error(&message))?
    };

    let triple = module.get_triple().as_str().to_string_lossy().into_owned();
    if !is_ours(&triple) {
        return Err(format!("its target is {triple}; compile it with --target={}", llvm::TRIPLE));
    }
    llvm::set_target(&module);
    module.verify().map_err(|message| format!("LLVM's verifier refuses it: {}", brief(&message.to_string())))?;
    module.strip_debug_info();
    Ok(module.print_to_string().to_string_lossy().into_owned())
}

/// Text without its byte-order mark. PowerShell's `>` writes UTF-16.
fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    let text = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    };
    // LLVM takes NUL for a space, and so a zeroed file for an empty module.
    if text.contains(&0) || BITCODE_MAGIC.iter().any(|magic| !text.is_empty() && magic.starts_with(&text)) {
        return Err("it is neither LLVM IR text nor whole bitcode".into());
    }
    Ok(text)
}

fn is_ours(triple: &str) -> bool {
    let mut parts = triple.split('-');
    let (architecture, system) = (parts.next().unwrap_or_default(), parts.nth(1).unwrap_or_default());
    triple.is_empty()
        || ((architecture == "amdgcn" || architecture.starts_with("amdgpu"))
            && matches!(system, "amdhsa" | "unknown" | ""))
}

/// Rewords `input:3:7: error: expected type`.
fn syntax_error(message: &str) -> String {
    match message.splitn(4, ':').collect::<Vec<_>>()[..] {
        [_, line, column, rest] if line.parse::<u32>().is_ok() => {
            format!("line {line}, column {column}: {}", brief(rest.trim_start_matches(" error: ")))
        }
        _ => brief(message),
    }
}

/// LLVM quotes the input, which may be anything and of any length.
fn brief(message: &str) -> String {
    let printable = |line: &str| line.chars().filter(|letter| !letter.is_control()).take(200).collect::<String>();
    message.trim().lines().take(6).map(printable).collect::<Vec<_>>().join("\n")
}
