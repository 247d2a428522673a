# Sets bitcode_dir, libdir and includedir, relative to the prefix, from the settings that ROCm's own build takes,
# and header_destination.

set(ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW "" CACHE STRING
  "The folder that gets bitcode/, relative to the prefix. If empty, amdgcn")
option(ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_CLANG_RESOURCE_DIR
  "Install bitcode/ in lib/clang/N/lib/amdgcn, where a clang N in the same prefix looks" OFF)

# Sets `result` to `folder` as it is seen from the prefix. The user gave it as `setting`.
function(within_prefix result setting folder)
  if(IS_ABSOLUTE "${folder}")
    file(RELATIVE_PATH folder "${CMAKE_INSTALL_PREFIX}" "${folder}")
  endif()
  cmake_path(NORMAL_PATH folder)
  if(folder MATCHES "^\\.\\.(/|$)")
    message(FATAL_ERROR "${setting} is ${${setting}}, which leaves the prefix ${CMAKE_INSTALL_PREFIX}. "
      "Set CMAKE_INSTALL_PREFIX to a folder that holds it.")
  endif()
  string(REGEX REPLACE "/$" "" folder "${folder}")
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

if(ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_CLANG_RESOURCE_DIR)
  if(NOT GCNLIB_CLANG)
    message(FATAL_ERROR "ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_CLANG_RESOURCE_DIR needs clang ${oldest_clang} or "
      "later, to ask for its version. Install it, or set GCNLIB_CLANG to its path.")
  endif()
  set(bitcode_dir lib/clang/${clang_major}/lib/amdgcn/bitcode)
elseif(ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW STREQUAL "")
  set(bitcode_dir amdgcn/bitcode)
else()
  within_prefix(bitcode_dir ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW
    "${ROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW}/bitcode")
endif()
within_prefix(libdir CMAKE_INSTALL_LIBDIR "${CMAKE_INSTALL_LIBDIR}")

# The headers may be installed anywhere. If that is outside the prefix, they are staged in the default folder.
cmake_path(SET includedir NORMALIZE "${CMAKE_INSTALL_INCLUDEDIR}")
if(IS_ABSOLUTE "${includedir}" AND IS_ABSOLUTE "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH includedir "${CMAKE_INSTALL_PREFIX}" "${includedir}")
endif()
if(IS_ABSOLUTE "${includedir}" OR includedir MATCHES "^(\\.?/?$|\\.\\.(/|$))")
  set(includedir include)
  cmake_path(APPEND CMAKE_INSTALL_INCLUDEDIR gcnlib OUTPUT_VARIABLE header_destination)
else()
  set(header_destination "${includedir}/gcnlib")
endif()

message(STATUS "The bitcode goes to ${bitcode_dir}, and the CMake package under ${libdir}")
