//! The path that a wave takes through a listing.
//!
//! Only the integer instructions that decide branches are worked out. The result of any other is
//! unknown, and a branch on something unknown is an error, so a path is never guessed.

use std::collections::HashMap;

use super::registers::Registers;
use crate::listing::is_work;

/// Where a kernel finds its arguments.
pub const ARGUMENTS: u64 = 0x1000;

/// A path that is longer is taken for a loop without end.
const LONGEST: usize = 10_000;

/// The words that a kernel can know, by their addresses.
pub type Words = HashMap<u64, u32>;

#[derive(Debug, Default)]
pub struct Path<'a> {
    /// Without waits and scheduling hints.
    pub instructions: Vec<&'a str>,
    pub calls: usize,
}

impl Path<'_> {
    /// Whether all lanes stay together.
    pub fn is_uniform(&self) -> bool {
        let masks_lanes = |line: &&str| {
            let Instruction { name, operands } = Instruction::parse(line);
            name.contains("saveexec")
                || name.starts_with("v_cmpx")
                || operands.first().is_some_and(|it| it.starts_with("exec"))
        };
        !self.instructions.iter().any(masks_lanes)
    }
}

struct Instruction<'a> {
    name: &'a str,
    /// Modifiers such as `offset:4` come last.
    operands: Vec<&'a str>,
}

impl<'a> Instruction<'a> {
    fn parse(line: &'a str) -> Self {
        let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
        let name = words.next().unwrap();
        Instruction {
            name: name.trim_end_matches("_e32").trim_end_matches("_e64"),
            operands: words.collect(),
        }
    }

    /// What is done, and to which type: `s_add_co_i32` has `add_co` and `i32`.
    fn operation(&self) -> (&'a str, &'a str) {
        let name = self.name[2..].trim_start_matches("dual_");
        name.rsplit_once('_').unwrap_or((name, ""))
    }
}

/// The low bits of `value` as an integer of type `ty`, such as `i32`.
fn typed(value: u64, ty: &str) -> Option<i128> {
    let unused = 64 - ty.get(1..)?.parse::<u32>().ok().filter(|&it| it <= 64)?;
    match &ty[..1] {
        "i" => Some(((value << unused) as i64 >> unused).into()),
        "u" | "b" => Some((value << unused >> unused).into()),
        _ => None,
    }
}

fn compare(relation: &str, a: i128, b: i128) -> Option<bool> {
    Some(match relation {
        "eq" => a == b,
        "lg" | "ne" => a != b,
        "lt" => a < b,
        "le" => a <= b,
        "gt" => a > b,
        "ge" => a >= b,
        _ => return None,
    })
}

fn arithmetic(operation: &str, a: Option<i128>, b: Option<i128>) -> Option<i128> {
    Some(match operation {
        "mov" | "readlane" | "readfirstlane" => a?,
        "bcnt1_i32" => a?.count_ones().into(),
        "ff1_i32" | "ctz_i32" if a? == 0 => -1,
        "ff1_i32" | "ctz_i32" => a?.trailing_zeros().into(),
        "not" => !a?,
        "and" if a == Some(0) || b == Some(0) => 0,
        "and" => a? & b?,
        "andn2" | "and_not1" => a? & !b?,
        "or" => a? | b?,
        "orn2" | "or_not1" => a? | !b?,
        "xor" => a? ^ b?,
        "add" | "add_co" | "add_nc" => a? + b?,
        "sub" | "sub_co" | "sub_nc" => a? - b?,
        "mul" => a?.wrapping_mul(b?),
        "min" => a?.min(b?),
        "max" => a?.max(b?),
        "lshl" => a? << (b? & 63),
        "lshr" | "ashr" => a? >> (b? & 63),
        "lshlrev" => b? << (a? & 63),
        "lshrrev" => b? >> (a? & 63),
        "lshl1_add" => (a? << 1) + b?,
        "lshl2_add" => (a? << 2) + b?,
        "lshl3_add" => (a? << 3) + b?,
        "lshl4_add" => (a? << 4) + b?,
        _ => return None,
    })
}

/// The parts of a vector operation with three operands.
fn two_steps(operation: &str) -> Option<[&'static str; 2]> {
    Some(match operation {
        "lshl_or" => ["lshl", "or"],
        "lshl_add" => ["lshl", "add"],
        "and_or" => ["and", "or"],
        "or3" => ["or", "or"],
        _ => return None,
    })
}

