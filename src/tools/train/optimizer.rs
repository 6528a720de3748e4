//! The loss, its gradient over a batch, and the AdamW step that follows it.

use super::dataset::{TrainingSample, logistic};
use super::model::{Activations, Model, WEIGHT_LIMIT};
use crate::chess::Board;
use crate::engine::host::Pool;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY_ON_5X5: f32 = 0.01;
/// With more inputs and longer games, a network would sooner learn its games by heart.
const WEIGHT_DECAY_ON_LARGER_BOARDS: f32 = 0.1;

/// The summed squared error in expected points. Its gradient is added to `gradient`, if given.
/// Every other sample is seen in the mirror.
pub fn loss(model: &Model, samples: &[TrainingSample], mut gradient: Option<&mut Model>) -> f64 {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            let (mut loss, mut activations) = (0.0, Activations::default());
            for (index, sample) in samples.iter().enumerate() {
                let inputs = sample.inputs(model.board, index % 2 == 1);
                let expected = logistic(model.forward(&inputs, &mut activations));
                let error = expected - sample.target();
                loss += f64::from(error * error);
                if let Some(gradient) = &mut gradient {
                    model.backward(&inputs, &activations, 2.0 * error * expected * (1.0 - expected), gradient);
                }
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

/// A model with AdamW's running averages.
#[derive(Clone, PartialEq)]
pub struct Optimizer {
    pub model: Model,
    pub momentum: Vec<f32>,
    pub variance: Vec<f32>,
}

impl Optimizer {
    pub fn new(model: Model) -> Self {
        let zeros = vec![0.0; model.numbers.len()];
        Self { model, momentum: zeros.clone(), variance: zeros }
    }

    /// Takes step number `step`, from 1, down the sum of `gradients`, and clears them.
    pub fn step(&mut self, gradients: &mut [Model], learning_rate: f32, step: u64) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            total.numbers.iter_mut().zip(&mut other.numbers).for_each(|(sum, part)| *sum += std::mem::take(part));
        }
        // The averages start at zero, which biases the first steps.
        let warmed = |decay: f32| 1.0 - decay.powf(step as f32);
        let rate = learning_rate * warmed(VARIANCE_DECAY).sqrt() / warmed(MOMENTUM_DECAY);
        let decay = if self.model.board == Board::Five { WEIGHT_DECAY_ON_5X5 } else { WEIGHT_DECAY_ON_LARGER_BOARDS };
        let averages = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, slope), (momentum, variance)) in
            self.model.numbers.iter_mut().zip(&mut total.numbers).zip(averages)
        {
            // The tiny addends keep unused weights' averages out of the slow subnormal range.
            let slope = std::mem::take(slope) + 1e-15;
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
            *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
            let decayed = *weight * (1.0 - learning_rate * decay);
            *weight = (decayed - rate * *momentum / (variance.sqrt() + 1e-5)).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::chess::testing::random_positions;

    fn samples() -> Vec<TrainingSample> {
        let positions = random_positions(Variant::Gardner, 60, 8);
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
