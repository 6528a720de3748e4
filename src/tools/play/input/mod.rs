//! The person's lines, from a keyboard or from a pipe.

#[cfg_attr(unix, path = "keyboard_unix.rs")]
#[cfg_attr(not(unix), path = "keyboard_windows.rs")]
mod keyboard;

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

use crate::chess::pgn::{ReadError, TextLines};
use crate::tools::warn;
use keyboard::Keyboard;

pub struct PlayInput {
    source: Source,
    /// Lines that came before they were asked for.
    waiting: VecDeque<String>,
}

enum Source {
    Keyboard(Box<Keyboard>),
    Pipe(Box<TextLines<'static>>),
}

impl PlayInput {
    pub fn open() -> io::Result<Self> {
        let source = if io::stdin().is_terminal() {
            Source::Keyboard(Box::new(Keyboard::open()?))
        } else {
            Source::Pipe(Box::new(TextLines::live(io::stdin())))
        };
        Ok(Self { source, waiting: VecDeque::new() })
    }

    /// The next line, or `None` when the person has gone. A line that was not typed at the prompt is shown after it.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        match (self.waiting.pop_front(), &mut self.source) {
            (Some(line), _) => echo_after(prompt, || Ok(Some(line))),
            (None, Source::Pipe(lines)) => echo_after(prompt, || next_piped_line(lines)),
            (None, Source::Keyboard(keyboard)) => {
                let Some(text) = keyboard.ask(prompt)? else { return Ok(None) };
                self.put_by(&text);
                Ok(Some(self.waiting.pop_front().unwrap_or_default()))
            }
        }
    }

    /// Whether Enter has been pressed. What was typed before it waits its turn, as all piped input does.
    pub fn was_enter_pressed(&mut self) -> io::Result<bool> {
        let Source::Keyboard(keyboard) = &mut self.source else { return Ok(false) };
        let typed = keyboard.line_typed_meanwhile()?;
        self.put_by(typed.as_deref().unwrap_or_default());
        Ok(typed.is_some())
    }

    /// Pasted text may have many lines.
    fn put_by(&mut self, text: &str) {
        self.waiting.extend(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(str::to_owned));
    }
}

/// The prompt goes out first, as a program at the other end of the pipes may be waiting for it.
fn echo_after(prompt: &str, read: impl FnOnce() -> io::Result<Option<String>>) -> io::Result<Option<String>> {
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    let line = read()?;
    writeln!(io::stdout(), "{}", abridged(line.as_deref().unwrap_or_default()))?;
    Ok(line)
}

fn next_piped_line(lines: &mut TextLines) -> io::Result<Option<String>> {
    loop {
        match lines.next().transpose() {
            Ok(line) => return Ok(line.map(|line| line.text)),
            Err(ReadError::Io(error)) => return Err(error),
            Err(bad_line) => warn(bad_line),
        }
    }
}

/// Typed text as it is shown again: without control characters, and cut short if it is very long.
pub fn abridged(text: &str) -> String {
    const LONGEST: usize = 200;
    console::truncate_str(&text.replace(char::is_control, " "), LONGEST, "...").into_owned()
}
