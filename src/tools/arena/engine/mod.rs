//! Any UCI engine, run as a subprocess and trusted in nothing.

mod client;
mod connection;
mod declarations;
mod evaluation;
#[cfg_attr(not(unix), path = "threaded_pipes.rs")]
mod pipes;
mod process;
mod watchdog;

use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use client::Client;
pub use evaluation::ReportedScore;
pub use watchdog::{WATCHDOG_FLAG, Watchdog, run_watchdog};

use super::clock::Allowance;
use crate::chess::Variant;

/// How to start an engine, and what it may spend on a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EngineSettings {
    /// Empty until the engine has been asked, unless the user chose one.
    pub name: String,
    pub command: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub error_log: Option<PathBuf>,
    /// Lines to send before `uci`.
    pub first_lines: Vec<String>,
    /// Names and values. A button has no value.
    pub options: Vec<(String, Option<String>)>,
    pub allowance: Allowance,
    pub restarts_each_game: bool,
    pub scores_for_white: bool,
    pub debug_mode: bool,
    /// Multiplies the waits after which the engine counts as hung.
    pub timeout_scale: f64,
}

/// What all the engines of a match share.
#[derive(Clone, Copy)]
pub struct EngineHost<'a> {
    pub variant: Variant,
    /// Once set, every wait for an engine ends.
    pub stop: &'a AtomicBool,
    pub watchdog: &'a Watchdog,
    /// Is given every line to or from an engine.
    pub trace: Option<&'a (dyn Fn(String) + Sync)>,
}

/// Something an engine did that loses the game. Each message reads on from the engine's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// By how much, if the move ever came.
    #[error("loses on time: {}", .0.map_or("hangs, and ignores stop".into(), |late| format!("{late:.1?} late")))]
    Overstepped(Option<Duration>),
    #[error("makes an illegal move: {0}")]
    IllegalMove(String),
    #[error("disconnects: {0}")]
    Disconnected(String),
    #[error("stalls: {0}")]
    Stalled(String),
    #[error("floods its output: {0}")]
    Flooded(String),
}

/// Why an engine gave no answer. Each message reads on from the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("cannot be started: {0}")]
    Launch(io::Error),
    #[error("does not play {0}: {1}")]
    LacksVariant(Variant, &'static str),
    #[error("was interrupted")]
    Stopped,
}

/// An engine's words, made short and safe to print.
fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|letter| if letter.is_control() { '?' } else { letter }).collect()
}
