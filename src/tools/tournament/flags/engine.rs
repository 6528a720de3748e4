//! `-engine` and `-each`.

use std::fmt::Display;
use std::time::Duration;

use super::engines_json::EnginesJson;
use super::flag::{FlagValue, MOST};
use super::{FlagError, Result};
use crate::tools::tournament::engine::{EngineSettings, ProtocolName, split_words};
use crate::tools::tournament::time_control::{Timing, parse_time};

/// The engine that `values` describe. A later value replaces an earlier one, and any replaces that of `conf=`.
pub fn engine<'a>(values: impl Iterator<Item = FlagValue<'a>> + Clone) -> Result<EngineSettings> {
    let mut engine = EngineSettings { timeout_scale: 1.0, ..EngineSettings::default() };
    if let Some(value) = values.clone().filter(|value| value.key == "conf").last() {
        let file = EnginesJson::load().map_err(|error| value.error(error))?;
        let in_file = |problem: &dyn Display| value.error(format_args!("{}: {problem}", file.path.display()));
        let pairs =
            file.settings(value.text).ok_or_else(|| in_file(&"no engine has that name; -engines lists them"))?;
        for (key, text) in pairs {
            // JSON has its own escapes, so a line is sent as it stands.
            match key.strip_prefix("option.") {
                None if key == "initstr" => engine.first_lines.push(text),
                Some(name) if text.is_empty() => engine.blank_options.push(name.into()),
                _ => {
                    let word = format!("{key}={text}");
                    apply(&mut engine, FlagValue { flag: "engine", word: &word, key: &key, text: &text })
                        .map_err(|error| in_file(&error))?;
                }
            }
        }
        engine.source = Some(file.path);
    }
    values.clone().try_for_each(|value| apply(&mut engine, value))?;
    if let Some(value) = values.filter(|value| value.key == "st").last() {
        if engine.time_control.time != Timing::Unlimited {
            return Err(value.error("cannot be combined with tc="));
        }
        let time = parse_time(value.text).filter(|time| !time.is_zero());
        engine.time_control.time = Timing::PerMove(time.ok_or_else(|| value.error("expected seconds, from 0.001"))?);
    }
    Ok(engine)
}

pub fn check_complete(engine: &EngineSettings) -> Result<()> {
    if engine.command.trim().is_empty() {
        Err(FlagError("each -engine needs cmd=".into()))
    } else if !engine.time_control.is_bounded() {
        Err(FlagError(format!("engine '{}' would never move; give it tc=, st=, depth= or nodes=", engine.command)))
    } else {
        Ok(())
    }
}

fn apply(engine: &mut EngineSettings, value: FlagValue) -> Result<()> {
    let time_control = &mut engine.time_control;
    match value.key {
        "cmd" => engine.command = value.line()?,
        "name" => engine.name = value.line()?.trim().to_owned(),
        "arg" => engine.arguments.push(value.text.to_owned()),
        "args" => engine.arguments.extend(split_words(value.text).map_err(|error| value.error(error))?),
        "dir" => engine.folder = Some(value.text).filter(|text| !text.is_empty()).map(Into::into),
        "stderr" => engine.error_log = Some(value.text.into()),
        "initstr" => engine.first_lines.push(init_lines(value.text)),
        "proto" => engine.protocol = value.choice(&[("uci", ProtocolName::Uci), ("xboard", ProtocolName::XBoard)])?,
        "restart" => engine.restarts_each_game = value.choice(&[("auto", false), ("on", true), ("off", false)])?,
        "tscale" => engine.timeout_scale = value.number(0.01..=1000.0)?,
        "whitepov" => engine.scores_for_white = value.is_on()?,
        "debug" => engine.debug_mode = value.is_on()?,
        "ponder" => engine.ponders = value.is_on()?,
        "book" => engine.book = Some(value.text.into()),
        "bookdepth" => engine.book_depth = Some(value.number(1..=MOST)?),
        "tc" => {
            let expected = "expected inf, or [moves/]time[+increment] as in 10+0.1 or 40/1:30, with at least 0.001 s";
            time_control.time = value.text.parse().map_err(|()| value.error(expected))?;
        }
        // These are read before and after the rest.
        "conf" | "st" => {}
        // It is a setting of the whole match.
        _ if names_variant(value) => {}
        "timemargin" => time_control.margin = Some(Duration::from_millis(value.number(0..=MOST.into())?)),
        "depth" | "plies" => time_control.depth = Some(value.number(1..=MOST)?),
        "nodes" => time_control.nodes = Some(value.number(1..=i64::MAX as u64)?),
        key => {
            let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
            set_option(engine, name.ok_or_else(|| value.error("not supported; see pentachess match -help"))?, value)?;
        }
    }
    Ok(())
}

/// As in cutechess-cli, `\n` starts a new line, but not in text that holds a Windows path such as `C:\nets`.
fn init_lines(text: &str) -> String {
    let has_windows_path = text.split([' ', '=', '"']).any(|word| {
        word.get(1..3) == Some(":\\") || [".\\", "..\\", "\\\\"].iter().any(|start| word.starts_with(start))
    });
    if has_windows_path { text.into() } else { text.replace("\\n", "\n") }
}

pub fn names_variant(value: FlagValue) -> bool {
    value.key.eq_ignore_ascii_case("option.UCI_Variant")
}

fn set_option(engine: &mut EngineSettings, name: &str, value: FlagValue) -> Result<()> {
    engine.blank_options.retain(|earlier| !earlier.eq_ignore_ascii_case(name));
    engine.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
    engine.options.push((name.to_owned(), Some(value.line()?).filter(|_| value.word != value.key)));
    Ok(())
}
