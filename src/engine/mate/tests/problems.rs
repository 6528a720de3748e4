//! Positions whose answers are known.

use super::*;
use crate::chess::FiveByFive;
use crate::chess::testing::game_after;
use crate::engine::mate::findings::MateTt;
use crate::engine::mate::search::ProofSearch;

const MATE_IN_ONE: &str = "k4/5/1K3/5/4R w - - 0 1";
const CYCLE: &str = "e1d1 a5b5 d1e1 b5a5";

fn distance(fen: &str, moves: &str, within: u32) -> Option<u32> {
    solve(&mut MateProver::new(), &game_after(fen, moves), within, 1).distance()
}

#[test]
fn the_only_key_is_found() {
    let mut prover = MateProver::new();
    for (theme, fen, moves, key) in [
        ("zugzwang", "kbK5/pp6/1P6/8/8/8/8/R7 w", 2, "a1a6"),
        ("a queen would stalemate", "8/5P1k/5K2/8/8/8/8/8 w", 2, "f7f8r"),
        ("knight promotion", "6nb/5Ppk/7p/5K2/8/8/8/8 w", 1, "f7f8n"),
        ("en passant", "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", 1, "d5e6"),
        ("castling", "8/8/8/6B1/8/8/7Q/k3K2R w K -", 1, "e1g1"),
    ] {
        let answer = solve(&mut prover, &game_after(fen, ""), moves, 2);
        assert_eq!((answer.distance(), first_moves(&answer)), (Some(moves), vec![key.to_owned()]), "{theme}");
        assert_eq!(answer.notes, [format!("there is no other mate in {moves}")]);
    }
}

#[test]
fn the_whole_army_mates_a_lone_king_in_six() {
    assert_eq!(distance("4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1", "", 6), Some(6));
}

#[test]
fn long_mates_are_exact_however_much_is_allowed() {
    assert_eq!(distance("8/8/8/5k2/8/8/1Q6/K7 w", "", 255), Some(10));
    assert_eq!(distance("5/1b3/5/3R1/K1k2 w", "", u32::MAX), Some(31));
}

#[test]
fn a_mate_must_come_before_the_fifty_move_rule() {
    assert_eq!(distance("k4/5/1K3/5/4R w - - 99 80", "", 5), Some(1));
    assert_eq!(distance("k4/5/1K3/5/4R w - - 4294967295 80", "", 5), Some(1));
    assert_eq!(distance("8/8/8/5k2/8/8/1Q6/K7 w - - 81 80", "", 12), Some(10));
    assert_eq!(distance("8/8/8/5k2/8/8/1Q6/K7 w - - 82 80", "", 12), None);
}

#[test]
fn a_verdict_is_not_reused_at_a_clock_that_changes_it() {
    let at = |clock: u32| game_after(&format!("5/2k2/5/5/KR3 w - - {clock} 80"), "");
    let moves = solve(&mut MateProver::new(), &at(0), 20, 1).distance().unwrap();
    let last_in_time = 101 - 2 * moves;
    let request = Request { game: &at(0), limits: &Limits::default(), control: &Control::start(), multi_pv: 1 };
    let mut tt = MateTt::new();
    let mut search = ProofSearch::new(&request, &mut tt);
    for clock in [last_in_time + 2, last_in_time + 1, last_in_time, 0, last_in_time + 1, 99, 1] {
        let finding = search.attack(&at(clock).position().on::<FiveByFive>(), moves as u8).unwrap();
        assert_eq!(finding.is_mate(), clock <= last_in_time, "{clock}");
    }
}

#[test]
fn only_a_third_occurrence_draws() {
    assert_eq!(distance(MATE_IN_ONE, &format!("{CYCLE} {CYCLE}"), 3), Some(1));
    let (fen, cycle) = ("k4/5/2K2/5/1R3 w", "c3c4 a5a4 c4c3 a4a5");
    let keys = |moves: &str| first_moves(&solve(&mut MateProver::new(), &game_after(fen, moves), 2, 9));
    assert!(keys("").contains(&"c3c4".to_owned()));
    assert_eq!(keys(cycle), keys(""));
    assert!(!keys(&format!("{cycle} {cycle}")).contains(&"c3c4".to_owned()));
}

#[test]
fn where_there_is_no_mate_it_says_so() {
    for (fen, moves) in
        [(MATE_IN_ONE, 0), ("5/1b3/5/3R1/K1k2 w", 9), ("k4/5/5/5/2R1K b", 255), ("k4/5/5/5/2NNK w", 255)]
    {
        let answer = solve(&mut MateProver::new(), &game_after(fen, ""), moves, 1);
        assert_eq!(answer.choice, None);
        assert_eq!(answer.notes.last(), Some(&format!("there is no mate in {moves}")));
    }
}
