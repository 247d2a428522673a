//! A user's CMake project, which finds the package and compiles a kernel.

use crate::sandbox::{Sandbox, built};

const PROJECT: &str = r#"
cmake_minimum_required(VERSION 3.21)
project(user NONE)
function(find_early)
  find_package(AMDDeviceLibs REQUIRED CONFIG)
endfunction()
find_early()
find_package(AMDDeviceLibs REQUIRED CONFIG)
get_property(property GLOBAL PROPERTY AMD_DEVICE_LIBS)
if(NOT property STREQUAL AMD_DEVICE_LIBS_TARGETS)
  message(FATAL_ERROR "the two lists differ")
endif()
if(NOT EXISTS "${GCNLIB_INCLUDE_DIR}/gcnlib/image.h" OR NOT DEFINED GCNLIB_HAS_SOFTWARE_IMAGES)
  message(FATAL_ERROR "the package does not tell of the headers and of software images")
endif()
message(STATUS "the prefix is <${AMD_DEVICE_LIBS_PREFIX}>")
foreach(target IN LISTS AMD_DEVICE_LIBS_TARGETS)
  get_target_property(location ${target} LOCATION)
  if(NOT location STREQUAL "${GCNLIB_BITCODE_DIR}/${target}.bc")
    message(FATAL_ERROR "${target} is at ${location}")
  endif()
  message(STATUS "found ${location}")
endforeach()
gcnlib_add_code_object(scale SOURCE scale.cl GPU gfx90a:xnack+ OUTPUT objects/scale.co
  OPTIONS -O2 -DEXTRA=1 -include "${GCNLIB_INCLUDE_DIR}/gcnlib/extensions.h")
"#;

pub const CODE_OBJECT: &str = "user-build/objects/scale.co";

/// Builds the project anew, with the sandbox's folder `search` as CMake's prefix path. It must find
/// the package of `prefix`, with every file in `bitcode_dir`.
#[track_caller]
pub fn build_project(sandbox: &Sandbox, search: &str, prefix: &str, bitcode_dir: &str) {
    sandbox.write("user/CMakeLists.txt", PROJECT);
    sandbox.write(
        "user/scale.cl",
        "#include \"factor.h\"\n\
         kernel void k(global int *x) { x[get_global_id(0)] *= FACTOR + bit_reverse(EXTRA); }",
    );
    sandbox.write("user/factor.h", "#define FACTOR 3");
    let log = sandbox
        .ok(&format!(
            "rm -rf user-build && cmake -S user -B user-build -DCMAKE_PREFIX_PATH=\"$PWD/{search}\" \
             && cmake --build user-build"
        ))
        .text();
    let files = built()
        .keys()
        .filter(|path| path.extension().is_some_and(|extension| extension == "bc"))
        .count();
    assert!(log.contains(&format!("/{prefix}>")), "{log}");
    let found = log.matches(&format!("/{prefix}/{bitcode_dir}/")).count();
    assert_eq!(found, files, "{log}");
    assert!(sandbox.read(CODE_OBJECT).starts_with(b"\x7fELF"));
}
