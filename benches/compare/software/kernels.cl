// One read of a 2D image for each work-item, clamped to the edge, at unnormalized coordinates:
// through the library, and by hand for one format.
#define ID __builtin_amdgcn_workitem_id_x()
#define EDGE (CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE)

kernel void nearest(global float4 *out, global float2 *at, read_only image2d_t image) {
    out[ID] = read_imagef(image, EDGE | CLK_FILTER_NEAREST, at[ID]);
}

kernel void bilinear(global float4 *out, global float2 *at, read_only image2d_t image) {
    out[ID] = read_imagef(image, EDGE | CLK_FILTER_LINEAR, at[ID]);
}

kernel void any_sampler(global float4 *out, global float2 *at, read_only image2d_t image, sampler_t sampler) {
    out[ID] = read_imagef(image, sampler, at[ID]);
}

// A texel is converted to `Number`, blended, and only then made a colour.
#define BY_HAND(format, Texel, Number, number, colour)                                                \
    kernel void nearest_##format(global float4 *out, global float2 *at, global const char *texels,   \
                                 uint pitch, int2 size) {                                             \
        uint2 p = as_uint2(clamp(convert_int2(floor(at[ID])), (int2)0, size - 1));                    \
        global const Texel *row = (global const Texel *)(texels + (ulong)p.y * pitch);                \
        Number value = number(row[p.x]);                                                              \
        out[ID] = colour;                                                                             \
    }                                                                                                 \
                                                                                                      \
    kernel void bilinear_##format(global float4 *out, global float2 *at, global const char *texels,  \
                                  uint pitch, int2 size) {                                            \
        float2 centred = at[ID] - 0.5f, corner = floor(centred), weight = centred - corner;           \
        uint2 p = as_uint2(clamp(convert_int2(corner), (int2)0, size - 1));                           \
        uint2 q = as_uint2(clamp(convert_int2(corner) + 1, (int2)0, size - 1));                       \
        global const Texel *upper = (global const Texel *)(texels + (ulong)p.y * pitch);              \
        global const Texel *lower = (global const Texel *)(texels + (ulong)q.y * pitch);              \
        Number value = mix(mix(number(upper[p.x]), number(upper[q.x]), weight.x),                     \
                           mix(number(lower[p.x]), number(lower[q.x]), weight.x), weight.y);          \
        out[ID] = colour;                                                                             \
    }

BY_HAND(RGBA8, uchar4, float4, convert_float4, value * (1.0f / 255))
BY_HAND(R32F, float, float, , (float4)(value, 0, 0, 1))
BY_HAND(RGBA32F, float4, float4, , value)