/// The scalar operations that leave the condition code alone, but for those on floats.
const KEEP_SCC: [&str; 14] = [
    "mov", "movk", "cselect", "mul", "mulk", "mul_hi", "add_nc", "sub_nc", "brev", "bfm",
    "ff1_i32", "ctz_i32", "getpc", "get_pc",
];

/// The scalar operations whose condition code tells whether the result is not zero.
const TEST_RESULT: [&str; 13] = [
    "bcnt1_i32",
    "not",
    "and",
    "andn2",
    "and_not1",
    "or",
    "orn2",
    "or_not1",
    "xor",
    "lshl",
    "lshr",
    "ashr",
    "bfe",
];

struct Wave<'a> {
    registers: Registers,
    memory: &'a Words,
    /// The name of the whole condition register, which depends on the lanes of a wave.
    vcc: &'static str,
}

impl Wave<'_> {
    fn operand(&self, instruction: &Instruction, index: usize) -> Option<i128> {
        let value = self.registers.get(instruction.operands.get(index)?)?;
        typed(value, instruction.operation().1)
    }

    fn load(&mut self, instruction: &Instruction) {
        let part = |operand: &&str| self.registers.get(operand.trim_start_matches("offset:"));
        let parts = instruction.operands[1..].iter().filter(|it| **it != "nv");
        let address = parts.map(part).sum::<Option<u64>>();
        let ty = instruction.operation().1;
        self.registers.fill(instruction.operands[0], |index| {
            let address = address? + 4 * index;
            let word = self.memory.get(&(address & !3))? >> (8 * (address & 3));
            match ty {
                "u8" | "i8" | "u16" | "i16" => Some(typed(word.into(), ty)? as u32),
                _ => Some(word),
            }
        });
    }

    fn scalar(&mut self, instruction: &Instruction) {
        let (operation, ty) = instruction.operation();
        let [first, a, b] = [0, 1, 2].map(|index| self.operand(instruction, index));
        // The constant of an instruction that ends in `k` has 16 bits.
        let short = || typed(a? as u64, if ty == "i32" { "i16" } else { "u16" });
        let scc = &mut self.registers.scc;
        let result = match operation.split_once('_').unwrap_or((operation, "")) {
            ("cmp", relation) => return *scc = (|| compare(relation, first?, a?))(),
            ("cmpk", relation) => return *scc = (|| compare(relation, first?, short()?))(),
            ("bitcmp0" | "bitcmp1", _) => {
                let wanted = i128::from(operation == "bitcmp1");
                return *scc = (|| Some(first? >> a? & 1 == wanted))();
            }
            ("cselect", _) => scc.and_then(|scc| if scc { a } else { b }),
            ("movk", _) => short(),
            ("addk", _) => arithmetic("add", first, short()),
            ("bfe", _) if ty == "u32" => (|| Some(a? >> (b? & 31) & ((1 << (b? >> 16)) - 1)))(),
            ("pack", "ll_b32") => (|| Some(a? | b? << 16))(),
            ("brev", _) if ty == "b32" => a.map(|a| (a as u32).reverse_bits().into()),
            _ => arithmetic(operation, a, b),
        };
        let result =
            result.and_then(|result| typed(result as u64, ty.replace("16", "32").as_str()));
        let is_conversion = ["cvt", "pack", "sext"].map(|it| operation.starts_with(it));
        if TEST_RESULT.contains(&operation) {
            *scc = result.map(|result| result != 0);
        } else if !(KEEP_SCC.contains(&operation)
            || ty.starts_with('f')
            || is_conversion.contains(&true))
        {
            *scc = None;
        }
        if let Some(destination) = instruction.operands.first() {
            self.registers.set(destination, result.map(|it| it as u64));
        }
    }

    /// The operands that a vector instruction writes, and their values.
    fn vector<'a>(&self, instruction: &Instruction<'a>) -> Vec<(&'a str, Option<u64>)> {
        let (operation, _) = instruction.operation();
        let operands = &instruction.operands;
        let [a, b, c] = [1, 2, 3].map(|index| self.operand(instruction, index));
        let result = if let Some(relation) = operation.strip_prefix("cmp_") {
            (|| compare(relation, a?, b?))().map(|holds| -i128::from(holds))
        } else if operation == "cndmask" {
            let mask = self.registers.get(operands.get(3).unwrap_or(&self.vcc));
            mask.and_then(|mask| if mask == 0 { a } else { b })
        } else if operation.contains("_co") || operation.starts_with("mad_u64") {
            // The second operand is the carry.
            return vec![(operands[0], None), (operands[1], None)];
        } else if let Some([inner, outer]) = two_steps(operation) {
            arithmetic(outer, arithmetic(inner, a, b), c)
        } else {
            arithmetic(operation, a, b)
        };
        let written = operands.first().map(|&it| (it, result.map(|it| it as u64)));
        written.into_iter().collect()
    }

    fn execute(&mut self, line: &str) {
        let instruction = Instruction::parse(line);
        if instruction.name.starts_with("s_load") {
            self.load(&instruction);
        } else if instruction.name.starts_with("s_") {
            self.scalar(&instruction);
        } else if instruction.name.starts_with("v_") {
            // Both halves of a dual instruction read before either writes.
            let halves = line.split("::").map(Instruction::parse);
            let writes: Vec<_> = halves.flat_map(|half| self.vector(&half)).collect();
            for (operand, value) in writes {
                self.registers.set(operand, value);
            }
        } else if instruction.name.contains("_load") {
            self.registers.set(instruction.operands[0], None);
        }
    }

    /// Whether a branch on `condition` is taken. Where lanes part, a wave runs both sides.
    fn takes(&self, condition: &str) -> Option<bool> {
        match condition {
            "scc0" => self.registers.scc.map(|scc| !scc),
            "scc1" => self.registers.scc,
            "vccz" => Some(self.registers.get(self.vcc)? == 0),
            "vccnz" => Some(self.registers.get(self.vcc)? != 0),
            "execz" => Some(false),
            "execnz" => Some(true),
            _ => None,
        }
    }
}

