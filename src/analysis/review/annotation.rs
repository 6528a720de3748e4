//! Writing a review into a game's PGN, in place of any earlier review of ours.
//!
//! Our remarks are known by their wording. Where the user had already written what we would have (a score, the same
//! glyph or the same line), a command such as `[%kept eval]` tells the next review to leave it alone.

use super::summary::Review;
use super::verdict::{Judgement, PlayedMove, Verdict};
use crate::chess::pgn::PgnGame;
use crate::chess::{Color, Position, sentence};
use crate::engine::player::Score;

const ANNOTATOR: &str = "pentachess";
const EVAL_COMMAND: &str = "[%eval ";
/// By judgement.
const GLYPHS: [u8; 3] = [6, 2, 4];

// Patterns for `cut`.
const SUMMARY: &str =
    "White: * * * * * * * of the chances lost a move. Black: * * * * * * * of the chances lost a move.";
const EVAL: &str = "[%eval *";
const KEPT_EVAL: &str = "[%kept eval]";
const KEPT_GLYPH: &str = "[%kept glyph]";
const KEPT_LINE: &str = "[%kept line]";

impl Review {
    /// Adds to `pgn`, which holds the game that was reviewed, White's score after each move as `[%eval …]`;
    /// a glyph, a comment and the better line for each bad move; and each player's summary. These replace the
    /// remarks of an earlier review. Whatever else it had stays.
    pub fn annotate(&self, pgn: &mut PgnGame) {
        pgn.comments.resize(pgn.game.moves().len().max(pgn.comments.len()), String::new());
        remove_review(pgn);
        if pgn.tag("Annotator").is_none() {
            pgn.set_tag("Annotator", ANNOTATOR);
        }
        let [white, black] = Color::ALL.map(|side| self.summary(side));
        add(&mut pgn.preface, &format!("White: {white}. Black: {black}."));
        let reviewed = self.verdicts.array_windows().zip(pgn.game.replay());
        let reviewed = Vec::from_iter(reviewed.map_while(|([verdict, next], made)| {
            let played = verdict.played.filter(|played| (verdict.position, played.mv) == made)?;
            Some((verdict, played, Some(next).filter(|next| next.score != Score::Mate(0))))
        }));
        let mut scored = reviewed.iter().zip(&pgn.comments).filter(|((.., next), _)| next.is_some()).peekable();
        let has_every_eval = scored.peek().is_some() && scored.all(|(_, comment)| comment.contains(EVAL_COMMAND));
        if has_every_eval {
            add(&mut pgn.preface, KEPT_EVAL);
        }
        for (ply, (verdict, played, next)) in reviewed.into_iter().enumerate() {
            let comment = &mut pgn.comments[ply];
            match next {
                _ if has_every_eval => {}
                _ if comment.contains(EVAL_COMMAND) => add(comment, KEPT_EVAL),
                Some(next) => add(comment, &next.eval_command()),
                None => {}
            }
            add_judgement(pgn, ply, verdict, played);
        }
    }
}

fn add_judgement(pgn: &mut PgnGame, ply: usize, verdict: &Verdict, played: PlayedMove) {
    let (Some(judgement), better @ &[best, ..]) = (played.judgement, verdict.better_line()) else { return };
    let (what, glyph) = (sentence(&judgement.describe(verdict, played)), GLYPHS[judgement as usize]);
    add(&mut pgn.comments[ply], &format!("{what} Better was {}.", verdict.position.san(best)));
    // The glyphs from 1 to 6 each judge the move, and a move has only one judgement.
    if pgn.glyphs(ply).contains(&glyph) {
        add(&mut pgn.comments[ply], KEPT_GLYPH);
    } else if !pgn.glyphs(ply).iter().any(|glyph| (1..=6).contains(glyph)) {
        pgn.add_glyph(ply, glyph);
    }
    if pgn.variations(ply).iter().any(|line| line.game.moves() == better) {
        add(&mut pgn.comments[ply], KEPT_LINE);
    } else {
        // A line that fits no longer, because the caller changed the verdict, is left out.
        let _ = pgn.add_variation(ply, better);
    }
}

