//! `-engine` and `-each`.

use std::fmt::Display;
use std::time::Duration;

use super::configuration::Configurations;
use super::flag::{Flag, FlagValue, MOST};
use super::{FlagError, Result};
use crate::tools::tournament::clock::{TimeControl, parse_time};
use crate::tools::tournament::engine::{EngineSettings, Protocol, split_words};

/// The engine that `values` describe. A later value replaces an earlier one, and any replaces that of `conf=`.
pub fn engine<'a>(values: impl Iterator<Item = FlagValue<'a>> + Clone) -> Result<EngineSettings> {
    let mut engine = EngineSettings { timeout_scale: 1.0, ..EngineSettings::default() };
    if let Some(value) = values.clone().filter(|value| value.key == "conf").last() {
        let file = Configurations::load().map_err(|error| value.error(error))?;
        let in_file = |problem: &dyn Display| value.error(format_args!("{}: {problem}", file.path.display()));
        let words =
            file.settings(value.text).ok_or_else(|| in_file(&"no engine has that name; -engines lists them"))?;
        let mut settings = Flag { name: "engine", values: &words }.settings();
        settings.try_for_each(|value| apply(&mut engine, value)).map_err(|error| in_file(&error))?;
        engine.source = Some(file.path);
    }
    values.clone().try_for_each(|value| apply(&mut engine, value))?;
    if let Some(value) = values.filter(|value| value.key == "st").last() {
        if engine.allowance.time != TimeControl::Unlimited {
            return Err(value.error("cannot be combined with tc="));
        }
        let time = parse_time(value.text).filter(|time| !time.is_zero());
        engine.allowance.time = TimeControl::PerMove(time.ok_or_else(|| value.error("expected seconds, from 0.001"))?);
    }
    Ok(engine)
}

pub fn check_complete(engine: &EngineSettings) -> Result<()> {
    if engine.command.trim().is_empty() {
        Err(FlagError("each -engine needs cmd=".into()))
    } else if !engine.allowance.is_bounded() {
        Err(FlagError(format!("engine '{}' would never move; give it tc=, st=, depth= or nodes=", engine.command)))
    } else {
        Ok(())
    }
}

fn apply(engine: &mut EngineSettings, value: FlagValue) -> Result<()> {
    let allowance = &mut engine.allowance;
    match value.key {
        "cmd" => engine.command = value.line()?,
        "name" => engine.name = value.line()?.trim().to_owned(),
        "arg" => engine.arguments.push(value.text.to_owned()),
        "args" => engine.arguments.extend(split_words(value.text).map_err(|error| value.error(error))?),
        "dir" => engine.folder = Some(value.text).filter(|text| !text.is_empty()).map(Into::into),
        "stderr" => engine.error_log = Some(value.text.into()),
        "initstr" => engine.first_lines.push(value.text.replace("\\n", "\n")),
        "proto" => engine.protocol = value.choice(&[("uci", Protocol::Uci), ("xboard", Protocol::XBoard)])?,
        "restart" => engine.restarts_each_game = value.choice(&[("auto", false), ("on", true), ("off", false)])?,
        "tscale" => engine.timeout_scale = value.number(0.01..=1000.0)?,
        "whitepov" => engine.scores_for_white = value.is_on()?,
        "debug" => engine.debug_mode = value.is_on()?,
        "ponder" => engine.ponders = value.is_on()?,
        "book" => engine.book = Some(value.text.into()),
        "bookdepth" => engine.book_depth = Some(value.number(1..=MOST)?),
        "tc" => {
            let expected = "expected inf, or [moves/]time[+increment] as in 10+0.1 or 40/1:30, with at least 0.001 s";
            allowance.time = value.text.parse().map_err(|()| value.error(expected))?;
        }
        // These are read before and after the rest.
        "conf" | "st" => {}
        // It is a setting of the whole match.
        _ if names_variant(value) => {}
        "timemargin" => allowance.margin = Duration::from_millis(value.number(0..=MOST.into())?),
        "depth" | "plies" => allowance.depth = Some(value.number(1..=MOST)?),
        "nodes" => allowance.nodes = Some(value.number(1..=i64::MAX as u64)?),
        key => {
            let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
            set_option(engine, name.ok_or_else(|| value.error("not supported; see pentachess match -help"))?, value)?;
        }
    }
    Ok(())
}

pub fn names_variant(value: FlagValue) -> bool {
    value.key.eq_ignore_ascii_case("option.UCI_Variant")
}

fn set_option(engine: &mut EngineSettings, name: &str, value: FlagValue) -> Result<()> {
    engine.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
    engine.options.push((name.to_owned(), Some(value.line()?).filter(|_| value.word != value.key)));
    Ok(())
}
