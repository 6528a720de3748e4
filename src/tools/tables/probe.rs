//! Listing the value of every move in a position.

use std::io::{self, Write};

use anyhow::Context;

use crate::chess::{Board, Game, Position, Variant};
use crate::engine::player::{Line, Score};
use crate::tablebase::{TableValue, Tablebases};
use crate::tools::warn;

pub fn probe(tables: &Tablebases, position: Position) -> anyhow::Result<()> {
    let variant = Variant::played_on(position.board()).next().unwrap_or_default();
    let lines = tables.rank_moves(&Game::from_position(variant, position));
    tables.take_problems().iter().for_each(warn);
    let (value, lines) = tables.probe(&position).zip(lines).with_context(|| why_not_covered(&position))?;

    let mut out = io::stdout().lock();
    let summary = match lines.first() {
        Some(best) => describe(best.score, value),
        None => position.outcome_without_moves().reason().to_owned(),
    };
    writeln!(out, "{} to move: {summary}", position.side_to_move())?;
    for Line { pv, score, .. } in lines {
        let played = pv[0];
        let value = tables.probe(&position.after(played)).context("a table has become unreadable")?.before_move();
        writeln!(out, "{:6} {:7} {}", played.to_string(), position.san(played), describe(score, value))?;
    }
    Ok(())
}

fn why_not_covered(position: &Position) -> String {
    match (position.board(), position.occupied().len()) {
        _ if position.has_castling_rights() => "no table covers a position with castling rights".to_owned(),
        (Board::Five, 5) => "a table for this position is missing; `pentachess tables generate` makes it".to_owned(),
        (Board::Five, 6) => {
            "a table for this position is missing; `pentachess tables generate --men 6` makes it".to_owned()
        }
        (board, men) => format!("no table covers this position of {men} men on the {board} board"),
    }
}

/// A value under the fifty-move rule, with that of the table where they differ.
fn describe(score: Score, table: TableValue) -> String {
    let ruled = match score {
        Score::Mate(moves @ 1..) => TableValue::Win(2 * moves.unsigned_abs() - 1),
        Score::Mate(moves) => TableValue::Loss(2 * moves.unsigned_abs()),
        Score::Centipawns(0) => TableValue::Draw,
        Score::Centipawns(_) => return format!("not settled ({table} without the fifty-move rule)"),
    };
    if ruled == table { table.to_string() } else { format!("{ruled} ({table} without the fifty-move rule)") }
}
