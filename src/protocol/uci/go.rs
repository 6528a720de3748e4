//! The arguments of `go`.

use std::time::Duration;

use vampirc_uci::{UciMessage, UciSearchControl, UciTimeControl};

use crate::chess::{Color, Position};
use crate::engine::player::{Clock, Limits};
use crate::protocol::input::read_move;

// The largest numbers that vampirc-uci reads correctly.
const MAX_SMALL: u64 = 255;
const MAX_LARGE: u64 = 999_999_999_999;

/// The words that take a number, in the groups that vampirc-uci can read together, with their limits.
const CLOCK_WORDS: [(&str, u64); 5] =
    [("wtime", MAX_LARGE), ("btime", MAX_LARGE), ("winc", MAX_LARGE), ("binc", MAX_LARGE), ("movestogo", MAX_SMALL)];
const SEARCH_WORDS: [(&str, u64); 4] =
    [("movetime", MAX_LARGE), ("depth", MAX_SMALL), ("mate", MAX_SMALL), ("nodes", MAX_LARGE)];
const PERFT_WORD: (&str, u64) = ("perft", MAX_SMALL);
const OTHER_WORDS: [&str; 3] = ["searchmoves", "infinite", "ponder"];

pub enum GoCommand {
    Search(Box<Go>),
    Perft { depth: u32 },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// Whether a `stop` came while this waited its turn.
    pub is_stopped: bool,
    /// White's and Black's.
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_to_go: Option<u32>,
    /// Those limits that do not depend on the position.
    pub limits: Limits,
    search_moves: Vec<String>,
    /// The first thing that was wrong. The rest of the command still counts.
    problem: Option<String>,
}

impl Go {
    /// Only `go perft` can be refused, as a search must answer whatever was wrong with it.
    pub fn parse(arguments: &str) -> Result<GoCommand, String> {
        let mut go = Self::default();
        let mut numbers: Vec<(&str, u64)> = Vec::new();
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next().map(str::to_ascii_lowercase) {
            if let Some((name, max)) = numeric_words().find(|&(name, _)| name == word) {
                let text = words.next_if(|next| !is_keyword(next)).unwrap_or_default();
                let problem = || format!("go {name} needs a number, not '{text}'");
                match parse_number(text).map(|number| number.min(max)) {
                    Some(depth) if name == PERFT_WORD.0 => return Ok(GoCommand::Perft { depth: depth as u32 }),
                    None if name == PERFT_WORD.0 => return Err(problem()),
                    Some(number) => {
                        numbers.retain(|&(earlier, _)| earlier != name);
                        numbers.push((name, number));
                    }
                    None => go.note(problem),
                }
                continue;
            }
            match word.as_str() {
                "infinite" => go.limits.infinite = true,
                "ponder" => go.limits.ponder = true,
                "searchmoves" => go
                    .search_moves
                    .extend(std::iter::from_fn(|| words.next_if(|next| !is_keyword(next))).map(str::to_owned)),
                _ => go.note(|| {
                    format!("go does not take '{word}'; it takes {}", keywords().collect::<Vec<_>>().join(", "))
                }),
            }
        }
        go.read_group(&CLOCK_WORDS, &numbers);
        go.read_group(&SEARCH_WORDS, &numbers);
        Ok(GoCommand::Search(Box::new(go)))
    }

    /// A `go` whose arguments could not be read at all.
    pub fn unread(problem: String) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }

    fn note(&mut self, problem: impl FnOnce() -> String) {
        self.problem.get_or_insert_with(problem);
    }

    fn read_group(&mut self, group: &[(&str, u64)], numbers: &[(&str, u64)]) {
        let given = numbers.iter().filter(|(name, _)| group.iter().any(|(member, _)| member == name));
        let text = given.fold("go".to_owned(), |text, (name, number)| format!("{text} {name} {number}"));
        let Some(UciMessage::Go { time_control, search_control }) = parse_piece(&text) else { return };
        let duration = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
        match time_control {
            Some(UciTimeControl::TimeLeft {
                white_time,
                black_time,
                white_increment,
                black_increment,
                moves_to_go,
            }) => {
                self.times = [white_time, black_time].map(duration);
                self.increments = [white_increment, black_increment].map(duration);
                self.moves_to_go = moves_to_go.filter(|&moves| moves > 0).map(u32::from);
            }
            Some(UciTimeControl::MoveTime(time)) => self.limits.move_time = duration(Some(time)),
            _ => {}
        }
        if let Some(UciSearchControl { depth, mate, nodes, .. }) = search_control {
            (self.limits.depth, self.limits.mate, self.limits.nodes) =
                (depth.map(u32::from), mate.map(u32::from), nodes);
        }
    }

    /// The limits for `position`, and the first thing that was wrong with the command.
    pub fn limits(mut self, position: &Position) -> (Limits, Option<String>) {
        let mut limits = Limits { clock: self.clock(position.side_to_move()), ..self.limits.clone() };
        // A mistyped limit must not leave a script waiting for ever.
        if self.problem.is_some() && !limits.is_bounded() && !limits.infinite {
            limits.depth = Some(1);
        }
        for text in std::mem::take(&mut self.search_moves) {
            match read_move(position, &text) {
                Ok(mv) if limits.search_moves.contains(&mv) => {}
                Ok(mv) => limits.search_moves.push(mv),
                Err(error) => self.note(|| format!("'{text}' in searchmoves {error}")),
            }
        }
        (limits, self.problem)
    }

    fn clock(&self, side: Color) -> Option<Clock> {
        let increment = self.increments[side.index()];
        // Given only the other side's time, or only an increment, a move is still expected soon.
        let remaining = self.times[side.index()].or(self.times[(!side).index()]).or(increment)?;
        // uci2wb sends empty clocks beside any other limit. One empty clock is a flag about to fall.
        let both_empty = self.times.iter().flatten().all(Duration::is_zero);
        let is_placeholder =
            remaining.is_zero() && (self.limits.move_time.is_some() || both_empty && self.limits.is_bounded());
        let clock = Clock { remaining, increment: increment.unwrap_or_default(), moves_to_go: self.moves_to_go };
        (!is_placeholder).then_some(clock)
    }
}

