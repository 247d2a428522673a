# What ctest runs: checks of this build, which need no network, no GPU and no cargo.

# Runs a function on the CPU model. The first line that it prints must match `expected`.
function(add_model_test name expected)
  add_test(NAME model.${name} COMMAND "${tool}" eval ${ARGN})
  set_tests_properties(model.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "^${expected}\n" ENVIRONMENT_MODIFICATION "${with_llvm}")
endfunction()

add_model_test(mad_hi 13 "mad_hi(uint, uint, uint)" 0x80000000 6 10)
add_model_test(clz 31,30,0,32 "clz(int4)" 1,2,-4,0)
add_model_test(convert 255 "convert_uchar_sat(float)" 300)
add_model_test(exp "2\\.71828182845904[0-9]*" __ocml_exp_f64 1)
add_model_test(sin "-0\\.85220084976718[0-9]*" __ocml_sin_f64 1e22)
if(GCNLIB_SOFTWARE_IMAGES)
  add_model_test(software_image "0,0,0,0 255,128,0,255" --software-images --mcpu gfx942
    "write_imagef(write_only image2d_t, int2, float4)" zeros:2x1 1,0 1,0.5,0,1)
endif()

# Clang links an OpenCL and a HIP kernel against the files that will be installed.
set(linking)
foreach(gpu IN ITEMS gfx803 gfx90a gfx942 gfx1030 gfx1100 gfx1200)
  add_test(NAME link.${gpu} COMMAND "${tool}" doctor "${stage}" --clang "${GCNLIB_CLANG}" --mcpu ${gpu})
  set_tests_properties(link.${gpu} PROPERTIES FAIL_REGULAR_EXPRESSION "(^|\n)FAIL "
    ENVIRONMENT_MODIFICATION "${with_llvm};HIP_DEVICE_LIB_PATH=unset:")
  list(APPEND linking link.${gpu})
endforeach()

add_test(NAME package COMMAND "${CMAKE_CTEST_COMMAND}"
  --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/user" "${CMAKE_CURRENT_BINARY_DIR}/user"
  --build-generator "${CMAKE_GENERATOR}" --build-makeprogram "${CMAKE_MAKE_PROGRAM}"
  --build-options "-DAMDDeviceLibs_DIR=${stage}/${package_dir}" "-DGCNLIB_CLANG=${GCNLIB_CLANG}")

if(GCNLIB_CLANG)
  ask(linker "${GCNLIB_CLANG}" --target=amdgcn-amd-amdhsa -print-prog-name=ld.lld)
endif()
if(NOT IS_ABSOLUTE "${linker}")
  message(WARNING "The tests that link a kernel are disabled: they need clang ${oldest_clang} or later, and ld.lld.")
  set_tests_properties(${linking} package PROPERTIES DISABLED TRUE)
endif()
