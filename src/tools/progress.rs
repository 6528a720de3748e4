//! Telling the user how a long job is going, on standard error.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// Where standard error is a log, a job says nothing until it has taken this long, and then speaks no more often.
const LINE_INTERVAL: Duration = Duration::from_secs(30);

/// A bar on a terminal, and now and then a line anywhere else. It clears itself when dropped.
pub struct ProgressDisplay {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl ProgressDisplay {
    /// With a `length` it shows the share done and the time left.
    pub fn new(length: Option<u64>) -> Self {
        let (bar, template) = match length {
            Some(length) => (ProgressBar::new(length), "{wide_bar} {percent:>3}% {msg:6} {elapsed} gone, {eta} left"),
            None => (ProgressBar::no_length(), "{elapsed} gone, {wide_msg}"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.tick();
        Self { bar, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, amount: u64, message: String) {
        self.bar.inc(amount);
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if self.bar.is_hidden() && last_line.elapsed() >= LINE_INTERVAL {
            *last_line = Instant::now();
            let (gone, done) = (self.bar.elapsed(), self.bar.position().max(1) as f64);
            let outlook = self.bar.length().map_or_else(String::new, |length| {
                let left = HumanDuration(gone.mul_f64((length as f64 / done - 1.0).max(0.0)));
                format!(", {:.0}% done, {left} left", 100.0 * done / length as f64)
            });
            let _ = writeln!(io::stderr(), "{} s gone{outlook}: {message}", gone.as_secs());
        }
        self.bar.set_message(message);
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
