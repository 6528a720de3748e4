//! A fixed set of searches. Its node count changes only when the search or evaluation does.

use crate::chess::{Game, Variant};
use crate::engine::Engine;
use crate::engine::player::{Limits, Line};

/// Each variant, position and depth. Most are 5x5, from the opening to the ending.
const SEARCHES: [(Variant, &str, u32); 14] = [
    (Variant::HpMini, Variant::HpMini.start_fen(), 17),
    (Variant::HpMini, "kqbnr/p1ppp/p1P2/1P1PP/KQBNR b - - 0 2", 15),
    (Variant::HpMini, "kqbnr/pp3/3p1/PP1BP/KQ1NR b - - 1 3", 15),
    (Variant::HpMini, "k2nr/pq1pp/1p1P1/1P1BP/KQ2R w - - 0 7", 15),
    (Variant::Gardner, "r1bqk/pppp1/N2p1/PPP1K/R1BQ1 w - - 0 4", 15),
    (Variant::Gardner, "r2qk/pp2p/nPppb/P1PPP/RNBQK b - - 1 5", 15),
    (Variant::Gardner, "1r1qk/1ppbp/NPPp1/P1QPn/R1B1K w - - 1 7", 15),
    (Variant::Gardner, "r1k2/4p/pnP1P/P4/1QR1K w - - 7 13", 15),
    (Variant::Gardner, "r3k/p2pp/1p3/1P1PP/R3K w - - 0 12", 17),
    (Variant::Gardner, "2n1k/p1p1p/5/P1P1P/2B1K w - - 0 15", 17),
    (Variant::LosAlamos, Variant::LosAlamos.start_fen(), 12),
    (Variant::LosAlamos, "r3nr/p1nk2/1pp2p/1Q1ppN/P4P/R2K1R w - - 0 13", 10),
    (Variant::Chess, Variant::Chess.start_fen(), 10),
    (Variant::Chess, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 10),
];

/// Of another variant, so many positions are searched, each for about so many nodes.
const POSITIONS_OF_VARIANT: usize = 8;
const NODES_OF_VARIANT: u64 = 500_000;

/// Runs the searches one by one, and yields each position's FEN with its last line.
pub fn searches(variant: Option<Variant>) -> impl Iterator<Item = (String, Line)> {
    let fixed = |(variant, fen, depth)| {
        (Game::from_fen(variant, fen).expect("the positions are valid"), Limits::default().depth(depth))
    };
    let mut engine = Engine::for_variant(Variant::default());
    variant.map_or_else(|| SEARCHES.map(fixed).into(), openings).into_iter().map(move |(game, limits)| {
        let fen = game.position().fen();
        engine.new_game();
        engine.set_game(game);
        (fen, engine.search(&limits, |_| {}).expect("each has a move").lines.remove(0))
    })
}

fn openings(variant: Variant) -> Vec<(Game, Limits)> {
    let mut random = fastrand::Rng::with_seed(1);
    let games =
        (0..POSITIONS_OF_VARIANT).map(|plies| Game::random(variant, plies, |_| false, |count| random.u32(..count)));
    games
        .filter(|game| game.outcome().is_none())
        .map(|game| (game, Limits::default().nodes(NODES_OF_VARIANT)))
        .collect()
}
