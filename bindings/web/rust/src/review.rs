//! The review of a game, as a task.

use pentachess::{Color, Engine, Host, Limits, PgnGame, Review, Verdict};
use serde_json::{Value, json};

use crate::Answer;
use crate::board::{color_name, describe_move, for_each_color};
use crate::engine::{describe_lines, emit_item};
use crate::pgn::describe_pgn_game;

/// Emits each verdict, until the host is interrupted.
pub fn run(engine: &mut Engine, mut pgn: PgnGame, limits: &Limits, host: &impl Host) -> Answer {
    let mut verdicts = Vec::new();
    for verdict in engine.review(&pgn.game, limits) {
        if host.is_interrupted() {
            return Ok(Value::Null);
        }
        emit_item(describe_verdict(verdicts.len(), &verdict));
        verdicts.push(verdict);
    }
    let review = Review::from_iter(verdicts);
    review.annotate(&mut pgn);
    let verdicts = review.verdicts.iter().enumerate().map(|(ply, verdict)| describe_verdict(ply, verdict));
    Ok(json!({
        "verdicts": verdicts.collect::<Answer>()?,
        "summary": for_each_color(|side| describe_summary(&review, side)),
        "pgn": describe_pgn_game(&pgn)?,
    }))
}

fn describe_verdict(ply: usize, verdict: &Verdict) -> Answer {
    let played = match verdict.played {
        Some(played) => json!({
            "move": describe_move(&verdict.position, played.mv)?,
            "lost": played.chances_lost,
            "judgement": played.judgement.map(|judgement| judgement.to_string()),
        }),
        None => Value::Null,
    };
    Ok(json!({
        "ply": ply,
        "turn": color_name(verdict.position.side_to_move()),
        "chances": verdict.chances,
        "lines": describe_lines(&verdict.position, &verdict.lines)?,
        "played": played,
    }))
}

fn describe_summary(review: &Review, side: Color) -> Value {
    let summary = review.summary(side);
    json!({
        "moves": summary.moves,
        "inaccuracies": summary.inaccuracies,
        "mistakes": summary.mistakes,
        "blunders": summary.blunders,
        "meanLoss": summary.average_loss,
    })
}
