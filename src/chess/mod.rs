//! The rules: squares, moves, positions, notation and games. No I/O.
//!
//! [`Position`] serves every board and is what front ends use. Hot loops wrap it in
//! [`PositionOn`], which is compiled once more for 5x5 alone.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod dispatch;
mod epd;
mod explain;
mod fen;
mod game;
mod interner;
mod movegen;
mod moves;
mod notation;
mod outcome;
mod perft;
pub(crate) mod pgn;
mod piece;
mod position;
mod setup;
mod square;
#[cfg(test)]
pub(crate) mod testing;
mod text;
mod variants;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::CastlingSide;
pub use fen::FenError;
pub use game::Game;
pub use moves::{Move, MoveError, MoveList};
pub use outcome::Outcome;
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use square::Square;
pub use variants::{DefinitionError, UnknownVariant, Variant, Variants};

pub(crate) use board::{AnyBoard, FiveByFive, PerShape, Rules, with_rules};
pub(crate) use dispatch::with_best_instructions;
pub(crate) use epd::epd_id;
pub(crate) use explain::Explainer;
pub(crate) use fen::without_label;
pub(crate) use movegen::MoveSink;
pub(crate) use moves::MAX_MOVES;
pub(crate) use notation::{MoveText, Notation, list, parse_square, sentence};
pub(crate) use perft::perft;
pub(crate) use position::PositionOn;
pub(crate) use variants::MAX_STORED_BYTES;
pub(crate) use zobrist::SCRAMBLER;
