//! Real games, with pentachess on both sides.

use crate::scene::Scene;

#[test]
fn with_no_flags_it_plays_itself() {
    let run = Scene::new().run("match").ends_with(0).says("Elo difference: ").says("from 5 pairs");
    assert!(!run.out.contains("illegal") && run.err.is_empty(), "{}{}", run.out, run.err);
}

#[test]
fn every_variant_is_played_to_the_end_and_read_back() {
    let scene = Scene::new();
    for variant in ["hpmini", "gardner", "losalamos", "standard"] {
        let line = format!("match -variant {variant} SELF depth=4 SELF depth=1 -rounds 2 -pgnout {variant}");
        let played = scene.run(&line).ends_with(0);
        assert_eq!(scene.tags(variant, "Termination"), ["normal"; 2]);
        assert_eq!(scene.run(&format!("report {variant}")).ends_with(0).out, played.summary());
    }
}

#[test]
fn pondering_engines_play_whole_games() {
    let line = "match -variant gardner SELF SELF -each depth=5 ponder -games 2 -debug -pgnout games.pgn";
    let scene = Scene::new();
    let run = scene.run(line).ends_with(0).says(": go ponder depth 5").says(": ponderhit");
    assert_eq!((scene.tags("games.pgn", "Termination"), run.err), (vec!["normal".into(); 2], String::new()));
}

#[test]
fn the_two_protocols_meet_in_every_variant() {
    let scene = Scene::new();
    for (variant, limits) in [
        ("hpmini", "depth=3 ponder"),
        ("gardner", "nodes=500"),
        ("losalamos", "depth=2 st=600"),
        ("standard", "depth=2 tc=40/6000+1"),
    ] {
        let line = format!(
            "match -variant {variant} SELF proto=xboard SELF -each option.Hash=1 {limits} -games 2 -pgnout {variant}"
        );
        assert_eq!(scene.run(&line).ends_with(0).err, "");
        assert_eq!(scene.tags(variant, "Termination"), ["normal"; 2]);
        let pgn = scene.read(variant);
        let has_score = |comment: &str| comment.split(' ').next().unwrap().contains('/');
        assert!(pgn.split('{').skip(1).all(has_score), "{pgn}");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_time_left() {
    use std::io::Read;

    use rustix::process::{Pid, Signal, kill_process};

    let (mut screen, terminal) = crate::terminal::open();
    let scene = Scene::new();
    let mut command = scene.command("match -variant gardner MOCK MOCK -each depth=1 -rounds 3");
    command.env(crate::mock::GAME_LIMIT, "2");
    let mut runner =
        command.env("TERM", "xterm").stdout(terminal.try_clone().unwrap()).stderr(terminal).spawn().unwrap();
    drop(command);
    let has_progress = |shown: &str| shown.contains("2/3, ") && shown.contains("s left  +0 =2 -0, Elo 0.0");
    let mut shown = crate::terminal::read_until(&mut screen, has_progress);
    kill_process(Pid::from_child(&runner), Signal::INT).unwrap();
    // On Linux the end of a terminal's output is an error.
    let _ = screen.read_to_string(&mut shown);
    assert_eq!((runner.wait().unwrap().code(), shown.is_ascii()), (Some(130), true), "{shown}");
    assert!(shown.contains("Score of") && !shown.contains("Started game"), "{shown}");
}
