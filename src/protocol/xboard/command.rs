//! Reading a line as a command.

use std::time::Duration;

use super::edit::Edit;
use super::output::{self, PROBED_FEATURE};
use super::time_control::MoveTiming;
use crate::chess::Color;
use crate::protocol::input::first_word;

/// Commands that tell the engine nothing that it uses.
const IGNORED: [&str; 9] = ["xboard", "accepted", "rejected", "random", "otim", "computer", "rating", "ics", "draw"];

/// Over thirty years. No sum of such times overflows.
const MAX_SECONDS: f64 = 1e9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Protover,
    /// The answer to the one feature that tells XBoard from other GUIs.
    Probed {
        is_xboard: bool,
    },
    /// The opponent's.
    Name(String),
    Ignored,
    New,
    Variant(String),
    /// The FEN, or why no position could be read.
    SetBoard(Result<String, String>),
    Edit(Box<Edit>),
    /// `white` and `black`, which name the side to move.
    Side(Color),
    /// What it means depends on the position when its turn comes. Without `usermove`, it may be no move at all.
    Move {
        text: String,
        is_bare: bool,
    },
    /// `undo` and `remove`.
    TakeBack {
        plies: usize,
    },
    /// `force` and `result`.
    Force,
    Go,
    PlayOther,
    MoveNow,
    /// `level` and `st`.
    TimeControl(MoveTiming),
    Time(Duration),
    Depth(u32),
    NodeRate(u64),
    /// `hard` and `easy`.
    Ponder(bool),
    Post(bool),
    Analyze,
    Exit,
    /// `include` and `exclude`, with a move or `all`.
    Consider {
        text: String,
        is_included: bool,
    },
    Status,
    Hint,
    Book,
    Ping(String),
    /// `option`, `memory` and `cores`, under the names that UCI has for them.
    SetOption {
        name: String,
        value: String,
    },
    Quit,
    /// The error to answer with.
    Invalid(String),
}

impl Command {
    /// A blank line or a `#` comment holds none.
    pub fn parse(line: &str) -> Option<Self> {
        let (word, rest) = first_word(line)?;
        let command = Self::named(&word.to_ascii_lowercase(), word, rest.trim());
        Some(command.unwrap_or_else(|cause| Self::Invalid(output::error(cause, line.trim()))))
    }

    fn named(name: &str, word: &str, rest: &str) -> Result<Self, &'static str> {
        let set = |name: &str, value: &str| Self::SetOption { name: name.to_owned(), value: value.to_owned() };
        Ok(match name {
            "protover" => Self::Protover,
            "accepted" | "rejected" if rest == PROBED_FEATURE => Self::Probed { is_xboard: name == "accepted" },
            "name" => Self::Name(rest.to_owned()),
            "new" => Self::New,
            "variant" => Self::Variant(rest.to_owned()),
            "setboard" => Self::SetBoard(Ok(rest.to_owned())),
            "edit" => Self::Edit(Box::new(Edit::new())),
            "white" => Self::Side(Color::White),
            "black" => Self::Side(Color::Black),
            "usermove" => Self::Move { text: rest.to_owned(), is_bare: false },
            "undo" => Self::TakeBack { plies: 1 },
            "remove" => Self::TakeBack { plies: 2 },
            "force" | "result" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "?" => Self::MoveNow,
            "level" => Self::TimeControl(level(rest).ok_or("needs moves, minutes[:seconds] and an increment")?),
            "st" => Self::TimeControl(MoveTiming::PerMove(seconds(rest).ok_or("needs seconds")?)),
            "time" => Self::Time(duration(number(rest).ok_or("needs centiseconds")? / 100.0)),
            "sd" => Self::Depth(number(rest).ok_or("needs plies")? as u32),
            "nps" => Self::NodeRate(number(rest).ok_or("needs nodes per second")? as u64),
            "hard" | "easy" => Self::Ponder(name == "hard"),
            "post" | "nopost" => Self::Post(name == "post"),
            "analyze" => Self::Analyze,
            "exit" => Self::Exit,
            "include" | "exclude" => Self::Consider { text: rest.to_owned(), is_included: name == "include" },
            "." => Self::Status,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "ping" => Self::Ping(number(rest).map(|_| rest.to_owned()).ok_or("needs a number")?),
            "memory" => set("Hash", rest),
            "cores" => set("Threads", rest),
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
                output::is_option(&name).then(|| set(&name, value.trim())).ok_or("not an option in this protocol")?
            }
            "quit" => Self::Quit,
            _ if IGNORED.contains(&name) => Self::Ignored,
            _ if rest.is_empty() => Self::Move { text: word.to_owned(), is_bare: true },
            _ => return Err(output::UNKNOWN_COMMAND),
        })
    }

    /// Whether the move that the engine is thinking of is no longer wanted.
    pub fn ends_thinking(&self) -> bool {
        matches!(self, Self::New | Self::Force | Self::Quit)
    }
}

fn level(arguments: &str) -> Option<MoveTiming> {
    let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // The protocol keeps whatever follows the time for later use.
    let base = base.split(|c: char| !c.is_ascii_digit() && !".:".contains(c)).next()?;
    let (minutes, extra_seconds) = base.split_once(':').unwrap_or((base, "0"));
    let base = duration(60.0 * number(minutes)? + number(extra_seconds)?);
    Some(MoveTiming::Level { moves: number(moves)? as u32, base, increment: seconds(increment)? })
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn seconds(text: &str) -> Option<Duration> {
    number(text).map(duration)
}

fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, MAX_SECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_each_commands_own_unit() {
        let ms = Duration::from_millis;
        let level = |moves, base, increment| MoveTiming::Level { moves, base: ms(base), increment: ms(increment) };
        for (line, command) in [
            ("level 40 5 0", Command::TimeControl(level(40, 300_000, 0))),
            ("LEVEL  0 2:03\t0.25", Command::TimeControl(level(0, 123_000, 250))),
            ("level 40 25+5 0", Command::TimeControl(level(40, 1_500_000, 0))),
            ("level 0 0:0.5 1", Command::TimeControl(level(0, 500, 1000))),
            ("st 0.5", Command::TimeControl(MoveTiming::PerMove(ms(500)))),
            ("time 1234", Command::Time(ms(12_340))),
            ("time -7", Command::Time(ms(0))),
            ("time 1e300", Command::Time(ms(1_000_000_000_000))),
        ] {
            assert_eq!(Command::parse(line), Some(command), "{line}");
        }
        for line in ["level 40 5", "level 0 x 0", "level 0 1: 0", "st", "st nan", "time inf", "sd deep"] {
            assert!(matches!(Command::parse(line), Some(Command::Invalid(_))), "{line}");
        }
    }
}
