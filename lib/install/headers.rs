//! The headers: one that switches on OpenCL's extensions, and those with which a host describes
//! software images.

use super::file::Contents;
use crate::target::extensions_header;

pub(super) fn contents() -> Contents {
    let image = include_str!("../../include/gcnlib/image.h");
    let hip_texture = include_str!("../../include/gcnlib/hip_texture.h");
    vec![
        ("extensions.h".into(), extensions_header().into()),
        ("hip_texture.h".into(), hip_texture.into()),
        ("image.h".into(), image.into()),
    ]
}
