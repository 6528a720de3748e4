//! Moves, positions, results and options.

use pentachess::{Game, Variant};

use crate::engine::run;
use crate::{CYCLE, FIRST_MOVES, GARDNER, MATE_IN_ONE, answers, moves, start, thinking};

#[test]
fn only_a_first_command_chooses_the_protocol() {
    assert_eq!(
        run("\u{feff}\r\n# a comment\r\n  XBoard\r\nPing 7\r\nisready"),
        ["pong 7", "Error (unknown command): isready"]
    );
    assert!(run("isready\nxboard")[1].starts_with("info string ERROR: unknown command 'xboard'"));
}

#[test]
fn a_whole_game_of_each_variant_is_legal_and_ends_with_its_result() {
    let mut engine = start();
    for (name, variant) in ["hpmini", "gardner", "losalamos", "normal"].into_iter().zip(Variant::ALL) {
        let mut game = Game::new(variant);
        answers(&mut engine, &format!("new\nvariant {name}\nsd 2"));
        while game.outcome().is_none() {
            let lines = answers(&mut engine, "go");
            game.play(game.position().parse_move(moves(&lines)[0]).unwrap()).unwrap();
            let claimed = lines.last().unwrap().split_once(" {").map(|(result, _)| result);
            assert_eq!(claimed, game.outcome().map(|outcome| outcome.result()), "{lines:?}");
        }
    }
}

#[test]
fn new_is_standard_chess_with_the_engine_as_black_and_no_depth_limit() {
    let mut engine = start();
    let lines = answers(&mut engine, "force\nsd 1\nnew\npost\nst 1\nnps 3000\nusermove g2g4");
    assert!(Variant::Chess.start_position().parse_move(moves(&lines)[0]).is_err());
    assert!(matches!(thinking(&lines).last().unwrap().0[..], [(2..), _, _, 3000, ..]), "{lines:?}");
}

#[test]
fn force_playother_and_go_decide_who_moves() {
    let mut engine = start();
    assert_eq!(answers(&mut engine, "sd 2\nforce\nusermove d2d3\nplayother"), [""; 0]);
    assert_eq!(moves(&answers(&mut engine, "usermove Na3")).len(), 1);
    assert_eq!(answers(&mut engine, &format!("{GARDNER}\nsd 2\nresult 1-0 {{Black resigns}}\nd2d3")), [""; 0]);
    assert_eq!(moves(&answers(&mut engine, "go\ngo")).len(), 2);
}

#[test]
fn undo_and_remove_take_back_one_ply_and_two() {
    let mut engine = start();
    let script = format!("sd 3\nforce\n{MATE_IN_ONE}\nundo\ne1d1\nremove\na5b5\nd1d2\nundo\nremove\ngo");
    let refusals = ["Error (command not legal now): undo", "Error (command not legal now): remove"];
    assert_eq!(answers(&mut engine, &script), [refusals[0], refusals[1], "move e1e5", "1-0 {White mates}"]);
    assert_eq!(answers(&mut engine, &format!("{MATE_IN_ONE}\ne1d1\nremove\ne1d1")), ["move a5b5"; 2]);
}

#[test]
fn a_refused_move_or_option_leaves_the_game_as_it_was() {
    let mut engine = start();
    answers(&mut engine, "sd 3\nforce\nsetboard k4/2P2/1K3/5/1R2R w");
    for (command, answer) in [
        ("usermove e1d2", "Illegal move: e1d2"),
        ("e1d2", "Illegal move: e1d2"),
        ("usermove banana", "Illegal move: banana"),
        ("usermove @@@@", "Illegal move: @@@@"),
        ("usermove c4c5", "Illegal move (no such promotion): c4c5"),
        ("usermove Rc1", "Error (ambiguous move): Rc1"),
        ("banana", "Error (unknown command): banana"),
        ("sd", "Error (needs plies): sd"),
        ("exclude a1a2", "Error (no such move): exclude a1a2"),
        ("option UCI_Variant=chess", "Error (not an option in this protocol): option UCI_Variant=chess"),
        ("memory lots", "tellusererror Hash keeps its value: 'lots' is not"),
        ("cores 0", "tellusererror Threads keeps its value: '0' is not"),
        ("option Contempt=5", "tellusererror unknown option 'Contempt'"),
    ] {
        let lines = answers(&mut engine, command);
        assert!(matches!(&lines[..], [only] if only.starts_with(answer)), "{command}: {lines:?}");
    }
    assert_eq!(
        answers(&mut engine, "usermove c4c5q\nundo\nusermove Rec1"),
        ["1-0 {White mates}", "1/2-1/2 {Stalemate}"]
    );
}

