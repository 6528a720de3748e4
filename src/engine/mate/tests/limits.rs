//! Every way of ending or narrowing a proof.

use std::time::Duration;

use super::*;
use crate::chess::AnyBoard;
use crate::chess::testing::game_after;
use crate::engine::mate::findings::MateTt;
use crate::engine::mate::search::ProofSearch;
use crate::engine::player::Clock;

const MATE_IN_ONE: &str = "k4/5/1K3/5/4R w";
const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
/// Edward Lasker against Thomas, London 1912.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 11";
const CUT_SHORT: &str = "the mate search was cut short, complete as far as mate in ";

fn limited(fen: &str, limits: &Limits, control: &Control) -> Proved {
    ask(&mut MateProver::new(), &Request { game: &game_after(fen, ""), limits, control, multi_pv: 1 })
}

#[test]
fn each_limit_ends_an_endless_proof() {
    let brief = Duration::from_millis(20);
    for limits in [
        Limits { nodes: Some(5000), ..mate_in(255) },
        Limits { depth: Some(4), ..mate_in(255) },
        Limits { move_time: Some(brief), ..mate_in(255) },
        Limits { clock: Some(Clock { remaining: brief, ..Clock::default() }), ..mate_in(255) },
    ] {
        let answer = limited(Variant::Chess.start_fen(), &limits, &Control::start());
        assert_eq!(answer.choice, None);
        assert!(answer.notes.last().unwrap().starts_with(CUT_SHORT), "{limits:?}");
    }
}

#[test]
fn depth_counts_plies() {
    let to_depth = |plies| limited(MATE_IN_TWO, &Limits { depth: Some(plies), ..mate_in(9) }, &Control::start());
    assert_eq!(to_depth(2).notes, [format!("{CUT_SHORT}1")]);
    assert_eq!(to_depth(3).distance(), Some(2));
    assert_eq!(to_depth(u32::MAX).distance(), Some(2));
}

#[test]
fn a_stop_hides_no_mate_in_one_and_all_longer_ones() {
    let stopped = Control::start();
    stopped.stop();
    assert_eq!(limited(MATE_IN_ONE, &Limits { depth: Some(0), ..mate_in(9) }, &stopped).distance(), Some(1));
    assert_eq!(limited(MATE_IN_TWO, &mate_in(9), &stopped).notes, [format!("{CUT_SHORT}1")]);
}

#[test]
fn a_proof_cut_short_at_any_node_tells_no_lie() {
    let fen = "3k1/P4/5/1p1N1/2K2 w";
    let whole = limited(fen, &mate_in(9), &Control::start()).lines.remove(0);
    for nodes in (0..=whole.progress.nodes + 7).step_by(7) {
        let answer = limited(fen, &Limits { nodes: Some(nodes), ..mate_in(9) }, &Control::start());
        match answer.lines.first() {
            Some(line) => assert!(line.score == whole.score && whole.pv.starts_with(&line.pv)),
            None => assert!(nodes <= whole.progress.nodes && answer.notes[0].starts_with(CUT_SHORT)),
        }
    }
}

#[test]
fn only_the_moves_given_are_tried() {
    let among = |text, moves| {
        let search_moves = vec![game_after(MATE_IN_ONE, "").position().parse_move(text).unwrap()];
        limited(MATE_IN_ONE, &Limits { search_moves, ..mate_in(moves) }, &Control::start())
    };
    assert_eq!(among("e1e2", 1).notes, ["there is no mate in 1 by the moves given"]);
    assert_eq!(first_moves(&among("e1c1", 9)), ["e1c1"]);
}

#[test]
fn a_long_mate_by_checks_is_shown_before_it_is_known_to_be_the_shortest() {
    let answer = limited(KING_HUNT, &Limits { nodes: Some(1_500_000), ..mate_in(10) }, &Control::start());
    assert_eq!(first_moves(&answer), ["h5h7"]);
    let moves: Vec<_> = answer.lines[0].pv.iter().map(ToString::to_string).collect();
    assert_eq!(moves.len() as u32, 2 * answer.distance().unwrap() - 1);
    assert_eq!(game_after(KING_HUNT, &moves.join(" ")).outcome(), Some(Outcome::Checkmate { winner: Color::White }));
    assert!(answer.notes[0].starts_with("ruled out mate in "));
    assert!(answer.notes.last().unwrap().ends_with("may not be the shortest"));
}

#[test]
fn the_deepest_search_fits_in_half_a_threads_stack() {
    let dive = || {
        let (game, limits) = (Game::new(Variant::Chess), Limits { nodes: Some(300_000), ..Limits::default() });
        let request = Request { game: &game, limits: &limits, control: &Control::start(), multi_pv: 1 };
        let mut tt = MateTt::new();
        let mut search = ProofSearch::new(&request, &mut tt);
        assert!(search.attack(&game.position().on::<AnyBoard>(), u8::MAX).is_err());
        assert!(search.progress().nodes < 300_500);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(dive).unwrap().join().unwrap();
}
