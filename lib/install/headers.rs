//! The headers with which a host describes software images.

use super::file::Contents;

pub(super) fn contents() -> Contents {
    let image = include_str!("../../include/gcnlib/image.h");
    let hip_texture = include_str!("../../include/gcnlib/hip_texture.h");
    vec![
        ("hip_texture.h".into(), hip_texture.into()),
        ("image.h".into(), image.into()),
    ]
}
