//! Matches between UCI and XBoard engines, with our rules as referee, and reports on their games.

mod adjudication;
mod archive;
mod book;
mod clock;
mod director;
mod display;
mod ending;
mod engine;
mod error;
mod flags;
mod inputs;
mod merge;
mod polyglot;
mod record;
mod referee;
mod resume;
mod runner;
mod schedule;
mod seat;
mod settings;
mod stamp;
mod standings;
mod stats;
mod summary;
mod torn;

pub use director::Finish;
pub use engine::{WATCHDOG_FLAG, run_watchdog, split_words};
pub use flags::{MATCH_HELP, REPORT_HELP, asks_for_help, information, parse_match_flags, parse_report_flags};
pub use merge::report;
pub use runner::play_match;
