//! Mate in one, the question at every leaf, answered mostly without making a move.

use crate::chess::PieceKind::{Knight, Pawn};
use crate::chess::{Bitboard, Board, Move, MoveSink, Piece, PositionOn, Rules, Square, attacks};

/// Whether the side to move has lost: by checkmate, or by what stands for it in a variant.
#[inline(always)]
pub fn is_mated<R: Rules>(position: &PositionOn<R>) -> bool {
    (position.in_check() || !position.board().is_mated_only_in_check()) && is_mated_without_moves(position)
}

#[inline(never)]
fn is_mated_without_moves<R: Rules>(position: &PositionOn<R>) -> bool {
    position.safe_move_count() == 0
        && !position.escapes_capture_by_the_clock()
        && position.outcome_without_moves().is_mate()
}

/// A move that mates at once. Each move that has to be made adds to `nodes`.
#[inline(never)]
pub fn mate_in_one<R: Rules>(position: &PositionOn<R>, nodes: &mut u64) -> Option<Move> {
    if !position.board().is_mated_only_in_check() {
        return try_every_move(position, nodes);
    }
    let mut finder = MateFinder::new(position);
    // Naming no threats saves finding them. It lets illegal king moves through, which `accept` rejects.
    position.generate::<true, true>(Bitboard::EMPTY, &mut finder);
    *nodes += finder.moves_made;
    finder.found
}

/// For rules under which a move can win without giving check.
#[inline(never)]
fn try_every_move<R: Rules>(position: &PositionOn<R>, nodes: &mut u64) -> Option<Move> {
    let moves = position.safe_moves();
    *nodes += moves.len() as u64;
    moves.into_iter().find(|&mv| is_mated(&position.after(mv)))
}

/// Tries only the moves that give check and may leave the enemy king no square.
struct MateFinder<'a, R> {
    position: &'a PositionOn<R>,
    enemy_king: Square,
    /// Every man but the enemy king, which cannot shelter behind itself.
    blockers: Bitboard,
    /// The enemy king's square and those to which it might step.
    field: Bitboard,
    attacked: Bitboard,
    attacked_twice: Bitboard,
    attacked_by_sliders: Bitboard,
    moves_made: u64,
    found: Option<Move>,
}

impl<'a, R: Rules> MateFinder<'a, R> {
    #[inline(always)]
    fn new(position: &'a PositionOn<R>) -> Self {
        let us = position.side_to_move();
        let (ours, enemy_king) = (position.of_color(us), position.king(!us));
        let blockers = position.occupied() ^ enemy_king.bit();
        let (mut attacked, mut attacked_twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let mut add = |squares: Bitboard| {
            attacked_twice |= attacked & squares;
            attacked |= squares;
            attacked
        };
        let mut attacked_by_sliders = Bitboard::EMPTY;
        for from in position.diagonal_sliders() & ours {
            attacked_by_sliders = add(attacks::bishop(position.board(), from, blockers));
        }
        for from in position.straight_sliders() & ours {
            attacked_by_sliders = add(attacks::rook(position.board(), from, blockers));
        }
        for from in position.pieces(us, Knight) {
            add(attacks::knight(position.board(), from));
        }
        for captures in attacks::pawn_captures(position.board(), us, position.pieces(us, Pawn)) {
            add(captures);
        }
        add(attacks::king(position.board(), position.king(us)));
        let field = attacks::king(position.board(), enemy_king) & !position.of_color(!us) | enemy_king.bit();
        Self {
            position,
            enemy_king,
            blockers,
            field,
            attacked,
            attacked_twice,
            attacked_by_sliders,
            moves_made: 0,
            found: None,
        }
    }

    /// What the other men attack once `piece` has left `from`, unless it then stands in their way.
    #[inline(always)]
    fn attacked_without(&self, piece: Piece, from: Square) -> Bitboard {
        let mut attacked =
            self.attacked_twice | self.attacked & !attacks::of_piece(self.position.board(), piece, from, self.blockers);
        if self.attacked_by_sliders.contains(from) {
            let (ours, blockers) = (self.position.of_color(piece.color()) ^ from.bit(), self.blockers ^ from.bit());
            for slider in self.position.diagonal_sliders() & ours {
                attacked |= attacks::bishop(self.position.board(), slider, blockers);
            }
            for slider in self.position.straight_sliders() & ours {
                attacked |= attacks::rook(self.position.board(), slider, blockers);
            }
        }
        attacked
    }

    /// Those of `targets` from which `piece`, coming from `from`, may complete the net.
    #[inline(always)]
    fn promising(&self, piece: Piece, from: Square, mut targets: Bitboard) -> Bitboard {
        let attacked = self.attacked_without(piece, from);
        let blockers = self.blockers ^ from.bit();
        // A piece attacks a square from wherever its enemy twin would attack from that square.
        let twin = Piece::new(!piece.color(), piece.kind());
        targets &= attacked | !attacks::king(self.position.board(), self.enemy_king);
        for square in self.field & !attacked {
            if targets.is_empty() {
                break;
            }
            targets &= attacks::of_piece(self.position.board(), twin, square, blockers);
        }
        targets
    }
}

impl<R: Rules> MoveSink for MateFinder<'_, R> {
    #[inline(never)]
    fn accept(&mut self, candidate: Move) {
        if self.found.is_none() && self.position.is_safe(candidate) {
            self.moves_made += 1;
            self.found = is_mated(&self.position.after(candidate)).then_some(candidate);
        }
    }

    #[inline(always)]
    fn accept_piece(&mut self, from: Square, targets: Bitboard) {
        let Some(piece) = self.position.piece_on(from) else { return };
        for to in self.promising(piece, from, targets) {
            self.accept(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn accept_pawns(&mut self, board: Board, targets: Bitboard, step: i8) {
        let us = self.position.side_to_move();
        let may_check =
            attacks::pawn(self.position.board(), !us, self.enemy_king) | self.attacked_by_sliders.shifted(step);
        for to in targets & (may_check | board.end_ranks()) {
            let from = to.offset(-step);
            if board.end_ranks().contains(to) {
                for &kind in board.promotions() {
                    self.accept(Move::promoting(from, to, kind));
                }
            } else {
                self.accept_piece(from, to.bit());
            }
        }
    }
}
