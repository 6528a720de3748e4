//! The network as an evaluator: a pair of accumulators for each ply, each made from the one before.

use bytemuck::Zeroable;

use super::inputs::{self, View};
use super::kernels::{self, Backend};
use super::{Block, EMBEDDED_WIDTH, HIDDEN_ONE, Network, OUTPUT_ONE};
use crate::chess::{Color, FiveByFive, Move, Piece, PieceKind, Position, PositionOn};
use crate::engine::eval::{Evaluator, Value, value};

pub struct NnueEvaluator<'a> {
    network: &'a Network,
    backend: Backend,
    /// For each ply, White's accumulator and then Black's.
    sums: Vec<Block>,
}

impl<'a> NnueEvaluator<'a> {
    /// An evaluator for lines of up to `plies`.
    pub fn new(network: &'a Network, plies: usize) -> Self {
        Self { network, backend: Backend::best(), sums: vec![Block::zeroed(); (plies + 1) * 2 * network.width] }
    }
}

impl Network {
    /// The value of one position for the side to move, with no line to follow.
    pub fn evaluate(&self, position: &PositionOn<FiveByFive>) -> Value {
        let mut evaluator = NnueEvaluator::new(self, 0);
        evaluator.start_at(position);
        evaluator.evaluate(0, position)
    }

    #[inline(never)]
    fn refresh(&self, sums: &mut [Block], position: &Position, side: Color) {
        let view = View::of(position, side);
        sums.copy_from_slice(row(&self.input, Self::BIAS_ROW, self.width));
        for (square, piece) in position.placement() {
            kernels::add(sums, row(&self.input, view.input(Some(piece), square), self.width));
        }
    }
}

#[inline(always)]
fn row(rows: &[Block], index: usize, width: usize) -> &[Block] {
    &rows[index * width..(index + 1) * width]
}

impl NnueEvaluator<'_> {
    #[inline(always)]
    fn update(&mut self, width: usize, ply: usize, position: &PositionOn<FiveByFive>, played: Move) {
        let (before, after) = self.sums[2 * ply * width..2 * (ply + 2) * width].split_at_mut(2 * width);
        let (from, to, mover) = (played.from(), played.to(), position.mover(played));
        let arriving = if played.is_plain() { mover } else { promoted(mover, played) };
        for side in Color::ALL {
            let view = View::of(position, side);
            let inputs =
                [view.input(Some(arriving), to), view.input(Some(mover), from), view.input(position.piece_on(to), to)];
            let weights = &self.network.input;
            kernels::update(
                &mut after[side.index() * width..][..width],
                row(before, side.index(), width),
                row(weights, inputs[0], width),
                [row(weights, inputs[1], width), row(weights, inputs[2], width)],
            );
        }
        let us = mover.color();
        if (mover.kind() == PieceKind::King) & (View::with_king_on(us, from) != View::with_king_on(us, to)) {
            self.network.refresh(&mut after[us.index() * width..][..width], &position.after(played), us);
        }
    }

    #[inline(always)]
    fn output(&self, width: usize, ply: usize, position: &Position) -> Value {
        let (network, us) = (self.network, position.side_to_move());
        let bucket = inputs::bucket(position.occupied().len() as usize);
        let sums = [row(&self.sums, 2 * ply + us.index(), width), row(&self.sums, 2 * ply + (!us).index(), width)];
        let (ours, theirs) = row(&network.output, bucket, 2 * width).split_at(width);
        let weighed = self.backend.weigh(sums, [ours, theirs]);
        let output = i64::from(weighed) + i64::from(network.output_bias[bucket]) * i64::from(HIDDEN_ONE);
        let centipawns = output * network.scale / (i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE));
        centipawns.clamp((-value::MAX_EVALUATION).into(), value::MAX_EVALUATION.into()) as Value
    }
}

fn promoted(pawn: Piece, played: Move) -> Piece {
    played.promotion().map_or(pawn, |kind| Piece::new(pawn.color(), kind))
}

// Each method has a copy for the embedded network's width, whose loops the compiler unrolls.
impl Evaluator<FiveByFive> for NnueEvaluator<'_> {
    #[inline(always)]
    fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
        Backend::best().run(work)
    }

    fn start_at(&mut self, root: &PositionOn<FiveByFive>) {
        for (sums, side) in self.sums.chunks_exact_mut(self.network.width).zip(Color::ALL) {
            self.network.refresh(sums, root, side);
        }
    }

    #[inline(always)]
    fn follow(&mut self, ply: usize, position: &PositionOn<FiveByFive>, played: Move) {
        match self.network.width {
            EMBEDDED_WIDTH => self.update(EMBEDDED_WIDTH, ply, position, played),
            width => self.update(width, ply, position, played),
        }
    }

    #[inline(always)]
    fn evaluate(&self, ply: usize, position: &PositionOn<FiveByFive>) -> Value {
        match self.network.width {
            EMBEDDED_WIDTH => self.output(EMBEDDED_WIDTH, ply, position),
            width => self.output(width, ply, position),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::chess::testing::{mirrored, random_positions, with_colors_swapped};

    #[test]
    fn every_back_end_agrees_with_a_full_refresh_along_random_lines() {
        const PLIES: usize = 40;
        let network = Network::embedded();
        let mut random = fastrand::Rng::with_seed(4);
        for root in random_positions(Variant::HpMini, 200, 4) {
            let mut position = root.on::<FiveByFive>();
            let mut evaluators = [Backend::best(), Backend::portable()]
                .map(|backend| NnueEvaluator { backend, ..NnueEvaluator::new(&network, PLIES) });
            evaluators.iter_mut().for_each(|evaluator| evaluator.start_at(&position));
            for ply in 0..PLIES {
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                let next = position.after(mv);
                for evaluator in &mut evaluators {
                    let value = evaluator.backend.run(
                        #[inline(always)]
                        || {
                            evaluator.follow(ply, &position, mv);
                            evaluator.evaluate(ply + 1, &next)
                        },
                    );
                    assert_eq!(value, network.evaluate(&next), "{}", next.fen());
                }
                position = next;
            }
        }
    }

    #[test]
    fn neither_colour_nor_wing_is_favoured() {
        let network = Network::embedded();
        let value = |position: &Position| network.evaluate(&position.on());
        for position in random_positions(Variant::Gardner, 500, 6) {
            assert_eq!(value(&position), value(&with_colors_swapped(&position)));
            // A king on the middle file has no side to be turned to.
            if Color::ALL.into_iter().all(|side| position.king(side).file() != 2) {
                assert_eq!(value(&position), value(&mirrored(&position)));
            }
        }
    }
}
