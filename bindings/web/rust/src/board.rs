//! The rules. JavaScript holds a game as its start and its moves, so it has nothing to free.

use pentachess::{Color, Game, Move, PieceKind, Position, Variant};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Answer, Refusal, reply};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GameRecord {
    variant: String,
    start_fen: Option<String>,
    moves: Vec<String>,
}

pub fn read_game(json: &str) -> Result<Game, Refusal> {
    let record: GameRecord = serde_json::from_str(json)?;
    let variant = record.variant.parse()?;
    let mut game = record.start_fen.map_or_else(|| Ok(Game::new(variant)), |fen| Game::from_fen(variant, &fen))?;
    for text in &record.moves {
        game.play(read_move(game.position(), text)?)?;
    }
    Ok(game)
}

pub fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    let refusal = |_| Refusal(format!("'{text}' cannot be played: {}", position.why_illegal(text).unwrap_or_default()));
    position.parse_move(text).map_err(refusal)
}

pub fn color_name(color: Color) -> &'static str {
    if color == Color::White { "white" } else { "black" }
}

pub fn for_each_color<T: Into<Value>>(value: impl Fn(Color) -> T) -> Value {
    [Color::White, Color::Black].map(|color| (color_name(color), value(color))).into_iter().collect()
}

pub fn describe_move(position: &Position, mv: Move) -> Answer {
    Ok(json!({
        "uci": mv.to_string(),
        "san": position.to_san(mv)?,
        "from": mv.from().to_string(),
        "to": mv.to().to_string(),
        "piece": position.piece_on(mv.from()).map(|piece| piece.kind().name()),
        "promotion": mv.promotion().map(PieceKind::name),
        "captured": position.captured(mv).map(PieceKind::name),
    }))
}

#[wasm_bindgen]
pub fn variants() -> String {
    let describe = |variant: Variant| json!({ "name": variant.name(), "size": variant.board().size(), "startFen": variant.start_position().fen() });
    reply(|| Ok(Variant::ALL.into_iter().map(describe).collect()))
}

#[wasm_bindgen(js_name = variantOfFen)]
pub fn variant_of_fen(fen: &str, preferred: Option<String>) -> String {
    reply(|| {
        let preferred = preferred.map(|name| name.parse()).transpose()?;
        Ok(Variant::of_position(&Position::from_fen(fen)?, preferred).name().into())
    })
}

#[wasm_bindgen(js_name = describeGame)]
pub fn describe_game(game: &str) -> String {
    reply(|| {
        let game = read_game(game)?;
        let position = game.position();
        let pieces = position.occupied().into_iter().filter_map(|square| {
            let piece = position.piece_on(square)?;
            Some((square.to_string(), json!({ "color": color_name(piece.color()), "kind": piece.kind().name() })))
        });
        let outcome = game.outcome().map(|outcome| {
            json!({ "winner": outcome.winner().map(color_name), "result": outcome.result(), "reason": outcome.reason() })
        });
        Ok(json!({
            "variant": game.variant().name(),
            "size": position.board().size(),
            "startFen": game.start().fen(),
            "fen": position.fen(),
            "turn": color_name(position.side_to_move()),
            "moveNumber": position.fullmove_number(),
            "halfmoveClock": position.halfmove_clock(),
            "history": game.replay().map(|(before, mv)| describe_move(&before, mv)).collect::<Answer>()?,
            "pieces": pieces.collect::<Value>(),
            "legalMoves": position.legal_moves().iter().map(|&mv| describe_move(position, mv)).collect::<Answer>()?,
            "kings": for_each_color(|color| position.king(color).to_string()),
            "checkers": position.checkers().into_iter().map(|square| square.to_string()).collect::<Value>(),
            "outcome": outcome,
            "canMate": for_each_color(|color| position.can_mate(color)),
        }))
    })
}

#[wasm_bindgen(js_name = whyIllegal)]
pub fn why_illegal(game: &str, text: &str) -> String {
    reply(|| Ok(read_game(game)?.position().why_illegal(text).into()))
}

#[wasm_bindgen(js_name = explainCheck)]
pub fn explain_check(game: &str) -> String {
    reply(|| Ok(read_game(game)?.position().explain_check().into()))
}
