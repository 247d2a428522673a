//! What docs/differences.md says links only with our files, tried with each release of ROCm.

use std::path::Path;

use crate::abi::{OURS, exported};
use crate::assert_none;
use crate::support::clang::{Clang, library_flag};
use crate::support::{library_dir, peers, target};

#[derive(Clone, Copy)]
enum Outcome {
    Links,
    /// With these words in the message.
    Fails(&'static str),
}

struct Case {
    source: &'static str,
    clang: u32,
    gpu: &'static str,
    flags: &'static [&'static str],
    rocm_6: Outcome,
    rocm_7: Outcome,
}

const UNDEFINED: Outcome = Outcome::Fails("undefined");
/// LLVM 21 wrote Debian's files of ROCm 7.
const TOO_NEW: Outcome = Outcome::Fails("Reader: 'LLVM 19");

const USUAL: Case = Case {
    source: "",
    clang: 22,
    gpu: "gfx1100",
    flags: &["-O2", "-cl-std=CL2.0"],
    rocm_6: UNDEFINED,
    rocm_7: UNDEFINED,
};

const GENERIC_POINTER: &str = "kernel void k(global float *x) { *x = vload4(0, (float *)x).y; }";

const CASES: [Case; 16] = [
    Case { source: GENERIC_POINTER, rocm_7: Outcome::Links, ..USUAL },
    Case { source: GENERIC_POINTER, clang: 23, rocm_7: Outcome::Links, ..USUAL },
    Case { source: GENERIC_POINTER, clang: 19, rocm_6: Outcome::Links, rocm_7: TOO_NEW, ..USUAL },
    Case {
        source: "int __attribute__((overloadable)) atomic_load(volatile global atomic_int *);
                 kernel void k(global int *x, global atomic_int *y) { *x = atomic_load(y); }",
        ..USUAL
    },
    Case { source: r#"kernel void k(int x) { printf("%d", x); }"#, ..USUAL },
    Case {
        source: "int __attribute__((overloadable)) sub_group_shuffle(int, uint);
                 kernel void k(global int *x) { *x = sub_group_shuffle(*x, 3); }",
        ..USUAL
    },
    Case {
        source: "uint4 __attribute__((overloadable)) sub_group_ballot(int);
                 kernel void k(global uint4 *x) { *x = sub_group_ballot(x->y); }",
        ..USUAL
    },
    Case {
        source: "uint __attribute__((overloadable)) bit_reverse(uint);
                 kernel void k(global uint *x) { *x = bit_reverse(*x); }",
        ..USUAL
    },
    Case {
        source: "uint __attribute__((overloadable)) dot(uchar4, uchar4);
                 kernel void k(global uint *x, uchar4 y) { *x = dot(y, y); }",
        ..USUAL
    },
    Case {
        source: "ulong __attribute__((overloadable)) clock_read_device(void);
                 kernel void k(global ulong *x) { *x = clock_read_device(); }",
        ..USUAL
    },
    Case {
        source: "float __attribute__((overloadable)) atomic_fetch_add(volatile atomic_float *, float);
                 kernel void k(global atomic_float *x) { atomic_fetch_add(x, 1.0f); }",
        ..USUAL
    },
    Case {
        source: "#pragma OPENCL EXTENSION cl_khr_subgroups : enable
                 kernel void k(global uint *x) {
                     ndrange_t range = ndrange_1D(*x);
                     x[0] = get_kernel_sub_group_count_for_ndrange(range, ^{});
                     x[1] = get_kernel_max_sub_group_size_for_ndrange(range, ^{});
                 }",
        ..USUAL
    },
    Case {
        source: "float __ocml_sqrt_rtp_f32(float), __ocml_div_rtz_f32(float, float);
                 kernel void k(global float *x) { *x = __ocml_div_rtz_f32(1, __ocml_sqrt_rtp_f32(*x)); }",
        ..USUAL
    },
    Case {
        source: "kernel void k(global long *x, long y) { *x = sub_group_reduce_add(y); }",
        clang: 19,
        gpu: "gfx1150",
        rocm_6: Outcome::Fails("Illegal instruction"),
        rocm_7: TOO_NEW,
        ..USUAL
    },
    Case {
        source: "kernel void k() {}",
        gpu: "gfx1250",
        rocm_6: Outcome::Fails("cannot find ROCm device library"),
        rocm_7: Outcome::Fails("cannot find ROCm device library"),
        ..USUAL
    },
    Case {
        source: "kernel void k(global float *x) { *x = sqrt(*x); }",
        clang: 23,
        flags: &["-O0"],
        ..USUAL
    },
];

impl Case {
    /// What is amiss, if linking with `library` does not have the `expected` outcome.
    fn complaint(&self, library: &Path, expected: Outcome) -> Option<String> {
        let clang = Clang::all()
            .into_iter()
            .find(|clang| clang.version == self.clang)?;
        let library = library_flag(library);
        let flags = [self.flags, &[&library, "-fno-crash-diagnostics"]].concat();
        let linked = clang.compile(&target(self.gpu), self.source, &flags);
        let is_as_expected = match expected {
            Outcome::Links => linked.status.success(),
            Outcome::Fails(words) => !linked.status.success() && linked.stderr.contains(words),
        };
        (!is_as_expected).then(|| format!("{}\n{}\n{}", self.source, linked.command, linked.stderr))
    }
}

#[test]
#[ignore = "part of ./x sweep"]
fn each_release_of_rocm_links_what_the_manual_says() {
    let Some((rocm_6, rocm_7)) = peers::rocm().zip(peers::rocm_7()) else {
        return;
    };
    let complaints = CASES.iter().flat_map(|case| {
        [
            case.complaint(library_dir(), Outcome::Links),
            case.complaint(&rocm_6, case.rocm_6),
            case.complaint(&rocm_7, case.rocm_7),
        ]
    });
    assert_none("outcomes differ", complaints.flatten().collect());
}

#[test]
#[ignore = "part of ./x sweep"]
fn both_releases_have_the_types_that_the_manual_sets_apart() {
    let names = [
        "_Z6selecthhh",
        "_Z6selectttt",
        "_Z9bitselecthhh",
        "_Z9bitselectttt",
        "__work_group_commit_read_pipe",
        "__ockl_dm_alloc",
    ];
    for rocm in peers::rocm().into_iter().chain(peers::rocm_7()) {
        let theirs = exported(&rocm);
        for name in names {
            assert_ne!(theirs[name], OURS[name], "{name} in {}", rocm.display());
        }
    }
}
