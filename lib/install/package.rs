//! The files of the CMake package.

use super::file::Contents;
use super::layout::Layout;

pub(super) fn cmake_package(
    bitcode: &Contents,
    has_software_images: bool,
    layout: &Layout,
) -> Contents {
    let targets: Vec<_> = bitcode
        .iter()
        .map(|(name, _)| name.trim_end_matches(".bc"))
        .collect();
    let answer = if has_software_images { "TRUE" } else { "FALSE" };
    let config = include_str!("../../cmake/AMDDeviceLibsConfig.cmake.in")
        .replace("@HAS_SOFTWARE_IMAGES@", answer)
        .replace("@TARGETS@", &targets.join("\n  "));
    let up = vec![".."; layout.package_dir().iter().count()];
    let folders = include_str!("../../cmake/GcnlibFolders.cmake.in")
        .replace("@UP_TO_PREFIX@", &up.join("/"))
        .replace("@INCLUDEDIR@", &layout.includedir().to_string_lossy())
        .replace("@BITCODE_DIR@", &layout.bitcode_dir().to_string_lossy());
    vec![
        ("AMDDeviceLibsConfig.cmake".into(), config.into()),
        (
            "GcnlibCodeObject.cmake".into(),
            include_str!("../../cmake/GcnlibCodeObject.cmake").into(),
        ),
        ("GcnlibFolders.cmake".into(), folders.into()),
    ]
}
