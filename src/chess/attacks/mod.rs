//! The squares that pieces attack. Every result lies within the board.

mod kindergarten;
mod magic;
mod steps;

use super::{Bitboard, Board, Color, Piece, PieceKind, Square};
use steps::{KING_STEPS, KNIGHT_STEPS, Step, walk};

const fn table(steps: &[Step], reach: u8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = walk(Square::from_index(index), steps, 0, Board::Eight, reach);
        index += 1;
    }
    table
}

static KING: [u64; 64] = table(&KING_STEPS, 1);
static KNIGHT: [u64; 64] = table(&KNIGHT_STEPS, 1);
static PAWN: [[u64; 64]; 2] = [table(&[(-1, 1), (1, 1)], 1), table(&[(-1, -1), (1, -1)], 1)];

/// The rank, file, diagonal and antidiagonal through each square, without the square.
static LINES: [[u64; 64]; 4] = [
    table(&[(1, 0), (-1, 0)], 8),
    table(&[(0, 1), (0, -1)], 8),
    table(&[(1, 1), (-1, -1)], 8),
    table(&[(-1, 1), (1, -1)], 8),
];

/// The whole line through two squares, or nothing where they share none.
static LINE_THROUGH: [[u64; 64]; 64] = {
    let mut through = [[0; 64]; 64];
    let mut n = 0;
    while n < 4 * 64 * 64 {
        let (line, a, b) = (n / (64 * 64), n / 64 % 64, n % 64);
        if LINES[line][a] >> b & 1 == 1 {
            through[a][b] = LINES[line][a] | 1 << a;
        }
        n += 1;
    }
    through
};

/// The whole line of an 8x8 board through two squares, or nothing where they share none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINE_THROUGH[a.index()][b.index()])
}

/// The squares strictly between two that share a line; otherwise none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    let span = line(a, b).0 & ((u64::MAX << a.index()) ^ (u64::MAX << b.index()));
    Bitboard(span & span.wrapping_sub(1))
}

#[inline(always)]
fn slide(line: usize, square: Square, occupied: Bitboard) -> u64 {
    kindergarten::across(LINES[line][square.index()], square, occupied)
}

#[inline(always)]
pub fn rook(board: Board, square: Square, occupied: Bitboard) -> Bitboard {
    if board.is_five() {
        return magic::ROOK.attacks(square, occupied);
    }
    Bitboard(slide(0, square, occupied) | kindergarten::along_file(square, occupied)) & board.squares()
}

#[inline(always)]
pub fn bishop(board: Board, square: Square, occupied: Bitboard) -> Bitboard {
    if board.is_five() {
        return magic::BISHOP.attacks(square, occupied);
    }
    Bitboard(slide(2, square, occupied) | slide(3, square, occupied)) & board.squares()
}

#[inline(always)]
pub fn knight(board: Board, square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()]) & board.squares()
}

#[inline(always)]
pub fn king(board: Board, square: Square) -> Bitboard {
    Bitboard(KING[square.index()]) & board.squares()
}

#[inline(always)]
pub fn pawn(board: Board, color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][square.index()]) & board.squares()
}

/// The attacks of any piece.
#[inline(always)]
pub fn of_piece(board: Board, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(board, piece.color(), square),
        PieceKind::Knight => knight(board, square),
        PieceKind::Bishop => bishop(board, square, occupied),
        PieceKind::Rook => rook(board, square, occupied),
        PieceKind::Queen => rook(board, square, occupied) | bishop(board, square, occupied),
        PieceKind::King => king(board, square),
    }
}

/// The squares on which a sideways step of `files` can land without wrapping round the board.
#[inline(always)]
const fn landing_squares(board: Board, files: i8) -> Bitboard {
    let row: u8 = if files >= 0 { 0xff << files } else { 0xff >> -files };
    Bitboard((Bitboard::file(0).0 * row as u64) & board.squares().0)
}

/// A whole set moved by one step.
#[inline(always)]
fn step_all(board: Board, set: Bitboard, (files, ranks): Step) -> Bitboard {
    set.shifted(8 * ranks + files) & landing_squares(board, files)
}

/// A whole set moved one rank towards the promotion rank of `color`. It may leave the board.
#[inline(always)]
pub fn forward(color: Color, set: Bitboard) -> Bitboard {
    // A rotation needs no branch on the colour; pawns never stand where it would wrap.
    Bitboard(set.0.rotate_left(color.pawn_step() as u32 & 63))
}

/// The captures of a set of pawns towards the a-file, and away from it.
#[inline(always)]
pub fn pawn_captures(board: Board, color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    let ahead = forward(color, pawns);
    [step_all(board, ahead, (-1, 0)), step_all(board, ahead, (1, 0))]
}

#[inline(always)]
pub fn of_pawns(board: Board, color: Color, pawns: Bitboard) -> Bitboard {
    let [left, right] = pawn_captures(board, color, pawns);
    left | right
}

#[inline(always)]
pub fn of_knights(board: Board, knights: Bitboard) -> Bitboard {
    let one_file = step_all(board, knights, (1, 0)) | step_all(board, knights, (-1, 0));
    let two_files = step_all(board, knights, (2, 0)) | step_all(board, knights, (-2, 0));
    (one_file.shifted(16) | one_file.shifted(-16) | two_files.shifted(8) | two_files.shifted(-8)) & board.squares()
}

#[cfg(test)]
mod tests {
    use super::steps::{BISHOP_STEPS, ROOK_STEPS};
    use super::*;
    use crate::chess::board::{RuleSet, SIDE_LENGTHS};

    #[test]
    fn tables_agree_with_walking_the_board() {
        let mut random = fastrand::Rng::with_seed(1);
        let shapes = SIDE_LENGTHS.flat_map(|files| SIDE_LENGTHS.map(move |ranks| RuleSet::plain(files, ranks)));
        for board in shapes.map(Board::new).collect::<Vec<_>>().repeat(100) {
            let occupied = Bitboard(random.u64(..) & random.u64(..)) & board.squares();
            for square in board.squares() {
                let walked = |steps: &[Step], reach| Bitboard(walk(square, steps, occupied.0, board, reach));
                assert_eq!(rook(board, square, occupied), walked(&ROOK_STEPS, 8));
                assert_eq!(bishop(board, square, occupied), walked(&BISHOP_STEPS, 8));
                assert_eq!(of_knights(board, square.bit()), walked(&KNIGHT_STEPS, 1));
            }
        }
    }

    #[test]
    fn between_holds_only_the_inner_squares_of_a_line() {
        let square = |name| Square::from_name(name).unwrap();
        assert_eq!(between(square("e8"), square("b5")), square("c6").bit() | square("d7").bit());
        assert_eq!(between(square("a1"), square("a2")), Bitboard::EMPTY);
        assert_eq!(between(square("a1"), square("b3")), Bitboard::EMPTY);
    }
}
