//! Handles, and the application's references to the objects behind them.
//!
//! The loader follows a handle's first word to the dispatch table before the driver can check it.
//! So a handle points to a word that is never freed, and the object is looked up by its address. A
//! stale handle, or one of another kind, then finds nothing.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::ptr;
use std::sync::{Arc, OnceLock, Weak};

use opencl_sys::cl_icd::cl_icd_dispatch;
use opencl_sys::cl_uint;
use parking_lot::Mutex;

use crate::answer::{Answer, pointer, uint};
use crate::error::{Code, Result};
use crate::queue::call_back;

/// It is filled when the loader first asks for a function.
pub static DISPATCH: OnceLock<cl_icd_dispatch> = OnceLock::new();

/// So many handles must go stale after one before its address is used again.
const QUARANTINE: usize = 1 << 16;

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    entries: BTreeMap::new(),
    stale: VecDeque::new(),
});

/// No object may be dropped while this is locked, since its handle locks it too.
struct Registry {
    entries: BTreeMap<usize, Entry>,
    stale: VecDeque<usize>,
}

type Erased = dyn Any + Send + Sync;

struct Entry {
    /// Other objects can keep it alive after the application has released it.
    object: Weak<Erased>,
    references: cl_uint,
    /// The object, while there are `references`.
    held: Option<Arc<Erased>>,
}

/// What the application can retain, release and query.
pub trait Object: Any + Send + Sync {
    /// The error for a handle that is not of this kind.
    const INVALID: Code;

    fn handle(&self) -> &Handle;

    fn info(&self, name: cl_uint) -> Result<Answer>;
}

pub struct Handle(usize);

impl Handle {
    pub fn new() -> Handle {
        let mut registry = REGISTRY.lock();
        if registry.stale.len() > QUARANTINE
            && let Some(address) = registry.stale.pop_front()
        {
            return Handle(address);
        }
        let word = Box::leak(Box::new(DISPATCH.get()));
        Handle(ptr::from_mut(word).expose_provenance())
    }

    pub fn address(&self) -> usize {
        self.0
    }

    pub fn answer(&self) -> Answer {
        pointer(self.0)
    }

    pub fn reference_count(&self) -> Answer {
        let registry = REGISTRY.lock();
        let entry = registry.entries.get(&self.0);
        uint(entry.map_or(0, |entry| entry.references))
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        let mut registry = REGISTRY.lock();
        registry.entries.remove(&self.0);
        registry.stale.push_back(self.0);
    }
}

/// Gives the application one more reference to `object`, and returns its handle's address.
pub fn retain<T: Object>(object: &Arc<T>) -> usize {
    let address = object.handle().0;
    let erased: Arc<Erased> = object.clone();
    let mut registry = REGISTRY.lock();
    let entry = registry.entries.entry(address).or_insert(Entry {
        object: Arc::downgrade(&erased),
        references: 0,
        held: None,
    });
    entry.references = entry.references.saturating_add(1);
    entry.held = Some(erased);
    address
}

pub fn release<T: Object>(object: &Arc<T>) -> Result<()> {
    let mut registry = REGISTRY.lock();
    let entry = registry.entries.get_mut(&object.handle().0);
    let entry = entry.ok_or(T::INVALID)?;
    entry.references = entry.references.checked_sub(1).ok_or(T::INVALID)?;
    if entry.references == 0 {
        // The caller's `object` outlives the lock.
        entry.held = None;
    }
    Ok(())
}

pub fn find<T: Object>(address: usize) -> Result<Arc<T>> {
    let entry = |registry: &Registry| registry.entries.get(&address)?.object.upgrade();
    let object = entry(&REGISTRY.lock());
    object.ok_or(T::INVALID)?.downcast().or(Err(T::INVALID))
}

type Destructor = Box<dyn FnOnce() + Send>;

/// The application's callbacks for the end of an object. They run last first.
#[derive(Default)]
pub struct Destructors(Mutex<Vec<Destructor>>);

impl Destructors {
    pub fn push(&self, callback: impl FnOnce() + Send + 'static) {
        self.0.lock().push(Box::new(callback));
    }
}

impl Drop for Destructors {
    fn drop(&mut self) {
        for callback in self.0.get_mut().drain(..).rev() {
            call_back(callback);
        }
    }
}
