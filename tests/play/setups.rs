//! The lone king against the army, and against the queen.

use crate::home::{Home, assert_in_order, play};

/// Defends with the move that `pick` chooses from the list, and returns the numbers that the machine counts down.
fn countdown(flags: &str, pick: impl Fn(Vec<&str>) -> &str) -> Vec<u32> {
    let home = Home::new();
    let mut game = home.converse(flags);
    let mut answer = game.send("");
    let mut counts = Vec::new();
    while !answer.contains("Checkmate.\nI won.") {
        let (_, count) = answer.split_once("Mate in ").unwrap_or_else(|| panic!("no count in:\n{answer}"));
        counts.push(count.split(' ').next().unwrap().parse().unwrap());
        let listing = game.send("moves");
        let moves = listing.lines().find_map(|line| line.strip_prefix("Legal moves: ")).unwrap();
        answer = game.send(pick(moves.split(", ").collect()));
    }
    assert!(counts.is_sorted_by(|earlier, later| earlier > later), "{counts:?}");
    counts
}

#[test]
fn the_army_mates_by_move_six() {
    assert_in_order(&play("--setup army", "Ke7, Kf6"), &["You have Black", "I play e4.", "I play Qg4.", "I play Qd7."]);
    assert_eq!(countdown("--setup army", |moves| moves[0])[0], 5);
    assert_eq!(countdown("--setup army", |moves| moves[moves.len() - 1])[0], 5);
}

#[test]
fn the_queen_needs_no_time_to_mate_within_the_moves_that_it_announces() {
    for seed in 0..6 {
        let counts = countdown(&format!("--setup queen --seed {seed} --movetime 1"), |moves| moves[moves.len() / 2]);
        assert!(counts.iter().all(|&count| count < 10), "{counts:?}");
    }
}

#[test]
fn a_seed_repeats_a_scattering_and_is_shown_when_none_was_given() {
    let unseeded = play("--setup queen --first me", "fen");
    let seed: String = unseeded.split_once("--seed ").unwrap().1.chars().take_while(char::is_ascii_digit).collect();
    assert_eq!(play(&format!("--setup queen --first me --seed {seed}"), "fen"), unseeded);
    assert_in_order(&play("--setup queen --first me --seed 1", "fen"), &["Q7/3k4/8/8/K7/8/8/8 b - - 0 1"]);
}

#[test]
fn the_longest_queen_ending_takes_ten_moves() {
    let home = Home::new();
    let game = "[FEN \"8/8/8/5k2/8/8/1Q6/K7 w - - 0 1\"]\n[PlayColor \"Black\"]\n[PlaySetup \"queen\"]\n\n*\n";
    std::fs::write(home.path("longest.pgn"), game).unwrap();
    assert_in_order(&home.play("--resume longest.pgn --movetime 1", ""), &["I play ", "Mate in 9 more moves."]);
}
