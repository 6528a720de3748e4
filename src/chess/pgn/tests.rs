use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::chess::testing::{game_after, random_positions};
use crate::chess::{Game, Variant};

fn reader(bytes: &[u8], expected: Option<Variant>) -> PgnReader<'_> {
    PgnReader::new(TextLines::new(bytes), expected)
}

fn read(text: &str, expected: Option<Variant>) -> Vec<Result<PgnGame, PgnError>> {
    PgnGame::parse_all(text, expected).collect()
}

fn read_one(text: &str) -> PgnGame {
    let [game] = read(text, None).try_into().unwrap();
    game.unwrap()
}

/// Each game as its variant, moves and result, or its error.
fn summaries(text: &str, expected: Option<Variant>) -> Vec<String> {
    let summary = |pgn: PgnGame| format!("{} {:?} {}", pgn.game.variant(), pgn.game.moves(), pgn.result);
    read(text, expected).into_iter().map(|game| game.map_or_else(|error| error.to_string(), summary)).collect()
}

#[test]
fn a_game_is_written_in_export_format() {
    let mut pgn = PgnGame::new(game_after("k4/5/1K3/5/4R b - - 0 7", "Kb5 Rd1 Ka5 Rd5"));
    pgn.set_tag("White", "A \"B\" \\ C");
    pgn.set_tag("Termination", "normal");
    pgn.comments = vec![String::new(), "+M2/3 0.1s".to_owned()];
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" \\ C"]
[Black "?"]
[Result "1-0"]
[Variant "hpmini"]
[SetUp "1"]
[FEN "k4/5/1K3/5/4R b - - 0 7"]
[Termination "normal"]

7... Kb5 8. Rd1 {+M2/3 0.1s} 8... Ka5 9. Rd5# 1-0

"#;
    assert_eq!(pgn.to_string(), expected);
}

#[test]
fn random_games_are_read_back_and_their_lines_are_short() {
    let mut random = fastrand::Rng::with_seed(1);
    for variant in Variant::ALL {
        for start in random_positions(variant, 20, 3).into_iter().chain([variant.start_position()]) {
            let mut game = Game::from_position(variant, start);
            while game.outcome().is_none() {
                game.play_unchecked(random.choice(game.position().legal_moves()).unwrap());
            }
            let mut pgn = PgnGame::new(game);
            pgn.comments = pgn.game.moves().iter().map(|played| format!("was {played}")).collect();
            let text = pgn.to_string();
            assert!(text.lines().all(|line| line.len() < 80 || line.starts_with("[FEN")), "{text}");
            assert!(text.lines().all(|line| line.matches('{').count() == line.matches('}').count()), "{text}");
            assert_eq!(PgnGame { tags: Vec::new(), ..read_one(&text) }, pgn);
        }
    }
}

#[test]
fn loose_movetext_reads_like_the_clean_one() {
    for text in [
        "1. d3 cxd3 2. cxd3 e3 1-0",
        "1.d3 cxd3 2.cxd3 e3 1–0",
        "1 d3 1... cxd3 2 c2xd3 2…e4-e3 1:0",
        "d2d3, c4d3, 4334, 25-35 1-0",
        "1. d3!? $14 cxd3+/- 2. ♙cxd3?? (2. exd3 {a ) b} (2. Qd3 1/2-1/2) e3) 2. ... e3 ± 1-0",
        "{before} 1. d3 ; e4 { \n%escaped\ncxd3 {two\n[%clk 0:01]\n1. lines} 2. cxd3 e3{end}1-0 {after}",
        "[event \"a \"b\" c\"][Site \"C:\\\"]\n\n[ Result “1-0” ]\n\n[Round 3]\n\n1. d3 cxd3\n\n2. cxd3 e3",
    ] {
        assert_eq!(summaries(text, None), ["hpmini [d2d3, c4d3, c2d3, e4e3] 1-0"], "{text}");
    }
    assert_eq!(read_one("1. e4 a6 2. e5 d5 3. exd6ep").game.moves().len(), 5);
    for promotion in ["cxd5(N)", "23-14(3.03)", "cxd5=♘"] {
        let text = format!("[FEN \"k2n1/2P2/5/5/K4 w\"] 1. {promotion} *");
        assert_eq!(summaries(&text, None), ["hpmini [c4d5n] *"]);
    }
}

