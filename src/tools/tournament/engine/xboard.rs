//! The GUI's side of XBoard's protocol (CECP), in versions 1 and 2.

use std::time::{Duration, Instant};

use super::connection::{Connection, SETUP_TIMEOUT};
use super::declarations::Declarations;
use super::driver::{Driver, EngineOutput, Turn};
use super::edit::edit_route;
use super::features::Features;
use super::{EngineError, EngineSettings, Fault, Result, excerpt};
use crate::chess::{Color, Game, Move, Position, Variant};
use crate::tools::tournament::time_control::{GameClock, Timing};

/// The protocol has no way to say that there is no clock.
const ENDLESS: Duration = Duration::from_secs(86_400);
/// How long an engine that has no `ping` is given to finish speaking.
const SYNC_WITHOUT_PING: Duration = Duration::from_millis(200);

/// The ways in which an engine can give its move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveForm {
    /// `move e2e4`
    Command,
    /// `12. ... e2e4`
    Numbered,
    /// `My move is: e2e4`
    Sentence,
}

impl MoveForm {
    fn read<'a>(words: &[&'a str]) -> Option<(Self, &'a str)> {
        match *words {
            ["move", text, ..] => Some((Self::Command, text)),
            [number, "...", text] if number.trim_end_matches('.').parse::<u32>().is_ok() => {
                Some((Self::Numbered, text))
            }
            ["My", "move", "is:" | "is", text] | ["My", "move", "is", ":", text] => Some((Self::Sentence, text)),
            _ => None,
        }
    }
}

pub struct XBoardDriver<'a> {
    settings: &'a EngineSettings,
    features: Features,
    /// The commands that start a game of the match's variant.
    new_game: String,
    pings: u64,
    /// How many of the game's moves the engine has seen.
    known_plies: usize,
    /// The moves that it was sent last.
    sent_moves: Vec<String>,
    /// The side that it plays. None in force mode.
    side: Option<Color>,
    plies_before_start: usize,
    move_form: Option<MoveForm>,
}

impl<'a> XBoardDriver<'a> {
    pub fn start(connection: &mut Connection, settings: &'a EngineSettings) -> Result<Self> {
        connection.send("xboard")?;
        let (mut features, variant) = (Features::ask(connection)?, connection.variant());
        let options = settings.options_to_send(&features.declared);
        for &(name, value) in &options {
            connection.send(&features.option_command(name, value))?;
        }
        if features.declared.name_for(variant).is_none() && !options.is_empty() {
            // An option can add variants, as Fairy-Stockfish's VariantPath does.
            features = Features::ask(connection)?;
        }
        let new_game = match features.declared.name_for(variant) {
            None if !features.declared.lists_variants => format!("new\nvariant {variant}\nforce"),
            None => return Err(EngineError::LacksVariant(variant, "its variants feature does not list it")),
            Some(_) if variant == Variant::Chess => "new\nforce".into(),
            Some(name) => format!("new\nvariant {name}\nforce"),
        };
        if settings.time_control.nodes.is_some() && !features.has("nps") {
            return Err(EngineError::LacksNodeLimit);
        }
        let (pings, known_plies, sent_moves, side, plies_before_start, move_form) = Default::default();
        let mut driver =
            Self { settings, features, new_game, pings, known_plies, sent_moves, side, plies_before_start, move_form };
        connection.send(&driver.new_game)?;
        driver.synchronize(connection)?;
        Ok(driver)
    }

    /// Waits until the engine has obeyed all that was sent, and checks any board that it announces.
    fn synchronize(&mut self, connection: &mut Connection) -> Result<()> {
        let (variant, has_ping) = (connection.variant(), self.features.has("ping"));
        let (mut is_on_board, mut has_had_time) = (true, false);
        let mut deadline = self.ping(connection)?;
        loop {
            match connection.next_line(deadline)? {
                None if has_ping => {
                    return Err(connection.fail(Fault::Stalled(format!("no answer to ping {}", self.pings))));
                }
                None => break,
                Some(line) if line.split_whitespace().eq(["pong", &self.pings.to_string()]) => break,
                Some(line) if line.starts_with("setup ") => {
                    is_on_board = line.matches('/').count() + 1 == usize::from(variant.board().ranks());
                }
                // The pong may have come during the wait for `done=1`.
                Some(line) if !has_had_time && self.features.read_line(connection, &line)? => {
                    (deadline, has_had_time) = (self.ping(connection)?, true);
                }
                Some(_) => {}
            }
        }
        if is_on_board { Ok(()) } else { Err(EngineError::LacksVariant(variant, "it sets up another board for it")) }
    }

