use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Run, program, run};

const MATE_IN_ONE: &str = "k4/5/1K3/5/4R w - - 0 1";

fn analyse(input: impl AsRef<[u8]>) -> Run {
    run(&["analyse", "--depth", "4"], input)
}

fn column(output: &Run, pointer: &str) -> Value {
    output.json().iter().map(|json| json.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn version_one_of_the_output_stays_as_it_is() {
    let input = "k4/5/1K3/5/4R w - - id \"a \\ b\";\nk3R/5/1K3/5/5 b\nk4/2Q2/1K3/5/5 b\nk4/5/5/5 w";
    assert_eq!(
        run(&["analyse", "--depth", "1"], input).stdout,
        // The wording of an error is no part of the format.
        include_str!("samples/version1.jsonl")
            .replace('\r', "")
            .replace("; a board has 5, 6 or 8, separated by '/'", " of 5 squares, and no variant has that shape")
    );
}

#[test]
fn a_bad_record_is_reported_with_its_line_and_the_rest_go_on() {
    let output = analyse(format!("{MATE_IN_ONE}\n\nk4/5/5/5/5 w\nk5/6/1K4/6/6/5R w\n"));
    assert_eq!(column(&output, "/line"), json!([1, 3, 4]));
    assert_eq!(column(&output, "/move"), json!(["e1e5", null, "f1f6"]));
    assert!(output.stderr.contains("standard input, line 3: White has no king"), "{}", output.stderr);
    assert!(!output.succeeded);
}

#[test]
fn escape_codes_from_a_file_reach_no_terminal() {
    let output = analyse(format!("{MATE_IN_ONE} id \"\u{9b}2J\";\nk4/5/\x1b[2J/5/4R w\n"));
    assert_eq!(column(&output, "/id"), json!(["\u{9b}2J", null]));
    assert!(!(output.stdout + &output.stderr).contains(['\x1b', '\u{9b}']));
}

#[test]
fn a_game_shows_what_each_move_cost() {
    let output = analyse(format!("1. Qe5 *\n\n[FEN \"{MATE_IN_ONE}\"]\n1. Ra1+ Kb5 2. Ra5+ Kxa5 1/2-1/2"));
    assert_eq!(column(&output, "/game"), json!([null, 2, 2, 2, 2, 2]));
    assert_eq!(column(&output, "/ply"), json!([null, 0, 1, 2, 3, 4]));
    assert_eq!(column(&output, "/played/san"), json!([null, "Ra1+", "Kb5", "Ra5+", "Kxa5", null]));
    let lines = output.json();
    assert_eq!(lines[1]["san"], "Re5#");
    assert_eq!((&lines[2]["played"]["cost"], &lines[4]["played"]["cost"]), (&json!(0), &json!(0)));
    assert_eq!(lines[3]["played"]["score"], json!({ "cp": 0 }));
    assert!(lines[3]["played"]["cost"].as_i64().unwrap() > 300, "{}", lines[3]);
    assert_eq!(lines[5]["outcome"]["reason"], "insufficient material");
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let text = include_str!("samples/annotated.pgn");
    let clean = analyse(text);
    assert!(clean.succeeded, "{}", clean.stderr);
    let moves = json!(["d2d3", "c4d3", "c2d3", "e4e3", null, "e2e4", "e7e5", "g1f3", null]);
    assert_eq!(column(&clean, "/played/move"), moves);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    for saved in [windows.into_bytes(), utf16, latin1, text.replace('\n', "\r").into_bytes()] {
        assert_eq!(analyse(saved).stdout, clean.stdout);
    }
}

#[test]
fn names_and_comments_come_out_as_they_went_in() {
    let game = b"[White \"M\xfcller\"]\n[Black \"M\xf6ller\"]\n1. e4 (1. d4 -- 2. d5 {threat} Ke2 {tr\xe8s mal}) * {last word}";
    let output = run(&["analyse", "--depth", "1", "--format", "pgn"], game);
    let text = output.stdout.replace('\n', " ");
    for part in ["\"Müller\"", "\"Möller\"", "(1. d4 -- 2. d5 {threat 'Ke2' is illegal: Ke2 (très mal)})", "last word"]
    {
        assert!(output.succeeded && text.contains(part), "{part} is not in {text}");
    }
    assert!(output.stderr.starts_with("warning: standard input, line 3: 'Ke2' is illegal"), "{}", output.stderr);
}

#[test]
fn the_variant_comes_from_the_whole_file_or_the_flag_is_named_once() {
    let output = analyse("1. d3 *\n1. Na3 Nc3 2. Nb1 *");
    assert_eq!((column(&output, "/variant"), output.stderr.as_str()), (json!(vec!["gardner"; 6]), ""));
    let output = analyse("1. d3 exd3 *\n1. b3 cxb3 *");
    assert_eq!(output.stderr.matches("could be gardner; add a Variant tag, or give --variant").count(), 1);
    assert_eq!(column(&analyse("position startpos moves e2e4"), "/variant"), json!(["chess", "chess"]));
}

#[test]
fn options_reach_the_engine() {
    let output = run(&["analyse", "--depth", "3", "--variant", "gardner", "--option", "multipv=3"], MATE_IN_ONE);
    let [json] = output.json().try_into().unwrap();
    assert_eq!((&json["variant"], &json["move"]), (&json!("gardner"), &json!("e1e5")));
    assert_eq!(json["alternatives"].as_array().unwrap().len(), 2);
}

#[test]
fn mistakes_name_their_cause() {
    for (arguments, input, cause) in [
        (&["analyse", "no such file.pgn"][..], "", "cannot read no such file.pgn"),
        (&["analyse"], "\n", "holds no position or game"),
        (&["analyse"], "PK\x03\x04\0", "not a text file"),
        (&["analyse", "--option", "Hush=1"], MATE_IN_ONE, "Hush"),
        (&["analyse", "--option", "UCI_Variant=chess"], MATE_IN_ONE, "--variant"),
    ] {
        let output = run(arguments, input);
        assert!(!output.succeeded && output.stdout.is_empty() && output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn each_answer_comes_before_the_next_line_and_a_closed_output_ends_it_quietly() {
    let mut command = program();
    command.args(["analyse", "--depth", "2"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{MATE_IN_ONE}").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer.contains("Re5#"), "{answer}");
    writeln!(input, "{MATE_IN_ONE}").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn threads_change_nothing_but_the_time() {
    let input = format!("{}\n1. Qe5 *\n\n1. d3 cxd3 2. cxd3 e3 *", include_str!("samples/annotated.pgn"));
    let [one, three] = ["1", "3"].map(|threads| run(&["analyse", "--nodes", "3000", "--threads", threads], &input));
    assert_eq!((one.json().len(), &one.stdout, &one.stderr), (15, &three.stdout, &three.stderr));
    assert!(run(&["analyse", "--threads", "60000"], MATE_IN_ONE).stderr.contains("60000 threads cannot be started"));
}

#[test]
fn wdl_is_given_on_request_and_an_unresolved_score_says_so() {
    let input = format!("{MATE_IN_ONE}\nk3R/5/1K3/5/5 b\nk4/5/5/5/K1N2 w");
    let output = run(&["analyse", "--depth", "2", "--option", "UCI_ShowWDL=true"], input);
    assert_eq!(column(&output, "/wdl"), json!([[1000, 0, 0], [0, 0, 1000], [0, 1000, 0]]));
    let output = run(&["analyse", "--nodes", "200000"], "8/8/5k2/2K1R3/2pp4/8/2p5/8 b");
    assert_eq!(column(&output, "/bound"), json!(["lowerbound"]));
}

#[test]
fn moves_are_judged_by_the_chances_that_they_lose() {
    let output = analyse(format!("[FEN \"{MATE_IN_ONE}\"]\n1. Ra1+ Kb5 2. Ra5+ Kxa5 1/2-1/2"));
    assert_eq!(column(&output, "/chances"), json!([1.0, 0.0, 1.0, 0.5, 0.5]));
    assert_eq!(column(&output, "/played/chances_lost"), json!([0.0, 0.0, 0.5, 0.0, null]));
    assert_eq!(column(&output, "/played/judgement"), json!([null, null, "blunder", null, null]));
    assert_eq!(output.json()[0]["pv_san"], json!(["Re5#"]));
}

#[test]
fn an_annotated_game_keeps_what_it_had_and_gains_nothing_from_a_second_pass() {
    let annotate = |input: &str| run(&["analyse", "--depth", "4", "--format", "pgn"], input).stdout;
    let text = annotate(&format!(
        "[White \"Ours\"]\n[FEN \"{MATE_IN_ONE}\"]\n1. Ra1+! (1. Re5#) Kb5 {{forced}} 2. Ra5+ Kxa5 1/2-1/2"
    ));
    let pgn = pentachess::PgnGame::parse_all(&text, None).next().unwrap().unwrap();
    assert_eq!((pgn.tag("White"), pgn.glyphs(0), pgn.variations(0).len()), (Some("Ours"), &[1][..], 1));
    assert!(pgn.preface.starts_with("White: 0 inaccuracies, 0 mistakes, 1 blunder;"), "{text}");
    assert!(pgn.comments[1].starts_with("forced [%eval #"), "{text}");
    assert!(
        pgn.comments[2].starts_with("[%eval 0.00] A blunder: the chances fall from 100% to 50%. Better was R"),
        "{text}"
    );
    assert_eq!(pgn.glyphs(2), [4]);
    assert_eq!(pgn.variations(2)[0].game.outcome().unwrap().result(), "1-0");
    assert_eq!(annotate(&text), text);
    assert!(annotate(MATE_IN_ONE).ends_with("{[%eval #1]} 1. Re5# 1-0\n\n"));
}

#[test]
fn players_are_named_and_their_own_mistakes_totalled() {
    let game = |white: &str, black: &str, comment: &str| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[FEN \"{MATE_IN_ONE}\"]\n1. Ra1+ Kb5 2. Ra5+ {comment} Kxa5 *\n"
        )
    };
    let games = [game("Ann", "Bo", ""), game("Ann", "?", ""), game("Bo", "Ann", "{book}")].concat();
    assert_eq!(column(&analyse(&games), "/player").as_array().unwrap()[..2], ["Ann", "Bo"]);
    let table = run(&["analyse", "--depth", "4", "--format", "summary"], games).stdout;
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    assert_eq!(rows, ["Black 1 2 0 0 0 0.0%", "Bo 2 3 0 0 0 0.0%", "Ann 3 6 0 0 2 16.7%"]);
    assert!(run(&["analyse", "--format", "summary"], MATE_IN_ONE).stderr.contains("a summary needs games"));
}
