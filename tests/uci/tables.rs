//! The endgame tables, as a GUI meets them.

use std::fs;

use crate::engine::{Engine, program, run};
use crate::output::{best_moves, diagnostics, infos, last_info};

const FIVE_MEN: &str = "position fen k4/5/5/NN3/N3K w";

#[test]
fn the_first_search_gives_the_exact_mate_with_its_whole_line() {
    for (variant, fen, moves) in [("hpmini", "5/1b3/5/3R1/K1k2 w", 31), ("chess", "8/8/8/5k2/8/8/1Q6/K7 w", 10)] {
        let position = format!("setoption name UCI_Variant value {variant}\nposition fen {fen}");
        let lines = run(format!("{position}\ngo movetime 20"));
        let info = last_info(&lines);
        assert_eq!((info.score(), info.moves().len()), (format!("mate {moves}"), 2 * moves - 1));
        assert!(run(format!("{position} moves {}\nstatus", info.moves().join(" ")))[1].contains("checkmate"));
    }
}

#[test]
fn every_move_is_ranked_exactly() {
    let lines = run("setoption name MultiPV value 99\nposition fen k4/5/1K3/5/4R w\ngo movetime 20");
    let scores: Vec<String> = infos(&lines).iter().map(|info| info.score()).collect();
    assert!(scores.len() == 14 && scores[0] == "mate 1" && scores[1] == "mate 2", "{scores:?}");
    assert!(infos(&lines).is_sorted_by_key(|info| info.number("mate")));
}

#[test]
fn no_mate_is_announced_that_the_fifty_move_rule_would_stop() {
    let score = |clock| last_info(&run(format!("position fen 5/5/5/3k1/K3R w - - {clock} 99\ngo depth 9"))).score();
    assert_eq!([score(81), score(82)], ["mate 10", "cp 0"]);
}

#[test]
fn go_mate_is_answered_from_the_tables() {
    let answer = |moves| run(format!("position fen 5/1b3/5/3R1/K1k2 w\ngo mate {moves}"));
    assert_eq!(last_info(&answer(31)).score(), "mate 31");
    assert_eq!(answer(30)[0], "info string there is no mate in 30");
}

#[test]
fn the_search_probes_unless_told_not_to() {
    let hits = |on| {
        let script = format!("setoption name Tablebases value {on}\nposition fen k1r2/p4/5/4P/2R1K w\ngo depth 8");
        last_info(&run(script)).number("tbhits")
    };
    assert!(hits(true) > 0 && hits(false) == 0);
}

#[test]
fn generated_tables_are_found_and_a_damaged_one_is_named() {
    let home = tempfile::tempdir().unwrap();
    let at_home = || {
        let mut command = program();
        command.env("PENTACHESS_TABLES", home.path().join("tables"));
        command
    };
    let folder = home.path().join("my tables");
    let by_option = format!("setoption name TablebasePath value {}\n{FIVE_MEN}\ngo depth 1", folder.display());
    assert!(program().args(["tables", "generate", "KNNNK", "--path"]).arg(&folder).output().unwrap().status.success());
    let exact = last_info(&run(&by_option)).score();
    assert!(exact.starts_with("mate") && last_info(&run(format!("{FIVE_MEN}\ngo depth 1"))).score().starts_with("cp"));
    assert_eq!(last_info(&run(format!("setoption name TablebaseCache value 1\n{by_option}"))).score(), exact);

    assert!(at_home().args(["tables", "generate", "KNNNK"]).output().unwrap().status.success());
    let lines = Engine::from_command(&mut at_home()).send(format!("{FIVE_MEN}\ngo depth 1")).finish();
    assert_eq!(last_info(&lines).score(), exact);

    let file = folder.join("KNNNK.ptb");
    let mut bytes = fs::read(&file).unwrap();
    let middle = bytes.len() / 2;
    // A probe checks only the blocks that it reads.
    bytes[middle / 10..].iter_mut().step_by(16).for_each(|byte| *byte ^= 1);
    for contents in [&bytes[..], &bytes[..middle], b"something else"] {
        fs::write(&file, contents).unwrap();
        let lines = run(&by_option);
        assert!(matches!(diagnostics(&lines)[..], [only] if only.contains("KNNNK.ptb")), "{lines:?}");
        assert!(last_info(&lines).score().starts_with("cp") && best_moves(&lines) != ["(none)"]);
    }
}
