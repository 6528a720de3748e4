//! The running totals of a match. They take no more room after a million games than after ten.

use std::collections::{BTreeMap, HashMap};

use super::stats::Sample;
use super::tags::{DOUBLE_FORFEIT, PAIR_TAG, REASON_TAG, RunId, number_in};
use crate::chess::Color;
use crate::chess::pgn::{GameResult, PgnGame};
use crate::tools::printable;

/// Losses, draws and wins; so the index is the number of half-points.
pub type ResultCounts = [u64; 3];

/// Text with ordinary single spaces and nothing that a terminal would obey. Names are compared in this form.
pub fn plain(text: &str) -> String {
    printable(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[derive(Clone, Debug, Default)]
pub struct Participant {
    pub name: String,
    pub games: ResultCounts,
    pub by_color: [ResultCounts; 2],
    /// Pairs of games by their half-points.
    pub pairs: [u64; 5],
    /// Its half-points against each participant that it has met, by index.
    pub against: BTreeMap<usize, u64>,
    has_single_games: bool,
    /// Such as "Loss: Black mates", each with its count.
    pub endings: BTreeMap<String, u64>,
}

impl Participant {
    pub fn half_points(&self) -> u64 {
        self.games[1] + 2 * self.games[2]
    }

    /// Whether every game has, or is to have, a twin with the colours reversed.
    pub fn is_rated_by_pairs(&self) -> bool {
        !self.has_single_games && self.pairs != [0; 5]
    }

    /// The two games of a pair share an opening, so it is the pairs that are independent.
    pub fn sample(&self) -> Sample<'_> {
        if self.is_rated_by_pairs() { Sample(&self.pairs) } else { Sample(&self.games) }
    }
}

#[derive(Clone, Default)]
pub struct Standings {
    participants: Vec<Participant>,
    indexes: HashMap<String, usize>,
    games: u64,
    /// Each side's half-points in each game that waits for its twin, by run and pair.
    half_pairs: HashMap<(u64, u64), [usize; 2]>,
}

impl Standings {
    pub fn participants(&self) -> &[Participant] {
        &self.participants
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The index of the participant of this name, who is added if new.
    pub fn enter(&mut self, name: &str) -> usize {
        *self.indexes.entry(plain(name)).or_insert_with_key(|name| {
            self.participants.push(Participant { name: name.clone(), ..Participant::default() });
            self.participants.len() - 1
        })
    }

    /// Counts a game, or says why it cannot be counted.
    pub fn add(&mut self, pgn: &PgnGame) -> Result<(), &'static str> {
        let points = match pgn.result {
            GameResult::Win(Color::White) => [2, 0],
            GameResult::Draw => [1, 1],
            GameResult::Win(Color::Black) => [0, 2],
            GameResult::Unknown if pgn.tag(REASON_TAG) == Some(DOUBLE_FORFEIT) => [0, 0],
            GameResult::Unknown => return Err("the game has no result"),
        };
        let (white, black) = pgn.tag("White").zip(pgn.tag("Black")).ok_or("the game does not name its players")?;
        if plain(white) == plain(black) {
            return Err("White and Black have the same name");
        }
        let pair = RunId::of(pgn).map(|run_id| run_id.run).zip(number_in(pgn, PAIR_TAG));
        let twin = pair.and_then(|pair| self.find_twin(pair, points));
        let reason = pgn.tag(REASON_TAG).or(pgn.tag("Termination")).unwrap_or("no reason given");
        let reason = plain(reason.split(':').next().unwrap_or(reason));

        let indexes = [white, black].map(|name| self.enter(name));
        for color in Color::ALL {
            let (participant, points) = (&mut self.participants[indexes[color.index()]], points[color.index()]);
            *participant.against.entry(indexes[(!color).index()]).or_default() += points as u64;
            participant.games[points] += 1;
            participant.by_color[color.index()][points] += 1;
            participant.has_single_games |= pair.is_none();
            if let Some(twin) = twin {
                participant.pairs[points + twin[(!color).index()]] += 1;
            }
            *participant.endings.entry(format!("{}{reason}", ["Loss: ", "", "Win: "][points])).or_default() += 1;
        }
        self.games += 1;
        Ok(())
    }

    /// The half-points in the other game of the pair. If that is still to come, this one waits for it.
    fn find_twin(&mut self, pair: (u64, u64), points: [usize; 2]) -> Option<[usize; 2]> {
        self.half_pairs.remove(&pair).or_else(|| self.half_pairs.insert(pair, points))
    }
}
