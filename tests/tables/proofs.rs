//! The `solve` and `check` commands.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::{Run, launch, output, run};

const DRAW: &str = "3k1/p1p2/P1P2/3K1/2B2 b - - 0 1";
const START: &str = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1";

fn run_in(folder: &Path, args: &[&str]) -> Run {
    run(launch::program().current_dir(folder).args(args))
}

fn json(folder: &Path, args: &[&str]) -> Value {
    let run = run_in(folder, args);
    assert!(run.succeeded && run.out.lines().count() == 1, "{}{}", run.out, run.errors);
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn a_certificate_is_written_checked_and_listed() {
    let folder = tempdir().unwrap();
    let solved = json(folder.path(), &["solve", DRAW, "--variant", "gardner", "--threads", "2", "-o", "draw"]);
    assert_eq!([&solved["value"], &solved["fen"], &solved["variant"]], ["draw", DRAW, "gardner"]);
    let checked = json(folder.path(), &["check", "draw"]);
    assert!(["value", "fen", "variant", "move", "positions"].iter().all(|&field| checked[field] == solved[field]));
    let list = run_in(folder.path(), &["check", "draw", "--list"]).out;
    assert_eq!(list.lines().count(), solved["positions"]);
    assert!(list.lines().any(|line| line == format!("{DRAW}\t{}", solved["move"].as_str().unwrap())));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn stored_files_of_version_1_still_serve() {
    let (folder, samples) = (tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables"));
    assert_eq!(json(&samples, &["check", "draw-version-1.proof"])["value"], "draw");
    fs::copy(samples.join("start-version-1.checkpoint"), folder.path().join("start.checkpoint")).unwrap();
    let length = || fs::metadata(folder.path().join("start.checkpoint")).unwrap().len();
    let before = length();
    assert_eq!(json(folder.path(), &["solve", START, "--seconds", "0", "-o", "start"])["value"], "unknown");
    assert!(length() > before / 10 * 9);
    let other = run_in(folder.path(), &["solve", DRAW, "-o", "start"]);
    assert!(!other.succeeded && other.errors.contains("start.checkpoint") && other.errors.contains(START));
    assert!(length() > before / 10 * 9 && !folder.path().join("start").exists());
}

#[test]
fn a_proof_that_rests_on_a_table_needs_it_and_agrees_with_one_that_does_not() {
    let (folder, three_knights) = (tempdir().unwrap(), "k4/2K2/5/N4/1NN2 w");
    output(&folder.path().join("tables"), &["generate", "KNNNK"]);
    let solved = json(folder.path(), &["solve", three_knights, "--path", "tables", "-o", "win"]);
    assert!(solved["value"] == "win" && solved["positions"] == 0 && solved["table_men"] == 5);
    assert_eq!(json(folder.path(), &["check", "win", "--path", "tables"])["value"], "win");
    let without = run_in(folder.path(), &["check", "win", "--list"]);
    assert!(!without.succeeded && without.out.is_empty() && without.errors.contains("no table settles"));
    assert_eq!(json(folder.path(), &["solve", three_knights])["value"], "win");
}

#[test]
fn bad_input_is_named_and_no_file_of_another_kind_is_replaced() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes"), "Dear diary").unwrap();
    fs::write(folder.path().join("other.checkpoint"), "Dear diary").unwrap();
    for (args, cause) in [
        (&["solve", DRAW, "-o", "notes"][..], "not a certificate"),
        (&["solve", DRAW, "-o", "other"], "not a checkpoint"),
        (&["solve", DRAW, "--path", "nowhere"], "nowhere is not a folder"),
        (&["solve", DRAW, "--memory", "1", "--threads", "1"], "16 MiB"),
        (&["solve", DRAW, "--seconds", "soon"], "number of seconds"),
        (&["solve", "k7/8/8/8/8/8/8/K6R w"], "5x5 board"),
        (&["check", "notes"], "not a pentachess certificate"),
        (&["check", "nothing"], "cannot read nothing"),
    ] {
        let run = run_in(folder.path(), args);
        assert!(!run.succeeded && run.out.is_empty() && run.errors.contains(cause), "{args:?}: {}", run.errors);
    }
    let files: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    assert_eq!(files, [b"Dear diary"; 2]);
}
