//! What each command does when its turn has come.

use std::fmt::Display;
use std::io;
use std::sync::Arc;

use vampirc_uci::UciMessage;

use super::command::Command;
use super::go::Go;
use super::task::{self, Answer, EndConditions, SearchTask};
use super::{output, position};
use crate::engine::player::Report;
use crate::engine::{Engine, Search};
use crate::protocol::inferred_variant;
use crate::protocol::options::{Assignment, VARIANT_PATH_OPTION, set_option};
use crate::protocol::sink::{Sink, Wake, diagnostic};

const NO_POSITION: &str = "there is no position to search, as the last one was rejected; send a valid position";

pub struct Executor {
    engine: Engine,
    sink: Sink,
    /// Called when a task has its answer.
    wake: Wake,
    shows_wdl: bool,
    variant_is_chosen: bool,
    /// While this is set, the engine holds a position that the GUI no longer means.
    position_rejected: bool,
}

impl Executor {
    pub fn new(engine: Engine, variant_is_chosen: bool, sink: Sink, wake: Wake) -> Self {
        Self { engine, sink, wake, shows_wdl: false, variant_is_chosen, position_rejected: false }
    }

    /// Returns the task that the command started, if any.
    pub fn execute(&mut self, command: Command) -> Option<SearchTask> {
        let selects_variant = command.selects_variant();
        self.variant_is_chosen |= selects_variant;
        match command {
            Command::Uci => self.sink.say(output::introduction(&self.engine)),
            Command::IsReady => {
                self.diagnose_tables();
                self.sink.say(UciMessage::ReadyOk);
            }
            Command::SetOption { name, value } => self.set_option(&name, &value, selects_variant),
            Command::NewGame => self.engine.new_game(),
            Command::Position(arguments) => self.set_position(arguments),
            Command::Go(go) => return Some(self.search(*go)),
            Command::Perft { depth, is_stopped } => return self.perft(depth, is_stopped),
            Command::Display => self.describe(output::diagram(self.engine.game().position())),
            Command::Evaluate => self.describe(output::evaluation(&self.engine)),
            Command::Status => self.sink.say(output::status(self.engine.game(), self.position_rejected)),
            Command::Help => self.sink.say(output::HELP),
            Command::Invalid(problem) => self.diagnose(problem),
            // These take effect as they arrive, and are never queued.
            Command::Stop | Command::PonderHit | Command::Quit | Command::Ignored => {}
        }
        None
    }

    fn set_option(&mut self, name: &str, value: &str, selects_variant: bool) {
        let before = self.engine.game().variant();
        match set_option(&mut self.engine, name, value) {
            Ok(Some(Assignment::ShowWdl(on))) => self.shows_wdl = on,
            Ok(_) if name.eq_ignore_ascii_case(VARIANT_PATH_OPTION) => {
                self.engine.variants().mistakes().for_each(|mistake| self.diagnose(mistake));
            }
            Ok(_) => self.diagnose_tables(),
            Err(error) => return self.diagnose(error),
        }
        let variant = self.engine.game().variant();
        if selects_variant || variant != before {
            self.position_rejected = false;
            self.engine.variants().notes(variant).for_each(|note| self.sink.say(output::note(diagnostic(note))));
            self.sink.say(output::variant(variant));
        }
    }

    fn diagnose(&self, problem: impl Display) {
        self.sink.say(output::diagnosis(problem));
    }

    fn diagnose_tables(&self) {
        self.engine.settings().tables.take_problems().into_iter().for_each(|problem| self.diagnose(problem));
    }

    fn set_position(&mut self, arguments: Result<String, String>) {
        let variant = self.engine.game().variant();
        let parse = if self.variant_is_chosen { position::parse } else { position::parse_either };
        let parsed = arguments
            .and_then(|words| parse(variant, &words).map_err(|error| error.among(self.engine.variants()).to_string()));
        self.position_rejected = parsed.is_err();
        match parsed {
            Ok(game) => {
                if game.variant() != variant {
                    self.sink.say(output::note(inferred_variant(game.variant())));
                }
                self.engine.set_game(game);
            }
            Err(error) => self.diagnose(error),
        }
    }

    fn describe(&self, description: String) {
        if self.position_rejected {
            self.sink.say(output::note("the last position was rejected; this is the one before it"));
        }
        self.sink.say(description);
    }

    fn search(&mut self, go: Go) -> SearchTask {
        let is_stopped = go.is_stopped;
        let (limits, problem) = go.limits(self.engine.game().position());
        if let Some(problem) = if self.position_rejected { Some(NO_POSITION) } else { problem.as_deref() } {
            self.diagnose(problem);
        }
        let bounded = self.engine.ends_by_itself(&limits);
        let ending = EndConditions { bounded, infinite: limits.infinite, pondering: limits.ponder };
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
        SearchTask::new(ending, search, answer, is_stopped)
    }

    fn perft(&mut self, depth: u32, is_stopped: bool) -> Option<SearchTask> {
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
        let ending = EndConditions { bounded: true, infinite: false, pondering: false };
        self.or_diagnose(started).map(|count| SearchTask::new(ending, Some(count), answer, is_stopped))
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
