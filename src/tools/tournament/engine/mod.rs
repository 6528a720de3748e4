//! Any UCI or XBoard engine, run as a subprocess and trusted in nothing.

mod client;
mod command;
mod connection;
mod declarations;
mod driver;
mod edit;
mod error_output;
mod features;
mod moves;
#[cfg_attr(not(unix), path = "threaded_pipes.rs")]
mod pipes;
mod process;
mod process_group;
mod score;
#[cfg(test)]
mod tests;
mod uci;
mod xboard;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use client::{Client, Reply};
pub use command::{program_file, split_words};
pub use connection::{Connection, FLUSH_ADVICE};
pub use declarations::Declarations;
pub use driver::Turn;
pub use edit::edit_route;
pub use moves::{is_uci_form, variant_hint, why_refused};
pub use process_group::{WATCHDOG_FLAG, Watchdog, run_watchdog};
pub use score::{COUNTERS, ReportedScore};
pub use uci::{position_command, uci_handshake};

use super::time_control::TimeControl;
use crate::chess::Variant;

const VARIANT_PATH_OPTION: &str = "VariantPath";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ProtocolName {
    #[default]
    Uci,
    #[value(name = "xboard")]
    XBoard,
}

/// How to start an engine, and what it may spend on a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EngineSettings {
    /// Empty until the engine has been asked, unless the user chose one.
    pub name: String,
    pub command: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub error_log: Option<PathBuf>,
    /// The `engines.json` that these settings came from.
    pub source: Option<PathBuf>,
    pub protocol: ProtocolName,
    /// Lines to send before the protocol's first.
    pub first_lines: Vec<String>,
    /// Names and values. A button has no value.
    pub options: Vec<(String, Option<String>)>,
    /// Those that `engines.json` sets to empty text. They are kept apart, as they are no part of a match's fingerprint.
    pub blank_options: Vec<String>,
    /// The file of variants, for an engine that has the option `VariantPath`.
    pub variant_path: Option<PathBuf>,
    pub time_control: TimeControl,
    /// A Polyglot book that moves for the engine, and for how many full moves at most.
    pub book: Option<PathBuf>,
    pub book_depth: Option<u32>,
    pub ponders: bool,
    pub restarts_each_game: bool,
    pub scores_for_white: bool,
    pub debug_mode: bool,
    /// Multiplies the waits after which the engine counts as hung.
    pub timeout_scale: f64,
}

impl EngineSettings {
    /// For a program and its arguments.
    pub fn of_command(words: &[String]) -> Self {
        let (command, arguments) =
            (words.first().cloned().unwrap_or_default(), words.iter().skip(1).cloned().collect());
        Self { command, arguments, timeout_scale: 1.0, ..Self::default() }
    }

    /// The name and value of each option to send to an engine that has `declared` its own.
    fn options_to_send(&self, declared: &Declarations) -> Vec<(&str, Option<&str>)> {
        let blank = self.blank_options.iter().map(|name| (name.as_str(), Some("")));
        let mut options =
            Vec::from_iter(blank.chain(self.options.iter().map(|(name, value)| (name.as_str(), value.as_deref()))));
        let is_wanted = declared.option(VARIANT_PATH_OPTION).is_some()
            && !options.iter().any(|(name, _)| name.eq_ignore_ascii_case(VARIANT_PATH_OPTION));
        if let Some(path) =
            self.variant_path.as_deref().and_then(Path::to_str).filter(|path| is_wanted && !path.contains('\n'))
        {
            options.insert(0, (VARIANT_PATH_OPTION, Some(path)));
        }
        options
    }

    /// What to call the engine, even before it has been asked.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.command } else { &self.name }
    }
}

/// What all the engines of a match share.
#[derive(Clone, Copy)]
pub struct EngineContext<'a> {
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
    #[error("loses on time: {}", .0.map_or("hangs, and ignores stop".into(), lateness))]
    TimeForfeit(Option<Duration>),
    #[error("makes an illegal move: {0}")]
    IllegalMove(String),
    #[error("resigns")]
    Resigned,
    #[error("makes a false claim: {0}")]
    FalseClaim(String),
    #[error("disconnects: {0}")]
    Disconnected(String),
    #[error("stalls: {0}")]
    Stalled(String),
    #[error("floods its output: {0}")]
    Flooded(String),
}

fn lateness(time: Duration) -> String {
    format!("{:.3}ms late", 1000.0 * time.as_secs_f64())
}

/// Why an engine gave no answer. Each message reads on from the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The details are lines for the engine's author: advice, and the end of its standard error.
    #[error("{fault}")]
    Fault { fault: Fault, details: Vec<String> },
    #[error("cannot be started: {0}")]
    Launch(io::Error),
    #[error("does not play {0}: {1}")]
    LacksVariant(Variant, &'static str),
    #[error("cannot be given nodes=, as it does not declare XBoard's nps feature")]
    LacksNodeLimit,
    #[error("was interrupted")]
    Stopped,
}

impl From<Fault> for EngineError {
    fn from(fault: Fault) -> Self {
        Self::Fault { fault, details: Vec::new() }
    }
}

impl EngineError {
    pub fn details(&self) -> &[String] {
        if let Self::Fault { details, .. } = self { details } else { &[] }
    }

    /// The message, with its details on the lines below.
    pub fn in_full(&self) -> String {
        self.details().iter().fold(self.to_string(), |text, line| format!("{text}\n  {line}"))
    }
}

type Result<T> = std::result::Result<T, EngineError>;

/// An engine's words in a fault, made short and ASCII.
pub fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|letter| if matches!(letter, ' '..='~') { letter } else { '?' }).collect()
}
