//! Telling whether a position is a puzzle: exactly one move wins it, or saves it.

use crate::chess::{Board, Game, Move, Position, Variant};
use crate::engine::Engine;
use crate::engine::Setting;
use crate::engine::classics::Style;
use crate::engine::eval::nnue::has_built_in_network;
use crate::engine::mate::MateProver;
use crate::engine::player::{Bound, Control, Limits, Line, Report, Request, Score};

/// A longer mate is no fun to play out.
const LONGEST_MATE: i32 = 5;
/// The most moves that the solver makes in a puzzle without a mate.
const LONGEST_COMBINATION: usize = 3;
/// The nodes of the first look at a position, which rules out most.
const GLANCE_NODES: u64 = 1500;
const PROOF_NODES: u64 = 3_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// In so many moves.
    Mate(u32),
    Win,
    Save,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// With fresh counters, as EPD has it.
    pub position: Position,
    pub goal: Goal,
    /// The solver's moves, each the only one, with the best replies between them.
    pub solution: Vec<Move>,
    /// From 1 to 5.
    pub difficulty: u8,
}

/// A position that is yet to be confirmed as a puzzle.
pub struct Prospect {
    pub start: Game,
    pub difficulty: u8,
    pub is_mate: bool,
}

/// In centipawns: a lead of `won` or more decides the game, and one of `level` or less does not.
#[derive(Clone, Copy)]
struct Margins {
    level: i32,
    won: i32,
}

impl Margins {
    fn on(board: Board) -> Self {
        if !board.is_large() && has_built_in_network(board) {
            Self { level: 35, won: 250 }
        } else {
            Self { level: 80, won: 350 }
        }
    }

    /// What the best move achieves that the second best does not, if they are far enough apart.
    fn goal(self, best: Score, second: Score) -> Option<Goal> {
        let [level, won] = [self.level, self.won].map(Score::Centipawns);
        let [behind, lost] = [-self.level, -self.won].map(Score::Centipawns);
        match best {
            _ if best >= behind && best <= level && second <= lost => Some(Goal::Save),
            // Beside a mate, a modest lead is no second solution.
            Score::Mate(moves @ 1..=LONGEST_MATE) => {
                (second <= Score::Centipawns(2 * self.level)).then_some(Goal::Mate(moves as u32))
            }
            _ => (best >= won && second <= level).then_some(Goal::Win),
        }
    }
}

/// Judges positions, each as if it were the first.
pub struct PuzzleSetter {
    engine: Engine,
    prover: MateProver,
    /// The size of the search that has the last word.
    nodes: u64,
}

impl PuzzleSetter {
    pub fn new(nodes: u64) -> Self {
        let mut setter = Self { engine: Engine::for_variant(Variant::default()), prover: MateProver::new(), nodes };
        setter.set(Setting::Hash(4));
        setter.set(Setting::MultiPv(2));
        setter
    }

    /// The positions of `game` that look like puzzles at a glance.
    pub fn candidates(&mut self, game: &Game) -> Vec<Prospect> {
        let mut previous: Option<(Position, Move)> = None;
        let mut found = Vec::new();
        for (position, played) in
            game.replay().map(|(position, mv)| (position, Some(mv))).chain([(*game.position(), None)])
        {
            let start = Game::from_fen(game.variant(), &position.epd()).expect("a position survives its EPD");
            // Anybody sees a recapture, or one move out of two.
            let is_recapture = |best: Move| {
                previous.is_some_and(|(before, last)| before.captured(last).is_some() && last.to() == best.to())
            };
            if position.legal_moves().len() > 2
                && start.outcome().is_none()
                && !position.can_capture_king()
                && let Some((goal, line)) = self.only_move(&start, GLANCE_NODES)
                && !is_recapture(line.pv[0])
            {
                let difficulty = self.difficulty(&start, line.pv[0]);
                found.push(Prospect { start, difficulty, is_mate: matches!(goal, Goal::Mate(_)) });
            }
            previous = played.map(|played| (position, played));
        }
        found
    }

    /// The puzzle that starts in `start`, if a full search bears it out.
    pub fn confirm(&mut self, start: &Game) -> Option<Puzzle> {
        let (_, rough) = self.only_move(start, self.nodes / 10)?;
        let (goal, line) = self.only_move(start, self.nodes).filter(|(_, line)| line.pv[0] == rough.pv[0])?;
        let solution = match goal {
            Goal::Mate(moves) => self.prove_mate(start, moves).filter(|mate| mate[0] == line.pv[0])?,
            Goal::Win | Goal::Save => self.combination(start, goal, line),
        };
        Some(Puzzle { position: *start.position(), goal, difficulty: self.difficulty(start, solution[0]), solution })
    }

