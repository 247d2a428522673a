// Draws a Julia set. This made docs/julia.png:
//   gcnlib run examples/julia.cl --global 192,96 zeros:192x96 -0.8,0.156 --save picture=docs/julia.png
#define STEPS 120

kernel void julia(write_only image2d_t picture, float2 c) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 size = convert_float2(get_image_dim(picture));
    float2 z = (convert_float2(at) - size / 2) * (3.2f / size.x);
    int step = 0;
    for (; step < STEPS && dot(z, z) < 4; step++)
        z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    float t = (float)step / STEPS;
    write_imagef(picture, at, (float4)(1.8f * t, 1.1f * t * t + 0.1f, 0.3f + t * (1 - t), 1));
}
