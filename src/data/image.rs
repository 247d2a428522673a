//! The argument for an image or a texture: `FILE[:WORDS]` or `zeros:WxH[:WORDS]`.

use std::path::Path;

use gcnlib::Space;
use gcnlib::sim::kernel::ImageShape;
use gcnlib::sim::{ChannelOrder, Geometry, ImageAbi, ImageLayout, Memory, Sampler};

use super::array::{Array, Form};
use super::file::{self, Content, extents};
use super::format::{Format, ORDERS};
use super::placed::{Axes, Placed};
use super::usage::{Role, Usage};
use super::{picture, sampler};

/// The words of an image's object and of a sampler's, which follows it in a texture's.
const IMAGE_WORDS: usize = 12;
const SAMPLER_WORDS: usize = 4;
const TEXTURE_WORDS: usize = 20;

/// An image in the model's memory.
pub struct Image {
    /// The argument.
    pub object: u64,
    pub texels: Placed,
}

/// What an argument has before its words, and those.
pub fn split(text: &str) -> (&str, Vec<String>) {
    let end = match text.strip_prefix("zeros:") {
        Some(rest) => rest.find([':', ',']).map(|at| at + "zeros:".len()),
        None if Path::new(text).exists() => None,
        None => text.rfind(':'),
    };
    let (source, words) = text.split_at(end.unwrap_or(text.len()));
    (source, sampler::split(words))
}

/// Makes the image that `text` describes. The words of a HIP texture also describe its sampler.
pub fn place(
    memory: &mut Memory,
    abi: ImageAbi,
    usage: Usage,
    text: &str,
) -> Result<Image, String> {
    file::refuse_commas_in_size(text)?;
    let (source, words) = split(text);
    let mut format = Format::default();
    let mut others = Vec::new();
    for word in words {
        if !format.take(&word)? {
            others.push(word);
        }
    }
    if usage.role != Role::Texture {
        return match others.first() {
            Some(word) => Err(format!("'{word}' is not known: {}", Format::words())),
            None => make(memory, abi, usage, source, format),
        };
    }
    let sampler =
        sampler::parse(&others).map_err(|cause| format!("{cause}; {}", Format::words()))?;
    let image = make(memory, abi, usage, source, format)?;
    let object = texture(memory, abi, image.object, sampler).map_err(|error| error.to_string())?;
    Ok(Image { object, ..image })
}

fn texture(
    memory: &mut Memory,
    abi: ImageAbi,
    image: u64,
    sampler: Sampler,
) -> Result<u64, gcnlib::Error> {
    let sampler = abi.sampler(memory, sampler)?;
    let mut object: Vec<u32> = memory.read(image, IMAGE_WORDS)?;
    object.extend(memory.read::<u32>(sampler, SAMPLER_WORDS)?);
    object.resize(TEXTURE_WORDS, 0);
    memory.allocate(Space::Constant, &object)
}

fn axes(shape: ImageShape) -> usize {
    use ImageShape::*;
    match shape {
        D1 | D1Buffer => 1,
        D1Array | D2 | D2Depth => 2,
        _ => 3,
    }
}

fn plain_shape(axes: usize) -> ImageShape {
    match axes {
        ..=1 => ImageShape::D1,
        2 => ImageShape::D2,
        _ => ImageShape::D3,
    }
}

/// `extents` are as in an array, with the width last.
fn geometry(shape: ImageShape, extents: &[u64]) -> Geometry {
    use ImageShape::*;
    let mut sizes = extents
        .iter()
        .rev()
        .map(|&it| it.min(u32::MAX.into()) as u32);
    let [width, height, depth] = [(); 3].map(|()| sizes.next().unwrap_or(1));
    match shape {
        D1 => Geometry::D1 { width },
        D1Buffer => Geometry::D1Buffer { width },
        D1Array => Geometry::D1Array {
            width,
            layers: height,
        },
        D2 | D2Depth => Geometry::D2 { width, height },
        D3 => Geometry::D3 {
            width,
            height,
            depth,
        },
        _ => Geometry::D2Array {
            width,
            height,
            layers: depth,
        },
    }
}

