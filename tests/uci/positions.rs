//! `position`, and the commands that show it.

use serde_json::{Value, json};

use crate::engine::{Engine, program, run};
use crate::output::{after_prefix, best_moves, diagnostics};
use crate::{CYCLE, MATE_IN_ONE, MATED, STALEMATE};

const PROMOTING: &str = "position fen k2n1/2P2/5/3P1/K4 w - - 0 1 moves";

fn fen_after(script: impl AsRef<[u8]>) -> String {
    let lines = run([script.as_ref(), b"\nd"].concat());
    assert_eq!(diagnostics(&lines), [""; 0], "{}", String::from_utf8_lossy(script.as_ref()));
    after_prefix(&lines, "Fen: ")[0].to_owned()
}

fn status_after(script: &str) -> Value {
    serde_json::from_str(run(format!("{script}\nstatus")).last().unwrap()).unwrap()
}

#[test]
fn loose_fens_are_accepted() {
    for fen in [
        "k4/5/1K3/5/4R w",
        "k4/5/1K3/5/4R w - -",
        "k4/5/1K3/5/4R w - - 0 0",
        "k4/5/1K3/5/4R w KQkq c4 0 1",
        "k4/5/1K3/5/4R[] w - - 0 1",
        "k4/5/1K3/5/4R~[-] w - - 0 1",
        "k4/5/1K3/5/4R w - - bm Re5#; c0 \"no moves needed\";",
        "\"k4/5/1K3/5/4R w - - 0 1\"",
    ] {
        for ending in ["", " moves"] {
            assert_eq!(fen_after(format!("position fen {fen}{ending}")), "k4/5/1K3/5/4R w - - 0 1");
        }
        assert_eq!(fen_after(format!("position fen {fen} moves e1e2")), "k4/5/1K3/4R/5 b - - 1 1");
    }
    assert_eq!(fen_after("position fen k4/5/1K3/5/4R w - - c0 \"open; moves e1e2"), "k4/5/1K3/4R/5 b - - 1 1");
}

#[test]
fn a_rejected_position_names_its_cause_and_is_not_searched() {
    for (arguments, cause) in [
        ("fen 5/5/5/5/4K w", "Black has no king"),
        ("fen k3k/5/5/5/4K w", "Black has 2 kings"),
        ("fen k4/5/5/5/P3K w", "pawn on a1"),
        ("fen k3R/5/5/5/4K w", "Black is in check"),
        ("fen k4/4/5/5/4K w", "too short"),
        ("fen k4/6/5/5/4K w", "too long"),
        ("fen 4k1/6/6/6/6/4K1 w", "set UCI_Variant to losalamos"),
        ("fen 4k3/8/8/8/8/8/8/4K3 w moves e1e3", "move 1 in the list, 'e1e3', is illegal"),
        ("startpos moves e2e4 e7e4", "move 2 in the list, 'e7e4', is illegal"),
        ("fen", "empty"),
        ("", "'startpos' or 'fen FEN'"),
        ("moves d2d3", "'startpos' or 'fen FEN'"),
        ("startpos d2d3", "'d2d3' follows startpos"),
        ("startpos moves d2d3 e4d3 a1a5 c2d3", "move 3 in the list, 'a1a5', is illegal"),
        ("startpos moves d2d3 banana", "move 2 in the list, 'banana', is not a move"),
        ("fen k2n1/2P2/5/5/K4 w moves c4d5", "q (queen, 5.09), r (rook, 2.05), b (bishop, 4.03), n (knight, 3.03)"),
    ] {
        let lines = run(format!("position {arguments}\ngo depth 1\n{MATE_IN_ONE}\ngo depth 1"));
        assert!(matches!(diagnostics(&lines)[..], [first, _] if first.contains(cause)), "{arguments}: {lines:?}");
        assert_eq!(best_moves(&lines), ["(none)", "e1e5"]);
    }
    assert_eq!(status_after("position fen nonsense")["position_rejected"], true);
}

#[test]
fn until_a_variant_is_chosen_a_position_of_standard_chess_selects_it() {
    let variant = |script: &str| status_after(script)["variant"].as_str().unwrap().to_owned();
    for position in ["startpos moves e2e4", "startpos moves d2d3 g8f6", "fen 4k3/8/8/8/8/8/8/4K2R w K -"] {
        let lines = run(format!("position {position}\nposition {position}\ngo depth 1"));
        assert!(matches!(after_prefix(&lines, "info string ")[..], [only] if only.ends_with("now plays chess")));
        assert_ne!(best_moves(&lines), ["(none)"]);
        assert_eq!(variant(&format!("position {position}\nucinewgame\nposition startpos")), "chess");
        assert_eq!(variant(&format!("position {position}\n{MATE_IN_ONE}\nposition startpos")), "hpmini");

        let script = format!("position {position}\ngo depth 1");
        let by_flag = Engine::from_command(program().args(["--variant", "hpmini"])).send(&script).finish();
        for lines in [by_flag, run(format!("setoption name UCI_Variant value hpmini\n{script}"))] {
            assert_eq!(best_moves(&lines), ["(none)"]);
            assert_eq!(position.starts_with("fen"), diagnostics(&lines)[0].contains("set UCI_Variant to chess"));
        }
    }
    assert_eq!([variant("position startpos"), variant("position startpos moves d2d3")], ["hpmini"; 2]);
}

