// A box blur, 3x3 unless RADIUS is defined. The sampler repeats the edge, so border pixels need no special case.
#ifndef RADIUS
#define RADIUS 1
#endif

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void blur(read_only image2d_t source, write_only image2d_t blurred) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(blurred) || at.y >= get_image_height(blurred))
        return;
    float4 sum = 0.0f;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += read_imagef(source, edge, at + (int2)(dx, dy));
    write_imagef(blurred, at, sum / ((2 * RADIUS + 1) * (2 * RADIUS + 1)));
}
