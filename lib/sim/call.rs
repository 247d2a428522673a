//! Running a function: its arguments, its grid, and its results.

use std::fmt;
use std::num::NonZeroUsize;

use bytemuck::Pod;
use cpp_demangle::Symbol;

use super::arguments::{Argument, Given, Value, count_calls};
use super::device::{LocalMemory, Place};
use super::execute::{Column, Launch, MissingServices, Order};
use super::fault::Owner;
use super::operations::{Approximation, Settings};
use super::program::Entry;
use super::{Fault, FaultKind, Grid, Memory, Program, Service, memory};
use crate::error::Error;
use crate::target::Space;

type Serve<'a> = Box<dyn FnMut(&mut Memory) -> Result<(), Error> + 'a>;

/// The addresses of a dispatch packet and of implicit arguments.
#[derive(Clone, Copy)]
pub(super) struct Prepared {
    pub packet: u64,
    pub implicit_arguments: u64,
}

/// One function on many inputs, or on a grid.
///
/// Arguments and results are packed: a `float3` has 12 bytes, a `bool` one, and a pointer of any
/// address space eight. A float must be given for a parameter of its own format, and a signed integer
/// for an integer. Of any other type, unsigned integers too, only the bytes count.
#[must_use = "nothing happens until it is run"]
pub struct Call<'a> {
    program: &'a Program,
    name: String,
    arguments: Vec<Argument<'a>>,
    dynamic_local: Option<usize>,
    grid: Option<Grid>,
    prepared: Option<Prepared>,
    seed: Option<u64>,
    is_concurrent: bool,
    approximation: Approximation,
    services: Vec<(Service, u64)>,
    host: Option<Serve<'a>>,
    threads: Option<NonZeroUsize>,
    progress: Box<dyn Fn(u64) + Sync + 'a>,
}

