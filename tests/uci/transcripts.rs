//! The examples in `protocol.md`, replayed.

use crate::engine::Engine;

/// `*` in a pattern stands for any text.
fn fits(pattern: &str, line: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == line,
        Some((start, rest)) => line
            .strip_prefix(start)
            .is_some_and(|line| (0..=line.len()).any(|at| line.get(at..).is_some_and(|line| fits(rest, line)))),
    }
}

/// A pattern of `...` stands for any lines.
fn all_fit(patterns: &[&str], lines: &[String]) -> bool {
    match patterns {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| all_fit(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first().is_some_and(|line| fits(first, line)) && all_fit(rest, &lines[1..]),
    }
}

#[test]
fn every_transcript_is_what_the_engine_says() {
    let transcripts: Vec<&str> = include_str!("../../protocol.md").split("```uci").skip(1).collect();
    assert!(transcripts.len() >= 8);
    for transcript in transcripts {
        let transcript = transcript.split("```").next().unwrap().trim();
        let (commands, expected): (Vec<&str>, Vec<&str>) = transcript.lines().partition(|line| line.starts_with("> "));
        let mut engine = Engine::start();
        for command in commands {
            engine.send(&command[2..]);
        }
        let lines = engine.finish();
        assert!(all_fit(&expected, &lines), "{transcript}\n{lines:#?}");
    }
}
