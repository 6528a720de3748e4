//! The tables that need no files.

use tempfile::tempdir;

use crate::{output, tables};

/// Every 5x5 ending of three and four men, as a separate program solved it.
const ENDGAMES: &str = include_str!("../data/endgames.tsv");

#[test]
fn every_count_and_longest_mate_of_a_separate_solver_is_reproduced() {
    let folder = tempdir().unwrap();
    let stats = output(folder.path(), &["stats"]);
    assert_eq!(stats.lines().next(), ENDGAMES.lines().next());
    assert_eq!(ENDGAMES.lines().count(), 1 + 35);
    for expected in ENDGAMES.lines().skip(1) {
        let (counts, their_fen) = expected.rsplit_once('\t').unwrap();
        let our_fen = stats.lines().find_map(|row| row.strip_prefix(counts)?.strip_prefix('\t')).expect(counts);
        let (_, longest) = counts.rsplit_once('\t').unwrap();
        for fen in [their_fen, our_fen].into_iter().filter(|_| longest != "0") {
            let values = output(folder.path(), &["probe", fen]);
            assert_eq!(values.lines().next().unwrap(), format!("White to move: mate in {longest}"), "{fen}");
        }
    }
}

#[test]
fn the_longest_mates_of_standard_chess_are_the_known_ones() {
    let stats = output(tempdir().unwrap().path(), &["stats", "--variant", "chess"]);
    let longest = |name| stats.lines().find(|row| row.starts_with(name)).unwrap().split('\t').nth(5).unwrap();
    assert_eq!(["KQK", "KRK", "KPK"].map(longest), ["10", "16", "28"]);
}

#[test]
fn every_built_in_entry_agrees_with_its_successors() {
    let folder = tempdir().unwrap();
    output(folder.path(), &["generate", "KQQQK"]);
    let verdict = output(folder.path(), &["verify"]);
    assert_eq!(verdict, "46 of 46 tables passed. The folder has 1 of the 110 five-man tables.\n");
}

#[test]
fn a_probe_lists_every_move_under_the_fifty_move_rule() {
    let folder = tempdir().unwrap();
    let values = output(folder.path(), &["probe", "k4/5/1K3/5/4R", "w", "-", "-", "99", "70"]);
    let lines: Vec<&str> = values.lines().collect();
    assert_eq!(lines[..2], ["White to move: mate in 1", "e1e5   Re5#    mate in 1"]);
    assert_eq!(lines.len(), 1 + 14);
    assert!(lines.contains(&"e1d1   Rd1     draw (mate in 2 without the fifty-move rule)"), "{values}");
    assert_eq!(output(folder.path(), &["probe", "k4/2Q2/1K3/5/5 b"]), "Black to move: stalemate\n");
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let folder = tempdir().unwrap();
    for (args, cause) in [
        (&["probe", "k4/5/5/4K w"][..], "4 ranks"),
        (&["probe", "k4/p4/5/PP3/K4 w"], "tables generate"),
        (&["probe", "4k3/8/8/8/8/8/8/4K2R w K"], "castling"),
        (&["probe", "rnbqk/ppppp/5/PPPPP/RNBQK w"], "20 men"),
        (&["generate", "--men", "7"], "3..=6"),
        (&["generate", "KXK"], "'KXK' is not an ending"),
        (&["stats", "KRBKR"], "no usable table for KRBKR"),
    ] {
        let run = tables(folder.path(), args);
        assert!(!run.succeeded && run.errors.contains(cause), "{args:?}: {}", run.errors);
    }
}
