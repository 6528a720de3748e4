//! The command line: arguments to calls.

mod analyse;
mod bench;
mod check;
mod check_engine;
mod collection;
mod datagen;
mod engine;
mod interrupt;
mod learn;
mod matches;
mod openings;
mod other_engine;
mod play;
mod puzzles;
mod rate;
mod report;
mod solve;
mod tables;
mod train;
mod variants;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use clap::{Parser, Subcommand};

use crate::chess::Variant;
use crate::engine::eval::nnue::Weights;
use crate::engine::eval::{Network, Networks};
use crate::tablebase::Tablebases;
use crate::tools::{print_error, printable};

/// A chess engine for the 5x5 board. With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Set RUST_LOG=debug to log to standard error.")]
struct CommandLine {
    /// A name from `pentachess variants` [default: hpmini, or chess for a position that is plainly from it]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: variants::VariantPath,
    #[command(subcommand)]
    command: Option<Action>,
}

// Each command's help is the documentation of its arguments' type.
#[derive(Subcommand)]
enum Action {
    Play(play::PlayArgs),
    Match(matches::MatchArgs),
    Report(report::ReportArgs),
    CheckEngine(check_engine::CheckEngineArgs),
    Rate(rate::RateArgs),
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseArgs),
    Openings(openings::OpeningsArgs),
    Puzzles(puzzles::PuzzlesArgs),
    Tables(tables::TablesArgs),
    Solve(solve::SolveArgs),
    Check(check::CheckArgs),
    Learn(learn::Args),
    Datagen(datagen::Args),
    Train(train::Args),
    Bench(bench::BenchArgs),
    Variants(variants::VariantsArgs),
}

/// Runs the `pentachess` program with the arguments of this process. It is the one public item that
/// prints, with [`run_with_arguments`].
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     pentachess::run_command_line()
/// }
/// ```
pub fn run_command_line() -> ExitCode {
    run_with_arguments(std::env::args_os())
}

/// Runs the `pentachess` program with these arguments, of which the first is its name.
pub fn run_with_arguments(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    // A program that embeds this one may have a logger already.
    let _ = env_logger::Builder::from_default_env()
        .format(|out, record| {
            let time = chrono::Utc::now().format("%FT%TZ");
            writeln!(out, "[{time} {:5} {}] {}", record.level(), record.target(), printable(record.args()))
        })
        .try_init();
    CommandLine::try_parse_from(arguments)
        .map_err(anyhow::Error::from)
        .and_then(run)
        .unwrap_or_else(|error| explain(&error))
}

/// Tells the user what went wrong, and gives the exit code for it.
fn explain(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        ExitCode::from(usage.exit_code() as u8)
    } else if is_closed_output(error) {
        ExitCode::SUCCESS
    } else {
        print_error(format_args!("{error:#}"));
        ExitCode::FAILURE
    }
}

fn run(command_line: CommandLine) -> anyhow::Result<ExitCode> {
    match command_line.command {
        None => engine::run(command_line.variant_path.choose(command_line.variant.as_deref())?),
        Some(Action::Variants(args)) => variants::run(args),
        Some(Action::Learn(args)) => learn::run(args),
        Some(Action::Datagen(args)) => datagen::run(args),
        Some(Action::Train(args)) => train::run(args),
        Some(Action::Bench(args)) => bench::run(args),
        Some(Action::Play(args)) => play::run(args),
        Some(Action::Match(args)) => matches::run(args),
        Some(Action::Report(args)) => report::run(args),
        Some(Action::CheckEngine(args)) => check_engine::run(args),
        Some(Action::Rate(args)) => rate::run(args),
        Some(Action::Analyse(args)) => analyse::run(args),
        Some(Action::Openings(args)) => openings::run(args),
        Some(Action::Puzzles(args)) => puzzles::run(args),
        Some(Action::Solve(args)) => solve::run(args),
        Some(Action::Check(args)) => check::run(args),
        Some(Action::Tables(args)) => tables::run(args),
    }
}

fn threads_or_all_cores(asked: Option<impl Into<NonZeroUsize>>) -> usize {
    asked.map(Into::into).or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// The tables of a folder that was named, which must be one, or else those of the default folder.
fn tables_in(folder: Option<&Path>) -> anyhow::Result<Tablebases> {
    let Some(folder) = folder else { return Ok(Tablebases::installed()) };
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    Ok(Tablebases::with_folder(folder))
}

/// A reader that has seen enough, such as `head`, is no failure.
fn is_closed_output(error: &anyhow::Error) -> bool {
    error
        .chain()
        .any(|cause| cause.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe))
}

/// For a command whose output only tells of its work: to be cut off there is a failure.
fn unfinished(error: anyhow::Error) -> anyhow::Error {
    if is_closed_output(&error) { anyhow!("standard output was closed, so the work is unfinished") } else { error }
}

fn network_for(variant: Variant, path: &Path) -> anyhow::Result<Networks> {
    let weights = network_weights(path)?;
    let (name, other) = (path.display(), weights.variant);
    ensure!(
        other.board() == variant.board(),
        "{name} is for {} by the rules of {other}; give a --variant with that board and those rules",
        other.board()
    );
    Ok(Networks::With(Arc::new(Network::new(&weights))))
}

fn network_weights(path: &Path) -> anyhow::Result<Weights> {
    Weights::load(path).map_err(|error| anyhow!("{} {error}", path.display()))
}
