//! Worst error against instructions for both libraries, as a chart in SVG. Lengths are in pixels.

use super::Measured;
use super::measure::Score;
use crate::results::{MATH_GPU, Results};
use crate::support::numbers::Format;

const WIDTH: f64 = 840.0;
/// Where each panel's plot begins and ends.
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 20.0;
/// The plot's height, the room above the first, and the distance from one to the next.
const PLOT: f64 = 380.0;
const TOP: f64 = 76.0;
const PANEL_PITCH: f64 = PLOT + 72.0;

/// The ticks of the errors. The last stands for every greater error too.
const ERRORS: [f64; 8] = [0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0];
const INSTRUCTIONS: [f64; 10] = [
    5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0, 300.0, 500.0, 1000.0,
];

const OURS: &str = "#1f5fa8";
const ROCM: &str = "#e08a1e";

/// The room that a label takes: for each letter, and in height.
const LETTER: f64 = 6.2;
const LINE: f64 = 10.0;

#[derive(Clone, Copy)]
struct Point {
    instructions: f64,
    error: f64,
}

/// One function in both libraries.
struct Pair {
    name: &'static str,
    ours: Point,
    rocm: Point,
}

/// The functions of one type that have a probe, and an error in ULP to compare.
fn pairs(measured: &[Measured], results: &Results, format: Format) -> Vec<Pair> {
    let pair = |(subject, measurement): &Measured| {
        let counts = results.math.get(subject.name().strip_prefix("__ocml_")?)?;
        let point = |instructions: u32, score: &Score| {
            Some(Point {
                instructions: instructions.into(),
                error: score.worst[0].as_ref()?.error,
            })
        };
        Some(Pair {
            name: subject.function.name,
            ours: point(counts.ours, &measurement.ours)?,
            rocm: point(counts.rocm, measurement.rocm.as_ref()?)?,
        })
    };
    measured
        .iter()
        .filter(|(subject, _)| subject.format == format && subject.function.has_rocm_rule())
        .filter_map(pair)
        .collect()
}

/// A plot with two logarithmic axes.
struct Panel {
    top: f64,
    /// The instructions at its left and right edges.
    span: [f64; 2],
}

/// Where `value` lies between two ends, from 0 to 1.
fn share(value: f64, [low, high]: [f64; 2]) -> f64 {
    (value.clamp(low, high) / low).ln() / (high / low).ln()
}

impl Panel {
    fn new(top: f64, pairs: &[Pair]) -> Panel {
        let counts = pairs.iter().flat_map(|it| [it.ours, it.rocm]);
        let counts = counts.map(|point| point.instructions);
        let least = counts.clone().fold(f64::MAX, f64::min);
        let most = counts.fold(0.0, f64::max);
        Panel {
            top,
            span: [least / 1.25, most * 1.1],
        }
    }

    fn x(&self, instructions: f64) -> f64 {
        (LEFT + (RIGHT - LEFT) * share(instructions, self.span)).round()
    }

    fn y(&self, error: f64) -> f64 {
        let ends = [ERRORS[0], ERRORS[ERRORS.len() - 1]];
        (self.top + PLOT * (1.0 - share(error, ends))).round()
    }

    fn place(&self, point: Point) -> [f64; 2] {
        [self.x(point.instructions), self.y(point.error)]
    }

