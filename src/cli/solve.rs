//! The `solve` command.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use super::interrupt::CtrlC;
use super::variants::VariantPath;
use crate::engine::host::Host;
use crate::tools::proofs::Solving;

/// Prove a 5x5 position won, drawn or lost for the side to move, and print a line of JSON
///
/// With --output, an unfinished run saves its work beside that file, and the same command goes on from there.
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess solve '3k1/p1p2/P1P2/3K1/2B2 b' -o draw.proof")]
pub struct SolveArgs {
    /// The position
    #[arg(required = true)]
    fen: Vec<String>,
    /// A 5x5 variant with Gardner's rules [default: hpmini, but for gardner's start]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
    /// The folder of the tables [default: $PENTACHESS_TABLES, or the platform's data folder]
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
    /// Give up after so long [default: never]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// About the most memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,
    /// Write the certificate to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("it must be a number of seconds, from 0 up")
}

pub fn run(args: SolveArgs) -> anyhow::Result<ExitCode> {
    let fen = args.fen.join(" ");
    let game = args.variant_path.game(args.variant.as_deref(), &fen)?;
    let solving = Solving {
        game,
        tables: super::tables_in(args.path.as_deref())?,
        time: args.seconds,
        threads: super::threads_or_all_cores(args.threads),
        megabytes: args.memory,
        output: args.output,
    };
    let host = Arc::new(CtrlC::catch()?);
    solving.run(host.clone())?;
    Ok(if host.is_interrupted() { CtrlC::STATUS.into() } else { ExitCode::SUCCESS })
}
