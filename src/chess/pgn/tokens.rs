//! Cutting a line of PGN into tokens.

use super::GameResult;

/// What annotators put after a move, or between moves.
const GLYPHS: &str = "!?+#-=/~,±∓⩲⩱∞□‼⁇⁉⁈†‡→↑⇆⨀";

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
/// What is left of a quote, a dash, a cross or a no-break space in Latin-1.
const LOST: char = char::REPLACEMENT_CHARACTER;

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
    /// An annotation; empty for one that has no number.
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
            (Token::Glyphs(digits.parse::<u8>().into_iter().collect()), rest)
        }
        _ => {
            let (word, rest) = text.split_at(word_length(text));
            match GameResult::parse(word).or_else(|| GameResult::parse(&plain(word))) {
                Some(result) => (Token::Result(result), rest),
                None if first == LOST => (Token::Glyphs(Vec::new()), &text[first.len_utf8()..]),
                None => move_number(text, word).unwrap_or_else(|| (classify(&plain(word)), rest)),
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
    let is_number = after_digits.starts_with(['.', '…'])
        || digits == word && digits.len() != 4
        || digits.len() == 1 && digits != "0" && after_digits.starts_with(LOST);
    let rest = after_digits.trim_start_matches(['.', '…', ' ']);
    let dots = after_digits[..after_digits.len() - rest.len()].trim();
    let is_first = digits == "1" && dots.len() <= 1 && !after_digits.starts_with(LOST);
    is_number.then_some((Token::Number { is_first }, rest))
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
        None => rest.split_once(']').map(|(value, rest)| (value.trim().trim_matches(LOST).to_owned(), rest))?,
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
            '”' | '“' | LOST if rest.trim() == "]" => return Some((value, "")),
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
    let end = before_lost_space(&text[..end]).len();
    // The brackets in `e5(Q)` and `23-14(3.03)` hold a promotion, not a variation.
    match text.as_bytes()[end..] {
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => end + 3,
        [b'(', b'2'..=b'5', b'.', b'0', b'0'..=b'9', b')', ..] => end + 6,
        _ => end,
    }
}

/// A lost character is a space, unless it completes a result, a castling or the move that it stands in.
fn before_lost_space(word: &str) -> &str {
    let is_inside = |head: &str, tail: &str| match head.chars().last() {
        None => true,
        Some('O' | '0') => tail.starts_with(['O', '0']),
        Some(last) if last.is_alphabetic() => !head.contains('='),
        Some(_) => head.len() <= 3 && tail.trim_end_matches(|c| GLYPHS.contains(c)).len() == 2,
    };
    let mut splits = word.match_indices(LOST).map(|(at, lost)| (&word[..at], &word[at + lost.len()..]));
    let space = splits.find(|(head, tail)| !is_inside(head, tail));
    space.filter(|_| GameResult::parse(word).is_none()).map_or(word, |(head, _)| head)
}

fn classify(word: &str) -> Token {
    let text = word.trim_end_matches(|c| GLYPHS.contains(c));
    let (merit, verdict) = match word[text.len()..].rfind(['!', '?']) {
        Some(last) => word[text.len()..].split_at(last + 1),
        None => ("", &word[text.len()..]),
    };
    let glyph = |sign: &str| SIGNS.iter().find(|(_, signs)| signs.contains(&sign)).map(|&(glyph, _)| glyph);
    let after_check = |sign: &str| glyph(sign).or_else(|| glyph(sign.strip_prefix(['+', '#'])?));
    let glyphs = [merit, verdict].into_iter().filter_map(after_check).collect();
    match text {
        // A null move is no annotation, and must not be passed over.
        "" if word == "--" => Token::Move(word.to_owned(), Vec::new()),
        "" | "e.p." | "ep" => Token::Glyphs(glyphs),
        "N" => Token::Glyphs(glyph(text).into_iter().collect()),
        text => Token::Move(text.to_owned(), glyphs),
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
        '–' | '—' | '−' | '‑' | LOST => '-',
        '…' => '.',
        '×' => 'x',
        _ => letter,
    }
}
