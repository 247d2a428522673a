// Image resizing, with a work-item for each pixel of the result.
// Compile with -DELEMENT=<a scalar type> -DCHANNELS=<1 to 4>, and -DFIXED_POINT for 8-bit linear interpolation.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// A region of a larger image. Its offset and the step from row to row are in bytes.
#define REGION(name) global uchar *name, int name##_offset, int name##_step, int name##_cols, int name##_rows
#define PIXEL(name, x, y) pixel(name, name##_offset, name##_step, x, y)

static global ELEMENT *pixel(global uchar *image, int offset, int step, int x, int y) {
    return (global ELEMENT *)(image + mad24(y, step, mad24(x, (int)sizeof(ELEMENT) * CHANNELS, offset)));
}

// A scale is source pixels per result pixel. As a float it would pick the wrong column for some sizes:
// from 2 columns to 82, at x = 41.
kernel void nearest(REGION(src), REGION(dst), double scale_x, double scale_y) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= dst_cols || y >= dst_rows)
        return;
    int column = min(convert_int_sat_rtn(x * scale_x), src_cols - 1);
    int row = min(convert_int_sat_rtn(y * scale_y), src_rows - 1);
    for (int c = 0; c < CHANNELS; c++)
        PIXEL(dst, x, y)[c] = PIXEL(src, column, row)[c];
}

// The two source pixels around a position on one axis, and the weight of the second.
typedef struct {
    int low, high;
    float weight;
} Span;

static Span span(int at, double scale, int size) {
    float last = size - 1;
    float position = clamp((float)((at + 0.5) * scale - 0.5), 0.0f, last);
    float low = floor(position);
    return (Span){convert_int(low), convert_int(fmin(low + 1, last)), position - low};
}

#ifdef FIXED_POINT
#define WEIGHT_BITS 11
typedef int Sum;

// Each blend adds WEIGHT_BITS fraction bits: 8 + 11 bits still suit mad24, and 8 + 22 an int.
static Sum blend(Sum a, Sum b, float weight) {
    int w = convert_int_rte(weight * (1 << WEIGHT_BITS));
    return mad24(b, w, mul24(a, (1 << WEIGHT_BITS) - w));
}

static ELEMENT finish(Sum sum) {
    return (sum + (1 << (2 * WEIGHT_BITS - 1))) >> (2 * WEIGHT_BITS);
}
#else
typedef float Sum;

static Sum blend(Sum a, Sum b, float weight) {
    return a * (1 - weight) + b * weight;
}

static ELEMENT finish(Sum sum) {
    return sum;
}
#endif

kernel void linear(REGION(src), REGION(dst), double scale_x, double scale_y) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= dst_cols || y >= dst_rows)
        return;
    Span u = span(x, scale_x, src_cols), v = span(y, scale_y, src_rows);
    for (int c = 0; c < CHANNELS; c++) {
        Sum top = blend(PIXEL(src, u.low, v.low)[c], PIXEL(src, u.high, v.low)[c], u.weight);
        Sum bottom = blend(PIXEL(src, u.low, v.high)[c], PIXEL(src, u.high, v.high)[c], u.weight);
        PIXEL(dst, x, y)[c] = finish(blend(top, bottom, v.weight));
    }
}
