//! A folder of table files: the one place where they enter the engine.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, io, mem};

use super::cache::BlockCache;
use super::catalog::{Catalog, Table};
use super::file::{BLOCK_ENTRIES, EXTENSION, FileFault, TableFile};
use super::layout::Layout;
use super::{TableError, TableValue};
use crate::chess::Position;

/// Larger tables are many and have long directories, so each waits for its first probe.
const MOST_MEN_OPENED_AT_ONCE: u32 = 5;

pub struct Folder {
    pub files: Catalog<LazyFile>,
    problems: Mutex<Vec<String>>,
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
    pub fn open(path: &Path) -> Self {
        let mut files = Catalog::new();
        let mut problems = Vec::new();
        let mut first_block = 0;
        let is_default = || default_path().is_some_and(|default| default == path);
        match table_paths(path) {
            Ok(paths) if paths.is_empty() && !is_default() => {
                problems.push(format!("the folder {} holds no .{EXTENSION} tables", path.display()));
            }
            Ok(paths) => {
                for path in paths {
                    match recognise(&path) {
                        Ok((layout, file)) => {
                            let blocks = layout.entry_count().div_ceil(BLOCK_ENTRIES);
                            files.insert(layout, LazyFile { path, file, first_block, is_broken: false.into() });
                            first_block += blocks;
                        }
                        Err(error) => problems.push(error.to_string()),
                    }
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound && is_default() => {}
            Err(error) => problems.push(format!("the table folder {} cannot be read: {error}", path.display())),
        }
        Self { files, problems: Mutex::new(problems.iter().map(|text| one_line(text)).collect()) }
    }

    pub fn take_problems(&self) -> Vec<String> {
        mem::take(&mut *self.problems.lock().unwrap_or_else(PoisonError::into_inner))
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
            self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(one_line(&error.to_string()));
        }
    }
}

fn table_paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    // Files are opened for each read, and by then the process may be in another folder.
    let entries = fs::read_dir(std::path::absolute(folder)?)?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)));
    paths.sort();
    Ok(paths)
}

fn recognise(path: &Path) -> Result<(Layout, OnceLock<Option<TableFile>>), TableError> {
    let ending = path.file_stem().and_then(|name| name.to_str()?.parse().ok());
    let layout = Layout::new(&ending.ok_or_else(|| FileFault::Nameless.at(path))?);
    let is_small = layout.ending.men() <= MOST_MEN_OPENED_AT_ONCE;
    let file = if is_small { Some(TableFile::open(path, &layout)?).into() } else { OnceLock::new() };
    Ok((layout, file))
}

/// A file's name may hold a line break.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, "?")
}
