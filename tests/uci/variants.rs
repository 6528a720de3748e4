//! A user's own variant, through the protocols and every command.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::engine::{program, run};

/// The example of the manual.
fn club() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let page = include_str!("../../docs/variants.md");
    let sections = page.split("```ini").skip(1).map(|text| text.split("```").next().unwrap());
    fs::write(folder.path().join("club.ini"), String::from_iter(sections)).unwrap();
    folder
}

/// The exit code, and all that the command printed.
fn command(folder: &Path, arguments: &str, input: &str) -> (i32, String) {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    let mut program = program();
    program.current_dir(folder).env("PENTACHESS_GAMES", folder.join("games")).args(arguments.split(' '));
    let output = program.stdin(stdin).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn succeeds(folder: &Path, arguments: &str, input: &str) -> String {
    let (code, text) = command(folder, arguments, input);
    assert_eq!(code, 0, "{arguments}: {text}");
    text
}

#[test]
fn a_gui_loads_a_file_and_a_wrong_one_changes_nothing() {
    let folder = club();
    fs::write(folder.path().join("wrong.ini"), "[club:gardner]\nnMoveRule = many").unwrap();
    let script = "setoption name VariantPath value club.ini\nuci\nsetoption name UCI_Variant value Club\n\
        setoption name VariantPath value wrong.ini\nsetoption name UCI_Variant value club\nposition startpos moves a2a4\nstatus\n\
        setoption name UCI_Variant value chess\nposition fen k4/5/5/5/5/4K w";
    let said = succeeds(folder.path(), "--variant gardner", script);
    for part in [
        " var concordia var club var regicide var blitz\n",
        "info string variant club files 5 ranks 6 pocket 0 template fairy startpos rnbqk/ppppp/5/5/PPPPP/KQBNR w - - 0 1\n",
        "ERROR: VariantPath keeps its value: in wrong.ini, line 2: nMoveRule = many is not a whole number",
        r#""variant":"club","files":5,"ranks":6,"fen":"rnbqk/ppppp/P4/5/1PPPP/KQBNR b - - 0 1""#,
        "set UCI_Variant to 5x6chess, petty, chessattack, nthu or club\n",
    ] {
        assert!(said.contains(part), "{part}\n{said}");
    }
}

#[test]
fn a_game_ends_when_the_king_is_taken() {
    let said = run(
        "setoption name UCI_Variant value nthu\nposition fen k4/1P3/5/5/5/4K w moves b5a6\nstatus\neval\ngo depth 3",
    );
    let status: Value = serde_json::from_str(&said[1]).unwrap();
    assert_eq!(
        (&status["fen"], &status["outcome"]["reason"]),
        (&"Q4/5/5/5/5/4K b - - 0 1".into(), &"king captured".into())
    );
    assert_eq!(
        said[2..],
        ["Evaluation: none, as the king is captured", "info depth 0 score mate 0", "bestmove (none)"]
    );
}

#[test]
fn xboard_learns_the_board_and_the_result() {
    let script = "xboard\noption VariantPath=club.ini\nvariant regicide\nsetboard k4/5/5/5/R3K w\nsd 2\ngo";
    let said = succeeds(club().path(), "--variant gardner", script);
    assert!(said.contains(",club,regicide,blitz\"\nsetup (PNBRQKpnbrqk) 5x5+0_fairy "), "{said}");
    assert!(said.ends_with("move a1a5\n1-0 {White wins: king captured}\n"), "{said}");
}

#[test]
fn a_saved_game_and_a_book_open_without_the_file() {
    let folder = club();
    let folder = folder.path();
    let flags = "--variant-path club.ini --variant club";
    let said = succeeds(folder, &format!("play {flags} --skill 0"), "a5\nO-O\na4\nsave game.pgn\n");
    assert!(said.contains("no castling in this variant") && said.contains("I play"), "{said}");
    assert!(
        said.contains("The rules: 5x6; double step") && said.contains("   +---------------+\n 6 | r  n  b  q  k |\n"),
        "{said}"
    );
    succeeds(folder, &format!("openings {flags} -n 2 --nodes 200 --format pgn -o book.pgn"), "");
    assert!(succeeds(folder, &format!("puzzles {flags} -n 1 --nodes 5000"), "").contains(" bm "));
    fs::remove_file(folder.join("club.ini")).unwrap();
    assert!(succeeds(folder, "play --resume", "").contains("in club against"));
    for file in ["game.pgn", "book.pgn"] {
        assert!(succeeds(folder, &format!("analyse {file} --nodes 200"), "").contains(r#""variant":"club""#));
    }
}

#[test]
fn a_network_serves_only_the_rules_that_it_learnt() {
    let folder = club();
    let folder = folder.path();
    for variant in ["club", "blitz"] {
        succeeds(
            folder,
            &format!("datagen --variant-path club.ini --variant {variant} --games 30 --nodes 50 -o {variant}.games"),
            "",
        );
    }
    let (code, refusal) = command(folder, "train club.games blitz.games -o both.pcnn", "");
    assert!(code == 1 && refusal.contains("by the rules of blitz"), "{refusal}");
    succeeds(folder, "train club.games -o club.pcnn --hidden 32 --epochs 1", "");
    for (variant, is_served) in [("club", true), ("5x6chess", false)] {
        let flags = format!("--variant-path club.ini --variant {variant}");
        let [with, without] = ["setoption name EvalFile value club.pcnn\n", ""]
            .map(|setup| succeeds(folder, &flags, &format!("{setup}position startpos moves b2b3\neval")));
        assert_eq!(with != without, is_served, "{with}");
        let (code, said) = command(folder, &format!("play {flags} --network club.pcnn --movetime 1"), "b3\n");
        assert_eq!((code == 0, said.contains("by the rules of club")), (is_served, !is_served), "{said}");
    }
    let [with, without] = [" --network club.pcnn", ""].map(|flag| {
        fs::write(folder.join("game.pgn"), "1. b3 c4 2. c3 d4 *").unwrap();
        let play = format!("play --variant-path club.ini --variant club --resume game.pgn{flag}");
        String::from_iter(succeeds(folder, &play, "review\n").lines().filter(|line| line.contains('%')))
    });
    assert_ne!(with, without);
}

#[test]
fn only_gardners_rules_get_its_tables_and_a_ply_limit_rules_out_the_solver() {
    let folder = club();
    let (fen, flags) = ("k4/5/2K2/5/4R w", "--variant-path club.ini --variant");
    for (variant, works) in [("mallett", [true, true]), ("blitz", [false, false]), ("regicide", [false, true])] {
        for (job, has_them) in ["tables probe", "solve"].into_iter().zip(works) {
            assert_eq!(
                command(folder.path(), &format!("{job} {flags} {variant} {fen}"), "").0 == 0,
                has_them,
                "{job} {variant}"
            );
        }
    }
}

#[test]
fn the_list_of_variants_gives_their_rules_and_definitions() {
    let folder = club();
    let list = succeeds(folder.path(), "variants --variant-path club.ini", "");
    assert!(list.contains(
        "5x6; double step and en passant; no castling; pawns promote only to a queen; a side with no move loses\n"
    ));
    assert!(succeeds(folder.path(), "variants nthu", "").contains("plyLimitMaterial = p:2 n:7 b:8 r:6 q:20\n"));
    assert_eq!(command(folder.path(), "play --variant club", "").0, 2);
}
