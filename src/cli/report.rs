//! The `report` command.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::tools::tournament;

/// Merge the games in PGN files, and print the score and Elo
#[derive(clap::Args)]
#[command(override_help = tournament::REPORT_HELP)]
pub struct ReportArgs {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

pub fn run(ReportArgs { words }: ReportArgs) -> anyhow::Result<ExitCode> {
    if tournament::asks_for_help(&words) {
        io::stdout().write_all(tournament::REPORT_HELP.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let read_every_game = tournament::report(&tournament::parse_report_flags(&words)?)?;
    Ok(if read_every_game { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