impl Program {
    /// Starts a call of one of the compiled functions or kernels.
    pub fn call<'a>(&'a self, name: &str) -> Call<'a> {
        Call {
            program: self,
            name: name.into(),
            arguments: Vec::new(),
            dynamic_local: None,
            grid: None,
            prepared: None,
            seed: None,
            is_concurrent: false,
            approximation: Approximation::default(),
            services: Vec::new(),
            host: None,
            threads: None,
            progress: Box::new(|_| {}),
        }
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Call")
            .field("name", &self.name)
            .field("arguments", &self.arguments.len())
            .field("dynamic_local", &self.dynamic_local)
            .field("grid", &self.grid)
            .field("order", &self.order())
            .field("approximation", &self.approximation)
            .field("services", &self.services)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl<'a> Call<'a> {
    fn argument(mut self, value: Value<'a>) -> Self {
        self.arguments.push(Argument { value, name: None });
        self
    }

    /// The next argument, with one value for each call or work-item.
    pub fn each<T: Pod>(self, values: &'a [T]) -> Self {
        self.argument(Value::Each(bytemuck::cast_slice(values), Given::of::<T>()))
    }

    /// The next argument, the same in all calls.
    ///
    /// It may also be laid out as a runtime passes it: a `float3` in 16 bytes, and a structure as
    /// itself, with its padding. For a structure that the IR takes by address, a `u64` is that address.
    pub fn all<T: Pod>(self, value: T) -> Self {
        self.all_of(&[value])
    }

    /// The next argument, the same in all calls, given by its parts.
    pub fn all_of<T: Pod>(self, parts: &[T]) -> Self {
        self.argument(Value::All(
            bytemuck::cast_slice(parts).to_vec(),
            Given::of::<T>(),
        ))
    }

    /// The next argument: a pointer to `bytes` bytes of each group's own local memory.
    pub fn local(self, bytes: usize) -> Self {
        self.argument(Value::Local(bytes))
    }

    /// Gives the last argument a name, for the report of a [`Fault`].
    pub fn named(mut self, name: &str) -> Self {
        if let Some(last) = self.arguments.last_mut() {
            last.name = Some(name.into());
        }
        self
    }

    /// The size of the one area in which all of a HIP kernel's `extern __shared__` arrays lie. It
    /// is the third value in `<<<…>>>`. Without this, they get all the local memory that is left.
    pub fn dynamic_local(self, bytes: usize) -> Self {
        Call {
            dynamic_local: Some(bytes),
            ..self
        }
    }

    /// Makes each work-item of `grid` call the function once. Their order in arguments and results
    /// has x running fastest.
    pub fn grid(self, grid: Grid) -> Self {
        Call {
            grid: Some(grid),
            ..self
        }
    }

    /// Shows the work-items what another kernel wrote, in place of what the grid and the services
    /// would give.
    pub(super) fn prepared(self, prepared: Prepared) -> Self {
        Call {
            prepared: Some(prepared),
            ..self
        }
    }

    /// Runs all groups at once, as a cooperative launch does. Otherwise one ends before the next
    /// begins.
    pub fn concurrent(self) -> Self {
        Call {
            is_concurrent: true,
            ..self
        }
    }

    /// Runs all groups at once, and their waves and lanes in an order that `seed` decides.
    /// [`threads`](Self::threads) can run fewer at a time.
    pub fn shuffled(self, seed: u64) -> Self {
        Call {
            seed: Some(seed),
            ..self
        }
    }

    /// Runs the groups on up to so many threads, if they cannot meet. They can if the function has
    /// an atomic or volatile access that is not to local or private memory, as `printf` and `malloc`
    /// have, or if it reads a clock or is recursive. Then they stay on this thread.
    /// If those are also [shuffled](Self::shuffled), a grid of more than 32,768 work-items runs 16,384
    /// at a time, or is refused if it is [concurrent](Self::concurrent) or has [`Service::GridSync`].
    ///
    /// The results, and any fault, are the same for every number of threads. That holds for a kernel
    /// whose groups race only under [`Check::Races`](super::Check::Races).
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Call {
            threads: Some(threads),
            ..self
        }
    }

    /// Tells `report` from time to time how many groups have ended. Any of the threads may call it.
    pub fn progress(self, report: impl Fn(u64) + Sync + 'a) -> Self {
        Call {
            progress: Box::new(report),
            ..self
        }
    }

    /// Chooses the error of the hardware's approximate instructions.
    pub fn approximating(self, approximation: Approximation) -> Self {
        Call {
            approximation,
            ..self
        }
    }

    /// Passes the buffer at `address` as an implicit argument. Those not given are null.
    pub fn service(mut self, service: Service, address: u64) -> Self {
        self.services.push((service, address));
        self
    }

    /// Plays the host: `serve` is called between the waves' turns, and at the end.
    pub fn host(self, serve: impl FnMut(&mut Memory) -> Result<(), Error> + 'a) -> Self {
        Call {
            host: Some(Box::new(serve)),
            ..self
        }
    }

    /// Runs with no buffers, and gives the results.
    pub fn run<R: Pod>(self) -> Result<Vec<R>, Error> {
        self.run_in(&mut Memory::new())
    }

    /// Runs, and gives the results. `R` is a result or a part of one, or `()` to ignore them.
    pub fn run_in<R: Pod>(self, memory: &mut Memory) -> Result<Vec<R>, Error> {
        self.launch(memory).map_err(Fault::into_error)
    }

    /// The same, but a failure is a [`Fault`] that can be taken apart.
    pub fn launch<R: Pod>(mut self, memory: &mut Memory) -> Result<Vec<R>, Fault> {
        let mut constants = Constants {
            memory,
            addresses: Vec::new(),
        };
        match self.execute(&mut constants, size_of::<R>()) {
            Ok(results) => Ok(memory::values(&results)),
            Err(fault) => Err(fault.in_launch(&self.name, |address| self.owner_of(address))),
        }
    }

    fn execute(&mut self, constants: &mut Constants, value_size: usize) -> Result<Vec<u8>, Fault> {
        let program = self.program;
        let target = program.target;
        let grid = self.grid.unwrap_or(Grid::new([1], [1]));
        grid.check()?;
        let settings = Settings {
            target,
            flushes: program.flushes,
            approximation: self.approximation,
            cluster: grid.cluster_on(target.gpu)?,
        };
        let entry = (program.entries.get(&self.name))
            .ok_or_else(|| Fault::bad_launch("it is not among the names that were compiled"))?;
        let result_size = entry.signature.result;
        if !result_size.is_multiple_of(value_size.max(1)) {
            return Err(Fault::bad_launch(format!(
                "its result has {result_size} bytes, which are not whole values of {value_size}"
            )));
        }
        let items = self.grid.map(|grid| grid.items());
        let calls = count_calls(&self.arguments, &entry.signature.params, items)?;
        let local = self.place_arguments(entry, constants)?;
        let mut results: Vec<u8> = bytemuck::try_zeroed_vec(calls.saturating_mul(result_size))
            .map_err(|()| {
                Fault::no_model(format!(
                    "there is no memory for {calls} results of {result_size} bytes"
                ))
            })?;
        if calls == 0 {
            return Ok(results);
        }
        let mut columns = self.columns(entry);
        columns.push(Column {
            start: results.as_mut_ptr(),
            stride: result_size,
        });

        let Prepared {
            packet,
            implicit_arguments,
        } = match self.prepared {
            Some(prepared) => prepared,
            None => Prepared {
                packet: constants.add(&grid.packet())?,
                implicit_arguments: constants
                    .add(&grid.implicit_arguments(target.code_object, &self.services))?,
            },
        };
        let missing_services =
            MissingServices::new(target.code_object, &self.services, implicit_arguments);
        let memory = &mut *constants.memory;
        memory.device.buffers.admit(&program.statics)?;
        let launch = Launch {
            code: &program.code,
            driver: entry.driver,
            traits: entry.traits,
            columns: &columns,
            calls_each: if self.grid.is_some() { 1 } else { calls },
            grid,
            has_grid: self.grid.is_some(),
            settings,
            local,
            packet,
            implicit_arguments,
            missing_services,
            order: self.order(),
            is_cooperative: self.is_concurrent
                || self.services.iter().any(|it| it.0 == Service::GridSync),
            threads: self.threads,
            progress: &self.progress,
        };
        launch.run(memory, &mut |memory| match &mut self.host {
            Some(host) => host(memory).map_err(|error| FaultKind::Host.because(error)),
            None => Ok(()),
        })?;
        Ok(results)
    }

    fn order(&self) -> Order {
        match self.seed {
            Some(seed) => Order::Shuffled(seed),
            None if self.is_concurrent => Order::InTurn,
            None => Order::OneGroupAtATime,
        }
    }

    /// Gives addresses to the arguments that need them, and gives a group's local memory.
    fn place_arguments(
        &mut self,
        entry: &Entry,
        constants: &mut Constants,
    ) -> Result<LocalMemory, Fault> {
        let mut local = entry.local.clone();
        for (Argument { value, .. }, param) in
            self.arguments.iter_mut().zip(&entry.signature.params)
        {
            if let Value::Local(bytes) = *value {
                *value = Value::address(local.add_argument(bytes)?);
            } else if let Some(structure) = value.as_structure(param) {
                *value = Value::address(constants.add(structure)?);
            }
        }
        local.complete(self.program.target.gpu, self.dynamic_local)?;
        Ok(local)
    }

    fn columns(&self, entry: &Entry) -> Vec<Column> {
        let pairs = self.arguments.iter().zip(&entry.signature.params);
        let columns = pairs.map(|(argument, param)| match &argument.value {
            Value::Each(bytes, _) => Column {
                start: bytes.as_ptr(),
                stride: param.size,
            },
            Value::All(bytes, _) => Column {
                start: bytes.as_ptr(),
                stride: 0,
            },
            Value::Local(_) => unreachable!("it has become an address"),
        });
        columns.collect()
    }

    /// The first argument that points into the buffer of `address`, or the variable that this is.
    fn owner_of(&self, address: u64) -> Option<Owner> {
        let place = Place::of(address)?;
        let is_there = |address| Place::of(address).is_some_and(|it| it.shares_buffer_with(place));
        let params = &self.program.entries.get(&self.name)?.signature.params;
        let mut pairs = self.arguments.iter().zip(params);
        match pairs.position(|(it, param)| it.value.as_address(param).is_some_and(is_there)) {
            Some(index) => Some(Owner::Argument {
                index,
                name: self.arguments[index].name.clone(),
            }),
            None => {
                let mut names = self.program.variable_names.iter();
                let (_, name) = names.find(|&&(address, _)| is_there(address))?;
                let demangled = Symbol::new(name.as_str())
                    .ok()
                    .and_then(|it| it.demangle().ok());
                Some(Owner::Variable(demangled.unwrap_or_else(|| name.clone())))
            }
        }
    }
}

/// The constant buffers that last for one launch.
struct Constants<'a> {
    memory: &'a mut Memory,
    addresses: Vec<u64>,
}

impl Constants<'_> {
    fn add(&mut self, bytes: &[u8]) -> Result<u64, Fault> {
        let address = self.memory.hold(Space::Constant, bytes)?;
        self.addresses.push(address);
        Ok(address)
    }
}

impl Drop for Constants<'_> {
    fn drop(&mut self) {
        for &address in &self.addresses {
            self.memory.device.buffers.free(address);
        }
    }
}