/// One tidy command, as vampirc-uci reads it.
pub fn parse_piece(text: &str) -> Option<UciMessage> {
    vampirc_uci::parse_strict(text).ok()?.pop()
}

fn numeric_words() -> impl Iterator<Item = (&'static str, u64)> {
    CLOCK_WORDS.into_iter().chain(SEARCH_WORDS).chain([PERFT_WORD])
}

fn keywords() -> impl Iterator<Item = &'static str> {
    numeric_words().map(|(name, _)| name).chain(OTHER_WORDS)
}

fn is_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Any decimal number. Negative ones count as 0, fractions are dropped, and huge ones are clamped.
fn parse_number(text: &str) -> Option<u64> {
    text.parse::<f64>().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit())).map(|number| number as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn read(arguments: &str) -> (Limits, Option<String>) {
        let Ok(GoCommand::Search(go)) = Go::parse(arguments) else { panic!("{arguments}") };
        go.limits(&Variant::Gardner.start_position())
    }

    #[test]
    fn every_limit_survives_in_any_order() {
        let mut pieces = [
            "wtime 1000",
            "btime 2000",
            "winc 10",
            "binc 20",
            "movestogo 7",
            "movetime 500",
            "depth 9",
            "mate 4",
            "nodes 12345",
            "searchmoves a2a3 b1c3",
            "infinite",
            "ponder",
        ];
        let search_moves =
            ["a2a3", "b1c3"].map(|text| Variant::Gardner.start_position().parse_coordinates(text).unwrap());
        let expected = Limits {
            clock: Some(Clock { remaining: ms(1000), increment: ms(10), moves_to_go: Some(7) }),
            move_time: Some(ms(500)),
            depth: Some(9),
            mate: Some(4),
            nodes: Some(12345),
            infinite: true,
            ponder: true,
            search_moves: search_moves.into(),
            ..Limits::default()
        };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            random.shuffle(&mut pieces);
            assert_eq!(read(&pieces.join("  ")), (expected.clone(), None), "{pieces:?}");
        }
    }

    #[test]
    fn numbers_are_clamped_and_zero_is_kept() {
        let huge = "99999999999999999999";
        let (limits, _) = read(&format!("depth 256 mate {huge} nodes {huge} movestogo 999 wtime {huge} winc -5"));
        assert_eq!((limits.depth, limits.mate, limits.nodes), (Some(255), Some(255), Some(MAX_LARGE)));
        assert_eq!(limits.clock, Some(Clock { remaining: ms(MAX_LARGE), increment: ms(0), moves_to_go: Some(255) }));
        let (limits, _) = read("depth 0 nodes 0 mate 0 movetime 0");
        assert_eq!(
            (limits.depth, limits.nodes, limits.mate, limits.move_time),
            (Some(0), Some(0), Some(0), Some(ms(0)))
        );
        assert_eq!(read("wtime -30 btime 900").0.clock, Some(Clock::default()));
    }

    #[test]
    fn empty_clocks_yield_to_any_other_limit() {
        for limit in ["movetime 29970", "depth 8", "nodes 5000", "mate 3"] {
            assert_eq!(read(&format!("btime 0 wtime 0 {limit}")), read(limit));
        }
        assert_eq!(read("btime 900 wtime 0 depth 8").0.clock, Some(Clock::default()));
        assert_eq!(read("btime 0 wtime 0").0.clock, Some(Clock::default()));
    }

    #[test]
    fn a_mistyped_limit_still_ends_the_search() {
        for arguments in ["depth", "depth abc", "depth inf", "dpeth 5", "movetime depth"] {
            let (limits, problem) = read(arguments);
            assert!(limits.depth == Some(1) && problem.is_some(), "{arguments}");
        }
    }
}
