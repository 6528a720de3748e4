//! The squares that pieces attack. Every result lies within the board `R`.

mod kindergarten;
mod magic;
mod steps;

use super::{Bitboard, Board, Color, Piece, PieceKind, Rules, Square};
use steps::{KING_STEPS, KNIGHT_STEPS, Step, walk};

const fn table(steps: &[Step], reach: u8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = walk(Square::from_index(index), steps, 0, 8, reach);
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
pub fn rook<R: Rules>(square: Square, occupied: Bitboard) -> Bitboard {
    match R::BOARD {
        Board::Five => magic::ROOK.attacks(square, occupied),
        _ => Bitboard(slide(0, square, occupied) | kindergarten::along_file(square, occupied)) & R::SQUARES,
    }
}

#[inline(always)]
pub fn bishop<R: Rules>(square: Square, occupied: Bitboard) -> Bitboard {
    match R::BOARD {
        Board::Five => magic::BISHOP.attacks(square, occupied),
        _ => Bitboard(slide(2, square, occupied) | slide(3, square, occupied)) & R::SQUARES,
    }
}

#[inline(always)]
pub fn knight<R: Rules>(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()]) & R::SQUARES
}

#[inline(always)]
pub fn king<R: Rules>(square: Square) -> Bitboard {
    Bitboard(KING[square.index()]) & R::SQUARES
}

#[inline(always)]
pub fn pawn<R: Rules>(color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][square.index()]) & R::SQUARES
}

/// The attacks of any piece.
#[inline(always)]
pub fn of_piece<R: Rules>(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn::<R>(piece.color(), square),
        PieceKind::Knight => knight::<R>(square),
        PieceKind::Bishop => bishop::<R>(square, occupied),
        PieceKind::Rook => rook::<R>(square, occupied),
        PieceKind::Queen => rook::<R>(square, occupied) | bishop::<R>(square, occupied),
        PieceKind::King => king::<R>(square),
    }
}

/// The squares on which a sideways step of `files` can land without wrapping round the board.
#[inline(always)]
const fn landing_squares<R: Rules>(files: i8) -> Bitboard {
    if R::SIZE <= 6 {
        // The unused files catch whatever falls off the edge.
        return R::SQUARES;
    }
    let row: u8 = if files >= 0 { 0xff << files } else { 0xff >> -files };
    Bitboard(Bitboard::file(0).0 * row as u64)
}

/// A whole set moved by one step.
#[inline(always)]
fn step_all<R: Rules>(set: Bitboard, (files, ranks): Step) -> Bitboard {
    set.shifted(8 * ranks + files) & landing_squares::<R>(files)
}

/// A whole set moved one rank towards the promotion rank of `color`. It may leave the board.
#[inline(always)]
pub fn forward(color: Color, set: Bitboard) -> Bitboard {
    // A rotation needs no branch on the colour; pawns never stand where it would wrap.
    Bitboard(set.0.rotate_left(color.pawn_step() as u32 & 63))
}

/// The captures of a set of pawns towards the a-file, and away from it.
#[inline(always)]
pub fn pawn_captures<R: Rules>(color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    let ahead = forward(color, pawns);
    [step_all::<R>(ahead, (-1, 0)), step_all::<R>(ahead, (1, 0))]
}

#[inline(always)]
pub fn of_pawns<R: Rules>(color: Color, pawns: Bitboard) -> Bitboard {
    let [left, right] = pawn_captures::<R>(color, pawns);
    left | right
}

#[inline(always)]
pub fn of_knights<R: Rules>(knights: Bitboard) -> Bitboard {
    let one_file = step_all::<R>(knights, (1, 0)) | step_all::<R>(knights, (-1, 0));
    let two_files = step_all::<R>(knights, (2, 0)) | step_all::<R>(knights, (-2, 0));
    (one_file.shifted(16) | one_file.shifted(-16) | two_files.shifted(8) | two_files.shifted(-8)) & R::SQUARES
}

#[cfg(test)]
mod tests {
    use super::steps::{BISHOP_STEPS, ROOK_STEPS};
    use super::*;
    use crate::chess::with_rules;

    fn check_against_walking<R: Rules>() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let occupied = Bitboard(random.u64(..) & random.u64(..)) & R::SQUARES;
            for square in R::SQUARES {
                let walked = |steps: &[Step], reach| Bitboard(walk(square, steps, occupied.0, R::SIZE, reach));
                assert_eq!(rook::<R>(square, occupied), walked(&ROOK_STEPS, 8));
                assert_eq!(bishop::<R>(square, occupied), walked(&BISHOP_STEPS, 8));
                assert_eq!(of_knights::<R>(square.bit()), walked(&KNIGHT_STEPS, 1));
            }
        }
    }

    #[test]
    fn tables_agree_with_walking_the_board() {
        for board in Board::ALL {
            with_rules!(board, R => check_against_walking::<R>());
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
