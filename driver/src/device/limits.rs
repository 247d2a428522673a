//! The limits that the device reports and holds applications to.

/// The work-items of a group, unless a kernel requires more. Clang compiles for this many.
pub const GROUP: usize = 256;
/// The work-items of a group whose size the kernel requires.
pub const REQUIRED_GROUP: usize = 1024;
/// The work-items of a launch.
pub const GRID: usize = u32::MAX as usize;

/// The bytes of all memory objects in a context.
pub const MEMORY: usize = 4 << 30;
/// The bytes of one memory object.
pub const ALLOCATION: usize = 1 << 30;
/// The bytes to which buffers and sub-buffers are aligned: those of a `long16`.
pub const ALIGNMENT: usize = 128;
pub const PRINTF_BUFFER: usize = 1 << 20;

/// The texels along an axis of a 1D or 2D image.
pub const IMAGE_SIDE: usize = 16384;
pub const IMAGE_3D_SIDE: usize = 2048;
pub const IMAGE_LAYERS: usize = 2048;
/// The texels of an image over a buffer. The largest take 16 bytes each.
pub const IMAGE_BUFFER: usize = ALLOCATION / 16;
