//! What the engine does of its own accord: it moves, claims results, ponders and analyses.

use std::sync::Arc;
use std::time::Duration;

use super::{HINT_NODES, Mode, XboardExecutor};
use crate::chess::{Game, Move, Outcome};
use crate::engine::player::{Limits, SearchResult};
use crate::protocol::input::read_move;
use crate::protocol::xboard::output;
use crate::protocol::xboard::thought::{Purpose, Thought};

/// For a script that sets no limit at all.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);

impl XboardExecutor {
    /// Acts on the result of a search, if one is due.
    pub fn conclude(&mut self) {
        let Some(thought) = self.thought.take_if(|thought| thought.is_due()) else { return };
        let Some(result) = thought.result() else { return };
        match thought.purpose {
            Purpose::Move => self.make_move(result, thought.time_on_clock()),
            Purpose::Hint => self.hint(result.best),
            Purpose::Guess => self.expected = Some(result.best),
            _ => {}
        }
    }

    /// Analyses or ponders, if that is called for.
    pub fn use_spare_time(&mut self) {
        match self.mode {
            Mode::Analysis if self.excluded.is_empty() || !self.candidates().is_empty() => {
                self.start(Purpose::Analysis, Limits { infinite: true, ..Limits::default() });
            }
            // Nodes cannot stand for time if some are searched off the clock.
            Mode::Play { may_ponder: true } if self.ponders && self.timekeeper.node_rate == 0 => self.ponder(),
            _ => {}
        }
    }

    /// Plays a move that the GUI has sent.
    pub(super) fn follow(&mut self, mv: Move) {
        self.change_game(|game| game.play_unchecked(mv));
        match (self.mode, &mut self.thought) {
            (_, Some(pondering)) => pondering.ponder_hit(),
            (Mode::Play { .. }, None) => self.think(),
            // A recorded game may go on past a draw that nobody claimed.
            (Mode::Force, None) if self.engine.game().position().legal_moves().is_empty() => _ = self.claim(),
            _ => {}
        }
    }

    pub(super) fn think(&mut self) {
        self.mode = Mode::Play { may_ponder: true };
        if !self.claim() {
            self.start(Purpose::Move, self.move_limits(self.game()));
        }
    }

    fn make_move(&mut self, result: &SearchResult, time: Duration) {
        self.timekeeper.charge(self.engine.game(), time, result.lines[0].progress.nodes);
        self.change_game(|game| game.play_unchecked(result.best));
        self.expected = result.ponder;
        // A claim after the move may reach the GUI when the opponent has already moved on.
        if matches!(self.game().outcome(), Some(Outcome::Repetition | Outcome::FiftyMoves)) {
            self.sink.say("offer draw");
        }
        self.sink.say(format_args!("move {}", result.best));
        self.claim();
    }

    /// Says the result if the game is over, and returns whether it is.
    fn claim(&self) -> bool {
        self.game().outcome().inspect(|&outcome| self.sink.say(output::claim(outcome))).is_some()
    }

    fn ponder(&mut self) {
        if self.game().outcome().is_some() {
            return;
        }
        let Some(guess) = self.expected else { return self.start(Purpose::Guess, Limits::default().nodes(HINT_NODES)) };
        let (game, mut foreseen) = (self.game().clone(), self.game().clone());
        foreseen.play_unchecked(guess);
        if foreseen.outcome().is_none() {
            // This lets the thinking lines leave the guess out.
            self.hint(guess);
            let limits = Limits { ponder: true, ..self.move_limits(&foreseen) };
            self.engine.set_game(foreseen);
            self.start(Purpose::Ponder(guess), limits);
            self.engine.set_game(game);
        }
    }

    /// The search goes on only if the GUI's clock is much as was foreseen. No move takes nine tenths of a clock.
    pub(super) fn is_ponder_hit(&self, thought: &Thought, text: &str) -> bool {
        let foreseen = thought.clock.map(|clock| clock.remaining);
        let actual = self.timekeeper.limits(self.game()).clock.map(|clock| clock.remaining);
        let is_on_time = match foreseen.zip(actual) {
            Some((foreseen, actual)) => foreseen.abs_diff(actual) <= foreseen / 10,
            None => foreseen == actual,
        };
        is_on_time && read_move(self.game().position(), text).is_ok_and(|mv| thought.purpose == Purpose::Ponder(mv))
    }

    fn move_limits(&self, game: &Game) -> Limits {
        let limits = self.timekeeper.limits(game);
        if self.engine.ends_by_itself(&limits) { limits } else { limits.move_time(DEFAULT_MOVE_TIME) }
    }

    pub(super) fn start(&mut self, purpose: Purpose, mut limits: Limits) {
        if !self.excluded.is_empty() && !limits.ponder {
            limits.search_moves = self.candidates();
        }
        let (sink, wake) = (self.sink.clone(), Arc::clone(&self.wake));
        match Thought::start(&mut self.engine, purpose, limits, self.posts, sink, wake) {
            Ok(thought) => self.thought = Some(thought),
            Err(error) => {
                self.sink.say(output::alert(format_args!("no thread could be started for the search: {error}")))
            }
        }
    }
}
