//! Commands that arrive during a search, and the ways in which a session ends.

use std::io::Write;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::engine::{Engine, program, run};
use crate::output::{best_moves, last_info};
use crate::{FIRST_MOVES, MATE_IN_ONE, MATED};

const ENDLESS: &str = "go movetime 3600000";

/// Checks that no move comes in a while, and that the engine still answers.
fn assert_holds_its_move(engine: &mut Engine) {
    sleep(Duration::from_millis(100));
    assert_eq!(best_moves(&engine.send("isready").read_to("readyok")), [""; 0]);
}

#[test]
fn infinite_and_ponder_hold_even_a_mate_until_told() {
    for (position, best) in [(MATE_IN_ONE, "e1e5"), (MATED, "(none)")] {
        for (go, release) in [
            ("infinite", "stop"),
            ("infinite depth 1", "stop"),
            ("ponder", "stop"),
            ("ponder wtime 99 btime 99", "ponderhit"),
        ] {
            let mut engine = Engine::start();
            assert_holds_its_move(engine.send(format!("{position}\ngo {go}")));
            assert_eq!(best_moves(&engine.send(release).read_to("bestmove")), [best]);
            assert_eq!(engine.finish(), [""; 0]);
        }
    }
}

#[test]
fn the_clock_runs_from_ponderhit() {
    let mut engine = Engine::start();
    engine.send("go ponder movetime 150 wtime 90000 btime 90000").read_to("info");
    sleep(Duration::from_millis(200));
    assert_holds_its_move(&mut engine);
    assert!(last_info(&engine.send("ponderhit").read_to("bestmove")).number("time") >= 300 + 130);
}

#[test]
fn stop_forces_a_legal_move_and_leaves_the_next_search_alone() {
    let mut engine = Engine::start();
    for go in ["go infinite", "go", ENDLESS, "go depth 100", "go mate 50"].repeat(10) {
        let lines = engine.send(format!("{go}\nstop\nisready")).read_to("readyok");
        assert!(matches!(best_moves(&lines)[..], [best] if FIRST_MOVES.contains(&best)), "{lines:?}");
    }
    assert_eq!(engine.send("stop\nponderhit\nisready").read_to("readyok"), ["readyok"]);
    assert_eq!(last_info(&engine.send("stop\ngo depth 8").finish()).number("depth"), 8);
}

#[test]
fn isready_and_looking_leave_a_search_running() {
    let mut engine = Engine::start();
    engine.send("go infinite\nd").read_to("Fen: ");
    assert_holds_its_move(&mut engine);
    engine.send(format!("stop\n{ENDLESS}")).read_to("bestmove");
    assert_holds_its_move(engine.send("position startpos"));
    assert_eq!(best_moves(&engine.send("stop").finish()).len(), 1);
}

#[test]
fn commands_wait_behind_a_bounded_search() {
    let script =
        format!("go depth 12\nucinewgame\nsetoption name Hash value 2\ngo nodes 9000\n{MATE_IN_ONE}\ngo depth 3");
    let mut engine = Engine::start();
    assert_eq!(last_info(&engine.send(script).read_to("bestmove")).number("depth"), 12);
    assert_eq!(last_info(&engine.read_to("bestmove")).number("nodes"), 9000);
    assert_eq!(best_moves(&engine.finish()), ["e1e5"]);
}

#[test]
fn an_unbounded_search_gives_way() {
    for go in ["go infinite", "go", "go ponder wtime 1000 btime 1000"] {
        for command in ["go depth 1", "position startpos", "setoption name Threads value 2", "ucinewgame"] {
            Engine::start().send(format!("{go}\n{command}")).read_to("bestmove");
        }
        assert_eq!(best_moves(&run(go)).len(), 1);
    }
}

#[test]
fn stop_and_quit_are_read_behind_waiting_commands() {
    let script = format!("{ENDLESS}\nposition startpos\n{ENDLESS}\nucinewgame\n{ENDLESS}");
    assert_eq!(best_moves(&run(format!("{script}\nstop"))).len(), 3);
    assert_eq!(best_moves(&Engine::start().send(format!("{script}\nquit")).wait_for_exit()).len(), 1);
}

#[test]
fn a_long_script_gets_every_answer() {
    let padding = "isready\n".repeat(12_000);
    let lines =
        run(format!("go depth 14\nsetoption name UCI_Variant value gardner\n{padding}{}", "go depth 1\n".repeat(300)));
    assert_eq!((lines.iter().filter(|line| *line == "readyok").count(), best_moves(&lines).len()), (12_000, 301));
    let first = |prefix| lines.iter().position(|line| line.starts_with(prefix));
    assert!(first("info string variant gardner") < first("readyok"));
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    for script in ["uci", "go infinite", "go perft 7", ENDLESS] {
        let mut process =
            program().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(process.stdout.take());
        // The input stays open, so only the closed output can end the program.
        let mut input = process.stdin.take().unwrap();
        while writeln!(input, "{script}").is_ok() {
            sleep(Duration::from_millis(20));
        }
        let output = process.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
