//! What each atomic function does to its object, in every order and scope. `compiling.rs` checks
//! how it synchronises.

use fastrand::Rng;
use gcnlib::Symbol;
use gcnlib::emit::{Space, Ty, VOID};
use gcnlib::sim::{Memory, Program};

use crate::outcome::{Outcome, ensure};
use crate::suite::Suite;
use crate::support::clang::Clang;
use crate::support::numbers::{Number, lane_size};
use crate::support::shipped::{Compilation, with_each_clang};
use crate::support::target;
use crate::values::Value;

/// Each of five orders with each of five scopes.
const CALLS: usize = 25;
const RELAXED: u32 = 0;
const ACQUIRE: u32 = 2;
const RELEASE: u32 = 3;
const ACQ_REL: u32 = 4;
const SEQ_CST: u32 = 5;

fn operation(symbol: &Symbol) -> &str {
    let name = symbol.source_name().split_once('_').unwrap().1;
    name.trim_start_matches("fetch_")
        .trim_end_matches("_explicit")
        .trim_end_matches("_weak")
        .trim_end_matches("_strong")
}

/// The object's new bits.
fn updated(operation: &str, old: Number, operands: &[Number]) -> u64 {
    let operands: Vec<_> = operands
        .iter()
        .map(|operand| Number::from_bits(old.ty, operand.bits))
        .collect();
    match (operation, &operands[..]) {
        ("load", []) => old.bits,
        ("inc", []) => old.bits.wrapping_add(1),
        ("dec", []) => old.bits.wrapping_sub(1),
        ("flag_test_and_set", []) => 1,
        ("flag_clear", []) => 0,
        ("init" | "store" | "exchange" | "xchg", [x]) => x.bits,
        ("add", [x]) => old.bits.wrapping_add(x.bits),
        ("sub", [x]) => old.bits.wrapping_sub(x.bits),
        ("and", [x]) => old.bits & x.bits,
        ("or", [x]) => old.bits | x.bits,
        ("xor", [x]) => old.bits ^ x.bits,
        ("min", [x]) => old.integer().min(x.integer()) as u64,
        ("max", [x]) => old.integer().max(x.integer()) as u64,
        ("cmpxchg" | "compare_exchange", [expected, new]) => {
            if old == *expected { new } else { &old }.bits
        }
        _ => panic!("no oracle for {operation}"),
    }
}

/// Whether the object may hold `new` afterwards. A `double` has enough bits for the sum of two
/// narrower floats to round right. A minimum ignores a NaN, and may take either of two zeros.
fn may_become(operation: &str, old: Number, operands: &[Number], new: Number) -> bool {
    let is_sum = |x: f64| {
        let sum = old.float() + x;
        new == Number::from_float(old.ty, sum) || (sum.is_nan() && new.is(sum))
    };
    match (operation, old.ty.is_float(), operands) {
        ("add", true, [x]) => is_sum(x.float()),
        ("sub", true, [x]) => is_sum(-x.float()),
        ("min", true, [x]) => new.is(old.float().min(x.float())),
        ("max", true, [x]) => new.is(old.float().max(x.float())),
        _ => new == Number::from_bits(old.ty, updated(operation, old, operands)),
    }
}

/// For each call, the orders and the scope, as far as the function takes them.
fn controls(operation: &str, params: &[Ty]) -> Vec<Vec<u32>> {
    let allowed: &[u32] = match operation {
        "load" => &[RELAXED, ACQUIRE, SEQ_CST],
        "store" | "flag_clear" => &[RELAXED, RELEASE, SEQ_CST],
        _ => &[RELAXED, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST],
    };
    let control = |position, is_scope, call: usize| match (position, allowed[call % allowed.len()])
    {
        _ if is_scope => call as u32 / 5,
        (1, RELEASE) => RELAXED,
        (1, ACQ_REL) => ACQUIRE,
        (_, order) => order,
    };
    let column = |(position, ty): (usize, &Ty)| {
        (0..CALLS)
            .map(|call| control(position, ty.to_string() == "memory_scope", call))
            .collect()
    };
    params.iter().enumerate().map(column).collect()
}

/// One object for each call.
struct Objects {
    ty: Ty,
    addresses: Vec<u64>,
}

impl Objects {
    fn new(memory: &mut Memory, space: Space, values: &[Number]) -> Outcome<Objects> {
        let ty = values[0].ty;
        let first = memory.allocate(space, &Number::pack(values))?;
        Ok(Objects {
            ty,
            addresses: (first..).step_by(lane_size(ty)).take(CALLS).collect(),
        })
    }

    fn read(&self, memory: &Memory) -> Outcome<Value> {
        Ok(Number::unpack(
            self.ty,
            &memory.read(self.addresses[0], CALLS * lane_size(self.ty))?,
        ))
    }
}

