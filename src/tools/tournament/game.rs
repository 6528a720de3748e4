//! One game between two engines.

use fastrand::Rng;

use super::adjudication::{Adjudication, Adjudicator};
use super::engine::{Client, EngineError, Reply, Turn};
use super::inputs::MatchInputs;
use super::termination::Termination;
use super::time_control::GameClock;
use crate::chess::{Color, Game};

/// A game in play, or played.
pub struct MatchGame {
    pub game: Game,
    /// For each move. None for one from a book.
    pub replies: Vec<Option<Reply>>,
}

impl MatchGame {
    pub fn new(opening: Game) -> Self {
        Self { replies: vec![None; opening.moves().len()], game: opening }
    }

    /// Plays to the end, with White's engine first in `players`. An error names the side that it came from.
    /// `rng` chooses the moves from the engines' own books.
    pub fn play(
        &mut self,
        players: [&mut Client; 2],
        rules: Adjudication,
        inputs: &MatchInputs,
        mut rng: Rng,
    ) -> Result<Termination, (Color, EngineError)> {
        let mut adjudicator = Adjudicator::new(rules, inputs.tables.as_ref());
        let mut sides = players.map(|player| (GameClock::new(player.settings.time_control), player));
        for (color, (clock, player)) in Color::ALL.into_iter().zip(&mut sides) {
            // The refills must come when the engine expects them.
            (0..(player.plies_before_start() + usize::from(color == Color::White)) / 2)
                .for_each(|_| clock.count_move());
        }
        for (before, _) in self.game.replay() {
            sides[before.side_to_move().index()].0.count_move();
        }
        loop {
            let color = self.game.position().side_to_move();
            let [white, black] = &mut sides;
            let ((own, mover), (other, waiter)) = if color == Color::White { (white, black) } else { (black, white) };
            let is_in_depth =
                mover.settings.book_depth.is_none_or(|depth| self.game.moves().len() / 2 < depth as usize);
            let book = inputs.book_of(mover.settings).filter(|_| is_in_depth);
            let (played, reply) =
                if let Some(played) = book.and_then(|book| book.choose(self.game.position(), &mut rng)) {
                    own.count_move();
                    (played, None)
                } else {
                    let reply = mover.think(Turn { game: &self.game, own, other }, &mut || waiter.keep_up());
                    let reply = reply.map_err(|error| (color, error))?;
                    own.charge(reply.time);
                    (reply.played, Some(reply))
                };
            self.game.play_unchecked(played);
            self.replies.push(reply);

            let (by_rules, evaluation) = (self.game.outcome(), reply.map(|reply| reply.evaluation).unwrap_or_default());
            if let Some(termination) =
                by_rules.map(Termination::Rules).or_else(|| adjudicator.judge(&self.game, evaluation))
            {
                return Ok(termination);
            }
            if reply.is_some() {
                mover.end_turn(Turn { game: &self.game, own, other }).map_err(|error| (color, error))?;
            }
        }
    }
}