    fn only_move(&mut self, game: &Game, nodes: u64) -> Option<(Goal, Line)> {
        self.engine.new_game();
        self.engine.set_game(game.clone());
        let [best, second] = self.engine.search(&Limits::default().nodes(nodes), |_| {})?.lines.try_into().ok()?;
        let goal = Margins::on(game.position().board()).goal(best.score, second.score)?;
        (best.bound == Bound::Exact && second.bound == Bound::Exact).then_some((goal, best))
    }

    /// The line for as long as the solver's moves are the only ones.
    fn combination(&mut self, start: &Game, goal: Goal, mut line: Line) -> Vec<Move> {
        let (mut game, mut solution) = (start.clone(), vec![line.pv[0]]);
        while solution.len() < 2 * LONGEST_COMBINATION - 1
            && let [mv, reply, ..] = line.pv[..]
        {
            [mv, reply].into_iter().for_each(|mv| game.play_unchecked(mv));
            let same_goal = |(next, _): &(Goal, Line)| (*next == Goal::Save) == (goal == Goal::Save);
            let Some((_, next)) = self.only_move(&game, self.nodes / 2).filter(same_goal) else { break };
            solution.extend([reply, next.pv[0]]);
            line = next;
        }
        solution
    }

    /// The mate in exactly `moves`, if the prover finds that each of the solver's moves is the only one in time.
    fn prove_mate(&mut self, start: &Game, moves: u32) -> Option<Vec<Move>> {
        let mut game = start.clone();
        for left in (1..=moves).rev() {
            let line = self.only_mate(&game, left)?;
            line.pv.iter().take(2).for_each(|&mv| game.play_unchecked(mv));
        }
        Some(game.moves().to_vec())
    }

    fn only_mate(&mut self, game: &Game, moves: u32) -> Option<Line> {
        let limits = Limits { mate: Some(moves), ..Limits::default().nodes(PROOF_NODES) };
        let request = Request { game, limits: &limits, control: &Control::start(), multi_pv: 2 };
        let [only] = self.prover.all_mates(&request)?.try_into().ok()?;
        Some(only).filter(|only| only.score == Score::Mate(moves as i32) && only.pv.len() as u32 == 2 * moves - 1)
    }

    /// A step for each move that one must look ahead, counting only material, and one more for a quiet move.
    fn difficulty(&mut self, start: &Game, solution: Move) -> u8 {
        const DEPTH: u32 = 6;
        self.set(Setting::Style(Style::Sc3));
        self.engine.set_game(start.clone());
        let (mut best, mut unclear_until, mut searched) = (None, 0, 0);
        self.engine.search(&Limits::default().depth(DEPTH).nodes(300_000), |report| match report {
            Report::Line(line) if line.rank == 1 => best = Some(line),
            Report::Line(second) => {
                searched = second.depth;
                if !best.as_ref().is_some_and(|best| best.pv[0] == solution && best.score > second.score) {
                    unclear_until = second.depth;
                }
            }
            _ => {}
        });
        self.set(Setting::Style(Style::Best));
        let position = start.position();
        let is_quiet = position.captured(solution).is_none()
            && solution.promotion().is_none()
            && !position.after(solution).in_check();
        let plies = if unclear_until == searched { DEPTH } else { unclear_until };
        (1 + plies / 2) as u8 + u8::from(is_quiet)
    }

    fn set(&mut self, setting: Setting) {
        self.engine.set(setting).expect("the value is in range");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_after;

    fn puzzle(fen: &str) -> Option<(Goal, String, u8)> {
        let game = game_after(fen, "");
        let found = PuzzleSetter::new(30_000).confirm(&game)?;
        Some((found.goal, game.position().san_line(&found.solution).join(" "), found.difficulty))
    }

    #[test]
    fn only_a_position_with_one_good_move_is_a_puzzle() {
        let back_rank = "6k1/5ppp/8/8/8/8/q4PPP/4R1K1 w";
        assert_eq!(puzzle(back_rank), Some((Goal::Mate(1), "Re8#".into(), 1)));
        assert_eq!(puzzle("6k1/5ppp/8/8/8/7q/1r3P1P/3RR1K1 w"), None, "two rooks mate");
        assert_eq!(puzzle("k4/5/1K3/5/4R w"), None, "every safe move wins");
        assert_eq!(puzzle(Variant::Gardner.start_fen()), None);
    }
}
