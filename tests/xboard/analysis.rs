//! `analyze`, and the commands that steer it.

use crate::engine::Engine;
use crate::{FIRST_MOVES, GARDNER, MATE_IN_ONE, answers, moves, start, thinking};

/// The score and the first move of the first line after these commands, which must restart the analysis.
fn first_line(engine: &mut Engine, commands: &str) -> (i64, String) {
    // Nothing is searched between `exit` and `analyze`, so no older line can follow the pong.
    assert_eq!(moves(&answers(engine, &format!("exit\n{commands}"))), [""; 0]);
    let lines = engine.send("analyze").read_to("");
    let (numbers, pv) = thinking(&lines).pop().unwrap();
    (numbers[1], pv[0].to_owned())
}

#[test]
fn it_follows_moves_takebacks_and_positions_without_ever_moving() {
    let mut engine = start();
    let mut lines = engine.send("sd 1\nanalyze").read_to("6 ");
    for (commands, expected) in
        [(MATE_IN_ONE, "\te1e5"), ("e1d1", "\ta5b5"), ("undo", "\te1e5"), ("e1e5", "\t(no legal move)")]
    {
        engine.send(commands);
        while !lines.last().unwrap().contains(expected) {
            lines.extend(engine.read_to(""));
        }
    }
    assert!(lines.last().unwrap().starts_with("0 -100000 "));
    lines.extend(engine.send("new").read_to("4 "));
    lines.extend(engine.finish());
    assert!(!lines.iter().any(|line| line.starts_with("move") || line.contains('{')), "{lines:?}");
}

#[test]
fn excluded_moves_stay_out_until_the_position_changes() {
    let mut engine = start();
    assert_eq!(first_line(&mut engine, &format!("force\n{MATE_IN_ONE}")), (100_001, "e1e5".to_owned()));
    assert_ne!(first_line(&mut engine, "exclude e1e5").1, "e1e5");
    assert_eq!(first_line(&mut engine, "exclude all\ninclude Re2").1, "e1e2");
    assert_eq!(first_line(&mut engine, "include all").1, "e1e5");
    assert_eq!(first_line(&mut engine, "exclude e1e5\ne1d1\nundo").1, "e1e5");
    assert_ne!(first_line(&mut engine, "exclude e1e5").1, "e1e5");
    assert_eq!(first_line(&mut engine, "force").1, "e1e5", "exit forgets them too");
    answers(&mut engine, &format!("{GARDNER}\nexclude all"));
    assert_eq!(answers(&mut engine, "."), [""; 0], "with every move excluded there is no search");
    assert_eq!(thinking(&engine.send("include e2e3").read_to("")).last().unwrap().1[0], "e2e3");
}

#[test]
fn an_analysis_that_ends_by_itself_closes_with_a_line_that_reaches_any_limit() {
    let mut engine = start();
    for (commands, score, first_word) in [
        (MATE_IN_ONE, 100_001, "e1e5"),
        ("option Tablebases=0", 100_001, "e1e5"),
        ("exclude all", 0, "(every"),
        ("e1e5", -100_000, "(no"),
        ("setboard k4/2Q2/1K3/5/5 b", 0, "(no"),
    ] {
        answers(&mut engine, &format!("exit\nforce\n{commands}"));
        let lines = engine.send("analyze").read_to("999 ");
        let (numbers, pv) = thinking(&lines).pop().unwrap();
        assert_eq!((numbers[1], numbers[3], pv[0]), (score, 999_999_999_999, first_word), "{commands}");
    }
    engine.send(GARDNER).read_to("3 ");
    assert!(thinking(&answers(&mut engine, "exit")).iter().all(|(numbers, _)| numbers[0] < 999));
}

#[test]
fn it_gives_its_status_and_a_hint_and_exit_leaves_force_mode() {
    let mut engine = start();
    engine.send("exclude a2a3\nanalyze").read_to("5 ");
    let status = engine.send(".").read_to("stat01: ").pop().unwrap();
    let numbers: Vec<u64> = status.split(' ').skip(1).map(|number| number.parse().unwrap()).collect();
    assert!(matches!(numbers[..], [_, (1..), (5..), 0, 6]), "{status}");
    let hint = engine.send("hint").read_to("Hint: ").pop().unwrap();
    assert!(FIRST_MOVES[1..].contains(&&hint["Hint: ".len()..]));
    answers(&mut engine, "exit");
    assert_eq!(answers(&mut engine, "d2d3\n."), [""; 0]);
}
