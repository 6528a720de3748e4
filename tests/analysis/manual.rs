//! The examples in the manual that show their output, run in a shell as they are written.

use std::env;
use std::path::Path;
use std::process::Command;

/// Long lines are spread over several in the manual, so spaces do not count.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A line of `...` stands for any lines.
fn fits(expected: &str, output: &str) -> bool {
    let (output, parts) = (squeezed(output), Vec::from_iter(expected.split("\n...\n").map(squeezed)));
    let [first, between @ .., last] = &parts[..] else { return output == parts[0] };
    let inside = output.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inside.and_then(|inside| between.iter().try_fold(inside, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let home = tempfile::tempdir().unwrap();
    let folder = Path::new(env!("CARGO_BIN_EXE_pentachess")).parent().unwrap().to_owned();
    let path = env::join_paths([folder].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    for page in [include_str!("../../docs/analysis.md"), include_str!("../../docs/play.md")] {
        let examples =
            Vec::from_iter(page.split("```console\n$ ").skip(1).map(|text| text.split("```").next().unwrap()));
        assert!(examples.len() >= 2);
        for example in examples {
            let (command, expected) = example.split_at(example.find('\n').unwrap());
            let mut shell = Command::new("sh");
            shell.args(["-c", command]).env_clear().env("PATH", &path).env("HOME", home.path());
            let output = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert!(fits(expected, &output), "{command}\n{output}");
        }
    }
}
