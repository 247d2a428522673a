# A packager's way in: cargo builds gcnlib, gcnlib writes the library, and CMake installs it.
# docs/packaging.md lists the settings.

cmake_minimum_required(VERSION 3.25)
# llvm-sys has a C file, and GNUInstallDirs needs a compiler to choose between lib and lib64.
project(gcnlib LANGUAGES C)
include(GNUInstallDirs)

option(BUILD_TESTING "Add the tests that ctest runs" ON)
option(GCNLIB_INSTALL_TOOL "Install the gcnlib program too, which needs LLVM 22 to run" OFF)
option(GCNLIB_SOFTWARE_IMAGES "Give images in software to the GPUs that have no texture unit" OFF)
set(GCNLIB_CARGO_FLAGS --locked CACHE STRING "A list of flags for cargo")

include(cmake/project/Tools.cmake)
include(cmake/project/Folders.cmake)

set(tool "${PROJECT_BINARY_DIR}/tool/bin/gcnlib")
set(stage "${PROJECT_BINARY_DIR}/stage")
set(package_dir "${libdir}/cmake/AMDDeviceLibs")
set(with_llvm "LD_LIBRARY_PATH=path_list_append:${llvm_libdir}")

# With these as its inputs, `make install` needs no cargo after a build.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS lib/*.rs src/*.rs ir/*.ll cmake/*.cmake cmake/*.in include/*.h)
# Where `cargo build` leaves a program depends on the user's settings. `cargo install` is told.
add_custom_command(OUTPUT "${tool}"
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER}" "LLVM_SYS_221_PREFIX=${llvm_prefix}"
    "${GCNLIB_CARGO}" install ${GCNLIB_CARGO_FLAGS} $<$<CONFIG:Debug>:--debug> --path . --force --no-track
    --root "${PROJECT_BINARY_DIR}/tool" --target-dir "${PROJECT_BINARY_DIR}/cargo"
  DEPENDS Cargo.toml ${sources}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building gcnlib"
  COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)

set(build_flags "--bitcode-dir=${bitcode_dir}" "--libdir=${libdir}" "--includedir=${includedir}")
if(GCNLIB_SOFTWARE_IMAGES)
  list(APPEND build_flags --software-images)
endif()
set(library "${stage}/${bitcode_dir}/ocml.bc" "${stage}/${package_dir}/AMDDeviceLibsConfig.cmake")
add_custom_command(OUTPUT ${library}
  COMMAND "${CMAKE_COMMAND}" -E env --modify "${with_llvm}"
    "${tool}" build --force -o "${stage}" ${build_flags}
  DEPENDS "${tool}"
  COMMENT "Writing the device library"
  VERBATIM)
add_custom_target(device-libs ALL DEPENDS ${library})

install(DIRECTORY "${stage}/${bitcode_dir}/" DESTINATION "${bitcode_dir}")
install(DIRECTORY "${stage}/${package_dir}/" DESTINATION "${package_dir}")
install(DIRECTORY "${stage}/${includedir}/gcnlib/" DESTINATION "${header_destination}")
install(FILES LICENSE TYPE DOC)
if(GCNLIB_INSTALL_TOOL)
  install(PROGRAMS "${tool}" TYPE BIN)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests/ctest)
endif()
