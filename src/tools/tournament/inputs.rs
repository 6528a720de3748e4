//! The files that a match reads, loaded once for all its games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::adjudication::Adjudication;
use super::book::Book;
use super::engine::{EngineSettings, ProtocolName};
use super::error::TournamentError;
use super::polyglot::PolyglotBook;
use super::schedule::{Format, OpeningPolicy, TournamentKind};
use super::settings::MatchSettings;
use crate::tablebase::Tablebases;
use crate::tools::warn;

pub struct MatchInputs {
    pub book: Book,
    pub tables: Option<Tablebases>,
    engine_books: BTreeMap<PathBuf, PolyglotBook>,
}

impl MatchInputs {
    pub fn load(settings: &MatchSettings) -> Result<Self, TournamentError> {
        let mut engine_books = BTreeMap::new();
        for path in settings.engines.iter().filter_map(|engine| engine.book.as_ref()) {
            if !engine_books.contains_key(path) {
                let book = PolyglotBook::load(path).map_err(|error| TournamentError::in_file(path, error))?;
                engine_books.insert(path.clone(), book);
            }
        }
        let tables = match &settings.table_folder {
            Some(folder) if !folder.is_dir() => return Err(TournamentError::in_file(folder, "-tb needs one folder")),
            Some(folder) => Some(Tablebases::with_folder(folder)),
            None => settings.adjudication.tables.map(|_| Tablebases::installed()),
        };
        let inputs =
            Self { book: Book::load(&settings.openings, settings.variant, &settings.variants)?, tables, engine_books };
        inputs.warn_of_bad_tables();
        Ok(inputs)
    }

    pub fn book_of(&self, engine: &EngineSettings) -> Option<&PolyglotBook> {
        self.engine_books.get(engine.book.as_ref()?)
    }

    pub fn warn_of_bad_tables(&self) {
        for problem in self.tables.iter().flat_map(Tablebases::take_problems) {
            warn(format!("{problem}; -tb goes on with the built-in tables and any others"));
        }
    }

    /// A digest of all that decides which games are played and how, except their number.
    /// It is stored in PGN files, so a setting may join it only in matches that use that setting.
    pub fn fingerprint(&self, settings: &MatchSettings) -> u32 {
        let Format { tournament, games_per_encounter, opening_policy, swaps_colors, is_reversed } = settings.format;
        let Adjudication { draw, resign, max_moves, tables } = settings.adjudication;
        let seeds = if let TournamentKind::Gauntlet { seeds } = tournament { seeds } else { 0 };
        let opening_policy = match opening_policy {
            OpeningPolicy::Games(games) => games.to_string(),
            OpeningPolicy::Encounter => "encounter".into(),
            OpeningPolicy::Round => "round".into(),
        };
        let engines: Vec<_> = settings.engines.iter().map(|engine| engine_facts(engine, self)).collect();
        let facts = json!([
            [settings.variant.name(), opening_policy, seeds, games_per_encounter, swaps_colors, is_reversed],
            [self.book.fingerprint(), settings.seed, max_moves],
            draw.map(|rule| (rule.after_moves, rule.moves, rule.score)),
            resign.map(|rule| (rule.moves, rule.score, rule.needs_agreement)),
            engines,
        ]);
        let tables = tables.map(|rule| json!([rule.pieces, rule.ignores_fifty_moves, rule.ends_wins, rule.ends_draws]));
        let rules = (!settings.variant.is_built_in()).then(|| json!(settings.variant.keys_line()));
        crc32fast::hash(extended(extended(facts, tables), rules).to_string().as_bytes())
    }
}

/// Folders are left out, so that a match can move to another machine.
fn engine_facts(engine: &EngineSettings, inputs: &MatchInputs) -> Value {
    let program = Path::new(&engine.command).file_name().map(|name| name.to_string_lossy());
    let (time, depth, nodes) =
        (engine.time_control.time.to_string(), engine.time_control.depth, engine.time_control.nodes);
    let (is_xboard, book) =
        (engine.protocol == ProtocolName::XBoard, inputs.book_of(engine).map(PolyglotBook::fingerprint));
    let more = (is_xboard || engine.ponders || book.is_some())
        .then(|| json!([is_xboard, engine.ponders, book, engine.book_depth]));
    extended(json!([engine.name, program, engine.arguments, engine.options, time, depth, nodes]), more)
}

fn extended(facts: Value, more: Option<Value>) -> Value {
    if let Some(more) = more { json!([facts, more]) } else { facts }
}
