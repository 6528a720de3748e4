//! Move ordering. Moves are generated and ranked in stages, as most nodes need only the first few.

use arrayvec::ArrayVec;

use super::history::{History, Surroundings};
use super::{exchange, tuning};
use crate::chess::{MAX_MOVES, Move, MoveSink, PieceKind, Position, PositionOn, Rules};

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub fn is_quiet(position: &Position, legal: Move) -> bool {
    position.captured(legal).is_none() && legal.promotion().is_none()
}

/// Moves with their ranks in the upper 16 bits, so that comparing the numbers compares the ranks.
#[derive(Default)]
struct RankedMoves(ArrayVec<i32, MAX_MOVES>);

struct Ranker<'a, F> {
    moves: &'a mut RankedMoves,
    rank: F,
}

impl<F: Fn(Move) -> i32> MoveSink for Ranker<'_, F> {
    #[inline(always)]
    fn accept(&mut self, legal: Move) {
        self.moves.push(legal, (self.rank)(legal));
    }
}

impl RankedMoves {
    #[inline(always)]
    fn push(&mut self, legal: Move, rank: i32) {
        debug_assert!(i16::try_from(rank).is_ok());
        self.0.push(rank << 16 | i32::from(legal.to_bits()));
    }

    #[inline(always)]
    fn add_noisy<R: Rules>(&mut self, position: &PositionOn<R>, around: &Surroundings, history: &History) {
        let rank = |noisy| 8 * exchange::immediate_gain(position, noisy) + history.of_noisy(position, noisy) / 4;
        position.generate::<true, false>(around.threats, &mut Ranker { moves: self, rank });
    }

    #[inline(always)]
    fn add_quiet<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        around: &Surroundings,
        history: &History,
        killer: Option<Move>,
    ) {
        let rank = |quiet| {
            history.of_quiet(position, around, quiet) + i32::from(Some(quiet) == killer) * tuning::killer_bonus()
        };
        position.generate::<false, true>(around.threats, &mut Ranker { moves: self, rank });
    }

    /// Removes the best move. One pass of minimum and maximum finds it with no branch on the ranks.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = self.0.pop()?;
        for other in &mut self.0 {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Move::from_bits(best as u16)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hashed,
    BeforeNoisy,
    SoundNoisy,
    Rest,
}

/// Below every quiet move's rank.
const UNSOUND_RANK: i32 = -30_000;
/// Unsound moves beyond this many are tried as if they were sound.
const MAX_DEFERRED: usize = 16;

/// Yields the hash move, the captures and promotions that lose nothing, the quiet moves by their
/// history, and then the rest.
pub struct MovePicker {
    stage: Stage,
    hashed: Option<Move>,
    killer: Option<Move>,
    only_sound_noisy: bool,
    moves: RankedMoves,
    deferred: ArrayVec<Move, MAX_DEFERRED>,
}

impl MovePicker {
    /// `hashed` must be legal.
    #[inline(always)]
    pub fn new(hashed: Option<Move>, killer: Option<Move>) -> Self {
        let (moves, deferred) = Default::default();
        Self { stage: Stage::Hashed, hashed, killer, only_sound_noisy: false, moves, deferred }
    }

    /// Ends after the captures and promotions that lose nothing.
    #[inline(always)]
    pub fn keep_to_sound_noisy(&mut self) {
        self.only_sound_noisy = true;
    }

    #[inline(always)]
    pub fn next<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        around: &Surroundings,
        history: &History,
    ) -> Option<Move> {
        if self.stage == Stage::Hashed {
            self.stage = Stage::BeforeNoisy;
            if self.hashed.is_some() {
                return self.hashed;
            }
        }
        if self.stage == Stage::BeforeNoisy {
            self.stage = Stage::SoundNoisy;
            self.moves.add_noisy(position, around, history);
        }
        if self.stage == Stage::SoundNoisy {
            while let Some(noisy) = self.take_best() {
                let promotes_well = noisy.promotion().is_none_or(|kind| kind == PieceKind::Queen);
                let is_sound = promotes_well && exchange::gains_at_least(position, around.threats, noisy, 0);
                if is_sound || self.deferred.try_push(noisy).is_err() {
                    return Some(noisy);
                }
            }
            if self.only_sound_noisy {
                return None;
            }
            self.stage = Stage::Rest;
            self.moves.add_quiet(position, around, history, self.killer);
            for (&unsound, order) in self.deferred.iter().zip(0..) {
                self.moves.push(unsound, UNSOUND_RANK - order);
            }
        }
        self.take_best()
    }

    /// Drops the quiet moves that are left.
    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        if self.stage == Stage::Rest {
            self.moves.0.retain(|ranked| *ranked >> 16 <= UNSOUND_RANK);
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        loop {
            let best = self.moves.take_best()?;
            if Some(best) != self.hashed {
                return Some(best);
            }
        }
    }
}
