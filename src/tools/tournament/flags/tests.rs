//! Whole command lines.

use super::*;
use crate::chess::Variant;
use crate::tools::tournament::book::{BookFile, Openings};
use crate::tools::tournament::schedule::OpeningPolicy;
use crate::tools::tournament::settings::MatchSettings;

const TWO: &str = "-engine cmd=a -engine cmd=b -each tc=1";

fn parse(line: &str) -> Result<MatchSettings> {
    parse_match_flags(&shell_words::split(line).unwrap(), "self")
}

#[test]
fn a_cutechess_script_is_understood() {
    let settings = parse(
        "-engine name=New cmd=./new arg=-q arg=x=1 'option.Move Overhead=5' 'option.Clear Hash' tc=40/1:30+0.5 \
         -engine cmd=old dir=/engines st=0.25 option.Hash=1 -each proto=uci timemargin=20 option.hash=16 \
         -games 2 -rounds 50 -repeat -recover --concurrency 4 -sprt elo0=-3 elo1=1 alpha=0.05 beta=0.1 \
         -openings file=8moves.pgn format=pgn order=random plies=16 start=3 -pgnout out.pgn min fi",
    )
    .unwrap();
    let [new, old] = &settings.engines[..] else { panic!() };
    assert_eq!([new, old].map(|engine| engine.time_control.time.to_string()), ["40/90+0.5", "0.25/move"]);
    assert_eq!(new.arguments, ["-q", "x=1"]);
    assert_eq!(new.options[..2], [("Move Overhead".into(), Some("5".into())), ("Clear Hash".into(), None)]);
    assert_eq!(old.options, [("hash".into(), Some("16".into()))]);
    assert_eq!(settings.warnings, ["-each option.hash=16 overrides option.Hash=1"]);
    assert_eq!((settings.variant, settings.schedule().total_games()), (Variant::Chess, 100));
    assert_eq!((settings.format.opening_policy, settings.sprt.unwrap().elo0), (OpeningPolicy::Games(2), -3.0));
    let book = BookFile { path: "8moves.pgn".into(), is_shuffled: true, plies: 16, skipped: 2 };
    assert_eq!(settings.openings, Openings::File(book));
}

#[test]
fn a_fastchess_script_is_understood() {
    let settings = parse(
        "-engine cmd=a 'args=-x \"y z\"' whitepov=true -engine cmd=b plies=3 whitepov=false -each tc=300+5 \
         option.UCI_Variant=gardner -tournament roundrobin -draw movecount=8 score=20 -force-concurrency \
         -sprt elo0=0 elo1=2 model=normalized -pgnout notation=san nodes=true file=./games/sprt.pgn \
         -epdout file=x.epd append=false -output format=cutechess -report penta=true -tb t -tbadjudicate DRAW",
    )
    .unwrap();
    let [a, b] = &settings.engines[..] else { panic!() };
    assert!(a.arguments == ["-x", "y z"] && a.scores_for_white && !b.scores_for_white && a.options.is_empty());
    assert_eq!((settings.variant, b.time_control.depth), (Variant::Gardner, Some(3)));
    assert!(settings.sprt.unwrap().is_normalized && !settings.adjudication.tables.unwrap().ends_wins);
    let files = [settings.output.pgn, settings.output.epd].map(|file| file.map(|file| (file.path, file.replaces)));
    assert_eq!(files, [Some(("./games/sprt.pgn".into(), false)), Some(("x.epd".into(), true))]);
}

#[test]
fn a_repeat_that_does_not_pair_the_openings_is_warned_of() {
    for (flags, warns) in [
        ("-engine cmd=c -rounds 2 -repeat", true),
        ("-engine cmd=c -games 3 -repeat -tournament gauntlet", true),
        ("-rounds 4 -repeat -openings file=x policy=round", true),
        ("-engine cmd=c -games 2 -repeat", false),
        ("-rounds 4 -repeat", false),
        ("-rounds 4 -repeat -noswap", false),
    ] {
        let warnings = parse(&format!("{TWO} {flags}")).unwrap().warnings;
        assert_eq!(warnings.iter().any(|warning| warning.contains("give -games 2 -repeat")), warns, "{flags}");
    }
}

