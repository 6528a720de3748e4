//! The `bench` command.

use std::io::{self, Write};
use std::process::ExitCode;

use super::variants::VariantPath;
use crate::engine::player::Progress;
use crate::tools::bench;

/// Search a fixed set of positions, and print the nodes and the speed
#[derive(clap::Args)]
pub struct BenchArgs {
    /// Search positions of this variant instead, from a few seeded random games
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
}

pub fn run(args: BenchArgs) -> anyhow::Result<ExitCode> {
    let mut stdout = io::stdout().lock();
    let mut total = Progress::default();
    for (fen, line) in bench::searches(args.variant_path.choose(args.variant.as_deref())?.1) {
        writeln!(stdout, "{fen}: depth {}, {}, {} nodes", line.depth, line.pv[0], line.progress.nodes)?;
        total.nodes += line.progress.nodes;
        total.time += line.progress.time;
    }
    writeln!(stdout, "{} nodes {} nps", total.nodes, total.nodes_per_second())?;
    Ok(ExitCode::SUCCESS)
}
