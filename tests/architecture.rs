//! The code that the architecture page quotes is the real code.

const PAGE: &str = include_str!("../docs/architecture.md");
const QUOTED: &str = include_str!("../lib/builtins/vload.rs");

fn without_indentation(code: &str) -> String {
    let lines: Vec<_> = code.lines().map(str::trim).collect();
    lines.join("\n")
}

#[test]
fn the_example_is_in_the_source() {
    let (_, rest) = PAGE
        .split_once("```rust\n")
        .expect("the page has an example");
    let (example, _) = rest.split_once("```").unwrap();
    assert!(example.contains("lib.shared_overload("));
    assert!(without_indentation(QUOTED).contains(&without_indentation(example)));
}
