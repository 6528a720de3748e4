//! The `analyse` command.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::other_engine::parse_option;
use super::variants::VariantPath;
use crate::chess::pgn::PgnReader;
use crate::engine::player::Limits;
use crate::tools::analysis::{Analysis, AnalysisFormat};
use crate::tools::files::Claims;

const DEFAULT_NODES: u64 = 200_000;

/// Judge the positions or games in a file, and write a JSON line for each position
#[derive(clap::Args)]
#[command(after_help = "Example: echo 'k4/5/1K3/5/4R w' | pentachess analyse")]
pub struct AnalyseArgs {
    /// FEN or EPD lines, or PGN [default: standard input]
    file: Option<PathBuf>,
    /// The variant where the file leaves it open: a name from `pentachess variants`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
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
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = AnalysisFormat::Json)]
    format: AnalysisFormat,
    /// Positions to judge at once; they do not change the results [default: one for each core, or 1 with
    /// --movetime or the option Threads or Hash]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
}

pub fn run(args: AnalyseArgs) -> anyhow::Result<ExitCode> {
    Claims::new(&args.file)?;
    let (variants, variant) = args.variant_path.choose(args.variant.as_deref())?;
    let analysis = args.analysis()?;
    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    let name = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
    if args.file.is_none() && io::stdin().is_terminal() {
        writeln!(io::stderr(), "Type or paste FEN lines or a PGN game; end of input quits.")?;
    }
    let records =
        PgnReader::open(path, variant).with_context(|| format!("cannot read {name}"))?.with_variants(variants);

    let bar = progress_bar()?;
    let outcome = analysis.run(records, &name, &mut io::stdout(), &bar);
    bar.finish_and_clear();
    outcome.map(|()| ExitCode::SUCCESS)
}

impl AnalyseArgs {
    fn analysis(&self) -> anyhow::Result<Analysis> {
        let is_set = |option: &str| self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option));
        ensure!(!is_set("UCI_Variant"), "each record sets its own variant; use --variant for those that name none");
        ensure!(!is_set("VariantPath"), "give the file of variants with --variant-path");
        // Each of these means its time, cores or memory for one search.
        let wants_one_search = self.movetime.is_some() || is_set("Threads") || is_set("Hash");
        let threads = super::threads_or_all_cores(self.threads.or(wants_one_search.then_some(NonZeroU16::MIN)));
        let analysis = Analysis { limits: self.limits(), options: self.options.clone(), format: self.format, threads };
        if !self.options.is_empty() {
            // A mistyped option is refused before any input is waited for.
            analysis.engine()?;
        }
        Ok(analysis)
    }

    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        let limits = Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        if limits.is_bounded() { limits } else { Limits { nodes: Some(DEFAULT_NODES), ..limits } }
    }
}

/// Shown only while the results go to a file, as those of a pipe may end up on the same screen.
fn progress_bar() -> anyhow::Result<ProgressBar> {
    let goes_to_file = Path::new("/dev/stdout").is_file();
    if goes_to_file { super::collection::progress_bar("positions", None) } else { Ok(ProgressBar::hidden()) }
}
