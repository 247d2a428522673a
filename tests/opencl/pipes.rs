//! Pipes, through the functions that clang calls. Only the runtime's part of the layout is assumed.

use gcnlib::Symbol;
use gcnlib::emit::Space;
use gcnlib::sim::{Call, Grid, Memory, Program};

use crate::outcome::{Outcome, ensure};
use crate::rocm;
use crate::suite::{Suite, old_target};
use crate::support::model;

const CAPACITY: usize = 50;

pub const READ_TWICE: &str = "every packet came out, but some did twice";

struct Pipe<'a> {
    program: &'a Program,
    memory: Memory,
    address: u64,
    /// The size and alignment of a packet.
    layout: [u32; 2],
    /// Whether to call the functions that have the size in their names.
    by_sized_name: bool,
    /// The seed of the order in which work-items take turns.
    schedule: u64,
}

impl<'a> Pipe<'a> {
    /// A pipe through which 30 packets have gone already, so that the next ones wrap around.
    fn new(program: &'a Program, layout: [u32; 2], by_sized_name: bool) -> Outcome<Self> {
        let mut memory = Memory::new();
        let address = memory.allocate(
            Space::Global,
            &vec![0u8; 128 + CAPACITY * layout[0] as usize],
        )?;
        memory.write(address, &[30, 30, CAPACITY as u64])?;
        Ok(Pipe {
            program,
            memory,
            address,
            layout,
            by_sized_name,
            schedule: 1,
        })
    }

    /// A call by `items` work-items in groups of 20, which take turns at random.
    fn call(&self, name: &str, items: usize) -> Call<'a> {
        self.program
            .call(name)
            .all(self.address)
            .grid(Grid::new([items as u32], [20]))
            .shuffled(self.schedule)
    }

    fn with_layout(&self, call: Call<'a>) -> Call<'a> {
        call.all(self.layout[0]).all(self.layout[1])
    }

    /// Each work-item moves one packet, all of whose bytes are its number. Gives the numbers of
    /// those that moved.
    fn transfer(
        &mut self,
        verb: &str,
        numbers: &[u8],
        reserved: Option<(&[u64], &[u32])>,
    ) -> Outcome<Vec<u8>> {
        let size = self.layout[0] as usize;
        let bytes: Vec<u8> = numbers
            .iter()
            .flat_map(|&number| vec![number; size])
            .collect();
        let first = self.memory.allocate(Space::Global, &bytes)?;
        let packets: Vec<u64> = (first..).step_by(size).take(numbers.len()).collect();
        let suffix = if self.by_sized_name {
            format!("_{size}")
        } else {
            String::new()
        };
        let call = match reserved {
            None => self.call(&format!("__{verb}_pipe_2{suffix}"), numbers.len()),
            Some((ids, indices)) => self
                .call(&format!("__{verb}_pipe_4{suffix}"), numbers.len())
                .each(ids)
                .each(indices),
        };
        let call = if self.by_sized_name {
            call.each(&packets)
        } else {
            self.with_layout(call.each(&packets))
        };
        let statuses: Vec<i32> = call.run_in(&mut self.memory)?;
        let bytes: Vec<u8> = self.memory.read(first, bytes.len())?;
        ensure!(
            bytes
                .chunks(size)
                .all(|packet| packet.iter().all(|byte| *byte == packet[0])),
            "a packet is torn"
        );
        Ok(bytes
            .chunks(size)
            .zip(statuses)
            .filter(|(_, status)| *status == 0)
            .map(|(packet, _)| packet[0])
            .collect())
    }

    fn expect_packets(&mut self, count: usize) -> Outcome {
        for access in ["ro", "wo"] {
            for (query, expected) in [("num", count), ("max", CAPACITY)] {
                let call =
                    self.with_layout(self.call(&format!("__get_pipe_{query}_packets_{access}"), 1));
                let got: Vec<u32> = call.run_in(&mut self.memory)?;
                ensure!(
                    got == [expected as u32],
                    "{query}_packets is {got:?}, not {expected}"
                );
            }
        }
        Ok(())
    }

    /// Each of `items` work-items asks for `packets` packets. Gives the reservations that are
    /// valid.
    fn reserve(
        &mut self,
        party: &str,
        verb: &str,
        items: usize,
        packets: u32,
    ) -> Outcome<Vec<u64>> {
        let call = self.with_layout(
            self.call(&format!("__{party}reserve_{verb}_pipe"), items)
                .all(packets),
        );
        let ids: Vec<u64> = call.run_in(&mut self.memory)?;
        let valid: Vec<u8> = self
            .program
            .call("_Z19is_valid_reserve_id13ocl_reserveid")
            .each(&ids)
            .run()?;
        Ok(ids
            .into_iter()
            .zip(valid)
            .filter(|(_, valid)| *valid == 1)
            .map(|(id, _)| id)
            .collect())
    }

    /// Two parties reserve 20 packets each, and a third finds too few. Gives each party's packets
    /// in order.
    fn move_reserved(&mut self, party: &str, verb: &str, numbers: &[u8]) -> Outcome<Vec<Vec<u8>>> {
        let members = if party.is_empty() { 1 } else { 20 };
        let granted = [
            self.reserve(party, verb, members, 20)?,
            self.reserve(party, verb, 2 * members, 20)?,
        ]
        .concat();
        ensure!(
            granted.len() == 2 * members,
            "{} work-items got a reservation",
            granted.len()
        );
        let ids: Vec<u64> = granted
            .iter()
            .flat_map(|&id| vec![id; 20 / members])
            .collect();
        let indices: Vec<u32> = (0..40).map(|item| item % 20).collect();
        let moved = self.transfer(verb, numbers, Some((&ids, &indices)))?;
        let commit = self
            .call(&format!("__{party}commit_{verb}_pipe"), granted.len())
            .each(&granted);
        self.with_layout(commit).run_in::<()>(&mut self.memory)?;
        Ok(moved.chunks(20).map(Vec::from).collect())
    }

    fn check_contention(&mut self) -> Outcome {
        let mut written = self.transfer("write", &Vec::from_iter(1..=70), None)?;
        ensure!(
            written.len() == CAPACITY,
            "{} packets went in",
            written.len()
        );
        self.expect_packets(CAPACITY)?;
        let mut read = self.transfer("read", &[0; 70], None)?;
        written.sort();
        read.sort();
        let count = read.len();
        read.dedup();
        ensure!(read == written, "{written:?} came out as {read:?}");
        ensure!(count == CAPACITY, "{READ_TWICE}");
        self.expect_packets(0)
    }

    fn check_order(&mut self) -> Outcome {
        for number in 1..=3 {
            self.transfer("write", &[number], None)?;
        }
        let read = (0..4)
            .map(|_| self.transfer("read", &[0], None))
            .collect::<Outcome<Vec<_>>>()?
            .concat();
        ensure!(read == [1, 2, 3], "the packets came out as {read:?}");
        Ok(())
    }

    fn check_reservations(&mut self, party: &str) -> Outcome {
        let written = self.move_reserved(party, "write", &Vec::from_iter(1..=40))?;
        self.expect_packets(40)?;
        let read = self.move_reserved(party, "read", &[0; 40])?;
        ensure!(
            written.len() == 2 && read == written,
            "{written:?} came out as {read:?}"
        );
        self.expect_packets(0)
    }
}

