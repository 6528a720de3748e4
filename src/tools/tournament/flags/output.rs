//! The flags that say what a match prints and saves.

use super::Result;
use super::flag::{Flag, MOST};
use crate::tools::tournament::engine::COUNTERS;
use crate::tools::tournament::settings::{OutputFile, OutputSettings};

pub fn apply(output: &mut OutputSettings, flag: Flag) -> Result<()> {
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
