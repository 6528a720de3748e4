//! Learning a game from nothing but its rules. Each generation plays games, trains a network on the latest ones, and
//! keeps that network only if it wins a match against the last.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::HumanDuration;

use super::datagen::Datagen;
use super::dataset::{Dataset, sample_count};
use super::game_file::GameReader;
use super::learn_state::LearnState;
use super::self_play::SelfPlayer;
use super::targets::Blend;
use super::trainer::{Recipe, Start};
use crate::chess::Variant;
use crate::engine::eval::nnue::Weights;
use crate::engine::eval::{Network, Networks};
use crate::engine::host::Pool;
use crate::tools::files::{Access, Claims, FileKind};
use crate::tools::tournament::Sample;

const MATCH_NODES: u32 = 1000;
const MATCH_PAIRS: std::ops::RangeInclusive<u64> = 20..=2000;
/// A generation takes this share of the time that the run has had so far, so each has more games than the last.
const GROWTH: f64 = 0.45;
/// The first generation's share of the whole run, and the least and the most time for any.
const FIRST_SHARE: f64 = 0.04;
const GENERATION_SECONDS: (f64, f64) = (2.0, 900.0);
const PLAYING_SHARE: f64 = 0.7;
const TRAINING_SHARE: f64 = 0.22;
/// The generations whose games are trained on. Older ones come from much weaker play.
const WINDOW: u32 = 4;
const EPOCHS: (f64, f64) = (1.0, 12.0);
/// Samples a second on a thread, until the first generation has measured it.
const FIRST_TRAINING_RATE: f64 = 1_000_000.0;

pub struct Learning {
    pub variant: Variant,
    pub time: Duration,
    pub output: PathBuf,
    /// The network to go on from, unless the output is there already.
    pub from: Option<PathBuf>,
    /// Files from `datagen`, which every generation trains on too.
    pub games: Vec<PathBuf>,
    pub hidden: usize,
    pub nodes: u32,
    pub seed: u64,
    pub threads: usize,
}

/// A run under way.
struct Run<'a> {
    learning: &'a Learning,
    pool: Pool,
    folder: PathBuf,
    state: LearnState,
    /// None for the hand-written evaluation.
    best: Option<Weights>,
    samples_a_second: f64,
}

impl Learning {
    /// Writes the network whenever a better one is found, and a line about each generation to `out`.
    pub fn run(&self, mut claims: Claims, out: &mut impl Write) -> Result<()> {
        let started = Instant::now();
        let mut network = claims.claim(&self.output, FileKind::Network, Access::Replace)?;
        let best = self.first_network()?;
        self.games.iter().try_for_each(|path| {
            self.check_games(path).with_context(|| format!("cannot learn from {}", path.display()))
        })?;
        let folder = self.output.with_added_extension("learn");
        let state = LearnState::open(&folder, self.variant)?;
        let (pool, samples_a_second) = (Pool::start(self.threads)?, FIRST_TRAINING_RATE * self.threads as f64);
        let mut run = Run { learning: self, pool, folder, state, best, samples_a_second };
        let spent_before = run.state.spent;
        if !spent_before.is_zero() {
            writeln!(
                out,
                "going on after {}, with generation {}",
                HumanDuration(spent_before),
                run.state.generation + 1
            )?;
        }
        while let Some(length) = generation_length(run.state.spent, self.time) {
            let verdict = run.generation(length)?;
            run.best.iter().try_for_each(|best| network.replace(&best.to_bytes()))?;
            run.state.generation += 1;
            run.state.spent = spent_before + started.elapsed();
            run.state.save(&run.folder, self.variant)?;
            let (number, left) = (run.state.generation, HumanDuration(self.time.saturating_sub(run.state.spent)));
            writeln!(out, "generation {number}: {verdict}; about {:+.0} Elo in all; {left} left", run.state.elo)?;
        }
        // The same command now starts another run, from this network and these games.
        LearnState { spent: Duration::ZERO, ..run.state }.save(&run.folder, self.variant)?;
        ensure!(
            run.best.is_some(),
            "no network has beaten the hand-written evaluation yet; run the same command again to go on"
        );
        Ok(writeln!(out, "{} is ready for the option EvalFile", self.output.display())?)
    }

    fn first_network(&self) -> Result<Option<Weights>> {
        let has_output = self.output.metadata().is_ok_and(|file| file.len() > 0);
        let Some(path) = has_output.then_some(&self.output).or(self.from.as_ref()) else {
            return Ok(Weights::embedded(self.variant.board()));
        };
        let weights = Weights::load(path).map_err(|error| anyhow::anyhow!("{} {error}", path.display()))?;
        let (name, other) = (path.display(), weights.variant);
        ensure!(
            other.board() == self.variant.board(),
            "{name} is for the rules of {other}, which are not those of {}",
            self.variant
        );
        Ok(Some(weights))
    }

    fn check_games(&self, path: &Path) -> Result<()> {
        let found = GameReader::open(path)?.header.variant;
        ensure!(found.board() == self.variant.board(), "its games are by the rules of {found}");
        Ok(())
    }
}

/// None when the time is up. A last generation that would be short is joined to the one before it.
fn generation_length(spent: Duration, time: Duration) -> Option<Duration> {
    let (least, most) = GENERATION_SECONDS;
    let left = time.saturating_sub(spent).as_secs_f64();
    let usual = (GROWTH * spent.as_secs_f64()).max(FIRST_SHARE * time.as_secs_f64()).clamp(least, most);
    (spent.is_zero() || left >= usual / 4.0)
        .then(|| Duration::from_secs_f64(if left < 1.7 * usual { left } else { usual }))
}

