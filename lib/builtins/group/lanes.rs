//! Lane numbers, votes and shuffles. All of these work with any set of active lanes.

use crate::builtins::prelude::*;
use crate::emit::amdgcn::{
    ballot, bpermute, count_below, read_first_lane, read_lane, swap_halves, wave_barrier,
};

pub(in crate::builtins) fn wave_size() -> Val {
    branch(wave64(), || U32.lit(64), || U32.lit(32))
}

pub(in crate::builtins) fn lane() -> Val {
    count_below(U64.lit(-1))
}

/// A `ulong` with a bit for each active lane.
pub(in crate::builtins) fn active_lanes() -> Val {
    ballot(BOOL.lit(true))
}

/// The bits of the lanes below `lane`.
pub(super) fn lanes_below(lane: Val) -> Val {
    !(U64.lit(-1) << lane)
}

pub(in crate::builtins) fn any_lane(condition: Val) -> Val {
    ballot(condition).ne(0)
}

pub(super) fn all_lanes(condition: Val) -> Val {
    !any_lane(!condition)
}

pub(super) fn is_first_lane() -> Val {
    count_below(active_lanes()).eq(0)
}

/// Runs `action` in the lowest active lane, after what the wave did before and before what it does
/// next.
pub(in crate::builtins) fn once_per_wave(action: impl FnOnce()) {
    wave_barrier();
    when(is_first_lane(), action);
    wave_barrier();
}

/// Runs `compute` in the lowest active lane, and gives every lane its result, which is a `ty`.
pub(in crate::builtins) fn from_first_lane(ty: Ty, compute: impl FnOnce() -> Val) -> Val {
    read_first_lane(branch(is_first_lane(), compute, || ty.zero()))
}

/// Runs `step` once for each value that `key` has among `lanes`. All active lanes run every step.
/// It takes the state and that value, and gives the next state.
pub(in crate::builtins) fn for_each_distinct<T: Values + Clone>(
    key: Val,
    lanes: Val,
    state: T,
    step: impl FnOnce(T, Val) -> T,
) -> T {
    let next = |(waiting, state): (Val, T)| {
        let current = read_lane(key, waiting.trailing_zeros().cast(U32));
        (waiting & ballot(key.ne(current)), step(state, current))
    };
    repeat_while((lanes, state), |(waiting, _)| waiting.ne(0), next).1
}

/// `x` of the lane `source`, modulo the wave's size.
fn shuffle(x: Val, source: Val) -> Val {
    let lane = lane();
    let last = wave_size() - 1;
    let one_by_one = |lanes, others| {
        let source = source & last;
        for_each_distinct(source, lanes, others, |got, from| {
            select(source.eq(from), read_lane(x, from), got)
        })
    };
    let permute = || {
        let near = bpermute(x, source);
        let is_far = (source ^ lane).has_any(32);
        let by_loop = || one_by_one(ballot(is_far), near);
        // The far value passes through the source's twin in this half, which must be active.
        let by_swap = || select(is_far, bpermute(swap_halves(x), source), near);
        let within_halves = || {
            let can_swap = gpu_has(Capability::Permlane64) & active_lanes().eq(u64::MAX);
            branch(can_swap, by_swap, by_loop)
        };
        branch(
            wave64() & !gpu_has(Capability::WaveWidePermute),
            within_halves,
            || near,
        )
    };
    tuned_for(Capability::Permute, permute, || {
        one_by_one(active_lanes(), x)
    })
}

/// A function that moves 32 bits between lanes, and its like for 64 bits.
#[derive(Clone, Copy)]
pub(super) struct Mover(pub [Function; 2]);

