//! Kernels from source: compiling them, and what they take.