    fn axes(&self, format: Format) -> Vec<String> {
        let top = self.top;
        let bottom = top + PLOT;
        let title = format!("{}: worst error in ULP", format.ty());
        let mut elements = vec![
            text([LEFT, top - 12.0], r#"font-weight="bold""#, &title),
            text(
                [RIGHT, bottom + 32.0],
                r#"text-anchor="end""#,
                "instructions",
            ),
        ];
        for (number, error) in (1..).zip(ERRORS) {
            let y = self.y(error);
            let colour = if error == 1.0 { "#777" } else { "#e4e4e4" };
            let sign = if number == ERRORS.len() { "≥ " } else { "" };
            elements.push(line([LEFT, y], [RIGHT, y], colour));
            let tick = format!("{sign}{error}");
            elements.push(text([LEFT - 8.0, y + 4.0], r#"text-anchor="end""#, &tick));
        }
        let is_inside = |count: &f64| (self.span[0]..=self.span[1]).contains(count);
        for count in INSTRUCTIONS.into_iter().filter(is_inside) {
            let x = self.x(count);
            elements.push(line([x, top], [x, bottom], "#e4e4e4"));
            let tick = count.to_string();
            elements.push(text([x, bottom + 16.0], r#"text-anchor="middle""#, &tick));
        }
        elements
    }

    /// Each name stands beside our dot, on the first side where it covers no dot and no other name.
    /// A name with no such side is left out.
    fn labels(&self, pairs: &[Pair]) -> Vec<String> {
        let dots = pairs.iter().flat_map(|it| [it.ours, it.rocm]);
        let around = |[x, y]: [f64; 2]| [x - 3.0, y - 3.0, x + 3.0, y + 3.0];
        let mut taken: Vec<_> = dots.map(|dot| around(self.place(dot))).collect();
        let mut elements = Vec::new();
        for Pair { name, ours, .. } in pairs {
            let [x, y] = self.place(*ours);
            let width = LETTER * name.len() as f64;
            let corners = [
                [x - width - 5.0, y - LINE / 2.0],
                [x + 5.0, y - LINE / 2.0],
                [x - width / 2.0, y - LINE - 4.0],
                [x - width / 2.0, y + 4.0],
                [x - width, y - LINE - 4.0],
                [x - width, y + 4.0],
                [x, y - LINE - 4.0],
                [x, y + 4.0],
            ];
            let boxes = corners.map(|[left, top]| [left, top, left + width, top + LINE]);
            let is_free = |new: &[f64; 4]| taken.iter().all(|old| are_apart(old, new));
            if let Some(free @ [left, _, _, bottom]) = boxes.into_iter().find(is_free) {
                let middle = [(left + width / 2.0).round(), bottom - 2.0];
                elements.push(text(middle, r#"font-size="10" text-anchor="middle""#, name));
                taken.push(free);
            }
        }
        elements
    }

    fn draw(&self, format: Format, pairs: &[Pair]) -> Vec<String> {
        let mut elements = self.axes(format);
        let tie = |it: &Pair| line(self.place(it.rocm), self.place(it.ours), "#c4c4c4");
        elements.extend(pairs.iter().map(tie));
        elements.extend(pairs.iter().map(|it| dot(self.place(it.rocm), ROCM)));
        elements.extend(pairs.iter().map(|it| dot(self.place(it.ours), OURS)));
        elements.extend(self.labels(pairs));
        elements
    }
}

/// Of two boxes, each given as its left, top, right and bottom.
fn are_apart(a: &[f64; 4], b: &[f64; 4]) -> bool {
    a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]
}

fn text([x, y]: [f64; 2], style: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" {style}>{words}</text>"#)
}

fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> String {
    format!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}"/>"#)
}

fn dot([x, y]: [f64; 2], colour: &str) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>"#)
}

/// The errors are those of ROCm's `release`, and the instructions those of the benchmark's peer.
pub fn draw(measured: &[Measured], results: &Results, release: &str) -> String {
    let formats = [Format::Float, Format::Double];
    let height = TOP + PANEL_PITCH * formats.len() as f64 - 28.0;
    let font = r#"font-family="sans-serif" font-size="12""#;
    let title =
        &format!("Error against instructions on {MATH_GPU} (lower and further left is better)");
    let peer = if results.rocm == release {
        format!("ROCm {release}")
    } else {
        format!(
            "ROCm: errors of {release}, instructions of {}",
            results.rocm
        )
    };
    let mut elements = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" {font}>"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        text([12.0, 22.0], r#"font-size="14" font-weight="bold""#, title),
    ];
    for (left, colour, label) in [(LEFT, OURS, "gcnlib"), (LEFT + 80.0, ROCM, &peer)] {
        elements.push(dot([left + 4.0, 38.0], colour));
        elements.push(text([left + 12.0, 42.0], "", label));
    }
    for (number, format) in (0..).zip(formats) {
        let pairs = pairs(measured, results, format);
        if !pairs.is_empty() {
            let panel = Panel::new(TOP + PANEL_PITCH * f64::from(number), &pairs);
            elements.extend(panel.draw(format, &pairs));
        }
    }
    elements.join("\n") + "\n</svg>\n"
}
