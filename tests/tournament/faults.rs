//! Engines that misbehave lose the game, and leave no process behind. Those that must be waited for
//! are tested on a simulated clock, in `src/tools/tournament/engine/tests.rs`.

use crate::scene::Scene;

/// The faulty engine plays Black and then White. Each game must be lost for `reason`, where `SIDE` is its colour.
fn loses_both_games(settings: &str, termination: &str, reason: &str) {
    let scene = Scene::new();
    let engines = format!("MOCK name=Good depth=1 MOCK name=Bad restart=on option.Child {settings}");
    let run = scene.run(&format!("match -variant gardner {engines} -rounds 2 -recover -pgnout games.pgn"));
    let [as_black, as_white] = ["Black", "White"].map(|side| reason.replace("SIDE", side));
    run.ends_with(0)
        .says(&format!("Finished game 1 (Good vs Bad): 1-0 {{{as_black}"))
        .says(&format!("Finished game 2 (Bad vs Good): 0-1 {{{as_white}"));
    assert_eq!(scene.tags("games.pgn", "Termination"), [termination; 2]);
    assert!(scene.tags("games.pgn", "TerminationDetails")[0].replace('\\', "").starts_with(&as_black));
    assert!(scene.read("games.pgn").is_ascii());
    scene.run("report games.pgn").ends_with(0).says("Score of Good vs Bad: 2 - 0 - 0");
}

#[test]
fn a_crash() {
    let reason = if cfg!(unix) { "SIDE disconnects: exit status: 3" } else { "SIDE disconnects" };
    loses_both_games("option.Fault=crash depth=1", "abandoned", reason);
}

#[test]
fn a_flood_of_lines() {
    loses_both_games("option.Fault=flood tc=600", "rules infraction", "SIDE floods its output: an answer of over 16");
}

#[test]
fn a_line_without_end() {
    loses_both_games("option.Fault=endless-line depth=1", "rules infraction", "SIDE floods its output: a line of");
}

#[test]
fn an_overstep() {
    loses_both_games("option.Fault=late tc=0.001", "time forfeit", "SIDE loses on time: ");
}

#[test]
fn an_illegal_move() {
    for (fault, text) in [("illegal", "e1e5"), ("null", "0000"), ("garbage", "}?\"1-0")] {
        let reason = format!("SIDE makes an illegal move: {text}");
        loses_both_games(&format!("option.Fault={fault} tc=600"), "illegal move", &reason);
    }
}

#[test]
fn an_overstep_against_a_bare_king_is_a_draw() {
    let scene = Scene::new();
    scene.write("book.epd", "4k/5/5/5/KR3 w");
    let line = "match -variant gardner MOCK option.Fault=late st=0.001 timemargin=0 MOCK depth=1 -openings file=book.epd -pgnout x";
    scene.run(line).ends_with(0).says("1/2-1/2 {Draw by timeout: Black cannot mate}");
    assert_eq!(scene.tags("x", "Termination"), ["time forfeit"]);
}

#[test]
fn an_engines_escape_codes_do_not_reach_the_terminal() {
    let run = Scene::new().run("match -variant gardner MOCK option.Fault=garbage MOCK -each depth=1 -debug");
    assert!(!run.ends_with(0).says("bestmove }").out.contains('\u{1b}'));
}

#[test]
fn a_crash_stops_the_match_unless_it_may_recover() {
    let (scene, line) = (Scene::new(), "match -variant gardner MOCK MOCK option.Fault=crash option.FaultyGame=2");
    let stopped = scene.run(&format!("{line} -each tc=600 -rounds 5")).ends_with(1).says("add -recover");
    assert!(stopped.summary().starts_with("Score of Mock vs Mock #2: 1 - 0 - 1"));
    scene.run(&format!("{line} -each tc=600 -rounds 5 -recover")).ends_with(0).says(": 2 - 0 - 3  [0.700] 5");
}

#[test]
fn harmless_oddities_lose_nothing() {
    let line = "match -variant gardner MOCK option.Fault=echo MOCK option.Fault=immortal -each tc=600";
    Scene::new().run(line).ends_with(0).says("1/2-1/2 {Draw by 3-fold repetition}");
}

#[test]
fn an_engine_that_cannot_play_is_refused_before_the_first_game() {
    let scene = Scene::new();
    for (flags, message) in [
        ("-variant hpmini SELF MOCK name=B", "engine 'B' does not play hpmini"),
        ("MOCK -engine cmd=./missing", "engine './missing' cannot be started"),
        ("MOCK MOCK dir=missing", "dir=missing is not a folder"),
        ("MOCK SELF name=B arg=--no-such-flag", "engine 'B' disconnects"),
    ] {
        let run = scene.run(&format!("match {flags} -each tc=600 -pgnout games.pgn")).ends_with(1).says(message);
        assert!(run.out.is_empty() && !scene.path("games.pgn").exists());
    }
}

#[test]
fn killing_the_runner_ends_even_a_hung_engine() {
    let scene = Scene::new();
    let line = "match -variant gardner MOCK MOCK option.Fault=hang option.Child -each tc=600 -debug";
    let mut runner = scene.run_until(line, 1, "hanging");
    runner.kill().unwrap();
    runner.wait().unwrap();
    scene.await_end_of_mocks();
}