fn remove_review(pgn: &mut PgnGame) {
    if cut(&mut pgn.preface, SUMMARY).is_none() {
        return;
    }
    while cut(&mut pgn.preface, SUMMARY).is_some() {}
    let keeps_every_eval = cut(&mut pgn.preface, KEPT_EVAL).is_some();
    for (ply, (position, _)) in Vec::from_iter(pgn.game.replay()).into_iter().enumerate() {
        if !keeps_every_eval && cut(&mut pgn.comments[ply], KEPT_EVAL).is_none() {
            cut(&mut pgn.comments[ply], EVAL);
        }
        [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
            .into_iter()
            .for_each(|judgement| remove_judgement(pgn, ply, &position, judgement));
    }
}

fn remove_judgement(pgn: &mut PgnGame, ply: usize, position: &Position, judgement: Judgement) {
    let unnamed = format!("* {judgement}: the chances fall from * to *");
    let named = format!("{unnamed} Better was *");
    while let Some(remark) = cut(&mut pgn.comments[ply], &named).or_else(|| cut(&mut pgn.comments[ply], &unnamed)) {
        if cut(&mut pgn.comments[ply], KEPT_GLYPH).is_none() {
            pgn.remove_glyph(ply, GLYPHS[judgement as usize]);
        }
        let (named_move, lines) = (remark.split_once("Better was ").map(|(_, san)| san), pgn.variations(ply));
        let is_ours = |line: &PgnGame| match (named_move, line.game.moves().first()) {
            (Some(san), Some(&first)) => san.strip_suffix('.') == Some(&position.san(first)),
            // Version 0.1 did not name the move.
            _ => lines.len() == 1,
        };
        // A line that the user has remarked on is theirs.
        let place = lines.iter().rposition(is_ours).filter(|&place| lines[place].is_bare());
        if let (None, Some(place)) = (cut(&mut pgn.comments[ply], KEPT_LINE), place) {
            pgn.remove_variation(ply, place);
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

fn add(comment: &mut String, remark: &str) {
    comment.extend([if comment.is_empty() { "" } else { " " }, remark]);
}

/// Removes and returns the last run of words that matches `pattern`, in which `*` is any word.
fn cut(comment: &mut String, pattern: &str) -> Option<String> {
    let (words, wanted) = (Vec::from_iter(comment.split_whitespace()), Vec::from_iter(pattern.split(' ')));
    let matches = |run: &&[&str]| run.iter().zip(&wanted).all(|(word, wanted)| *wanted == "*" || word == wanted);
    let run = words.windows(wanted.len()).rfind(matches)?;
    let (offset, last) = (|word: &str| word.as_ptr().addr() - comment.as_ptr().addr(), run[run.len() - 1]);
    let (before, after) = (&comment[..offset(run[0])], &comment[offset(last) + last.len()..]);
    let (found, rest) = (run.join(" "), format!("{}{after}", before.trim_end()));
    rest.trim_start().clone_into(comment);
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::engine::player::Limits;

    fn read(text: &str) -> PgnGame {
        PgnGame::parse_all(text, None).next().unwrap().unwrap()
    }

    fn annotated(text: &str, depth: u32) -> String {
        let mut pgn = read(text);
        let mut engine = Engine::for_variant(pgn.game.variant());
        engine.review(&pgn.game, &Limits::default().depth(depth)).collect::<Review>().annotate(&mut pgn);
        pgn.to_string()
    }

    #[test]
    fn a_second_review_gives_what_it_would_have_given_alone() {
        for text in [
            "[Variant \"gardner\"] 1. c3 bxc3 2. bxc3 dxc3 3. Na3 cxd2 4. Qxd2 *",
            "[Variant \"gardner\"] {Mine.} 1. Na3?? {[%eval 9.99] Oops.} (1. d3) bxa3! {Ha} 2. b3? $14 (2. bxa3) cxb3 *",
            "[Variant \"gardner\"] 1. Na3 {[%eval 0.1] [%clk 0:01:00]} bxa3 {[%eval 0.2]} *",
            "[FEN \"k4/5/1K3/5/4R w\"] 1. Re4 Kb5 2. Re1 Ka5 3. Ra1+ Kb5 4. Ra5+?? Kxa5",
        ] {
            let (shallow, deep) = (annotated(text, 1), annotated(text, 7));
            assert_eq!(annotated(&shallow, 7), deep);
            assert_eq!(annotated(&deep, 1), shallow);
            let mut stripped = read(&deep);
            remove_review(&mut stripped);
            stripped.tags.retain(|(name, _)| name != "Annotator");
            assert_eq!(stripped.to_string(), read(text).to_string());
        }
    }

    #[test]
    fn the_remarks_of_the_first_release_are_replaced_and_later_notes_are_kept() {
        let summary = |blunders| format!("0 inaccuracies, 0 mistakes, {blunders}; 50.0% of the chances lost a move.");
        let (white, black) = (summary("1 blunder"), summary("0 blunders"));
        let old = format!(
            "[Annotator \"pentachess\"] [Variant \"gardner\"] {{White: {white} Black: {black} Mine.}} \
             1. d3?? {{[%eval -7.00] A blunder: the chances fall from 50% to 0%. Why?}} (1. e3 dxe3) *"
        );
        assert_eq!(annotated(&old, 5), annotated("[Variant \"gardner\"] {Mine.} 1. d3 {Why?} *", 5));
        assert!(annotated(&old.replace("dxe3", "dxe3 {Look!}"), 5).contains("{Look!}"));
    }
}
