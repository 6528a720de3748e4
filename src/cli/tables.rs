//! The `tables` command.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::error::ErrorKind;

use super::variants::VariantPath;
use crate::chess::{Board, Variant};
use crate::engine::host::Pool;
use crate::tablebase::{Ending, Tablebases};
use crate::tools::files::{Access, Claims, FileKind};
use crate::tools::tables::{Thoroughness, generate, generate_built_in, probe, stats, verify};
use crate::tools::{Shard, printable};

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
    /// Whose rules the tables are for [default: hpmini, or for `probe` the usual ones of the FEN's board]
    #[arg(long, value_name = "NAME", global = true)]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
    #[command(subcommand)]
    action: TablesAction,
}

#[derive(clap::Subcommand)]
enum TablesAction {
    /// Build the tables that the folder lacks; after an interruption, run it again
    Generate {
        /// Build every ending of up to so many men [default: 5, or 4 on more than 30 squares]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..=6))]
        men: Option<u32>,
        /// Build only these endings, such as KRBKR, and those they turn into
        #[arg(conflicts_with = "men")]
        endings: Vec<String>,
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
        /// Check only these endings
        endings: Vec<String>,
    },
    /// List the value of every move in a position, best first
    Probe {
        /// The position, on any board
        #[arg(required = true)]
        fen: Vec<String>,
    },
    /// Print each ending's counts and longest mate with White to move, separated by tabs
    Stats {
        /// Count only these endings
        endings: Vec<String>,
    },
}

pub fn run(args: TablesArgs) -> anyhow::Result<ExitCode> {
    let pool = &Pool::start(super::threads_or_all_cores(args.threads))?;
    let folder = args.path.or_else(Tablebases::default_folder);
    let open = || folder.as_ref().map_or_else(Tablebases::built_in, Tablebases::with_folder);
    let choose = |names: &[String]| {
        let board = board_with_tables(args.variant_path.choose(args.variant.as_deref())?.1.unwrap_or_default())?;
        let endings = names.iter().map(|name| Ending::named(board, name).map_err(|error| usage(&error)));
        anyhow::Ok((board, endings.collect::<Result<Vec<_>, _>>()?))
    };
    match args.action {
        TablesAction::Generate { built_in: Some(path), .. } => {
            let mut output = Claims::new(None::<&str>)?.claim(&path, FileKind::BuiltInTables, Access::Replace)?;
            output.replace(&generate_built_in()?)?;
        }
        TablesAction::Generate { men, endings, shard, built_in: None } => {
            let (board, named) = choose(&endings)?;
            let (men, most) = (men.unwrap_or(if board.is_large() { 4 } else { 5 }), Ending::most_men(board));
            ensure!(men <= most, usage(&format_args!("a table on the {board} board has at most {most} men")));
            let wanted = if named.is_empty() { Ending::up_to(board, men) } else { named };
            let folder = folder.context("this system has no data folder; name one with --path")?;
            generate(&folder, board, &wanted, shard, pool)?;
        }
        TablesAction::Verify { quick, endings } => {
            let (board, named) = choose(&endings)?;
            verify(
                &open(),
                board,
                named,
                if quick { Thoroughness::Checksums } else { Thoroughness::Successors },
                pool,
            )?;
        }
        TablesAction::Probe { fen } => {
            let game = args.variant_path.game(args.variant.as_deref(), &fen.join(" "))?;
            board_with_tables(game.variant())?;
            probe(&open(), *game.position())?
        }
        TablesAction::Stats { endings } => {
            let (board, named) = choose(&endings)?;
            stats(&open(), board, named, pool)?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn usage(error: &dyn Display) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, printable(error) + "\n")
}

fn board_with_tables(variant: Variant) -> anyhow::Result<Board> {
    let is_timeless = variant.board().rules().ply_limit.is_none();
    ensure!(is_timeless, "there are no tables for {variant}, whose results depend on its limit of plies");
    Ok(variant.board())
}