#[test]
fn comments_belong_to_the_main_line_move_before_them() {
    let pgn = read_one("{file} [Event \"x\"] {start} 1. d3 {one\n two} (1. c3 {no}) {three} cxd3 ; four");
    assert_eq!(
        (pgn.preface.as_str(), pgn.comments),
        ("file start", vec!["one two three".to_owned(), "four".to_owned()])
    );
}

#[test]
fn the_variant_comes_from_the_tag_the_fen_the_caller_or_the_moves() {
    let gardner_fen = format!("[FEN \"{}\"]", Variant::Gardner.start_fen());
    for (text, expected, variant) in [
        ("[Variant \"Los Alamos\"] *", Some(Variant::Gardner), Variant::LosAlamos),
        ("[Variant \"5x5+0_fairy\"] *", None, Variant::Gardner),
        ("[Variant \"5x5+0_hpmini\"] *", None, Variant::HpMini),
        ("[Variant \"normal\"] *", None, Variant::Chess),
        (&format!("[Variant \"fairy\"] {gardner_fen} *"), None, Variant::Gardner),
        ("[FEN \"k4/5/1K3/5/4R w\"] *", Some(Variant::Gardner), Variant::Gardner),
        ("[FEN \"k4/5/1K3/5/4R w\"] *", Some(Variant::Chess), Variant::HpMini),
        ("1. d3 *", Some(Variant::Chess), Variant::Chess),
        ("1. Nc3 *", None, Variant::HpMini),
        ("1. Na3 *", None, Variant::Gardner),
        ("1. e4 e5 *", None, Variant::Chess),
    ] {
        assert_eq!(read(text, expected)[0].as_ref().unwrap().game.variant(), variant, "{text}");
    }
}

#[test]
fn a_bad_game_gives_one_error_and_the_next_is_read() {
    let endless = "{ long }\n".repeat(240_000);
    for (bad, error) in [
        ("1. d3 cxd3\n2. Qe5 e3 1-0", "line 3: 'Qe5' is illegal (White's move 2, hpmini)"),
        ("1. e4 e5 2. hello", "line 2: 'hello' is not a move (White's move 2, chess)"),
        ("1. e4 f5 2. Qh5+ -- *", "line 2: '--' is illegal"),
        ("1. d3 {open\ncxd3 *", "line 2: the comment that starts here"),
        ("1. d3\n(1. c3 *", "line 3: the variation that starts here"),
        ("1. d3 ) cxd3 *", "line 2: ')' closes no variation"),
        ("[White \"cut\n1. d3 *", "line 2: a tag must have the form"),
        ("[Variant \"atomic\"]\n1. d3 *", "line 2: unknown variant 'atomic'"),
        ("[FEN \"5/5/5/5/4K w\"]\n*", "line 2: Black has no king"),
        ("[Variant \"chess\"]\n[FEN \"k4/5/5/5/4K w\"]\n*", "line 3: the FEN is for the 5x5 board"),
        (&format!("1. d3 {endless}"), "longer than 2 MiB"),
        (&format!("{}*", "[A \"b\"]".repeat(300)), "more than 256 tags"),
        ("1. d3 cxd3\n1. c3 *", "line 3: move 1 comes again"),
    ] {
        let found =
            summaries(&format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"][Variant \"hpmini\"]\n1. Ne3 0-1"), None);
        assert!(found[0].contains(error), "{found:?}");
        assert_eq!(found[1..], ["hpmini [d1e3] 0-1"]);
    }
}

#[test]
fn games_without_results_or_tags_are_told_apart() {
    let text = "1. d3\n1... cxd3\n1. c3\n[Event \"a\"]\n\n[Event \"b\"]\n1. b3 *";
    let is_closed = |record: &Record| matches!(record.content, Content::Game { is_closed: true, .. });
    let found = reader(text.as_bytes(), None).map(Result::unwrap);
    let found: Vec<_> = found.map(|record| (record.line, record.game().moves().len(), is_closed(&record))).collect();
    assert_eq!(found, [(1, 2, false), (3, 1, false), (4, 0, false), (6, 1, true)]);
}

