//! The GUI's side of UCI.

use std::fmt::Write;

use super::connection::{Connection, RESPONSE_TIMEOUT, SETUP_TIMEOUT};
use super::declarations::{Declarations, DeclaredKind, VARIANT_OPTION};
use super::driver::{Driver, EngineOutput, Turn};
use super::{EngineError, EngineSettings, Result};
use crate::chess::{Game, Move, Position, Variant};

const PONDER_OPTION: &str = "Ponder";

pub struct UciDriver {
    declared: Declarations,
    ponders: bool,
    /// The moves that lead to the position which the engine is pondering.
    pondered: Option<Vec<Move>>,
}

impl UciDriver {
    pub fn start(connection: &mut Connection, settings: &EngineSettings) -> Result<Self> {
        let declared = uci_handshake(connection, settings)?;
        let ponders = settings.ponders && declared.can_ponder;
        Ok(Self { declared, ponders, pondered: None })
    }

    /// Engines disagree on where a variant starts. But one that knows a single game may know only `startpos`.
    fn position_command(&self, game: &Game) -> String {
        position_command(game, game.variant() == Variant::Chess || !self.declared.lists_variants)
    }

    fn stop_pondering(&mut self, connection: &mut Connection) -> Result<()> {
        self.pondered
            .take()
            .map_or(Ok(()), |_| connection.ask("stop", RESPONSE_TIMEOUT, |line| line.starts_with("bestmove")))
    }
}

impl Driver for UciDriver {
    fn declarations(&self) -> &Declarations {
        &self.declared
    }

    fn new_game(&mut self, connection: &mut Connection, _: &Game) -> Result<()> {
        connection.send("ucinewgame")?;
        connection.ask("isready", SETUP_TIMEOUT, |line| line == "readyok")
    }

    fn begin_turn(&mut self, connection: &mut Connection, turn: Turn, output: &mut EngineOutput) -> Result<String> {
        connection.listen_until(connection.now(), |line| self.read_line(line, output))?;
        // An engine that names its move while it ponders has stopped by itself.
        self.pondered.take_if(|_| output.answer.is_some());
        if self.pondered.take_if(|moves| moves == turn.game.moves()).is_some() {
            return Ok("ponderhit".into());
        }
        self.stop_pondering(connection)?;
        // What was said out of turn must not pass for the answer.
        *output = EngineOutput::default();
        let limits = turn.own.uci_limits(turn.game.position().side_to_move(), turn.other);
        Ok(format!("{}\ngo{limits}", self.position_command(turn.game)))
    }

    fn read_line(&mut self, line: &str, output: &mut EngineOutput) {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("info") => output.evaluation.read_uci(words),
            Some("bestmove") => {
                output.answer = Some(Ok(words.next().unwrap_or("(none)").into()));
                output.expected_reply = words.skip_while(|&word| word != "ponder").nth(1).map(Into::into);
            }
            _ => {}
        }
    }

    fn read_move(&self, text: &str, position: &Position) -> Option<Move> {
        position.parse_coordinates(text).ok()
    }

    fn check_alive(&mut self, connection: &mut Connection, output: &mut EngineOutput) -> Result<()> {
        connection.ask("isready", RESPONSE_TIMEOUT, |line| {
            self.read_line(line, output);
            line == "readyok"
        })
    }

    fn stop_command(&self) -> &'static str {
        "stop"
    }

    fn end_turn(&mut self, connection: &mut Connection, turn: Turn, expected_reply: Option<&str>) -> Result<()> {
        let reply = expected_reply.filter(|_| self.ponders).and_then(|text| self.read_move(text, turn.game.position()));
        let Some(reply) = reply else { return Ok(()) };
        let mut game = turn.game.clone();
        game.play_unchecked(reply);
        if game.outcome().is_some() {
            return Ok(());
        }
        self.pondered = Some(game.moves().to_vec());
        let limits = turn.own.uci_limits(game.position().side_to_move(), turn.other);
        connection.request(&format!("{}\ngo ponder{limits}", self.position_command(&game)))
    }

    fn end_game(&mut self, connection: &mut Connection, _: &str) -> Result<()> {
        self.stop_pondering(connection)
    }
}

/// Takes a new process as far as `readyok`, with its options and its variant set.
pub fn uci_handshake(connection: &mut Connection, settings: &EngineSettings) -> Result<Declarations> {
    let (mut declared, variant) = (identify(connection)?, connection.variant());
    if settings.debug_mode {
        connection.send("debug on")?;
    }
    if settings.ponders && declared.can_ponder {
        set_option(connection, &declared, PONDER_OPTION, Some("true"))?;
    }
    let options = settings.options_to_send(&declared);
    for &(name, value) in &options {
        set_option(connection, &declared, name, value)?;
    }
    if declared.name_for(variant).is_none() && variant != Variant::Chess && !options.is_empty() {
        // An option can add variants, as Fairy-Stockfish's VariantPath does.
        declared = identify(connection)?;
    }
    match (declared.name_for(variant), declared.option(VARIANT_OPTION)) {
        (Some(name), _) => set_option(connection, &declared, VARIANT_OPTION, Some(name))?,
        (None, None) => {}
        (None, _) => return Err(EngineError::LacksVariant(variant, "its UCI_Variant option does not list it")),
    }
    connection.ask("isready", SETUP_TIMEOUT, |line| line == "readyok")?;
    Ok(declared)
}

fn identify(connection: &mut Connection) -> Result<Declarations> {
    let mut declared = Declarations::default();
    connection.ask("uci", SETUP_TIMEOUT, |line| {
        declared.read_uci(line);
        line == "uciok"
    })?;
    declared.can_ponder = declared.option(PONDER_OPTION).is_some();
    Ok(declared)
}

fn set_option(connection: &mut Connection, declared: &Declarations, name: &str, value: Option<&str>) -> Result<()> {
    let option = declared.option(name);
    let name = option.map_or(name, |option| &option.name);
    match (option.map(|option| option.kind), value) {
        // Scripts for fastchess give a button a value.
        (Some(DeclaredKind::Button), Some("false")) => Ok(()),
        (Some(DeclaredKind::Button), _) | (_, None) => connection.send(&format!("setoption name {name}")),
        (_, Some(value)) => connection.send(&format!("setoption name {name} value {value}")),
    }
}

pub fn position_command(game: &Game, knows_start: bool) -> String {
    let is_standard = knows_start && *game.start() == game.variant().start_position();
    let mut text =
        if is_standard { "position startpos".into() } else { format!("position fen {}", game.start().fen()) };
    for (ply, played) in game.moves().iter().enumerate() {
        let _ = write!(text, "{} {played}", if ply == 0 { " moves" } else { "" });
    }
    text
}
