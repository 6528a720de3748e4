//! The `analyse` command.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::chess::Variant;
use crate::engine::Engine;
use crate::engine::host::Pool;
use crate::engine::player::Limits;
use crate::tools::analysis::{Reviewer, error_json, verdict_json};
use crate::tools::files::records::Records;
use crate::tools::files::text::ReadError;

const DEFAULT_NODES: u64 = 200_000;

/// Judge the positions or games in a file, and write a JSON line for each position
#[derive(clap::Args)]
#[command(after_help = "Example: echo 'k4/5/1K3/5/4R w' | pentachess analyse")]
pub struct Args {
    /// FEN or EPD lines, or PGN [default: standard input]
    file: Option<PathBuf>,
    /// The variant where the file leaves it open: hpmini, gardner, losalamos or chess
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// Plies to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Nodes to search [default: 200000, if no other limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Milliseconds to search
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Set a UCI option, such as MultiPV=3 or Threads=2; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = parse_option)]
    options: Vec<(String, String)>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // The main thread's stack is too small for a deep search on some systems.
    Pool::start(1)?.map([&args].into_iter(), analyse).remove(0)
}

fn analyse(args: &Args) -> anyhow::Result<ExitCode> {
    let engine = args.engine()?;
    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    let name = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
    let cannot_read = || format!("cannot read {name}");
    if args.file.is_none() && io::stdin().is_terminal() {
        writeln!(io::stderr(), "Type or paste FEN lines or a PGN game; end of input quits.")?;
    }
    let records = Records::open(path, args.variant).with_context(cannot_read)?;

    let bar = progress_bar()?;
    // The results matter more than a complaint that nobody can read.
    let complain = |problem: &str| drop(bar.suspend(|| writeln!(io::stderr(), "error: {problem}")));
    let mut reviewer = Reviewer { engine, limits: args.limits(), on_problem: &complain };
    let (mut count, mut bad) = (0, 0);
    for record in records {
        count += 1;
        match record {
            Ok(record) => {
                for (ply, verdict) in reviewer.review(record.game()).enumerate() {
                    writeln!(io::stdout(), "{}", verdict_json(&record, count, ply, &verdict))?;
                    bar.inc(1);
                }
            }
            Err(ReadError::Bad { line, cause }) => {
                bad += 1;
                writeln!(io::stdout(), "{}", error_json(line, &cause))?;
                complain(&format!("{name}, line {line}: {cause}"));
            }
            Err(ReadError::Io(error)) => return Err(error).with_context(cannot_read),
        }
    }
    bar.finish_and_clear();
    ensure!(count > 0, "{name} holds no position or game");
    ensure!(bad == 0, "{bad} of {count} records could not be read");
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::with_installed_tables(self.variant.unwrap_or_default());
        for (name, value) in &self.options {
            if name.eq_ignore_ascii_case("UCI_Variant") {
                bail!("each record sets its own variant; use --variant for those that name none");
            }
            engine.set_option(name, value).with_context(|| format!("--option {name}={value}"))?;
        }
        Ok(engine)
    }

    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        let limits = Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        if limits.is_bounded() { limits } else { Limits { nodes: Some(DEFAULT_NODES), ..limits } }
    }
}

/// Shown only while the results go to a file, as those of a pipe may end up on the same screen.
fn progress_bar() -> anyhow::Result<ProgressBar> {
    let bar = if Path::new("/dev/stdout").is_file() { ProgressBar::no_length() } else { ProgressBar::hidden() };
    Ok(bar.with_style(ProgressStyle::with_template("{pos} positions in {elapsed}")?))
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
