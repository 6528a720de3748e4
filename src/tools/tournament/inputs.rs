//! The files that a match reads, loaded once for all its games.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::book::Book;
use super::engine::EngineSettings;
use super::error::ArenaError;
use super::polyglot::PolyglotBook;
use super::settings::MatchSettings;
use crate::tablebase::Tablebases;
use crate::tools::warn;

pub struct MatchInputs {
    pub book: Book,
    pub tables: Option<Tablebases>,
    engine_books: BTreeMap<PathBuf, PolyglotBook>,
}

impl MatchInputs {
    pub fn load(settings: &MatchSettings) -> Result<Self, ArenaError> {
        let mut engine_books = BTreeMap::new();
        for path in settings.engines.iter().filter_map(|engine| engine.book.as_ref()) {
            if !engine_books.contains_key(path) {
                let book = PolyglotBook::load(path).map_err(|error| ArenaError::in_file(path, error))?;
                engine_books.insert(path.clone(), book);
            }
        }
        let tables = match &settings.table_folder {
            Some(folder) if !folder.is_dir() => return Err(ArenaError::in_file(folder, "-tb needs one folder")),
            Some(folder) => Some(Tablebases::with_folder(folder)),
            None => settings.adjudication.tables.map(|_| Tablebases::installed()),
        };
        let inputs = Self { book: Book::load(&settings.openings, settings.variant)?, tables, engine_books };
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
}