#[test]
fn flags_that_fastchess_reads_otherwise_get_a_note() {
    for (flags, expected) in [
        (
            "-rounds 3 -repeat",
            &[
                "has 3 games, as in cutechess-cli",
                "for 6 games in pairs, as in fastchess, give -rounds 3 -games 2 -repeat",
            ][..],
        ),
        ("-rounds 3", &["has 3 games"]),
        ("-repeat", &["has 1 game,"]),
        ("-games 2 -openings file=x", &["add -repeat"]),
        ("-sprt elo0=0 elo1=5", &["in logistic Elo", "give -sprt model=normalized"]),
        ("-sprt elo0=0 elo1=5 model=normalized", &["in normalized Elo", "give -sprt model=logistic"]),
        ("-rounds 3 -games 2 -repeat -openings file=x", &[]),
        ("-rounds 3 -games 2", &[]),
    ] {
        let notes = parse(&format!("{TWO} {flags}")).unwrap().notes;
        assert_eq!(notes.len(), expected.len().min(1), "{flags}");
        assert!(expected.iter().all(|text| notes[0].contains(text)), "{notes:?}");
    }
}

#[test]
fn an_init_string_is_split_into_lines_but_a_windows_path_is_not() {
    let sent = |text: &str| parse(&format!("{TWO} 'initstr={text}'")).unwrap().engines[0].first_lines.concat();
    assert_eq!(sent(r"one\ntwo"), "one\ntwo");
    for text in [r"load C:\my nets\new.bin", r"net=.\nets\new.bin", r"load \\nas\nets"] {
        assert_eq!(sent(text), text);
    }
}

#[test]
fn with_no_engine_the_program_plays_itself() {
    let settings = parse("-each depth=2").unwrap();
    assert_eq!((settings.variant, settings.engines.len()), (Variant::HpMini, 2));
    assert_eq!((&*settings.engines[1].command, settings.engines[1].time_control.depth), ("self", Some(2)));
}

#[test]
fn what_is_wrong_or_lacking_is_refused_by_name() {
    for (flags, message) in [
        ("-resultformat wide", "-resultformat is not supported"),
        ("trust", "-each trust: not supported"),
        ("whitepov=maybe", "-each whitepov=maybe: not supported; use true or false"),
        ("proto=usi", "-each proto=usi: not supported; use uci or xboard"),
        ("book=x.bin -variant gardner", "only standard chess"),
        ("-engine name=c", "needs cmd="),
        ("-tournament knockout", "-tournament knockout: not supported; use round-robin or"),
        ("-variant atomic", "unknown variant 'atomic'"),
        ("tc=inf", "would never move"),
        ("tc=fast", "-each tc=fast: expected"),
        ("st=1", "cannot be combined with tc="),
        ("option.UCI_Variant=gardner -variant hpmini", "the match is hpmini"),
        ("tc=0", "at least 0.001 s"),
        ("'option.Hash=1\nquit'", "control characters"),
        ("-rounds -1", "-rounds -1: expected a number from 1"),
        ("-rounds", "-rounds needs a value"),
        ("-games 2 4", "also has '4'"),
        ("-recover yes", "takes no value"),
        ("-draw movenumber=40 score=5", "-draw needs movecount="),
        ("-sprt elo0=0 elo1=5 model=bayesian", "-sprt model=bayesian: not supported"),
        ("-sprt elo0=5 elo1=5", "elo0 below elo1"),
        ("-sprt elo0=nan elo1=5", "elo0=nan: expected a number"),
        ("-sprt elo0=0 elo1=5 -engine cmd=c", "exactly two engines"),
        ("-openings file=x format=bin", "format=bin: not supported"),
        ("-pgnout file=x.pgn pv=true", "pv=true: not supported"),
        ("-pgnout notation=san", "needs file="),
        ("-epdout file=", "needs a file"),
        ("-output format=fastchess", "use format=cutechess"),
        ("-shard 0/2", "I from 1 to N"),
        ("-resume", "needs -pgnout"),
    ] {
        let error = parse(&format!("{TWO} {flags}")).unwrap_err().to_string();
        assert!(error.contains(message), "{flags}: {error}");
    }
    assert!(parse("-engine cmd=a tc=1").is_err() && parse("gardner").is_err());
}

#[test]
fn a_report_takes_files_before_and_after_its_flags() {
    let words = shell_words::split("a.pgn -sprt elo0=0 elo1=5 b.pgn - -first New c.pgn").unwrap();
    let settings = parse_report_flags(&words).unwrap();
    assert_eq!(settings.files, ["a.pgn", "b.pgn", "-", "c.pgn"].map(Path::new));
    assert_eq!((settings.sprt.unwrap().elo1, settings.first.as_deref()), (5.0, Some("New")));
}
