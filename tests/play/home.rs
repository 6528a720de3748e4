//! A scratch folder in which the program plays and keeps its games.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use tempfile::TempDir;

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The text of every game in the archive.
    pub fn kept_games(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("games")).into_iter().flatten();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    pub fn command(&self, flags: &str) -> Command {
        let mut command = crate::launch::program();
        command.arg("play").args(shell_words::split(flags).unwrap()).current_dir(self.0.path());
        command.env("PENTACHESS_GAMES", self.path("games")).env("TERM", "xterm-256color");
        command.env("HOME", self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn spawn(&self, flags: &str) -> Child {
        self.command(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn output(&self, flags: &str, input: &[u8]) -> Output {
        let mut child = self.spawn(flags);
        // A program that refuses its flags reads nothing.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// What the program prints when these lines, here separated by commas, are piped in.
    pub fn play(&self, flags: &str, lines: &str) -> String {
        let output = self.output(flags, (lines.replace(", ", "\n") + "\n").as_bytes());
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The error with which the program refuses to start.
    pub fn refusal(&self, flags: &str) -> String {
        let output = self.output(flags, b"");
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{flags}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn converse(&self, flags: &str) -> Conversation {
        let mut child = self.spawn(flags);
        Conversation { answers: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

/// A game through pipes, one line at a time. Dropping it kills the program.
pub struct Conversation {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Conversation {
    /// Sends a line, and returns all that is printed until the program waits again.
    pub fn send(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}\nboard every").unwrap();
        let answers = (&mut self.answers).lines().map(Result::unwrap);
        answers.take_while(|answer| !answer.starts_with("The board is drawn")).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

pub fn play(flags: &str, lines: &str) -> String {
    Home::new().play(flags, lines)
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| match rest.split_once(part) {
        Some((_, after)) => after,
        None => panic!("{part:?} is missing or out of order in:\n{text}"),
    });
}
