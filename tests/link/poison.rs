//! The CPU model cannot see poison, so the IR is searched for the instructions that make some from
//! a value.
//!
//! Three promises are not checked, since they are about memory and not about values:
//! - `inbounds` on an address. The model faults on an access outside its allocation.
//! - `!noundef` on a load of what the runtime has written.
//! - `!range` on a load of a group's size, which the runtime keeps within 1024. Anywhere else it
//!   is a suspect.

use std::collections::HashMap;

use crate::abi::{disassemble, split_outermost};
use crate::assert_none;
use crate::support::{library_dir, software_library_dir};

const PROMISES: [&str; 11] = [
    "nsw", "nuw", "nusw", "exact", "disjoint", "nneg", "samesign", "nnan", "ninf", "fast", "undef",
];

/// With `i1 true`, these give poison for zero or for the least integer.
const PARTIAL_INTRINSICS: [&str; 3] = ["@llvm.ctlz.", "@llvm.cttz.", "@llvm.abs."];

/// One line of a function.
struct Instruction<'a> {
    /// From the opcode on.
    text: &'a str,
    opcode: &'a str,
    /// What commas divide. The first has the opcode too.
    operands: Vec<&'a str>,
}

impl<'a> Instruction<'a> {
    /// With the name of its result, if it has one.
    fn parse(line: &'a str) -> (Option<&'a str>, Self) {
        let line = line.trim();
        let (name, text) = line
            .split_once(" = ")
            .map_or((None, line), |(name, text)| (Some(name), text));
        (
            name,
            Instruction {
                text,
                opcode: text.split(' ').next().unwrap(),
                operands: split_outermost(text, ','),
            },
        )
    }

    /// The lanes and the bits of the first operand's type.
    fn shape(&self) -> (u64, u64) {
        let mut numbers =
            words(self.operands[0]).filter_map(|word| word.trim_start_matches('i').parse().ok());
        let is_vector = self.operands[0]
            .split(' ')
            .nth(1)
            .is_some_and(|ty| ty.starts_with('<'));
        let lanes = if is_vector {
            numbers.next().unwrap()
        } else {
            1
        };
        (lanes, numbers.next().unwrap_or(0))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '(', ')', '<', '>'])
        .filter(|word| !word.is_empty())
}

/// The instructions of a function, by the names of their results.
struct Definitions<'a>(HashMap<&'a str, &'a Instruction<'a>>);

impl Definitions<'_> {
    /// Whether each lane of `operand` is a constant below `limit`, or has been masked with one.
    fn is_below(&self, operand: &str, limit: u64) -> bool {
        let is_small = |word: &str| {
            word.parse::<i128>()
                .map_or(true, |lane| (0..limit.into()).contains(&lane))
        };
        match words(operand).find(|word| word.starts_with('%')) {
            None => words(operand).all(is_small),
            Some(name) => self
                .0
                .get(name)
                .is_some_and(|it| it.opcode == "and" && self.is_below(it.operands[1], limit)),
        }
    }

    /// Only `freeze` may use the result of such a cast.
    fn is_raw_cast(&self, name: &str) -> bool {
        self.0
            .get(name)
            .is_some_and(|it| matches!(it.opcode, "fptosi" | "fptoui"))
    }

    fn may_give_poison(&self, instruction: &Instruction) -> bool {
        let Instruction {
            text,
            opcode,
            ref operands,
        } = *instruction;
        let is_out_of_range = match opcode {
            "freeze" => return false,
            "shl" | "lshr" | "ashr" => !self.is_below(operands[1], instruction.shape().1),
            "extractelement" => !self.is_below(operands[1], instruction.shape().0),
            "insertelement" => !self.is_below(operands[2], instruction.shape().0),
            _ => {
                text.contains("i1 true")
                    && PARTIAL_INTRINSICS.iter().any(|name| text.contains(name))
            }
        };
        // A vector is built lane by lane, from a blank one.
        let blank = usize::from(opcode == "insertelement");
        let has_poison = operands
            .iter()
            .skip(blank)
            .any(|operand| words(operand).any(|word| word == "poison"));
        let reads_group_size = text.starts_with("load i16, ptr addrspace(4)");
        let promises_range =
            (text.contains("!range") || text.contains(" range(")) && !reads_group_size;
        let promises = words(text).any(|word| PROMISES.contains(&word) || self.is_raw_cast(word));
        is_out_of_range || has_poison || promises_range || promises
    }
}

/// The instructions of one function that may give poison for some argument.
fn suspects(function: &str) -> Vec<&str> {
    let lines: Vec<_> = function.lines().skip(1).map(Instruction::parse).collect();
    let definitions = Definitions(
        lines
            .iter()
            .filter_map(|(name, it)| Some(((*name)?, it)))
            .collect(),
    );
    lines
        .iter()
        .filter(|(_, it)| definitions.may_give_poison(it))
        .map(|(_, it)| it.text)
        .collect()
}

#[test]
fn no_instruction_can_give_poison() {
    let plain = [
        "opencl.bc",
        "asanrtl.bc",
        "ocml.bc",
        "ockl.bc",
        "oclc_isa_version_700.bc",
        "oclc_isa_version_90a.bc",
        "oclc_isa_version_1100.bc",
        "oclc_isa_version_1250.bc",
    ]
    .map(|name| library_dir().join(name));
    let with_software_images = ["oclc_isa_version_942.bc", "oclc_isa_version_1250.bc"]
        .map(|name| software_library_dir().join(name));
    for file in plain.iter().chain(&with_software_images) {
        let ir = disassemble(file);
        let functions = ir
            .split("\ndefine ")
            .skip(1)
            .filter_map(|rest| rest.split("\n}").next());
        let named = |function: &str| {
            let head = function.lines().next().unwrap();
            suspects(function)
                .iter()
                .map(|line| format!("{head} {line}"))
                .collect::<Vec<_>>()
        };
        assert_none(
            "instructions may give poison",
            functions.flat_map(named).collect(),
        );
    }
}

#[test]
fn the_search_finds_each_source() {
    for source in [
        "%2 = add nsw i32 %0, 1",
        "%2 = shl i32 1, %0",
        "%2 = shl i32 %0, 32",
        "%2 = and i32 %0, 63\n %3 = shl i32 1, %2",
        "%2 = and i32 %0, -32\n %3 = lshr i32 1, %2",
        "%2 = and i32 %0, %1\n %3 = ashr i32 1, %2",
        "%2 = and <2 x i8> %0, splat (i8 15)\n %3 = shl <2 x i8> %1, %2",
        "%2 = shl <2 x i8> %0, <i8 8, i8 1>",
        "%2 = fptosi float %0 to i32\n ret i32 %2",
        "%2 = call i32 @llvm.ctlz.i32(i32 %0, i1 true) #1",
        "%2 = extractelement <2 x i32> %0, i32 %1",
        "%2 = and i32 %1, 3\n %3 = extractelement <3 x float> %0, i32 %2",
        "%2 = insertelement <2 x i32> poison, i32 %0, i32 2",
        "%2 = insertelement <2 x i32> %0, i32 poison, i32 0",
        "%2 = load i32, ptr %0, align 4, !range !1",
        "ret i32 undef",
    ] {
        assert_eq!(suspects(&format!("@f\n{source}")).len(), 1, "{source}");
    }
}
