//! Learning a game from nothing but its rules. Each generation plays games, trains a network on the latest ones, and
//! keeps that network only if it wins a match against the last.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::HumanDuration;

use super::calibration::Calibration;
use super::datagen::Datagen;
use super::dataset::{Dataset, sample_count};
use super::game_file::{GameReader, StoredGame};
use super::learn_state::LearnState;
use super::self_play::SelfPlayer;
use super::targets::Blend;
use super::trainer::{Recipe, Start};
use crate::chess::Variant;
use crate::engine::eval::nnue::{Weights, has_built_in_network};
use crate::engine::eval::{Network, Networks};
use crate::engine::host::Pool;
use crate::tools::files::{Access, Claims, FileKind};
use crate::tools::tournament::Sample;

/// Many shallow games teach more than a few deep ones. So a longer generation puts only half of its growth into deeper
/// searches: these are the nodes for a generation of so many seconds of one thread.
const NODES_FOR_SECONDS: (f64, f64) = (25.0, 30.0);
const MOST_NODES: f64 = 400.0;
const MATCH_NODES: u32 = 500;
const MATCH_PAIRS: std::ops::RangeInclusive<u64> = 20..=5000;
/// From so many on, the games of a match say better than the shallow ones what a score is worth.
const GAMES_FOR_CALIBRATION: usize = 400;
/// A generation takes this share of the time that all before it have had, so each has more games than the last.
const GROWTH: f64 = 0.45;
/// The least share of the whole run for a generation. It takes more games to beat a network.
const LEAST_SHARE: f64 = 0.04;
const LEAST_SHARE_FROM_NETWORK: f64 = 0.15;
const GENERATION_SECONDS: (f64, f64) = (2.0, 900.0);
const PLAYING_SHARE: f64 = 0.76;
const TRAINING_SHARE: f64 = 0.13;
const LEAST_MATCH_SHARE: f64 = 0.06;
/// The generations whose games are trained on. Older ones come from much weaker play.
const WINDOW: u32 = 4;
const EPOCHS: (f64, f64) = (1.0, 4.0);
/// The learning rate for so many positions or more. With fewer, it would make a network forget more than it learns.
const RATE_FOR_POSITIONS: (f32, f32) = (0.003, 10e6);
const RATE_FROM_NOTHING: f32 = 0.005;
/// Samples a second on a thread, until the first generation has measured it.
const FIRST_TRAINING_RATE: f64 = 800_000.0;

/// Where a run starts, unless its output is there already.
pub enum Origin {
    BuiltIn,
    Network(Weights),
    HandWritten,
}

pub struct Learning {
    pub variant: Variant,
    pub time: Duration,
    pub output: PathBuf,
    pub origin: Origin,
    /// Files from `datagen`, which every generation trains on too.
    pub games: Vec<PathBuf>,
    pub hidden: Option<usize>,
    pub nodes: Option<u32>,
    pub seed: u64,
    pub threads: usize,
}

/// A run under way.
struct Run<'a> {
    learning: &'a Learning,
    pool: Pool,
    folder: PathBuf,
    state: LearnState,
    /// The one to beat. None for the hand-written evaluation.
    best: Option<Weights>,
    /// What the next training starts from.
    start: Start,
    samples_a_second: f64,
}

