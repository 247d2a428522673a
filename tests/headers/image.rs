//! `gcnlib/image.h`.

use crate::sandbox::Sandbox;
use crate::{CHECKOUT, STRICT, assert_checked};

#[test]
fn objects_have_the_documented_bytes_and_bad_descriptions_are_refused() {
    let finished = Sandbox::new().ok(&format!(
        "cc -std=c99 {STRICT} -I'{CHECKOUT}/include' '{CHECKOUT}/tests/headers/image.c' && ./a.out"
    ));
    assert_checked(&finished.text(), 1800);
}

#[test]
fn it_draws_no_warning_in_c_or_cpp() {
    let sandbox = Sandbox::new();
    sandbox.write("twice", "#include <gcnlib/image.h>\n".repeat(2));
    for compiler in [
        "clang-19 -x c -std=c99",
        "clang-22 -x c -std=c23",
        "clang-22 -x c++ -std=c++20 -Wold-style-cast",
        "c++ -x c++ -std=c++11 -Wold-style-cast",
    ] {
        sandbox.ok(&format!(
            "{compiler} {STRICT} -I'{CHECKOUT}/include' -fsyntax-only twice"
        ));
    }
}
