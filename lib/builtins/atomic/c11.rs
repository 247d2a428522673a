//! The atomic functions that OpenCL 2 took from C11, and those of `cl_ext_float_atomics`.
//!
//! Each function but `atomic_init` is one [`Instruction`], and has three forms:
//!
//! ```text
//! atomic_store(object, desired)                          seq_cst, among the device
//! atomic_store_explicit(object, desired, order)          among the device
//! atomic_store_explicit(object, desired, order, scope)
//! ```
//!
//! A form fills in the order and scope that it lacks, and calls the instruction's [`Dispatcher`].
//! A compare-and-exchange takes two orders in place of `order`, and [`merged_order`] joins them.

use super::dispatcher::{Dispatcher, Instruction};
use super::tables::{ATOMIC_INTEGERS, FETCHES, SPACES};
use crate::builtins::enumerations::{MEMORY_ORDER, MEMORY_SCOPE, order_value, scope_value};
use crate::builtins::prelude::*;

const ATOMIC_HALF: Ty = Ty::named(&Named {
    source: "atomic_half",
    mangled: Named::ATOMIC,
    repr: F16,
});

/// The last parameters of a form, which say how it synchronises.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Implicit,
    Order,
    OrderAndScope,
    TwoOrders,
    TwoOrdersAndScope,
}

impl Form {
    fn all_of(instruction: Instruction) -> [Form; 3] {
        match instruction {
            Instruction::CompareExchange => {
                [Form::Implicit, Form::TwoOrders, Form::TwoOrdersAndScope]
            }
            _ => [Form::Implicit, Form::Order, Form::OrderAndScope],
        }
    }

    /// The heading of this form of `function`.
    fn heading(self, function: &Heading) -> Heading {
        let explicit = function.named(format!("{}_explicit", function.name()));
        match self {
            Form::Implicit => function.clone(),
            Form::Order => explicit.also_taking(["order"]),
            Form::OrderAndScope => explicit.also_taking(["order", "scope"]),
            Form::TwoOrders => explicit.also_taking(["success", "failure"]),
            Form::TwoOrdersAndScope => explicit.also_taking(["success", "failure", "scope"]),
        }
    }

    fn params(self) -> &'static [Ty] {
        match self {
            Form::Implicit => &[],
            Form::Order => &[MEMORY_ORDER],
            Form::OrderAndScope => &[MEMORY_ORDER, MEMORY_SCOPE],
            Form::TwoOrders => &[MEMORY_ORDER, MEMORY_ORDER],
            Form::TwoOrdersAndScope => &[MEMORY_ORDER, MEMORY_ORDER, MEMORY_SCOPE],
        }
    }

    /// The order and the scope that `args`, the values of [`Form::params`], ask for.
    fn order_and_scope(self, args: &[Val]) -> [Val; 2] {
        let seq_cst = U32.lit(order_value(Order::SeqCst));
        let device = U32.lit(scope_value(Among::Device));
        match (self, args) {
            (Form::Implicit, []) => [seq_cst, device],
            (Form::Order, &[order]) => [order, device],
            (Form::OrderAndScope, &[order, scope]) => [order, scope],
            (Form::TwoOrders, &[success, failure]) => [merged_order(success, failure), device],
            (Form::TwoOrdersAndScope, &[success, failure, scope]) => {
                [merged_order(success, failure), scope]
            }
            _ => unreachable!("a form is given its own parameters"),
        }
    }
}

/// The weakest order that is as strong as both `success` and `failure`, so that a dispatcher
/// switches on only one.
///
/// Of two orders the stronger has the greater value, except that neither of release and acquire
/// includes the other.
fn merged_order(success: Val, failure: Val) -> Val {
    let needs_both =
        success.eq(order_value(Order::Release)) & failure.eq(order_value(Order::Acquire));
    select(needs_both, order_value(Order::AcqRel), success.max(failure))
}

/// One call's access to its atomic object.
#[derive(Clone, Copy)]
struct Access {
    dispatcher: Dispatcher,
    object: Val,
    order: Val,
    scope: Val,
}

