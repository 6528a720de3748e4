//! Filling a folder with tables. Each file appears whole or not at all, so a killed run can go on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use super::{Workers, retrograde};
use crate::engine::tablebase::layout::Layout;
use crate::engine::tablebase::{Ending, TableError, Tablebases, built_in, file};
use crate::tools::files::{Access, Claims, FileKind};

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

impl Generation {
    /// Plans for `wanted` and for every ending that they can turn into, unless it is built in.
    pub fn plan(folder: &Path, wanted: &[Ending]) -> Self {
        let mut needed = BTreeSet::new();
        let mut unvisited = wanted.to_vec();
        while let Some(ending) = unvisited.pop() {
            if ending.men() > built_in::max_men(ending.board()) && needed.insert(ending.clone()) {
                unvisited.extend(ending.successors());
            }
        }
        let mut plan = Self { folder: folder.to_owned(), missing: Vec::new(), kept: 0, problems: Vec::new() };
        for ending in needed {
            let path = file::path_in(folder, &ending);
            match file::TableFile::open(&path, &Layout::new(&ending)).and_then(|file| file.check()) {
                Ok(()) => plan.kept += 1,
                Err(error) => {
                    plan.problems.extend(path.exists().then(|| error.to_string()));
                    plan.missing.push(ending);
                }
            }
        }
        plan
    }

    pub fn run(&self, workers: Workers) -> Result<(), TableError> {
        fs::create_dir_all(&self.folder).map_err(|cause| cannot_write(&self.folder, cause))?;
        for stage in self.missing.chunk_by(|a, b| a.stage() == b.stage()) {
            let earlier = Tablebases::with_folder(&self.folder);
            let failure = OnceLock::new();
            workers.map(stage, |ending| {
                if failure.get().is_none()
                    && let Err(error) = self.make_table(ending, &earlier)
                {
                    failure.get_or_init(|| error);
                }
            });
            failure.into_inner().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn make_table(&self, ending: &Ending, earlier: &Tablebases) -> Result<(), TableError> {
        let layout = Layout::new(ending);
        let path = file::path_in(&self.folder, ending);
        let claim = |mut claims: Claims| claims.claim(&path, FileKind::Table, Access::Replace);
        if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
            return Err(cannot_write(&path, "something that is not a file has this name"));
        }
        let mut output = Claims::new(None::<&Path>).and_then(claim).map_err(TableError::Unwritable)?;
        let entries = retrograde::solve(&layout, &earlier.load_successors(ending)?)?;
        output.replace(&file::encode(&layout, &entries)).map_err(TableError::Unwritable)
    }
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> TableError {
    TableError::Unwritable(io::Error::other(format!("cannot write {}: {cause}", path.display())))
}
