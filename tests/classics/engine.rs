//! The program as a GUI sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// Far less than the minutes that a search which failed to end early would take.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Engine {
    child: Child,
    lines: Receiver<String>,
}

/// What one search printed.
#[derive(Debug)]
pub struct Answer {
    pub best: String,
    pub lines: Vec<String>,
    pub notes: Vec<String>,
}

impl Answer {
    /// The word after `name` in the last line of play.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.lines.last()?.split(' ').skip_while(|word| *word != name).nth(1)
    }
}

impl Engine {
    pub fn with(options: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pentachess"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let engine = Self { child, lines };
        options.iter().for_each(|(name, value)| engine.send(&format!("setoption name {name} value {value}")));
        engine
    }

    pub fn send(&self, commands: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
    }

    pub fn next_line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine should answer")
    }

    pub fn search(&self, position: &str, limits: &str) -> Answer {
        self.send(&format!("position {position}\ngo {limits}"));
        self.answer()
    }

    pub fn answer(&self) -> Answer {
        let (mut lines, mut notes) = (Vec::new(), Vec::new());
        loop {
            let line = self.next_line();
            if let Some(moves) = line.strip_prefix("bestmove ") {
                return Answer { best: moves.split(' ').next().unwrap().to_owned(), lines, notes };
            }
            if line.starts_with("info string") { notes.push(line) } else { lines.push(line) }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
