//! The function that this thread is emitting, so that definitions need no builder and no lifetime.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU32, Ordering};

use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::context::ContextRef;
use inkwell::module::Module;
use inkwell::values::{BasicValue, BasicValueEnum, FunctionValue};

use crate::target::{GpuSet, Settled};

/// A value of the function being emitted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValueId {
    scope: u32,
    index: u32,
}

/// A block of the function being emitted.
#[derive(Clone, Copy)]
pub(crate) struct BlockId(usize);

/// What a body depends on, outside itself.
#[derive(Default)]
pub(crate) struct Uses {
    /// The symbols of the library's functions that it calls.
    pub callees: Vec<String>,
    /// What it has asked about a settled GPU.
    pub consulted: Vec<GpuSet>,
}

/// All the state of one emission.
pub(crate) struct Scope<'m, 'c> {
    pub context: ContextRef<'c>,
    pub module: &'m Module<'c>,
    pub function: FunctionValue<'c>,
    pub builder: Builder<'c>,
    pub settled: Settled,
    pub uses: RefCell<Uses>,
    id: u32,
    values: RefCell<Vec<BasicValueEnum<'c>>>,
    blocks: RefCell<Vec<BasicBlock<'c>>>,
}

impl<'c> Scope<'_, 'c> {
    pub fn keep(&self, value: impl BasicValue<'c>) -> ValueId {
        let mut values = self.values.borrow_mut();
        values.push(value.as_basic_value_enum());
        ValueId {
            scope: self.id,
            index: values.len() as u32 - 1,
        }
    }

    pub fn value(&self, id: ValueId) -> BasicValueEnum<'c> {
        assert_eq!(
            id.scope, self.id,
            "a value is used outside the function that made it"
        );
        self.values.borrow()[id.index as usize]
    }

    pub fn keep_block(&self, block: BasicBlock<'c>) -> BlockId {
        let mut blocks = self.blocks.borrow_mut();
        blocks.push(block);
        BlockId(blocks.len() - 1)
    }

    pub fn block(&self, id: BlockId) -> BasicBlock<'c> {
        self.blocks.borrow()[id.0]
    }
}

thread_local! {
    /// It has no destructor, since a program's exit handlers may emit functions after those have
    /// run. It needs none, being empty outside [`enter`].
    static CURRENT: ManuallyDrop<RefCell<Option<Scope<'static, 'static>>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Runs `body` with the builder at the start of `function`. Afterwards, or after a panic, the
/// thread's scope is as before.
pub(crate) fn enter<'c>(
    module: &Module<'c>,
    function: FunctionValue<'c>,
    settled: Settled,
    body: impl FnOnce(),
) -> Uses {
    struct Restore(Option<Scope<'static, 'static>>);
    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.with(|current| current.replace(self.0.take()));
        }
    }
    static NEXT_ID: AtomicU32 = AtomicU32::new(0);

    let context = module.get_context();
    let builder = context.create_builder();
    builder.position_at_end(context.append_basic_block(function, ""));
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    let scope = Scope {
        context,
        module,
        function,
        builder,
        settled,
        uses: RefCell::default(),
        id,
        values: RefCell::default(),
        blocks: RefCell::default(),
    };
    // SAFETY: `Restore` drops the scope before this call ends, and `with` lends it under lifetimes
    // that cannot escape.
    let scope = unsafe { std::mem::transmute::<Scope<'_, 'c>, Scope<'static, 'static>>(scope) };
    let _restore = Restore(CURRENT.with(|current| current.replace(Some(scope))));
    body();
    with(|scope| scope.uses.take())
}

/// Lends the function being emitted.
pub(crate) fn with<R>(action: impl for<'m, 'c> FnOnce(&Scope<'m, 'c>) -> R) -> R {
    CURRENT.with(|current| {
        let scope = current.borrow();
        action(
            scope
                .as_ref()
                .expect("a value is used outside the body of a builtin"),
        )
    })
}
