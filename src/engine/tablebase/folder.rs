//! A folder of table files: the one place where they enter the engine.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{fs, io, mem};

use super::cache::BlockCache;
use super::catalog::Catalog;
use super::file::{BLOCK_ENTRIES, EXTENSION, FileFault, TableFile};
use super::layout::Layout;
use super::{TableError, TableValue};
use crate::chess::Position;

pub struct Folder {
    pub files: Catalog<OpenFile>,
    cache: BlockCache,
    problems: Mutex<Vec<String>>,
}

pub struct OpenFile {
    pub file: TableFile,
    first_block: usize,
    was_checked: AtomicBool,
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

    pub fn take_problems(&self) -> Vec<String> {
        mem::take(&mut *self.problems.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn check_file_of(&self, position: &Position) {
        if let Some((open, _)) = self.files.locate(position)
            && !open.was_checked.swap(true, Relaxed)
            && let Err(error) = open.file.check()
        {
            self.give_up(open, &error);
        }
    }

    pub fn probe(&self, position: &Position) -> Option<TableValue> {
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
    let layout = Layout::new(&ending.ok_or_else(|| FileFault::Nameless.at(path))?);
    let file = TableFile::open(path, &layout)?;
    Ok((layout, file))
}

/// A file's name may hold a line break.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, "?")
}
