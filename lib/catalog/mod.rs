//! Everything that the library defines: names, signatures, documentation, and bodies that are
//! emitted on demand.

mod heading;
mod lookup;
mod mangle;
mod sharing;
mod spelling;
mod symbol;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use heading::{Heading, heading};
pub(crate) use lookup::PRINTF_ALLOC;
use mangle::{Generic, mangle};
pub(crate) use sharing::BodyKey;
pub use symbol::{Function, Symbol};
pub(crate) use symbol::{Home, Origin};

use crate::emit::{Prototype, Space, Ty, VOID, Val, Values, flatten};

/// A parameter list: an array of types, whose body takes an array of values, or a `Vec`, whose body
/// takes a `Vec`.
pub trait Params: Into<Vec<Ty>> {
    /// What the body is given.
    type Args: TryFrom<Vec<Val>>;
}

impl<const N: usize> Params for [Ty; N] {
    type Args = [Val; N];
}

impl Params for Vec<Ty> {
    type Args = Vec<Val>;
}

/// Something about a function that cannot be derived from its signature or body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// LLVM must not replace a call by its own idea of the function. It then infers nothing from
    /// the body either, and a kernel that kept the call would ask for every service of the runtime.
    /// So the function is always inlined too.
    NoBuiltin,
    /// No call of it stays.
    AlwaysInline,
    /// It stays a call, so a kernel holds one copy of its body.
    NoInline,
    /// LLVM's inliner takes it to cost this many times as much as it does.
    Weight(u32),
    /// The argument at this index is never undefined or poison, so LLVM need not freeze it.
    NoUndef(u32),
    /// Its loops end, which LLVM cannot see. A call whose result is unused may then go.
    WillReturn,
    /// A file has it only if another function there calls it.
    OnlyIfCalled,
    /// The back end deletes it on a GPU that lacks these features.
    Needs(&'static str),
    /// Its file gives it this name too, and so hides the function of that name in a later file.
    Replaces(&'static str),
}

type Body = Arc<dyn Fn(Vec<Val>) -> Option<Val> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Entry {
    pub symbol: &'static Symbol,
    /// The function that this is a second name of. It shares that one's body.
    pub alias_of: Option<&'static Symbol>,
    pub marks: Vec<Mark>,
    pub body: Body,
}

impl Entry {
    pub fn is_only_if_called(&self) -> bool {
        self.marks.contains(&Mark::OnlyIfCalled)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    entries: Vec<Entry>,
    by_name: HashMap<&'static str, usize>,
    /// The overload that owns each shared body.
    owners: HashMap<BodyKey, &'static Symbol>,
    /// Functions that have a handle and no definition yet.
    declared: HashMap<&'static str, &'static Symbol>,
    origin: Origin,
    family: &'static str,
}

impl Catalog {
    #[cfg(test)]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries that the whole library has whether or not anything calls them.
    pub fn roots(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| !entry.is_only_if_called())
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(name).map(|&index| &self.entries[index])
    }

    /// The handle of the function with this symbol, if it has been defined.
    pub fn function(&self, name: &str) -> Option<Function> {
        self.get(name).map(|entry| Function(entry.symbol))
    }

    /// Puts the definitions that follow into a family.
    pub fn family(&mut self, name: &'static str) -> &mut Self {
        self.family = name;
        self
    }

    /// Makes the definitions that follow a user's. They go to `ocml.bc`, which every language
    /// links.
    pub fn for_user(&mut self) -> &mut Self {
        self.origin = Origin::User;
        self.family("user")
    }

    /// The handle of a function with a C name that will be defined further on, with these types.
    pub fn declare(
        &mut self,
        heading: &Heading,
        params: impl Into<Vec<Ty>>,
        result: Ty,
    ) -> Function {
        let prototype = Prototype {
            symbol: heading.name.clone(),
            params: params.into(),
            result,
        };
        let symbol = self.new_symbol(home_of(&heading.name), heading, prototype);
        self.declared.insert(symbol.name(), symbol);
        Function(symbol)
    }

    /// Defines a function with a C name. `__ocml_*` and `__ockl_*` go to their files, and the rest
    /// to `opencl.bc`.
    #[track_caller]
    pub fn define<P: Params, R: Values>(
        &mut self,
        heading: &Heading,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Function {
        self.define_in(home_of(&heading.name), heading, params, result, body)
    }

    /// Defines a function with a C name in a given file. Helpers of our own are named `__gcnlib_*`.
    #[track_caller]
    pub fn define_in<P: Params, R: Values>(
        &mut self,
        home: Home,
        heading: &Heading,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Function {
        let prototype = Prototype {
            symbol: heading.name.clone(),
            params: params.into(),
            result,
        };
        Function(self.add(home, heading, prototype, erase(body), None))
    }

    /// Defines one overload of an OpenCL function, under every name that some clang gives it.
    #[track_caller]
    pub fn overload<P: Params, R: Values>(
        &mut self,
        heading: &Heading,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Function {
        Function(self.add_overload(heading, params.into(), result, erase(body), None))
    }

    /// Defines an overload that gives a structure. Clang passes a pointer to room for it before the
    /// `params`, and leaves that out of the name.
    #[track_caller]
    pub fn overload_with_result_at(
        &mut self,
        heading: &Heading,
        result: Ty,
        params: Vec<Ty>,
        body: impl Fn(Vec<Val>) + Send + Sync + 'static,
    ) {
        let prototype = Prototype {
            symbol: overload_symbol(&heading.name, &params),
            params: [vec![result], params].concat(),
            result: VOID,
        };
        self.add(Home::Opencl, heading, prototype, erase(body), None);
    }

    /// Defines an overload that shares its body with all others of the same `key`.
    ///
    /// The first of them owns the body. Each later one is a second name of it, which costs no code:
    /// its own `body` is not used, and it must be passed the same bits.
    #[track_caller]
    pub fn shared_overload<P: Params, R: Values>(
        &mut self,
        key: BodyKey,
        heading: &Heading,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Function {
        let owner = self.owners.get(&key).copied();
        let body = match owner {
            Some(owner) => self.body_of(owner),
            None => erase(body),
        };
        let symbol = self.add_overload(heading, params.into(), result, body, owner);
        self.owners.entry(key).or_insert(symbol);
        Function(symbol)
    }

    /// Gives `function` a second C name, in the same file.
    #[track_caller]
    pub fn alias(&mut self, heading: &Heading, function: Function) {
        let Function(target) = function;
        let prototype = Prototype {
            symbol: heading.name.clone(),
            params: target.params().into(),
            result: target.result(),
        };
        self.add(
            target.home,
            heading,
            prototype,
            self.body_of(target),
            Some(target),
        );
    }

    pub fn mark(&mut self, function: Function, mark: Mark) {
        self.entries[self.by_name[function.0.name()]]
            .marks
            .push(mark);
    }

    /// Makes `function` give what `last_step` makes of its arguments and its result so far.
    pub fn append(&mut self, function: Function, last_step: fn(&[Val], Val) -> Val) {
        let entry = &mut self.entries[self.by_name[function.0.name()]];
        let body = entry.body.clone();
        entry.body =
            Arc::new(move |args| body(args.clone()).map(|result| last_step(&args, result)));
    }

    fn new_symbol(&self, home: Home, heading: &Heading, prototype: Prototype) -> &'static Symbol {
        let home = if self.origin == Origin::User {
            Home::Ocml
        } else {
            home
        };
        // Handles are `Copy` and have no lifetime because a symbol is never freed. The library's
        // own are made once.
        let symbol = Symbol {
            prototype,
            source_name: heading.name.as_str().into(),
            param_names: heading.params.clone(),
            home,
            origin: self.origin,
            family: self.family,
            doc: heading.doc,
        };
        Box::leak(Box::new(symbol))
    }

    fn body_of(&self, target: &'static Symbol) -> Body {
        self.entries[self.by_name[target.name()]].body.clone()
    }

    #[track_caller]
    fn add_overload(
        &mut self,
        heading: &Heading,
        params: Vec<Ty>,
        result: Ty,
        body: Body,
        alias_of: Option<&'static Symbol>,
    ) -> &'static Symbol {
        let prototype = |generic| Prototype {
            symbol: mangle(&heading.name, &params, generic),
            params: params.clone(),
            result,
        };
        let symbol = self.add(
            Home::Opencl,
            heading,
            prototype(Generic::Bare),
            body.clone(),
            alias_of,
        );
        if params
            .iter()
            .any(|param| param.space() == Some(Space::Generic))
        {
            self.add(
                Home::Opencl,
                heading,
                prototype(Generic::Numbered),
                body,
                alias_of.or(Some(symbol)),
            );
        }
        symbol
    }

    #[track_caller]
    fn add(
        &mut self,
        home: Home,
        heading: &Heading,
        prototype: Prototype,
        body: Body,
        alias_of: Option<&'static Symbol>,
    ) -> &'static Symbol {
        let symbol = self.new_symbol(home, heading, prototype);
        if let Some(declared) = self.declared.remove(symbol.name()) {
            assert!(
                symbol.params() == declared.params() && symbol.result() == declared.result(),
                "{symbol} was declared as {declared}"
            );
        }
        let is_named = heading.params.len() == symbol.params().len();
        assert!(
            is_named || self.origin == Origin::User,
            "{symbol} cannot have the parameters {:?}",
            heading.params
        );
        if let Some(target) = alias_of {
            debug_assert!(
                symbol.prototype.is_called_like(&target.prototype),
                "{symbol} is not called like {target}"
            );
            assert!(
                symbol.home == target.home,
                "{symbol} and {target} are in different files"
            );
        }
        let earlier = self.by_name.insert(symbol.name(), self.entries.len());
        assert!(earlier.is_none(), "{symbol} is defined twice");
        self.entries.push(Entry {
            symbol,
            alias_of,
            marks: Vec::new(),
            body,
        });
        symbol
    }
}

pub(crate) fn overload_symbol(name: &str, params: &[Ty]) -> String {
    mangle(name, params, Generic::Bare)
}

fn home_of(name: &str) -> Home {
    if name.starts_with("__ocml_") {
        Home::Ocml
    } else if name.starts_with("__ockl_") {
        Home::Ockl
    } else {
        Home::Opencl
    }
}

fn erase<A: TryFrom<Vec<Val>>, R: Values>(body: impl Fn(A) -> R + Send + Sync + 'static) -> Body {
    Arc::new(move |args| {
        let args = A::try_from(args)
            .ok()
            .expect("a body is given one value for each parameter");
        let results = flatten(&mut body(args));
        assert!(results.len() <= 1, "a function gives at most one value");
        results.first().copied()
    })
}
