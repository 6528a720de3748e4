//! The NNUE, an efficiently updatable neural network that judges the positions of one board.
//!
//! Each side sees the board as one of the [`inputs`] for each man. Their weights are summed into that side's
//! accumulator, which a move changes by only two or three rows. The two accumulators, clipped and
//! squared, are weighed into one number. `docs/internals/networks.md` describes the file.

mod accumulator;
mod embedded;
mod file;
pub mod inputs;
#[cfg_attr(target_feature = "simd128", path = "kernels_simd128.rs")]
mod kernels;

pub use accumulator::Accumulators;
use bytemuck::{Pod, Zeroable};
pub use embedded::{has_built_in_network, supply_networks};
use inputs::InputMap;

use super::WdlModel;
use crate::chess::{Board, Variant};

/// The hidden layer's size is a multiple of this.
pub const BLOCK: usize = 32;
pub const MAX_HIDDEN: usize = 1024;
/// The integer that stands for 1.0 in an accumulator, and in an output weight.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 128;
/// An output weight times an activation must fit in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;

const EMBEDDED_FILES: [&[u8]; 5] = [
    include_bytes!("5x5.pcnn"),
    include_bytes!("6x6.pcnn"),
    include_bytes!("8x8.pcnn"),
    include_bytes!("4x5.pcnn"),
    include_bytes!("5x6.pcnn"),
];
const WIDTH_ON_5X5: usize = file::width(EMBEDDED_FILES[0]);

/// One cache line of weights or sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([i16; BLOCK]);

/// A network's numbers as plain lists, which is how the trainer makes them and the file holds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The game that it learnt from. It serves every variant with the same board and rules.
    pub variant: Variant,
    /// The size of one accumulator.
    pub hidden: usize,
    /// A row of `hidden` for each input, and a last row of biases.
    pub input: Vec<i16>,
    /// For each output bucket, a row for the side to move and a row for the other side.
    pub output: Vec<i16>,
    /// In units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_bias: [i32; inputs::BUCKETS],
    /// The centipawns of an output of 1.0.
    pub scale: u16,
    pub wdl_model: WdlModel,
}

/// A network laid out for evaluation.
#[derive(Debug)]
pub struct Network {
    board: Board,
    map: &'static InputMap,
    /// Blocks in a row.
    width: usize,
    /// The rows of [`Weights::input`], then one of zeros for a move that takes nothing.
    input: Vec<Block>,
    output: Vec<Block>,
    output_bias: [i32; inputs::BUCKETS],
    scale: i64,
    wdl_model: WdlModel,
    checksum: u32,
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        let blocks = |numbers: &[i16]| numbers.as_chunks().0.iter().copied().map(Block).collect::<Vec<_>>();
        let width = weights.hidden / BLOCK;
        let mut input = blocks(&weights.input);
        input.resize((inputs::none(weights.variant.board()) + 1) * width, Block::zeroed());
        let Weights { variant, output_bias, scale, wdl_model, .. } = *weights;
        Self {
            board: variant.board(),
            map: InputMap::of(variant.board()),
            width,
            input,
            output: blocks(&weights.output),
            output_bias,
            scale: scale.into(),
            wdl_model,
            checksum: weights.checksum(),
        }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// Tells one network from another.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn wdl_model(&self) -> WdlModel {
        self.wdl_model
    }
}
