//! Endings: which men are on which board.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, Color, Piece};

/// The most men, kings included, that a table can have.
pub const MAX_MEN: usize = 6;

/// One side's men beside its king, most valuable first.
type Army = ArrayVec<PieceKind, { MAX_MEN - 2 }>;

/// A board and the men on it. White has the larger army, so one ending serves both colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    board: Board,
    armies: [Army; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not an ending; write each side's men after its king, as in KRBKR, and at most {MAX_MEN} in all")]
pub struct UnknownEnding(String);

impl Ending {
    /// The ending of two kings and `others`.
    fn new(board: Board, others: impl IntoIterator<Item = Piece>) -> Self {
        let mut armies = [Army::new(), Army::new()];
        for piece in others {
            armies[piece.color().index()].push(piece.kind());
        }
        for army in &mut armies {
            army.sort_by_key(|&kind| Reverse(kind));
        }
        armies.sort_by_key(|army| Reverse((army.len(), army.clone())));
        Self { board, armies }
    }

    /// Every ending of at most `men` men, each after those it can turn into.
    pub fn up_to(board: Board, men: u32) -> Vec<Self> {
        let mut endings = BTreeSet::from([Self::new(board, [])]);
        for _ in 2..men {
            let additions =
                [Queen, Rook, Bishop, Knight, Pawn].map(|kind| Color::ALL.map(|side| Piece::new(side, kind)));
            for smaller in endings.clone() {
                let with = |&piece| Self::new(board, smaller.others().chain([piece]));
                endings.extend(additions.as_flattened().iter().map(with));
            }
        }
        endings.into_iter().collect()
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// The number of men, kings included.
    pub fn men(&self) -> u32 {
        2 + self.others().count() as u32
    }

    /// The men beside the kings: White's, then Black's.
    pub(crate) fn others(&self) -> impl Iterator<Item = Piece> {
        Color::ALL
            .into_iter()
            .flat_map(|side| self.armies[side.index()].iter().map(move |&kind| Piece::new(side, kind)))
    }

    pub(crate) fn pawns(&self) -> usize {
        self.others().filter(|piece| piece.kind() == Pawn).count()
    }

    /// Every capture and promotion leads to an earlier stage.
    pub(crate) fn stage(&self) -> (u32, usize) {
        (self.men(), self.pawns())
    }

    /// The endings that a capture, a promotion or both at once can lead to.
    pub(crate) fn successors(&self) -> BTreeSet<Self> {
        let men: Vec<Piece> = self.others().collect();
        let mut lineups = vec![men.clone()];
        for (place, pawn) in men.iter().enumerate().filter(|(_, piece)| piece.kind() == Pawn) {
            for &kind in self.board.promotions() {
                let mut promoted = men.clone();
                promoted[place] = Piece::new(pawn.color(), kind);
                lineups.push(promoted);
            }
        }
        let mut successors = BTreeSet::new();
        for lineup in lineups {
            for taken in 0..lineup.len() {
                successors.insert(Self::new(self.board, [&lineup[..taken], &lineup[taken + 1..]].concat()));
            }
            successors.insert(Self::new(self.board, lineup));
        }
        successors.remove(self);
        successors
    }

    /// The ending's name with the men of `side` first.
    pub(crate) fn name_for(&self, side: Color) -> String {
        let letters = |side: Color| [King].iter().chain(&self.armies[side.index()]).map(|kind| kind.letter());
        letters(side).chain(letters(!side)).collect()
    }
}

impl Ord for Ending {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let key = |ending: &Self| (ending.board.size(), ending.stage(), Reverse(ending.armies.clone()));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Ending {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads the name of a 5x5 ending, such as `KRBKR` or `krvkrb`.
impl FromStr for Ending {
    type Err = UnknownEnding;

    fn from_str(name: &str) -> Result<Self, UnknownEnding> {
        let letters = name.trim().to_ascii_uppercase().replacen("VK", "K", 1);
        let read = || {
            let (white, black) = letters.strip_prefix('K')?.split_once('K')?;
            let men = white.chars().chain(black.chars().map(|letter| letter.to_ascii_lowercase()));
            let men: Vec<Piece> = men.map(Piece::from_letter).collect::<Option<_>>()?;
            let fits = men.len() + 2 <= MAX_MEN && men.iter().all(|piece| piece.kind() != King);
            fits.then(|| Self::new(Board::Five, men))
        };
        read().ok_or_else(|| UnknownEnding(name.to_owned()))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name_for(Color::White))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ending_is_listed_once_and_after_its_successors() {
        let endings = Ending::up_to(Board::Five, 5);
        let count = |men| endings.iter().filter(|ending| ending.men() == men).count();
        assert_eq!([2, 3, 4, 5].map(count), [1, 5, 30, 110]);
        for (place, ending) in endings.iter().enumerate() {
            assert!(ending.successors().iter().all(|successor| endings[..place].contains(successor)), "{ending}");
        }
    }

    #[test]
    fn names_are_read_in_any_order_and_case() {
        for name in ["KRBKR", "krvkbr", " KBRvKR "] {
            assert_eq!(name.parse::<Ending>().unwrap().to_string(), "KRBKR");
        }
        for name in ["", "KQ", "QKK", "KKK", "KXK", "KQQQKQQ", "KéK"] {
            assert!(name.parse::<Ending>().is_err(), "{name}");
        }
    }
}
