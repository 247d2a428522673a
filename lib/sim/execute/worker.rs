//! The order in which one thread runs waves and their lanes.
//!
//! Waves take turns. In a turn, each lane runs until it ends, or stops at an operation that needs
//! other lanes. The lanes that have stopped earliest in the program then form the execution mask:
//! they perform that operation together, and run on in the next turn. The others keep waiting.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use fastrand::Rng;

use super::Launch;
use super::group::{Group, State, sum_up};
use super::stack::Stacks;
use super::thread::{Context, Thread};
use super::vigil::Vigil;
use crate::sim::check::{Actor, Audience, Event, Lanes};
use crate::sim::device::{Buffers, Hardware, Region};
use crate::sim::grid::positions;
use crate::sim::lane::Registers;
use crate::sim::operations::{Operation, Wave};
use crate::sim::texture::Descriptors;
use crate::sim::{Fault, FaultKind};

/// The device on which a worker runs groups, and its host.
pub(super) trait Machine {
    fn parts(&mut self) -> (&Buffers, &mut Hardware);

    /// Lets the host act, between two turns.
    fn serve(&mut self) -> Result<(), Fault>;
}

pub(super) struct Worker<'a> {
    launch: &'a Launch<'a>,
    observers: Option<&'a dyn Audience>,
    stacks: Stacks,
    descriptors: Descriptors,
    groups: Vec<Group>,
    random: Option<Rng>,
    vigil: Vigil,
}

impl<'a> Worker<'a> {
    pub fn new(launch: &'a Launch<'a>, observers: Option<&'a dyn Audience>) -> Self {
        Worker {
            launch,
            observers,
            stacks: Stacks::new(launch.code),
            descriptors: Descriptors::default(),
            groups: Vec::new(),
            random: None,
            vigil: Vigil::default(),
        }
    }

    /// Runs these groups together, to their end. `random` shuffles their waves and lanes.
    pub fn run(
        &mut self,
        machine: &mut impl Machine,
        numbers: Range<u32>,
        random: Option<Rng>,
    ) -> Result<(), Fault> {
        let launch = self.launch;
        self.random = random;
        // Work-items that never wait and are not shuffled need no turns, and share one state.
        let takes_turns = launch.traits.waits || self.random.is_some();
        let states = if takes_turns { usize::MAX } else { 1 };
        let mut groups = take(&mut self.groups);
        while groups.len() < numbers.len() {
            groups.push(Group::new(launch)?);
        }
        for (group, number) in groups.iter_mut().zip(numbers.clone()) {
            group.reset(launch, number, states);
            self.tell(Event::GroupBegan {
                group: number,
                items: launch.grid.items_in_group(),
            })?;
        }
        if takes_turns {
            self.run_in_turns(machine, &mut groups)?;
        } else {
            for group in &mut groups {
                let items = positions(launch.grid.size_of(group.id));
                group.items[0].thread = Some(self.thread(items)?);
                self.advance(machine.parts().0, group, 0)?;
                machine.serve()?;
            }
        }
        self.groups = groups;
        numbers
            .map(Event::GroupEnded)
            .try_for_each(|event| self.tell(event))
    }

    #[allow(unsafe_code, reason = "this starts compiled code")]
    fn thread(
        &mut self,
        items: impl Iterator<Item = (u16, [u32; 3])> + 'static,
    ) -> Result<Thread, Fault> {
        // SAFETY: the stack is made for this launch. An item's thread is resumed only in `advance`,
        // with the item's registers, and these stay in place until the group is reset.
        Ok(unsafe { Thread::new(self.stacks.take()?, items) })
    }

    #[inline]
    fn tell(&self, event: Event) -> Result<(), Fault> {
        self.observers.map_or(Ok(()), |it| it.tell(event))
    }

