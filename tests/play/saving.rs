//! The archive, `--resume`, `save` and `load`.

use std::fs;

use crate::home::{Home, assert_in_order};

const AFTER_TWO_MOVES: &str = "kqbnr/p1ppp/2P2/1p1PP/KQBNR w - - 0 3";

#[test]
fn a_killed_game_is_resumed_with_its_opponent_and_notation() {
    let home = Home::new();
    let mut game = home.converse("--style mchess --notation matrix");
    game.send("41-31\n43-33");
    drop(game);
    assert_in_order(&home.play("--resume", "51-41, 33-24"), &["I MOVE FROM 31 TO 42, CHECK", "CHECKMATE\nI WON"]);
    let [kept] = &home.kept_games()[..] else { panic!("the game should have one file") };
    assert_in_order(kept, &["[Result \"0-1\"]", "1. a3 bxa3 2. c3 axb2+ 3. Ka2 bxc1=Q 4. cxd4 Qcxb1# 0-1"]);
}

#[test]
fn other_games_destroy_nothing_and_resume_takes_the_last_unfinished_one() {
    let home = Home::new();
    home.play("--style mchess", "e3, new, a3, c3");
    home.play("--style mchess", "d3, resign");
    home.play("--variant chess", "moves");
    assert_eq!(home.kept_games().len(), 3);
    let transcript = home.play("--resume --notation coordinates", "fen, games");
    assert_in_order(&transcript, &["I play a3b2, check.", AFTER_TWO_MOVES, "move 2, 0-1", "move 3, unfinished"]);
}

#[test]
fn two_programs_that_resume_one_game_each_keep_their_own() {
    let home = Home::new();
    home.play("--style mchess", "a3");
    let mut games = [home.converse("--resume"), home.converse("--resume")];
    games.iter_mut().for_each(|game| drop(game.send("fen")));
    games[0].send("c3");
    games[1].send("bxa3");
    let kept = home.kept_games().join("");
    assert!(kept.contains("2. c3") && kept.contains("2. bxa3"), "{kept}");
}

#[test]
fn a_game_of_format_version_1_still_opens() {
    let home = Home::new();
    let sample = include_str!("../data/play-version-1.pgn");
    fs::write(home.path("old.pgn"), sample).unwrap();
    let transcript = home.play("--resume old.pgn", "51-41, 33-24");
    assert_in_order(&transcript, &["You have White in hpmini against pentachess (MCHESS, level 3)", "I WON"]);
    assert_eq!(fs::read_to_string(home.path("old.pgn")).unwrap(), sample);
    for (tag, changed, cause) in
        [("Version \"1", "Version \"2", "newer version"), ("Level \"3", "Level \"30", "PlayLevel")]
    {
        fs::write(home.path("odd.pgn"), sample.replace(tag, changed)).unwrap();
        assert_in_order(&home.refusal("--resume odd.pgn"), &[cause]);
    }
}

#[test]
fn a_saved_game_is_loaded_in_any_variant_with_the_persons_colour() {
    let home = Home::new();
    let saved = home.play("--style sc3 --variant chess --color black", "Nf6, save my game.pgn, fen");
    let fen = saved.lines().find(|line| line.contains(" KQkq ")).unwrap();
    assert_in_order(&home.play("--notation matrix", "load \"my game.pgn\", fen"), &["You have Black in chess", fen]);
    assert_in_order(&home.play("--resume", "fen"), &[fen]);
}

#[test]
fn games_from_other_programs_are_loaded_by_number() {
    let home = Home::new();
    let games = "[Event \"A\"]\r\n\r\n1. e4 {best} e5 1-0\r\n\r\n[Variant \"gardner\"]\r\n\r\n1. b3 *\r\n";
    fs::write(home.path("two.pgn"), games).unwrap();
    let transcript = home.play("--style sc3", "load two.pgn, undo, Nf3, load two.pgn 2, load two.pgn 3");
    let parts = ["load two.pgn 2", "ended here as 1-0", "2. White> Nf3", "I play", "Black in gardner", "no game 3"];
    assert_in_order(&transcript, &parts);
}

#[test]
fn a_loaded_game_that_names_no_variant_takes_that_of_the_flag_if_it_can() {
    let home = Home::new();
    fs::write(home.path("small.pgn"), "1. d3 exd3 *").unwrap();
    fs::write(home.path("large.pgn"), "1. e4 e5 *").unwrap();
    let transcript = home.play("--variant gardner", "load large.pgn, load small.pgn");
    assert_in_order(&transcript, &["load large.pgn", "White in chess", "load small.pgn", "White in gardner"]);
    assert!(!transcript.contains("ambiguous"));
    assert_in_order(&home.play("", "load small.pgn"), &["ambiguous", "--variant", "White in hpmini"]);
    assert_in_order(&home.play("--resume small.pgn --variant gardner", "quit"), &["White in gardner"]);
}

