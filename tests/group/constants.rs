//! Shuffles and clusters with constant arguments, for which clang's optimiser picks fixed patterns.

use gcnlib::Target;
use gcnlib::emit::Space;
use gcnlib::sim::{Grid, Memory};

use crate::support::clang::{Clang, extensions_flag};
use crate::support::shipped::{Compilation, with_each_clang};
use crate::support::target;
use crate::wide;

/// An expression of `x`, which is the sum of `x` over some lanes.
struct Call {
    text: String,
    /// For each lane, those lanes. With no active one among them, the result is undefined.
    sources: Vec<Vec<i32>>,
}

fn calls(wave: i32) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut add = |text: String, sources: &dyn Fn(i32) -> Vec<i32>| {
        let sources = (0..wave).map(sources).collect();
        calls.push(Call { text, sources });
    };
    for mask in (0..=17).chain([wave / 2, wave - 1]) {
        add(format!("sub_group_shuffle_xor(x, {mask})"), &|me| {
            vec![me ^ mask]
        });
    }
    for delta in [0, 1, 2] {
        add(format!("sub_group_shuffle_up(x, {delta})"), &|me| {
            vec![me - delta]
        });
        add(format!("sub_group_shuffle_down(x, {delta})"), &|me| {
            vec![me + delta]
        });
    }
    for size in (0..=wave.ilog2()).map(|power| 1 << power) {
        let start = |me| me / size * size;
        add(
            format!("sub_group_clustered_reduce_add(x, {size})"),
            &|me| (start(me)..start(me) + size).collect(),
        );
        let last = if [4, 8, 16, 32].contains(&size) {
            size
        } else {
            1
        };
        for delta in -1..=last {
            add(
                format!("sub_group_clustered_rotate(x, {delta}, {size})"),
                &|me| vec![start(me) + (me + delta).rem_euclid(size)],
            );
        }
    }
    for delta in [-1, 1, 5, 16, 21, 32] {
        add(format!("sub_group_rotate(x, {delta})"), &|me| {
            vec![(me + delta).rem_euclid(wave)]
        });
    }
    // The optimiser must not make one call of these two.
    let sum = "sub_group_non_uniform_reduce_add(x)";
    add(format!("i % 3 ? {sum} : {sum}"), &|me| {
        (0..wave)
            .filter(|lane| (lane % 3 == 0) == (me % 3 == 0))
            .collect()
    });
    calls
}

fn kernel(ty: &str, calls: &[Call]) -> String {
    let store = |(row, call): (usize, &Call)| format!("out[{row} * 64 + i] = {};\n", call.text);
    let stores: String = calls.iter().enumerate().map(store).collect();
    format!(
        "kernel void of_{ty}(global ulong *out, global ulong *in, ulong active) {{
             uint i = get_local_id(0);
             {ty} x = in[i];
             if (active >> i & 1) {{ {stores} }}
         }}"
    )
}

fn right_with_constants(clang: &Clang, target: Target) {
    let wave = target.wave.lanes();
    let calls = calls(wave as i32);
    let source = kernel("uint", &calls) + &kernel("ulong", &calls);
    let compilation = Compilation::new(clang, target);
    let ir = compilation.listing(&source, &["-emit-llvm", &extensions_flag()]);
    let model = compilation.model_of_ir(&ir);
    let program = model.compile(["of_uint", "of_ulong"]).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let values: Vec<u64> = (0..wave).map(|_| rng.u64(..)).collect();

    for (name, bits) in [("of_uint", u32::MAX.into()), ("of_ulong", u64::MAX)] {
        for active in [u64::MAX, 0xff_ffff, rng.u64(..), rng.u64(..) | rng.u64(..)] {
            let mut memory = Memory::new();
            let rows = vec![0u64; 64 * calls.len()];
            let out = memory.allocate(Space::Global, &rows).unwrap();
            let input = memory.allocate(Space::Global, &values).unwrap();
            let launch = program.call(name).all(out).all(input).all(active);
            let launch = launch.grid(Grid::new([wave], [wave]));
            launch.run_in::<()>(&mut memory).unwrap();
            let rows = memory.read::<u64>(out, rows.len()).unwrap();

            let is_active = |lane: &i32| (0..wave as i32).contains(lane) && active >> lane & 1 == 1;
            for (call, row) in calls.iter().zip(rows.chunks(64)) {
                for me in (0..wave as i32).filter(is_active) {
                    let sources = call.sources[me as usize].iter().copied().filter(is_active);
                    let terms = sources.map(|lane| values[lane as usize]);
                    if let Some(sum) = terms.reduce(u64::wrapping_add) {
                        let text = &call.text;
                        assert_eq!(
                            row[me as usize],
                            sum & bits,
                            "{name}: {text} in lane {me} of {active:#x}"
                        );
                    }
                }
            }
        }
    }
}

