//! OpenCL's integer functions, and their `__ockl_*` forms.

mod formulas;
mod packed;

use super::prelude::*;
pub(super) use formulas::mul24;
use formulas::{
    abs, abs_diff, clamp, clz, ctz, kernels_mul24, mad_hi, mad_sat, max, mean, min, mul_hi,
    popcount, rotate, summing,
};
use packed::Round;

/// A function on every integer type, whose `N` parameters and result have that type.
struct Operation<const N: usize> {
    name: &'static str,
    params: [&'static str; N],
    doc: &'static str,
    /// The scalar types for which it has an `__ockl_*` form, to which their overloads forward.
    /// Every other overload holds `formula` itself.
    ockl_types: &'static [Ty],
    formula: fn([Val; N]) -> Val,
}

impl<const N: usize> Operation<N> {
    fn heading(&self) -> Heading {
        heading(self.name, self.params, self.doc)
    }

    fn define_ockl(&self, lib: &mut Catalog) {
        for &t in self.ockl_types {
            lib.define(&ockl(&self.heading(), t), [t; N], t, self.formula);
        }
    }

    /// The `__ockl_*` form on `t`, if there is one.
    fn declare_ockl(&self, lib: &mut Catalog, t: Ty) -> Option<Function> {
        let exists = self.ockl_types.contains(&t);
        exists.then(|| lib.declare(&ockl(&self.heading(), t), [t; N], t))
    }

    fn define(&self, lib: &mut Catalog) {
        for t in gentypes(INTEGERS) {
            let formula = self.formula;
            let ockl = self.declare_ockl(lib, t);
            lib.overload(&self.heading(), [t; N], t, move |args| match ockl {
                Some(ockl) => ockl.call(args),
                None => formula(args),
            });
        }
        self.define_ockl(lib);
    }

