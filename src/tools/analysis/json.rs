//! The JSON lines of `pentachess analyse`, which docs/analysis.md describes.

use serde_json::{Value, json};

use super::review::Verdict;
use crate::chess::Position;
use crate::engine::player::{Line, Score};
use crate::tools::files::records::{Content, Record};

/// Raised when a field goes or changes its meaning, but not for a new field.
const VERSION: u32 = 1;

/// The verdict on the position after `ply` moves of a record, which is number `number` in its file.
pub fn verdict_json(record: &Record, number: usize, ply: usize, verdict: &Verdict) -> Value {
    let position = &verdict.position;
    let mut json = json!({ "version": VERSION, "line": record.line });
    match &record.content {
        Content::Position { id: Some(id), .. } => json["id"] = json!(id),
        Content::Position { id: None, .. } => {}
        Content::Game { .. } => extend(&mut json, json!({ "game": number, "ply": ply })),
    }
    extend(&mut json, json!({ "variant": record.game().variant().name(), "fen": position.fen() }));
    match verdict.lines.first() {
        Some(best) => extend(&mut json, line_json(position, best)),
        None => extend(
            &mut json,
            json!({ "move": null, "san": null, "score": score_json(verdict.score()), "depth": 0, "pv": [] }),
        ),
    }
    if let [_, others @ ..] = &verdict.lines[..]
        && !others.is_empty()
    {
        json["alternatives"] = others.iter().map(|line| line_json(position, line)).collect();
    }
    if let Some(played) = &verdict.played {
        json["played"] = json!({
            "move": played.played.to_string(),
            "san": position.san(played.played),
            "score": score_json(played.score),
            "cost": played.cost,
        });
    }
    if let Some(outcome) = verdict.outcome {
        json["outcome"] = json!({ "result": outcome.result(), "reason": outcome.reason() });
    }
    json
}

/// Stands in for a record that could not be read.
pub fn error_json(line: usize, cause: &str) -> Value {
    json!({ "version": VERSION, "line": line, "error": cause })
}

fn line_json(position: &Position, line: &Line) -> Value {
    json!({
        "move": line.pv[0].to_string(),
        "san": position.san(line.pv[0]),
        "score": score_json(line.score),
        "depth": line.depth,
        "pv": line.pv.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(value) => json!({ "cp": value }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}

fn extend(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}
