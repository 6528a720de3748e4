//! Guesses at which move settles a question. They change the time that a proof takes, never its result.

use crate::chess::{Move, PieceKind, PositionOn, Rules, attacks};

fn value(kind: PieceKind) -> i32 {
    [100, 300, 300, 500, 900, 0][kind.index()]
}

fn material_won<R: Rules>(position: &PositionOn<R>, legal: Move) -> i32 {
    position.captured(legal).map_or(0, value) + legal.promotion().map_or(0, value)
}

/// How likely an attacker's move is to mate: it should leave few replies, and win material.
pub fn attack_promise<R: Rules>(position: &PositionOn<R>, legal: Move, next: &PositionOn<R>) -> i32 {
    material_won(position, legal) - 50 * next.legal_move_count() as i32
}

/// How likely a defender's move is to hold: it should win material, check, or give the king room.
pub fn defence_promise<R: Rules>(position: &PositionOn<R>, legal: Move, next: &PositionOn<R>) -> i32 {
    let us = position.side_to_move();
    let room = attacks::king::<R>(next.king(us)).len() as i32;
    material_won(position, legal) + 150 * i32::from(next.in_check()) + 20 * room
}
