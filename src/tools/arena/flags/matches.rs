//! The flags of `pentachess match`.

use std::time::Duration;

use super::flag::{self, Flag, FlagValue, MOST};
use super::{FlagError, Result, engine, groups};
use crate::chess::Variant;
use crate::tools::arena::adjudication::Adjudication;
use crate::tools::arena::book::Openings;
use crate::tools::arena::clock::TimeControl;
use crate::tools::arena::engine::EngineSettings;
use crate::tools::arena::schedule::{Format, Rotation, Shard, Tournament};
use crate::tools::arena::settings::{MatchSettings, OutputSettings};

const MOST_ENGINES: usize = 256;
const MOST_CONCURRENT_GAMES: usize = 1024;
const MOST_GAMES_PER_ENCOUNTER: u64 = 500_000;

// With no `-engine`, this program plays itself for a few seconds.
const DEMO_GAMES: u64 = 10;
const DEMO_MOVE_TIME: Duration = Duration::from_millis(10);
const DEMO_MARGIN: Duration = Duration::from_secs(5);

/// `own_program` is the command that runs this engine.
pub fn parse_match_flags(words: &[String], own_program: &str) -> Result<MatchSettings> {
    let (loose, flags) = flag::split(words);
    if let Some(word) = loose.first() {
        return Err(FlagError(format!("expected a flag such as -engine, but found '{word}'")));
    }
    let mut draft = PartialSettings::new(!flags.iter().any(|flag| flag.name == "engine"));
    flags.into_iter().try_for_each(|flag| draft.apply(flag))?;
    draft.settle_engines(own_program)?;
    draft.settle_format()?;
    draft.check_combinations()?;
    Ok(draft.settings)
}

/// The settings so far, and the flags whose meaning depends on others.
struct PartialSettings<'a> {
    settings: MatchSettings,
    is_demo: bool,
    engines: Vec<Flag<'a>>,
    each: Vec<FlagValue<'a>>,
    debugs_all: bool,
    is_gauntlet: bool,
    seeds: Option<usize>,
    repeats: Option<u64>,
    policy: Option<Rotation>,
}

impl<'a> PartialSettings<'a> {
    fn new(is_demo: bool) -> Self {
        let (tournament, rotation) = (Tournament::RoundRobin, Rotation::Games(1));
        let settings = MatchSettings {
            engines: Vec::new(),
            // A script written for cutechess-cli that names no variant means standard chess.
            variant: if is_demo { Variant::default() } else { Variant::Chess },
            format: Format { tournament, games_per_encounter: 1, rotation, swaps_colors: true, is_reversed: false },
            cycles: if is_demo { DEMO_GAMES } else { 1 },
            shard: Shard::WHOLE,
            openings: if is_demo { Openings::RandomMoves } else { Openings::StartPosition },
            seed: None,
            adjudication: Adjudication::default(),
            sprt: None,
            concurrency: 1,
            pause: Duration::ZERO,
            recovers: false,
            resumes: false,
            output: OutputSettings::default(),
            warnings: Vec::new(),
        };
        let (engines, each, debugs_all, is_gauntlet, seeds, repeats, policy) = Default::default();
        Self { settings, is_demo, engines, each, debugs_all, is_gauntlet, seeds, repeats, policy }
    }

    fn apply(&mut self, flag: Flag<'a>) -> Result<()> {
        let settings = &mut self.settings;
        let count = |least: u64| flag.single()?.number(least..=MOST.into());
        match flag.name {
            "engine" => self.engines.push(flag),
            "each" => self.each.extend(flag.settings()),
            "variant" => {
                let value = flag.single()?;
                settings.variant = value.text.parse().map_err(|error| value.error(error))?;
            }
            "rounds" => settings.cycles = count(1)?,
            "games" => settings.format.games_per_encounter = flag.single()?.number(1..=MOST_GAMES_PER_ENCOUNTER)?,
            "repeat" => self.repeats = Some(if flag.values.is_empty() { 2 } else { count(1)? }),
            "noswap" => settings.format.swaps_colors = !flag.switch()?,
            "reverse" => settings.format.is_reversed = flag.switch()?,
            "tournament" => self.is_gauntlet = flag.single()?.choice(&[("round-robin", false), ("gauntlet", true)])?,
            "seeds" => self.seeds = Some(flag.single()?.number(0..=MOST_ENGINES)?),
            "concurrency" => settings.concurrency = flag.single()?.number(1..=MOST_CONCURRENT_GAMES)?,
            "wait" => settings.pause = Duration::from_millis(count(0)?),
            "openings" => {
                let (book, policy) = groups::openings(flag)?;
                (settings.openings, self.policy) = (Openings::File(book), policy);
            }
            "srand" => settings.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "sprt" => settings.sprt = Some(groups::sprt(flag)?),
            "draw" => settings.adjudication.draw = groups::draw(flag)?,
            "resign" => settings.adjudication.resign = groups::resign(flag)?,
            "maxmoves" => settings.adjudication.max_moves = Some(count(0)? as u32).filter(|&moves| moves > 0),
            "recover" => settings.recovers = flag.switch()?,
            "resume" => settings.resumes = flag.switch()?,
            "shard" => {
                let value = flag.single()?;
                settings.shard = value.text.parse().map_err(|()| value.error("expected I/N, with I from 1 to N"))?;
            }
            _ => self.apply_to_output(flag)?,
        }
        Ok(())
    }

