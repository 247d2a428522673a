//! The GPU's own operations, a file per family. Builtins reach `llvm.amdgcn.*` only through here,
//! and this only what `ir/amdgcn.ll` declares.

mod aperture;
mod convert;
mod dispatch;
mod dot;
mod image;
mod math;
mod media;
mod system;
mod wave;

pub(crate) use aperture::{is_private, is_shared};
pub(crate) use convert::half_toward_zero;
pub(crate) use dispatch::{
    Axis, cluster_workgroup_id, cluster_workgroup_max_flat_id, cluster_workgroup_max_id,
    dispatch_field, implicit_argument, s_barrier, workgroup_id, workitem_id,
};
pub(crate) use dot::{dot, mixed_sign_dot};
pub(crate) use image::{Dim, Lod, cube, image_gather, image_load, image_sample, image_store};
pub(crate) use math::{exp2, fract, log2, rcp, rsq, sqrt, trig_preop};
pub(crate) use media::{Packed, alignbyte, bfe, cvt_pk_u8_f32, fmed3, mul_u24, pick_bytes};
pub(crate) use system::{
    cycle_counter, gws_barrier, gws_init, interrupt_host, return_address, sleep, steady_counter,
    trap, wait_for_vector_memory,
};
pub(crate) use wave::{
    Dpp, Rows, around_other_row, ballot, bpermute, count_below, dpp, read_first_lane, read_lane,
    read_other_row, swap_halves, swap_rows, swizzle, swizzle_xor, wave_barrier,
};
