//! Portable Game Notation, and the one reader of users' text. A [`PgnGame`] writes itself through `Display`.
//!
//! Reading takes four steps: `../text.rs` turns bytes into lines, `splitter` groups their `tokens` into a `draft` for each
//! game, `evidence` finds the variant of the games that name none, and the draft is played out in that variant.
//! [`PgnReader`] runs them.

mod draft;
mod evidence;
mod game;
mod reader;
mod splitter;
mod tokens;
mod writer;

pub(crate) use super::text::decode;
pub use super::text::{ReadError, TextLine, TextLines};
pub use game::{GameResult, PgnError, PgnGame, UnknownResult};
pub(crate) use reader::{Content, is_blank_or_remark};
pub use reader::{PgnReader, Record};
pub(crate) use tokens::is_tag_line;

#[cfg(test)]
mod tests;
