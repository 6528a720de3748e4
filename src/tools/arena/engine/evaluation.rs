//! What an engine's `info` lines say about the move that it plays.

use std::fmt;

use crate::engine::player::Score;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReportedScore {
    pub score: Option<Score>,
    pub depth: u32,
    is_exact: bool,
}

impl ReportedScore {
    /// Takes in the words after `info`. The last score of the best line counts, an exact one before a bound.
    pub fn update<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let mut line = Self { score: None, depth: self.depth, is_exact: true };
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i32>().ok();
            match word {
                "string" => break,
                "multipv" if number().is_some_and(|rank| rank > 1) => return,
                "depth" => line.depth = number().and_then(|depth| depth.try_into().ok()).unwrap_or(line.depth),
                "cp" => line.score = number().map(Score::Centipawns),
                "mate" => line.score = number().map(Score::Mate),
                "lowerbound" | "upperbound" => line.is_exact = false,
                _ => {}
            }
        }
        if self.score.is_none() || line.score.is_some() && (line.is_exact || !self.is_exact) {
            *self = line;
        }
    }

    /// Turns the score to the other side's point of view.
    pub fn negate(&mut self) {
        if let Some(Score::Centipawns(value) | Score::Mate(value)) = &mut self.score {
            *value = value.saturating_neg();
        }
    }
}

/// As in a PGN comment: `+0.31/12`, or `-M4/9` for a mate so many plies away. Empty without a score.
impl fmt::Display for ReportedScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.score {
            None => return Ok(()),
            Some(Score::Centipawns(0)) => f.write_str("0.00"),
            Some(Score::Centipawns(centipawns)) => write!(f, "{:+.2}", f64::from(centipawns) / 100.0),
            Some(Score::Mate(moves @ 1..)) => write!(f, "+M{}", 2 * i64::from(moves) - 1),
            Some(Score::Mate(moves)) => write!(f, "-M{}", -2 * i64::from(moves)),
        }?;
        write!(f, "/{}", self.depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_exact_score_of_the_best_line_counts() {
        for (lines, comment) in [
            (
                "depth 1 score cp 5 pv a2a3\ndepth 2 seldepth 9 multipv 1 score cp -131\ndepth 3 currmove b2b3",
                "-1.31/2",
            ),
            ("depth 4 multipv 1 score cp 0\ndepth 4 score cp -90 multipv 2", "0.00/4"),
            ("depth 4 score cp 20\ndepth 5 score cp 70 lowerbound", "+0.20/4"),
            ("depth 5 score cp 70 upperbound", "+0.70/5"),
            ("depth 7\nscore mate 3", "+M5/7"),
            ("depth 7 score mate -2\nstring depth 9 score cp 1", "-M4/7"),
            ("depth -1 score cp 99999999999999\nscore cp\ndepth", ""),
        ] {
            let mut evaluation = ReportedScore::default();
            lines.lines().for_each(|line| evaluation.update(line.split(' ')));
            assert_eq!(evaluation.to_string(), comment, "{lines}");
        }
    }
}
