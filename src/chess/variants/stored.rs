//! How binary files say which rules they are for.

use super::ini::DefinitionError;
use super::variant::Variant;
use crate::chess::Board;

/// Any definition fits in this, with its length.
pub const MAX_STORED_BYTES: usize = 2048;

impl Variant {
    /// The variant that a file means by a board's size alone.
    pub(crate) fn of_size(size: u16) -> Option<Self> {
        [Self::Gardner, Self::LosAlamos, Self::Chess]
            .into_iter()
            .find(|variant| u16::from(variant.board().size()) == size)
    }

    /// The size that stands for a classic board in a file. Others are stored as 0, with [`Self::to_stored`] after it.
    pub(crate) fn stored_size(board: Board) -> Option<u16> {
        board.classic().map(|_| board.size().into())
    }

    /// A length of 16 bits, then the name, a line end and the keys.
    pub(crate) fn to_stored(self) -> Vec<u8> {
        let text = format!("{self}\n{}", self.keys_line());
        [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
    }

    /// The variant at the start of `bytes`, and how many of them it takes.
    pub(crate) fn from_stored(bytes: &[u8]) -> Result<(Self, usize), DefinitionError> {
        let text = bytes.split_first_chunk().and_then(|(length, rest)| rest.get(..u16::from_le_bytes(*length).into()));
        let (name, keys) = text
            .and_then(|text| str::from_utf8(text).ok()?.split_once('\n'))
            .ok_or_else(|| DefinitionError::mistake(None, "it is cut short"))?;
        Ok((Self::from_keys(name, keys)?, 2 + name.len() + 1 + keys.len()))
    }
}
