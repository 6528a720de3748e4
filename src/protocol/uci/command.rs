//! Reading a line as a command.
//!
//! vampirc-uci knows only 8x8 and tidy input, so the line is split into words here, and it is
//! handed only rebuilt pieces that it reads correctly.

use vampirc_uci::UciMessage;

use super::go::{Go, GoCommand, parse_piece};
use crate::protocol::input::{first_word, split_word};
use crate::protocol::options::VARIANT_OPTION;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Uci,
    IsReady,
    /// `debug` and `register`, which need no answer.
    Ignored,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// The words after `position`, or why they were not read. What they mean depends on the variant
    /// when their turn comes.
    Position(Result<String, String>),
    Go(Box<Go>),
    Perft {
        depth: u32,
        is_stopped: bool,
    },
    Stop,
    PonderHit,
    Quit,
    Display,
    Evaluate,
    Status,
    Help,
    /// What was wrong with the line.
    Invalid(String),
}

impl Command {
    /// Skips unknown words up to the first command. A blank line or a `#` comment holds none.
    pub fn parse(line: &str) -> Option<Self> {
        let (first, _) = first_word(line)?;
        let mut words = std::iter::successors(split_word(line), |(_, rest)| split_word(rest));
        let command = words.find_map(|(word, rest)| Self::named(&word.to_ascii_lowercase(), rest));
        Some(command.unwrap_or_else(|| Self::Invalid(format!("unknown command '{first}'; 'help' lists the commands"))))
    }

    fn named(name: &str, arguments: &str) -> Option<Self> {
        Some(match name {
            "uci" | "isready" | "ucinewgame" | "stop" | "ponderhit" | "quit" => Self::standard(name)?,
            "debug" => {
                let switch = split_word(arguments).map(|(word, _)| word).filter(|word| word.len() <= "off".len());
                Self::standard(&format!("debug {}", switch.unwrap_or_default()))
                    .unwrap_or_else(|| Self::Invalid("debug needs on or off".to_owned()))
            }
            "register" => Self::Ignored,
            "setoption" => Self::set_option(arguments),
            "position" => Self::Position(Ok(arguments.to_owned())),
            "go" => match Go::parse(arguments) {
                Ok(GoCommand::Search(go)) => Self::Go(go),
                Ok(GoCommand::Perft { depth }) => Self::Perft { depth, is_stopped: false },
                Err(problem) => Self::Invalid(problem),
            },
            "d" => Self::Display,
            "eval" => Self::Evaluate,
            "status" => Self::Status,
            "help" => Self::Help,
            _ => return None,
        })
    }

    fn standard(text: &str) -> Option<Self> {
        Some(match parse_piece(text)? {
            UciMessage::Uci => Self::Uci,
            UciMessage::IsReady => Self::IsReady,
            UciMessage::UciNewGame => Self::NewGame,
            UciMessage::Stop => Self::Stop,
            UciMessage::PonderHit => Self::PonderHit,
            UciMessage::Quit => Self::Quit,
            UciMessage::Debug(_) => Self::Ignored,
            _ => return None,
        })
    }

    /// The name's blanks are tidied. The value's are kept, as it may be a path.
    fn set_option(arguments: &str) -> Self {
        let mut words = std::iter::successors(split_word(arguments), |(_, rest)| split_word(rest));
        let is_named = words.next().is_some_and(|(word, _)| word.eq_ignore_ascii_case("name"));
        let (mut name, mut value) = (Vec::new(), "");
        for (word, rest) in words {
            if word.eq_ignore_ascii_case("value") {
                value = rest.trim();
                break;
            }
            name.push(word);
        }
        if !is_named || name.is_empty() {
            return Self::Invalid("setoption needs an option: setoption name NAME value VALUE".to_owned());
        }
        Self::SetOption { name: name.join(" "), value: value.to_owned() }
    }

    /// Whether the command must wait until no search is running.
    pub fn needs_idle_engine(&self) -> bool {
        matches!(self, Self::SetOption { .. } | Self::NewGame | Self::Position(_) | Self::Go(_) | Self::Perft { .. })
    }

    pub fn selects_variant(&self) -> bool {
        matches!(self, Self::SetOption { name, .. } if name.eq_ignore_ascii_case(VARIANT_OPTION))
    }
}
