// Each kernel takes one buffer of zeros, and is launched by cases.rs.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define QUEUE get_default_queue()
#define NOW CLK_ENQUEUE_FLAGS_NO_WAIT
#define ONE ndrange_1D(1)

// Appends to a list whose length is out[0].
static void note(global long *out, long value) { out[1 + atom_inc(out)] = value; }

// Enqueues a kernel that notes a value. Most cases share this one call, which keeps them quick to compile.
static __attribute__((noinline)) int later(global long *out, long value, uint count, const clk_event_t *list, clk_event_t *event) {
    return enqueue_kernel(QUEUE, NOW, ONE, count, list, event, ^{ note(out, value); });
}

static __attribute__((noinline)) void set_later(global long *out, long value, clk_event_t user, int status) {
    enqueue_kernel(QUEUE, NOW, ONE, ^{
        note(out, value);
        set_user_event_status(user, status);
        release_event(user);
    });
}

// Each work-item adds a digit to the path, and enqueues three more.
static __attribute__((noinline)) void descend(global long *out, int flags, int depth, long path, clk_event_t *event) {
    enqueue_kernel(QUEUE, flags, ndrange_1D(3, 2), 0, NULL, event, ^{
        long own = 10 * path + get_global_id(0) + 1;
        note(out, own);
        if (depth > 1) descend(out, flags, depth - 1, own, NULL);
    });
}

kernel void nested(global long *out, int flags) {
    clk_event_t tree;
    descend(out, flags, 3, 0, &tree);
    later(out, -1, 1, &tree, NULL);
    release_event(tree);
    note(out, 0);
}

kernel void grids(global long *out, int form) {
    size_t offset[3] = {1ul << 40, 20, 300}, global_size[3] = {70, 3, 5}, local_size[3] = {16, 2, 4};
    ndrange_t range;
    switch (form) {
    case 0: range = ndrange_1D(global_size[0]); break;
    case 1: range = ndrange_1D(global_size[0], local_size[0]); break;
    case 2: range = ndrange_1D(offset[0], global_size[0], local_size[0]); break;
    case 3: range = ndrange_2D(global_size); break;
    case 4: range = ndrange_2D(global_size, local_size); break;
    case 5: range = ndrange_2D(offset, global_size, local_size); break;
    case 6: range = ndrange_3D(global_size); break;
    case 7: range = ndrange_3D(global_size, local_size); break;
    default: range = ndrange_3D(offset, global_size, local_size);
    }
    enqueue_kernel(QUEUE, NOW, range, ^{
        if (get_global_linear_id() + 1 != get_global_size(0) * get_global_size(1) * get_global_size(2)) return;
        note(out, get_work_dim());
        for (int axis = 0; axis < 3; axis++) {
            note(out, get_global_id(axis));
            note(out, get_global_offset(axis));
            note(out, get_enqueued_local_size(axis));
            note(out, get_local_size(axis));
            note(out, get_num_groups(axis));
        }
    });
}

typedef struct { char tag; long value; short rest[3]; } padded;

kernel void captures(global long *out, int seed) {
    int3 three = (int3)(1, 2, 3) + seed;
    long16 wide = (long16)(seed);
    wide.sf = 4;
    padded record = {5, 6, {0, 0, 7}};
    char last = seed + 8;
    enqueue_kernel(QUEUE, NOW, ONE, ^{
        note(out, three.z);
        note(out, wide.s0 + wide.sf);
        note(out, record.tag + 10 * record.value + 100 * record.rest[2]);
        note(out, last);
    });
}

// The literal has 25 bytes, and the sum takes local memory of the library's.
kernel void local_arguments(global long *out, int with_event) {
    char factor = 3 + with_event;
#define BLOCK ^(local void *first, local void *second) { \
        local char *bytes = first; \
        local long *words = second; \
        size_t i = get_local_id(0); \
        bytes[i] = i + 1; \
        words[i] = factor * get_global_id(0); \
        barrier(CLK_LOCAL_MEM_FENCE); \
        long sum = work_group_reduce_add(bytes[4 - i] * words[(i + 1) % 5]); \
        if (i == 0) note(out, sum); \
    }
    if (with_event) {
        clk_event_t event;
        enqueue_kernel(QUEUE, NOW, ndrange_1D(10, 5), 0, NULL, &event, BLOCK, 5u, 40u);
        release_event(event);
    } else {
        enqueue_kernel(QUEUE, NOW, ndrange_1D(10, 5), BLOCK, 5u, 40u);
    }
}

