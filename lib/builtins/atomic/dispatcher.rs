//! Atomic instructions whose memory order and scope are arguments.
//!
//! An instruction needs both as constants, so a function must switch over every pair. That is done
//! once for each operation, type and address space, in a dispatcher that all overloads
//! call. Where the caller's order and scope are constants, the kernel's optimiser keeps one case.

use super::float::{add_in_loop, needs_loop};
use super::tables::working_type;
use crate::builtins::enumerations::{for_load, with_order, with_order_of, with_scope};
use crate::builtins::prelude::*;

/// What the hardware does to a number in memory.
#[derive(Clone, Copy)]
pub(super) enum Instruction {
    Load,
    Store,
    Update(Update),
    CompareExchange,
}

impl Instruction {
    fn name(self) -> String {
        match self {
            Self::Load => "load".into(),
            Self::Store => "store".into(),
            Self::Update(update) => format!("{update:?}").to_lowercase(),
            Self::CompareExchange => "compareexchange".into(),
        }
    }

    /// The names of the values that it takes beside the object.
    fn operands(self) -> &'static [&'static str] {
        match self {
            Self::Load => &[],
            Self::Store => &["desired"],
            Self::Update(_) => &["operand"],
            Self::CompareExchange => &["expected", "desired"],
        }
    }

    /// The type in which it works on a `t`. A float is moved and compared as bits.
    fn works_in(self, t: Ty) -> Ty {
        match self {
            Self::Update(Update::Add) if t.is_float() => t,
            Self::Update(update) => working_type(update, t),
            _ => t.unsigned(),
        }
    }

    /// Emits the instruction. Gives the value that it found in `object`, or nothing for a store.
    fn emit(self, object: Val, operands: &[Val], order: Order, reach: impl Reach) -> Vec<Val> {
        // When a comparison fails, the instruction is only a load.
        let orders = [order, for_load(order)];
        match (self, operands) {
            (Self::Load, []) => vec![object.atomic_load(order, reach)],
            (Self::Store, &[desired]) => {
                object.atomic_store(desired, order, reach);
                vec![]
            }
            (Self::Update(update), &[operand]) if needs_loop(update, object.ty, reach.among()) => {
                vec![add_in_loop(object, operand, orders, reach)]
            }
            (Self::Update(update), &[operand]) => {
                vec![object.atomic_update(update, operand, order, reach)]
            }
            (Self::CompareExchange, &[expected, desired]) => {
                let (found, _) = object.compare_exchange(expected, desired, orders, reach);
                vec![found]
            }
            _ => unreachable!("an instruction is given the operands that it names"),
        }
    }

    /// Emits the instruction once for each order and scope, under switches on `order` and `scope`.
    fn dispatch(self, object: Val, operands: &[Val], order: Val, scope: Val) -> Vec<Val> {
        // No other work-item sees a private object, so none can synchronise through it.
        if object.ty.space() == Some(Space::Private) {
            return self.emit(object, operands, Order::Relaxed, Among::WorkItem);
        }
        let in_order = |order| {
            with_scope(scope, |among| match order {
                // In OpenCL only `seq_cst` orders local against global memory. The other orders
                // need only order the object's own address space.
                Order::SeqCst => self.emit(object, operands, order, among),
                _ => self.emit(object, operands, order, OwnSpace(among)),
            })
        };
        // An order that the instruction cannot have counts as `seq_cst`.
        match self {
            Self::Load => with_order_of(order, &[Order::Relaxed, Order::Acquire], in_order),
            Self::Store => with_order_of(order, &[Order::Relaxed, Order::Release], in_order),
            Self::Update(_) | Self::CompareExchange => with_order(order, in_order),
        }
    }
}

/// The function `(object, operands..., order, scope)` that runs one instruction.
#[derive(Clone, Copy)]
pub(super) struct Dispatcher {
    function: Function,
    /// The type of its object and operands.
    word: Ty,
}

impl Dispatcher {
    /// The dispatcher for `instruction` on a `t` in `space`. The first to ask for it defines it.
    pub fn new(lib: &mut Catalog, instruction: Instruction, t: Ty, space: Space) -> Dispatcher {
        let word = instruction.works_in(t);
        let place = format!("{space:?}_{}", word.suffix()).to_lowercase();
        let name = format!("__gcnlib_atomic_{}_{place}", instruction.name());
        let function = lib
            .function(&name)
            .unwrap_or_else(|| define(lib, name, instruction, word, space));
        Dispatcher { function, word }
    }

    /// Runs the instruction on the bits of `*object` and of `operands`. Gives the value found, in
    /// the type of `*object`. A store gives `void`.
    pub fn call(self, object: Val, operands: &[Val], order: Val, scope: Val) -> Val {
        let mut args = vec![object.pointing_at(self.word)];
        args.extend(operands.iter().map(|operand| operand.bitcast(self.word)));
        args.extend([order, scope]);
        let found = self.function.call(args);
        if found.ty == VOID {
            found
        } else {
            found.bitcast(object.ty.pointee().expect("a pointer"))
        }
    }
}

fn define(
    lib: &mut Catalog,
    name: String,
    instruction: Instruction,
    word: Ty,
    space: Space,
) -> Function {
    let operands = instruction.operands();
    let dispatcher = heading(
        name,
        [&["object"], operands, &["order", "scope"]].concat(),
        "One atomic instruction on *object, in the given order and scope.",
    );
    let params = [
        vec![word.ptr(space)],
        vec![word; operands.len()],
        vec![U32, U32],
    ]
    .concat();
    let result = match instruction {
        Instruction::Store => VOID,
        _ => word,
    };
    lib.define(&dispatcher, params, result, move |args| {
        let [object, ref operands @ .., order, scope] = args[..] else {
            unreachable!("a dispatcher takes an object, an order and a scope")
        };
        instruction.dispatch(object, operands, order, scope)
    })
}
