//! What differs between the protocols.

use super::connection::Connection;
use super::declarations::Declarations;
use super::{Fault, ReportedScore, Result};
use crate::chess::{Game, Move, Position};
use crate::tools::tournament::time_control::GameClock;

/// A game, with the clocks of the engine that is spoken to and of its opponent.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub game: &'a Game,
    pub own: &'a GameClock,
    pub other: &'a GameClock,
}

/// What an engine has said during one search.
#[derive(Default)]
pub struct EngineOutput {
    pub evaluation: ReportedScore,
    /// The move, or what the engine did instead.
    pub answer: Option<std::result::Result<String, Fault>>,
    /// A claim of a result, which may come just before the move that brings it about.
    pub claim: Option<Fault>,
    pub expected_reply: Option<String>,
}

pub trait Driver {
    fn declarations(&self) -> &Declarations;

    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<()>;

    /// Whether positions have to be set up with XBoard's `edit`.
    fn needs_edit(&self) -> bool {
        false
    }

    /// The plies that the engine counts as played before this game's start position.
    fn plies_before_start(&self) -> usize {
        0
    }

    /// Catches up with what the engine has said since its last move, and returns the commands that ask for the next.
    fn begin_turn(&mut self, connection: &mut Connection, turn: Turn, output: &mut EngineOutput) -> Result<String>;

    fn read_line(&mut self, line: &str, output: &mut EngineOutput);

    fn read_move(&self, text: &str, position: &Position) -> Option<Move>;

    /// Fails if the protocol can show that a silent search has hung.
    fn check_alive(&mut self, _link: &mut Connection, _heard: &mut EngineOutput) -> Result<()> {
        Ok(())
    }

    /// The command to move at once.
    fn stop_command(&self) -> &'static str;

    /// The engine's move has been played, and the game goes on.
    fn end_turn(&mut self, connection: &mut Connection, turn: Turn, expected_reply: Option<&str>) -> Result<()>;

    /// `verdict` is the result, with its reason in braces.
    fn end_game(&mut self, connection: &mut Connection, verdict: &str) -> Result<()>;
}
