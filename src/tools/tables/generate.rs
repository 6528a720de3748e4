//! Filling a folder with tables. Each file appears whole or not at all, so a killed run can go on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, io};

use super::iteration;
use super::workers::Workers;
use crate::chess::Board;
use crate::tablebase::layout::Layout;
use crate::tablebase::{Ending, TableError, Tablebases, built_in, file};
use crate::tools::Shard;
use crate::tools::files::{Access, Claims, FileKind};

/// A little more than the tables take on average.
const BYTES_PER_100_ENTRIES: u64 = 30;

/// The work that a folder needs before it has certain tables.
pub struct Generation {
    folder: PathBuf,
    /// The endings to solve, each after those it turns into.
    pub missing: Vec<Ending>,
    /// How many of the tables needed are there already, and sound.
    pub kept: usize,
    /// A line for each file that is there but of no use.
    pub problems: Vec<String>,
}

/// `wanted` and every ending that they can turn into, but for those that are built in.
fn with_successors(wanted: &[Ending]) -> BTreeSet<Ending> {
    let (mut needed, mut unvisited) = (BTreeSet::new(), wanted.to_vec());
    while let Some(ending) = unvisited.pop() {
        if ending.men() > built_in::max_men(ending.board()) && needed.insert(ending.clone()) {
            unvisited.extend(ending.successors());
        }
    }
    needed
}

impl Generation {
    /// Plans for a shard's share of `wanted` and their successors, and for what that share needs from other shards.
    pub fn plan(folder: &Path, wanted: &[Ending], shard: Shard) -> Self {
        let all = with_successors(wanted).into_iter();
        let own: Vec<Ending> = all.skip(shard.number as usize - 1).step_by(shard.count as usize).collect();
        let mut needed = Vec::from_iter(with_successors(&own));
        // Each stage ends with the other shards' tables, which they have most likely made by then.
        needed.sort_by_key(|ending| (ending.stage(), !own.contains(ending)));
        let mut plan = Self { folder: folder.to_owned(), missing: Vec::new(), kept: 0, problems: Vec::new() };
        for ending in needed {
            match plan.check(&ending) {
                Ok(()) => plan.kept += 1,
                Err(error) => {
                    plan.problems.extend(file::path_in(folder, &ending).exists().then(|| error.to_string()));
                    plan.missing.push(ending);
                }
            }
        }
        plan
    }

    fn check(&self, ending: &Ending) -> Result<(), TableError> {
        file::TableFile::open(&file::path_in(&self.folder, ending), &Layout::new(ending))?.check()
    }

    /// Returns how many tables it made. Other runs made the rest.
    pub fn run(&self, workers: Workers) -> Result<usize, TableError> {
        let unusable = |cause| cannot_write(&self.folder, cause);
        let board = self.missing.first().map_or(Board::Five, Ending::board);
        fs::create_dir_all(file::folder_for(&self.folder, board)).map_err(unusable)?;
        self.check_room(fs4::available_space(&self.folder).map_err(unusable)?)?;
        let made = AtomicUsize::new(0);
        for stage in self.missing.chunk_by(|a, b| a.stage() == b.stage()) {
            let earlier = Tablebases::with_folder(&self.folder);
            let mut left = stage.to_vec();
            // A table that another run is making comes round again, in case that run dies.
            while !left.is_empty() {
                let (busy, failure) = (Mutex::new(Vec::new()), OnceLock::new());
                workers.pool.map(left.iter().take_while(|_| failure.get().is_none()), |ending| {
                    match self.make_table(ending, &earlier) {
                        Ok(is_new) => {
                            made.fetch_add(is_new.into(), Relaxed);
                            workers.finish(ending);
                        }
                        Err(TableError::Unwritable(cause)) if cause.kind() == io::ErrorKind::ResourceBusy => {
                            busy.lock().unwrap_or_else(PoisonError::into_inner).push(ending.clone());
                        }
                        Err(error) => drop(failure.set(error)),
                    }
                });
                failure.into_inner().map_or(Ok(()), Err)?;
                left = busy.into_inner().unwrap_or_else(PoisonError::into_inner);
            }
        }
        Ok(made.into_inner())
    }

    pub fn check_room(&self, free_bytes: u64) -> Result<(), TableError> {
        let bytes = Workers::effort(&self.missing) * BYTES_PER_100_ENTRIES / 100;
        if bytes <= free_bytes {
            return Ok(());
        }
        let (needed, free) = (bytes.div_ceil(1 << 20), free_bytes >> 20);
        Err(cannot_write(&self.folder, format_args!("the tables need about {needed} MiB, and {free} MiB are free")))
    }

    /// False if another run has made it since the plan.
    fn make_table(&self, ending: &Ending, earlier: &Tablebases) -> Result<bool, TableError> {
        let layout = Layout::new(ending);
        let path = file::path_in(&self.folder, ending);
        let claim = |mut claims: Claims| claims.claim(&path, FileKind::Table, Access::Replace);
        if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
            return Err(cannot_write(&path, "something that is not a file has this name"));
        }
        let output = Claims::new(None::<&Path>).and_then(claim);
        if self.check(ending).is_ok() {
            return Ok(false);
        }
        let mut output = output.map_err(TableError::Unwritable)?;
        let entries = iteration::solve(&layout, &earlier.load_successors(ending)?)?;
        output.replace(&file::encode(&layout, &entries)).map(|()| true).map_err(TableError::Unwritable)
    }
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> TableError {
    TableError::Unwritable(io::Error::other(format!("cannot write {}: {cause}", path.display())))
}
