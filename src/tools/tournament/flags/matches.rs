//! The flags of `pentachess match`.

use std::time::Duration;

use super::flag::{self, Flag, FlagValue, MOST};
use super::{FlagError, Result, engine};
use crate::chess::{Variant, Variants};
use crate::tools::Shard;
use crate::tools::tournament::adjudication::{Adjudication, DrawRule, ResignRule, TableRule};
use crate::tools::tournament::book::{BookFile, Openings};
use crate::tools::tournament::engine::{COUNTERS, EngineSettings};
use crate::tools::tournament::schedule::{Format, OpeningPolicy, TournamentKind};
use crate::tools::tournament::settings::{MatchSettings, OutputFile, OutputSettings};
use crate::tools::tournament::stats::Sprt;
use crate::tools::tournament::time_control::Timing;

const MOST_ENGINES: usize = 256;
const MOST_CONCURRENT_GAMES: usize = 1024;
const MOST_GAMES_PER_ENCOUNTER: u64 = 500_000;
const LARGEST_SCORE: i32 = 1_000_000;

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
    let has = |name: &str| flags.iter().any(|flag| flag.name == name);
    let mut draft = PartialSettings::new(!has("engine"), own_program);
    let variant_file = flags.iter().rfind(|flag| flag.name == "variant-path").map(|flag| flag.single()).transpose()?;
    draft.settings.variants = variant_file.map(variants).transpose()?.unwrap_or_default();
    flags.iter().try_for_each(|&flag| draft.apply(flag))?;
    draft.settle_engines()?;
    draft.settle_format()?;
    draft.check_combinations()?;
    let mut settings = draft.settings;
    if let Some(FlagValue { text: path, .. }) = variant_file {
        let remarks = settings.variants.mistakes().chain(settings.variants.notes(settings.variant).map(Into::into));
        settings.warnings.extend(remarks.map(|remark| format!("in {path}, {remark}")));
        // An engine may run in another folder.
        settings.engines.iter_mut().for_each(|engine| engine.variant_path = std::path::absolute(path).ok());
    }
    settings.notes =
        schedule_note(&settings, has).into_iter().chain(settings.sprt.as_ref().map(Sprt::model_note)).collect();
    Ok(settings)
}

pub fn variants(file: FlagValue) -> Result<Variants> {
    Variants::load(file.text).map_err(|error| file.error(error))
}

/// What is played, where fastchess would play something else for the flags that the command line `has`.
fn schedule_note(settings: &MatchSettings, has: impl Fn(&str) -> bool) -> Option<String> {
    let (rounds, games) = (settings.cycles, settings.schedule().total_games());
    let noun = if games == 1 { "game" } else { "games" };
    if has("engine") && !has("games") && (has("rounds") || has("repeat")) {
        let pairs =
            format!("for {} games in pairs, as in fastchess, give -rounds {rounds} -games 2 -repeat", 2 * games);
        return Some(format!(
            "the match has {games} {noun}, as in cutechess-cli, where an encounter is one game; {pairs}"
        ));
    }
    let Format { games_per_encounter, opening_policy, .. } = settings.format;
    (games_per_encounter == 2 && opening_policy == OpeningPolicy::Games(1) && !has("repeat")).then(|| {
        "each game has its own opening, as in cutechess-cli; to play each with both colours, as in fastchess, add -repeat".into()
    })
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
    policy: Option<OpeningPolicy>,
    variant: Option<Variant>,
    uses_tables: bool,
    table_rule: TableRule,
}