/// The texels that `source` names, and the shape of their image.
fn load(source: &str, usage: Usage, format: &Format) -> Result<(Array, ImageShape), String> {
    let shape = usage.shape();
    if let Some(size) = source.strip_prefix("zeros:") {
        let mut extents = extents(size)?;
        let shape = shape.unwrap_or(plain_shape(extents.len()));
        if extents.len() != axes(shape) {
            let sizes = ["W", "WxH", "WxHxD"][axes(shape) - 1];
            return Err(format!("this image takes zeros:{sizes}"));
        }
        extents.extend(Some(format.order.map_or(4, |it| it.channels)).filter(|&it| it > 1));
        let scalar = format.ty.map_or_else(|| usage.type_of_zeros(), Ok)?.scalar;
        return Ok((Array::zeros(Form::of(scalar, extents))?, shape));
    }
    match file::read(Path::new(source))? {
        Content::Array(array) => {
            let has_channels = matches!(array.form.shape[..], [_, _, .., ..=4]);
            let axes = array.form.shape.len() - usize::from(has_channels);
            Ok((array, shape.unwrap_or(plain_shape(axes))))
        }
        Content::Picture(mut array) => {
            let shape = shape.unwrap_or(ImageShape::D2);
            if format.order.is_none_or(|it| it.channels == 4) {
                array = picture::to_rgba(&array)?;
            }
            // A picture is one layer, and one of one row is a 1D image.
            match (axes(shape), array.form.shape[0]) {
                (3, _) => array.form.shape.insert(0, 1),
                (1, 1) => _ = array.form.shape.remove(0),
                _ => {}
            }
            Ok((array, shape))
        }
    }
}

fn make(
    memory: &mut Memory,
    abi: ImageAbi,
    usage: Usage,
    source: &str,
    mut format: Format,
) -> Result<Image, String> {
    if matches!(
        usage.shape(),
        Some(ImageShape::D2Depth | ImageShape::D2ArrayDepth)
    ) {
        let depth = ORDERS
            .into_iter()
            .find(|it| it.order == ChannelOrder::Depth);
        format.order = format.order.or(depth);
    }
    let (mut array, shape) = load(source, usage, &format)?;
    let form = array.form.clone();
    let ty = usage.type_of(&form, format.ty)?;
    let (extents, channels) = match form.shape.split_at_checked(axes(shape)) {
        Some((extents, [])) => (extents, 1),
        Some((extents, &[channels @ 1..=4])) => (extents, channels),
        _ => {
            let axes = ["width", "height, width", "depth, height, width"][axes(shape) - 1];
            return Err(format!(
                "it is {form}, and this image has the shape ({axes}), or that and up to 4 channels"
            ));
        }
    };
    // No texel has three whole channels.
    let is_padded = channels == 3;
    if is_padded {
        let alpha = &ty.one.to_le_bytes()[..form.item_size()];
        array = array.map_rows(4, |rgb, bytes| bytes.extend(rgb.iter().chain(alpha)))?;
    }
    let stored = channels + u64::from(is_padded);
    let mut orders = format
        .order
        .map_or(ORDERS.into(), |order| vec![order])
        .into_iter();
    let order = orders.find(|order| order.channels == stored);
    let order =
        order.ok_or_else(|| format!("it has {channels} channels, which is not that order"))?;
    let layout = ImageLayout::new(geometry(shape, extents), order.order, ty.channel_type);
    let image = abi.image(memory, &layout, &array.bytes);
    let image = image.map_err(|error| error.to_string())?;
    usage.warn_unless_suited(source, ty);
    Ok(Image {
        object: image.object,
        texels: Placed {
            address: image.texels,
            form,
            is_padded,
            axes: Axes::Image(axes(shape)),
        },
    })
}
