//! Games that end after a set number of plies. As the limit nears, the count of material takes over from the evaluation.

use super::{Value, value};
use crate::chess::{Position, PositionOn, Rules};

/// The plies before the limit at which it starts to matter.
pub const HORIZON: u32 = 40;
/// One piece of each kind is worth about this in all, whatever the variant's weights are.
const FULL_SET: Value = 2100;
/// The smallest lead wins as surely as the largest.
const ANY_LEAD: Value = 200;

#[inline(always)]
pub fn adjust<R: Rules>(position: &PositionOn<R>, evaluation: Value) -> Value {
    match position.plies_before_limit() {
        Some(plies @ ..HORIZON) => {
            (evaluation * plies as Value + count(position) * (HORIZON - plies) as Value) / HORIZON as Value
        }
        _ => evaluation,
    }
}

#[inline(always)]
fn count(position: &Position) -> Value {
    let weights = position.board().rules().ply_limit.into_iter().flat_map(|limit| limit.weights);
    let (lead, all_weights) = (position.counted_lead(), weights.map(Value::from).sum::<Value>());
    lead.signum() * ANY_LEAD + lead * FULL_SET / all_weights.max(1)
}

/// The exact value with one ply left. Nothing can be taken back then, so a search would prune good moves, and under king
/// capture it would not even see some.
#[inline(never)]
pub fn value_of_last_ply(position: &Position, ply: usize) -> Value {
    let at_end = |end: &Position, ply| value::of_outcome(end.outcome().expect("the game is over"), end, ply);
    let values = position.legal_moves().into_iter().map(|mv| -at_end(&position.after(mv), ply + 1));
    values.max().unwrap_or_else(|| at_end(position, ply))
}