    fn apply_to_output(&mut self, flag: Flag) -> Result<()> {
        let output = &mut self.settings.output;
        match flag.name {
            "pgnout" => {
                let (path, modes) = flag.values.split_first().ok_or_else(|| flag.error("needs a file"))?;
                let stray_mode = modes.iter().find(|mode| !["min", "fi"].contains(&mode.as_str()));
                // `file=` is fastchess's way, and would end up in the file's name.
                if let Some(word) = stray_mode.or(path.starts_with("file=").then_some(path)) {
                    return Err(flag.error(format_args!("{word}: not supported; use -pgnout FILE [min] [fi]")));
                }
                output.pgn = Some(path.into());
                output.omits_comments = modes.iter().any(|mode| mode == "min");
            }
            "epdout" => output.epd = Some(flag.single()?.text.into()),
            "event" => output.event = Some(flag.single()?.line()?),
            "site" => output.site = Some(flag.single()?.line()?),
            "ratinginterval" => output.rating_interval = flag.single()?.number(0..=MOST.into())?,
            "outcomeinterval" => output.outcome_interval = flag.single()?.number(0..=MOST.into())?,
            "debug" => {
                output.traces = true;
                self.debugs_all = !flag.values.is_empty() && flag.single()?.choice(&[("all", true)])?;
            }
            _ => return Err(flag.unknown("match")),
        }
        Ok(())
    }

    /// As in cutechess-cli, `-each` comes last, and so overrides `-engine`.
    fn settle_engines(&mut self, own_program: &str) -> Result<()> {
        let own_values = |flag: &Flag<'a>| flag.settings().collect::<Vec<_>>();
        let engines = if self.is_demo { vec![Vec::new(); 2] } else { self.engines.iter().map(own_values).collect() };
        if !(2..=MOST_ENGINES).contains(&engines.len()) {
            return Err(FlagError(format!("a match needs -engine from 2 to {MOST_ENGINES} times")));
        }
        for values in engines {
            for own in values.iter().filter(|own| !["arg", "initstr"].contains(&own.key)) {
                let rival =
                    self.each.iter().find(|each| each.key.eq_ignore_ascii_case(own.key) && each.text != own.text);
                self.settings.warnings.extend(rival.map(|each| format!("-each {} overrides {}", each.word, own.word)));
            }
            let mut engine = engine::engine(values.iter().chain(&self.each).copied())?;
            engine.debug_mode |= self.debugs_all;
            if self.is_demo {
                fill_in_demo(&mut engine, own_program);
            }
            engine::check_complete(&engine)?;
            self.settings.engines.push(engine);
        }
        Ok(())
    }

    fn settle_format(&mut self) -> Result<()> {
        let MatchSettings { format, engines, openings, .. } = &mut self.settings;
        // With no book, two games in a row start alike, so they are a pair.
        let repeats = self.repeats.unwrap_or(if matches!(openings, Openings::File(_)) { 1 } else { 2 });
        format.rotation = self.policy.unwrap_or(Rotation::Games(repeats));
        if self.is_gauntlet {
            format.tournament = Tournament::Gauntlet { seeds: self.seeds.unwrap_or(1).clamp(1, engines.len() - 1) };
        } else if self.seeds.is_some_and(|seeds| seeds > 0) {
            return Err(FlagError("-seeds needs -tournament gauntlet".into()));
        }
        Ok(())
    }

    fn check_combinations(&mut self) -> Result<()> {
        let settings = &mut self.settings;
        if settings.sprt.is_some() && settings.engines.len() > 2 {
            return Err(FlagError("-sprt needs exactly two engines".into()));
        }
        if settings.resumes && settings.output.pgn.is_none() {
            return Err(FlagError("-resume needs -pgnout, as that file is the record of the match".into()));
        }
        if settings.output.pgn.is_some() && settings.output.pgn == settings.output.epd {
            return Err(FlagError("-pgnout and -epdout need a file each".into()));
        }
        if settings.sprt.is_some() && settings.shard != Shard::WHOLE {
            settings.warnings.push("-sprt does not stop a shard; give it to pentachess report".into());
        }
        Ok(())
    }
}

fn fill_in_demo(engine: &mut EngineSettings, own_program: &str) {
    if engine.command.is_empty() {
        engine.command = own_program.to_owned();
    }
    let allowance = &mut engine.allowance;
    if !allowance.is_bounded() {
        (allowance.time, allowance.margin) = (TimeControl::PerMove(DEMO_MOVE_TIME), DEMO_MARGIN);
    }
}
