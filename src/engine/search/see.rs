//! Static exchange evaluation (SEE): what a move wins once both sides have recaptured on its square.

use crate::chess::{Bitboard, Move, PieceKind, PositionOn, Rules, attacks};
use crate::engine::eval::Value;

/// By piece kind. The king is never taken; the last place is for no piece at all.
const WORTH: [Value; 7] = [100, 300, 300, 500, 900, 0, 0];

const fn worth(kind: PieceKind) -> Value {
    WORTH[kind.index()]
}

/// The material that a move wins before any reply.
#[inline(always)]
pub fn immediate_gain<R: Rules>(position: &PositionOn<R>, mv: Move) -> Value {
    let taken = WORTH[position.captured(mv).map_or(WORTH.len() - 1, PieceKind::index)];
    taken + worth(mv.promotion().unwrap_or(PieceKind::Pawn)) - worth(PieceKind::Pawn)
}

/// Whether the exchange that a move starts wins `threshold` or more. Pins are ignored.
#[inline(always)]
pub fn gains_at_least<R: Rules>(position: &PositionOn<R>, threats: Bitboard, mv: Move, threshold: Value) -> bool {
    let surplus = immediate_gain(position, mv) - threshold;
    let at_stake = worth(mv.promotion().unwrap_or(position.mover(mv).kind()));
    // A slider behind the mover attacks the square that it leaves, so both squares are checked.
    let can_be_taken = (threats & (mv.from().bit() | mv.to().bit())).any();
    surplus >= 0 && (surplus >= at_stake || !can_be_taken || survives_recaptures(position, mv, at_stake - surplus))
}

/// Plays out the recaptures, cheapest piece first. `lead` is how far past the threshold the side
/// about to capture gets by doing so; each capture turns the verdict until one is not worth making.
fn survives_recaptures<R: Rules>(position: &PositionOn<R>, mv: Move, mut lead: Value) -> bool {
    let (us, square) = (position.side_to_move(), mv.to());
    let mut occupied = position.occupied() ^ mv.from().bit();
    let mut attackers = position.attackers(square, occupied) & occupied;
    let mut capturer = !us;
    loop {
        let candidates = attackers & position.of_color(capturer);
        let Some(kind) = PieceKind::ALL.into_iter().find(|&kind| (candidates & position.of_kind(kind)).any()) else {
            return capturer != us;
        };
        if kind == PieceKind::King && (attackers & position.of_color(!capturer)).any() {
            return capturer != us;
        }
        lead = worth(kind) + 1 - lead;
        if lead <= 0 {
            return capturer == us;
        }
        occupied ^= (candidates & position.of_kind(kind)).lowest().bit();
        attackers |= attacks::bishop(position.board(), square, occupied) & position.diagonal_sliders()
            | attacks::rook(position.board(), square, occupied) & position.straight_sliders();
        attackers &= occupied;
        capturer = !capturer;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{FiveByFive, Position};

    #[test]
    fn exchanges_come_to_their_exact_worth() {
        for (fen, text, gain) in [
            ("k4/2p2/5/5/K1R2 w", "c1c4", 100),
            ("k2b1/2p2/5/5/K1R2 w", "c1c4", -400),
            ("k1r2/2p2/5/2R2/K1R2 w", "c2c4", 100),
            ("k1r2/2p2/5/2Q2/K1R2 w", "c2c4", -300),
            ("1k3/2p2/5/2R2/K1R2 w", "c2c4", 100),
            ("1k3/2p2/5/5/K1R2 w", "c1c4", -400),
            ("k3r/2P2/5/5/K4 w", "c4c5q", -100),
            ("k4/3p1/5/5/KN3 w", "b1c3", -300),
        ] {
            let position = Position::from_fen(fen).unwrap().on::<FiveByFive>();
            let reaches = |threshold| {
                gains_at_least(&position, position.threats(), position.parse_coordinates(text).unwrap(), threshold)
            };
            assert!(reaches(gain) && !reaches(gain + 1), "{fen} {text}");
        }
    }
}
