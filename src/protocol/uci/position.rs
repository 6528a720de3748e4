//! The arguments of `position`.

use crate::chess::{FenError, Game, MoveError, Variant, Variants};
use crate::protocol::input::{read_move, split_word};

#[derive(Debug, thiserror::Error)]
pub enum PositionError {
    #[error("position needs 'startpos' or 'fen FEN', and then may have 'moves' and a list of them")]
    NoStart,
    #[error("'{0}' follows startpos, where only 'moves' and a list of them can")]
    AfterStartpos(String),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("move {number} in the list, '{text}', {error} (in {fen})")]
    Move { number: usize, text: String, error: MoveError, fen: String },
}

impl PositionError {
    /// See [`FenError::among`].
    pub fn among(self, variants: &Variants) -> Self {
        if let Self::Fen(error) = self { Self::Fen(error.among(variants)) } else { self }
    }
}

pub fn parse(variant: Variant, arguments: &str) -> Result<Game, PositionError> {
    let (kind, rest) = split_word(arguments).ok_or(PositionError::NoStart)?;
    let (start, moves) = split_at_moves(rest);
    let mut game = match (kind.to_ascii_lowercase().as_str(), split_word(start)) {
        ("startpos", None) => Game::new(variant),
        ("startpos", Some((word, _))) => return Err(PositionError::AfterStartpos(word.to_owned())),
        ("fen", _) => Game::from_position(variant, variant.parse_fen(start)?),
        _ => return Err(PositionError::NoStart),
    };
    for (number, text) in (1..).zip(moves.split_whitespace()) {
        let refusal = |error| PositionError::Move { number, text: text.to_owned(), error, fen: game.position().fen() };
        game.play_unchecked(read_move(game.position(), text).map_err(refusal)?);
    }
    Ok(game)
}

/// For a GUI that has named no variant: the game in the `current` variant, or else in the other of standard chess and
/// the default. If both refuse it, the error is from the one that read further.
pub fn parse_either(current: Variant, arguments: &str) -> Result<Game, PositionError> {
    let other = if current == Variant::Chess { Variant::default() } else { Variant::Chess };
    let progress = |error: &PositionError| if let PositionError::Move { number, .. } = error { *number } else { 0 };
    parse(current, arguments).or_else(|first| {
        parse(other, arguments).map_err(|second| if progress(&second) > progress(&first) { second } else { first })
    })
}

/// What comes before and after the word `moves`, which an EPD operation may also hold in quotes.
fn split_at_moves(text: &str) -> (&str, &str) {
    let mut is_quoted = false;
    for (word, rest) in std::iter::successors(split_word(text), |(_, rest)| split_word(rest)) {
        if !is_quoted && word.eq_ignore_ascii_case("moves") {
            return (&text[..text.len() - rest.len() - word.len()], rest);
        }
        is_quoted ^= word.matches('"').count() % 2 == 1;
    }
    // A quote that is never closed must not hide the moves.
    let unclosed = text.rfind('"').filter(|_| is_quoted).map(|at| (at + 1, split_at_moves(&text[at + 1..])));
    unclosed.map_or((text, ""), |(at, (start, moves))| (&text[..at + start.len()], moves))
}
