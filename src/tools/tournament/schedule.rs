//! Who plays whom, with which colour and opening. All of it follows from a game's index, so that any
//! share of a match can be played anywhere, at any time.

use crate::tools::Shard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TournamentKind {
    RoundRobin,
    /// Each of the first `seeds` engines against all the rest.
    Gauntlet {
        seeds: usize,
    },
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningPolicy {
    /// After so many games, and for new opponents.
    Games(u64),
    Encounter,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub tournament: TournamentKind,
    pub games_per_encounter: u64,
    pub opening_policy: OpeningPolicy,
    pub swaps_colors: bool,
    pub is_reversed: bool,
}

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// Counted from 1 through the whole match, as are `round` and `pair`.
    pub number: u64,
    pub round: u64,
    /// Shared with the game that has the same opening and the colours reversed.
    pub pair: Option<u64>,
    /// The indexes of White's engine and Black's.
    pub engines: [usize; 2],
    pub opening: u64,
}

pub struct Schedule {
    format: Format,
    /// The encounters that are played before any comes again.
    cycle: Vec<[usize; 2]>,
    encounters_per_round: u64,
    total_games: u64,
    shard: Shard,
}

impl Schedule {
    pub fn new(format: Format, engines: usize, cycles: u64, shard: Shard) -> Self {
        let (cycle, encounters_per_round) = match format.tournament {
            TournamentKind::RoundRobin => (round_robin(engines), engines / 2),
            TournamentKind::Gauntlet { seeds } => {
                let cycle = (0..seeds).flat_map(|seed| (seeds..engines).map(move |other| [seed, other]));
                (cycle.collect(), seeds * (engines - seeds))
            }
        };
        let total_games = cycles * cycle.len() as u64 * format.games_per_encounter;
        Self { format, cycle, encounters_per_round: encounters_per_round as u64, total_games, shard }
    }

    pub fn total_games(&self) -> u64 {
        self.total_games
    }

    pub fn openings_needed(&self) -> u64 {
        self.game(self.total_games - 1).opening + 1
    }

    /// Whether games 1 and 2, 3 and 4 and so on share an opening and swap colours.
    pub fn is_paired(&self) -> bool {
        let even_encounters = self.format.games_per_encounter.is_multiple_of(2);
        self.format.swaps_colors
            && match self.format.opening_policy {
                OpeningPolicy::Games(games) => games.is_multiple_of(2) && (even_encounters || self.cycle.len() == 1),
                OpeningPolicy::Encounter | OpeningPolicy::Round => even_encounters,
            }
    }

    /// Games are dealt to the shards in turn, and a pair is never split.
    fn games_per_deal(&self) -> u64 {
        1 + u64::from(self.is_paired())
    }

    /// The number of games in this shard.
    pub fn share(&self) -> u64 {
        let deal = self.games_per_deal();
        let (lap, dealt_before) = (deal * u64::from(self.shard.count), deal * u64::from(self.shard.number - 1));
        self.total_games / lap * deal + (self.total_games % lap).saturating_sub(dealt_before).min(deal)
    }

    /// The place in its shard of the game with this number.
    pub fn place_of(&self, number: u64) -> u64 {
        let deal = self.games_per_deal();
        (number - 1) / (deal * u64::from(self.shard.count)) * deal + (number - 1) % deal
    }

    /// The game at `place` in this shard, counted from 0.
    pub fn pairing(&self, place: u64) -> Pairing {
        let deal = self.games_per_deal();
        self.game((place / deal * u64::from(self.shard.count) + u64::from(self.shard.number - 1)) * deal + place % deal)
    }

    fn game(&self, index: u64) -> Pairing {
        let (games, cycle_length) = (self.format.games_per_encounter, self.cycle.len() as u64);
        let (encounter, game_in_encounter) = (index / games, index % games);
        let round = encounter / self.encounters_per_round;

        let mut engines = self.cycle[(encounter % cycle_length) as usize];
        let earlier_meetings = encounter / cycle_length * games + game_in_encounter;
        if (self.format.swaps_colors && earlier_meetings % 2 == 1) != self.format.is_reversed {
            engines.reverse();
        }
        let opening = match self.format.opening_policy {
            OpeningPolicy::Games(repeats) if cycle_length == 1 => index / repeats,
            OpeningPolicy::Games(repeats) => encounter * games.div_ceil(repeats) + game_in_encounter / repeats,
            OpeningPolicy::Encounter => encounter,
            OpeningPolicy::Round => round,
        };
        Pairing {
            number: index + 1,
            round: round + 1,
            pair: self.is_paired().then_some(index / 2 + 1),
            engines,
            opening,
        }
    }
}

