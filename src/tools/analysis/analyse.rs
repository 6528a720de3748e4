//! Judging every position of a file, on several threads, with the results in the file's order.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::json::{error_json, verdict_json};
use super::totals::Totals;
use crate::analysis::review::{Review, Verdict, positions_of};
use crate::chess::pgn::{Content, PgnGame, PgnReader, ReadError, Record};
use crate::chess::{Game, Move, Variant};
use crate::engine::Engine;
use crate::engine::host::Pool;
use crate::engine::player::Limits;
use crate::protocol::options::{Assignment, set_option};
use crate::tools::files::Warnings;
use crate::tools::{print_error, warn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum AnalysisFormat {
    /// A line of JSON for each position
    Json,
    /// Each game with its scores, its mistakes and the better lines
    Pgn,
    /// A table of each player's mistakes over all the games
    Summary,
}

pub struct Analysis {
    pub limits: Limits,
    /// UCI options, by name and value.
    pub options: Vec<(String, String)>,
    pub format: AnalysisFormat,
    pub threads: usize,
}

/// A record, which is number `number` in its file.
struct NumberedRecord {
    record: Arc<Record>,
    number: usize,
}

type Job = Result<(NumberedRecord, Game, Option<Move>), ReadError>;

impl Analysis {
    /// An engine with the options set, and whether they ask for WDL.
    pub fn engine(&self) -> Result<(Engine, bool)> {
        let (mut engine, mut shows_wdl) = (Engine::for_variant(Variant::default()).with_installed_tables(), false);
        for (name, value) in &self.options {
            let assigned = set_option(&mut engine, name, value).with_context(|| format!("--option {name}={value}"))?;
            if let Some(Assignment::ShowWdl(on)) = assigned {
                shows_wdl = on;
            }
        }
        Ok((engine, shows_wdl))
    }

    /// `name` is that of the records' file. A bad record is named at once, and fails the run at its end.
    pub fn run(&self, records: PgnReader, name: &str, out: &mut impl Write, bar: &ProgressBar) -> Result<()> {
        let pool = Pool::start(self.threads)?;
        let (first, shows_wdl) = self.engine()?;
        // A thread that gets no position needs no engine.
        let mut engines = Vec::from_iter([Some(first)].into_iter().chain((1..pool.threads()).map(|_| None)));
        let judge = |engine: &mut Option<Engine>, job: Job| -> Result<Result<(NumberedRecord, Verdict), ReadError>> {
            let engine = match engine {
                Some(engine) => engine,
                None => engine.insert(self.engine()?.0),
            };
            Ok(job.map(|(place, game, played)| (place, engine.judge(game, played, &self.limits))))
        };
        let (mut count, mut bad, mut problems, mut verdicts) = (0, 0, Vec::new(), Vec::new());
        let (mut warnings, mut totals) = (Warnings::about(name), Totals::default());
        pool.stream(&mut engines, (1..).zip(records).flat_map(jobs_of), judge, |judged| {
            match judged? {
                Ok((NumberedRecord { record, number }, verdict)) => {
                    count = number;
                    if verdicts.is_empty() && !record.warnings().is_empty() {
                        bar.suspend(|| warnings.show(&record));
                    }
                    // Each engine finds a bad table file for itself.
                    for problem in &verdict.problems {
                        if !problems.contains(problem) {
                            bar.suspend(|| warn(problem));
                            problems.push(problem.clone());
                        }
                    }
                    bar.inc(1);
                    verdicts.push(verdict);
                    // What later positions show changes the verdicts on earlier ones.
                    if verdicts.len() > record.game().moves().len() {
                        let review = verdicts.drain(..).collect();
                        match (self.format, &record.content) {
                            (AnalysisFormat::Summary, Content::Game { pgn, .. }) => totals.add(pgn, &review),
                            (AnalysisFormat::Summary, _) => bail!("{name} holds positions, and a summary needs games"),
                            _ => self.write(&record, number, review, shows_wdl, out)?,
                        }
                    }
                }
                Err(ReadError::Bad { line, cause }) => {
                    (count, bad) = (count + 1, bad + 1);
                    if self.format == AnalysisFormat::Json {
                        writeln!(out, "{}", error_json(line, &cause))?;
                    }
                    bar.suspend(|| print_error(format_args!("{name}, line {line}: {cause}")));
                }
                Err(ReadError::Io(error)) => return Err(error).with_context(|| format!("cannot read {name}")),
            }
            Ok(())
        })?;
        ensure!(count > 0, "{name} holds no position or game");
        if !totals.is_empty() {
            writeln!(out, "{}", totals.table())?;
        }
        ensure!(bad == 0, "{bad} of {count} records could not be read");
        Ok(())
    }

    fn write(
        &self,
        record: &Record,
        number: usize,
        review: Review,
        shows_wdl: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self.format == AnalysisFormat::Pgn {
            // In one piece, as standard output would be flushed at each line.
            return out.write_all(annotated(record, review).to_string().as_bytes());
        }
        let mut verdicts = review.verdicts.iter().enumerate();
        verdicts
            .try_for_each(|(ply, verdict)| writeln!(out, "{}", verdict_json(record, number, ply, verdict, shows_wdl)))
    }
}

/// A position has no moves to annotate, so it becomes a game of its best line.
fn annotated(record: &Record, review: Review) -> PgnGame {
    match &record.content {
        Content::Game { pgn, .. } => {
            let mut pgn = pgn.clone();
            review.annotate(&mut pgn);
            pgn
        }
        Content::Position { game, id, .. } => {
            let (mut line, verdict) = (game.clone(), &review.verdicts[0]);
            verdict.better_line().iter().for_each(|&mv| line.play_unchecked(mv));
            let mut pgn = PgnGame::new(line);
            pgn.preface = verdict.eval_command();
            id.iter().for_each(|id| pgn.set_tag("Event", id));
            pgn
        }
    }
}

fn jobs_of((number, record): (usize, Result<Record, ReadError>)) -> Box<dyn Iterator<Item = Job> + Send> {
    let record = match record {
        Ok(record) => Arc::new(record),
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let positions = positions_of(record.game());
    Box::new(
        positions.map(move |(game, played)| Ok((NumberedRecord { record: Arc::clone(&record), number }, game, played))),
    )
}
