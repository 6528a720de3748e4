//! A training run, epoch by epoch.

use std::f32::consts::PI;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::checkpoint::Checkpoint;
use super::dataset::{Dataset, sample_count};
use super::gradient;
use super::model::Model;
use super::optimizer::Optimizer;
use super::sample::TrainingSample;
use super::targets::Blend;
use crate::chess::Board;
use crate::engine::eval::nnue::Weights;
use crate::engine::host::Pool;
use crate::tools::files::{Access, Claims, FileKind};
use crate::tools::warn;

const BATCH: usize = 4096;
/// The learning rate falls along a cosine to this share of its first value.
const LAST_RATE_SHARE: f32 = 0.005;

/// The weights before the first step.
#[derive(Clone)]
pub struct Start {
    /// Random ones, if there is none.
    pub network: Option<Weights>,
    pub hidden: Option<usize>,
}

impl Start {
    const USUAL_HIDDEN: usize = 256;

    fn hidden(&self) -> usize {
        self.hidden.or(self.network.as_ref().map(|weights| weights.hidden)).unwrap_or(Self::USUAL_HIDDEN)
    }

    pub(super) fn check(&self, board: Board) -> Result<()> {
        let Some(weights) = &self.network else { return Ok(()) };
        let (other, least) = (weights.variant.board(), weights.hidden);
        ensure!(
            other.shape() == board.shape(),
            "the games are on {board}, and the network to start from is for {other}"
        );
        ensure!(self.hidden() >= least, "--hidden cannot be less than the {least} of the network to start from");
        Ok(())
    }

    fn model(&self, dataset: &Dataset, seed: u64) -> Result<Model> {
        let board = dataset.variant.board();
        self.check(board)?;
        let Some(weights) = &self.network else { return Ok(Model::random(board, self.hidden(), seed)) };
        // A lead is safer in deeper games, so the same centipawns are another output.
        let factor = f32::from(weights.scale) / dataset.calibration.unit as f32;
        Ok(Model::of(weights, board).rescaled(factor).widened(self.hidden(), seed))
    }

    fn fingerprint(&self) -> u32 {
        match &self.network {
            None => self.hidden() as u32,
            Some(weights) => weights.checksum() ^ (self.hidden() - weights.hidden) as u32,
        }
    }
}

/// All that decides the network, apart from the games.
pub struct Recipe {
    pub start: Start,
    pub epochs: u32,
    pub learning_rate: f32,
    pub blend: Blend,
    pub seed: u64,
}

impl Recipe {
    /// A whole run, with no files.
    pub(super) fn fit(&self, pool: &Pool, dataset: &Dataset) -> Result<Weights> {
        let mut optimizer = Optimizer::new(self.start.model(dataset, self.seed)?);
        for epoch in 0..self.epochs {
            self.train_epoch(pool, &mut optimizer, dataset, epoch);
        }
        Ok(optimizer.model.quantised(dataset.variant, dataset.calibration))
    }

    /// Returns the mean loss. The order of the samples depends only on the seed and the epoch.
    fn train_epoch(&self, pool: &Pool, optimizer: &mut Optimizer, dataset: &Dataset, epoch: u32) -> f64 {
        let samples = dataset.shuffled(pool, &dataset.training, self.seed.wrapping_add(1 + u64::from(epoch)));
        let count = sample_count(&dataset.training);
        let steps_per_epoch = count.div_ceil(BATCH) as u64;
        let mut gradients = vec![Model::zeroed(optimizer.model.board, optimizer.model.hidden()); pool.threads()];
        let mut loss = 0.0;
        for (step, batch) in (u64::from(epoch) * steps_per_epoch..).zip(batches(samples)) {
            let progress = step as f32 / (steps_per_epoch * u64::from(self.epochs)) as f32;
            let share = LAST_RATE_SHARE + (1.0 - LAST_RATE_SHARE) * (1.0 + (PI * progress).cos()) / 2.0;
            loss += gradient::shared_loss(pool, &optimizer.model, &batch, &mut gradients);
            optimizer.step(&mut gradients, self.learning_rate * share, step + 1);
        }
        loss / count as f64
    }

    fn fingerprint(&self, of_games: u32) -> u32 {
        let rates = [self.learning_rate, self.blend.lambda, self.blend.result_weight];
        let mut hasher = crc32fast::Hasher::new_with_initial(of_games);
        for word in [self.start.fingerprint(), self.epochs].into_iter().chain(rates.map(f32::to_bits)) {
            hasher.update(&word.to_le_bytes());
        }
        hasher.update(&self.seed.to_le_bytes());
        hasher.finalize()
    }
}

