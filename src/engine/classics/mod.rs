//! The historical programs that play.

mod hp67;
mod mchess;
pub(super) mod sc3;
mod style;

pub use hp67::ARMY_FEN;
pub use style::{Style, UnknownStyle};

use crate::chess::{Move, PieceKind};
use crate::engine::player::{Line, Progress, Request, Score};

/// The textbook value of a piece in hundredths of a pawn. MCHESS can take a king, so it has one too.
const fn value(kind: PieceKind) -> i32 {
    [100, 300, 300, 500, 900, 5000][kind.index()]
}

/// The best line of a player that looks equally far along every line.
pub(super) fn best_line(request: &Request, depth: u32, nodes: u64, score: Score, moves: Vec<Move>) -> Line {
    let progress = Progress { nodes, time: request.control.elapsed(), ..Progress::default() };
    Line::new(depth, score, moves, progress)
}
