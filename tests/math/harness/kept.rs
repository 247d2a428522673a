//! The worst inputs that searches have found, which `worst.txt` keeps.

use std::fs;

use super::function::Case;
use super::subject::Subject;
use crate::support::numbers::Format;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/math/harness/worst.txt");

/// What each of the subject's lines starts with.
fn heading(subject: &Subject) -> String {
    format!("{} {} ", subject.function.name, subject.format.ty())
}

fn parse(subject: &Subject, arguments: &str) -> Option<Case> {
    let kinds = subject.function.arguments;
    let words: Vec<_> = arguments.split(',').map(str::trim).collect();
    if words.len() != kinds.places() {
        return None;
    }
    let mut case = [0.0; 4];
    for (place, word) in words.into_iter().enumerate() {
        case[place] = if kinds.is_integer(place) || subject.format == Format::Double {
            word.parse().ok()?
        } else {
            subject.format.narrow(word.parse::<f32>().ok()?.into())
        };
    }
    Some(case)
}

pub fn cases(subject: &Subject) -> Vec<Case> {
    let heading = heading(subject);
    let text = fs::read_to_string(FILE).unwrap();
    text.lines()
        .filter_map(|line| line.strip_prefix(&heading))
        .map(|arguments| {
            parse(subject, arguments).unwrap_or_else(|| panic!("{FILE}: {heading}{arguments}"))
        })
        .collect()
}

/// Adds `case` after the subject's other lines, unless it is there.
pub fn add(subject: &Subject, case: &Case) {
    let heading = heading(subject);
    let new = heading.clone() + &subject.show(case);
    let text = fs::read_to_string(FILE).unwrap();
    let mut lines: Vec<_> = text.lines().collect();
    if lines.contains(&new.as_str()) {
        return;
    }
    let last = lines.iter().rposition(|line| line.starts_with(&heading));
    lines.insert(last.map_or(lines.len(), |last| last + 1), &new);
    fs::write(FILE, lines.join("\n") + "\n").unwrap();
}

/// The lines that name no function and type, and so would never be tried.
pub fn stray_lines() -> Vec<String> {
    let scalars = Subject::all().iter().filter(|subject| subject.lanes == 1);
    let headings: Vec<_> = scalars.map(heading).collect();
    let is_known = |line: &str| headings.iter().any(|heading| line.starts_with(heading));
    let text = fs::read_to_string(FILE).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#') && !is_known(line))
        .map(String::from)
        .collect()
}
