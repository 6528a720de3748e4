//! The `datagen` command.

use std::io;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;

use super::variants::VariantPath;
use super::{network_for, threads_or_all_cores};
use crate::chess::Variant;
use crate::engine::eval::Networks;
use crate::tools::Shard;
use crate::tools::files::Claims;
use crate::tools::train::Datagen;

/// Play games against itself, to train a network on
///
/// Run the same command again to carry on after a kill, or with more --games to add to the file.
#[derive(clap::Args)]
pub struct Args {
    /// The file of games
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// A name from `pentachess variants`; hpmini gives gardner's games, which serve both
    #[arg(long, value_name = "NAME", default_value = "gardner")]
    variant: String,
    #[command(flatten)]
    variant_path: VariantPath,
    /// How many games to play, in all shards together
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The nodes after which a move's search starts no new iteration
    #[arg(long, value_name = "N", default_value_t = 2000)]
    nodes: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only share I of N, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Play with this network instead of the embedded one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play with the hand-written evaluation, to start from nothing
    #[arg(long, conflicts_with = "network")]
    hand_written: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let claims = Claims::new(&args.network)?;
    let variant = Some(args.variant_path.variant(&args.variant)?)
        .filter(|&variant| variant != Variant::HpMini)
        .unwrap_or(Variant::Gardner);
    let networks = match &args.network {
        Some(path) => network_for(variant, path)?,
        None if args.hand_written => Networks::Handcrafted,
        None => Networks::Embedded,
    };
    let Args { output, games, nodes, seed, shard: Shard { number: share, count: shards }, threads, .. } = args;
    let threads = threads_or_all_cores(threads);
    Datagen { output, games, seed, nodes, shard: share - 1, shards, threads, variant, networks, deadline: None }
        .run(claims, &mut io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
