//! Tables for other boards and rules.

use std::fs;

use tempfile::tempdir;

use crate::{output, tables};

#[test]
fn each_set_of_rules_has_its_own_files_which_serve_no_other() {
    let folder = tempdir().unwrap();
    let with = |variant, args: &[&str]| tables(folder.path(), &[args, &["--variant", variant]].concat());
    assert!(with("microchess", &["generate", "--men", "3"]).out.ends_with("6 generated, 0 already there.\n"));
    let verdict = with("microchess", &["verify"]).out;
    assert_eq!(verdict, "5 of 5 tables passed. The folder has 5 of the 5 three-man tables.\n");
    let probe = |variant| with(variant, &["probe", "k3/4/1K2/4/3R w"]);
    assert!(probe("microchess").out.starts_with("White to move: mate in 1\n"));
    assert!(probe("silverman4x5").errors.contains("`pentachess tables generate --men 3 --variant NAME`"));
    assert!(with("silverman4x5", &["stats"]).errors.contains("no tables for this variant"));
    assert!(output(folder.path(), &["verify", "--quick"]).starts_with("45 of 45 tables passed."));

    // The names are part of the format.
    with("silverman4x5", &["generate", "KRK"]);
    let [micro, silverman] = ["4x5-483cb3ff", "4x5-19422cf0"].map(|name| folder.path().join(name).join("KRK.ptb"));
    assert_eq!(fs::read(&micro).unwrap().len(), include_bytes!("KRK-version-3.ptb").len());
    fs::write(&micro, include_bytes!("KRK-version-3.ptb")).unwrap();
    assert!(with("microchess", &["verify", "KRK"]).succeeded);
    fs::copy(micro, silverman).unwrap();
    assert!(probe("silverman4x5").errors.contains("KRK.ptb is for the rules of another variant"));
}

#[test]
fn where_kings_are_captured_a_probe_counts_to_the_capture() {
    let folder = tempdir().unwrap();
    output(folder.path(), &["generate", "KQK", "--variant", "concordia"]);
    let values = output(folder.path(), &["probe", "k4/5/1K3/5/2Q2 w", "--variant", "concordia"]);
    assert!(values.starts_with("White to move: mate in 2\n") && !values.contains("without"), "{values}");
    assert!(values.ends_with("mated in 1\n"), "{values}");
}

#[test]
fn the_longest_mates_of_four_men_on_8x8_are_the_published_ones() {
    let folder = tempdir().unwrap();
    output(folder.path(), &["generate", "KQKR", "KBNK", "--variant", "chess"]);
    let stats = output(folder.path(), &["stats", "KQKR", "KBNK", "--variant", "chess"]);
    let longest = |name| stats.lines().find(|row| row.starts_with(name)).unwrap().split('\t').nth(5).unwrap();
    assert_eq!(["KQKR", "KRKQ", "KBNK"].map(longest), ["35", "19", "33"]);
}

#[test]
fn what_a_variant_cannot_have_is_refused() {
    for (args, cause) in [
        (["generate", "--variant", "nthu", "KQK"], "limit of plies"),
        (["generate", "--variant", "chess", "--men=5"], "at most 4 men"),
        (["generate", "--variant", "5x6chess", "KQQKRR"], "at most 5 in all"),
        (["generate", "--variant", "losalamos", "KBNK"], "has a bishop"),
    ] {
        let run = tables(tempdir().unwrap().path(), &args);
        assert!(!run.succeeded && run.errors.contains(cause), "{args:?}: {}", run.errors);
    }
}
