//! HIP and other front ends: the services of `ockl.bc` on the CPU model, and programs that use
//! them.

mod by_hand;
mod clock;
mod cluster;
mod compiler;
mod dot;
mod grid_sync;
mod heap;
mod heap_census;
mod heap_growth;
mod hostcall;
mod mixing;
mod printf;
mod programs;
mod runtimes;
mod sanitizer;
mod scratch;
mod signal;
mod split_barrier;
#[path = "../support/mod.rs"]
mod support;

use gcnlib::sim::{Call, Host, Memory, Program, Runtime, Service};
use gcnlib::{CodeObject, Error, Target};
use support::model::{Maker, of_each_maker};

fn programs<S: AsRef<str>>(target: &Target, names: &[S]) -> Vec<(Maker, Program)> {
    of_each_maker(target)
        .into_iter()
        .map(|(maker, model)| (maker, model.compile(names).unwrap()))
        .collect()
}

fn old_code_object(gpu: &str) -> Target {
    let mut target = support::target(gpu);
    target.code_object = CodeObject::V4;
    target
}

/// Both wave sizes, both layouts of the implicit arguments, and each width of an interrupt.
fn service_targets() -> [Target; 3] {
    [
        old_code_object("gfx803"),
        support::target("gfx1030"),
        support::target("gfx942"),
    ]
}

/// A GPU's memory, with a runtime that serves it.
struct Machine {
    memory: Memory,
    host: Host,
    heap: u64,
}

impl Machine {
    fn new(waves: u32, initial_slabs: u32) -> Machine {
        let mut memory = Memory::new();
        Machine {
            host: Host::new(&mut memory, waves).unwrap(),
            heap: memory.heap(initial_slabs).unwrap(),
            memory,
        }
    }

    fn playing(runtime: Runtime, packets: u32, initial_slabs: u32) -> Machine {
        let mut memory = Memory::new();
        Machine {
            host: runtime.host(&mut memory, packets).unwrap(),
            heap: runtime.heap(&mut memory, initial_slabs).unwrap(),
            memory,
        }
    }

    fn run<'a, T: bytemuck::Pod>(&'a mut self, call: Call<'a>) -> Result<Vec<T>, Error> {
        let Machine { memory, host, heap } = self;
        let call = call
            .service(Service::Hostcall, host.buffer())
            .service(Service::Heap, *heap);
        call.host(|memory| host.serve(memory)).run_in(memory)
    }

    fn global<T: bytemuck::Pod>(&mut self, values: &[T]) -> u64 {
        self.memory
            .allocate(gcnlib::emit::Space::Global, values)
            .unwrap()
    }
}

/// The lines of some output, which must end with a whole one, in sorted order.
fn sorted_lines(output: &[u8]) -> Vec<String> {
    let mut lines: Vec<String> = str::from_utf8(output)
        .unwrap()
        .split_inclusive('\n')
        .map(String::from)
        .collect();
    lines.sort();
    lines
}