#[test]
fn a_repeated_tag_starts_a_game_only_if_it_starts_another_block() {
    let fen = "[FEN \"k4/5/1K3/5/4R w\"]\n";
    assert_eq!(read(&[fen, &fen.replace('w', "b"), "\n", fen].concat(), None).len(), 3);
    for between in ["", "[SetUp \"1\"]\n"] {
        for first in ["", "[Event \"Study\"]\n"] {
            let pgn = read_one(&format!("{first}{fen}{between}{fen}\n1. Re5#"));
            assert_eq!((pgn.game.moves().len(), pgn.warnings.len()), (1, 0));
        }
    }
    let pgn = read_one(&format!("[Event \"a\"]\n[FEN \"k4/5/5/5/K3R w\"]\n{fen}1. Re5#"));
    assert!(pgn.game.outcome().is_some() && pgn.warnings[0].cause.contains("k4/5/5/5/K3R"));
    assert_eq!(read(&format!("[Opening \"a\"]{fen}").repeat(2), None).len(), 2);
    assert_eq!(read_one(&format!("{fen}[Annotator \"a\"]\n[Annotator \"b\"]\n1. Re5#")).game.moves().len(), 1);
}

#[test]
fn move_lists_one_to_a_line_are_read_apart_or_called_ambiguous() {
    let plies = |text: &str| -> Vec<_> {
        read(text, Some(Variant::Chess)).into_iter().map(|game| game.ok().map(|pgn| pgn.game.moves().len())).collect()
    };
    assert_eq!(plies("e2e4 e7e5\ne2e4 c7c5 g1f3\n\nd2d4"), [Some(2), Some(3), Some(1)]);
    assert_eq!(plies("e4 e5\ne4 e9\ne4"), [Some(2), None, Some(1)]);
    assert_eq!(plies(&"e4 e5\n".repeat(100)), [Some(2); 100]);
    assert_eq!(plies("1 e4 e5\n1 d4 d5 1. c4"), [Some(2), Some(2), Some(1)]);
    assert_eq!(plies(&"Nf3\nNf6\nNg1\nNg8\n".repeat(10)), [Some(40)]);
    for one_game in ["e4 e5\nBc4 Bc5", "e4 e5\nd4 d5 *", "1. e4 1. e5\n2. d4 d5"] {
        assert_eq!(plies(one_game), [Some(4)], "{one_game}");
    }
    assert!(summaries("e2e4 e7e5\nd2d4 d7d5", None)[0].starts_with("line 1: it is ambiguous"));
}

#[test]
fn a_bad_move_past_the_plies_wanted_does_not_matter() {
    let mut games = reader(b"1. e4 e5 2. Ke9 * 1. e4 Ke9 *", Some(Variant::Chess)).main_line_up_to(2);
    assert_eq!(games.next().unwrap().unwrap().game().moves().len(), 2);
    assert!(games.next().unwrap().is_err());
}

#[test]
fn chess_is_named_and_known_where_the_first_release_did_not_name_it() {
    let text = PgnGame::new(Game::new(Variant::Chess)).to_string();
    let unnamed = text.replace("[Variant \"chess\"]\n", "");
    assert_ne!(text, unnamed);
    for (text, expected) in [
        (text.as_str(), Some(Variant::Gardner)),
        (&unnamed, None),
        ("[PlayVersion \"1\"] 1. d3 *", Some(Variant::Gardner)),
        ("[PentachessMatch \"v1\"] 1. Nc3 *", None),
    ] {
        assert_eq!(read(text, expected)[0].as_ref().unwrap().game.variant(), Variant::Chess, "{text}");
    }
}

