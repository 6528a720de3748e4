//! The `puzzles` command.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::collection::{Destination, progress_bar};
use super::variants::VariantPath;
use crate::chess::pgn::{PgnReader, ReadError};
use crate::engine::host::Pool;
use crate::tools::analysis::{PuzzleRecipe, puzzle_epd};
use crate::tools::files::{FileKind, Warnings};
use crate::tools::print_error;

const DEFAULT_COUNT: u32 = 100;
const MAX_COUNT: u32 = 1_000_000;

/// Write puzzles as EPD, easiest first: positions in which exactly one move wins or saves the game
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess puzzles --variant gardner --count 50 --output puzzles.epd")]
pub struct PuzzlesArgs {
    /// Look for them in this PGN or these positions, or in standard input for - [default: in self-play]
    file: Option<PathBuf>,
    /// A name from `pentachess variants`; for a file, the variant where it leaves that open [default: hpmini]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
    /// How many puzzles [default: 100, or all that a file has]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_COUNT)))]
    count: Option<u32>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Nodes of the search that confirms a puzzle
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// Threads to use; they do not change the puzzles [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: PuzzlesArgs) -> anyhow::Result<ExitCode> {
    let PuzzlesArgs { file, variant, variant_path, count, seed, nodes, threads, output } = args;
    let (variants, variant) = variant_path.choose(variant.as_deref())?;
    let destination = Destination::claim(output, FileKind::Epd, file.as_deref())?;
    let pool = Pool::start(super::threads_or_all_cores(threads.and_then(NonZeroU16::new)))?;
    let count = count.unwrap_or(if file.is_some() { MAX_COUNT } else { DEFAULT_COUNT }) as usize;
    let recipe = PuzzleRecipe { count, nodes };
    let bar = progress_bar("puzzles", file.is_none().then_some(count))?;
    let progress = |found| bar.set_position(found as u64);
    let mut unread = 0;
    let puzzles = match &file {
        None => recipe.by_self_play(variant.unwrap_or_default(), seed, &pool, progress),
        Some(path) => {
            let name = path.display().to_string();
            let records =
                PgnReader::open(path, variant).with_context(|| format!("cannot read {name}"))?.with_variants(variants);
            let mut warnings = Warnings::about(&name);
            let games = records.filter_map(|record| match record {
                Ok(record) => {
                    if !record.warnings().is_empty() {
                        bar.suspend(|| warnings.show(&record));
                    }
                    Some(record.into_game())
                }
                Err(error) => {
                    let comma = if matches!(error, ReadError::Bad { .. }) { "," } else { ":" };
                    bar.suspend(|| print_error(format_args!("{name}{comma} {error}")));
                    unread += 1;
                    None
                }
            });
            recipe.among_games(games, &pool, progress)
        }
    };
    bar.finish_and_clear();
    let found = puzzles.len();
    ensure!(found > 0, "found no position in which exactly one move wins or saves the game");
    let shortfall = (file.is_none() && found < count).then(|| format!("found only {found} of {count} puzzles"));
    let text = String::from_iter((1..).zip(&puzzles).map(|(number, puzzle)| puzzle_epd(puzzle, number)));
    let status = destination.deliver(&text, shortfall)?;
    ensure!(unread == 0, "{unread} of the records could not be read; the puzzles are from the others");
    Ok(status)
}
