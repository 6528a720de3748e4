//! What there is to learn from files of games: their quiet positions, each with a target.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::calibration::Calibration;
use super::game_file::{GameReader, StoredGame, variant_on};
use super::samples::TrainingSample;
use super::targets::Blend;
use crate::chess::Board;

/// Whole games are held out, as the positions of one game are too alike to test each other.
const HELD_OUT_ONE_IN: usize = 50;

pub struct Dataset {
    pub board: Board,
    pub training: Vec<TrainingSample>,
    pub held_out: Vec<TrainingSample>,
    pub calibration: Calibration,
    /// Changes when the games do.
    pub fingerprint: u32,
}

impl Dataset {
    pub fn load(paths: &[PathBuf], blend: Blend) -> Result<Self> {
        let blame = |path: &PathBuf| format!("cannot learn from {}", path.display());
        let mut first_board = None;
        let mut read = |path| {
            let reader = GameReader::open(path)?;
            let (found, wanted) = (reader.header.board, *first_board.get_or_insert(reader.header.board));
            ensure!(found == wanted, "its games are on {found}, and those of the files before it on {wanted}");
            reader.all_games()
        };
        let files: Vec<_> = paths.iter().map(|path| read(path).with_context(|| blame(path))).collect::<Result<_>>()?;
        let board = first_board.context("there are no games to learn from")?;
        let calibration = Calibration::fit(board, files.iter().flatten().flat_map(StoredGame::scores_and_results));
        let mut dataset = Self { board, training: Vec::new(), held_out: Vec::new(), calibration, fingerprint: 0 };
        for (path, games) in paths.iter().zip(files) {
            dataset.add(&games, blend).with_context(|| blame(path))?;
        }
        Ok(dataset)
    }

    fn add(&mut self, games: &[StoredGame], blend: Blend) -> Result<()> {
        let start = variant_on(self.board).start_position();
        let mut fingerprint = crc32fast::Hasher::new_with_initial(self.fingerprint);
        for (index, game) in games.iter().enumerate() {
            let samples = if index % HELD_OUT_ONE_IN == 1 { &mut self.held_out } else { &mut self.training };
            let mut position = start;
            for (ply, target) in game.plies.iter().zip(blend.targets(game, self.calibration.unit as f32)) {
                let best = ply.played.resolve(&position).ok();
                let best = best.with_context(|| format!("game {} has an illegal move", game.number))?;
                // The search settles checks and captures before it asks the network.
                let is_quiet = !position.in_check() && position.captured(best).is_none() && best.promotion().is_none();
                if let Some(score) = ply.score.filter(|_| is_quiet) {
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
