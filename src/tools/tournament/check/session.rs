//! The engine under test: it is asked and its answers are judged, and it is started again when it breaks down.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::finding::{Finding, Halt};
use super::info::{check_info, check_line, checked_move, is_no_move};
use super::mistakes::SpecialMove;
use crate::chess::{Game, Move, Position, Variant};
use crate::tools::tournament::engine::{
    Connection, Declarations, EngineContext, EngineError, EngineSettings, FLUSH_ADVICE, excerpt, position_command,
    uci_handshake,
};

/// How long an answer may take that should come at once.
pub const PATIENCE: Duration = Duration::from_secs(7);
/// The search that asks an engine for its view of the rules.
pub const QUICK_SEARCH: &str = "go movetime 20";
/// A finding is tried on a new process so often, since many engines choose by chance.
const RETRIES: usize = 40;
const RETRY_TIME: Duration = Duration::from_secs(1);
const MOST_FINDINGS: usize = 8;
const MOST_RULES_FINDINGS: usize = 3;

pub type Attempt<T = ()> = Result<T, Halt>;

/// The time is up, or the engine cannot be tested further.
pub struct Finished;

pub struct Session<'a> {
    settings: &'a EngineSettings,
    context: EngineContext<'a>,
    /// What has been sent since it was last emptied. The context's trace fills it.
    sent: &'a Mutex<Vec<String>>,
    connection: Option<Connection<'a>>,
    setup_commands: Vec<String>,
    earlier_commands: Vec<String>,
    /// No test starts after it.
    pub deadline: Instant,
    pub declared: Declarations,
    /// The least that a quick search has taken.
    pub latency: Option<Duration>,
    pub findings: Vec<Finding>,
    /// What a GUI would put up with.
    pub notes: Vec<String>,
    /// The tests that have failed, also for a reason that was known.
    pub failures: usize,
    /// Why there was no program to test.
    pub launch_error: Option<EngineError>,
}

impl<'a> Session<'a> {
    pub fn new(
        settings: &'a EngineSettings,
        context: EngineContext<'a>,
        sent: &'a Mutex<Vec<String>>,
        deadline: Instant,
    ) -> Self {
        let (connection, setup_commands, earlier_commands, declared, latency, findings, notes, failures, launch_error) =
            Default::default();
        Self {
            settings,
            context,
            sent,
            connection,
            setup_commands,
            earlier_commands,
            deadline,
            declared,
            latency,
            findings,
            notes,
            failures,
            launch_error,
        }
    }

