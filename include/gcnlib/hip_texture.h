// HIP textures of linear and pitched memory, also on GPUs that have no texture unit. C++11.
//
//     hipCreateTextureObject(&texture, &resource, &sampling, nullptr)    becomes
//     gcnlibCreateTextureObject(&texture, &resource, &sampling, nullptr)
//
// and likewise hipDestroyTextureObject. Kernels stay as they are. Compile them against a library
// from `gcnlib build --software-images`, and with
//
//     -U__HIP_NO_IMAGE_SUPPORT -D__HIP_NO_IMAGE_SUPPORT=0
//
// A texture is made for the current device. If that has a texture unit, the runtime makes it, by
// its own rules. Every function here may be called from any thread. gcnlib_detail is private.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#ifndef GCNLIB_HIP_TEXTURE_H
#define GCNLIB_HIP_TEXTURE_H

#ifndef __cplusplus
#error "gcnlib/hip_texture.h is C++. In C, use gcnlib_texture_init of gcnlib/image.h"
#endif

#include <hip/hip_runtime_api.h>

#include <cstring>
#include <mutex>
#include <unordered_map>

#include "image.h"

// One texture may be made in one shared library and destroyed in another.
#if defined(__GNUC__) && !defined(_WIN32)
#define GCNLIB_DETAIL_SHARED __attribute__((visibility("default")))
#else
#define GCNLIB_DETAIL_SHARED
#endif

namespace gcnlib_detail {

// What a texture holds on to, unless it is wholly the runtime's.
struct GCNLIB_DETAIL_SHARED Owned {
    // The copy behind a 3D texture of the runtime's. Null for a software texture, whose handle is
    // itself an allocation.
    hipArray_t array;
};

struct GCNLIB_DETAIL_SHARED Registry {
    std::mutex mutex;
    std::unordered_map<hipTextureObject_t, Owned> textures;
};

// Never freed, so that a static object's destructor can still destroy its texture.
GCNLIB_DETAIL_SHARED inline Registry &registry() {
    static Registry *const all = new Registry;
    return *all;
}

inline void remember(hipTextureObject_t texture, Owned owned) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    registry().textures[texture] = owned;
}

// Whether the texture was remembered.
inline bool forget(hipTextureObject_t texture, Owned *owned) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    const auto found = registry().textures.find(texture);
    if (found == registry().textures.end()) return false;
    *owned = found->second;
    registry().textures.erase(found);
    return true;
}

GCNLIB_DETAIL_SHARED inline const char *&last_message() {
    static thread_local const char *message = "no error";
    return message;
}

static inline hipError_t refuse(hipError_t error, const char *message) {
    last_message() = message;
    return error;
}

static inline hipError_t refuse(gcnlib_status status) {
    const bool is_pitch = status == GCNLIB_ERROR_ROW_PITCH || status == GCNLIB_ERROR_SLICE_PITCH;
    return refuse(is_pitch ? hipErrorInvalidPitchValue : hipErrorInvalidValue, gcnlib_status_message(status));
}

// Passes on the result of a call of the runtime.
static inline hipError_t from_runtime(hipError_t error) {
    return error == hipSuccess ? error : refuse(error, hipGetErrorString(error));
}

// The library chooses by the GPU's name, so this must too. hipDeviceAttributeImageSupport tells of
// the runtime, which may be built without images.
static inline hipError_t lacks_texture_unit(bool *lacks) {
    const char *const families[] = {"gfx94", "gfx95", "gfx125", "gfx13"};
    int device = 0;
    hipDeviceProp_t properties;
    hipError_t error = hipGetDevice(&device);
    if (error == hipSuccess) error = hipGetDeviceProperties(&properties, device);
    if (error != hipSuccess) return from_runtime(error);
    *lacks = false;
    for (const char *family : families) {
        if (std::strncmp(properties.gcnArchName, family, std::strlen(family)) == 0) *lacks = true;
    }
    return hipSuccess;
}