    /// Sends the next `ping`, if the engine knows that command, and returns how long to listen.
    fn ping(&mut self, connection: &mut Connection) -> Result<Instant> {
        if !self.features.has("ping") {
            return Ok(connection.after(SYNC_WITHOUT_PING));
        }
        self.pings += 1;
        connection.request(&format!("ping {}", self.pings))?;
        Ok(connection.after(SETUP_TIMEOUT))
    }

    fn move_command(&self, text: &str) -> String {
        if self.features.has("usermove") { format!("usermove {text}") } else { text.into() }
    }

    /// The commands that lead to the game's start position.
    fn set_up(&mut self, game: &Game) -> Vec<String> {
        let (start, has_setboard) = (game.start(), self.features.has("setboard"));
        // In XBoard's count, White has had a move where Black starts.
        let black_starts = |position: &Position| position.side_to_move() == Color::Black;
        self.plies_before_start = black_starts(start).into();
        // Engines disagree on where a variant starts, so it is left to them only when it must be.
        if *start == game.variant().start_position() && (game.variant() == Variant::Chess || !has_setboard) {
            return Vec::new();
        } else if has_setboard {
            return vec![format!("setboard {}", start.fen())];
        }
        let route = edit_route(game).unwrap_or_else(|| Game::from_position(game.variant(), *start));
        self.plies_before_start = usize::from(black_starts(route.start())) + route.moves().len();
        // `edit` keeps the side to move, so a move passes the turn first.
        let pass = self.move_command(if self.features.has("san") { "a3" } else { "a2a3" });
        let mut lines = Vec::from_iter(black_starts(route.start()).then_some(pass));
        for (color, heading) in [(Color::White, "edit\n#"), (Color::Black, "c")] {
            let pieces = route.start().placement().filter(|(_, piece)| piece.color() == color);
            lines.push(heading.into());
            lines.extend(pieces.map(|(square, piece)| format!("{}{square}", piece.kind().letter())));
        }
        lines.push(".".into());
        lines.extend(route.replay().map(|step| self.move_command(&self.move_text(step))));
        lines
    }

    fn move_text(&self, (position, played): (Position, Move)) -> String {
        if self.features.has("san") { position.san(played) } else { played.to_string() }
    }

    fn time_control(&self) -> String {
        let level = |moves: u32, time: Duration, increment: Duration| {
            // `level` takes whole seconds. An engine that is not sent `time` must not think that it has more.
            let seconds =
                if self.features.has("time") { time.as_millis().div_ceil(1000) as u64 } else { time.as_secs() }.max(1);
            let past_minute = if seconds.is_multiple_of(60) { String::new() } else { format!(":{:02}", seconds % 60) };
            format!("level {moves} {}{past_minute} {}", seconds / 60, increment.as_millis() as f64 / 1000.0)
        };
        match (self.settings.time_control.nodes, self.settings.time_control.time) {
            (Some(nodes), _) => format!("st 1\nnps {nodes}"),
            (_, Timing::Unlimited) => format!("st {}", ENDLESS.as_secs()),
            (_, Timing::PerMove(time)) if time.subsec_millis() == 0 => format!("st {}", time.as_secs()),
            // `st` takes whole seconds. A period of one move does the same, as `time` gives its exact length.
            (_, Timing::PerMove(time)) => level(1, time, Duration::ZERO),
            (_, Timing::Period { moves, time, increment }) => level(moves.unwrap_or(0), time, increment),
        }
    }
}

