//! The command line round the engine.

use std::process::Stdio;

use crate::engine::{Engine, program};

/// A change to the search or the evaluation changes this, and gives the new count in its commit.
const BENCH_NODES: u64 = 4_812_594;

fn stdout_of(arguments: &[&str]) -> String {
    let output = program().args(arguments).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_bench_count_is_pinned() {
    let output = stdout_of(&["bench"]);
    let [nodes, "nodes", speed, "nps"] = output.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..] else {
        panic!("{output}")
    };
    assert_eq!(nodes.parse(), Ok(BENCH_NODES));
    assert!(speed.parse::<u64>().unwrap() > 0);
}

#[test]
fn help_and_version_are_given() {
    assert_eq!(stdout_of(&["--version"]), format!("pentachess {}\n", env!("CARGO_PKG_VERSION")));
    assert!(stdout_of(&["--help"]).contains("--variant"));
}

#[test]
fn the_variant_flag_sets_the_board_and_the_default() {
    let lines = Engine::from_command(program().args(["--variant", "LosAlamos"])).send("uci\ngo perft 2").finish();
    assert!(lines[3].starts_with("option name UCI_Variant type combo default losalamos"));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 100");
    let refused = program().args(["--variant", "shogi"]).output().unwrap();
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("unknown variant 'shogi'"));
}

#[test]
fn logs_go_to_standard_error() {
    let mut engine = Engine::from_command(program().env("RUST_LOG", "trace").stderr(Stdio::piped()));
    assert_eq!(engine.send("isready").finish(), ["readyok"]);
    assert!(std::io::read_to_string(engine.process.stderr.take().unwrap()).unwrap().contains("< isready"));
}

#[cfg(unix)]
#[test]
fn a_terminal_is_told_what_to_type_and_a_pipe_is_not() {
    use std::io::Write;

    let (mut screen, terminal) = crate::terminal::open();
    let (games, mut command) = (tempfile::tempdir().unwrap(), program());
    let [input, output] = [(); 2].map(|()| terminal.try_clone().unwrap());
    command.env("PENTACHESS_GAMES", games.path()).env("TERM", "dumb").stdin(input).stdout(output).stderr(terminal);
    let mut process = command.spawn().unwrap();
    drop(command);
    for (typed, answer) in [
        ("", "Type 'play' and press Enter to play a game"),
        ("isready\n", "readyok"),
        ("play --variant shogi\n", "unknown variant"),
        ("Play --variant gardner\n", "You have White in gardner"),
    ] {
        screen.write_all(typed.as_bytes()).unwrap();
        crate::terminal::read_until(&mut screen, |shown| shown.contains(answer));
    }
    process.kill().and_then(|()| process.wait()).unwrap();

    let piped = program().stdin(Stdio::null()).output().unwrap();
    assert!(piped.stdout.is_empty() && piped.stderr.is_empty());
    assert!(crate::engine::run("play")[0].contains("unknown command 'play'"));
}
