//! Moves on the 5x5 board as pgx numbers them.

use pentachess::{Board, Color, PieceKind, Position, Square};
use pyo3::prelude::*;

use crate::arguments::{IllegalMoveError, refusal};
use crate::board::BoardCore;
use crate::moves::Move;

pub const SIDE: usize = 5;
const PLANES: usize = 49;
pub const ACTIONS: usize = SIDE * SIDE * PLANES;

/// The plane of each step that is no underpromotion, by `[4 + files][4 + ranks]`.
const PLANE_OF_STEP: [[u8; 9]; 9] = {
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let leaps = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (2, -1), (2, 1), (1, -2), (1, 2)];
    let mut table = [[0; 9]; 9];
    let mut index = 0;
    while index < 40 {
        let distance: i8 = [-4, -3, -2, -1, 1, 2, 3, 4][index % 8];
        let (files, ranks) = match index / 8 {
            4 => leaps[index % 8],
            line => (directions[line].0 * distance, directions[line].1 * distance),
        };
        table[(4 + files) as usize][(4 + ranks) as usize] = 9 + index as u8;
        index += 1;
    }
    table
};

/// A square's file, and its rank as `side` counts them.
fn seen_by(side: Color, square: Square) -> (usize, usize) {
    let rank = usize::from(square.rank());
    (square.file().into(), if side == Color::White { rank } else { SIDE - 1 - rank })
}

pub fn encode(mv: pentachess::Move, side: Color) -> u16 {
    let [(file, rank), (to_file, to_rank)] = [mv.from(), mv.to()].map(|square| seen_by(side, square));
    // Straight ahead, then to the right, then to the left.
    let way = || [2, 0, 1][1 + to_file - file];
    let plane = match mv.promotion() {
        Some(PieceKind::Rook) => way(),
        Some(PieceKind::Bishop) => 3 + way(),
        Some(PieceKind::Knight) => 6 + way(),
        _ => PLANE_OF_STEP[4 + to_file - file][4 + to_rank - rank],
    };
    ((SIDE * file + rank) * PLANES) as u16 + u16::from(plane)
}

pub fn check_board(position: &Position) -> PyResult<()> {
    let board = position.board();
    if board == Board::Five {
        return Ok(());
    }
    let other = if (board.files(), board.ranks()) == (5, 5) { "other rules".to_owned() } else { board.to_string() };
    Err(refusal(format_args!("actions and observations are for the 5x5 board with Gardner's rules, not for {other}")))
}

#[pyfunction]
pub fn action_of(board: &BoardCore, mv: &Bound<'_, PyAny>) -> PyResult<u16> {
    check_board(board.position())?;
    Ok(encode(Move::resolve(mv, board.position())?, board.position().side_to_move()))
}

#[pyfunction]
pub fn move_of(board: &BoardCore, action: u16) -> PyResult<Move> {
    let position = board.position();
    check_board(position)?;
    let found = position.legal_moves().into_iter().find(|&mv| encode(mv, position.side_to_move()) == action);
    let illegal = || IllegalMoveError::new_err(format!("action {action} is illegal in {}", position.fen()));
    found.map(Move::from).ok_or_else(illegal)
}