impl Mover {
    /// Moves the scalar `x`. `rest` are the function's other arguments.
    pub fn call(self, x: Val, rest: &[Val]) -> Val {
        let function = self.0[usize::from(x.ty.bits() == 64)];
        let bits = x.unsigned().cast(function.0.result());
        let moved = function.call([&[bits], rest].concat());
        moved.cast(x.ty.unsigned()).bitcast(x.ty)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shuffles(Mover);

impl Shuffles {
    /// The scalar `x` of the lane `source`.
    pub fn shuffle(self, x: Val, source: Val) -> Val {
        self.0.call(x, &[source])
    }

    /// The sum of `x` over this lane and the active ones above it, by pointer jumping. Each lane
    /// starts with a pointer to the next active one, and each round doubles the number of lanes in
    /// its sum.
    fn sums_from_the_top(self, x: Val) -> Val {
        let lane = lane();
        let next = (active_lanes() & U64.lit(-2) << lane)
            .trailing_zeros()
            .cast(U32);
        let exists = |next: Val| next.lt(64);
        let double = |[sum, next]: [Val; 2]| {
            let source = select(exists(next), next, lane);
            [
                sum + select(exists(next), self.shuffle(sum, source), 0),
                self.shuffle(next, source),
            ]
        };
        repeat_while([x, next], |[_, next]| any_lane(exists(next)), double)[0]
    }
}

/// The functions here that OpenCL's sub-group functions forward to.
#[derive(Clone, Copy)]
pub(super) struct LaneFunctions {
    pub shuffles: Shuffles,
    /// `__ockl_lane_u32`.
    pub number: Function,
    /// `__ockl_wfbcast_u32` and `__ockl_wfbcast_u64`.
    broadcasts: [Function; 2],
}

impl LaneFunctions {
    /// `x` of the lane `source`, which all active lanes must agree on. `ulong`, `uint` and vectors
    /// of `uint` forward to `__ockl_wfbcast_*`.
    fn broadcast(self, x: Val, source: Val) -> Val {
        let [words, longs] = self.broadcasts;
        match (x.ty.scalar(), x.ty.lanes()) {
            (U32, _) => x.map(|x| words.call([x, source])),
            (U64, 1) => longs.call([x, source]),
            _ => read_lane(x, source),
        }
    }

    /// Defines `function` as a broadcast of each scalar and vector.
    pub fn define_broadcasts(self, lib: &mut Catalog, function: &Heading) {
        for t in gentypes(NUMBERS) {
            let key = BodyKey::new("broadcast", [t]);
            lib.shared_overload(key, function, [t, U32], t, move |[x, source]| {
                self.broadcast(x, source)
            });
        }
    }
}

fn define_votes(lib: &mut Catalog) {
    let any = heading(
        "__ockl_wfany_i32",
        ["x"],
        "Whether x is non-zero in some active lane.",
    );
    lib.define(&any, [I32], BOOL, |[x]| any_lane(x.ne(0)));

    let all = heading(
        "__ockl_wfall_i32",
        ["x"],
        "Whether x is non-zero in every active lane.",
    );
    lib.define(&all, [I32], BOOL, |[x]| all_lanes(x.ne(0)));

    let same = heading(
        "__ockl_wfsame_i32",
        ["x"],
        "Whether x is zero in all active lanes or in none.",
    );
    lib.define(&same, [I32], BOOL, |[x]| {
        all_lanes(x.ne(0)) | all_lanes(x.eq(0))
    });
}

pub(super) fn define(lib: &mut Catalog) -> LaneFunctions {
    let shuffles = Shuffles(Mover([U32, U64].map(|t| {
        let function = heading(
            format!("__gcnlib_shuffle_{}", t.suffix()),
            ["x", "source"],
            "x of the lane source, which may differ between lanes.",
        );
        lib.define_in(Home::Ockl, &function, [t, U32], t, |[x, source]| {
            shuffle(x, source)
        })
    })));

    let number = heading("__ockl_lane_u32", [], "The lane's number in its wave.");
    let number = lib.define(&number, [], U32, |[]| lane());

    let rank = heading(
        "__ockl_activelane_u32",
        [],
        "The number of active lanes below this one.",
    );
    lib.define(&rank, [], U32, |[]| count_below(active_lanes()));

    let sums = heading(
        "__ockl_alisa_u32",
        ["x"],
        "The sum of x over this lane and the active ones above it. \
         The first active lane gets the total.",
    );
    lib.define(&sums, [U32], U32, move |[x]| shuffles.sums_from_the_top(x));

    define_votes(lib);

    let broadcasts = [U32, U64].map(|t| {
        let broadcast = heading(
            format!("__ockl_wfbcast_{}", t.suffix()),
            ["x", "source"],
            "x of the lane source, which all lanes must agree on.",
        );
        let broadcast = lib.define(&broadcast, [t, U32], t, |[x, source]| read_lane(x, source));

        let t = t.signed();
        let read_up = heading(
            format!("__ockl_readuplane_{}", t.suffix()),
            ["x", "distance"],
            "x of the lane that is distance above this one, or this \
             lane's x if the wave has no such lane.",
        );
        lib.define(&read_up, [t, I32], t, move |[x, distance]| {
            let source = lane() + distance.unsigned();
            shuffles.shuffle(x, select(source.lt(wave_size()), source, lane()))
        });
        broadcast
    });
    LaneFunctions {
        shuffles,
        number,
        broadcasts,
    }
}
