// Stands in for the calls of the HIP runtime that gcnlib/hip_texture.h makes. Device memory is the
// host's.
#include <hip/hip_runtime_api.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

static struct Runtime {
    // The name of device 1, which is current.
    std::string gpu = "gfx942:sramecc+:xnack-";
    // The calls so far, each followed by a space.
    std::string calls;
    // This call gives hipErrorUnknown.
    std::string failing;
    // What is allocated, and by which call.
    std::map<void *, std::string> live;

    hipChannelFormatDesc array_format;
    hipExtent array_extent;
    hipMemcpy3DParms copy;
    hipResourceDesc resource;
    const hipTextureDesc *sampling;
    const hipResourceViewDesc *view;

    hipError_t call(const std::string &name) {
        calls += name + " ";
        return name == failing ? hipErrorUnknown : hipSuccess;
    }

    template <class T> hipError_t allocate(const std::string &name, T **result, size_t bytes) {
        if (call(name) != hipSuccess) return hipErrorUnknown;
        *result = static_cast<T *>(std::malloc(bytes));
        live[*result] = name;
        return hipSuccess;
    }

    hipError_t release(const std::string &name, void *what, const std::string &maker) {
        if (!live.count(what) || live[what] != maker) std::abort();
        live.erase(what);
        std::free(what);
        return call(name);
    }
} runtime;

const char *hipGetErrorString(hipError_t) { return "the runtime's words"; }

hipError_t hipGetDevice(int *device) {
    *device = 1;
    return runtime.failing == "GetDevice" ? hipErrorUnknown : hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
    std::strcpy(properties->gcnArchName, device == 1 ? runtime.gpu.c_str() : "gfx1030");
    return runtime.failing == "GetDeviceProperties" ? hipErrorUnknown : hipSuccess;
}

hipError_t hipMalloc(void **memory, size_t bytes) { return runtime.allocate("Malloc", memory, bytes); }

hipError_t hipFree(void *memory) { return runtime.release("Free", memory, "Malloc"); }

hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind) {
    if (kind != hipMemcpyHostToDevice) std::abort();
    std::memcpy(to, from, bytes);
    return runtime.call("Memcpy");
}

hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *format, hipExtent extent, unsigned) {
    runtime.array_format = *format;
    runtime.array_extent = extent;
    return runtime.allocate("Malloc3DArray", array, 1);
}

hipError_t hipFreeArray(hipArray_t array) { return runtime.release("FreeArray", array, "Malloc3DArray"); }

hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy) {
    runtime.copy = *copy;
    return runtime.call("Memcpy3D");
}

hipError_t hipStreamSynchronize(hipStream_t) { return runtime.call("StreamSynchronize"); }

hipError_t hipCreateTextureObject(hipTextureObject_t *texture, const hipResourceDesc *resource,
                                  const hipTextureDesc *sampling, const hipResourceViewDesc *view) {
    runtime.resource = *resource;
    runtime.sampling = sampling;
    runtime.view = view;
    return runtime.allocate("CreateTextureObject", texture, 1);
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
    return runtime.release("DestroyTextureObject", texture, "CreateTextureObject");
}