#[test]
fn an_endless_go_still_gets_its_move() {
    let lines = run(format!("{MATE_IN_ONE}\ngo searchmoves {}", "e1e5 ".repeat(220_000)));
    assert_eq!((diagnostics(&lines).len(), best_moves(&lines)), (1, vec!["e1e5"]));
}

#[test]
fn moves_are_read_in_every_spelling() {
    for text in ["d2d3", "D2D3", "d2-d3", "4434", "44-34", "d3"] {
        assert_eq!(fen_after(format!("{PROMOTING} {text}")), "k2n1/2P2/3P1/5/K4 b - - 0 1");
    }
    for text in ["c4d5n", "c4d5N", "c4d5=N", "2314=3.03", "23-14(3.03)", "c4d5=3.03", "cxd5=N"] {
        assert_eq!(fen_after(format!("{PROMOTING} {text}")), "k2N1/5/5/3P1/K4 b - - 0 1");
    }
    assert_eq!(best_moves(&run(format!("{PROMOTING}\ngo depth 2 searchmoves 23-14(2.05)"))), ["c4d5r"]);
}

#[test]
fn san_is_read_with_its_letter_case() {
    let fen = "position fen 4k/5/2p2/1P3/K3B w moves";
    assert_eq!(fen_after(format!("{fen} Bxc3+ Kd5")), "3k1/5/2B2/1P3/K4 w - - 1 2");
    assert_eq!(fen_after(format!("{fen} bxc3 e5d5")), "3k1/5/2P2/5/K3B w - - 1 2");
    assert_eq!(fen_after(format!("{fen} B2b3")), "4k/5/1Pp2/5/K3B b - - 0 1", "coordinates come first");
    assert_eq!(best_moves(&run(format!("{fen}\ngo searchmoves Bxc3 DEPTH 2"))), ["e1c3"]);
}

#[test]
fn d_ends_with_the_pieces_that_give_check() {
    assert_eq!(run("d").last().unwrap(), "Checkers: ");
    assert_eq!(run("position fen k3R/5/1N3/5/4K b\nd").last().unwrap(), "Checkers: b3 e5");
}

#[test]
fn untidy_lines_run() {
    let utf16: Vec<u8> = "\u{feff}position startpos moves d2d3\r".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for script in [
        "\u{feff}position startpos moves d2d3".as_bytes(),
        b"\r\n\n# go infinite\r\nposition startpos moves d2d3\r",
        b" \tposition\tstartpos   moves  d2d3 \t",
        b"\xff\xfe\x80 position startpos moves d2d3 \xc3",
        b"joho POSITION StartPos MOVES d2d3",
        &utf16,
    ] {
        assert_eq!(fen_after(script), "kqbnr/ppppp/3P1/PPP1P/KQBNR b - - 0 1");
    }
    assert_eq!(run("joho isready\ndebug on\nregister later"), ["readyok"]);
}

#[test]
fn an_unknown_or_endless_line_gets_one_short_diagnostic() {
    for (line, cause) in [("x".repeat(100_000), "unknown command"), ("isready ".repeat(400_000), "longer than")] {
        let lines = run(format!("{line}\nisready"));
        assert!(lines.len() == 2 && lines[0].contains(cause) && lines[0].len() < 1000 && lines[1] == "readyok");
    }
}

#[test]
fn a_rejected_endless_position_is_not_replaced_by_the_one_before() {
    let lines = run(format!("{MATE_IN_ONE} moves {}\ngo depth 1", format!("{CYCLE} ").repeat(60_000)));
    assert_eq!((diagnostics(&lines).len(), best_moves(&lines)), (2, vec!["(none)"]));
}

#[test]
fn status_holds_all_that_a_gui_needs() {
    let expected = json!({
        "variant": "hpmini", "files": 5, "ranks": 5, "fen": "k3R/5/2K2/5/5 b - - 1 1", "side_to_move": "black",
        "legal_moves": [{ "uci": "a5a4", "san": "Ka4" }], "checkers": ["e5"], "outcome": null, "position_rejected": false,
    });
    assert_eq!(status_after("position fen k4/5/2K2/5/4R w moves e1e5"), expected);
    for (position, result, winner, reason) in [
        (MATED, "1-0", Some("white"), "checkmate"),
        (STALEMATE, "1/2-1/2", None, "stalemate"),
        (&format!("{MATE_IN_ONE} moves {CYCLE} {CYCLE}"), "1/2-1/2", None, "threefold repetition"),
        ("position fen k4/5/1K3/5/4R w - - 100 90", "1/2-1/2", None, "fifty-move rule"),
        ("position fen k4/5/1K3/5/4N w", "1/2-1/2", None, "insufficient material"),
    ] {
        assert_eq!(status_after(position)["outcome"], json!({ "result": result, "winner": winner, "reason": reason }));
    }
}
