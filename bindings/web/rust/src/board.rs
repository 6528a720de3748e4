//! The rules. JavaScript holds a game as plain data, so it has nothing to free.

use pentachess::{Game, Move, Position, Variants};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::types::{self, BoardState, ByColor, Outcome, Piece, Step};
use crate::variants::read_variant;
use crate::{Answer, Refusal, from_json, reply};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GameRecord {
    variant: String,
    start_fen: Option<String>,
    moves: Vec<String>,
}

pub fn read_game(json: &str) -> Answer<Game> {
    let record: GameRecord = from_json(json)?;
    let variant = read_variant(&record.variant)?;
    let mut game = record.start_fen.map_or_else(|| Ok(Game::new(variant)), |fen| Game::from_fen(variant, &fen))?;
    for text in &record.moves {
        game.play(read_move(game.position(), text)?)?;
    }
    Ok(game)
}

pub fn read_move(position: &Position, text: &str) -> Answer<Move> {
    let refusal = |_| Refusal(format!("'{text}' cannot be played: {}", position.why_illegal(text).unwrap_or_default()));
    position.parse_move(text).map_err(refusal)
}

pub fn describe_move(position: &Position, mv: Move) -> Answer<types::Move> {
    Ok(types::Move {
        uci: mv.to_string(),
        san: position.to_san(mv)?,
        from: mv.from().into(),
        to: mv.to().into(),
        piece: position.piece_on(mv.from()).expect("a move that has a SAN is legal").kind().into(),
        promotion: mv.promotion().map(Into::into),
        captured: position.captured(mv).map(Into::into),
    })
}

fn describe_state(game: &Game) -> Answer<BoardState> {
    let (position, board) = (game.position(), game.variant().board());
    let pieces = position.occupied().into_iter().filter_map(|square| {
        let piece = position.piece_on(square)?;
        Some((square.into(), Piece { color: piece.color().into(), kind: piece.kind().into() }))
    });
    let outcome = game.outcome().map(|outcome| Outcome {
        winner: outcome.winner().map(Into::into),
        result: outcome.result().to_string(),
        reason: outcome.reason(),
    });
    Ok(BoardState {
        variant: game.variant().into(),
        files: board.files(),
        ranks: board.ranks(),
        size: board.size(),
        start_fen: game.start().fen(),
        fen: position.fen(),
        turn: position.side_to_move().into(),
        move_number: position.fullmove_number(),
        halfmove_clock: position.halfmove_clock(),
        pieces: pieces.collect(),
        legal_moves: position.legal_moves().iter().map(|&mv| describe_move(position, mv)).collect::<Answer<_>>()?,
        kings: ByColor::of(|color| position.king_square(color).map(Into::into)),
        checkers: position.checkers().into_iter().map(Into::into).collect(),
        outcome,
        can_mate: ByColor::of(|color| position.can_mate(color)),
        no_progress_plies: board.no_progress_plies(),
        plies_left: position.plies_before_limit(),
        material: board.counts_material().then(|| ByColor::of(|color| position.counted_material(color))),
    })
}

/// The game's last position, and a step for each move but the first `known`.
#[wasm_bindgen(js_name = describeGame)]
pub fn describe_game(game: &str, known: usize) -> String {
    reply(|| {
        let game = read_game(game)?;
        let steps = game.replay().skip(known).map(|(before, mv)| {
            let after = before.play(mv)?;
            Ok(Step { r#move: describe_move(&before, mv)?, fen: after.fen(), halfmove_clock: after.halfmove_clock() })
        });
        Ok((describe_state(&game)?, steps.collect::<Answer<Vec<_>>>()?))
    })
}

#[wasm_bindgen(js_name = variantOfFen)]
pub fn variant_of_fen(fen: &str, preferred: Option<String>) -> String {
    reply(|| {
        let preferred = preferred.as_deref().map(read_variant).transpose()?;
        Ok(types::Variant::from(Game::from_any_fen(fen, preferred, &Variants::default())?.variant()))
    })
}

#[wasm_bindgen(js_name = whyIllegal)]
pub fn why_illegal(game: &str, text: &str) -> String {
    reply(|| Ok(read_game(game)?.position().why_illegal(text)))
}

#[wasm_bindgen(js_name = explainCheck)]
pub fn explain_check(game: &str) -> String {
    reply(|| Ok(read_game(game)?.position().explain_check()))
}
