//! Cutting a line of PGN into tokens.

use super::GameResult;

/// What annotators put after a move, or between moves.
const GLYPHS: &str = "!?+#-=/~,±∓⩲⩱∞□‼⁇⁉⁈†‡→↑⇆⨀";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(String, String),
    BrokenTag,
    /// A comment that ends on this line.
    Comment(&'a str),
    /// The start of a comment that goes on.
    OpenComment(&'a str),
    OpenVariation,
    CloseVariation,
    /// What can only be a move, or a mistake.
    Move(String),
    Result(GameResult),
    /// A move number or an annotation.
    Filler,
}

/// The first token of `text` and what follows it.
pub fn next_token(text: &str) -> Option<(Token<'_>, &str)> {
    let text = text.trim_start();
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    Some(match first {
        '[' => parse_tag(text).unwrap_or((Token::BrokenTag, "")),
        '{' => rest.split_once('}').map_or((Token::OpenComment(rest), ""), |(text, rest)| (Token::Comment(text), rest)),
        ';' => (Token::Comment(rest), ""),
        '(' => (Token::OpenVariation, rest),
        ')' => (Token::CloseVariation, rest),
        '*' => (Token::Result(GameResult::Unknown), rest),
        '$' => (Token::Filler, rest.trim_start_matches(|c: char| c.is_ascii_digit())),
        _ => {
            let (word, rest) = text.split_at(word_length(text));
            (classify(word), rest)
        }
    })
}

/// Whether a line is a tag beyond doubt, even in the middle of a comment.
pub fn is_tag_line(line: &str) -> bool {
    line.trim_end().ends_with("\"]") && line.starts_with('[') && parse_tag(line).is_some()
}

fn parse_tag(text: &str) -> Option<(Token<'_>, &str)> {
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
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(text.len(), |(index, _)| index);
    // The brackets in `e5(Q)` and `23-14(3.03)` hold a promotion, not a variation.
    match text.as_bytes()[end..] {
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => end + 3,
        [b'(', b'2'..=b'5', b'.', b'0', b'0'..=b'9', b')', ..] => end + 6,
        _ => end,
    }
}

fn classify(word: &str) -> Token<'static> {
    let word: String = word.chars().map(plain_letter).collect();
    if let Some(result) = GameResult::parse(&word) {
        return Token::Result(result);
    }
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    // Four bare digits are a move in matrix notation.
    let is_numbered = after_digits.starts_with('.') || after_digits.is_empty() && word.len() != 4;
    let unnumbered = if is_numbered { after_digits.trim_start_matches('.') } else { &word };
    match unnumbered.trim_end_matches(|c| GLYPHS.contains(c)) {
        // A null move is no annotation, and must not be passed over.
        "" if unnumbered == "--" => Token::Move(unnumbered.to_owned()),
        "" | "e.p." | "ep" | "N" => Token::Filler,
        text => Token::Move(text.to_owned()),
    }
}

/// Undoes figurines and what word processors do to dashes and dots.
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
