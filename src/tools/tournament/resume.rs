//! How far a match has come, and finding that out from its PGN file.

use std::collections::BTreeSet;

use super::schedule::Schedule;
use super::stamp::{NUMBER_TAG, Stamp, number_in};
use super::standings::Standings;
use crate::tools::files::records::{Content, Records};

/// The games of a shard that are played, by their place in it. They finish nearly in order, so this stays small.
#[derive(Clone, Default)]
pub struct Played {
    all_before: u64,
    later: BTreeSet<u64>,
}

impl Played {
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
pub struct PlayedSet {
    pub stamp: Stamp,
    pub standings: Standings,
    pub played: Played,
}

impl PlayedSet {
    /// Takes up the last run in the file that has the settings and shard of `self`, which is a fresh start.
    pub fn resume(self, games: Records, schedule: &Schedule) -> Result<Self, String> {
        let mut progress = self.clone();
        let (mut holds_games, mut holds_this_match) = (false, false);
        for record in games {
            holds_games = true;
            // A game that cannot be read may be one of ours, and would be played twice.
            let record = record.map_err(|error| format!("{error}; mend or remove that game"))?;
            let Content::Game { pgn, is_closed: true } = record.content else { continue };
            let Some((stamp, number)) = Stamp::of(&pgn).zip(number_in(&pgn, NUMBER_TAG)) else { continue };
            holds_this_match |= stamp.settings == self.stamp.settings && stamp.shard.count == self.stamp.shard.count;
            if (stamp.settings, stamp.shard) != (self.stamp.settings, self.stamp.shard) {
                continue;
            }
            if stamp != progress.stamp {
                progress = Self { stamp, ..self.clone() };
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
        let mut played = Played::default();
        assert_eq!([1, 0, 4, 1, 4, 9].map(|place| played.insert(place)), [true, true, true, false, false, true]);
        assert_eq!(played.remaining(6).collect::<Vec<_>>(), [2, 3, 5]);
        assert_eq!([6, 1].map(|share| played.count_remaining(share)), [3, 0]);
        assert_eq!(played.later.len(), 2);
    }
}
