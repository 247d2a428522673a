//! The tests that do not pass, and why.

pub struct Known {
    /// What the names start with.
    group: &'static str,
    tests: &'static [&'static str],
    pub result: &'static str,
    /// How many subtests fail in each. The others must not.
    subtests: usize,
    /// The output has this once for each of those, and at least once.
    says: &'static str,
    pub why: &'static str,
}

impl Known {
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.tests.iter().map(|it| format!("{}@{it}", self.group))
    }

    pub fn explains(&self, output: &str) -> bool {
        let failed = output.matches(r#" : "fail"}}"#).count();
        failed == self.subtests && output.matches(self.says).count() == failed.max(1)
    }
}

const fn out_of_bounds(tests: &'static [&str], subtests: usize, why: &'static str) -> Known {
    Known {
        group: "program@execute",
        tests,
        result: "fail",
        subtests,
        says: "are out of bounds of",
        why,
    }
}

const fn assembly(tests: &'static [&str], subtests: usize) -> Known {
    Known {
        group: "program@execute",
        tests,
        result: "fail",
        subtests,
        says: "the inline assembly",
        why: "inline assembly has no model",
    }
}

const fn api(tests: &'static [&str], says: &'static str, why: &'static str) -> Known {
    Known {
        group: "api",
        tests,
        result: "fail",
        subtests: 0,
        says,
        why,
    }
}

#[rustfmt::skip]
const VLOADS: &[&str] = &[
    "vload@vload-char-local",       "vload@vload-char-private",
    "vload@vload-uchar-local",      "vload@vload-uchar-private",
    "vload@vload-short-local",      "vload@vload-short-private",
    "vload@vload-ushort-local",     "vload@vload-ushort-private",
    "vload@vload-int-local",        "vload@vload-int-private",
    "vload@vload-uint-local",       "vload@vload-uint-private",
    "vload@vload-long-local",       "vload@vload-long-private",
    "vload@vload-ulong-local",      "vload@vload-ulong-private",
    "vload@vload-half-local",       "vload@vload-half-private",
    "vload@vload-float-local",      "vload@vload-float-private",
    "vload@vload-double-local",     "vload@vload-double-private",
    "vload@vload_half-float-local", "vload@vload_half-float-private",
];

pub const KNOWN: &[Known] = &[
    out_of_bounds(
        VLOADS,
        1,
        "the case of 3 lanes with an offset copies 8 elements from a buffer of 7",
    ),
    out_of_bounds(&["bswap"], 1, "24 work-items each read one of 8 elements"),
    out_of_bounds(
        &["clz-optimizations"],
        2,
        "34 work-items each read one of 18 elements",
    ),
    out_of_bounds(
        &["constant-load"],
        1,
        "it stores an int2 in a buffer of one int",
    ),
    out_of_bounds(
        &["pyrit-wpa-psk"],
        1,
        "it stores 40 bytes in a buffer of 32",
    ),
    out_of_bounds(
        &["atomic_int64_cmpxchg-local"],
        2,
        "the tester passes 8 bytes of local memory for two longs",
    ),
    assembly(&["calls"], 6),
    assembly(&["call-clobbers-amdgcn"], 5),
    assembly(
        &[
            "amdgcn-callee-saved-registers",
            "amdgcn-mubuf-negative-vaddr",
        ],
        1,
    ),
    api(
        &["clgetdeviceinfo"],
        "CL_DEVICE_VERSION: failed",
        "it wants OpenCL 1.1 in the version of a later device",
    ),
    api(
        &["clgetcommandqueueinfo"],
        "Get size of CL_QUEUE_SIZE",
        "it asks a host queue for what only a device queue has",
    ),
    api(
        &["clcreateprogramwithbinary"],
        "clCreateKernel failed",
        "it makes a kernel of a binary that it has not built",
    ),
    api(
        &["clgetextensionfunctionaddressforplatform"],
        "return NULL if platform is not a valid",
        "the loader replaces a null platform with the first one",
    ),
    Known {
        group: "program@build",
        tests: &["include-directories"],
        result: "fail",
        subtests: 0,
        says: "'include_test.h' file not found",
        why: "Debian's package lacks the header",
    },
    Known {
        group: "program@execute",
        tests: &[
            "load-hi16-generic",
            "load-lo16-generic",
            "store-hi16-generic",
        ],
        result: "skip",
        subtests: 0,
        says: "lower than clc_version_min: 20",
        why: "the device does not claim all of OpenCL C 2.0",
    },
    Known {
        group: "program@execute",
        tests: &["program-tester-check-local-size-test-should-skip"],
        result: "skip",
        subtests: 0,
        says: "Tests skipped",
        why: "it tests that the tester skips",
    },
];
