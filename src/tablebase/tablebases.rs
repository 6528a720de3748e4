//! The tables that the engine plays with: the built-in ones, and those of a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in;
use super::cache::{BlockCache, DEFAULT_CACHE_MEGABYTES};
use super::catalog::{Catalog, Entries};
use super::file::TableFile;
use super::folder::{self, Folder, LazyFile};
use super::layout::Layout;
use super::{Ending, TableError, TableValue};
use crate::chess::{Board, Move, Position};

/// Endgame tables, ready to probe from any thread. Clones share their files and their cache.
///
/// ```
/// # use pentachess::*;
/// let tables = Tablebases::built_in();
/// for mut engine in [Variant::Gardner, Variant::HpMini].map(Engine::for_variant) {
///     engine.set(Setting::Tables(tables.clone()))?;
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Tablebases {
    folder: Option<(Arc<Folder>, Arc<BlockCache>)>,
    /// The most men in a table for Gardner's rules.
    max_men: u32,
}

impl Tablebases {
    /// The tables that are part of the library: four men on 5x5 with Gardner's rules, and three for Los Alamos and chess.
    pub fn built_in() -> Self {
        if !built_in::ARRIVE_LATE {
            // Indexed now, and not on the first search's clock.
            built_in::catalog();
        }
        Self { folder: None, max_men: built_in::max_men(Board::Five) }
    }

    /// Says, once, where a build with the feature `late-tables` gets its built-in tables. Until `source` has given
    /// the bytes of this version's `built_in.bin`, every probe asks it, and finds nothing. Other builds never ask.
    pub fn supply_built_in(source: fn() -> Option<Vec<u8>>) {
        built_in::SOURCE.get_or_init(|| source);
    }

    /// The built-in tables and those in `path`. What cannot be used is left out and becomes a
    /// [problem](Self::take_problems), except that the default folder need not exist.
    pub fn with_folder(path: impl AsRef<Path>) -> Self {
        let folder = Folder::open(path.as_ref());
        let max_men = folder.max_men;
        Self { folder: Some((Arc::new(folder), Arc::new(BlockCache::new(DEFAULT_CACHE_MEGABYTES)))), max_men }
    }

    /// The same tables with a cache of their own, which holds so many MiB of unpacked blocks: at least 1, and at
    /// most 16,384. The default is 8.
    #[must_use]
    pub fn with_cache_size(self, megabytes: u32) -> Self {
        Self { folder: self.folder.map(|(folder, _)| (folder, Arc::new(BlockCache::new(megabytes)))), ..self }
    }

    #[inline]
    fn folder(&self, board: Board) -> Option<(&Folder, &BlockCache)> {
        // That target has no files, and its download has no room for the code that reads them.
        let (first, cache) =
            self.folder.as_ref().filter(|_| !cfg!(all(target_family = "wasm", target_os = "unknown")))?;
        Some((if board.is_five() { first } else { first.for_board(board) }, cache))
    }

    fn files(&self, board: Board) -> Option<&Catalog<LazyFile>> {
        self.folder(board).map(|(folder, _)| &folder.files)
    }

    /// Where `pentachess tables generate` puts tables unless told otherwise: `$PENTACHESS_TABLES`, or else in the
    /// platform's data folder, if it has one.
    pub fn default_folder() -> Option<PathBuf> {
        folder::default_path()
    }

    /// The built-in tables, and any that were generated into the default folder.
    pub(crate) fn installed() -> Self {
        Self::default_folder().map_or_else(Self::built_in, Self::with_folder)
    }

    /// No position with more men, kings included, is covered.
    #[inline]
    pub fn max_men(&self, board: Board) -> u32 {
        if board.is_five() {
            return self.max_men;
        }
        self.folder(board).map_or(built_in::max_men(board), |(folder, _)| folder.max_men)
    }

    /// The value of a position whatever its halfmove clock, if a table covers it. None covers a position with
    /// castling rights, or one in which a king can be captured.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<TableValue> {
        if position.occupied().len() > self.max_men(position.board()) {
            None
        } else if position.board().is_five() {
            self.entry(position)
        } else {
            self.probe_with_other_rules(position)
        }
    }

    #[inline(never)]
    fn probe_with_other_rules(&self, position: &Position) -> Option<TableValue> {
        if position.has_castling_rights() || !position.has_safe_kings() {
            return None;
        }
        TableValue::with_en_passant(position, |position| self.entry(position))
    }

    #[inline]
    fn entry(&self, position: &Position) -> Option<TableValue> {
        if position.occupied().len() <= built_in::max_men(position.board()) {
            return built_in::catalog().probe(position);
        }
        let (folder, cache) = self.folder(position.board())?;
        folder.probe(position, cache)
    }

    /// The move that the tables rate highest. One that leaves them comes last.
    pub(crate) fn best_move(&self, position: &Position) -> Option<Move> {
        position
            .legal_moves()
            .into_iter()
            .max_by_key(|&mv| self.probe(&position.after(mv)).map(TableValue::before_move))
    }

    /// A number that a position shares with its mirror images and with no other, if it is built in or has Gardner's rules.
    pub(crate) fn entry_key(&self, position: &Position) -> Option<u64> {
        let in_file = || {
            let (table, index) = self.files(Board::Five)?.find(position)?;
            Some((built_in::catalog().tables().len() + table, index))
        };
        let (table, index) = built_in::catalog().find(position).or_else(in_file)?;
        Some((table as u64) << 40 | index as u64)
    }

    /// One line for each file that was found unusable since the last call.
    pub fn take_problems(&self) -> Vec<String> {
        self.folder(Board::Five).map(|(folder, _)| folder.take_problems()).unwrap_or_default()
    }

    /// Every ending that is built in or has a file for this board, but for the bare kings.
    pub(crate) fn endings(&self, board: Board) -> Vec<Ending> {
        let in_files = self.files(board).into_iter().flat_map(Catalog::tables).map(|table| &table.layout.ending);
        let all = built_in::catalog().tables().iter().map(|table| &table.layout.ending).chain(in_files);
        let mut endings: Vec<Ending> = all.filter(|ending| ending.men() > 2).cloned().collect();
        endings.sort();
        endings.dedup();
        endings
    }

    pub(crate) fn path(&self, ending: &Ending) -> Option<&Path> {
        Some(&self.files(ending.board())?.table(ending)?.store.path)
    }

    /// A whole table in memory.
    pub(crate) fn load(&self, ending: &Ending) -> Result<Entries, TableError> {
        if let Some(table) = built_in::catalog().table(ending) {
            return Ok(Entries::Borrowed(&table.store));
        }
        let path = self.path(ending).ok_or_else(|| TableError::Missing(ending.clone()))?;
        Ok(TableFile::open(path, &Layout::new(ending))?.read_all()?.into())
    }

    /// The tables of every ending that one move can lead to from `ending`, in memory.
    pub(crate) fn load_successors(&self, ending: &Ending) -> Result<Catalog<Entries>, TableError> {
        let mut catalog = Catalog::new();
        for successor in ending.successors() {
            catalog.insert(Layout::new(&successor), self.load(&successor)?);
        }
        Ok(catalog)
    }
}
