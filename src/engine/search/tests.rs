//! The search as a whole.

use super::Searcher;
use crate::chess::testing::{game_after, random_positions};
use crate::chess::{Board, Game, Variant};
use crate::engine::player::{Bound, Choice, Control, Limits, Line, Player, Report, Request, Score};

fn search(searcher: &mut Searcher, game: &Game, limits: &Limits, multi_pv: usize) -> (Choice, Vec<Line>) {
    let mut lines = Vec::new();
    let request = Request { game, limits, control: &Control::start(), multi_pv };
    let choice = searcher.choose(&request, &mut |report| match report {
        Report::Line(line) => lines.push(line),
        other => panic!("{other:?}"),
    });
    (choice.unwrap(), lines)
}

fn searcher_with(board: Board, threads: usize) -> Searcher {
    let mut searcher = Searcher::new(board);
    searcher.set_threads(threads).unwrap();
    searcher
}

fn choose(fen: &str, moves: &str, depth: u32) -> Choice {
    let game = game_after(fen, moves);
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    search(&mut Searcher::new(game.position().board()), &game, &limits, 1).0
}

#[test]
fn every_line_is_legal_ranked_and_ends_where_the_game_does() {
    for (variant, threads) in Variant::ALL.into_iter().flat_map(|variant| [(variant, 1), (variant, 3)]) {
        let mut searcher = searcher_with(variant.board(), threads);
        for (number, position) in random_positions(variant, 120, 11).into_iter().enumerate() {
            let game = Game::from_position(variant, position);
            let limits = Limits { nodes: Some((40 * threads * number) as u64), ..Limits::default() };
            let (choice, lines) = search(&mut searcher, &game, &limits, 1 + number % 3);
            for line in &lines {
                let mut played = game.clone();
                for &next in &line.pv {
                    assert!(played.outcome().is_none() && played.position().legal_moves().contains(&next), "{line:?}");
                    played.play_unchecked(next);
                }
                assert!(line.pv.len() > 1 || played.outcome().is_some(), "{line:?}");
            }
            let last = lines.iter().rfind(|line| line.rank == 1).unwrap();
            let score = if last.bound == Bound::Upper { last.score } else { choice.score };
            assert_eq!(last.choice(), Choice { score, ..choice });
        }
    }
}

#[test]
fn mates_are_found_on_every_board() {
    for (fen, best, moves) in [
        ("k4/5/1K3/5/4R w", "e1e5", 1),
        ("k5/6/1K4/6/6/5R w", "f1f6", 1),
        ("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w", "d5d8", 2),
        ("8/5P1k/5K2/8/8/8/8/8 w", "f7f8r", 2),
    ] {
        let (game, limits) = (game_after(fen, ""), Limits { depth: Some(14), ..Limits::default() });
        for threads in [1, 2, 8] {
            let (choice, lines) = search(&mut searcher_with(game.position().board(), threads), &game, &limits, 1);
            assert_eq!((choice.best.to_string().as_str(), choice.score), (best, Score::Mate(moves)), "{fen}");
            assert_eq!(lines.last().unwrap().pv.len(), 2 * moves as usize - 1, "{fen}");
        }
    }
}

#[test]
fn a_lost_side_takes_a_third_repetition_but_is_not_fooled_by_a_second() {
    let (fen, cycle) = ("6k1/8/8/8/8/8/PP6/K2R3R w", "h1h2 g8f8 h2h1 f8g8");
    let third = choose(fen, &format!("{cycle} h1h2 g8f8 h2h1"), 6);
    assert_eq!((third.best.to_string().as_str(), third.score), ("f8g8", Score::Centipawns(0)));
    assert_ne!(choose(fen, "h1h2 g8f8 h2h1", 6).score, Score::Centipawns(0));
}

#[test]
fn the_fifty_move_rule_stops_a_mate_that_comes_too_late() {
    assert_eq!(choose("7k/8/8/8/8/8/R7/KR6 w - - 97 90", "", 10).score, Score::Mate(2));
    assert_eq!(choose("7k/8/8/8/8/8/R7/KR6 w - - 98 90", "", 10).score, Score::Centipawns(0));
}

#[test]
fn a_node_limit_is_met_exactly() {
    let game = Game::new(Variant::Gardner);
    let limits = Limits { nodes: Some(5000), ..Limits::default() };
    let (_, lines) = search(&mut Searcher::new(game.position().board()), &game, &limits, 1);
    assert_eq!(lines.last().unwrap().progress.nodes, 5000);
}
