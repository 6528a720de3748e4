//! Squares, numbered with a stride of 8 on every board.

use std::fmt;

use super::{Bitboard, Rules};

/// A square: a1 is 0, b1 is 1, a2 is 8, whatever the size of the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0.
    pub const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    /// Reads a file letter of either case and a rank digit.
    pub fn from_chars(file: char, rank: char) -> Option<Self> {
        let file = file.to_ascii_lowercase();
        (matches!(file, 'a'..='h') && matches!(rank, '1'..='8'))
            .then(|| Self::new(file as u8 - b'a', rank as u8 - b'1'))
    }

    /// Reads a name such as `c4`.
    pub fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file, rank] => Self::from_chars(file.into(), rank.into()),
            _ => None,
        }
    }

    pub const fn index(self) -> usize {
        // The mask tells the compiler that a table of 64 needs no bounds check.
        (self.0 & 63) as usize
    }

    /// The number of this square among only those of board `R`: 0 to 24 on 5x5.
    pub const fn dense<R: Rules>(self) -> usize {
        self.index() - (self.index() >> 3) * (8 - R::SIZE as usize)
    }

    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square whose index is `step` further on. The caller knows that it is on the board.
    pub const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The square so many files and ranks away, if a board of `size` squares a side has it.
    pub const fn stepped(self, files: i8, ranks: i8, size: u8) -> Option<Self> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < size && rank < size { Some(Self::new(file, rank)) } else { None }
    }

    /// Mirrored top to bottom on a board of `size` squares a side.
    pub const fn flip_rank(self, size: u8) -> Self {
        Self::new(self.file(), size - 1 - self.rank())
    }

    /// Mirrored left to right on a board of `size` squares a side.
    pub const fn flip_file(self, size: u8) -> Self {
        Self::new(size - 1 - self.file(), self.rank())
    }

    /// The number of king moves to `other`.
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
