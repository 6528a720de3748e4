use pentachess::{Engine, Game, Limits, Score, Setting, Variant};

use crate::run;

fn operand<'a>(line: &'a str, opcode: &str) -> Option<&'a str> {
    Some(line.split_once(&format!(" {opcode} "))?.1.split_once(';')?.0.trim_matches('"'))
}

#[test]
fn self_play_gives_distinct_puzzles_with_one_solution_in_rising_difficulty() {
    let make =
        |threads| run(&["puzzles", "--variant", "gardner", "-n", "8", "--nodes", "50000", "--threads", threads], "");
    let (output, again) = (make("2"), make("1"));
    assert!(output.succeeded && output.stdout == again.stdout, "{}", output.stderr);
    let lines: Vec<_> = output.stdout.lines().collect();
    assert_eq!(lines.len(), 8);
    let difficulties: Vec<_> = lines.iter().map(|line| operand(line, "c1").unwrap()).collect();
    assert!(difficulties.is_sorted() && difficulties[0] < difficulties[7], "{difficulties:?}");

    let mut engine = Engine::for_variant(Variant::Gardner);
    engine.set(Setting::MultiPv(2)).unwrap();
    for line in lines {
        let mut game = Game::from_fen(Variant::Gardner, line).unwrap();
        engine.set_game(game.clone());
        let judged = engine.search(&Limits::default().nodes(300_000), |_| {}).unwrap();
        assert_eq!(game.position().to_san(judged.best).unwrap(), operand(line, "bm").unwrap());
        // A score of 100 is an even chance of winning.
        let edge = Score::Centipawns(if operand(line, "c0") == Some("save") { -100 } else { 100 });
        assert!(judged.lines[0].score > edge && judged.lines[1].score < edge, "{line}: {:?}", judged.lines);
        for san in operand(line, "pv").unwrap().split(' ') {
            game.play(game.position().parse_move(san).unwrap()).unwrap();
        }
        if let Some(moves) = operand(line, "dm") {
            assert_eq!(game.moves().len(), 2 * moves.parse::<usize>().unwrap() - 1);
            assert!(game.outcome().unwrap().winner().is_some(), "{line}");
        }
    }
}

#[test]
fn a_game_gives_the_puzzles_that_arose_in_it() {
    let output = run(&["puzzles", "-", "--nodes", "20000"], "[Variant \"chess\"]\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *");
    let expected = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - \
                    bm Qxf7#; c0 \"mate\"; c1 \"difficulty 1\"; dm 1; id \"1\"; pv Qxf7#;\n";
    assert_eq!(output.stdout, expected, "{}", output.stderr);
    let output = run(&["puzzles", "-", "--nodes", "20000"], "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *\n1. e4 Ke2 *");
    assert!(output.stdout == expected && !output.succeeded && output.stderr.contains("line 2"), "{}", output.stderr);
    for (input, cause) in [("1. d3 *", "found no position"), ("1. d3 Qa1 *", "line 1")] {
        let output = run(&["puzzles", "-", "--nodes", "20000"], input);
        assert!(!output.succeeded && output.stderr.contains(cause), "{}", output.stderr);
    }
}
