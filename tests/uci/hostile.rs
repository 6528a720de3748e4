//! No input makes the program panic or hang.

#[path = "../common/arbitrary.rs"]
mod arbitrary;

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::Value;

use crate::engine::{Engine, run};
use crate::output::{after_prefix, best_moves, diagnostics};
use crate::{CYCLE, MATE_IN_ONE};

/// Sets a position and searches it. The move must be one that `status` lists, if it lists any.
fn check_search(engine: &mut Engine, position: &str, go: &str) {
    let status: Value =
        serde_json::from_str(engine.send(format!("{position}\nstatus")).read_to("{").last().unwrap()).unwrap();
    let legal: Vec<&str> =
        status["legal_moves"].as_array().unwrap().iter().filter_map(|legal| legal["uci"].as_str()).collect();
    let expected = if status["position_rejected"] == true || legal.is_empty() { vec!["(none)"] } else { legal };
    let lines = engine.send(go).read_to("bestmove");
    assert!(expected.contains(&best_moves(&lines)[0]), "{position}: {lines:?}");
}

proptest! {
    #![proptest_config(arbitrary::seeded(40))]

    #[test]
    fn every_go_in_any_script_gets_one_answer(commands in vec(arbitrary::command(), 0..40)) {
        // A count needs a position, and is refused unless its first `perft` has a number.
        let is_count = |command: &String| command.starts_with("go ") && command.contains("perft");
        let has_depth = |command: &&String| {
            let mut after_perft = command.split_whitespace().skip_while(|&word| word != "perft").skip(1);
            after_perft.next().is_some_and(|word| word.parse::<f64>().is_ok())
        };
        let prepared = |command| format!("{}{command}\n", if is_count(command) { "position startpos\n" } else { "" });
        let lines = run(commands.iter().map(prepared).collect::<String>() + "stop");
        let searches = commands.iter().filter(|command| command.starts_with("go ") && !is_count(command));
        let counts = commands.iter().filter(|command| is_count(command)).filter(has_depth);
        prop_assert_eq!(best_moves(&lines).len(), searches.count(), "{:#?}", lines);
        prop_assert_eq!(after_prefix(&lines, "Nodes searched").len(), counts.count(), "{:#?}", lines);
    }

    #[test]
    fn any_bytes_leave_the_engine_running(bytes in vec(any::<u8>(), 0..3000)) {
        let lines = run([&bytes[..], b"\nstop\nisready"].concat());
        prop_assert_eq!(lines.last().map(String::as_str), Some("readyok"));
    }

    #[test]
    fn any_board_gets_a_legal_move_or_a_diagnostic(
        five in vec(arbitrary::board(5), 12), six in vec(arbitrary::board(6), 4), eight in vec(arbitrary::board(8), 4),
    ) {
        let mut engine = Engine::start();
        for (variant, fens) in [("hpmini", five), ("losalamos", six), ("chess", eight)] {
            engine.send(format!("setoption name UCI_Variant value {variant}"));
            for fen in fens {
                check_search(&mut engine, &format!("position fen {fen}"), "go nodes 1500");
            }
        }
    }
}

#[test]
fn boards_full_of_queens_are_searched_and_stopped() {
    for (variant, fen) in [
        ("hpmini", "kqqqq/qqqqq/qq1QQ/QQQQQ/QQQQK w"),
        ("chess", "kqqqqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w"),
        ("chess", "kqQqQqQq/qqqQqQqQ/QqQqQqQq/qQqQqQqQ/QqQqQqQq/qQqQqQqQ/QqQqQqQQ/qQqQqQQK w"),
        ("chess", "knQQQQQQ/nnQ4Q/QQ5Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w"),
    ] {
        let mut engine = Engine::start();
        assert_eq!(
            diagnostics(
                &engine
                    .send(format!("setoption name UCI_Variant value {variant}\nposition fen {fen}\nisready"))
                    .read_to("readyok")
            ),
            [""; 0]
        );
        for go in
            ["go depth 0", "go depth 1", "go nodes 0", "go movetime 30", "go infinite\nstop", "go mate 9 movetime 30"]
        {
            check_search(&mut engine, &format!("position fen {fen}"), go);
        }
    }
}

#[test]
fn a_game_of_two_hundred_thousand_plies_goes_on() {
    let position = format!("{MATE_IN_ONE} moves {}", format!("{CYCLE} ").repeat(50_000));
    for tables in [true, false] {
        let lines = run(format!("setoption name Tablebases value {tables}\n{position}\nd\ngo depth 10"));
        assert_eq!(after_prefix(&lines, "Fen: "), ["k4/5/1K3/5/4R w - - 200000 100001"]);
        assert_eq!(best_moves(&lines), ["e1e5"]);
    }
}
