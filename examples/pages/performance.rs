//! The benchmark's saved results, as `docs/performance.md` and the README show them.

use crate::chart;
use crate::generated::{Generated, table_row};
use crate::results::{
    ALL_PROBES, Beside, Family, PROGRAMS, Results, Rocm7, SoftwareRead, Time, WITH_BUNDLE,
    WITH_OURS, Worst, cell,
};

fn family_table(families: &[Family], rocm_7: &Rocm7) -> String {
    let release = &rocm_7.release;
    let mut table = format!(
        "| family | kernels | instructions | relaxed | registers | cycles \
         | too long | relaxed | more scratch | instructions / ROCm {release} \
         | instructions / libclc |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    for family in families {
        let Family {
            precise, relaxed, ..
        } = family;
        table += &table_row(&[
            family.name.clone(),
            family.kernels.to_string(),
            cell(precise.instructions),
            cell(relaxed.instructions),
            cell(precise.registers),
            cell(precise.cycles),
            precise.too_long.to_string(),
            relaxed.too_long.to_string(),
            (precise.more_scratch + relaxed.more_scratch).to_string(),
            cell(rocm_7.instructions.get(&family.name).copied()),
            cell(precise.instructions_over_libclc),
        ]);
    }
    table
}

fn worst_table(worst: &[Worst]) -> String {
    let mut table = String::from(
        "| kernel | GPU | instructions | ROCm's | ratio |\n\
         |---|---|--:|--:|--:|\n",
    );
    for case in worst {
        table += &table_row(&[
            format!("`{}`", case.kernel),
            case.gpu.clone(),
            case.ours.to_string(),
            case.rocm.to_string(),
            format!("{:.2}", f64::from(case.ours) / f64::from(case.rocm)),
        ]);
    }
    table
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
    let family = |name| {
        let mut families = results.families.iter();
        families.find(|family| family.name == name).unwrap()
    };
    let count = family(ALL_PROBES).kernels;
    let probes = family(ALL_PROBES).precise.instructions.unwrap();
    let programs = family(PROGRAMS).precise.instructions.unwrap();
    let with_files = time_ratio(&results.times, WITH_OURS);
    let with_bundle = time_ratio(&results.times, WITH_BUNDLE);
    format!(
        "| measure | gcnlib / ROCm |\n\
         |---|--:|\n\
         | Instructions in {count} probe kernels that each call one builtin, on five GPUs \
         | {probes:.2} |\n\
         | Instructions in darktable's kernels | {programs:.2} |\n\
         | Time to compile a one-line kernel; with a bundle made for it \
         | {with_files:.2}; {with_bundle:.2} |\n"
    )
}

pub fn files() -> [Generated; 3] {
    let results = Results::load();
    [
        Generated::page("docs/performance.md")
            .with(
                "families",
                &family_table(&results.families, &results.rocm_7),
            )
            .with("worst", &worst_table(&results.worst))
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
