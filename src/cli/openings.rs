//! The `openings` command.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::chess::Variant;
use crate::engine::host::Pool;
use crate::tools::analysis::{BookRecipe, make_book};
use crate::tools::files::write_atomically;

const MAX_PLIES: u32 = 200;
const MAX_IMBALANCE: u32 = 10_000;

/// Write an EPD book of distinct, unbalanced openings for matches
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess openings --variant gardner --count 500 --output book.epd")]
pub struct Args {
    /// hpmini, gardner, losalamos or chess
    #[arg(long, value_name = "NAME", default_value_t)]
    variant: Variant,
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
    /// Threads to use; they do not change the book [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { variant, count, seed, plies, imbalance, nodes, threads, output } = args;
    let output = output.filter(|path| path != Path::new("-"));
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    if let Some(path) = &output {
        check_folder(path).with_context(|| cannot_write(path))?;
    }
    let recipe = BookRecipe { variant, count: count as usize, seed, plies, imbalance, nodes };
    let pool = Pool::start(super::threads_or_all_cores(threads.and_then(NonZeroU16::new)))?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} openings, {eta} left")?;
    let bar = ProgressBar::new(count.into()).with_style(style);
    let book = make_book(&recipe, &pool, |found| bar.set_position(found as u64));
    bar.finish_and_clear();

    let text: String = book.iter().map(|position| position.epd() + "\n").collect();
    match &output {
        Some(_) if book.is_empty() => {}
        Some(path) => write_atomically(path, text.as_bytes()).with_context(|| cannot_write(path))?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    ensure!(book.len() == recipe.count, "found only {} of {count} openings; widen --plies or --imbalance", book.len());
    Ok(ExitCode::SUCCESS)
}

/// Finds a mistyped path before the work is done.
fn check_folder(path: &Path) -> anyhow::Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        fs::metadata(folder)?;
    }
    Ok(())
}

fn parse_range<const LIMIT: u32>(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high && high <= LIMIT => Ok(low..=high),
        _ => Err(format!("give one whole number, or two as MIN-MAX with the smaller first, up to {LIMIT}")),
    }
}
