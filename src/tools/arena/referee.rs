//! One game between two engines.

use std::fmt::Write;
use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator};
use super::clock::GameClock;
use super::ending::Termination;
use super::engine::{Client, EngineError, ReportedScore};
use crate::chess::{Color, Game, Variant};

/// A game in play, or played.
pub struct Scoresheet {
    pub game: Game,
    /// For each move after the opening.
    pub notes: Vec<(ReportedScore, Duration)>,
}

impl Scoresheet {
    /// Plays to the end, with White's engine first in `players`. An error names the side that it came from.
    pub fn play(
        &mut self,
        players: [&mut Client; 2],
        rules: Adjudication,
    ) -> Result<Termination, (Color, EngineError)> {
        let mut clocks = players.each_ref().map(|player| GameClock::new(player.settings().allowance));
        let mut adjudicator = Adjudicator::new(rules);
        let mut position_command = PositionCommand::new(&self.game);
        for (before, _) in self.game.replay() {
            clocks[before.side_to_move().index()].count_move();
        }
        loop {
            let color = self.game.position().side_to_move();
            let clock = &clocks[color.index()];
            let go = clock.go_command(color, &clocks[(!color).index()]);
            let commands = format!("{}\n{go}", position_command.update(&self.game));
            let reply = players[color.index()].think(&commands, self.game.position(), clock.limit());
            let reply = reply.map_err(|error| (color, error))?;

            clocks[color.index()].charge(reply.time);
            self.game.play_unchecked(reply.played);
            self.notes.push((reply.evaluation, reply.time));
            let by_rules = self.game.outcome().map(Termination::Rules);
            if let Some(ending) = by_rules.or_else(|| adjudicator.judge(&self.game, reply.evaluation.score)) {
                return Ok(ending);
            }
        }
    }
}

/// UCI's `position` command, grown a move at a time.
struct PositionCommand {
    text: String,
    plies: usize,
}

impl PositionCommand {
    fn new(game: &Game) -> Self {
        // Engines disagree on where a variant starts, so only standard chess is left to them.
        let is_standard = *game.start() == Variant::Chess.start_position();
        let start = if is_standard { "startpos".into() } else { format!("fen {}", game.start().fen()) };
        Self { text: format!("position {start}"), plies: 0 }
    }

    fn update(&mut self, game: &Game) -> &str {
        for played in &game.moves()[self.plies..] {
            let _ = write!(self.text, "{} {played}", if self.plies == 0 { " moves" } else { "" });
            self.plies += 1;
        }
        &self.text
    }
}
