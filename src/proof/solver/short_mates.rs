//! Mates by a series of checks, perhaps after one quiet move. Most positions of a win have one, and this finds it
//! far quicker than the guide.

use arrayvec::ArrayVec;

use super::leaf::mate_deadline;
use super::proved::{ReversiblePlies, Wins, before};
use crate::chess::PieceKind::{Bishop, Pawn, Queen, Rook};
use crate::chess::{
    Bitboard, Board, Move, MoveList, MoveSink, PositionOn, Rules, Square, attacks, with_best_instructions,
};
use crate::engine::mate::mate_in_one;

/// What a line may still spend. A check costs one, and one more for each reply.
pub type Effort = u32;

const EFFORT_STEP: Effort = 4;
pub const MOST_EFFORT: Effort = 16;
pub const MOST_EFFORT_AFTER_QUIET_MOVE: Effort = 8;
/// Stands for a failure that no effort would change. It is also the part of a slot that holds an effort.
const ANY_EFFORT: Effort = 0xff;
const FAILURE_SLOTS: usize = 1 << 15;

pub struct ShortMates<R> {
    /// Positions with their moves, each after those that it leads to.
    steps: Vec<(PositionOn<R>, Move, ReversiblePlies)>,
    /// For recent positions, part of the hash key and the most effort that was in vain.
    failures: Box<[u32; FAILURE_SLOTS]>,
    /// Whether more effort could change the last failure.
    was_cut_short: bool,
}

impl<R: Rules> ShortMates<R> {
    pub fn new() -> Self {
        Self { steps: Vec::new(), failures: bytemuck::zeroed_box(), was_cut_short: false }
    }

    /// Stores a mate by checks, if it finds one.
    pub fn prove(&mut self, position: &PositionOn<R>, wins: &Wins) -> Option<ReversiblePlies> {
        let idle = self.deepen(position, MOST_EFFORT);
        self.store(position, idle, wins)
    }

    /// The first move of a mate by checks, and the positions that it takes.
    pub fn find(&mut self, position: &PositionOn<R>, most: Effort) -> Option<(Move, usize)> {
        self.steps.clear();
        self.deepen(position, most)?;
        self.steps.last().map(|&(_, mv, _)| (mv, self.steps.len()))
    }

    /// Stores one of `moves`, if it allows a mate by checks after every reply. None may end the game.
    pub fn prove_after_one_of(
        &mut self,
        moves: &[Move],
        position: &PositionOn<R>,
        wins: &Wins,
    ) -> Option<ReversiblePlies> {
        let (mut moves, mut killer) = (moves.to_vec(), None);
        moves.sort_by_cached_key(|&mv| position.after(mv).safe_move_count());
        let idle = moves.into_iter().find_map(|mv| {
            let next = position.after(mv);
            let mut replies = next.safe_moves();
            replies.sort_unstable_by_key(|&reply| (Some(reply) != killer, next.captured(reply).is_none()));
            self.steps.clear();
            let idle = replies.iter().try_fold(0, |idle: ReversiblePlies, &reply| {
                let after = next.after(reply);
                killer = Some(reply);
                Some(idle.max(before(&after, self.deepen(&after, MOST_EFFORT_AFTER_QUIET_MOVE)?)))
            })?;
            self.steps.push((*position, mv, before(&next, idle)));
            Some(before(&next, idle))
        });
        self.store(position, idle, wins)
    }

    fn store(
        &mut self,
        position: &PositionOn<R>,
        idle: Option<ReversiblePlies>,
        wins: &Wins,
    ) -> Option<ReversiblePlies> {
        let idle = idle.filter(|idle| position.halfmove_clock() + idle <= mate_deadline(position.board()));
        let steps = self.steps.drain(..).filter(|_| idle.is_some());
        steps.for_each(|(position, mv, idle)| wins.finish(&position, mv, idle));
        idle
    }

    fn deepen(&mut self, position: &PositionOn<R>, most: Effort) -> Option<ReversiblePlies> {
        for effort in (EFFORT_STEP..=most).step_by(EFFORT_STEP as usize) {
            self.was_cut_short = false;
            let found = self.call_search(position, effort);
            if found.is_some() || !self.was_cut_short {
                return found;
            }
        }
        None
    }

    #[inline(never)]
    fn call_search(&mut self, position: &PositionOn<R>, effort: Effort) -> Option<ReversiblePlies> {
        with_best_instructions(
            #[inline(always)]
            || self.search(position, effort),
        )
    }

    #[inline(always)]
    fn search(&mut self, position: &PositionOn<R>, effort: Effort) -> Option<ReversiblePlies> {
        let (slot, mark) = ((position.key() >> 32) as usize % FAILURE_SLOTS, position.key() as u32 & !ANY_EFFORT);
        let in_vain = self.failures[slot] ^ mark;
        if (effort..=ANY_EFFORT).contains(&in_vain) {
            self.was_cut_short |= in_vain < ANY_EFFORT;
            return None;
        }
        let is_new = in_vain > ANY_EFFORT;
        let earlier = std::mem::take(&mut self.was_cut_short);
        let found = match if is_new { mate_in_one(position, &mut 0) } else { None } {
            Some(mv) => Some((mv, 1)),
            None => self.try_checks(position, effort),
        };
        match found {
            Some((mv, idle)) => self.steps.push((*position, mv, idle)),
            None => self.failures[slot] = mark | if self.was_cut_short { effort } else { ANY_EFFORT },
        }
        self.was_cut_short |= earlier;
        found.map(|(_, idle)| idle)
    }

