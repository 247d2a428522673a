//! How far a long launch has come.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A launch that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

const TICK: Duration = Duration::from_millis(200);

const STYLE: &str = "{bar:30} {human_pos} of {human_len} groups in {elapsed}{msg}";

/// A bar on standard error, if that is a terminal. Dropping it clears the line.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws, since no group may end for a long time. It stops when the sender goes.
    timer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn new(groups: u64) -> Progress {
        let style = ProgressStyle::with_template(STYLE).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(groups), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style);
        let (running, stop) = mpsc::channel();
        let drawn = bar.clone();
        let thread = thread::Builder::new().spawn(move || draw(&drawn, &stop));
        let timer = thread.ok().map(|thread| (running, thread));
        Progress { bar, timer }
    }

    pub fn show(&self, ended: u64) {
        self.bar.set_position(ended);
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn make_way(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.timer.take() {
            drop(running);
            _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

fn draw(bar: &ProgressBar, stop: &Receiver<()>) {
    let outlasts = |time| stop.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !outlasts(PATIENCE) {
        return;
    }
    bar.set_draw_target(ProgressDrawTarget::stderr());
    while outlasts(TICK) {
        bar.set_message(match bar.position() {
            0 => String::new(),
            _ => format!(", {:#} left", HumanDuration(bar.eta())),
        });
    }
}
