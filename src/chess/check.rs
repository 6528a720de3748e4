//! A check and every answer to it, in words.

use super::{Bitboard, Move, Notation, Position, Referee, Square, attacks, list, sentence};

impl Position {
    /// The check and every answer to it, in a few lines for a learner, if there is a check.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3R/5/5/5/K4 b")?;
    /// assert!(position.explain_check().unwrap().contains("in check from the white rook on e5"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn explain_check(&self) -> Option<String> {
        self.explain_check_in(Notation::San).map(|(text, _)| text)
    }

    /// The explanation, with the checkers and the squares between them and the king.
    pub(crate) fn explain_check_in(&self, notation: Notation) -> Option<(String, Bitboard)> {
        let checkers = Some(self.checkers()).filter(|checkers| checkers.any())?;
        let king = self.king(self.side_to_move());
        let between: Bitboard = checkers.into_iter().flat_map(|checker| attacks::between(checker, king)).collect();
        let (captures, others): (Vec<Move>, Vec<Move>) = self
            .legal_moves()
            .into_iter()
            .partition(|mv| checkers.contains(mv.to()) || mv.is_en_passant() && !between.contains(mv.to()));
        let (king_moves, blocks): (Vec<Move>, Vec<Move>) = others.into_iter().partition(|mv| mv.from() == king);

        let [checked, checking] = [king.bit(), checkers].map(|men| notation.men(self, men));
        let mut lines = vec![sentence(&format!("{checked} is in check from {checking}"))];
        lines.extend(checkers.has_many().then(|| "In a double check only the king can move.".to_owned()));
        lines.push(format!("Squares between: {}", list(between.into_iter().map(|square| notation.square(square)))));
        for (label, moves) in [("Captures", captures), ("Blocks", blocks), ("King moves", king_moves)] {
            lines.push(format!("{label}: {}", notation.of_moves(self, &moves)));
        }
        lines.extend(self.barred_king_steps(king, notation));
        Some((lines.join("\n"), checkers | between))
    }

    fn barred_king_steps(&self, king: Square, notation: Notation) -> Vec<String> {
        let open: Bitboard = self.legal_moves().iter().filter(|mv| mv.from() == king).map(|mv| mv.to()).collect();
        let others = self.board().squares() & !self.of_color(self.side_to_move()) & !open;
        let referee = Referee::new(self, notation);
        let barred = others.into_iter().filter(|&square| king.distance(square) == 1);
        barred
            .map(|to| format!("Not to {}: {}.", notation.square(to), referee.reason_against_squares(king, to)))
            .collect()
    }
}