    #[inline(always)]
    fn try_checks(&mut self, position: &PositionOn<R>, effort: Effort) -> Option<(Move, ReversiblePlies)> {
        if effort < 2 {
            self.was_cut_short = true;
            return None;
        }
        for (replies, mv) in checks(position) {
            let Some(left) = effort.checked_sub(1 + replies) else {
                self.was_cut_short = true;
                break;
            };
            let start = self.steps.len();
            match self.answer_every_reply(position, mv, left) {
                Some(idle) => return Some((mv, idle)),
                None => self.steps.truncate(start),
            }
        }
        None
    }

    #[inline(always)]
    fn answer_every_reply(&mut self, position: &PositionOn<R>, check: Move, effort: Effort) -> Option<ReversiblePlies> {
        let (mut next, mut replies, mut idle) = (*position, MoveList::new(), 0);
        position.make_on_copy(check, &mut next);
        next.generate::<true, true>(next.threats(), &mut replies);
        // Taking the checker is the likeliest refutation.
        if let Some(capture) = replies.iter().position(|reply| reply.to() == check.to()) {
            replies.swap(0, capture);
        }
        for &reply in &replies {
            let mut after = next;
            next.make_on_copy(reply, &mut after);
            idle = idle.max(before(&after, self.call_search(&after, effort)?));
        }
        Some(before(&next, idle))
    }
}

/// Moves, each after the number of its replies. A check that does not fit is only a mate missed.
pub type Checks = ArrayVec<(u32, Move), 32>;

/// The most forcing come first. A promotion to a rook or a bishop is left out where a queen gives the same check.
#[inline(always)]
pub fn checks<R: Rules>(position: &PositionOn<R>) -> Checks {
    let mut finder = CheckFinder::new(position);
    position.generate::<true, true>(position.threats(), &mut finder);
    finder.found.sort_unstable_by_key(|&(replies, _)| replies);
    finder.found
}

struct CheckFinder<'a, R> {
    position: &'a PositionOn<R>,
    checking_squares: [Bitboard; 6],
    /// The squares whose man may uncover a check.
    screens: Bitboard,
    found: Checks,
}

impl<'a, R: Rules> CheckFinder<'a, R> {
    #[inline(always)]
    fn new(position: &'a PositionOn<R>) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let (king, ours) = (position.king(!us), position.of_color(us));
        let checking_squares = position.checking_squares();
        let beyond = occupied & !(ours & checking_squares[Queen.index()]);
        let snipers = attacks::bishop(position.board(), king, beyond) & position.diagonal_sliders()
            | attacks::rook(position.board(), king, beyond) & position.straight_sliders();
        let screens =
            (snipers & ours).into_iter().fold(Bitboard::EMPTY, |all, sniper| all | attacks::between(king, sniper));
        Self { position, checking_squares, screens, found: Checks::new() }
    }
}

impl<R: Rules> MoveSink for CheckFinder<'_, R> {
    #[inline(always)]
    fn accept(&mut self, mv: Move) {
        let mut next = *self.position;
        self.position.make_on_copy(mv, &mut next);
        if next.in_check() {
            let _ = self.found.try_push((next.safe_move_count(), mv));
        }
    }

    #[inline(always)]
    fn accept_piece(&mut self, from: Square, targets: Bitboard) {
        let checking = match self.position.piece_on(from) {
            Some(piece) if !self.screens.contains(from) => self.checking_squares[piece.kind().index()],
            _ => targets,
        };
        for to in targets & checking {
            self.accept(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn accept_pawns(&mut self, board: Board, targets: Bitboard, step: i8) {
        let checking = self.checking_squares[Pawn.index()] | self.screens.shifted(step);
        for to in targets & (checking | board.end_ranks()) {
            if board.end_ranks().contains(to) {
                let is_wanted = |&&kind: &&_| !matches!(kind, Rook | Bishop) || board.promotions()[0] != Queen;
                for &kind in board.promotions().iter().filter(is_wanted) {
                    self.accept(Move::promoting(to.offset(-step), to, kind));
                }
            } else {
                self.accept(Move::new(to.offset(-step), to));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_positions;
    use crate::chess::{FiveByFive, Game, Variant};
    use crate::proof::{Certificate, Claim, GameValue};
    use crate::tablebase::Tablebases;

    #[test]
    fn the_checker_passes_every_mate_of_both_kinds() {
        let (mut mates, mut found) = (ShortMates::new(), [0; 2]);
        for position in random_positions(Variant::Gardner, 1500, 2) {
            let (root, wins) = (position.on::<FiveByFive>(), Wins::new());
            let mut moves = root.safe_moves();
            moves.retain(|&mv| root.after(mv).safe_move_count() > 0);
            let by_checks = mates.prove(&root, &wins).is_some();
            if by_checks || mates.prove_after_one_of(&moves, &root, &wins).is_some() {
                found[usize::from(by_checks)] += 1;
                let claim = Certificate::new(
                    &Game::from_position(Variant::Gardner, position),
                    Claim::Exact(GameValue::Win),
                    wins.records(),
                );
                assert_eq!(claim.check(&Tablebases::built_in()).err(), None, "{}", position.fen());
            } else {
                assert_eq!(wins.len(), 0);
            }
        }
        assert!(found.iter().all(|&count| count >= 20), "{found:?}");
    }

    #[test]
    fn every_check_is_found_with_its_replies() {
        for position in random_positions(Variant::Gardner, 5000, 1) {
            let position: PositionOn<FiveByFive> = position.on();
            let is_wanted =
                |&mv: &Move| position.after(mv).in_check() && !matches!(mv.promotion(), Some(Rook | Bishop));
            let expected = position.safe_moves().into_iter().filter(is_wanted);
            let expected = Vec::from_iter(expected.map(|mv| (position.after(mv).safe_move_count(), mv)));
            let found = checks(&position);
            assert!(
                found.len() == expected.len() && found.iter().all(|check| expected.contains(check)),
                "{}",
                position.fen()
            );
        }
    }
}
