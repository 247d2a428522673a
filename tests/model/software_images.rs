//! The objects that the model makes for a library with software images.

use gcnlib::sim::{
    AddressMode, ChannelOrder, ChannelType, Filter, Geometry, ImageAbi, ImageLayout, Memory,
    Sampler,
};
use gcnlib::{Gpu, Space};

/// A texel has four bytes.
fn floats(geometry: Geometry) -> ImageLayout {
    ImageLayout::new(geometry, ChannelOrder::R, ChannelType::Float)
}

fn plane(width: u32, height: u32) -> ImageLayout {
    floats(Geometry::D2 { width, height })
}

fn gpu(name: &str) -> Gpu {
    name.parse().unwrap()
}

#[test]
fn only_a_gpu_without_a_texture_unit_takes_software_images() {
    for name in ["gfx942", "gfx950", "gfx1250"] {
        assert_eq!(ImageAbi::new(gpu(name), true), ImageAbi::Software);
    }
    for (name, software_images) in [("gfx942", false), ("gfx90a", true), ("gfx1100", true)] {
        let abi = ImageAbi::new(gpu(name), software_images);
        assert_eq!(abi, ImageAbi::Hardware(gpu(name)));
    }
}

#[test]
fn an_object_has_the_documented_words() {
    let (width, height, depth, layers) = (5, 3, 4, 2);
    let rows = floats(Geometry::D1Array { width, layers });
    let cubes = floats(Geometry::Cube { side: 2, layers });
    let volume = floats(Geometry::D3 {
        width,
        height,
        depth,
    });
    let padded = volume.clone().row_pitch(24).slice_pitch(80);
    // Each with its texels, and its width, height, slices, row pitch, slice pitch and levels.
    let cases = [
        (floats(Geometry::D1Buffer { width }), 5, [5, 1, 1, 0, 20, 1]),
        (rows.mip_levels(2), 10 + 4, [5, 1, 2, 20, 20, 2]),
        (plane(5, 3).row_pitch(32), 24, [5, 3, 1, 32, 96, 1]),
        (cubes.mip_levels(3), 48 + 12 + 12, [2, 2, 12, 8, 16, 3]),
        (volume, 60, [5, 3, 4, 20, 60, 1]),
        (padded.mip_levels(3), 80 + 4 + 1, [5, 3, 4, 24, 80, 3]),
    ];
    for (layout, texels, [width, height, slices, row, slice, levels]) in cases {
        let mut memory = Memory::new();
        let image = ImageAbi::Software.image(&mut memory, &layout, &vec![0f32; texels]);
        let image = image.unwrap();
        let [low, high] = bytemuck::cast(image.texels);
        let last = 1 << 16 | levels;
        assert_eq!(
            memory.read::<u32>(image.object, 12).unwrap(),
            [
                low, high, row, 4, height, slices, slice, 0, 15, 1, width, last
            ],
            "{layout:?}"
        );
    }
}

#[test]
fn a_sampler_has_the_descriptor_of_gfx9() {
    let mut sampler = Sampler::new(AddressMode::Clamp, Filter::Linear);
    sampler.mip_filter = Filter::Linear;
    let mut memory = Memory::new();
    let object = ImageAbi::Software.sampler(&mut memory, sampler).unwrap();
    assert_eq!(
        memory.read::<u32>(object, 4).unwrap(),
        [1 << 15 | 0o666, 0xfff << 12, 2 << 26 | 1 << 22 | 1 << 20, 0]
    );
}

#[test]
fn what_an_object_cannot_describe_is_refused() {
    let most = 1 << 23;
    let huge = Geometry::D3 {
        width: most,
        height: most,
        depth: most,
    };
    let buffer = |width| floats(Geometry::D1Buffer { width });
    let srgb = ImageLayout::new(
        Geometry::D1 { width: 1 },
        ChannelOrder::Srgba,
        ChannelType::Float,
    );
    let cases = [
        (plane(0, 1), 0, "width must be from 1"),
        (plane(1, most + 1), 0, "height must be from 1 to 8388608"),
        (plane(2, 2).mip_levels(25), 0, "levels must be from 1 to 24"),
        (buffer(2).mip_levels(2), 0, "levels must be from 1 to 1,"),
        (buffer(1 << 31), 0, "from 1 to 2147483647"),
        (floats(huge), 0, "too many"),
        (plane(2, 2).row_pitch(4), 0, "row pitch"),
        (plane(2, 2).row_pitch(10), 0, "row pitch"),
        (plane(2, 2).slice_pitch(12), 0, "slice pitch"),
        (plane(2, 2).mip_levels(2).view(1..2, 0..1), 0, "all levels"),
        (srgb, 0, "does not go with"),
        (plane(2, 2), 2, "no multiple"),
        (plane(2, 2), 52, "out of bounds"),
    ];
    let mut memory = Memory::new();
    let bytes = memory.allocate_zeroed(Space::Global, 64).unwrap();
    for (layout, offset, cause) in cases {
        let refusal = ImageAbi::Software.image_at(&mut memory, &layout, bytes + offset);
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let last = ImageAbi::Software.image_at(&mut memory, &plane(2, 2), bytes + 48);
    assert_eq!(last.unwrap().texels, bytes + 48);

    let pitched = memory.image_at(gpu("gfx1100"), &plane(2, 2).row_pitch(8), bytes);
    assert!(pitched.unwrap_err().to_string().contains("only software"));
}
