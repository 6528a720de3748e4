//! Collecting puzzles from self-play or from users' games, and writing them as EPD.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::analysis::puzzle::{Goal, Puzzle, PuzzleSetter};
use crate::chess::{Game, Variant};
use crate::engine::host::Pool;
use crate::engine::player::Limits;
use crate::engine::{Engine, Setting};

/// Self-play gives up after so many games in a row without a new puzzle.
const PATIENCE: usize = 2000;
const OPENING_PLIES: std::ops::RangeInclusive<u32> = 2..=6;
/// Players of these skills make the mistakes that puzzles punish, and reach positions that people do.
const SKILLS: std::ops::RangeInclusive<u32> = 4..=12;
const MAX_PLIES: usize = 100;

/// All that decides a set of puzzles, with the games that they come from.
pub struct PuzzleRecipe {
    pub count: usize,
    /// The size of the search that confirms a puzzle.
    pub nodes: u64,
}

impl PuzzleRecipe {
    /// At most one puzzle from each game, as those of one game resemble each other.
    pub fn by_self_play(&self, variant: Variant, seed: u64, pool: &Pool, progress: impl FnMut(usize)) -> Vec<Puzzle> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mine = |(setter, player): &mut Miner, seed| {
            let mut candidates = setter.candidates(&self_play(player, variant, seed));
            // Easy ones abound, so a game gives its hardest, and most games must give one of some difficulty.
            let least = [1, 2, 2, 2, 2, 2, 3, 3][seed as usize % 8];
            candidates.retain(|candidate| candidate.difficulty >= least || candidate.is_mate);
            candidates.sort_by_key(|candidate| Reverse((candidate.is_mate, candidate.difficulty)));
            Vec::from_iter(candidates.iter().find_map(|candidate| setter.confirm(&candidate.start)))
        };
        self.collect(pool, std::iter::repeat_with(|| random.u64(..)), PATIENCE, mine, progress)
    }

    pub fn among_games(
        &self,
        games: impl Iterator<Item = Game> + Send,
        pool: &Pool,
        progress: impl FnMut(usize),
    ) -> Vec<Puzzle> {
        let mine = |(setter, _): &mut Miner, game: Game| {
            setter.candidates(&game).iter().filter_map(|candidate| setter.confirm(&candidate.start)).collect()
        };
        self.collect(pool, games, usize::MAX, mine, progress)
    }

    /// The first `count` distinct puzzles, easiest first. The number of threads does not change them.
    fn collect<S>(
        &self,
        pool: &Pool,
        sources: impl Iterator<Item = S> + Send,
        patience: usize,
        mine: impl Fn(&mut Miner, S) -> Vec<Puzzle> + Sync,
        mut progress: impl FnMut(usize),
    ) -> Vec<Puzzle> {
        let new_miner = |_| (PuzzleSetter::new(self.nodes), Engine::for_variant(Variant::default()));
        let mut miners: Vec<Miner> = (0..pool.threads()).map(new_miner).collect();
        let (mut puzzles, mut seen, mut fruitless) = (Vec::new(), HashSet::new(), 0);
        // The stream fails only to say that there are enough.
        let _ = pool.stream(&mut miners, sources, mine, |found| {
            let before = puzzles.len();
            let fresh = found.into_iter().filter(|puzzle| seen.insert(puzzle.position.key()));
            puzzles.extend(fresh.take(self.count - before));
            fruitless = if puzzles.len() == before { fruitless + 1 } else { 0 };
            progress(puzzles.len());
            if puzzles.len() < self.count && fruitless < patience { Ok(()) } else { Err(()) }
        });
        puzzles.sort_by_key(|puzzle| (puzzle.difficulty, puzzle.solution.len()));
        puzzles
    }
}

/// What one thread works with: a judge, and a player for self-play.
type Miner = (PuzzleSetter, Engine);

fn self_play(player: &mut Engine, variant: Variant, seed: u64) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let plies = random.u32(OPENING_PLIES) as usize;
    let mut game = Game::random(variant, plies, |_| false, |count| random.u32(..count));
    for setting in [Setting::Skill(random.u32(SKILLS)), Setting::Seed(Some(seed))] {
        player.set(setting).expect("the value is in range");
    }
    player.new_game();
    while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
        player.set_game(game.clone());
        game.play_unchecked(player.search(&Limits::default(), |_| {}).expect("the game goes on").best);
    }
    game
}

/// The puzzle that is number `number` in its file.
pub fn puzzle_epd(puzzle: &Puzzle, number: usize) -> String {
    let solution = puzzle.position.san_line(&puzzle.solution);
    let (goal, mate) = match puzzle.goal {
        Goal::Mate(moves) => ("mate", format!(" dm {moves};")),
        Goal::Win => ("win", String::new()),
        Goal::Save => ("save", String::new()),
    };
    let (epd, best, pv, difficulty) = (puzzle.position.epd(), &solution[0], solution.join(" "), puzzle.difficulty);
    format!("{epd} bm {best}; c0 \"{goal}\"; c1 \"difficulty {difficulty}\";{mate} id \"{number}\"; pv {pv};\n")
}
