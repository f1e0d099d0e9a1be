//! A progress bar for the odds.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::odds::Monitor;

/// A run that ends sooner than this shows no progress bar.
const DELAY: Duration = Duration::from_millis(500);
/// How often the bar is updated.
const TICK: Duration = Duration::from_millis(100);
const BAR_STEPS: f32 = 1000.0;

/// Runs `work`, and shows a progress bar on standard error if that is a terminal and the work takes long.
pub fn with_progress<T>(work: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = &Monitor::default();
    if !std::io::stderr().is_terminal() {
        return work(monitor);
    }
    std::thread::scope(|scope| {
        // Nothing is ever sent. The sender is dropped when the work is done, and that wakes the bar's thread.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let is_still_working_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if is_still_working_after(DELAY) {
                let style = ProgressStyle::with_template("Working out the odds {wide_bar} {percent:>3}%");
                let bar = ProgressBar::new(BAR_STEPS as u64)
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                while is_still_working_after(TICK) {
                    bar.set_position((monitor.progress() * BAR_STEPS) as u64);
                }
                bar.finish_and_clear();
            }
        });
        work(monitor)
    })
}
