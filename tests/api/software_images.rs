//! The Rust API of software images. It came after the release, and is promised in the same way.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use gcnlib::sim::{Image, ImageAbi, ImageLayout, Memory, Sampler};
use gcnlib::{Error, Gpu, Ir, Layout, Library};

use crate::support::gpu;

#[allow(dead_code, reason = "it only has to compile")]
#[allow(clippy::all, reason = "types and bounds are spelled out on purpose")]
fn items() {
    let _: fn() -> Library = Library::with_software_images;
    let _: fn(&Library) -> bool = Library::has_software_images;

    fn with_includedir(it: &Layout, folder: impl AsRef<Path>) -> Result<Layout, Error> {
        it.with_includedir(folder)
    }
    let _: fn(&Layout) -> &Path = Layout::includedir;
    let _: fn(&Layout) -> PathBuf = Layout::header_dir;

    let _: ImageAbi = ImageAbi::Software;
    let _: fn(Gpu) -> ImageAbi = ImageAbi::Hardware;
    let _: fn(Gpu, bool) -> ImageAbi = ImageAbi::new;
    let _: fn(ImageAbi, &mut Memory, &ImageLayout, u64) -> Result<Image, Error> =
        ImageAbi::image_at;
    let _: fn(ImageAbi, &mut Memory, Sampler) -> Result<u64, Error> = ImageAbi::sampler;
    fn image<T: bytemuck::Pod>(
        it: ImageAbi,
        memory: &mut Memory,
        layout: &ImageLayout,
        texels: &[T],
    ) -> Result<Image, Error> {
        it.image(memory, layout, texels)
    }
    fn traits_of_image_abi(it: ImageAbi) -> impl Copy + Debug + Eq + Hash + Send + Sync {
        it
    }
    let _: fn(ImageLayout, u32) -> ImageLayout = ImageLayout::row_pitch;
    let _: fn(ImageLayout, u64) -> ImageLayout = ImageLayout::slice_pitch;
}

#[test]
fn the_choice_is_off_by_default_and_outlasts_changes_and_copies() {
    assert!(!Library::new().has_software_images() && !Library::default().has_software_images());
    let mut library = Library::with_software_images();
    let own = Ir::parse("own.ll", b"define i32 @one() { ret i32 1 }").unwrap();
    library.link([own]).unwrap();
    assert!(library.clone().has_software_images());
}

#[test]
fn only_a_gpu_without_a_texture_unit_takes_software_objects() {
    assert_eq!(ImageAbi::new(gpu("gfx942"), true), ImageAbi::Software);
    for (gpu, is_chosen) in [(gpu("gfx942"), false), (gpu("gfx90a"), true)] {
        assert_eq!(ImageAbi::new(gpu, is_chosen), ImageAbi::Hardware(gpu));
    }
}
