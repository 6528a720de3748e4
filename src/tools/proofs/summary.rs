//! The line of JSON that `solve` and `check` print.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use crate::chess::Game;
use crate::proof::Certificate;
use crate::tablebase::Tablebases;

/// A proof comes with the number of its positions, those of its parts included.
pub fn print_summary(
    game: &Game,
    proof: Option<(&Certificate, usize)>,
    tables: &Tablebases,
    time: Duration,
) -> io::Result<()> {
    let (proof, positions) = proof.unzip();
    let line = json!({
        "version": 1,
        "variant": game.variant().name(),
        "fen": game.position().fen(),
        "value": proof.map_or_else(|| "unknown".to_owned(), |proof| proof.claim.to_string()),
        "move": proof.and_then(|proof| proof.first_move(tables)).map(|mv| mv.to_string()),
        "positions": positions,
        "table_men": tables.max_men(game.variant().board()),
        "seconds": time.as_millis() as f64 / 1000.0,
    });
    writeln!(io::stdout(), "{line}")
}
