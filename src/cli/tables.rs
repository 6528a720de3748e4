//! The `tables` command.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::chess::{Board, Game, Position, Variant};
use crate::exact::TablePlayer;
use crate::files::write_atomically;
use crate::player::{Control, Limits, Line, Report, Request, Score};
use crate::tablebase::{self, Ending, Generation, Stats, TableValue, Tablebases, Thoroughness, Workers};

/// Generate, check and look up endgame tables
#[derive(clap::Args)]
pub struct Args {
    /// The folder of the tables [default: the platform's data folder]
    #[arg(long, value_name = "FOLDER", global = true)]
    path: Option<PathBuf>,
    /// How many endings to work on at once [default: one for each core]
    #[arg(long, value_name = "N", global = true)]
    threads: Option<NonZeroUsize>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the 5x5 tables that the folder lacks; after an interruption, run it again
    Generate {
        /// Build every ending of up to so many men; those of up to four are built in
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(3..=5))]
        men: u32,
        /// Build only these endings, such as KRBKR, and those they turn into
        #[arg(conflicts_with = "men")]
        endings: Vec<Ending>,
        /// Instead, write the data that the program embeds to this file
        #[arg(long, value_name = "FILE", conflicts_with_all = ["men", "endings"])]
        built_in: Option<PathBuf>,
    },
    /// Check every file's checksums, and every entry against the positions after its moves
    Verify {
        /// Check only the checksums
        #[arg(long)]
        quick: bool,
        /// Check only these 5x5 endings
        endings: Vec<Ending>,
    },
    /// List the value of every move in a position, best first
    Probe {
        /// The position, on any board
        #[arg(required = true)]
        fen: Vec<String>,
    },
    /// Print each ending's counts and longest mate with White to move, separated by tabs
    Stats {
        /// Count the endings on this variant's board
        #[arg(long, value_name = "NAME", default_value_t, conflicts_with = "endings")]
        variant: Variant,
        /// Count only these 5x5 endings
        endings: Vec<Ending>,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let threads = args.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let folder = args.path.or_else(Tablebases::default_folder);
    let open = || folder.as_ref().map_or_else(Tablebases::built_in, Tablebases::with_folder);
    match args.action {
        Action::Generate { built_in: Some(path), .. } => {
            let data = tablebase::generate_built_in()?;
            write_atomically(&path, &data).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Action::Generate { men, endings, built_in: None } => {
            let wanted = if endings.is_empty() { Ending::up_to(Board::Five, men) } else { endings };
            generate(&folder.context("this system has no data folder; name one with --path")?, &wanted, threads)?;
        }
        Action::Verify { quick, endings } => {
            verify(&open(), endings, if quick { Thoroughness::Checksums } else { Thoroughness::Successors }, threads)?;
        }
        Action::Probe { fen } => probe(&open(), Position::from_fen(&fen.join(" "))?)?,
        Action::Stats { variant, endings } => stats(&open(), variant.board(), endings, threads)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn generate(folder: &Path, wanted: &[Ending], threads: NonZeroUsize) -> anyhow::Result<()> {
    let plan = Generation::plan(folder, wanted);
    if plan.missing.is_empty() && plan.kept == 0 {
        return Ok(writeln!(io::stdout(), "Tables of up to four men are built in; there is nothing to generate.")?);
    }
    warn(plan.problems.iter().map(|problem| format!("{problem}; making it again")));
    with_progress(&plan.missing, threads, |workers| plan.run(workers))?;
    let (made, kept) = (plan.missing.len(), plan.kept);
    Ok(writeln!(io::stdout(), "Tables in {}: {made} generated, {kept} already there.", folder.display())?)
}

fn verify(tables: &Tablebases, named: Vec<Ending>, how: Thoroughness, threads: NonZeroUsize) -> anyhow::Result<()> {
    let endings = if named.is_empty() { tables.endings() } else { named };
    let faults = with_progress(&endings, threads, |workers| tablebase::verify(tables, &endings, how, workers));
    // One bad file fails every ending that turns into it.
    let mut problems = tables.take_problems();
    problems.extend(faults.iter().map(ToString::to_string));
    problems.sort();
    problems.dedup();
    let mut out = io::stdout().lock();
    for problem in &problems {
        writeln!(out, "{problem}")?;
    }
    let is_five_men = |ending: &&Ending| ending.men() == 5;
    let present = tables.endings().iter().filter(is_five_men).count();
    let all = Ending::up_to(Board::Five, 5).iter().filter(is_five_men).count();
    let (sound, checked) = (endings.len() - faults.len(), endings.len());
    writeln!(out, "{sound} of {checked} tables passed. The folder has {present} of the {all} five-man tables.")?;
    if !problems.is_empty() {
        bail!("the check failed; `pentachess tables generate` replaces missing, truncated and damaged tables");
    }
    Ok(())
}

fn probe(tables: &Tablebases, position: Position) -> anyhow::Result<()> {
    let variant = Variant::played_on(position.board()).next().unwrap_or_default();
    let (game, limits, control) = (Game::from_position(variant, position), Limits::default(), Control::start());
    let request = Request { game: &game, limits: &limits, control: &control, multi_pv: usize::MAX };
    let mut lines = Vec::new();
    TablePlayer::new(tables.clone()).answer(&request, &mut |report| {
        if let Report::Line(line) = report {
            lines.push(line);
        }
    });
    let value = tables.probe(&position).filter(|_| lines.len() == position.legal_moves().len());
    warn(tables.take_problems());
    let value = value.with_context(|| why_not_covered(&position))?;

    let mut out = io::stdout().lock();
    let summary = match lines.first() {
        Some(best) => describe(best.score, value),
        None if position.in_check() => "checkmate".to_owned(),
        None => "stalemate".to_owned(),
    };
    writeln!(out, "{} to move: {summary}", position.side_to_move())?;
    for Line { moves, score, .. } in lines {
        let played = moves[0];
        let value = tables.probe(&position.after(played)).context("a table has become unreadable")?.before_move();
        writeln!(out, "{:6} {:7} {}", played.to_string(), position.san(played), describe(score, value))?;
    }
    Ok(())
}

fn why_not_covered(position: &Position) -> String {
    match (position.board(), position.occupied().len()) {
        _ if position.has_castling_rights() => "no table covers a position with castling rights".to_owned(),
        (Board::Five, 5) => "a table for this position is missing; `pentachess tables generate` makes it".to_owned(),
        (board, men) => format!("no table covers this position of {men} men on the {board} board"),
    }
}

/// A value under the fifty-move rule, with that of the table where they differ.
fn describe(score: Score, table: TableValue) -> String {
    let ruled = match score {
        Score::Mate(moves @ 1..) => TableValue::Win(2 * moves.unsigned_abs() - 1),
        Score::Mate(moves) => TableValue::Loss(2 * moves.unsigned_abs()),
        Score::Centipawns(0) => TableValue::Draw,
        Score::Centipawns(_) => return format!("not settled ({table} without the fifty-move rule)"),
    };
    if ruled == table { table.to_string() } else { format!("{ruled} ({table} without the fifty-move rule)") }
}

fn stats(tables: &Tablebases, board: Board, mut endings: Vec<Ending>, threads: NonZeroUsize) -> anyhow::Result<()> {
    warn(tables.take_problems());
    if endings.is_empty() {
        endings.extend(tables.endings().into_iter().filter(|ending| ending.board() == board));
    }
    let counted = with_progress(&endings, threads, |workers| tablebase::count_results(tables, &endings, workers));
    let mut out = io::stdout().lock();
    writeln!(out, "material\tlegal\twon\tdrawn\tlost\tlongest_mate\tposition")?;
    for Stats { material, won, drawn, lost, longest_mate } in counted.iter().flatten().flatten() {
        let (moves, fen) = longest_mate.map_or((0, "-".to_owned()), |(moves, position)| (moves, position.fen()));
        writeln!(out, "{material}\t{}\t{won}\t{drawn}\t{lost}\t{moves}\t{fen}", won + drawn + lost)?;
    }
    let failures: Vec<String> = counted.iter().filter_map(|result| Some(result.as_ref().err()?.to_string())).collect();
    if !failures.is_empty() {
        bail!("{}", failures.join("\n"));
    }
    Ok(())
}

/// Runs a job on `endings` under a progress bar, which shows only on a terminal.
fn with_progress<T>(endings: &[Ending], threads: NonZeroUsize, job: impl FnOnce(Workers) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg:6} {elapsed} gone, {eta} left");
    let bar = ProgressBar::new(Workers::effort(endings)).with_style(style.expect("the template is valid"));
    bar.tick();
    let on_done = |ending: &Ending, effort| {
        log::info!("{} {ending} is done", ending.board());
        bar.set_message(ending.to_string());
        bar.inc(effort);
    };
    let result = job(Workers { threads, on_done: &on_done });
    bar.finish_and_clear();
    result
}

fn warn(problems: impl IntoIterator<Item = String>) {
    for problem in problems {
        // A closed standard error must not stop the work.
        let _ = writeln!(io::stderr(), "warning: {problem}");
    }
}
