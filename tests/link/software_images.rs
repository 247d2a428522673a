//! With software images, every image function compiles on every GPU, and nothing else changes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use gcnlib::{Feature, Gpu, Library, Symbol, Target};
use rayon::prelude::*;

use crate::assert_none;
use crate::gpus::default_target;
use crate::kernels::{kernels, link};
use crate::support::clang::{Clang, bundle_flags};
use crate::support::process::run;
use crate::support::{gpu, library_dir, software_library_dir, target};

fn lacks_images(gpu: &Gpu) -> bool {
    !gpu.has(Feature::Images)
}

#[test]
fn only_the_files_of_gpus_without_a_texture_unit_change_and_llvm_19_verifies_them() {
    let names = |folder: &Path| -> BTreeSet<String> {
        let entries = fs::read_dir(folder).unwrap();
        let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(".bc")).collect()
    };
    let folders = [library_dir(), software_library_dir()];
    let mut changed = names(folders[0]);
    assert_eq!(changed, names(folders[1]));
    changed.retain(|name| {
        let [plain, flagged] = folders.map(|folder| fs::read(folder.join(name)).unwrap());
        plain != flagged
    });
    let files = Gpu::all().filter(lacks_images).map(Target::new);
    let files = files.flat_map(|target| target.file_names());
    let expected = files.filter(|name| name.starts_with("oclc_isa_version_"));
    assert_eq!(changed, expected.collect());
    for name in changed {
        let mut verify = Command::new("opt-19");
        verify.args(["-passes=verify", "-disable-output"]);
        assert_eq!(run(verify.arg(folders[1].join(name))).ok().stderr, "");
    }
}

#[test]
fn only_their_bundles_change() {
    for name in ["gfx90a", "gfx942", "gfx1100", "gfx1250"] {
        let [plain, flagged] = [Library::new(), Library::with_software_images()].map(|library| {
            let bundle = library.bundle(&target(name));
            bundle.only("read_imagef").unwrap().bitcode().unwrap()
        });
        assert_eq!(plain != flagged, lacks_images(&gpu(name)), "{name}");
    }
}

#[test]
fn the_symbols_are_the_same() {
    let [plain, flagged] = [Library::new(), Library::with_software_images()]
        .map(|library| -> Vec<String> { library.symbols().map(Symbol::signature).collect() });
    assert_eq!(plain, flagged);
}

#[test]
fn a_bundle_links() {
    let source = "kernel void k(read_only image2d_t in, write_only image2d_t out, sampler_t how) {
        write_imagef(out, (int2)(1, 2), read_imagef(in, how, (float2)(3, 4)));
    }";
    let target = target("gfx942");
    let library = Library::with_software_images();
    let bundle = library.bundle(&target).only("*_imagef").unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bundle.bitcode().unwrap()).unwrap();
    let flags = bundle_flags(file.path());
    for level in ["-O0", "-O2"] {
        let flags: Vec<&str> = flags.iter().map(String::as_str).chain([level]).collect();
        let linked = Clang::debian(22).compile(&target, source, &flags).ok();
        assert!(linked.stdout.starts_with(b"\x7fELF"));
    }
}

/// Links a kernel for each image function that `is_chosen`, on each of `gpus` that `clang` knows.
/// gfx90a needs no flag.
fn faults(clang: &Clang, gpus: &[Gpu], level: &str, is_chosen: fn(&Symbol) -> bool) -> Vec<String> {
    let library = Library::new();
    let symbols = library.symbols().filter(|it| it.family() == "image");
    let ir = kernels(symbols.filter(|it| is_chosen(it)));
    let known = clang.gpus();
    // The manual asks for clang 22 on gfx1250.
    let is_known =
        |gpu: &&Gpu| known.contains(gpu) && (clang.version, gpu.name()) != (21, "gfx1250");
    let fault = |&gpu: &Gpu| {
        let folder = match lacks_images(&gpu) {
            true => software_library_dir(),
            false => library_dir(),
        };
        link(clang, &default_target(clang, gpu), level, folder, &ir)
    };
    gpus.par_iter().filter(is_known).filter_map(fault).collect()
}

/// One function for each way to reach a texel.
fn is_typical(symbol: &Symbol) -> bool {
    let names = [
        "sample_grad_3D",
        "sampleh_CMa",
        "gather4a_2D",
        "load_1Db",
        "storeh_lod_2Da",
    ];
    let name = symbol.name().strip_prefix("__ockl_image_");
    name.is_some_and(|name| names.contains(&name))
}

fn every_gpu() -> Vec<Gpu> {
    let lacks_any = |gpu: &Gpu| !gpu.has(Feature::ExtendedImages);
    Gpu::all().filter(lacks_any).collect()
}

#[test]
fn typical_functions_compile() {
    let gpus = ["gfx90a", "gfx942", "gfx1250"].map(gpu);
    let faults = ["-O0", "-O2"].map(|level| faults(&Clang::debian(22), &gpus, level, is_typical));
    assert_none("failed links", faults.concat());
}

#[test]
#[ignore = "part of ./x test-long"]
fn typical_functions_compile_on_every_gpu() {
    let with = |clang| ["-O0", "-O2"].map(|level| faults(clang, &every_gpu(), level, is_typical));
    let clangs = Clang::all();
    let faults = clangs.iter().flat_map(with).flatten();
    assert_none("failed links", faults.collect());
}

/// Every function compiles on every GPU.
mod sweep {
    use super::*;

    fn check_every_function(clang: Option<Clang>) {
        let Some(clang) = clang else { return };
        let faults = ["-O0", "-O2"].map(|level| faults(&clang, &every_gpu(), level, |_| true));
        assert_none("failed links", faults.concat());
    }

    #[test]
    #[ignore = "part of ./x sweep"]
    fn with_clang_19() {
        check_every_function(Some(Clang::debian(19)));
    }

    #[test]
    #[ignore = "part of ./x sweep"]
    fn with_clang_20() {
        check_every_function(Clang::conda(20));
    }

    #[test]
    #[ignore = "part of ./x sweep"]
    fn with_clang_21() {
        check_every_function(Clang::conda(21));
    }

    #[test]
    #[ignore = "part of ./x sweep"]
    fn with_clang_22() {
        check_every_function(Some(Clang::debian(22)));
    }

    #[test]
    #[ignore = "part of ./x sweep"]
    fn with_clang_23() {
        check_every_function(Clang::conda(23));
    }
}
