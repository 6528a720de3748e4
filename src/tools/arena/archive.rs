//! A file that grows by a game at a time, and survives a kill at any moment.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::error::ArenaError;
use super::stamp::STAMP_TAG;

/// More than any game takes.
const TAIL_LENGTH: u64 = 4 << 20;
/// A game reaches the operating system at once, which is safe from a kill. It is forced out to the
/// disk, against a power cut, this often; once a game would slow a fast match.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct MatchFile {
    path: PathBuf,
    file: File,
    /// False for a pipe or a device.
    is_file: bool,
    unsynced_since: Option<Instant>,
}

impl MatchFile {
    pub fn open(path: &Path) -> Result<Self, ArenaError> {
        // Some file systems give a shared lock only to a reader.
        let file = File::options().create(true).append(true).read(path.is_file() || !path.exists()).open(path);
        let file = file.map_err(|error| ArenaError::in_file(path, error))?;
        let is_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
        Ok(Self { path: path.to_owned(), file, is_file, unsynced_since: None })
    }

    /// Opens a PGN file so that a game can follow what it holds. Other matches may write to it too,
    /// unless one of them `resumes`: that one could play a game that is being played.
    pub fn open_pgn(path: &Path, resumes: bool) -> Result<Self, ArenaError> {
        let mut archive = Self::open(path)?;
        if archive.is_file {
            archive.claim(resumes).map_err(|error| ArenaError::in_file(path, error))?;
        } else if resumes {
            return Err(ArenaError::in_file(path, "-resume needs an ordinary file"));
        }
        Ok(archive)
    }

    fn claim(&mut self, resumes: bool) -> io::Result<()> {
        if self.lock(File::try_lock) {
            self.mend_end(resumes)?;
        } else if resumes {
            return Err(io::Error::other("another match is writing to this file, so it cannot be resumed"));
        }
        // A match that started at the same moment may still be mending the file.
        let mut attempts = (0..20).map(|attempt| thread::sleep(attempt * Duration::from_millis(10)));
        if resumes || attempts.any(|()| self.lock(File::try_lock_shared)) {
            return Ok(());
        }
        Err(io::Error::other("a resumed match is writing to this file"))
    }

    /// False if another match is in the way. Windows' locks would keep out our own reader, and some
    /// file systems have none; there the match goes on without.
    fn lock(&self, lock: fn(&File) -> Result<(), TryLockError>) -> bool {
        !cfg!(unix) || !matches!(lock(&self.file), Err(TryLockError::WouldBlock))
    }

    /// Removes a game of ours that a power cut or a full disk tore, and ends the file in a blank line.
    fn mend_end(&mut self, resumes: bool) -> io::Result<()> {
        let mut reader = File::open(&self.path)?;
        let tail_start = reader.seek(SeekFrom::Start(reader.metadata()?.len().saturating_sub(TAIL_LENGTH)))?;
        let mut tail = Vec::new();
        reader.read_to_end(&mut tail)?;
        if let Some(start) = torn_game(&tail, resumes) {
            File::options().write(true).open(&self.path)?.set_len(tail_start + start as u64)?;
            tail.truncate(start);
        }
        let line_ends = tail.iter().rev().filter(|&&byte| byte != b'\r').take_while(|&&byte| byte == b'\n').count();
        if tail.is_empty() { Ok(()) } else { self.file.write_all(&b"\n\n"[line_ends.min(2)..]) }
    }

    /// Adds `text` in one write.
    pub fn append(&mut self, text: &str) -> Result<(), ArenaError> {
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.file.write_all(text.as_bytes()).map_err(|error| ArenaError::in_file(&self.path, error))
    }

    pub fn sync_if_due(&mut self) -> Result<(), ArenaError> {
        if self.unsynced_since.is_some_and(|since| since.elapsed() > SYNC_INTERVAL) { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<(), ArenaError> {
        if self.unsynced_since.take().is_some() && self.is_file {
            self.file.sync_data().map_err(|error| ArenaError::in_file(&self.path, error))?;
        }
        Ok(())
    }
}

/// Where the last game starts, if it is ours and has no result. One that was torn before its stamp
/// is only tags, and counts as ours when the user `resumes`.
fn torn_game(tail: &[u8], resumes: bool) -> Option<usize> {
    let after_blank_line = |at: usize| at == 0 || tail[..at].ends_with(b"\n\n") || tail[..at].ends_with(b"\n\r\n");
    let start = (0..tail.len()).rfind(|&at| tail[at] == b'[' && after_blank_line(at))?;
    let game = String::from_utf8_lossy(&tail[start..]);
    let moves = game.lines().skip_while(|line| line.starts_with('[')).collect::<Vec<_>>().join(" ");
    let uncommented = moves.split('}').filter_map(|part| part.split('{').next());
    let has_result =
        uncommented.flat_map(str::split_whitespace).any(|word| ["1-0", "0-1", "1/2-1/2", "*"].contains(&word));
    let is_ours = game.contains(&format!("\n[{STAMP_TAG} ")) || resumes && moves.trim().is_empty();
    (is_ours && !has_result).then_some(start)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const GAME: &str = "[Event \"1-0\"]\n[PentachessMatch \"v1\"]\n\n1. d3 {not 0-1 yet} 1/2-1/2\n\n";

    fn mended(text: &str, resumes: bool) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        MatchFile::open_pgn(file.path(), resumes).unwrap();
        fs::read_to_string(file).unwrap()
    }

    #[test]
    fn a_game_torn_anywhere_is_removed() {
        for length in 0..=GAME.len() {
            let whole_games = 1 + usize::from(length >= GAME.trim_end().len());
            assert_eq!(mended(&format!("{GAME}{}", &GAME[..length]), true), GAME.repeat(whole_games), "{length}");
        }
    }

    #[test]
    fn other_peoples_games_are_kept() {
        for unfinished in ["[Event \"mine\"]\n\n1. d3", "1. d3", "{my note}", "[Event \"mine\"]\r\n\r\n1. d3 *"] {
            assert_eq!(mended(&format!("{GAME}{unfinished}"), true), format!("{GAME}{unfinished}\n\n"));
        }
        assert_eq!(mended("[Event \"mine\"]\n", false), "[Event \"mine\"]\n\n");
    }
}
