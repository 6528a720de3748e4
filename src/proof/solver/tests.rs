//! Small proofs of each kind, with the built-in tables.

use std::time::Duration;

use super::Solver;
use super::schedule::TimeSlice;
use super::short_mates::{MOST_EFFORT, ShortMates};
use crate::chess::testing::game_after;
use crate::chess::{Color, FiveByFive, Game, Variant};
use crate::proof::GameValue;
use crate::tablebase::Tablebases;

/// Far more than any of these needs.
const TIME: Option<Duration> = Some(Duration::from_secs(120));

fn solver(fen: &str, threads: usize) -> Solver {
    Solver::new(&game_after(fen, ""), &Tablebases::built_in(), threads, 64).unwrap()
}

#[test]
fn each_value_is_proved_on_any_number_of_threads() {
    for (fen, value) in [
        ("3k1/p1p2/P1P2/3K1/2B2 b", GameValue::Draw),
        ("k1r2/p4/5/4P/1QR1K w", GameValue::Win),
        ("kr3/p4/5/4P/Q1R1K b", GameValue::Loss),
        ("k4/2Q2/1K2p/4P/5 b", GameValue::Draw),
        ("k1r2/p4/5/4P/1QR1K w - - 100 80", GameValue::Draw),
    ] {
        for threads in [1, 3] {
            assert_eq!(
                solver(fen, threads).run(TIME, |_| {}).unwrap().map(|proof| proof.value()),
                Some(value),
                "{fen}"
            );
        }
    }
}

#[test]
fn a_mate_that_is_too_long_for_the_clock_is_proved_through_a_pawn_move() {
    let proof = solver("k4/5/5/4P/3K1 w - - 99 80", 1).run(TIME, |_| {}).unwrap().unwrap();
    assert_eq!(proof.value(), GameValue::Win);
    assert_eq!(proof.first_move(&Tablebases::built_in()).unwrap().to_string(), "e2e3");
}

#[test]
fn a_proof_that_outgrows_its_memory_ends_with_its_work_kept() {
    let mut first = Solver::new(&Game::new(Variant::Gardner), &Tablebases::built_in(), 1, 16).unwrap();
    first.bytes_for_positions = 100_000;
    assert_eq!(first.run(TIME, |_| {}).unwrap_err().to_string(), "the proof has outgrown its memory");
    let mut second = solver(&Variant::Gardner.start_position().fen(), 1);
    second.resume(&first.checkpoint()).unwrap();
    assert!(second.progress().held > 100);
    assert_eq!(second.progress().won, first.progress().won);
}

#[test]
fn a_finished_proof_is_whole_in_its_checkpoint() {
    for fen in ["3k1/p1p2/P1P2/3K1/2B2 b", "kr3/p4/5/4P/Q1R1K b"] {
        let (mut first, mut second) = (solver(fen, 1), solver(fen, 1));
        let proof = first.run(TIME, |_| {}).unwrap();
        second.resume(&first.checkpoint()).unwrap();
        assert_eq!(second.progress().won, first.progress().won);
        assert_eq!(second.run(TIME, |_| {}).unwrap(), proof);
    }
}

#[test]
fn a_mate_is_not_taken_back_for_ever_because_its_replies_were_feared() {
    let mut solver = solver("4k/3pp/2r2/R4/4K w", 1);
    let (root, side) = (*solver.game.position(), Color::White);
    let mut mates = ShortMates::new();
    let (mate, _) = mates.find(&root.on::<FiveByFive>(), MOST_EFFORT).unwrap();
    let next = root.after(mate);
    assert!(!next.legal_moves().is_empty());
    next.legal_moves().iter().for_each(|&reply| solver.holds[side.index()].warn(&next.after(reply), 2000));
    let (batch, time_slice) = (solver.next_batch(side), TimeSlice::new(&solver.host, TIME.unwrap()));
    solver.decide(side, &batch, 0, &time_slice);
    assert!(!solver.next_batch(side).contains(&batch[0]));
}
