//! The heap with red zones.

use std::collections::BTreeSet;
use std::path::Path;

use gcnlib::Target;
use gcnlib::sim::{Call, Grid, HeapInitialiser, Model, Program, Runtime};

use super::Direction::Write;
use super::faults::sanitized_ir;
use super::{FREED, RED_ZONE, Report, SLAB_BYTES, STATE_BYTES, gfx90a, our_model};
use crate::support::clang::library_flag;
use crate::support::{library_dir, peers};
use crate::{Machine, old_code_object};

const MALLOC: &str = "__asan_malloc_impl";
const ALIGNED: &str = "__asan_aligned_alloc_impl";
const FREE: &str = "__asan_free_impl";
const INIT: &str = "__ockl_dm_init_v1";
const NAMES: [&str; 10] = [
    MALLOC,
    ALIGNED,
    FREE,
    INIT,
    "__ockl_dm_alloc",
    "__ockl_dm_aligned_alloc",
    "__ockl_dm_dealloc",
    "__ockl_dm_nna",
    "__ockl_dm_trim",
    "__asan_poison_cxx_array_cookie",
];

/// The return addresses that the tests give to `malloc` and `free`.
const ALLOCATED_AT: u64 = 0x2004;
const FREED_AT: u64 = 0x3004;
/// So many freed blocks wait before they are reused.
const QUARANTINE: usize = 1024;
const LARGE: u64 = 150_000;

/// Both layouts of the implicit arguments, and both sizes of a wave.
fn targets() -> [Target; 2] {
    [gfx90a(), old_code_object("gfx1010")]
}

fn compile(target: Target) -> Program {
    our_model(&target).compile(NAMES).unwrap()
}

fn malloc(machine: &mut Machine, program: &Program, sizes: &[u64]) -> Vec<u64> {
    let call = program.call(MALLOC).each(sizes).all(ALLOCATED_AT);
    machine.run(call).unwrap()
}

fn free<'a>(program: &'a Program, blocks: &'a [u64]) -> Call<'a> {
    program.call(FREE).each(blocks).all(FREED_AT)
}

/// The constant, the call and the size that the host reads before `block`.
fn header(machine: &Machine, block: u64) -> [u64; 3] {
    let words = machine.memory.read::<u64>(block - 32, 4).unwrap();
    [words[0], words[2], words[3] >> 32]
}

/// Just the block's bytes are good, and its header is in place.
#[track_caller]
fn assert_live(machine: &Machine, block: u64, bytes: u64) {
    assert!(block != 0 && block.is_multiple_of(16), "{block:#x}");
    let mut expected = [vec![RED_ZONE; 4], vec![0; bytes as usize / 8]].concat();
    expected.extend(Some(bytes as u8 % 8).filter(|&part| part != 0));
    expected.extend([RED_ZONE; 4]);
    let found = machine.shadow(block - 32, expected.len());
    assert!(found == expected, "{bytes} bytes have {found:x?}");
    let expected = [0xfedc_ba1e_e1ab_cdef, ALLOCATED_AT - 4, bytes];
    assert_eq!(header(machine, block), expected);
}

#[test]
fn blocks_of_every_size_are_exact_while_others_come_and_go() {
    let sizes: Vec<u64> = (1..=100).chain((0..92).map(|n| n * n * 17 + 101)).collect();
    for program in &targets().map(compile) {
        let mut machine = Machine::sanitized();
        let mut live: Vec<(u64, u64)> = Vec::new();
        for seed in 0..3 {
            let call = program.call(MALLOC).each(&sizes).all(ALLOCATED_AT);
            let blocks = machine.run(call.shuffled(seed)).unwrap();
            live.extend(blocks.into_iter().zip(sizes.iter().copied()));
            let leaving = live.extract_if(.., |(_, bytes)| *bytes % 3 != seed);
            let leaving: Vec<u64> = leaving.map(|(block, _)| block).collect();
            let reports = machine.reports_of(free(program, &leaving).shuffled(seed));
            assert_eq!(reports, []);
            for &(block, bytes) in &live {
                assert_live(&machine, block, bytes);
            }
            assert!(leaving.iter().all(|&block| !machine.is_good(block)));
        }

        let large = live.iter().filter(|(_, bytes)| *bytes > 126_000).count();
        let counted = machine.run::<u64>(program.call("__ockl_dm_nna")).unwrap();
        assert_eq!(counted, [large as u64]);
        let lent = machine.host.lent();
        let trim = program.call("__ockl_dm_trim").all(0u64);
        machine.run::<()>(trim).unwrap();
        assert_eq!(machine.host.lent(), lent);
    }
}

