//! Keeping, saving and loading games.

use std::io;

use super::{Conversation, Failure, refusal, say};
use crate::chess::sentence;
use crate::tools::play::Contest;
use crate::tools::play::pgn_file::{self, Loaded, typed_path};
use crate::tools::warn;

const GAMES_LISTED: usize = 10;

impl Conversation {
    /// Writes the game to the archive. If that fails the game goes on, after one warning.
    pub(super) fn keep(&mut self) {
        let failure = self.archive.keep(&self.contest).err();
        let is_known = std::mem::replace(&mut self.is_saving_broken, failure.is_some());
        if let Some(error) = failure.filter(|_| !is_known) {
            warn(format_args!("the game is not being saved ({error}); try save FILE"));
        }
    }

    pub(super) fn say_where_kept(&self) -> io::Result<()> {
        let Some(path) = self.archive.current_file().filter(|_| !self.is_saving_broken) else { return Ok(()) };
        say(format!("The game is saved in {}", path.display()))
    }

    pub(super) fn save(&mut self, file: &str, replace: bool) -> Result<(), Failure> {
        if file.is_empty() {
            self.is_saving_broken = false;
            self.keep();
            return Ok(self.say_where_kept()?);
        }
        let path = typed_path(file);
        let cannot_save = |error: io::Error| refusal(format!("Cannot save the game: {error}."));
        let mut output = pgn_file::claim(&path).map_err(cannot_save)?;
        let is_ours = self.last_saved.as_ref().is_some_and(|text| pgn_file::holds(&path, text));
        if !replace && !is_ours && pgn_file::holds_something_else(&path, &self.contest) {
            return Err(refusal(format!(
                "{} exists. Choose another name, or replace it: save! {file}",
                path.display()
            )));
        }
        let text = self.contest.to_pgn().to_string();
        output.replace(text.as_bytes()).map_err(cannot_save)?;
        self.last_saved = Some(text);
        say(format!("Saved {}", path.display()))?;
        Ok(())
    }

    /// The game and the person's colour come from the file. The opponent and the display stay as they are.
    pub(super) fn load(&mut self, argument: &str) -> Result<(), Failure> {
        if argument.is_empty() {
            return Err(refusal("Name a file, as in: load game.pgn"));
        }
        let (file, number) = file_and_number(argument);
        let path = typed_path(file);
        let loaded = pgn_file::load(&path, number, None).map_err(|cause| refusal(sentence(&cause)))?;
        self.say_where_kept()?;
        self.archive.take_up(&path, &loaded);
        let Loaded { mut contest, has_more } = loaded;
        contest.settings = self.contest.settings;
        if has_more {
            say(format!("This is game {number} of the file. For the next: load {file} {}", number + 1))?;
        }
        self.turn_to(contest)?;
        self.keep();
        Ok(())
    }

    pub(super) fn list_games(&self) -> Result<(), Failure> {
        let files = self.archive.files();
        if files.is_empty() {
            return Err(refusal("No game has been saved yet."));
        }
        for path in files.iter().take(GAMES_LISTED) {
            say(match pgn_file::load(path, 1, None) {
                Ok(loaded) => format!("{}  {}", path.display(), summary(&loaded.contest)),
                Err(cause) => sentence(&cause),
            })?;
        }
        Ok(say("To go on with one: load FILE")?)
    }
}

/// Splits off the number of a game, unless it is part of the file's name.
fn file_and_number(argument: &str) -> (&str, usize) {
    let split = argument.rsplit_once(' ').and_then(|(file, number)| Some((file.trim_end(), number.parse().ok()?)));
    split.filter(|_| !typed_path(argument).exists()).unwrap_or((argument, 1))
}

fn summary(contest: &Contest) -> String {
    let state = if contest.is_over() { contest.result().to_string() } else { "unfinished".to_owned() };
    format!("{}, move {}, {state}", contest.game.variant(), contest.game.position().fullmove_number())
}
