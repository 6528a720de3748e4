//! A game's text as it was read, and how it becomes a game of some variant.

use super::{GameResult, PgnError, PgnGame};
use crate::chess::{Color, Game, MoveError, Position, Variant};

/// `Variant` values that leave the board to the FEN.
const VAGUE_VARIANTS: [&str; 5] = ["", "?", "fairy", "fromposition", "nocastle"];

/// Something read, with the number of its line.
pub struct Located<T> {
    pub line: usize,
    pub item: T,
}

#[derive(Default)]
pub struct Draft {
    pub tags: Vec<Located<(String, String)>>,
    pub moves: Vec<Located<String>>,
    pub preface: String,
    /// One for each move.
    pub comments: Vec<String>,
}

/// The variant of a position whose file names none: the `expected` one if the board is its own,
/// else the one that starts so, else the board's usual one.
pub fn infer_variant(position: &Position, expected: Option<Variant>) -> Variant {
    let starts_so = |variant: &Variant| variant.start_position().key() == position.key();
    let on_board = || Variant::played_on(position.board());
    let expected = expected.filter(|variant| variant.board() == position.board());
    expected.or_else(|| on_board().find(starts_so)).or(on_board().next()).expect("every board has a variant")
}

impl Draft {
    pub fn tag(&self, name: &str) -> Option<Located<&str>> {
        let tag = self.tags.iter().find(|tag| tag.item.0.eq_ignore_ascii_case(name))?;
        Some(Located { line: tag.line, item: tag.item.1.trim() })
    }

    pub fn into_game(self, result: Option<GameResult>, expected: Option<Variant>) -> Result<PgnGame, PgnError> {
        let game = self.play_best(self.starts(expected)?)?;
        let tagged = self.tag("Result").and_then(|tag| GameResult::parse(tag.item));
        let result = result.filter(|&result| result != GameResult::Unknown).or(tagged).unwrap_or(GameResult::Unknown);
        let tags = self.tags.into_iter().map(|tag| tag.item).collect();
        Ok(PgnGame { tags, game, preface: self.preface, comments: self.comments, result })
    }

    /// The games that the moves may belong to, likeliest first.
    fn starts(&self, expected: Option<Variant>) -> Result<Vec<Game>, PgnError> {
        let named = self.named_variant()?;
        let Some(fen) = self.tag("FEN").filter(|fen| !fen.item.is_empty()) else {
            let variants = named.or(expected).map_or(Variant::ALL.to_vec(), |variant| vec![variant]);
            return Ok(variants.into_iter().map(Game::new).collect());
        };
        let start = Position::from_fen(fen.item).map_err(|error| PgnError::new(fen.line, error))?;
        let variant = named.unwrap_or_else(|| infer_variant(&start, expected));
        if variant.board() != start.board() {
            let cause = format!("the FEN is for the {} board, but the Variant tag says {variant}", start.board());
            return Err(PgnError::new(fen.line, cause));
        }
        Ok(vec![Game::from_position(variant, start)])
    }

    fn named_variant(&self) -> Result<Option<Variant>, PgnError> {
        let Some(tag) = self.tag("Variant") else { return Ok(None) };
        match tag.item.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
            name if VAGUE_VARIANTS.contains(&name) => Ok(None),
            "normal" => Ok(Some(Variant::Chess)),
            // XBoard puts the board's size before the name.
            name => (name.parse().or_else(|_| name.rsplit('_').next().unwrap_or(name).parse()))
                .or_else(|_| tag.item.parse())
                .map(Some)
                .map_err(|error| PgnError::new(tag.line, error)),
        }
    }

    /// The first of `starts` in which every move is legal, or the error of the one that gets furthest.
    fn play_best(&self, starts: Vec<Game>) -> Result<Game, PgnError> {
        let mut furthest: Option<(usize, PgnError)> = None;
        for mut game in starts {
            let Err(error) = self.play(&mut game) else { return Ok(game) };
            if furthest.as_ref().is_none_or(|(plies, _)| game.moves().len() > *plies) {
                furthest = Some((game.moves().len(), error));
            }
        }
        Err(furthest.expect("a game has at least one start").1)
    }

    fn play(&self, game: &mut Game) -> Result<(), PgnError> {
        for Located { line, item: text } in &self.moves {
            let mv = game.position().parse_move(text);
            game.play_unchecked(mv.map_err(|error| PgnError::new(*line, describe_bad_move(game, text, &error)))?);
        }
        Ok(())
    }
}

fn describe_bad_move(game: &Game, text: &str, error: &MoveError) -> String {
    let position = game.position();
    let side = if position.side_to_move() == Color::White { "White" } else { "Black" };
    let text: String = text.chars().take(40).filter(|letter| !letter.is_control()).collect();
    let error = if *error == MoveError::Unreadable { "is not a move".to_owned() } else { error.to_string() };
    format!("'{text}' {error} ({side}'s move {}, {})", position.fullmove_number(), game.variant())
}