    fn run_in_turns(
        &mut self,
        machine: &mut impl Machine,
        groups: &mut [Group],
    ) -> Result<(), Fault> {
        let lanes = self.launch.wave_size();
        let mut waves = VecDeque::new();
        for (index, group) in groups.iter().enumerate() {
            waves.extend(group.waves(lanes).map(|wave| (index, wave)));
        }
        loop {
            let next = match &mut self.random {
                Some(random) if waves.len() > 1 => random.usize(..waves.len()),
                _ => 0,
            };
            let Some((index, wave)) = waves.swap_remove_front(next) else {
                return Ok(());
            };
            let group = &mut groups[index];
            if group.items[wave.start].state != State::AtBarrier {
                self.turn(machine, group, wave.clone())?;
                machine.serve()?;
                if take(&mut machine.parts().1.time_has_passed) {
                    self.vigil.progress();
                }
                self.pass_barrier(group)?;
            }
            let items = &group.items[wave.clone()];
            let Some(lane) = items.iter().position(|item| item.state != State::Ended) else {
                continue;
            };
            let polls = items[lane].state != State::AtBarrier;
            if polls && self.vigil.finds_hang(waves.len() + 1, || sum_up(items)) {
                return Err(self.hang(&group.registers[wave.start + lane]));
            }
            waves.push_back((index, wave));
        }
    }

    fn turn(
        &mut self,
        machine: &mut impl Machine,
        group: &mut Group,
        wave: Range<usize>,
    ) -> Result<(), Fault> {
        let (buffers, hardware) = machine.parts();
        if let Some(random) = &mut self.random {
            let is_ready = |&item: &usize| group.items[item].state == State::Ready;
            let mut ready: Vec<usize> = wave.clone().filter(is_ready).collect();
            random.shuffle(&mut ready);
            for item in ready {
                self.advance(buffers, group, item)?;
            }
        } else {
            for item in wave.clone() {
                if group.items[item].state == State::Ready {
                    self.advance(buffers, group, item)?;
                }
            }
        }
        match earliest(group, wave.clone()) {
            0 => Ok(()),
            mask => self.perform(hardware, group, wave, mask),
        }
    }

    /// Performs the operation at which the lanes of `mask` wait.
    fn perform(
        &mut self,
        hardware: &mut Hardware,
        group: &mut Group,
        wave: Range<usize>,
        mask: u64,
    ) -> Result<(), Fault> {
        let launch = self.launch;
        let sites = &launch.code.sites;
        let is_active = |lane: usize| mask >> lane & 1 == 1;
        let leader = wave.start + mask.trailing_zeros() as usize;
        let stop = group.items[leader].thread.as_ref().and_then(|it| it.stop);
        let site = &sites[stop.expect("a waiting lane has stopped").site];
        let name = [group.id, group.registers[wave.start].item.get()];
        let lanes = Lanes {
            group: group.number,
            first: wave.start as u16,
            mask,
        };
        let actor = group.registers[leader].actor();
        let is_kernels = group.registers[leader].runtime_depth.get() == 0;
        let blame = |fault: Fault| fault.by(launch.describe(actor));
        let items = &mut group.items[wave.clone()];
        let operands = items.iter_mut().enumerate().map(|(lane, item)| {
            let thread = item.thread.as_mut().filter(|_| is_active(lane))?;
            thread.operands(sites)
        });
        let gather = move || Wave::new(launch.settings.target, operands.collect(), hardware);

        let mut state = State::Ready;
        match &site.operation {
            Operation::Wave(operation) => {
                let mut wave = gather();
                site.attempt(|| operation(&mut wave)).map_err(blame)?
            }
            Operation::Gate(is_open) => {
                self.tell(Event::AtGridBarrier(lanes))?;
                let mut wave = gather();
                let is_open = site.attempt(|| is_open(&mut wave, name));
                if !is_open.map_err(blame)? {
                    self.vigil.poll();
                    return Ok(());
                }
            }
            Operation::Barrier => state = State::AtBarrier,
            Operation::Poll | Operation::Volatile => self.vigil.poll(),
            Operation::Fence if is_kernels => self.tell(Event::Fenced(lanes))?,
            Operation::Fence | Operation::Meet | Operation::WaveBarrier | Operation::Lane(_) => {}
        }
        if is_kernels && site.operation.orders_lanes() {
            self.tell(Event::LanesMet(lanes))?;
        }
        for (lane, item) in group.items[wave.clone()].iter_mut().enumerate() {
            if is_active(lane) {
                item.state = state;
            }
        }
        if state == State::AtBarrier {
            group.at_barrier += wave.len();
            if let Some(lane) = (0..wave.len()).find(|&lane| !is_active(lane)) {
                return Err(self.missed_barrier(group, wave.start + lane));
            }
        }
        Ok(())
    }

