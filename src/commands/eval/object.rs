//! The parameters that take an image or a sampler.

use gcnlib::Symbol;
use gcnlib::sim::kernel::ImageShape;

use crate::data::{image, is_file, sampler};

/// How the names of the `__ockl_image_*` functions end.
const SUFFIXES: [(&str, ImageShape); 8] = [
    ("_1D", ImageShape::D1),
    ("_1Da", ImageShape::D1Array),
    ("_1Db", ImageShape::D1Buffer),
    ("_2D", ImageShape::D2),
    ("_2Da", ImageShape::D2Array),
    ("_2Dd", ImageShape::D2Depth),
    ("_2Dad", ImageShape::D2ArrayDepth),
    ("_3D", ImageShape::D3),
];

pub enum Object {
    Image(ImageShape),
    Sampler,
}

impl Object {
    /// What the parameter `index` of `symbol` takes, if `text` is given for it.
    pub fn of(symbol: &Symbol, index: usize, text: Option<&str>) -> Option<Object> {
        let ty = symbol.params()[index].to_string();
        if let Some(shape) = ty.rsplit(' ').next().and_then(ImageShape::named) {
            return Some(Object::Image(shape));
        }
        if ty == "sampler_t" {
            return Some(Object::Sampler);
        }
        // These take pointers to a descriptor's words, which may also be given as numbers.
        let function = symbol.name().strip_prefix("__ockl_image_")?;
        let (_, shape) = SUFFIXES.iter().find(|(end, _)| function.ends_with(end))?;
        symbol.params()[index].pointee()?;
        let (source, _) = image::split(text?);
        let is_words = sampler::split(source)
            .first()?
            .starts_with(char::is_alphabetic);
        match index {
            0 if is_words || is_file(source) => Some(Object::Image(*shape)),
            1 if is_words => Some(Object::Sampler),
            _ => None,
        }
    }
}
