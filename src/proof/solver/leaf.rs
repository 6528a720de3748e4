//! Leaves: the positions at which a proof ends.

use crate::chess::{Color, FiveByFive, PositionOn};
use crate::tablebase::{TableValue, Tablebases};

/// The solver's only board.
pub type Position5 = PositionOn<FiveByFive>;

/// The value to `side` of a position that the rules or the tables settle, were there no fifty-move rule.
#[inline]
pub fn settled(position: &Position5, side: Color, tables: &Tablebases) -> Option<TableValue> {
    let for_mover = if position.safe_move_count() == 0 {
        TableValue::of(position.outcome_without_moves())
    } else if position.has_insufficient_material() {
        TableValue::Draw
    } else {
        tables.probe(position)?
    };
    Some(match for_mover {
        TableValue::Win(plies) if position.side_to_move() != side => TableValue::Loss(plies),
        TableValue::Loss(plies) if position.side_to_move() != side => TableValue::Win(plies),
        value => value,
    })
}

/// For a position that the rules or the tables settle: whether `side` does not lose.
#[inline]
pub fn is_safe_leaf(position: &Position5, side: Color, tables: &Tablebases) -> Option<bool> {
    settled(position, side, tables).map(|value| !matches!(value, TableValue::Loss(_)))
}