impl Learning {
    /// Writes the network whenever a better one is found, and a line about each generation to `out`.
    pub fn run(&self, mut claims: Claims, out: &mut impl Write) -> Result<()> {
        let started = Instant::now();
        let mut network = claims.claim(&self.output, FileKind::Network, Access::Replace)?;
        let (best, start) = self.first_networks()?;
        start.check(self.variant.board())?;
        self.games.iter().try_for_each(|path| {
            self.check_games(path).with_context(|| format!("cannot learn from {}", path.display()))
        })?;
        let folder = self.output.with_added_extension("learn");
        let state = LearnState::open(&folder, self.variant)?;
        let (pool, samples_a_second) = (Pool::start(self.threads)?, FIRST_TRAINING_RATE * self.threads as f64);
        let mut run = Run { learning: self, pool, folder, state, best, start, samples_a_second };
        let spent_before = run.state.spent;
        if !spent_before.is_zero() {
            writeln!(
                out,
                "going on after {}, with generation {}",
                HumanDuration(spent_before),
                run.state.generation + 1
            )?;
        }
        let least_share = if run.best.is_some() { LEAST_SHARE_FROM_NETWORK } else { LEAST_SHARE };
        while let Some(length) = generation_length(&run.state, self.time, least_share) {
            let verdict = run.generation(length)?;
            run.best.iter().try_for_each(|best| network.replace(&best.to_bytes()))?;
            run.state.generation += 1;
            run.state.spent = spent_before + started.elapsed();
            run.state.save(&run.folder, self.variant)?;
            let (number, left) = (run.state.generation, HumanDuration(self.time.saturating_sub(run.state.spent)));
            writeln!(out, "generation {number}: {verdict}; about {:+.0} Elo in all; {left} left", run.state.elo)?;
        }
        // The same command now starts another run, from this network and these games.
        LearnState { spent: Duration::ZERO, earlier: run.state.earlier.saturating_add(run.state.spent), ..run.state }
            .save(&run.folder, self.variant)?;
        ensure!(
            run.best.is_some(),
            "no network has beaten the hand-written evaluation yet; run the same command again to go on"
        );
        Ok(writeln!(out, "{} is ready for the option EvalFile", self.output.display())?)
    }

    /// The first one to beat, and the weights to train. Those need only have the board's shape.
    fn first_networks(&self) -> Result<(Option<Weights>, Start)> {
        let (variant, board) = (self.variant, self.variant.board());
        let (network, plays) = match &self.origin {
            _ if self.output.metadata().is_ok_and(|file| file.len() > 0) => (Some(self.earlier_output()?), true),
            Origin::BuiltIn => (Weights::embedded(board), has_built_in_network(board)),
            Origin::Network(weights) => (Some(weights.clone()), true),
            Origin::HandWritten => (None, false),
        };
        let best = network.clone().filter(|_| plays).map(|weights| Weights { variant, ..weights });
        Ok((best, Start { network, hidden: self.hidden }))
    }

    fn earlier_output(&self) -> Result<Weights> {
        let name = self.output.display();
        let weights = Weights::load(&self.output).map_err(|error| anyhow!("{name} {error}"))?;
        let (found, wanted) = (weights.variant, self.variant);
        ensure!(found.board() == wanted.board(), "{name} is for the rules of {found}, which are not those of {wanted}");
        Ok(weights)
    }

    fn check_games(&self, path: &Path) -> Result<()> {
        let found = GameReader::open(path)?.header.variant;
        ensure!(found.board() == self.variant.board(), "its games are by the rules of {found}");
        Ok(())
    }
}