// The grandchild notes the dynamic local memory, the apertures and the HSA queue of code object 5.
kernel void inheritance(global long *out, int unused) {
    enqueue_kernel(QUEUE, NOW, ONE, ^{
        enqueue_kernel(QUEUE, NOW, ONE, 0, NULL, NULL, ^(local void *a, local void *b) {
            constant char *implicit = (constant char *)__builtin_amdgcn_implicitarg_ptr();
            note(out, *(constant uint *)(implicit + 120));
            note(out, *(constant long *)(implicit + 192));
            note(out, *(constant long *)(implicit + 200));
        }, 5u, 40u);
    });
}

// 1 opens the gate for the eight 2s. 3 waits for all of those, and 4 for 3.
kernel void wait_lists(global long *out, int unused) {
    clk_event_t gate = create_user_event(), middle[8], last;
    for (int i = 0; i < 8; i++) later(out, 2, 1, &gate, &middle[i]);
    later(out, 3, 8, middle, &last);
    for (int i = 0; i < 8; i++) release_event(middle[i]);
    later(out, 4, 1, &last, NULL);
    release_event(last);
    retain_event(gate);
    set_later(out, 1, gate, CL_COMPLETE);
    release_event(gate);
}

// Each command's event replaces the one that it waits for.
kernel void chain(global long *out, int length) {
    clk_event_t event;
    later(out, 0, 0, NULL, &event);
    for (int i = 1; i < length; i++) {
        clk_event_t before = event;
        later(out, i, 1, &event, &event);
        release_event(before);
    }
    release_event(event);
}

// The tree is complete before -1 is noted.
static __attribute__((noinline)) void mark(global long *out, int has_list) {
    clk_event_t tree, marker;
    descend(out, NOW, 2, 0, &tree);
    enqueue_marker(QUEUE, has_list, has_list ? &tree : NULL, &marker);
    later(out, -1, 1, &marker, NULL);
    release_event(tree);
    release_event(marker);
}

kernel void markers(global long *out, int has_list) { mark(out, has_list); }

kernel void marker_in_child(global long *out, int has_list) {
    enqueue_kernel(QUEUE, NOW, ONE, ^{ mark(out, has_list); });
}

// The scheduler drops the last reference, and writes the marker's times over two notes.
kernel void lone_marker(global long *out, int unused) {
    clk_event_t marker;
    note(out, 1);
    note(out, 2);
    enqueue_marker(QUEUE, 0, NULL, &marker);
    capture_event_profiling_info(marker, CLK_PROFILING_COMMAND_EXEC_TIME, out + 1);
    release_event(marker);
}

// 2, a marker and 3 wait in turn for a user event, which 1 sets.
kernel void user_status(global long *out, int status) {
    clk_event_t user = create_user_event(), second, marker;
    later(out, 2, 1, &user, &second);
    enqueue_marker(QUEUE, 1, &second, &marker);
    later(out, 3, 1, &marker, NULL);
    release_event(second);
    release_event(marker);
    if (status == CL_SUBMITTED) return;
    set_later(out, 1, user, status);
}

// One pair is asked for before the command has run, and one after.
kernel void profiling(global long *out, int unused) {
    clk_event_t tree;
    descend(out, NOW, 2, 0, &tree);
    capture_event_profiling_info(tree, CLK_PROFILING_COMMAND_EXEC_TIME, out + 100);
    enqueue_kernel(QUEUE, NOW, ONE, 1, &tree, NULL, ^{
        capture_event_profiling_info(tree, CLK_PROFILING_COMMAND_EXEC_TIME, out + 102);
        release_event(tree);
    });
}

// Each work-item notes its outcome, and its child notes 1.
kernel void crowd(global long *out, int with_event) {
    clk_event_t event;
    int outcome = later(out, 1, 0, NULL, with_event ? &event : NULL);
    if (with_event && outcome == CLK_SUCCESS) release_event(event);
    note(out, outcome);
}

kernel void full_queue(global long *out, int slots) {
    clk_event_t event = CLK_NULL_EVENT;
    for (int i = 0; i < slots; i++) later(out, 1, 0, NULL, NULL);
    note(out, later(out, 2, 0, NULL, &event));
    note(out, enqueue_marker(QUEUE, 0, NULL, &event));
    note(out, is_valid_event(event));
}

