//! Squares, numbered with a stride of 8 on every board.

use std::fmt;

/// A square, which is the same on every board that has it. It prints as its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0.
    pub(crate) const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    /// The square on a file and a rank, both counted from 0, if even the largest board has it.
    pub fn at(file: u8, rank: u8) -> Option<Self> {
        (file < 8 && rank < 8).then(|| Self::new(file, rank))
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    /// Reads a file letter of either case and a rank digit.
    pub(crate) fn from_chars(file: char, rank: char) -> Option<Self> {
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

    pub(crate) const fn index(self) -> usize {
        // The mask tells the compiler that a table of 64 needs no bounds check.
        (self.0 & 63) as usize
    }

    /// From 0 for the a-file.
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for White's first rank.
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    /// The square whose index is `step` further on. The caller knows that it is on the board.
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The square so many files and ranks away, if a board of `size` squares a side has it.
    pub(crate) const fn stepped(self, files: i8, ranks: i8, size: u8) -> Option<Self> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < size && rank < size { Some(Self::new(file, rank)) } else { None }
    }

    /// Mirrored top to bottom on a board of `size` squares a side.
    pub(crate) const fn flip_rank(self, size: u8) -> Self {
        Self::new(self.file(), size - 1 - self.rank())
    }

    /// Mirrored left to right on a board of `size` squares a side.
    pub(crate) const fn flip_file(self, size: u8) -> Self {
        Self::new(size - 1 - self.file(), self.rank())
    }

    /// The square under one of the eight symmetries of a board of `size` squares a side. The three bits
    /// of `symmetry` mirror the files, mirror the ranks, and swap files with ranks.
    pub(crate) const fn image(self, symmetry: u8, size: u8) -> Self {
        let square = if symmetry & 1 == 0 { self } else { self.flip_file(size) };
        let square = if symmetry & 2 == 0 { square } else { square.flip_rank(size) };
        if symmetry & 4 == 0 { square } else { Self::new(square.rank(), square.file()) }
    }

    /// The number of king moves to `other`.
    pub(crate) fn distance(self, other: Self) -> u8 {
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
