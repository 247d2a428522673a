//! What real compilers make of these builtins.

use gcnlib::{Library, Target};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::support::clang::{Clang, extensions_flag, library_flag};
use crate::support::{library_dir, target};
use crate::wide;

/// One call for each way in which values move between lanes.
const KERNEL: &str = "
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void k(global int *n, global double *d, global half *h, global uint4 *ballots, \
        global char3 *c) {
        uint i = get_sub_group_local_id();
        n[i] = sub_group_scan_inclusive_add(n[i]) + sub_group_shuffle(n[i], \
            n[i + 1]) + work_group_all(n[i]);
        d[i] = work_group_reduce_min(d[i]);
        h[i] = sub_group_scan_exclusive_add(h[i]);
        ballots[i] = sub_group_ballot(n[i] > 0) & get_sub_group_gt_mask();
        c[i] = sub_group_non_uniform_broadcast(c[i], 5);
        d[i] = sub_group_non_uniform_scan_exclusive_mul(d[i]) + sub_group_rotate(d[i], n[0]);
        h[i] = sub_group_clustered_reduce_max(h[i], 16) + sub_group_shuffle_xor(h[i], 16);
        n[i] = sub_group_shuffle_up(n[i], 1) + sub_group_clustered_rotate(n[i], 3, 16);
    }";

fn compile(clang: &Clang, target: &Target, more: &[&str]) -> Vec<u8> {
    let library = library_flag(library_dir());
    let flags = [&library, "-cl-std=CL2.0", &extensions_flag()];
    let mut target = *target;
    target.code_object = gcnlib::CodeObject::V5;
    clang
        .compile(&target, KERNEL, &[&flags, more].concat())
        .ok()
        .stdout
}

/// It crashes on a function whose every call is in an arm for constants, which another builtin's
/// call would hide.
#[test]
fn clang_19_takes_each_shuffle_alone_at_o0() {
    let mut target = target("gfx1100");
    target.code_object = gcnlib::CodeObject::V5;
    let library = library_flag(library_dir());
    let flags = [&library, "-cl-std=CL2.0", &extensions_flag(), "-O0"];
    for call in [
        "shuffle_xor(*x, 1)",
        "shuffle_up(*x, 1)",
        "rotate(*x, 1)",
        "clustered_rotate(*x, 1, 8)",
    ] {
        let source = format!("kernel void k(global int *x) {{ *x = sub_group_{call}; }}");
        Clang::debian(19).compile(&target, &source, &flags).ok();
    }
}

/// At -O0 nothing folds a test of the GPU, so an unguarded instruction of another GPU would reach
/// the back end.
#[test]
fn every_way_of_moving_values_links_at_each_level() {
    let targets = [
        target("gfx700"),
        target("gfx906"),
        target("gfx1030"),
        wide("gfx1100"),
        wide("gfx1201"),
    ];
    for clang in Clang::all() {
        let link = |target| ["-O0", "-O2"].map(|level| compile(&clang, target, &[level]));
        assert!(
            targets
                .par_iter()
                .flat_map(link)
                .all(|object| object.starts_with(b"\x7fELF"))
        );
    }
}

#[test]
fn clang_19_folds_a_value_that_all_lanes_share() {
    let calls = ["reduce_add", "scan_inclusive_add", "scan_exclusive_max"]
        .map(|name| format!("sub_group_{name}(x)"));
    let kernel = |ty| {
        format!(
            "kernel void of_{ty}(global {ty} *out, {ty} x) {{ *out = {}; }}",
            calls.join(" + ")
        )
    };
    let source = ["int", "long", "ulong", "float", "double"]
        .map(kernel)
        .concat();
    for gpu in ["gfx1150", "gfx1201"] {
        Clang::debian(19)
            .compile(
                &target(gpu),
                &source,
                &[&library_flag(library_dir()), "-cl-std=CL2.0", "-O2"],
            )
            .ok();
    }
}

#[test]
fn optimised_code_uses_the_gpus_own_instructions() {
    for (gpu, wanted) in [("gfx906", "row_bcast:31"), ("gfx1030", "v_permlanex16")] {
        let listing =
            String::from_utf8(compile(&Clang::debian(22), &target(gpu), &["-O2", "-S"])).unwrap();
        assert!(
            listing.contains(wanted)
                && listing.contains("ds_bpermute")
                && !listing.contains("ds_swizzle"),
            "{gpu}"
        );
    }
}

/// The CPU model has one coherent memory, so it would not miss a fence.
#[test]
fn every_barrier_releases_before_and_acquires_after() {
    let library = Library::new();
    let names = library
        .symbols()
        .filter(|symbol| symbol.family() == "group")
        .map(|symbol| symbol.name());
    let bundle = names.fold(library.bundle(&target("gfx1100")), |bundle, name| {
        bundle.only(name).unwrap()
    });
    let text = bundle.text().unwrap();
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let barriers: Vec<_> = lines
        .windows(3)
        .filter(|near| near[1].contains("call void @llvm.amdgcn.s.barrier"))
        .collect();
    assert!(barriers.len() > 100);
    for near in barriers {
        let fences = |line: &str, order| {
            line.starts_with(&format!("fence syncscope(\"workgroup\") {order}"))
        };
        assert!(
            fences(near[0], "release") && fences(near[2], "acquire"),
            "{near:#?}"
        );
    }
}

#[test]
fn a_sub_group_barrier_fences_at_the_scope_that_it_is_given() {
    let scopes = [
        ("sub_group", "wavefront"),
        ("work_group", "workgroup"),
        ("device", "agent"),
    ];
    let with_scope = scopes.map(|(given, scope)| (format!(", memory_scope_{given}"), scope));
    for (given, scope) in with_scope.into_iter().chain([(String::new(), "wavefront")]) {
        let source = format!("void f(void) {{ sub_group_barrier(CLK_GLOBAL_MEM_FENCE{given}); }}");
        let flags = [
            &library_flag(library_dir()),
            "-cl-std=CL2.0",
            "-O2",
            "-S",
            "-emit-llvm",
        ];
        let ir = Clang::debian(22)
            .compile(&target("gfx1100"), &source, &flags)
            .ok()
            .text();
        let body = ir
            .split("@f(")
            .nth(1)
            .unwrap()
            .lines()
            .skip(1)
            .take_while(|line| !line.contains("ret void"));
        let steps: Vec<_> = body
            .map(|line| line.trim().split([',', '#']).next().unwrap().trim())
            .collect();
        let fence = |order| format!("fence syncscope(\"{scope}\") {order}");
        assert_eq!(
            steps,
            [
                &fence("release"),
                "tail call void @llvm.amdgcn.wave.barrier()",
                &fence("acquire")
            ]
        );
    }
}
