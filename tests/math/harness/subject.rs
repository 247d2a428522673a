//! The library's symbols as instances of the table's functions, and how to call them on the model.

use std::sync::LazyLock;

use gcnlib::emit::{I32, Space, Ty};
use gcnlib::sim::{Approximation, Memory, Program};
use gcnlib::{Error, Library, Symbol};

use super::function::{Arguments, Case, Function};
use super::table;
use crate::support::numbers::{Format, bits_of, lane_size, pack, packed_size};

static LIBRARY: LazyLock<Library> = LazyLock::new(Library::new);

/// The symbols that these tests answer for. The conversions have tests of their own.
pub fn symbols() -> impl Iterator<Item = &'static Symbol> {
    LIBRARY.symbols().filter(|symbol| symbol.family() == "math")
}

#[derive(Clone, Copy)]
pub struct Subject {
    pub symbol: &'static Symbol,
    pub function: &'static Function,
    pub format: Format,
    /// The cases that one call takes.
    pub lanes: usize,
}

/// What a subject gave.
#[derive(Clone, PartialEq, Eq)]
pub struct Output {
    returned: Vec<u8>,
    /// Through its pointer.
    stored: Vec<u8>,
}

/// Where one result of every call lies in an [`Output`].
#[derive(Clone, Copy)]
struct Column<'a> {
    /// From the first call's result on.
    bytes: &'a [u8],
    /// The distance between calls.
    stride: usize,
    ty: Ty,
}

impl Column<'_> {
    /// The result of each of `count` cases, of which a call takes `lanes`.
    fn read(self, lanes: usize, count: usize) -> impl Iterator<Item = f64> {
        let Column { bytes, stride, ty } = self;
        let size = lane_size(ty);
        let format = ty.is_float().then(|| Format::of(ty));
        (0..count).map(move |index| {
            let start = index / lanes * stride + index % lanes * size;
            let bits = bits_of(&bytes[start..start + size]);
            match format {
                Some(format) => format.decode(bits),
                // A packed test gives -1 for true.
                None if size == 2 => -i32::from(bits as i16) as f64,
                None => (bits as i32).into(),
            }
        })
    }
}

impl Subject {
    pub fn new(symbol: &'static Symbol) -> Option<Subject> {
        let ocml_name = symbol
            .name()
            .strip_prefix("__ocml_")
            .and_then(|rest| Some(rest.rsplit_once('_')?.0));
        let opencl_name = symbol.source_name().trim_start_matches('_');
        let function = table::find(ocml_name.unwrap_or(opencl_name))?;
        let real = symbol
            .params()
            .iter()
            .copied()
            .chain([symbol.result()])
            .find(|ty| ty.is_float())?;
        let lanes = if matches!(function.arguments, Arguments::Complexes(_)) {
            1
        } else {
            real.lanes() as usize
        };
        let format = Format::of(real);
        let has_own_row = ocml_name.is_none() && format != Format::Double;
        let function = function
            .in_opencl
            .filter(|_| has_own_row)
            .unwrap_or(function);
        Some(Subject {
            symbol,
            function,
            format,
            lanes,
        })
    }

