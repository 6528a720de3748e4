//! The `report` command.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::tools::arena;

/// Merge the games in PGN files, and print the score and Elo
#[derive(clap::Args)]
#[command(override_help = arena::REPORT_HELP)]
pub struct ReportArgs {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

pub fn run(ReportArgs { words }: ReportArgs) -> anyhow::Result<ExitCode> {
    if arena::asks_for_help(&words) {
        io::stdout().write_all(arena::REPORT_HELP.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let read_every_game = arena::report(&arena::parse_report_flags(&words)?)?;
    Ok(if read_every_game { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
