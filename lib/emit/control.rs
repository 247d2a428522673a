//! Selects, branches and loops that run on the GPU.

use inkwell::values::{BasicValueEnum, PhiValue};

use super::constants::is_setting;
use super::ty::BOOL;
use super::val::{Operand, Val};
use crate::llvm::{self, BlockId};

/// What a branch gives or a loop carries: nothing, a [`Val`], an array, a `Vec` or a pair of them.
///
/// It is not for implementing outside this crate.
pub trait Values {
    #[doc(hidden)]
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val));
}

impl Values for () {
    fn each(&mut self, _: &mut dyn FnMut(&mut Val)) {}
}

impl Values for Val {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val)) {
        visit(self)
    }
}

impl<T: Values, const N: usize> Values for [T; N] {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val)) {
        for item in self {
            item.each(visit);
        }
    }
}

impl<T: Values> Values for Vec<T> {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val)) {
        for item in self {
            item.each(visit);
        }
    }
}

impl<A: Values, B: Values> Values for (A, B) {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val)) {
        self.0.each(visit);
        self.1.each(visit);
    }
}

pub(crate) fn flatten(values: &mut impl Values) -> Vec<Val> {
    let mut all = Vec::new();
    values.each(&mut |value| all.push(*value));
    all
}

/// `yes` where `condition` holds and `no` elsewhere. Both are computed. One of them may be a
/// literal.
#[track_caller]
pub fn select(condition: Val, yes: impl Operand, no: impl Operand) -> Val {
    let ty = yes
        .own_type()
        .or(no.own_type())
        .expect("a select between two literals needs `Ty::lit` on one");
    let yes = yes.at(ty);
    let no = no.at(ty);
    assert!(
        condition.ty == BOOL || condition.ty == BOOL.x(ty.lanes()),
        "{} cannot select {ty}",
        condition.ty
    );
    Val::build(ty, |s| {
        assert!(
            !is_setting(condition.get(s)),
            "test a setting with `branch`, not with `select`"
        );
        let yes = yes.get(s);
        let no = no.get(s);
        match condition.get(s) {
            BasicValueEnum::VectorValue(lanes) => {
                s.builder.build_select(lanes, yes, no, "").unwrap()
            }
            whole => s
                .builder
                .build_select(whole.into_int_value(), yes, no, "")
                .unwrap(),
        }
    })
}

/// Runs `yes` if `condition` holds, and `no` if not.
#[track_caller]
pub fn branch<T: Values>(condition: Val, yes: impl FnOnce() -> T, no: impl FnOnce() -> T) -> T {
    match condition.at(BOOL).known() {
        Some(0) => return no(),
        Some(_) => return yes(),
        None => {}
    }
    let [yes_block, no_block] = [new_block(), new_block()];
    fork(condition, yes_block, no_block);
    join(vec![arm(yes_block, yes), arm(no_block, no)])
}

/// Runs `action` if `condition` holds.
#[track_caller]
pub fn when(condition: Val, action: impl FnOnce()) {
    branch(condition, action, || ())
}

/// What `replacement` gives if `condition` holds, and else `value`.
///
/// The back end makes a branch with one arm into a test and a jump. A second arm costs flags too,
/// even where all lanes agree.
#[track_caller]
pub(crate) fn replace_when<T: Values>(
    condition: Val,
    value: T,
    replacement: impl FnOnce() -> T,
) -> T {
    branch(condition, replacement, || value)
}

/// Runs `body` on the case whose number is `value`, or on `default`.
#[track_caller]
pub(crate) fn switch<C, T: Values>(
    value: Val,
    cases: impl IntoIterator<Item = (u32, C)>,
    default: C,
    body: impl Fn(C) -> T,
) -> T {
    let mut cases = cases.into_iter();
    if let Some(known) = value.known() {
        return body(
            cases
                .find(|(number, _)| u64::from(*number) == known)
                .map_or(default, |(_, case)| case),
        );
    }
    let cases: Vec<_> = cases
        .map(|(number, case)| (value.ty.lit(number), new_block(), case))
        .collect();
    let otherwise = new_block();
    llvm::with(|s| {
        let targets: Vec<_> = cases
            .iter()
            .map(|case| (case.0.get(s).into_int_value(), s.block(case.1)))
            .collect();
        s.builder
            .build_switch(value.get(s).into_int_value(), s.block(otherwise), &targets)
            .unwrap();
    });
    let arms = cases
        .into_iter()
        .map(|(_, block, case)| (block, case))
        .chain([(otherwise, default)]);
    join(
        arms.map(|(block, case)| arm(block, || body(case)))
            .collect(),
    )
}

