//! The engine through its facade.

use std::time::Duration;

use super::classics::Style;
use super::host::SimulatedHost;
use super::player::{Bound, Clock, Limits, Line, Report, Score};
use super::{Engine, Setting};
use crate::analysis::Labeller;
use crate::chess::testing::{game_after, random_positions};
use crate::chess::{Game, Move, Outcome, Variant};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn lines(engine: &mut Engine, game: &Game, limits: &Limits) -> Vec<Line> {
    let mut lines = Vec::new();
    engine.set_game(game.clone());
    engine.search(limits, |report| {
        if let Report::Line(line) = report {
            lines.push(line);
        }
    });
    lines
}

/// The engine reads its clock about every thousand nodes, so this is a machine of a million nodes a second.
fn simulated_engine() -> Engine {
    Engine::with_host(Variant::Gardner, SimulatedHost::ticking(ms(1)))
}

fn time_taken(engine: &mut Engine, game: &Game, clock: Clock) -> Duration {
    let limits = Limits { clock: Some(clock), ..Limits::default() };
    lines(engine, game, &limits).pop().unwrap().progress.time
}

#[test]
fn no_clock_runs_out_and_much_of_it_is_used() {
    for (start, increment, period) in [(1000, 0, None), (300, 10, None), (400, 0, Some(5))] {
        // A level game is meant to take less.
        let mut game = Game::from_fen(Variant::Gardner, "rnb1k/ppqpp/Bp3/P1PPP/RN1QK w").unwrap();
        let mut engine = simulated_engine();
        let (mut clocks, mut lowest) = ([ms(start); 2], ms(start));
        while game.outcome().is_none() && game.moves().len() < 60 {
            let remaining = &mut clocks[game.moves().len() % 2];
            let moves_to_go = period.map(|period| period - game.moves().len() as u32 / 2 % period);
            let clock = Clock { remaining: *remaining, increment: ms(increment), moves_to_go };
            engine.set_game(game.clone());
            let result = engine.search(&Limits { clock: Some(clock), ..Limits::default() }, |_| {}).unwrap();
            *remaining = remaining.checked_sub(result.lines[0].progress.time).expect("the flag has fallen");
            lowest = lowest.min(*remaining);
            *remaining += ms(increment + if moves_to_go == Some(1) { start } else { 0 });
            game.play_unchecked(result.best);
        }
        assert!(lowest < ms(start) / 2, "{start}+{increment}: {lowest:?} was never used");
    }
}

#[test]
fn a_forced_move_and_a_mate_take_little_of_the_clock_and_a_move_time_is_used_up() {
    let clock = Clock { remaining: ms(20_000), ..Clock::default() };
    let [open, mate] = [Variant::Gardner.start_fen(), "k4/pp3/5/PP3/K3R w"]
        .map(|fen| time_taken(&mut simulated_engine(), &game_after(fen, ""), clock));
    assert!(ms(1000) < open && open < ms(10_000), "{open:?}");
    assert!(mate < open / 10, "{mate:?}");
    let only_move = Game::new(Variant::Gardner);
    let limits = Limits { search_moves: vec![only_move.position().legal_moves()[0]], ..Limits::default() };
    let alone = lines(&mut simulated_engine(), &only_move, &Limits { clock: Some(clock), ..limits }).pop().unwrap();
    assert!(alone.progress.time < ms(50), "{alone:?}");

    let last =
        lines(&mut simulated_engine(), &Game::new(Variant::Gardner), &Limits::default().move_time(ms(200))).pop();
    assert!((ms(190)..ms(200)).contains(&last.unwrap().progress.time));
}

/// A line that ends the game has that score, and an exact mate has a line that ends in it.
fn assert_borne_out(game: &Game, line: &Line) {
    let mut end = game.clone();
    line.pv.iter().for_each(|&mv| end.play(mv).unwrap());
    let (plies, context) = (line.pv.len() as i32, format!("{} {line:?}", game.position().fen()));
    match (line.score, end.outcome()) {
        (Score::Mate(moves), Some(Outcome::Checkmate { .. })) => {
            assert_eq!(plies, if moves > 0 { 2 * moves - 1 } else { -2 * moves }, "{context}");
        }
        (Score::Mate(_), None) => assert_ne!(line.bound, Bound::Exact, "{context}"),
        (Score::Centipawns(_), None) => {}
        (score, outcome) => assert!(score == Score::Centipawns(0) && outcome.unwrap().winner().is_none(), "{context}"),
    }
}

