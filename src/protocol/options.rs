//! The options as text: each one's name, what it accepts, and the value that it becomes.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use crate::chess::{Variant, Variants};
use crate::engine::classics::Style;
use crate::engine::search::DEFAULT_HASH_MEGABYTES;
use crate::engine::strength::Skill;
use crate::engine::{DEFAULT_ELO, DEFAULT_MOVE_OVERHEAD, Engine, Setting, SettingError};
use crate::tablebase::{CACHE_MEGABYTES, DEFAULT_CACHE_MEGABYTES, Tablebases};

pub const VARIANT_OPTION: &str = "UCI_Variant";
pub const VARIANT_PATH_OPTION: &str = "VariantPath";

/// An option as the engine declares it to a GUI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    /// The name that [`Engine::set_option`] takes.
    pub name: &'static str,
    /// What it accepts.
    pub option_type: OptionType,
}

/// The values that an option accepts, by UCI's names for them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum OptionType {
    /// An action, which takes no value.
    Button,
    /// `true` or `false`.
    Check { default: bool },
    /// A whole number from `min` to `max`.
    Spin { default: u32, min: u32, max: u32 },
    /// One of `choices`. The default is the one that the engine has now.
    Combo { default: &'static str, choices: Vec<&'static str> },
    /// A file or a folder, which is empty by default. UCI calls it a string.
    Path,
}

/// What setting an option asks for.
pub enum Assignment {
    Engine(Setting),
    ClearHash,
    /// `UCI_LimitStrength` and `UCI_Elo`, the halves of one setting.
    LimitStrength(bool),
    Elo(u32),
    /// This is for the front end, as every line has its chances.
    ShowWdl(bool),
    /// It tells a GUI that `go ponder` works, and needs no setting here.
    Ponder,
}

impl From<Setting> for Assignment {
    fn from(setting: Setting) -> Self {
        Self::Engine(setting)
    }
}

/// How an option is declared, and how its value is read.
enum OptionKind {
    Button(fn() -> Assignment),
    Check {
        default: bool,
        assign: fn(bool) -> Assignment,
    },
    Spin {
        default: u32,
        range: RangeInclusive<u32>,
        assign: fn(u32) -> Assignment,
    },
    Combo {
        current: fn(&Engine) -> &'static str,
        choices: fn(&Engine) -> Vec<&'static str>,
        parse: fn(&Engine, &str) -> Result<Setting, SettingError>,
    },
    /// Empty by default.
    Path(fn(&Engine, &str) -> Result<Setting, SettingError>),
}

const fn spin(default: u32, range: RangeInclusive<u32>, assign: fn(u32) -> Assignment) -> OptionKind {
    OptionKind::Spin { default, range, assign }
}

static OPTIONS: &[(&str, OptionKind)] = &[
    // GUIs set options in this order, and a variant must be defined before it is chosen.
    (VARIANT_PATH_OPTION, OptionKind::Path(variants_file)),
    (
        VARIANT_OPTION,
        OptionKind::Combo {
            current: |engine| engine.game().variant().name(),
            choices: |engine| engine.variants().iter().flat_map(Variant::names).collect(),
            parse: |engine, name| engine.variants().get(name).map(Setting::Variant).map_err(SettingError::new),
        },
    ),
    ("Hash", spin(DEFAULT_HASH_MEGABYTES as u32, Setting::HASH, |number| Setting::Hash(number).into())),
    ("Clear Hash", OptionKind::Button(|| Assignment::ClearHash)),
    ("Threads", spin(1, Setting::THREADS, |number| Setting::Threads(number).into())),
    ("MultiPV", spin(1, Setting::MULTI_PV, |number| Setting::MultiPv(number).into())),
    ("Ponder", OptionKind::Check { default: false, assign: |_| Assignment::Ponder }),
    ("Move Overhead", spin(DEFAULT_MOVE_OVERHEAD.as_millis() as u32, Setting::MOVE_OVERHEAD, move_overhead)),
    ("UCI_ShowWDL", OptionKind::Check { default: false, assign: Assignment::ShowWdl }),
    ("EvalFile", OptionKind::Path(|_, path| Ok(Setting::EvalFile((!path.is_empty()).then(|| path.into()))))),
    ("Tablebases", OptionKind::Check { default: true, assign: |on| Setting::UseTables(on).into() }),
    ("TablebasePath", OptionKind::Path(|_, path| table_folder(path))),
    ("TablebaseCache", spin(DEFAULT_CACHE_MEGABYTES, CACHE_MEGABYTES, |number| Setting::TableCache(number).into())),
    (
        "Style",
        OptionKind::Combo {
            current: |engine| engine.settings().style.name(),
            choices: |_| Style::ALL.map(Style::name).into(),
            parse: |_, name| name.parse().map(Setting::Style).map_err(SettingError::new),
        },
    ),
    ("Level", spin(0, Setting::LEVEL, |number| Setting::Level(number).into())),
    ("Skill Level", spin(Skill::MAX as u32, Setting::SKILL, |number| Setting::Skill(number).into())),
    ("UCI_LimitStrength", OptionKind::Check { default: false, assign: Assignment::LimitStrength }),
    ("UCI_Elo", spin(DEFAULT_ELO, Setting::ELO, Assignment::Elo)),
    ("Seed", spin(0, 0..=i32::MAX as u32, |seed| Setting::Seed((seed > 0).then_some(seed.into())).into())),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("unknown option '{0}'; the options are {names}", names = option_names())]
    Unknown(String),
    #[error("{name} keeps its value: {reason}")]
    Refused { name: &'static str, reason: SettingError },
}

