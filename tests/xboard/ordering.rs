//! Commands that come while the engine thinks or ponders.

use crate::engine::Engine;
use crate::{ENDLESS, FIRST_MOVES, GARDNER, answers, moves, start, thinking};

/// The engine, well into a search that only a command can end.
fn thinking_for_ever() -> Engine {
    let mut engine = start();
    engine.send(format!("{ENDLESS}\npost\ngo")).read_to("5 ");
    engine
}

#[test]
fn the_question_mark_forces_the_move_and_a_pong_follows_it() {
    for commands in ["?\nping 1", "ping 1\n?", "ping 1\neasy\nforce", "?\nforce\nping 1"] {
        let lines = thinking_for_ever().send(commands).read_to("pong 1");
        assert!(matches!(moves(&lines)[..], [mv] if FIRST_MOVES.contains(&mv)), "{commands}: {lines:?}");
    }
    let mut engine = start();
    assert_eq!(moves(&answers(&mut engine, &format!("{ENDLESS}\ngo\nping 1\ngo\n?"))).len(), 2);
    let lines = answers(&mut engine, &format!("?\n{GARDNER}\n?\nsd 8\npost\ngo"));
    assert_eq!(thinking(&lines).last().unwrap().0[0], 8, "when idle it does nothing");
}

#[test]
fn force_result_new_and_quit_end_the_thinking_without_a_move() {
    for commands in ["force", "result * {aborted}", "new\nforce", "easy\ntime 5\nforce"] {
        let lines = answers(&mut thinking_for_ever(), &format!("{commands}\nusermove d2d3"));
        assert_eq!(thinking(&lines).len(), lines.len(), "{commands}: {lines:?}");
    }
    assert_eq!(moves(&thinking_for_ever().send("quit").wait_for_exit()), [""; 0]);
}

#[test]
fn other_commands_wait_and_the_end_of_input_lets_a_move_be_made() {
    let lines = start().send("post\nhard\nsd 9\ngo\nbanana\nmemory 2\nsd 3\ngo").finish();
    let error = lines.iter().position(|line| line.starts_with("Error")).unwrap();
    for (part, depth) in [(&lines[..error], 9), (&lines[error..], 3)] {
        assert_eq!((moves(part).len(), thinking(part).last().unwrap().0[0]), (1, depth), "{lines:?}");
    }
}

#[test]
fn pondering_answers_pings_and_ends_with_the_input() {
    let mut engine = start();
    let hint = engine.send(format!("{ENDLESS}\npost\nhard\nforce\nd2d3\nplayother")).read_to("Hint: ").pop().unwrap();
    engine.read_to("5 ");
    let lines = answers(&mut engine, "time 100\notim 100\n?\nhint");
    assert!(lines.contains(&hint) && moves(&lines).is_empty(), "{lines:?}");
    assert_eq!(moves(&engine.finish()), [""; 0]);
}

#[test]
fn thousands_of_commands_behind_a_search_are_all_answered() {
    let lines = start().send(format!("sd 12\ngo\n{}", "ping 1\n".repeat(12_000))).finish();
    assert_eq!((moves(&lines).len(), lines.len()), (1, 12_001));
}
