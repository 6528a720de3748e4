//! Judging positions, and the moves that were played in them.
//!
//! A search finds the best moves that were not played. The move that was played takes its value from the next
//! position, which carries what later positions show back to earlier ones. So a verdict always agrees with a graph of
//! the winning chances: a move loses exactly what the graph shows.

use std::{fmt, iter};

use crate::chess::{Game, Move, Outcome, Position};
use crate::engine::Engine;
use crate::engine::player::{Bound, Limits, Line, Report, Score, Wdl};

/// For a move's cost in centipawns, a lead of this many is as good as a mate.
const DECISIVE: u16 = 2000;
/// A line that follows the game is cut to this length, unless it mates.
const LONGEST_CARRIED_LINE: usize = 32;

/// What the engine makes of one position of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The position before the move.
    pub position: Position,
    /// How the rules end the game here, if they do.
    pub outcome: Option<Outcome>,
    /// The best lines, best first; none if there is no legal move.
    pub lines: Vec<Line>,
    /// For the side to move.
    pub score: Score,
    /// The winning chances of the side to move: the points that it can expect, from 0 to 1.
    pub chances: f32,
    /// None in the last position.
    pub played: Option<PlayedMove>,
    /// The best lines that start with another move than the one played.
    alternatives: Vec<Line>,
    /// What went wrong in searches that still gave a move.
    pub(crate) problems: Vec<String>,
}

/// A move of the game, beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The move.
    pub mv: Move,
    /// Its score, for the side that made it.
    pub score: Score,
    /// Whether that score is exact.
    pub bound: Bound,
    /// The winning chances that it gave away, from 0 to 1. A slower win loses none.
    pub chances_lost: f32,
    /// None for a good move.
    pub judgement: Option<Judgement>,
    /// Centipawns lost against the best move.
    pub(crate) cost: i32,
}

/// How bad a move is. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Judgement {
    /// It loses 0.1 of the winning chances or more.
    Inaccuracy,
    /// 0.2 or more.
    Mistake,
    /// 0.3 or more.
    Blunder,
}

impl Judgement {
    fn of(chances_lost: f32) -> Option<Self> {
        let grades = [(0.3, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        grades.into_iter().find(|&(least, _)| chances_lost >= least).map(|(_, judgement)| judgement)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// The game as it stood before each move, with that move, and then at its end. Each keeps only the history that
/// the draw rules need.
pub fn positions_of(game: &Game) -> impl Iterator<Item = (Game, Option<Move>)> + use<> {
    let mut so_far = Game::from_position(game.variant(), *game.start());
    Vec::from(game.moves()).into_iter().map(Some).chain([None]).map(move |played| {
        let before = so_far.clone();
        played.into_iter().for_each(|mv| so_far.play_unchecked(mv));
        if so_far.position().halfmove_clock() == 0 {
            so_far = Game::from_position(so_far.variant(), *so_far.position());
        }
        (before, played)
    })
}

impl Engine {
    /// Judges the positions of `game` one by one, the last one too, within `limits` for each search.
    ///
    /// A verdict that comes from this iterator has looked one move ahead in the game, which is enough to show progress.
    /// Collect them into a [`Review`](crate::Review) for the final ones, which know the whole game.
    pub fn review<'a>(&'a mut self, game: &Game, limits: &Limits) -> impl Iterator<Item = Verdict> + use<'a> {
        let limits = limits.clone();
        let mut judged = positions_of(game).map(move |(so_far, played)| self.judge(so_far, played, &limits)).peekable();
        iter::from_fn(move || {
            let mut verdict = judged.next()?;
            judged.peek().into_iter().for_each(|next| verdict.carry_back(next));
            Some(verdict)
        })
    }

    /// One position's searches, in which earlier ones have no part, so that positions can be judged in any order.
    /// The played move counts as the best until the verdict is collected into a [`Review`](crate::Review).
    pub(crate) fn judge(&mut self, game: Game, played: Option<Move>, limits: &Limits) -> Verdict {
        let (position, outcome, mut problems) = (*game.position(), game.outcome(), Vec::new());
        self.new_game();
        self.set_game(game);
        let mut search = |limits: &Limits| {
            let result = self.search(limits, |report| {
                if let Report::Problem(problem) = report {
                    problems.push(problem);
                }
            });
            result.map_or_else(Vec::new, |result| result.lines)
        };
        let lines = search(limits);
        let mut alternatives = Vec::from_iter(lines.iter().filter(|line| Some(line.pv[0]) != played).cloned());
        let others = Vec::from_iter(position.legal_moves().into_iter().filter(|&mv| Some(mv) != played));
        if let Some(best) = lines.first().filter(|_| alternatives.is_empty() && !others.is_empty()) {
            // Scores compare best at equal depth. A proven mate may have ended the first search early, though.
            let depth = if matches!(best.score, Score::Mate(_)) { limits.depth } else { Some(best.depth) };
            alternatives = search(&Limits { depth, search_moves: others, ..limits.clone() });
            // A historical program may know only its own move.
            alternatives.retain(|line| Some(line.pv[0]) != played);
        }
        let (score, wdl) = match outcome.filter(|_| played.is_none()) {
            Some(outcome) => (Score::of(outcome, &position), Wdl::of(outcome, &position)),
            None => (lines[0].score, lines[0].wdl),
        };
        let played = played.map(|mv| PlayedMove { mv, ..compare(&lines[0], &lines[0]) });
        Verdict { position, outcome, lines, score, chances: wdl.chances(), played, alternatives, problems }
    }
}

impl Verdict {
    /// Gives the played move the value of `next`, the position that it led to, and ranks it among the alternatives.
    pub(super) fn carry_back(&mut self, next: &Self) {
        let leads_to_next = |played: &PlayedMove| self.position.after(played.mv) == next.position;
        let (Some(played), Some(searched)) = (self.played.filter(leads_to_next), self.lines.first()) else { return };
        let (reply, bound, wdl) = match (next.outcome.filter(|_| next.played.is_none()), next.lines.first()) {
            (Some(outcome), _) => (&[][..], Bound::Exact, Wdl::of(outcome, &next.position)),
            (None, Some(best)) => (&best.pv[..], best.bound, best.wdl),
            (None, None) => return,
        };
        let length = if matches!(next.score, Score::Mate(_)) { usize::MAX } else { LONGEST_CARRIED_LINE };
        let line = Line {
            score: next.score.before_move(),
            bound: bound.for_opponent(),
            wdl: wdl.for_opponent(),
            pv: iter::once(&played.mv).chain(reply).copied().take(length).collect(),
            ..*searched
        };
        let mut ranked = self.alternatives.clone();
        ranked.insert(ranked.partition_point(|other| other.score > line.score), line.clone());
        self.lines = (1..=self.lines.len()).zip(ranked).map(|(rank, line)| Line { rank, ..line }).collect();
        let best = &self.lines[0];
        (self.score, self.chances, self.played) = (best.score, best.chances(), Some(compare(best, &line)));
    }
}

fn compare(best: &Line, played: &Line) -> PlayedMove {
    // Rounded, so that the judgement agrees with the number that is shown.
    let chances_lost = ((best.chances() - played.chances()).max(0.0) * 1000.0).round() / 1000.0;
    let cost = (best.score.clamped(DECISIVE) - played.score.clamped(DECISIVE)).max(0);
    let Line { score, bound, .. } = *played;
    PlayedMove { mv: played.pv[0], score, bound, chances_lost, judgement: Judgement::of(chances_lost), cost }
}

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mate};
    use super::*;
    use crate::analysis::review::Review;
    use crate::chess::{Board, Variant};
    use crate::engine::Setting;
    use crate::engine::eval::Network;
    use crate::engine::player::Progress;

