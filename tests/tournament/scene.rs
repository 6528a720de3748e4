//! A folder to run matches in.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

use crate::mock;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pentachess");

pub fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

pub struct Scene(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn ends_with(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "no '{text}' in:\n{}{}", self.out, self.err);
        self
    }

    /// From the last score to the last count of endings.
    pub fn summary(&self) -> &str {
        let from_score = &self.out[self.out.rfind("Score of").unwrap()..];
        from_score.strip_suffix("Finished match\n").unwrap_or(from_score)
    }
}

impl Scene {
    pub fn new() -> Self {
        let scene = Self(tempfile::tempdir().unwrap());
        scene.write("life-sign", "");
        scene
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `book.epd`, whose openings the mock can play. They differ in their move number, which counts from 1.
    pub fn write_book(&self, openings: u32) {
        let lines = (1..=openings).map(|number| format!("rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 {number}\n"));
        self.write("book.epd", lines.collect::<String>());
    }

    /// The value of a tag in each game of a file.
    pub fn tags(&self, file: &str, name: &str) -> Vec<String> {
        let start = format!("[{name} \"");
        self.read(file)
            .lines()
            .filter_map(|line| Some(line.strip_prefix(&start)?.strip_suffix("\"]")?.into()))
            .collect()
    }

    /// Each game as its number, White, Black and its opening's number in `book.epd`, in the order of the numbers.
    pub fn outline(&self, file: &str) -> String {
        let [numbers, whites, blacks, fens] = ["GameNumber", "White", "Black", "FEN"].map(|tag| self.tags(file, tag));
        let mut games: Vec<(u32, String)> = (0..numbers.len())
            .map(|game| {
                let opening = fens[game].rsplit(' ').next().unwrap();
                (numbers[game].parse().unwrap(), format!("{}{}{opening}", whites[game], blacks[game]))
            })
            .collect();
        games.sort();
        games.iter().map(|(number, game)| format!("{number}:{game}")).collect::<Vec<_>>().join(" ")
    }

    /// In `line`, `MOCK` adds a mock engine and `SELF` adds pentachess. No delay counts as a hang in either.
    pub fn command(&self, line: &str) -> Command {
        let mut command = crate::launch::program();
        for word in shell_words::split(line).unwrap() {
            match word.as_str() {
                "MOCK" => command
                    .args([
                        "-engine".into(),
                        "tscale=20".into(),
                        format!("cmd={}", env::current_exe().unwrap().display()),
                    ])
                    .args(mock::ARGUMENTS.map(|argument| format!("arg={argument}"))),
                "SELF" => command.args(["-engine".into(), "tscale=20".into(), format!("cmd={PROGRAM}")]),
                _ => command.arg(word),
            };
        }
        // The user's own engines.json stays out of it.
        command.envs(["HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.path("home"))));
        command.current_dir(self.0.path()).env(mock::LIFE_SIGN, self.path("life-sign"));
        command
    }

    /// Runs to the end, and checks that no mock is left.
    pub fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        self.await_end_of_mocks();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), out, err }
    }

    /// Starts a match whose mocks play `games` each, and returns when it has printed `text`.
    pub fn run_until(&self, line: &str, games: u32, text: &str) -> Child {
        let mut command = self.command(line);
        let mut child = command
            .env(mock::GAME_LIMIT, games.to_string())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(lines.any(|line| line.contains(text)), "it never printed '{text}'");
        thread::spawn(|| lines.count());
        child
    }

    pub fn await_end_of_mocks(&self) {
        let (life_sign, deadline) =
            (File::open(self.path("life-sign")).unwrap(), Instant::now() + Duration::from_secs(100));
        while life_sign.try_lock().is_err() {
            assert!(Instant::now() < deadline, "an engine was left running");
            thread::sleep(Duration::from_millis(5));
        }
        life_sign.unlock().unwrap();
    }
}
