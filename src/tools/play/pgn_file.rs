//! Games in files that the person names.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::Contest;
use crate::chess::Variant;
use crate::chess::pgn::PgnGame;
use crate::tools::files::records::{Content, Records};
use crate::tools::files::text::Lines;
use crate::tools::files::{Access, Claims, FileKind, Output};

/// A game from a file.
pub struct Loaded {
    pub contest: Contest,
    /// Whether the file goes on after it.
    pub has_more: bool,
}

/// Reads game `number`, from 1, of a PGN file, or that position of a FEN file.
pub fn load(path: &Path, number: usize, expected: Option<Variant>) -> Result<Loaded, String> {
    let read = || {
        let lines = File::open(path).map(Lines::new).map_err(|error| error.to_string())?;
        let mut records = Records::new(lines, expected);
        let missing = || if number == 1 { "it holds no game".to_owned() } else { format!("it has no game {number}") };
        let record = number.checked_sub(1).and_then(|skipped| records.nth(skipped)).ok_or_else(missing)?;
        let pgn = match record.map_err(|error| error.to_string())?.content {
            Content::Game { pgn, .. } => pgn,
            Content::Position { game, .. } => PgnGame::new(game),
        };
        Ok(Loaded { contest: Contest::from_pgn(pgn)?, has_more: records.next().is_some() })
    };
    read().map_err(|cause: String| format!("cannot load {}: {cause}", path.display()))
}

pub fn claim(path: &Path) -> io::Result<Output> {
    Claims::new(None::<&Path>)?.claim(path, FileKind::Pgn, Access::Replace)
}

/// Whether the file says no more than `text`, a game as we write it.
pub fn holds(path: &Path, text: &str) -> bool {
    // The first release left this tag out.
    let is_ours = |found: String| found == text || found == text.replacen("[Variant \"chess\"]\n", "", 1);
    fs::metadata(path).is_ok_and(|file| file.len() <= text.len() as u64) && fs::read_to_string(path).is_ok_and(is_ours)
}

/// Whether saving over `path` would lose more than an earlier stage of this game.
pub fn holds_something_else(path: &Path, contest: &Contest) -> bool {
    let is_earlier_stage = |loaded: Loaded| {
        let (earlier, game) = (&loaded.contest.game, &contest.game);
        let is_as_saved = holds(path, &loaded.contest.to_pgn().to_string());
        is_as_saved && earlier.start() == game.start() && game.moves().starts_with(earlier.moves())
    };
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
        && !load(path, 1, None).is_ok_and(is_earlier_stage)
}

/// A file's name as people type it, perhaps in quotes or from `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
