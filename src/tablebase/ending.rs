//! Endings: which men are on which board.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use arrayvec::ArrayVec;

use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, Color, Piece};

/// The most men, kings included, that a table can have.
pub const MAX_MEN: usize = 6;

/// One side's men beside its king, most valuable first.
type Army = ArrayVec<PieceKind, { MAX_MEN - 2 }>;

/// A board and the men on it. White has the larger army, so one ending serves both colours, unless the two
/// sides' pawns move differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    board: Board,
    armies: [Army; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownEnding {
    #[error("'{0}' is not an ending; write each side's men after its king, as in KRBKR, and at most {1} in all")]
    Unreadable(String, u32),
    #[error("'{}' has a {}, and the variant has none", .0, .1.name())]
    ForeignPiece(String, PieceKind),
}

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
        let mut ending = Self { board, armies };
        if ending.serves_both_colors() {
            ending.armies.sort_by_key(|army| Reverse((army.len(), army.clone())));
        }
        ending
    }

    /// That of a position, if a table can have so many men.
    #[cfg(feature = "cli")]
    pub(crate) fn of(position: &crate::chess::Position) -> Option<Self> {
        let others = position.placement().map(|(_, piece)| piece).filter(|piece| piece.kind() != King);
        (position.occupied().len() <= Self::most_men(position.board())).then(|| Self::new(position.board(), others))
    }

    /// Reads a name such as `KRBKR` or `krvkrb`.
    pub fn named(board: Board, name: &str) -> Result<Self, UnknownEnding> {
        let (letters, most) = (name.trim().to_ascii_uppercase().replacen("VK", "K", 1), Self::most_men(board));
        let read = || {
            let (white, black) = letters.strip_prefix('K')?.split_once('K')?;
            let men = white.chars().chain(black.chars().map(|letter| letter.to_ascii_lowercase()));
            let men: Vec<Piece> = men.map(Piece::from_letter).collect::<Option<_>>()?;
            let fits = men.len() + 2 <= most as usize && men.iter().all(|piece| piece.kind() != King);
            fits.then(|| Self::new(board, men))
        };
        let ending = read().ok_or_else(|| UnknownEnding::Unreadable(name.to_owned(), most))?;
        ending.foreign_piece().map_or(Ok(ending), |kind| Err(UnknownEnding::ForeignPiece(name.to_owned(), kind)))
    }

    #[cfg(test)]
    pub fn on_five(name: &str) -> Self {
        Self::named(Board::Five, name).unwrap()
    }

    /// The most men that a table can have on a board. One more would take gigabytes for a single table.
    pub fn most_men(board: Board) -> u32 {
        match board.square_count() {
            ..=25 => MAX_MEN as u32,
            26..=36 => 5,
            _ => 4,
        }
    }

    /// A kind of piece that the rules lack. The built-in tables have a bishop on 6x6 too, as a set-up may have one.
    fn foreign_piece(&self) -> Option<PieceKind> {
        let is_built_in = self.board.classic().is_some() && self.men() <= 3;
        self.others().map(Piece::kind).find(|kind| !is_built_in && !self.board.rules().kinds.contains(kind))
    }

    pub(crate) fn serves_both_colors(&self) -> bool {
        self.pawns() == 0 || self.board.has_like_pawns()
    }

    /// How many of the board's symmetries its positions have.
    pub(crate) fn symmetries(&self) -> u8 {
        if self.pawns() > 0 { self.board.symmetries_with_pawns() } else { self.board.symmetries() }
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
                // With a pawn added, the colours may matter.
                let swapped = || smaller.others().map(|piece| Piece::new(!piece.color(), piece.kind()));
                endings
                    .extend([Piece::WhitePawn, Piece::BlackPawn].map(|pawn| Self::new(board, swapped().chain([pawn]))));
            }
        }
        endings.into_iter().filter(|ending| ending.foreign_piece().is_none()).collect()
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
            assert_eq!(Ending::on_five(name).to_string(), "KRBKR");
        }
        for name in ["", "KQ", "QKK", "KKK", "KXK", "KQQQKQQ", "KéK"] {
            assert!(Ending::named(Board::Five, name).is_err(), "{name}");
        }
    }
}
