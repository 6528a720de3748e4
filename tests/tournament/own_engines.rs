//! First contact with someone's own engine: in a match, in `check-engine`, in `rate` and in `play`.

use std::env;

use serde_json::Value;

use crate::mock;
use crate::scene::{PROGRAM, Scene};

fn mock_command() -> String {
    let program = env::current_exe().unwrap();
    shell_words::join([program.to_str().unwrap()].into_iter().chain(mock::ARGUMENTS))
}

#[test]
fn an_engine_that_declares_no_variant_plays_the_one_asked_for() {
    let scene = Scene::new();
    let engines = "MOCK MOCK -each depth=1 initstr=undeclared";
    let run = scene.run(&format!("match -variant gardner {engines} -debug")).ends_with(0);
    assert_eq!(run.says("position startpos moves b1a3").says("3-fold repetition").err, "");
    let run = scene.run(&format!("match {engines}")).ends_with(0);
    run.says("so it was taken to play chess, but its move suggests").says("gardner");
}

#[test]
fn a_dead_engines_last_words_are_shown_once_and_logged() {
    let scene = Scene::new();
    let line =
        "match -variant gardner MOCK MOCK option.Fault=crash stderr=log -each depth=1 -games 3 -recover -pgnout x";
    let run = scene.run(line).ends_with(0);
    assert_eq!(run.err.matches("| out of cheese\\u{1b}").count(), 1, "{}", run.err);
    assert_eq!(scene.read("log").matches("out of cheese").count(), 3);
    assert!(!scene.read("x").contains("cheese"));
    scene.run("match MOCK SELF arg=--no-such-flag -each depth=1").ends_with(1).says("| error: unexpected argument");
}

#[test]
fn an_illegal_move_comes_with_the_position_and_the_reason() {
    let run = Scene::new().run("match -variant gardner MOCK option.Fault=illegal MOCK -each depth=1").ends_with(0);
    run.says("illegal move: e1e5 in rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1: the white king on e1 does not move that way");
}

#[test]
fn moves_that_are_not_uci_count_with_one_warning() {
    let line =
        "match -variant gardner MOCK option.Fault=capitals MOCK -each depth=1 restart=on -games 4 -concurrency 2";
    let run = Scene::new().run(line).ends_with(0).says("0 - 0 - 4");
    assert_eq!(run.err.matches("not valid UCI: B").count(), 1, "{}", run.err);
}

#[test]
fn entrants_that_do_not_start_are_all_named_and_forfeit() {
    let scene = Scene::new();
    let line = "match -variant gardner MOCK name=A -engine cmd=./x name=X MOCK name=B -engine cmd=./y name=Y \
                -each depth=1 -games 2 -pgnout games.pgn";
    scene.run(line).ends_with(1).says("'X' cannot be started").says("'Y' cannot be started").says("With -recover");
    scene.run(&format!("{line} -recover")).ends_with(0).says("forfeit all their games: 'X', 'Y'");
    let table = "Rank,Name,Points,Games,Wins,Draws,Losses,A,B,X,Y\n1,A,5.0,6,4,2,0,,1.0,2.0,2.0\n\
                 1,B,5.0,6,4,2,0,1.0,,2.0,2.0\n3,X,0.0,6,0,0,6,0.0,0.0,,0.0\n3,Y,0.0,6,0,0,6,0.0,0.0,0.0,\n";
    assert_eq!(scene.run("report games.pgn --format csv").ends_with(0).out, table);
    scene.run(&format!("{line} -recover -resume")).ends_with(0).says("Resuming after 12 of 12 games");
    let test = "match -variant gardner MOCK -engine cmd=./x -each depth=1 -recover -sprt elo0=0 elo1=5";
    assert_eq!(scene.run(test).ends_with(1).out, "");
}

#[test]
fn an_engine_that_reads_no_fen_fails_the_check() {
    let scene = Scene::new();
    let run = scene.run(&format!("check-engine --variant gardner -- {}", mock_command())).ends_with(1);
    run.says("FAIL  FENs").says("      setoption name UCI_Variant value gardner\n      isready\n      position fen ");
    scene.run("check-engine -- ./missing").ends_with(1).says("'./missing' cannot be started");
}

#[test]
fn a_rung_rates_as_itself_whatever_the_concurrency() {
    let (scene, own) = (Scene::new(), shell_words::quote(PROGRAM));
    let rate = |flags: &str| {
        let rung = "--nodes 99999 --option UCI_LimitStrength=true --option UCI_Elo=300 --option Seed=1 --option Hash=1";
        let line = format!("rate --variant gardner --format json --seed 1 --error 70 {rung} {flags} -- {own}");
        serde_json::from_str::<Value>(&scene.run(&line).ends_with(0).out).unwrap()
    };
    let rating = rate("--concurrency 1 --pgn games.pgn");
    let [low, elo, high] =
        [&rating["interval"][0], &rating["elo"], &rating["interval"][1]].map(|n| n.as_f64().unwrap());
    assert!((elo - 300.0).abs() < 140.0 && low < elo && elo < high && high - low <= 140.0, "{rating}");
    assert_eq!(scene.tags("games.pgn", "Result").len(), rating["games"]);
    assert_eq!(rate("--concurrency 3"), rating);
}

#[test]
fn an_engine_that_finishes_no_game_gets_no_rating() {
    let run = Scene::new().run(&format!("rate --variant gardner --seed 1 -- {}", mock_command())).ends_with(1);
    assert_eq!(run.says("makes an illegal move").says("try pentachess check-engine").out, "");
}

#[test]
fn another_engine_can_be_the_opponent_of_a_person() {
    let scene = Scene::new();
    let run = scene.run(&format!("play --variant gardner --color black -- {}", mock_command())).ends_with(0);
    run.says("You have Black in gardner against Mock").says("I play Na3");
    scene.run("play --engine ./missing").ends_with(1).says("engine './missing' cannot be started");
}

#[test]
fn a_variant_from_a_file_is_played_checked_and_rated() {
    let (scene, own) = (Scene::new(), shell_words::quote(PROGRAM));
    let definition = "[mine:5x6chess]\npromotionPieceTypes = r\n";
    scene.write("mine.ini", definition);
    std::fs::create_dir(scene.path("elsewhere")).unwrap();
    let line = "match -variant mine -variant-path mine.ini SELF name=U dir=elsewhere SELF name=X proto=xboard \
                -each depth=2 -games 2 -pgnout games.pgn";
    scene.run(line).ends_with(0);
    assert_eq!(scene.tags("games.pgn", "Termination"), ["normal"; 2]);
    scene.run("report games.pgn").ends_with(0).says("Score of U vs X");

    let flags = "--variant mine --variant-path mine.ini";
    scene.run(&format!("check-engine {flags} -- {own}")).ends_with(0).says("ok    perft");
    scene.run(&format!("rate {flags} --depth 1 --max-games 4 -- {own}")).ends_with(0).says("not measured on mine");

    scene.write("mine.ini", definition.replace("= r", "= q"));
    scene.run(&format!("{line} -resume")).ends_with(1).says("from another match");
}
