// Kernels written against HIP's own headers. programs.rs compiles them and runs them on the CPU model.
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

#define KERNEL extern "C" __global__ void

static __device__ int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

// It asks for no service of the runtime's. The dimension is not a constant, which must not change that.
KERNEL quiet(double *x, int dimension) {
    int n = thread_number();
    x[n] = sin(x[n]) + powf(n, 0.75f) + __fsqrt_ru(2) + gridDim.x + __ockl_get_num_groups(dimension);
}

// The lanes of a wave send messages of different lengths, and some send none.
KERNEL chatter(const char *letters, int *printed) {
    int n = thread_number();
    if (n % 5 == 4) return;
    if (n % 2)
        printed[n] = printf("%d says <%s> and %.2f\n", n, letters + n % 131, sqrtf(n * n));
    else
        printed[n] = printf("%d counts %d %u %ld %#x %c %5d|%-5d|%e %s%%\n", n, -1, 2u, -(3L << 40), 255, 'z', 6, 7, 0.5, "to");
}

KERNEL check(int culprit) { assert(thread_number() != culprit); }

// Each thread keeps four blocks, which it replaces in turn. It signs each, and counts signatures that have changed.
// The blocks are left to the host to look at, as pairs of address and size.
KERNEL churn(unsigned long (*kept)[4][2], int rounds, unsigned fewest_words, unsigned *damage) {
    unsigned n = thread_number(), random = n * 2654435761u + rounds;
    for (int round = 0; round < rounds; round++) {
        random = random * 1664525u + 1013904223u;
        unsigned long *slot = kept[n][round % 4];
        unsigned *block = (unsigned *)slot[0], words = slot[1] / 4;
        for (unsigned word = 0; word < words; word += 4)
            if (block[word] != n * 4 + round % 4) atomicAdd(damage, 1);
        free(block);

        words = fewest_words + (random >> 8) % (8 << (random >> 30 << 1));
        block = (unsigned *)malloc(4 * words);
        for (unsigned word = 0; word < words; word += 4) block[word] = n * 4 + round % 4;
        slot[0] = (unsigned long)block, slot[1] = 4 * words;
    }
}

// In each round every value moves one thread down, across the borders of blocks.
KERNEL rotate(int *values, int rounds) {
    auto grid = cooperative_groups::this_grid();
    for (int round = 0; round < rounds; round++) {
        int next = values[(grid.thread_rank() + 1) % grid.size()];
        grid.sync();
        values[grid.thread_rank()] = next;
        grid.sync();
    }
}
