//! What there is to learn from files of games: their quiet positions, each with a target.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::calibration::Calibration;
use super::game_file::{GameReader, StoredGame};
use crate::chess::{Bitboard, Board, Color, Piece, Position, Square, Variant};
use crate::engine::eval::nnue::inputs::{InputMap, View};
use crate::engine::eval::ply_limit;

/// Whole games are held out, as the positions of one game are too alike to test each other.
const HELD_OUT_ONE_IN: usize = 50;

pub struct Dataset {
    /// That of the first file. The others have its board and rules.
    pub variant: Variant,
    pub training: Vec<TrainingSample>,
    pub held_out: Vec<TrainingSample>,
    pub calibration: Calibration,
    /// Changes when the games do.
    pub fingerprint: u32,
}

impl Dataset {
    pub fn load(paths: &[PathBuf], blend: Blend) -> Result<Self> {
        let blame = |path: &PathBuf| format!("cannot learn from {}", path.display());
        let mut first_variant = None;
        let mut read = |path| {
            let reader = GameReader::open(path)?;
            let (found, wanted) = (reader.header.variant, *first_variant.get_or_insert(reader.header.variant));
            let [board, wanted_board] = [found, wanted].map(Variant::board);
            ensure!(
                board == wanted_board,
                "its games are on {board} by the rules of {found}, and those of the files before it on {wanted_board} by those of {wanted}"
            );
            Ok((found, reader.all_games()?))
        };
        let files: Vec<_> = paths.iter().map(|path| read(path).with_context(|| blame(path))).collect::<Result<_>>()?;
        let variant = first_variant.context("there are no games to learn from")?;
        let calibration = Calibration::fit(
            variant.board(),
            files.iter().flat_map(|(_, games)| games).flat_map(StoredGame::scores_and_results),
        );
        let mut dataset = Self { variant, training: Vec::new(), held_out: Vec::new(), calibration, fingerprint: 0 };
        for (path, (variant, games)) in paths.iter().zip(files) {
            dataset.add(variant.start_position(), &games, blend).with_context(|| blame(path))?;
        }
        Ok(dataset)
    }

    fn add(&mut self, start: Position, games: &[StoredGame], blend: Blend) -> Result<()> {
        let mut fingerprint = crc32fast::Hasher::new_with_initial(self.fingerprint);
        for (index, game) in games.iter().enumerate() {
            let samples = if index % HELD_OUT_ONE_IN == 1 { &mut self.held_out } else { &mut self.training };
            let mut position = start;
            for (ply, target) in game.plies.iter().zip(blend.targets(game, self.calibration.unit as f32)) {
                let best = ply.played.resolve(&position).ok();
                let best = best.with_context(|| format!("game {} has an illegal move", game.number))?;
                // The search settles checks and captures before it asks the network.
                let is_quiet = !position.in_check() && position.captured(best).is_none() && best.promotion().is_none();
                // Near a limit of plies, the count of material has a part in the score that is not the network's to learn.
                let is_far_from_limit =
                    position.plies_before_limit().is_none_or(|plies| plies >= ply_limit::HORIZON / 2);
                let fits = position.occupied().len() as usize <= MAX_MEN;
                if let Some(score) = ply.score.filter(|_| is_quiet && is_far_from_limit && fits) {
                    fingerprint.update(&score.to_le_bytes());
                    samples.push(TrainingSample::new(&position, target));
                }
                position = position.after(best);
            }
        }
        self.fingerprint = fingerprint.finalize();
        Ok(())
    }
}

/// Chess has no more. A position of a crowded variant is left out until it is down to this.
pub const MAX_MEN: usize = 32;

/// A position with its target, small enough for tens of millions to fit in memory.
#[derive(Clone, Copy)]
pub struct TrainingSample {
    occupied: Bitboard,
    /// Their pieces in order, two to a byte.
    pieces: [u8; MAX_MEN / 2],
    /// White's and Black's.
    kings: [Square; 2],
    side_to_move: Color,
    /// The points that the side to move can expect, with `u16::MAX` for a whole one.
    target: u16,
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

impl TrainingSample {
    pub fn new(position: &Position, target: f32) -> Self {
        let mut pieces = [0; MAX_MEN / 2];
        for (man, (_, piece)) in position.placement().enumerate() {
            pieces[man / 2] |= (piece.index() as u8) << (man % 2 * 4);
        }
        let kings = Color::ALL.map(|side| position.king(side));
        let target = (target * f32::from(u16::MAX)).round() as u16;
        Self { occupied: position.occupied(), pieces, kings, side_to_move: position.side_to_move(), target }
    }

