// Reads the textures that `hip_texture objects` makes, as any HIP program would.
#include <hip/hip_runtime.h>

extern "C" __global__ void fetch(hipTextureObject_t linear, hipTextureObject_t pitched, hipTextureObject_t volume,
                                 float *out) {
    *out++ = tex1Dfetch<float>(linear, 9);
    *out++ = tex1Dfetch<float>(linear, 10);
    *out++ = tex2D<float>(pitched, 2.5f, 1.5f);
    *out++ = tex2D<float>(pitched, 1.0f, 1.0f);
    *out++ = tex2D<float>(pitched, 9.0f, -9.0f);
    *out++ = tex3D<float>(volume, 2.5f, 1.5f, 4.5f);
    *out++ = tex3D<float>(volume, 1.0f, 1.0f, 1.75f);
}
