//! Engines that take time, on a simulated clock.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Instant;

use super::connection::{Connection, Transport};
use super::*;
use crate::chess::Game;
use crate::tools::tournament::parse_match_flags;
use crate::tools::tournament::time_control::GameClock;

/// The start of a command, and what the engine says so many milliseconds after it. The first that fits is used.
type Script<'a> = &'a [(&'a str, u64, &'a str)];

/// In place of a command: the engine has ended, though a child of its keeps the pipe open.
const DIED: &str = "(died)";
const UCI: Script = &[
    ("uci\n", 0, "option name Ponder type check\noption name UCI_Variant type combo var gardner\nuciok"),
    ("isready", 0, "readyok"),
];
const XBOARD: Script = &[
    ("protover", 0, "feature ping=1 setboard=1 usermove=1 memory=1 variants=\"normal,gardner\" sjef=1\tdone=1"),
    ("ping 1", 0, "pong 1"),
    ("ping 2", 0, "pong 2"),
];

struct Simulation<'a> {
    script: Vec<(&'a str, u64, &'a str)>,
    now: Instant,
    /// By the time at which each is due, and then in order.
    answers: BTreeMap<(Instant, usize), &'a str>,
    sent: &'a RefCell<String>,
}

impl Transport for Simulation<'_> {
    fn now(&self) -> Instant {
        self.now
    }

    fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        match self.answers.first_entry().filter(|answer| answer.key().0 <= self.now + wait) {
            Some(answer) => {
                self.now = self.now.max(answer.key().0);
                received.extend(answer.remove().bytes().chain([b'\n']));
            }
            None => self.now += wait,
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8], _: Duration) -> io::Result<usize> {
        for line in str::from_utf8(bytes).unwrap().split_inclusive('\n') {
            self.sent.borrow_mut().push_str(line);
            if let Some(&(_, delay, answer)) = self.script.iter().find(|(command, ..)| line.starts_with(command)) {
                self.answers.insert((self.now + Duration::from_millis(delay), self.sent.borrow().len()), answer);
            }
        }
        Ok(bytes.len())
    }

    fn kill(&mut self) -> Option<String> {
        self.sent.borrow_mut().push_str("KILLED\n");
        self.script.iter().find(|(command, ..)| *command == DIED).map(|(.., status)| status.to_string())
    }
}