kernel void full_pool(global long *out, int events) {
    global clk_event_t *all = (global clk_event_t *)out + 100;
    clk_event_t event = CLK_NULL_EVENT;
    int valid = 0;
    for (int i = 0; i < events; i++) valid += is_valid_event(all[i] = create_user_event());
    note(out, valid);
    note(out, is_valid_event(create_user_event()));
    note(out, later(out, 1, 0, NULL, &event));
    note(out, enqueue_marker(QUEUE, 0, NULL, &event));
    note(out, is_valid_event(event));
    note(out, later(out, 2, 0, NULL, NULL));
    release_event(all[events / 2]);
    note(out, later(out, 2, 0, NULL, &event));
    all[events / 2] = event;
    for (int i = 0; i < events; i++) release_event(all[i]);
}

static __attribute__((noinline)) int try(queue_t queue, ndrange_t range, ulong first, ulong second) {
    return enqueue_kernel(queue, NOW, range, ^(local void *a, local void *b) {}, first, second);
}

typedef struct { long words[135]; } large;

kernel void refusals(global long *out, int unused) {
    size_t sides[2] = {32, 9}, huge[2] = {1ul << 32 | 1, 1};
    note(out, try(CLK_NULL_QUEUE, ONE, 1, 1));
    note(out, try(QUEUE, ndrange_1D(0), 1, 1));
    note(out, try(QUEUE, ndrange_1D(1, 0), 1, 1));
    note(out, try(QUEUE, ndrange_1D(257, 257), 1, 1));
    note(out, try(QUEUE, ndrange_2D(sides, sides), 1, 1));
    note(out, try(QUEUE, ndrange_2D(huge), 1, 1));
    note(out, try(QUEUE, ndrange_2D(sides, huge), 1, 1));
    note(out, try(QUEUE, ONE, 0, 1));
    note(out, try(QUEUE, ONE, 1, 65521));
    note(out, try(QUEUE, ONE, 1ul << 32, 1));
    note(out, try(QUEUE, ONE, 16, -16));
    large data = {{unused}};
    note(out, enqueue_kernel(QUEUE, NOW, ONE, ^{ note(out, data.words[0]); }));

    clk_event_t list[9], event;
    for (int i = 0; i < 9; i++) list[i] = i ? list[0] : create_user_event();
    note(out, later(out, 1, 9, list, NULL));
    note(out, later(out, 1, 1, NULL, NULL));
    note(out, later(out, 1, 0, list, NULL));
    list[1] = CLK_NULL_EVENT;
    note(out, later(out, 1, 2, list, NULL));
    note(out, enqueue_marker(QUEUE, 2, list, &event));
    note(out, enqueue_marker(CLK_NULL_QUEUE, 1, list, &event));

    // These are just allowed.
    note(out, enqueue_marker(QUEUE, 1, list, NULL));
    note(out, try(QUEUE, ndrange_1D(256, 256), 1, 65520));
    release_event(list[0]);
    retain_event(list[1]);
    release_event(list[1]);
    set_user_event_status(list[1], CL_COMPLETE);
    capture_event_profiling_info(list[1], CLK_PROFILING_COMMAND_EXEC_TIME, out);
}

kernel void without_queue(global long *out, int unused) {
    note(out, later(out, 1, 0, NULL, NULL));
    note(out, is_valid_event(create_user_event()));
}

kernel void queue_as_argument(global long *out, queue_t queue) {
    clk_event_t first;
    enqueue_kernel(queue, NOW, ONE, 0, NULL, &first, ^{ note(out, 1); });
    enqueue_kernel(queue, NOW, ONE, 1, &first, NULL, ^{ note(out, 2); });
    release_event(first);
}

// Makes an event, or releases the one that it made before.
kernel void swap_event(global long *out, int makes) {
    global clk_event_t *kept = (global clk_event_t *)out + 100;
    if (makes) *kept = create_user_event();
    else release_event(*kept);
}

kernel void queries(global long *out, int side) {
    size_t global_size[2] = {100, 100}, local_size[2] = {side, 5};
    ndrange_t range = ndrange_2D(global_size, local_size);
    void (^block)(void) = ^{ out[0] = 0; };
    note(out, get_kernel_work_group_size(block));
    note(out, get_kernel_preferred_work_group_size_multiple(block));
    note(out, get_kernel_sub_group_count_for_ndrange(range, block));
    note(out, get_kernel_max_sub_group_size_for_ndrange(range, block));
}