fn check_in(program: &Program, symbol: &Symbol, space: Space) -> Outcome {
    let operation = operation(symbol);
    let ty = symbol.params()[0].pointee().unwrap();
    let first_control = symbol
        .params()
        .iter()
        .take_while(|param| !param.to_string().starts_with("memory_"))
        .count();
    let (params, control_params) = symbol.params().split_at(first_control);
    let mut rng = Rng::with_seed(1);
    let mut draw = |_| {
        if operation.starts_with("flag") {
            Number::from_bits(ty, rng.u64(..2))
        } else {
            Number::any(ty, &mut rng)
        }
    };
    let mut columns: Vec<Value> = params
        .iter()
        .map(|_| (0..CALLS).map(&mut draw).collect())
        .collect();
    if let [old, expected, _] = &mut columns[..] {
        for call in (0..CALLS).step_by(2) {
            expected[call] = old[call];
        }
    }

    if let [old, operand] = &mut columns[..]
        && ty.is_float()
    {
        let edges = [
            [f64::NAN, 1.0],
            [-1.0, f64::NAN],
            [-0.0, 0.0],
            [-0.0, -0.0],
            [1.5, -2.25],
        ];
        for (call, pair) in edges.into_iter().enumerate() {
            // These calls have the system's scope, whose sums are loops of the library's own.
            [old[15 + call], operand[15 + call]] = pair.map(|x| Number::from_float(ty, x));
            [old[call], operand[call]] = [old[15 + call], operand[15 + call]];
        }
    }

    let mut memory = Memory::new();
    let mut args = Vec::new();
    let mut places = Vec::new();
    for (param, column) in params.iter().zip(&columns) {
        let Some(named) = param.space() else {
            args.push(Number::pack(column));
            continue;
        };
        let behind_generic = if places.is_empty() {
            space
        } else {
            Space::Private
        };
        let objects = Objects::new(
            &mut memory,
            if named == Space::Generic {
                behind_generic
            } else {
                named
            },
            column,
        )?;
        args.push(bytemuck::cast_slice(&objects.addresses).to_vec());
        places.push(objects);
    }
    let controls = controls(operation, control_params);
    let call = args
        .iter()
        .fold(program.call(symbol.name()), |call, column| {
            call.each(column)
        });
    let call = controls.iter().fold(call, |call, column| call.each(column));
    let results = match symbol.result() {
        VOID => call.run_in::<()>(&mut memory).map(|_| Vec::new())?,
        result => Number::unpack(result, &call.run_in::<u8>(&mut memory)?),
    };

    let old = &columns[0];
    for (index, new) in places[0].read(&memory)?.into_iter().enumerate() {
        let old = old[index];
        let operands: Value = columns[1..].iter().map(|column| column[index]).collect();
        ensure!(
            may_become(operation, old, &operands, new),
            "{old:?}, {operands:?} left {new:?}"
        );
        let expected = if operation == "compare_exchange" {
            (old == operands[0]).into()
        } else {
            old.bits
        };
        ensure!(
            symbol.result() == VOID || results[index].bits == expected,
            "{old:?} gave {:?}",
            results[index]
        );
    }
    if let Some(expected) = places.get(1) {
        ensure!(
            expected.read(&memory)? == *old,
            "the expected value is not the one found"
        );
    }
    Ok(())
}

fn check(program: &Program, symbol: &Symbol) -> Outcome {
    match symbol.params()[0].space().unwrap() {
        Space::Generic => {
            check_in(program, symbol, Space::Global).and(check_in(program, symbol, Space::Local))
        }
        space => check_in(program, symbol, space),
    }
}

#[test]
fn atomics_update_their_object_and_give_its_old_value() {
    let suite = Suite::new("atomic", check).only(&["atom"]);
    suite.passes();
    suite.rocm_passes_but_for(&[]);
}

/// Those of `cl_ext_float_atomics`. Only one sum takes an order and a scope, since it is long.
fn what_clang_makes_of_floats_is_right(clang: &Clang, gpu: &str) {
    let suite = Suite::new("atomic", check).only(&["atom"]).such(|symbol| {
        let ty = symbol.params()[0].pointee().unwrap();
        let name = symbol.source_name();
        let is_new = ty.is_float() && (ty.bits() == 16 || name.contains("fetch"));
        let is_scoped_sum = operation(symbol) == "add" && symbol.params().len() == 4;
        // A call could not choose between the two stores of a `half`. See `float_atomics.rs`.
        let is_second_store = symbol.signature().contains(", atomic_half");
        is_new
            && !is_second_store
            && (!name.ends_with("_explicit") || (is_scoped_sum && ty.bits() == 32))
    });
    suite.passes_as(&Compilation::new(clang, target(gpu)));
}
with_each_clang!(what_clang_makes_of_floats_is_right, 19: "gfx942", 22: "gfx1100", 23: "gfx1201");