#[test]
fn nothing_is_played_or_searched_after_a_refused_position_or_variant() {
    let mut engine = start();
    for (command, answer) in [
        ("setboard 5/5/5/5/4K w - - 0 1", "tellusererror Illegal position: Black has no king"),
        ("setboard 4k3/8/8/8/8/8/8/4K3 w", "tellusererror Illegal position: the FEN is for the 8x8 board, but the"),
        (&format!("setboard {}", "x".repeat(2 << 20)), "tellusererror Illegal position: the line is longer than"),
        ("edit\n#\nKa1\n.", "tellusererror Illegal position: Black has no king"),
        ("edit\nQh8\n.", "tellusererror Illegal position: h8 is not on the 5x5 board"),
        ("edit\nrandom", "tellusererror Illegal position: 'random' is not a command of edit"),
        (&format!("variant shogi\n{MATE_IN_ONE}"), "Error (unsupported variant): variant shogi"),
    ] {
        let lines = answers(&mut engine, &format!("{GARDNER}\nsd 1\nhard\nforce\nd2d3\n{command}"));
        assert!(matches!(&lines[..], [only] if only.starts_with(answer)), "{lines:?}");
        let [go, hint, undo] = ["go", "hint", "undo"].map(|name| format!("Error (no valid position): {name}"));
        let analysis = "999 0 0 999999999999 0 0 0\t(no valid position)";
        let lines = answers(&mut engine, "go\nhint\nundo\nplayother\nusermove e4d3\nanalyze\nexit");
        assert_eq!(lines, [&go, &hint, &undo, "Illegal move: e4d3", analysis]);
    }
    let lines = answers(&mut engine, &format!("{GARDNER}\nsd 1\nsetboard x\n{MATE_IN_ONE}\ngo"));
    assert_eq!(moves(&lines), ["e1e5"]);
}

#[test]
fn edit_white_and_black_set_the_position_and_the_side_to_move() {
    let mut engine = start();
    for (script, expected) in [
        ("variant gardner\nedit\n#\nKb3\nRe1\nQa1\nxa1\nc\nKa5\n.", "e1e5"),
        ("variant gardner\na2a3\nedit\n#\nKa5\nc\nKb3\nRe1\n.", "e1e5"),
        ("variant gardner\nedit\n#\nKa5\nc\nKb3\nRe1\n.\nwhite\nblack", "e1e5"),
        (&format!("variant gardner\n{MATE_IN_ONE}\nblack\ntime 9000\nwhite"), "e1e5"),
        ("edit\nxf1\nxg1\n.\nexclude all\ninclude O-O", "e1g1"),
    ] {
        let lines = answers(&mut engine, &format!("new\nsd 1\nforce\n{script}\ngo"));
        assert_eq!(lines[0], format!("move {expected}"), "{script}");
    }
}

#[test]
fn before_new_or_variant_a_position_of_standard_chess_selects_it() {
    for position in ["e2e4", "d2d3\ne7e5", "setboard 4k3/8/8/8/8/8/8/4K2R w K -"] {
        let lines = run(format!("xboard\nsd 1\nforce\n{position}\ngo"));
        assert!(lines[0].starts_with("# no variant was chosen") && moves(&lines).len() == 1, "{lines:?}");
    }
    assert_eq!(run("xboard\nforce\nd2d3\ne4d3\nb1b8"), ["Illegal move: b1b8"]);
    assert_eq!(run("xboard\nvariant hpmini\ne2e4")[1..], ["Illegal move: e2e4"]);
}

#[test]
fn go_plays_on_from_a_draw_that_a_recorded_game_did_not_claim() {
    let lines = answers(&mut start(), &format!("sd 1\nforce\n{MATE_IN_ONE}\n{CYCLE}\n{CYCLE}\ngo"));
    assert_eq!(lines, ["move e1e5", "1-0 {White mates}"]);
}

#[test]
fn each_result_is_claimed_by_whoever_brings_it_about() {
    let repeating = format!("{MATE_IN_ONE}\n{CYCLE}\ne1d1\na5b5\nd1e1");
    for (position, mv, claim) in [
        ("setboard K4/5/1k3/5/4r b", "e1e5", "0-1 {Black mates}"),
        ("setboard k4/5/1K3/2Q2/5 w", "c2c4", "1/2-1/2 {Stalemate}"),
        ("setboard k4/5/5/3r1/4K w", "e1d2", "1/2-1/2 {Draw by insufficient material}"),
        ("setboard k4/5/1K3/5/4R w - - 99 80", "e1e2", "1/2-1/2 {Draw by fifty-move rule}"),
        (&repeating, "b5a5", "1/2-1/2 {Draw by threefold repetition}"),
    ] {
        let mut engine = start();
        assert_eq!(answers(&mut engine, &format!("sd 2\nforce\n{position}\nplayother\n{mv}\ngo")), [claim; 2]);
        let lines = answers(&mut engine, &format!("force\nundo\nexclude all\ninclude {mv}\ngo"));
        let offer = ["fifty", "threefold"].iter().any(|rule| claim.contains(rule)).then_some("offer draw");
        assert_eq!(lines, offer.into_iter().chain([&*format!("move {mv}"), claim]).collect::<Vec<_>>());
        let in_force_mode = answers(&mut engine, &format!("force\nundo\n{mv}"));
        assert_eq!(in_force_mode.is_empty(), claim.contains("Draw by"));
    }
}