#[test]
fn under_any_limit_a_line_bears_out_its_score() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut exact_mates, mut bounds) = (0, [0; 2]);
    for (variant, threads) in
        [(Variant::Gardner, 1), (Variant::HpMini, 2), (Variant::LosAlamos, 1), (Variant::Chess, 1)]
    {
        let mut engine = Engine::with_host(variant, SimulatedHost::ticking(ms(1)));
        engine.set(Setting::Threads(threads)).unwrap();
        for position in random_positions(variant, 200, 9) {
            let limits = match random.u8(..6) {
                0 => Limits::default().depth(random.u32(1..8)),
                1 => Limits::default().move_time(ms(random.u64(..30))),
                2 => Limits { mate: Some(random.u32(1..6)), ..Limits::default().nodes(random.u64(..9000)) },
                _ => Limits::default().nodes(random.u64(..20_000)),
            };
            engine.set(Setting::MultiPv(if random.u8(..4) == 0 { 3 } else { 1 })).unwrap();
            let game = Game::from_position(variant, position);
            for line in lines(&mut engine, &game, &limits) {
                assert_borne_out(&game, &line);
                match (line.bound, line.score) {
                    (Bound::Exact, Score::Mate(_)) => exact_mates += 1,
                    (Bound::Exact, _) => {}
                    (bound, _) => bounds[usize::from(bound == Bound::Lower)] += 1,
                }
            }
        }
    }
    assert!(exact_mates > 100 && bounds[0] > 5 && bounds[1] > 5, "{exact_mates} {bounds:?}");
}

#[test]
fn a_fail_high_is_no_exact_mate_and_a_stalemate_is_no_win() {
    for (fen, limits) in [
        ("8/8/5k2/2K1R3/2pp4/8/2p5/8 b", Limits::default().nodes(200_000)),
        ("R1b2/p4/p2K1/N4/k3q b", Limits::default().depth(11)),
    ] {
        let game = game_after(fen, "");
        lines(&mut Engine::for_variant(game.variant()), &game, &limits)
            .iter()
            .for_each(|line| assert_borne_out(&game, line));
    }
    let game = game_after("k7/8/8/8/8/6P1/6PP/1Q5K w", "");
    let stalemating = Limits { search_moves: vec![game.position().parse_move("Qb6").unwrap()], ..Limits::default() };
    let line = lines(&mut Engine::for_variant(Variant::Chess), &game, &stalemating.depth(1)).remove(0);
    assert_eq!(line.score, Score::Centipawns(0));
}

#[test]
fn no_search_is_too_shallow_to_see_that_its_move_stalemates() {
    for fen in ["k4/B1p1R/3P1/1K3/5 w", "k7/8/8/8/8/6P1/6PP/1Q5K w", "k5/2P3/1K4/6/5P/5N w"] {
        let game = game_after(fen, "");
        let mut engine = Engine::for_variant(game.variant());
        for limits in (1..4).map(|depth| Limits::default().depth(depth)).chain([Limits::default().nodes(1)]) {
            engine.new_game();
            let best = lines(&mut engine, &game, &limits).pop().unwrap().pv[0];
            assert_ne!(game.position().after(best).outcome(), Some(Outcome::Stalemate), "{fen} {limits:?}");
        }
    }
}

#[test]
fn a_label_knows_the_fifty_move_rule_however_few_its_nodes() {
    let mut engine = Engine::for_variant(Variant::HpMini);
    let labels = [45, 80].map(|clock| {
        let label =
            engine.label(game_after(&format!("5/1b3/5/3R1/K1k2 w - - {clock} 60"), ""), &Limits::default().nodes(1));
        (label.score, label.value, label.is_exact)
    });
    assert_eq!(labels, [(Score::Mate(31), 1.0, true), (Score::Centipawns(0), 0.0, true)]);
}

