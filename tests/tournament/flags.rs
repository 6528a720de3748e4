//! What each flag does to a match.

use crate::scene::Scene;

const DUEL: &str = "match -variant gardner MOCK name=A MOCK name=B -each depth=1";

#[test]
fn each_engine_gets_its_own_options_and_limits() {
    let first = "name=A tc=2/1:00+0.5 option.score=5 initstr=hello debug";
    let line = format!("match -variant gardner MOCK {first} MOCK name=B st=30 depth=4 nodes=99 option.Hash=1 -debug");
    Scene::new()
        .run(&line)
        .ends_with(0)
        .says(" >A(0): hello\n")
        .says(" >A(0): debug on\n")
        .says(" >A(0): setoption name Score value 5\n")
        .says(" >A(0): setoption name UCI_Variant value gardner\n")
        .says(" >A(0): go wtime 60000 btime 60000 winc 500 binc 500 movestogo 2\n")
        .says(" <A(0): bestmove b1a3\n")
        .says(" >B(1): position fen rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1 moves b1a3\n")
        .says(" >B(1): go movetime 30000 depth 4 nodes 99\n")
        .says("warning: engine 'B' has no option 'Hash'");
}

#[test]
fn engines_live_through_the_match_unless_told_to_restart() {
    let run =
        Scene::new().run("match -variant gardner MOCK name=A MOCK name=B restart=on -each depth=1 -rounds 3 -debug");
    let starts = [">A(0): uci\n", ">B(1): uci\n"].map(|line| run.out.matches(line).count());
    assert_eq!(starts, [2, 4], "one start is the check before the match");
}

#[test]
fn a_pipe_gets_the_lines_that_scripts_expect() {
    let run = Scene::new().run(&format!("{DUEL} -rounds 2 -ratinginterval 2")).ends_with(0);
    let expected = "\
Started game 1 of 2 (A vs B)
Finished game 1 (A vs B): 1/2-1/2 {Draw by 3-fold repetition}
Score of A vs B: 0 - 0 - 1  [0.500] 1
Started game 2 of 2 (B vs A)
Finished game 2 (B vs A): 1/2-1/2 {Draw by 3-fold repetition}
Score of A vs B: 0 - 0 - 2  [0.500] 2
...      A playing White: 0 - 0 - 1  [0.500] 1
...      A playing Black: 0 - 0 - 1  [0.500] 1
...      White vs Black: 0 - 0 - 2  [0.500] 2
Elo difference: 0.0 +/- 440.9, LOS: 50.0 %, DrawRatio: 100.0 %
Elo interval (95%): -440.9 to 440.9, from 1 pair
Ptnml(0-2): [0, 0, 1, 0, 0]
Player: A
   \"Draw by 3-fold repetition\": 2
Player: B
   \"Draw by 3-fold repetition\": 2
Finished match
";
    assert_eq!(run.out, expected);
    assert!(run.err.starts_with("note: the match has 2 games") && run.err.lines().count() == 1, "{}", run.err);
}

#[test]
fn openings_are_taken_in_order_and_repeated() {
    let scene = Scene::new();
    scene.write_book(3);
    scene.run(&format!("{DUEL} -rounds 3 -openings file=book.epd format=epd -pgnout plain.pgn")).ends_with(0);
    assert_eq!(scene.outline("plain.pgn"), "1:AB1 2:BA2 3:AB3");
    let flags = "-games 2 -rounds 3 -repeat -concurrency 3 -openings file=book.epd start=2 -pgnout pairs.pgn";
    scene.run(&format!("{DUEL} {flags}")).ends_with(0);
    assert_eq!(scene.outline("pairs.pgn"), "1:AB2 2:BA2 3:AB3 4:BA3 5:AB1 6:BA1");
}

#[test]
fn a_random_order_follows_the_seed_and_repeats_no_opening() {
    let scene = Scene::new();
    scene.write_book(12);
    let [first, again, other] = [("first", 7), ("again", 7), ("other", 8)].map(|(file, seed)| {
        scene.run(&format!("{DUEL} -rounds 12 -openings file=book.epd order=random -srand {seed} -pgnout {file}"));
        scene.tags(file, "FEN")
    });
    assert!(first == again && first != other);
    assert_eq!(first.iter().collect::<std::collections::HashSet<_>>().len(), 12);
}

