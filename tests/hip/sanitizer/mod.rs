//! The address sanitizer. The tests play the host's part: they mark the shadow, and read the
//! reports.

mod checks;
mod faults;
mod heap;
mod linking;

use std::fs;
use std::path::Path;

use gcnlib::Target;
use gcnlib::sim::{Call, Host, Memory, Model};

use crate::Machine;
use crate::support::model::{Maker, ours};
use crate::support::{library_dir, peers, target};

const RED_ZONE: u8 = 0xfa;
const FREED: u8 = 0xfd;
const SLAB_BYTES: u64 = 2 << 20;
const STATE_BYTES: usize = 128 << 10;

fn gfx90a() -> Target {
    let mut target = target("gfx90a");
    target.xnack = Some(true);
    target
}

fn with_sanitizer(model: Model, folder: &Path) -> Model {
    model.link_first(fs::read(folder.join("asanrtl.bc")).unwrap())
}

fn our_model(target: &Target) -> Model {
    with_sanitizer(ours(target), library_dir())
}

/// ROCm 7's files, if they are there.
fn their_model(target: &Target) -> Option<Model> {
    let folder = peers::rocm_7()?;
    let model = Model::new(target).link_library(&folder).unwrap();
    Some(with_sanitizer(model, &folder))
}

fn models(target: &Target) -> Vec<(Maker, Model)> {
    let theirs = their_model(target).map(|model| (Maker::Rocm, model));
    [(Maker::Gcnlib, our_model(target))]
        .into_iter()
        .chain(theirs)
        .collect()
}

fn shadow_address(address: u64) -> u64 {
    address / 8 + 0x7fff_8000
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Read,
    Write,
}

/// What a report says of an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Report {
    address: u64,
    bytes: u64,
    direction: Direction,
    aborts: bool,
}

impl Report {
    fn fatal(direction: Direction, address: u64, bytes: u64) -> Report {
        Report {
            address,
            bytes,
            direction,
            aborts: true,
        }
    }

    fn of([address, .., flags, bytes]: [u64; 8]) -> Report {
        let direction = match flags as u32 {
            0 => Direction::Read,
            1 => Direction::Write,
            _ => panic!("a report has the flags {flags:#x}"),
        };
        Report {
            address,
            bytes,
            direction,
            aborts: flags >> 32 == 0,
        }
    }
}

impl Machine {
    /// One whose heap is as AMD's sanitized initialiser leaves it, with one initial slab.
    fn sanitized() -> Machine {
        let mut machine = Machine::uninitialised();
        let slab = machine.global(&vec![0xcdu8; SLAB_BYTES as usize]);
        let Machine { memory, heap, .. } = &mut machine;
        for offset in (0..=33_536).step_by(128) {
            memory.write(*heap + offset, &[0u64]).unwrap();
        }
        let slabs = [slab, slab + SLAB_BYTES];
        memory.write(*heap + 512, &slabs).unwrap();
        machine.mark(machine.heap, &[RED_ZONE; STATE_BYTES / 8]);
        machine
    }

    /// One whose heap's state is garbage.
    fn uninitialised() -> Machine {
        let mut memory = Memory::with_shadow();
        let mut machine = Machine {
            host: Host::new(&mut memory, 16).unwrap(),
            heap: 0,
            memory,
        };
        machine.heap = machine.global(&vec![0xcdu8; STATE_BYTES]);
        machine
    }

    /// Writes the shadow from that of `address` on.
    fn mark(&mut self, address: u64, shadow: &[u8]) {
        self.memory.write(shadow_address(address), shadow).unwrap()
    }

    fn shadow(&self, address: u64, granules: usize) -> Vec<u8> {
        self.memory.read(shadow_address(address), granules).unwrap()
    }

    fn is_good(&self, address: u64) -> bool {
        let shadow = self.shadow(address, 1)[0] as i8;
        shadow == 0 || (address % 8) as i8 <= shadow.saturating_sub(1)
    }

    /// A buffer of `bytes` zeros between red zones of at least 64.
    fn guarded(&mut self, bytes: usize) -> u64 {
        let mut shadow = vec![RED_ZONE; bytes / 8 + 17];
        shadow[8..][..bytes / 8].fill(0);
        if !bytes.is_multiple_of(8) {
            shadow[8 + bytes / 8] = bytes as u8 % 8;
        }
        let start = self.global(&vec![0u64; shadow.len()]);
        self.mark(start, &shadow);
        start + 64
    }

    /// The reports of a call, which must fail just if one of them ends the process.
    #[track_caller]
    fn reports_of(&mut self, call: Call) -> Vec<Report> {
        let result = self.run::<()>(call);
        let reports = self.host.take_reports().into_iter().map(Report::of);
        let reports: Vec<Report> = reports.collect();
        let aborts = reports.iter().any(|report| report.aborts);
        assert_eq!(result.is_err(), aborts, "{result:?} after {reports:x?}");
        if aborts {
            // The call that ended the process still holds its packet.
            self.host = Host::new(&mut self.memory, 16).unwrap();
        }
        reports
    }
}