// Sets the order and the type.
static inline hipError_t describe_format(gcnlib_image_desc *image, const hipChannelFormatDesc &format,
                                         const hipTextureDesc &sampling) {
    struct Row {
        hipChannelFormatKind kind;
        int bits;
        gcnlib_channel_type as_element;
        gcnlib_channel_type as_normalized_float;
    };
    // As in CUDA, only integers of 8 and 16 bits are normalized.
    const Row rows[] = {
        {hipChannelFormatKindSigned, 8, GCNLIB_TYPE_SIGNED_INT8, GCNLIB_TYPE_SNORM_INT8},
        {hipChannelFormatKindSigned, 16, GCNLIB_TYPE_SIGNED_INT16, GCNLIB_TYPE_SNORM_INT16},
        {hipChannelFormatKindSigned, 32, GCNLIB_TYPE_SIGNED_INT32, GCNLIB_TYPE_SIGNED_INT32},
        {hipChannelFormatKindUnsigned, 8, GCNLIB_TYPE_UNSIGNED_INT8, GCNLIB_TYPE_UNORM_INT8},
        {hipChannelFormatKindUnsigned, 16, GCNLIB_TYPE_UNSIGNED_INT16, GCNLIB_TYPE_UNORM_INT16},
        {hipChannelFormatKindUnsigned, 32, GCNLIB_TYPE_UNSIGNED_INT32, GCNLIB_TYPE_UNSIGNED_INT32},
        {hipChannelFormatKindFloat, 16, GCNLIB_TYPE_HALF_FLOAT, GCNLIB_TYPE_HALF_FLOAT},
        {hipChannelFormatKindFloat, 32, GCNLIB_TYPE_FLOAT, GCNLIB_TYPE_FLOAT},
    };
    const int bits = format.x;
    const bool has_one = format.y == 0 && format.z == 0 && format.w == 0;
    const bool has_two = format.y == bits && format.z == 0 && format.w == 0;
    const bool has_four = format.y == bits && format.z == bits && format.w == bits;
    const Row *found = nullptr;
    for (const Row &row : rows) {
        if (row.kind == format.f && row.bits == bits) found = &row;
    }
    if (!found || !(has_one || has_two || has_four)) {
        return refuse(hipErrorInvalidValue, "a texel must be 1, 2 or 4 channels of one size: integers of "
                                            "8, 16 or 32 bits, or floats of 16 or 32");
    }

    const bool normalizes = sampling.readMode == hipReadModeNormalizedFloat;
    image->type = normalizes ? found->as_normalized_float : found->as_element;
    image->order = has_one ? GCNLIB_ORDER_R : has_two ? GCNLIB_ORDER_RG : GCNLIB_ORDER_RGBA;
    if (sampling.sRGB) {
        if (!has_four || image->type != GCNLIB_TYPE_UNORM_INT8) {
            return refuse(hipErrorNotSupported, "sRGB needs uchar4 texels and hipReadModeNormalizedFloat");
        }
        image->order = GCNLIB_ORDER_SRGBA;
    }
    return hipSuccess;
}

// A texture has one mip level, so what `sampling` says of levels and of anisotropy does not matter.
static inline hipError_t describe_sampler(gcnlib_sampler_desc *sampler, const hipTextureDesc &sampling, int axes) {
    // By the value of hipTextureAddressMode.
    const gcnlib_address_mode modes[] = {GCNLIB_ADDRESS_REPEAT, GCNLIB_ADDRESS_CLAMP_TO_EDGE,
                                         GCNLIB_ADDRESS_MIRRORED_REPEAT, GCNLIB_ADDRESS_BORDER};
    bool has_colour = false;
    for (const float channel : sampling.borderColor) {
        if (!(0 <= channel && channel <= 0)) has_colour = true;
    }
    sampler->normalized = sampling.normalizedCoords != 0;
    sampler->filter = sampling.filterMode == hipFilterModeLinear ? GCNLIB_FILTER_LINEAR : GCNLIB_FILTER_NEAREST;
    for (int axis = 0; axis < axes; axis++) {
        const unsigned given = static_cast<unsigned>(sampling.addressMode[axis]);
        if (given >= sizeof modes / sizeof modes[0]) return refuse(GCNLIB_ERROR_SAMPLER_MODE);
        const gcnlib_address_mode mode = modes[given];
        if (mode == GCNLIB_ADDRESS_BORDER && has_colour) {
            return refuse(hipErrorNotSupported, "the border colour must be all zeros");
        }
        // As in CUDA, coordinates in texels clamp where they would repeat. A zeroed hipTextureDesc
        // asks for just that.
        const bool is_kept = sampler->normalized || mode == GCNLIB_ADDRESS_BORDER;
        sampler->address[axis] = is_kept ? mode : GCNLIB_ADDRESS_CLAMP_TO_EDGE;
    }
    return hipSuccess;
}

