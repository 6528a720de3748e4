//! The `solve` command.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use super::interrupt::CtrlC;
use super::variants::VariantPath;
use crate::chess::Game;
use crate::engine::host::Host;
use crate::proof::solver::Job;
use crate::tools::proofs::{Solving, game_of_split};

/// Prove a position of up to 25 squares won, drawn or lost for the side to move, and print a line of JSON
///
/// With --output, an unfinished run saves its work beside that file, and the same command goes on from there.
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess solve '3k1/p1p2/P1P2/3K1/2B2 b' -o draw.proof")]
pub struct SolveArgs {
    /// The position [default: the start position of --variant]
    #[arg(required_unless_present_any = ["variant", "job"])]
    fen: Vec<String>,
    /// Whose rules it stands under [default: the usual ones of its board]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
    /// The folder of the tables [default: $PENTACHESS_TABLES, or the platform's data folder]
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
    /// Let this network from `learn` guide the search
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Give up after so long [default: never]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// [default: all cores, or 1 for a job]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// About the most memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,
    /// Write the certificate to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Split the proof over this folder, and print the jobs that are still to be done, one on each line
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    split: Option<PathBuf>,
    /// In how many positions the top of a split proof chooses the move; more give more and smaller jobs
    #[arg(long, value_name = "N", default_value_t = 20, requires = "split", conflicts_with = "job")]
    top: usize,
    /// Do a job that --split printed
    #[arg(long, value_name = "LINE", requires = "split", conflicts_with_all = ["fen", "variant"])]
    job: Option<String>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("it must be a number of seconds, from 0 up")
}

pub fn run(args: SolveArgs) -> anyhow::Result<ExitCode> {
    let (game, job) = match args.split.as_deref().zip(args.job.as_deref()) {
        Some((folder, line)) => {
            let variant = game_of_split(folder)?.variant();
            let job = Job::parse(variant, line).map_err(anyhow::Error::msg)?;
            (Game::from_position(variant, job.position), Some(job))
        }
        None if args.fen.is_empty() => (Game::new(args.variant_path.variant(&args.variant.unwrap_or_default())?), None),
        None => (args.variant_path.game(args.variant.as_deref(), &args.fen.join(" "))?, None),
    };
    let host = Arc::new(CtrlC::catch()?);
    let solving = Solving {
        networks: args.network.map(|path| super::network_for(game.variant(), &path)).transpose()?.unwrap_or_default(),
        game,
        tables: super::tables_in(args.path.as_deref())?,
        time: args.seconds,
        threads: super::threads_or_all_cores(args.threads.or(job.and(NonZeroU16::new(1)))),
        megabytes: args.memory,
        host: host.clone(),
    };
    match (args.split.as_deref(), job) {
        (Some(folder), Some(job)) => solving.run_job(folder, job)?,
        (Some(folder), None) => solving.run_top(folder, args.top)?,
        (None, _) => solving.run(args.output.as_deref())?,
    }
    Ok(if host.is_interrupted() { CtrlC::STATUS.into() } else { ExitCode::SUCCESS })
}