    pub fn variant(&self) -> Variant {
        self.context.variant
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Starts a new process. One that fails its handshake cannot be tested.
    pub fn start(&mut self) -> Result<(), Finished> {
        self.kill();
        self.take_sent();
        let mut connection = Connection::open(self.settings, self.context, 0).map_err(|error| {
            self.launch_error = Some(error);
            Finished
        })?;
        let started = uci_handshake(&mut connection, self.settings);
        self.setup_commands = self.take_sent();
        match started.map_err(Halt::from) {
            Ok(declared) => {
                (self.declared, self.connection) = (declared, Some(connection));
                return Ok(());
            }
            Err(Halt::Found(mut finding)) => {
                // A process that dies at once may not even have been sent this.
                self.setup_commands.retain(|command| !["uci", "quit"].contains(&command.as_str()));
                finding.commands = [&["uci".to_owned()], &self.setup_commands[..]].concat();
                self.findings.push(*finding);
                self.failures += 1;
            }
            Err(Halt::OutOfTime) => {}
        }
        Err(Finished)
    }

    /// Runs a test, and returns whether it passed. A new finding is tried again on a new process, so that the commands
    /// given with it are known to be enough.
    pub fn case(&mut self, mut test: impl FnMut(&mut Self) -> Attempt) -> Result<bool, Finished> {
        let earlier = std::mem::take(&mut self.earlier_commands);
        let Some(first) = self.attempt(&mut test)? else { return Ok(true) };
        if self.knows(&first) {
            self.failures += 1;
            return Ok(false);
        }
        let again =
            if self.has_time_to_repeat(&first) { self.repeat(&mut test, &first) } else { Ok(Some(first.clone())) };
        let finding = match again {
            Ok(Some(finding)) => finding,
            Ok(None) if first.is_about_time => return Ok(true),
            Ok(None) => {
                let (setup, own) = first.commands.split_at(self.setup_commands.len().min(first.commands.len()));
                let commands = [setup, &earlier, own].concat();
                Finding { commands, ..first }.with_detail(
                    "A new process did not do it again at once, so it depends on chance or on earlier commands.",
                )
            }
            Err(Finished) => {
                self.findings.extend(Some(first).filter(|first| !first.is_about_time));
                return Err(Finished);
            }
        };
        self.findings.push(finding);
        self.failures += 1;
        if self.findings.len() < MOST_FINDINGS { Ok(false) } else { Err(Finished) }
    }

    fn has_time_to_repeat(&self, finding: &Finding) -> bool {
        // To wait for a hang again would leave little time for anything else.
        finding.is_about_time || finding.kind != "hang" && self.time_left() > PATIENCE
    }

    fn repeat(
        &mut self,
        test: &mut impl FnMut(&mut Self) -> Attempt,
        first: &Finding,
    ) -> Result<Option<Finding>, Finished> {
        self.start()?;
        let (began, tries) = (Instant::now(), if first.is_about_time { 1 } else { RETRIES });
        for _ in (0..tries).take_while(|_| began.elapsed() < RETRY_TIME) {
            if let Some(finding) = self.attempt(test)?.filter(|finding| finding.kind == first.kind) {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Runs a test, and keeps no finding.
    pub fn attempt(&mut self, test: &mut impl FnMut(&mut Self) -> Attempt) -> Result<Option<Finding>, Finished> {
        if self.time_left().is_zero() {
            return Err(Finished);
        }
        if !self.connection.as_ref().is_some_and(Connection::is_open) {
            self.start()?;
        }
        let outcome = test(self);
        self.earlier_commands = self.take_sent();
        match outcome {
            Ok(()) => Ok(None),
            Err(Halt::OutOfTime) => Err(Finished),
            Err(Halt::Found(finding)) => {
                Ok(Some(Finding { commands: [&self.setup_commands[..], &self.earlier_commands].concat(), ..*finding }))
            }
        }
    }

    fn knows(&self, finding: &Finding) -> bool {
        self.findings.iter().any(|known| known.kind == finding.kind)
            || finding.is_about_rules && self.has_enough_on_rules()
    }

    pub fn has_finding_on_rules(&self) -> bool {
        self.findings.iter().any(|known| known.is_about_rules)
    }

    pub fn has_enough_on_rules(&self) -> bool {
        self.findings.iter().filter(|known| known.is_about_rules).count() >= MOST_RULES_FINDINGS
    }

    fn take_sent(&self) -> Vec<String> {
        self.sent.lock().map(|mut sent| std::mem::take(&mut *sent)).unwrap_or_default()
    }

    /// What has been sent in this test is no part of what repeats it.
    pub fn forget_commands(&self) {
        self.take_sent();
    }

    pub fn note(&mut self, text: &str) {
        if !self.notes.iter().any(|note| note == text) {
            self.notes.push(text.into());
        }
    }

    pub fn connection(&mut self) -> &mut Connection<'a> {
        self.connection.as_mut().expect("a test runs only after a start")
    }

    pub fn send(&mut self, lines: &str) -> Attempt {
        Ok(self.connection().request(lines)?)
    }

    /// Ends the process, and returns the end of its standard error.
    pub fn kill(&mut self) -> Vec<String> {
        self.connection.as_mut().map(Connection::kill).unwrap_or_default()
    }

    /// Ends an engine that has not answered.
    pub fn give_up(&mut self, mut finding: Finding) -> Halt {
        finding.details.extend(self.kill());
        finding.into()
    }

    /// Adds to `lines` up to one whose first word is `word`, and returns whether that came in time.
    pub fn read_until(&mut self, word: &str, wait: Duration, lines: &mut Vec<String>) -> Attempt<bool> {
        let deadline = Instant::now() + wait;
        while let Some(line) = self.connection().next_line(deadline)? {
            let is_last = first_word(&line) == word;
            lines.push(line);
            if is_last {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds to `lines` all that the engine says before it is ready.
    pub fn synchronize(&mut self, lines: &mut Vec<String>) -> Attempt {
        self.send("isready")?;
        if self.read_until("readyok", PATIENCE, lines)? {
            return Ok(());
        }
        Err(self.give_up(Finding::new("hang", "It does not answer the last isready.").with_detail(FLUSH_ADVICE)))
    }

    pub fn set_position(&mut self, game: &Game) -> Attempt {
        self.send(&position_command(game, true))
    }

    /// Asks for a quick move, and judges all that the engine says.
    pub fn search(&mut self, game: &Game) -> Attempt<Option<Move>> {
        let (mut lines, began) = (Vec::new(), Instant::now());
        self.set_position(game)?;
        self.send(QUICK_SEARCH)?;
        if !self.read_until("bestmove", PATIENCE, &mut lines)? {
            let when =
                if game.position().legal_moves().is_empty() { ", where it must say that it has no move" } else { "" };
            let text = format!("It gives no bestmove within {} s of '{QUICK_SEARCH}'{when}.", PATIENCE.as_secs());
            return Err(self.give_up(Finding::new("hang", text).with_detail(FLUSH_ADVICE)));
        }
        if game.outcome().is_none() {
            self.latency = Some(self.latency.unwrap_or(PATIENCE).min(began.elapsed()));
        }
        self.judge(game.position(), lines)
    }

    /// Judges a search, whose `lines` hold its `bestmove`. A known fault in its other lines hides nothing new.
    pub fn judge(&mut self, position: &Position, mut lines: Vec<String>) -> Attempt<Option<Move>> {
        self.synchronize(&mut lines)?;
        let quoting = |line: &str, finding: Finding| finding.with_detail(format!("It said: {}", quoted(line)));
        let answers = Vec::from_iter(lines.iter().filter(|line| first_word(line) == "bestmove"));
        let words = Vec::from_iter(answers[0].split_whitespace());
        let played =
            check_best_move(words.get(1).unwrap_or(&""), position).map_err(|found| quoting(answers[0], found))?;

        let second =
            answers.get(1).map(|line| quoting(line, Finding::new("twice", "It gives two bestmoves for one go.")));
        let reply = match (played, &words[..]) {
            (Some(played), [_, _, "ponder", reply, ..]) => {
                check_line(&[reply], &position.after(played), "ponders on").err()
            }
            _ => None,
        };
        let infos = lines.iter().filter(|line| first_word(line) == "info").filter_map(|line| {
            let words = Vec::from_iter(line.split_whitespace().skip(1));
            check_info(&words, position).err().map(|found| quoting(line, found))
        });
        let mut problems = second.into_iter().chain(reply.map(|found| quoting(answers[0], found))).chain(infos);
        problems.find(|problem| !self.knows(problem)).map_or(Ok(played), |problem| Err(problem.into()))
    }
}

pub fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

fn quoted(line: &str) -> String {
    line.chars().take(300).collect()
}

/// Such as "c4c5q (a promotion)", with the kind of move.
pub fn described(position: &Position, mv: Move) -> (String, String) {
    let ordinary = || format!("a {}'s move", position.mover(mv).kind().name());
    let kind = SpecialMove::of(position, mv).next().map_or_else(ordinary, |special| special.name().into());
    (format!("{mv} ({kind})"), kind)
}

fn check_best_move(text: &str, position: &Position) -> Result<Option<Move>, Finding> {
    let legal = position.legal_moves();
    match legal[..] {
        [] if is_no_move(text, position) => Ok(None),
        [] => checked_move(text, position, "plays").map(Some).map_err(|finding| {
            finding
                .with_detail("There is no legal move here, so the answer must be 'bestmove 0000' or 'bestmove (none)'.")
        }),
        [first, ..] if is_no_move(text, position) => {
            let ((example, kind), fen) = (described(position, first), position.fen());
            let moves = if legal.len() == 1 { example } else { format!("{} moves, such as {example}", legal.len()) };
            let text = format!("It has no move ('{}') in {fen}, where it could play {moves}.", excerpt(text));
            Err(Finding::of_rules(&format!("lacks {kind}"), text))
        }
        _ => checked_move(text, position, "plays").map(Some),
    }
}
