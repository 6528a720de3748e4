//! A folder of table files: the one place where they enter the engine.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, io, mem};

use super::cache::BlockCache;
use super::catalog::{Catalog, Table};
use super::ending::UnknownEnding;
use super::file::{self, BLOCK_ENTRIES, EXTENSION, FileFault, TableFile};
use super::layout::Layout;
use super::{Ending, TableError, TableValue, built_in};
use crate::chess::{Board, Position};

/// Larger tables are many and have long directories, so each waits for its first probe.
const MOST_MEN_OPENED_AT_ONCE: u32 = 5;

/// The files for one board.
pub struct Folder {
    /// The folder that the user named.
    root: PathBuf,
    board: Board,
    pub files: Catalog<LazyFile>,
    /// In any table for the board, the built-in ones included.
    pub max_men: u32,
    /// Blocks are numbered through all files of all boards, which share a cache.
    next_block: usize,
    problems: Mutex<Vec<String>>,
    next: OnceLock<Box<Self>>,
}

pub struct LazyFile {
    pub path: PathBuf,
    file: OnceLock<Option<TableFile>>,
    first_block: usize,
    is_broken: AtomicBool,
}

pub fn default_path() -> Option<PathBuf> {
    let chosen = std::env::var_os("PENTACHESS_TABLES").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::data_local_dir()?.join("pentachess").join("tables")))
}

impl Folder {
    /// The tables of Gardner's rules, which lead on to those of [any board](Self::for_board).
    pub fn open(path: &Path) -> Self {
        // Files are opened for each read, and by then the process may be in another folder.
        let root = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut folder = Self::empty(root, Board::Five, 0);
        let is_default = || default_path().is_some_and(|default| default == path);
        match folder.add_files() {
            Ok(0) if !is_default() => {
                folder.note(&format!("the folder {} holds no .{EXTENSION} tables", path.display()))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound || !is_default() => {
                folder.note_unreadable(path, error)
            }
            _ => {}
        }
        folder
    }

    /// Another board's tables are looked for when they are first needed, so that they cost other games nothing.
    pub fn for_board(&self, board: Board) -> &Self {
        let mut folder = self;
        while folder.board != board {
            folder = folder.next.get_or_init(|| Box::new(folder.open_next(board)));
        }
        folder
    }

    fn open_next(&self, board: Board) -> Self {
        let mut folder = Self::empty(self.root.clone(), board, self.next_block);
        let path = file::folder_for(&self.root, board);
        if board.rules().ply_limit.is_none()
            && path.exists()
            && let Err(error) = folder.add_files()
        {
            folder.note_unreadable(&path, error);
        }
        folder
    }

    fn empty(root: PathBuf, board: Board, next_block: usize) -> Self {
        let (files, problems, next) = (Catalog::new(), Mutex::default(), OnceLock::new());
        Self { root, board, files, max_men: built_in::max_men(board), next_block, problems, next }
    }

    /// Returns how many tables and folders of tables there seem to be.
    fn add_files(&mut self) -> io::Result<usize> {
        let entries = fs::read_dir(file::folder_for(&self.root, self.board))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        let folders = paths.iter().filter(|path| file::is_folder_of_variant(path)).count();
        paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)));
        paths.sort();
        for path in &paths {
            self.add_file(path).unwrap_or_else(|error| self.note(&error.to_string()));
        }
        Ok(paths.len() + folders)
    }

    fn add_file(&mut self, path: &Path) -> Result<(), TableError> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let layout = match Ending::named(self.board, &name) {
            Ok(ending) => Layout::new(&ending),
            // Variants that differ only in their pieces share a folder.
            Err(UnknownEnding::ForeignPiece(..)) => return Ok(()),
            Err(UnknownEnding::Unreadable(..)) => return Err(FileFault::Nameless.at(path)),
        };
        // Another board's folder may be opened on a search's clock.
        let is_due = self.board.is_five() && layout.ending.men() <= MOST_MEN_OPENED_AT_ONCE;
        let file = if is_due { Some(TableFile::open(path, &layout)?).into() } else { OnceLock::new() };
        let store = LazyFile { path: path.to_owned(), file, first_block: self.next_block, is_broken: false.into() };
        self.next_block += layout.entry_count().div_ceil(BLOCK_ENTRIES);
        self.max_men = self.max_men.max(layout.ending.men());
        self.files.insert(layout, store);
        Ok(())
    }

    fn note(&self, problem: &str) {
        // A file's name may hold a line break.
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem.replace(char::is_control, "?"));
    }

    fn note_unreadable(&self, path: &Path, error: io::Error) {
        self.note(&format!("the table folder {} cannot be read: {error}", path.display()));
    }

    pub fn take_problems(&self) -> Vec<String> {
        let folders = std::iter::successors(Some(self), |folder| folder.next.get().map(Box::as_ref));
        folders
            .flat_map(|folder| mem::take(&mut *folder.problems.lock().unwrap_or_else(PoisonError::into_inner)))
            .collect()
    }

    pub fn probe(&self, position: &Position, cache: &BlockCache) -> Option<TableValue> {
        let (Table { layout, store }, index) = self.files.locate(position)?;
        let give_up = |error: &TableError| self.give_up(store, error);
        let file = store.file.get_or_init(|| TableFile::open(&store.path, layout).inspect_err(give_up).ok());
        let file = file.as_ref().filter(|_| !store.is_broken.load(Relaxed))?;
        cache.entry(file, store.first_block, index).inspect_err(give_up).ok().map(TableValue::from_byte)
    }

    #[cold]
    fn give_up(&self, file: &LazyFile, error: &TableError) {
        if !file.is_broken.swap(true, Relaxed) {
            self.note(&error.to_string());
        }
    }
}