    #[test]
    fn a_move_loses_exactly_what_the_graph_shows() {
        let mut random = fastrand::Rng::with_seed(20);
        let mut judged = 0;
        for (number, variant) in Variant::ALL.into_iter().cycle().take(12).enumerate() {
            let (mut game, mut engine) = (Game::new(variant), Engine::for_variant(variant));
            while game.outcome().is_none() && game.moves().len() < 40 {
                engine.set_game(game.clone());
                let best = engine.search(&Limits::default().depth(2), |_| {}).unwrap().best;
                let any = random.choice(game.position().legal_moves()).unwrap();
                game.play(if random.u8(..4) == 0 { any } else { best }).unwrap();
            }
            engine.set(Setting::MultiPv(1 + number as u32 % 3)).unwrap();
            let review: Review = engine.review(&game, &Limits::default().nodes(300)).collect();
            for [verdict, next] in review.verdicts.array_windows() {
                let (played, best) = (verdict.played.unwrap(), &verdict.lines[0]);
                let fall = verdict.chances - (1.0 - next.chances);
                assert!((fall - played.chances_lost).abs() < 0.001, "{fall} {played:?} {}", verdict.position.fen());
                assert_eq!((verdict.score, played.score), (best.score, next.score.before_move()));
                assert!(best.pv[0] != played.mv || played.chances_lost == 0.0);
                judged += usize::from(played.judgement.is_some());
            }
        }
        assert!(judged > 10, "{judged}");
    }

    #[test]
    fn a_move_is_judged_by_the_chances_that_it_loses_whatever_it_costs() {
        let game = Game::new(Variant::Gardner);
        let line = |score, board| {
            let pv = vec![game.position().legal_moves()[0]];
            Line::new(1, score, pv, Progress::default()).qualified(&game, Network::embedded(board).unwrap().wdl_model())
        };
        for (best, played, cost, judgement) in [
            (Centipawns(364), Centipawns(-249), 613, Some(Judgement::Blunder)),
            (Mate(7), Centipawns(1109), 891, None),
            (Centipawns(30), Centipawns(35), 0, None),
            (Mate(1), Mate(7), 0, None),
            (Mate(3), Centipawns(0), 2000, Some(Judgement::Blunder)),
            (Mate(3), Mate(-1), 4000, Some(Judgement::Blunder)),
            (Centipawns(-2500), Mate(-2), 0, None),
        ] {
            for board in Board::CLASSIC {
                let found = compare(&line(best, board), &line(played, board));
                assert_eq!((found.cost, found.judgement), (cost, judgement), "{best:?} {played:?} {board}");
            }
        }
    }
}
