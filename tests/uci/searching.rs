//! `go`, its limits, and what it reports.

use crate::engine::{Engine, run};
use crate::output::{after_prefix, best_moves, diagnostics, infos, last_info, without_timing};
use crate::{CYCLE, FIRST_MOVES, MATE_IN_ONE, MATED, STALEMATE};

/// The same answers must come from the tables and from the search.
const WITH_AND_WITHOUT_TABLES: [&str; 2] = ["", "setoption name Tablebases value false\n"];

#[test]
fn a_limit_of_zero_gives_a_legal_move_after_one_whole_iteration() {
    for limits in ["depth 0", "nodes 0", "movetime 0", "wtime 0 btime 0", "wtime -50 btime -50", "depth -1", "mate 0"] {
        let lines = run(format!("go {limits}"));
        assert!(matches!(best_moves(&lines)[..], [best] if FIRST_MOVES.contains(&best)), "{limits}: {lines:?}");
        assert!(limits == "mate 0" || last_info(&lines).number("depth") == 1, "{limits}: {lines:?}");
        assert_eq!(diagnostics(&lines), [""; 0]);
    }
}

#[test]
fn the_first_limit_reached_ends_the_search() {
    let hour = 3_600_000;
    let lines = run(format!("go wtime {hour} btime {hour} movestogo 1 movetime {hour} nodes 999999999 depth 4"));
    assert_eq!(last_info(&lines).number("depth"), 4);
    let lines = run("go searchmoves a2a3 e2e3 depth 100 nodes 3000");
    assert_eq!(last_info(&lines).number("nodes"), 3000);
    assert!(infos(&lines).iter().all(|info| ["a2a3", "e2e3"].contains(&info.moves()[0])));
    for limits in
        [format!("depth 100 wtime {hour} btime {hour} movetime 20"), format!("movetime {hour} wtime 50 btime 50")]
    {
        assert_eq!(best_moves(&run(format!("go {limits}"))).len(), 1);
    }
}

#[test]
fn a_move_time_beside_empty_clocks_is_used_in_full() {
    assert!(last_info(&run("go btime 0 wtime 0 movetime 200")).number("time") >= 180);
}

#[test]
fn huge_numbers_are_clamped() {
    let huge = "99999999999999999999";
    for tables in WITH_AND_WITHOUT_TABLES {
        for limits in [
            "depth 256",
            "mate 256",
            "wtime 500 btime 500 movestogo 256",
            &format!("depth {huge} nodes {huge} movetime {huge}"),
        ] {
            let lines = run(format!("{tables}{MATE_IN_ONE}\ngo {limits} "));
            assert_eq!((best_moves(&lines), diagnostics(&lines)), (vec!["e1e5"], vec![]), "{limits}");
        }
    }
}

