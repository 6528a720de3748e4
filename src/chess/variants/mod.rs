//! Variants as data: the ones that are built in, and those that a user defines.
//!
//! `ini` cuts a file into sections and applies inheritance, `keys` turns a section into a [`Variant`], and `describe`
//! turns a variant back into keys or into words. [`Variants`] is the list in which names are looked up.

mod catalog;
mod describe;
mod ini;
mod keys;
mod stored;
#[cfg(test)]
mod tests;
mod variant;

pub use catalog::{UnknownVariant, Variants};
pub use ini::DefinitionError;
pub use stored::MAX_STORED_BYTES;
pub use variant::Variant;
