//! All that the user says about a match.

use std::path::PathBuf;
use std::time::Duration;

use super::adjudication::Adjudication;
use super::book::Openings;
use super::engine::{COUNTERS, EngineSettings};
use super::schedule::{Format, Schedule};
use super::stats::Sprt;
use crate::chess::{Variant, Variants};
use crate::tools::Shard;

#[derive(Debug)]
pub struct MatchSettings {
    /// The command that runs this program.
    pub own_program: String,
    pub engines: Vec<EngineSettings>,
    /// The engines that did not start before the match, and forfeit all their games.
    pub absent: Vec<usize>,
    pub variant: Variant,
    /// Those that the flags and the book may name.
    pub variants: Variants,
    pub format: Format,
    /// How often each encounter comes round.
    pub cycles: u64,
    pub shard: Shard,
    pub openings: Openings,
    pub seed: Option<u64>,
    pub adjudication: Adjudication,
    pub table_folder: Option<PathBuf>,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub pause: Duration,
    pub recovers: bool,
    pub resumes: bool,
    pub output: OutputSettings,
    /// What is allowed, but may not be what the user meant.
    pub warnings: Vec<String>,
    /// How flags were read that cutechess-cli and fastchess read differently.
    pub notes: Vec<String>,
}

#[derive(Debug, Default)]
pub struct OutputSettings {
    pub pgn: Option<OutputFile>,
    pub omits_comments: bool,
    pub shows_counters: [bool; COUNTERS.len()],
    pub epd: Option<OutputFile>,
    pub event: Option<String>,
    pub site: Option<String>,
    /// In games. Zero for never, as the next two.
    pub score_interval: u64,
    pub rating_interval: u64,
    pub outcome_interval: u64,
    pub traces: bool,
}

#[derive(Debug)]
pub struct OutputFile {
    pub path: PathBuf,
    pub replaces: bool,
}

impl MatchSettings {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.engines.len(), self.cycles, self.shard)
    }
}
