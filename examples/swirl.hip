// Twists a picture about its centre, by sampling a texture. It needs no texture unit: docs/images.md
// has the commands that compile it for gfx942 and run it on the CPU model.
#include <gcnlib/hip_texture.h>
#include <hip/hip_runtime.h>

// The centre turns by `twist` radians, and the corners not at all.
extern "C" __global__ void swirl(hipTextureObject_t picture, uchar4 *swirled, int width, int height, float twist) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) return;

    float x = column + 0.5f - 0.5f * width;
    float y = row + 0.5f - 0.5f * height;
    float nearness = 1 - 2 * hypotf(x, y) / hypotf(width, height);
    float angle = twist * nearness * nearness;
    float u = 0.5f + (x * cosf(angle) - y * sinf(angle)) / width;
    float v = 0.5f + (x * sinf(angle) + y * cosf(angle)) / height;

    float4 colour = tex2D<float4>(picture, u, v) * 255.0f;
    swirled[row * width + column] = make_uchar4(rintf(colour.x), rintf(colour.y), rintf(colour.z), rintf(colour.w));
}

// `picture` is from hipMallocPitch, and `swirled` from hipMalloc. Only the two calls that begin with
// gcnlib differ from a program for a GPU with a texture unit.
hipError_t launch_swirl(uchar4 *picture, size_t pitch, uchar4 *swirled, int width, int height, float twist) {
    hipResourceDesc resource = {};
    resource.resType = hipResourceTypePitch2D;
    resource.res.pitch2D.devPtr = picture;
    resource.res.pitch2D.desc = hipCreateChannelDesc<uchar4>();
    resource.res.pitch2D.width = width;
    resource.res.pitch2D.height = height;
    resource.res.pitch2D.pitchInBytes = pitch;

    hipTextureDesc sampling = {};
    sampling.addressMode[0] = hipAddressModeMirror;
    sampling.addressMode[1] = hipAddressModeMirror;
    sampling.filterMode = hipFilterModeLinear;
    sampling.readMode = hipReadModeNormalizedFloat;
    sampling.normalizedCoords = 1;

    hipTextureObject_t texture;
    hipError_t error = gcnlibCreateTextureObject(&texture, &resource, &sampling, nullptr);
    if (error != hipSuccess) return error;

    dim3 block(16, 16);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    swirl<<<grid, block>>>(texture, swirled, width, height, twist);
    error = hipGetLastError();
    if (error == hipSuccess) error = hipDeviceSynchronize();

    hipError_t destroyed = gcnlibDestroyTextureObject(texture);
    return error != hipSuccess ? error : destroyed;
}
