//! The `check-engine` command.

use std::process::ExitCode;

use super::other_engine::{EngineArgs, own_program};
use super::unfinished;
use crate::tools::tournament::{CheckSettings, ProtocolName, check_engine};

/// Find what is wrong with a UCI engine's protocol and rules, within a minute
#[derive(clap::Args)]
#[command(after_help = "The exit code is 1 if anything is found.\n\n\
    Example: pentachess check-engine --variant gardner -- python3 my_engine.py")]
pub struct CheckEngineArgs {
    #[command(flatten)]
    engine: EngineArgs,
    /// Another seed gives other test positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print every line to and from the engine
    #[arg(long)]
    debug: bool,
}

pub fn run(CheckEngineArgs { seed, debug, engine }: CheckEngineArgs) -> anyhow::Result<ExitCode> {
    let (variant, engine) = (engine.variant()?, engine.settings(ProtocolName::Uci));
    let settings = CheckSettings { engine, variant, own_program: own_program(), seed, traces: debug };
    let is_sound = check_engine(settings).map_err(|error| unfinished(error.into()))?;
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