#[test]
fn a_freed_block_stays_bad_through_the_quarantine_and_is_then_reused() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    let first = malloc(&mut machine, &ours, &[20]);
    assert_eq!(machine.reports_of(free(&ours, &first)), []);
    let others = malloc(&mut machine, &ours, &[20; QUARANTINE]);
    assert_eq!(machine.reports_of(free(&ours, &others[1..])), []);
    assert!(!malloc(&mut machine, &ours, &[20; 400]).contains(&first[0]));
    assert_eq!(machine.shadow(first[0], 3), [FREED; 3]);
    assert_eq!(header(&machine, first[0])[1..], [FREED_AT - 4, 20]);

    assert_eq!(machine.reports_of(free(&ours, &others[..1])), []);
    // The search first fills the page that it is in, and then tries the slab's empty ones.
    assert!(malloc(&mut machine, &ours, &[17; 21_000]).contains(&first[0]));
    assert_live(&machine, first[0], 17);
}

#[test]
fn the_part_of_a_slab_that_no_block_has_is_bad() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    let block = malloc(&mut machine, &ours, &[16])[0];
    let slab = machine.memory.read::<u64>(block - 24, 1).unwrap()[0];
    let shadow = machine.shadow(slab, SLAB_BYTES as usize / 8);
    assert_eq!(shadow.iter().filter(|&&it| it != RED_ZONE).count(), 2);
}

#[test]
fn a_free_of_what_is_no_live_block_is_reported_and_does_nothing() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    let [small, large, gone] = malloc(&mut machine, &ours, &[100, LARGE, LARGE])[..] else {
        unreachable!()
    };
    assert_eq!(machine.reports_of(free(&ours, &[0, gone])), []);
    let buffer = machine.guarded(64);
    for address in [small + 1, small + 16, small + 48, large + 64, buffer, gone] {
        let reports = machine.reports_of(free(&ours, &[address]));
        assert_eq!(reports, [Report::fatal(Write, address, 1)]);
    }
    assert_live(&machine, small, 100);
    assert_live(&machine, large, LARGE);

    let twice_at_once = machine.reports_of(free(&ours, &[small; 2]));
    assert_eq!(twice_at_once, [Report::fatal(Write, small, 1)]);
}

#[test]
fn an_array_with_a_cookie_can_be_freed() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    let array = malloc(&mut machine, &ours, &[40]);
    let poison = ours.call("__asan_poison_cxx_array_cookie").each(&array);
    machine.run::<()>(poison).unwrap();
    assert_eq!(machine.reports_of(free(&ours, &array)), []);
    assert_eq!(machine.shadow(array[0], 5), [FREED; 5]);
}

#[test]
fn aligned_blocks_are_aligned_exact_and_given_back() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    let alignments: Vec<u64> = (0..=20).map(|power| 1 << power).collect();
    for bytes in [1, 1000, LARGE] {
        let call = ours.call(ALIGNED).each(&alignments).all(bytes);
        let blocks: Vec<u64> = machine.run(call.all(ALLOCATED_AT)).unwrap();
        for (&block, &alignment) in blocks.iter().zip(&alignments) {
            assert!(block.is_multiple_of(alignment));
            assert_live(&machine, block, bytes);
        }
        assert_eq!(machine.reports_of(free(&ours, &blocks)), []);
        let large = machine.run::<u64>(ours.call("__ockl_dm_nna")).unwrap();
        assert_eq!(large, [0]);
    }
}

