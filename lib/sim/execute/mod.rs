//! Running a launch: its groups on threads, their waves in turns, and each work-item on a stack.

mod access;
mod code;
mod group;
pub(super) mod hooks;
mod parallel;
mod services;
mod stack;
mod thread;
mod vigil;
mod worker;

use std::num::NonZeroUsize;

use fastrand::Rng;

pub(super) use access::Claim;
pub(super) use code::{Code, Traits};
pub(super) use services::MissingServices;
pub(super) use thread::{Column, Driver, driver, variable};

use super::check::{Actor, Observers, Scene, SharedShadow};
use super::device::{Buffers, Hardware, LocalMemory};
use super::fault::Act;
use super::operations::Settings;
use super::{Check, Fault, FaultKind, Grid, Memory};
use worker::{Machine, Worker};

/// The most work-items that may run at once. Their state takes gigabytes, and running out of memory
/// would abort.
const MOST_AT_ONCE: usize = 1 << 24;

/// A work-item that waits has a stack, which is two of the 65,530 mappings that Linux gives a process
/// by default. So a larger grid can be shuffled only a part at a time.
const MOST_STACKS: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    OneGroupAtATime,
    InTurn,
    Shuffled(u64),
}

pub(super) type Serve<'a> = dyn FnMut(&mut Memory) -> Result<(), Fault> + 'a;

/// All that is settled before the first work-item runs.
pub(super) struct Launch<'a> {
    pub code: &'a Code,
    /// Those of the function that is launched.
    pub driver: Driver,
    pub traits: Traits,
    /// They hold a row for each call.
    pub columns: &'a [Column],
    /// The calls that each work-item makes.
    pub calls_each: usize,
    pub grid: Grid,
    /// Whether the caller gave the grid, so that a report can name work-items.
    pub has_grid: bool,
    pub settings: Settings,
    pub local: LocalMemory,
    /// The addresses of the dispatch packet and of the implicit arguments.
    pub packet: u64,
    pub implicit_arguments: u64,
    pub missing_services: MissingServices,
    pub order: Order,
    /// Whether its groups may wait for each other.
    pub is_cooperative: bool,
    pub threads: Option<NonZeroUsize>,
    /// It is told how many groups have ended.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

/// The whole device and its host, for a launch on one thread.
struct Hosted<'a, 'b> {
    memory: &'a mut Memory,
    host: &'a mut Serve<'b>,
}

impl Machine for Hosted<'_, '_> {
    fn parts(&mut self) -> (&Buffers, &mut Hardware) {
        let device = &mut self.memory.device;
        (&device.buffers, &mut device.hardware)
    }

    fn serve(&mut self) -> Result<(), Fault> {
        (self.host)(self.memory)
    }
}

impl Launch<'_> {
    pub fn run(&self, memory: &mut Memory, host: &mut Serve) -> Result<(), Fault> {
        match self.threads {
            Some(threads) if !self.traits.groups_meet => {
                self.run_apart(&mut memory.device.buffers, threads)?;
                host(memory)
            }
            _ => self.run_hosted(&mut Hosted { memory, host }),
        }
    }

    fn run_hosted(&self, machine: &mut Hosted) -> Result<(), Fault> {
        let groups = self.grid.group_count();
        // A caller who gives threads does not count on all groups running at once.
        let may_split = matches!(self.order, Order::Shuffled(_)) && self.threads.is_some();
        let most = if may_split { MOST_STACKS } else { MOST_AT_ONCE };
        let at_once = match self.order {
            Order::OneGroupAtATime => 1,
            _ if self.grid.items() <= most => groups,
            _ if may_split && !self.is_cooperative => {
                (MOST_STACKS / 2 / self.grid.items_in_group()) as u32
            }
            _ => {
                return Err(Fault::no_model(format!(
                    "{} work-items cannot run at once; the model has room for {most}",
                    self.grid.items()
                )));
            }
        };
        self.with_worker(&SharedShadow::new(), |worker| {
            for first in (0..groups).step_by(at_once as usize) {
                let end = groups.min(first.saturating_add(at_once));
                worker.run(machine, first..end, self.random(first))?;
                (self.progress)(end.into());
            }
            Ok(())
        })
    }

    /// Which two accesses of a race show first depends on the threads' timing. So a launch that may
    /// have one is repeated on one thread, and its report is the same every time.
    fn run_apart(&self, buffers: &mut Buffers, threads: NonZeroUsize) -> Result<(), Fault> {
        let threads = threads.get().min(self.grid.group_count() as usize);
        let may_repeat = threads > 1 && self.code.checks.contains(&Check::Races);
        let before = may_repeat.then(|| buffers.snapshot());
        let shadow = SharedShadow::new();
        let outcome = parallel::run(self, buffers, &shadow, threads);
        let has_race = outcome
            .as_ref()
            .is_err_and(|it| it.kind() == FaultKind::DataRace);
        let Some(before) = before.filter(|_| has_race || shadow.has_doubt()) else {
            return outcome;
        };
        drop(shadow);
        buffers.restore(before);
        parallel::run(self, buffers, &SharedShadow::new(), 1)
    }

    fn with_worker<R>(&self, shadow: &SharedShadow, work: impl FnOnce(&mut Worker) -> R) -> R {
        let scene = Scene {
            wave_size: self.wave_size() as u16,
            groups_meet: self.traits.groups_meet,
            shadow,
            describe: &|actor| self.describe(actor),
        };
        let observers = Observers::new(&self.code.checks, scene);
        work(&mut Worker::new(self, observers.as_ref().map(|it| it as _)))
    }

    /// What shuffles the groups that run together from `first` on.
    fn random(&self, first: u32) -> Option<Rng> {
        match self.order {
            Order::Shuffled(seed) => Some(Rng::with_seed(seed ^ u64::from(first) << u32::BITS)),
            _ => None,
        }
    }

    fn wave_size(&self) -> usize {
        self.settings.target.wave.lanes() as usize
    }

    fn describe(&self, actor: Actor) -> Act {
        let line = (actor.line as usize).checked_sub(1);
        Act {
            location: line.map(|line| self.code.lines[line].clone()),
            work_item: (self.has_grid).then(|| self.grid.work_item(actor.group, actor.item)),
            access: None,
        }
    }
}