    /// Runs one item until it waits or ends.
    #[inline(always)]
    fn advance(&mut self, buffers: &Buffers, group: &mut Group, item: usize) -> Result<(), Fault> {
        if let Some(next) = group.items.get(item + 1).and_then(|it| it.thread.as_ref()) {
            next.prefetch();
        }
        let registers = &group.registers[item];
        let item = &mut group.items[item];
        let thread = match &mut item.thread {
            Some(thread) => thread,
            None => {
                let itself = (registers.item_number.get(), registers.item.get());
                let thread = self.thread([itself].into_iter())?;
                item.thread.insert(thread)
            }
        };
        let mut context = Context {
            launch: self.launch,
            registers,
            buffers,
            global: buffers.of(Region::Global),
            services: self.launch.missing_services.span,
            local: &group.local,
            private: &mut item.private,
            descriptors: &self.descriptors,
            observers: self.observers,
            path: &mut item.path,
            wrote: false,
            watched: None,
        };
        let outcome = thread.resume(&mut context);
        if let Some(observers) = self.observers {
            // What they find only now happened before any fault of the code's own.
            observers.tell(Event::Paused(context.memory().view))?;
        }
        let has_ended = outcome.map_err(|fault| self.blame(fault, registers))?;
        if has_ended || context.has_changed_memory() {
            self.vigil.progress();
        }
        item.state = State::Waiting;
        if let Some(thread) = item.thread.take_if(|_| has_ended) {
            item.state = State::Ended;
            group.ended += 1;
            self.stacks.give_back(thread.into_stack());
        }
        Ok(())
    }

    /// Lets a group go on once all its waves are at a barrier.
    fn pass_barrier(&self, group: &mut Group) -> Result<(), Fault> {
        if group.at_barrier > 0 && group.ended > 0 {
            let ended = group.items.iter().position(|it| it.state == State::Ended);
            return Err(self.missed_barrier(group, ended.expect("one has ended")));
        }
        if group.at_barrier == group.items.len() {
            group.at_barrier = 0;
            for item in &mut group.items {
                item.state = State::Ready;
            }
            self.tell(Event::Barrier(group.number))?;
        }
        Ok(())
    }

    #[cold]
    fn blame(&self, fault: Fault, registers: &Registers) -> Fault {
        let fault = match registers.missing_service.get() {
            Some(service) if fault.is_near_null() => FaultKind::MissingService.because(format!(
                "it needs {}, and the launch gave it no Service::{service:?}",
                service.purpose()
            )),
            _ => fault,
        };
        fault.by(self.launch.describe(registers.actor()))
    }

    fn hang(&self, registers: &Registers) -> Fault {
        FaultKind::Hang
            .because("it hangs: its waves wait for a change in memory that nothing makes")
            .by(self.launch.describe(registers.actor()))
    }

    /// The report has the barrier's line, and the work-item that is missing there.
    fn missed_barrier(&self, group: &Group, missing: usize) -> Fault {
        let waiting = group
            .items
            .iter()
            .position(|it| it.state == State::AtBarrier);
        let barrier = &group.registers[waiting.expect("one is at the barrier")];
        let missing = &group.registers[missing];
        let cause = format!(
            "work-item {:?} of group {:?} never reaches a barrier at which others wait",
            missing.item.get(),
            group.id
        );
        let actor = Actor {
            line: barrier.line.get(),
            ..missing.actor()
        };
        (FaultKind::MissedBarrier.because(cause)).by(self.launch.describe(actor))
    }
}

/// The mask of the lanes of `wave` that wait at the earliest place.
fn earliest(group: &Group, wave: Range<usize>) -> u64 {
    let mut mask = 0;
    let mut least = None;
    for (lane, item) in group.items[wave].iter().enumerate() {
        let Some(place) = item.place() else {
            continue;
        };
        match least.map_or(Ordering::Less, |least| compare(place, least)) {
            Ordering::Less => (least, mask) = (Some(place), 1 << lane),
            Ordering::Equal => mask |= 1 << lane,
            Ordering::Greater => {}
        }
    }
    mask
}

/// Two places in program order.
#[inline]
fn compare((a, in_a): (&[u32], u32), (b, in_b): (&[u32], u32)) -> Ordering {
    if a.is_empty() && b.is_empty() {
        return in_a.cmp(&in_b);
    }
    a.iter().chain([&in_a]).cmp(b.iter().chain([&in_b]))
}
