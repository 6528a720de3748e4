//! Positions to learn from, taken from files of games.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::game_file::{GameReader, StoredGame, VARIANT};
use crate::chess::{Color, FiveByFive, Piece, Position, Rules, Square};
use crate::eval::network::inputs::View;

/// No game from the start position has more.
pub const MAX_MEN: usize = 20;
/// Whole games are held out, as the positions of one game are too alike to test each other.
const HELD_OUT_ONE_IN: u64 = 50;

/// A position with its labels, small enough for tens of millions to fit in memory.
#[derive(Clone, Copy)]
pub struct Sample {
    /// One bit for each square of the board that holds a piece.
    occupied: u32,
    /// Their pieces in order, two to a byte.
    pieces: [u8; MAX_MEN / 2],
    /// White's and Black's.
    kings: [Square; 2],
    side_to_move: Color,
    /// The half points that the side to move got from the game.
    pub result: u8,
    /// The search's score for the side to move.
    pub score: i16,
}

/// The inputs that are on, as the side to move sees them and as the other side does.
pub struct Inputs {
    by_side: [[u16; MAX_MEN]; 2],
    pub men: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn of_side(&self, side: usize) -> &[u16] {
        &self.by_side[side][..self.men]
    }
}

impl Sample {
    pub fn new(position: &Position, score: i16, result: u8) -> Self {
        let (mut occupied, mut pieces) = (0, [0; MAX_MEN / 2]);
        for (man, (square, piece)) in position.placement().enumerate() {
            occupied |= 1 << square.dense::<FiveByFive>();
            pieces[man / 2] |= (piece.index() as u8) << (man % 2 * 4);
        }
        let kings = Color::ALL.map(|side| position.king(side));
        Self { occupied, pieces, kings, side_to_move: position.side_to_move(), result, score }
    }

    /// With `mirrored`, those of the mirror image, which differ if a king is on the middle file.
    #[inline(always)]
    pub fn inputs(&self, mirrored: bool) -> Inputs {
        const SIZE: u8 = FiveByFive::SIZE;
        let view = |side: Color| {
            let king = self.kings[side.index()];
            let view = View::with_king_on(side, king);
            View { mirrored: view.mirrored || mirrored && king.file() == SIZE / 2, ..view }
        };
        let views = [view(self.side_to_move), view(!self.side_to_move)];
        let mut inputs = Inputs { by_side: [[0; MAX_MEN]; 2], men: self.occupied.count_ones() as usize };
        let mut places = self.occupied;
        for man in 0..inputs.men {
            let place = places.trailing_zeros() as u8;
            places &= places - 1;
            let piece = Piece::ALL[usize::from(self.pieces[man / 2] >> (man % 2 * 4) & 15)];
            for (inputs, view) in inputs.by_side.iter_mut().zip(views) {
                inputs[man] = view.input(Some(piece), Square::new(place % SIZE, place / SIZE)) as u16;
            }
        }
        inputs
    }
}

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    /// Changes when the games do.
    pub fingerprint: u32,
}

impl Dataset {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let mut dataset = Self::default();
        for path in paths {
            dataset.add_file(path).with_context(|| format!("cannot learn from {}", path.display()))?;
        }
        Ok(dataset)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut reader = GameReader::new(File::open(path)?)?;
        let mut games: Vec<StoredGame> =
            std::iter::from_fn(|| reader.next_game().transpose()).collect::<Result<_>>()?;
        // Threads finish their games in any order, which must not change the network.
        games.sort_by_key(|game| game.number);
        let start = VARIANT.start_position();
        let mut fingerprint = crc32fast::Hasher::new_with_initial(self.fingerprint);
        for (index, game) in (0..).zip(&games) {
            let samples = if index % HELD_OUT_ONE_IN == 1 { &mut self.held_out } else { &mut self.training };
            game.replay(&start, |position, best, score| {
                // The search settles checks and captures before it asks the network.
                if !position.in_check() && position.captured(best).is_none() && best.promotion().is_none() {
                    let result = if position.side_to_move() == Color::White { game.result } else { 2 - game.result };
                    fingerprint.update(&score.to_le_bytes());
                    samples.push(Sample::new(position, score, result));
                }
            })?;
        }
        self.fingerprint = fingerprint.finalize();
        Ok(())
    }
}
