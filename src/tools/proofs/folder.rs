//! The files of proofs, and the folder that the top and the jobs of a split proof share.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::chess::{Game, Position};
use crate::proof::file::MAX_HEADING_BYTES;
use crate::proof::parts::Parts;
use crate::proof::solver::{Checkpoint, Library};
use crate::proof::{Certificate, is_part_name};
use crate::tools::files::FileKind;
use crate::tools::warn;

pub const TOP: &str = "top.proof";
/// More than a file of the most positions that the format allows.
const MAX_FILE_BYTES: u64 = 5 << 30;

pub fn checkpoint_of(certificate: &Path) -> PathBuf {
    certificate.with_added_extension("checkpoint")
}

/// Of a file of another kind it reads only the start, which is enough to refuse it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(8).read_to_end(&mut bytes)?;
        if matches!(FileKind::of(&bytes), FileKind::Certificate | FileKind::SolverCheckpoint) {
            ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than {} GiB", MAX_FILE_BYTES >> 30);
            file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A file as far as the end of its heading.
fn read_start(path: &Path) -> Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    ensure!(path.is_file(), "there is no such file");
    let mut bytes = Vec::new();
    BufReader::new(File::open(path)?).take(MAX_HEADING_BYTES as u64).read_until(b'\n', &mut bytes)?;
    Ok(bytes)
}

/// A certificate without its records, and their number.
fn read_heading(path: &Path) -> Result<(Certificate, usize)> {
    Ok(Certificate::read_heading(&read_start(path)?).map(|(certificate, packed)| (certificate, packed.count))?)
}

/// The variant and the position of the proof that is split in a folder.
pub fn game_of_split(folder: &Path) -> Result<Game> {
    let top = folder.join(TOP);
    let game = match top.exists() {
        true => read_heading(&top).map(|(certificate, _)| certificate.game().clone()),
        false => read_start(&checkpoint_of(&top)).and_then(|bytes| Ok(Checkpoint::read(&bytes)?.0.game)),
    };
    game.with_context(|| format!("{} has no top; `pentachess solve FEN --split FOLDER` makes it", folder.display()))
}

pub struct Folder<'a>(pub &'a Path);

impl Parts for Folder<'_> {
    fn parts_of(&self, name: &str) -> Result<Vec<String>, String> {
        read_heading(&self.0.join(name)).map(|(certificate, _)| certificate.parts).map_err(|error| error.to_string())
    }

    fn load(&self, name: &str) -> Result<Certificate, String> {
        let bytes = read(&self.0.join(name)).map_err(|error| format!("{error:#}"))?;
        Certificate::read(&bytes).map_err(|fault| fault.to_string())
    }
}

impl Folder<'_> {
    fn names(&self) -> Result<Vec<String>> {
        let entries = fs::read_dir(self.0).with_context(|| format!("cannot read the folder {}", self.0.display()))?;
        Ok(entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    /// The checkpoints of unfinished jobs.
    pub fn unfinished(&self) -> Result<Vec<(PathBuf, Checkpoint)>> {
        let names = self.names()?.into_iter().filter(|name| name.starts_with("job-") && name.ends_with(".checkpoint"));
        let read = |path: PathBuf| Some((Checkpoint::read(&read_start(&path).ok()?).ok()?.0, path));
        Ok(names.filter_map(|name| read(self.0.join(name))).map(|(checkpoint, path)| (path, checkpoint)).collect())
    }

    /// The claim of every certificate, and up to `most` positions from those that start most like `root`.
    pub fn library(&self, root: &Position, most: usize) -> Result<Library> {
        let mut found = BTreeMap::new();
        for name in self.names()?.into_iter().filter(|name| is_part_name(name) && name != TOP) {
            match read_heading(&self.0.join(&name)) {
                Ok(heading) if heading.0.game().variant().board() == root.board() => drop(found.insert(name, heading)),
                Ok(_) => {}
                Err(error) => warn(format_args!("{} is passed over: {error}", self.0.join(name).display())),
            }
        }
        // What rests on a part that has gone must be proved again.
        loop {
            let is_loose = |(_, (certificate, _)): &(_, &(Certificate, _))| {
                certificate.parts.iter().any(|part| !found.contains_key(part))
            };
            let loose = Vec::from_iter(found.iter().filter(is_loose).map(|(name, _)| name.clone()));
            if loose.is_empty() {
                break;
            }
            loose.iter().for_each(|name| drop(found.remove(name)));
        }
        let likeness = |other: &Position| {
            root.placement().filter(|&(square, piece)| other.piece_on(square) == Some(piece)).count()
        };
        let mut found = Vec::from_iter(found);
        found.sort_by_cached_key(|(_, (certificate, _))| Reverse(likeness(certificate.game().position())));
        let mut library = Library::default();
        for (name, (heading, count)) in found {
            match if library.len() + count <= most { self.load(&name) } else { Ok(heading) } {
                Ok(certificate) => library.add(name, &certificate),
                Err(error) => warn(format_args!("{} is passed over: {error}", self.0.join(name).display())),
            }
        }
        Ok(library)
    }
}
