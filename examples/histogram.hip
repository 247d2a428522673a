// Device code that uses math, a texture, the heap, printf and assert. docs/hip.md has the command that compiles it.
#include <hip/hip_runtime.h>

constexpr int BINS = 8;

// Each thread counts the pixels of one row by their brightness in stops below white, and prints the fullest bin.
extern "C" __global__ void histogram(hipTextureObject_t image, int width, int height) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= height) return;

    int *counts = new int[BINS]();
    assert(counts != nullptr);
    for (int column = 0; column < width; column++) {
        float brightness = tex2D<float>(image, column + 0.5f, row + 0.5f);
        assert(brightness <= 1);
        counts[(int)fminf(floorf(-log2f(brightness)), BINS - 1)]++;
    }

    int fullest = 0;
    for (int bin = 1; bin < BINS; bin++)
        if (counts[bin] > counts[fullest]) fullest = bin;
    printf("row %d: %d pixels are %d stops down\n", row, counts[fullest], fullest);
    delete[] counts;
}
