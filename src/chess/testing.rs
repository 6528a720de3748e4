//! Positions and games for unit tests.

use super::{Game, Position, Setup, Variant, Variants};

/// Every built-in variant, and some with the rules that none of those has.
pub fn test_variants() -> Vec<Variant> {
    let variants = Variants::parse(include_str!("../../tests/data/variants.ini")).unwrap();
    assert_eq!(variants.refused().count(), 0);
    variants.iter().collect()
}

/// `count` positions from seeded random games, each with at least one legal move.
pub fn random_positions(variant: Variant, count: usize, seed: u64) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(variant);
    let mut positions = Vec::with_capacity(count);
    while positions.len() < count {
        if game.outcome().is_some() {
            game = Game::new(variant);
        }
        if random.u8(..4) == 0 {
            positions.push(*game.position());
        }
        game.play_unchecked(random.choice(game.position().legal_moves()).unwrap());
    }
    positions
}

/// The game from `fen` after `moves`, in the usual variant of its board.
pub fn game_after(fen: &str, moves: &str) -> Game {
    played_on(Game::from_any_fen(fen, None, &Variants::default()).unwrap(), moves)
}

/// The same in a named variant, of [`test_variants`].
pub fn variant_game(name: &str, fen: &str, moves: &str) -> Game {
    let variant = test_variants().into_iter().find(|variant| variant.name() == name).unwrap();
    played_on(Game::from_fen(variant, fen).unwrap(), moves)
}

fn played_on(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play_unchecked(game.position().parse_move(text).unwrap());
    }
    game
}

/// The position turned top to bottom with the colours swapped.
pub fn with_colors_swapped(position: &Position) -> Position {
    position.setup().with_colors_swapped().validate().unwrap()
}

/// The position turned left to right, without special rights.
pub fn mirrored(position: &Position) -> Position {
    let mut setup = Setup::new(position.board());
    setup.side_to_move = position.side_to_move();
    for (square, piece) in position.placement() {
        setup.put(piece, position.board().flip_file(square));
    }
    setup.validate().unwrap()
}
