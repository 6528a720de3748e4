//! The folder in which every game is kept as it is played, each in a file of its own.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::{Contest, pgn_file};
use crate::tools::warn;

const FOLDER_VARIABLE: &str = "PENTACHESS_GAMES";

pub struct SavedGames {
    /// `None` on a system that has no place for a user's data.
    folder: Option<PathBuf>,
    current: Option<KeptGame>,
}

/// The file of the game being played.
struct KeptGame {
    path: PathBuf,
    contents: String,
}

impl SavedGames {
    pub fn locate() -> Self {
        let chosen = env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Self { folder: chosen.or_else(|| Some(dirs::data_dir()?.join("pentachess").join("games"))), current: None }
    }

    /// The unfinished game that was played last. Files that cannot be read are passed over with a warning.
    pub fn resume_latest(&mut self) -> Result<Contest, String> {
        for path in self.files() {
            match self.resume(&path) {
                Ok(contest) if !contest.is_over() => return Ok(contest),
                Ok(_) => {}
                Err(cause) => warn(cause),
            }
        }
        let folder = self.folder().map_err(|error| error.to_string())?;
        Err(format!("there is no unfinished game in {}", folder.display()))
    }

    /// The game in a file. It goes on in that file only if the file is in the archive.
    pub fn resume(&mut self, path: &Path) -> Result<Contest, String> {
        let loaded = pgn_file::load(path, 1, None)?;
        self.take_up(path, &loaded);
        Ok(loaded.contest)
    }

    /// Turns to a game that was loaded from `path`.
    pub(super) fn take_up(&mut self, path: &Path, loaded: &pgn_file::Loaded) {
        let real_folder = self.folder.as_ref().and_then(|folder| fs::canonicalize(folder).ok());
        let is_kept = fs::canonicalize(path).is_ok_and(|real| real.parent() == real_folder.as_deref());
        // A file that says more than we would write, such as a second game or a comment, is left as it is.
        let contents = loaded.contest.to_pgn().to_string();
        self.current = is_kept.then(|| KeptGame { path: path.to_owned(), contents });
    }

    /// Leaves the present game's file behind.
    pub(super) fn start_another(&mut self) {
        self.current = None;
    }

    /// Writes the game to its file, or to a new one if somebody else has changed that.
    pub(super) fn keep(&mut self, contest: &Contest) -> io::Result<&Path> {
        let reclaim = |KeptGame { path, contents }: &KeptGame| {
            Some((pgn_file::claim(path).ok().filter(|_| pgn_file::holds(path, contents))?, path.clone()))
        };
        let (mut output, path) = match self.current.as_ref().and_then(reclaim) {
            Some(claimed) => claimed,
            None => self.new_file().and_then(|path| Ok((pgn_file::claim(&path)?, path)))?,
        };
        let contents = contest.to_pgn().to_string();
        output.replace(contents.as_bytes())?;
        Ok(&self.current.insert(KeptGame { path, contents }).path)
    }

    pub(super) fn current_file(&self) -> Option<&Path> {
        self.current.as_ref().map(|kept| kept.path.as_path())
    }

    /// The games' files, from the one played last.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let entries = self.folder().and_then(fs::read_dir).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "pgn"))
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| path).collect()
    }

    fn folder(&self) -> io::Result<&Path> {
        self.folder.as_deref().ok_or_else(|| io::Error::other(format!("set {FOLDER_VARIABLE} to a folder for games")))
    }

    /// A name that no other game has, not even one that another process starts in the same second.
    fn new_file(&self) -> io::Result<PathBuf> {
        let folder = self.folder()?;
        fs::create_dir_all(folder).map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))?;
        let time = chrono::Local::now().format("%Y-%m-%d-%H%M%S");
        loop {
            let path = folder.join(format!("{time}-{:04x}.pgn", fastrand::u16(..)));
            if !path.try_exists()? {
                return Ok(path);
            }
        }
    }
}