/// Replaces `state` by `step` of it for as long as `condition` holds, and gives the last state.
#[track_caller]
pub fn repeat_while<T: Values + Clone>(
    mut state: T,
    condition: impl FnOnce(T) -> Val,
    step: impl FnOnce(T) -> T,
) -> T {
    let head = begin_loop(&mut state);
    let go_on = condition(state.clone());
    let [body, after] = [new_block(), new_block()];
    fork(go_on, body, after);
    let (last, mut next) = arm(body, || step(state.clone()));
    jump(head);
    feed(&mut state, &mut next, last);
    move_to(after);
    state
}

/// Runs `step` on `first`, `first + stride` and so on, below `end`. `stride` is positive, and
/// `end + stride` must not overflow.
#[track_caller]
pub(crate) fn for_range(
    first: Val,
    end: impl Operand,
    stride: impl Operand,
    step: impl FnOnce(Val),
) {
    let end = end.at(first.ty);
    let stride = stride.at(first.ty);
    let advance = |index: Val| {
        step(index);
        index + stride
    };
    repeat_while(first, |index| index.lt(end), advance);
}

/// Runs `step` at least once. It gives the next state and whether that is the last.
#[track_caller]
pub(crate) fn repeat_until<T: Values + Clone>(mut state: T, step: impl FnOnce(T) -> (T, Val)) -> T {
    let head = begin_loop(&mut state);
    let (mut next, done) = step(state.clone());
    feed(&mut state, &mut next, current_block());
    let after = new_block();
    fork(done, after, head);
    move_to(after);
    next
}

/// Starts a loop's first block, and replaces each value of `state` by the one that the loop
/// carries.
fn begin_loop<T: Values + Clone>(state: &mut T) -> BlockId {
    let before = current_block();
    let head = new_block();
    let mut first = state.clone();
    jump(head);
    move_to(head);
    replace_by_phis(state);
    feed(state, &mut first, before);
    head
}

/// Emits an arm, and gives its last block, still open, with its result.
fn arm<T>(block: BlockId, body: impl FnOnce() -> T) -> (BlockId, T) {
    move_to(block);
    let result = body();
    (current_block(), result)
}

#[track_caller]
fn join<T: Values>(mut arms: Vec<(BlockId, T)>) -> T {
    let after = new_block();
    let mut results = Vec::new();
    for (last, result) in &mut arms {
        move_to(*last);
        jump(after);
        results.push((*last, flatten(result)));
    }
    move_to(after);
    let (_, mut joined) = arms.swap_remove(0);
    replace_by_phis(&mut joined);
    for (last, mut result) in results {
        feed(&mut joined, &mut result, last);
    }
    joined
}

fn replace_by_phis(values: &mut impl Values) {
    values.each(&mut |value| {
        let ty = value.ty;
        *value = Val::build(ty, |s| {
            s.builder
                .build_phi(ty.llvm(s.context), "")
                .unwrap()
                .as_basic_value()
        });
    });
}

#[track_caller]
fn feed(phis: &mut impl Values, values: &mut impl Values, from: BlockId) {
    let phis = flatten(phis);
    let values = flatten(values);
    assert_eq!(
        phis.len(),
        values.len(),
        "two paths give different numbers of values"
    );
    for (phi, value) in phis.into_iter().zip(values) {
        let value = value.at(phi.ty);
        llvm::with(|s| {
            let phi = PhiValue::try_from(phi.instruction(s).unwrap()).unwrap();
            phi.add_incoming(&[(&value.get(s), s.block(from))]);
        });
    }
}

fn new_block() -> BlockId {
    llvm::with(|s| s.keep_block(s.context.append_basic_block(s.function, "")))
}

fn current_block() -> BlockId {
    llvm::with(|s| s.keep_block(s.builder.get_insert_block().unwrap()))
}

fn move_to(block: BlockId) {
    llvm::with(|s| s.builder.position_at_end(s.block(block)))
}

fn jump(to: BlockId) {
    llvm::with(|s| {
        s.builder
            .build_unconditional_branch(s.block(to))
            .map(drop)
            .unwrap()
    })
}

#[track_caller]
fn fork(condition: Val, yes: BlockId, no: BlockId) {
    let condition = condition.at(BOOL);
    llvm::with(|s| {
        s.builder
            .build_conditional_branch(condition.get(s).into_int_value(), s.block(yes), s.block(no))
            .unwrap();
    })
}