    /// For an operation that ignores the sign. A signed type forwards to the unsigned type's form.
    fn define_signless(&self, lib: &mut Catalog) {
        let formula = self.formula;
        for t in gentypes(INTEGERS) {
            let key = BodyKey::new(self.name, [t]).signless();
            let ockl = self.declare_ockl(lib, t.unsigned());
            lib.shared_overload(key, &self.heading(), [t; N], t, move |args| match ockl {
                Some(ockl) => ockl.call(args.map(Val::unsigned)).bitcast(t),
                None => formula(args),
            });
        }
        self.define_ockl(lib);
    }
}

/// The heading of the `__ockl_*` form of `function` on `t`.
fn ockl(function: &Heading, t: Ty) -> Heading {
    function.named(format!("__ockl_{}_{}", function.name(), t.suffix()))
}

const WORDS_AND_LONGS: &[Ty] = &[I32, U32, I64, U64];
const UNSIGNED: &[Ty] = &[U8, U16, U32, U64];

/// These ignore the sign.
const BIT_COUNTS: [Operation<1>; 3] = [
    Operation {
        name: "clz",
        params: ["x"],
        doc: "The number of zeros above the highest set bit of x.",
        ockl_types: UNSIGNED,
        formula: |[x]| clz(x),
    },
    Operation {
        name: "ctz",
        params: ["x"],
        doc: "The number of zeros below the lowest set bit of x.",
        ockl_types: UNSIGNED,
        formula: |[x]| ctz(x),
    },
    Operation {
        name: "popcount",
        params: ["x"],
        doc: "The number of set bits in x.",
        ockl_types: &[U32, U64],
        formula: |[x]| popcount(x),
    },
];

const BINARY: [Operation<2>; 7] = [
    Operation {
        name: "mul_hi",
        params: ["x", "y"],
        doc: "The upper half of the full product of x and y.",
        ockl_types: WORDS_AND_LONGS,
        formula: |[x, y]| mul_hi(x, y),
    },
    Operation {
        name: "add_sat",
        params: ["x", "y"],
        doc: "x + y, saturated.",
        ockl_types: WORDS_AND_LONGS,
        formula: |[x, y]| summing(x, y, Val::saturating_add),
    },
    Operation {
        name: "sub_sat",
        params: ["x", "y"],
        doc: "x - y, saturated.",
        ockl_types: WORDS_AND_LONGS,
        formula: |[x, y]| summing(x, y, Val::saturating_sub),
    },
    Operation {
        name: "hadd",
        params: ["x", "y"],
        doc: "(x + y) >> 1, with no overflow.",
        ockl_types: &[],
        formula: |[x, y]| mean(x, y, Round::Down),
    },
    Operation {
        name: "rhadd",
        params: ["x", "y"],
        doc: "(x + y + 1) >> 1, with no overflow.",
        ockl_types: &[],
        formula: |[x, y]| mean(x, y, Round::Up),
    },
    MIN,
    MAX,
];

const TERNARY: [Operation<3>; 3] = [
    Operation {
        name: "mad_hi",
        params: ["a", "b", "c"],
        doc: "The upper half of the full product of a and b, plus c, wrapping.",
        ockl_types: &[],
        formula: |[a, b, c]| mad_hi(a, b, c),
    },
    Operation {
        name: "mad_sat",
        params: ["a", "b", "c"],
        doc: "a * b + c, saturated.",
        ockl_types: &[],
        formula: |[a, b, c]| mad_sat(a, b, c),
    },
    CLAMP,
];

const ROTATE: Operation<2> = Operation {
    name: "rotate",
    params: ["v", "i"],
    doc: "v rotated left by i bits.",
    ockl_types: &[],
    formula: |[v, i]| rotate(v, i),
};

const MIN: Operation<2> = Operation {
    name: "min",
    params: ["x", "y"],
    doc: "The lesser of x and y.",
    ockl_types: &[],
    formula: |[x, y]| min(x, y),
};

const MAX: Operation<2> = Operation {
    name: "max",
    params: ["x", "y"],
    doc: "The greater of x and y.",
    ockl_types: &[],
    formula: |[x, y]| max(x, y),
};

const CLAMP: Operation<3> = Operation {
    name: "clamp",
    params: ["x", "minval", "maxval"],
    doc: "min(max(x, minval), maxval).",
    ockl_types: &[],
    formula: |[x, minval, maxval]| clamp(x, minval, maxval),
};

/// The functions on `t` that give another type.
fn define_retyping(lib: &mut Catalog, t: Ty) {
    let magnitude = heading("abs", ["x"], "|x|, unsigned.");
    lib.overload(&magnitude, [t], t.unsigned(), |[x]| abs(x).unsigned());

    let distance = heading(
        "abs_diff",
        ["x", "y"],
        "|x - y|, unsigned, with no overflow.",
    );
    lib.overload(&distance, [t, t], t.unsigned(), |[x, y]| {
        abs_diff(x, y).unsigned()
    });

    if t.bits() < 64 {
        let upsample = heading(
            "upsample",
            ["hi", "lo"],
            "The integer whose upper half is hi and whose lower half is lo.",
        );
        lib.overload(&upsample, [t, t.unsigned()], t.wide(), |[hi, lo]| {
            Val::from_halves([lo, hi])
        });
    }
}

/// The functions that bound each lane of the vector type `t` by scalars.
fn define_scalar_bounds(lib: &mut Catalog, t: Ty) {
    let bound = t.scalar();
    let spread = move |x: Val| x.splat(t.lanes());
    lib.overload(&MIN.heading(), [t, bound], t, move |[x, y]| {
        min(x, spread(y))
    });
    lib.overload(&MAX.heading(), [t, bound], t, move |[x, y]| {
        max(x, spread(y))
    });
    lib.overload(
        &CLAMP.heading(),
        [t, bound, bound],
        t,
        move |[x, low, high]| clamp(x, spread(low), spread(high)),
    );
}

fn define_24_bit(lib: &mut Catalog) {
    let mad = heading(
        "mad24",
        ["x", "y", "z"],
        "The product of the low 24 bits of x and y, plus z.",
    );
    let mul = heading(
        "mul24",
        ["x", "y"],
        "The product of the low 24 bits of x and y.",
    );
    for t in gentypes([I32, U32]) {
        lib.overload(&mad, [t, t, t], t, |[x, y, z]| kernels_mul24(x, y) + z);
        let lane = t.scalar();
        let scalar = lib.declare(&ockl(&mul, lane), [lane, lane], lane);
        lib.overload(&mul, [t, t], t, move |args| {
            lanewise(args, |lanes| scalar.call(lanes))
        });
        if t.lanes() == 1 {
            lib.define(&ockl(&mul, t), [t, t], t, |[x, y]| kernels_mul24(x, y));
        }
    }
}

pub(super) fn define(lib: &mut Catalog) {
    for count in BIT_COUNTS {
        count.define_signless(lib);
    }
    ROTATE.define_signless(lib);
    for operation in BINARY {
        operation.define(lib);
    }
    for operation in TERNARY {
        operation.define(lib);
    }
    for t in gentypes(INTEGERS) {
        define_retyping(lib, t);
        if t.lanes() > 1 {
            define_scalar_bounds(lib, t);
        }
    }
    define_24_bit(lib);
}
