//! Shards, and reports on their files.

use crate::scene::{Scene, latin_1};

const MATCH: &str = "match -variant gardner MOCK name=A MOCK name=B -each depth=1 -rounds 15 -repeat -concurrency 2 \
                     -openings file=book.epd order=random -srand 3 -sprt elo0=0 elo1=5";

fn game(white: &str, black: &str, result: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 e5 {result}\n\n")
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let scene = Scene::new();
    scene.write_book(20);
    let whole = scene.run(&format!("{MATCH} -pgnout whole.pgn")).ends_with(0);
    for shard in 1..=3 {
        scene.run(&format!("{MATCH} -shard {shard}/3 -pgnout {shard}.pgn")).ends_with(0);
    }
    scene.write("joined.pgn", ["1.pgn", "2.pgn", "3.pgn"].map(|file| scene.read(file)).concat());
    assert_eq!(scene.outline("joined.pgn"), scene.outline("whole.pgn"));

    let merged = scene.run("report 3.pgn 1.pgn 2.pgn -sprt elo0=0 elo1=5").ends_with(0);
    assert_eq!(merged.out, whole.summary());
    assert!(merged.err.starts_with("note: the SPRT's bounds are in logistic") && merged.err.lines().count() == 1);
    scene.run("report 1.pgn 3.pgn").says("warning: there is no game of shard 2/3");
    scene.run("report joined.pgn 1.pgn").says("given twice count once: 6").says("[0.500] 15");
    scene.run(&format!("{MATCH} -shard 1/3 -pgnout 1.pgn")).ends_with(0);
    scene.run("report 1.pgn").says("played more than once").says("[0.500] 12");
}

#[test]
fn pairs_are_found_in_any_order() {
    let scene = Scene::new();
    let stamped = |(white, black, result, number): (&str, &str, &str, u32)| {
        let stamp = "[PentachessMatch \"v1 settings=0 seed=0 shard=1/1 run=0\"]\n[FirstEngine \"A\"]";
        format!(
            "{stamp}\n[GameNumber \"{number}\"]\n[PairNumber \"{}\"]\n{}",
            number.div_ceil(2),
            game(white, black, result)
        )
    };
    let games = [("B", "A", "0-1", 2), ("A", "B", "1-0", 5), ("B", "A", "1-0", 4), ("A", "B", "1/2-1/2", 1)];
    scene.write("a.pgn", games.map(stamped).concat());
    scene.write("b.pgn", [("A", "B", "1-0", 3), ("B", "A", "0-1", 6), ("A", "B", "0-1", 7)].map(stamped).concat());
    scene.run("report a.pgn b.pgn").says("Score of A vs B: 4 - 2 - 1").says("[0, 0, 1, 1, 1]").says("from 3 pairs");
    scene.run("report a.pgn b.pgn -first B").says("Score of B vs A: 2 - 4 - 1").says("[1, 1, 1, 0, 0]");
}

#[test]
fn other_programs_games_are_counted_singly_and_bad_ones_named() {
    let scene = Scene::new();
    let games = [game("X", "Y", "1-0"), game("Y", "X", "*"), game("Y", "X", "1/2-1/2")].concat();
    scene.write("games.pgn", &games);
    scene
        .run("report games.pgn")
        .ends_with(0)
        .says("X vs Y: 1 - 0 - 1")
        .says("from 2 games")
        .says("line 7: the game has no result");
    scene.write("games.pgn", games.replacen("e5", "Qe9", 1));
    scene.run("report games.pgn").ends_with(1).says("games.pgn: line 5: ").says("Y vs X: 0 - 0 - 1");
}

#[test]
fn other_programs_games_that_are_given_twice_count_once() {
    let scene = Scene::new();
    let [won, drawn] = ["1-0", "1/2-1/2"].map(|result| game("X", "Y", result));
    scene.write("a.pgn", won.repeat(2));
    scene.write("grown.pgn", won.repeat(2) + &drawn);
    scene.write("joined.pgn", format!("[GameStartTime \"2020-01-01T10:00:00.123 UTC\"]\n{won}").repeat(2));
    scene.run("report a.pgn").says("2 - 0 - 0").says("just like an earlier one in their file count again: 1");
    scene.run("report a.pgn ./a.pgn grown.pgn").says("2 - 0 - 1").says("given twice count once: 4");
    scene.run("report joined.pgn").says("1 - 0 - 0").says("given twice count once: 1");
}

