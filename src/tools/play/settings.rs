//! What the person has chosen: the opponent, and how the game is shown.

use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::chess::Notation;
use crate::chess::pgn::PgnGame;
use crate::engine::Setting;
use crate::engine::classics::Style;
use crate::engine::strength::{Level, Skill};

/// After whose moves the board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum BoardAfter {
    #[default]
    #[value(alias = "always", alias = "all")]
    Every,
    Machine,
}

impl ValueEnum for Notation {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::San, Self::Coordinates, Self::Matrix]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::San => PossibleValue::new("san").alias("algebraic").help("Nc3"),
            Self::Coordinates => PossibleValue::new("coordinates").alias("uci").help("d1c3"),
            Self::Matrix => PossibleValue::new("matrix").help("54-33, by row and column as on the HP-41C (5x5 only)"),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaySettings {
    pub style: Style,
    /// 0 for none.
    pub level: u8,
    pub skill: u8,
    /// In place of the skill.
    pub elo: Option<u32>,
    /// In milliseconds.
    pub move_time: Option<u32>,
    pub notation: Notation,
    pub board_after: BoardAfter,
}

impl Default for PlaySettings {
    fn default() -> Self {
        Self {
            style: Style::Best,
            level: 0,
            skill: Skill::MAX,
            elo: None,
            move_time: None,
            notation: Notation::default(),
            board_after: BoardAfter::default(),
        }
    }
}

impl PlaySettings {
    const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);

    /// The machine's time for a move, unless the level alone decides it.
    pub fn time_limit(&self) -> Option<Duration> {
        let chosen = self.move_time.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        chosen.or((self.level == 0).then_some(Self::USUAL_MOVE_TIME))
    }

    /// Such as "pentachess (SC3, level 3)".
    pub fn opponent_name(&self) -> String {
        let traits = [
            (self.style != Style::Best).then(|| self.style.to_string()),
            (self.level != 0).then(|| format!("level {}", self.level)),
            (self.style == Style::Best && self.skill != Skill::MAX).then(|| format!("skill {}", self.skill)),
            self.elo.map(|elo| format!("Elo {elo}")),
        ];
        let traits: Vec<String> = traits.into_iter().flatten().collect();
        if traits.is_empty() { "pentachess".to_owned() } else { format!("pentachess ({})", traits.join(", ")) }
    }

    pub(super) fn write_tags(&self, pgn: &mut PgnGame) {
        pgn.set_tag("PlayStyle", self.style);
        pgn.set_tag("PlayLevel", self.level);
        pgn.set_tag("PlaySkill", self.skill);
        if let Some(elo) = self.elo {
            pgn.set_tag("PlayElo", elo);
        }
        if let Some(milliseconds) = self.move_time {
            pgn.set_tag("PlayMoveTime", milliseconds);
        }
        pgn.set_tag("PlayNotation", name_of(&self.notation));
        pgn.set_tag("PlayBoard", name_of(&self.board_after));
    }

    /// The settings in a game's tags, with the default for each that is missing.
    pub(super) fn from_tags(pgn: &PgnGame) -> Result<Self, String> {
        let usual = Self::default();
        let up_to = |most: u8| move |text: &str| text.parse().ok().filter(|number| *number <= most);
        Ok(Self {
            style: read_tag(pgn, "PlayStyle", |text| text.parse().ok())?.unwrap_or(usual.style),
            level: read_tag(pgn, "PlayLevel", up_to(Level::MAX))?.unwrap_or(usual.level),
            skill: read_tag(pgn, "PlaySkill", up_to(Skill::MAX))?.unwrap_or(usual.skill),
            // The top of the ladder may differ between releases.
            elo: read_tag(pgn, "PlayElo", |text| text.parse().ok())?.map(|elo| Setting::MAX_ELO.min(elo)),
            move_time: read_tag(pgn, "PlayMoveTime", |text| text.parse().ok())?,
            notation: read_tag(pgn, "PlayNotation", from_name)?.unwrap_or(usual.notation),
            board_after: read_tag(pgn, "PlayBoard", from_name)?.unwrap_or(usual.board_after),
        })
    }
}

/// The value of a tag, if the game has it.
pub fn read_tag<T>(pgn: &PgnGame, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let read = |text: &str| parse(text.trim()).ok_or_else(|| format!("'{text}' is not a value for the tag {name}"));
    pgn.tag(name).map(read).transpose()
}

/// A choice as the command line spells it.
pub fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

pub fn from_name<T: ValueEnum>(name: &str) -> Option<T> {
    T::from_str(name, true).ok()
}
