//! `pentachess analyse`, `openings` and `puzzles`, run as users run them.

mod analyse;
mod files;
mod openings;
mod puzzles;

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

struct Run {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn pentachess() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentachess"));
    // The user's own tables must not change the answers.
    command.env("HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("XDG_DATA_HOME");
    command
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = pentachess().args(arguments).stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { succeeded: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
