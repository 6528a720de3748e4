//! Matches between UCI and XBoard engines, with our rules as referee, and reports on their games. Also the check and
//! the rating of one engine.

mod adjudication;
mod book;
mod check;
mod console;
mod cross_table;
mod engine;
mod entrants;
mod error;
mod flags;
mod game;
mod inputs;
mod output_files;
mod page;
mod polyglot;
mod rate;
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

pub use check::{CheckSettings, check_engine};
pub use engine::{
    Client, EngineContext, EngineError, EngineSettings, ProtocolName, Turn, WATCHDOG_FLAG, Watchdog, run_watchdog,
    split_words,
};
pub use flags::{MATCH_HELP, REPORT_HELP, asks_for_help, information, parse_match_flags, parse_report_flags};
pub use rate::{RateSettings, RatedEngine, rate};
pub use report::report;
pub use runner::{Finish, play_match};
pub use standings::plain;
pub use stats::Sample;
pub use time_control::{GameClock, TimeControl, Timing};
