//! How far a match has come, and finding that out from its PGN file.

use std::collections::BTreeSet;

use super::schedule::Schedule;
use super::standings::Standings;
use super::tags::{NUMBER_TAG, RunId, number_in};
use crate::chess::pgn::{Content, PgnReader};

/// The games of a shard that are played, by their place in it. They finish nearly in order, so this stays small.
#[derive(Clone, Default)]
pub struct FinishedGames {
    all_before: u64,
    later: BTreeSet<u64>,
}

impl FinishedGames {
    /// Returns whether the game is new.
    fn insert(&mut self, place: u64) -> bool {
        let is_new = place >= self.all_before && self.later.insert(place);
        while self.later.remove(&self.all_before) {
            self.all_before += 1;
        }
        is_new
    }

    /// The places that are left in a shard of `share` games.
    pub fn remaining(&self, share: u64) -> impl Iterator<Item = u64> + Send {
        (self.all_before..share).filter(|place| !self.later.contains(place))
    }

    pub fn count_remaining(&self, share: u64) -> u64 {
        share.saturating_sub(self.all_before) - self.later.range(..share).count() as u64
    }
}

#[derive(Clone)]
pub struct Progress {
    pub run_id: RunId,
    pub standings: Standings,
    pub played: FinishedGames,
}

impl Progress {
    /// Takes up the last run in the file that has the settings and shard of `self`, which is a fresh start.
    pub fn resume(self, games: PgnReader, schedule: &Schedule) -> Result<Self, String> {
        let mut progress = self.clone();
        let (mut holds_games, mut holds_this_match) = (false, false);
        for record in games {
            holds_games = true;
            // A game that cannot be read may be one of ours, and would be played twice.
            let record = record.map_err(|error| format!("{error}; mend or remove that game"))?;
            let Content::Game { pgn, is_closed: true } = record.content else { continue };
            let Some((run_id, number)) = RunId::of(&pgn).zip(number_in(&pgn, NUMBER_TAG)) else { continue };
            holds_this_match |=
                run_id.settings == self.run_id.settings && run_id.shard.count == self.run_id.shard.count;
            if (run_id.settings, run_id.shard) != (self.run_id.settings, self.run_id.shard) {
                continue;
            }
            if run_id != progress.run_id {
                progress = Self { run_id, ..self.clone() };
            }
            if progress.played.insert(schedule.place_of(number)) {
                progress.standings.add(&pgn)?;
            }
        }
        if holds_games && !holds_this_match {
            let cause = "its games are from another match: the engines, limits, openings, adjudication or shards \
                         differ. Give the flags that it was started with, or leave out -resume to add a new match";
            return Err(cause.into());
        }
        Ok(progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_filled_and_then_forgotten() {
        let mut played = FinishedGames::default();
        assert_eq!([1, 0, 4, 1, 4, 9].map(|place| played.insert(place)), [true, true, true, false, false, true]);
        assert_eq!(played.remaining(6).collect::<Vec<_>>(), [2, 3, 5]);
        assert_eq!([6, 1].map(|share| played.count_remaining(share)), [3, 0]);
        assert_eq!(played.later.len(), 2);
    }
}