/// None when the time is up. A last generation that would be short is joined to the one before it.
fn generation_length(state: &LearnState, time: Duration, least_share: f64) -> Option<Duration> {
    let ((least, most), spent) = (GENERATION_SECONDS, state.spent);
    let left = time.saturating_sub(spent).as_secs_f64();
    let usual = (GROWTH * spent.saturating_add(state.earlier).as_secs_f64())
        .max(least_share * time.as_secs_f64())
        .clamp(least, most);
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
        self.play(seed, self.nodes_for(length), started + length.mul_f64(PLAYING_SHARE))?;
        let (candidate, positions) = self.train(seed, length.mul_f64(TRAINING_SHARE))?;
        let Some(mut candidate) = candidate else { return Ok("too few games to learn from yet".to_owned()) };
        // Training may have run late on a busy machine, and too short a match would decide by luck.
        let deadline = (started + length).max(Instant::now() + length.mul_f64(LEAST_MATCH_SHARE));
        let (pairs, games) = self.play_match(&candidate, !seed, deadline);
        if self.best.is_some() && games.len() >= GAMES_FOR_CALIBRATION {
            let scores = games.iter().flat_map(StoredGame::scores_and_results);
            Calibration::fit(self.learning.variant.board(), scores).apply_to(&mut candidate);
        }
        // One win, draw and loss more keep a clean sweep on the scale.
        let padded = [pairs[0] + 1, pairs[1], pairs[2] + 1, pairs[3], pairs[4] + 1];
        let estimate = Sample(&padded).estimate().expect("it has results");
        let is_kept = estimate.elo > 0.0;
        if is_kept {
            self.start.network = Some(candidate.clone());
            (self.best, self.state.elo) = (Some(candidate), self.state.elo + estimate.elo);
        }
        let fate = if is_kept { "kept" } else { "dropped" };
        Ok(format!("{positions} positions, {:+.0} +/- {:.0} Elo, {fate}", estimate.elo, estimate.margin()))
    }

    fn nodes_for(&self, length: Duration) -> u32 {
        let ((least, seconds), threads) = (NODES_FOR_SECONDS, self.learning.threads as f64);
        let nodes = (least * (length.as_secs_f64() * threads / seconds).sqrt()).clamp(least, MOST_NODES);
        // A round number comes out the same when the generation is begun again.
        self.learning.nodes.unwrap_or((nodes as u32).next_multiple_of(5))
    }

    /// A file has the games of one network, so a run that was killed adds to the same one.
    fn play(&self, seed: u64, nodes: u32, deadline: Instant) -> Result<()> {
        let &Learning { variant, threads, .. } = self.learning;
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
        // The hand-written scores are on another scale than a network's.
        paths
            .retain(|path| self.best.is_none() || !GameReader::open(path).is_ok_and(|games| games.header.network == 0));
        paths.sort();
        Ok([paths, self.learning.games.clone()].concat())
    }

    /// A network, with the number of positions that it learnt from.
    fn train(&mut self, seed: u64, time: Duration) -> Result<(Option<Weights>, usize)> {
        // The hand-written scores are poor, so at first the results count too.
        let blend = Blend { lambda: 0.75, result_weight: if self.best.is_none() { 0.2 } else { 0.0 } };
        let dataset = Dataset::load(&self.latest_games()?, blend)?;
        let positions = sample_count(&dataset.training);
        if positions == 0 {
            return Ok((None, 0));
        }
        let epochs = (time.as_secs_f64() * self.samples_a_second / positions as f64).clamp(EPOCHS.0, EPOCHS.1) as u32;
        let (rate, enough) = RATE_FOR_POSITIONS;
        let learning_rate =
            if self.best.is_none() { RATE_FROM_NOTHING } else { rate * (positions as f32 / enough).sqrt().min(1.0) };
        let started = Instant::now();
        let mut weights =
            Recipe { start: self.start.clone(), epochs, learning_rate, blend, seed }.fit(&self.pool, &dataset)?;
        self.samples_a_second = f64::from(epochs) * positions as f64 / started.elapsed().as_secs_f64();
        if let Some(best) = &self.best {
            // It keeps the centipawns of the games, until a match says what they are worth.
            (weights.scale, weights.wdl_model) = (dataset.calibration.unit.round() as u16, best.wdl_model);
        }
        Ok((Some(weights), positions))
    }

    /// How many pairs of games gave the candidate 0, 1, 2, 3 and 4 half points, and the games.
    fn play_match(&self, candidate: &Weights, seed: u64, deadline: Instant) -> ([u64; 5], Vec<StoredGame>) {
        let networks = [Some(candidate), self.best.as_ref()].map(networks_of);
        let new_pair =
            |_| networks.clone().map(|networks| SelfPlayer::new(self.learning.variant, networks, MATCH_NODES));
        let mut players = Vec::from_iter((0..self.pool.threads()).map(new_pair));
        let numbers =
            (0..*MATCH_PAIRS.end()).take_while(|number| number < MATCH_PAIRS.start() || Instant::now() < deadline);
        let (mut pairs, mut games) = ([0; 5], Vec::new());
        let play = |[new, old]: &mut [SelfPlayer; 2], number| new.pair_against(old, seed, number);
        let Ok(()) = self.pool.stream(&mut players, numbers, play, |(half_points, pair)| {
            games.extend(pair);
            pairs[half_points] += 1;
            Ok::<(), std::convert::Infallible>(())
        });
        (pairs, games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_grow_and_use_all_the_time() {
        for seconds in [1, 60, 900, 86_400] {
            let (time, mut lengths) = (Duration::from_secs(seconds), Vec::<Duration>::new());
            while let Some(length) = generation_length(
                &LearnState { spent: lengths.iter().sum(), ..LearnState::default() },
                time,
                LEAST_SHARE,
            ) {
                lengths.push(length);
            }
            assert!(lengths.iter().sum::<Duration>().abs_diff(time) < Duration::from_millis(1), "{lengths:?}");
            assert!(lengths[..lengths.len() - 1].is_sorted() && (seconds < 60 || lengths.len() > 5), "{lengths:?}");
        }
    }
}