#[test]
fn a_file_that_cannot_be_used_costs_nothing() {
    let home = Home::new();
    fs::write(home.path("bad.pgn"), "[Variant \"hpmini\"]\n\n1. a3 Qb1 *\n").unwrap();
    fs::write(home.path("empty.pgn"), "").unwrap();
    let transcript =
        home.play("--style mchess", "a3, c3, load bad.pgn, load empty.pgn, load -, load, save no/such.pgn, fen");
    let parts = [
        "Cannot load bad.pgn: line 3",
        "holds no game",
        "Cannot load -",
        "Name a file",
        "Cannot save",
        AFTER_TWO_MOVES,
    ];
    assert_in_order(&transcript, &parts);
}

#[test]
fn save_replaces_only_an_earlier_stage_of_the_game_unless_told_to() {
    let home = Home::new();
    let text = || fs::read_to_string(home.path("game.pgn")).unwrap();
    home.play("--style mchess", "a3, save game.pgn");
    home.play("--resume", "c3, save game.pgn");
    assert_in_order(&home.play("--style mchess", "e3, save game.pgn"), &["game.pgn exists"]);
    assert_in_order(&text(), &["2. c3 axb2+ *"]);
    home.play("--resume", "save! game.pgn, undo, d3, save game.pgn");
    assert_in_order(&text(), &["1. d3"]);
}

#[test]
fn a_damaged_file_is_passed_over_and_a_broken_archive_stops_no_game() {
    let home = Home::new();
    home.play("--style mchess", "a3, c3");
    fs::write(home.path("games/zzz.pgn"), "[Event \"?\"]\n\n1. Zz9 *").unwrap();
    let output = home.output("--resume", b"fen\n");
    assert_in_order(&String::from_utf8_lossy(&output.stderr), &["warning: cannot load", "zzz.pgn"]);
    assert_in_order(&String::from_utf8_lossy(&output.stdout), &[AFTER_TWO_MOVES]);

    let home = Home::new();
    fs::write(home.path("games"), "not a folder").unwrap();
    let output = home.output("--style mchess", b"a3\nc3\nfen\n");
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("not being saved").count(), 1);
    assert_in_order(&String::from_utf8_lossy(&output.stdout), &[AFTER_TWO_MOVES]);
}

#[test]
fn a_save_destroys_neither_other_data_nor_notes_added_since_the_last() {
    let home = Home::new();
    fs::write(home.path("book.epd"), "k4/5/1K3/5/4R w\n").unwrap();
    let mut game = home.converse("--style mchess");
    assert_in_order(&game.send("a3\nsave! book.epd\nsave game.pgn"), &["it holds EPD positions", "Saved game.pgn"]);
    let annotated = fs::read_to_string(home.path("game.pgn")).unwrap().replace("a3 ", "a3 {mine} ");
    fs::write(home.path("game.pgn"), &annotated).unwrap();
    assert_in_order(&game.send("c3\nsave game.pgn"), &["game.pgn exists"]);
    assert_eq!(fs::read_to_string(home.path("game.pgn")).unwrap(), annotated);
}

#[test]
fn chess_comes_back_as_chess_and_in_its_own_file_with_or_without_its_tag() {
    let home = Home::new();
    home.play("--variant chess --color black --fen startpos --movetime 1", "quit");
    assert_in_order(&home.play("--resume", "quit"), &["You have Black in chess"]);
    let path = fs::read_dir(home.path("games")).unwrap().next().unwrap().unwrap().path();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("[Variant \"chess\"]\n", "")).unwrap();
    assert_in_order(&home.play("--resume", "resign"), &["You have Black in chess"]);
    let [kept] = &home.kept_games()[..] else { panic!("the game should have one file") };
    assert_in_order(kept, &["[Result \"1-0\"]", "[Variant \"chess\"]"]);
}

#[test]
fn escape_codes_in_a_file_are_shown_and_not_obeyed() {
    let home = Home::new();
    fs::create_dir(home.path("games")).unwrap();
    for tag in ["FEN \"k4/5/5/5/4K w", "Variant \"", "PlayStyle \""] {
        fs::write(home.path("games/a.pgn"), format!("[{tag} \x1b[2J\u{9b}\"] *")).unwrap();
        let said = [home.refusal("--resume"), home.refusal("--resume games/a.pgn"), home.play("", "games")];
        assert!(said.iter().all(|text| text.contains(r"\u{1b}") && !text.contains(['\x1b', '\u{9b}'])), "{said:?}");
    }
}
