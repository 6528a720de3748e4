//! The `solve` and `check` commands.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::{Run, launch, output, run};

const DRAW: &str = "3k1/p1p2/P1P2/3K1/2B2 b - - 0 1";
const BLUNDERED: &str = "1r2k/4p/5/4P/R3K w - - 0 1";
const REFUTED: &str = "no-loss 4k/4p/5/4P/1r2K w - - 0 1";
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
fn stored_files_of_each_version_still_serve() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables");
    assert_eq!(json(&samples, &["check", "draw-version-1.proof"])["value"], "draw");
    assert_eq!(json(&samples, &["check", "split-version-2"])["value"], "win");
    for name in ["start-version-1.checkpoint", "start-version-2.checkpoint"] {
        go_on_from(&samples.join(name));
    }
}

fn go_on_from(checkpoint: &Path) {
    let folder = tempdir().unwrap();
    fs::copy(checkpoint, folder.path().join("start.checkpoint")).unwrap();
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
fn an_unfinished_draw_names_the_table_that_would_settle_it() {
    let folder = tempdir().unwrap();
    let errors = |fen| run_in(folder.path(), &["solve", fen, "--variant", "gardner", "--seconds", "0"]).errors;
    assert!(errors("kr3/5/5/5/2BRK w").contains("`pentachess tables generate --variant gardner KRBKR`"));
    assert!(!errors(START).contains("tables generate"));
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
        (&["solve", "--variant", "nthu"], "5x5 board"),
        (&["solve", "--split", ".", "--job", "win k4/5/5/5/4K w"], "has no top"),
        (&["check", "."], "not finished"),
        (&["check", "notes"], "not a pentachess certificate"),
        (&["check", "nothing"], "cannot read nothing"),
    ] {
        let run = run_in(folder.path(), args);
        assert!(!run.succeeded && run.out.is_empty() && run.errors.contains(cause), "{args:?}: {}", run.errors);
    }
    let files: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    assert_eq!(files, [b"Dear diary"; 2]);
}

#[test]
fn a_variant_is_solved_from_its_start_and_its_certificate_carries_the_rules() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.ini"), "[mine:silverman4x4]\nstalemateValue = loss").unwrap();
    for variant in ["silverman4x4", "mine"] {
        let solved = json(folder.path(), &["solve", "--variant", variant, "--variant-path", "mine.ini", "-o", "win"]);
        assert_eq!([&solved["value"], &solved["fen"]], ["win", "rqkr/pppp/PPPP/RQKR w - - 0 1"]);
        let checked = json(folder.path(), &["check", "win"]);
        assert_eq!([&checked["value"], &checked["variant"]], ["win", variant]);
    }
}

/// Runs the top and its jobs in turn until it has none, and returns the values that the jobs found.
fn finish_split(folder: &Path, fen: &str, top: &str) -> Vec<Value> {
    let mut values = Vec::new();
    loop {
        let top = run_in(folder, &["solve", fen, "--split", "split", "--top", top, "--threads", "1", "--memory", "64"]);
        assert!(top.succeeded && values.len() < 300, "{}", top.errors);
        if top.out.is_empty() {
            return values;
        }
        let run = |job| json(folder, &["solve", "--split", "split", "--job", job, "--memory", "64"])["value"].clone();
        values.extend(top.out.lines().map(run));
    }
}

#[test]
fn a_split_proof_is_checked_whole_and_a_lost_part_is_missed_and_proved_again() {
    for (fen, value, of_jobs) in [(DRAW, "draw", "no-loss"), ("1k3/ppp2/5/PPP2/1KR2 w - - 0 1", "win", "win")] {
        let folder = tempdir().unwrap();
        assert!(finish_split(folder.path(), fen, "2").contains(&of_jobs.into()));
        let checked = json(folder.path(), &["check", "split"]);
        assert_eq!([&checked["value"], &checked["fen"]], [value, fen]);
        assert!(checked["move"].is_string());
        assert_eq!(run_in(folder.path(), &["check", "split", "--list"]).out.lines().count(), checked["positions"]);

        let top = String::from_utf8_lossy(&fs::read(folder.path().join("split/top.proof")).unwrap()).into_owned();
        let part = top.split('"').find(|word| word.starts_with("part-")).unwrap();
        fs::remove_file(folder.path().join("split").join(part)).unwrap();
        let refused = run_in(folder.path(), &["check", "split"]);
        assert!(!refused.succeeded && refused.errors.contains(&format!("{part}, there is no such file")));
        finish_split(folder.path(), fen, "2");
        assert_eq!(json(folder.path(), &["check", "split"])["value"], value);
        assert!(run_in(folder.path(), &["solve", START, "--split", "split"]).errors.contains("has the proof of"));
    }
}

#[test]
fn a_job_that_refutes_a_move_of_the_top_makes_it_choose_another() {
    let folder = tempdir().unwrap();
    let split =
        |args: &[&str]| run_in(folder.path(), &[&["solve", "--split", "split", "--memory", "64"], args].concat());
    fs::create_dir(folder.path().join("split")).unwrap();
    // The top of this sample has chosen to give up its rook.
    fs::write(folder.path().join("split/top.proof.checkpoint"), include_bytes!("blunder-version-2.checkpoint"))
        .unwrap();
    let jobs = split(&[BLUNDERED, "--top", "0"]).out;
    assert!(jobs.contains(REFUTED), "{jobs}");
    assert!(split(&["--job", REFUTED]).out.contains(r#""value":"loss""#));
    let jobs = split(&[BLUNDERED, "--top", "0"]).out;
    assert!(!jobs.contains(REFUTED) && jobs.contains(" w - - "), "{jobs}");
}
