//! The loop that calls a function on rows of packed bytes.

use std::collections::HashMap;
use std::mem::offset_of;

use inkwell::targets::TargetData;

use crate::llvm::edit::{Editor, Function, Opcode, Passing, Predicate, Scalar, Type, Value};
use crate::sim::execute::Column;
use crate::target::Space;

pub(in crate::sim) struct Signature {
    pub params: Vec<Parameter>,
    /// The packed size of the result.
    pub result: usize,
}

pub(in crate::sim) struct Parameter {
    /// Its type, or that of its lanes.
    pub scalar: Scalar,
    /// Packed, and as it lies in memory if it is a vector.
    pub size: usize,
    pub padded_size: usize,
    /// The size of the structure, if it is passed by an address that may be a constant buffer's.
    pub structure: Option<usize>,
}

pub(in crate::sim) fn driver_name(index: usize) -> String {
    format!("gcnlib.driver.{index}")
}

/// Drivers are defined after all other definitions have been made internal.
pub(super) fn is_driver(definition: Function) -> bool {
    !definition.is_internal()
}

/// What can have a driver, by name: the defined functions, and the aliases of functions.
pub(in crate::sim) fn callables<'m>(editor: &Editor<'m>) -> HashMap<String, Value<'m>> {
    let mut symbols = editor.aliases();
    symbols.retain(|alias| alias.resolved().as_function().is_some());
    symbols.extend(editor.definitions().into_iter().map(Function::value));
    symbols
        .into_iter()
        .map(|symbol| (symbol.name(), symbol))
        .collect()
}

pub(super) fn packed_size(ty: Type, layout: &TargetData) -> usize {
    match ty.members() {
        Some(members) => members
            .into_iter()
            .map(|member| packed_size(member, layout))
            .sum(),
        None if ty.is_void() => 0,
        None => ty.stored_size(layout) as usize,
    }
}

/// A member of an aggregate that lies packed in memory.
struct Member<'m> {
    index: u32,
    ty: Type<'m>,
    address: Value<'m>,
}

/// The members of the `ty` at `start`, if that is an aggregate.
fn members<'m>(
    editor: &Editor<'m>,
    layout: &TargetData,
    ty: Type<'m>,
    start: Value<'m>,
) -> Option<Vec<Member<'m>>> {
    let mut members = Vec::new();
    let mut offset = 0;
    for (index, ty) in (0..).zip(ty.members()?) {
        let address = editor.offset(start, editor.integer(64).constant(offset));
        members.push(Member { index, ty, address });
        offset += packed_size(ty, layout) as u64;
    }
    Some(members)
}

/// Reads a packed value.
pub(super) fn load<'m>(
    editor: &Editor<'m>,
    layout: &TargetData,
    ty: Type<'m>,
    address: Value<'m>,
) -> Value<'m> {
    if let Some(members) = members(editor, layout, ty, address) {
        members.into_iter().fold(ty.zero(), |whole, member| {
            let part = load(editor, layout, member.ty, member.address);
            editor.with_member(whole, member.index, part)
        })
    } else if ty == editor.integer(1) {
        let byte = editor.load(editor.integer(8), address);
        editor.compare(Predicate::LLVMIntNE, byte, byte.ty().zero())
    } else if let Scalar::Pointer(_) = ty.scalar() {
        // A packed pointer has 64 bits. While the module has the GPU's layout, `ty` may have 32.
        let bits = editor.load(ty.with_lane(editor.integer(64)), address);
        editor.cast(Opcode::LLVMIntToPtr, bits, ty)
    } else {
        editor.load(ty, address)
    }
}

/// Writes a packed value.
pub(super) fn store<'m>(
    editor: &Editor<'m>,
    layout: &TargetData,
    value: Value<'m>,
    address: Value<'m>,
) {
    if let Some(members) = members(editor, layout, value.ty(), address) {
        for member in members {
            store(
                editor,
                layout,
                editor.member(value, member.index),
                member.address,
            );
        }
    } else if value.ty() == editor.integer(1) {
        editor.store(
            editor.cast(Opcode::LLVMZExt, value, editor.integer(8)),
            address,
        );
    } else {
        editor.store(value, address);
    }
}

/// Defines a `Driver` for each of `names`.
pub(super) fn define_all(
    editor: &Editor,
    gpu_layout: &TargetData,
    layout: &TargetData,
    names: &[String],
) -> Result<Vec<Signature>, String> {
    let callables = callables(editor);
    let mut signatures = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let undefined = || format!("no linked file defines the function {name}");
        let callee = *callables.get(name).ok_or_else(undefined)?;
        let function = callee.resolved().as_function().expect("it is callable");
        define(editor, layout, &driver_name(index), callee, function);
        signatures.push(signature(function, gpu_layout, layout));
    }
    Ok(signatures)
}

fn signature(function: Function, gpu_layout: &TargetData, layout: &TargetData) -> Signature {
    let parameter = |(index, param): (usize, Value)| {
        let ty = param.ty();
        let is_private = ty.scalar() == Scalar::Pointer(Space::Private as u32);
        let referred = function.passed_in_memory(index, Passing::ByReference);
        let copied = function.passed_in_memory(index, Passing::ByValue);
        let structure = copied.or(referred.filter(|_| !is_private));
        let size = packed_size(ty, layout);
        Parameter {
            scalar: ty.scalar(),
            size,
            padded_size: ty
                .lanes()
                .map_or(size, |_| ty.allocated_size(layout) as usize),
            structure: structure.map(|ty| ty.allocated_size(gpu_layout) as usize),
        }
    };
    Signature {
        params: function
            .params()
            .into_iter()
            .enumerate()
            .map(parameter)
            .collect(),
        result: packed_size(function.result(), layout),
    }
}

/// `callee` is `function` or an alias of it.
fn define<'m>(
    editor: &Editor<'m>,
    layout: &TargetData,
    name: &str,
    callee: Value<'m>,
    function: Function<'m>,
) {
    let params: Vec<Type> = function.params().into_iter().map(Value::ty).collect();
    let result = function.result();
    let word = editor.integer(64);
    let driver = editor.declare(name, editor.void(), &[editor.pointer(), word, word]);
    let [columns, first, end] = driver.params()[..] else {
        unreachable!("it was declared with three")
    };
    let entry = driver.append_block();
    let body = driver.append_block();
    let exit = driver.append_block();
    editor.at_end(entry);
    editor.jump(body);

    editor.at_end(body);
    let row = editor.phi(word);
    let cell = |column: usize| {
        let field = |ty, offset: usize| {
            let offset = column * size_of::<Column>() + offset;
            editor.load(ty, editor.offset(columns, word.constant(offset as u64)))
        };
        let start = field(editor.pointer(), offset_of!(Column, start));
        let stride = field(word, offset_of!(Column, stride));
        editor.offset(start, editor.binary(Opcode::LLVMMul, stride, row.value()))
    };
    let argument = |(column, &ty)| load(editor, layout, ty, cell(column));
    let args: Vec<Value> = params.iter().enumerate().map(argument).collect();
    let call = editor.call(callee, result, &args);
    call.extend_like(function);
    if !result.is_void() {
        store(editor, layout, call.value(), cell(params.len()));
    }
    let next = editor.binary(Opcode::LLVMAdd, row.value(), word.constant(1));
    row.add_incoming(first, entry);
    row.add_incoming(next, body);
    editor.branch(editor.compare(Predicate::LLVMIntULT, next, end), body, exit);
    editor.at_end(exit);
    editor.leave();
}
