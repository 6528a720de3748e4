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
use crate::tablebase::{Ending, TableValue, Tablebases, built_in, file, variant_flag};
use crate::tools::{ProgressDisplay, Shard, printable, warn};

pub fn generate(folder: &Path, board: Board, wanted: &[Ending], shard: Shard, pool: &Pool) -> anyhow::Result<()> {
    let (plan, built_in) = (Generation::plan(folder, wanted, shard), built_in::max_men(board));
    if wanted.iter().all(|ending| ending.men() <= built_in) {
        let men = in_words(built_in);
        return Ok(writeln!(io::stdout(), "Tables of up to {men} men are built in; there is nothing to generate.")?);
    }
    plan.problems.iter().for_each(|problem| warn(format_args!("{problem}; it must be made again")));
    let made = with_progress(&plan.missing, pool, |workers| plan.run(workers))?;
    let (kept, folder) = (plan.kept + plan.missing.len() - made, file::folder_for(folder, board));
    Ok(writeln!(io::stdout(), "Tables in {}: {made} generated, {kept} already there.", folder.display())?)
}

fn in_words(men: u32) -> &'static str {
    ["three", "four", "five", "six"][men as usize - 3]
}

pub fn verify(
    tables: &Tablebases,
    board: Board,
    named: Vec<Ending>,
    how: Thoroughness,
    pool: &Pool,
) -> anyhow::Result<()> {
    let mut at_hand = tables.endings(board);
    // With the files of Gardner's rules go the built-in tables of every board.
    at_hand.retain(|ending| board.is_five() || ending.board() == board);
    let endings = if named.is_empty() { &at_hand } else { &named };
    if endings.is_empty() {
        bail!("{}", none_generated(tables));
    }
    let faults = with_progress(endings, pool, |workers| verify::verify(tables, endings, how, workers));
    // One bad file fails every ending that turns into it.
    let mut problems = tables.take_problems();
    problems.extend(faults.iter().map(ToString::to_string));
    problems.sort();
    problems.dedup();
    let listed: String = problems.iter().map(|problem| printable(problem) + "\n").collect();
    let count = |endings: &[Ending], men| endings.iter().filter(|ending| ending.men() == men).count();
    let mut summary = format!("{} of {} tables passed.", endings.len() - faults.len(), endings.len());
    let fewest = built_in::max_men(board).max(2) + 1;
    for men in fewest..=tables.max_men(board).max(fewest) {
        let (has, all) = (count(&at_hand, men), count(&Ending::up_to(board, men), men));
        let subject = if men == fewest { "The folder" } else { "It" };
        summary += &format!(" {subject} has {has} of the {all} {}-man tables.", in_words(men));
    }
    // A closed output must not hide a failure.
    let written = writeln!(io::stdout(), "{listed}{summary}");
    if !problems.is_empty() {
        bail!("the check failed; `pentachess tables generate` replaces missing, truncated and damaged tables");
    }
    Ok(written?)
}

fn none_generated(tables: &Tablebases) -> String {
    tables.take_problems().iter().for_each(warn);
    "there are no tables for this variant; `pentachess tables generate --variant NAME` makes them".to_owned()
}

pub fn stats(tables: &Tablebases, board: Board, mut endings: Vec<Ending>, pool: &Pool) -> anyhow::Result<()> {
    if endings.is_empty() {
        endings.extend(tables.endings(board).into_iter().filter(|ending| ending.board() == board));
    }
    if endings.is_empty() {
        bail!("{}", none_generated(tables));
    }
    let counted = with_progress(&endings, pool, |workers| count_results(tables, &endings, workers));
    tables.take_problems().iter().for_each(warn);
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
        Some(best) => describe(best.score, Some(value), position.board()),
        None => position.outcome().map_or("", |outcome| outcome.reason()).to_owned(),
    };
    writeln!(out, "{} to move: {summary}", position.side_to_move())?;
    for Line { pv, score, .. } in lines {
        let played = pv[0];
        // No table has the position after a move that leaves the king to be captured.
        let value = tables.probe(&position.after(played)).map(TableValue::before_move);
        let value = describe(score, value, position.board());
        writeln!(out, "{:6} {:7} {value}", played.to_string(), position.san(played))?;
    }
    Ok(())
}

fn why_not_covered(position: &Position) -> String {
    let (board, men) = (position.board(), position.occupied().len());
    if position.has_castling_rights() {
        "no table covers a position with castling rights".to_owned()
    } else if !position.has_safe_kings() {
        "no table covers a position in which a king can be captured, or has been".to_owned()
    } else if men > Ending::most_men(board) {
        format!("no table covers this position of {men} men on the {board} board")
    } else {
        let flags = format!("--men {}{}", men.max(3), variant_flag(board));
        format!("a table for this position is missing; `pentachess tables generate {flags}` makes it")
    }
}

/// A value under the rule against idle moves, with that of the table where they differ.
fn describe(score: Score, table: Option<TableValue>, board: Board) -> String {
    let ruled = match score {
        Score::Mate(moves @ 1..) => Some(TableValue::Win(2 * moves.unsigned_abs() - 1)),
        Score::Mate(moves) => Some(TableValue::Loss(2 * moves.unsigned_abs())),
        Score::Centipawns(centipawns) => (centipawns == 0).then_some(TableValue::Draw),
    };
    let words = ruled.map_or_else(|| "not settled".to_owned(), |value| value.to_string());
    // A score counts on to the capture of the king.
    let to_end =
        |value: TableValue| value.plies().map_or(value, |plies| TableValue::mate_in(plies + board.plies_after_mate()));
    match table.map(to_end).filter(|&value| Some(value) != ruled) {
        Some(value) => format!("{words} ({value} without the {})", board.no_progress().reason()),
        None => words,
    }
}
