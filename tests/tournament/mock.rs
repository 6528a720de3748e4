//! A mock engine. It is this test program, started again to run only [`serve`].
//!
//! It moves a knight out and back, so that two mocks draw a Gardner game by repetition in eight plies.
//! Its options set its score and make it misbehave.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

pub const ARGUMENTS: [&str; 4] = ["--exact", "mock::serve", "--ignored", "--nocapture"];
/// Names a file on which each mock holds a shared lock for as long as it lives.
pub const LIFE_SIGN: &str = "PENTACHESS_MOCK_LIFE_SIGN";
/// Each mock plays so many games, and then thinks for ever. Unlike an option, this is no setting of the match.
pub const GAME_LIMIT: &str = "PENTACHESS_MOCK_GAME_LIMIT";
const IS_CHILD: &str = "PENTACHESS_MOCK_CHILD";

const CYCLE: [&str; 4] = ["b1a3", "b5c3", "a3b1", "c3b5"];
const DECLARATIONS: &str = "
id name Mock\r
option name UCI_Variant type combo default chess var chess var gardner
option name Score type spin default 0 min -1000 max 1000
option name Fault type string default <empty>
option name FaultyGame type spin default 1 min 1 max 1000
option name Child type button
uciok\r";

#[test]
#[ignore = "the other tests start it as an engine"]
fn serve() {
    let Some(life_sign) = env::var_os(LIFE_SIGN) else { return };
    let life_sign = File::open(life_sign).unwrap();
    life_sign.lock_shared().unwrap();
    if env::var_os(IS_CHILD).is_some() {
        hang();
    }
    let mut mock = Mock::default();
    io::stdin().lines().for_each(|line| mock.obey(&line.unwrap()));
}

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    games: u32,
    plies: usize,
    is_undeclared: bool,
}

impl Mock {
    fn obey(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["undeclared"] => self.is_undeclared = true,
            ["uci"] if self.is_undeclared => say("\nuciok"),
            ["uci"] => say(DECLARATIONS),
            ["isready"] => say("readyok"),
            ["ucinewgame"] => self.games += 1,
            ["setoption", "name", "Child"] => start_child(),
            ["setoption", "name", name, "value", value] => drop(self.options.insert(name.into(), value.into())),
            ["position", ref words @ ..] => {
                self.plies = words.iter().skip_while(|&&word| word != "moves").skip(1).count()
            }
            ["go", ..] => self.go(),
            ["stop"] if self.fault() == "late" => self.answer(),
            ["quit"] if self.fault() == "immortal" => hang(),
            ["quit"] => process::exit(0),
            _ => {}
        }
    }

    fn option<'a>(&'a self, name: &str, default: &'a str) -> &'a str {
        self.options.get(name).map_or(default, String::as_str)
    }

    /// The fault that is due in this game of this process.
    fn fault(&self) -> &str {
        if self.option("FaultyGame", "1") == self.games.to_string() { self.option("Fault", "") } else { "" }
    }

    fn go(&self) {
        match self.fault() {
            _ if env::var(GAME_LIMIT).is_ok_and(|limit| self.games > limit.parse().unwrap()) => {}
            "crash" => {
                eprintln!("out of cheese\u{1b}");
                process::exit(3);
            }
            "capitals" => say(&format!("bestmove {}", CYCLE[self.plies % 4].to_uppercase())),
            "hang" => {
                say("info string hanging");
                hang();
            }
            "late" => {}
            "flood" => loop {
                say(&format!("info string {}", "x".repeat(4000)));
            },
            "endless-line" => loop {
                io::stdout().write_all(&[b'x'; 4000]).unwrap();
            },
            "illegal" => say("bestmove e1e5"),
            "garbage" => say("bestmove }\u{1b}\"1-0"),
            "null" => say("bestmove 0000"),
            "echo" => say(&format!("bestmove {0}\nbestmove {0}", CYCLE[self.plies % 4])),
            _ => self.answer(),
        }
    }

    fn answer(&self) {
        say(&format!(
            "info depth 7 nodes 99 score cp {}\nbestmove {}",
            self.option("Score", "0"),
            CYCLE[self.plies % 4]
        ));
    }
}

fn say(lines: &str) {
    io::stdout().write_all(format!("{lines}\n").as_bytes()).unwrap();
}

/// As a wrapper script would.
#[expect(clippy::zombie_processes, reason = "it is for the runner to end")]
fn start_child() {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(ARGUMENTS).env(IS_CHILD, "1").stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
}

/// Not for ever, so that a failed test leaves nothing behind.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}
