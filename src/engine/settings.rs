//! The engine's options, as values. The protocols turn text into these.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::classics::Style;
use super::eval::{Network, Networks, WdlModel};
use super::search::DEFAULT_HASH_MEGABYTES;
use super::strength::{Level, MAX_ELO, Skill};
use crate::chess::{Game, Position, SCRAMBLER, Variant, Variants};
use crate::tablebase::{CACHE_MEGABYTES, Tablebases};

pub const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(10);
pub const DEFAULT_ELO: u32 = 1000;

/// An option with its value, for [`Engine::set`](crate::Engine::set). `protocol.md` says more of each.
#[derive(Clone)]
#[non_exhaustive]
pub enum Setting {
    /// Starts a new game of this variant.
    Variant(Variant),
    /// The variants that the option `UCI_Variant` can name. If they give the present one other rules, a new game starts.
    Variants(Variants),
    /// MiB for the transposition table, from 1 up to the free memory.
    Hash(u32),
    /// Threads for one search, from 1 to 256.
    Threads(u32),
    /// How many of the best lines to report, from 1 to 500.
    MultiPv(u32),
    /// Time that each move loses on its way to the clock, at most 5 seconds.
    MoveOverhead(Duration),
    /// A network file, which serves the rules that it was trained for, or only the embedded networks.
    EvalFile(Option<PathBuf>),
    /// Whether to play with endgame tables at all.
    UseTables(bool),
    /// The endgame tables, which any number of engines can share.
    Tables(Tablebases),
    /// MiB of unpacked table blocks, from 1 to 16,384. Once it is set, this engine shares no cache with others.
    TableCache(u32),
    /// Who plays: the main engine or a historical program.
    Style(Style),
    /// The SC3's time control, from 1 to 8, or 0 for none.
    Level(u32),
    /// From 0 to 20, which is full strength.
    Skill(u32),
    /// Plays at this rating, in place of any skill: from 0, a random mover, to [`MAX_ELO`](Self::MAX_ELO).
    /// `None` is no limit.
    Elo(Option<u32>),
    /// Makes weaker play repeatable: the same seed, rating and game give the same move. `None` is a new
    /// seed for every move.
    Seed(Option<u64>),
}

impl Setting {
    /// The top of the ladder, which is full strength.
    pub const MAX_ELO: u32 = MAX_ELO;

    pub(crate) const ELO: RangeInclusive<u32> = 0..=MAX_ELO;
    pub(crate) const HASH: RangeInclusive<u32> = 1..=1 << 20;
    pub(crate) const THREADS: RangeInclusive<u32> = 1..=256;
    pub(crate) const MULTI_PV: RangeInclusive<u32> = 1..=500;
    /// In milliseconds.
    pub(crate) const MOVE_OVERHEAD: RangeInclusive<u32> = 0..=5000;
    pub(crate) const LEVEL: RangeInclusive<u32> = 0..=Level::MAX as u32;
    pub(crate) const SKILL: RangeInclusive<u32> = 0..=Skill::MAX as u32;

    /// The time that a [`Level`](Self::Level) allows for a move. None for 0, and above the highest level.
    pub fn level_time(level: u8) -> Option<Duration> {
        Level::new(level).map(Level::move_time)
    }

    pub(super) fn check_range(&self) -> Result<(), SettingError> {
        let (number, range) = match *self {
            Self::Hash(number) => (number.into(), Self::HASH),
            Self::TableCache(number) => (number.into(), CACHE_MEGABYTES),
            Self::Threads(number) => (number.into(), Self::THREADS),
            Self::MultiPv(number) => (number.into(), Self::MULTI_PV),
            Self::MoveOverhead(time) => (time.as_millis(), Self::MOVE_OVERHEAD),
            Self::Level(number) => (number.into(), Self::LEVEL),
            Self::Skill(number) => (number.into(), Self::SKILL),
            Self::Elo(Some(number)) => (number.into(), Self::ELO),
            _ => return Ok(()),
        };
        let fits = u32::try_from(number).is_ok_and(|number| range.contains(&number));
        if fits { Ok(()) } else { Err(SettingError::outside(number, &range)) }
    }
}

/// Why a setting was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

impl SettingError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn outside(value: impl Display, range: &RangeInclusive<u32>) -> Self {
        Self(format!("'{value}' is not a whole number from {} to {}", range.start(), range.end()))
    }
}

/// The options that a search reads.
#[derive(Clone)]
pub struct Settings {
    pub variants: Variants,
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub hash_megabytes: usize,
    pub style: Style,
    pub level: Option<Level>,
    pub skill: Skill,
    /// UCI sets these two apart, in either order.
    pub elo: u32,
    pub limits_strength: bool,
    pub seed: Option<u64>,
    pub networks: Networks,
    pub tables: Tablebases,
    pub table_cache_megabytes: Option<u32>,
    pub uses_tables: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            variants: Variants::default(),
            multi_pv: 1,
            move_overhead: DEFAULT_MOVE_OVERHEAD,
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            style: Style::default(),
            level: None,
            skill: Skill::FULL,
            elo: DEFAULT_ELO,
            limits_strength: false,
            seed: None,
            networks: Networks::Embedded,
            tables: Tablebases::built_in(),
            table_cache_megabytes: None,
            uses_tables: true,
        }
    }
}

impl Settings {
    /// The tables that the main engine plays with. Perfect endings would spoil a lower skill.
    pub fn tables_in_play(&self) -> Option<&Tablebases> {
        (self.uses_tables && self.skill == Skill::FULL && !self.limits_strength).then_some(&self.tables)
    }

    pub fn elo_in_play(&self) -> Option<u32> {
        self.limits_strength.then_some(self.elo)
    }

    /// The chance behind one move. With a seed it depends on the game alone, not on what was searched before.
    pub fn random(&self, game: &Game) -> fastrand::Rng {
        let seeded = |seed: u64| {
            let parts = [game.position().key(), game.moves().len() as u64];
            fastrand::Rng::with_seed(parts.into_iter().fold(seed, |mixed, part| mixed.wrapping_mul(SCRAMBLER) ^ part))
        };
        self.seed.map_or_else(fastrand::Rng::new, seeded)
    }

    /// How to turn a position's scores into chances.
    pub fn wdl_model(&self, position: &Position) -> WdlModel {
        let is_in_tables = self.tables_in_play().is_some_and(|tables| tables.probe(position).is_some());
        if is_in_tables && self.style == Style::Best {
            return WdlModel::CERTAIN;
        }
        self.networks.for_board(position.board()).map_or(WdlModel::HAND_WRITTEN, Network::wdl_model)
    }
}
