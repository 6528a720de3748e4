//! The loss, and its gradient over a batch.
//!
//! Nearly all the work is adding up rows of input weights, and adding to their gradients. The whole layer is too large
//! for the processor's first cache, but one column of blocks fits. So many samples go through each column in turn.

use bytemuck::Zeroable;

use super::model::{FloatBlock, Model};
use super::sample::{Inputs, TrainingSample};
use super::targets::logistic;
use crate::engine::eval::nnue::BLOCK;
use crate::engine::eval::nnue::inputs::InputMap;
use crate::engine::host::Pool;

/// On a large board a big error mostly comes from a blunder in the game, so it pulls no harder than this one: the Huber
/// loss. On a small board most games are drawn, and the rare swings are what there is to learn.
const MOST_PULL: f32 = 0.035;
/// The samples that go through a column together.
const GROUP: usize = 96;
/// Room for the rows of any board. A power of two lets a mask stand in for the check of each index.
const ROWS: usize = 1024;

#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Aligned(FloatBlock);

/// One block of each input's row, and of the biases.
type Column = [Aligned; ROWS];

/// The summed squared error in expected points. The gradient of the loss is added to `gradient`, if given.
/// Every other sample is seen in the mirror.
pub fn loss(model: &Model, samples: &[TrainingSample], mut gradient: Option<&mut Model>) -> f64 {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            let (width, bias_row) = (model.width, model.bias_row());
            let mut weights = vec![[Aligned::zeroed(); ROWS]; width];
            for (row, blocks) in model.blocks().chunks(width).take(bias_row + 1).enumerate() {
                weights.iter_mut().zip(blocks).for_each(|(column, &block)| column[row].0 = block);
            }
            let mut slopes = vec![[Aligned::zeroed(); ROWS]; width];
            // For each sample and side: first its activations, then the slopes of the loss against its sums.
            let mut hidden = vec![Aligned::zeroed(); GROUP * 2 * width];
            let (mut loss, mut inputs) = (0.0, Vec::new());
            for group in samples.chunks(GROUP) {
                inputs.clear();
                inputs.extend((0..).zip(group).map(|(index, sample)| sample.inputs(model.board, index % 2 == 1)));
                for (index, column) in weights.iter().enumerate() {
                    activate(column, bias_row, &inputs, hidden[index..].iter_mut().step_by(width));
                }
                for ((sample, inputs), hidden) in group.iter().zip(&inputs).zip(hidden.chunks_mut(2 * width)) {
                    loss += output_loss(model, inputs.men, sample.target(), hidden, gradient.as_deref_mut());
                }
                for (index, column) in slopes.iter_mut().enumerate().filter(|_| gradient.is_some()) {
                    spread(column, bias_row, &inputs, hidden[index..].iter().step_by(width));
                }
            }
            let rows = gradient.into_iter().flat_map(|gradient| gradient.blocks_mut().chunks_mut(width));
            for (row, blocks) in rows.take(bias_row + 1).enumerate() {
                blocks.iter_mut().zip(&slopes).for_each(|(block, column)| *block = sum(*block, column[row].0));
            }
            loss
        },
    )
}

/// The loss of a batch, with a thread for each of `gradients`, to which each adds its share.
pub fn shared_loss(pool: &Pool, model: &Model, batch: &[TrainingSample], gradients: &mut [Model]) -> f64 {
    let share = batch.len().div_ceil(gradients.len()).next_multiple_of(2);
    pool.map(batch.chunks(share).zip(gradients), |(part, sum)| loss(model, part, Some(sum))).into_iter().sum()
}

/// Sets one block of each side's activations, before they are squared.
#[inline(always)]
fn activate<'a>(
    weights: &Column,
    bias_row: usize,
    inputs: &[Inputs],
    mut hidden: impl Iterator<Item = &'a mut Aligned>,
) {
    for inputs in inputs {
        let mut sums = [weights[bias_row].0; 2];
        for rows in inputs.rows() {
            for side in 0..2 {
                sums[side] = sum(sums[side], weights[usize::from(rows[side]) % ROWS].0);
            }
        }
        for (sums, block) in sums.into_iter().zip(&mut hidden) {
            block.0 = lanes(sums, sums, |sum, _| sum.clamp(0.0, 1.0));
        }
    }
}