fn rewritten(movetext: &str) -> String {
    let pgn = read_one(&format!("[Variant \"chess\"] {movetext}"));
    let text = pgn.to_string();
    assert_eq!(read_one(&text).to_string(), text);
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_comment_is_wrapped_by_the_length_that_it_is_written_with() {
    let game = |gap: &str| read_one(&format!("1. e4 {{a{gap}{}}} *", "word ".repeat(20))).to_string();
    assert_eq!(game(&"\u{2}".repeat(200)), game(" "));
}

#[test]
fn variations_and_glyphs_are_kept() {
    let clean = "1. e4 $1 {a} ({b} 1. d4 d5 $6 (1... Nf6 {c} 2. c4) (1... f5) 2. c4) (1. c4) 1... e5 $5 $14 2. Nf3 *";
    assert_eq!(rewritten(clean), clean);
    assert_eq!(rewritten("1.e4! $1 ({b}1.d4 d5?!(Nf6{c}c4)(f5)c4){a}(c4) e5!?+= Nf3"), clean);
    assert_eq!(rewritten("1. e4 f5 ?? 2. Qh5+! +- g6 N"), "1. e4 f5 $4 2. Qh5+ $1 $18 g6 $146 *");
}

#[test]
fn nothing_in_the_movetext_is_lost() {
    for (text, expected) in [
        (
            "1. e4 e5 2. Nf3 (2. Bc4 -- 3. Qh5 {threat}) (2. Qh5 Nc6 3. Bc5 {typo} g6) ({a remark}) Nc6 * {last word}",
            "1. e4 e5 2. Nf3 {a remark} (2. Bc4 -- 3. Qh5 {threat}) \
             (2. Qh5 Nc6 {'Bc5' is illegal: 3. Bc5 (typo) g6}) 2... Nc6 {last word} *",
        ),
        (
            "1. e4 (1. Z0! {a} (1. d4) e5 2. 0000 Qh4 (2... --))",
            "1. e4 (1. -- $1 {a} (1. d4) 1... e5 2. -- Qh4 (2... --)) *",
        ),
        ("1. e4 -- 2. Qh5 {b} (2. d4)", "1. e4 -- 2. Qh5 {b} (2. d4) *"),
        ("(1. a3) 1. e4 (see page 4) () (1999) (12) e5", "{(1. a3)} 1. e4 {see page 4 1999 (12)} 1... e5 *"),
        ("1. e4 (1. d4 Ke9 (d5 {c}) 2. c4)", "1. e4 (1. d4 {'Ke9' is not a move: Ke9 (d5 (c)) 2. c4}) *"),
        ("1. e4 (1. e5 {a}) (1. e4 c5 1-0)", "1. e4 {'e5' is illegal: 1. e5 (a)} (1. e4 c5 {1-0}) *"),
        ("$1 1. e4→ e5 ⇆ $999 2. Nf3!↑", "{$1} 1. e4 {→} 1... e5 {⇆ $999} 2. Nf3 {!↑} *"),
        ("1. e4 1-0\n{two\nlines} ; more\n\n{end}", "1. e4 {two lines more end} 1-0"),
    ] {
        assert_eq!(rewritten(text), expected);
    }
    let [warning] = read_one("1. e4\n(1. d4 d4) e5").warnings.try_into().unwrap();
    assert!(warning.to_string().starts_with("line 2: 'd4' is illegal (Black's move 1, chess)"), "{warning}");
    let deep = rewritten(&format!("1. e4 {}{} e5", "(d4 ".repeat(10_000), ")".repeat(10_000)));
    assert_eq!((deep.matches("d4").count(), deep.ends_with(") 1... e5 *")), (10_000, true));
}

#[test]
fn a_comment_between_games_goes_to_the_game_that_it_touches() {
    let text = "; file\n1. e4 * {a}\n{b}\n\n{c}\n[Event \"x\"] 1. d4 *\n{d} 1. c4 *";
    let notes = read(text, None).into_iter().map(Result::unwrap).map(|pgn| [pgn.preface, pgn.comments.concat()]);
    assert_eq!(Vec::from_iter(notes), [["file", "a b"], ["c", ""], ["d", ""]]);
    assert_eq!(summaries("{alone}", None), ["line 1: this comment belongs to no game"]);
}

#[test]
fn a_tag_may_take_several_lines() {
    for tags in ["[Event \"a\nlong\r\nname\"]", "[Event\n\"a long name\"\n]", "[Site \"?\"] [Event \"a long\n name\"]"]
    {
        let games = read(&format!("1. d4 d5\n{tags}\n[White \"b\"]\n1. e4 *"), None);
        let pgn = games[1].as_ref().unwrap();
        assert_eq!((games.len(), pgn.tag("Event"), pgn.tag("White")), (2, Some("a long name"), Some("b")));
    }
}

#[test]
fn what_people_paste_is_read() {
    for text in
        ["position startpos moves e2e4 e5", "startpos moves e2e4 e5", "[Event \"a\"]\nposition startpos moves e4 e5"]
    {
        assert_eq!(summaries(text, None), ["chess [e2e4, e7e5] *"]);
    }
    let text = "startpos\nFen: k5/6/6/6/6/5K b - - 0 1\nposition fen k4/5/1K3/5/4R w moves e1e5\nstartpos moves e2e5";
    let expected =
        ["chess [] *", "losalamos [] 1/2-1/2", "hpmini [e1e5] *", "line 4: 'e2e5' is illegal (White's move 1, chess)"];
    assert_eq!(summaries(text, Some(Variant::Chess)), expected);
    let shown = "1 | . . . . R\n  +----------\n    a b c d e\nFen: k4/5/1K3/5/4R w - - 0 1\nSfen: k4 b - 1\nCheckers:";
    assert_eq!(summaries(shown, None), ["hpmini [] *"]);
    let joined = "\u{feff}1. e4 *\n\u{feff}[Event \"b\"]\n1. d4 *\u{feff}[Event \"c\"] 1. c4 *\r\n\u{1a}";
    assert_eq!(summaries(joined, None), ["chess [e2e4] *", "chess [d2d4] *", "chess [c2c4] *"]);
}

#[test]
fn positions_are_read_past_remarks_and_bad_lines() {
    let text = "; mates\n\nMy book\nk4/5/1K3/5/4R w - - c0 \"an id x\"; id \"a; b\";\nk4/5/5/5/5 w\n\nk5/6/6/6/6/4RK b";
    let found = summaries(text, Some(Variant::Gardner));
    assert!(found[0].starts_with("line 3: "), "{found:?}");
    assert_eq!(
        found[1..],
        ["gardner [] *", "line 5: White has no king; each side needs exactly one", "losalamos [] *"]
    );
    assert_eq!(read(text, None)[1].as_ref().unwrap().tag("Event"), Some("a; b"));
}

#[test]
fn a_line_that_is_too_long_spoils_only_its_game() {
    let text = format!("\n[Event \"a\"]\n1. d3 {{{}}}\n\n[Event \"b\"]\n1. e4 *", "x".repeat(2 << 20));
    assert_eq!(summaries(&text, None), ["line 3: the line is longer than 1 MiB", "chess [e2e4] *"]);
}

#[test]
fn every_encoding_gives_the_same_games_and_each_can_be_read_from_its_offset() {
    for text in [
        "[White \"René\"]\r\n[Result \"½-½\"]\r\n\r\n1.\u{a0}e4 {très bien} d5± 2. e×d5\u{a0}Q×d5 ± ½-½ {é} 1. d3 ½:½",
        "[Variant “chess”]\n1. e2–e4 1… e5 2. Ng1–f3 Nf6 3. Be2 Be7 4. O–O 0–0 1–0\n\n{é}\n[Round\n\"2\"] 1. e4 ½–½",
        "e4 e5\ne4 c5 {é}\ne4 d5",
        "# é\r\nk4/5/1K3/5/4R\u{a0}w - - id \"é\"; hmvc 7;\r\nstartpos moves e4\r\nstartpos",
    ] {
        let expected = Vec::from_iter(read(text, Some(Variant::Chess)).into_iter().map(Result::unwrap));
        let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
            .map(|split| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(split)));
        let latin = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
        for (mark, bytes) in [(0, text.into()), (0, latin), (2, little), (2, big)] {
            let mut games = reader(&bytes, Some(Variant::Chess));
            for pgn in &expected {
                let rest = [&bytes[..mark], &bytes[games.offset() as usize..]].concat();
                assert_eq!(&games.next().unwrap().unwrap().into_pgn(), pgn);
                assert_eq!(&reader(&rest, Some(Variant::Chess)).next().unwrap().unwrap().into_pgn(), pgn);
            }
            assert!(games.next().is_none());
        }
    }
}