impl Driver for XBoardDriver<'_> {
    fn declarations(&self) -> &Declarations {
        &self.features.declared
    }

    fn needs_edit(&self) -> bool {
        !self.features.has("setboard")
    }

    fn plies_before_start(&self) -> usize {
        self.plies_before_start
    }

    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<()> {
        (self.known_plies, self.side) = (0, None);
        let mut lines = vec![self.new_game.clone()];
        lines.extend(self.set_up(game));
        lines.push(self.time_control());
        lines.extend(self.settings.time_control.depth.map(|depth| format!("sd {depth}")));
        lines.extend(["post", if self.settings.ponders { "hard" } else { "easy" }].map(String::from));
        connection.request(&lines.join("\n"))?;
        self.synchronize(connection)
    }

    fn begin_turn(&mut self, connection: &mut Connection, turn: Turn, output: &mut EngineOutput) -> Result<String> {
        connection.listen_until(connection.now(), |line| self.side.map_or((), |_| self.read_line(line, output)))?;
        // An engine may resign out of turn, but not move.
        if let Some(Err(fault)) = output.answer.take() {
            return Err(fault.into());
        }
        self.sent_moves = turn.game.replay().skip(self.known_plies).map(|step| self.move_text(step)).collect();
        let mut lines = Vec::new();
        if self.features.has("time") {
            // Under `nps` an engine counts its time in nodes, and has a second of that.
            let node_time = self.settings.time_control.nodes.map(|_| Duration::from_secs(1));
            let centiseconds =
                |clock: &GameClock| (node_time.or(clock.left()).unwrap_or(ENDLESS).as_millis() / 10).max(1);
            lines.push(format!("time {}\notim {}", centiseconds(turn.own), centiseconds(turn.other)));
        }
        let moves = self.sent_moves.iter().map(|text| self.move_command(text));
        if self.side.is_some() && self.sent_moves.len() == 1 {
            lines.extend(moves);
        } else {
            lines = ["force".into()].into_iter().chain(moves).chain(lines).chain(["go".into()]).collect();
        }
        self.side = Some(turn.game.position().side_to_move());
        Ok(lines.join("\n"))
    }

    /// Only the forms that the protocol defines count, each from the start of its line. All else is chatter.
    fn read_line(&mut self, line: &str, output: &mut EngineOutput) {
        let words: Vec<_> = line.split_whitespace().collect();
        if let Some((form, text)) = MoveForm::read(&words) {
            // Some engines give each move in two forms, and the second must not pass for their next move.
            if form == MoveForm::Command || *self.move_form.get_or_insert(form) == form {
                (self.move_form, output.answer) = (Some(form), Some(Ok(text.into())));
            }
            return;
        }
        let (own_color, defeat) = if self.side == Some(Color::White) { ("White", "0-1") } else { ("Black", "1-0") };
        // Old engines call any command that they do not know an illegal move.
        let mut named = line.split([' ', ':', ')']);
        let false_claim = Fault::FalseClaim(excerpt(line));
        match words[..] {
            ["resign", ..] => output.answer = Some(Err(Fault::Resigned)),
            [who, "resigns", ..] if who == own_color || who == "computer" => output.answer = Some(Err(Fault::Resigned)),
            [result, ..] if result == defeat => output.answer = Some(Err(Fault::Resigned)),
            ["1-0" | "0-1" | "1/2-1/2", ..] => output.claim = Some(false_claim),
            ["Illegal" | "illegal", ..] if named.any(|word| self.sent_moves.iter().any(|sent| sent == word)) => {
                output.answer = Some(Err(false_claim));
            }
            _ => output.evaluation.read_xboard(&words),
        }
    }

    fn read_move(&self, text: &str, position: &Position) -> Option<Move> {
        position.parse_move(text).ok()
    }

    fn stop_command(&self) -> &'static str {
        "?"
    }

    fn end_turn(&mut self, _: &mut Connection, turn: Turn, _: Option<&str>) -> Result<()> {
        self.known_plies = turn.game.moves().len();
        Ok(())
    }

    fn end_game(&mut self, connection: &mut Connection, verdict: &str) -> Result<()> {
        connection.send(&format!("force\nresult {verdict}"))
    }
}