/// The circle method: the first seat stays, and the others move on by one each round.
fn round_robin(engines: usize) -> Vec<[usize; 2]> {
    let mut seats: Vec<usize> = (0..engines.next_multiple_of(2)).collect();
    let mut encounters = Vec::new();
    for _ in 1..seats.len() {
        let facing = seats.iter().zip(seats.iter().rev()).take(seats.len() / 2);
        encounters.extend(facing.map(|(&one, &other)| [one, other]).filter(|seated| !seated.contains(&engines)));
        seats[1..].rotate_right(1);
    }
    encounters
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn format(tournament: TournamentKind, games_per_encounter: u64, repeats: u64) -> Format {
        let opening_policy = OpeningPolicy::Games(repeats);
        Format { tournament, games_per_encounter, opening_policy, swaps_colors: true, is_reversed: false }
    }

    fn pairings(schedule: &Schedule) -> Vec<Pairing> {
        (0..schedule.share()).map(|place| schedule.pairing(place)).collect()
    }

    /// Each game as White, Black and opening.
    fn outline(format: Format, engines: usize, cycles: u64) -> String {
        let games = pairings(&Schedule::new(format, engines, cycles, Shard::WHOLE));
        let outline = |game: &Pairing| format!("{}{}:{}", game.engines[0], game.engines[1], game.opening);
        games.iter().map(outline).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn colours_and_openings_follow_the_format() {
        let duel = format(TournamentKind::RoundRobin, 1, 2);
        assert_eq!(outline(duel, 2, 4), "01:0 10:0 01:1 10:1");
        assert_eq!(outline(Format { is_reversed: true, swaps_colors: false, ..duel }, 2, 3), "10:0 10:0 10:1");
        assert_eq!(outline(duel, 3, 2), "12:0 02:1 01:2 21:3 20:4 10:5");
        let gauntlet = format(TournamentKind::Gauntlet { seeds: 1 }, 3, 2);
        assert_eq!(outline(gauntlet, 3, 1), "01:0 10:0 01:1 02:2 20:2 02:3");
        let by_round = Format { opening_policy: OpeningPolicy::Round, games_per_encounter: 1, ..gauntlet };
        assert_eq!(outline(by_round, 3, 2), "01:0 02:0 10:1 20:1");
    }

    #[test]
    fn a_round_robin_has_every_encounter_once() {
        for engines in 2..10 {
            let encounters = round_robin(engines);
            let distinct: BTreeSet<_> = encounters.iter().map(|&[a, b]| (a.min(b), a.max(b))).collect();
            assert_eq!([encounters.len(), distinct.len()], [engines * (engines - 1) / 2; 2]);
        }
    }

    #[test]
    fn shards_split_the_match_and_keep_pairs_whole() {
        for (engines, games, repeats, count) in [(2, 1, 2, 3), (2, 1, 1, 4), (3, 2, 2, 5), (4, 3, 2, 2), (2, 2, 4, 20)]
        {
            let schedule = |shard| Schedule::new(format(TournamentKind::RoundRobin, games, repeats), engines, 7, shard);
            let mut merged = Vec::new();
            for shard in (1..=count).map(|number| schedule(Shard { number, count })) {
                let share = pairings(&shard);
                assert!(share.iter().zip(0..).all(|(game, place)| shard.place_of(game.number) == place));
                for [first, second] in share.as_chunks().0.iter().filter(|_| shard.is_paired()) {
                    assert_eq!((first.pair, first.opening), (second.pair, second.opening));
                    assert_eq!(first.engines, [second.engines[1], second.engines[0]]);
                }
                merged.extend(share);
            }
            merged.sort_by_key(|game| game.number);
            assert_eq!(merged, pairings(&schedule(Shard::WHOLE)));
        }
    }
}
