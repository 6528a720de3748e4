//! The `rate` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::value_parser;
use serde_json::json;

use super::interrupt::CtrlC;
use super::other_engine::{EngineArgs, own_program};
use crate::analysis::rating::{Rater, RungResult};
use crate::chess::Variant;
use crate::tools::tournament::{ProtocolName, RateSettings, RatedEngine, TimeControl, Timing, rate};
use crate::tools::{aligned, printable, warn};

const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);
/// A rating is of the moves, so a busy machine must not cost games. With a clock, keeping to it is part of the test.
const MOVE_TIME_MARGIN: Duration = Duration::from_secs(2);
/// More copies of an engine than this may not fit in memory.
const MOST_USUAL_CONCURRENCY: usize = 4;
/// Raised when a field of the JSON goes or changes its meaning, but not for a new field.
const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum RatingFormat {
    Text,
    Json,
}

/// Give an engine's Elo, by games against pentachess's ladder
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess rate --variant gardner --pgn games.pgn -- python3 my_engine.py")]
pub struct RateArgs {
    #[command(flatten)]
    engine: EngineArgs,
    /// Play until the 95% interval reaches no further than this to either side
    #[arg(long, value_name = "ELO", default_value_t = 50, value_parser = value_parser!(u16).range(1..))]
    error: u16,
    /// Stop after so many games at the latest
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u32).range(2..=100_000))]
    max_games: u32,
    /// The engine's time for a move, in milliseconds [default: 100, if no other limit is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The engine's clock instead, in seconds, such as 10+0.1
    #[arg(long, value_name = "TIME+INCREMENT", conflicts_with = "movetime", value_parser = parse_clock)]
    tc: Option<Timing>,
    /// Plies for the engine to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Nodes for the engine to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Games at a time [default: one for each core, up to 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Repeat the openings and the opponents' choices of an earlier run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the games to this file
    #[arg(long, value_name = "FILE", alias = "pgnout")]
    pgn: Option<PathBuf>,
    /// How to print the rating
    #[arg(long, value_enum, ignore_case = true, default_value_t = RatingFormat::Text)]
    format: RatingFormat,
    /// What the engine speaks
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    protocol: ProtocolName,
}

pub fn run(args: RateArgs) -> anyhow::Result<ExitCode> {
    let (variant, time_control, seed) =
        (args.engine.variant()?, args.time_control(), args.seed.unwrap_or_else(|| fastrand::u32(..).into()));
    let usual_concurrency = super::threads_or_all_cores(None::<std::num::NonZeroUsize>).min(MOST_USUAL_CONCURRENCY);
    let mut settings = RateSettings {
        engine: args.engine.settings(args.protocol),
        variant,
        own_program: own_program(),
        error: args.error.into(),
        seed,
        most_games: args.max_games as usize,
        concurrency: args.concurrency.map_or(usual_concurrency, usize::from),
        pgn: args.pgn,
    };
    settings.engine.time_control = time_control;
    let CtrlC(stop) = CtrlC::catch()?;
    let rated = rate(settings, stop)?;
    if rated.faults > 0 {
        warn(format!("games that the engine forfeited: {}; pentachess check-engine may find the cause", rated.faults));
    }
    let is_json = args.format == RatingFormat::Json;
    if is_json && !Rater::is_measured(variant) {
        warn(unmeasured(variant));
    }
    let text = if is_json { as_json(&rated, variant, seed) } else { as_text(&rated, variant) };
    writeln!(io::stdout(), "{}", printable(text))?;
    Ok(if stop.load(Ordering::Relaxed) { CtrlC::STATUS.into() } else { ExitCode::SUCCESS })
}

impl RateArgs {
    fn time_control(&self) -> TimeControl {
        let is_limited = self.depth.is_some() || self.nodes.is_some();
        let move_time = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        let per_move = move_time.or((!is_limited).then_some(USUAL_MOVE_TIME)).map(Timing::PerMove);
        let margin = self.tc.is_none().then_some(MOVE_TIME_MARGIN);
        TimeControl { time: self.tc.or(per_move).unwrap_or_default(), margin, depth: self.depth, nodes: self.nodes }
    }
}

fn parse_clock(text: &str) -> Result<Timing, &'static str> {
    text.parse().ok().filter(|&time| time != Timing::Unlimited).ok_or("write it as 10+0.1 or 40/1:30")
}

fn unmeasured(variant: Variant) -> String {
    format!("the scale is not measured on {variant}: a higher rating is stronger, but its steps may not be true Elo")
}

fn as_text(RatedEngine { name, rating, .. }: &RatedEngine, variant: Variant) -> String {
    let row = |&RungResult { elo, wins, draws, losses }| {
        [elo as usize, wins, draws, losses].map(|count| count.to_string()).to_vec()
    };
    let headings = ["Opponent", "Wins", "Draws", "Losses"].map(String::from).to_vec();
    let mut lines = aligned(&Vec::from_iter([headings].into_iter().chain(rating.rungs.iter().map(row))), usize::MAX);
    lines.push(format!("\n{name} at {variant}: {rating}"));
    lines.extend((!Rater::is_measured(variant)).then(|| format!("Note: {}.", unmeasured(variant))));
    lines.join("\n")
}

/// An end of the interval that is open becomes `null`.
fn as_json(RatedEngine { name, rating, faults }: &RatedEngine, variant: Variant, seed: u64) -> String {
    let rung = |&RungResult { elo, wins, draws, losses }| json!({ "elo": elo, "wins": wins, "draws": draws, "losses": losses });
    let json = json!({
        "version": VERSION,
        "name": name,
        "variant": variant.name(),
        "elo": (rating.games > 0).then_some(rating.estimate.elo),
        "interval": [rating.estimate.low, rating.estimate.high],
        "measured": Rater::is_measured(variant),
        "games": rating.games,
        "forfeits": faults,
        "seed": seed,
        "rungs": Vec::from_iter(rating.rungs.iter().map(rung)),
    });
    json.to_string()
}
