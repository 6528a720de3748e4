//! The flags that take `key=value` settings, other than the engines'.

use super::Result;
use super::flag::{Flag, MOST};
use crate::tools::tournament::adjudication::{DrawRule, ResignRule};
use crate::tools::tournament::book::BookFile;
use crate::tools::tournament::schedule::Rotation;
use crate::tools::tournament::stats::Sprt;

const LARGEST_SCORE: i32 = 1_000_000;

pub fn sprt(flag: Flag) -> Result<Sprt> {
    flag.allow_only(&["elo0", "elo1", "alpha", "beta", "model"])?;
    let models = [("logistic", false), ("normalized", true), ("normalised", true)];
    let is_normalized = flag.optional("model").map_or(Ok(false), |value| value.choice(&models))?;
    let most = if is_normalized { 200.0 } else { 1000.0 };
    let elo = |key| flag.required(key)?.number(-most..=most);
    let risk = |key| flag.optional(key).map_or(Ok(0.05), |value| value.number(0.000_001..=0.499));
    let sprt =
        Sprt { elo0: elo("elo0")?, elo1: elo("elo1")?, alpha: risk("alpha")?, beta: risk("beta")?, is_normalized };
    if sprt.elo0 < sprt.elo1 { Ok(sprt) } else { Err(flag.error("needs elo0 below elo1")) }
}

/// `None` when both counts are zero, which scripts use to turn the rule off.
pub fn draw(flag: Flag) -> Result<Option<DrawRule>> {
    flag.allow_only(&["movenumber", "movecount", "score"])?;
    let rule = DrawRule {
        after_moves: flag.optional("movenumber").map_or(Ok(0), |value| value.number(0..=MOST))?,
        moves: flag.required("movecount")?.number(0..=MOST)?,
        score: flag.required("score")?.number(0..=LARGEST_SCORE)?,
    };
    Ok((rule.moves > 0 || rule.after_moves > 0).then_some(rule))
}

/// `None` when the count is zero.
pub fn resign(flag: Flag) -> Result<Option<ResignRule>> {
    flag.allow_only(&["movecount", "score", "twosided"])?;
    let rule = ResignRule {
        moves: flag.required("movecount")?.number(0..=MOST)?,
        score: flag.required("score")?.number(0..=LARGEST_SCORE)?,
        needs_agreement: flag.is_on("twosided")?,
    };
    Ok((rule.moves > 0).then_some(rule))
}

/// The book, and its rotation unless that is left to `-repeat`.
pub fn openings(flag: Flag) -> Result<(BookFile, Option<Rotation>)> {
    flag.allow_only(&["file", "format", "order", "plies", "start", "policy"])?;
    // The content shows which of the two it is.
    flag.optional("format").map_or(Ok(()), |value| value.choice(&[("epd", ()), ("pgn", ())]))?;
    let order = flag.optional("order").map(|value| value.choice(&[("sequential", false), ("random", true)]));
    let count = |key, default| flag.optional(key).map_or(Ok(default), |value| value.number(1..=MOST));
    let book = BookFile {
        path: flag.required("file")?.text.into(),
        is_shuffled: order.unwrap_or(Ok(false))?,
        plies: count("plies", MOST)? as usize,
        skipped: u64::from(count("start", 1)? - 1),
    };
    let policies = [("default", None), ("encounter", Some(Rotation::Encounter)), ("round", Some(Rotation::Round))];
    Ok((book, flag.optional("policy").map_or(Ok(None), |value| value.choice(&policies))?))
}
