//! All that the user says about a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::adjudication::Adjudication;
use super::book::Openings;
use super::engine::EngineSettings;
use super::schedule::{Format, Rotation, Schedule, Shard, Tournament};
use super::stats::Sprt;
use crate::chess::Variant;

#[derive(Debug)]
pub struct MatchSettings {
    pub engines: Vec<EngineSettings>,
    pub variant: Variant,
    pub format: Format,
    /// How often each encounter comes round.
    pub cycles: u64,
    pub shard: Shard,
    pub openings: Openings,
    pub seed: Option<u64>,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub pause: Duration,
    pub recovers: bool,
    pub resumes: bool,
    pub output: OutputSettings,
    /// What is allowed, but may not be what the user meant.
    pub warnings: Vec<String>,
}

#[derive(Debug, Default)]
pub struct OutputSettings {
    pub pgn: Option<PathBuf>,
    pub omits_comments: bool,
    pub epd: Option<PathBuf>,
    pub event: Option<String>,
    pub site: Option<String>,
    /// In games. Zero for never, as `outcome_interval`.
    pub rating_interval: u64,
    pub outcome_interval: u64,
    pub traces: bool,
}

impl MatchSettings {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.engines.len(), self.cycles, self.shard)
    }

    /// A digest of all that decides which games are played and how, except their number.
    /// It is stored in PGN files, so a change to what goes in is a new version of the stamp.
    pub fn fingerprint(&self, book_fingerprint: u32) -> u32 {
        let Format { tournament, games_per_encounter, rotation, swaps_colors, is_reversed } = self.format;
        let Adjudication { draw, resign, max_moves } = self.adjudication;
        let seeds = if let Tournament::Gauntlet { seeds } = tournament { seeds } else { 0 };
        let rotation = match rotation {
            Rotation::Games(games) => games.to_string(),
            Rotation::Encounter => "encounter".into(),
            Rotation::Round => "round".into(),
        };
        let engines: Vec<_> = self.engines.iter().map(engine_facts).collect();
        let facts = serde_json::json!([
            [self.variant.name(), rotation, seeds, games_per_encounter, swaps_colors, is_reversed],
            [book_fingerprint, self.seed, max_moves],
            draw.map(|rule| (rule.after_moves, rule.moves, rule.score)),
            resign.map(|rule| (rule.moves, rule.score, rule.needs_agreement)),
            engines,
        ]);
        crc32fast::hash(facts.to_string().as_bytes())
    }
}

/// Folders are left out, so that a match can move to another machine.
fn engine_facts(engine: &EngineSettings) -> serde_json::Value {
    let program = Path::new(&engine.command).file_name().map(|name| name.to_string_lossy());
    let (time, depth, nodes) = (engine.allowance.time.to_string(), engine.allowance.depth, engine.allowance.nodes);
    serde_json::json!([engine.name, program, engine.arguments, engine.options, time, depth, nodes])
}
