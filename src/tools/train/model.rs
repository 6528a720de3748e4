//! The network in floating point.

use super::calibration::Calibration;
use crate::chess::{Board, Variant};
use crate::engine::eval::nnue::inputs::{self, BUCKETS};
use crate::engine::eval::nnue::{BLOCK, HIDDEN_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, Weights};

pub type FloatBlock = [f32; BLOCK];

/// Small enough that the output weights fit, and that no accumulator can overflow.
pub const WEIGHT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
const BIAS_ONE: f32 = HIDDEN_ONE as f32 * OUTPUT_ONE as f32;

/// The weights, or their gradient: rows in the order of the network file, then the output biases.
#[derive(Clone, PartialEq)]
pub struct Model {
    pub board: Board,
    /// Blocks in a row.
    pub width: usize,
    pub numbers: Vec<f32>,
}

impl Model {
    pub fn zeroed(board: Board, hidden: usize) -> Self {
        Self {
            board,
            width: hidden / BLOCK,
            numbers: vec![0.0; (inputs::count(board) + 1 + 2 * BUCKETS) * hidden + BUCKETS],
        }
    }

    pub fn random(board: Board, hidden: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut model = Self::zeroed(board, hidden);
        let (bias_row, end) = (model.bias_row(), model.output_bias(0));
        let (input, output) = model.numbers[..end].split_at_mut((bias_row + 1) * hidden);
        input.fill_with(|| 0.3 * (random.f32() - 0.5));
        // A positive bias starts every neuron where it has a gradient.
        input[bias_row * hidden..].fill(0.2);
        // The buckets start alike, so that they agree at first on what each neuron is for.
        let first_bucket: Vec<f32> =
            (0..2 * hidden).map(|_| (random.f32() - 0.5) * 4.0 / (hidden as f32).sqrt()).collect();
        output.chunks_exact_mut(2 * hidden).for_each(|bucket| bucket.copy_from_slice(&first_bucket));
        model
    }

    /// A network's weights, to train further on a board of their shape.
    pub fn of(weights: &Weights, board: Board) -> Self {
        let fraction = |one: i16| move |&weight: &i16| f32::from(weight) / f32::from(one);
        let rows =
            weights.input.iter().map(fraction(HIDDEN_ONE)).chain(weights.output.iter().map(fraction(OUTPUT_ONE)));
        let biases = weights.output_bias.map(|bias| bias as f32 / BIAS_ONE);
        Self { board, width: weights.hidden / BLOCK, numbers: rows.chain(biases).collect() }
    }

    /// With its output multiplied by `factor`.
    pub fn rescaled(mut self, factor: f32) -> Self {
        let outputs = self.output_row(0, 0) * self.hidden();
        self.numbers[outputs..]
            .iter_mut()
            .for_each(|weight| *weight = (*weight * factor).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT));
        self
    }

    /// With new neurons up to `hidden`. Their output weights are zero, so it still says the same.
    pub fn widened(self, hidden: usize, seed: u64) -> Self {
        let (old, mut wide) = (self.hidden(), Self::random(self.board, hidden, seed));
        let (outputs, biases) = (wide.output_row(0, 0) * hidden, wide.output_bias(0));
        wide.numbers[outputs..biases].fill(0.0);
        wide.numbers[biases..].copy_from_slice(&self.numbers[self.output_bias(0)..]);
        for (row, old_row) in wide.numbers.chunks_exact_mut(hidden).zip(self.numbers.chunks_exact(old)) {
            row[..old].copy_from_slice(old_row);
        }
        wide
    }

    pub fn hidden(&self) -> usize {
        self.width * BLOCK
    }

    #[inline(always)]
    pub fn bias_row(&self) -> usize {
        inputs::count(self.board)
    }

    #[inline(always)]
    pub fn output_row(&self, bucket: usize, side: usize) -> usize {
        self.bias_row() + 1 + 2 * bucket + side
    }

    /// Its place among the numbers.
    #[inline(always)]
    pub fn output_bias(&self, bucket: usize) -> usize {
        self.numbers.len() - BUCKETS + bucket
    }

    /// All but the output biases, `width` to a row.
    #[inline(always)]
    pub fn blocks(&self) -> &[FloatBlock] {
        self.numbers.as_chunks().0
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [FloatBlock] {
        self.numbers.as_chunks_mut().0
    }

    pub fn quantised(&self, variant: Variant, calibration: Calibration) -> Weights {
        let hidden = self.hidden();
        let (input, rest) = self.numbers.split_at(self.output_row(0, 0) * hidden);
        let (output, biases) = rest.split_at(2 * BUCKETS * hidden);
        let rounded = |numbers: &[f32], one: i16| numbers.iter().map(|x| (x * f32::from(one)).round() as i16).collect();
        Weights {
            variant,
            hidden,
            input: rounded(input, HIDDEN_ONE),
            output: rounded(output, OUTPUT_ONE),
            output_bias: std::array::from_fn(|bucket| (biases[bucket] * BIAS_ONE).round() as i32),
            scale: calibration.scale(),
            wdl_model: calibration.wdl_model(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::chess::testing::random_positions;
    use crate::engine::eval::{Network, Networks};
    use crate::tools::train::gradient::loss;
    use crate::tools::train::sample::TrainingSample;

    fn any_calibration() -> Calibration {
        Calibration::fit(Board::Five, [(0, 1), (100, 1), (100, 2), (200, 2)].into_iter())
    }

    #[test]
    fn a_network_survives_the_way_to_floats_and_back() {
        let weights = Model::random(Board::Five, 64, 1).quantised(Variant::Gardner, any_calibration());
        let weights = Weights { output_bias: [-9000, -1, 0, 1, 77, 40_000], ..weights };
        assert!(Model::of(&weights, Board::Five).quantised(Variant::Gardner, any_calibration()) == weights);
    }

    #[test]
    fn a_widened_network_says_the_same() {
        let positions = random_positions(Variant::Gardner, 50, 2);
        let samples = Vec::from_iter(positions.iter().map(|position| TrainingSample::new(position, 0.0)));
        let model = Model::random(Board::Five, 32, 1);
        let wide = model.clone().widened(96, 2);
        assert!(wide.hidden() == 96 && (loss(&wide, &samples, None) - loss(&model, &samples, None)).abs() < 1e-6);
    }

    #[test]
    fn the_quantised_network_follows_the_float_one() {
        for variant in Variant::ALL {
            let model = Model::random(variant.board(), 64, 1);
            let weights = Weights { scale: 1000, ..model.quantised(variant, any_calibration()) };
            let networks = Networks::With(Network::new(&weights).into());
            let (mut error, mut size) = (0.0, 0.0);
            for position in random_positions(variant, 500, 9) {
                // Against a target of 0, the loss is the square of the expected points.
                let points = loss(&model, &[TrainingSample::new(&position, 0.0)], None).sqrt();
                let float = 1000.0 * (points / (1.0 - points)).ln() as f32;
                error += (networks.evaluate(&position) as f32 - float).abs();
                size += float.abs();
            }
            assert!(error < 0.05 * size, "{variant}: {error} of {size}");
        }
    }
}
