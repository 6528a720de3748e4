//! How the pieces step, and the slow walk over the board from which every table of attacks is built.

use crate::chess::{Board, Square};

/// Files to the right and ranks up.
pub type Step = (i8, i8);

pub const ROOK_STEPS: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub const BISHOP_STEPS: [Step; 4] = [(1, 1), (-1, -1), (-1, 1), (1, -1)];
pub const KING_STEPS: [Step; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];
pub const KNIGHT_STEPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The squares reached by repeating each step up to `reach` times, as far as the first blocker.
pub const fn walk(from: Square, steps: &[Step], blockers: u64, board: Board, reach: u8) -> u64 {
    let mut reached = 0;
    let mut n = 0;
    while n < steps.len() {
        let mut square = from;
        let mut distance = 0;
        while let Some(next) = board.step(square, steps[n].0, steps[n].1) {
            reached |= next.bit().0;
            distance += 1;
            if distance == reach || blockers & next.bit().0 != 0 {
                break;
            }
            square = next;
        }
        n += 1;
    }
    reached
}
