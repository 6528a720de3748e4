//! Telling a game that a power cut or a full disk tore from anything that someone else wrote.

use super::settings::MatchSettings;
use super::tags::{REASON_TAG, RUN_ID_TAG};

const FIRST_TAG: &str = "[Event \"";
/// The tags before the run id, in the order in which they are written.
const TAGS: &str = "Event Site Date Round White Black Result Variant VariantDefinition SetUp FEN TimeControl \
    WhiteTimeControl BlackTimeControl GameStartTime GameDuration PlyCount Termination TerminationDetails GameNumber \
    PairNumber FirstEngine PentachessMatch";

/// Where the last game starts, if all from there on is the start of a game as a match writes it.
pub fn torn_game(tail: &[u8], settings: &MatchSettings) -> Option<usize> {
    let start = (0..tail.len()).rfind(|&at| tail[at] == b'[' && (at == 0 || tail[..at].ends_with(b"\n\n")))?;
    let game = String::from_utf8_lossy(&tail[start..]);
    // The cut may fall inside a letter, and a file system may fill the rest with zeros.
    let game = game.trim_end_matches(['\0', char::REPLACEMENT_CHARACTER]);
    let (tags, movetext) = game.split_once("\n\n").map_or((game, None), |(tags, moves)| (tags, Some(moves)));
    let value = |name| tags.lines().find_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"));
    let has_run_id = |text: &str| text.contains(&format!("\n[{RUN_ID_TAG} \"v"));

    let mut names = TAGS.split_whitespace().map(|name| format!("[{name} \""));
    let has_our_tags = tags.lines().all(|line| names.any(|name| agree(line, &name))) && agree(tags, FIRST_TAG);
    let is_ours = match movetext {
        Some(text) => has_run_id(tags) && is_cut_movetext(text, value("Result")?, value(REASON_TAG)?),
        None if has_run_id(tags) => true,
        // Before the run id, the tags must be those of this very match, in a file that it has reason to think its own.
        None => {
            let before = String::from_utf8_lossy(&tail[..start]);
            let follows_ours = before.rfind(FIRST_TAG).is_some_and(|last| has_run_id(&before[last..]));
            (follows_ours || settings.resumes && start == 0) && tags.lines().all(|line| fits_match(line, settings))
        }
    };
    (has_our_tags && is_ours && !game.contains('\r')).then_some(start)
}

/// Whether one is the start of the other.
fn agree(one: &str, other: &str) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

fn fits_match(line: &str, settings: &MatchSettings) -> bool {
    let Some((name, rest)) = line.split_once(" \"") else { return true };
    // The file may be in any encoding, and they agree only on ASCII.
    let ascii = |text: &str| text.replace(|letter: char| !letter.is_ascii(), "");
    let is = |value: &str| {
        format!("{}\"]", ascii(value).replace('\\', "\\\\").replace('"', "\\\"")).starts_with(&ascii(rest))
    };
    match name {
        "[Event" => is(settings.output.event.as_deref().unwrap_or("?")),
        "[Site" => is(settings.output.site.as_deref().unwrap_or("?")),
        "[White" | "[Black" => settings.engines.iter().any(|engine| is(&engine.name)),
        _ => true,
    }
}

/// Whether `text` is only our moves and comments, and ends before the whole of `result`.
fn is_cut_movetext(text: &str, result: &str, reason: &str) -> bool {
    let is_move = |word: &str| match word.trim_start_matches(|letter: char| letter.is_ascii_digit()) {
        dots if dots.len() < word.len() => ".".repeat(3).starts_with(dots) && !dots.is_empty(),
        san => san.chars().all(|letter| "abcdefgh12345678KQRBNOx=+#-".contains(letter)),
    };
    let letters = |text: &str| text.replace(|letter: char| !letter.is_alphanumeric(), "");
    let is_figure = |word: &str| {
        let figure = word.rsplit('=').next().unwrap_or(word);
        "book,".starts_with(word) || figure.chars().all(|letter| "0123456789+-M./s,".contains(letter))
    };
    let is_comment = |comment: &str| {
        let rest: String = comment.split_whitespace().skip_while(|word| is_figure(word)).collect();
        let is_label = |(_, label): &(&str, &str)| label.starts_with(&rest);
        letters(reason).starts_with(&letters(&rest)) || super::engine::COUNTERS.iter().any(is_label)
    };
    // The last word may be a part of the result or of a move's number.
    let (whole, last) = text.rsplit_once([' ', '\n']).unwrap_or(("", text));
    let is_part = last != result && (result.starts_with(last) || last.chars().all(|letter| letter.is_ascii_digit()));
    let is_clean = if is_part { whole } else { text }.split('}').all(|part| {
        let (moves, comment) = part.split_once('{').unwrap_or((part, ""));
        moves.split_whitespace().all(is_move) && is_comment(comment)
    });
    is_clean && !text.contains("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::tournament::parse_match_flags;

    const GAME: &str = include_str!("../../../tests/tournament/version-1.pgn");

    fn torn(text: &str, flags: &str) -> Option<usize> {
        let line = format!("-engine name=A -engine name=B -each cmd=x tc=1 -pgnout x {flags}");
        torn_game(text.as_bytes(), &parse_match_flags(&shell_words::split(&line).unwrap(), "").unwrap())
    }

    #[test]
    fn a_game_torn_anywhere_is_found() {
        let stored = GAME.replace('\r', "");
        for game in [stored.replace("0.005s", "0.005s, n=5, hashfull=3").replace("-0.05/1 0.001s}", "book}"), stored] {
            for length in 1..=game.len() {
                let (part, is_torn) = (&game[..length], length < game.trim_end().len());
                assert_eq!(torn(&format!("{game}{part}"), ""), is_torn.then_some(game.len()), "{part}");
                assert_eq!(torn(&format!("{part}\0\0"), "-resume"), is_torn.then_some(0), "{part}");
            }
        }
    }

    #[test]
    fn whatever_someone_else_wrote_is_kept() {
        let game = GAME.replace('\r', "");
        let unclosed = game.strip_suffix(" 1/2-1/2\n\n").unwrap();
        assert_eq!(torn(unclosed, ""), Some(0));
        for end in [" ½-½", " 0.5-0.5", " 1/2\n", " 1-0", " draw", " {nice}", " $1", " (2... e3)", "\n\n", "\n\n1. d3"]
        {
            assert_eq!(torn(&format!("{unclosed}{end}"), "-resume"), None, "{end}");
        }
        for (ours, theirs) in
            [("c3 {", "c3! {"), ("0.005s", "0.005s why?"), ("[Ply", "[Annotator \"me\"]\n[Ply"), ("\n", "\r\n")]
        {
            assert_eq!(torn(&unclosed.replace(ours, theirs), "-resume"), None, "{theirs}");
        }
        for other in
            ["[Event \"mine\"]\n", "[Event \"?\"]\n[White \"me\"]", "[Event \"?\"]\n\n1. d3", "[see above]", "1. d3"]
        {
            assert_eq!([other, &format!("{game}{other}")].map(|text| torn(text, "-resume")), [None; 2], "{other}");
        }
        assert_eq!(torn("[Event \"?\"]\n", ""), None);
    }
}