/// Has the engine move first in Gardner's game from `fen`, and again after each of `replies`.
/// Returns each move with its score and time, or the error; and all that was sent, with bars for line ends.
fn play_from(fen: &str, flags: &str, script: Script, replies: &[&str]) -> (String, String) {
    let words = shell_words::split(&format!("-each {flags}")).unwrap();
    let settings = &parse_match_flags(&words, "engine").unwrap().engines[0];
    let script = [script, if settings.protocol == ProtocolName::Uci { UCI } else { XBOARD }].concat();
    let (sent, stop, watchdog) = Default::default();
    let context = EngineContext { variant: Variant::Gardner, stop: &stop, watchdog: &watchdog, trace: None };
    let transport = Box::new(Simulation { script, now: Instant::now(), answers: BTreeMap::new(), sent: &sent });
    let mut moves = Vec::new();
    let outcome =
        Client::handshake(settings, Connection::new(transport, settings, context, 0)).and_then(|mut client| {
            let (mut game, mut own) =
                (Game::from_fen(context.variant, fen).unwrap(), GameClock::new(settings.time_control));
            let other = &GameClock::new(settings.time_control);
            client.new_game(&game)?;
            for reply in [None].into_iter().chain(replies.iter().map(Some)) {
                reply.inspect(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
                let Reply { played, evaluation, time } =
                    client.think(Turn { game: &game, own: &own, other }, &mut || {})?;
                moves.push(format!("{played} {evaluation} {}", time.as_millis()));
                own.charge(time);
                game.play(played).unwrap();
                client.end_turn(Turn { game: &game, own: &own, other })?;
            }
            client.end_game("* {test}");
            Ok(())
        });
    moves.extend(outcome.err().map(|error| error.in_full()));
    (moves.join(", "), sent.take().replace('\n', "|"))
}

fn play(flags: &str, script: Script, replies: &[&str]) -> (String, String) {
    play_from(Variant::Gardner.start_fen(), flags, script, replies)
}

#[test]
fn time_runs_out_when_it_should() {
    let after = |delay| [("go", delay, "bestmove c2c3")];
    for (flags, script, outcome, is_killed) in [
        ("st=1", &after(999)[..], "c2c3  999", false),
        ("st=0.1", &after(349), "c2c3  349", false),
        ("st=0.1", &after(400), "loses on time: 50.000ms late", false),
        ("st=10", &after(10_999), "c2c3  10999", false),
        ("st=1 timemargin=0", &after(1200), "loses on time: 200.000ms late", false),
        ("tc=1", &after(1001), "loses on time: 1.000ms late", false),
        ("st=1 timemargin=300", &after(1200), "c2c3  1200", false),
        ("tc=0+0.1", &after(99), "c2c3  99", false),
        ("tc=5", &[("stop", 999, "bestmove c2c3")], "loses on time: 999.000ms late", false),
        ("tc=5", &[("stop", 1001, "bestmove c2c3")], "loses on time: hangs, and ignores stop", true),
        ("tc=5", &[(DIED, 0, "exit status: 3")], "disconnects: exit status: 3", true),
        ("tc=5", &[("isready", 60_001, "readyok")], "stalls: no answer to isready", true),
        ("depth=9 tscale=2", &[("isready", 119_000, "readyok"), after(0)[0]], "c2c3  0", false),
        ("depth=9", &after(599_000), "c2c3  599000", false),
        ("depth=9", &after(601_000), "stalls: neither moves nor reports on its search", true),
        ("depth=9", &[("position", 500_000, "info depth 8"), after(900_000)[0]], "c2c3  900000", false),
    ] {
        let (played, sent) = play(flags, script, &[]);
        assert_eq!((played.lines().next().unwrap(), sent.contains("KILLED")), (outcome, is_killed), "{flags}: {sent}");
    }
}

#[test]
fn a_uci_engine_ponders_on_the_move_that_it_expects() {
    let script = [
        ("go ponder", 0, "info depth 9 score cp 5"),
        ("go wtime 60000", 1000, "bestmove b1a3 ponder b5c3"),
        ("go", 300, "bestmove e2e3"),
        ("ponderhit", 20, "bestmove a3b1 ponder c3b5"),
        ("stop", 700, "bestmove a3b1"),
    ];
    let (hit, sent) = play("tc=60 ponder", &script, &["Nc3"]);
    assert_eq!(hit, "b1a3  1000, a3b1 +0.05/9 20");
    assert!(sent.contains("|setoption name Ponder value true|") && sent.ends_with("|stop|quit|"), "{sent}");
    assert!(sent.contains(" moves b1a3 b5c3|go ponder wtime 59000 btime 60000|ponderhit|"), "{sent}");

    let (miss, sent) = play("tc=60 ponder", &script, &["b3"]);
    assert_eq!(miss, "b1a3  1000, e2e3  300");
    assert!(sent.contains("|stop|position ") && sent.contains(" moves b1a3 b4b3|go wtime 59000"), "{sent}");

    let (hasty, sent) = play("tc=60 ponder", &[&[("go ponder", 0, "bestmove a3b1")], &script[..]].concat(), &["Nc3"]);
    assert!(hasty.ends_with("e2e3  300") && !sent.contains("ponderhit") && !sent.contains("stop"), "{sent}");
    assert!(!play("tc=60", &script, &["Nc3"]).1.to_lowercase().contains("ponder"));
}

#[test]
fn an_xboard_engine_is_set_up_and_then_sent_one_move_at_a_time() {
    let script = [("go", 1000, "3 -20 5 99 Na3\nmove Na3"), ("usermove", 10, "move a3b1")];
    let (played, sent) = play("proto=xboard tc=40/1:30+0.5 depth=7 ponder option.Hash=8", &script, &["Nc3"]);
    assert_eq!(played, "b1a3 -0.20/3 1000, a3b1  10");
    let expected = "|accepted variants|rejected sjef|accepted done|memory 8|new|variant gardner|force|ping 1|\
        new|variant gardner|force|setboard rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1|level 40 1:30 0.5|sd 7|post|hard|ping 2|\
        force|time 9000|otim 9000|go|time 8950|otim 9000|usermove b5c3|force|result * {test}|quit|";
    assert!(sent.starts_with("xboard|protover 2|") && sent.ends_with(expected), "{sent}");
    for (flags, commands) in [("st=2", "|st 2|"), ("st=0.25", "|level 1 0:01 0|"), ("depth=2", "|st 86400|sd 2|")] {
        assert!(play(&format!("proto=xboard {flags}"), &script, &[]).1.contains(commands), "{flags}");
    }
}

#[test]
fn an_xboard_engine_that_declares_little_is_edited_into_place() {
    let script = [("protover", 0, "feature variants=\"gardner\" time=0 san=1"), ("go", 0, "1. ... e4e3")];
    let (played, sent) = play_from("k4/4p/5/5/KR3 b", "proto=xboard tc=60", &script, &[]);
    assert_eq!(played, "e4e3  0");
    assert!(sent.contains("|force|a3|edit|#|Ka1|Rb1|c|Pe4|Ka5|.|level 0 1 0|post|easy|force|go|"), "{sent}");
}

#[test]
fn done_0_gives_an_xboard_engine_an_hour() {
    let features = "feature variants=\"gardner\" ping=1 done=0";
    for (delay, outcome) in [(3_599_000, "b1a3  0"), (3_601_000, "stalls: no feature done=1")] {
        let script =
            [("protover", 0, features), ("accepted variants", delay, "feature done=1"), ("go", 0, "move b1a3")];
        assert_eq!(play("proto=xboard tc=60", &script, &[]).0.lines().next(), Some(outcome));
    }
    let script = [
        ("sd", 0, "feature done=0"),
        ("post", 900_000, "feature done=1"),
        ("ping 3", 0, "pong 3"),
        ("go", 0, "move b1a3"),
    ];
    assert_eq!(play("proto=xboard depth=1", &script, &[]).0, "b1a3  0", "it may also ask before a game");
}

#[test]
fn silence_suggests_flushing() {
    for script in [("isready", 60_001, "readyok"), ("go", 0, "")] {
        assert!(play("tc=5", &[script], &[]).0.contains("it must flush its output"));
    }
}

#[test]
fn a_long_search_may_say_more_than_a_short_one() {
    let chatter = format!("info string {}\n", "x".repeat(1 << 19)).repeat(40) + "bestmove c2c3";
    assert!(play("tc=60", &[("go", 1000, &chatter)], &[]).0.starts_with("floods its output"));
    assert_eq!(play("tc=60", &[("go", 9000, &chatter)], &[]).0, "c2c3  9000");
}

#[test]
fn what_an_xboard_engine_says_is_checked() {
    for (flags, line, outcome) in [
        ("", ("go", 0, "resign"), "resigns"),
        ("", ("go", 0, "0-1 {White resigns}"), "resigns"),
        ("", ("go", 0, "White resigns"), "resigns"),
        (
            "",
            ("go", 0, "# ... searching\nThinking ... ok\n# resigns\nnobody resigns\nBlack resigns\nmove b1a3"),
            "b1a3  0, a3b1  0",
        ),
        ("", ("go", 0, "# move e1e5\ntellics resign\nresignation is off\n1-0 {soon}\nmove b1a3"), "b1a3  0, a3b1  0"),
        ("", ("usermove", 0, "My move is : b1a3\n1. ... b1a3\nIllegal move: b5c3x\nmove a3b1"), "b1a3  0, a3b1  0"),
        ("", ("go", 0, "1-0 {trust me\u{1b}}"), "makes a false claim: 1-0 {trust me?}"),
        ("", ("go", 0, "1/2-1/2 {bored}"), "makes a false claim: 1/2-1/2 {bored}"),
        ("", ("go", 0, "1/2-1/2 {soon}\nIllegal move: otim\noffer draw\nmove b1a3"), "b1a3  0, a3b1  0"),
        ("", ("usermove", 0, "Illegal move: b5c3"), "b1a3  0, makes a false claim: Illegal move: b5c3"),
        ("", ("go", 0, "move b1a3\nmove e2e3"), "b1a3  0, a3b1  0"),
        ("", ("go", 0, "move e1e5"), "makes an illegal move: e1e5"),
        ("", ("protover", 0, "feature done=0"), "stalls: no feature done=1"),
        ("", ("protover", 0, "Error"), "b1a3  0"),
        (
            "",
            ("protover", 0, "feature variants=\"normal\" done=1"),
            "does not play gardner: its variants feature does not list it",
        ),
        ("", ("variant", 0, "setup () 8x8+0_fairy 8/8/8/8/8/8/8/8 w"), "does not play gardner: it sets up another"),
        ("nodes=5", ("go", 0, ""), "cannot be given nodes="),
    ] {
        let script = [line, ("go", 0, "move b1a3"), ("usermove", 0, "move a3b1")];
        let (played, _) = play(&format!("proto=xboard tc=60 {flags}"), &script, &["Nc3"]);
        assert!(played.starts_with(outcome), "{line:?}: {played}");
    }
}
