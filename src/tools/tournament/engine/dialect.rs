//! What differs between the protocols.

use super::connection::Connection;
use super::declarations::Declarations;
use super::{Fault, ReportedScore, Result};
use crate::chess::{Game, Move, Position};
use crate::tools::tournament::clock::GameClock;

/// A game, with the clocks of the engine that is spoken to and of its opponent.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub game: &'a Game,
    pub own: &'a GameClock,
    pub other: &'a GameClock,
}

/// What has been heard of one search.
#[derive(Default)]
pub struct Heard {
    pub evaluation: ReportedScore,
    /// The move, or what the engine did instead.
    pub answer: Option<std::result::Result<String, Fault>>,
    /// A claim of a draw, which may come just before the move that brings it about.
    pub claim: Option<Fault>,
    pub expected_reply: Option<String>,
}

pub trait Dialect {
    fn declarations(&self) -> &Declarations;

    fn new_game(&mut self, link: &mut Connection, game: &Game) -> Result<()>;

    /// Catches up with what the engine has said since its last move, and returns the commands that ask for the next.
    fn begin_turn(&mut self, link: &mut Connection, turn: Turn, heard: &mut Heard) -> Result<String>;

    fn hear(&self, line: &str, heard: &mut Heard);

    fn read_move(&self, text: &str, position: &Position) -> Option<Move>;

    /// Fails if the protocol can show that a silent search has hung.
    fn check_alive(&self, _link: &mut Connection, _heard: &mut Heard) -> Result<()> {
        Ok(())
    }

    /// The command to move at once.
    fn stop_command(&self) -> &'static str;

    /// The engine's move has been played, and the game goes on.
    fn end_turn(&mut self, link: &mut Connection, turn: Turn, expected_reply: Option<&str>) -> Result<()>;

    /// `verdict` is the result, with its reason in braces.
    fn end_game(&mut self, link: &mut Connection, verdict: &str) -> Result<()>;
}
