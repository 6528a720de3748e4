//! No output destroys anything.

use std::fs;

use crate::{program, run};

const GAME: &str = "[Event \"ours\"]\n\n1. d3 *\n";
const BOOK: &str = "k4/5/1K3/5/4R w - -\n";

#[test]
fn a_refused_or_failed_run_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let name = path.to_str().unwrap();
    for (contents, arguments, cause) in [
        (GAME, &["openings", "-n", "1"][..], "it holds"),
        (BOOK, &["openings", "-n", "1", "--format", "pgn"], "it holds"),
        (BOOK, &["openings", "-n", "50", "--plies", "1", "--imbalance", "0-900"], "found only"),
        (GAME, &["puzzles", "-n", "1"], "it holds"),
        (BOOK, &["puzzles", name], "the same file as the input"),
    ] {
        fs::write(&path, contents).unwrap();
        let output = run(&[arguments, &["-o", name]].concat(), "");
        assert!(!output.succeeded && output.stderr.contains(cause), "{arguments:?}: {}", output.stderr);
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn analysis_is_not_appended_to_its_own_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, BOOK).unwrap();
    let appending = fs::File::options().append(true).open(&file).unwrap();
    let output = program().arg("analyse").arg(file.path()).stdout(appending).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("the same file"));
    assert_eq!(fs::read_to_string(&file).unwrap(), BOOK);
}