/// The registers that hold the address of the arguments when the first kernel in `lines` starts.
fn argument_registers(lines: &[&str]) -> String {
    let end = lines.iter().position(|&line| line == ".end_amdhsa_kernel");
    let lines = &lines[..end.unwrap()];
    let earlier = [
        ("private_segment_buffer", 4),
        ("dispatch_ptr", 2),
        ("queue_ptr", 2),
    ];
    let is_passed = |name| lines.contains(&&*format!(".amdhsa_user_sgpr_{name} 1"));
    let passed = earlier.into_iter().filter(|row| is_passed(row.0));
    let first: u32 = passed.map(|row| row.1).sum();
    format!("s[{first}:{}]", first + 1)
}

/// The function that the last of `path`'s relocations names. A call goes through registers.
fn callee<'a>(listing: &str, path: &Path<'a>) -> &'a str {
    let words = path.instructions.iter().flat_map(|line| line.split(' '));
    let mut symbols = words.filter_map(|word| Some(word.split_once("@rel")?.0));
    let is_function = |symbol: &&str| listing.contains(&format!("{symbol},@function"));
    symbols.rfind(is_function).unwrap()
}

/// The path through `kernel` and what it calls. It panics at a branch that `memory` does not decide.
pub fn follow<'a>(listing: &'a str, kernel: &str, memory: &Words) -> Path<'a> {
    let without_comment = |line: &'a str| line.split(';').next().unwrap().trim();
    let lines: Vec<&str> = listing.lines().map(without_comment).collect();
    let after = |label: &str| {
        let is_label = |line: &&str| line.strip_suffix(':') == Some(label);
        lines.iter().position(is_label).unwrap() + 1
    };
    let has_32_lanes = listing.contains(".wavefront_size: 32");
    let mut wave = Wave {
        registers: Registers::default(),
        memory,
        vcc: if has_32_lanes { "vcc_lo" } else { "vcc" },
    };
    let mut next = after(kernel);
    let arguments = argument_registers(&lines[next..]);
    wave.registers.set(&arguments, Some(ARGUMENTS));

    let mut path = Path::default();
    let mut returns = Vec::new();
    while path.instructions.len() < LONGEST {
        let line = lines[next];
        next += 1;
        if !is_work(line) {
            continue;
        }
        path.instructions.push(line);
        let Instruction { name, operands } = Instruction::parse(line);
        match (name, name.strip_prefix("s_cbranch_")) {
            ("s_endpgm", _) => return path,
            ("s_branch", _) => next = after(operands[0]),
            ("s_swappc_b64" | "s_swap_pc_i64", _) => {
                path.calls += 1;
                returns.push(next);
                next = after(callee(listing, &path));
            }
            ("s_setpc_b64" | "s_set_pc_i64", _) => next = returns.pop().unwrap(),
            (_, Some(condition)) => match wave.takes(condition) {
                Some(true) => next = after(operands[0]),
                Some(false) => {}
                None => {
                    let path = path.instructions.join("\n");
                    panic!("the last branch of this path through {kernel} is not decided:\n{path}")
                }
            },
            _ => wave.execute(line),
        }
    }
    panic!("the path through {kernel} has no end");
}
