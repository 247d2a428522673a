//! How far a long launch has come.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A launch that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

const STYLE: &str = "{bar:40} {human_pos} of {human_len} groups, {eta} left";

/// A bar on standard error, if that is a terminal. Dropping it clears the line.
pub struct Progress {
    groups: u64,
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(groups: u64) -> Progress {
        Progress {
            groups,
            start: Instant::now(),
            bar: OnceLock::new(),
        }
    }

    pub fn show(&self, ended: u64) {
        if self.start.elapsed() < PATIENCE {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template(STYLE).expect("the template is valid");
            let bar = ProgressBar::new(self.groups).with_style(style);
            bar.with_position(ended)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(ended);
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn make_way(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