    pub fn all() -> &'static [Subject] {
        static ALL: LazyLock<Vec<Subject>> =
            LazyLock::new(|| symbols().filter_map(Subject::new).collect());
        &ALL
    }

    pub fn name(&self) -> &'static str {
        self.symbol.name()
    }

    pub fn is_ocml(&self) -> bool {
        self.name().starts_with("__ocml_")
    }

    /// Whether it is the form that gets the thorough tests: the scalar `__ocml_*` one, or OpenCL's
    /// where there is none.
    pub fn is_primary(&self) -> bool {
        let is_rival = |other: &Subject| {
            other.is_ocml()
                && other.format == self.format
                && std::ptr::eq(other.function, self.function)
        };
        self.lanes == 1 && (self.is_ocml() || !Subject::all().iter().any(is_rival))
    }

    /// Whether it has a formula in it: the primary form, or an overload that may not call that.
    pub fn holds_formula(&self) -> bool {
        self.is_primary() || (self.lanes == 1 && self.function.name.ends_with("_fast"))
    }

    /// Whether all lanes share the last argument, as in `ldexp(float4, int)`.
    pub fn shares_last(&self) -> bool {
        self.lanes > 1
            && self
                .symbol
                .params()
                .iter()
                .any(|ty| ty.space().is_none() && ty.lanes() == 1)
    }

    /// The bytes of each parameter that is no pointer. The number of cases is a multiple of the
    /// lanes.
    pub fn pack(&self, cases: &[Case]) -> Vec<Vec<u8>> {
        let values = self
            .symbol
            .params()
            .iter()
            .filter(|ty| ty.space().is_none());
        let parts = if matches!(self.function.arguments, Arguments::Complexes(_)) {
            2
        } else {
            1
        };
        let column = |(index, &ty): (usize, &Ty)| {
            let format = ty.is_float().then(|| Format::of(ty));
            let encode = |&x: &f64| format.map_or(x as i64 as u64, |format| format.encode(x));
            let taken = cases
                .iter()
                .step_by(if ty.lanes() == 1 { self.lanes } else { 1 });
            let numbers = taken.flat_map(|case| &case[index * parts..][..parts]);
            pack(ty, numbers.map(encode))
        };
        values.enumerate().map(column).collect()
    }

    /// The arguments, as a list that reads back exactly.
    pub fn show(&self, case: &Case) -> String {
        let arguments = self.function.arguments;
        let show = |place: usize| match arguments.is_integer(place) {
            true => case[place].to_string(),
            false => self.format.show(case[place]),
        };
        let shown: Vec<_> = (0..arguments.places()).map(show).collect();
        shown.join(", ")
    }

    /// Whether it has no pointer parameter but a private one.
    pub fn stores_privately(&self) -> bool {
        self.symbol
            .params()
            .iter()
            .filter_map(|ty| ty.space())
            .all(|space| space == Space::Private)
    }

    /// The type that the last parameter points at.
    pub fn stored_type(&self) -> Option<Ty> {
        self.symbol.params().last()?.pointee()
    }

    /// The room that one call has to store a `ty`.
    fn room_for(&self, ty: Ty) -> usize {
        lane_size(ty) * self.lanes.next_power_of_two()
    }

    /// Calls the function `name` of `program`, which is the subject or has its parameters and
    /// result.
    pub fn run(
        &self,
        program: &Program,
        name: &str,
        columns: &[Vec<u8>],
        approximation: Approximation,
    ) -> Result<Output, Error> {
        let first = self.symbol.params()[0];
        let calls = columns[0].len() / packed_size(first);
        let call = columns
            .iter()
            .fold(program.call(name), |call, column| call.each(column));
        let call = call.approximating(approximation);
        let Some(stored_type) = self.stored_type() else {
            return Ok(Output {
                returned: call.run()?,
                stored: Vec::new(),
            });
        };
        let size = self.room_for(stored_type);
        let mut memory = Memory::new();
        let space = self.symbol.params()[columns.len()].space().unwrap();
        let start = memory.allocate(space, &vec![0xA5u8; calls * size])?;
        let pointers: Vec<u64> = (0..calls)
            .map(|index| start + (index * size) as u64)
            .collect();
        let returned = call.each(&pointers).run_in(&mut memory)?;
        let stored = memory.read(start, calls * size)?;
        Ok(Output { returned, stored })
    }

    /// What a scalar `float` function returned and stored, much faster than by [`Self::unpack`].
    pub fn floats(&self, output: &Output) -> [Vec<f32>; 2] {
        let read = |bytes: &[u8], ty| {
            if ty == Some(I32) {
                let integers: Vec<i32> = bytemuck::pod_collect_to_vec(bytes);
                integers.into_iter().map(|n| n as f32).collect()
            } else {
                bytemuck::pod_collect_to_vec(bytes)
            }
        };
        [
            read(&output.returned, Some(self.symbol.result())),
            read(&output.stored, self.stored_type()),
        ]
    }

    /// The one or two results of each of `count` cases.
    pub fn unpack(&self, output: &Output, count: usize) -> Vec<[f64; 2]> {
        let stride = output.returned.len() * self.lanes / count;
        let returned = |offset: usize, ty| Column {
            bytes: &output.returned[offset..],
            stride,
            ty,
        };
        let real = self.format.ty();
        let result = self.symbol.result();
        let columns = if let Some(ty) = self.stored_type() {
            let stored = Column {
                bytes: &output.stored,
                stride: self.room_for(ty),
                ty,
            };
            vec![returned(0, real), stored]
        } else if self.function.returns_structure {
            vec![
                returned(0, real),
                returned(stride - self.room_for(I32), I32),
            ]
        } else if result.lanes() as usize > self.lanes {
            vec![returned(0, real), returned(lane_size(real), real)]
        } else {
            vec![returned(0, result)]
        };
        let mut results = vec![[0.0; 2]; count];
        for (which, column) in columns.into_iter().enumerate() {
            for (result, value) in results.iter_mut().zip(column.read(self.lanes, count)) {
                result[which] = value;
            }
        }
        results
    }
}
