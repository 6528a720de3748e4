//! Variants as data: the ones that are built in, and those that a user defines.
//!
//! `ini` cuts a file into sections and applies inheritance, `keys` turns a section into a [`Variant`], and `describe`
//! turns a variant back into keys or into words. [`Variants`] is the list in which names are looked up, and `positions`
//! reads a FEN under the right one.

mod catalog;
mod describe;
mod ini;
mod keys;
mod positions;
mod stored;
#[cfg(test)]
mod tests;
mod variant;

pub use catalog::{UnknownVariant, Variants};
pub use ini::DefinitionError;
pub use positions::parse_fen_in;
pub use stored::MAX_STORED_BYTES;
pub use variant::Variant;
