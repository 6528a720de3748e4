//! Opening books: random play, sifted by the search.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::RangeInclusive;

use crate::chess::{Color, Game, Position, Variant};
use crate::engine::host::Pool;
use crate::engine::player::{Limits, Score};
use crate::engine::{Engine, Setting};

/// Candidates judged between two looks at the count.
const BATCH: usize = 512;
/// After so many fruitless batches in a row, the recipe is taken to be used up.
const PATIENCE: usize = 40;
/// Most random positions are lost for one side, which a search this many times shorter already shows.
const GLANCE_DIVISOR: u64 = 16;
/// How far outside the wanted scores a glance may land, in centipawns.
const GLANCE_MARGIN: u32 = 30;
/// In the games that show a position to be sharp, the long search has this many times the nodes of the short one.
const LONG_SEARCH_FACTOR: u64 = 10;
/// Such a game is over when the long search sees this lead, or after so many plies with no capture or pawn move.
const WINNING_SCORE: u16 = 500;
const IDLE_PLIES: u32 = 20;

/// All that decides a book.
pub struct BookRecipe {
    pub variant: Variant,
    pub count: usize,
    pub seed: u64,
    /// Random plies from the start position.
    pub plies: RangeInclusive<u32>,
    /// Centipawns by which either side must be ahead.
    pub imbalance: RangeInclusive<u32>,
    /// The size of the search that judges a position.
    pub nodes: u64,
    /// Whether to keep only positions from which a longer search beats that one over a pair of games.
    pub sharp: bool,
}

/// Finds `recipe.count` distinct positions, or fewer if the recipe yields no more, and tells `progress` how many
/// it has. The number of threads does not change the book, and a longer book starts with the shorter one.
pub fn make_book(recipe: &BookRecipe, pool: &Pool, progress: impl FnMut(usize)) -> Vec<Game> {
    let mut judges: Vec<_> = (0..pool.threads()).map(|_| Judge::new(recipe)).collect();
    fill_book(recipe, |candidates| sift(pool, &mut judges, candidates), progress)
}

/// The same book, with no thread started.
pub fn make_book_on_this_thread(recipe: &BookRecipe) -> Vec<Game> {
    let mut judge = Judge::new(recipe);
    fill_book(recipe, |games| games.into_iter().filter(|game| judge.accepts(game.position())).collect(), |_| {})
}

fn fill_book(
    recipe: &BookRecipe,
    mut sift: impl FnMut(Vec<Game>) -> Vec<Game>,
    mut progress: impl FnMut(usize),
) -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(recipe.seed);
    let mut seen = HashSet::new();
    let mut book = Vec::new();
    let mut fruitless_batches = 0;
    while book.len() < recipe.count && fruitless_batches < PATIENCE {
        let candidates = (0..BATCH).filter_map(|_| random_opening(recipe, &mut random));
        let candidates: Vec<_> = candidates.filter(|game| seen.insert(game.position().key())).collect();
        let accepted = sift(candidates);
        fruitless_batches = if accepted.is_empty() { fruitless_batches + 1 } else { 0 };
        book.extend(accepted.into_iter().take(recipe.count - book.len()));
        progress(book.len());
    }
    book
}

/// A game of random moves, unless the game has ended or the player to move is in check or has no choice.
pub fn random_opening(recipe: &BookRecipe, random: &mut fastrand::Rng) -> Option<Game> {
    let plies = random.u32(recipe.plies.clone()) as usize;
    // Drawn as a u32, since a usize would give another book on a 32-bit machine.
    let game = Game::random(recipe.variant, plies, |_| false, |count| random.u32(..count));
    let position = *game.position();
    (game.outcome().is_none()
        && !position.in_check()
        && !position.can_capture_king()
        && position.legal_moves().len() > 1)
        .then_some(game)
}

/// The candidates that the judges accept, in their order.
fn sift(pool: &Pool, judges: &mut [Judge], candidates: Vec<Game>) -> Vec<Game> {
    let mut accepted = Vec::new();
    let judge = |judge: &mut Judge, game: Game| judge.accepts(game.position()).then_some(game);
    let Ok(()) = pool.stream(judges, candidates.into_iter(), judge, |game| {
        accepted.extend(game);
        Ok::<(), Infallible>(())
    });
    accepted
}

struct Judge<'a> {
    recipe: &'a BookRecipe,
    engine: Engine,
}

impl<'a> Judge<'a> {
    fn new(recipe: &'a BookRecipe) -> Self {
        let mut engine = Engine::for_variant(recipe.variant);
        // The table is emptied for every position, so a small one is quicker.
        engine.set(Setting::Hash(1)).expect("the smallest table is allowed");
        Self { recipe, engine }
    }

    fn accepts(&mut self, position: &Position) -> bool {
        let BookRecipe { variant, imbalance, nodes, sharp, .. } = self.recipe;
        let game = Game::from_position(*variant, *position);
        // A verdict must not depend on which positions this judge saw before.
        self.engine.new_game();
        self.engine.set_game(game.clone());
        let near = imbalance.start().saturating_sub(GLANCE_MARGIN)..=imbalance.end().saturating_add(GLANCE_MARGIN);
        self.finds_within(&near, nodes / GLANCE_DIVISOR)
            && self.finds_within(imbalance, *nodes)
            && (!sharp || Color::ALL.map(|side| self.long_search_result(game.clone(), side)).iter().sum::<i32>() > 0)
    }

    /// 1, 0 or -1, as the long search wins, draws or loses with `side`.
    fn long_search_result(&mut self, mut game: Game, side: Color) -> i32 {
        while game.outcome().is_none() && game.position().halfmove_clock() < IDLE_PLIES {
            let is_long = game.position().side_to_move() == side;
            let nodes = self.recipe.nodes.saturating_mul(if is_long { LONG_SEARCH_FACTOR } else { 1 });
            // Neither side may read what the other has found.
            self.engine.new_game();
            self.engine.set_game(game.clone());
            let result = self.engine.search(&Limits::default().nodes(nodes), |_| {}).expect("the game goes on");
            let verdict = result.score.clamped(WINNING_SCORE) / i32::from(WINNING_SCORE);
            if is_long && verdict != 0 {
                return verdict;
            }
            game.play_unchecked(result.best);
        }
        game.outcome().and_then(|outcome| outcome.winner()).map_or(0, |winner| if winner == side { 1 } else { -1 })
    }

    fn finds_within(&mut self, imbalance: &RangeInclusive<u32>, nodes: u64) -> bool {
        let score = self.engine.search(&Limits::default().nodes(nodes), |_| {}).map(|result| result.score);
        matches!(score, Some(Score::Centipawns(score)) if imbalance.contains(&score.unsigned_abs()))
    }
}
