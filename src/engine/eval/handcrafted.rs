//! The hand-written evaluation, which serves any board. It plays the rules that have no network, and the first games
//! that a network learns from.

use std::ops::{Add, AddAssign, Mul, Sub};

use super::{Value, value};
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{
    Bitboard, Board, Color, PerShape, Piece, PositionOn, Rules, Square, attacks, with_best_instructions,
};

/// A value in the middle game and one in the ending, to be blended by the material left. They share a number, so that
/// one instruction adds or multiplies both.
#[derive(Clone, Copy, Default)]
struct Tapered(i64);

const fn tapered(middle_game: Value, ending: Value) -> Tapered {
    Tapered(((middle_game as i64) << 32) + ending as i64)
}

impl Tapered {
    #[inline(always)]
    const fn parts(self) -> (Value, Value) {
        let ending = self.0 as Value;
        (((self.0 - ending as i64) >> 32) as Value, ending)
    }
}

// By piece kind, pawn first.
const MATERIAL: [Tapered; 5] =
    [tapered(90, 115), tapered(305, 290), tapered(310, 305), tapered(450, 520), tapered(920, 950)];
const CENTRALITY: [Tapered; 6] =
    [tapered(2, 0), tapered(7, 6), tapered(3, 3), tapered(1, 0), tapered(1, 4), tapered(-9, 10)];
const MOBILITY: [Tapered; 5] = [tapered(0, 0), tapered(6, 5), tapered(5, 5), tapered(3, 4), tapered(2, 3)];
const PHASE: [Value; 5] = [0, 1, 1, 2, 4];

/// By the steps that a passed pawn has left to promotion.
const PASSED_PAWN: [Tapered; 7] =
    [tapered(0, 0), tapered(70, 125), tapered(35, 65), tapered(15, 35), tapered(5, 20), tapered(0, 10), tapered(0, 5)];
/// For each step by which our king is nearer than theirs to the square in front of a passed pawn.
const PASSED_PAWN_ESCORT: Tapered = tapered(0, 7);
const CENTRAL_PAWN_ADVANCE: Tapered = tapered(2, 1);
const DEFENDED_PAWN: Tapered = tapered(7, 8);
const DOUBLED_PAWN: Tapered = tapered(-10, -20);
const ISOLATED_PAWN: Tapered = tapered(-8, -10);
const PAWN_ATTACKS_PIECE: Tapered = tapered(35, 30);
const PAWN_BESIDE_KING: Tapered = tapered(12, 0);
const ATTACK_BESIDE_KING: Tapered = tapered(8, 1);
const ROOK_WITHOUT_OWN_PAWN: Tapered = tapered(18, 6);
const BISHOP_PAIR: Tapered = tapered(25, 45);
/// For each step between the kings when one is alone: mate needs them close.
const DISTANCE_TO_LONE_KING: Tapered = tapered(-12, -12);
const TEMPO: Value = 10;
/// A lead without pawns that is smaller than this seldom wins.
const PAWNLESS_WINNING_LEAD: Value = 400;

/// What depends only on a piece and its square, for one shape of board.
pub struct Handcrafted {
    /// By piece and square: its material and its place.
    placements: [[Tapered; 64]; Piece::COUNT],
    /// The share of the middle game, in 1/256, by the phase of the pieces left.
    middle_game_shares: [Value; PHASES],
}

/// No board's full phase is more.
const PHASES: usize = 32;

