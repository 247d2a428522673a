//! The layouts of device-side enqueue: those of clang, and those of the OpenCL runtime's queue.

/// Clang's `ndrange_t`. Unused dimensions have the size 1 and the offset 0.
pub mod ndrange {
    use crate::builtins::abi::{Field, field};
    use crate::emit::{U32, U64};

    pub const DIMENSIONS: Field = field(0, U32);
    /// For x, y and z, as the next two are.
    pub const OFFSET: Field = field(8, U64);
    pub const GLOBAL_SIZE: Field = field(32, U64);
    pub const LOCAL_SIZE: Field = field(56, U64);
}

/// A block with its captures. It is the first argument of the block's kernel, and is aligned to 8
/// or more.
pub mod literal {
    use crate::builtins::abi::{Field, field};
    use crate::emit::U32;

    /// It may be odd.
    pub const BYTES: Field = field(0, U32);
}

/// What the runtime says of a block's kernel when it loads the program.
pub mod handle {
    use crate::builtins::abi::{Field, field};
    use crate::emit::{U32, U64};

    pub const KERNEL: Field = field(0, U64);
    pub const PRIVATE_BYTES: Field = field(8, U32);
    /// Those of its variables, without its arguments.
    pub const LOCAL_BYTES: Field = field(12, U32);
}

/// A device queue. A `queue_t` is its address. A bitmap is `uint`s with a bit for each slot or
/// event, which is set while that is taken.
pub mod queue {
    use crate::builtins::abi::{Field, field};
    use crate::emit::{U8, U32, U64};

    /// A multiple of 32 times [`WORDS_PER_GROUP`].
    pub const SLOT_COUNT: Field = field(0, U32);
    /// A multiple of 32.
    pub const EVENT_COUNT: Field = field(4, U32);
    pub const EVENT_BITMAP: Field = field(8, U64);
    /// The address of the array of events.
    pub const EVENTS: Field = field(16, U64);
    pub const SLOT_BITMAP: Field = field(24, U64);
    pub const NEXT_ID: Field = field(32, U32);
    pub const LONGEST_WAIT_LIST: Field = field(36, U32);
    /// The room for a command's arguments, the implicit ones included.
    pub const ARGUMENT_BYTES: Field = field(40, U32);
    /// The number of words of the slots' bitmap that each group of the scheduler looks after.
    pub const WORDS_PER_GROUP: Field = field(44, U32);
    pub const SLOTS: Field = field(64, U8);
}

/// A command in a device queue. The runtime presets [`WAIT_LIST`](slot::WAIT_LIST) and the
/// packet's address of the arguments, and they must stay.
pub mod slot {
    use crate::builtins::abi::{Field, field};
    use crate::emit::{U8, U32, U64};

    pub const BYTES: u32 = 128;

    /// A [`State`].
    pub const STATE: Field = field(0, U32);
    /// The command's `kernel_enqueue_flags_t`.
    pub const FLAGS: Field = field(4, U32);
    pub const ID: Field = field(8, U32);
    /// The number of commands that it has enqueued and that are not complete.
    pub const CHILDREN: Field = field(12, U32);
    /// The address of its event, or 0.
    pub const EVENT: Field = field(16, U64);
    /// The address of the slot of the kernel that enqueued it.
    pub const PARENT: Field = field(24, U64);
    /// The address of an array of events' addresses.
    pub const WAIT_LIST: Field = field(32, U64);
    pub const WAIT_COUNT: Field = field(40, U32);
    /// A dispatch packet.
    pub const PACKET: Field = field(64, U8);

    #[derive(Clone, Copy)]
    pub enum State {
        Free = 0,
        /// A kernel that has not been launched.
        Ready = 2,
        Marker = 3,
        /// A kernel that has been launched.
        Busy = 4,
        /// A kernel that has ended. Its children may not have.
        Done = 5,
    }
}

/// An event. A `clk_event_t` is its address. Times are in nanoseconds.
pub mod event {
    use crate::builtins::abi::{Field, field};
    use crate::emit::{I32, U32, U64};

    pub const BYTES: u32 = 40;

    /// [`SUBMITTED`], [`COMPLETE`], or negative after a failure.
    pub const STATUS: Field = field(0, I32);
    pub const REFERENCES: Field = field(4, U32);
    pub const STARTED: Field = field(8, U64);
    pub const ENDED: Field = field(16, U64);
    /// When its children had ended too.
    pub const COMPLETED: Field = field(24, U64);
    /// The address at which a kernel wants the durations, or 0.
    pub const PROFILE: Field = field(32, U64);

    pub const COMPLETE: i32 = 0;
    pub const SUBMITTED: i32 = 2;
    /// The status of a command that waited for one that failed.
    pub const FAILED: i32 = -1;
}

/// What the runtime passes to the scheduler. It is the scheduler's argument buffer too, and has no
/// room for the implicit arguments of code object 5.
pub mod scheduler {
    use crate::builtins::abi::{Field, field};
    use crate::emit::{U8, U32, U64};

    /// The number of groups that have ended this round.
    pub const FINISHED: Field = field(32, U64);
    /// The address of the HSA queue on which the children and the scheduler run.
    pub const HSA_QUEUE: Field = field(40, U64);
    /// The dispatch packet of the next round. It waits for all packets before it.
    pub const OWN_PACKET: Field = field(48, U8);
    /// The signal that the host waits to become 0.
    pub const COMPLETION: Field = field(112, U64);
    pub const DEVICE_QUEUE: Field = field(120, U64);
    /// The nanoseconds in a cycle, shifted left by [`CLOCK_SHIFT`].
    pub const CLOCK_FACTOR: Field = field(132, U32);
    /// The address of the slot that stands for the kernel which the host launched.
    pub const ROOT: Field = field(136, U64);
    /// It stands in for the HSA queue's own, on which an addition may need PCIe's atomics.
    pub const WRITE_INDEX: Field = field(144, U64);

    pub const CLOCK_SHIFT: u32 = 10;
}
