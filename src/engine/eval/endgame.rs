//! What is known about endings on 6x6 and 8x8, whose tables end at three pieces. The networks have seen few of these:
//! they take any extra piece for a win, and do not know where the losing king must be driven.

use super::Value;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Position, Square};

/// No rule applies with more pieces than this on the board, pawns apart.
const MOST_PIECES: u32 = 6;
/// The share of a lead that counts is in sixteenths.
const FULL: Value = 16;
const DRAWISH: Value = 4;
/// The lead wins only by a tactic, which the search will find.
const NEARLY_DRAWN: Value = 1;
const DRAWN: Value = 0;
/// In pawns.
const MATERIAL: [(PieceKind, Value); 4] = [(Knight, 3), (Bishop, 3), (Rook, 5), (Queen, 9)];
const KNOWN_WIN: Value = 600;

/// `value`, an evaluation for the side to move, put right where the ending is a known one.
#[inline(always)]
pub fn adjust(position: &Position, value: Value) -> Value {
    let pieces = position.occupied() ^ position.of_kind(Pawn);
    if pieces.len() > MOST_PIECES || !is_known(position.board()) { value } else { adjust_ending(position, value) }
}

/// The rules below hold on a square board from 6x6 up, with corners of both colours, that is won as chess is.
#[inline(always)]
fn is_known(board: Board) -> bool {
    matches!(board.shape(), (6, 6) | (8, 8)) && board.is_won_only_by_checkmate()
}

#[inline(never)]
fn adjust_ending(position: &Position, value: Value) -> Value {
    let us = position.side_to_move();
    let (ours, theirs) = (Attack::by(position, us), Attack::by(position, !us));
    let mop_up = ours.mop_up().or_else(|| Some(-theirs.mop_up()?));
    mop_up.unwrap_or_else(|| value * if value > 0 { ours } else { theirs }.winning_share() / FULL)
}

/// An ending as it looks to the side that tries to win it.
struct Attack<'a> {
    position: &'a Position,
    attacker: Color,
    pawns: Bitboard,
    /// Without kings and pawns.
    pieces: Bitboard,
    defenders: Bitboard,
    /// In pawns, counting only those pieces.
    lead: Value,
}

impl<'a> Attack<'a> {
    fn by(position: &'a Position, attacker: Color) -> Self {
        let pieces_of = |side| position.of_color(side) & !(position.of_kind(Pawn) | position.of_kind(King));
        let surplus =
            |kind| position.pieces(attacker, kind).len() as Value - position.pieces(!attacker, kind).len() as Value;
        let lead = MATERIAL.into_iter().map(|(kind, worth)| worth * surplus(kind)).sum();
        let (pawns, pieces, defenders) = (position.pieces(attacker, Pawn), pieces_of(attacker), pieces_of(!attacker));
        Self { position, attacker, pawns, pieces, defenders, lead }
    }

