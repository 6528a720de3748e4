//! The rules: squares, moves, positions, notation and games. No I/O.
//!
//! [`Position`] serves every board and is what front ends use. Hot loops wrap it in
//! [`PositionOn`], which fixes the board at compile time.

mod attackers;
pub mod attacks;
mod bitboard;
mod castling;
mod check;
mod coordinates;
mod dispatch;
mod epd;
mod fen;
mod game;
mod kindergarten;
mod legality;
mod magic;
mod make_move;
mod movegen;
mod moves;
mod notation;
mod outcome;
mod perft;
pub mod pgn;
mod piece;
mod position;
mod position_on;
mod refusal;
mod rules;
mod san;
mod setup;
mod square;
#[cfg(test)]
pub mod testing;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use coordinates::{MoveError, MoveText};
pub use dispatch::with_best_instructions;
pub use epd::epd_id;
pub use fen::{FenError, without_label};
pub use game::Game;
pub use movegen::MoveSink;
pub use moves::{MAX_MOVES, Move, MoveList};
pub use notation::{Notation, list, parse_square, sentence};
pub use outcome::Outcome;
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use position_on::PositionOn;
pub use refusal::Referee;
pub(crate) use rules::with_rules;
pub use rules::{Board, EightByEight, FiveByFive, Rules, SixBySix};
pub use setup::{Setup, SetupError};
pub use square::Square;
pub use variant::{UnknownVariant, Variant};
pub use zobrist::SCRAMBLER;
