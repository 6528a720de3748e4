//! What each command does when its turn has come.

use vampirc_uci::UciMessage;

use super::command::Command;
use super::go::Go;
use super::task::{self, Answer, Task, Terms};
use super::{inspect, output, position};
use crate::chess::Variant;
use crate::engine::Engine;
use crate::player::Control;

const NO_POSITION: &str = "there is no position to search, as the last one was rejected; send a valid position";

pub struct Executor {
    engine: Engine,
    /// While this is set, the engine holds a position that the GUI no longer means.
    position_rejected: bool,
}

impl Executor {
    pub fn new(variant: Variant) -> Self {
        Self { engine: Engine::new(variant), position_rejected: false }
    }

    /// Returns the task that the command started, if any. It calls `wake` when it has finished.
    pub fn execute(&mut self, command: Command, wake: impl FnOnce() + Send + 'static) -> Option<Task> {
        let selects_variant = command.selects_variant();
        match command {
            Command::Uci => output::introduce(&self.engine),
            Command::IsReady => {
                self.engine.take_problems().into_iter().for_each(output::diagnose);
                output::say(UciMessage::ReadyOk);
            }
            Command::SetOption { name, value } => match self.engine.set_option(&name, &value) {
                Ok(()) if selects_variant => {
                    self.position_rejected = false;
                    output::announce_variant(self.engine.game().variant());
                }
                Ok(()) => self.engine.take_problems().into_iter().for_each(output::diagnose),
                Err(error) => output::diagnose(error),
            },
            Command::NewGame => self.engine.new_game(),
            Command::Position(arguments) => self.set_position(arguments),
            Command::Go(go) => return Some(self.search(*go, wake)),
            Command::Perft { depth, is_stopped } => return self.perft(depth, is_stopped, wake),
            Command::Display => self.describe(inspect::diagram(self.engine.game().position())),
            Command::Evaluate => self.describe(inspect::evaluation(&self.engine)),
            Command::Status => output::say(inspect::status(self.engine.game(), self.position_rejected)),
            Command::Help => output::say(inspect::HELP),
            Command::Invalid(problem) => output::diagnose(problem),
            // The session deals with these as they arrive.
            Command::Stop | Command::PonderHit | Command::Quit | Command::Ignored => {}
        }
        None
    }

    fn set_position(&mut self, arguments: Result<String, String>) {
        let parsed = arguments
            .and_then(|words| position::parse(self.engine.game().variant(), &words).map_err(|error| error.to_string()));
        self.position_rejected = parsed.is_err();
        match parsed {
            Ok(game) => self.engine.set_game(game),
            Err(error) => output::diagnose(error),
        }
    }

    fn describe(&self, description: String) {
        if self.position_rejected {
            output::note("the last position was rejected; this is the one before it");
        }
        output::say(description);
    }

    fn search(&self, go: Go, wake: impl FnOnce() + Send + 'static) -> Task {
        let (pondering, is_stopped) = (go.ponder, go.is_stopped);
        let (limits, problem) = go.limits(self.engine.game().position());
        if let Some(problem) = if self.position_rejected { Some(NO_POSITION) } else { problem.as_deref() } {
            output::diagnose(problem);
        }
        let terms = Terms { bounded: self.engine.ends_by_itself(&limits), infinite: limits.infinite, pondering };
        let search = (!self.position_rejected).then(|| self.engine.prepare_search(limits));
        let odds = self.engine.odds_to_show();
        let work = move |control: &Control| {
            Answer::BestMove(search.and_then(|search| {
                search.run(control, &mut |report| {
                    output::report(&report, odds);
                    if output::is_closed() {
                        control.stop();
                    }
                })
            }))
        };
        stopped_if(is_stopped, Task::start(terms, work, wake))
    }

    fn perft(&self, depth: u32, is_stopped: bool, wake: impl FnOnce() + Send + 'static) -> Option<Task> {
        if self.position_rejected {
            output::diagnose(NO_POSITION);
            return None;
        }
        let position = *self.engine.game().position();
        let terms = Terms { bounded: true, infinite: false, pondering: false };
        Some(stopped_if(is_stopped, Task::start(terms, move |control| task::perft(&position, depth, control), wake)))
    }
}

fn stopped_if(is_stopped: bool, mut task: Task) -> Task {
    if is_stopped {
        task.stop();
    }
    task
}
