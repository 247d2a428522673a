//! One member of each family as it ships, with what it calls, to show in review what a change does
//! to the IR. These prove nothing about values.

#[path = "support/mod.rs"]
mod support;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::process::Command;
use std::sync::LazyLock;

use gcnlib::{Library, Symbol};

use support::library_dir;
use support::process::run;

/// The last stands for the files in which each GPU has its image instructions.
const FILES: [&str; 5] = [
    "asanrtl.bc",
    "opencl.bc",
    "ocml.bc",
    "ockl.bc",
    "oclc_isa_version_1100.bc",
];

/// The text of each function and alias in [`FILES`], by its name.
static DEFINITIONS: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| FILES.into_iter().flat_map(definitions).collect());

/// The names of the functions and variables in `text`, in order.
fn globals(text: &str) -> impl Iterator<Item = &str> {
    let is_end = |letter: char| !letter.is_ascii_alphanumeric() && !"_.".contains(letter);
    text.split('@')
        .skip(1)
        .filter_map(move |rest| rest.split(is_end).next())
}

/// `line` without its comment, and with each `#1` and `!1` replaced by what `numbered` has for it.
/// Those numbers depend on the rest of the file.
fn spelled_out(line: &str, numbered: &HashMap<&str, &str>) -> String {
    let code = line.split("  ; preds").next().unwrap().trim_end();
    let spell = |word: &str| {
        let number = word.trim_end_matches(',');
        match numbered.get(number) {
            Some(meaning) => word.replace(number, meaning),
            None => word.into(),
        }
    };
    code.split(' ').map(spell).collect::<Vec<_>>().join(" ")
}

fn definitions(file: &str) -> Vec<(String, String)> {
    let path = library_dir().join(file);
    let ir = run(Command::new("llvm-dis-22").arg(path).args(["-o", "-"]))
        .ok()
        .text();
    let attributes = ir
        .lines()
        .filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "))
        .map(|(number, group)| (number, group.trim_matches(['{', ' ', '}'])));
    let metadata = ir
        .lines()
        .filter(|line| line.starts_with('!'))
        .filter_map(|line| line.split_once(" = "));
    let numbered: HashMap<&str, &str> = attributes.chain(metadata).collect();

    let functions = ir.split("\ndefine ").skip(1).map(|rest| {
        let (function, _) = rest.split_once("\n}\n").unwrap();
        let lines = function.lines().map(|line| spelled_out(line, &numbered));
        format!("define {}\n}}", lines.collect::<Vec<_>>().join("\n"))
    });
    let aliases = ir
        .lines()
        .filter(|line| line.starts_with('@') && line.contains(" alias "));
    let name = |text: &str| globals(text).next().unwrap().to_string();
    functions
        .chain(aliases.map(String::from))
        .map(|text| (name(&text), format!("; {file}\n{text}\n")))
        .collect()
}

/// The definition of `symbol`, and then those that it reaches.
fn with_callees(symbol: &str) -> String {
    let mut texts = Vec::new();
    let mut seen = BTreeSet::from([symbol]);
    let mut queue = VecDeque::from([symbol]);
    while let Some(name) = queue.pop_front() {
        let text = DEFINITIONS[name].as_str();
        queue.extend(
            globals(text).filter(|&name| DEFINITIONS.contains_key(name) && seen.insert(name)),
        );
        texts.push(text);
    }
    texts.join("\n")
}

fn check(family: &str, member: &str) {
    let library = Library::new();
    let symbol = library.find(member).unwrap();
    assert_eq!(symbol.family(), family);
    insta::assert_snapshot!(family, with_callees(symbol.name()), member);
}

/// A test for each family, and one that no family is forgotten.
macro_rules! snapshots {
    ($($family:ident: $member:literal,)*) => {
        $(
            #[test]
            fn $family() {
                check(stringify!($family), $member);
            }
        )*

        #[test]
        fn every_family_has_a_snapshot() {
            let library = Library::new();
            let families: BTreeSet<_> = library.symbols().map(Symbol::family).collect();
            assert_eq!(families, BTreeSet::from([$(stringify!($family)),*]));
        }
    };
}

snapshots! {
    address_space: "__to_local",
    async_copy: "async_work_group_copy(local int *, const global int *, ulong, event_t)",
    atomic: "atomic_add(volatile global int *, int)",
    barrier: "barrier(uint)",
    bits: "bitfield_extract_signed(int2, uint, uint)",
    blit: "__amd_streamOpsWait",
    clock: "clock_read_hilo_sub_group()",
    common: "smoothstep(float, float, float)",
    conversion: "convert_uchar4_sat_rte(float4)",
    dot: "__ockl_udot4",
    enqueue: "release_event(clk_event_t)",
    geometric: "cross(float3, float3)",
    group: "sub_group_reduce_add(int)",
    image: "read_imagef(read_only image2d_t, sampler_t, float2)",
    integer: "mad_hi(int, int, int)",
    math: "__ocml_exp2_f64",
    media: "amd_sad(uint, uint, uint)",
    pipe: "__reserve_read_pipe",
    printf_buffer: "__printf_alloc",
    relational: "select(float2, float2, int2)",
    runtime: "__ockl_hsa_signal_add",
    sanitizer: "__asan_register_globals",
    vload: "vload3(ulong, const global float *)",
    vload_half: "vstore_half_rtz(float, ulong, global half *)",
    work_item: "get_local_size(uint)",
}
