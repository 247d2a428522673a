// A call of every function of device-side enqueue.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void enqueues(global int *out, global ndrange_t *ranges, uint n) {
    queue_t queue = get_default_queue();
    ndrange_t range = *ranges;
    clk_event_t first, second;
    out[0] = enqueue_kernel(queue, n, range, ^{ out[4] = n; });
    out[1] = enqueue_kernel(queue, n, range, 0, NULL, &first, ^{ out[5] = n; });
    out[2] = enqueue_kernel(queue, n, range, ^(local void *p) { out[6] = n; }, n);
    out[3] = enqueue_kernel(queue, n, range, 1, &first, &second, ^(local void *p) { out[7] = n; }, n);
}

kernel void marks(global int *out) {
    clk_event_t event;
    *out = enqueue_marker(get_default_queue(), 0, NULL, &event);
}

kernel void events(global int *out) {
    clk_event_t event = create_user_event();
    *out = is_valid_event(event);
    retain_event(event);
    set_user_event_status(event, CL_COMPLETE);
    capture_event_profiling_info(event, CLK_PROFILING_COMMAND_EXEC_TIME, out);
    release_event(event);
}

kernel void grids(global ndrange_t *ranges, ulong n) {
    size_t sizes[3] = {n, n + 1, n + 2};
    ranges[0] = ndrange_1D(n);
    ranges[1] = ndrange_1D(n, n);
    ranges[2] = ndrange_1D(n, n, n);
    ranges[3] = ndrange_2D(sizes);
    ranges[4] = ndrange_2D(sizes, sizes);
    ranges[5] = ndrange_2D(sizes, sizes, sizes);
    ranges[6] = ndrange_3D(sizes);
    ranges[7] = ndrange_3D(sizes, sizes);
    ranges[8] = ndrange_3D(sizes, sizes, sizes);
}

kernel void queries(global uint *out) {
    out[0] = get_kernel_work_group_size(^{});
    out[1] = get_kernel_preferred_work_group_size_multiple(^{});
}

#ifndef WITHOUT_SUB_GROUP_QUERIES
kernel void sub_group_queries(global uint *out, ulong n) {
    ndrange_t range = ndrange_1D(n, n);
    out[0] = get_kernel_sub_group_count_for_ndrange(range, ^{});
    out[1] = get_kernel_max_sub_group_size_for_ndrange(range, ^{});
}
#endif

int gcnlib_enqueue_failure(int);
kernel void failure(global int *out) { *out = gcnlib_enqueue_failure(*out); }

void __amd_scheduler_rocm(global void *);
kernel void scheduler(global void *parameters) { __amd_scheduler_rocm(parameters); }
