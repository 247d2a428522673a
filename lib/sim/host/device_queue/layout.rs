//! The runtime's structures.

use bytemuck::{Pod, Zeroable};

pub const EVENTS: u32 = 1024;
pub const EVENT_BYTES: u32 = 40;
pub const LONGEST_WAIT_LIST: u32 = 8;
pub const ARGUMENT_BYTES: u32 = 1088;
pub const ARGUMENT_STRIDE: u32 = ARGUMENT_BYTES.next_multiple_of(128);

/// The slots follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub slots: u32,
    pub events: u32,
    pub event_bitmap: u64,
    pub event_array: u64,
    pub slot_bitmap: u64,
    pub next_id: u32,
    pub longest_wait_list: u32,
    pub argument_bytes: u32,
    pub words_per_group: u32,
    pub unused: [u64; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    pub state: u32,
    pub of_the_device: [u32; 7],
    pub wait_list: u64,
    pub also_of_the_device: [u64; 3],
    pub packet: Packet,
}

/// The state of a slot whose kernel has ended.
pub const DONE: u32 = 5;

/// HSA's kernel dispatch packet.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Packet {
    pub header: u16,
    pub dimensions: u16,
    pub group: [u16; 3],
    pub reserved: u16,
    pub grid: [u32; 3],
    pub private_bytes: u32,
    pub local_bytes: u32,
    pub kernel: u64,
    pub arguments: u64,
    pub also_reserved: u64,
    pub completion: u64,
}

/// The header of a dispatch that acquires and releases within the device.
pub const DISPATCH: u16 = 2 | 1 << 9 | 1 << 11;
/// In a header: the packet waits for all before it.
pub const BARRIER: u16 = 1 << 8;

/// The scheduler's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Parameters {
    pub own_address: u64,
    pub global_offset: [u64; 3],
    pub finished: u64,
    pub hsa_queue: u64,
    pub packet: Packet,
    pub completion: u64,
    pub device_queue: u64,
    pub unused: u32,
    pub clock_factor: u32,
    pub root: u64,
    pub write_index: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Signal {
    pub kind: i64,
    /// A doorbell has the address of its register here.
    pub value: u64,
    pub unused: [u64; 4],
    /// A doorbell's.
    pub queue: u64,
    pub also_unused: u64,
}

// The kinds of signal.
pub const USER_SIGNAL: i64 = 1;
pub const DOORBELL: i64 = -1;
pub const OLD_DOORBELL: i64 = -2;

/// An HSA queue, with AMD's additions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct HsaQueue {
    pub kind: u64,
    pub ring: u64,
    pub doorbell: u64,
    pub capacity: u32,
    pub unused: [u32; 7],
    pub write_index: u64,
    pub of_the_device: [u64; 8],
    pub read_index: u64,
}
