//! What an assembly listing costs.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Waits and scheduling hints, which do no work.
const IDLE: [&str; 8] = [
    "s_wait",
    "s_nop",
    "s_delay_alu",
    "s_clause",
    "s_code_end",
    "s_inst_prefetch",
    "s_set_inst_prefetch",
    "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)",
];

/// Whether `line`, which is trimmed and no label of a function, is an instruction that counts.
pub fn is_work(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_lowercase())
        && !IDLE.iter().any(|idle| line.starts_with(idle))
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// All that the kernel can reach.
    pub instructions: u32,
    pub registers: u32,
    pub scratch: u32,
    /// Whether it has a loop or a call, and so may run more instructions than it has.
    pub repeats: bool,
    /// By llvm-mca, where that was asked.
    pub cycles: Option<u32>,
}

#[derive(Default)]
struct Code<'a> {
    instructions: Vec<&'a str>,
    referenced: BTreeSet<&'a str>,
}

/// The code under each label of `text` that names a function or a variable.
fn symbols(text: &str) -> BTreeMap<&str, Code<'_>> {
    let mut symbols = BTreeMap::<&str, Code>::new();
    let mut current = "";
    for line in text.lines() {
        let line = line.split(';').next().unwrap_or(line).trim();
        let label = line
            .strip_suffix(':')
            .filter(|label| !label.starts_with(".L") || label.starts_with(".L_"));
        if let Some(label) = label {
            current = label;
            symbols.entry(label).or_default();
        } else if is_work(line) {
            // A reference is written `symbol@relocation`.
            let words = line.split([' ', ',']);
            let referenced = words.filter_map(|word| Some(word.split_once('@')?.0));
            let code = symbols.entry(current).or_default();
            code.instructions.push(line);
            code.referenced.extend(referenced);
        }
    }
    symbols
}

/// The instructions that `kernel` can reach, or `None` if something that it calls is undefined.
fn reach<'a>(symbols: &BTreeMap<&str, Code<'a>>, kernel: &'a str) -> Option<Vec<&'a str>> {
    let mut instructions = Vec::new();
    let mut seen = BTreeSet::from([kernel]);
    let mut queue = VecDeque::from([kernel]);
    while let Some(name) = queue.pop_front() {
        let code = match symbols.get(name) {
            None if name.starts_with(".L") => continue,
            code => code?,
        };
        instructions.extend(&code.instructions);
        queue.extend(code.referenced.iter().filter(|name| seen.insert(name)));
    }
    Some(instructions)
}

/// The instructions that each kernel can reach, or `None` if something that one calls is undefined.
pub fn reachable(listing: &str) -> Option<BTreeMap<&str, Vec<&str>>> {
    let text = listing.split(".amdgpu_metadata").next()?;
    let symbols = symbols(text);
    text.lines()
        .filter_map(|line| line.trim().strip_prefix(".amdhsa_kernel "))
        .map(|kernel| Some((kernel, reach(&symbols, kernel)?)))
        .collect()
}

/// The cost of each kernel, or `None` if something that one calls is undefined.
pub fn costs(listing: &str) -> Option<BTreeMap<String, Cost>> {
    let reachable = reachable(listing)?;
    // In the metadata, a kernel's own keys are indented by four, and `.name` comes before the two
    // that we want.
    let mut costs = BTreeMap::<String, Cost>::new();
    let mut kernel = "";
    for (key, value) in listing
        .lines()
        .filter_map(|line| line.strip_prefix("    .")?.split_once(':'))
    {
        let number = || value.trim().parse().unwrap();
        match key {
            "name" => kernel = value.trim(),
            "private_segment_fixed_size" => {
                costs.entry(kernel.into()).or_default().scratch = number()
            }
            "vgpr_count" => costs.entry(kernel.into()).or_default().registers = number(),
            _ => {}
        }
    }
    for (kernel, cost) in &mut costs {
        let body = listing
            .split_once(&format!("\n{kernel}:"))?
            .1
            .split(".Lfunc_end")
            .next()?;
        cost.repeats = body.contains("Loop Header") || body.contains("s_swappc");
        cost.instructions = reachable[kernel.as_str()].len() as u32;
    }
    Some(costs)
}
