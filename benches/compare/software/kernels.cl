// One read of a 2D image for each work-item: through the library, and by hand for one format.
// A kernel that is given no sampler clamps to the edge, at unnormalized coordinates.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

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
#define WITH_ONE_SAMPLER(format, Texel, Number, number, colour)                                             \
    kernel void nearest_##format(global float4 *out, global float2 *at, global const char *texels,          \
                                 uint pitch, int2 size) {                                                   \
        uint2 p = as_uint2(clamp(convert_int2(at[ID]), (int2)0, size - 1));                                 \
        global const Texel *row = (global const Texel *)(texels + (ulong)p.y * pitch);                      \
        Number value = number(row[p.x]);                                                                    \
        out[ID] = colour;                                                                                   \
    }                                                                                                       \
                                                                                                            \
    kernel void bilinear_##format(global float4 *out, global float2 *at, global const char *texels,         \
                                  uint pitch, int2 size) {                                                  \
        float2 centred = at[ID] - 0.5f, corner = floor(centred), weight = centred - corner;                 \
        uint2 p = as_uint2(clamp(convert_int2(corner), (int2)0, size - 1));                                 \
        uint2 q = as_uint2(clamp(convert_int2(corner) + 1, (int2)0, size - 1));                             \
        global const Texel *upper = (global const Texel *)(texels + (ulong)p.y * pitch);                    \
        global const Texel *lower = (global const Texel *)(texels + (ulong)q.y * pitch);                    \
        Number value = mix(mix(number(upper[p.x]), number(upper[q.x]), weight.x),                           \
                           mix(number(lower[p.x]), number(lower[q.x]), weight.x), weight.y);                \
        out[ID] = colour;                                                                                   \
    }

enum { TO_EDGE, BORDER, REPEAT, MIRROR };

// The hints keep the rarer modes behind branches, off the path that is measured.
#define RARELY(condition) __builtin_expect(condition, 0)

static float in_texels(float s, int size, int mode, int is_normalized) {
    if (RARELY(mode >= REPEAT)) s = mode == REPEAT ? s - floor(s) : fabs(s - 2 * rint(0.5f * s));
    return s * (is_normalized ? size : 1);
}

static bool is_outside(int index, int size) { return (uint)index >= size; }

// The texels before and after `u`, and the weight of the second.
static int2 neighbours(float u, int size, int mode, float *weight) {
    float centred = u - 0.5f, first = floor(centred);
    *weight = centred - first;
    int2 pair = (int)first + (int2)(0, 1);
    if (RARELY(mode == REPEAT)) pair = (int2)(pair.x < 0 ? size - 1 : pair.x, pair.y < size ? pair.y : 0);
    return pair;
}

// The same, with what a sampler holds as arguments.
#define WITH_ANY_SAMPLER(format, Texel, Number, number, colour)                                             \
    static Number fetch_##format(global const char *texels, uint pitch, int2 size, int x, int y) {          \
        uint2 p = as_uint2(clamp((int2)(x, y), (int2)0, size - 1));                                         \
        return number(((global const Texel *)(texels + (ulong)p.y * pitch))[p.x]);                          \
    }                                                                                                       \
                                                                                                            \
    kernel void any_sampler_##format(global float4 *out, global float2 *at, global const char *texels,      \
                                     uint pitch, int2 size, int2 mode, int is_normalized, int is_linear) {  \
        float u = in_texels(at[ID].x, size.x, mode.x, is_normalized);                                       \
        float v = in_texels(at[ID].y, size.y, mode.y, is_normalized);                                       \
        Number value;                                                                                       \
        if (is_linear) {                                                                                    \
            float a, b;                                                                                     \
            int2 x = neighbours(u, size.x, mode.x, &a), y = neighbours(v, size.y, mode.y, &b);              \
            Number t00 = fetch_##format(texels, pitch, size, x.s0, y.s0);                                   \
            Number t10 = fetch_##format(texels, pitch, size, x.s1, y.s0);                                   \
            Number t01 = fetch_##format(texels, pitch, size, x.s0, y.s1);                                   \
            Number t11 = fetch_##format(texels, pitch, size, x.s1, y.s1);                                   \
            if (RARELY(mode.x == BORDER)) {                                                                 \
                if (is_outside(x.s0, size.x)) t00 = t01 = 0;                                                \
                if (is_outside(x.s1, size.x)) t10 = t11 = 0;                                                \
            }                                                                                               \
            if (RARELY(mode.y == BORDER)) {                                                                 \
                if (is_outside(y.s0, size.y)) t00 = t10 = 0;                                                \
                if (is_outside(y.s1, size.y)) t01 = t11 = 0;                                                \
            }                                                                                               \
            value = mix(mix(t00, t10, a), mix(t01, t11, a), b);                                             \
        } else {                                                                                            \
            int x = floor(u), y = floor(v);                                                                 \
            value = fetch_##format(texels, pitch, size, x, y);                                              \
            if (RARELY(mode.x == BORDER) && is_outside(x, size.x)) value = 0;                               \
            if (RARELY(mode.y == BORDER) && is_outside(y, size.y)) value = 0;                               \
        }                                                                                                   \
        out[ID] = colour;                                                                                   \
    }

#define FORMAT(...) WITH_ONE_SAMPLER(__VA_ARGS__) WITH_ANY_SAMPLER(__VA_ARGS__)

FORMAT(RGBA8, uchar4, float4, convert_float4, value * (1.0f / 255))
FORMAT(R32F, float, float, , (float4)(value, 0, 0, 1))
FORMAT(RGBA32F, float4, float4, , value)
FORMAT(RGBA16F, half4, float4, convert_float4, value)