/// Each game's variant, with `?` if it has a warning, or its error.
fn variants(text: &str, preferred: Option<Variant>) -> Vec<String> {
    let show = |record: Record| format!("{}{}", record.game().variant(), "?".repeat(record.warnings().len()));
    let records = reader(text.as_bytes(), None).preferring(preferred);
    records.map(|record| record.map_or_else(|error| error.to_string(), show)).collect()
}

#[test]
fn untagged_openings_get_the_variant_of_their_file() {
    let mut random = fastrand::Rng::with_seed(1);
    for variant in Variant::ALL {
        let mut opening = |plies| {
            let game = Game::random(variant, plies, |_| false, |count| random.u32(..count));
            format!("1. {} *\n", game.start().san_line(game.moves()).join(" "))
        };
        let text = String::from_iter((0..200).map(|number| opening(1 + number / 50)));
        assert_eq!(variants(&text, Some(Variant::HpMini)), [variant.name(); 200]);
    }
}

#[test]
fn a_variant_that_the_file_leaves_ambiguous_is_said_to_be() {
    let long_gardner = "1. Na3 Nc3 Nb1 Nb5 Na3 Nc3 Nb1 Nb5 *";
    for (text, preferred, expected) in [
        ("1. d3 exd3", None, &["hpmini?"][..]),
        ("1. d3 exd3", Some(Variant::Gardner), &["gardner?"]),
        ("1. d3 exd3", Some(Variant::Chess), &["hpmini?"]),
        ("[ECO \"A00\"] 1. c3", Some(Variant::Gardner), &["chess"]),
        ("[FEN \"kqbnr/ppppp/5/PPPPP/KQBNR w\"] *", Some(Variant::Gardner), &["hpmini"]),
        ("k4/5/1K3/5/4R w", Some(Variant::Gardner), &["gardner"]),
        ("rnbqk/ppppp/5/PPPPP/RNBQK w\nk4/5/1K3/5/4R w", None, &["gardner", "gardner"]),
        ("1. c3 * 1. e4 *", None, &["chess", "chess"]),
        ("1. d3 exd3 * [Variant \"gardner\"] *", None, &["gardner", "gardner"]),
        ("1. d3 exd3 * 1. e4 * 1. b3 Nc3 Na3 *", None, &["gardner", "chess", "gardner"]),
        ("1. d3 exd3 * 1. b3 Nc3 Na3 * 1. Ne3 *", None, &["hpmini?", "gardner", "hpmini"]),
    ] {
        assert_eq!(variants(text, preferred), expected, "{text}");
    }
    // A slip that happens to be legal elsewhere is a slip, but a whole game of another variant is not.
    let found = variants(&format!("1. a3 a4 *\n{long_gardner}\n{}", "1. e4 * ".repeat(10)), None);
    assert_eq!(found[..3], ["line 1: 'a4' is illegal (Black's move 1, chess)", "gardner", "chess"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn users_text_stays_text(text in r#"(\[Event "x"\]|1-0|[ \n\r"\\\[\]{}();%*a”é]){0,120}"#) {
        let mut pgn = PgnGame::new(game_after("k4/5/1K3/5/4R w", "Rd1 Kb5"));
        pgn.set_tag("White", &text);
        pgn.set_tag(&text, &text);
        pgn.comments = vec![text.clone(), "last".to_owned()];
        let back = read_one(&pgn.to_string());
        prop_assert_eq!(back.tag("White").unwrap(), text.replace(['\n', '\r'], " "));
        prop_assert_eq!(&back.tags.last().unwrap().1, back.tag("White").unwrap());
        let words: Vec<_> = text.split_whitespace().collect();
        prop_assert_eq!(&back.comments, &[&words.join(" ").replace('{', "(").replace('}', ")"), "last"]);
        prop_assert_eq!((back.game, back.result), (pgn.game, pgn.result));
    }

    #[test]
    fn no_text_spoils_the_game_after_it(junk in r#"(1\.|d3|1-0|\(3\.03\)|[ \n"\\\[\]{}();%*$aé♘½…!?1.-]){0,60}"#) {
        let found = summaries(&format!("{junk}\n*\n\n[Event \"good\"][Variant \"hpmini\"]\n1. c3 0-1"), None);
        prop_assert_eq!(found.last().unwrap(), "hpmini [c2c3] 0-1");
    }
}
