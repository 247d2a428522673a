// What the benchmark of the CPU model runs. Each kernel reads `in` and writes `out`.

kernel void saxpy(global const float *in, global float *out) {
    size_t i = get_global_id(0);
    out[i] = 2.5f * in[i] + out[i];
}

kernel void sine(global const float *in, global float *out) {
    size_t i = get_global_id(0);
    out[i] = sin(in[i]);
}

// One sum for each group of 256.
kernel void reduction(global const float *in, global float *out) {
    local float sums[256];
    uint me = get_local_id(0);
    sums[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
        if (me < half_size) sums[me] += sums[me + half_size];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0) out[get_group_id(0)] = sums[0];
}

// Rows of 64 values, times the matrix that the first 64 of them form.
kernel void matrix_product(global const float *in, global float *out) {
    uint column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (uint k = 0; k < 64; k++) sum += in[64 * row + k] * in[64 * k + column];
    out[64 * row + column] = sum;
}

// The mean of 3 x 3 pixels.
kernel void blur(read_only image2d_t in, write_only image2d_t out) {
    const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) sum += read_imagef(in, edge, at + (int2)(x, y));
    write_imagef(out, at, sum / 9);
}