impl Access {
    /// Runs the function's instruction with `operands`. Gives the value that the object had, unless
    /// it is a store.
    fn run<const N: usize>(self, operands: [Val; N]) -> Val {
        self.dispatcher
            .call(self.object, &operands, self.order, self.scope)
    }
}

/// Sets the object to `desired` if it equals `*expected`, and tells whether it did. The instruction
/// never fails spuriously, so it serves the weak function and the strong one.
fn compare_exchange(access: Access, [expected, desired]: [Val; 2]) -> Val {
    let wanted = expected.load();
    let found = access.run([wanted, desired]);
    // Bits are compared, as the instruction did: a NaN equals itself, and the two zeros differ.
    let replaced = found.unsigned().eq(wanted.unsigned());
    // Only a failure writes `*expected`. After a success another work-item may already own it.
    when(!replaced, || expected.store(found));
    replaced
}

/// A kind of atomic object: the type of its value, and where it lies.
#[derive(Clone, Copy)]
struct Object {
    ty: Ty,
    space: Space,
}

impl Object {
    fn pointer(self) -> Ty {
        self.ty.atomic_ptr(self.space)
    }

    /// The types that `update` takes as an operand: the object's own, and for 64 bits sometimes the
    /// one of the other sign, whose bits are used as they are.
    ///
    /// Clang declares those for `atomic_intptr_t` and `atomic_uintptr_t`. A sum on a `ulong` takes
    /// a `ptrdiff_t`. Outside the generic space, an update that is not a sum takes either sign.
    fn operand_types(self, update: Update) -> Vec<Ty> {
        let is_sum = matches!(update, Update::Add | Update::Sub);
        let is_generic = self.space == Space::Generic;
        match self.ty {
            U64 if is_sum || !is_generic => vec![U64, I64],
            I64 if !is_sum && !is_generic => vec![I64, U64],
            ty => vec![ty],
        }
    }

    /// Where the `expected` of a compare-and-exchange may point.
    fn expected_spaces(self) -> &'static [Space] {
        match self.space {
            Space::Generic => &[Space::Generic],
            _ => &[Space::Global, Space::Local, Space::Private],
        }
    }

    /// Defines the three forms of `function`. `values` are its parameters between the object and
    /// the orders, and `body` gets their arguments.
    fn define_forms<const N: usize>(
        self,
        lib: &mut Catalog,
        function: &Heading,
        instruction: Instruction,
        values: [Ty; N],
        result: Ty,
        body: fn(Access, [Val; N]) -> Val,
    ) {
        let dispatcher = Dispatcher::new(lib, instruction, self.ty, self.space);
        for form in Form::all_of(instruction) {
            let heading = form.heading(function);
            let params = [&[self.pointer()], &values[..], form.params()].concat();
            let key = |name: &str| BodyKey::new(name, params.clone());
            // Signed and unsigned overloads share a body, except for a minimum or a maximum. So do
            // the weak exchange and the strong one.
            let key = match instruction {
                Instruction::Update(Update::Min | Update::Max) => key(heading.name()),
                Instruction::CompareExchange => key("compare and exchange").signless(),
                _ => key(heading.name()).signless(),
            };
            lib.shared_overload(key, &heading, params, result, move |args| {
                let object = args[0];
                let (&values, last) = args[1..].split_first_chunk().expect("N values");
                let [order, scope] = form.order_and_scope(last);
                body(
                    Access {
                        dispatcher,
                        object,
                        order,
                        scope,
                    },
                    values,
                )
            });
        }
    }
}

fn define_init(lib: &mut Catalog, object: Object) {
    let init = heading(
        "atomic_init",
        ["obj", "value"],
        "Gives *obj its first value. This is not atomic.",
    );
    let params = [object.pointer(), object.ty];
    let key = BodyKey::new(init.name(), params).signless();
    lib.shared_overload(key, &init, params, VOID, |[obj, value]| obj.store(value));
}