    /// With no pawns, the way to win is to drive the king to the edge, or with bishop and knight to a corner of the
    /// bishop's colour. In a drawish ending that still leads the search to the exceptions.
    fn mop_up(&self) -> Option<Value> {
        if self.position.of_kind(Pawn).any() || self.defenders.has_many() || self.lead <= 0 {
            return None;
        }
        let (king, target) = (self.position.king(self.attacker), self.position.king(!self.attacker));
        let last = self.position.board().size() - 1;
        let steps = |a: Square, b: Square| Value::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()));
        let bishops = self.pieces & self.position.of_kind(Bishop);
        let needs_its_corner = self.lead == 6 && self.defenders.is_empty() && bishops.len() == 1;
        let confinement = if needs_its_corner {
            // The distance from the long diagonal that joins the other two corners.
            let file = if (bishops & Bitboard::DARK_SQUARES).any() { target.file() } else { last - target.file() };
            80 * Value::from((file + target.rank()).abs_diff(last))
        } else {
            let from_centre = |coordinate: u8| Value::from((2 * coordinate).abs_diff(last)).pow(2);
            3 * (from_centre(target.file()) + from_centre(target.rank()))
        };
        // The defender's piece is safest beside its king.
        let separation: Value = self.defenders.into_iter().map(|piece| Value::from(piece.distance(target))).sum();
        let progress = confinement + 10 * separation - 15 * steps(king, target);
        Some(match self.share_without_pawns() {
            DRAWN => 0,
            NEARLY_DRAWN => (progress / 8).max(0),
            share => (KNOWN_WIN + 100 * self.lead + progress) * share / FULL,
        })
    }

    fn winning_share(&self) -> Value {
        if self.pawns.is_empty() {
            if self.is_queen_against_drawing_pawn() { NEARLY_DRAWN } else { self.share_without_pawns() }
        } else if let Some(share) = self.share_with_rook_pawns() {
            share
        } else if self.has_opposite_bishops_alone() || self.is_last_pawn_blocked() {
            DRAWISH
        } else {
            FULL
        }
    }

    fn share_without_pawns(&self) -> Value {
        let are_all = |pieces: Bitboard, kind| pieces == pieces & self.position.of_kind(kind);
        let dark = self.pieces & Bitboard::DARK_SQUARES;
        let is_minor = |pieces: Bitboard| (pieces & self.position.straight_sliders()).is_empty();
        let cannot_force_mate = are_all(self.pieces, Knight) && self.pieces.len() <= 2
            || are_all(self.pieces, Bishop) && (dark.is_empty() || dark == self.pieces);
        if cannot_force_mate {
            // Two knights can mate a king that has a pawn to move.
            let may_mate = self.pieces.has_many() && self.position.of_kind(Pawn).any();
            if may_mate { NEARLY_DRAWN } else { DRAWN }
        } else if self.lead > 3 {
            FULL
        } else if self.lead == 3 && (self.has_only(Queen) && is_minor(self.defenders))
            || self.lead == 3 && are_all(self.pieces, Bishop) && are_all(self.defenders, Knight)
        {
            // These win, but often too slowly for the fifty-move rule.
            FULL / 2
        } else if self.lead == 2 && self.position.board().size() == 6 && self.has_only(Rook) {
            // A minor piece has too little room there to be safe.
            FULL / 2
        } else {
            NEARLY_DRAWN
        }
    }

    fn has_only(&self, kind: PieceKind) -> bool {
        self.pieces.len() == 1 && (self.pieces & self.position.of_kind(kind)).any()
    }

    fn promotion_square(&self, side: Color, pawn: Square) -> Square {
        let board = self.position.board();
        Square::new(pawn.file(), board.relative_rank(side, board.size() - 1))
    }

    fn files_from_edge(&self, square: Square) -> u8 {
        square.file().min(self.position.board().size() - 1 - square.file())
    }

    /// A king in the corner holds against any number of rook's pawns, unless a piece can drive it out. A bishop of
    /// the wrong colour cannot, and nor can a knight once a lone pawn stands next to the corner.
    fn share_with_rook_pawns(&self) -> Option<Value> {
        let pawn =
            self.pawns.into_iter().min_by_key(|&pawn| pawn.distance(self.promotion_square(self.attacker, pawn)))?;
        let (corner, dark) = (self.promotion_square(self.attacker, pawn), Bitboard::DARK_SQUARES);
        let wrong_bishops = self.position.of_kind(Bishop) & if dark.contains(corner) { !dark } else { dark };
        let is_too_far = self.has_only(Knight) && !self.pawns.has_many() && pawn.distance(corner) == 1;
        // A defender's pawn on the next file could be forced to let the rook's pawn off its own.
        let next_file = Bitboard::file(pawn.file() ^ 1);
        let may_be_held = self.files_from_edge(pawn) == 0
            && self.pawns == self.pawns & Bitboard::file(pawn.file())
            && (self.pieces == self.pieces & wrong_bishops || is_too_far)
            && (self.position.of_kind(Pawn) & next_file).is_empty();
        match self.position.king(!self.attacker).distance(corner) {
            _ if !may_be_held => None,
            0 | 1 => Some(DRAWN),
            // It gets there in time, unless the search finds that it can be cut off.
            steps => (steps <= pawn.distance(corner) + 1).then_some(NEARLY_DRAWN),
        }
    }

    /// A rook's or bishop's pawn about to promote draws by stalemate, unless the queen's king is near.
    fn is_queen_against_drawing_pawn(&self) -> bool {
        let pawns = self.position.pieces(!self.attacker, Pawn);
        let Some(pawn) = pawns.into_iter().next().filter(|_| !pawns.has_many()) else { return false };
        let promotion = self.promotion_square(!self.attacker, pawn);
        let queen_blocks = self.pieces.contains(promotion);
        self.has_only(Queen)
            && self.defenders.is_empty()
            && !queen_blocks
            && pawn.distance(promotion) == 1
            && matches!(self.files_from_edge(pawn), 0 | 2)
            && self.position.king(!self.attacker).distance(pawn) <= 2
            && self.position.king(self.attacker).distance(pawn) > 2
    }

    fn has_opposite_bishops_alone(&self) -> bool {
        let bishops = self.position.of_kind(Bishop);
        self.has_only(Bishop)
            && self.pieces | self.defenders == bishops
            && bishops.len() == 2
            && (bishops & Bitboard::DARK_SQUARES).len() == 1
            && self.pawns.len() <= self.position.pieces(!self.attacker, Pawn).len() + 1
    }

    /// With a piece each, a lone extra pawn seldom gets past a king that stands in its way.
    fn is_last_pawn_blocked(&self) -> bool {
        let (king, board) = (self.position.king(!self.attacker), self.position.board());
        let rank = |square: Square| board.relative_rank(self.attacker, square.rank());
        let is_blocked = |pawn: Square| pawn.file().abs_diff(king.file()) <= 1 && rank(king) > rank(pawn);
        self.lead <= 0 && self.defenders.any() && !self.pawns.has_many() && self.pawns.into_iter().all(is_blocked)
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::{game_after, mirrored, with_colors_swapped};
    use crate::chess::{Color, Game};
    use crate::engine::Engine;
    use crate::engine::player::Limits;

    /// For the side to move, in the position and its mirror images.
    fn values(fen: &str) -> [f32; 3] {
        let game = game_after(fen, "");
        let position = *game.position();
        [position, mirrored(&position), with_colors_swapped(&position)].map(|position| {
            let game = Game::from_position(game.variant(), position);
            Engine::for_variant(game.variant()).label(game, &Limits::default().nodes(4000)).value
        })
    }

    #[test]
    fn material_that_cannot_win_is_no_lead() {
        for fen in [
            "4k3/8/8/8/8/8/8/1N2K1N1 w",
            "7k/8/8/7P/8/8/4B3/6K1 w",
            "7k/8/8/K2B4/7P/7P/8/8 b",
            "k7/P7/8/2N5/8/4K3/8/8 w",
            "8/8/3kb3/8/8/8/3K4/R7 w",
            "8/8/3kn3/8/8/8/3K4/R7 w",
            "3r4/8/4k3/8/8/8/8/1RB1K3 w",
            "4k3/p7/8/8/8/8/8/2B1K3 w",
            "7K/8/1Q6/8/8/8/5pk1/8 w",
            "4k3/7r/8/3KP3/8/8/8/R7 b",
            "3k2/6/6/6/6/NN1K2 w",
            "k5/P5/6/2N3/6/4K1 w",
        ] {
            assert!(values(fen).iter().all(|value| value.abs() < 0.25), "{fen} {:?}", values(fen));
        }
    }

    #[test]
    fn material_that_wins_still_counts() {
        for fen in [
            "7k/8/8/7P/8/8/3B4/6K1 w",
            "8/3k4/7P/8/8/3B4/8/6K1 w",
            "4k3/8/8/8/8/8/8/1NB1K3 w",
            "8/8/3kr3/8/8/8/3K4/1Q6 w",
            "7K/8/Q7/8/8/8/4pk2/8 w",
            "3k2/6/6/6/6/NNNK2 w",
        ] {
            assert!(values(fen).iter().all(|&value| value > 0.75), "{fen} {:?}", values(fen));
        }
    }

    #[test]
    fn bishop_and_knight_mate_and_the_queen_beats_the_rook() {
        for fen in ["k7/8/2K5/3N4/8/8/5B2/8 w", "8/1kr5/8/3K4/8/8/8/3Q4 w"] {
            let mut game = game_after(fen, "");
            let mut engine = Engine::for_variant(game.variant());
            while game.outcome().is_none() {
                engine.set_game(game.clone());
                game.play(engine.search(&Limits::default().nodes(25_000), |_| {}).unwrap().best).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(Color::White), "{fen} {}", game.position().fen());
        }
    }
}
