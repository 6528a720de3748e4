//! The `learn` command.

use std::io;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::train::parse_hidden;
use super::variants::VariantPath;
use super::{network_weights, threads_or_all_cores, unfinished};
use crate::tools::files::Claims;
use crate::tools::train::{Learning, Origin};

const MOST_MINUTES: f64 = 1e6;

/// Learn a variant by self-play, and write a network for the option EvalFile
///
/// Run the same command again to carry on after a kill, or to learn for longer.
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess learn --variant 5x6chess --minutes 15 -o 5x6.pcnn")]
pub struct Args {
    /// A name from `pentachess variants`
    #[arg(long, value_name = "NAME")]
    variant: String,
    #[command(flatten)]
    variant_path: VariantPath,
    /// How long to learn
    #[arg(long, value_name = "N", default_value = "15", value_parser = parse_minutes)]
    minutes: Duration,
    /// The network to write, or to go on from. The games are kept in the folder FILE.learn
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Start from this network, if the output is not there yet [default: the built-in one for the board's shape]
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Start from the hand-written evaluation and random weights, if the output is not there yet
    #[arg(long, conflicts_with = "from")]
    hand_written: bool,
    /// Learn from these files of `datagen` too, such as the shards of other machines
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// The size of the hidden layer: a multiple of 32, up to 1024 [default: 256, or that of the network to start from]
    #[arg(long, value_name = "N", value_parser = parse_hidden)]
    hidden: Option<usize>,
    /// The nodes after which a move's search starts no new iteration [default: from 25 up, by the time at hand]
    #[arg(long, value_name = "N")]
    nodes: Option<u32>,
    /// Chooses the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
}

fn parse_minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.parse().ok().filter(|&minutes: &f64| minutes > 0.0 && minutes <= MOST_MINUTES);
    minutes
        .map(|minutes| Duration::from_secs_f64(60.0 * minutes))
        .ok_or(format!("it must be above 0, and at most {MOST_MINUTES}"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { variant, variant_path, minutes, output, from, hand_written, games, hidden, nodes, seed, threads } = args;
    let (variant, threads) = (variant_path.variant(&variant)?, threads_or_all_cores(threads));
    let claims = Claims::new(games.iter().chain(&from))?;
    let origin = match from {
        Some(path) => Origin::Network(network_weights(&path)?),
        None if hand_written => Origin::HandWritten,
        None => Origin::BuiltIn,
    };
    let learning = Learning { variant, time: minutes, output, origin, games, hidden, nodes, seed, threads };
    learning.run(claims, &mut io::stdout()).map_err(unfinished)?;
    Ok(ExitCode::SUCCESS)
}
