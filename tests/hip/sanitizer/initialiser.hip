// As the runtime's own kernel that sets up the heap.

extern "C" __attribute__((device)) void __ockl_dm_init_v1(long state, long slabs, int must_clear, int count);

extern "C" __attribute__((global)) void initialise(long state, long slabs, int must_clear, int count) {
    __ockl_dm_init_v1(state, slabs, must_clear, count);
}
