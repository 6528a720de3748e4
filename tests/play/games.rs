//! Whole games through a pipe, and the flags that start them.

use crate::home::{Home, assert_in_order, play};

const CALCULATOR: &str = "--style mchess --notation matrix";

fn shouted_lines(transcript: &str) -> Vec<&str> {
    let is_shouted = |line: &&str| line.starts_with(char::is_uppercase) && *line == line.to_uppercase();
    transcript.lines().filter(is_shouted).collect()
}

#[test]
fn a_script_types_the_first_sample_game() {
    let transcript = play(CALCULATOR, "41-31, 43-33, 51-41, 33-24, fen");
    let speech = [
        "I MOVE FROM 22 TO 31",
        "I MOVE FROM 31 TO 42, CHECK",
        "I MOVE FROM 42 TO 53",
        "MY PAWN BECOMES A QUEEN",
        "I MOVE FROM 53 TO 52",
        "CHECKMATE",
        "I WON",
    ];
    assert_eq!(shouted_lines(&transcript), speech);
    let last_board = "\
   +---------------+
 1 | k  q  b  n  r |
 2 | p  .  p  P  p |
 3 | .  .  .  .  . |
 4 |!K! .  .  P  P |
 5 | . [q][.] N  R |
   +---------------+
     1  2  3  4  5
";
    assert_in_order(&transcript, &[last_board, "kqbnr/p1pPp/5/K2PP/1q1NR w - - 0 5"]);
    assert!(transcript.is_ascii() && !transcript.contains(['\x1b', '\r']));
}

#[test]
fn a_script_types_the_second_sample_game_with_its_promotion_code() {
    let moves = "44-34, 43-34, 53-44, 54-33, 42-33, 33-23, 23-14(3.03), 55-53, 53-55, 41-31, 52-54, 55-54, fen";
    assert_in_order(
        &play(CALCULATOR, moves),
        &["I MOVE FROM 14 TO 54\nCHECKMATE\nI WON", "k4/p4/bp3/5/K2r1 w - - 0 13"],
    );
}

#[test]
fn with_no_flags_the_person_has_white_at_hpmini_and_is_answered() {
    assert_in_order(&play("", "d3"), &["You have White in hpmini", " 1 | K  Q  B  N  R |", "I play "]);
}

#[test]
fn every_notation_is_read_and_the_chosen_one_is_spoken() {
    for typed in ["a3", "A3", "a2a3", "a2-a3", "4131", " 41 - 31 ", "41 31"] {
        assert_in_order(&play("--style mchess", typed), &["I play bxa3."]);
    }
    assert_in_order(&play("--style MCHESS --notation coordinates", "a3, c3"), &["I play b4a3.", "I play a3b2, check."]);
}

#[test]
fn scripts_saved_on_windows_read_like_clean_ones() {
    let home = Home::new();
    let script = "\u{feff}41-31\r\n\r\n43-33\r\n51-41\r\n33-24";
    for bytes in [script.as_bytes().to_vec(), script.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_in_order(&String::from_utf8(home.output(CALCULATOR, &bytes).stdout).unwrap(), &["CHECKMATE\nI WON"]);
    }
}

#[test]
fn every_ending_is_announced_with_its_reason() {
    for (fen, moves, speech) in [
        ("k4/5/1K3/5/4R w", "55-15", &["CHECKMATE", "YOU WON"][..]),
        ("k4/4Q/1K3/5/5 w", "25-23", &["STALEMATE", "THE GAME IS A DRAW"]),
        ("k4/5/5/3r1/3NK w", "55-44", &["DRAW BY INSUFFICIENT MATERIAL"]),
        ("k4/5/5/5/3RK w - - 99 70", "54-44", &["DRAW BY FIFTY-MOVE RULE"]),
        ("k4/5/5/5/R3K b - - 99 70", "11-12", &["CHECK", "DRAW BY FIFTY-MOVE RULE"]),
    ] {
        assert_eq!(shouted_lines(&play(&format!("{CALCULATOR} --fen '{fen}'"), moves)), speech);
    }
    let perpetual = play("--style mchess --fen 'k4/2R2/5/5/2R1K w'", "Kd1, Ke1, Kd1, Ke1, Kd1");
    assert_in_order(&perpetual, &["Draw by threefold repetition.", "The game is over."]);
}

