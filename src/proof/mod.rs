//! The solver, its certificates, and their checker. The checker knows only the rules and the tables.
//!
//! `docs/internals/proofs.md` describes the format, and why a certificate that passes is a proof.

mod certificate;
mod checker;
pub mod file;
pub mod parts;
pub mod record;
pub mod solver;
#[cfg(test)]
mod tests;

pub use certificate::{Certificate, CertificateError, Claim, GameValue, is_part_name};
