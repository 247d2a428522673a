//! The functions that read and mark the shadow, called one by one.

use gcnlib::emit::Space;
use gcnlib::sim::{Call, Model, Program};
use gcnlib::{Library, Symbol};

use super::Direction::{Read, Write};
use super::{FREED, RED_ZONE, Report, gfx90a, models};
use crate::Machine;
use crate::support::model::Maker;

const GLOBAL_RED_ZONE: u8 = 0xf9;

/// The functions that match a pattern, from our library and then from ROCm's.
fn programs(patterns: &[&str]) -> Vec<(Maker, Program)> {
    let library = Library::new();
    let matching = |pattern: &&str| library.matching(pattern).unwrap();
    let names: Vec<&str> = patterns
        .iter()
        .flat_map(matching)
        .map(Symbol::name)
        .collect();
    let compile = |(maker, model): (_, Model)| (maker, model.compile(&names).unwrap());
    models(&gfx90a()).into_iter().map(compile).collect()
}

fn call<'a>(program: &'a Program, name: &str, args: &[u64]) -> Call<'a> {
    let call = program.call(&format!("__asan_{name}"));
    args.iter().fold(call, |call, &arg| call.all(arg))
}

/// The name of each function for an access after `prefix`, with the report that it makes of the
/// address 0, and whether it takes the size.
fn accesses(prefix: &str, any_size: &str) -> Vec<(String, Report, bool)> {
    let mut all = Vec::new();
    for (verb, direction) in [("load", Read), ("store", Write)] {
        for (suffix, aborts) in [("", true), ("_noabort", false)] {
            for bytes in [1, 2, 4, 8, 16, 11] {
                let takes_size = bytes == 11;
                let size = match takes_size {
                    true => any_size.into(),
                    false => bytes.to_string(),
                };
                let report = Report {
                    aborts,
                    ..Report::fatal(direction, 0, bytes)
                };
                all.push((format!("{prefix}{verb}{size}{suffix}"), report, takes_size));
            }
        }
    }
    all
}

#[test]
fn each_report_names_its_access() {
    for (maker, program) in &programs(&["__asan_report_*"]) {
        let mut machine = Machine::uninitialised();
        for (name, report, takes_size) in accesses("report_", "_n") {
            let address = 0x1234_5678_9abc;
            let args = &[address, report.bytes][..1 + usize::from(takes_size)];
            let found = machine.reports_of(call(program, &name, args));
            assert_eq!(found, [Report { address, ..report }], "{maker:?} {name}");
        }
    }
}

#[test]
fn a_report_names_the_call_before_the_return_address() {
    for (_, program) in &programs(&["__asan_report_load1_noabort"]) {
        let mut machine = Machine::uninitialised();
        let report = call(program, "report_load1_noabort", &[8]);
        machine.run::<()>(report).unwrap();
        // On the model, every function returns to 0x1004.
        assert_eq!(machine.host.take_reports()[0][1], 0x1000);
    }
}

#[test]
fn each_check_reports_just_the_accesses_with_a_bad_byte() {
    const BYTES: u64 = 21;
    for (maker, program) in &programs(&["__asan_load[1248N]*", "__asan_store*"]) {
        let mut machine = Machine::uninitialised();
        let start = machine.guarded(BYTES as usize);
        for (name, report, takes_size) in accesses("", "N") {
            let alignment = if takes_size { 1 } else { report.bytes };
            for address in (start - 16..start + 33).step_by(alignment as usize) {
                let is_bad = address < start || address + report.bytes > start + BYTES;
                let args = &[address, report.bytes][..1 + usize::from(takes_size)];
                assert_eq!(
                    machine.reports_of(call(program, &name, args)),
                    Vec::from_iter(is_bad.then_some(Report { address, ..report })),
                    "{maker:?} {name} at {address:#x}"
                );
            }
        }
    }
}

#[test]
fn a_region_gives_its_first_bad_byte() {
    let (_, program) = &programs(&["__asan_region_is_poisoned"])[0];
    let mut machine = Machine::uninitialised();
    let start = machine.guarded(64);
    machine.mark(start, &[0, 0, 3, 0, FREED, 7, 0, 1]);
    let ranges = (start..start + 64).flat_map(|first| (0..40).map(move |bytes| (first, bytes)));
    let (firsts, sizes): (Vec<u64>, Vec<u64>) = ranges.chain([(start, u64::MAX)]).unzip();
    let first_bad = |(&first, &bytes): (&u64, &u64)| {
        let mut addresses = first..first.saturating_add(bytes);
        addresses.find(|&at| !machine.is_good(at)).unwrap_or(0)
    };
    let expected: Vec<u64> = firsts.iter().zip(&sizes).map(first_bad).collect();
    let search = call(program, "region_is_poisoned", &[]);
    let found = machine.run::<u64>(search.each(&firsts).each(&sizes));
    assert_eq!(found.unwrap(), expected);
}

#[test]
fn a_poisoned_region_has_its_whole_granules_and_the_end_of_its_first() {
    for (maker, program) in &programs(&["__asan_poison_region"]) {
        let mut machine = Machine::uninitialised();
        for (offset, bytes) in [(8, 24), (20, 44), (20, 43), (3, 5), (8, 7), (9, 500)] {
            let start = machine.guarded(512);
            let mut expected = vec![0; 64];
            expected[offset / 8] = offset as u8 % 8;
            expected[offset.div_ceil(8)..(offset + bytes) / 8].fill(RED_ZONE);
            let args = [start + offset as u64, bytes as u64];
            assert_eq!(
                machine.reports_of(call(program, "poison_region", &args)),
                []
            );
            let found = machine.shadow(start, 64);
            assert_eq!(found, expected, "{maker:?}: {bytes} at {offset}");
        }
    }
}

