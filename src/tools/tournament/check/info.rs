//! Whether the lines of a search are well formed, and their moves legal.

use super::finding::Finding;
use crate::chess::{Move, Position};
use crate::tools::tournament::engine::{excerpt, is_uci_form, why_refused};

const COUNTS: [&str; 11] = [
    "depth",
    "seldepth",
    "time",
    "nodes",
    "multipv",
    "currmovenumber",
    "hashfull",
    "nps",
    "tbhits",
    "sbhits",
    "cpuload",
];
const OTHER_FIELDS: [&str; 9] =
    ["score", "lowerbound", "upperbound", "wdl", "currmove", "pv", "refutation", "currline", "string"];

/// Whether `text` is one of the ways in which engines say that they have no move.
pub fn is_no_move(text: &str, position: &Position) -> bool {
    // A king can castle on the spot.
    let is_on_the_spot = text.len() == 4 && text.get(..2) == text.get(2..) && position.parse_coordinates(text).is_err();
    is_on_the_spot || !text.contains(|letter: char| matches!(letter, '1'..='9'))
}

/// The legal move that `text` is in UCI's form. `role` says what the engine does with it, such as "plays".
pub fn checked_move(text: &str, position: &Position, role: &str) -> Result<Move, Finding> {
    let (shown, fen) = (excerpt(text), position.fen());
    match position.parse_coordinates(text).ok() {
        Some(mv) if is_uci_form(text, mv) => Ok(mv),
        Some(mv) => {
            Err(Finding::new("notation", format!("It writes the move {mv} as {shown}, which is not UCI's form.")))
        }
        None => {
            let reason = why_refused(text, position);
            Err(Finding::of_rules(&reason, format!("It {role} the illegal move {shown} in {fen}: {reason}.")))
        }
    }
}

/// `words` follow `info`. A field that UCI does not define is passed over, as the protocol asks.
pub fn check_info(words: &[&str], position: &Position) -> Result<(), Finding> {
    let is_field = |word: &str| COUNTS.contains(&word) || OTHER_FIELDS.contains(&word);
    let malformed = |problem: &str| Err(Finding::new("info", format!("An info line is malformed: {problem}.")));
    let words = &words[..words.iter().position(|&word| word == "string").map_or(words.len(), |string| string + 1)];
    if !words.is_empty() && !words.iter().any(|word| is_field(word)) {
        return malformed("it has none of UCI's fields; free text must follow 'info string'");
    }
    let is_count = |word: &&str| word.parse::<u64>().is_ok();
    for field in words.chunk_by(|_, next| !is_field(next)) {
        match *field {
            [name, ref values @ ..] if COUNTS.contains(&name) && !values.first().is_some_and(is_count) => {
                return malformed(&format!("{name} needs a whole number that is not negative"));
            }
            ["score", "cp" | "mate", value, ..] if value.parse::<i64>().is_ok() => {}
            ["score", ..] => return malformed("score needs cp or mate, and then a whole number"),
            ["wdl", ref values @ ..] if !values.get(..3).is_some_and(|shares| shares.iter().all(is_count)) => {
                return malformed("wdl needs three whole numbers");
            }
            ["currmove", text, ..] => check_line(&[text], position, "searches")?,
            ["pv", ref moves @ ..] => check_line(moves, position, "has in its pv")?,
            _ => {}
        }
    }
    Ok(())
}

/// A null move or an unknown field ends the line. So does a limit on the game's length, which an engine need not know.
pub fn check_line(moves: &[&str], start: &Position, role: &str) -> Result<(), Finding> {
    let mut position = *start;
    for text in moves {
        if is_no_move(text, &position) || position.plies_before_limit() == Some(0) {
            break;
        }
        position = position.after(checked_move(text, &position, role).map_err(|found| found.of_kind(role))?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    fn problem(line: &str) -> Option<String> {
        let words = Vec::from_iter(line.split(' '));
        check_info(&words, &Variant::Gardner.start_position()).err().map(|finding| finding.text)
    }

    #[test]
    fn sound_lines_pass() {
        for line in [
            "depth 3 seldepth 5 multipv 1 score cp -12 upperbound wdl 1 998 1 nodes 9 ebf 1.5 pv d2d3 c4d3 time 0",
            "string depth x pv e2e4",
            "depth 0 score mate 0 pv (none)",
            "currmove b1c3 currmovenumber 2",
        ] {
            assert_eq!(problem(line), None, "{line}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (line, cause) in [
            ("depth 1 score 12", "cp or mate"),
            ("score cp 0.35", "cp or mate"),
            ("depth nodes 5", "depth needs"),
            ("time 0.25", "time needs"),
            ("wdl 1 2 pv d2d3", "wdl needs"),
            ("thinking hard", "info string"),
            ("pv d2d3 d3d4", "illegal move d3d4 in rnbqk/ppppp/3P1/PPP1P/RNBQK b"),
            ("pv D2D3", "not UCI's form"),
            ("pv Nc3", "UCI writes it as b1c3"),
        ] {
            assert!(problem(line).is_some_and(|problem| problem.contains(cause)), "{line}: {:?}", problem(line));
        }
    }
}
