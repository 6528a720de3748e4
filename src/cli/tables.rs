//! The `tables` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::variants::VariantPath;
use crate::chess::Board;
use crate::engine::host::Pool;
use crate::tablebase::{Ending, Tablebases};
use crate::tools::Shard;
use crate::tools::files::{Access, Claims, FileKind};
use crate::tools::tables::{Thoroughness, generate, generate_built_in, probe, stats, verify};

/// Generate, check and look up endgame tables
#[derive(clap::Args)]
#[command(mut_arg("variant_path", |flag| flag.global(true)))]
pub struct TablesArgs {
    /// The folder of the tables [default: $PENTACHESS_TABLES, or the platform's data folder]
    #[arg(long, value_name = "FOLDER", global = true)]
    path: Option<PathBuf>,
    /// How many endings to work on at once [default: one for each core]
    #[arg(long, value_name = "N", global = true)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    variant_path: VariantPath,
    #[command(subcommand)]
    action: TablesAction,
}

#[derive(clap::Subcommand)]
enum TablesAction {
    /// Build the 5x5 tables that the folder lacks; after an interruption, run it again
    Generate {
        /// Build every ending of up to so many men; those of up to four are built in
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(3..=6))]
        men: u32,
        /// Build only these endings, such as KRBKR, and those they turn into
        #[arg(conflicts_with = "men")]
        endings: Vec<Ending>,
        /// Build only share I of N, beside other runs that use the same folder
        #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
        shard: Shard,
        /// Instead, write the data that the program embeds to this file
        #[arg(long, value_name = "FILE", conflicts_with_all = ["men", "endings", "shard"])]
        built_in: Option<PathBuf>,
    },
    /// Check every file's checksums, and every entry against the positions after its moves
    Verify {
        /// Check only the checksums
        #[arg(long)]
        quick: bool,
        /// Check only these 5x5 endings
        endings: Vec<Ending>,
    },
    /// List the value of every move in a position, best first
    Probe {
        /// The position, on any board
        #[arg(required = true)]
        fen: Vec<String>,
        /// Whose rules it stands under [default: the usual ones of its board]
        #[arg(long, value_name = "NAME")]
        variant: Option<String>,
    },
    /// Print each ending's counts and longest mate with White to move, separated by tabs
    Stats {
        /// Count the endings on this variant's board
        #[arg(long, value_name = "NAME", default_value = "hpmini", conflicts_with = "endings")]
        variant: String,
        /// Count only these 5x5 endings
        endings: Vec<Ending>,
    },
}

pub fn run(args: TablesArgs) -> anyhow::Result<ExitCode> {
    let pool = &Pool::start(super::threads_or_all_cores(args.threads))?;
    let folder = args.path.or_else(Tablebases::default_folder);
    let open = || folder.as_ref().map_or_else(Tablebases::built_in, Tablebases::with_folder);
    match args.action {
        TablesAction::Generate { built_in: Some(path), .. } => {
            let mut output = Claims::new(None::<&str>)?.claim(&path, FileKind::BuiltInTables, Access::Replace)?;
            output.replace(&generate_built_in()?)?;
        }
        TablesAction::Generate { men, endings, shard, built_in: None } => {
            let wanted = if endings.is_empty() { Ending::up_to(Board::Five, men) } else { endings };
            generate(&folder.context("this system has no data folder; name one with --path")?, &wanted, shard, pool)?;
        }
        TablesAction::Verify { quick, endings } => {
            verify(&open(), endings, if quick { Thoroughness::Checksums } else { Thoroughness::Successors }, pool)?;
        }
        TablesAction::Probe { fen, variant } => {
            probe(&open(), *args.variant_path.game(variant.as_deref(), &fen.join(" "))?.position())?
        }
        TablesAction::Stats { variant, endings } => {
            stats(&open(), args.variant_path.variant(&variant)?.board(), endings, pool)?
        }
    }
    Ok(ExitCode::SUCCESS)
}
