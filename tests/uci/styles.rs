//! The option `Style`.

use crate::opponent::Opponent;

const ARMY: &str = "fen 4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1";
/// Each style, with a variant and a position in which it is at home.
const AT_HOME: [(&str, &str, &str); 5] = [
    ("MCHESS", "gardner", "startpos"),
    ("SC3", "hpmini", "startpos"),
    ("SC3", "losalamos", "startpos"),
    ("SC3", "chess", "startpos"),
    ("HP67", "chess", ARMY),
];

fn styled(style: &str, variant: &str) -> Opponent {
    Opponent::with(&[("UCI_Variant", variant), ("Style", style)])
}

#[test]
fn mchess_replays_both_printed_games_with_either_colour() {
    let mirrored = |text: &str| -> String {
        let flip = |letter: char| letter.to_digit(10).and_then(|rank| char::from_digit(6 - rank, 10)).unwrap_or(letter);
        text.chars().map(flip).collect()
    };
    let mut engine = styled("mchess", "hpmini");
    for printed in include_str!("../data/mchess-games.txt").lines() {
        for (first, game) in [("w", printed.to_owned()), ("b", mirrored(printed))] {
            let moves: Vec<&str> = game.split(' ').collect();
            for ply in (1..moves.len()).step_by(2) {
                let position =
                    format!("fen kqbnr/ppppp/5/PPPPP/KQBNR {first} - - 0 1 moves {}", moves[..ply].join(" "));
                assert_eq!(engine.search(&position, "movetime 1000").best, moves[ply], "{position}");
            }
        }
    }
}

#[test]
fn sc3_counts_material_alone_and_finishes_early() {
    let mut engine = styled("SC3", "chess");
    let opening = engine.search("startpos", "movetime 3600000");
    assert_eq!((opening.best.as_str(), opening.field("depth"), opening.field("cp")), ("d2d4", Some("2"), Some("0")));
    let free_knight = engine.search("fen 4k3/8/8/3n4/8/8/8/3RK3 w", "depth 4");
    assert_eq!((free_knight.best.as_str(), free_knight.field("cp")), ("d1d5", Some("500")));
}

#[test]
fn hp67_follows_its_table_and_counts_down() {
    let mut engine = styled("HP67", "chess");
    let first = engine.search(ARMY, "movetime 1000");
    assert_eq!((first.best.as_str(), first.field("mate")), ("e2e4", Some("6")));
    assert_eq!(engine.search(&format!("{ARMY} moves e2e4 e8e7 d1g4 e7f8"), "movetime 1000").best, "g4d7");
    assert_eq!(engine.search("fen 6k1/3Q4/8/8/4P3/8/PPPP1PPP/RNB1KBNR w KQ - 5 4", "depth 1").best, "b2b3");
}

#[test]
fn outside_its_game_a_style_says_so_and_plays_as_best() {
    for (style, variant) in [("MCHESS", "chess"), ("MCHESS", "losalamos"), ("HP67", "chess"), ("HP67", "hpmini")] {
        let [answer, best] = [style, "Best"].map(|style| styled(style, variant).search("startpos", "depth 5"));
        assert!(answer.notes.iter().any(|note| note.contains(style) && note.contains("Best")), "{answer:?}");
        assert_eq!((&answer.best, answer.field("nodes")), (&best.best, best.field("nodes")));
    }
}

#[test]
fn every_style_obeys_stop_and_every_limit() {
    for (style, variant, position) in AT_HOME {
        let mut engine = styled(style, variant);
        for limits in ["infinite\nstop", "wtime 1 btime 1", "movetime 0", "nodes 1", "nodes 5000", "depth 1"] {
            let answer = engine.search(position, limits);
            assert_eq!(answer.field("pv"), Some(answer.best.as_str()), "{style} {limits}");
            assert!(!answer.notes.iter().any(|note| note.contains("playing as Best")), "{answer:?}");
        }
        assert_eq!(engine.search(position, "depth 2 searchmoves a2a3").best, "a2a3", "{style}");
    }
}

#[test]
fn mchess_and_sc3_rank_several_moves() {
    for style in ["MCHESS", "SC3"] {
        let answer = Opponent::with(&[("Style", style), ("MultiPV", "3")]).search("startpos", "depth 1");
        let mut moves: Vec<&str> = answer.lines.iter().map(|line| line.split_once(" pv ").unwrap().1).collect();
        assert_eq!(moves[0], answer.best);
        moves.sort_unstable();
        moves.dedup();
        assert_eq!(moves.len(), 3);
    }
}
