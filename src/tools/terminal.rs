//! Text from files, on its way to a terminal.

use std::fmt::Display;
use std::io::{self, Write};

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
