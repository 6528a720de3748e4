//! One game between the person and the machine, and its form as PGN.

use super::settings::{from_name, name_of, read_tag};
use super::{Exercise, PlaySettings};
use crate::chess::pgn::{GameResult, PgnGame};
use crate::chess::{Color, Game, Notation};

/// The version of the `Play…` tags.
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    pub game: Game,
    /// The person's colour.
    pub person: Color,
    pub settings: PlaySettings,
    pub exercise: Option<Exercise>,
    /// What scattered the pieces, if chance did.
    pub seed: Option<u64>,
    /// A result that the board does not show, such as a resignation.
    pub(super) declared: GameResult,
    /// The name of the other program that is the opponent. Its command is never saved, so no file can start a program.
    pub(super) guest: Option<String>,
    date: String,
}

impl GameState {
    pub fn new(game: Game, person: Color) -> Self {
        let date = chrono::Local::now().format("%Y.%m.%d").to_string();
        let settings = PlaySettings::default();
        Self { game, person, settings, exercise: None, seed: None, declared: GameResult::Unknown, guest: None, date }
    }

    /// A new game on the same terms.
    pub(super) fn rematch(&self) -> Self {
        let mut start = *self.game.start();
        let seed = (self.exercise == Some(Exercise::Queen) && start.board() == Exercise::VARIANT.board())
            .then(Exercise::fresh_seed);
        if let Some(seed) = seed {
            start = Exercise::scatter_queen(seed, self.person, start.side_to_move());
        }
        let fresh = Self::new(Game::from_position(self.game.variant(), start), self.person);
        Self { settings: self.settings, exercise: self.exercise, seed, ..fresh }
    }

    pub(super) fn opponent_name(&self) -> String {
        self.guest.clone().unwrap_or_else(|| self.settings.opponent_name())
    }

    pub(super) fn notation(&self) -> Notation {
        self.settings.notation.on(self.game.position().board())
    }

    pub(super) fn result(&self) -> GameResult {
        self.game.outcome().map_or(self.declared, GameResult::from)
    }

    pub(super) fn is_over(&self) -> bool {
        self.result() != GameResult::Unknown
    }

    pub(super) fn is_machine_to_move(&self) -> bool {
        !self.is_over() && self.game.position().side_to_move() != self.person
    }

    /// Takes back a declared result, or else the person's last move and its answer. False if there is neither.
    pub(super) fn undo(&mut self) -> bool {
        if std::mem::replace(&mut self.declared, GameResult::Unknown) != GameResult::Unknown {
            return true;
        }
        let has_moved = self.game.replay().any(|(position, _)| position.side_to_move() == self.person);
        while has_moved && self.game.undo().is_some() && self.game.position().side_to_move() != self.person {}
        has_moved
    }

    pub(super) fn to_pgn(&self) -> PgnGame {
        let mut pgn = PgnGame { result: self.result(), ..PgnGame::new(self.game.clone()) };
        pgn.set_tag("Event", "Casual game");
        pgn.set_tag("Date", &self.date);
        pgn.set_tag(&self.person.to_string(), "Player");
        pgn.set_tag(&(!self.person).to_string(), self.opponent_name());
        pgn.set_tag("PlayVersion", FORMAT_VERSION);
        pgn.set_tag("PlayColor", self.person);
        self.settings.write_tags(&mut pgn);
        if let Some(exercise) = self.exercise {
            pgn.set_tag("PlaySetup", name_of(&exercise));
        }
        if let Some(seed) = self.seed {
            pgn.set_tag("PlaySeed", seed);
        }
        pgn
    }

    /// In a game from another program, the person takes the side to move.
    pub(super) fn from_pgn(pgn: PgnGame) -> Result<Self, String> {
        let version: Option<u32> = read_tag(&pgn, "PlayVersion", |text| text.parse().ok())?;
        if version.is_some_and(|version| version > FORMAT_VERSION) {
            return Err("the game was saved by a newer version of pentachess".to_owned());
        }
        let color_named =
            |name: &str| Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(name));
        Ok(Self {
            person: read_tag(&pgn, "PlayColor", color_named)?.unwrap_or(pgn.game.position().side_to_move()),
            settings: PlaySettings::from_tags(&pgn)?,
            exercise: read_tag(&pgn, "PlaySetup", from_name)?,
            seed: read_tag(&pgn, "PlaySeed", |text| text.parse().ok())?,
            declared: if pgn.game.outcome().is_some() { GameResult::Unknown } else { pgn.result },
            guest: None,
            date: pgn.tag("Date").unwrap_or("????.??.??").to_owned(),
            game: pgn.game,
        })
    }
}
