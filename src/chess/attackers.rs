//! Which pieces of a position attack which squares.

use super::{Bitboard, Color, Position, Square, attacks, with_rules};

impl Position {
    /// The pieces of one side that attack a square, pinned or not. None attack a square off the board.
    ///
    /// ```
    /// # use pentachess::*;
    /// let (start, c3) = (Variant::Gardner.start_position(), Square::from_name("c3").unwrap());
    /// assert_eq!(start.attackers_of(Color::White, c3).len(), 3);
    /// assert!(start.attackers_of(Color::White, Square::from_name("f3").unwrap()).is_empty());
    /// ```
    pub fn attackers_of(&self, color: Color, square: Square) -> Bitboard {
        if !self.board().squares().contains(square) {
            return Bitboard::EMPTY;
        }
        self.attackers(square, self.occupied()) & self.of_color(color)
    }

    /// The squares that the piece on a square attacks or defends.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Variant::Gardner.start_position().attacks_from(Square::from_name("b1").unwrap()).len(), 3);
    /// ```
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_on(square) else { return Bitboard::EMPTY };
        with_rules!(self.board(), R => attacks::of_piece::<R>(piece, square, self.occupied()))
    }

    /// The pieces of both sides that attack `square`, were only `occupied` to block them.
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        with_rules!(self.board(), R => self.on::<R>().attackers(square, occupied))
    }
}
