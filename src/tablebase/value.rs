//! What a table knows about a position.

use std::cmp::Ordering;
use std::fmt;

use crate::chess::{AnyBoard, Outcome, Position};

/// The result of best play for the side to move, were there no fifty-move rule. Greater is better.
///
/// Where a side with no move loses, that counts as mate. So does having no safe move where kings are captured, and
/// the capture comes two plies later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableValue {
    /// Mates in so many plies, an odd number.
    Win(u32),
    /// Neither side can force mate.
    Draw,
    /// Is mated in so many plies, an even number.
    Loss(u32),
}

impl TableValue {
    /// The value of a position in which the game is over.
    pub(crate) fn of(outcome: Outcome) -> Self {
        if outcome.is_mate() { Self::Loss(0) } else { Self::Draw }
    }

    /// The value of a mate in `plies`, whose parity tells who gives it.
    pub(crate) const fn mate_in(plies: u32) -> Self {
        if plies % 2 == 1 { Self::Win(plies) } else { Self::Loss(plies) }
    }

    #[inline]
    pub(crate) const fn from_byte(byte: u8) -> Self {
        if byte == 0 { Self::Draw } else { Self::mate_in(byte as u32 - 1) }
    }

    pub(crate) fn to_byte(self) -> Option<u8> {
        self.plies().map_or(0, |plies| plies + 1).try_into().ok()
    }

    /// Plies to mate, whoever gives it.
    pub(crate) const fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value, to the side that makes it, of a move to a position of this value.
    #[must_use]
    pub(crate) const fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// Whether a position's value holds under the fifty-move rule even if nothing ever resets the clock.
    /// A mate that is not safe may still come in time, through a capture or a pawn move.
    pub(crate) fn is_safe_in(self, position: &Position) -> bool {
        self.plies().is_none_or(|plies| plies + position.board().plies_after_mate() <= position.plies_before_draw())
    }

    /// The value of a position that may allow a capture en passant, from that of entries, which allow none.
    pub(crate) fn with_en_passant(position: &Position, entry: impl Fn(&Position) -> Option<Self>) -> Option<Self> {
        if position.en_passant_square().is_none() {
            return entry(position);
        }
        let moves = position.on::<AnyBoard>().safe_moves();
        let is_forced = !moves.is_empty() && moves.iter().all(|mv| mv.is_en_passant());
        let mut best = if is_forced { None } else { Some(entry(position)?) };
        for capture in moves.into_iter().filter(|mv| mv.is_en_passant()) {
            best = best.max(Some(entry(&position.after(capture))?.before_move()));
        }
        best
    }

    fn merit(self) -> i64 {
        match self {
            Self::Win(plies) => i64::MAX - i64::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i64::MIN + i64::from(plies),
        }
    }
}

impl Ord for TableValue {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for TableValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for TableValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win(plies) => write!(f, "mate in {}", plies.div_ceil(2)),
            Self::Draw => f.write_str("draw"),
            Self::Loss(0) => f.write_str("checkmated"),
            Self::Loss(plies) => write!(f, "mated in {}", plies / 2),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TableValue::{self, Draw, Loss, Win};

    #[test]
    fn quick_wins_and_slow_losses_are_better() {
        assert!([Loss(0), Loss(8), Draw, Win(9), Win(1)].is_sorted());
    }

    #[test]
    fn a_byte_holds_every_mate_up_to_the_limit() {
        assert!((0..=u8::MAX).all(|byte| TableValue::from_byte(byte).to_byte() == Some(byte)));
        assert_eq!(TableValue::from_byte(u8::MAX).plies(), Some(254));
        assert_eq!(Win(255).to_byte(), None);
    }

    #[test]
    fn a_mate_on_the_hundredth_ply_is_in_time() {
        let at = |clock| super::Position::from_fen(&format!("k4/5/2K2/5/4R w - - {clock} 200")).unwrap();
        assert!(Win(11).is_safe_in(&at(89)) && !Win(11).is_safe_in(&at(90)));
        assert!(Loss(0).is_safe_in(&at(150)) && Draw.is_safe_in(&at(150)));
    }
}
