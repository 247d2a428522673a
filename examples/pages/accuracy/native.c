// Runs one function of the library on many floats, in the host's vector registers.
//
// usage: PROGRAM SEED FIRST STRIDE BATCHES
//
// The arguments have the bits FIRST, FIRST + STRIDE and so on. For each BATCH of them it writes
// the results as floats, and then the second results if SECOND names their type.
//
// The instructions here restate those of the CPU model under `Approximation::Mixed(SEED)`.
// native.rs gives them their callers, and every run of the sweep compares the two.

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define BITS(x) __builtin_bit_cast(uint64_t, x)
#define DOUBLE(bits) __builtin_bit_cast(double, (uint64_t)(bits))
#define INSTRUCTION __attribute__((always_inline))

static uint64_t seed;

// The model's coin, which is the first `bool` of the fastrand crate.
static int errs_away_from_zero(double exact) {
    uint64_t state = (seed ^ BITS(exact)) + 0x2d358dccaa6c78a5;
    unsigned __int128 product = (unsigned __int128)state * (state ^ 0x8bb84b93962eacc9);
    return (uint64_t)(product ^ product >> 64) % 2 == 0;
}

static double flushed(double x) { return fabs(x) < FLT_MIN ? copysign(0, x) : x; }

// One of the two floats beside `exact`, or zero in place of a subnormal.
static float rough(double exact) {
    const uint64_t further_digits = (1ull << (DBL_MANT_DIG - FLT_MANT_DIG)) - 1;
    int is_away = errs_away_from_zero(exact);
    if (is_away && fabs(exact) > FLT_MIN - FLT_TRUE_MIN && fabs(exact) < FLT_MIN) return copysign(FLT_MIN, exact);
    uint64_t raised = BITS(exact) + (is_away ? further_digits : 0);
    return flushed(DOUBLE(raised & ~further_digits));
}

INSTRUCTION float gpu_rcp(float x) { return rough(1 / flushed(x)); }
INSTRUCTION float gpu_rsq(float x) { return rough(1 / sqrt(flushed(x))); }
INSTRUCTION float gpu_sqrt(float x) { return rough(sqrt(flushed(x))); }
INSTRUCTION float gpu_exp2(float x) { return rough(exp2(flushed(x))); }
INSTRUCTION float gpu_log(float x) { return rough(log2(flushed(x))); }
INSTRUCTION float gpu_fract(float x) { return isfinite(x) ? fminf(x - floorf(x), 1 - FLT_EPSILON / 2) : NAN; }
INSTRUCTION float gpu_mad(float a, float b, float c) { return fmaf(a, b, c); }

// It stays 0, which the optimiser cannot know. The library hides values where LLVM would err.
uint32_t unknown_zero;
INSTRUCTION float gpu_opaque(float x) { return __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, x) ^ unknown_zero); }

static double two_to(int64_t exponent) { return DOUBLE((exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1)); }

// Beyond the cut, every product overflows or vanishes.
INSTRUCTION float gpu_ldexp(float x, int n) { return x * two_to(n < -300 ? -300 : n > 300 ? 300 : n); }

// As much of 2/π as the library reads: segments 0 and 1, for a float times 2^29.
static const uint64_t two_over_pi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
};

INSTRUCTION double gpu_trig_preop(double x, int segment) {
    const int skips_above = 1077;
    int64_t skipped = (int64_t)(BITS(fabs(x)) >> (DBL_MANT_DIG - 1)) - skips_above;
    int64_t first = DBL_MANT_DIG * segment + (skipped < 0 || !isfinite(x) ? 0 : skipped);
    const uint64_t *words = two_over_pi + first / 64;
    uint64_t window = words[0] << first % 64 | words[1] >> 1 >> (63 - first % 64);
    return (window >> (64 - DBL_MANT_DIG)) * two_to(-first - DBL_MANT_DIG);
}

#ifdef SECOND
enum { RESULTS = 2 };
RESULT FUNCTION(float x, SECOND *second);
#else
enum { RESULTS = 1 };
RESULT FUNCTION(float x);
#endif

static float results[RESULTS][BATCH];

__attribute__((flatten, noinline)) static void run_batch(uint32_t first, uint32_t stride) {
#pragma clang loop vectorize_width(16) interleave_count(2)
    for (uint32_t index = 0; index < BATCH; index++) {
        float x = __builtin_bit_cast(float, first + index * stride);
#ifdef SECOND
        SECOND second;
        results[0][index] = FUNCTION(x, &second);
        results[1][index] = second;
#else
        results[0][index] = FUNCTION(x);
#endif
    }
}

int main(int argc, char **argv) {
    seed = strtoull(argv[1], NULL, 10);
    uint32_t first = atoll(argv[2]), stride = atoll(argv[3]), batches = atoll(argv[4]);
    for (uint32_t batch = 0; batch < batches; batch++) {
        run_batch(first + batch * BATCH * stride, stride);
        fwrite(results, sizeof results, 1, stdout);
    }
}
