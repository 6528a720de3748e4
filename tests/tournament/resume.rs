//! Matches that are cut off, and go on.

use std::process::Child;

use crate::scene::{Scene, latin_1};

const MATCH: &str = "match -variant gardner MOCK name=A MOCK name=B -each depth=1 -repeat -concurrency 3 \
                     -openings file=book.epd order=random";

/// Cuts a match off twice. It must end as one that ran through with the same seed.
fn survives(cut_off: impl Fn(&mut Child)) {
    let scene = Scene::new();
    scene.write_book(30);
    let line = format!("{MATCH} -rounds 60 -pgnout games.pgn -resume");
    // Each of the three slots plays two games, and hangs in its third.
    for games in [6, 12] {
        cut_off(&mut scene.run_until(&line, 2, &format!("] {games}")));
        scene.await_end_of_mocks();
        assert_eq!(scene.tags("games.pgn", "Result").len(), games);
    }
    let resumed = scene.run(&line).ends_with(0).says("Resuming after");

    let stamp = &scene.tags("games.pgn", "PentachessMatch")[0];
    let seed = stamp.split(' ').find_map(|word| word.strip_prefix("seed=")).unwrap();
    let whole = scene.run(&format!("{MATCH} -rounds 60 -srand {seed} -pgnout whole.pgn"));
    assert_eq!(scene.outline("games.pgn"), scene.outline("whole.pgn"));
    assert_eq!(resumed.summary(), whole.summary());
}

#[test]
fn after_a_kill() {
    survives(|runner| {
        runner.kill().unwrap();
        runner.wait().unwrap();
    });
}

#[cfg(unix)]
#[test]
fn after_ctrl_c() {
    use rustix::process::{Pid, Signal, kill_process};
    survives(|runner| {
        kill_process(Pid::from_child(runner), Signal::INT).unwrap();
        assert_eq!(runner.wait().unwrap().code(), Some(130));
    });
}

#[test]
fn a_torn_game_is_played_again_and_a_match_can_grow() {
    let scene = Scene::new();
    scene.write_book(1);
    scene.run(&format!("{MATCH} -rounds 4 -pgnout games.pgn")).ends_with(0);
    let text = scene.read("games.pgn");
    scene.write("games.pgn", &text[..text.len() - 30]);
    scene
        .run(&format!("{MATCH} -rounds 6 -pgnout games.pgn -resume"))
        .ends_with(0)
        .says("after 3 of 6 games")
        .says("a game that was torn in writing");
    assert_eq!(scene.outline("games.pgn"), "1:AB1 2:BA1 3:AB1 4:BA1 5:AB1 6:BA1");
}

#[test]
fn a_file_that_was_saved_in_latin_1_resumes_and_keeps_its_text() {
    let scene = Scene::new();
    let line = "match -variant gardner MOCK name=Müller MOCK name=Möller -each depth=1 -pgnout games.pgn -resume";
    scene.run(line).ends_with(0);
    let edited = latin_1(&scene.read("games.pgn").replacen("1. Na3", "{Très sûr} 1. Na3", 1));
    let torn_at = edited.windows(7).position(|tag| tag == b"[Result").unwrap();
    scene.write("games.pgn", [&edited, &edited[..torn_at]].concat());
    scene.run(&format!("{line} -rounds 2")).ends_with(0).says("torn in writing").says("Müller vs Möller: 0 - 0 - 2");
    assert!(std::fs::read(scene.path("games.pgn")).unwrap().starts_with(&edited));
    scene.run("report games.pgn").ends_with(0).says("Müller vs Möller: 0 - 0 - 2");
}

#[test]
fn only_the_last_run_of_the_same_match_is_taken_up() {
    let scene = Scene::new();
    scene.write_book(5);
    for flags in ["-rounds 6", "-rounds 2", "-rounds 4 -maxmoves 1"] {
        scene.run(&format!("{MATCH} {flags} -pgnout games.pgn")).ends_with(0);
    }
    let before = scene.read("games.pgn");
    for change in ["-each nodes=5", "-each option.Score=1", "-srand 1", "-shard 1/2"] {
        scene.run(&format!("{MATCH} {change} -pgnout games.pgn -resume")).ends_with(1).says("from another match");
    }
    assert_eq!(scene.read("games.pgn"), before);
    scene.run(&format!("{MATCH} -rounds 6 -pgnout games.pgn -resume")).ends_with(0).says("after 2 of 6 games");
    assert_eq!(scene.tags("games.pgn", "Result").len(), 16);
}

#[cfg(unix)]
#[test]
fn a_match_that_is_still_running_cannot_be_resumed() {
    let scene = Scene::new();
    scene.write_book(1);
    let line = format!("{MATCH} -rounds 100 -pgnout games.pgn");
    let mut runner = scene.run_until(&line, 1, "Finished game");
    let second = scene.command(&format!("{line} -resume")).output().unwrap();
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another run is writing to it"));
    scene.await_end_of_mocks();
}

#[test]
fn a_stored_file_of_version_1_still_resumes() {
    let scene = Scene::new();
    scene.write("games.pgn", include_str!("version-1.pgn"));
    // The program's name is part of the match, and has no ".exe" when it is looked up.
    let engines = "-engine name=A depth=2 -engine name=B depth=1 -each cmd=pentachess";
    let mut command =
        scene.command(&format!("match -variant gardner {engines} -maxmoves 2 -rounds 2 -pgnout games.pgn -resume"));
    let output = command.env("PATH", std::path::Path::new(crate::scene::PROGRAM).parent().unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Ptnml(0-2): [0, 0, 1, 0, 0]"), "{output:?}");
    assert_eq!(scene.tags("games.pgn", "GameNumber"), ["1", "2"]);
}
