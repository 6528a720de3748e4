//! Writing a review into a game's PGN.

use super::summary::Review;
use super::verdict::Verdict;
use crate::chess::pgn::PgnGame;
use crate::chess::{Color, sentence};
use crate::engine::player::Score;

const EVAL_COMMAND: &str = "[%eval ";
const ANNOTATOR: &str = "pentachess";

impl Review {
    /// Adds to `pgn`, which holds the game that was reviewed, White's score after each move as `[%eval …]`;
    /// a glyph, a comment and the better line for each bad move; and each player's summary. What it had stays.
    pub fn annotate(&self, pgn: &mut PgnGame) {
        if pgn.tag("Annotator").is_none() {
            pgn.set_tag("Annotator", ANNOTATOR);
        }
        add(
            &mut pgn.preface,
            &format!("White: {}. Black: {}.", self.summary(Color::White), self.summary(Color::Black)),
        );
        pgn.comments.resize(pgn.game.moves().len().max(pgn.comments.len()), String::new());
        let moves: Vec<_> = pgn.game.replay().collect();
        for (ply, (pair, made)) in self.verdicts.windows(2).zip(moves).enumerate() {
            let (verdict, next) = (&pair[0], &pair[1]);
            let Some(played) = verdict.played.filter(|played| (verdict.position, played.mv) == made) else { return };
            if !pgn.comments[ply].contains(EVAL_COMMAND) && next.score != Score::Mate(0) {
                add(&mut pgn.comments[ply], &next.eval_command());
            }
            let Some(judgement) = played.judgement else { continue };
            // The glyphs from 1 to 6 each judge the move, and a move has only one judgement.
            if !pgn.glyphs(ply).iter().any(|glyph| (1..=6).contains(glyph)) {
                pgn.add_glyph(ply, [6, 2, 4][judgement as usize]);
            }
            add(&mut pgn.comments[ply], &sentence(&judgement.describe(verdict, played)));
            let better = verdict.better_line();
            if !pgn.variations(ply).iter().any(|line| line.game.moves() == better) {
                // A line that fits no longer, because the caller changed the verdict, is left out.
                let _ = pgn.add_variation(ply, better);
            }
        }
    }
}

impl Verdict {
    /// The score for White, as lichess and others read it from a comment.
    pub(crate) fn eval_command(&self) -> String {
        let sign = if self.position.side_to_move() == Color::White { 1 } else { -1 };
        match self.score {
            Score::Centipawns(centipawns) => format!("{EVAL_COMMAND}{:.2}]", f64::from(sign * centipawns) / 100.0),
            Score::Mate(moves) => format!("{EVAL_COMMAND}#{}]", sign * moves),
        }
    }
}

/// A game that is annotated twice says nothing twice.
fn add(comment: &mut String, remark: &str) {
    if !comment.contains(remark) {
        comment.extend([if comment.is_empty() { "" } else { " " }, remark]);
    }
}
