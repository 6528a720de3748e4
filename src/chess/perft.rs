//! Counting the move tree, to test and time the move generator.

use super::{MoveList, Position, PositionOn, Rules, with_rules};

/// Below this depth a subtree is counted in microseconds, so nobody is asked whether to stop.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// The number of move sequences of exactly `depth` plies, or `None` if `should_stop` said so.
pub fn perft(position: &Position, depth: u32, should_stop: &dyn Fn() -> bool) -> Option<u64> {
    with_rules!(position.board(), R => count(&position.on::<R>(), depth, should_stop))
}

fn count<R: Rules>(position: &PositionOn<R>, depth: u32, should_stop: &dyn Fn() -> bool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.legal_move_count().into()),
        2 => Some(count_two_plies(position)),
        _ if depth >= UNINTERRUPTED_DEPTH && should_stop() => None,
        _ => position.legal_moves().iter().map(|&mv| count(&position.after(mv), depth - 1, should_stop)).sum(),
    }
}

/// Nearly all the time goes here, so it is compiled for the processor's bit-counting instructions.
fn count_two_plies<R: Rules>(position: &PositionOn<R>) -> u64 {
    super::with_best_instructions(
        #[inline(always)]
        || {
            let mut moves = MoveList::new();
            position.generate_legal(&mut moves);
            let mut total = 0;
            for &mv in &moves {
                let mut next = *position;
                position.make_on_copy(mv, &mut next);
                total += u64::from(next.legal_move_count());
            }
            total
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn every_reference_count_is_right() {
        for line in [include_str!("../../tests/data/perft.txt"), include_str!("../../tests/data/variant-perft.txt")]
            .into_iter()
            .flat_map(str::lines)
        {
            let [variant, fen, counts] = line.split(';').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let position = variant.parse::<Variant>().unwrap().parse_fen(fen).unwrap();
            for (depth, expected) in (1..).zip(counts.split_whitespace()) {
                assert_eq!(perft(&position, depth, &|| false), expected.parse().ok(), "{fen} at depth {depth}");
            }
        }
    }
}
