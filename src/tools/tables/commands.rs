//! Generating, checking, counting and probing tables, with progress and a summary for the user.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};

use super::stats::{Stats, count_results};
use super::verify::{self, Thoroughness};
use super::{Generation, Workers};
use crate::chess::{Board, Game, Position, Variant};
use crate::engine::host::Pool;
use crate::engine::player::{Line, Score};
use crate::tablebase::{Ending, TableValue, Tablebases, built_in};
use crate::tools::{ProgressDisplay, Shard, printable, warn};

pub fn generate(folder: &Path, wanted: &[Ending], shard: Shard, pool: &Pool) -> anyhow::Result<()> {
    let plan = Generation::plan(folder, wanted, shard);
    if wanted.iter().all(|ending| ending.men() <= built_in::max_men(ending.board())) {
        return Ok(writeln!(io::stdout(), "Tables of up to four men are built in; there is nothing to generate.")?);
    }
    plan.problems.iter().for_each(|problem| warn(format_args!("{problem}; it must be made again")));
    let made = with_progress(&plan.missing, pool, |workers| plan.run(workers))?;
    let kept = plan.kept + plan.missing.len() - made;
    Ok(writeln!(io::stdout(), "Tables in {}: {made} generated, {kept} already there.", folder.display())?)
}

pub fn verify(tables: &Tablebases, named: Vec<Ending>, how: Thoroughness, pool: &Pool) -> anyhow::Result<()> {
    let endings = if named.is_empty() { tables.endings() } else { named };
    let faults = with_progress(&endings, pool, |workers| verify::verify(tables, &endings, how, workers));
    // One bad file fails every ending that turns into it.
    let mut problems = tables.take_problems();
    problems.extend(faults.iter().map(ToString::to_string));
    problems.sort();
    problems.dedup();
    let listed: String = problems.iter().map(|problem| printable(problem) + "\n").collect();
    let count = |endings: &[Ending], men| endings.iter().filter(|ending| ending.men() == men).count();
    let [(five, all_five), (six, all_six)] =
        [5, 6].map(|men| (count(&tables.endings(), men), count(&Ending::up_to(Board::Five, men), men)));
    let (sound, checked) = (endings.len() - faults.len(), endings.len());
    let mut summary =
        format!("{sound} of {checked} tables passed. The folder has {five} of the {all_five} five-man tables.");
    if six > 0 {
        summary += &format!(" It has {six} of the {all_six} six-man tables.");
    }
    // A closed output must not hide a failure.
    let written = writeln!(io::stdout(), "{listed}{summary}");
    if !problems.is_empty() {
        bail!("the check failed; `pentachess tables generate` replaces missing, truncated and damaged tables");
    }
    Ok(written?)
}

pub fn stats(tables: &Tablebases, board: Board, mut endings: Vec<Ending>, pool: &Pool) -> anyhow::Result<()> {
    tables.take_problems().iter().for_each(warn);
    if endings.is_empty() {
        endings.extend(tables.endings().into_iter().filter(|ending| ending.board() == board));
    }
    let counted = with_progress(&endings, pool, |workers| count_results(tables, &endings, workers));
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

fn with_progress<T>(endings: &[Ending], pool: &Pool, job: impl FnOnce(Workers) -> T) -> T {
    let display = ProgressDisplay::new(Some(Workers::effort(endings)));
    let on_done = |ending: &Ending, effort| {
        log::info!("{} {ending} is done", ending.board());
        display.advance(effort, ending.to_string());
    };
    job(Workers { pool, on_done: &on_done })
}

pub fn probe(tables: &Tablebases, position: Position) -> anyhow::Result<()> {
    let variant = Variant::of_position(&position, None);
    let lines = tables.rank_moves(&Game::from_position(variant, position));
    tables.take_problems().iter().for_each(warn);
    let (value, lines) = tables.probe(&position).zip(lines).with_context(|| why_not_covered(&position))?;

    let mut out = io::stdout().lock();
    let summary = match lines.first() {
        Some(best) => describe(best.score, value),
        None => position.outcome().map_or("", |outcome| outcome.reason()).to_owned(),
    };
    writeln!(out, "{} to move: {summary}", position.side_to_move())?;
    for Line { pv, score, .. } in lines {
        let played = pv[0];
        let value = tables.probe(&position.after(played)).context("a table has become unreadable")?.before_move();
        writeln!(out, "{:6} {:7} {}", played.to_string(), position.san(played), describe(score, value))?;
    }
    Ok(())
}

fn why_not_covered(position: &Position) -> String {
    match (position.board(), position.occupied().len()) {
        _ if position.has_castling_rights() => "no table covers a position with castling rights".to_owned(),
        (Board::Five, 5) => "a table for this position is missing; `pentachess tables generate` makes it".to_owned(),
        (Board::Five, 6) => {
            "a table for this position is missing; `pentachess tables generate --men 6` makes it".to_owned()
        }
        (board, _) if board.classic().is_none() => "there are no tables for the rules of this variant".to_owned(),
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
