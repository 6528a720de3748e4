//! How SC3 tells apart moves that win the same material: by centre control and mobility.

use std::cmp::Reverse;

use crate::chess::{Bitboard, Board, Color, MoveList, PieceKind, PositionOn, Rules, Square, attacks};

/// What one attack on a central square and one square of mobility are worth. The original's
/// weights were never published; these are ours.
#[derive(Debug, PartialEq, Eq)]
struct RankWeights {
    centre: u32,
    mobility: u32,
}

const OPENING: RankWeights = RankWeights { centre: 4, mobility: 1 };
const MIDDLE_GAME: RankWeights = RankWeights { centre: 2, mobility: 2 };
const ENDING: RankWeights = RankWeights { centre: 1, mobility: 4 };

/// `moves`, from the one that leaves the mover best placed.
pub fn rank_moves<R: Rules>(position: &PositionOn<R>, mut moves: MoveList) -> MoveList {
    let weights = weights_for_phase(position);
    moves.sort_by_cached_key(|&mv| {
        let next = position.after(mv);
        let [ours, theirs] = [!next.side_to_move(), next.side_to_move()].map(|side| activity(&next, side, &weights));
        Reverse(i64::from(ours) - i64::from(theirs))
    });
    moves
}

/// The phase goes by how many are left of the men that a game on this board starts with.
fn weights_for_phase<R: Rules>(position: &PositionOn<R>) -> RankWeights {
    let percent_left = 100 * position.occupied().len() / (4 * u32::from(position.board().files()));
    match percent_left {
        85.. => OPENING,
        41.. => MIDDLE_GAME,
        _ => ENDING,
    }
}

fn activity<R: Rules>(position: &PositionOn<R>, side: Color, weights: &RankWeights) -> u32 {
    let men = position.placement().filter(|(_, piece)| piece.color() == side);
    men.map(|(square, piece)| {
        let attacked = attacks::of_piece(position.board(), piece, square, position.occupied());
        let control = ((attacked | square.bit()) & centre(position.board())).len();
        let mobility = if piece.kind() == PieceKind::Pawn { 0 } else { (attacked & !position.of_color(side)).len() };
        weights.centre * control + weights.mobility * mobility
    })
    .sum()
}

/// The middle two files and ranks, or three along a side that is odd.
fn centre(board: Board) -> Bitboard {
    let [files, ranks] = [board.files(), board.ranks()].map(|length| 2 + length % 2);
    let corner = Square::new((board.files() - files) / 2, (board.ranks() - ranks) / 2);
    Bitboard(Bitboard::rectangle(files, ranks).0 << corner.index())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{AnyBoard, FiveByFive, Variant};
    use crate::engine::player::testing::position;

    #[test]
    fn the_centre_is_in_the_middle_of_every_board() {
        let names = |board| centre(board).into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ");
        assert_eq!(Board::CLASSIC.map(names), ["b2 c2 d2 b3 c3 d3 b4 c4 d4", "c3 d3 c4 d4", "d4 e4 d5 e5"]);
    }

    #[test]
    fn the_phase_follows_the_men_left() {
        let phase = |fen| weights_for_phase(&position(fen).on::<FiveByFive>());
        assert_eq!(phase(Variant::HpMini.start_fen()), OPENING);
        assert_eq!(phase("kq2r/ppp2/5/PPP2/KQ2R w"), MIDDLE_GAME);
        assert_eq!(phase("k3r/pp3/5/PP3/K3R w"), ENDING);
    }

    #[test]
    fn a_game_of_chess_opens_in_the_centre() {
        let start = Variant::Chess.start_position().on::<AnyBoard>();
        let ranked = rank_moves(&start, start.legal_moves());
        assert_eq!(ranked[0].to_string(), "d2d4");
        assert!(matches!(ranked.last().unwrap().to().file_letter(), 'a' | 'b' | 'g' | 'h'));
    }
}
