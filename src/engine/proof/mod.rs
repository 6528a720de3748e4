//! Certificates, and their checker. This knows the rules and the tables, and nothing of the search or the solver.
//!
//! `docs/proofs.md` describes the format, and why a certificate that passes is a proof.

mod certificate;
mod checker;
pub mod record;
#[cfg(test)]
mod tests;

pub use certificate::{Certificate, CertificateError, GameValue};
