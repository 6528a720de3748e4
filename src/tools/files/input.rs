//! Opening users' text files, which the core reads.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use same_file::Handle;

use crate::chess::Variant;
use crate::chess::pgn::{PgnError, PgnReader, Record, TextLines};
use crate::tools::warn;

/// So many warnings about one file are enough.
const MAX_WARNINGS: usize = 20;

impl TextLines<'static> {
    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            let is_file = Handle::stdin().is_ok_and(|stdin| is_file(stdin.as_file()));
            return Ok(if is_file { Self::new(io::stdin()) } else { Self::live(io::stdin()) });
        }
        let file = File::open(path)?;
        Ok(if is_file(&file) { Self::new(file) } else { Self::live(file) })
    }
}

fn is_file(file: &File) -> bool {
    file.metadata().is_ok_and(|found| found.is_file())
}

impl PgnReader<'static> {
    /// Opens a file, or standard input for `-`. `variant` is that of `--variant`.
    pub(crate) fn open(path: &Path, variant: Option<Variant>) -> io::Result<Self> {
        let is_typed = path == Path::new("-") && io::stdin().is_terminal();
        Ok(Self::new(TextLines::open(path)?, variant).with_option_name("--variant").interactive(is_typed))
    }
}

/// Tells the user how the games of a file were read. Each warning is given once, at the first line that it is about.
pub struct Warnings<'a> {
    file_name: &'a str,
    given: Vec<String>,
}

impl<'a> Warnings<'a> {
    pub fn about(file_name: &'a str) -> Self {
        Self { file_name, given: Vec::new() }
    }

    pub fn show(&mut self, record: &Record) {
        for PgnError { line, cause } in record.warnings() {
            if self.given.len() <= MAX_WARNINGS && !self.given.contains(cause) {
                let text = if self.given.len() < MAX_WARNINGS { cause } else { "further warnings are not shown" };
                warn(format_args!("{}, line {line}: {text}", self.file_name));
                self.given.push(cause.clone());
            }
        }
    }
}
