//! cutechess-cli's and fastchess's command line: `-flag value key=value …`.

mod engine;
mod engines_json;
mod flag;
mod matches;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use matches::parse_match_flags;

use super::report::{ReportFormat, ReportSettings};
use crate::tools::printable;

pub const MATCH_HELP: &str = include_str!("match_help.txt");
pub const REPORT_HELP: &str = include_str!("report_help.txt");

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FlagError(String);

type Result<T> = std::result::Result<T, FlagError>;

pub fn asks_for_help(words: &[String]) -> bool {
    words.iter().any(|word| matches!(flag::flag_name(word), Some("help" | "h")))
}

/// What to print instead of playing a match, if a flag asks for that.
pub fn information(words: &[String]) -> Result<Option<String>> {
    let has = |name| words.iter().any(|word| flag::flag_name(word) == Some(name));
    Ok(if asks_for_help(words) {
        Some(MATCH_HELP.into())
    } else if has("version") {
        Some(format!("pentachess {}\n", env!("CARGO_PKG_VERSION")))
    } else if has("engines") {
        Some(engines_json::EnginesJson::load()?.names().map(|name| printable(name) + "\n").collect())
    } else {
        None
    })
}

pub fn parse_report_flags(words: &[String]) -> Result<ReportSettings> {
    // As the other commands take `--format=csv`.
    let split = |word: &String| match word.split_once('=').filter(|_| word.starts_with("--")) {
        Some((flag, value)) => vec![flag.to_owned(), value.to_owned()],
        None => vec![word.clone()],
    };
    let words = Vec::from_iter(words.iter().flat_map(split));
    let (files, flags) = flag::split(&words);
    let mut settings = ReportSettings { files: files.iter().map(Into::into).collect(), ..ReportSettings::default() };
    for mut flag in flags {
        // Files may follow a flag's own values.
        let files;
        match flag.name {
            "sprt" => {
                let is_setting = |word: &&String| word.contains('=') && !Path::new(word).exists();
                (flag.values, files) = flag.values.split_at(flag.values.iter().take_while(is_setting).count());
                settings.sprt = Some(matches::sprt(flag)?);
            }
            "first" => {
                (flag.values, files) = flag.values.split_at(flag.values.len().min(1));
                settings.first = Some(flag.single()?.text.to_owned());
            }
            "variant-path" => {
                (flag.values, files) = flag.values.split_at(flag.values.len().min(1));
                settings.variants = matches::variants(flag.single()?)?;
            }
            "format" => {
                (flag.values, files) = flag.values.split_at(flag.values.len().min(1));
                let formats = [("text", ReportFormat::Text), ("csv", ReportFormat::Csv), ("html", ReportFormat::Html)];
                settings.format = flag.single()?.choice(&formats)?;
            }
            _ => return Err(flag.unknown("report")),
        }
        settings.files.extend(files.iter().map(Into::into));
    }
    if settings.files.is_empty() {
        return Err(FlagError("name the PGN files to report on, or - for standard input".into()));
    }
    if settings.sprt.is_some() && settings.format != ReportFormat::Text {
        return Err(FlagError("-sprt is shown only in the text format".into()));
    }
    Ok(settings)
}
