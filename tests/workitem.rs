//! The work-item functions, barriers and fences, against the formulas of the OpenCL specification.

mod support;

use gcnlib::emit::{Space, U32};
use gcnlib::sim::{Folding, Grid, Memory, Model};
use gcnlib::{CodeObject, Library, Symbol};
use support::clang::Clang;
use support::shipped::Compilation;
use support::{model, target};

#[derive(Clone, Copy, Debug)]
struct Range {
    dimensions: usize,
    global: [u64; 3],
    local: [u64; 3],
    offset: [u64; 3],
}

/// With and without partial groups, and with a group that is larger than its grid.
const RANGES: [Range; 5] = [
    Range {
        dimensions: 1,
        global: [128, 1, 1],
        local: [64, 1, 1],
        offset: [0; 3],
    },
    Range {
        dimensions: 1,
        global: [1030, 1, 1],
        local: [1024, 1, 1],
        offset: [0xffff_fff0, 0, 0],
    },
    Range {
        dimensions: 2,
        global: [10, 3, 1],
        local: [4, 8, 1],
        offset: [5, 1 << 40, 0],
    },
    Range {
        dimensions: 3,
        global: [7, 5, 9],
        local: [3, 2, 4],
        offset: [1, 20, 300],
    },
    Range {
        dimensions: 3,
        global: [2, 4, 6],
        local: [1, 2, 3],
        offset: [0; 3],
    },
];

impl Range {
    fn grid(&self) -> Grid {
        let used = |sizes: [u64; 3]| {
            sizes[..self.dimensions]
                .iter()
                .map(|&size| size as u32)
                .collect::<Vec<_>>()
        };
        Grid::new(used(self.global), used(self.local)).offset(&self.offset[..self.dimensions])
    }

    /// What `get_<query>(dimension)` gives in work-item number `linear`.
    fn expected(&self, query: &str, dimension: usize, linear: u64) -> u64 {
        let [width, height, _] = self.global;
        let position = [
            linear % width,
            linear / width % height,
            linear / width / height,
            0,
        ][dimension.min(3)];
        let along = |values: [u64; 3], beyond| values.get(dimension).copied().unwrap_or(beyond);
        let global = along(self.global, 1);
        let local = along(self.local, 1);
        let offset = along(self.offset, 0);
        let own = |query, dimension| self.expected(query, dimension, linear);
        match query {
            "work_dim" => self.dimensions as u64,
            "global_size" => global,
            "global_offset" => offset,
            "global_id" => position + offset,
            "enqueued_local_size" => local,
            "local_size" => local.min(global - position / local * local),
            "local_id" => position % local,
            "num_groups" => global.div_ceil(local),
            "group_id" => position / local,
            "global_linear_id" => linear,
            "local_linear_id" => (0..3).rev().fold(0, |id, axis| {
                id * own("local_size", axis) + own("local_id", axis)
            }),
            _ => panic!("no formula for {query}"),
        }
    }
}

fn family<'a>(library: &'a Library, name: &str) -> Vec<&'a Symbol> {
    library
        .symbols()
        .filter(|symbol| symbol.family() == name)
        .collect()
}

/// The functions that give a wrong value somewhere.
fn wrong_queries(model: &Model) -> Vec<String> {
    let library = Library::new();
    let symbols = family(&library, "work_item");
    let defined = model
        .defined(symbols.iter().map(|symbol| symbol.name()))
        .unwrap();
    let program = model.compile(&defined).unwrap();
    let is_right = |symbol: &Symbol, range: &Range, dimension: u32| {
        let mut call = program.call(symbol.name()).grid(range.grid());
        if !symbol.params().is_empty() {
            call = call.all(dimension);
        }
        let found: Vec<u64> = match symbol.result() {
            U32 => call
                .run::<u32>()
                .unwrap()
                .into_iter()
                .map(u64::from)
                .collect(),
            _ => call.run().unwrap(),
        };
        let query = symbol
            .source_name()
            .trim_start_matches("__ockl_")
            .trim_start_matches("get_");
        let items = 0..range.global.iter().product();
        found
            == items
                .map(|linear| range.expected(query, dimension as usize, linear))
                .collect::<Vec<_>>()
    };
    let wrong = symbols
        .into_iter()
        .filter(|symbol| defined.iter().any(|name| name == symbol.name()))
        .filter(|symbol| {
            !RANGES.iter().all(|range| {
                [0, 1, 2, 3, u32::MAX]
                    .iter()
                    .all(|&dimension| is_right(symbol, range, dimension))
            })
        });
    wrong.map(|symbol| symbol.source_name().into()).collect()
}

