//! The line of JSON that `solve` and `check` print.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use crate::chess::{Game, Move};
use crate::proof::Certificate;
use crate::tablebase::Tablebases;

/// A proof that has passed the checker.
pub struct Checked {
    /// Less what play cannot reach.
    pub top: Certificate,
    /// Those of its parts included.
    pub positions: usize,
    pub first_move: Option<Move>,
}

impl Checked {
    pub fn alone(top: Certificate, tables: &Tablebases) -> Self {
        Self { positions: top.size(), first_move: top.first_move(tables), top }
    }

    /// The top may leave even its first move to a part.
    pub fn add(&mut self, part: &Certificate) {
        self.positions += part.size();
        self.first_move = self.first_move.or_else(|| part.move_in(self.top.game().position()));
    }
}

pub fn print_summary(game: &Game, proof: Option<&Checked>, tables: &Tablebases, time: Duration) -> io::Result<()> {
    let line = json!({
        "version": 1,
        "variant": game.variant().name(),
        "fen": game.position().fen(),
        "value": proof.map_or_else(|| "unknown".to_owned(), |proof| proof.top.claim.to_string()),
        "move": proof.and_then(|proof| proof.first_move).map(|mv| mv.to_string()),
        "positions": proof.map(|proof| proof.positions),
        "table_men": tables.max_men(game.variant().board()),
        "seconds": time.as_millis() as f64 / 1000.0,
    });
    writeln!(io::stdout(), "{line}")
}
