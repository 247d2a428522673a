//! Tables of results.

use std::fmt::Write;

use crate::listing::Cost;
use crate::measure::Row;

/// The geometric mean of ours over the peer's, among the rows that the peer can compile.
pub fn mean(rows: &[&Row], peer: fn(&Row) -> Option<Cost>, measure: fn(Cost) -> u32) -> Option<f64> {
    let ratio = |row: &&Row| Some(f64::from(measure(row.ours).max(1)) / f64::from(measure(peer(row)?).max(1)));
    let logs: Vec<f64> = rows.iter().filter_map(ratio).map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

impl Row {
    pub fn is_program(&self) -> bool {
        self.family.starts_with("darktable")
    }

    pub fn is_too_long(&self) -> bool {
        self.rocm.is_some_and(|rocm| 10 * self.ours.instructions > 11 * rocm.instructions + 30)
    }

    pub fn gains_scratch(&self) -> bool {
        self.rocm.is_some_and(|rocm| self.ours.scratch > rocm.scratch)
    }
}

/// A line for each probe: on each GPU our instructions, ROCm's and libclc's.
pub fn each_probe(rows: &[Row]) -> String {
    let mut sorted: Vec<&Row> = rows.iter().collect();
    sorted.sort_by_key(|row| (row.family, &row.name));
    let mut text = String::new();
    for probe in sorted.chunk_by(|a, b| (a.family, &a.name) == (b.family, &b.name)) {
        write!(text, "{:<56}", probe[0].name).unwrap();
        for row in probe {
            let rocm = row.rocm.map_or("-".into(), |cost| cost.instructions.to_string());
            let libclc = row.libclc.map_or(String::new(), |cost| format!("/{}", cost.instructions));
            let alarms = [(row.is_too_long(), " LONG"), (row.gains_scratch(), " SCRATCH")];
            let alarms: String = alarms.iter().filter(|alarm| alarm.0).map(|alarm| alarm.1).collect();
            write!(text, " {} {:<10}", row.gpu, format!("{}/{rocm}{libclc}{alarms}", row.ours.instructions)).unwrap();
        }
        text = text.trim_end().to_string() + "\n";
    }
    text
}

/// The rows of each family, with those of all probes after the last family of probes.
pub fn groups(rows: &[Row]) -> Vec<(&'static str, Vec<&Row>)> {
    let (programs, probes): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.is_program());
    let families = |rows: &[&'_ Row]| -> Vec<&'static str> {
        rows.chunk_by(|a, b| a.family == b.family).map(|run| run[0].family).collect()
    };
    let of = |family| (family, rows.iter().filter(|row| row.family == family).collect());
    let all = (families(&probes).len() > 1).then(|| ("all probes", probes.clone()));
    families(&probes).into_iter().map(of).chain(all).chain(families(&programs).into_iter().map(of)).collect()
}

/// A Markdown table of geometric means.
pub fn by_family(rows: &[Row]) -> String {
    let mut text = "| family | kernels | instructions / ROCm | registers / ROCm | over 1.1 × ROCm + 3 | more scratch | instructions / libclc |\n\
                    |---|--:|--:|--:|--:|--:|--:|\n".to_string();
    for (family, rows) in groups(rows) {
        let ratio = |peer, measure| mean(&rows, peer, measure).map_or("-".into(), |ratio| format!("{ratio:.3}"));
        let count = |test: fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
        writeln!(
            text,
            "| {family} | {} | {} | {} | {} | {} | {} |",
            rows.iter().filter(|row| row.gpu == rows[0].gpu).count(),
            ratio(|row| row.rocm, |cost| cost.instructions),
            ratio(|row| row.rocm, |cost| cost.registers),
            count(Row::is_too_long),
            count(Row::gains_scratch),
            ratio(|row| row.libclc, |cost| cost.instructions),
        )
        .unwrap();
    }
    text
}
