//! The protocol, against the real program.

#[path = "../common/engine.rs"]
mod engine;
mod hostile;
mod levels;
mod mate;
mod opponent;
mod options;
mod ordering;
mod output;
mod positions;
mod program;
mod searching;
mod styles;
mod tables;
#[cfg(unix)]
#[path = "../common/terminal.rs"]
mod terminal;
mod transcripts;
mod variants;

/// Only `e1e5` mates in one, and `CYCLE` comes back to the same position.
const MATE_IN_ONE: &str = "position fen k4/5/1K3/5/4R w - - 0 1";
const CYCLE: &str = "e1d1 a5b5 d1e1 b5a5";
const MATED: &str = "position fen k3R/5/1K3/5/5 b - - 0 1";
const STALEMATE: &str = "position fen k4/2Q2/1K3/5/5 b - - 0 1";
const FIRST_MOVES: [&str; 7] = ["a2a3", "b2b3", "c2c3", "d2d3", "e2e3", "d1c3", "d1e3"];
