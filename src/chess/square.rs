//! Squares, numbered with a stride of 8 on every board.

use std::fmt;

/// A square, which is the same on every board that has it. It prints as its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0.
    #[inline(always)]
    pub(crate) const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    /// The square on a file and a rank, both counted from 0, if even the largest board has it.
    pub fn at(file: u8, rank: u8) -> Option<Self> {
        (file < 8 && rank < 8).then(|| Self::new(file, rank))
    }

    #[inline(always)]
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

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        // The mask tells the compiler that a table of 64 needs no bounds check.
        (self.0 & 63) as usize
    }

    /// From 0 for the a-file.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for White's first rank.
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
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
