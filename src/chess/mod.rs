//! The rules: squares, moves, positions, notation and games. No I/O.
//!
//! [`Position`] serves every board and is what front ends use. Hot loops wrap it in
//! [`PositionOn`], which fixes the board at compile time.

mod attackers;
pub(crate) mod attacks;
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
pub(crate) mod pgn;
mod piece;
mod position;
mod position_on;
mod refusal;
mod rules;
mod san;
mod setup;
mod square;
#[cfg(test)]
pub(crate) mod testing;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use coordinates::MoveError;
pub(crate) use coordinates::MoveText;
pub(crate) use dispatch::with_best_instructions;
pub(crate) use epd::epd_id;
pub use fen::FenError;
pub(crate) use fen::without_label;
pub use game::Game;
pub(crate) use movegen::MoveSink;
pub(crate) use moves::MAX_MOVES;
pub use moves::{Move, MoveList};
pub(crate) use notation::{Notation, list, parse_square, sentence};
pub use outcome::Outcome;
pub(crate) use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub(crate) use position_on::PositionOn;
pub(crate) use refusal::Referee;
pub use rules::Board;
pub(crate) use rules::with_rules;
pub(crate) use rules::{EightByEight, FiveByFive, Rules, SixBySix};
pub(crate) use setup::Setup;
pub use setup::SetupError;
pub use square::Square;
pub use variant::{UnknownVariant, Variant};
pub(crate) use zobrist::SCRAMBLER;
