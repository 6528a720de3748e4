//! The command line: arguments to calls.

mod analyse;
mod bench;
mod datagen;
mod matches;
mod openings;
mod play;
mod report;
mod tables;
mod train;

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use clap::{Parser, Subcommand};

use crate::chess::Variant;
use crate::eval::network::Weights;
use crate::uci;

/// A chess engine for the 5x5 board. With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Set RUST_LOG=debug to log to standard error.")]
struct CommandLine {
    /// The variant to start in: hpmini, gardner, losalamos or chess
    #[arg(long, value_name = "NAME", default_value_t)]
    variant: Variant,
    #[command(subcommand)]
    command: Option<Command>,
}

// Each command's help is the documentation of its `Args`.
#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Match(matches::Args),
    Report(report::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Openings(openings::Args),
    Tables(tables::Args),
    Datagen(datagen::Args),
    Train(train::Args),
    Bench(bench::Args),
}

/// Runs the `pentachess` program with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    // A program that embeds this one may have a logger already.
    let _ = env_logger::try_init();
    match run(CommandLine::parse()) {
        Ok(code) => code,
        Err(error) if is_closed_output(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command_line: CommandLine) -> anyhow::Result<ExitCode> {
    match command_line.command {
        None => uci::serve(command_line.variant).context("the engine could not start").map(|()| ExitCode::SUCCESS),
        Some(Command::Datagen(args)) => datagen::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Match(args)) => matches::run(args),
        Some(Command::Report(args)) => report::run(args),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Openings(args)) => openings::run(args),
        Some(Command::Tables(args)) => tables::run(args),
    }
}

fn threads_or_all_cores(asked: Option<NonZeroU16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), |threads| threads.get().into())
}

/// A reader that has seen enough, such as `head`, is no failure.
fn is_closed_output(error: &anyhow::Error) -> bool {
    error
        .chain()
        .any(|cause| cause.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe))
}

fn network_weights(path: &Path) -> anyhow::Result<Weights> {
    Weights::load(path).map_err(|error| anyhow!("{} {error}", path.display()))
}