#[test]
fn hp67_announces_no_mate_that_the_fifty_move_rule_stops() {
    let mut engine = Engine::for_variant(Variant::Chess);
    engine.set(Setting::Style(Style::Hp67)).unwrap();
    let mut score = |clock| {
        let game = game_after(&format!("4k3/6Q1/8/8/3PP3/8/PPP2PPP/RNB1KBNR w KQ - {clock} 60"), "");
        lines(&mut engine, &game, &Limits::default().depth(4)).pop().unwrap().score
    };
    assert_eq!(score(0), Score::Mate(2));
    assert_ne!(score(99), Score::Mate(2));
}

#[test]
fn a_setting_stops_the_search_in_the_background_and_the_engine_goes_on() {
    let mut engine = Engine::for_variant(Variant::Chess);
    let endless = engine.go(Limits::default(), |_| {}).unwrap();
    engine.set(Setting::Hash(1)).unwrap();
    assert!(endless.is_finished() && endless.wait().is_some());
    let failing = engine.go(Limits::default(), |_| panic!("the host's callback fails")).unwrap();
    assert_eq!(failing.wait(), None);
    assert!(engine.search(&Limits::default().depth(2), |_| {}).is_some());
}

fn rung_move(engine: &mut Engine, elo: u32, seed: u64, game: &Game) -> Move {
    [Setting::Elo(Some(elo)), Setting::Seed(Some(seed))].into_iter().for_each(|setting| engine.set(setting).unwrap());
    engine.set_game(game.clone());
    engine.search(&Limits::default(), |_| {}).unwrap().best
}

#[test]
fn the_lowest_rung_moves_at_random() {
    let (mut engine, game) = (Engine::for_variant(Variant::Gardner), game_after("k4/5/1K3/5/4R w", ""));
    let legal = game.position().legal_moves();
    let chosen: Vec<_> = (0..200 * legal.len() as u64).map(|seed| rung_move(&mut engine, 0, seed, &game)).collect();
    for mv in legal {
        let count = chosen.iter().filter(|&&other| other == mv).count();
        assert!((150..250).contains(&count), "{mv} {count}");
    }
}

#[test]
fn a_seeded_rung_depends_on_no_other_setting_and_no_earlier_search() {
    let [mut plain, mut changed] = [Variant::Gardner; 2].map(Engine::for_variant);
    [Setting::Hash(2), Setting::Threads(2), Setting::Skill(3)]
        .into_iter()
        .for_each(|setting| changed.set(setting).unwrap());
    let mut differences = 0;
    for (number, position) in (0..).zip(random_positions(Variant::Gardner, 60, 2)) {
        let (game, elo) = (Game::from_position(Variant::Gardner, position), number * Setting::MAX_ELO / 80);
        let other_seed = rung_move(&mut changed, elo, 2, &game);
        assert_eq!(rung_move(&mut changed, elo, 1, &game), rung_move(&mut plain, elo, 1, &game));
        differences += usize::from(other_seed != rung_move(&mut plain, elo, 1, &game));
    }
    assert!(differences > 10, "{differences}");
}

#[test]
fn labels_depend_neither_on_the_threads_nor_on_what_came_before() {
    let games = Variant::ALL.repeat(2).into_iter().flat_map(|variant| {
        random_positions(variant, 12, 5).into_iter().map(move |position| Game::from_position(variant, position))
    });
    let (games, limits) = (Vec::from_iter(games), Limits::default().nodes(4000));
    let fresh =
        Vec::from_iter(games.iter().map(|game| Engine::for_variant(game.variant()).label(game.clone(), &limits)));
    for threads in [1, 3] {
        let mut labels = Vec::new();
        let mut labeller = Labeller::new(threads, &[]).unwrap();
        let keep = |label| {
            labels.push(label);
            Ok::<(), ()>(())
        };
        labeller.label(games.iter().cloned(), &limits, keep).unwrap();
        assert_eq!(labels, fresh);
    }
}
