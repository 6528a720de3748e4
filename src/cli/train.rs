//! The `train` command.

use std::io;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::variants::VariantPath;
use super::{network_weights, threads_or_all_cores, unfinished};
use crate::engine::eval::nnue::{BLOCK, MAX_HIDDEN};
use crate::tools::files::Claims;
use crate::tools::train::{Blend, Recipe, Start, Training};

/// Train a network on games from `datagen`, for their rules and the option EvalFile
#[derive(clap::Args)]
pub struct Args {
    /// Files of games
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// The network to write. FILE.checkpoint is written beside it
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The size of each side's hidden layer: a multiple of 32, up to 1024 [default: 256, or that of --from]
    #[arg(long, value_name = "N", value_parser = parse_hidden)]
    hidden: Option<usize>,
    /// Start from this network's weights instead of random ones
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, which then falls
    #[arg(long, value_name = "X", default_value_t = 0.007)]
    learning_rate: f32,
    /// The share of a position's target that comes from the scores after its own, from 0 to 1
    #[arg(long, value_name = "X", default_value_t = 0.8)]
    hindsight: f32,
    /// The share of the target that then goes to the game's result, from 0 to 1
    #[arg(long, value_name = "X", default_value_t = 0.0)]
    result_weight: f32,
    /// The same seed, games and threads give the same network
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Go on from the checkpoint of a run with the same games and flags
    #[arg(long)]
    resume: bool,
    // Files of games carry their own rules.
    #[command(flatten)]
    variant_path: VariantPath,
}

pub fn parse_hidden(text: &str) -> Result<usize, String> {
    let size = text.parse().ok().filter(|size: &usize| (1..=MAX_HIDDEN).contains(size) && size.is_multiple_of(BLOCK));
    size.ok_or(format!("--hidden must be a multiple of {BLOCK}, up to {MAX_HIDDEN}"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args {
        games,
        output,
        hidden,
        from,
        epochs,
        learning_rate,
        hindsight,
        result_weight,
        seed,
        threads,
        resume,
        variant_path,
    } = args;
    variant_path.choose(None)?;
    ensure!(learning_rate > 0.0 && learning_rate <= 1.0, "--learning-rate must be above 0 and at most 1");
    ensure!((0.0..=1.0).contains(&result_weight), "--result-weight must be from 0 to 1");
    ensure!((0.0..=1.0).contains(&hindsight), "--hindsight must be from 0 to 1");
    let claims = Claims::new(games.iter().chain(&from))?;
    let start = Start { network: from.as_deref().map(network_weights).transpose()?, hidden };
    let recipe = Recipe { start, epochs, learning_rate, blend: Blend { lambda: hindsight, result_weight }, seed };
    let training = Training { games, output, recipe, threads: threads_or_all_cores(threads), resume };
    training.run(claims, &mut io::stdout()).map_err(unfinished)?;
    Ok(ExitCode::SUCCESS)
}