    #[inline(always)]
    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }

    /// With `mirrored`, those of the mirror image, which differ if a king is on the middle file.
    #[inline(always)]
    pub fn inputs(&self, board: Board, mirrored: bool) -> Inputs {
        let view = |side: Color| {
            let king = self.kings[side.index()];
            let view = View::new(board, side, king);
            View { mirrored: view.mirrored || mirrored && 2 * king.file() + 1 == board.files(), ..view }
        };
        let (map, views) = (InputMap::of(board), [view(self.side_to_move), view(!self.side_to_move)]);
        let mut inputs = Inputs { by_side: [[0; MAX_MEN]; 2], men: self.occupied.len() as usize };
        for (man, square) in self.occupied.into_iter().enumerate() {
            let piece = Piece::ALL[usize::from(self.pieces[man / 2] >> (man % 2 * 4) & 15)];
            for (inputs, view) in inputs.by_side.iter_mut().zip(views) {
                inputs[man] = map.input(view, Some(piece), square) as u16;
            }
        }
        inputs
    }
}

/// How a position's own score is mixed with what came after it.
#[derive(Clone, Copy)]
pub struct Blend {
    /// The share that goes to the next position's mixture. The scores of the next few moves have
    /// seen further than this one, and hold less luck than the result.
    pub lambda: f32,
    /// The share that then goes to the game's result.
    pub result_weight: f32,
}

/// The expected points for an output of the network.
#[inline(always)]
pub fn logistic(output: f32) -> f32 {
    1.0 / (1.0 + (-output.max(-30.0)).exp())
}

impl Blend {
    /// A target for each ply. `unit` is the score that is one unit of output.
    pub fn targets(self, game: &StoredGame, unit: f32) -> Vec<f32> {
        let result = |ply| f32::from(game.result_for_mover_at(ply)) / 2.0;
        let mut targets = vec![0.0; game.plies.len()];
        let mut later = Some(result(game.plies.len()));
        for (index, ply) in game.plies.iter().enumerate().rev() {
            // What follows a random move says nothing of the positions before it.
            later = ply.score.map(|score| {
                let searched = logistic(f32::from(score) / unit);
                let mixture = later.map_or(searched, |later| searched + self.lambda * (1.0 - later - searched));
                targets[index] = mixture + self.result_weight * (result(index) - mixture);
                mixture
            });
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::tools::train::game_file::Ply;
    use crate::tools::train::self_play::MATE_SCORE;

    /// In thousandths, for a game that White wins.
    fn targets(lambda: f32, result_weight: f32, scores: &[Option<i16>]) -> Vec<i32> {
        let any_move = Variant::Gardner.start_position().legal_moves()[0];
        let plies = scores.iter().map(|&score| Ply::new(any_move, score)).collect();
        let targets = Blend { lambda, result_weight }.targets(&StoredGame { number: 0, result: 2, plies }, 100.0);
        targets.into_iter().map(|target| (1000.0 * target).round() as i32).collect()
    }

    #[test]
    fn a_surprise_reaches_back_less_with_every_ply() {
        let scores = [Some(0), Some(0), Some(0), Some(-MATE_SCORE)];
        assert_eq!(targets(0.0, 0.0, &scores), [500, 500, 500, 0]);
        assert_eq!(targets(0.2, 0.0, &scores), [504, 480, 600, 0]);
        assert_eq!(targets(0.0, 0.2, &scores), [600, 400, 600, 0]);
        assert_eq!(targets(1.0, 0.0, &scores), [1000, 0, 1000, 0]);
    }

    #[test]
    fn hindsight_ends_at_a_random_move() {
        assert_eq!(targets(0.5, 0.0, &[Some(0), None, Some(0)]), [500, 0, 750]);
    }
}
