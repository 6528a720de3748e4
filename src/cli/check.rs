//! The `check` command.

use std::path::PathBuf;
use std::process::ExitCode;

use super::variants::VariantPath;
use crate::tools::proofs;

/// Verify a certificate of `solve`, by the rules and the endgame tables alone
#[derive(clap::Args)]
pub struct CheckArgs {
    /// The certificate, or the folder of a split proof
    file: PathBuf,
    /// The folder of the tables [default: $PENTACHESS_TABLES, or the platform's data folder]
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
    /// If it passes, print its strategies: a FEN, a tab and a move on each line
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    variant_path: VariantPath,
}

pub fn run(args: CheckArgs) -> anyhow::Result<ExitCode> {
    args.variant_path.choose(None)?;
    proofs::check(&args.file, &super::tables_in(args.path.as_deref())?, args.list).map(|()| ExitCode::SUCCESS)
}
