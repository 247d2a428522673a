//! The kernels, a scheduler, and launches of the two on a device queue.

use gcnlib::Target;
use gcnlib::emit::Space;
use gcnlib::sim::{Call, DeviceQueue, Fault, Grid, Memory, Model, Program};

pub const SOURCE: &str = include_str!("kernels.cl");

/// The least that a queue has.
pub const SLOTS: u32 = 128;
pub const SLOT_BYTES: u32 = 128;

/// What a program adds to be told why an enqueue has failed.
pub const ASK_FOR_CAUSES: &str = "int gcnlib_enqueue_failure(int cause) { return cause; }\n";

const OUTPUT_WORDS: usize = 5000;

pub fn compile_kernels(model: Model) -> Program {
    let definitions = SOURCE.split("\nkernel void ").skip(1);
    let names = definitions.map(|rest| rest.split_once('(').unwrap().0);
    model.compile(names).unwrap()
}

pub fn compile_scheduler(model: Model) -> Program {
    model.compile([DeviceQueue::SCHEDULER]).unwrap()
}

#[derive(Clone, Copy)]
pub struct Rig<'a> {
    pub target: Target,
    pub kernels: &'a Program,
    pub scheduler: &'a Program,
    /// What shuffles each launch.
    pub seed: Option<u64>,
    /// Whether the kernels have [`ASK_FOR_CAUSES`].
    pub has_causes: bool,
}

/// A queue and a buffer for the kernels' notes.
pub struct Device<'a> {
    rig: Rig<'a>,
    pub memory: Memory,
    pub queue: DeviceQueue,
    pub out: u64,
}

impl<'a> Rig<'a> {
    pub fn device(self, slots: u32) -> Device<'a> {
        let mut memory = Memory::new();
        Device {
            rig: self,
            queue: DeviceQueue::new(&mut memory, slots * SLOT_BYTES).unwrap(),
            out: memory
                .allocate(Space::Global, &[0i64; OUTPUT_WORDS])
                .unwrap(),
            memory,
        }
    }

    /// The notes of one work-item of `kernel`, and of all that it enqueues.
    #[track_caller]
    pub fn notes(self, kernel: &str, argument: i32) -> Vec<i64> {
        let mut device = self.device(SLOTS);
        device.launch(kernel, argument, 1);
        device.finish()
    }

    fn adjust(self, call: Call<'a>) -> Call<'a> {
        match self.seed {
            Some(seed) => call.shuffled(seed).concurrent(),
            None => call,
        }
    }
}

impl Device<'_> {
    /// Runs `kernel`, but nothing that it enqueues.
    #[track_caller]
    pub fn launch(&mut self, kernel: &str, argument: i32, items: u32) {
        let mut call = self.rig.kernels.call(kernel).all(self.out).all(argument);
        for (service, address) in self.queue.services() {
            call = call.service(service, address);
        }
        let call = self
            .rig
            .adjust(call.grid(Grid::new([items], [items.min(100)])));
        call.run_in::<()>(&mut self.memory).unwrap();
    }

    pub fn try_to_finish(&mut self) -> Result<(), Fault> {
        let rig = self.rig;
        let adjust = |call| rig.adjust(call);
        (self.queue).finish(&mut self.memory, rig.kernels, rig.scheduler, adjust)
    }

    /// Empties the queue and takes the notes. No slot and no event may be left taken.
    #[track_caller]
    pub fn finish(&mut self) -> Vec<i64> {
        if let Err(fault) = self.try_to_finish() {
            panic!("{fault}");
        }
        assert_eq!(self.taken_slots(), [0; 0]);
        assert_eq!(self.taken_events(), 0);
        let count = self.word(self.out);
        self.memory.write(self.out, &[0u64]).unwrap();
        self.memory.read(self.out + 8, count as usize).unwrap()
    }

    pub fn word(&self, address: u64) -> u64 {
        self.memory.read(address, 1).unwrap()[0]
    }

    /// The set bits of a bitmap, whose length and address the queue has at these offsets.
    fn taken(&self, count: u64, bitmap: u64) -> Vec<u64> {
        let count = self.word(self.queue.address() + count) as u32;
        let bitmap = self.word(self.queue.address() + bitmap);
        let bytes = self.memory.bytes(bitmap, count as usize / 8).unwrap();
        let is_set = |&index: &u64| bytes[index as usize / 8] >> (index % 8) & 1 == 1;
        (0..count.into()).filter(is_set).collect()
    }

    pub fn taken_events(&self) -> usize {
        self.taken(4, 8).len()
    }

    /// Their addresses.
    pub fn taken_slots(&self) -> Vec<u64> {
        let address = |index| self.queue.address() + 64 + index * u64::from(SLOT_BYTES);
        self.taken(0, 24).into_iter().map(address).collect()
    }
}