/// Runs the story in which this function takes part.
fn check(program: &Program, symbol: &Symbol) -> Outcome {
    let name = symbol.source_name();
    let party = ["sub_group_", "work_group_"]
        .into_iter()
        .find(|party| name.contains(party))
        .unwrap_or("");
    let size = name
        .split_once("_pipe_")
        .and_then(|(_, tail)| tail.split_once('_')?.1.parse().ok());
    let layouts = match size {
        Some(size) => vec![[size; 2]],
        None if name.ends_with(['2', '4']) => {
            vec![[3, 1], [6, 2], [12, 4], [24, 8], [16, 16], [192, 64]]
        }
        None => vec![[4, 4]],
    };
    let new_pipe = |&layout| Pipe::new(program, layout, size.is_some());
    let mut pipes: Vec<_> = layouts.iter().map(new_pipe).collect::<Outcome<_>>()?;
    if !(name.contains("_pipe_2") || name.contains("_packets")) {
        return pipes
            .iter_mut()
            .try_for_each(|pipe| pipe.check_reservations(party));
    }
    // The order comes first, so that ROCm is checked for it in spite of its race.
    pipes.iter_mut().try_for_each(Pipe::check_order)?;
    // A race shows under only some schedules.
    for schedule in 1..=16 {
        for pipe in &mut pipes {
            pipe.schedule = schedule;
            pipe.check_contention()?;
        }
    }
    Ok(())
}

#[test]
fn pipes_lose_no_packet_and_keep_their_order() {
    let suite = Suite::new("pipe", check);
    suite.passes();
    suite.passes_on(model::ours(&old_target()));
    suite.rocm_passes_but_for(rocm::PIPES);
}