fn targets() -> impl Iterator<Item = gcnlib::Target> {
    CodeObject::ALL
        .iter()
        .zip(["gfx803", "gfx906", "gfx1100"])
        .map(|(&version, gpu)| {
            let mut target = target(gpu);
            target.code_object = version;
            target
        })
}

#[test]
fn work_items_know_their_place() {
    for target in targets() {
        for folding in [Folding::Nothing, Folding::Everything] {
            assert_eq!(
                wrong_queries(&model::ours(&target).folding(folding)),
                [""; 0],
                "{target:?}"
            );
        }
    }
}

#[test]
fn rocms_do_too() {
    for target in targets() {
        let Some(rocm) = model::rocm(&target) else {
            return;
        };
        assert_eq!(wrong_queries(&rocm), [""; 0], "{target:?}");
    }
}

/// Each work-item hands a value to one in another wave through `memory`, twice.
fn hands_over(model: Model, target: &gcnlib::Target, memory: &str, barrier: &str) -> bool {
    let source = format!(
        "kernel void k(global uint *out, global uint *global_ring) {{
            local uint local_ring[100];
            uint id = get_local_id(0), value = id;
            for (int round = 0; round < 2; round++) {{
                {memory}_ring[id] = value; {barrier}; value = {memory}_ring[(id + 35) % 100]; \
                    {barrier};
            }}
            out[id] = value;
        }}"
    );
    let program = model
        .link_first(model::opencl(target, &source, &["-O1", "-cl-std=CL2.0"]))
        .compile(["k"])
        .unwrap();
    (0..4).all(|seed| {
        let mut memory = Memory::new();
        let [out, ring] = [(); 2].map(|()| memory.allocate(Space::Global, &[0u32; 100]).unwrap());
        program
            .call("k")
            .all(out)
            .all(ring)
            .grid(Grid::new([100], [100]))
            .shuffled(seed)
            .run_in::<()>(&mut memory)
            .unwrap();
        memory
            .read::<u32>(out, 100)
            .unwrap()
            .into_iter()
            .eq((0..100).map(|id| (id + 70) % 100))
    })
}

#[test]
fn barriers_hold_the_group_back() {
    let target = target("gfx1100");
    for (memory, barrier) in [
        ("local", "barrier(CLK_LOCAL_MEM_FENCE)"),
        ("global", "work_group_barrier(CLK_GLOBAL_MEM_FENCE)"),
        (
            "global",
            "work_group_barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE, memory_scope_device)",
        ),
    ] {
        for (_, model) in model::of_each_maker(&target) {
            assert!(hands_over(model, &target, memory, barrier), "{barrier}");
        }
    }
    assert!(!hands_over(
        model::ours(&target),
        &target,
        "local",
        "mem_fence(CLK_LOCAL_MEM_FENCE)"
    ));
}

