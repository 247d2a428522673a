//! What the driver needs of the model's memory, made of reads and writes.

use gcnlib::sim::{Geometry, Image, ImageLayout, Memory};
use gcnlib::{Error, Gpu, Space};

pub fn allocate_zeroed(memory: &mut Memory, bytes: usize) -> Result<u64, Error> {
    memory.allocate(Space::Global, &vec![0u8; bytes])
}

/// Makes an image, and points its descriptor at `texels`.
pub fn image_at(
    memory: &mut Memory,
    gpu: Gpu,
    (layout, geometry): (&ImageLayout, Geometry),
    texels: u64,
    bytes: usize,
) -> Result<Image, Error> {
    let image = memory.image(gpu, layout, &vec![0u8; bytes])?;
    memory.free(image.texels)?;
    let shift = match geometry {
        Geometry::D1Buffer { .. } => 0,
        _ => 8,
    };
    let word = memory.read::<u64>(image.object, 1)?[0];
    let word = word ^ (image.texels ^ texels) >> shift;
    memory.write(image.object, &[word])?;
    Ok(image)
}