#[test]
fn a_pgn_opening_is_cut_to_length_and_the_game_is_annotated() {
    let scene = Scene::new();
    scene.write("book.pgn", "\u{feff}[Event \"x\"]\r\n\r\n1. Na3 {odd} Nc3 2. Qz9 *\r\n");
    let flags = "-openings file=book.pgn plies=2 -maxmoves 2 -event 'A \"cup\"' -pgnout games.pgn -epdout ends.epd";
    scene.run(&format!("{DUEL} option.Score=-31 {flags}")).ends_with(0);
    let pgn = scene.read("games.pgn").replace('\n', " ");
    assert!(pgn.starts_with(r#"[Event "A \"cup\""]"#) && pgn.contains(r#"[Variant "gardner"] [SetUp "1"] [FEN "rn"#));
    assert!(pgn.contains("1. Na3 {book} 1... Nc3 {book} 2. Nb1 {-0.31/7 "), "{pgn}");
    assert!(pgn.ends_with("s, Draw by adjudication: maximal game length} 1/2-1/2  "), "{pgn}");
    assert_eq!(scene.read("ends.epd"), "rnbqk/ppppp/5/PPPPP/RNBQK w - - 4 3\n");
    scene.run(&format!("{DUEL} -pgnout file=nodes.pgn nodes=true nps=true")).ends_with(0);
    assert!(scene.read("nodes.pgn").contains("s, n=99}"));
    scene.run(&format!("{DUEL} -pgnout short.pgn min")).ends_with(0);
    assert!(scene.read("short.pgn").contains("1. Na3 Nc3 2. Nb1 Nb5"));
}

#[test]
fn a_bad_book_is_refused_with_the_line() {
    let scene = Scene::new();
    for (book, message) in [
        ("k4/5/5/5/3QK w\nk4/5/5/5/5 w\n", "book: line 2: "),
        ("\nk5/6/6/6/6/4QK w\n", "book: line 2: the opening is for losalamos, but the match is gardner"),
        ("k4/5/5/5/4K w\n", "every opening ends the game"),
        ("", "holds no opening"),
    ] {
        scene.write("book", book);
        scene.run(&format!("{DUEL} -openings file=book")).ends_with(1).says(message);
    }
}

#[test]
fn scores_adjudicate_games() {
    let scene = Scene::new();
    let play = |flags| scene.run(&format!("match -variant gardner -each depth=1 MOCK MOCK {flags}")).ends_with(0);
    play("-draw movenumber=2 movecount=1 score=0").says("{Draw by adjudication}");
    play("option.Score=-500 -resign movecount=2 score=500").says("1-0 {White wins by adjudication}");
    play("option.Score=500 whitepov -resign movecount=2 score=500").says("1-0 {White wins by adjudication}");
    play("option.Score=-500 -resign movecount=2 score=500 twosided=true").says("{Draw by 3-fold repetition}");
}

#[test]
fn the_sprt_stops_the_match_and_stays_decided() {
    let scene = Scene::new();
    let line = "match -variant gardner MOCK MOCK option.Score=-900 -each depth=1 -resign movecount=1 score=500 \
                -rounds 1000000 -sprt elo0=0 elo1=100 alpha=0.05 beta=0.05 -pgnout games.pgn -resume";
    // Each won pair adds ln(0.640 / 0.5) = 0.247, so twelve pass 2.94.
    let run = scene.run(line).ends_with(0).says("SPRT: llr 2.96 (100.6%), lbound -2.94, ubound 2.94 - H1 was accepted");
    assert_eq!(scene.run(line).ends_with(0).summary(), run.summary());
    assert_eq!(scene.tags("games.pgn", "Result").len(), 24);
}

#[test]
fn more_engines_play_a_tournament() {
    let scene = Scene::new();
    scene.write_book(9);
    let line = "match -variant gardner MOCK name=A option.Score=-900 MOCK name=B MOCK name=C -each depth=1 \
                -resign movecount=1 score=500 -games 2 -repeat -openings file=book.epd";
    let run = scene.run(&format!("{line} -concurrency 2 -pgnout all.pgn")).ends_with(0);
    assert_eq!(scene.outline("all.pgn"), "1:BC1 2:CB1 3:AC2 4:CA2 5:AB3 6:BA3");
    let first_place = run.out.lines().skip_while(|line| !line.starts_with("Rank")).nth(1).unwrap();
    let words: Vec<_> = first_place.split_whitespace().collect();
    assert_eq!((&words[..3], &words[4..10]), (&["1", "B", "191"][..], &["4", "75.0%", "50.0%", "2", "2", "0"][..]));
    scene.run(&format!("{line} -tournament gauntlet -pgnout gauntlet.pgn")).ends_with(0);
    assert_eq!(scene.outline("gauntlet.pgn"), "1:AB1 2:BA1 3:AC2 4:CA2");
}

#[test]
fn help_and_refusals_reach_the_user() {
    let scene = Scene::new();
    for line in ["match -help", "match --help", "match -rounds 2 -h", "report -help"] {
        scene.run(line).ends_with(0).says("-sprt elo0=");
    }
    scene.run("match -version").ends_with(0).says(env!("CARGO_PKG_VERSION"));
    scene.run("match -resultformat wide").ends_with(1).says("error: -resultformat is not supported");
}

#[test]
fn the_tables_adjudicate_games() {
    let scene = Scene::new();
    scene.write("book.epd", "3k1/5/5/5/KN2R b");
    let line = "match -variant gardner SELF SELF -each depth=1 -openings file=book.epd -pgnout games.pgn";
    scene.run(&format!("{line} -tb")).ends_with(0).says("1-0 {White wins by adjudication: endgame tables}");
    assert_eq!(scene.tags("games.pgn", "PlyCount"), ["1"]);
    scene.run(&format!("{line} -tb .")).ends_with(0).says("holds no").says("endgame tables}");
    scene.run(&format!("{line} -tb missing")).ends_with(1).says("missing: -tb needs one folder");
    scene.run(&format!("{line} -resume")).ends_with(1).says("from another match");
}

#[test]
fn engines_are_taken_from_cute_chesss_file() {
    let scene = Scene::new();
    // Windows finds the user's own settings whatever the environment says.
    if cfg!(unix) {
        scene.run("match -engine conf=Old MOCK").ends_with(1).says("there is no engines.json");
    }
    let engines = r#"[{"name": "Old", "command": "replaced", "protocol": "uci", "workingDirectory": "", "whitepov": true,
        "initStrings": ["one", "two C:\\nets\\new.bin", "a\\nb"], "variants": ["standard"], "options": [{"name": "Child", "type": "button"},
        {"name": "Fault", "type": "text", "value": ""}, {"name": "a=b", "type": "check", "value": false},
        {"name": "Score", "type": "spin", "value": 7, "default": 0}]}, {"name": "Bad", "protocol": "usi"}]"#;
    scene.write("engines.json", format!("\u{feff}{engines}").replace('\n', "\r\n"));
    scene.run("match -engines").ends_with(0).says("Old\nBad\n");
    let line = "match -variant gardner MOCK MOCK conf=Old -each depth=1 -debug -pgnout games.pgn";
    let options = ["Score value 7", "Fault value ", "a=b value false"].map(|option| format!("setoption name {option}"));
    let sent = options.iter().map(String::as_str).chain([r"two C:\nets\new.bin", r"a\nb"]);
    let run = sent.fold(scene.run(line).ends_with(0), |run, line| run.says(&format!(">Old(1): {line}\n")));
    assert!(!run.out.contains("setoption name Child") && scene.read("games.pgn").contains("Nc3 {-0.07/7"));
    scene
        .run("match MOCK MOCK conf=New -each tc=1")
        .ends_with(1)
        .says("conf=New: engines.json: no engine has that name");
    scene
        .run("match MOCK MOCK conf=Bad -each tc=1")
        .ends_with(1)
        .says("engines.json: -engine proto=usi: not supported");
    scene.write("engines.json", "[\n{,");
    scene.run(line).ends_with(1).says("engines.json: key must be a string at line 2");
}

#[test]
fn a_reader_that_leaves_early_is_no_success() {
    let scene = Scene::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = scene.command(&format!("{DUEL} -rounds 1000000")).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the work is unfinished"));
}
