//! PGN as a tree of plain data.

use pentachess::{Game, Move, PgnGame, PgnReader, Position, ReadError, TextLines, Variants};
use wasm_bindgen::prelude::*;

use crate::board::read_move;
use crate::types::{self, GameResult, PgnError, PgnLine, PgnMove};
use crate::variants::read_variant;
use crate::{Answer, Refusal, from_json, host, reply};

const NULL_MOVE_UCI: &str = "0000";
const NULL_MOVE_SAN: &str = "--";

pub fn read_pgn_game(json: &str) -> Answer<PgnGame> {
    let types::PgnGame { tags, variant, start_fen, result, preface, moves, .. } = from_json(json)?;
    let mut pgn = PgnGame::new(Game::from_fen(read_variant(&variant.0)?, &start_fen)?);
    add_moves(&mut pgn, PgnLine { preface, moves })?;
    pgn.result = result.0.parse()?;
    pgn.tags = tags;
    Ok(pgn)
}

fn add_moves(line: &mut PgnGame, given: PgnLine) -> Answer<()> {
    line.preface = given.preface;
    for (ply, mv) in given.moves.into_iter().enumerate() {
        if [NULL_MOVE_UCI, NULL_MOVE_SAN].contains(&mv.uci.as_str()) {
            line.push(None).map_err(|_| Refusal("a side that is in check cannot make a null move".into()))?;
        } else {
            line.push(Some(read_move(&line.end(), &mv.uci)?))?;
        }
        line.comments.push(mv.comment);
        mv.glyphs.into_iter().for_each(|glyph| line.add_glyph(ply, glyph));
        for variation in mv.variations {
            add_moves(line.add_variation(ply, &[])?, variation)?;
        }
    }
    Ok(())
}

pub fn describe_pgn_game(pgn: &PgnGame) -> Answer<types::PgnGame> {
    let PgnLine { preface, moves } = describe_line(pgn)?;
    let warnings = pgn.warnings.iter().map(|warning| PgnError { line: warning.line, error: warning.cause.clone() });
    Ok(types::PgnGame {
        tags: pgn.tags.clone(),
        variant: pgn.game.variant().into(),
        start_fen: pgn.game.start().fen(),
        result: GameResult(pgn.result.to_string()),
        preface,
        moves,
        warnings: warnings.collect(),
    })
}

fn describe_line(line: &PgnGame) -> Answer<PgnLine> {
    let describe = |(ply, (before, mv)): (usize, (Position, Option<Move>))| {
        Ok(PgnMove {
            uci: mv.map_or(NULL_MOVE_UCI.into(), |mv| mv.to_string()),
            san: Some(mv.map_or(Ok(NULL_MOVE_SAN.into()), |mv| before.to_san(mv))?),
            comment: line.comments.get(ply).cloned().unwrap_or_default(),
            glyphs: line.glyphs(ply).to_vec(),
            variations: line.variations(ply).iter().map(describe_line).collect::<Answer<_>>()?,
        })
    };
    let moves = line.replay().enumerate().map(describe).collect::<Answer<_>>()?;
    Ok(PgnLine { preface: line.preface.clone(), moves })
}

/// Emits each game as it is read, so that the module's memory need not hold them all.
#[wasm_bindgen(js_name = readPgn)]
pub fn read_pgn(bytes: &[u8], variant: Option<String>, preferred: Option<String>) -> String {
    reply(|| {
        let parse = |name: Option<String>| name.as_deref().map(read_variant).transpose();
        let (variant, preferred) = (parse(variant)?, parse(preferred)?);
        let mut reader = PgnReader::new(TextLines::new(bytes), variant).preferring(preferred);
        // Another program's game may name a user's own variant without defining it.
        if let Some(own) = variant.or(preferred).filter(|given| !given.is_built_in()) {
            reader = reader.with_variants(Variants::parse(&own.definition())?);
        }
        for record in reader {
            host::emit(&match record {
                Ok(record) => reply(|| describe_pgn_game(&record.into_pgn())),
                Err(ReadError::Bad { line, cause }) => reply(|| Ok(PgnError { line, error: cause })),
                Err(failure) => return Err(failure.into()),
            });
        }
        Ok(())
    })
}

#[wasm_bindgen(js_name = writePgn)]
pub fn write_pgn(game: &str) -> String {
    reply(|| Ok(read_pgn_game(game)?.to_string()))
}
