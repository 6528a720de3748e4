//! What searches and reviews find, as plain data.

use pentachess::{Line, PgnGame, Position, Review, Score, SearchResult, Verdict};

use crate::Answer;
use crate::board::describe_move;
use crate::pgn::describe_pgn_game;
use crate::types::{self, ByColor, PlayedMove, ScoreUnit, Summary, Wdl};

pub fn describe_line(root: &Position, line: &Line) -> Answer<types::Line> {
    let (mut position, mut san) = (*root, Vec::new());
    for &mv in &line.pv {
        san.push(position.to_san(mv)?);
        position = position.play(mv)?;
    }
    Ok(types::Line {
        rank: line.rank,
        depth: line.depth,
        selective_depth: line.selective_depth,
        score: match line.score {
            Score::Centipawns(value) => types::Score { unit: ScoreUnit::Cp, value },
            Score::Mate(value) => types::Score { unit: ScoreUnit::Mate, value },
        },
        bound: line.bound.into(),
        wdl: Wdl { wins: line.wdl.wins, draws: line.wdl.draws, losses: line.wdl.losses },
        chances: line.chances().into(),
        pv: line.pv.iter().map(ToString::to_string).collect(),
        san,
        nodes: line.progress.nodes,
        time: line.progress.time.as_millis() as u64,
    })
}

pub fn describe_lines(root: &Position, lines: &[Line]) -> Answer<Vec<types::Line>> {
    lines.iter().map(|line| describe_line(root, line)).collect()
}

pub fn describe_result(root: &Position, result: &SearchResult, notes: &[String]) -> Answer<types::SearchResult> {
    Ok(types::SearchResult {
        best: describe_move(root, result.best)?,
        ponder: result.ponder.map(|mv| mv.to_string()),
        lines: describe_lines(root, &result.lines)?,
        notes: notes.to_vec(),
    })
}

pub fn describe_verdict(ply: usize, verdict: &Verdict) -> Answer<types::Verdict> {
    let played = match verdict.played {
        Some(played) => Some(PlayedMove {
            r#move: describe_move(&verdict.position, played.mv)?,
            lost: played.chances_lost.into(),
            judgement: played.judgement.map(Into::into),
        }),
        None => None,
    };
    Ok(types::Verdict {
        ply,
        turn: verdict.position.side_to_move().into(),
        chances: verdict.chances.into(),
        lines: describe_lines(&verdict.position, &verdict.lines)?,
        played,
    })
}

pub fn describe_review(review: &Review, mut pgn: PgnGame) -> Answer<types::Review> {
    review.annotate(&mut pgn);
    let verdicts = review.verdicts.iter().enumerate().map(|(ply, verdict)| describe_verdict(ply, verdict));
    let summary = ByColor::of(|side| {
        let pentachess::Summary { moves, inaccuracies, mistakes, blunders, average_loss, .. } = review.summary(side);
        Summary { moves, inaccuracies, mistakes, blunders, mean_loss: average_loss.into() }
    });
    Ok(types::Review { verdicts: verdicts.collect::<Answer<_>>()?, summary, pgn: describe_pgn_game(&pgn)? })
}
