//! Tests that need a process of their own: to change a setting, or to see what the driver prints.

use std::env;
use std::process::{Command, exit};
use std::thread;

use crate::process::{Finished, run};

const CHILD: &str = "GCNLIB_TEST_CHILD";

/// Runs the calling test again in a child, as far as this call and then `body`, with `settings` in
/// its environment. A test can call this several times, with different settings.
#[track_caller]
pub fn isolated(settings: &[(&str, &str)], body: impl FnOnce()) -> Option<Finished> {
    let wanted = format!("{settings:?}");
    match env::var(CHILD) {
        Ok(chosen) if chosen == wanted => {
            body();
            exit(0)
        }
        Ok(_) => None,
        Err(_) => {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
            command.envs(settings.iter().copied()).env(CHILD, wanted);
            Some(run(&mut command).ok())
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