fn option_names() -> String {
    OPTIONS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

/// Sets an option by its name, in any case. If the value is refused, the old one stays. What concerns
/// only the front end is handed back.
pub fn set_option(engine: &mut Engine, name: &str, value: &str) -> Result<Option<Assignment>, OptionError> {
    #[cfg(feature = "tune")]
    if crate::engine::tuning::set(name, value) {
        return Ok(None);
    }
    let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (name, kind) = known.ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
    log::debug!("setting {name} to '{value}'");
    let refused = |reason| OptionError::Refused { name, reason };
    match kind.parse(engine, value.trim()).map_err(refused)? {
        Assignment::Engine(setting) => engine.set(setting).map_err(refused)?,
        Assignment::ClearHash => engine.new_game(),
        Assignment::LimitStrength(on) => engine.set_strength(Some(on), None),
        Assignment::Elo(elo) => engine.set_strength(None, Some(elo)),
        for_front_end => return Ok(Some(for_front_end)),
    }
    Ok(None)
}

impl Engine {
    /// Every UCI option, in the order in which the engine declares them.
    pub fn options(&self) -> impl Iterator<Item = OptionSpec> {
        OPTIONS.iter().map(|(name, kind)| OptionSpec { name, option_type: kind.declared(self) })
    }

    /// Sets any UCI option by its name, in any letter case.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        set_option(self, name, value).map(drop).map_err(SettingError::new)
    }
}

impl OptionKind {
    fn declared(&self, engine: &Engine) -> OptionType {
        match *self {
            Self::Button(_) => OptionType::Button,
            Self::Check { default, .. } => OptionType::Check { default },
            Self::Spin { default, ref range, .. } => {
                OptionType::Spin { default, min: *range.start(), max: *range.end() }
            }
            Self::Combo { current, choices, .. } => {
                OptionType::Combo { default: current(engine), choices: choices(engine) }
            }
            Self::Path(_) => OptionType::Path,
        }
    }

    fn parse(&self, engine: &Engine, value: &str) -> Result<Assignment, SettingError> {
        Ok(match self {
            Self::Button(press) => press(),
            Self::Check { assign, .. } => match value.to_ascii_lowercase().as_str() {
                "true" | "1" => assign(true),
                "false" | "0" => assign(false),
                _ => return Err(SettingError::new(format_args!("'{value}' is neither true nor false"))),
            },
            Self::Spin { range, assign, .. } => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                assign(number.ok_or_else(|| SettingError::outside(value, range))?)
            }
            Self::Combo { parse, .. } => Assignment::Engine(parse(engine, value)?),
            Self::Path(parse) => {
                Assignment::Engine(parse(engine, if value == "<empty>" { "" } else { value.trim_matches('"') })?)
            }
        })
    }
}

fn move_overhead(milliseconds: u32) -> Assignment {
    Setting::MoveOverhead(Duration::from_millis(milliseconds.into())).into()
}

fn variants_file(engine: &Engine, path: &str) -> Result<Setting, SettingError> {
    let variants = if path.is_empty() { Ok(Variants::default()) } else { engine.host().load_variants(path) };
    variants.map(Setting::Variants).map_err(|error| SettingError::new(format_args!("in {path}, {error}")))
}

fn table_folder(path: &str) -> Result<Setting, SettingError> {
    match path {
        "" => Ok(Setting::Tables(Tablebases::installed())),
        _ if Path::new(path).is_dir() => Ok(Setting::Tables(Tablebases::with_folder(path))),
        _ => Err(SettingError::new(format_args!("{path} is not a folder"))),
    }
}
