//! The GUI's side of XBoard's protocol (CECP), in versions 1 and 2.

use std::time::Duration;

use super::connection::Connection;
use super::declarations::Declarations;
use super::dialect::{Dialect, Heard, Turn};
use super::features::Features;
use super::{EngineError, EngineSettings, Fault, Result, excerpt};
use crate::chess::{Color, Game, Move, Position, Variant};
use crate::tools::tournament::clock::{GameClock, TimeControl};

/// The protocol has no way to say that there is no clock.
const ENDLESS: Duration = Duration::from_secs(86_400);
/// How long an engine that has no `ping` is given to finish speaking.
const SETTLING: Duration = Duration::from_millis(200);

pub struct XBoardDialect<'a> {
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
}

impl<'a> XBoardDialect<'a> {
    pub fn start(link: &mut Connection, settings: &'a EngineSettings) -> Result<Self> {
        link.send("xboard")?;
        let (mut features, variant) = (Features::ask(link)?, link.variant());
        for (name, value) in &settings.options {
            link.send(&features.option_command(name, value.as_deref()))?;
        }
        if features.declared.name_for(variant).is_none() && !settings.options.is_empty() {
            // An option can add variants, as Fairy-Stockfish's VariantPath does.
            features = Features::ask(link)?;
        }
        let new_game = match features.declared.name_for(variant) {
            None => return Err(EngineError::LacksVariant(variant, "its variants feature does not list it")),
            Some(_) if variant == Variant::Chess => "new\nforce".into(),
            Some(name) => format!("new\nvariant {name}\nforce"),
        };
        if settings.allowance.nodes.is_some() && !features.has("nps") {
            return Err(EngineError::LacksNodeLimit);
        }
        let (pings, known_plies, sent_moves, side) = Default::default();
        let mut dialect = Self { settings, features, new_game, pings, known_plies, sent_moves, side };
        link.send(&dialect.new_game)?;
        dialect.settle(link)?;
        Ok(dialect)
    }

    /// Waits until the engine has obeyed all that was sent, and checks any board that it announces.
    fn settle(&mut self, link: &mut Connection) -> Result<()> {
        let (variant, mut is_on_board) = (link.variant(), true);
        let mut overhear = |line: &str| {
            let ranks = line.strip_prefix("setup ").map(|setup| setup.matches('/').count() + 1);
            is_on_board = ranks.map_or(is_on_board, |ranks| ranks == usize::from(variant.board().size()));
        };
        self.pings += 1;
        if self.features.has("ping") {
            link.ask(&format!("ping {}", self.pings), |line| {
                overhear(line);
                line.split_whitespace().eq(["pong", &self.pings.to_string()])
            })?;
        } else {
            link.listen_until(link.after(SETTLING), overhear)?;
        }
        if is_on_board { Ok(()) } else { Err(EngineError::LacksVariant(variant, "it sets up another board for it")) }
    }

    fn move_command(&self, text: &str) -> String {
        if self.features.has("usermove") { format!("usermove {text}") } else { text.into() }
    }

    fn set_up(&self, game: &Game) -> Vec<String> {
        let (start, has_setboard) = (game.start(), self.features.has("setboard"));
        // Engines disagree on where a variant starts, so it is left to them only when it must be.
        if *start == game.variant().start_position() && (game.variant() == Variant::Chess || !has_setboard) {
            return Vec::new();
        } else if has_setboard {
            return vec![format!("setboard {}", start.fen())];
        }
        // `edit` keeps the side to move, so a move passes the turn first.
        let pass = self.move_command(if self.features.has("san") { "a3" } else { "a2a3" });
        let mut lines = Vec::from_iter((start.side_to_move() == Color::Black).then_some(pass));
        for (color, heading) in [(Color::White, "edit\n#"), (Color::Black, "c")] {
            let men = start.placement().filter(|(_, piece)| piece.color() == color);
            lines.push(heading.into());
            lines.extend(men.map(|(square, piece)| format!("{}{square}", piece.kind().letter())));
        }
        lines.push(".".into());
        lines
    }

