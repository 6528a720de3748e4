//! Judging positions, and the moves that were played in them.

use std::fmt;

use crate::chess::{Game, Move, Outcome, Position};
use crate::engine::Engine;
use crate::engine::player::{Bound, Limits, Line, Report, Score};

/// For a move's cost in centipawns, a lead of this many is as good as a mate.
const DECISIVE: u16 = 2000;

/// What the engine makes of one position of a game.
///
/// ```
/// # use pentachess::*;
/// let game = PgnGame::parse_all("[FEN \"k4/5/1K3/5/4R w\"] 1. Ra1+ Kb5 2. Ra5+ Kxa5", None).next().unwrap()?.game;
/// let verdicts: Vec<_> = Engine::for_variant(game.variant()).review(&game, &Limits::default().depth(4)).collect();
/// assert_eq!((verdicts[0].chances, verdicts[4].chances), (1.0, 0.5));
/// # Ok::<(), Error>(())
/// ```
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
    /// What went wrong in searches that still gave a move.
    pub(crate) problems: Vec<String>,
}

/// A move of the game, beside the best one.
///
/// ```
/// # use pentachess::*;
/// let game = PgnGame::parse_all("[FEN \"k4/5/1K3/5/4R w\"] 1. Ra1+ Kb5 2. Ra5+ Kxa5", None).next().unwrap()?.game;
/// let verdicts: Vec<_> = Engine::for_variant(game.variant()).review(&game, &Limits::default().depth(4)).collect();
/// assert_eq!(verdicts[2].played.unwrap().chances_lost, 0.5);
/// # Ok::<(), Error>(())
/// ```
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
///
/// ```
/// # use pentachess::*;
/// let game = PgnGame::parse_all("[FEN \"k4/5/1K3/5/4R w\"] 1. Ra1+ Kb5 2. Ra5+ Kxa5", None).next().unwrap()?.game;
/// let verdicts: Vec<_> = Engine::for_variant(game.variant()).review(&game, &Limits::default().depth(4)).collect();
/// assert_eq!(verdicts[2].played.unwrap().judgement, Some(Judgement::Blunder));
/// # Ok::<(), Error>(())
/// ```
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

/// The game as it stood before each move, with that move, and then the whole game.
pub fn positions_of(game: &Game) -> impl Iterator<Item = (Game, Option<Move>)> + use<> {
    let mut so_far = Game::from_position(game.variant(), *game.start());
    Vec::from(game.moves()).into_iter().map(Some).chain([None]).map(move |played| {
        let before = so_far.clone();
        played.into_iter().for_each(|mv| so_far.play_unchecked(mv));
        (before, played)
    })
}

impl Engine {
    /// Judges each position of `game` as it is asked for, the last one too, within `limits` for each search.
    /// Collect the verdicts into a [`Review`](crate::Review). The engine is left at the last one judged.
    ///
    /// ```
    /// # use pentachess::*;
    /// let game = PgnGame::parse_all("[FEN \"k4/5/1K3/5/4R w\"] 1. Ra1+ Kb5 2. Ra5+ Kxa5", None).next().unwrap()?.game;
    /// let mut engine = Engine::for_variant(game.variant());
    /// assert_eq!(engine.review(&game, &Limits::default().depth(4)).count(), 5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn review<'a>(&'a mut self, game: &Game, limits: &Limits) -> impl Iterator<Item = Verdict> + use<'a> {
        let limits = limits.clone();
        positions_of(game).map(move |(so_far, played)| self.judge(so_far, played, &limits))
    }

    /// Earlier searches have no bearing on a verdict, so positions can be judged in any order.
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
        let played = played.zip(lines.first()).and_then(|(mv, best)| {
            let line = lines.iter().find(|line| line.pv[0] == mv).cloned().or_else(|| {
                // Scores compare best at equal depth. A proven mate may have ended the first search early, though.
                let depth = if matches!(best.score, Score::Mate(_)) { limits.depth } else { Some(best.depth) };
                search(&Limits { depth, search_moves: vec![mv], ..limits.clone() }).into_iter().next()
            })?;
            Some(compare(best, &line))
        });
        let (score, chances) = match (lines.first(), outcome) {
            (Some(best), _) if played.is_some() || outcome.is_none() => (best.score, best.chances()),
            (_, Some(Outcome::Checkmate { .. })) => (Score::Mate(0), 0.0),
            (best, _) => (best.map_or(Score::Centipawns(0), |best| best.score), 0.5),
        };
        Verdict { position, outcome, lines, score, chances, played, problems }
    }
}

fn compare(best: &Line, played: &Line) -> PlayedMove {
    // Rounded, so that the judgement agrees with the number that is shown.
    let chances_lost = ((best.chances() - played.chances()).max(0.0) * 1000.0).round() / 1000.0;
    let cost = (best.score.clamped(DECISIVE) - played.score.clamped(DECISIVE)).max(0);
    let Line { score, bound, .. } = *played;
    PlayedMove { mv: played.pv[0], score, bound, chances_lost, judgement: Judgement::of(chances_lost), cost }
}

impl Line {
    /// The winning chances of the side to move: the points that it can expect, from 0 to 1, by the WDL model.
    ///
    /// ```
    /// # use pentachess::*;
    /// let game = Game::from_fen(Variant::Gardner, "k4/5/1K3/5/4R w")?;
    /// assert_eq!(Tablebases::built_in().rank_moves(&game).unwrap()[0].chances(), 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn chances(&self) -> f32 {
        f32::from(2 * self.wdl.wins + self.wdl.draws) / 2000.0
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mate};
    use super::*;
    use crate::chess::{Board, Variant};
    use crate::engine::eval::Network;
    use crate::engine::player::Progress;

    #[test]
    fn a_move_is_judged_by_the_chances_that_it_loses_whatever_it_costs() {
        let game = Game::new(Variant::Gardner);
        let line = |score, board| {
            let pv = vec![game.position().legal_moves()[0]];
            Line::new(1, score, pv, Progress::default()).qualified(&game, Network::embedded(board).wdl_model())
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
            for board in Board::ALL {
                let found = compare(&line(best, board), &line(played, board));
                assert_eq!((found.cost, found.judgement), (cost, judgement), "{best:?} {played:?} {board}");
            }
        }
    }
}
