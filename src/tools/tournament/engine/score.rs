//! What an engine's thinking output says about the move that it plays.

use std::fmt;
use std::ops::RangeInclusive;

use crate::engine::player::{Bound, Score};

/// The figures that `-pgnout` can add to a comment: UCI's word for each, and its label there.
pub const COUNTERS: [(&str, &str); 5] =
    [("nodes", "n"), ("seldepth", "sd"), ("nps", "nps"), ("hashfull", "hashfull"), ("tbhits", "tbhits")];
/// XBoard's score for a mate is this and the number of moves.
const XBOARD_MATE: i32 = 100_000;
/// A score further out follows some other convention, and is kept as a number.
const LONGEST_XBOARD_MATE: i32 = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReportedScore {
    /// The last exact score of the best line, with its depth.
    exact: Option<(Score, u32)>,
    /// The last bound that came after it.
    unresolved: Option<(Score, u32, Bound)>,
    depth: u32,
    pub counters: [Option<u64>; COUNTERS.len()],
}

impl ReportedScore {
    /// Takes in the words after `info`.
    pub fn read_uci<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let (mut score, mut bound, mut next) = (None, Bound::Exact, *self);
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i32>().ok();
            match word {
                "string" => break,
                "multipv" if number().is_some_and(|rank| rank > 1) => return,
                "depth" => next.depth = number().and_then(|depth| depth.try_into().ok()).unwrap_or(next.depth),
                "cp" => score = number().map(Score::Centipawns),
                "mate" => score = number().map(Score::Mate),
                "lowerbound" => bound = Bound::Lower,
                "upperbound" => bound = Bound::Upper,
                _ => {
                    if let Some(index) = COUNTERS.iter().position(|&(name, _)| name == word) {
                        next.counters[index] = words.next().and_then(|count| count.parse().ok());
                    }
                }
            }
        }
        *self = next;
        score.inspect(|&score| self.add(score, bound));
    }

    /// Takes in a line if it is depth, score, time, nodes and moves. A last `!` or `?` marks a bound.
    pub fn read_xboard(&mut self, words: &[&str]) {
        let [depth, score, time, nodes, ..] = words else { return };
        let depth = depth.trim_end_matches(|mark: char| mark.is_ascii_punctuation()).parse();
        let (Ok(depth), Ok(score), Ok(_), Ok(nodes)) =
            (depth, score.parse::<i32>(), time.parse::<f64>(), nodes.parse())
        else {
            return;
        };
        let bound = match words.last().and_then(|word| word.chars().last()) {
            Some('!') => Bound::Lower,
            Some('?') => Bound::Upper,
            _ => Bound::Exact,
        };
        let moves = score.saturating_abs() - XBOARD_MATE;
        (self.depth, self.counters[0]) = (depth, Some(nodes));
        let is_mate = (1..=LONGEST_XBOARD_MATE).contains(&moves) || score == -XBOARD_MATE;
        self.add(if is_mate { Score::Mate(score.signum() * moves) } else { Score::Centipawns(score) }, bound);
    }

    fn add(&mut self, score: Score, bound: Bound) {
        // "Mate or better" leaves only the length open, so it outdates an exact score.
        let is_decided = matches!((score, bound), (Score::Mate(1..), Bound::Lower) | (Score::Mate(..=0), Bound::Upper));
        if bound == Bound::Exact || is_decided {
            (self.exact, self.unresolved) = (Some((score, self.depth)), None);
        } else {
            self.unresolved = Some((score, self.depth, bound));
        }
    }

    /// What the engine may think its move is worth. Adjudication needs all of it to agree.
    pub fn range(&self) -> RangeInclusive<i64> {
        let (one, other) = match (self.exact, self.unresolved) {
            (None, None) => (i64::MIN, i64::MAX),
            (Some((exact, _)), later) => (exact.worth(), later.map_or(exact, |(bound, ..)| bound).worth()),
            (None, Some((score, _, bound))) => (score.worth(), if bound == Bound::Lower { i64::MAX } else { i64::MIN }),
        };
        one.min(other)..=one.max(other)
    }

    /// From the other side's point of view.
    pub fn negated(self) -> Self {
        let negate = |score| match score {
            Score::Centipawns(value) => Score::Centipawns(value.saturating_neg()),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        };
        let reverse = |bound| if bound == Bound::Lower { Bound::Upper } else { Bound::Lower };
        let exact = self.exact.map(|(score, depth)| (negate(score), depth));
        let unresolved = self.unresolved.map(|(score, depth, bound)| (negate(score), depth, reverse(bound)));
        Self { exact, unresolved, ..self }
    }
}

/// As in a PGN comment: `+0.31/12`, or `-M4/9` for a mate so many plies away. Empty without a score.
impl fmt::Display for ReportedScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some((score, depth)) = self.exact.or(self.unresolved.map(|(score, depth, _)| (score, depth))) else {
            return Ok(());
        };
        match score {
            Score::Centipawns(0) => f.write_str("0.00"),
            Score::Centipawns(centipawns) => write!(f, "{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves @ 1..) => write!(f, "+M{}", 2 * i64::from(moves) - 1),
            Score::Mate(moves) => write!(f, "-M{}", -2 * i64::from(moves)),
        }?;
        write!(f, "/{depth}")
    }
}

#[cfg(test)]
impl ReportedScore {
    /// After these `info` lines.
    pub fn of(lines: &str) -> Self {
        let mut evaluation = Self::default();
        lines.lines().for_each(|line| evaluation.read_uci(line.split(' ')));
        evaluation
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_exact_score_of_the_best_line_is_shown() {
        for (lines, comment) in [
            ("depth 1 score cp 5 pv a2a3\ndepth 2 multipv 1 score cp -131\ndepth 3 currmove b2b3", "-1.31/2"),
            ("depth 4 multipv 1 score cp 0\ndepth 4 score cp -90 multipv 2", "0.00/4"),
            ("depth 4 score cp 20\ndepth 5 score cp 70 lowerbound", "+0.20/4"),
            ("depth 4 score cp 20\ndepth 9 score mate 7 lowerbound", "+M13/9"),
            ("depth 4 score cp 20\ndepth 9 score mate 7 upperbound", "+0.20/4"),
            ("depth 5 score cp 70 upperbound", "+0.70/5"),
            ("depth 7\nscore mate 3", "+M5/7"),
            ("depth 7 score mate -2\nstring depth 9 score cp 1", "-M4/7"),
            ("depth -1 score cp 99999999999999\nscore cp\ndepth", ""),
        ] {
            assert_eq!(ReportedScore::of(lines).to_string(), comment, "{lines}");
        }
    }

    #[test]
    fn xboards_thinking_output_is_read() {
        for (lines, comment) in [
            ("1 12 0 10 b1c3\n  3&  -20 5 205  1. Nc3 Nc4\n# 4 4 4 4", "-0.20/3"),
            ("4 20 0 9 e4\n5 70 0 99 d4!", "+0.20/4"),
            ("9 -100002 0 7", "-M4/9"),
            ("9 -999993 0 7", "-9999.93/9"),
            ("9 100000 0 7", "+1000.00/9"),
            ("1. e4 e5 2. Nf3\n1 2 3", ""),
        ] {
            let mut evaluation = ReportedScore::default();
            lines.lines().for_each(|line| evaluation.read_xboard(&line.split_whitespace().collect::<Vec<_>>()));
            assert_eq!(evaluation.to_string(), comment, "{lines}");
        }
    }
}
