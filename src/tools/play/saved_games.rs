//! Games in files: those that the person names, and the folder in which every game is kept as it is played.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use super::game_state::GameState;
use crate::chess::pgn::{PgnReader, TextLines};
use crate::chess::{Variant, Variants};
use crate::tools::files::{Access, Claims, FileKind, Output};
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
    pub fn resume_latest(&mut self) -> Result<GameState, String> {
        for path in self.files() {
            match self.resume(&path, &Variants::default(), None) {
                Ok(state) if !state.is_over() => return Ok(state),
                Ok(_) => {}
                Err(cause) => warn(cause),
            }
        }
        let folder = self.folder().map_err(|error| error.to_string())?;
        Err(format!("there is no unfinished game in {}", folder.display()))
    }

    /// The game in a file. It goes on in that file only if the file is in the folder of saved games.
    pub fn resume(&mut self, path: &Path, variants: &Variants, variant: Option<Variant>) -> Result<GameState, String> {
        let loaded = load(path, 1, variants, variant, None)?;
        loaded.warnings.iter().for_each(warn);
        self.take_up(path, &loaded);
        Ok(loaded.state)
    }

    /// Turns to a game that was loaded from `path`.
    pub(super) fn take_up(&mut self, path: &Path, loaded: &Loaded) {
        let real_folder = self.folder.as_ref().and_then(|folder| fs::canonicalize(folder).ok());
        let is_kept = fs::canonicalize(path).is_ok_and(|real| real.parent() == real_folder.as_deref());
        // A file that says more than we would write, such as a second game or a comment, is left as it is.
        let contents = loaded.state.to_pgn().to_string();
        self.current = is_kept.then(|| KeptGame { path: path.to_owned(), contents });
    }

    /// Leaves the present game's file behind.
    pub(super) fn start_another(&mut self) {
        self.current = None;
    }

    /// Writes the game to its file, or to a new one if somebody else has changed that.
    pub(super) fn keep(&mut self, state: &GameState) -> io::Result<&Path> {
        let reclaim = |KeptGame { path, contents }: &KeptGame| {
            Some((claim(path).ok().filter(|_| holds(path, contents))?, path.clone()))
        };
        let (mut output, path) = match self.current.as_ref().and_then(reclaim) {
            Some(claimed) => claimed,
            None => self.new_file().and_then(|path| Ok((claim(&path)?, path)))?,
        };
        let contents = state.to_pgn().to_string();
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

/// A game from a file.
pub struct Loaded {
    pub state: GameState,
    /// Whether the file goes on after it.
    pub has_more: bool,
    pub warnings: Vec<String>,
}

/// Reads game `number`, from 1, of a PGN file, or that position of a FEN file. `variant` is that of games that name
/// none, and `preferred` only settles what the file leaves ambiguous.
pub fn load(
    path: &Path,
    number: usize,
    variants: &Variants,
    variant: Option<Variant>,
    preferred: Option<Variant>,
) -> Result<Loaded, String> {
    let read = || {
        let lines = File::open(path).map(TextLines::new).map_err(|error| error.to_string())?;
        let mut records = PgnReader::new(lines, variant)
            .with_variants(variants.clone())
            .preferring(preferred)
            .with_option_name("--variant");
        let missing = || if number == 1 { "it holds no game".to_owned() } else { format!("it has no game {number}") };
        let record = number.checked_sub(1).and_then(|skipped| records.nth(skipped)).ok_or_else(missing)?;
        let pgn = record.map_err(|error| error.to_string())?.into_pgn();
        let warnings = pgn.warnings.iter().map(|warning| format!("in {}, {warning}", path.display())).collect();
        Ok(Loaded { state: GameState::from_pgn(pgn)?, has_more: records.next().is_some(), warnings })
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
pub fn holds_something_else(path: &Path, state: &GameState) -> bool {
    let is_earlier_stage = |loaded: Loaded| {
        let (earlier, game) = (&loaded.state.game, &state.game);
        let is_as_saved = holds(path, &loaded.state.to_pgn().to_string());
        is_as_saved && earlier.start() == game.start() && game.moves().starts_with(earlier.moves())
    };
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
        && !load(path, 1, &Variants::default(), None, None).is_ok_and(is_earlier_stage)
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
