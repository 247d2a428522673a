// A little of every family. It is compiled for every GPU, so it is kept short, and each family has a block of its own.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Not every clang declares these without opencl-c.h, which is slow to read.
uint __attribute__((overloadable)) amd_sad(uint, uint, uint);
int __attribute__((overloadable)) bitfield_extract_signed(int, uint, uint);
int __attribute__((overloadable)) dot_acc_sat(uchar4, char4, int);
ulong __attribute__((overloadable)) clock_read_sub_group(void);
float4 amd_fetch4_fsf(read_only image2d_t, sampler_t, float2, int);
int __ockl_sdot4(char4, char4, int, bool);
void __ockl_grid_sync(void), __ockl_grid_bar_wait(uint);
uint __ockl_grid_bar_arrive(void), __ockl_cluster_workgroup_id(uint);
void __amd_streamOpsWrite(global uint *, global ulong *, ulong);

kernel void core(global long *l, global float *f, global uchar *c, global int *n) {
    local int shared[64];

    // Work-items, barriers, integers and conversions.
    size_t i = get_global_id(0) + get_num_groups(get_work_dim());
    shared[get_local_id(0)] = convert_int_sat_rtn(f[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    l[i] = mad_hi(l[0], l[1], (long)shared[0]);
    uchar4 bytes = as_uchar4(n[4]);
    n[4] = as_int(hadd(bytes, min(bytes, as_uchar4(n[5]))));

    // Fields of bits.
    n[8] = bitfield_extract_signed(n[8], n[9], n[10]);

    // Loads and stores.
    float3 three = vload3(i, f);
    vstore_half_rtp(three.z, i, (global half *)c);

    // Math, common and relational functions.
    f[i] = sqrt(f[1]) + sign(f[2]) + isnan(f[3]);

    // Geometric functions.
    f[4] = length(vload2(i, f));

    // Atomics, copies, media functions and printf.
    n[i] = atomic_add(n, amd_sad(n[1], n[2], 3u));
    event_t copied = async_work_group_copy(shared, n, 8, 0);
    wait_group_events(1, &copied);
    printf("%d", n[3]);

    // Dot products, clocks and the runtime's services.
    n[4] = __ockl_sdot4(as_char4(n[5]), as_char4(n[6]), n[7], true);
    n[9] = dot_acc_sat(bytes, as_char4(n[6]), n[7]);
    l[2] = clock_read_sub_group();
    __ockl_grid_sync();
    __ockl_grid_bar_wait(__ockl_grid_bar_arrive());
    n[5] = __ockl_cluster_workgroup_id(n[6]);

    // The runtime's own kernels.
    __amd_streamOpsWrite(0, (global ulong *)l, i);
}

#if __OPENCL_C_VERSION__ >= 200
kernel void version_2(global int *n, global int *global *any, read_only pipe int queue) {
    // Address spaces and pipes.
    n[0] = get_fence(*any) + read_pipe(queue, n + 1);

    // Device-side enqueue.
    n[4] = is_valid_event(create_user_event());

    // Sub-groups and work-groups.
    n[2] = sub_group_scan_inclusive_add(n[2]) + work_group_broadcast(n[3], 1);
}

void __ockl_sanitizer_report(ulong, ulong, ulong, ulong, ulong, ulong, ulong, ulong);
kernel void sanitizer(ulong address) { __ockl_sanitizer_report(address, 0, 0, 0, 0, 0, 1, 4); }
#endif

#ifdef BUFFER_IMAGES
kernel void buffers(read_only image1d_buffer_t in, write_only image1d_buffer_t out) {
    write_imageh(out, get_image_channel_order(in), read_imageh(in, 1));
}
#endif

#ifdef IMAGES
kernel void images(read_only image2d_t in, write_only image2d_t out, sampler_t given, float2 at) {
    const sampler_t constant_one = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    write_imageh(out, (int2)(0, 1), read_imageh(in, given, at) + read_imageh(in, constant_one, (int2)(2, 3)));
    write_imagef(out, (int2)(1, 1), amd_fetch4_fsf(in, given, at, 2));
#if __OPENCL_C_VERSION__ >= 200
    write_imagef(out, (int2)(2, 1), 1, read_imagef(in, given, at, at, at));
#endif
}
#else
kernel void queries(read_only image2d_t in, global int2 *out) { *out = get_image_dim(in); }
#endif
