//! The CPU model cannot see poison, so the IR is searched for everything that could make some.

use std::collections::HashMap;

use crate::abi::disassemble;
use crate::assert_none;
use crate::support::library_dir;

const PROMISES: [&str; 10] = ["nsw", "nuw", "exact", "disjoint", "nneg", "samesign", "nnan", "ninf", "fast", "undef"];

fn words(line: &str) -> Vec<&str> {
    line.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).collect()
}

/// The instructions of one function that may give poison for some argument.
fn suspects(function: &str) -> Vec<String> {
    let lines: Vec<Vec<&str>> = function.lines().skip(1).map(words).filter(|words| words.len() > 2).collect();
    let opcodes: HashMap<&str, &str> = lines.iter().filter(|it| it[1] == "=").map(|it| (it[0], it[2])).collect();
    let is_bounded = |operand: &str| !operand.starts_with('%') || opcodes.get(operand) == Some(&"and");
    let is_suspect = |words: &&Vec<&str>| {
        let (operation, last) = (if words[1] == "=" { &words[2..] } else { &words[..] }, words[words.len() - 1]);
        let has = |test: &dyn Fn(&str) -> bool| operation.iter().any(|word| test(word));
        let by_operation = match operation[0] {
            "shl" | "lshr" | "ashr" | "extractelement" => !is_bounded(last),
            // A vector is built lane by lane, from a blank one.
            "insertelement" => return !is_bounded(last) || operation[5..].contains(&"poison"),
            "freeze" => return false,
            _ => {
                last == "true"
                    && has(&|word| ["@llvm.ctlz", "@llvm.cttz", "@llvm.abs"].iter().any(|it| word.starts_with(it)))
            }
        };
        let is_raw_cast = |word: &str| matches!(opcodes.get(word), Some(&("fptosi" | "fptoui")));
        by_operation || has(&|word| word == "poison" || PROMISES.contains(&word) || is_raw_cast(word))
    };
    lines.iter().filter(is_suspect).map(|words| words.join(" ")).collect()
}

#[test]
fn no_instruction_can_give_poison() {
    for file in ["opencl.bc", "ocml.bc", "ockl.bc", "oclc_isa_version_700.bc", "oclc_isa_version_1100.bc"] {
        let ir = disassemble(&library_dir().join(file));
        let functions = ir.split("\ndefine ").skip(1).filter_map(|rest| rest.split("\n}").next());
        let named = |function: &str| {
            let head = function.lines().next().unwrap();
            suspects(function).iter().map(|line| format!("{head} {line}")).collect::<Vec<_>>()
        };
        assert_none("instructions may give poison", functions.flat_map(named).collect());
    }
}

#[test]
fn the_search_finds_each_source() {
    for source in [
        "%2 = add nsw i32 %0, 1",
        "%2 = shl i32 1, %0",
        "%2 = fptosi float %0 to i32\n ret i32 %2",
        "%2 = call i32 @llvm.ctlz.i32(i32 %0, i1 true)",
        "%2 = extractelement <2 x i32> %0, i32 %1",
        "%2 = insertelement <2 x i32> %0, i32 poison, i32 0",
        "ret i32 undef",
    ] {
        assert_eq!(suspects(&format!("@f\n{source}")).len(), 1, "{source}");
    }
}
