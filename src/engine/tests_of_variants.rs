//! The engine under rules that chess lacks, against a plain minimax.

use super::player::{Bound, Limits, Score};
use super::{Engine, Setting};
use crate::chess::testing::{test_variants, variant_game};
use crate::chess::{Game, Move, Variant};

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play_unchecked(mv);
    next
}

/// The result of best play within `plies`: 1, 0 or -1 for the side to move. A game that goes on counts as 0.
fn minimax(game: &Game, plies: u32, counts_material: bool) -> i32 {
    match game.outcome() {
        Some(outcome) if outcome.is_mate() || counts_material => {
            outcome.winner().map_or(0, |winner| if winner == game.position().side_to_move() { 1 } else { -1 })
        }
        None if plies > 0 => {
            let mut best = -1;
            for mv in game.position().legal_moves() {
                if best < 1 {
                    best = best.max(-minimax(&after(game, mv), plies - 1, counts_material));
                }
            }
            best
        }
        _ => 0,
    }
}

/// A position from a random game that goes on, with its counters changed by `change`.
fn sample(variant: Variant, random: &mut fastrand::Rng, change: impl Fn(&mut u32, &mut u32)) -> Game {
    loop {
        let plies = random.usize(..60);
        let game = Game::random(variant, plies, |game| game.outcome().is_some(), |count| random.u32(..count));
        let mut setup = game.position().setup();
        change(&mut setup.halfmove_clock, &mut setup.fullmove_number);
        if let Some(game) = Game::from_setup(variant, &setup).ok().filter(|game| game.outcome().is_none()) {
            return game;
        }
    }
}

fn small_engine() -> Engine {
    let mut engine = Engine::for_variant(Variant::Gardner);
    engine.set(Setting::Hash(1)).unwrap();
    engine
}

#[test]
fn near_a_limit_of_plies_it_plays_for_the_count() {
    let (mut engine, mut random, mut results) = (small_engine(), fastrand::Rng::with_seed(1), [0; 3]);
    for (name, last_move) in [("nthu", 50), ("sprint", 7)] {
        let variant = variant_game(name, "startpos", "").variant();
        for round in 0..120 {
            let game = sample(variant, &mut random, |_, number| *number = last_move - round % 2);
            let expected = minimax(&game, 4, true);
            engine.set_game(game.clone());
            let result = engine.search(&Limits::default().depth(14), |_| {}).unwrap();
            let found = (result.score.clamped(1), -minimax(&after(&game, result.best), 3, true));
            assert_eq!(found, (expected, expected), "{name} {} {:?}", game.position().fen(), result.lines);
            results[(expected + 1) as usize] += 1;
        }
    }
    assert!(results.iter().all(|&count| count > 3), "{results:?}");
}

#[test]
fn the_prover_finds_exactly_the_mates_of_each_variant() {
    let (mut engine, mut random, mut mates) = (small_engine(), fastrand::Rng::with_seed(2), 0);
    for variant in test_variants().into_iter().filter(|variant| !variant.board().is_won_only_by_checkmate()) {
        let limit = variant.board().no_progress_plies();
        for round in 0..150 {
            let game = sample(variant, &mut random, |clock, _| *clock = limit.map_or(0, |limit| limit - 1 - round % 6));
            let expected = (1..=2).find(|moves| minimax(&game, 2 * moves - 1, false) == 1);
            engine.set_game(game.clone());
            let mut is_denied = false;
            let limits = Limits { mate: Some(2), ..Limits::default().depth(3) };
            let result =
                engine.search(&limits, |news| is_denied |= matches!(news, super::player::Report::Note(_))).unwrap();
            let found = if let Score::Mate(moves @ 1..=2) = result.score { Some(moves as u32) } else { None };
            assert_eq!(found, expected, "{variant} {} {:?}", game.position().fen(), result.lines);
            assert!(
                found.is_none() || !is_denied && result.lines[0].bound == Bound::Exact,
                "{}",
                game.position().fen()
            );
            mates += usize::from(expected == Some(2));
        }
    }
    assert!(mates > 10, "{mates}");
}

#[test]
fn unsafe_moves_are_played_where_they_are_best() {
    for (name, fen, best, score) in [
        ("nthu", "k4/5/5/5/5/R3K w", "a1a6", Score::Mate(1)),
        // The last ply: nothing can take back.
        ("nthu", "k4/1Q3/1R3/5/pp3/4K b - - 0 50", "a6b5", Score::Centipawns(-10_002)),
        // The twentieth idle ply draws before the king can be taken.
        ("concordia", "k4/1Q3/1K3/5/5 b - - 19 20", "a5", Score::Centipawns(0)),
        ("concordia", "k4/1Q3/1K3/5/5 b - - 18 20", "a5", Score::Mate(-1)),
        // Stalemate in chess.
        ("concordia", "k4/5/1K3/5/2Q2 w", "c1", Score::Mate(2)),
    ] {
        let mut engine = small_engine();
        engine.set_game(variant_game(name, fen, ""));
        let result = engine.search(&Limits::default().depth(8), |_| {}).unwrap();
        assert!(result.best.to_string().starts_with(best), "{fen}: {}", result.best);
        assert_eq!((result.lines[0].score, result.lines[0].bound), (score, Bound::Exact), "{fen}");
    }
}

#[test]
fn a_capture_of_the_king_leads_the_lines_while_the_search_goes_on() {
    let (mut engine, mut lines) = (small_engine(), Vec::new());
    engine.set(Setting::MultiPv(3)).unwrap();
    engine.set_game(variant_game("nthu", "k4/2ppp/5/5/2PPP/R3K w", ""));
    let keep = |news| {
        if let super::player::Report::Line(line) = news {
            lines.push((line.depth, line.rank, line.pv[0].to_string() == "a1a6"));
        }
    };
    engine.search(&Limits::default().depth(4), keep).unwrap();
    assert_eq!(lines[..3], [(1, 1, true), (1, 2, false), (1, 3, false)]);
    assert!(lines.iter().all(|&(_, rank, takes_king)| rank <= 3 && takes_king == (rank == 1)), "{lines:?}");
}

#[test]
fn every_variant_is_played_to_its_end_and_a_random_mover_never_wins() {
    let (mut engine, mut random) = (small_engine(), fastrand::Rng::with_seed(3));
    engine.set(Setting::MultiPv(3)).unwrap();
    for variant in test_variants() {
        let (mut game, ours) = (Game::new(variant), variant.start_position().side_to_move());
        while game.outcome().is_none() {
            engine.set_game(game.clone());
            let result = engine.search(&Limits::default().nodes(2000), |_| {}).unwrap();
            assert_eq!(result.lines.len(), game.position().legal_moves().len().min(3), "{}", game.position().fen());
            for line in &result.lines {
                line.pv.iter().try_fold(*game.position(), |position, &mv| position.play(mv)).unwrap();
            }
            let any = random.choice(game.position().legal_moves()).unwrap();
            game.play(if game.position().side_to_move() == ours { result.best } else { any }).unwrap();
        }
        assert_ne!(game.outcome().unwrap().winner(), Some(!ours), "{variant}");
    }
}