/// The model's memory is sequentially consistent, so a fence's order and scope are read from the
/// optimised kernel.
#[test]
fn fences_have_the_order_and_scope_asked_for() {
    let target = target("gfx1100");
    let local = "CLK_LOCAL_MEM_FENCE";
    let global = "CLK_GLOBAL_MEM_FENCE";
    let around_barrier = |scope| format!("{scope} release; s.barrier; {scope} acquire");
    let cases = [
        (format!("barrier({local})"), around_barrier("workgroup")),
        ("barrier(0)".into(), "s.barrier".into()),
        (
            format!("work_group_barrier({global}, memory_scope_device)"),
            around_barrier("agent"),
        ),
        (
            format!("work_group_barrier({global}, memory_scope_all_svm_devices)"),
            around_barrier("system"),
        ),
        (
            format!("work_group_barrier({local}, memory_scope_sub_group)"),
            around_barrier("workgroup"),
        ),
        (format!("mem_fence({global})"), "workgroup acq_rel".into()),
        (
            format!("read_mem_fence({local})"),
            "workgroup acquire".into(),
        ),
        (
            "write_mem_fence(CLK_IMAGE_MEM_FENCE)".into(),
            "workgroup release".into(),
        ),
        (
            format!("atomic_work_item_fence({global}, memory_order_seq_cst, memory_scope_device)"),
            "agent seq_cst".into(),
        ),
        (
            format!(
                "atomic_work_item_fence({local}, memory_order_release, memory_scope_sub_group)"
            ),
            "wavefront release".into(),
        ),
        (
            format!("atomic_work_item_fence({local}, memory_order_relaxed, memory_scope_device)"),
            String::new(),
        ),
    ];
    let library = support::clang::library_flag(support::library_dir());
    for (statement, expected) in cases {
        let source = format!("kernel void k() {{ {statement}; }}");
        let flags = [&library, "-cl-std=CL2.0", "-O2", "-S", "-emit-llvm"];
        let ir = String::from_utf8(
            support::clang::Clang::debian(22)
                .compile(&target, &source, &flags)
                .ok()
                .stdout,
        )
        .unwrap();
        let body = ir
            .lines()
            .skip_while(|line| !line.contains("@k("))
            .take_while(|line| *line != "}");
        let steps = body.filter_map(|line| match line.trim().strip_prefix("fence ") {
            Some(fence) => {
                let fence = fence
                    .split(',')
                    .next()
                    .unwrap()
                    .replace("syncscope(\"", "")
                    .replace("\")", "");
                Some(if fence.contains(' ') {
                    fence
                } else {
                    format!("system {fence}")
                })
            }
            None => line.contains("s.barrier").then(|| "s.barrier".into()),
        });
        assert_eq!(
            steps.collect::<Vec<_>>().join("; "),
            expected,
            "{statement}"
        );
    }
}

/// A fence alone holds nobody back, whatever its arguments. A barrier would be an error here.
#[test]
fn fences_do_not_wait() {
    let library = Library::new();
    let target = target("gfx1100");
    let source = "kernel void k() {
        if (get_local_id(0) % 3) return;
        for (uint flags = 0; flags < 8; flags++) {
            mem_fence(flags); read_mem_fence(flags); write_mem_fence(flags);
            for (uint n = 0; n < 36; n++) atomic_work_item_fence(flags, (memory_order)(n % 6), \
                (memory_scope)(n / 6));
        }
    }";
    let fences = family(&library, "barrier")
        .into_iter()
        .filter(|symbol| symbol.source_name().ends_with("fence"));
    assert!(
        fences
            .into_iter()
            .all(|symbol| source.contains(symbol.source_name()))
    );
    let program = model::ours(&target)
        .link_first(model::opencl(&target, source, &["-O0", "-cl-std=CL2.0"]))
        .compile(["k"]);
    program
        .unwrap()
        .call("k")
        .grid(Grid::new([40], [40]))
        .run::<()>()
        .unwrap();
}

/// Unrolling it would take a division, for a loop that mostly runs once.
#[test]
fn a_loop_that_steps_by_the_groups_size_stays_rolled() {
    let source = "kernel void k(global uchar *table, local uchar *copy) {
        int step = get_local_size(0) * get_local_size(1);
        for (int i = get_local_id(0); i < 256; i += step) copy[i] = table[i];
    }";
    let compilation = Compilation::new(&Clang::debian(22), target("gfx1100"));
    let listing = compilation.listing(source, &["-cl-uniform-work-group-size"]);
    let (_, code) = listing.split_once("\nk:").unwrap();
    let (code, _) = code.split_once(".Lfunc_end").unwrap();
    assert_eq!(code.matches("ds_store_b8").count(), 1, "{code}");
}
