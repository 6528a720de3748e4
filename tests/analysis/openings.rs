use std::collections::HashSet;
use std::fs;

use crate::run;

fn book(flags: &str) -> String {
    let arguments: Vec<_> = ["openings", "--nodes", "1000"].into_iter().chain(flags.split(' ')).collect();
    let output = run(&arguments, "");
    assert!(output.succeeded && output.stderr.is_empty(), "{}", output.stderr);
    output.stdout
}

#[test]
fn the_seed_alone_decides_the_book() {
    let long = book("--count 120 --seed 7 --threads 1");
    assert_eq!(long.lines().collect::<HashSet<_>>().len(), 120);
    assert_eq!(book("--count 120 --seed 7 --threads 3"), long);
    assert!(long.starts_with(&book("--count 10 --seed 7")));
    assert!(!long.starts_with(&book("--count 10 --seed 8")));
}

#[test]
fn every_variant_gets_playable_unbalanced_positions() {
    for (variant, size) in [("hpmini", 5), ("gardner", 5), ("losalamos", 6), ("chess", 8)] {
        let book = book(&format!("--variant {variant} --count 20 --imbalance 100-200 --plies 5"));
        assert!(book.lines().all(|line| line.split('/').count() == size && line.contains(" b ")), "{book}");
        let verdicts = run(&["analyse", "--nodes", "5000"], &book).json();
        let mut leads: Vec<_> = verdicts.iter().filter_map(|json| json["score"]["cp"].as_i64()).map(i64::abs).collect();
        leads.sort_unstable();
        assert_eq!(leads.len(), 20);
        assert!((80..=240).contains(&leads[10]), "{variant}: {leads:?}");
    }
}

#[test]
fn a_sharp_book_is_a_part_of_the_plain_one() {
    let (plain, sharp) = (book("--count 200"), book("--count 8 --sharp --threads 1"));
    let places: Vec<_> = sharp.lines().map(|line| plain.lines().position(|other| other == line).unwrap()).collect();
    assert!(places.len() == 8 && places.is_sorted() && places[7] > 8, "{places:?}");
    assert_eq!(book("--count 8 --sharp --threads 2"), sharp);
}

#[test]
fn a_recipe_that_runs_dry_keeps_what_it_found_and_says_so() {
    let output = run(&["openings", "--plies", "1", "--imbalance", "0-10000", "--count", "50"], "");
    assert_eq!(output.stdout.lines().count(), 7);
    assert!(!output.succeeded && output.stderr.contains("found only 7 of 50"), "{}", output.stderr);
}

#[test]
fn a_book_goes_to_a_file_and_bad_flags_leave_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my book.epd");
    let write =
        |flags: &[&str]| run(&[&["openings", "--nodes", "1000", "-o", path.to_str().unwrap()], flags].concat(), "");
    assert!(write(&["-n", "3"]).succeeded);
    for (flags, cause) in [
        (&["--plies", "9-4"][..], "smaller first"),
        (&["--count", "0"], "--count"),
        (&["--variant", "shogi"], "unknown variant"),
        (&["--plies", "0", "--imbalance", "9000"], "found only 0"),
    ] {
        let output = write(flags);
        assert!(!output.succeeded && output.stderr.contains(cause), "{}", output.stderr);
    }
    assert_eq!(fs::read_to_string(path).unwrap(), book("-n 3"));
}

#[test]
fn a_book_of_moves_leads_to_the_same_positions() {
    let [epd, pgn] = ["epd", "pgn"].map(|format| run(&["openings", "-n", "12", "--format", format], "").stdout);
    let games: Vec<_> = pentachess::PgnGame::parse_all(&pgn, None).map(|read| read.unwrap().game).collect();
    assert!(games.len() == 12 && games.iter().all(|game| (4..=9).contains(&game.moves().len())));
    assert_eq!(String::from_iter(games.iter().map(|game| game.position().epd() + "\n")), epd);
}
