//! Text from files, on its way to a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};

/// The text with its control characters spelt out, so that a terminal shows them instead of obeying them.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A warning that nobody can read is no reason to stop.
pub fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(text));
}

pub fn print_error(text: impl Display) {
    let _ = writeln!(io::stderr(), "error: {}", printable(text));
}

/// The lines of a table. The column of `names` is flush left, and the others are flush right.
pub fn aligned(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = measure_text_width(cell).max(*width));
    }
    let padded = |(column, cell): (usize, &String)| {
        pad_str(cell, widths[column], if column == names { Alignment::Left } else { Alignment::Right }, None)
            .into_owned()
    };
    rows.iter().map(|row| Vec::from_iter(row.iter().enumerate().map(padded)).join("  ")).collect()
}
