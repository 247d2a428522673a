//! The C header, the model and these tests agree on what software objects there are.

use std::collections::BTreeSet;

use fastrand::Rng;
use gcnlib::sim::{ImageAbi, Memory};

use crate::device::runtimes_sampler;
use crate::header;
use crate::spec::{Addressing, Picture, Sampling, Shape, TexelFormat};

#[test]
fn the_tests_know_every_format_of_the_header() {
    let pairs = (0..32).flat_map(|order| (0..32).map(move |kind| (order, kind)));
    let accepted: BTreeSet<_> = pairs.filter(|it| header::accepts(it.0, it.1)).collect();
    let tested = TexelFormat::in_software().into_iter();
    assert_eq!(
        accepted,
        tested.map(|it| (it.0 as u64, it.1 as u64)).collect()
    );
}

#[test]
fn the_model_makes_the_images_that_the_header_makes() {
    let rng = &mut Rng::with_seed(1);
    let memory = &mut Memory::new();
    for shape in Shape::ALL {
        for format in TexelFormat::all().into_iter().filter(|it| it.suits(shape)) {
            let tight = Picture::blank(shape, format, [5, 3, 2], 2, 3);
            for picture in [tight.clone().padded(rng), tight] {
                let mut layout = picture.layout();
                if picture.padding.is_some() {
                    let [row, slice] = picture.pitches(0);
                    layout = layout.row_pitch(row as u32).slice_pitch(slice as u64);
                }
                let image = ImageAbi::Software.image(memory, &layout, &picture.texels);
                let image = image.unwrap();
                let words: Vec<u32> = memory.read(image.object, 12).unwrap();
                assert_eq!(words, header::image(&picture, image.texels), "{picture}");
                memory.free(image.object).unwrap();
                memory.free(image.texels).unwrap();
            }
        }
    }
}

#[test]
fn the_model_makes_the_samplers_that_the_header_makes() {
    let memory = &mut Memory::new();
    let mut samplings = Sampling::all();
    samplings.retain(|it| it.addressing != Addressing::None);
    for sampling in samplings {
        let address = ImageAbi::Software.sampler(memory, runtimes_sampler(sampling));
        let mut words: Vec<u32> = memory.read(address.unwrap(), 4).unwrap();
        // The model always sets a mip filter. The header allows none without normalized coordinates.
        if !sampling.normalized {
            words[2] &= !(3 << 26);
        }
        assert_eq!(words, header::sampler(sampling), "{sampling:?}");
    }
}
