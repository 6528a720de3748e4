//! The hand-written evaluation, which serves any board. It plays the rules that have no network, and the first games
//! that a network learns from.

use std::ops::{Add, AddAssign, Mul, Sub};

use super::{Value, value};
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Piece, PositionOn, Rules, Square, attacks, with_best_instructions};

/// A value in the middle game and in the ending, blended by the material left.
#[derive(Clone, Copy, Default)]
struct Tapered(Value, Value);

// By piece kind, pawn first.
const MATERIAL: [Tapered; 5] =
    [Tapered(90, 115), Tapered(305, 290), Tapered(310, 305), Tapered(450, 520), Tapered(920, 950)];
const CENTRALITY: [Tapered; 6] =
    [Tapered(2, 0), Tapered(7, 6), Tapered(3, 3), Tapered(1, 0), Tapered(1, 4), Tapered(-9, 10)];
const MOBILITY: [Tapered; 5] = [Tapered(0, 0), Tapered(6, 5), Tapered(5, 5), Tapered(3, 4), Tapered(2, 3)];
const PHASE: [Value; 5] = [0, 1, 1, 2, 4];

/// By the steps that a passed pawn has left to promotion.
const PASSED_PAWN: [Tapered; 7] =
    [Tapered(0, 0), Tapered(70, 125), Tapered(35, 65), Tapered(15, 35), Tapered(5, 20), Tapered(0, 10), Tapered(0, 5)];
/// For each step by which our king is nearer than theirs to the square in front of a passed pawn.
const PASSED_PAWN_ESCORT: Tapered = Tapered(0, 7);
const CENTRAL_PAWN_ADVANCE: Tapered = Tapered(2, 1);
const DEFENDED_PAWN: Tapered = Tapered(7, 8);
const DOUBLED_PAWN: Tapered = Tapered(-10, -20);
const ISOLATED_PAWN: Tapered = Tapered(-8, -10);
const PAWN_ATTACKS_PIECE: Tapered = Tapered(35, 30);
const PAWN_BESIDE_KING: Tapered = Tapered(12, 0);
const ATTACK_BESIDE_KING: Tapered = Tapered(8, 1);
const ROOK_WITHOUT_OWN_PAWN: Tapered = Tapered(18, 6);
const BISHOP_PAIR: Tapered = Tapered(25, 45);
/// For each step between the kings when one is alone: mate needs them close.
const DISTANCE_TO_LONE_KING: Tapered = Tapered(-12, -12);
const TEMPO: Value = 10;
/// A lead without pawns that is smaller than this seldom wins.
const PAWNLESS_WINNING_LEAD: Value = 400;

#[inline(never)]
pub fn evaluate<R: Rules>(position: &PositionOn<R>) -> Value {
    with_best_instructions(
        #[inline(always)]
        || blend(position),
    )
}

#[inline(always)]
fn blend<R: Rules>(position: &PositionOn<R>) -> Value {
    let us = position.side_to_move();
    let Tapered(middle_game, ending) = side(position, us) - side(position, !us);
    let full_phase = 4 * Value::from(position.board().files()) - 6;
    let phase = weigh(position, position.occupied(), PHASE).min(full_phase);
    let blended = (middle_game * phase + ending * (full_phase - phase)) / full_phase;
    let leader = if blended > 0 { us } else { !us };
    let scaled = if can_hardly_win(position, leader) { blended / 8 } else { blended };
    (scaled + TEMPO).clamp(-value::MAX_EVALUATION, value::MAX_EVALUATION)
}

#[inline(always)]
fn weigh<R: Rules>(position: &PositionOn<R>, squares: Bitboard, weights: [Value; 5]) -> Value {
    PieceKind::ALL.into_iter().zip(weights).map(|(kind, weight)| weight * count(position.of_kind(kind) & squares)).sum()
}

#[inline(always)]
fn can_hardly_win<R: Rules>(position: &PositionOn<R>, leader: Color) -> bool {
    let material = |color| weigh(position, position.of_color(color), MATERIAL.map(|worth| worth.1));
    let only_knights = position.of_color(leader) == position.pieces(leader, King) | position.pieces(leader, Knight);
    position.pieces(leader, Pawn).is_empty()
        && position.board().is_won_only_by_checkmate()
        && (material(leader) - material(!leader) < PAWNLESS_WINNING_LEAD
            || only_knights && position.pieces(leader, Knight).len() <= 2)
}

#[inline(always)]
fn side<R: Rules>(position: &PositionOn<R>, us: Color) -> Tapered {
    let mut total = pawns(position, us) + king(position, us);
    for kind in [Knight, Bishop, Rook, Queen] {
        total += pieces(position, us, kind);
    }
    total + BISHOP_PAIR * position.pieces(us, Bishop).has_many().into()
}

