//! The counters, against the model's clocks.

use gcnlib::sim::Memory;

use crate::programs;
use crate::support::model::Maker;
use crate::support::target;

const NAMES: [&str; 3] = [
    "__ockl_cyclectr_u64",
    "__ockl_steadyctr_u64",
    "__ockl_rtcwait_u32",
];

#[test]
fn a_long_wait_is_no_hang() {
    let name = "__ockl_rtcwait_u32";
    for (_, program) in programs(&target("gfx1100"), &[name]) {
        program.call(name).all(10_000_000u32).run::<()>().unwrap();
    }
}

#[test]
fn each_counter_reads_its_clock_and_a_wait_lasts_long_enough() {
    for gpu in ["gfx700", "gfx900", "gfx1100"] {
        // ROCm's steady counter does not exist on gfx7.
        let all = programs(&target(gpu), &NAMES).into_iter();
        for (maker, program) in all.filter(|&(maker, _)| maker == Maker::Gcnlib || gpu != "gfx700")
        {
            let mut memory = Memory::new();
            let read =
                |name, memory: &mut Memory| program.call(name).run_in::<u64>(memory).unwrap()[0];
            let [cycles, steady] = [NAMES[0], NAMES[1]].map(|name| read(name, &mut memory));
            program
                .call(NAMES[2])
                .all(200_000u32)
                .run_in::<()>(&mut memory)
                .unwrap();
            let ticks = read(NAMES[1], &mut memory) - steady;
            assert!(
                (200_000..210_000).contains(&ticks),
                "{maker:?} waits for {ticks} ticks on {gpu}"
            );

            // The model's shader clock runs 16 times as fast as its steady one.
            let rate = (read(NAMES[0], &mut memory) - cycles) / ticks;
            assert_eq!(
                rate,
                if gpu == "gfx700" { 1 } else { 16 },
                "{maker:?} on {gpu}"
            );
        }
    }
}