impl<'a> PartialSettings<'a> {
    fn new(is_demo: bool, own_program: &str) -> Self {
        let (tournament, opening_policy) = (TournamentKind::RoundRobin, OpeningPolicy::Games(1));
        let settings = MatchSettings {
            own_program: own_program.into(),
            engines: Vec::new(),
            absent: Vec::new(),
            variants: Variants::default(),
            // A script written for cutechess-cli that names no variant means standard chess.
            variant: if is_demo { Variant::default() } else { Variant::Chess },
            format: Format {
                tournament,
                games_per_encounter: 1,
                opening_policy,
                swaps_colors: true,
                is_reversed: false,
            },
            cycles: if is_demo { DEMO_GAMES } else { 1 },
            shard: Shard::WHOLE,
            openings: if is_demo { Openings::RandomMoves } else { Openings::StartPosition },
            seed: None,
            adjudication: Adjudication::default(),
            table_folder: None,
            sprt: None,
            concurrency: 1,
            pause: Duration::ZERO,
            recovers: false,
            resumes: false,
            output: OutputSettings { score_interval: 1, ..OutputSettings::default() },
            warnings: Vec::new(),
            notes: Vec::new(),
        };
        let (engines, each, debugs_all, is_gauntlet, seeds, repeats, policy, variant, uses_tables) = Default::default();
        let table_rule = TableRule { pieces: MOST, ignores_fifty_moves: false, ends_wins: true, ends_draws: true };
        Self {
            settings,
            is_demo,
            engines,
            each,
            debugs_all,
            is_gauntlet,
            seeds,
            repeats,
            policy,
            variant,
            uses_tables,
            table_rule,
        }
    }

    fn apply(&mut self, flag: Flag<'a>) -> Result<()> {
        let settings = &mut self.settings;
        let count = |least: u64| flag.single()?.number(least..=MOST.into());
        match flag.name {
            "engine" => self.engines.push(flag),
            "each" => self.each.extend(flag.settings()),
            "variant" => {
                let value = flag.single()?;
                self.variant = Some(settings.variants.get(value.text).map_err(|error| value.error(error))?);
            }
            // It is read before the rest.
            "variant-path" => {}
            "rounds" => settings.cycles = count(1)?,
            "games" => settings.format.games_per_encounter = flag.single()?.number(1..=MOST_GAMES_PER_ENCOUNTER)?,
            "repeat" => self.repeats = Some(if flag.values.is_empty() { 2 } else { count(1)? }),
            "noswap" => settings.format.swaps_colors = !flag.switch()?,
            "reverse" => settings.format.is_reversed = flag.switch()?,
            "tournament" => {
                self.is_gauntlet =
                    flag.single()?.choice(&[("round-robin", false), ("roundrobin", false), ("gauntlet", true)])?
            }
            "seeds" => self.seeds = Some(flag.single()?.number(0..=MOST_ENGINES)?),
            "concurrency" => settings.concurrency = flag.single()?.number(1..=MOST_CONCURRENT_GAMES)?,
            "wait" => settings.pause = Duration::from_millis(count(0)?),
            "openings" => {
                let (book, policy) = openings(flag)?;
                (settings.openings, self.policy) = (Openings::File(book), policy);
            }
            "srand" => settings.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "sprt" => settings.sprt = Some(sprt(flag)?),
            "draw" => settings.adjudication.draw = draw(flag)?,
            "resign" => settings.adjudication.resign = resign(flag)?,
            "maxmoves" => settings.adjudication.max_moves = Some(count(0)? as u32).filter(|&moves| moves > 0),
            "tb" => {
                settings.table_folder = if flag.values.is_empty() { None } else { Some(flag.single()?.text.into()) };
                self.uses_tables = true;
            }
            "tbpieces" => self.table_rule.pieces = count(3)? as u32,
            "tbignore50" => self.table_rule.ignores_fifty_moves = flag.switch()?,
            "tbadjudicate" => {
                let choices = [("BOTH", (true, true)), ("WIN_LOSS", (true, false)), ("DRAW", (false, true))];
                (self.table_rule.ends_wins, self.table_rule.ends_draws) = flag.single()?.choice(&choices)?;
            }
            "recover" => settings.recovers = flag.switch()?,
            "resume" => settings.resumes = flag.switch()?,
            "shard" => {
                let value = flag.single()?;
                settings.shard = value.text.parse().map_err(|_| value.error("expected I/N, with I from 1 to N"))?;
            }
            "debug" => {
                settings.output.traces = true;
                self.debugs_all = !flag.values.is_empty() && flag.single()?.choice(&[("all", true)])?;
            }
            // These change nothing here.
            "bookmode" => flag.single()?.choice(&[("ram", ()), ("disk", ())])?,
            "force-concurrency" => drop(flag.switch()?),
            _ => apply_output(&mut settings.output, flag)?,
        }
        Ok(())
    }

