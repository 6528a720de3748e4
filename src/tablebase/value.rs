//! What a table knows about a position.

use std::cmp::Ordering;
use std::fmt;

use crate::chess::{FIFTY_MOVE_PLIES, Outcome};

/// The result of best play for the side to move, were there no fifty-move rule. Greater is better.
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

    /// Whether the value holds under the fifty-move rule even if nothing ever resets the clock.
    /// A mate that is not safe may still come in time, through a capture or a pawn move.
    pub(crate) fn is_safe_at(self, halfmove_clock: u32) -> bool {
        self.plies().is_none_or(|plies| plies <= FIFTY_MOVE_PLIES.saturating_sub(halfmove_clock))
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
        assert!(Win(11).is_safe_at(89) && !Win(11).is_safe_at(90));
        assert!(Loss(0).is_safe_at(u32::MAX) && Draw.is_safe_at(u32::MAX));
    }
}