    fn time_control(&self) -> String {
        let level = |moves: u32, time: Duration, increment: Duration| {
            let seconds = time.as_millis().div_ceil(1000).max(1);
            let past_minute = if seconds.is_multiple_of(60) { String::new() } else { format!(":{:02}", seconds % 60) };
            format!("level {moves} {}{past_minute} {}", seconds / 60, increment.as_millis() as f64 / 1000.0)
        };
        match (self.settings.allowance.nodes, self.settings.allowance.time) {
            (Some(nodes), _) => format!("st 1\nnps {nodes}"),
            (_, TimeControl::Unlimited) => format!("st {}", ENDLESS.as_secs()),
            (_, TimeControl::PerMove(time)) if time.subsec_millis() == 0 => format!("st {}", time.as_secs()),
            // `st` takes whole seconds. A period of one move does the same, as `time` gives its exact length.
            (_, TimeControl::PerMove(time)) => level(1, time, Duration::ZERO),
            (_, TimeControl::Period { moves, time, increment }) => level(moves.unwrap_or(0), time, increment),
        }
    }
}

impl Dialect for XBoardDialect<'_> {
    fn declarations(&self) -> &Declarations {
        &self.features.declared
    }

    fn new_game(&mut self, link: &mut Connection, game: &Game) -> Result<()> {
        (self.known_plies, self.side) = (0, None);
        let mut lines = vec![self.new_game.clone()];
        lines.extend(self.set_up(game));
        lines.push(self.time_control());
        lines.extend(self.settings.allowance.depth.map(|depth| format!("sd {depth}")));
        lines.extend(["post", if self.settings.ponders { "hard" } else { "easy" }].map(String::from));
        link.request(&lines.join("\n"))?;
        self.settle(link)
    }

    fn begin_turn(&mut self, link: &mut Connection, turn: Turn, heard: &mut Heard) -> Result<String> {
        link.listen_until(link.now(), |line| self.side.map_or((), |_| self.hear(line, heard)))?;
        // An engine may resign out of turn, but not move.
        if let Some(Err(fault)) = heard.answer.take() {
            return Err(fault.into());
        }
        let spell = |(position, played): (Position, Move)| {
            if self.features.has("san") { position.san(played) } else { played.to_string() }
        };
        self.sent_moves = turn.game.replay().skip(self.known_plies).map(spell).collect();
        let mut lines = Vec::new();
        if self.features.has("time") {
            // Under `nps` an engine counts its time in nodes, and has a second of that.
            let node_time = self.settings.allowance.nodes.map(|_| Duration::from_secs(1));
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

    fn hear(&self, line: &str, heard: &mut Heard) {
        let false_claim = || Fault::FalseClaim(excerpt(line));
        let defeat = if self.side == Some(Color::White) { "0-1" } else { "1-0" };
        // Old engines call any command that they do not know an illegal move.
        let is_about_a_move = || self.sent_moves.iter().any(|text| line.contains(text));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["move", text, ..] | [_, "...", text] | ["My", "move", "is:" | "is", text] => {
                heard.answer = Some(Ok(text.into()));
            }
            ["resign", ..] | [_, "resigns"] => heard.answer = Some(Err(Fault::Resigned)),
            [result, ..] if result == defeat => heard.answer = Some(Err(Fault::Resigned)),
            ["1-0" | "0-1", ..] => heard.answer = Some(Err(false_claim())),
            ["Illegal", ..] if is_about_a_move() => heard.answer = Some(Err(false_claim())),
            ["1/2-1/2", ..] => heard.claim = Some(false_claim()),
            ref words => heard.evaluation.read_xboard(words),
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

    fn end_game(&mut self, link: &mut Connection, verdict: &str) -> Result<()> {
        link.send(&format!("force\nresult {verdict}"))
    }
}
