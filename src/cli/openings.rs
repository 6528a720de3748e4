//! The `openings` command.

use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;

use super::collection::{Destination, progress_bar};
use super::variants::VariantPath;
use crate::analysis::openings::{BookRecipe, make_book};
use crate::chess::Game;
use crate::chess::pgn::PgnGame;
use crate::engine::host::Pool;
use crate::tools::files::FileKind;

const MAX_PLIES: u32 = 200;
const MAX_IMBALANCE: u32 = 10_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum BookFormat {
    /// A position on each line
    Epd,
    /// The moves that lead to each position
    Pgn,
}

/// Write a book of distinct, unbalanced openings for matches
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess openings --variant gardner --count 500 --output book.epd")]
pub struct OpeningsArgs {
    /// A name from `pentachess variants`
    #[arg(long, value_name = "NAME", default_value = "hpmini")]
    variant: String,
    #[command(flatten)]
    variant_path: VariantPath,
    /// How many positions
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the same book
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Random plies from the start position
    #[arg(long, value_name = "MIN-MAX", default_value = "4-9", value_parser = parse_range::<MAX_PLIES>)]
    plies: RangeInclusive<u32>,
    /// Centipawns by which one side is ahead
    #[arg(long, value_name = "MIN-MAX", default_value = "30-90", value_parser = parse_range::<MAX_IMBALANCE>)]
    imbalance: RangeInclusive<u32>,
    /// Nodes of the search that judges a position
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Keep only positions from which ten times --nodes beats --nodes over a pair of games
    #[arg(long)]
    sharp: bool,
    /// Threads to use; they do not change the book [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = BookFormat::Epd)]
    format: BookFormat,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: OpeningsArgs) -> anyhow::Result<ExitCode> {
    let OpeningsArgs { variant, variant_path, count, seed, plies, imbalance, nodes, sharp, threads, format, output } =
        args;
    let variant = variant_path.variant(&variant)?;
    let (kind, write): (_, fn(Game) -> String) = match format {
        BookFormat::Epd => (FileKind::Epd, epd_line),
        BookFormat::Pgn => (FileKind::Pgn, |opening| PgnGame::new(opening).to_string()),
    };
    let destination = Destination::claim(output, kind, None)?;
    let recipe = BookRecipe { variant, count: count as usize, seed, plies, imbalance, nodes, sharp };
    let pool = Pool::start(super::threads_or_all_cores(threads.and_then(NonZeroU16::new)))?;
    let bar = progress_bar("openings", Some(recipe.count))?;
    let book = make_book(&recipe, &pool, |found| bar.set_position(found as u64));
    bar.finish_and_clear();
    let found = book.len();
    let shortfall =
        (found < recipe.count).then(|| format!("found only {found} of {count} openings; widen --plies or --imbalance"));
    destination.deliver(&String::from_iter(book.into_iter().map(write)), shortfall)
}

/// Where a game's length is limited, the move number is part of the position.
fn epd_line(opening: Game) -> String {
    let position = opening.position();
    let number = position.plies_before_limit().map(|_| format!(" fmvn {};", position.fullmove_number()));
    format!("{}{}\n", position.epd(), number.unwrap_or_default())
}

fn parse_range<const LIMIT: u32>(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high && high <= LIMIT => Ok(low..=high),
        _ => Err(format!("give one whole number, or two as MIN-MAX with the smaller first, up to {LIMIT}")),
    }
}
