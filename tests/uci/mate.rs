//! `go mate` in the real program.

use crate::engine::Engine;

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
const CUT_SHORT: &str = "info string the mate search was cut short, complete as far as mate in ";

struct Solver(Engine);

impl Solver {
    fn at(variant: &str, fen: &str) -> Self {
        let mut solver = Self(Engine::start());
        solver.ask(&format!("setoption name UCI_Variant value {variant}\nposition fen {fen}\nisready"), "readyok");
        solver
    }

    /// Sends `commands`, and reads up to the first line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        let lines = self.0.send(commands).read_to(last);
        assert!(!has(&lines, "ERROR"), "{lines:?}");
        lines
    }

    fn go(&mut self, limits: &str) -> Vec<String> {
        self.ask(&format!("go {limits}"), "bestmove")
    }
}

fn has(lines: &[String], text: &str) -> bool {
    lines.iter().any(|line| line.contains(text))
}

/// The moves of the first line that has the given score.
fn line_scoring<'a>(lines: &'a [String], score: &str) -> Vec<&'a str> {
    let line = lines.iter().find(|line| line.contains(&format!(" score {score} ")));
    line.and_then(|line| line.split_once(" pv ")).unwrap_or_else(|| panic!("{lines:?}")).1.split(' ').collect()
}

#[test]
fn the_shortest_mate_comes_with_its_whole_line() {
    let fen = "8/8/8/4k3/8/8/1R6/R3K3 w";
    let mut engine = Solver::at("chess", fen);
    let lines = engine.ask("setoption name Tablebases value false\ngo mate 6", "bestmove");
    let moves = line_scoring(&lines, "mate 6");
    assert_eq!(moves.len(), 11);
    assert!(lines.last().unwrap().starts_with(&format!("bestmove {}", moves[0])));
    let mated = engine.ask(&format!("position fen {fen} moves {}\ngo mate 1", moves.join(" ")), "bestmove");
    assert_eq!(mated, ["info depth 0 score mate 0", "bestmove (none)"]);
}

#[test]
fn any_number_of_moves_may_be_asked_for() {
    let mut engine = Solver::at("chess", MORPHY);
    for moves in ["2", "255", "256", "99999999999999999999"] {
        assert_eq!(line_scoring(&engine.go(&format!("mate {moves}")), "mate 2")[0], "a1a6");
    }
    for moves in [0, 1] {
        let lines = engine.go(&format!("mate {moves}"));
        assert_eq!(lines[0], format!("info string there is no mate in {moves}"));
        assert!(!has(&lines, "(none)"));
    }
}

#[test]
fn multi_pv_ranks_the_mates_and_searchmoves_narrows_them() {
    let mut engine = Solver::at("hpmini", "k4/5/1K3/5/4R w");
    let lines = engine.ask("setoption name MultiPV value 2\ngo mate 3 searchmoves e1c1 e1e5", "bestmove");
    assert_eq!(line_scoring(&lines, "mate 1"), ["e1e5"]);
    assert_eq!(line_scoring(&lines, "mate 3")[0], "e1c1");
    assert!(lines[1].contains(" multipv 2 "), "{lines:?}");
}

#[test]
fn other_limits_cut_a_proof_short_and_a_move_still_comes() {
    let mut engine = Solver::at("losalamos", "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w");
    for limit in ["nodes 2000", "depth 3", "movetime 30", "wtime 100 btime 100", "nodes 0"] {
        let lines = engine.go(&format!("mate 200 {limit}"));
        assert!(has(&lines, CUT_SHORT) && !has(&lines, "there is no") && !has(&lines, "(none)"), "{lines:?}");
    }
}

#[test]
fn a_long_proof_shows_progress_and_obeys_stop() {
    let mut engine = Solver::at("hpmini", "kqbnr/ppppp/5/PPPPP/KQBNR w");
    engine.ask("go mate 200", "info string ruled out mate in ");
    assert!(!has(&engine.ask("isready", "readyok"), "bestmove"));
    assert!(has(&engine.ask("stop", "bestmove"), CUT_SHORT));
}
