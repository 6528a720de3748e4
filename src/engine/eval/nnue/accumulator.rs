//! The network in a search: a pair of accumulators for each ply, each made from the one before.

use bytemuck::Zeroable;

use super::inputs::{self, View};
use super::kernels::{self, Backend};
use super::{Block, HIDDEN_ONE, Network, OUTPUT_ONE, WIDTH_ON_5X5};
use crate::chess::{Color, Move, Piece, PieceKind, Position, PositionOn, Rules};
use crate::engine::eval::{Value, value};

pub struct Accumulators<'a> {
    network: &'a Network,
    backend: Backend,
    /// For each ply that has been reached, White's accumulator and then Black's.
    sums: Vec<Block>,
}

impl Network {
    #[inline(never)]
    fn refresh(&self, sums: &mut [Block], position: &Position, side: Color) {
        let view = View::new(self.board, side, position.king(side));
        sums.copy_from_slice(row(&self.input, inputs::count(self.board), self.width));
        Backend::best().run(
            #[inline(always)]
            || {
                for (square, piece) in position.placement() {
                    kernels::add(sums, row(&self.input, self.map.input(view, Some(piece), square), self.width));
                }
            },
        );
    }
}

#[inline(always)]
fn row(rows: &[Block], index: usize, width: usize) -> &[Block] {
    &rows[index * width..(index + 1) * width]
}

/// Whether `follow` and `evaluate` are inlined into the search, on 5x5 with loops unrolled for the embedded network's
/// width. A debug build does not compile the search for the processor's vector instructions.
const INLINES: bool = !cfg!(debug_assertions);

const USUAL_PLIES: usize = 32;

impl<'a> Accumulators<'a> {
    /// `root` is on a board of the network's shape.
    pub fn new(network: &'a Network, root: &Position) -> Self {
        assert_eq!(network.board.shape(), root.board().shape());
        let mut sums = Vec::with_capacity(USUAL_PLIES * 2 * network.width);
        sums.resize(2 * network.width, Block::zeroed());
        let mut accumulators = Self { network, backend: Backend::best(), sums };
        accumulators.move_root(root);
        accumulators
    }

    pub fn move_root(&mut self, root: &Position) {
        for (sums, side) in self.sums.chunks_mut(self.network.width).zip(Color::ALL) {
            self.network.refresh(sums, root, side);
        }
    }

    #[inline(always)]
    pub fn follow<R: Rules>(&mut self, ply: usize, position: &PositionOn<R>, played: Move) {
        match self.network.width {
            WIDTH_ON_5X5 if INLINES && R::FIXED.is_some() => self.update(WIDTH_ON_5X5, ply, position, played),
            width if INLINES && R::FIXED.is_none() => self.update(width, ply, position, played),
            _ => self.update_at_any_width(ply, position, played),
        }
    }

    #[inline(always)]
    pub fn evaluate<R: Rules>(&self, ply: usize, position: &PositionOn<R>) -> Value {
        match self.network.width {
            WIDTH_ON_5X5 if INLINES && R::FIXED.is_some() => self.output(WIDTH_ON_5X5, ply, position),
            width if INLINES && R::FIXED.is_none() => self.output(width, ply, position),
            _ => self.output_at_any_width(ply, position),
        }
    }

    #[inline(never)]
    fn update_at_any_width<R: Rules>(&mut self, ply: usize, position: &PositionOn<R>, played: Move) {
        self.backend.run(
            #[inline(always)]
            || self.update(self.network.width, ply, position, played),
        );
    }

    #[inline(never)]
    fn output_at_any_width<R: Rules>(&self, ply: usize, position: &PositionOn<R>) -> Value {
        self.backend.run(
            #[inline(always)]
            || self.output(self.network.width, ply, position),
        )
    }

    /// Gives the next ply the sums of this one.
    #[inline(always)]
    pub fn repeat(&mut self, ply: usize) {
        let pair = 2 * self.network.width;
        self.make_room((ply + 2) * pair);
        self.sums.copy_within(ply * pair..(ply + 1) * pair, (ply + 1) * pair);
    }

    /// Filling the room for the longest line at once would cost as much as a short search.
    #[inline(always)]
    fn make_room(&mut self, blocks: usize) {
        #[cold]
        #[inline(never)]
        fn grow(sums: &mut Vec<Block>, blocks: usize) {
            sums.resize(blocks, Block::zeroed());
        }
        if self.sums.len() < blocks {
            grow(&mut self.sums, blocks);
        }
    }

