//! Move ordering. Moves are generated and ranked in stages, as most nodes need only the first few.

use arrayvec::ArrayVec;

use super::history::{History, OrderingContext};
use super::see;
use crate::chess::{MAX_MOVES, Move, MoveSink, PositionOn, Rules};
use crate::engine::tuning;

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub fn is_quiet<R: Rules>(position: &PositionOn<R>, mv: Move) -> bool {
    !position.occupied().contains(mv.to()) & mv.is_plain() | (R::FIXED.is_none() && mv.is_castling())
}

/// A move with its rank in the upper 16 bits, so that comparing the numbers compares the ranks.
#[derive(Clone, Copy)]
pub struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    pub fn new(mv: Move, rank: i32) -> Self {
        debug_assert!(i16::try_from(rank).is_ok());
        Self(rank << 16 | i32::from(mv.to_bits()))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_known_bits(self.0 as u16)
    }

    /// For a quiet move, how well it has done before.
    #[inline(always)]
    pub fn rank(self) -> i32 {
        self.0 >> 16
    }
}

/// Room for a node's moves. The caller owns it, so that it is never copied.
pub type MoveBuffer = ArrayVec<Ranked, MAX_MOVES>;

impl MoveSink for MoveBuffer {
    #[inline(always)]
    fn accept(&mut self, mv: Move) {
        self.push(Ranked::new(mv, 0));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    BeforeNoisy,
    SoundNoisy,
    Rest,
}

/// Added to a noisy move's rank, it puts the move below every quiet one.
const UNSOUND_PENALTY: i32 = -30_000;

/// Yields the TT move, the captures and promotions that lose nothing, the quiet moves by their
/// history, and then the rest.
pub struct MovePicker<'a> {
    stage: Stage,
    tt_move: Option<Move>,
    only_sound_noisy: bool,
    moves: &'a mut MoveBuffer,
    /// So many moves at the front of the buffer were found unsound, and wait for the last stage.
    deferred: usize,
}

impl<'a> MovePicker<'a> {
    /// `tt_move` need not be legal.
    #[inline(always)]
    pub fn new(moves: &'a mut MoveBuffer, tt_move: Option<Move>) -> Self {
        Self { stage: Stage::TtMove, tt_move, only_sound_noisy: false, moves, deferred: 0 }
    }

    /// Ends after the captures and promotions that lose nothing.
    #[inline(always)]
    pub fn keep_to_sound_noisy(&mut self) {
        self.only_sound_noisy = true;
    }

    /// Forgets the quiet moves that are left, once it has come to them.
    #[inline(always)]
    pub fn drop_quiet<R: Rules>(&mut self, position: &PositionOn<R>) {
        debug_assert!(self.stage == Stage::Rest);
        self.moves.retain(|ranked| !is_quiet(position, ranked.mv()));
    }

    #[inline(always)]
    pub fn next<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        context: &OrderingContext,
        history: &History,
    ) -> Option<Ranked> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::BeforeNoisy;
            if let Some(tt_move) = self.tt_move
                && position.is_safe(tt_move)
            {
                return Some(Ranked::new(tt_move, 0));
            }
        }
        if self.stage == Stage::BeforeNoisy {
            self.stage = Stage::SoundNoisy;
            self.add_noisy(position, context, history);
        }
        if self.stage == Stage::SoundNoisy {
            let sound = self.next_sound_noisy(position, context);
            if sound.is_some() || self.only_sound_noisy {
                return sound;
            }
            self.stage = Stage::Rest;
            self.add_quiet(position, context, history);
        }
        self.take_best()
    }

    #[inline(always)]
    pub fn next_except<R: Rules>(
        &mut self,
        excluded: Option<Move>,
        position: &PositionOn<R>,
        context: &OrderingContext,
        history: &History,
    ) -> Option<Ranked> {
        loop {
            let ranked = self.next(position, context, history)?;
            if Some(ranked.mv()) != excluded {
                return Some(ranked);
            }
        }
    }

    #[inline(always)]
    fn add_noisy<R: Rules>(&mut self, position: &PositionOn<R>, context: &OrderingContext, history: &History) {
        position.generate::<true, false>(context.threats, self.moves);
        for ranked in self.moves.iter_mut() {
            let noisy = ranked.mv();
            *ranked =
                Ranked::new(noisy, 8 * see::immediate_gain(position, noisy) + history.of_noisy(position, noisy) / 4);
        }
    }

    #[inline(always)]
    fn next_sound_noisy<R: Rules>(&mut self, position: &PositionOn<R>, context: &OrderingContext) -> Option<Ranked> {
        loop {
            let best = self.take_best()?;
            let promotes_well = best.mv().promotion().is_none_or(|kind| kind == position.board().promotions()[0]);
            if promotes_well && see::gains_at_least(position, context.threats, best.mv(), 0) {
                return Some(best);
            }
            self.moves.push(Ranked::new(best.mv(), UNSOUND_PENALTY + best.rank() / 8));
            let last = self.moves.len() - 1;
            self.moves.swap(self.deferred, last);
            self.deferred += 1;
        }
    }

    #[inline(always)]
    fn add_quiet<R: Rules>(&mut self, position: &PositionOn<R>, context: &OrderingContext, history: &History) {
        position.generate::<false, true>(context.threats, self.moves);
        let checking_squares = position.checking_squares();
        for ranked in &mut self.moves[std::mem::take(&mut self.deferred)..] {
            let quiet = ranked.mv();
            let safe_checks = checking_squares[position.mover(quiet).kind().index()] & !context.threats;
            let bonus = if position.board().is_large() && Some(quiet) == context.killer {
                tuning::killer_bonus()
            } else {
                i32::from(safe_checks.contains(quiet.to())) * tuning::check_bonus(position.board())
            };
            *ranked = Ranked::new(quiet, history.of_quiet(position, context, quiet) + bonus);
        }
    }

    /// Removes the best move. One pass of minimum and maximum finds it with no branch on the ranks.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Ranked> {
        while self.moves.len() > self.deferred {
            let mut best = self.moves.pop()?;
            for other in &mut self.moves[self.deferred..] {
                (best.0, other.0) = (best.0.max(other.0), best.0.min(other.0));
            }
            if Some(best.mv()) != self.tt_move {
                return Some(best);
            }
        }
        None
    }
}
