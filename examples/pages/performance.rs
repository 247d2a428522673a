//! The benchmark's saved results, as `docs/performance.md` and the README show them.

use crate::chart;
use crate::generated::{Generated, table_row};
use crate::results::{
    ALL_PROBES, Beside, Family, ManyCalls, PROGRAMS, Results, SoftwareRead, Time, WITH_BUNDLE,
    WITH_OURS, Worst, cell, count_cell,
};

fn family_table(results: &Results) -> String {
    let release = &results.rocm;
    let mut table = format!(
        "| beside ROCm {release} | kernels | instructions | relaxed | -Os | registers | most over \
         | cycles | too long | relaxed | more scratch | instructions / libclc |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    for family in &results.families {
        let Family {
            precise,
            relaxed,
            small,
            ..
        } = family;
        let modes = [precise, relaxed, small];
        let most_over = modes.iter().filter_map(|it| it.most_registers_over).max();
        let more_scratch: usize = modes.iter().map(|it| it.more_scratch).sum();
        table += &table_row(&[
            family.name.clone(),
            family.kernels.to_string(),
            cell(precise.instructions),
            cell(relaxed.instructions),
            cell(small.instructions),
            cell(precise.registers),
            count_cell(most_over),
            cell(precise.cycles),
            precise.too_long.to_string(),
            relaxed.too_long.to_string(),
            more_scratch.to_string(),
            cell(precise.instructions_over_libclc),
        ]);
    }
    table
}

/// Kernels with our count of `what`, ROCm's, and a column `comparison` that `compare` fills.
fn table_beside_rocm(
    what: &str,
    comparison: &str,
    compare: fn(&Worst) -> String,
    kernels: &[Worst],
) -> String {
    let mut table = format!(
        "| kernel | GPU | {what} | ROCm's | {comparison} |\n\
         |---|---|--:|--:|--:|\n",
    );
    for case in kernels {
        table += &table_row(&[
            format!("`{}`", case.kernel),
            case.gpu.clone(),
            case.ours.to_string(),
            case.rocm.to_string(),
            compare(case),
        ]);
    }
    table
}

fn excess_table(what: &str, kernels: &[Worst]) -> String {
    let excess = |case: &Worst| (i64::from(case.ours) - i64::from(case.rocm)).to_string();
    table_beside_rocm(what, "over", excess, kernels)
}

fn long_math(kernels: &[Worst]) -> String {
    if kernels.is_empty() {
        return "There is none.\n".into();
    }
    excess_table("instructions", kernels)
}

fn many_calls_table(kernels: &[ManyCalls]) -> String {
    let mut table = String::from(
        "| type | level | instructions | bytes | CPU ms to compile |\n\
         |---|---|--:|--:|--:|\n",
    );
    for kernel in kernels {
        let mut row = vec![format!("`{}`", kernel.ty), kernel.level.clone()];
        row.extend(kernel.cells());
        table += &table_row(&row);
    }
    table
}

fn worst_table(worst: &[Worst]) -> String {
    let ratio = |case: &Worst| format!("{:.2}", f64::from(case.ours) / f64::from(case.rocm));
    table_beside_rocm("instructions", "ratio", ratio, worst)
}

fn software_image_table(reads: &[SoftwareRead]) -> String {
    let mut table = String::from(
        "| GPU | filter | format | constant sampler | ratio | registers \
         | given sampler | ratio | registers | given / constant by hand |\n\
         |---|---|---|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let cells = |beside: &Beside| {
        let Beside { library, by_hand } = beside;
        [
            format!("{} / {}", library.instructions, by_hand.instructions),
            format!("{:.2}", beside.ratio()),
            format!("{} / {}", library.registers, by_hand.registers),
        ]
    };
    for read in reads {
        let SoftwareRead {
            constant_sampler,
            given_sampler,
            ..
        } = read;
        let mut row = vec![read.gpu.clone(), read.filter.clone(), read.format.clone()];
        row.extend(cells(constant_sampler));
        row.extend(cells(given_sampler));
        let across = given_sampler.library.ratio_to(&constant_sampler.by_hand);
        row.push(format!("{across:.2}"));
        table += &table_row(&row);
    }
    table
}

fn index_of(times: &[Time], task: &str) -> usize {
    times.iter().position(|time| time.task == task).unwrap()
}

/// The CPU time of `task` over that of its baseline.
fn time_ratio(times: &[Time], task: &str) -> f64 {
    let time = &times[index_of(times, task)];
    let baseline = &times[index_of(times, time.baseline.as_ref().unwrap())];
    time.cpu_ms / baseline.cpu_ms
}

fn time_table(times: &[Time]) -> String {
    let mut table = String::from(
        "| | task | CPU ms | ratio | peak MiB |\n\
         |--:|---|--:|--:|--:|\n",
    );
    for (number, time) in (1..).zip(times) {
        let comparison = time.baseline.as_ref().map(|baseline| {
            let ratio = time_ratio(times, &time.task);
            format!("{ratio:.2} of row {}", index_of(times, baseline) + 1)
        });
        table += &table_row(&[
            number.to_string(),
            time.task.clone(),
            format!("{:.0}", time.cpu_ms),
            comparison.unwrap_or_default(),
            time.peak_mib.to_string(),
        ]);
    }
    table
}

fn headline_table(results: &Results) -> String {
    let mut table = format!("| measure | gcnlib / ROCm {} |\n|---|--:|\n", results.rocm);
    for Family {
        name,
        kernels,
        precise,
        ..
    } in &results.families
    {
        let measure = match name.as_str() {
            ALL_PROBES => format!("{kernels} probe kernels that each call one builtin"),
            name if PROGRAMS.contains(&name) => format!("{kernels} kernels of {name}"),
            _ => continue,
        };
        let ratio = precise.instructions.unwrap();
        table += &format!("| Instructions in {measure} | {ratio:.2} |\n");
    }
    let with_files = time_ratio(&results.times, WITH_OURS);
    let with_bundle = time_ratio(&results.times, WITH_BUNDLE);
    table
        + &format!(
            "| Time to compile a one-line kernel; with a bundle made for it \
             | {with_files:.2}; {with_bundle:.2} |\n"
        )
}

pub fn files() -> [Generated; 3] {
    let results = Results::load();
    [
        Generated::page("docs/performance.md")
            .with("families", &family_table(&results))
            .with("worst", &worst_table(&results.worst))
            .with("registers", &excess_table("registers", &results.hungriest))
            .with("long math", &long_math(&results.long_math))
            .with("many calls", &many_calls_table(&results.many_calls))
            .with(
                "software images",
                &software_image_table(&results.software_images),
            )
            .with("times", &time_table(&results.times)),
        Generated::whole("docs/performance.svg", chart::draw(&results.families)),
        Generated::page("README.md").with("headline", &headline_table(&results)),
    ]
}

#[test]
fn the_page_the_chart_and_the_readme_are_current() {
    crate::generated::assert_current(&files());
}
