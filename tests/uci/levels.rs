//! The options `Level` and `Skill Level`.

use std::collections::HashSet;

use crate::opponent::Opponent;

#[test]
fn with_a_level_a_bare_go_ends_by_itself_in_every_style() {
    for style in ["Best", "MCHESS", "SC3", "HP67"] {
        let answer = Opponent::with(&[("Style", style), ("Level", "1")]).search("startpos", "");
        assert_eq!(answer.field("pv"), Some(answer.best.as_str()));
    }
}

#[test]
fn the_highest_level_ends_early_on_a_mate_and_at_once_on_stop() {
    let mut engine = Opponent::with(&[("Level", "8"), ("UCI_Variant", "chess")]);
    assert_eq!(engine.search("startpos moves f2f3 e7e5 g2g4", "").best, "d8h4");
    assert_eq!(engine.search("startpos", "searchmoves a2a3 h2h3\nstop").best.len(), 4);
}

#[test]
fn without_a_level_or_with_infinite_a_search_waits_for_stop() {
    for (level, limits) in [("0", ""), ("1", "infinite")] {
        let mut engine = Opponent::with(&[("Style", "SC3"), ("Level", level)]);
        assert_eq!(engine.0.send(format!("go {limits}")).read_to("info depth 5 ").len(), 5);
        engine.0.send("stop").read_to("bestmove");
    }
}

#[test]
fn a_weakened_engine_varies_its_move_and_reports_the_one_it_plays() {
    let mut engine = Opponent::with(&[("Skill Level", "0"), ("UCI_Variant", "chess")]);
    let play = |_| {
        let answer = engine.search("startpos", "movetime 3600000");
        assert_eq!(answer.field("pv"), Some(answer.best.as_str()));
        assert!(answer.lines.iter().all(|line| !line.contains("multipv 2")));
        answer.best
    };
    assert!((0..40).map(play).collect::<HashSet<_>>().len() > 3);
}

#[test]
fn skill_20_is_full_strength_and_skill_leaves_the_classics_alone() {
    for (style, skill) in [("Best", "20"), ("SC3", "0")] {
        let [set, plain] = [&[("Style", style), ("Skill Level", skill)][..], &[("Style", style)]]
            .map(|options| Opponent::with(options).search("startpos", "depth 6"));
        assert_eq!((&set.best, set.field("nodes")), (&plain.best, plain.field("nodes")));
    }
}