#[test]
fn checks_by_discovery_and_by_promotion_are_announced() {
    for (fen, typed) in [("k4/5/N4/5/R3K w", "31-43"), ("k4/3P1/5/5/4K w", "24-14(2.05)")] {
        assert_eq!(shouted_lines(&play(&format!("{CALCULATOR} --fen '{fen}'"), typed))[0], "CHECK");
    }
    let promotion = play(&format!("{CALCULATOR} --fen 'k4/5/5/1p3/4K b' --color white"), "");
    assert_eq!(shouted_lines(&promotion)[0], "I MOVE FROM 42 TO 52, CHECK");
}

#[test]
fn a_promotion_with_no_piece_asks_for_one() {
    let flags = "--style mchess --fen 'k4/p2P1/5/5/4K w'";
    for (typed, answer, rank) in
        [("d5", "n", "[N]"), ("24-14", "2.05", "[R]"), ("d4d5", "Queen", "[Q]"), ("d5=K", "b", "[B]")]
    {
        assert_in_order(
            &play(flags, &format!("{typed}, {answer}")),
            &["r (rook, 2.05)", "Promote to which piece?", rank],
        );
    }
    assert_in_order(&play(flags, "d5, king, fen"), &["the move was not made", "k4/p2P1/5/5/4K w"]);
    assert_in_order(
        &play("--style sc3 --fen 'k5/4P1/6/6/6/5K w'", "e6=B, b"),
        &["n (knight)", "the move was not made"],
    );
}

#[test]
fn either_side_may_move_first_and_the_board_is_seen_from_the_persons_side() {
    let from_black = [" 1 | R  N  B  Q  K |", " 5 | r  n  b  q  k |", "e  d  c  b  a"];
    assert_in_order(
        &play("--style mchess --color black", "fen"),
        &[&from_black[..], &["I play ", " b - - 0 1"]].concat(),
    );
    for first in ["machine", "black"] {
        assert_in_order(
            &play(&format!("--style mchess --first {first}"), "fen"),
            &["You have White", "I play ", " w - - 0 2"],
        );
    }
    assert_in_order(&play("--color black --first me", "fen"), &["kqbnr/ppppp/5/PPPPP/KQBNR b - - 0 1"]);
    assert_in_order(&play("", "flip"), &[&["a  b  c  d  e"], &from_black[..]].concat());
}

#[test]
fn the_board_is_drawn_after_every_move_or_only_after_the_machines() {
    let boards = |flags, lines| play(flags, lines).matches("a  b  c  d  e").count();
    assert_eq!(boards("--style mchess", "a3, c3"), 5);
    assert_eq!(boards("--style mchess --board machine", "a3, c3"), 3);
    assert_eq!(boards("--style mchess", "a3, board machine, c3"), 4);
}

#[test]
fn every_variant_is_played_and_a_style_says_once_that_it_is_out_of_its_game() {
    assert_in_order(&play("--variant gardner --skill 3", "d3"), &["skill 3", " 1 | R  N  B  Q  K |", "I play "]);
    assert_in_order(&play("--variant losalamos --style sc3 --level 2", "d3"), &["SC3, level 2", "e  f\n", "I play "]);
    let transcript = play("--variant chess --style mchess --movetime 10", "Nf3, Ng1");
    assert_eq!([transcript.matches("playing as Best").count(), transcript.matches("I play ").count()], [1, 2]);
}

#[test]
fn flags_that_make_no_game_are_refused_with_the_cause() {
    for (flags, cause) in [
        ("--style fritz", "MCHESS, SC3"),
        ("--level 9", "0..=8"),
        ("--skill 21", "0..=20"),
        ("--variant chess --notation matrix", "only for the 5x5 board"),
        ("--fen '5/5/5/5/K4 w'", "Black has no king"),
        ("--variant chess --fen 'k4/5/5/5/K3R w'", "the FEN is for the 5x5 board"),
        ("--fen 'k4/5/5/5/R3K b' --first white", "Black is in check"),
        ("--setup army --color white", "you have Black"),
        ("--setup army --seed 1", "only for --setup queen"),
        ("--setup queen --variant gardner", "only for the variant chess"),
        ("--resume", "no unfinished game"),
        ("--resume missing.pgn", "cannot load missing.pgn"),
    ] {
        assert_in_order(&Home::new().refusal(flags), &[cause]);
    }
}
