//! The options: each one's name, what it accepts, and what it does.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::players::{DEFAULT_MOVE_OVERHEAD_MILLISECONDS, default_tables};
use super::{Engine, memory};
use crate::chess::{Game, Variant};
use crate::classics::{Level, Skill, Style};
use crate::eval::network::{Network, Weights};
use crate::search::{DEFAULT_HASH_MEGABYTES, NotEnoughMemory};
use crate::tablebase::Tablebases;

pub const VARIANT_OPTION: &str = "UCI_Variant";

/// Why a value was not taken.
type Refusal = String;

pub enum OptionKind {
    Button {
        press: fn(&mut Engine),
    },
    Check {
        default: bool,
        set: fn(&mut Engine, bool),
    },
    Spin {
        default: u32,
        min: u32,
        max: u32,
        set: fn(&mut Engine, u32) -> Result<(), Refusal>,
    },
    Combo {
        current: fn(&Engine) -> &'static str,
        choices: fn() -> Vec<&'static str>,
        set: fn(&mut Engine, &str) -> Result<(), Refusal>,
    },
    /// Empty by default.
    Path {
        set: fn(&mut Engine, &str) -> Result<(), Refusal>,
    },
}

pub static OPTIONS: &[(&str, OptionKind)] = &[
    (
        VARIANT_OPTION,
        OptionKind::Combo {
            current: |engine| engine.game.variant().name(),
            choices: || Variant::ALL.into_iter().flat_map(Variant::names).copied().collect(),
            set: set_variant,
        },
    ),
    ("Hash", OptionKind::Spin { default: DEFAULT_HASH_MEGABYTES as u32, min: 1, max: 1 << 20, set: set_hash }),
    ("Clear Hash", OptionKind::Button { press: Engine::new_game }),
    ("Threads", OptionKind::Spin { default: 1, min: 1, max: 256, set: set_threads }),
    ("MultiPV", OptionKind::Spin { default: 1, min: 1, max: 500, set: set_multi_pv }),
    // It tells a GUI that `go ponder` works, and needs no setting here.
    ("Ponder", OptionKind::Check { default: false, set: |_, _| {} }),
    (
        "Move Overhead",
        OptionKind::Spin { default: DEFAULT_MOVE_OVERHEAD_MILLISECONDS, min: 0, max: 5000, set: set_move_overhead },
    ),
    ("UCI_ShowWDL", OptionKind::Check { default: false, set: |engine, on| engine.settings.shows_odds = on }),
    ("EvalFile", OptionKind::Path { set: set_network }),
    ("Tablebases", OptionKind::Check { default: true, set: set_use_of_tables }),
    ("TablebasePath", OptionKind::Path { set: set_table_folder }),
    (
        "Style",
        OptionKind::Combo {
            current: |engine| engine.settings.style.name(),
            choices: || Style::ALL.map(Style::name).into(),
            set: set_style,
        },
    ),
    ("Level", OptionKind::Spin { default: 0, min: 0, max: Level::MAX as u32, set: set_level }),
    ("Skill Level", OptionKind::Spin { default: Skill::MAX as u32, min: 0, max: Skill::MAX as u32, set: set_skill }),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("unknown option '{0}'; the options are {names}", names = option_names())]
    Unknown(String),
    #[error("{name} keeps its value: {reason}")]
    Refused { name: &'static str, reason: Refusal },
}

fn option_names() -> String {
    OPTIONS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

impl Engine {
    /// Sets an option by its name, in any case. If the value is refused, the old one stays.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        #[cfg(feature = "tune")]
        if crate::tuning::set(name, value) {
            return Ok(());
        }
        let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, kind) = known.ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
        log::debug!("setting {name} to '{value}'");
        kind.apply(self, value.trim()).map_err(|reason| OptionError::Refused { name, reason })
    }
}

impl OptionKind {
    fn apply(&self, engine: &mut Engine, value: &str) -> Result<(), Refusal> {
        match *self {
            Self::Button { press } => press(engine),
            Self::Check { set, .. } => match value.to_ascii_lowercase().as_str() {
                "true" | "1" => set(engine, true),
                "false" | "0" => set(engine, false),
                _ => return Err(format!("'{value}' is neither true nor false")),
            },
            Self::Spin { min, max, set, .. } => {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                set(engine, number.ok_or_else(|| format!("'{value}' is not a whole number from {min} to {max}"))?)?;
            }
            Self::Combo { set, .. } => set(engine, value)?,
            Self::Path { set } => set(engine, if value == "<empty>" { "" } else { value.trim_matches('"') })?,
        }
        Ok(())
    }
}

fn refusal(error: impl Display) -> Refusal {
    error.to_string()
}

fn set_variant(engine: &mut Engine, name: &str) -> Result<(), Refusal> {
    engine.set_game(Game::new(name.parse().map_err(refusal)?));
    engine.new_game();
    Ok(())
}

fn set_hash(engine: &mut Engine, megabytes: u32) -> Result<(), Refusal> {
    let megabytes = megabytes as usize;
    // The system grants more than it has, and would end the process once the table was filled.
    let room = memory::available_megabytes().map(|free| free + engine.settings.hash_megabytes);
    if let Some(room) = room.filter(|&room| megabytes > room) {
        return Err(format!("{}; {room} MiB are free", NotEnoughMemory(megabytes)));
    }
    engine.players().searcher.set_hash_size(megabytes).map_err(refusal)?;
    engine.settings.hash_megabytes = megabytes;
    Ok(())
}

fn set_threads(engine: &mut Engine, count: u32) -> Result<(), Refusal> {
    let started = engine.players().searcher.set_threads(count as usize);
    started.map_err(|error| format!("{count} threads cannot be started: {error}"))
}

fn set_multi_pv(engine: &mut Engine, count: u32) -> Result<(), Refusal> {
    engine.settings.multi_pv = count as usize;
    Ok(())
}

fn set_move_overhead(engine: &mut Engine, milliseconds: u32) -> Result<(), Refusal> {
    engine.settings.move_overhead = Duration::from_millis(milliseconds.into());
    Ok(())
}

fn set_network(engine: &mut Engine, path: &str) -> Result<(), Refusal> {
    let network = match path {
        "" => Network::embedded(),
        _ => Arc::new(Network::new(&Weights::load(Path::new(path)).map_err(|error| format!("{path} {error}"))?)),
    };
    engine.players().searcher.set_network(Some(Arc::clone(&network)));
    engine.settings.network = network;
    Ok(())
}

fn set_use_of_tables(engine: &mut Engine, on: bool) {
    if std::mem::replace(&mut engine.settings.uses_tables, on) != on {
        engine.new_game();
    }
}

fn set_table_folder(engine: &mut Engine, path: &str) -> Result<(), Refusal> {
    engine.set_tables(match path {
        "" => default_tables(),
        _ if Path::new(path).is_dir() => Tablebases::with_folder(path),
        _ => return Err(format!("{path} is not a folder")),
    });
    Ok(())
}

fn set_style(engine: &mut Engine, name: &str) -> Result<(), Refusal> {
    engine.settings.style = name.parse().map_err(refusal)?;
    Ok(())
}

fn set_level(engine: &mut Engine, level: u32) -> Result<(), Refusal> {
    engine.settings.level = Level::new(level as u8);
    Ok(())
}

fn set_skill(engine: &mut Engine, skill: u32) -> Result<(), Refusal> {
    engine.settings.skill = Skill::new(skill as u8).unwrap_or_default();
    Ok(())
}
