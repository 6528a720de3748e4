//! Guesses at which move settles a question. They change the time that a proof takes, never the distance found.

use crate::chess::{Bitboard, Board, Move, PieceKind, PositionOn, Rules, Square};

fn value(kind: PieceKind) -> i32 {
    [100, 300, 300, 500, 900, 0][kind.index()]
}

#[inline(always)]
fn material_won<R: Rules>(position: &PositionOn<R>, mv: Move) -> i32 {
    position.captured(mv).map_or(0, value) + mv.promotion().map_or(0, value)
}

/// How likely an attacker's move to `next` is to mate: it should win material, leave few replies, and
/// bring up the king.
#[inline(always)]
pub fn attack_promise<R: Rules>(position: &PositionOn<R>, attack: Move, next: &PositionOn<R>) -> i32 {
    let us = position.side_to_move();
    let kings_apart = i32::from(next.king(us).distance(next.king(!us)));
    material_won(position, attack) - 30 * next.safe_move_count() as i32 - 80 * kings_apart
}

/// Judges the defender's moves in one position, without making them.
pub struct DefenceOrder<'a, R> {
    position: &'a PositionOn<R>,
    /// The squares from which each kind of piece gives check.
    checks: [Bitboard; 6],
}

impl<'a, R: Rules> DefenceOrder<'a, R> {
    #[inline(always)]
    pub fn new(position: &'a PositionOn<R>) -> Self {
        Self { position, checks: position.checking_squares() }
    }

    /// How likely a move is to hold. Captures and checks also leave the attacker less to try.
    #[inline(always)]
    pub fn promise(&self, defence: Move) -> i32 {
        let (from, to, kind) = (defence.from(), defence.to(), self.position.mover(defence).kind());
        let capture = 600 * i32::from(self.position.occupied().contains(to));
        let check = 350 * i32::from(self.checks[kind.index()].contains(to));
        let inwards = 75
            * i32::from(kind == PieceKind::King)
            * (centrality(self.position.board(), to) - centrality(self.position.board(), from));
        capture + material_won(self.position, defence) / 2 + check + inwards
    }
}

#[inline(always)]
fn centrality(board: Board, square: Square) -> i32 {
    let (files, ranks) = board.distances_to_edge(square);
    (files + ranks).into()
}

/// The moves yet to try at every node of the current line. They are kept off the call stack, so that
/// the longest mate fits in a small one.
#[derive(Default)]
pub struct MoveStack(Vec<(i32, Move)>);

impl MoveStack {
    /// Where the moves added from now on start.
    pub fn mark(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn add(&mut self, mv: Move, promise: i32) {
        self.0.push((promise, mv));
    }

    /// Takes out the most promising move added since `mark`.
    #[inline(always)]
    pub fn take_best(&mut self, mark: usize) -> Option<Move> {
        let (best, _) = self.0[mark..].iter().enumerate().max_by_key(|(_, (promise, _))| *promise)?;
        Some(self.0.swap_remove(mark + best).1)
    }

    pub fn drop_since(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}
