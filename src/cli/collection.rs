//! What `openings` and `puzzles` share: a count of what has been found, and where it all goes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use indicatif::{ProgressBar, ProgressStyle};

use crate::tools::files::{Access, Claims, FileKind, Output};

/// A file that has been claimed, or else standard output.
pub struct Destination(Option<Output>);

impl Destination {
    pub fn claim(path: Option<PathBuf>, kind: FileKind, input: Option<&Path>) -> io::Result<Self> {
        let mut claims = Claims::new(input)?;
        let path = path.filter(|path| path != Path::new("-"));
        path.map(|path| claims.claim(&path, kind, Access::Replace)).transpose().map(Self)
    }

    /// A run that fell short fails, and leaves a file as it was.
    pub fn deliver(self, text: &str, shortfall: Option<String>) -> anyhow::Result<ExitCode> {
        match (self.0, &shortfall) {
            (None, _) => io::stdout().write_all(text.as_bytes())?,
            (Some(mut file), None) => file.replace(text.as_bytes())?,
            (Some(_), Some(shortfall)) => bail!("{shortfall}. Nothing was written"),
        }
        shortfall.map_or(Ok(ExitCode::SUCCESS), |shortfall| bail!(shortfall))
    }
}

pub fn progress_bar(things: &str, total: Option<usize>) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total as u64), format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left")),
        None => (ProgressBar::no_length(), format!("{{pos}} {things} in {{elapsed}}")),
    };
    Ok(bar.with_style(ProgressStyle::with_template(&template)?))
}
