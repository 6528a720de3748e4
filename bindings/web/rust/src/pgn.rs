//! PGN as a tree of plain data.

use pentachess::{Color, Game, GameResult, Move, PgnGame, Position};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::board::read_move;
use crate::{Answer, Refusal, reply};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PgnRecord {
    tags: Vec<(String, String)>,
    variant: String,
    start_fen: String,
    result: String,
    preface: String,
    moves: Vec<MoveRecord>,
}

#[derive(Deserialize)]
struct MoveRecord {
    uci: String,
    comment: String,
    glyphs: Vec<u8>,
    variations: Vec<LineRecord>,
}

#[derive(Deserialize)]
struct LineRecord {
    preface: String,
    moves: Vec<MoveRecord>,
}

pub fn read_pgn_game(json: &str) -> Result<PgnGame, Refusal> {
    let mut reader = serde_json::Deserializer::from_str(json);
    // Its usual limit would refuse variations that the core reads.
    reader.disable_recursion_limit();
    let record = PgnRecord::deserialize(&mut reader)?;
    let mut game = Game::from_fen(record.variant.parse()?, &record.start_fen)?;
    for mv in read_moves(*game.start(), &record.moves)? {
        game.play(mv)?;
    }
    let mut pgn = PgnGame::new(game);
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw, GameResult::Unknown];
    let result = results.into_iter().find(|result| result.to_string() == record.result);
    pgn.result = result.ok_or_else(|| Refusal(format!("'{}' is not 1-0, 0-1, 1/2-1/2 or *", record.result)))?;
    pgn.tags = record.tags;
    add_notes(&mut pgn, LineRecord { preface: record.preface, moves: record.moves })?;
    Ok(pgn)
}

fn read_moves(mut position: Position, records: &[MoveRecord]) -> Result<Vec<Move>, Refusal> {
    let read = |record: &MoveRecord| {
        let mv = read_move(&position, &record.uci)?;
        position = position.play(mv)?;
        Ok(mv)
    };
    records.iter().map(read).collect()
}

fn add_notes(line: &mut PgnGame, record: LineRecord) -> Result<(), Refusal> {
    line.preface = record.preface;
    let positions: Vec<Position> = line.game.replay().map(|(before, _)| before).collect();
    for (ply, mv) in record.moves.into_iter().enumerate() {
        line.comments.push(mv.comment);
        mv.glyphs.into_iter().for_each(|glyph| line.add_glyph(ply, glyph));
        for variation in mv.variations.into_iter().filter(|variation| !variation.moves.is_empty()) {
            add_notes(line.add_variation(ply, &read_moves(positions[ply], &variation.moves)?)?, variation)?;
        }
    }
    Ok(())
}

pub fn describe_pgn_game(pgn: &PgnGame) -> Answer {
    Ok(json!({
        "tags": pgn.tags,
        "variant": pgn.game.variant().name(),
        "startFen": pgn.game.start().fen(),
        "result": pgn.result.to_string(),
        "preface": pgn.preface,
        "moves": describe_moves(pgn)?,
    }))
}

fn describe_moves(line: &PgnGame) -> Answer {
    let describe_variation = |line: &PgnGame| Ok(json!({ "preface": line.preface, "moves": describe_moves(line)? }));
    let describe = |(ply, (before, mv)): (usize, (Position, Move))| {
        Ok(json!({
            "uci": mv.to_string(),
            "san": before.to_san(mv)?,
            "comment": line.comments.get(ply).map_or("", String::as_str),
            "glyphs": line.glyphs(ply),
            "variations": line.variations(ply).iter().map(describe_variation).collect::<Answer>()?,
        }))
    };
    line.game.replay().enumerate().map(describe).collect()
}

#[wasm_bindgen(js_name = readPgn)]
pub fn read_pgn(text: &str, variant: Option<String>) -> String {
    reply(|| {
        let games = PgnGame::parse_all(text, variant.map(|name| name.parse()).transpose()?);
        let describe = |read: Result<PgnGame, pentachess::PgnError>| match read {
            Ok(pgn) => describe_pgn_game(&pgn),
            Err(error) => Ok(json!({ "line": error.line, "error": error.cause })),
        };
        games.map(describe).collect()
    })
}

#[wasm_bindgen(js_name = writePgn)]
pub fn write_pgn(game: &str) -> String {
    reply(|| Ok(read_pgn_game(game)?.to_string().into()))
}
