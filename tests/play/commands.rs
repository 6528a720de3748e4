//! Commands, and the refusal of illegal moves.

use crate::home::{Home, assert_in_order, play};

const IN_CHECK: &str = "--style sc3 --fen 'rnbqkbnr/ppp1p1pp/5p2/1B1p4/4P3/2N5/PPPP1PPP/R1BQK1NR b KQkq - 1 3'";
const START: &str = "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1";

#[test]
fn an_illegal_move_is_refused_with_the_reason_and_changes_nothing() {
    let refusals = [
        "55-35 is illegal: the path is blocked by the white pawn on 45.",
        "'hello' is neither a move nor a command.",
        "'♞c3 [2J' is neither",
        START,
    ];
    assert_in_order(&play("--notation matrix", "55-35, hello, ♞c3\x1b[2J, fen"), &refusals);
    let pinned = "Nb3 is illegal: the white knight on c1 is pinned to the king by the black rook on a1.";
    assert_in_order(&play("--fen 'k4/5/5/5/r1N1K w'", "Nb3"), &[pinned]);
    assert_in_order(
        &play(IN_CHECK, "Kd7"),
        &["Kd7 is illegal: the king would stand in check from the white bishop on b5."],
    );
    assert_in_order(&play("--fen '4k/5/5/4K/R2R1 w'", "Rb1"), &["Rb1 is ambiguous: it may be Rab1 or Rdb1."]);
}

#[test]
fn why_shows_the_checker_the_squares_between_and_every_answer() {
    let explanation = "\
The black king on e8 is in check from the white bishop on b5.
Squares between: c6, d7
Captures: none
Blocks: c6, Nc6, Nd7, Bd7, Qd7
King moves: Kf7
Not to d7: the king would stand in check from the white bishop on b5.
";
    assert_in_order(&play(IN_CHECK, "why"), &["Check.", "(B)", "(.)", "(.)", "!k!", explanation]);
    assert_in_order(&play("", "why"), &["You are not in check."]);
    assert_in_order(&play("--fen '4k/5/1N3/5/2r1K w'", "why"), &["Captures: Nxc1\nBlocks: none\nKing moves: Kd2, Ke2"]);
    assert_in_order(&play("--fen '1k3/5/1N1n1/5/2r1K w'", "why"), &["double check", "Captures: none"]);
    assert_in_order(&play("--fen '4k3/8/8/3pP3/4K3/8/8/8 w - d6'", "why"), &["Captures: Kxd5, exd6\nBlocks: none"]);
}

#[test]
fn moves_are_listed_and_marked() {
    let of_knight = [" 3 | .  . (.) . (.)|", "Legal moves of the white knight on d1: Nc3, Ne3\n"];
    assert_in_order(&play("", "moves d1"), &of_knight);
    assert_in_order(&play("", "MOVES"), &[" 3 |(.)(.)(.)(.)(.)|", "Legal moves: a3, b3, c3, d3, e3, Nc3, Ne3\n"]);
    let odd_squares = ["on 54: 54-33, 54-35", "on 55: none", "no piece on 33", "not the turn", "'h8' is not a square"];
    assert_in_order(&play("--notation matrix", "moves 54, moves e1, moves c3, moves a4, moves h8"), &odd_squares);
}

#[test]
fn attackers_and_defenders_are_listed() {
    let of_pawn =
        "Attackers of d5: the white knight on c3 and the white pawn on e4\nDefenders of d5: the black queen on d8\n";
    assert_in_order(&play(IN_CHECK, "attackers d5"), &[of_pawn]);
    let of_empty = "Attackers of a3: the black pawn on b4\nDefenders of a3: the white pawn on b2\n";
    assert_in_order(&play("", "attackers a3, attackers"), &[of_empty, "Name a square"]);
}

#[test]
fn a_hint_is_the_best_move_whoever_the_opponent_is_and_plays_nothing() {
    let fen = "k4/pp3/5/1r2R/3K1 w - - 0 1";
    assert_in_order(&play(&format!("--style mchess --movetime 50 --fen '{fen}'"), "hint, fen"), &["Hint: Re5#", fen]);
}

#[test]
fn undo_goes_back_to_the_persons_last_turn_even_after_the_end() {
    let transcript = play("--style mchess", "undo, a3, undo, fen, a3, c3, Ka2, cxd4, undo, fen");
    assert_in_order(&transcript, &["no move to take back", START, "I won.", "kqbnr/p1ppp/2P2/K2PP/1QqNR w - - 0 4"]);
    assert_in_order(&play("--style mchess --color black", "undo"), &["no move to take back"]);
}

#[test]
fn resigning_ends_the_game_and_new_starts_another() {
    let transcript = play("--style mchess", "a3, resign, c3, undo, c3, new, fen");
    assert_in_order(
        &transcript,
        &["You resign.\nI won.", "The game is over.", "I play axb2+", "You have White", START],
    );
}

#[test]
fn help_names_every_command_and_quit_reads_no_further() {
    let transcript = play("", "help, quit, fen");
    let commands = ["moves", "attackers", "why", "hint", "undo", "flip", "new", "resign", "save", "load", "quit"];
    assert_in_order(&transcript, &commands);
    assert!(!transcript.contains(START));
}

#[test]
fn a_review_is_offered_at_the_end_and_finds_the_blunder_whoever_the_opponent_is() {
    let transcript = play("--style mchess --fen 'k4/5/1K3/5/4R w'", "review, Ra1, Ra5, review");
    let parts = ["no move to review", "Type review", "2. Ra5+?? is a blunder", "White: ", "1 blunder", "Black: "];
    assert_in_order(&transcript, &parts);
}

#[test]
fn a_rated_opponent_is_kept_with_the_game_until_another_is_named() {
    let home = Home::new();
    assert_in_order(&home.play("--elo 300", "a3"), &["against pentachess (Elo 300).", "I play"]);
    assert_in_order(&home.play("--resume", "quit"), &["against pentachess (Elo 300)."]);
    assert_in_order(&home.play("--resume --skill 3", "quit"), &["against pentachess (skill 3)."]);
    assert_in_order(&home.refusal("--elo 99999"), &["--elo", "0..="]);
}
