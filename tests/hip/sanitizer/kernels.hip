// Kernels that are right or wrong by their index `i`. Each first tells where its block starts.

#define DEVICE extern "C" __attribute__((device))
#define KERNEL(name) extern "C" __attribute__((global)) void name(long *start, char *buffer, long i)

typedef int int4 __attribute__((ext_vector_type(4)));

// HIP's headers make these calls.
DEVICE long __asan_malloc_impl(long bytes, long return_address);
DEVICE void __asan_free_impl(long block, long return_address);

DEVICE __attribute__((noinline)) void *allocate(long bytes) {
    return (void *)__asan_malloc_impl(bytes, (long)__builtin_return_address(0));
}

DEVICE __attribute__((noinline)) void release(volatile void *block) {
    __asan_free_impl((long)block, (long)__builtin_return_address(0));
}

KERNEL(buffer_read) {
    *start = (long)buffer;
    ((volatile short *)buffer)[i];
}

KERNEL(buffer_write) {
    *start = (long)buffer;
    ((volatile int4 *)buffer)[i] = 1;
}

KERNEL(buffer_set) {
    *start = (long)buffer;
    __builtin_memset(buffer, 7, i);
}

__attribute__((device)) int table[5];

KERNEL(global_write) {
    *start = (long)table;
    ((volatile int *)table)[i] = 1;
}

KERNEL(heap_write) {
    volatile char *block = (char *)allocate(13);
    *start = (long)block;
    block[i] = 1;
    release(block);
}

KERNEL(heap_copy) {
    char *block = (char *)allocate(20);
    *start = (long)block;
    __builtin_memcpy(buffer, block, i);
    release(block);
}

KERNEL(large_read) {
    volatile long *block = (long *)allocate(200000);
    *start = (long)block;
    block[i];
    release(block);
}

KERNEL(use_after_free) {
    volatile long *block = (long *)allocate(40);
    *start = (long)block;
    if (i) release(block);
    block[3];
    if (!i) release(block);
}

KERNEL(double_free) {
    void *block = allocate(40);
    *start = (long)block;
    release(block);
    if (i) release(block);
}

KERNEL(local_write) {
    __attribute__((shared)) int cells[5];
    *start = (long)cells;
    ((volatile int *)cells)[i] = 1;
}

// Each of a group's 64 work-items passes a value to another, through local memory and the heap.
KERNEL(correct) {
    __attribute__((shared)) int *blocks[64];
    int item = __builtin_amdgcn_workitem_id_x();
    int *own = (int *)allocate(4 * (item + 1));
    own[item] = item + i;
    blocks[item] = own;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    int *other = blocks[63 - item];
    buffer[64 * __builtin_amdgcn_workgroup_id_x() + item] = other[63 - item];
    release(other);
}
