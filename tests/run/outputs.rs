//! No file is lost or left half-written.

use crate::files::{load, npy, with_kernel};
use crate::sandbox::{assert_same, tree};

const KERNEL: &str = r#"kernel void k(global const int *in, global int *out, int at) {
    printf("ran\n");
    out[at] = in[0];
}"#;

#[test]
fn outputs_are_checked_before_the_kernel_runs() {
    let sandbox = with_kernel(KERNEL);
    sandbox.write("in.npy", npy("'<i4'", "(1,)", &[7]));
    sandbox.ok("mkdir folder.npy && ln -s in.npy link.npy && touch kept.npy && chmod a-w kept.npy");
    let before = tree(&sandbox.path(""));
    for (flags, cause) in [
        (
            "--save out=none/a.npy",
            "cannot write none/a.npy: No such file",
        ),
        ("--save out=folder.npy", "not a regular file"),
        ("--save out=kept.npy", "read-only"),
        ("--save out=k.cl", "must end in .npy or .png"),
        ("--save out=a.png", "int32 of shape (1,) is no picture"),
        ("--save out=link.npy", "link.npy is the input of argument 1"),
        ("--save out=a.npy --save in=./a.npy", "written twice"),
        (
            "--save at=a.npy",
            "'at' is no buffer or image; those are in (1), out (2)",
        ),
        ("--print 0", "'0' is no buffer or image"),
    ] {
        let finished = sandbox.sh(&format!(
            "gcnlib run k.cl --global 1 in.npy zeros:1 0 {flags}"
        ));
        assert_eq!(
            (finished.status.code(), &*finished.text()),
            (Some(1), ""),
            "{flags}"
        );
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    }
    assert_same(&tree(&sandbox.path("")), &before);
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let sandbox = with_kernel(KERNEL);
    sandbox.write("a.npy", "earlier");
    sandbox.write("b.npy", "earlier");
    let before = tree(&sandbox.path(""));
    let run = "gcnlib run k.cl --global 1 7 zeros:100000 --save in=a.npy --save out=b.npy";
    sandbox.fails(&format!("{run} 100000"), &["ran\n", "out of bounds"]);
    sandbox.fails(&format!("ulimit -f 100; {run} 0"), &["cannot write b.npy"]);
    assert_same(&tree(&sandbox.path("")), &before);
}

#[test]
fn a_link_is_written_through_and_a_closed_pipe_loses_no_file() {
    let sandbox = with_kernel(KERNEL);
    sandbox.ok("touch real.npy && ln -s real.npy link.npy");
    sandbox.ok("gcnlib run k.cl --global 1 7 zeros:2 1 --save out=link.npy --print out | true");
    assert!(sandbox.path("link.npy").is_symlink());
    assert_eq!(load::<i32>(&sandbox, "real.npy").2, [0, 7]);
}

#[test]
fn output_that_cannot_be_written_is_a_failure_that_loses_no_file() {
    let sandbox = with_kernel(r#"kernel void k(global int *x) { printf("%100000d", *x = 7); }"#);
    let line = "gcnlib run k.cl --global 1 0 --save x=x.npy > /dev/full";
    sandbox.fails(line, &["cannot write to standard output"]);
    assert_eq!(load::<i32>(&sandbox, "x.npy").2, [7]);
}

#[test]
fn a_file_keeps_its_mode_and_a_dangling_link_gets_its_target() {
    let sandbox = with_kernel(KERNEL);
    sandbox.ok("touch old.npy && chmod 664 old.npy && mkdir in && ln -s loop.npy loop.npy");
    sandbox.ok("ln -s in/next.npy link.npy && ln -s new.npy in/next.npy");
    let run = "umask 022; gcnlib run k.cl --global 1 7 zeros:2 1";
    sandbox.ok(&format!("{run} --save in=old.npy --save out=link.npy"));
    let modes = sandbox.ok("stat -c %a old.npy in/new.npy").text();
    assert_eq!(modes, "664\n644\n");
    assert!(sandbox.path("link.npy").is_symlink());
    assert_eq!(load::<i32>(&sandbox, "in/new.npy").2, [0, 7]);
    sandbox.fails(&format!("{run} --save out=loop.npy"), &["symbolic links"]);
}
