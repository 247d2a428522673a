# A project that uses the package.

cmake_minimum_required(VERSION 3.21)
project(user NONE)
find_package(AMDDeviceLibs REQUIRED CONFIG)
gcnlib_add_code_object(blur SOURCE ../../../examples/blur.cl GPU gfx1100 OPTIONS -O2)
if(GCNLIB_HAS_SOFTWARE_IMAGES)
  gcnlib_add_code_object(blur_in_software SOURCE ../../../examples/blur.cl GPU gfx942 OPTIONS -O2)
endif()
if(NOT EXISTS "${GCNLIB_INCLUDE_DIR}/gcnlib/image.h")
  message(FATAL_ERROR "the headers are not in ${GCNLIB_INCLUDE_DIR}")
endif()
