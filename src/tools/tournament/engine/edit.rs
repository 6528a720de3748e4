//! Setting up an opening for an XBoard engine that has no `setboard`.
//!
//! `edit` only places pieces. So to take away a castling right, or to give an en passant right, the engine is sent an
//! earlier position and then moves that lead to the opening.

use crate::chess::{CastlingSide, Color, Game, Position, Square};
use crate::protocol::after_edit;

/// Each of the four rooks may have to step out and back, after a knight has made room.
const MOST_PLIES: usize = 10;
const CORNERS: [(Color, CastlingSide, Square); 4] = [
    (Color::White, CastlingSide::Queenside, Square::new(0, 0)),
    (Color::White, CastlingSide::Kingside, Square::new(7, 0)),
    (Color::Black, CastlingSide::Queenside, Square::new(0, 7)),
    (Color::Black, CastlingSide::Kingside, Square::new(7, 7)),
];

/// A game that starts from a position that `edit` can give, and ends in the start position of `opening`.
pub fn edit_route(opening: &Game) -> Option<Game> {
    let target = opening.start();
    let mut route = Game::from_position(opening.variant(), after_edit(target.setup()).ok()?);
    while wrong_rights(route.position(), target) > 0 {
        let best = longer_routes(&route).filter(|_| route.moves().len() < MOST_PLIES).min_by_key(|longer| {
            // Where no move mends a right, one that makes room for a rook prepares the next.
            let frees_rook = wrong_corners(longer.position(), target).any(|corner| {
                corner.distance(longer.moves()[0].to()) == 1 && corner.rank() == longer.moves()[0].to().rank()
            });
            (wrong_rights(longer.position(), target), !frees_rook)
        });
        route = best?;
    }
    Some(route)
}

fn wrong_corners(position: &Position, target: &Position) -> impl Iterator<Item = Square> {
    let is_wrong = move |&(color, side, _): &(_, _, _)| {
        position.has_castling_right(color, side) != target.has_castling_right(color, side)
    };
    CORNERS.into_iter().filter(is_wrong).map(|(.., corner)| corner)
}

/// Only the last move can give an en passant right, so that outweighs the rest.
fn wrong_rights(position: &Position, target: &Position) -> usize {
    let can_take = |position: &Position| {
        position.skipped_square().filter(|_| position.legal_moves().iter().any(|mv| mv.is_en_passant()))
    };
    wrong_corners(position, target).count() + CORNERS.len() * usize::from(can_take(position) != can_take(target))
}

/// The route with one more move at its start, for each quiet move that can have come before it.
fn longer_routes(route: &Game) -> impl Iterator<Item = Game> {
    let start = route.start();
    let empty = start.board().squares() & !start.occupied();
    let arrivals = start.of_color(!start.side_to_move()).into_iter();
    arrivals.flat_map(move |to| empty.into_iter().map(move |from| (from, to))).filter_map(move |(from, to)| {
        let mut setup = start.setup();
        let piece = setup.remove(to)?;
        setup.put(piece, from);
        setup.side_to_move = piece.color();
        let mut longer = Game::from_position(route.variant(), after_edit(setup).ok()?);
        let moves = longer.position().legal_moves();
        let first = moves
            .iter()
            .find(|mv| (mv.from(), mv.to()) == (from, to) && !mv.is_castling() && mv.promotion().is_none())?;
        [first].into_iter().chain(route.moves()).try_for_each(|&mv| longer.play(mv)).ok()?;
        Some(longer)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn a_route_ends_in_the_opening_with_just_its_rights() {
        for (fen, plies) in [
            ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3", Some(0)),
            ("rnbqkbnr/ppp1pppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR b KQkq e3", Some(1)),
            ("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQk -", Some(1)),
            ("r3k2r/pppppppp/2n5/8/8/8/PPPPPPPP/R3K2R w Qkq -", Some(2)),
            ("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b - -", Some(2)),
            ("r3k2r/ppp2ppp/8/3pP3/8/8/PPP2PPP/R3K2R w - d6", Some(3)),
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", Some(8)),
            ("4k3/8/8/8/8/8/2PPPPPP/3BKBBR w - -", None),
        ] {
            let opening = Game::from_fen(Variant::Chess, fen).unwrap();
            let route = edit_route(&opening);
            assert_eq!(route.as_ref().map(|route| route.moves().len()), plies, "{fen}");
            route.inspect(|route| assert_eq!(route.position().epd(), opening.start().epd()));
        }
    }
}