impl Handcrafted {
    pub fn of(board: Board) -> &'static Self {
        static BY_SHAPE: PerShape<Handcrafted> = PerShape::new();
        BY_SHAPE.get(board, Self::new)
    }

    fn new(board: Board) -> Self {
        let mut placements = [[Tapered::default(); 64]; Piece::COUNT];
        for (piece, square) in
            Piece::ALL.into_iter().flat_map(|piece| board.squares().into_iter().map(move |square| (piece, square)))
        {
            let (kind, (files, ranks)) = (piece.kind(), board.distances_to_edge(square));
            // Each term is counted from the board's typical figure.
            let centrality =
                CENTRALITY[kind.index()] * (Value::from(files + ranks) - Value::from(board.size() - 1) / 2);
            placements[piece.index()][square.index()] = centrality
                + match kind {
                    King => Tapered::default(),
                    Pawn => {
                        MATERIAL[0]
                            + CENTRAL_PAWN_ADVANCE * (board.relative_rank(piece.color(), square.rank()) * files).into()
                    }
                    _ => MATERIAL[kind.index()] - MOBILITY[kind.index()] * (Value::from(board.size()) / 2),
                };
        }
        let full_phase = 4 * usize::from(board.files()) - 6;
        Self {
            placements,
            middle_game_shares: std::array::from_fn(|phase| (256 * phase.min(full_phase) / full_phase) as Value),
        }
    }

    #[inline(never)]
    pub fn evaluate<R: Rules>(&self, position: &PositionOn<R>) -> Value {
        with_best_instructions(
            #[inline(always)]
            || self.blend(position),
        )
    }

    #[inline(always)]
    fn blend<R: Rules>(&self, position: &PositionOn<R>) -> Value {
        // With the colours as constants, every shift has its direction at compile time.
        let (middle_game, ending) = (self.side(position, Color::White) - self.side(position, Color::Black)).parts();
        let share = self.middle_game_shares[(weigh(position, position.occupied(), PHASE) as usize).min(PHASES - 1)];
        let for_white = (middle_game * share + ending * (256 - share)) / 256;
        let leader = if for_white > 0 { Color::White } else { Color::Black };
        let for_white = if can_hardly_win(position, leader) { for_white / 8 } else { for_white };
        let for_mover = if position.side_to_move() == Color::White { for_white } else { -for_white };
        (for_mover + TEMPO).clamp(-value::MAX_EVALUATION, value::MAX_EVALUATION)
    }

    #[inline(always)]
    fn side<R: Rules>(&self, position: &PositionOn<R>, us: Color) -> Tapered {
        self.pawns(position, us)
            + self.pieces(position, us, Knight)
            + self.pieces(position, us, Bishop)
            + self.pieces(position, us, Rook)
            + self.pieces(position, us, Queen)
            + self.king(position, us)
            + BISHOP_PAIR * position.pieces(us, Bishop).has_many().into()
    }

    #[inline(always)]
    fn placement(&self, us: Color, kind: PieceKind, square: Square) -> Tapered {
        self.placements[Piece::new(us, kind).index()][square.index()]
    }

    #[inline(always)]
    fn pieces<R: Rules>(&self, position: &PositionOn<R>, us: Color, kind: PieceKind) -> Tapered {
        let board = position.board();
        let safe = !position.of_color(us) & !attacks::of_pawns(board, !us, position.pieces(!us, Pawn));
        let beside_their_king = attacks::king(board, position.king(!us));
        let mut total = Tapered::default();
        for square in position.pieces(us, kind) {
            let attacked = attacks::of_piece(board, Piece::new(us, kind), square, position.occupied());
            let is_on_open_file =
                kind == Rook && (Bitboard::file(square.file()) & position.pieces(us, Pawn)).is_empty();
            total += self.placement(us, kind, square)
                + MOBILITY[kind.index()] * count(attacked & safe)
                + ATTACK_BESIDE_KING * count(attacked & beside_their_king)
                + ROOK_WITHOUT_OWN_PAWN * is_on_open_file.into();
        }
        total
    }

    #[inline(always)]
    fn king<R: Rules>(&self, position: &PositionOn<R>, us: Color) -> Tapered {
        let king = position.king(us);
        let mut total = self.placement(us, King, king)
            + PAWN_BESIDE_KING * count(attacks::king(position.board(), king) & position.pieces(us, Pawn));
        if !position.of_color(!us).has_many() {
            total += DISTANCE_TO_LONE_KING * king.distance(position.king(!us)).into();
        }
        total
    }

    #[inline(always)]
    fn pawns<R: Rules>(&self, position: &PositionOn<R>, us: Color) -> Tapered {
        let (board, ours, theirs) = (position.board(), position.pieces(us, Pawn), position.pieces(!us, Pawn));
        let attacked = attacks::of_pawns(board, us, ours);
        let (ahead_of_ours, ahead_of_theirs) = (squares_ahead(us, ours), squares_ahead(!us, theirs));
        let our_files = ours | ahead_of_ours | squares_ahead(!us, ours);
        let mut total = DEFENDED_PAWN * count(ours & attacked)
            + DOUBLED_PAWN * count(ours & ahead_of_ours)
            + ISOLATED_PAWN * count(ours & !neighbours(our_files))
            + PAWN_ATTACKS_PIECE * count(attacked & position.of_color(!us) & !theirs);
        for square in ours {
            total += self.placement(us, Pawn, square);
        }
        for passed in ours & !(ahead_of_theirs | neighbours(ahead_of_theirs)) {
            let distance = |color| Value::from(position.king(color).distance(passed.offset(us.pawn_step())));
            let steps_left = board.relative_rank(!us, passed.rank());
            total += PASSED_PAWN[usize::from(steps_left)] + PASSED_PAWN_ESCORT * (distance(!us) - distance(us));
        }
        total
    }
}

#[inline(always)]
fn weigh<R: Rules>(position: &PositionOn<R>, squares: Bitboard, weights: [Value; 5]) -> Value {
    let mut sum = 0;
    for kind in [Pawn, Knight, Bishop, Rook, Queen] {
        sum += weights[kind.index()] * count(position.of_kind(kind) & squares);
    }
    sum
}

#[inline(always)]
fn can_hardly_win<R: Rules>(position: &PositionOn<R>, leader: Color) -> bool {
    if position.pieces(leader, Pawn).any() || !position.board().is_won_only_by_checkmate() {
        return false;
    }
    let (ours, worths) = (position.of_color(leader), MATERIAL.map(|worth| worth.parts().1));
    let only_knights = ours == position.pieces(leader, King) | position.pieces(leader, Knight);
    weigh(position, ours, worths) - weigh(position, !ours, worths) < PAWNLESS_WINNING_LEAD
        || only_knights && ours.len() <= 3
}

/// Every square in front of `pawns` on their files.
#[inline(always)]
fn squares_ahead(color: Color, pawns: Bitboard) -> Bitboard {
    let step = color.pawn_step();
    let mut ahead = pawns.shifted(step);
    for ranks in [1, 2, 4] {
        ahead |= ahead.shifted(ranks * step);
    }
    ahead
}

/// The squares to the left and right of `squares`.
#[inline(always)]
fn neighbours(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::file(0)).shifted(-1) | (squares & !Bitboard::file(7)).shifted(1)
}

#[inline(always)]
fn count(squares: Bitboard) -> Value {
    squares.len() as Value
}

impl Add for Tapered {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<Value> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Value) -> Self {
        Self(self.0 * i64::from(factor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{mirrored, random_positions, test_variants, with_colors_swapped};
    use crate::chess::{Position, with_rules};

    fn value_of(position: &Position) -> Value {
        with_rules!(position.board(), R => Handcrafted::of(position.board()).evaluate(&position.on::<R>()))
    }

    #[test]
    fn neither_colour_nor_wing_is_favoured() {
        for variant in test_variants() {
            for position in random_positions(variant, 200, 5) {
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