#[test]
fn mate_is_found_on_a_short_clock_at_the_fifty_move_limit_and_after_a_cycle() {
    for tables in WITH_AND_WITHOUT_TABLES {
        for position in [MATE_IN_ONE, "position fen k4/5/1K3/5/4R w - - 99 80", &format!("{MATE_IN_ONE} moves {CYCLE}")]
        {
            let lines = run(format!("{tables}{position}\ngo wtime 300 btime 300"));
            assert_eq!((best_moves(&lines), last_info(&lines).score().as_str()), (vec!["e1e5"], "mate 1"));
        }
        assert_eq!(best_moves(&run(format!("{tables}{MATE_IN_ONE} moves {CYCLE} {CYCLE}\ngo depth 5"))), ["e1e5"]);
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    assert_eq!(run(format!("{MATED}\ngo depth 5")), ["info depth 0 score mate 0", "bestmove (none)"]);
    assert_eq!(run(format!("{STALEMATE}\ngo movetime 100")), ["info depth 0 score cp 0", "bestmove (none)"]);
}

#[test]
fn every_line_has_all_its_fields_and_the_last_best_one_gives_the_move() {
    let mut checker = Engine::start();
    for threads in [1, 3] {
        let lines =
            run(format!("setoption name Threads value {threads}\nsetoption name MultiPV value 3\ngo nodes 30000"));
        for info in infos(&lines) {
            for field in ["depth", "seldepth", "multipv", "nodes", "nps", "hashfull", "tbhits", "time"] {
                assert!(info.number(field) >= 0);
            }
            let replayed =
                checker.send(format!("position startpos moves {}\nisready", info.moves().join(" "))).read_to("readyok");
            assert_eq!(replayed, ["readyok"]);
        }
        let last = &infos(&lines)[infos(&lines).len() - 3..];
        assert_eq!(last.iter().map(|info| info.number("multipv")).collect::<Vec<_>>(), [1, 2, 3]);
        assert!(last.is_sorted_by_key(|info| -info.number("cp")) && last[0].moves()[0] != last[1].moves()[0]);
        assert_eq!(lines.last().unwrap(), &format!("bestmove {} ponder {}", last[0].moves()[0], last[0].moves()[1]));
    }
}

#[test]
fn searches_repeat_after_a_new_game() {
    for limit in ["depth 11", "nodes 20000"] {
        let fresh = without_timing(&run(format!("go {limit}")));
        let mut engine = Engine::start();
        engine.send("position startpos moves b2b3\ngo depth 9\nposition startpos").read_to("bestmove");
        assert_eq!(without_timing(&engine.send(format!("ucinewgame\ngo {limit}")).finish()), fresh);
    }
}

#[test]
fn a_bad_go_gets_one_diagnostic_and_one_move() {
    for arguments in ["depth abc", "movetime", "fast please", "searchmoves e2e5 a1a5 depth 2"] {
        let lines = run(format!("go {arguments}"));
        assert_eq!((diagnostics(&lines).len(), best_moves(&lines).len()), (1, 1), "{arguments}");
    }
}

#[test]
fn perft_lists_each_move_and_can_be_stopped() {
    let lines = run("go perft 4");
    let counts: Vec<u64> =
        FIRST_MOVES.map(|first| after_prefix(&lines, &format!("{first}: "))[0].parse().unwrap()).into();
    assert_eq!((counts.iter().sum::<u64>(), lines.last().unwrap().as_str()), (4775, "Nodes searched: 4775"));
    let stopped = run("go perft 200\nstop");
    assert!(stopped[0].contains("perft was stopped") && stopped.last().unwrap() == "Nodes searched: 0", "{stopped:?}");
}

#[test]
fn chances_are_shown_on_request_and_make_a_whole() {
    assert!(!last_info(&run("go depth 3")).0.contains("wdl"));
    let chances = |position: &str| -> Vec<u32> {
        let lines = run(format!("setoption name UCI_ShowWDL value true\n{position}\ngo depth 6"));
        last_info(&lines).words_after("wdl")[..3].iter().map(|number| number.parse().unwrap()).collect()
    };
    let at_start = chances("position startpos");
    assert!(at_start.iter().sum::<u32>() == 1000 && at_start[1] > at_start[0].max(at_start[2]), "{at_start:?}");
    assert!(chances("position fen k1bnr/ppppp/5/PPPPP/KQBNR w")[0] > 900);
    assert_eq!(chances(MATE_IN_ONE), [1000, 0, 0]);
    assert_eq!(chances("position fen k1r2/5/5/5/3RK w"), [0, 1000, 0]);
}

#[test]
fn several_threads_end_their_search_however_it_is_limited() {
    let mut engine = Engine::start();
    for threads in [2, 16, 1, 3] {
        engine.send(format!("setoption name Threads value {threads}"));
        for (go, then) in [
            ("depth 1", ""),
            ("depth 10", ""),
            ("nodes 20000", ""),
            ("movetime 5", ""),
            ("wtime 50 btime 50", ""),
            ("infinite", "stop"),
            ("ponder wtime 50 btime 50", "ponderhit"),
        ] {
            engine.send(format!("go {go} searchmoves a2a3 e2e3"));
            if !then.is_empty() {
                engine.read_to("info depth 10");
                engine.send(then);
            }
            let best = engine.read_to("bestmove").pop().unwrap();
            assert!(best.starts_with("bestmove a2a3") || best.starts_with("bestmove e2e3"), "{threads}, {go}: {best}");
        }
    }
    engine.send("go infinite").read_to("info depth 10");
    engine.send("quit").wait_for_exit();
}
