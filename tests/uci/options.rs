//! `setoption`.

use std::fs;

use crate::engine::{Engine, program, run};
use crate::output::{after_prefix, diagnostics, infos, last_info, without_timing};

#[test]
fn names_and_values_are_read_in_any_case() {
    let script = "setoption name clear hash value true\nSetOption Name  move   OVERHEAD Value 0\n\
                  setoption name PONDER value True\nsetoption name hash value 1\nsetoption name Clear Hash\nisready";
    assert_eq!(run(script), ["readyok"]);
}

#[test]
fn every_listed_option_takes_its_default() {
    let listed = run("uci");
    for option in after_prefix(&listed, "option name ") {
        let (name, rest) = option.split_once(" type ").unwrap();
        let default = rest.split(' ').skip_while(|&word| word != "default").nth(1).unwrap_or_default();
        assert_eq!(diagnostics(&run(format!("setoption name {name} value {default}"))), [""; 0]);
    }
    assert!(listed.iter().all(|line| line.len() < 1024));
}

#[test]
fn a_bad_option_gets_one_diagnostic_and_changes_nothing() {
    let prelude = "setoption name MultiPV value 2\nsetoption name Hash value 1";
    let untouched = without_timing(&run(format!("{prelude}\ngo depth 9")));
    for (arguments, cause) in [
        ("name Hash value abc", "'abc' is not a whole number from 1 to"),
        ("name Hash value -1", "'-1'"),
        ("name Hash value 1048576", "not enough memory"),
        ("name Hash value 99999999999999999999", "not a whole number"),
        ("name Hash", "Hash keeps its value"),
        ("name MultiPV value 0", "from 1 to 500"),
        ("name Ponder value maybe", "neither true nor false"),
        ("name UCI_Variant value shogi", "hpmini, gardner"),
        ("name EvalFile value /no/such file", "/no/such file cannot be read"),
        ("name TablebasePath value /no/such  folder", "/no/such  folder is not a folder"),
        ("name Piece values value 3", "unknown option 'Piece values'"),
        ("Hash 32", "setoption name NAME value VALUE"),
    ] {
        let lines = run(format!("{prelude}\nsetoption {arguments}\ngo depth 9"));
        assert!(matches!(diagnostics(&lines)[..], [only] if only.contains(cause)), "{arguments}: {lines:?}");
        assert_eq!(without_timing(&lines[1..]), untouched, "{arguments}");
    }
}

#[test]
fn each_variant_is_announced_and_starts_afresh() {
    for (name, variant, size, start) in [
        ("HPmini", "hpmini", 5, "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1"),
        ("gardner", "gardner", 5, "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"),
        ("5x5+0_fairy", "gardner", 5, "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"),
        ("losalamos", "losalamos", 6, "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1"),
        ("standard", "chess", 8, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ] {
        let script = format!("setoption name uci_variant value {name}\nd\ngo depth 7");
        let mut used = Engine::start();
        used.send("position startpos moves b2b3\ngo depth 9").read_to("bestmove");
        let lines = used.send(&script).finish();
        let announcement =
            format!("variant {variant} files {size} ranks {size} pocket 0 template fairy startpos {start}");
        assert_eq!(
            (after_prefix(&lines, "info string "), after_prefix(&lines, "Fen: ")),
            (vec![&*announcement], vec![start])
        );
        assert_eq!(without_timing(&lines), without_timing(&run(script)));
    }
}

#[test]
fn more_lines_than_moves_gives_every_move() {
    assert_eq!(infos(&run("setoption name MultiPV value 500\ngo depth 1")).len(), 7);
}

#[test]
fn another_network_is_loaded_and_a_bad_one_leaves_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  value net.pcnn");
    let search_with = |contents: &[u8]| {
        fs::write(&path, contents).unwrap();
        run(format!("setoption name EvalFile value {}\ngo depth 6", path.display()))
    };
    let nodes = |lines: &[String]| last_info(lines).number("nodes");
    let embedded = run("go depth 6");
    let stored = include_bytes!("../data/network-version-1.pcnn");
    let loaded = search_with(stored);
    assert!(diagnostics(&loaded).is_empty() && nodes(&loaded) != nodes(&embedded));
    for (contents, cause) in [(&stored[..5000], "is damaged"), (b"something else", "is not a pentachess network")] {
        let lines = search_with(contents);
        assert!(diagnostics(&lines)[0].contains(&format!("my  value net.pcnn {cause}")), "{lines:?}");
        assert_eq!(nodes(&lines), nodes(&embedded));
    }
}

#[test]
fn a_path_in_latin_1_is_found() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("Müller")).unwrap();
    let script = b"setoption name TablebasePath value M\xfcller\nisready";
    let lines = Engine::from_command(program().current_dir(home.path())).send(script).finish();
    assert!(
        diagnostics(&lines).iter().all(|problem| problem.contains("Müller") && !problem.contains("not a folder")),
        "{lines:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_be_started_are_refused_and_the_others_stay() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let mut engine = Engine::start();
    engine.send("setoption name Threads value 2\ngo depth 9").read_to("bestmove");
    let status = fs::read_to_string(format!("/proc/{}/status", engine.process.id())).unwrap();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmSize:").nth(1).unwrap();
    // The stacks of 256 threads take 2 GiB of addresses.
    let limit = Some((kilobytes.parse::<u64>().unwrap() << 10) + (512 << 20));
    prlimit(Some(Pid::from_child(&engine.process)), Resource::As, Rlimit { current: limit, maximum: limit }).unwrap();

    let lines = engine.send("setoption name Threads value 256\nisready").read_to("readyok");
    assert!(matches!(diagnostics(&lines)[..], [only] if only.contains("256 threads cannot be started")), "{lines:?}");
    assert_eq!(last_info(&engine.send("go depth 9").read_to("bestmove")).number("depth"), 9);
}
