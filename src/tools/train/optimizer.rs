//! The AdamW step.

use super::model::{Model, WEIGHT_LIMIT};

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// With more inputs and longer games, a network would sooner learn its games by heart.
const WEIGHT_DECAY_ON_LARGE_BOARDS: f32 = 0.1;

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
        let decay = if self.model.board.is_large() { WEIGHT_DECAY_ON_LARGE_BOARDS } else { WEIGHT_DECAY };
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
