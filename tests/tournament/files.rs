//! A match adds to its files, and harms none.

use std::collections::BTreeMap;
use std::fs;

use crate::scene::Scene;

const DUEL: &str = "match -variant gardner MOCK name=A MOCK name=B -each depth=1";

fn contents(scene: &Scene) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let paths = fs::read_dir(scene.path(".")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_refused_match_changes_nothing() {
    let scene = Scene::new();
    scene.write_book(1);
    scene.write("book.pgn", "1. Na3 Nc3 *");
    fs::hard_link(scene.path("book.pgn"), scene.path("link.pgn")).unwrap();
    scene.write("games.pgn.gz", b"\x1f\x8b\x08\0");
    scene.write("wide.pgn", "\u{feff}1. d3 *\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scene.write("notes.txt", "Buy milk");
    scene.write("other.pgn", "[Event \"x\"]\n\n1. d3 *\n\n[Event \"?\"]\n[Site \"?\"]\n");
    scene.write("torn.pgn", include_str!("version-1.pgn").split("dxc3").next().unwrap());
    let before = contents(&scene);
    for (flags, message) in [
        ("-openings file=book.pgn -pgnout link.pgn", "same file as the input book.pgn"),
        ("-openings file=book.epd -epdout ./book.epd", "same file as the input book.epd"),
        ("-openings file=book.pgn -pgnout file=book.pgn append=false", "same file as the input"),
        ("stderr=book.epd -openings file=book.epd", "same file as the input"),
        ("stderr=other.pgn", "it holds PGN games"),
        ("stderr=out -pgnout out", "same file as the output out"),
        ("-pgnout out -epdout ./out", "same file as the output out"),
        ("-pgnout games.pgn.gz", "compressed"),
        ("-pgnout wide.pgn", "UTF-16"),
        ("-pgnout notes.txt", "other text"),
        ("-pgnout book.epd", "it holds EPD positions"),
        ("-pgnout torn.pgn -epdout other.pgn", "it holds PGN games"),
        ("-pgnout other.pgn -epdout new.epd -resume", "from another match"),
        ("-pgnout torn.pgn -epdout file=book.epd append=false -engine cmd=./missing", "cannot be started"),
    ] {
        scene.run(&format!("{DUEL} {flags}")).ends_with(1).says(message);
        assert!(contents(&scene) == before, "{flags}");
    }
}

#[test]
fn what_the_user_wrote_stays_and_the_next_record_starts_apart() {
    let scene = Scene::new();
    let line = format!("{DUEL} stderr=log -pgnout games.pgn -epdout file=ends.epd");
    scene.run(&line).ends_with(0);
    let edited =
        scene.read("games.pgn").replace(" 1/2-1/2\n\n", " ½-½\n\n{Dull}").replace("\n1/2-1/2\n\n", " ½-½ {Dull}");
    assert!(edited.ends_with("{Dull}"));
    scene.write("games.pgn", &edited);
    scene.write("ends.epd", "k4/5/5/5/KQ3 w");
    scene.write("log", "# started\n");
    assert_eq!(
        scene.run(&format!("{line} -rounds 2 -resume")).ends_with(0).says("after 1 of 2").err.find("warning"),
        None
    );
    assert!(scene.read("games.pgn").starts_with(&format!("{edited}\n\n[Event ")));
    assert_eq!(scene.read("ends.epd"), "k4/5/5/5/KQ3 w\nrnbqk/ppppp/5/PPPPP/RNBQK w - - 8 5\n");

    scene.run(&format!("{DUEL} -pgnout file=games.pgn append=false")).ends_with(0);
    assert_eq!(scene.tags("games.pgn", "GameNumber"), ["1"]);
}

#[test]
fn two_matches_may_add_to_one_file() {
    let scene = Scene::new();
    let line = format!("{DUEL} -rounds 2 -pgnout games.pgn -epdout ends.epd");
    let mut first = scene.run_until(&line, 1, "Finished game");
    let second = scene.command(&line).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.status.success(), "{second:?}");
    assert_eq!(scene.tags("games.pgn", "GameNumber"), ["1", "1", "2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn games_can_go_into_a_named_pipe() {
    use rustix::fs::{CWD, Mode, mkfifoat};
    let scene = Scene::new();
    mkfifoat(CWD, scene.path("pipe"), Mode::RWXU).unwrap();
    let mut runner =
        scene.command(&format!("{DUEL} -pgnout pipe")).stdout(std::process::Stdio::null()).spawn().unwrap();
    let games = scene.read("pipe");
    runner.kill().and_then(|()| runner.wait()).unwrap();
    assert!(games.ends_with("1/2-1/2\n\n"), "{games}");
}