#[test]
fn the_memory_functions_do_their_work_in_every_space() {
    for (maker, program) in &programs(&["__asan_mem*"]) {
        for space in [Space::Global, Space::Local, Space::Private] {
            let mut machine = Machine::uninitialised();
            let at = machine.memory.allocate(space, b"0123456789abcdef").unwrap();
            let steps = [
                (call(program, "memmove", &[at + 1, at, 4]), at + 1),
                (call(program, "memmove", &[at + 5, at + 6, 3]), at + 5),
                (call(program, "memcpy", &[at + 10, at + 2, 2]), at + 10),
                (call(program, "memcpy", &[at, 0, 0]), at),
                (
                    call(program, "memset", &[at + 13]).all(0x12d).all(2u64),
                    at + 13,
                ),
            ];
            for (step, result) in steps {
                assert_eq!(machine.run::<u64>(step).unwrap(), [result]);
            }
            let found = machine.memory.read::<u8>(at, 16).unwrap();
            assert_eq!(found, b"001236788912c--f", "{maker:?} in {space:?}");
        }
    }
}

#[test]
fn a_copy_reports_its_source_before_its_destination() {
    for (maker, program) in &programs(&["__asan_mem*"]) {
        let mut machine = Machine::uninitialised();
        let [short, long] = [10, 30].map(|bytes| machine.guarded(bytes));
        for name in ["memcpy", "memmove"] {
            for (args, report) in [
                ([short, long, 20], Report::fatal(Write, short + 10, 20)),
                ([long, short, 20], Report::fatal(Read, short + 10, 20)),
                ([short, long, 40], Report::fatal(Read, long + 30, 40)),
            ] {
                let found = machine.reports_of(call(program, name, &args));
                assert_eq!(found, [report], "{maker:?} {name}");
            }
        }
    }
}

#[test]
fn a_section_of_globals_is_registered_once_and_unregistered_once() {
    const G: u8 = GLOBAL_RED_ZONE;
    for (maker, program) in &programs(&["__asan_*_elf_globals"]) {
        let mut machine = Machine::uninitialised();
        let at = machine.guarded(128);
        let describe = |offset, bytes, padded| [at + offset, bytes, padded, 0, 0, 0, 0, 0];
        // The last two share a granule with something else.
        let start = machine.global(&[
            describe(0, 13, 32),
            describe(32, 16, 32),
            describe(68, 4, 24),
            describe(96, 4, 28),
        ]);
        let flag = machine.global(&[0u64]);
        let step = |machine: &mut Machine, verb: &str, start: u64| {
            let name = format!("{verb}_elf_globals");
            let args = [flag, start, start + 4 * 64];
            machine.run::<()>(call(program, &name, &args)).unwrap();
            let flag = machine.memory.read::<u64>(flag, 1).unwrap()[0];
            (flag, machine.shadow(at, 16))
        };
        let clean = vec![0; 16];
        let marked = [[0, 5, G, G, 0, 0, G, G], [0; 8]].concat();

        assert_eq!(step(&mut machine, "register", 0), (0, clean.clone()));
        let registered = step(&mut machine, "register", start);
        assert_eq!(registered, (1, marked.clone()), "{maker:?}");
        assert_eq!(step(&mut machine, "unregister", start), (0, clean.clone()));
        machine.mark(at, &marked);
        assert_eq!(step(&mut machine, "unregister", start), (0, marked));
        step(&mut machine, "register", start);
        machine.mark(at, &clean);
        assert_eq!(step(&mut machine, "register", start), (1, clean));
    }
}

#[test]
fn a_cookie_is_bad_and_can_be_loaded_until_its_array_is_freed() {
    for (maker, program) in &programs(&["__asan_*_cookie"]) {
        let mut machine = Machine::uninitialised();
        let cookie = machine.guarded(16);
        machine.memory.write(cookie, &[37u64]).unwrap();
        let poison = call(program, "poison_cxx_array_cookie", &[cookie]);
        machine.run::<()>(poison).unwrap();
        assert_eq!(machine.shadow(cookie, 2), [0xac, 0]);
        let load = || call(program, "load_cxx_array_cookie", &[cookie]);
        assert_eq!(machine.run::<u64>(load()).unwrap(), [37]);
        machine.mark(cookie, &[FREED]);
        let found = machine.reports_of(load());
        assert_eq!(found, [Report::fatal(Read, cookie, 1)], "{maker:?}");
    }
}

#[test]
fn the_idle_functions_touch_nothing() {
    let library = Library::new();
    let is_idle = |it: &&Symbol| it.doc().starts_with("Does nothing. The compiler");
    let idle: Vec<_> = library.symbols().filter(is_idle).collect();
    let names: Vec<&str> = idle.iter().map(|symbol| symbol.name()).collect();
    assert_eq!(names.len(), 9);
    for (_, program) in &programs(&names) {
        for symbol in &idle {
            // There is no host, and no memory at this address.
            let pass = |call, _| Call::all(call, 8u64);
            let call = symbol
                .params()
                .iter()
                .fold(program.call(symbol.name()), pass);
            call.run::<()>().unwrap();
        }
    }
}
