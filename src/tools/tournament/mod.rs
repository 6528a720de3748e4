//! Matches between UCI and XBoard engines, with our rules as referee, and reports on their games.

mod adjudication;
mod book;
mod console;
mod engine;
mod error;
mod flags;
mod game;
mod inputs;
mod output_files;
mod polyglot;
mod record;
mod report;
mod resume;
mod runner;
mod schedule;
mod settings;
mod slot;
mod standings;
mod stats;
mod summary;
mod tags;
mod termination;
mod time_control;
mod torn;

pub use engine::{WATCHDOG_FLAG, run_watchdog, split_words};
pub use flags::{MATCH_HELP, REPORT_HELP, asks_for_help, information, parse_match_flags, parse_report_flags};
pub use report::report;
pub use runner::{Finish, play_match};