#[test]
fn a_loaded_position_is_set_up_again_where_xboard_would_lose_it() {
    assert_eq!(run(format!("xboard\n{GARDNER}\n{MATE_IN_ONE}")).len(), 1, "other GUIs need no more");
    let setups = |script: &str| run(format!("xboard\naccepted xedit\nnew\n{script}")).len() - 1;
    assert_eq!(setups(&format!("variant gardner\n{MATE_IN_ONE}")), 3);
    assert_eq!(setups("variant gardner\nsetboard rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"), 1);
    assert_eq!(setups("variant normal\nsetboard 4k3/8/8/8/8/8/8/4K2R w K -"), 0);
}

#[test]
fn ping_stays_withdrawn_only_from_xboard_and_only_for_our_own_games_from_a_file() {
    let (other, us) = ("name Fairy-Stockfish", concat!("name pentachess ", env!("CARGO_PKG_VERSION")));
    assert_eq!(run(format!("xboard\nrejected xedit\n{us}")), ["feature done=1"]);
    let script = format!("accepted xedit\n{us}\nforce\nd2d3\n{other}\n{us}\nnew\nforce\ne2e4\n{us}");
    let lines = answers(&mut start(), &script);
    assert_eq!(lines[0], "feature ping=0 name=1 done=1");
    assert_eq!(lines[1..], [1, 1, 0, 1].map(|on| format!("feature ping={on}")));
}

#[test]
fn thinking_is_shown_on_request_with_mates_beyond_100000() {
    let mut engine = start();
    assert!(matches!(moves(&answers(&mut engine, "sd 6\ngo"))[..], [mv] if FIRST_MOVES.contains(&mv)));
    let lines = answers(&mut engine, "post\ngo");
    let (numbers, pv) = thinking(&lines).pop().unwrap();
    assert_eq!((numbers.len(), numbers[0], pv[0]), (7, 6, moves(&lines)[0]));
    let lines = answers(&mut engine, "setboard k4/5/2K2/5/4R w\ngo\nping 1\ngo");
    let scores: Vec<_> = thinking(&lines).into_iter().map(|(numbers, _)| numbers[1]).collect();
    assert_eq!((scores[0], *scores.last().unwrap()), (100_002, -100_001));
    assert_eq!(answers(&mut engine, "nopost\ngo").len(), 2);
}

#[test]
fn every_declared_option_is_taken_with_its_default() {
    let features = run("xboard\nprotover 2");
    let options: Vec<_> = features.iter().filter_map(|line| line.strip_prefix("feature option=\"")).collect();
    assert!(options.len() >= 12);
    let mut engine = start();
    for option in options {
        let (name, control) = option.trim_end_matches('"').split_once(" -").unwrap();
        let marked = control.split(' ').find_map(|word| word.strip_prefix('*'));
        let value = marked.or(control.split(' ').nth(1)).map_or(String::new(), |value| format!("={value}"));
        // Only a file of variants has an answer: the variants that there now are.
        let variants = features.iter().flat_map(|line| line.split(' ')).find(|word| word.starts_with("variants="));
        let expected = Vec::from_iter((name == "VariantPath").then(|| format!("feature {}", variants.unwrap())));
        assert_eq!(answers(&mut engine, &format!("option {name}{value}")), expected, "{option}");
    }
    let lines = answers(&mut engine, "memory 4\ncores 2\noption multipv = 3\npost\nsd 1\ngo");
    assert_eq!(thinking(&lines).len(), 3, "{lines:?}");
}

#[test]
fn a_hint_is_legal_and_leaves_the_game_alone() {
    let mut engine = start();
    assert_eq!(answers(&mut engine, &format!("sd 4\npost\n{MATE_IN_ONE}\nhint\nhint")), ["Hint: e1e5"; 2]);
    assert_eq!(answers(&mut engine, "force\ne1e5\nhint"), ["1-0 {White mates}"]);
    let lines = answers(&mut engine, &format!("{GARDNER}\nsd 4\ngo\nhint"));
    assert_eq!(*lines.last().unwrap(), format!("Hint: {}", thinking(&lines).last().unwrap().1[1]));
}
