//! The text of docs/accuracy.md.

use super::Measured;
use super::measure::{HALF_EFFORT, Measurement, PLAIN_SAMPLES, Score};
use crate::harness::function::{Accuracy, Function};
use crate::harness::rocm;
use crate::harness::subject::Subject;
use crate::harness::table;
use crate::support::faults::Basis;

const HEADER: &str = "| function | type | inputs | worst error | at | limit | ROCm |\n\
                      |---|---|--:|--:|---|--:|--:|\n";

/// Rounded up.
fn ulps(error: f64) -> String {
    if error < 1e4 {
        format!("{:.2}", (error * 100.0).ceil() / 100.0)
    } else {
        format!("{error:.1e}")
    }
}

fn limit(ulps: f64) -> String {
    if ulps == 1.0 {
        "< 1".into()
    } else {
        ulps.to_string()
    }
}

/// Rounded down.
fn count(samples: Option<usize>) -> String {
    match samples {
        None => "all".into(),
        Some(count @ 1_000_000..) => format!("{} M", count / 1_000_000),
        Some(count) => format!("{} k", count / 1000),
    }
}

/// One row, and another for the stretch near roots if the function has one.
pub fn rows(
    subject: &Subject,
    Measurement {
        samples,
        ours,
        rocm,
        ..
    }: &Measurement,
) -> String {
    let Subject {
        function, format, ..
    } = subject;
    let row = |near_root: bool| {
        let worst = ours.worst[usize::from(near_root)].as_ref()?;
        let theirs = |score: &Score| {
            let dagger = if score.miss.is_some() && !near_root {
                " †"
            } else {
                ""
            };
            let gross = if rocm::may_have_gross_error(subject) {
                " ‡"
            } else {
                ""
            };
            Some(ulps(score.worst[usize::from(near_root)].as_ref()?.error) + dagger + gross)
        };
        let is_opencl = std::ptr::eq(*function, &table::OPENCL_SQRT);
        let note = if near_root {
            " near roots"
        } else if is_opencl {
            " in OpenCL"
        } else {
            ""
        };
        Some(format!(
            "| `{}`{note} | {} | {} | {} | {} | {} | {} |\n",
            function.name,
            format.ty(),
            count(*samples),
            ulps(worst.error),
            if worst.error > 0.0 {
                &worst.arguments
            } else {
                ""
            },
            limit(function.limit(*format, near_root)),
            rocm.as_ref().and_then(theirs).unwrap_or("none".into()),
        ))
    };
    [false, true].into_iter().filter_map(row).collect()
}

fn of_function<'a>(measured: &'a [Measured], function: &Function) -> Vec<&'a Measured> {
    let mut found: Vec<_> = measured
        .iter()
        .filter(|(subject, _)| subject.function.name == function.name)
        .collect();
    found.sort_by_key(|(subject, _)| (subject.format, !subject.is_ocml()));
    found
}

/// For functions that are either right or wrong: which types each library gets wrong.
fn verdict_row(measured: &[Measured], function: &Function) -> String {
    let found = of_function(measured, function);
    let types = |keep: &dyn Fn(&Measurement) -> bool| {
        let kept = found.iter().filter(|(_, measurement)| keep(measurement));
        kept.map(|(subject, _)| subject.format.ty().to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let verdict = |wrong: String| {
        if wrong.is_empty() {
            "holds".into()
        } else {
            format!("fails for {wrong}")
        }
    };
    let ours = verdict(types(&|it| it.ours.miss.is_some()));
    let rocm = match found.iter().any(|(_, it)| it.rocm.is_some()) {
        true => verdict(types(&|it| {
            it.rocm.as_ref().is_some_and(|rocm| rocm.miss.is_some())
        })),
        false => "none".into(),
    };
    let limit = if let Accuracy::Native(loose) = function.accuracy {
        loose.to_string()
    } else {
        "exact".into()
    };
    format!(
        "| `{}` | {} | {} | {limit} | {ours} | {rocm} |\n",
        function.name,
        types(&|_| true),
        types(&|it| it.samples.is_none())
    )
}

fn section(measured: &[Measured], title: &str, functions: &[Function]) -> String {
    let has_figure = |function: &&Function| {
        function.in_opencl.is_some()
            || matches!(
                function.accuracy,
                Accuracy::Ulps | Accuracy::Budget(_) | Accuracy::Half(_)
            )
    };
    let (figures, verdicts): (Vec<_>, Vec<_>) = functions.iter().partition(has_figure);
    let mut text = format!("\n## {title}\n");
    if !figures.is_empty() {
        text += &format!("\n{HEADER}");
        let found = figures
            .iter()
            .flat_map(|function| of_function(measured, function));
        text.extend(found.map(|(subject, measurement)| rows(subject, measurement)));
    }
    if let Some(roots) = functions.iter().find_map(|function| function.roots) {
        text += &format!("\n\"Near roots\" is where {}.\n", roots.stretch);
    }
    if !verdicts.is_empty() {
        text += "\n| function | types | all inputs of | limit | gcnlib | ROCm |\n|---|---|---|---|---|---|\n";
        text.extend(
            verdicts
                .iter()
                .map(|function| verdict_row(measured, function)),
        );
    }
    text
}

fn fault_table(introduction: &str, basis: Basis) -> String {
    let rows: String = rocm::FAULTS
        .iter()
        .filter(|fault| fault.basis == basis)
        .map(|fault| format!("| `{}` | {} |\n", fault.functions.join("`, `"), fault.what))
        .collect();
    format!("\n{introduction}\n\n| functions | what happens |\n|---|---|\n{rows}")
}

pub fn page(measured: &[Measured], release: &str) -> String {
    let mut page = include_str!("introduction.md")
        .replace("{release}", release)
        .replace("{plain}", &count(Some(PLAIN_SAMPLES)))
        .replace("{half}", &count(Some(HALF_EFFORT)));
    page.extend(
        table::GROUPS
            .iter()
            .map(|group| section(measured, group.title, group.functions)),
    );
    page += "\n## Where ROCm fails these tests\n\n`./x test` shows each of these in the model, for \
             ROCm 6.4.3. ROCm 7.0.2 has them all, but for the errors of `tgamma` at negative arguments.\n";
    page += &fault_table("C99 or OpenCL forbids these results:", Basis::Specification);
    page += &fault_table("No specification sets a limit for these:", Basis::OurLimit);
    page += &fault_table(
        "These rest on our assumptions, and may be no fault on a GPU:",
        Basis::Assumption,
    );
    page
}
