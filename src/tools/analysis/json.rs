//! The JSON lines of `pentachess analyse`, which docs/analysis.md describes.

use serde_json::{Value, json};

use super::totals::player_name;
use crate::analysis::review::Verdict;
use crate::chess::pgn::{Content, Record};
use crate::chess::{Color, Position};
use crate::engine::player::{Bound, Line, Score, Wdl};

/// Raised when a field goes or changes its meaning, but not for a new field.
const VERSION: u32 = 1;

/// The verdict on the position after `ply` moves of a record, which is number `number` in its file.
pub fn verdict_json(record: &Record, number: usize, ply: usize, verdict: &Verdict, shows_wdl: bool) -> String {
    let position = &verdict.position;
    let mut json = json!({ "version": VERSION, "line": record.line });
    match &record.content {
        Content::Position { id: Some(id), .. } => json["id"] = json!(id),
        Content::Position { id: None, .. } => {}
        Content::Game { pgn, .. } => {
            extend(&mut json, json!({ "game": number, "ply": ply }));
            let sides = [("white", Color::White), ("black", Color::Black), ("player", position.side_to_move())];
            for (field, side) in sides {
                player_name(pgn, side).inspect(|&name| json[field] = json!(name));
            }
        }
    }
    extend(&mut json, json!({ "variant": record.game().variant().name(), "fen": position.fen() }));
    match verdict.lines.first() {
        Some(best) => extend(&mut json, line_json(position, best, shows_wdl)),
        None => extend(
            &mut json,
            json!({ "move": null, "san": null, "score": score_json(verdict.score), "depth": 0, "pv": [] }),
        ),
    }
    if let Some(outcome) = verdict.outcome.filter(|_| shows_wdl && verdict.lines.is_empty()) {
        json["wdl"] = wdl_json(Wdl::of(outcome, &verdict.position));
    }
    if let [_, others @ ..] = &verdict.lines[..]
        && !others.is_empty()
    {
        json["alternatives"] = others.iter().map(|line| line_json(position, line, shows_wdl)).collect();
    }
    if let Some(played) = &verdict.played {
        json["played"] = json!({
            "move": played.mv.to_string(),
            "san": position.san(played.mv),
            "score": score_json(played.score),
            "cost": played.cost,
            "chances_lost": thousandths(played.chances_lost),
            "judgement": played.judgement.map(|judgement| judgement.to_string()),
        });
        if played.bound != Bound::Exact {
            json["played"]["bound"] = bound_json(played.bound);
        }
    }
    if matches!(record.content, Content::Game { .. }) {
        let pv = verdict.lines.first().map_or(&[][..], |best| &best.pv);
        extend(&mut json, json!({ "chances": thousandths(verdict.chances), "pv_san": position.san_line(pv) }));
    }
    if let Some(outcome) = verdict.outcome {
        json["outcome"] = json!({ "result": outcome.result(), "reason": outcome.reason() });
    }
    text_of(&json)
}

/// Stands in for a record that could not be read.
pub fn error_json(line: usize, cause: &str) -> String {
    text_of(&json!({ "version": VERSION, "line": line, "error": cause }))
}

/// JSON lets the control characters above ASCII's stand raw, but a terminal may obey them.
fn text_of(json: &Value) -> String {
    let mut text = String::new();
    for letter in json.to_string().chars() {
        if letter.is_control() { text += &format!("\\u{:04x}", u32::from(letter)) } else { text.push(letter) }
    }
    text
}

fn line_json(position: &Position, line: &Line, shows_wdl: bool) -> Value {
    let mut json = json!({
        "move": line.pv[0].to_string(),
        "san": position.san(line.pv[0]),
        "score": score_json(line.score),
        "depth": line.depth,
        "pv": line.pv.iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    if line.bound != Bound::Exact {
        json["bound"] = bound_json(line.bound);
    }
    if shows_wdl {
        json["wdl"] = wdl_json(line.wdl);
    }
    json
}

fn wdl_json(Wdl { wins, draws, losses }: Wdl) -> Value {
    json!([wins, draws, losses])
}

fn bound_json(bound: Bound) -> Value {
    json!(if bound == Bound::Lower { "lowerbound" } else { "upperbound" })
}

fn thousandths(share: f32) -> f64 {
    (f64::from(share) * 1000.0).round() / 1000.0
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
