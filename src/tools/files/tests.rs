use std::fs;
use std::path::{Path, PathBuf};

use super::*;

const GAME: &[u8] = b"[Event \"a\"]\n\n1. d3 *\n\n";
const BOOK: &[u8] = b"k4/5/1K3/5/4R w - -\n";

struct TestFolder(tempfile::TempDir);

impl TestFolder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(&self, name: &str, contents: &[u8]) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    fn names(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

fn claim(path: &Path, kind: FileKind, access: Access) -> Result<Output, String> {
    Claims::new(None::<&Path>).unwrap().claim(path, kind, access).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(claim: Result<Output, impl ToString>, cause: &str) {
    let error = claim.err().expect("the claim is refused").to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn files_are_known_by_their_contents() {
    let utf16: Vec<u8> = "\u{feff}[White \"é\"]\r\n*".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (contents, kind) in [
        (GAME, FileKind::Pgn),
        (&utf16, FileKind::Pgn),
        (b"My games\n\n[Variant \"atomic\"]\n", FileKind::Pgn),
        (b"1. d3 cxd3", FileKind::Pgn),
        (b"[Eve", FileKind::Pgn),
        (BOOK, FileKind::Epd),
        (b"\xef\xbb\xbf# mine\r\nk4/5/1K3/5/4R w\r\nk4/5", FileKind::Epd),
        (b" \r\n", FileKind::Empty),
        (b"# Notes\n", FileKind::Remarks),
        (b"Try\nk4/5/1K3/5/4R w\nsome day\n", FileKind::OtherText),
        (b"/usr/local/bin/pentachess\n", FileKind::OtherText),
        (b"[package]\nname = \"x\"\n", FileKind::OtherText),
        (b"{\"fen\":\"k4/5/1K3/5/4R w\"}\n", FileKind::OtherText),
        (b"1. Buy milk\n", FileKind::OtherText),
        (b"\x1f\x8b\x08\0", FileKind::Compressed),
        (b"\x7fELF\x02\x01\x01\0", FileKind::OtherData),
        (crate::tablebase::built_in::ENTRIES, FileKind::BuiltInTables),
        (include_bytes!("../../../tests/data/network-version-1.pcnn"), FileKind::Network),
        (include_bytes!("../../../tests/data/network-version-1.pcnn.checkpoint"), FileKind::Checkpoint),
        (include_bytes!("../../../tests/data/self-play-version-1.games"), FileKind::SelfPlay),
        (include_bytes!("../../../tests/tables/KRK-version-1.ptb"), FileKind::Table),
    ] {
        assert_eq!(FileKind::of(contents), kind, "{}", String::from_utf8_lossy(&contents[..4.min(contents.len())]));
    }
}

#[test]
fn a_file_is_replaced_or_extended_and_an_unused_claim_leaves_nothing() {
    let folder = TestFolder::new();
    let path = folder.path("a");
    for access in [Access::Replace, Access::Append, Access::AppendShared] {
        drop(claim(&path, FileKind::Pgn, access).unwrap());
        assert!(folder.names().is_empty());
    }
    let mut output = claim(&path, FileKind::Pgn, Access::Replace).unwrap();
    assert!(!path.exists());
    output.replace(&GAME.repeat(3)).and_then(|()| output.replace(GAME)).unwrap();
    drop(output);
    claim(&path, FileKind::Pgn, Access::Append).unwrap().append(GAME).unwrap();
    assert_eq!((fs::read(&path).unwrap(), folder.names()), (GAME.repeat(2), vec!["a".to_owned()]));
}

#[test]
fn text_is_added_in_the_encoding_that_the_file_has() {
    let folder = TestFolder::new();
    let game = "[White \"Müller\"]\n*\n";
    // The head of the longer one ends inside a letter.
    let long = format!("{game}{{x{}}}\n", "ü".repeat(40_000));
    for (text, encoding) in [(game, encoding_rs::WINDOWS_1252), (game, encoding_rs::UTF_8), (&long, encoding_rs::UTF_8)]
    {
        let path = folder.with("a", &encoding.encode(text).0);
        claim(&path, FileKind::Pgn, Access::Append).unwrap().append(game.as_bytes()).unwrap();
        assert!(fs::read(path).unwrap() == *encoding.encode(&[text, game].concat()).0, "{}", encoding.name());
    }
    let latin = folder.with("latin", b"[White \"M\xfcller\"]\n");
    let error = claim(&latin, FileKind::Pgn, Access::Append).unwrap().append("Łukasz".as_bytes()).unwrap_err();
    assert!(error.to_string().contains("no 'Ł'") && fs::read(latin).unwrap().ends_with(b"]\n"), "{error}");
}

#[test]
fn another_kind_or_a_protected_file_is_left_alone() {
    let folder = TestFolder::new();
    let (games, protected) = (folder.with("games", GAME), folder.with("protected", BOOK));
    let mut permissions = protected.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&protected, permissions).unwrap();
    for access in [Access::Replace, Access::Append] {
        assert_refused(claim(&games, FileKind::Epd, access), "it holds PGN games, not EPD positions");
        assert_refused(claim(&protected, FileKind::Epd, access), "write-protected");
        assert_refused(claim(folder.0.path(), FileKind::Epd, access), "it is a folder");
        assert_refused(claim(&folder.path("no/such"), FileKind::Epd, access), "cannot write");
    }
    let wide = folder.with("wide", b"\xff\xfe[\0A\0 \0\"\0\"\0]\0");
    assert_refused(claim(&wide, FileKind::Pgn, Access::Append), "UTF-16");
    assert_eq!(fs::read(games).unwrap(), GAME);
    assert_eq!(folder.names(), ["games", "protected", "wide"]);
}

#[cfg(unix)]
#[test]
fn inputs_and_outputs_are_known_under_any_name_and_links_are_kept() {
    let folder = TestFolder::new();
    let book = folder.with("book", BOOK);
    fs::hard_link(&book, folder.path("hard")).unwrap();
    std::os::unix::fs::symlink("book", folder.path("soft")).unwrap();
    std::os::unix::fs::symlink("new", folder.path("early")).unwrap();
    let mut claims = Claims::new([&book]).unwrap();
    for name in ["./book", "hard", "soft"] {
        assert_refused(claims.claim(&folder.path(name), FileKind::Epd, Access::Replace), "same file as the input");
    }
    let first = claims.claim(&folder.path("early"), FileKind::Pgn, Access::AppendShared).unwrap();
    assert_refused(claims.claim(&folder.path("new"), FileKind::Epd, Access::Append), "same file as the output");
    drop(first);
    claim(&folder.path("early"), FileKind::Pgn, Access::Replace).unwrap().replace(GAME).unwrap();
    assert!(folder.path("early").is_symlink() && fs::read(folder.path("new")).unwrap() == GAME);
}

#[cfg(unix)]
#[test]
fn a_claim_keeps_others_out_until_it_is_shared() {
    let folder = TestFolder::new();
    let path = folder.path("a");
    let mut first = claim(&path, FileKind::Pgn, Access::Replace).unwrap();
    assert_refused(claim(&path, FileKind::Pgn, Access::Replace), "another run");
    first.replace(GAME).unwrap();
    assert_refused(claim(&path, FileKind::Pgn, Access::AppendShared), "another run");
    drop(first);
    let mut first = claim(&path, FileKind::Pgn, Access::AppendShared).unwrap();
    assert!(first.is_alone());
    first.truncate(0).and_then(|()| first.share()).unwrap();
    assert!(!claim(&path, FileKind::Pgn, Access::AppendShared).unwrap().is_alone());
    assert_refused(claim(&path, FileKind::Pgn, Access::Append), "another run");
}

#[test]
fn only_the_drafts_of_dead_runs_are_removed() {
    let folder = TestFolder::new();
    let mut live = claim(&folder.path("live"), FileKind::Pgn, Access::Replace).unwrap();
    folder.with(".pentachess-0123abcd.draft", b"[Ev");
    folder.with(".pentachess-Ab3xYz", GAME);
    folder.with(".pentachess-my.draft", GAME);
    claim(&folder.path("a"), FileKind::Pgn, Access::Replace).unwrap().replace(GAME).unwrap();
    live.replace(GAME).unwrap();
    assert_eq!(folder.names(), [".pentachess-Ab3xYz", ".pentachess-my.draft", "a", "live"]);
}
