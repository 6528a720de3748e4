//! Leaves: the positions at which a proof ends.

use super::library::Library;
use crate::chess::{Board, Color, PositionOn, Rules};
use crate::proof::checker::clock_limit;
use crate::tablebase::{TableValue, Tablebases};

/// The latest halfmove clock at which a mate counts. A king that is to be captured takes two more plies.
pub fn mate_deadline(board: Board) -> u32 {
    clock_limit(board).saturating_sub(board.plies_after_mate())
}

pub struct Leaves {
    pub tables: Tablebases,
    pub library: Library,
}

impl Leaves {
    /// The value to `side` of a position that the rules or the tables settle, were there no halfmove clock.
    #[inline]
    pub fn settled<R: Rules>(&self, position: &PositionOn<R>, side: Color) -> Option<TableValue> {
        let for_mover = if position.safe_move_count() == 0 {
            let is_captured = position.board().has_king_capture() && !position.legal_moves().is_empty();
            if is_captured { TableValue::Loss(0) } else { TableValue::of(position.outcome_without_moves()) }
        } else if position.has_insufficient_material() {
            TableValue::Draw
        } else {
            self.tables.probe(position)?
        };
        Some(match for_mover {
            TableValue::Win(plies) if position.side_to_move() != side => TableValue::Loss(plies),
            TableValue::Loss(plies) if position.side_to_move() != side => TableValue::Win(plies),
            value => value,
        })
    }

    /// For a position that the rules, the tables or a certificate settle: whether `side` does not lose.
    #[inline]
    pub fn is_safe<R: Rules>(&self, position: &PositionOn<R>, side: Color) -> Option<bool> {
        if let Some(value) = self.settled(position, side) {
            return Some(!matches!(value, TableValue::Loss(_)));
        }
        let lemma = self.library.get(position)?;
        if position.side_to_move() == side {
            (lemma.part.is_some() || lemma.loses).then_some(!lemma.loses)
        } else {
            lemma.wins_until.map(|_| false)
        }
    }
}