with_each_clang!(right_with_constants, 19: crate::target("gfx906"), 22: crate::target("gfx1030"), 23: crate::wide("gfx1100"));

/// The machine code of a kernel that stores `expression`.
fn listing(clang: &Clang, target: Target, expression: &str) -> String {
    let source = format!(
        "__attribute__((reqd_work_group_size(64, 1, 1)))
         kernel void k(global long *p, long shared) {{
             size_t i = get_local_id(0);
             int x = p[i];
             p[i] = {expression};
         }}"
    );
    Compilation::new(clang, target).listing(&source, &[&extensions_flag()])
}

#[test]
fn a_pattern_that_the_gpu_has_needs_no_permute() {
    let everywhere = "sub_group_shuffle_xor(x, 2) + sub_group_shuffle_xor(x, 15)
        + sub_group_clustered_rotate(x, 1, 4) + sub_group_clustered_rotate(x, 3, 8)
        + sub_group_clustered_rotate(x, -3, 16)";
    for (clang, target, more) in [
        (
            22,
            target("gfx906"),
            "sub_group_shuffle_up(x, 1) + sub_group_shuffle_down(x, 1) + sub_group_rotate(x, -1)",
        ),
        (22, target("gfx1030"), "sub_group_rotate(x, 21)"),
        (
            19,
            wide("gfx1100"),
            "sub_group_shuffle_xor(x, 4) + sub_group_shuffle_xor(x, 16) + sub_group_shuffle_xor(x, 32)",
        ),
    ] {
        let listing = listing(
            &Clang::debian(clang),
            target,
            &format!("{everywhere} + {more}"),
        );
        assert!(
            listing.contains("row_ror:3") && !listing.contains("\tds_"),
            "{listing}"
        );
    }
}

#[test]
fn only_a_wave_of_64_swaps_its_halves() {
    for (target, swaps) in [(target("gfx1100"), false), (wide("gfx1100"), true)] {
        let listing = listing(&Clang::debian(22), target, "sub_group_shuffle_xor(x, 32)");
        assert_eq!(listing.contains("v_permlane64"), swaps, "{listing}");
    }
}

/// There they would make `sub_group_reduce_add` of an `int` ambiguous.
#[test]
fn opencl_c_1_has_no_extended_types() {
    let source = "#if defined(cl_khr_subgroup_extended_types) != (__OPENCL_C_VERSION__ >= 200)
        #error
        #endif";
    for language in ["-cl-std=CL1.2", "-cl-std=CL2.0"] {
        let flags = ["-nogpulib", "-E", language, &extensions_flag()];
        let clang = Clang::debian(22);
        clang.compile(&target("gfx906"), source, &flags).ok();
    }
}

#[test]
fn a_cluster_takes_only_the_steps_of_its_size() {
    let listing = listing(
        &Clang::debian(22),
        target("gfx1100"),
        "sub_group_clustered_reduce_add(x, 8)",
    );
    assert!(
        listing.contains("row_half_mirror") && !listing.contains("row_mirror"),
        "{listing}"
    );
}

#[test]
fn clang_19_adds_a_moved_value_to_one_that_all_lanes_share() {
    let sum =
        "(shared + sub_group_shuffle_xor(p[i], 1)) ^ (shared + (uint)sub_group_shuffle_xor(x, 2))
        ^ sub_group_clustered_reduce_add(shared, 4)";
    assert!(listing(&Clang::debian(19), target("gfx1150"), sum).contains("quad_perm"));
}