/// One sample's loss. With a gradient, its activations give way to the slopes against their sums.
#[inline(always)]
fn output_loss(model: &Model, men: usize, target: f32, hidden: &mut [Aligned], gradient: Option<&mut Model>) -> f64 {
    let bucket = InputMap::of(model.board).bucket(men);
    let (first, bias) = (model.output_row(bucket, 0) * model.width, model.output_bias(bucket));
    let weights = &model.blocks()[first..];
    let mut totals = [0.0; BLOCK];
    for (block, &weights) in hidden.iter().zip(weights) {
        totals = sum(totals, lanes(block.0, weights, |clipped, weight| clipped * clipped * weight));
    }
    let quarters: [f32; 4] = std::array::from_fn(|lane| totals[lane..].iter().step_by(4).sum());
    let expected = logistic(quarters.iter().sum::<f32>() + model.numbers[bias]);
    let error = expected - target;
    if let Some(gradient) = gradient {
        let pull = if model.board.is_large() { error.clamp(-MOST_PULL, MOST_PULL) } else { error };
        let slope = 2.0 * pull * expected * (1.0 - expected);
        gradient.numbers[bias] += slope;
        for ((block, &weights), total) in hidden.iter_mut().zip(weights).zip(&mut gradient.blocks_mut()[first..]) {
            *total = lanes(*total, block.0, |total, clipped| total + slope * clipped * clipped);
            block.0 = lanes(block.0, weights, |clipped, weight| {
                2.0 * slope * weight * if clipped < 1.0 { clipped } else { 0.0 }
            });
        }
    }
    f64::from(error * error)
}

/// Adds one block of each side's slopes to the rows that made its sums.
#[inline(always)]
fn spread<'a>(slopes: &mut Column, bias_row: usize, inputs: &[Inputs], mut hidden: impl Iterator<Item = &'a Aligned>) {
    for inputs in inputs {
        let (Some(ours), Some(theirs)) = (hidden.next(), hidden.next()) else { return };
        let of_sides = [ours.0, theirs.0];
        slopes[bias_row].0 = sum(slopes[bias_row].0, sum(ours.0, theirs.0));
        for rows in inputs.rows() {
            for side in 0..2 {
                let block = &mut slopes[usize::from(rows[side]) % ROWS].0;
                *block = sum(*block, of_sides[side]);
            }
        }
    }
}

#[inline(always)]
fn sum(first: FloatBlock, second: FloatBlock) -> FloatBlock {
    lanes(first, second, |first, second| first + second)
}

/// A fixed length lets the compiler turn this into vector instructions.
#[inline(always)]
fn lanes(mut first: FloatBlock, second: FloatBlock, combine: impl Fn(f32, f32) -> f32) -> FloatBlock {
    for lane in 0..BLOCK {
        first[lane] = combine(first[lane], second[lane]);
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_positions;
    use crate::chess::{Board, Variant};

    fn samples() -> Vec<TrainingSample> {
        let positions = random_positions(Variant::Gardner, GROUP + 10, 8);
        (0_u8..).zip(&positions).map(|(n, position)| TrainingSample::new(position, f32::from(n % 7) / 6.0)).collect()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        const NUDGE: f32 = 0.002;
        let (samples, mut model, mut gradient) =
            (samples(), Model::random(Board::Five, 32, 3), Model::zeroed(Board::Five, 32));
        // Larger weights push some neurons past each end of the clipping.
        model.numbers.iter_mut().for_each(|weight| *weight *= 2.0);
        loss(&model, &samples, Some(&mut gradient));
        let count = model.numbers.len();
        let (mut error, mut size) = (0.0, 0.0);
        for index in (0..count).step_by(11).chain(count - 450..count) {
            let loss_at = |change: f32| {
                let mut nudged = model.clone();
                nudged.numbers[index] += change;
                loss(&nudged, &samples, None)
            };
            let measured = (loss_at(NUDGE) - loss_at(-NUDGE)) / f64::from(2.0 * NUDGE);
            error += (measured - f64::from(gradient.numbers[index])).abs();
            size += measured.abs();
        }
        assert!(size > 10.0 && error < 0.01 * size, "{error} of {size}");
    }

    #[test]
    fn threads_share_out_the_same_gradient() {
        let (samples, model) = (samples(), Model::random(Board::Five, 32, 3));
        let (mut whole, mut parts) = (Model::zeroed(Board::Five, 32), vec![Model::zeroed(Board::Five, 32); 4]);
        let whole_loss = loss(&model, &samples, Some(&mut whole));
        assert!((shared_loss(&Pool::start(2).unwrap(), &model, &samples, &mut parts) - whole_loss).abs() < 1e-9);
        for (index, slope) in whole.numbers.iter().enumerate() {
            assert!((parts.iter().map(|part| part.numbers[index]).sum::<f32>() - slope).abs() < 1e-5);
        }
    }
}