    /// As in cutechess-cli, `-each` comes last, and so overrides `-engine`.
    fn settle_engines(&mut self) -> Result<()> {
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
            if let Some(value) = values.iter().chain(&self.each).rfind(|&&value| engine::names_variant(value)) {
                let variant = self.settings.variants.get(value.text).map_err(|error| value.error(error))?;
                let earlier = *self.variant.get_or_insert(variant);
                if earlier != variant {
                    return Err(value.error(format_args!("the match is {earlier}, and all must play the same")));
                }
            }
            let mut engine = engine::engine(values.iter().chain(&self.each).copied())?;
            engine.debug_mode |= self.debugs_all;
            if self.is_demo {
                fill_in_demo(&mut engine, &self.settings.own_program);
            }
            engine::check_complete(&engine)?;
            self.settings.engines.push(engine);
        }
        self.settings.variant = self.variant.unwrap_or(self.settings.variant);
        Ok(())
    }

    fn settle_format(&mut self) -> Result<()> {
        let MatchSettings { format, engines, openings, .. } = &mut self.settings;
        // With no book, two games in a row start alike, so they are a pair.
        let has_book = matches!(openings, Openings::File(_)) || engines.iter().any(|engine| engine.book.is_some());
        let repeats = self.repeats.unwrap_or(if has_book { 1 } else { 2 });
        format.opening_policy = self.policy.unwrap_or(OpeningPolicy::Games(repeats));
        if self.is_gauntlet {
            format.tournament = TournamentKind::Gauntlet { seeds: self.seeds.unwrap_or(1).clamp(1, engines.len() - 1) };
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
        if settings.variant != Variant::Chess && settings.engines.iter().any(|engine| engine.book.is_some()) {
            return Err(FlagError("book= is a Polyglot book, which only standard chess has; use -openings".into()));
        }
        settings.adjudication.tables = self.uses_tables.then_some(self.table_rule);
        if self.repeats.is_some_and(|repeats| repeats > 1)
            && settings.format.swaps_colors
            && !settings.schedule().is_paired()
        {
            let advice = "to play each with both colours, give -games 2 -repeat, or other even numbers";
            settings
                .warnings
                .push(format!("openings are not paired, so an engine gets one side of them more often; {advice}"));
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
    let time_control = &mut engine.time_control;
    if !time_control.is_bounded() {
        (time_control.time, time_control.margin) = (Timing::PerMove(DEMO_MOVE_TIME), Some(DEMO_MARGIN));
    }
}

pub fn sprt(flag: Flag) -> Result<Sprt> {
    flag.allow_only(&["elo0", "elo1", "alpha", "beta", "model"])?;
    let models = [("logistic", false), ("normalized", true), ("normalised", true)];
    let is_normalized = flag.optional("model").map_or(Ok(false), |value| value.choice(&models))?;
    let most = if is_normalized { 200.0 } else { 1000.0 };
    let elo = |key| flag.required(key)?.number(-most..=most);
    let risk = |key| flag.optional(key).map_or(Ok(0.05), |value| value.number(0.000_001..=0.499));
    let sprt =
        Sprt { elo0: elo("elo0")?, elo1: elo("elo1")?, alpha: risk("alpha")?, beta: risk("beta")?, is_normalized };
    if sprt.elo0 < sprt.elo1 { Ok(sprt) } else { Err(flag.error("needs elo0 below elo1")) }
}

/// `None` when both counts are zero, which scripts use to turn the rule off.
fn draw(flag: Flag) -> Result<Option<DrawRule>> {
    flag.allow_only(&["movenumber", "movecount", "score"])?;
    let rule = DrawRule {
        after_moves: flag.optional("movenumber").map_or(Ok(0), |value| value.number(0..=MOST))?,
        moves: flag.required("movecount")?.number(0..=MOST)?,
        score: flag.required("score")?.number(0..=LARGEST_SCORE)?,
    };
    Ok((rule.moves > 0 || rule.after_moves > 0).then_some(rule))
}

/// `None` when the count is zero.
fn resign(flag: Flag) -> Result<Option<ResignRule>> {
    flag.allow_only(&["movecount", "score", "twosided"])?;
    let rule = ResignRule {
        moves: flag.required("movecount")?.number(0..=MOST)?,
        score: flag.required("score")?.number(0..=LARGEST_SCORE)?,
        needs_agreement: flag.is_on("twosided")?,
    };
    Ok((rule.moves > 0).then_some(rule))
}

/// The book, and its opening_policy unless that is left to `-repeat`.
fn openings(flag: Flag) -> Result<(BookFile, Option<OpeningPolicy>)> {
    flag.allow_only(&["file", "format", "order", "plies", "start", "policy"])?;
    // The content shows which of the two it is.
    flag.optional("format").map_or(Ok(()), |value| value.choice(&[("epd", ()), ("pgn", ())]))?;
    let order = flag.optional("order").map(|value| value.choice(&[("sequential", false), ("random", true)]));
    let count = |key, default| flag.optional(key).map_or(Ok(default), |value| value.number(1..=MOST));
    let book = BookFile {
        path: flag.required("file")?.text.into(),
        is_shuffled: order.unwrap_or(Ok(false))?,
        plies: count("plies", MOST)? as usize,
        skipped: u64::from(count("start", 1)? - 1),
    };
    let policies =
        [("default", None), ("encounter", Some(OpeningPolicy::Encounter)), ("round", Some(OpeningPolicy::Round))];
    Ok((book, flag.optional("policy").map_or(Ok(None), |value| value.choice(&policies))?))
}

/// The flags that say what a match prints and saves.
fn apply_output(output: &mut OutputSettings, flag: Flag) -> Result<()> {
    let interval = || flag.single()?.number(0..=MOST.into());
    match flag.name {
        "pgnout" => {
            let keys = [&["file", "append", "min", "fi", "notation"][..], &COUNTERS.map(|(name, _)| name)].concat();
            let (file, settings) = file(flag, &keys)?;
            settings.optional("notation").map_or(Ok(()), |value| value.choice(&[("san", ())]))?;
            (output.pgn, output.omits_comments) = (Some(file), settings.is_on("min")?);
            for (is_shown, (name, _)) in output.shows_counters.iter_mut().zip(COUNTERS) {
                *is_shown = settings.is_on(name)?;
            }
        }
        "epdout" => output.epd = Some(file(flag, &["file", "append"])?.0),
        "event" => output.event = Some(flag.single()?.line()?),
        "site" => output.site = Some(flag.single()?.line()?),
        "scoreinterval" => output.score_interval = interval()?,
        "ratinginterval" => output.rating_interval = interval()?,
        "outcomeinterval" => output.outcome_interval = interval()?,
        // These ask for what is always so.
        "output" => flag.single()?.choice(&[("format=cutechess", ())])?,
        "report" => flag.single()?.choice(&[("penta=true", ())])?,
        "autosaveinterval" => drop(interval()?),
        _ => return Err(flag.unknown("match")),
    }
    Ok(())
}

/// The file, which cutechess-cli names first and fastchess with `file=`, and the flag's other settings.
fn file<'a>(flag: Flag<'a>, keys: &[&str]) -> Result<(OutputFile, Flag<'a>)> {
    let (first, rest) = flag.values.split_first().ok_or_else(|| flag.error("needs a file"))?;
    let is_setting = first.split_once('=').is_some_and(|(key, _)| keys.contains(&key));
    let (path, settings) = match flag.optional("file") {
        Some(file) => (file.text, flag),
        None if is_setting => return Err(flag.error("needs file=")),
        None => (first.as_str(), Flag { values: rest, ..flag }),
    };
    settings.allow_only(keys)?;
    if path.is_empty() {
        return Err(flag.error("needs a file"));
    }
    let replaces = settings.optional("append").is_some() && !settings.is_on("append")?;
    Ok((OutputFile { path: path.into(), replaces }, settings))
}
