//! Time controls, and an engine's clock in a game.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use crate::chess::Color;

const LONGEST_TIME_IN_SECONDS: f64 = 1e7;
const LEAST_MOVE_TIME_MARGIN: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// `time` for each `moves` moves, or for the whole game.
    Period {
        moves: Option<u32>,
        time: Duration,
        increment: Duration,
    },
}

/// All that bounds an engine's searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    pub time: Timing,
    /// How far the engine may overstep its time, if the user has said.
    pub margin: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl TimeControl {
    /// An engine that is told to search for a fixed time can answer only after it. With a clock it chooses its own time.
    fn margin(&self) -> Duration {
        let default =
            if let Timing::PerMove(time) = self.time { LEAST_MOVE_TIME_MARGIN.max(time / 10) } else { Duration::ZERO };
        self.margin.unwrap_or(default)
    }

    pub fn is_bounded(&self) -> bool {
        self.time != Timing::Unlimited || self.depth.is_some() || self.nodes.is_some()
    }
}

/// Reads seconds, or minutes:seconds, to the millisecond.
pub fn parse_time(text: &str) -> Option<Duration> {
    let number = |text: &str| text.trim_end_matches('s').parse::<f64>().ok().filter(|&number| number >= 0.0);
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = number(minutes)? * 60.0 + number(seconds)?;
    (seconds <= LONGEST_TIME_IN_SECONDS).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl FromStr for Timing {
    type Err = ();

    /// Reads `inf` or `[moves/]time[+increment]`.
    fn from_str(text: &str) -> Result<Self, ()> {
        if ["inf", "infinite"].contains(&text.to_ascii_lowercase().as_str()) {
            return Ok(Self::Unlimited);
        }
        let (rest, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (moves, time) = rest.split_once('/').unwrap_or(("0", rest));
        let moves = Some(moves.parse().map_err(drop)?).filter(|&moves| moves > 0);
        let (time, increment) = parse_time(time).zip(parse_time(increment)).ok_or(())?;
        if (time + increment).is_zero() { Err(()) } else { Ok(Self::Period { moves, time, increment }) }
    }
}

/// As in a PGN tag.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::PerMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Period { moves, time, increment } => {
                moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}", seconds(time))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(increment)) }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    time_control: TimeControl,
    granted: Duration,
    /// May pass `granted` by the margin, and that debt is carried on.
    used: Duration,
    moves_made: u32,
}

impl GameClock {
    pub fn new(time_control: TimeControl) -> Self {
        let granted = match time_control.time {
            // With an increment alone, the first move has one too.
            Timing::Period { time, increment, .. } => {
                if time.is_zero() {
                    increment
                } else {
                    time
                }
            }
            _ => Duration::ZERO,
        };
        Self { time_control, granted, used: Duration::ZERO, moves_made: 0 }
    }

    /// The longest that the next move may take.
    pub fn limit(&self) -> Option<Duration> {
        match self.time_control.time {
            Timing::Unlimited => None,
            Timing::PerMove(time) => Some(time + self.time_control.margin()),
            Timing::Period { .. } => Some((self.granted + self.time_control.margin()).saturating_sub(self.used)),
        }
    }

    /// What the clock shows.
    pub fn left(&self) -> Option<Duration> {
        Self { time_control: TimeControl { margin: Some(Duration::ZERO), ..self.time_control }, ..*self }.limit()
    }

    pub fn charge(&mut self, taken: Duration) {
        self.used += taken;
        if let Timing::Period { increment, .. } = self.time_control.time {
            self.granted += increment;
        }
        self.count_move();
    }

    /// Counts a move towards the end of the period. That is all that a book move does.
    pub fn count_move(&mut self) {
        self.moves_made += 1;
        if let Timing::Period { moves: Some(moves), time, .. } = self.time_control.time
            && self.moves_made.is_multiple_of(moves)
        {
            self.granted += time;
        }
    }

    /// Milliseconds left and added per move. Never zero left, which some engines take for no limit.
    fn reading(&self) -> Option<(u128, u128)> {
        let Timing::Period { increment, .. } = self.time_control.time else { return None };
        Some((self.left()?.as_millis().max(1), increment.as_millis()))
    }

    /// The limits in a `go` command for the owner of this clock, who plays `color`.
    pub fn uci_limits(&self, color: Color, opponent: &Self) -> String {
        let mut command = String::new();
        let mut add = |name: &str, value: Option<u128>| {
            if let Some(value) = value.filter(|&value| value > 0) {
                let _ = write!(command, " {name} {value}");
            }
        };
        if let Some(own) = self.reading() {
            let other = opponent.reading().unwrap_or(own);
            let (white, black) = if color == Color::White { (own, other) } else { (other, own) };
            for (name, value) in [("wtime", white.0), ("btime", black.0), ("winc", white.1), ("binc", black.1)] {
                add(name, Some(value));
            }
        }
        match self.time_control.time {
            Timing::Unlimited => {}
            Timing::PerMove(time) => add("movetime", Some(time.as_millis())),
            Timing::Period { moves, .. } => add("movestogo", moves.map(|n| (n - self.moves_made % n).into())),
        }
        add("depth", self.time_control.depth.map(u128::from));
        add("nodes", self.time_control.nodes.map(u128::from));
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(control: &str, margin: u64) -> GameClock {
        let (time, margin) = (control.parse().unwrap(), Some(Duration::from_millis(margin)));
        GameClock::new(TimeControl { time, margin, ..TimeControl::default() })
    }

    #[test]
    fn time_controls_are_read_in_every_form() {
        for (text, tag) in [
            ("inf", "-"),
            ("40/60+0.5", "40/60+0.5"),
            ("1:30", "90"),
            ("0+0.1s", "0+0.1"),
            ("40/1:30+1", "40/90+1"),
            ("0/.2+0.002", "0.2+0.002"),
        ] {
            assert_eq!(text.parse::<Timing>().unwrap().to_string(), tag);
        }
        for bad in ["", "0", "0+0", "-1", "1+", "1+-1", "nan", "1e99", "x/60", "hg60", "1:2:3", "1,5"] {
            assert!(bad.parse::<Timing>().is_err(), "{bad}");
        }
    }

    #[test]
    fn each_side_is_told_both_clocks() {
        let (mut own, other) = (clock("2/10+1", 0), clock("5", 0));
        own.charge(Duration::from_millis(2500));
        assert_eq!(own.uci_limits(Color::Black, &other), " wtime 5000 btime 8500 binc 1000 movestogo 1");
        own.charge(Duration::from_millis(500));
        assert_eq!(own.uci_limits(Color::White, &other), " wtime 19000 btime 5000 winc 1000 movestogo 2");
        assert_eq!(other.uci_limits(Color::White, &clock("inf", 0)), " wtime 5000 btime 5000");
    }

    #[test]
    fn an_increment_alone_covers_the_first_move() {
        let mut clock = clock("0+0.1", 0);
        assert_eq!(clock.limit(), Some(Duration::from_millis(100)));
        clock.charge(Duration::from_millis(60));
        assert_eq!(clock.limit(), Some(Duration::from_millis(140)));
    }

    #[test]
    fn the_margin_is_a_loan() {
        let mut clock = clock("1", 100);
        clock.charge(Duration::from_millis(1060));
        assert_eq!(clock.limit(), Some(Duration::from_millis(40)));
        assert_eq!(clock.uci_limits(Color::White, &clock), " wtime 1 btime 1");
    }
}
