//! Tests that need a process of their own: to change a setting, or to see what the driver prints.

use std::cell::Cell;
use std::env;
use std::process::{Command, exit};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::support::process::{Finished, run};

const CHILD: &str = "GCNLIB_TEST_CHILD";

/// The child prints this, since one that runs no test succeeds too.
const MARKER: &str = "the child has reached its body";

thread_local! {
    /// How often this thread's test has called [`isolated`]. It tells a child which call is its own.
    static CALLS: Cell<u32> = const { Cell::new(0) };
}

/// Runs the calling test again in a child, as far as this call and then `body`, with `settings` in
/// its environment. A test can call this several times.
#[track_caller]
pub fn isolated(settings: &[(&str, &str)], body: impl FnOnce()) -> Option<Finished> {
    let wanted = CALLS.replace(CALLS.get() + 1).to_string();
    match env::var(CHILD) {
        Ok(chosen) if chosen == wanted => {
            println!("{MARKER}");
            body();
            exit(0)
        }
        Ok(_) => None,
        Err(_) => {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
            command.envs(settings.iter().copied()).env(CHILD, wanted);
            let child = run(&mut command).ok();
            assert!(
                child.text().contains(MARKER),
                "the child never reached its body: {}",
                child.text()
            );
            Some(child)
        }
    }
}

/// As [`isolated`], where the driver must say each of `phrases` on standard error, or with no
/// phrases nothing at all.
#[track_caller]
pub fn says(settings: &[(&str, &str)], phrases: &[&str], body: impl FnOnce()) {
    if let Some(Finished { stderr, .. }) = isolated(settings, body) {
        assert_eq!(stderr.is_empty(), phrases.is_empty(), "{stderr}");
        for phrase in phrases {
            assert!(stderr.contains(phrase), "no '{phrase}' in: {stderr}");
        }
    }
}

/// Runs `body` on a thread of its own, so that a hang fails the test.
#[track_caller]
pub fn ends_in_time(body: impl FnOnce() + Send + 'static) {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        body();
        sender.send(())
    });
    let end = receiver.recv_timeout(Duration::from_secs(120));
    assert_ne!(end, Err(RecvTimeoutError::Timeout), "it is still running");
    end.expect("it has panicked");
}