    #[inline(always)]
    fn update<R: Rules>(&mut self, width: usize, ply: usize, position: &PositionOn<R>, played: Move) {
        self.make_room(2 * (ply + 2) * width);
        let (before, after) = self.sums[2 * ply * width..2 * (ply + 2) * width].split_at_mut(2 * width);
        let (from, to, mover) = (played.from(), played.to(), position.mover(played));
        let arriving = if played.is_plain() { mover } else { promoted(mover, played) };
        for side in Color::ALL {
            let view = View::new(position.board(), side, position.king(side));
            let map = self.network.map;
            let inputs = [
                map.input(view, Some(arriving), to),
                map.input(view, Some(mover), from),
                map.input(view, position.piece_on(to), to),
            ];
            let weights = &self.network.input;
            kernels::update(
                &mut after[side.index() * width..][..width],
                row(before, side.index(), width),
                row(weights, inputs[0], width),
                [row(weights, inputs[1], width), row(weights, inputs[2], width)],
            );
        }
        let us = mover.color();
        let mut refresh = |side: Color| {
            self.network.refresh(&mut after[side.index() * width..][..width], &Position::after(position, played), side)
        };
        // Castling and en passant touch a further square, and are too rare to deserve an update of their own.
        if R::FIXED.is_none() && (played.is_castling() | played.is_en_passant()) {
            Color::ALL.into_iter().for_each(refresh);
        } else if (mover.kind() == PieceKind::King)
            & (View::new(position.board(), us, from) != View::new(position.board(), us, to))
        {
            refresh(us);
        }
    }

    #[inline(always)]
    fn output<R: Rules>(&self, width: usize, ply: usize, position: &PositionOn<R>) -> Value {
        let (network, us) = (self.network, position.side_to_move());
        let bucket = network.map.bucket(position.occupied().len() as usize);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{mirrored, random_positions, with_colors_swapped};
    use crate::chess::{Variant, with_rules};
    use crate::engine::eval::Networks;

    /// Returns the moves that it followed.
    fn follow_random_line<R: Rules>(root: &Position, random: &mut fastrand::Rng) -> Vec<Move> {
        const PLIES: usize = 40;
        let (mut position, mut line) = (root.on::<R>(), Vec::new());
        let on =
            |backend| Accumulators { backend, ..Accumulators::new(Network::embedded(root.board()).unwrap(), root) };
        let mut stacks: Vec<_> = Backend::all().map(on).collect();
        for ply in 0..PLIES {
            let moves = position.legal_moves();
            let Some(mv) = moves.iter().copied().find(|mv| !mv.is_plain()).or(random.choice(moves)) else { break };
            let next = position.after(mv);
            for stack in &mut stacks {
                let value = stack.backend.run(
                    #[inline(always)]
                    || {
                        stack.follow(ply, &position, mv);
                        stack.evaluate(ply + 1, &next)
                    },
                );
                assert_eq!(value, Networks::Embedded.evaluate(&next), "{}", next.fen());
            }
            position = next;
            line.push(mv);
        }
        line
    }

    #[test]
    fn every_back_end_agrees_with_a_full_refresh_along_random_lines() {
        let mut random = fastrand::Rng::with_seed(4);
        let roots = Variant::ALL.into_iter().flat_map(|variant| random_positions(variant, 200, 4));
        let follow = |root: Position| with_rules!(root.board(), R => follow_random_line::<R>(&root, &mut random));
        let moves: Vec<Move> = roots.flat_map(follow).collect();
        assert!(moves.iter().any(|mv| mv.is_castling()) && moves.iter().any(|mv| mv.is_en_passant()));
    }

    #[test]
    fn neither_colour_nor_wing_is_favoured() {
        let value = |position: &Position| Networks::Embedded.evaluate(position);
        for position in Variant::ALL.into_iter().flat_map(|variant| random_positions(variant, 500, 6)) {
            assert_eq!(value(&position), value(&with_colors_swapped(&position)));
            // A king on the middle file has no side to be turned to.
            if Color::ALL.into_iter().all(|side| 2 * position.king(side).file() + 1 != position.board().files()) {
                assert_eq!(value(&position), value(&mirrored(&position)));
            }
        }
    }
}
