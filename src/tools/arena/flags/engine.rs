//! `-engine` and `-each`.

use std::time::Duration;

use super::flag::{FlagValue, MOST};
use super::{FlagError, Result};
use crate::tools::arena::clock::{TimeControl, parse_time};
use crate::tools::arena::engine::EngineSettings;

/// The engine that `values` describe. A later value replaces an earlier one.
pub fn engine<'a>(values: impl Iterator<Item = FlagValue<'a>> + Clone) -> Result<EngineSettings> {
    let mut engine = EngineSettings { timeout_scale: 1.0, ..EngineSettings::default() };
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
        "dir" => engine.folder = Some(value.text).filter(|text| !text.is_empty()).map(Into::into),
        "stderr" => engine.error_log = Some(value.text.into()),
        "initstr" => engine.first_lines.push(value.text.replace("\\n", "\n")),
        "proto" => value.choice(&[("uci", ())])?,
        "restart" => engine.restarts_each_game = value.choice(&[("auto", false), ("on", true), ("off", false)])?,
        "tscale" => engine.timeout_scale = value.number(0.01..=1000.0)?,
        "whitepov" if value.word == value.key => engine.scores_for_white = true,
        "debug" if value.word == value.key => engine.debug_mode = true,
        "tc" => {
            let expected = "expected inf, or [moves/]time[+increment] as in 10+0.1 or 40/1:30";
            allowance.time = value.text.parse().map_err(|()| value.error(expected))?;
        }
        // It depends on the last `tc`.
        "st" => {}
        "timemargin" => allowance.margin = Duration::from_millis(value.number(0..=MOST.into())?),
        "depth" => allowance.depth = Some(value.number(1..=MOST)?),
        "nodes" => allowance.nodes = Some(value.number(1..=i64::MAX as u64)?),
        key => {
            let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
            set_option(engine, name.ok_or_else(|| value.error("not supported; see pentachess match -help"))?, value)?;
        }
    }
    Ok(())
}

fn set_option(engine: &mut EngineSettings, name: &str, value: FlagValue) -> Result<()> {
    if name.eq_ignore_ascii_case("UCI_Variant") {
        return Err(value.error("the referee must know the variant too, so use -variant"));
    }
    engine.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
    engine.options.push((name.to_owned(), Some(value.line()?).filter(|_| value.word != value.key)));
    Ok(())
}
