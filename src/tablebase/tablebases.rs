//! The tables that the engine plays with: the built-in ones, and those of a folder.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io, mem};

use super::built_in::{self, BUILT_IN};
use super::cache::BlockCache;
use super::catalog::{Catalog, Entries};
use super::file::{BLOCK_ENTRIES, EXTENSION, Fault, TableFile};
use super::layout::Layout;
use super::{Ending, TableError, TableValue};
use crate::chess::{Board, Position};

/// Endgame tables, ready to probe from any thread. Clones share their files and their cache.
#[derive(Clone)]
pub struct Tablebases {
    built_in: &'static Catalog<Entries>,
    folder: Option<Arc<Folder>>,
    /// The most men in a table for the 5x5 board, the only one that has files.
    max_men: u32,
}

struct Folder {
    files: Catalog<OpenFile>,
    cache: BlockCache,
    problems: Mutex<Vec<String>>,
}

struct OpenFile {
    file: TableFile,
    first_block: usize,
    was_checked: AtomicBool,
    is_broken: AtomicBool,
}

impl Tablebases {
    pub fn built_in() -> Self {
        Self { built_in: &BUILT_IN, folder: None, max_men: built_in::max_men(Board::Five) }
    }

    /// The built-in tables and those in `path`. What cannot be used is left out and becomes a
    /// [problem](Self::take_problems), except that the default folder need not exist.
    pub fn with_folder(path: impl AsRef<Path>) -> Self {
        let folder = Folder::open(path.as_ref());
        let men = folder.files.tables().iter().map(|table| table.layout.ending.men());
        let max_men = men.fold(built_in::max_men(Board::Five), u32::max);
        Self { built_in: &BUILT_IN, folder: Some(Arc::new(folder)), max_men }
    }

    /// Where tables go unless a path is given, if the platform has a data folder.
    pub fn default_folder() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("pentachess").join("tables"))
    }

    /// No position with more men, kings included, is covered.
    #[inline]
    pub fn max_men(&self, board: Board) -> u32 {
        if board == Board::Five { self.max_men } else { built_in::max_men(board) }
    }

    /// The value of a position whatever its halfmove clock, if a table covers it.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<TableValue> {
        let men = position.occupied().len();
        if men > self.max_men(position.board()) || position.has_castling_rights() {
            None
        } else if men <= built_in::max_men(position.board()) {
            self.built_in.probe(position)
        } else {
            self.folder.as_ref()?.probe(position)
        }
    }

    /// A number that a covered position shares with its mirror images, and with no other position.
    pub fn entry_key(&self, position: &Position) -> Option<u64> {
        let in_file = || {
            let (table, index) = self.folder.as_ref()?.files.find(position)?;
            Some((self.built_in.tables().len() + table, index))
        };
        let (table, index) = self.built_in.find(position).or_else(in_file)?;
        Some((table as u64) << 40 | index as u64)
    }

    /// Checks the whole file that covers `position`, if this has not been done. Probes check only
    /// the blocks that they read.
    pub fn check_file_of(&self, position: &Position) {
        if position.occupied().len() <= self.max_men
            && let Some(folder) = &self.folder
            && let Some((open, _)) = folder.files.locate(position)
            && !open.was_checked.swap(true, Relaxed)
            && let Err(error) = open.file.check()
        {
            folder.give_up(open, &error);
        }
    }

    /// One line for each file that was found unusable since the last call.
    pub fn take_problems(&self) -> Vec<String> {
        let take =
            |folder: &Arc<Folder>| mem::take(&mut *folder.problems.lock().unwrap_or_else(PoisonError::into_inner));
        self.folder.as_ref().map(take).unwrap_or_default()
    }

    /// Every ending that has a table, but for the bare kings.
    pub fn endings(&self) -> Vec<Ending> {
        let in_files = self.folder.iter().flat_map(|folder| folder.files.tables()).map(|table| &table.layout.ending);
        let all = self.built_in.tables().iter().map(|table| &table.layout.ending).chain(in_files);
        let mut endings: Vec<Ending> = all.filter(|ending| ending.men() > 2).cloned().collect();
        endings.sort();
        endings.dedup();
        endings
    }

    pub(super) fn file(&self, ending: &Ending) -> Option<&TableFile> {
        Some(&self.folder.as_ref()?.files.table(ending)?.store.file)
    }

    /// A whole table in memory.
    pub(super) fn load(&self, ending: &Ending) -> Result<Entries, TableError> {
        match self.built_in.table(ending) {
            Some(table) => Ok(Entries::Borrowed(&table.store)),
            None => Ok(self.file(ending).ok_or_else(|| TableError::Missing(ending.clone()))?.read_all()?.into()),
        }
    }

    /// The tables of every ending that one move can lead to from `ending`, in memory.
    pub(super) fn load_successors(&self, ending: &Ending) -> Result<Catalog<Entries>, TableError> {
        let mut catalog = Catalog::new();
        for successor in ending.successors() {
            catalog.insert(Layout::new(&successor), self.load(&successor)?);
        }
        Ok(catalog)
    }
}