// Makes the object for `image`, which lacks only its format. With no `axes` it is a buffer, whose
// width is still in bytes.
static inline hipError_t describe(gcnlib_texture *object, gcnlib_image_desc image, int axes, const void *texels,
                                  const hipChannelFormatDesc &format, const hipTextureDesc &sampling) {
    gcnlib_sampler_desc sampler = {};
    hipError_t error = describe_format(&image, format, sampling);
    if (error != hipSuccess) return error;
    if (axes == 0) {
        image.width /= gcnlib_texel_bytes(image.order, image.type);
    } else {
        // To gcnlib_image_desc, 0 would mean that there are no gaps.
        if (image.row_pitch == 0) return refuse(GCNLIB_ERROR_ROW_PITCH);
        error = describe_sampler(&sampler, sampling, axes);
        if (error != hipSuccess) return error;
    }
    // HIP's descriptions do not say where the memory ends.
    const gcnlib_status status =
        gcnlib_texture_init(object, &image, &sampler, reinterpret_cast<uintptr_t>(texels), UINT64_MAX);
    return status == GCNLIB_OK ? hipSuccess : refuse(status);
}

static inline hipError_t describe(gcnlib_texture *object, const hipResourceDesc &resource,
                                  const hipTextureDesc &sampling) {
    gcnlib_image_desc image = {};
    if (resource.resType == hipResourceTypeLinear) {
        const auto &linear = resource.res.linear;
        image.geometry = GCNLIB_GEOMETRY_1D_BUFFER;
        image.width = linear.sizeInBytes;
        return describe(object, image, 0, linear.devPtr, linear.desc, sampling);
    }
    if (resource.resType == hipResourceTypePitch2D) {
        const auto &pitched = resource.res.pitch2D;
        image.geometry = GCNLIB_GEOMETRY_2D;
        image.width = pitched.width;
        image.height = pitched.height;
        image.row_pitch = pitched.pitchInBytes;
        return describe(object, image, 2, pitched.devPtr, pitched.desc, sampling);
    }
    return refuse(hipErrorNotSupported, "this GPU has no arrays: use hipResourceTypeLinear, "
                                        "hipResourceTypePitch2D or gcnlibCreateTextureObject3D");
}

static inline hipError_t upload(hipTextureObject_t *texture, const gcnlib_texture &object) {
    void *copy = nullptr;
    hipError_t error = hipMalloc(&copy, sizeof object);
    if (error != hipSuccess) return from_runtime(error);
    error = hipMemcpy(copy, &object, sizeof object, hipMemcpyHostToDevice);
    if (error != hipSuccess) {
        static_cast<void>(hipFree(copy));
        return from_runtime(error);
    }
    *texture = static_cast<hipTextureObject_t>(copy);
    remember(*texture, Owned{nullptr});
    return hipSuccess;
}

// The runtime has 3D textures only of arrays.
static inline hipError_t copy_to_array(hipTextureObject_t *texture, hipPitchedPtr memory,
                                       const hipChannelFormatDesc &format, hipExtent extent,
                                       const hipTextureDesc &sampling) {
    hipArray_t array = nullptr;
    hipError_t error = hipMalloc3DArray(&array, &format, extent, hipArrayDefault);
    if (error != hipSuccess) return from_runtime(error);

    hipMemcpy3DParms copy = {};
    copy.srcPtr = memory;
    copy.dstArray = array;
    copy.extent = extent;
    copy.kind = hipMemcpyDeviceToDevice;
    hipResourceDesc resource = {};
    resource.resType = hipResourceTypeArray;
    resource.res.array.array = array;

    error = hipMemcpy3D(&copy);
    // A copy within the device may still be running, and a kernel on another stream would not wait.
    if (error == hipSuccess) error = hipStreamSynchronize(nullptr);
    if (error == hipSuccess) error = hipCreateTextureObject(texture, &resource, &sampling, nullptr);
    if (error != hipSuccess) {
        static_cast<void>(hipFreeArray(array));
        return from_runtime(error);
    }
    remember(*texture, Owned{array});
    return hipSuccess;
}

} // namespace gcnlib_detail

