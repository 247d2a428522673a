//! What `gcnlib run` shows on a terminal.

use std::io::Read;
use std::process::Stdio;

use bstr::ByteSlice;

use crate::sandbox::Sandbox;

#[test]
#[ignore = "it depends on timing: run ./x test-long"]
fn the_bar_ticks_before_any_group_has_ended() {
    let sandbox = Sandbox::new();
    sandbox.write("k.cl", "kernel void k(global long *x) { while (++*x) {} }");
    // `script` gives the command a pseudo-terminal, which hangs up when `script` ends.
    let run = "timeout --foreground 60 gcnlib run k.cl --global 1 0";
    let mut command = sandbox.command(&format!("exec script -qfc '{run}' /dev/null"));
    command
        .env("TERM", "xterm")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut terminal = command.spawn().unwrap();
    let mut screen = terminal.stdout.take().unwrap();
    let has_ticked = |shown: &[u8]| shown.find_iter("0 of 1 groups in").count() >= 3;
    let (mut shown, mut chunk) = (Vec::new(), [0; 256]);
    while !has_ticked(&shown)
        && let Ok(length @ 1..) = screen.read(&mut chunk)
    {
        shown.extend(&chunk[..length]);
    }
    terminal.kill().and_then(|()| terminal.wait()).unwrap();
    assert!(has_ticked(&shown), "{}", shown.as_bstr());
}
