//! Ctrl-C, for the commands that save their work before they end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;

use crate::engine::host::Host;

static IS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Also a host, whose searches it ends.
pub struct CtrlC(pub &'static AtomicBool);

impl CtrlC {
    /// The exit status that shells give to a program that it ended.
    pub const STATUS: u8 = 130;

    pub fn catch() -> anyhow::Result<Self> {
        ctrlc::set_handler(|| IS_PRESSED.store(true, Relaxed)).context("cannot catch Ctrl-C")?;
        Ok(Self(&IS_PRESSED))
    }
}

impl Host for CtrlC {
    fn is_interrupted(&self) -> bool {
        self.0.load(Relaxed)
    }
}