// As hipCreateTextureObject. Without a texture unit, the resource is linear or pitched memory, and
// there is no view. The memory is read in place, and must outlive the texture.
static inline hipError_t gcnlibCreateTextureObject(hipTextureObject_t *texture, const hipResourceDesc *resource,
                                                   const hipTextureDesc *sampling,
                                                   const hipResourceViewDesc *view) {
    using namespace gcnlib_detail;
    if (!texture || !resource || !sampling) return refuse(GCNLIB_ERROR_NULL);
    bool in_software = false;
    hipError_t error = lacks_texture_unit(&in_software);
    if (error != hipSuccess) return error;
    if (!in_software) {
        error = hipCreateTextureObject(texture, resource, sampling, view);
        // hipDeviceReset may have freed a texture of ours that had this address.
        Owned stale;
        if (error == hipSuccess) forget(*texture, &stale);
        return from_runtime(error);
    }
    if (view) return refuse(hipErrorNotSupported, "only an array has views, and this GPU has no arrays");
    gcnlib_texture object;
    error = describe(&object, *resource, *sampling);
    return error == hipSuccess ? upload(texture, object) : error;
}

// A texture for tex3D of device memory as hipMalloc3D gives it: a slice is memory.ysize rows of
// memory.pitch bytes. The extent counts texels, as that of hipMalloc3DArray does.
//
// With a texture unit the texels are copied now, and without one they are read in place. So fill
// the memory first, and neither change nor free it while the texture lives.
static inline hipError_t gcnlibCreateTextureObject3D(hipTextureObject_t *texture, hipPitchedPtr memory,
                                                     const hipChannelFormatDesc *format, hipExtent extent,
                                                     const hipTextureDesc *sampling) {
    using namespace gcnlib_detail;
    if (!texture || !format || !sampling) return refuse(GCNLIB_ERROR_NULL);
    bool in_software = false;
    hipError_t error = lacks_texture_unit(&in_software);
    if (error != hipSuccess) return error;
    if (!in_software) return copy_to_array(texture, memory, *format, extent, *sampling);

    if (memory.ysize == 0) return refuse(GCNLIB_ERROR_SLICE_PITCH);
    if (memory.pitch > UINT64_MAX / memory.ysize) return refuse(GCNLIB_ERROR_OVERFLOW);
    gcnlib_image_desc image = {};
    image.geometry = GCNLIB_GEOMETRY_3D;
    image.width = extent.width;
    image.height = extent.height;
    image.depth = extent.depth;
    image.row_pitch = memory.pitch;
    image.slice_pitch = image.row_pitch * memory.ysize;
    gcnlib_texture object;
    error = describe(&object, image, 3, memory.ptr, *format, *sampling);
    return error == hipSuccess ? upload(texture, object) : error;
}

// Destroys a texture of either function above, or of hipCreateTextureObject, whichever device is
// current. The texels' memory stays. Null is no error.
static inline hipError_t gcnlibDestroyTextureObject(hipTextureObject_t texture) {
    using namespace gcnlib_detail;
    if (!texture) return hipSuccess;
    Owned owned;
    if (!forget(texture, &owned)) return from_runtime(hipDestroyTextureObject(texture));
    if (!owned.array) return from_runtime(hipFree(texture));
    const hipError_t destroyed = hipDestroyTextureObject(texture);
    const hipError_t freed = hipFreeArray(owned.array);
    return from_runtime(destroyed != hipSuccess ? destroyed : freed);
}

// Why the last of these functions to fail on this thread did so. The string is static.
static inline const char *gcnlibGetTextureErrorString() {
    return gcnlib_detail::last_message();
}

// On these GPUs tex1Dfetch compiles without software images too, and would then take our object for
// a hardware descriptor. This function, which nothing calls, makes such a library a compile error.
#if defined(__HIP_DEVICE_COMPILE__) && (defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || \
                                        defined(__gfx950__) || defined(__gfx9_4_generic__))
#include <hip/hip_runtime.h>

__attribute__((used)) static __device__ float gcnlib_detail_needs_software_images(hipTextureObject_t texture) {
    using Words = unsigned int __attribute__((address_space(4))) *;
    return __ockl_image_load_1D(reinterpret_cast<Words>(reinterpret_cast<uintptr_t>(texture)), 0)[0];
}
#endif

#endif
