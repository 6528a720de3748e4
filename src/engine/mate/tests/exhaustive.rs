//! The prover against a search that tries every move and knows only what `Game` tells it.

use super::*;
use crate::chess::testing::{game_after, random_positions};
use crate::chess::{FiveByFive, Move, with_rules};
use crate::engine::mate::mate_in_one;

/// Whether `attack` forces mate within `moves`, itself included.
fn forces_mate(game: &Game, attack: Move, moves: u32) -> bool {
    if moves == 1 {
        let next = game.position().after(attack);
        return next.in_check() && next.legal_moves().is_empty();
    }
    let game = after(game, attack);
    if let Some(outcome) = game.outcome() {
        return outcome.winner().is_some();
    }
    game.position().legal_moves().into_iter().all(|defence| {
        let game = after(&game, defence);
        game.outcome().is_none()
            && game.position().legal_moves().iter().any(|&next| forces_mate(&game, next, moves - 1))
    })
}

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play_unchecked(mv);
    next
}

/// Checks the distance of every move that mates within `moves`, and says how many there are.
fn compare(prover: &mut MateProver, game: &Game, moves: u32) -> usize {
    let distance = |attack| Some(((1..=moves).find(|&n| forces_mate(game, attack, n))?, attack.to_string()));
    let mut expected: Vec<_> = game.position().legal_moves().into_iter().filter_map(distance).collect();
    let lines = solve(prover, game, moves, usize::MAX).lines;
    let mut found: Vec<_> = lines.iter().map(|line| (distance_of(line), line.pv[0].to_string())).collect();
    assert!(found.is_sorted_by_key(|(distance, _)| distance));
    expected.sort();
    found.sort();
    let context = format!("{} {:?}", game.start().fen(), game.moves());
    assert_eq!(found, expected, "{context}");
    assert_eq!(solve(prover, game, moves, 1).distance(), expected.first().map(|mate| mate.0), "{context}");
    found.len()
}

#[test]
fn scattered_men_on_every_board() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(1));
    for (board, count, moves) in [(Board::Five, 150, 4), (Board::Six, 150, 3), (Board::Eight, 60, 3)] {
        let with_mate = (0..count).filter(|_| {
            let position = scattered(board, random.usize(1..=4), random.usize(0..=3), 0, &mut random);
            compare(&mut prover, &game_from(position), moves) > 0
        });
        assert!((count / 10..count).contains(&with_mate.count()), "{board}");
    }
}

#[test]
fn positions_from_games_in_every_variant() {
    let mut prover = MateProver::new();
    for variant in Variant::ALL {
        let moves = if variant.board() == Board::Five { 3 } else { 2 };
        let games = random_positions(variant, 300, 7).into_iter().map(game_from);
        assert!(games.filter(|game| compare(&mut prover, game, moves) > 0).count() >= 3, "{variant}");
    }
}

#[test]
fn mates_that_need_underpromotion_or_zugzwang() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(6));
    let (mut underpromotions, mut zugzwangs) = (0, 0);
    for _ in 0..40_000 {
        let position = scattered(Board::Five, random.usize(1..=2), random.usize(0..=1), 0, &mut random);
        let game = game_from(position);
        let can_promote = position.legal_moves().iter().any(|mv| mv.promotion().is_some());
        if !can_promote || compare(&mut prover, &game, 3) == 0 {
            continue;
        }
        let answer = solve(&mut prover, &game, 3, usize::MAX);
        let quickest = || answer.lines.iter().filter(|line| line.score == answer.lines[0].score).map(|line| line.pv[0]);
        let threatens_nothing = |key| {
            let next = position.on::<FiveByFive>().after(key);
            !next.in_check() && mate_in_one(&next.after_null_move(), &mut 0).is_none()
        };
        underpromotions +=
            usize::from(quickest().all(|key| key.promotion().is_some_and(|kind| kind < PieceKind::Queen)));
        zugzwangs += usize::from(answer.distance() == Some(2) && quickest().all(threatens_nothing));
    }
    assert!(underpromotions >= 5 && zugzwangs >= 10, "{underpromotions} {zugzwangs}");
}

#[test]
fn near_the_fifty_move_rule() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(2));
    let with_mate = (0..300).filter(|_| {
        let position = scattered(Board::Five, 2, random.usize(0..=2), random.u32(93..=101), &mut random);
        compare(&mut prover, &game_from(position), 4) > 0
    });
    assert!((50..250).contains(&with_mate.count()));
}

/// Plays the first two moves of `line` and takes them back, as far as the rules allow.
fn play_to_and_fro(game: &mut Game, line: &Line, times: usize) {
    let back = |ply: usize| Move::new(line.pv[ply].to(), line.pv[ply].from());
    for next in [line.pv[0], line.pv[1], back(0), back(1)].repeat(times) {
        if game.position().legal_moves().contains(&next) {
            game.play_unchecked(next);
        }
    }
}

#[test]
fn the_mirror_image_of_a_repeated_position_is_not_repeated() {
    let mut prover = MateProver::new();
    for fen in ["2k2/5/2K2/5/2R2 w", "k4/5/2K2/5/4R w", "k4/5/2K2/3R1/5 w"] {
        let fresh = game_after(fen, "");
        for line in solve(&mut prover, &fresh, 4, usize::MAX).lines {
            let mut game = fresh.clone();
            play_to_and_fro(&mut game, &line, 2);
            compare(&mut prover, &game, 4);
        }
    }
}

#[test]
fn after_moves_played_to_and_fro() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(3));
    let mut changed_by_history = 0;
    for _ in 0..200 {
        let mut game = game_from(scattered(Board::Five, 2, 0, 0, &mut random));
        let fresh = solve(&mut prover, &game, 3, usize::MAX).lines;
        let Some(line) = random.choice(&fresh).filter(|line| line.pv.len() > 1) else { continue };
        play_to_and_fro(&mut game, line, random.usize(1..=2));
        if game.position().key() == game.start().key() {
            changed_by_history += usize::from(compare(&mut prover, &game, 3) != fresh.len());
        }
    }
    assert!(changed_by_history >= 10, "{changed_by_history}");
}

#[test]
fn mate_in_one_is_seen_exactly() {
    let mut random = fastrand::Rng::with_seed(4);
    for variant in Variant::ALL {
        let mut positions = random_positions(variant, 5000, 5);
        positions.extend((0..20_000).map(|n| scattered(variant.board(), 1 + n % 9, n % 7, 0, &mut random)));
        for position in positions {
            let game = game_from(position);
            let expected = position.legal_moves().iter().any(|&mv| forces_mate(&game, mv, 1));
            let found = with_rules!(variant.board(), R => mate_in_one(&position.on::<R>(), &mut 0).is_some());
            assert_eq!(found, expected, "{}", position.fen());
        }
    }
}
