//! The historical players.
