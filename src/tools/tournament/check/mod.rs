//! Finding what is wrong with a UCI engine's protocol and rules, within a minute.

mod finding;
mod info;
mod mistakes;
mod moves;
mod perft;
mod probes;
mod protocol;
mod session;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;

use self::perft::Perft;
use self::session::{Finished, Session};
use super::console::print;
use super::engine::{EngineContext, EngineSettings, Watchdog};
use super::error::TournamentError;
use crate::chess::Variant;

/// No test starts after this time.
const BUDGET: Duration = Duration::from_secs(48);
/// And any that still runs is cut off after this.
const HARD_LIMIT: Duration = Duration::from_secs(56);
/// Kept for the tests that follow the rules.
const RESERVE: Duration = Duration::from_secs(3);
/// Each set is bred anew, so it shows the same mistakes in other positions.
const PROBE_SETS: usize = 3;
/// A further set is tried only while the check has taken less than this.
const BRIEF: Duration = Duration::from_secs(15);
const GAMES: usize = 4;
/// Leaves half a minute for the handshake.
const TIMEOUT_SCALE: f64 = 0.5;

pub struct CheckSettings {
    pub engine: EngineSettings,
    pub variant: Variant,
    /// The command that runs this program.
    pub own_program: String,
    pub seed: u64,
    pub traces: bool,
}

/// Prints each test's outcome and then the findings. Returns whether there were none.
pub fn check_engine(settings: CheckSettings) -> Result<bool, TournamentError> {
    let CheckSettings { engine, variant, own_program, seed, traces } = settings;
    let engine = EngineSettings { name: "engine".into(), timeout_scale: TIMEOUT_SCALE, ..engine };
    let (watchdog, stop, sent) = (Watchdog::start(&own_program), AtomicBool::new(false), Mutex::new(Vec::new()));
    let trace = |line: String| {
        if let Some(((_, command), mut sent)) =
            line.split_once(": ").filter(|_| line.starts_with('>')).zip(sent.lock().ok())
        {
            sent.push(command.to_owned());
        }
        let _ = print(traces.then_some(line));
    };
    let context = EngineContext { variant, stop: &stop, watchdog: &watchdog, trace: Some(&trace) };
    let mut check = Check {
        session: Session::new(&engine, context, &sent, Instant::now() + BUDGET),
        began: Instant::now(),
        output: Ok(()),
    };
    let is_complete = thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let stop = &stop;
        scope.spawn(move || {
            stop.store(ended.recv_timeout(HARD_LIMIT) == Err(mpsc::RecvTimeoutError::Timeout), Ordering::Relaxed)
        });
        let outcome = check.run(&mut Rng::with_seed(seed));
        drop(running);
        outcome.is_ok()
    });
    check.session.kill();
    if let Some(cause) = check.session.launch_error.take() {
        return Err(TournamentError::Engine { name: engine.command.clone(), cause });
    }
    check.output?;
    let Session { findings, notes, .. } = &check.session;
    let notes = notes.iter().map(|note| format!("Note: {note}"));
    let listed = (1..).zip(findings).map(|(number, finding)| format!("\n{number}. {finding}"));
    let verdict = match (findings.len(), is_complete) {
        (0, true) => "No problems found.".into(),
        (0, false) => "No problems found, but the engine was too slow for the remaining tests.".into(),
        (count, _) => {
            let rest = if is_complete { "" } else { " The remaining tests were left out." };
            format!("{count} problem{} found.{rest}", if count == 1 { "" } else { "s" })
        }
    };
    print(notes.chain(listed).chain([format!("\n{verdict}")]))?;
    Ok(findings.is_empty())
}

struct Check<'a> {
    session: Session<'a>,
    began: Instant,
    output: io::Result<()>,
}

impl Check<'_> {
    fn run(&mut self, random: &mut Rng) -> Result<(), Finished> {
        let variant = self.session.variant();
        self.step("the handshake", protocol::handshake)?;
        self.step("the start position", protocol::start_position)?;
        let mut probes = probes::from_setups(variant, random);
        let reads_fens = self.step("FENs", |session| protocol::fens(session, &probes))?;
        let breed = if reads_fens { probes::from_setups } else { probes::from_games };
        if !reads_fens {
            probes = breed(variant, random);
        }
        self.step("move lists", |session| protocol::move_lists(session, random))?;
        self.step("finished games", |session| protocol::finished_games(session, &probes, random))?;
        self.step("clocks", |session| protocol::clocks(session, random))?;
        self.step("stop", |session| protocol::stop(session, random))?;
        self.step("depth and nodes", protocol::other_limits)?;
        self.step("unknown commands", protocol::unknown_commands)?;

        let perft = Perft::detect(&mut self.session, reads_fens)?;
        if let Some(perft) = perft {
            let until = self.after_share(0.5).min(Instant::now() + BRIEF / 2);
            self.counted_step("perft", "counts", |session| perft.compare(session, &probes, until))?;
        } else {
            self.session.note("It has no 'go perft', with which its rules could be checked more thoroughly.");
        }
        // Perft names a mistake better than a move can.
        if perft.is_none() || !self.session.has_finding_on_rules() {
            let (until, began) = (self.after_share(0.9), self.began);
            self.counted_step("special positions", "moves", |session| {
                let mut asked = moves::probe(session, &probes, reads_fens, until)?;
                for _ in 1..if perft.is_some() { 1 } else { PROBE_SETS } {
                    if began.elapsed() < BRIEF && session.findings.is_empty() {
                        asked += moves::probe(session, &breed(variant, random), reads_fens, until)?;
                    }
                }
                Ok(asked)
            })?;
            if !self.session.findings.iter().any(|finding| finding.is_about_rules || finding.kind == "crash") {
                self.step("a long move list", |session| protocol::long_game(session, random))?;
            }
            let until = self.after_share(1.0).min(Instant::now() + BRIEF / 3);
            self.counted_step("games", "moves", |session| moves::play_games(session, GAMES, random, until))?;
        }
        self.session.deadline = self.began + HARD_LIMIT;
        self.step("quit", protocol::quit)
    }

    fn after_share(&self, share: f32) -> Instant {
        Instant::now() + self.session.time_left().saturating_sub(RESERVE).mul_f32(share)
    }

    fn step<T>(&mut self, name: &str, test: impl FnOnce(&mut Session) -> Result<T, Finished>) -> Result<T, Finished> {
        let failures = self.session.failures;
        let outcome = test(&mut self.session);
        self.tell(name, failures, outcome.is_ok());
        outcome
    }

    fn counted_step(
        &mut self,
        name: &str,
        unit: &str,
        test: impl FnOnce(&mut Session) -> Result<usize, Finished>,
    ) -> Result<(), Finished> {
        let failures = self.session.failures;
        let outcome = test(&mut self.session);
        let count = outcome.as_ref().map_or(String::new(), |count| format!(" ({count} {unit})"));
        self.tell(&format!("{name}{count}"), failures, matches!(outcome, Ok(1..)));
        outcome.map(drop)
    }

    fn tell(&mut self, name: &str, earlier_failures: usize, has_run: bool) {
        let mark = match self.session.failures > earlier_failures {
            true => "FAIL",
            false if has_run => "ok",
            false => return,
        };
        if self.output.is_ok() {
            self.output = print([format!("{mark:5} {name}")]);
        }
    }
}