fn batches(mut samples: impl Iterator<Item = TrainingSample>) -> impl Iterator<Item = Vec<TrainingSample>> {
    std::iter::from_fn(move || Some(Vec::from_iter(samples.by_ref().take(BATCH))).filter(|batch| !batch.is_empty()))
}

pub struct Training {
    pub games: Vec<PathBuf>,
    pub output: PathBuf,
    pub recipe: Recipe,
    pub threads: usize,
    pub resume: bool,
}

impl Training {
    /// Writes the network and a checkpoint after every epoch, and a line about it to `out`.
    pub fn run(&self, mut claims: Claims, out: &mut impl Write) -> Result<()> {
        let Self { recipe, output, .. } = self;
        let (pool, checkpoint_path) = (Pool::start(self.threads)?, output.with_added_extension("checkpoint"));
        let mut network = claims.claim(output, FileKind::Network, Access::Replace)?;
        let mut checkpoint = claims.claim(&checkpoint_path, FileKind::Checkpoint, Access::Replace)?;
        let dataset = Dataset::load(&self.games, recipe.blend)?;
        let Dataset { variant, calibration, .. } = dataset;
        let [training, held_out] = [&dataset.training, &dataset.held_out].map(|lessons| sample_count(lessons));
        ensure!(training > 0 && held_out > 0, "there are too few games to learn from");
        let mut optimizer = Optimizer::new(recipe.start.model(&dataset, recipe.seed)?);
        let fingerprint = recipe.fingerprint(dataset.fingerprint);
        let mut epochs_done = 0;
        if self.resume {
            epochs_done = Checkpoint::load(&checkpoint_path)
                .and_then(|found| found.context("it is damaged")?.restore(fingerprint, &mut optimizer))
                .with_context(|| format!("cannot resume from {}", checkpoint_path.display()))?;
        } else if checkpoint.file().is_some() {
            self.make_way(&checkpoint_path, fingerprint, &mut claims)
                .with_context(|| format!("cannot write {}", checkpoint_path.display()))?;
        }
        let (scale, spread) = (calibration.scale(), calibration.wdl_model().spread);
        writeln!(out, "{training} positions, {held_out} more held out; scale {scale}, spread {spread}")?;

        let mut save_network = |model: &Model| network.replace(&model.quantised(variant, calibration).to_bytes());
        for epoch in epochs_done..recipe.epochs {
            let started = Instant::now();
            let loss = recipe.train_epoch(&pool, &mut optimizer, &dataset, epoch);
            let tests = batches(dataset.shuffled(&pool, &dataset.held_out, 0));
            let held_out_loss =
                tests.map(|batch| gradient::loss(&optimizer.model, &batch, None)).sum::<f64>() / held_out as f64;
            checkpoint.replace(&Checkpoint::to_bytes(fingerprint, epoch + 1, recipe.epochs, &optimizer))?;
            let (number, epochs, seconds) = (epoch + 1, recipe.epochs, started.elapsed().as_secs_f32());
            writeln!(out, "epoch {number}/{epochs}: loss {loss:.6}, held out {held_out_loss:.6}, {seconds:.1} s")?;
            save_network(&optimizer.model)?;
        }
        if epochs_done >= recipe.epochs {
            save_network(&optimizer.model)?;
        }
        Ok(())
    }

    /// Sees to it that a fresh start does not cost the work of an unfinished run.
    fn make_way(&self, path: &Path, fingerprint: u32, claims: &mut Claims) -> Result<()> {
        let Some(found) = Checkpoint::load(path)? else { return Ok(()) };
        match found.epochs.or((found.fingerprint == fingerprint).then_some(self.recipe.epochs)) {
            Some(epochs) => ensure!(
                found.epochs_done >= epochs,
                "it holds an unfinished run, at epoch {} of {epochs}; go on with --resume, or remove it to start again",
                found.epochs_done
            ),
            None => {
                let copy = path.with_added_extension(format!("{:08x}", found.fingerprint));
                claims.claim(&copy, FileKind::Checkpoint, Access::Replace)?.replace(&fs::read(path)?)?;
                warn(format_args!("{} may hold an unfinished run, and is kept as {}", path.display(), copy.display()));
            }
        }
        Ok(())
    }
}
