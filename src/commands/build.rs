//! `gcnlib build`: writing the library under a prefix.

use std::io::Write;
use std::path::Path;

use gcnlib::{Layout, Library};

use crate::args::{Build, HIP_TEXTURE_FLAGS, STANDARD_OUTPUT};
use crate::failure::Failure;
use crate::own_ir::library_with;
use crate::prefix::{Prefix, SANITIZER};
use crate::report::{note, quoted};

pub fn run(args: Build, out: &mut impl Write) -> Result<(), Failure> {
    if args.output == Path::new(STANDARD_OUTPUT) {
        return Err(Failure::Message(
            "build writes a folder, which cannot go to standard output; `gcnlib bundle -o -` \
             writes one file there"
                .into(),
        ));
    }
    let prefix = Prefix {
        layout: Layout::new(args.libdir, args.bitcode_dir)?.with_includedir(args.includedir)?,
        path: args.output,
    };
    let earlier = Prefix::built(&prefix.path);
    let had_software_images = earlier.as_ref().is_some_and(Prefix::has_software_images);
    let earlier = earlier.filter(|earlier| earlier.layout != prefix.layout);
    let earlier_flags = earlier.as_ref().map(Prefix::build_flags);
    let outputs: Vec<_> = earlier
        .iter()
        .chain([&prefix])
        .map(Prefix::bitcode)
        .collect();
    let library = library_with(&args.own, &args.images, &outputs)?;
    let folder = if args.force {
        library.force_install_as(&prefix.path, &prefix.layout)
    } else {
        library.install_as(&prefix.path, &prefix.layout)
    }?;
    if let Some(flags) = earlier_flags {
        note(format_args!(
            "this replaces a library in other folders, which `gcnlib build {flags}` had written"
        ));
    }
    if had_software_images && !library.has_software_images() {
        note("the library that this replaces had software images; --software-images keeps them");
    }
    if Library::foreign_files(&folder)?.contains(&SANITIZER.into()) {
        note(format_args!(
            "{} is not gcnlib's, and stays; only -fsanitize=address uses it, and --force \
             replaces it",
            folder.join(SANITIZER).display()
        ));
    }
    let headers = prefix.path.join(prefix.layout.header_dir());
    if !headers.join("image.h").is_file() {
        note(format_args!(
            "the headers could not be written to {}; only software images and the extensions \
             need them, and --includedir gives them another place",
            headers.display()
        ));
    }
    if library.has_software_images() {
        writeln!(
            out,
            "The host describes a software image with the headers in {}. HIP's textures need:\n  -I{} {}",
            headers.display(),
            quoted(&prefix.path.join(prefix.layout.includedir())),
            HIP_TEXTURE_FLAGS.join(" ")
        )?;
    }
    writeln!(
        out,
        "Wrote {} builtins to {}. To use them, give clang:",
        library.symbols().count(),
        folder.display()
    )?;
    let (flag, value) = prefix.clang_flag();
    Ok(writeln!(out, "  {flag}={}", quoted(&value))?)
}