fn networks_of(weights: Option<&Weights>) -> Networks {
    weights.map_or(Networks::Handcrafted, |weights| Networks::With(Arc::new(Network::new(weights))))
}

impl Run<'_> {
    /// Says how it went.
    fn generation(&mut self, length: Duration) -> Result<String> {
        let started = Instant::now();
        let seed = fastrand::Rng::with_seed(self.learning.seed ^ u64::from(self.state.generation) << 32).u64(..);
        self.play(seed, started + length.mul_f64(PLAYING_SHARE))?;
        let (candidate, positions) = self.train(seed, length.mul_f64(TRAINING_SHARE))?;
        let Some(candidate) = candidate else { return Ok("too few games to learn from yet".to_owned()) };
        let pairs = self.play_match(&candidate, !seed, started + length);
        // One win, draw and loss more keep a clean sweep on the scale.
        let padded = [pairs[0] + 1, pairs[1], pairs[2] + 1, pairs[3], pairs[4] + 1];
        let estimate = Sample(&padded).estimate().expect("it has results");
        let is_kept = estimate.elo > 0.0;
        if is_kept {
            (self.best, self.state.elo) = (Some(candidate), self.state.elo + estimate.elo);
        }
        let fate = if is_kept { "kept" } else { "dropped" };
        Ok(format!("{positions} positions, {:+.0} +/- {:.0} Elo, {fate}", estimate.elo, estimate.margin()))
    }

    /// A file has the games of one network, so a run that was killed adds to the same one.
    fn play(&self, seed: u64, deadline: Instant) -> Result<()> {
        let &Learning { variant, nodes, threads, .. } = self.learning;
        let checksum = self.best.as_ref().map_or(0, Weights::checksum);
        let output =
            self.folder.join(format!("{}-{:08x}.games", self.state.generation, checksum ^ nodes ^ seed as u32));
        let networks = networks_of(self.best.as_ref());
        let datagen = Datagen {
            output,
            games: u64::MAX,
            seed,
            nodes,
            shard: 0,
            shards: 1,
            threads,
            variant,
            networks,
            deadline: Some(deadline),
        };
        datagen.run(Claims::new(None::<&Path>)?, &mut io::sink())
    }

    fn latest_games(&self) -> Result<Vec<PathBuf>> {
        let is_recent = |path: &PathBuf| {
            let generation = path
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix(".games")?.split_once('-')?.0.parse::<u32>().ok());
            generation.is_some_and(|generation| generation.saturating_add(WINDOW) > self.state.generation)
        };
        let mut paths = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(is_recent);
        paths.sort();
        Ok([paths, self.learning.games.clone()].concat())
    }

    /// A network, with the number of positions that it learnt from.
    fn train(&mut self, seed: u64, time: Duration) -> Result<(Option<Weights>, usize)> {
        // The hand-written scores are poor, so at first the results count too.
        let (start, learning_rate, result_weight) = match &self.best {
            None => (Start::Random { hidden: self.learning.hidden }, 0.005, 0.2),
            Some(best) => (Start::From(best.clone()), 0.003, 0.0),
        };
        let blend = Blend { lambda: 0.75, result_weight };
        let dataset = Dataset::load(&self.latest_games()?, blend)?;
        let positions = sample_count(&dataset.training);
        if positions == 0 {
            return Ok((None, 0));
        }
        let epochs = (time.as_secs_f64() * self.samples_a_second / positions as f64).clamp(EPOCHS.0, EPOCHS.1) as u32;
        let started = Instant::now();
        let weights = Recipe { start, epochs, learning_rate, blend, seed }.fit(&self.pool, &dataset)?;
        self.samples_a_second = f64::from(epochs) * positions as f64 / started.elapsed().as_secs_f64();
        Ok((Some(weights), positions))
    }

    /// How many pairs of games gave the candidate 0, 1, 2, 3 and 4 half points.
    fn play_match(&self, candidate: &Weights, seed: u64, deadline: Instant) -> [u64; 5] {
        let networks = [Some(candidate), self.best.as_ref()].map(networks_of);
        let new_pair =
            |_| networks.clone().map(|networks| SelfPlayer::new(self.learning.variant, networks, MATCH_NODES));
        let mut players = Vec::from_iter((0..self.pool.threads()).map(new_pair));
        let numbers =
            (0..*MATCH_PAIRS.end()).take_while(|number| number < MATCH_PAIRS.start() || Instant::now() < deadline);
        let mut pairs = [0; 5];
        let play = |[new, old]: &mut [SelfPlayer; 2], number| new.pair_against(old, seed, number);
        let Ok(()) = self.pool.stream(&mut players, numbers, play, |half_points| {
            pairs[half_points] += 1;
            Ok::<(), std::convert::Infallible>(())
        });
        pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_grow_and_use_all_the_time() {
        for seconds in [1, 60, 900, 86_400] {
            let (time, mut lengths) = (Duration::from_secs(seconds), Vec::<Duration>::new());
            while let Some(length) = generation_length(lengths.iter().sum(), time) {
                lengths.push(length);
            }
            assert!(lengths.iter().sum::<Duration>().abs_diff(time) < Duration::from_millis(1), "{lengths:?}");
            assert!(lengths[..lengths.len() - 1].is_sorted() && (seconds < 60 || lengths.len() > 5), "{lengths:?}");
        }
    }
}