#[inline(always)]
fn pieces<R: Rules>(position: &PositionOn<R>, us: Color, kind: PieceKind) -> Tapered {
    let safe = !position.of_color(us) & !attacks::of_pawns(position.board(), !us, position.pieces(!us, Pawn));
    let beside_their_king = attacks::king(position.board(), position.king(!us));
    let mut total = Tapered::default();
    for square in position.pieces(us, kind) {
        let attacked = attacks::of_piece(position.board(), Piece::new(us, kind), square, position.occupied());
        total += MATERIAL[kind.index()]
            + CENTRALITY[kind.index()] * centrality(position.board(), square)
            + MOBILITY[kind.index()] * (count(attacked & safe) - Value::from(position.board().size()) / 2)
            + ATTACK_BESIDE_KING * count(attacked & beside_their_king);
        if kind == Rook && (Bitboard::file(square.file()) & position.pieces(us, Pawn)).is_empty() {
            total += ROOK_WITHOUT_OWN_PAWN;
        }
    }
    total
}

#[inline(always)]
fn king<R: Rules>(position: &PositionOn<R>, us: Color) -> Tapered {
    let king = position.king(us);
    let mut total = CENTRALITY[King.index()] * centrality(position.board(), king)
        + PAWN_BESIDE_KING * count(attacks::king(position.board(), king) & position.pieces(us, Pawn));
    if !position.of_color(!us).has_many() {
        total += DISTANCE_TO_LONE_KING * king.distance(position.king(!us)).into();
    }
    total
}

#[inline(always)]
fn pawns<R: Rules>(position: &PositionOn<R>, us: Color) -> Tapered {
    let (ours, theirs) = (position.pieces(us, Pawn), position.pieces(!us, Pawn));
    let attacked = attacks::of_pawns(position.board(), us, ours);
    let (ahead_of_ours, ahead_of_theirs) =
        (squares_ahead(position.board(), us, ours), squares_ahead(position.board(), !us, theirs));
    let our_files = ours | ahead_of_ours | squares_ahead(position.board(), !us, ours);
    let mut total = MATERIAL[Pawn.index()] * count(ours)
        + DEFENDED_PAWN * count(ours & attacked)
        + DOUBLED_PAWN * count(ours & ahead_of_ours)
        + ISOLATED_PAWN * count(ours & !neighbours(our_files))
        + PAWN_ATTACKS_PIECE * count(attacked & position.of_color(!us) & !theirs);
    let passed = ours & !(ahead_of_theirs | neighbours(ahead_of_theirs));
    for square in ours {
        let rank = position.board().relative_rank(us, square.rank());
        let file_centrality = position.board().distances_to_edge(square).0;
        total += CENTRALITY[Pawn.index()] * centrality(position.board(), square)
            + CENTRAL_PAWN_ADVANCE * (rank * file_centrality).into();
        if passed.contains(square) {
            let distance = |color| Value::from(position.king(color).distance(square.offset(us.pawn_step())));
            total += PASSED_PAWN[usize::from(position.board().ranks() - 1 - rank)]
                + PASSED_PAWN_ESCORT * (distance(!us) - distance(us));
        }
    }
    total
}

/// Every square in front of `pawns` on their files.
#[inline(always)]
fn squares_ahead(board: Board, color: Color, pawns: Bitboard) -> Bitboard {
    let step = color.pawn_step();
    [1, 2, 4].into_iter().fold(pawns.shifted(step), |ahead, ranks| ahead | ahead.shifted(ranks * step))
        & board.squares()
}

/// The squares to the left and right of `squares`.
#[inline(always)]
fn neighbours(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::file(0)).shifted(-1) | (squares & !Bitboard::file(7)).shifted(1)
}

/// The files plus the ranks between a square and the nearest corner, less the board's typical figure.
#[inline(always)]
fn centrality(board: Board, square: Square) -> Value {
    let (files, ranks) = board.distances_to_edge(square);
    Value::from(files + ranks) - Value::from(board.size() - 1) / 2
}

#[inline(always)]
fn count(squares: Bitboard) -> Value {
    squares.len() as Value
}

impl Add for Tapered {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<Value> for Tapered {
    type Output = Self;

    fn mul(self, factor: Value) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{mirrored, random_positions, with_colors_swapped};
    use crate::chess::{Position, Variant, with_rules};

    fn value_of(position: &Position) -> Value {
        with_rules!(position.board(), R => evaluate(&position.on::<R>()))
    }

    #[test]
    fn neither_colour_nor_wing_is_favoured() {
        for variant in Variant::ALL {
            for position in random_positions(variant, 500, 5) {
                assert_eq!(value_of(&position), value_of(&with_colors_swapped(&position)), "{}", position.fen());
                assert_eq!(value_of(&position), value_of(&mirrored(&position)), "{}", position.fen());
            }
        }
    }

    #[test]
    fn material_counts_only_where_it_can_win() {
        let value = |fen| value_of(&Position::from_fen(fen).unwrap());
        assert!(value("4k3/8/8/8/8/8/8/R3K3 w") > 400);
        assert!(value("4k3/8/8/8/8/8/8/R3K3 b") < -400);
        assert!(value("4k3/8/8/8/8/8/8/NN2K3 w") < 100);
    }
}
