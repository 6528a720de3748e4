//! The examples in `protocol.md`, of both protocols, and in `docs/mate.md`, replayed.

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

/// Commands that follow a line of output are sent once the engine has said it.
fn replay(transcript: &str) {
    let (mut engine, mut expected, mut said) = (Engine::start(), Vec::new(), Vec::new());
    for line in transcript.lines() {
        let Some(command) = line.strip_prefix("> ") else {
            expected.push(line);
            continue;
        };
        while !all_fit(&expected, &said) {
            said.extend(engine.read_to(""));
        }
        engine.send(command);
    }
    said.extend(engine.finish());
    assert!(all_fit(&expected, &said), "{transcript}\n{said:#?}");
}

#[test]
fn every_transcript_is_what_the_engine_says() {
    let (protocol, mate) = (include_str!("../../protocol.md"), include_str!("../../docs/mate.md"));
    for (page, fence, at_least) in [(protocol, "```uci", 8), (protocol, "```xboard", 5), (mate, "```uci", 1)] {
        let transcripts: Vec<&str> = page.split(fence).skip(1).collect();
        assert!(transcripts.len() >= at_least);
        transcripts.into_iter().for_each(|text| replay(text.split("```").next().unwrap().trim()));
    }
}
