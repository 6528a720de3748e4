//! Cutting a line of PGN into tokens.

use super::game::GameResult;

/// What annotators put after a move, or between moves.
const GLYPHS: &str = "!?+#-=/~,±∓⩲⩱∞□‼⁇⁉⁈†‡→↑⇆⨀";
const CHECK_SIGNS: [char; 4] = ['+', '#', '†', '‡'];

/// The signs that have a numeric annotation glyph.
const SIGNS: [(u8, &[&str]); 16] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (146, &["N"]),
];
/// Longer than any move. Without a limit, a line with no spaces would be scanned again for each token in it.
const LONGEST_WORD: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    BrokenTag,
    /// A comment that ends on this line.
    Comment(String),
    /// The start of a comment that goes on.
    OpenComment(String),
    OpenVariation,
    CloseVariation,
    /// A move's number, and whether it is that of White's first.
    Number {
        is_first: bool,
    },
    /// What can only be a move, or a mistake, with the glyphs that are joined to it.
    Move(String, Vec<u8>),
    /// Annotations; none for a sign, such as that of a check, which the moves themselves show.
    Glyphs(Vec<u8>),
    Result(GameResult),
}

/// The first token of `text` and what follows it.
pub fn next_token(text: &str) -> Option<(Token, &str)> {
    let text = text.trim_start();
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    Some(match first {
        '[' => parse_tag(text).unwrap_or((Token::BrokenTag, "")),
        '{' => match rest.split_once('}') {
            Some((comment, rest)) => (Token::Comment(comment.to_owned()), rest),
            None => (Token::OpenComment(rest.to_owned()), ""),
        },
        ';' => (Token::Comment(rest.to_owned()), ""),
        '(' => (Token::OpenVariation, rest),
        ')' => (Token::CloseVariation, rest),
        '*' => (Token::Result(GameResult::Unknown), rest),
        '$' => {
            let (digits, rest) = split_digits(rest);
            (
                digits
                    .parse()
                    .map_or_else(|_| Token::Comment(format!("${digits}")), |glyph| Token::Glyphs(vec![glyph])),
                rest,
            )
        }
        _ => {
            let (word, rest) = text.split_at(word_length(text));
            match GameResult::parse(word).or_else(|| GameResult::parse(&plain(word))) {
                Some(result) => (Token::Result(result), rest),
                None if is_null_move(word) => (Token::Move(word.to_owned(), Vec::new()), rest),
                None => move_number(text, word).unwrap_or_else(|| classify(text, word)),
            }
        }
    })
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// The number and dots at the start of `text`, whose first word is `word`.
fn move_number<'a>(text: &'a str, word: &str) -> Option<(Token, &'a str)> {
    let (digits, after_digits) = split_digits(text);
    // Four bare digits are a move in matrix notation.
    let is_number = after_digits.starts_with(['.', '…']) || digits == word && digits.len() != 4;
    let rest = after_digits.trim_start_matches(['.', '…', ' ']);
    let dots = after_digits[..after_digits.len() - rest.len()].trim();
    let is_first = digits == "1" && dots.len() <= 1;
    is_number.then_some((Token::Number { is_first }, rest))
}

/// How annotators, ChessBase, UCI and XBoard write a null move.
pub fn is_null_move(word: &str) -> bool {
    ["--", "Z0", "0000", "@@@@"].contains(&word)
}

/// Whether a line is a tag beyond doubt, even in the middle of a comment.
pub fn is_tag_line(line: &str) -> bool {
    line.trim_end().ends_with("\"]") && line.starts_with('[') && parse_tag(line).is_some()
}

fn parse_tag(text: &str) -> Option<(Token, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c))?);
    let (value, rest) = match rest.trim_start().strip_prefix(['"', '“', '”', '„']) {
        Some(quoted) => parse_quoted(quoted)?,
        None => rest.split_once(']').map(|(value, rest)| (value.trim().to_owned(), rest))?,
    };
    (!name.is_empty()).then(|| (Token::Tag(name.to_owned(), value), rest))
}

/// Reads up to the quote before the closing bracket. XBoard and people escape neither quotes nor backslashes.
fn parse_quoted(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = text.chars();
    loop {
        let letter = letters.next()?;
        let rest = letters.as_str();
        match letter {
            '\\' if rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]" => value.extend(letters.next()),
            '"' if rest.trim_start().starts_with(']') => return Some((value, &rest.trim_start()[1..])),
            '”' | '“' if rest.trim() == "]" => return Some((value, "")),
            _ => value.push(letter),
        }
    }
}

/// The length of the word that starts `text`, at least one character.
fn word_length(text: &str) -> usize {
    let ends_word = |c: char| c.is_whitespace() || "{}()[;$*".contains(c);
    let end = text
        .char_indices()
        .skip(1)
        .find(|&(at, c)| ends_word(c) || at > LONGEST_WORD)
        .map_or(text.len(), |(index, _)| index);
    // The brackets in `e5(Q)` and `23-14(3.03)` hold a promotion, not a variation.
    match text.as_bytes()[end..] {
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => end + 3,
        [b'(', b'2'..=b'5', b'.', b'0', b'0'..=b'9', b')', ..] => end + 6,
        _ => end,
    }
}

/// The move or annotation at the start of `source`, whose first word is `written`.
fn classify<'a>(source: &'a str, written: &str) -> (Token, &'a str) {
    let word = plain(written);
    let is_null = word.trim_end_matches(['!', '?', ',']) == "--";
    let text = if is_null { "--" } else { word.trim_end_matches(|c| GLYPHS.contains(c)) };
    let signs = word[text.len()..].trim_end_matches(',');
    let (merit, verdict) = signs.split_at(signs.rfind(['!', '?']).map_or(0, |last| last + 1));
    let glyph = |sign: &str| SIGNS.iter().find(|(_, signs)| signs.contains(&sign)).map(|&(glyph, _)| glyph);
    let after_check = |sign: &str| glyph(sign).or_else(|| glyph(sign.strip_prefix(['+', '#'])?));
    let glyphs = [merit, verdict].into_iter().filter_map(after_check).collect();
    let is_kept = |sign: &str| sign.trim_matches(CHECK_SIGNS).is_empty() || after_check(sign).is_some();
    let (is_known, rest) = (is_kept(merit) && is_kept(verdict), &source[written.len()..]);
    match text {
        // Signs that have no number are a comment, which is read as the next token if it is joined to a move.
        "" if !is_known => (Token::Comment(written.to_owned()), rest),
        "" | "e.p." | "ep" => (Token::Glyphs(glyphs), rest),
        "N" => (Token::Glyphs(glyph(text).into_iter().collect()), rest),
        text if is_known => (Token::Move(text.to_owned(), glyphs), rest),
        text => {
            let length = written.chars().take(text.chars().count()).map(char::len_utf8).sum();
            (Token::Move(text.to_owned(), Vec::new()), &source[length..])
        }
    }
}

/// Undoes figurines and what word processors do to dashes and dots.
fn plain(word: &str) -> String {
    word.chars().map(plain_letter).collect()
}

fn plain_letter(letter: char) -> char {
    match letter {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '–' | '—' | '−' | '‑' => '-',
        '…' => '.',
        '×' => 'x',
        _ => letter,
    }
}
