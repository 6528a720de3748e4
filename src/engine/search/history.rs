//! The histories: what one thread has learnt about which moves tend to be good, and about the evaluation's errors.

use bytemuck::Zeroable;

use crate::chess::{Bitboard, Board, Color, Move, Piece, PieceKind, Position, PositionOn, Rules, SCRAMBLER};
use crate::engine::eval::{Depth, Value};
use crate::engine::tuning;

const LIMIT: i32 = 8192;
/// Room for every board. Dense square numbers keep the part that 5x5 touches small.
const PIECE_SQUARES: usize = Piece::COUNT * 64;

/// A moving piece and its destination, as an index. The default stands for no move: no white
/// pawn ever moves to a1.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of<R: Rules>(position: &PositionOn<R>, mv: Move) -> Self {
        Self((position.board().number_of(mv.to()) * Piece::COUNT + position.mover(mv).index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's record depends on, apart from the move.
#[derive(Clone, Copy)]
pub struct OrderingContext {
    pub threats: Bitboard,
    /// The moves one and two plies earlier.
    pub earlier: [PieceTo; 2],
    /// The quiet move that last reached beta at this ply. 5x5 has none.
    pub killer: Option<Move>,
}

/// A running average within `LIMIT`, in which recent results weigh most.
#[derive(Clone, Copy, Zeroable)]
pub struct Counter(i16);

impl Counter {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

#[derive(Zeroable)]
pub struct History {
    /// By origin and destination, then by side and whether each square is attacked.
    quiet: [[Counter; 8]; 64 * 64],
    /// By an earlier move, then by this one.
    continuation: [[Counter; PIECE_SQUARES]; PIECE_SQUARES],
    /// By the move, then by its victim; the king's place is for promotions that take nothing.
    noisy: [[Counter; 6]; PIECE_SQUARES],
}

impl History {
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Forgets all that was learnt on `board`.
    pub fn clear(&mut self, board: Board) {
        let squares = board.square_count();
        bytemuck::fill_zeroes(&mut self.quiet[..squares * squares]);
        bytemuck::fill_zeroes(&mut self.noisy);
        for row in &mut self.continuation[..Piece::COUNT * squares] {
            bytemuck::fill_zeroes(&mut row[..Piece::COUNT * squares]);
        }
    }

    #[inline(always)]
    pub fn of_quiet<R: Rules>(&self, position: &PositionOn<R>, context: &OrderingContext, quiet: Move) -> i32 {
        let (squares, circumstances) = quiet_index(position, context.threats, quiet);
        let this = PieceTo::of(position, quiet).index();
        self.quiet[squares][circumstances].get()
            + self.continuation[context.earlier[0].index()][this].get()
            + self.continuation[context.earlier[1].index()][this].get()
    }

    #[inline(always)]
    pub fn reward_quiet<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        context: &OrderingContext,
        quiet: Move,
        bonus: i32,
    ) {
        let (squares, circumstances) = quiet_index(position, context.threats, quiet);
        self.quiet[squares][circumstances].add(bonus);
        for earlier in context.earlier {
            self.continuation[earlier.index()][PieceTo::of(position, quiet).index()].add(bonus);
        }
    }

    #[inline(always)]
    pub fn of_noisy<R: Rules>(&self, position: &PositionOn<R>, noisy: Move) -> i32 {
        self.noisy[PieceTo::of(position, noisy).index()][victim_index(position, noisy)].get()
    }

    #[inline(always)]
    pub fn reward_noisy<R: Rules>(&mut self, position: &PositionOn<R>, noisy: Move, bonus: i32) {
        self.noisy[PieceTo::of(position, noisy).index()][victim_index(position, noisy)].add(bonus);
    }
}

#[inline(always)]
fn quiet_index<R: Rules>(position: &PositionOn<R>, threats: Bitboard, quiet: Move) -> (usize, usize) {
    let attacked = |square| usize::from(threats.contains(square));
    (
        position.board().number_of(quiet.from()) * position.board().square_count()
            + position.board().number_of(quiet.to()),
        position.side_to_move().index() * 4 + attacked(quiet.from()) * 2 + attacked(quiet.to()),
    )
}

#[inline(always)]
fn victim_index<R: Rules>(position: &PositionOn<R>, noisy: Move) -> usize {
    position.captured(noisy).unwrap_or(PieceKind::King).index()
}

const SLOTS: usize = 1 << 12;
const MAX_BONUS: i32 = 2048;

/// Correction history: how far the evaluation has lately been from the search, in positions like this one.
/// By the pawns, by White's other men and by Black's; then by the side to move.
#[derive(Zeroable)]
pub struct Corrections([[[Counter; 2]; SLOTS]; 3]);

impl Corrections {
    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, position: &Position) -> Value {
        let (us, [pawns, white, black]) = (position.side_to_move().index(), slots(position));
        let sum = self.0[0][pawns][us].get() + self.0[1][white][us].get() + self.0[2][black][us].get();
        sum * tuning::correction_weight() / (1 << 14)
    }

    /// A search of `depth` found the position `error` better than its corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, depth: Depth, error: Value) {
        for (table, slot) in self.0.iter_mut().zip(slots(position)) {
            table[slot][position.side_to_move().index()].add((error * depth).clamp(-MAX_BONUS, MAX_BONUS));
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let (pawns, kings) = (position.of_kind(PieceKind::Pawn), position.of_kind(PieceKind::King));
    let (white, black) = (position.of_color(Color::White), position.of_color(Color::Black));
    [slot(pawns, pawns & white), slot(white & !pawns, white & kings), slot(black & !pawns, black & kings)]
}

/// A hash of two sets of squares, which saves keeping keys for them move by move.
#[inline(always)]
fn slot(first: Bitboard, second: Bitboard) -> usize {
    let mixed = first.0.wrapping_mul(SCRAMBLER).rotate_left(32) ^ second.0;
    (mixed.wrapping_mul(SCRAMBLER) >> (u64::BITS - SLOTS.ilog2())) as usize
}
