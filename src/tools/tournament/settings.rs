//! All that the user says about a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::adjudication::Adjudication;
use super::book::Openings;
use super::engine::{COUNTERS, EngineSettings, Protocol};
use super::inputs::MatchInputs;
use super::polyglot::PolyglotBook;
use super::schedule::{Format, Rotation, Schedule, Tournament};
use super::stats::Sprt;
use crate::chess::Variant;
use crate::tools::Shard;

#[derive(Debug)]
pub struct MatchSettings {
    /// The command that runs this program.
    pub own_program: String,
    pub engines: Vec<EngineSettings>,
    pub variant: Variant,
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

    /// A digest of all that decides which games are played and how, except their number.
    /// It is stored in PGN files, so a setting may join it only in matches that use that setting.
    pub fn fingerprint(&self, inputs: &MatchInputs) -> u32 {
        let Format { tournament, games_per_encounter, rotation, swaps_colors, is_reversed } = self.format;
        let Adjudication { draw, resign, max_moves, tables } = self.adjudication;
        let seeds = if let Tournament::Gauntlet { seeds } = tournament { seeds } else { 0 };
        let rotation = match rotation {
            Rotation::Games(games) => games.to_string(),
            Rotation::Encounter => "encounter".into(),
            Rotation::Round => "round".into(),
        };
        let engines: Vec<_> = self.engines.iter().map(|engine| engine_facts(engine, inputs)).collect();
        let facts = json!([
            [self.variant.name(), rotation, seeds, games_per_encounter, swaps_colors, is_reversed],
            [inputs.book.fingerprint(), self.seed, max_moves],
            draw.map(|rule| (rule.after_moves, rule.moves, rule.score)),
            resign.map(|rule| (rule.moves, rule.score, rule.needs_agreement)),
            engines,
        ]);
        let tables = tables.map(|rule| json!([rule.men, rule.ignores_fifty_moves, rule.ends_wins, rule.ends_draws]));
        crc32fast::hash(extended(facts, tables).to_string().as_bytes())
    }
}

/// Folders are left out, so that a match can move to another machine.
fn engine_facts(engine: &EngineSettings, inputs: &MatchInputs) -> Value {
    let program = Path::new(&engine.command).file_name().map(|name| name.to_string_lossy());
    let (time, depth, nodes) = (engine.allowance.time.to_string(), engine.allowance.depth, engine.allowance.nodes);
    let (is_xboard, book) =
        (engine.protocol == Protocol::XBoard, inputs.book_of(engine).map(PolyglotBook::fingerprint));
    let more = (is_xboard || engine.ponders || book.is_some())
        .then(|| json!([is_xboard, engine.ponders, book, engine.book_depth]));
    extended(json!([engine.name, program, engine.arguments, engine.options, time, depth, nodes]), more)
}

fn extended(facts: Value, more: Option<Value>) -> Value {
    if let Some(more) = more { json!([facts, more]) } else { facts }
}
