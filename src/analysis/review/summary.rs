//! A whole game's verdicts: the worst moves, and each player's tally.

use std::fmt;

use super::verdict::{Judgement, PlayedMove, Verdict};
use crate::chess::{Color, Move, Position};
use crate::engine::player::Score;

/// The plies shown of a better line, unless it is a mate.
const SHOWN_PLIES: usize = 8;

/// The verdicts of [`Engine::review`](crate::Engine::review), collected, with what later positions show carried
/// back to earlier ones. It prints as a report: each bad move with the better line, and a summary for each player.
///
/// ```
/// # use pentachess::*;
/// let game = PgnGame::parse_all("[FEN \"k4/5/1K3/5/4R w\"] 1. Ra1+ Kb5 2. Ra5+ Kxa5", None).next().unwrap()?.game;
/// let review: Review = Engine::for_variant(game.variant()).review(&game, &Limits::default().depth(4)).collect();
/// assert!(review.to_string().starts_with("2. Ra5+?? is a blunder"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One for each position, so that of the move at ply `n` is number `n`.
    pub verdicts: Vec<Verdict>,
}

/// How well one side played. It prints as a sentence without a subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The moves that it made.
    pub moves: usize,
    /// Those judged [`Judgement::Inaccuracy`].
    pub inaccuracies: usize,
    /// Those judged [`Judgement::Mistake`].
    pub mistakes: usize,
    /// Those judged [`Judgement::Blunder`].
    pub blunders: usize,
    /// The winning chances that its average move lost, from 0 to 1.
    pub average_loss: f32,
}

impl FromIterator<Verdict> for Review {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut verdicts = Vec::from_iter(verdicts);
        for ply in (1..verdicts.len()).rev() {
            let (earlier, later) = verdicts.split_at_mut(ply);
            earlier[ply - 1].carry_back(&later[0]);
        }
        Self { verdicts }
    }
}

impl Review {
    /// The tally of one side's moves.
    pub fn summary(&self, side: Color) -> Summary {
        let own = self.verdicts.iter().filter(|verdict| verdict.position.side_to_move() == side);
        let played: Vec<PlayedMove> = own.filter_map(|verdict| verdict.played).collect();
        let count = |judgement| played.iter().filter(|played| played.judgement == Some(judgement)).count();
        Summary {
            moves: played.len(),
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
            average_loss: played.iter().fold(0.0, |sum, played| sum + played.chances_lost) / played.len().max(1) as f32,
        }
    }

    /// The plies of the moves that have a [`Judgement`], the one that lost most first.
    pub fn worst_plies(&self) -> Vec<usize> {
        let played = self.verdicts.iter().enumerate().filter_map(|(ply, verdict)| Some((ply, verdict.played?)));
        let mut bad: Vec<_> = played.filter(|(_, played)| played.judgement.is_some()).collect();
        bad.sort_by(|(_, a), (_, b)| b.chances_lost.total_cmp(&a.chances_lost));
        bad.into_iter().map(|(ply, _)| ply).collect()
    }
}

impl Verdict {
    /// As much of the best line as is worth showing: a mate to its end, and otherwise eight plies.
    pub fn better_line(&self) -> &[Move] {
        let Some(best) = self.lines.first() else { return &[] };
        let is_mate = matches!(best.score, Score::Mate(_));
        &best.pv[..if is_mate { best.pv.len() } else { best.pv.len().min(SHOWN_PLIES) }]
    }
}

impl Judgement {
    fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// Such as "a blunder: the chances fall from 75% to 25%".
    pub(super) fn describe(self, verdict: &Verdict, played: PlayedMove) -> String {
        let article = if self == Self::Inaccuracy { "an" } else { "a" };
        let [before, after] =
            [verdict.chances, verdict.chances - played.chances_lost].map(|share| (100.0 * share).abs());
        format!("{article} {self}: the chances fall from {before:.0}% to {after:.0}%")
    }
}

/// Moves in SAN with their numbers, as in "3... Nc3 4. bxc3".
fn numbered(start: &Position, moves: &[Move]) -> String {
    let mut position = *start;
    let mut word = |(ply, &mv): (usize, &Move)| {
        let (number, san, side) = (position.fullmove_number(), position.san(mv), position.side_to_move());
        position = position.after(mv);
        match side {
            Color::White => format!("{number}. {san}"),
            Color::Black if ply == 0 => format!("{number}... {san}"),
            Color::Black => san,
        }
    };
    moves.iter().enumerate().map(&mut word).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for verdict in &self.verdicts {
            if let Some(played @ PlayedMove { judgement: Some(judgement), .. }) = verdict.played {
                let [made, better] =
                    [&[played.mv], verdict.better_line()].map(|moves| numbered(&verdict.position, moves));
                let (mark, what) = (judgement.mark(), judgement.describe(verdict, played));
                writeln!(f, "{made}{mark} is {what}. Better was {better}.")?;
            }
        }
        write!(f, "White: {}.\nBlack: {}.", self.summary(Color::White), self.summary(Color::Black))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let counts = [
            counted(self.inaccuracies, "inaccuracy", "inaccuracies"),
            counted(self.mistakes, "mistake", "mistakes"),
            counted(self.blunders, "blunder", "blunders"),
        ];
        write!(f, "{}; {:.1}% of the chances lost a move", counts.join(", "), 100.0 * self.average_loss)
    }
}