impl Folder {
    fn open(path: &Path) -> Self {
        let mut files = Catalog::new();
        let mut problems = Vec::new();
        let mut first_block = 0;
        let is_default = || Tablebases::default_folder().is_some_and(|default| default == path);
        match table_paths(path) {
            Ok(paths) if paths.is_empty() && !is_default() => {
                problems.push(format!("the folder {} holds no .{EXTENSION} tables", path.display()));
            }
            Ok(paths) => {
                for opened in paths.iter().map(|path| open_table(path)) {
                    match opened {
                        Ok((layout, file)) => {
                            let blocks = layout.entry_count().div_ceil(BLOCK_ENTRIES);
                            let (was_checked, is_broken) = Default::default();
                            files.insert(layout, OpenFile { file, first_block, was_checked, is_broken });
                            first_block += blocks;
                        }
                        Err(error) => problems.push(error.to_string()),
                    }
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound && is_default() => {}
            Err(error) => problems.push(format!("the table folder {} cannot be read: {error}", path.display())),
        }
        Self {
            files,
            cache: BlockCache::new(),
            problems: Mutex::new(problems.iter().map(|text| one_line(text)).collect()),
        }
    }

    fn probe(&self, position: &Position) -> Option<TableValue> {
        let (open, index) = self.files.locate(position).filter(|(open, _)| !open.is_broken.load(Relaxed))?;
        let entry = self.cache.entry(&open.file, open.first_block, index);
        entry.inspect_err(|error| self.give_up(open, error)).ok().map(TableValue::from_byte)
    }

    #[cold]
    fn give_up(&self, open: &OpenFile, error: &TableError) {
        if !open.is_broken.swap(true, Relaxed) {
            self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(one_line(&error.to_string()));
        }
    }
}

fn table_paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)));
    paths.sort();
    Ok(paths)
}

fn open_table(path: &Path) -> Result<(Layout, TableFile), TableError> {
    let ending = path.file_stem().and_then(|name| name.to_str()?.parse().ok());
    let layout = Layout::new(&ending.ok_or_else(|| Fault::Nameless.at(path))?);
    let file = TableFile::open(path, &layout)?;
    Ok((layout, file))
}

/// A file's name may hold a line break.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, "?")
}

#[cfg(test)]
mod tests {
    use super::super::{Generation, Workers, file};
    use super::*;

    /// A folder with one five-man table, and positions from all over it with their values.
    fn three_knights() -> (tempfile::TempDir, PathBuf, Vec<(Position, TableValue)>) {
        let (folder, ending) = (tempfile::tempdir().unwrap(), "KNNNK".parse::<Ending>().unwrap());
        let workers = Workers { threads: std::num::NonZeroUsize::MIN, on_done: &|_, _| {} };
        Generation::plan(folder.path(), std::slice::from_ref(&ending)).run(workers).unwrap();
        let (layout, entries) = (Layout::new(&ending), Tablebases::with_folder(&folder).load(&ending).unwrap());
        let sample = layout.legal_entries().step_by(37).map(|(entry, placement)| {
            (layout.position(&placement, entry.index % 2 == 0), TableValue::from_byte(entries[entry.index]))
        });
        let (path, sample) = (file::path_in(folder.path(), &ending), sample.collect());
        (folder, path, sample)
    }

    #[test]
    fn threads_that_share_the_cache_read_the_right_values() {
        let (folder, _, sample) = three_knights();
        let tables = Tablebases::with_folder(&folder);
        assert_eq!(Board::ALL.map(|board| tables.max_men(board)), [5, 3, 3]);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(sample.iter().all(|(position, value)| tables.probe(position) == Some(*value))));
            }
        });
        assert_eq!(tables.take_problems(), [""; 0]);
    }

    #[test]
    fn a_file_that_goes_bad_while_open_gives_no_wrong_value_and_is_named_once() {
        let (folder, path, sample) = three_knights();
        let tables = Tablebases::with_folder(&folder);
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(&path, bytes).unwrap();
        assert!(sample.iter().all(|(position, value)| tables.probe(position).is_none_or(|found| found == *value)));
        assert_eq!(tables.take_problems(), [format!("{} is damaged", path.display())]);
        assert_eq!(tables.probe(&sample[0].0), None);
        assert_eq!(tables.take_problems(), [""; 0]);
    }

    #[test]
    fn strangers_with_our_extension_are_named_and_other_files_are_ignored() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), "text").unwrap();
        fs::write(folder.path().join("notes.ptb"), "text").unwrap();
        fs::create_dir(folder.path().join("KQQQK.ptb")).unwrap();
        let tables = Tablebases::with_folder(&folder);
        let problems = tables.take_problems();
        assert!(
            matches!(&problems[..], [first, second] if first.contains("KQQQK.ptb") && second.contains("notes.ptb"))
        );
        assert_eq!(tables.max_men(Board::Five), 4);
    }
}
