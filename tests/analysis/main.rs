//! `pentachess analyse`, `openings` and `puzzles`, run as users run them.

mod analyse;
mod files;
#[path = "../common/launch.rs"]
mod launch;
#[cfg(unix)]
mod manual;
mod openings;
mod puzzles;

use std::io::{Seek, Write};

use launch::program;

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

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = program().args(arguments).stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { succeeded: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
