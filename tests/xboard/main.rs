//! XBoard's protocol, against the real program and against a `Session` with no threads.

mod analysis;
#[path = "../common/engine.rs"]
mod engine;
mod hostile;
mod ordering;
mod playing;
mod session;

use engine::Engine;

const GARDNER: &str = "new\nvariant gardner";
/// Only `e1e5` mates in one, and `CYCLE` comes back to the same position.
const MATE_IN_ONE: &str = "setboard k4/5/1K3/5/4R w - - 0 1";
const CYCLE: &str = "e1d1\na5b5\nd1e1\nb5a5";
const FIRST_MOVES: [&str; 7] = ["a2a3", "b2b3", "c2c3", "d2d3", "e2e3", "b1a3", "b1c3"];
/// A time that no test waits for.
const ENDLESS: &str = "st 100000";

/// The program at the start of a game of `gardner`, with all that it has said so far read.
fn start() -> Engine {
    let mut engine = Engine::start();
    engine.send(format!("xboard\nprotover 2\n{GARDNER}\nping 0")).read_to("pong 0");
    engine
}

/// What it says up to the end of these commands, which may start no endless search for a move.
fn answers(engine: &mut Engine, commands: &str) -> Vec<String> {
    let mut lines = engine.send(format!("{commands}\nping 99")).read_to("pong 99");
    lines.pop();
    lines.retain(|line| !line.starts_with("setup "));
    lines
}

fn moves(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("move ")).collect()
}

/// The numbers and the moves of each line of thinking.
fn thinking(lines: &[String]) -> Vec<(Vec<i64>, Vec<&str>)> {
    let parts = lines.iter().filter_map(|line| line.split_once('\t'));
    parts
        .map(|(numbers, pv)| (numbers.split(' ').map(|n| n.parse().unwrap()).collect(), pv.split(' ').collect()))
        .collect()
}