#[test]
fn a_request_that_cannot_be_met_gives_null() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    machine.host.lend_at_most(u64::MAX);
    let sizes = [0, (1 << 32) - 100, 1 << 32, u64::MAX - 100, u64::MAX];
    assert_eq!(malloc(&mut machine, &ours, &sizes), [0; 5]);
    let alignments = [0u64, 24, 1 << 32, 1 << 63];
    let call = ours.call(ALIGNED).each(&alignments).all(8u64).all(0u64);
    assert_eq!(machine.run::<u64>(call).unwrap(), [0; 4]);

    machine.host.lend_at_most(0);
    assert_eq!(malloc(&mut machine, &ours, &[LARGE]), [0]);
    let blocks = BTreeSet::from_iter(malloc(&mut machine, &ours, &[100_000; 20]));
    // The initial slab has 16 pages.
    assert!(blocks.len() == 17 && blocks.contains(&0));
}

#[test]
fn the_ordinary_functions_of_the_heap_are_sanitized_too() {
    let ours = compile(gfx90a());
    let mut machine = Machine::sanitized();
    let plain = ours.call("__ockl_dm_alloc").all(13u64);
    let aligned = ours.call("__ockl_dm_aligned_alloc").all(256u64).all(13u64);
    for (call, alignment) in [(plain, 16), (aligned, 256)] {
        let block = machine.run::<u64>(call).unwrap()[0];
        assert!(block.is_multiple_of(alignment));
        assert_eq!(machine.shadow(block - 8, 4), [RED_ZONE, 0, 5, RED_ZONE]);
        let dealloc = || ours.call("__ockl_dm_dealloc").all(block);
        assert_eq!(machine.reports_of(dealloc()), []);
        let again = machine.reports_of(dealloc());
        assert_eq!(again, [Report::fatal(Write, block, 1)]);
    }
}

#[test]
fn our_initialiser_and_rocms_leave_the_state_that_the_tests_start_from() {
    let by_hand = Machine::sanitized();
    let state = |it: &Machine| it.memory.read::<u64>(it.heap, STATE_BYTES / 8).unwrap();
    let slab = state(&by_hand)[512 / 8];
    // Clang links these, and so decides whether the sanitizer's initialiser replaces the other.
    let linked = |folder: &Path| {
        let source = "tests/hip/sanitizer/initialiser.hip";
        let ir = sanitized_ir(source, &["-O0", &library_flag(folder)]);
        let model = Model::new(&gfx90a()).link(ir);
        model.compile(["initialise"]).unwrap()
    };
    let folders = peers::rocm_7().into_iter().chain([library_dir().into()]);
    let shipped: Vec<Program> = folders.map(|folder| linked(&folder)).collect();
    let kernels = shipped.iter().map(|program| program.call("initialise"));
    let unlinked = targets().map(compile);
    let functions = unlinked.iter().map(|program| program.call(INIT));
    for call in kernels.chain(functions) {
        let mut machine = Machine::uninitialised();
        assert_eq!(machine.global(&vec![0u8; SLAB_BYTES as usize]), slab);
        let call = call.all(machine.heap).all(slab);
        let call = call.all(STATE_BYTES as u32).all(1u32);
        let one_group = Grid::new([256], [256]);
        machine.run::<()>(call.grid(one_group)).unwrap();
        let words = state(&machine).into_iter().zip(state(&by_hand)).enumerate();
        let differing: Vec<_> = words.filter(|(_, (found, due))| found != due).collect();
        assert_eq!(differing.first(), None);
        assert!(machine.shadow(machine.heap, STATE_BYTES / 8) == [RED_ZONE; STATE_BYTES / 8]);
    }
}

#[test]
fn the_heap_also_starts_from_the_ordinary_initialisers() {
    let ours = compile(gfx90a());
    for initialiser in [HeapInitialiser::Rocm6, HeapInitialiser::Of2026] {
        let mut runtime = Runtime::default();
        runtime.initialiser = initialiser;
        let mut machine = Machine::uninitialised();
        machine.heap = runtime.heap(&mut machine.memory, 1).unwrap();
        let blocks = malloc(&mut machine, &ours, &[50]);
        assert_live(&machine, blocks[0], 50);
        assert_eq!(machine.reports_of(free(&ours, &blocks)), []);
    }
}