/// Defines the loads, stores and exchanges.
fn define_moves(lib: &mut Catalog, object: Object) {
    let t = object.ty;

    let load = heading("atomic_load", ["object"], "Reads *object atomically.");
    object.define_forms(lib, &load, Instruction::Load, [], t, Access::run);

    let store = heading(
        "atomic_store",
        ["object", "desired"],
        "Sets *object to desired atomically.",
    );
    object.define_forms(lib, &store, Instruction::Store, [t], VOID, Access::run);
    if t == F16 && object.space != Space::Private {
        // Without opencl-c.h, clang declares `desired` so, and passes it as a `half`.
        object.define_forms(
            lib,
            &store,
            Instruction::Store,
            [ATOMIC_HALF],
            VOID,
            Access::run,
        );
    }

    let exchange = heading(
        "atomic_exchange",
        ["object", "desired"],
        "Sets *object to desired atomically, and gives the old value.",
    );
    let swap = Instruction::Update(Update::Exchange);
    object.define_forms(lib, &exchange, swap, [t], t, Access::run);
}

fn define_fetches(lib: &mut Catalog, object: Object) {
    for fetch in FETCHES {
        let name = format!("atomic_fetch_{}", fetch.key);
        let function = heading(name, ["object", "operand"], fetch.c11_doc);
        let (update, body): (_, fn(Access, [Val; 1]) -> Val) = match fetch.update {
            Update::And | Update::Or | Update::Xor if object.ty.is_float() => continue,
            // No GPU subtracts floats atomically, but many add them.
            Update::Sub if object.ty.is_float() => (Update::Add, |access, [x]| access.run([-x])),
            update => (update, Access::run),
        };
        let update = Instruction::Update(update);
        for operand in object.operand_types(fetch.update) {
            object.define_forms(lib, &function, update, [operand], object.ty, body);
        }
    }
}

fn define_compare_exchanges(lib: &mut Catalog, object: Object) {
    let strong = heading(
        "atomic_compare_exchange_strong",
        ["object", "expected", "desired"],
        "If *object has the bits of *expected, sets it to desired atomically and gives \
         true. Otherwise copies it to *expected and gives false.",
    );
    let weak = strong.named("atomic_compare_exchange_weak");
    let instruction = Instruction::CompareExchange;
    for &space in object.expected_spaces() {
        let values = [object.ty.ptr(space), object.ty];
        for function in [&strong, &weak] {
            object.define_forms(lib, function, instruction, values, BOOL, compare_exchange);
        }
    }
}

/// An `atomic_flag` is an `atomic_int` that is 0 when clear.
fn define_flags(lib: &mut Catalog, flag: Object) {
    let set = heading(
        "atomic_flag_test_and_set",
        ["object"],
        "Sets the flag *object atomically, and tells whether it was set before.",
    );
    let swap = Instruction::Update(Update::Exchange);
    flag.define_forms(lib, &set, swap, [], BOOL, |access, []| {
        access.run([I32.lit(1)]).ne(0)
    });

    let clear = heading(
        "atomic_flag_clear",
        ["object"],
        "Clears the flag *object atomically.",
    );
    flag.define_forms(lib, &clear, Instruction::Store, [], VOID, |access, []| {
        access.run([I32.lit(0)])
    });
}

pub(super) fn define(lib: &mut Catalog) {
    for space in SPACES {
        for ty in ATOMIC_INTEGERS.into_iter().chain(FLOATS) {
            let object = Object { ty, space };
            define_moves(lib, object);
            define_fetches(lib, object);
            if ty != F16 {
                define_init(lib, object);
                define_compare_exchanges(lib, object);
            }
            if ty == I32 {
                define_flags(lib, object);
            }
        }
    }

    // Where there are no generic pointers, opencl-c.h declares the extension's on private ones.
    for ty in FLOATS {
        let space = Space::Private;
        define_fetches(lib, Object { ty, space });
        if ty == F16 {
            define_moves(lib, Object { ty, space });
        }
    }
}
