//! The openings that ratings are played from.

use crate::analysis::openings::{BookRecipe, make_book_on_this_thread, random_opening};
use crate::chess::{Game, Variant};

const GARDNER: &str = include_str!("gardner_openings.txt");
const COUNT: usize = 150;
const NODES: u64 = 2000;
const SEED: u64 = 12;

/// Never empty. Each is a game from the start position, which an engine that reads no FEN can follow too.
pub fn for_variant(variant: Variant) -> Vec<Game> {
    if variant == Variant::Gardner {
        return GARDNER.lines().filter(|line| !line.starts_with('#')).map(gardner_opening).collect();
    }
    let recipe =
        BookRecipe { variant, count: COUNT, seed: SEED, plies: 4..=9, imbalance: 30..=90, nodes: NODES, sharp: false };
    let mut book = make_book_on_this_thread(&recipe);
    // A tiny game has few positions that are nearly level.
    let (short, mut random) = (BookRecipe { plies: 0..=4, ..recipe }, fastrand::Rng::with_seed(SEED));
    let missing = COUNT - book.len();
    book.extend((0..missing).map(|_| random_opening(&short, &mut random).unwrap_or_else(|| Game::new(variant))));
    book
}

fn gardner_opening(line: &str) -> Game {
    let mut game = Game::new(Variant::Gardner);
    for word in line.split_whitespace() {
        game.play_unchecked(game.position().parse_move(word).expect("the book holds legal moves"));
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn openings_are_games_from_the_start_that_go_on() {
        for (variant, count) in [(Variant::Gardner, 400), (Variant::HpMini, COUNT)] {
            let book = for_variant(variant);
            assert_eq!(book.len(), count);
            assert!(book.iter().all(|game| *game.start() == variant.start_position() && game.outcome().is_none()));
        }
    }
}
