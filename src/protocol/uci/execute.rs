//! What each command does when its turn has come.

use std::fmt::Display;
use std::io;
use std::sync::Arc;

use vampirc_uci::UciMessage;

use super::command::UciCommand;
use super::go::Go;
use super::task::{self, Answer, Terms, UciTask};
use super::{inspect, output, position};
use crate::engine::player::Report;
use crate::engine::{Engine, Search};
use crate::protocol::options::{Assignment, set_option};
use crate::protocol::sink::{Sink, Wake};

const NO_POSITION: &str = "there is no position to search, as the last one was rejected; send a valid position";

pub struct UciExecutor {
    engine: Engine,
    sink: Sink,
    /// Called when a task has its answer.
    wake: Wake,
    shows_wdl: bool,
    /// While this is set, the engine holds a position that the GUI no longer means.
    position_rejected: bool,
}

impl UciExecutor {
    pub fn new(engine: Engine, sink: Sink, wake: Wake) -> Self {
        Self { engine, sink, wake, shows_wdl: false, position_rejected: false }
    }

    /// Returns the task that the command started, if any. Not inlined, as the web build names it.
    #[inline(never)]
    pub fn execute(&mut self, command: UciCommand) -> Option<UciTask> {
        let selects_variant = command.selects_variant();
        match command {
            UciCommand::Uci => self.sink.say(output::introduction(&self.engine)),
            UciCommand::IsReady => {
                self.diagnose_tables();
                self.sink.say(UciMessage::ReadyOk);
            }
            UciCommand::SetOption { name, value } => match set_option(&mut self.engine, &name, &value) {
                Ok(_) if selects_variant => {
                    self.position_rejected = false;
                    self.sink.say(output::variant(self.engine.game().variant()));
                }
                Ok(Some(Assignment::ShowWdl(on))) => self.shows_wdl = on,
                Ok(_) => self.diagnose_tables(),
                Err(error) => self.diagnose(error),
            },
            UciCommand::NewGame => self.engine.new_game(),
            UciCommand::Position(arguments) => self.set_position(arguments),
            UciCommand::Go(go) => return Some(self.search(*go)),
            UciCommand::Perft { depth, is_stopped } => return self.perft(depth, is_stopped),
            UciCommand::Display => self.describe(inspect::diagram(self.engine.game().position())),
            UciCommand::Evaluate => self.describe(inspect::evaluation(&self.engine)),
            UciCommand::Status => self.sink.say(inspect::status(self.engine.game(), self.position_rejected)),
            UciCommand::Help => self.sink.say(inspect::HELP),
            UciCommand::Invalid(problem) => self.diagnose(problem),
            // The dialogue deals with these as they arrive.
            UciCommand::Stop | UciCommand::PonderHit | UciCommand::Quit | UciCommand::Ignored => {}
        }
        None
    }

    fn diagnose(&self, problem: impl Display) {
        self.sink.say(output::diagnosis(problem));
    }

    fn diagnose_tables(&self) {
        self.engine.settings().tables.take_problems().into_iter().for_each(|problem| self.diagnose(problem));
    }

    fn set_position(&mut self, arguments: Result<String, String>) {
        let parsed = arguments
            .and_then(|words| position::parse(self.engine.game().variant(), &words).map_err(|error| error.to_string()));
        self.position_rejected = parsed.is_err();
        match parsed {
            Ok(game) => self.engine.set_game(game),
            Err(error) => self.diagnose(error),
        }
    }

    fn describe(&self, description: String) {
        if self.position_rejected {
            self.sink.say(output::note("the last position was rejected; this is the one before it"));
        }
        self.sink.say(description);
    }

    fn search(&mut self, go: Go) -> UciTask {
        let is_stopped = go.is_stopped;
        let (limits, problem) = go.limits(self.engine.game().position());
        if let Some(problem) = if self.position_rejected { Some(NO_POSITION) } else { problem.as_deref() } {
            self.diagnose(problem);
        }
        let bounded = self.engine.ends_by_itself(&limits);
        let terms = Terms { bounded, infinite: limits.infinite, pondering: limits.ponder };
        let answer = Answer::default();
        let (sink, shows_wdl, conclude) = (self.sink.clone(), self.shows_wdl, self.concluder(&answer));
        let wake = Arc::clone(&self.wake);
        let report = move |report| match report {
            Report::Finished(_) => conclude(output::report(&report, shows_wdl)),
            _ => {
                sink.say(output::report(&report, shows_wdl));
                if sink.is_closed() {
                    wake();
                }
            }
        };
        let started = (!self.position_rejected).then(|| self.engine.go(limits, report));
        let search = started.and_then(|started| self.or_diagnose(started));
        if search.is_none() {
            answer.get_or_init(|| output::report(&Report::Finished(None), false));
        }
        UciTask::new(terms, search, answer, is_stopped)
    }

    fn perft(&mut self, depth: u32, is_stopped: bool) -> Option<UciTask> {
        if self.position_rejected {
            self.diagnose(NO_POSITION);
            return None;
        }
        let answer = Answer::default();
        let (position, sink, conclude) = (*self.engine.game().position(), self.sink.clone(), self.concluder(&answer));
        let started = self.engine.spawn(false, move |control| {
            conclude(format!("\nNodes searched: {}", task::perft(&position, depth, control, &sink)));
            None
        });
        let terms = Terms { bounded: true, infinite: false, pondering: false };
        self.or_diagnose(started).map(|count| UciTask::new(terms, Some(count), answer, is_stopped))
    }

    /// How a task's thread hands in its answer.
    fn concluder(&self, answer: &Answer) -> impl Fn(String) + Send + use<> {
        let (answer, wake) = (Arc::clone(answer), Arc::clone(&self.wake));
        move |text| {
            answer.get_or_init(|| text);
            wake();
        }
    }

    fn or_diagnose(&self, started: io::Result<Search>) -> Option<Search> {
        started
            .inspect_err(|error| self.diagnose(format_args!("no thread could be started for the search: {error}")))
            .ok()
    }
}
