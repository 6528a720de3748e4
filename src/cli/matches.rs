//! The `match` command.

use std::io::{self, Write};
use std::process::ExitCode;

use super::interrupt::CtrlC;
use super::other_engine::own_program;
use super::unfinished;
use crate::tools::tournament::{self, Finish};

/// Play UCI or XBoard engines against each other, with cutechess-cli's flags
#[derive(clap::Args)]
#[command(override_help = tournament::MATCH_HELP)]
pub struct MatchArgs {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

pub fn run(MatchArgs { words }: MatchArgs) -> anyhow::Result<ExitCode> {
    if words == [tournament::WATCHDOG_FLAG] {
        tournament::run_watchdog();
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(text) = tournament::information(&words)? {
        io::stdout().write_all(text.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let settings = tournament::parse_match_flags(&words, &own_program())?;
    let is_saved = settings.output.pgn.is_some();
    let CtrlC(stop) = CtrlC::catch()?;
    if tournament::play_match(settings, stop).map_err(|error| unfinished(error.into()))? == Finish::Complete {
        return Ok(ExitCode::SUCCESS);
    }
    if is_saved {
        let _ = writeln!(io::stderr(), "To go on, run the same command with -resume.");
    }
    Ok(CtrlC::STATUS.into())
}