#[test]
fn a_result_that_the_game_contradicts_is_warned_of() {
    let scene = Scene::new();
    let mate = game("X", "Y", "1-0").replace("e4 e5", "f3 e5 2. g4 Qh4#");
    for text in [game("X", "Y", "1-0").replacen("1-0", "0-1", 1), mate] {
        scene.write("games.pgn", text);
        scene.run("report games.pgn").ends_with(0).says("warning: games.pgn: line 1: ").says("it counts as 1-0");
    }
}

#[test]
fn standard_games_that_version_1_wrote_without_a_variant_are_chess() {
    let scene = Scene::new();
    let is_kept =
        |line: &&str| line.starts_with('[') && !["[Variant", "[SetUp", "[FEN"].iter().any(|tag| line.starts_with(tag));
    let tags = include_str!("version-1.pgn").lines().filter(is_kept).collect::<Vec<_>>().join("\n");
    // The first game's move is legal on every board.
    scene.write(
        "old.pgn",
        format!("{tags}\n\n1. a3 1/2-1/2\n\n{}\n\n1. Nf3 Nf6 1/2-1/2\n", tags.replace("Number \"1", "Number \"2")),
    );
    assert_eq!(scene.run("report old.pgn").ends_with(0).says("0 - 0 - 2").err, "");
}

#[test]
fn escape_codes_in_a_file_do_not_reach_the_terminal() {
    let scene = Scene::new();
    let tags = ["[Termination \"\u{1b}[2J\"]\n", "[FEN \"\u{1b}[2J\"]\n", "[Variant \"\u{9b}2J\"]\n"];
    scene.write("games.pgn", tags.map(|tag| tag.to_owned() + &game("X\u{1b}[1m", "Y\u{7}", "1-0")).concat());
    let run = scene.run("report games.pgn").ends_with(1).says("1 - 0 - 0");
    assert!(!(run.out + &run.err).contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn a_name_is_the_same_however_it_is_spaced() {
    let scene = Scene::new();
    scene.write("games.pgn", [game("X 1", "Y", "1-0"), game("Y ", "X\u{a0}1", "0-1")].concat());
    scene.run("report games.pgn").ends_with(0).says("Score of X 1 vs Y: 2 - 0 - 0");
}

#[test]
fn names_in_latin_1_are_told_apart() {
    let scene = Scene::new();
    scene.write("old.pgn", latin_1(&game("Müller", "Möller", "1-0")));
    scene.write("new.pgn", game("Möller", "Müller", "0-1"));
    scene.run("report old.pgn new.pgn").ends_with(0).says("Score of Müller vs Möller: 2 - 0 - 0");
}

#[test]
fn files_without_games_are_refused() {
    let scene = Scene::new();
    scene.write_book(1);
    scene.write("empty.pgn", "");
    for (files, message) in [
        ("", "name the PGN files"),
        ("none.pgn", "none.pgn: "),
        ("book.epd", "positions"),
        ("empty.pgn", "no finished game"),
    ] {
        scene.run(&format!("report {files}")).ends_with(1).says(message);
    }
}

#[test]
fn a_cross_table_gives_equal_points_one_rank() {
    let scene = Scene::new();
    let games = [("C", "A", "0-1"), ("C", "B", "0-1"), ("A", "B", "1/2-1/2"), ("D", "C", "1/2-1/2"), ("C", "D", "1-0")];
    scene.write("games.pgn", games.map(|(white, black, result)| game(white, black, result)).concat());
    scene.run("report games.pgn").ends_with(0).says(
        "No  Rank  Name  Points  Games    1    2    3    4\n \
          1     1  A        1.5      2    x  0.5  1.0    -\n \
          2     1  B        1.5      2  0.5    x  1.0    -\n \
          3     1  C        1.5      4  0.0  0.0    x  1.5\n \
          4     4  D        0.5      2    -    -  0.5    x\n",
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_on_a_page() {
    let scene = Scene::new();
    scene.write("games.pgn", game("=1+1, é", "</script><b>@@games@@", "1-0"));
    let csv = scene.run("report --format csv games.pgn").ends_with(0).out;
    assert!(csv.starts_with("\u{feff}Rank,") && csv.contains("\n1,\"'=1+1, é\",1.0,1,1,0,0,,1.0\n"), "{csv}");

    let page = scene.run("report games.pgn --format=html").ends_with(0).out;
    assert!(!page.contains("<b>") && page.contains("<button>&lt;/script&gt;&lt;b&gt;@@games@@</button>"));
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    let games: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(games[0]["black"], "</script><b>@@games@@");
    assert_eq!(games[0]["moves"][1][3], "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
}
