//! A game's text as it was read, and how it becomes a game of some variant.

use std::slice;

use super::notes::MAX_DEPTH;
use super::tokens::Token;
use super::{GameResult, PgnError, PgnGame, ROSTER};
use crate::chess::{Game, MoveError, Position, Variant};

/// `Variant` values that leave the board to the FEN.
const VAGUE_VARIANTS: [&str; 5] = ["", "?", "fairy", "fromposition", "nocastle"];
/// The first release marked its games with one of these, and wrote a `Variant` tag for all but chess.
const OUR_TAGS: [&str; 2] = ["PlayVersion", "PentachessMatch"];

/// Something read, with the number of its line.
#[derive(Clone)]
pub struct Located<T> {
    pub line: usize,
    pub item: T,
}

#[derive(Default)]
pub struct Draft {
    pub tags: Vec<Located<(String, String)>>,
    /// Moves, glyphs, comments and the brackets of variations.
    pub movetext: Vec<Located<Token>>,
}

/// What the caller knows of the games.
#[derive(Clone, Copy)]
pub struct Hints {
    pub variant: Option<Variant>,
    /// The main line is read no further than this.
    pub plies: usize,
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

    /// The game in the first start in which every move is legal, or the error of the one that gets furthest.
    pub fn to_game(&self, result: Option<GameResult>, hints: Hints) -> Result<PgnGame, PgnError> {
        let mut furthest: Option<(usize, PgnError)> = None;
        for start in self.starts(hints.variant)? {
            let mut pgn = PgnGame::unjudged(start);
            let Err(error) = read_line(&mut self.movetext.iter(), &mut pgn, 0, hints.plies) else {
                let tagged = self.tag("Result").and_then(|tag| GameResult::parse(tag.item));
                pgn.result = result.filter(|&result| result != GameResult::Unknown).or(tagged).unwrap_or(pgn.result);
                pgn.tags = self.tags.iter().map(|tag| tag.item.clone()).collect();
                return Ok(pgn);
            };
            if furthest.as_ref().is_none_or(|(plies, _)| pgn.game.moves().len() > *plies) {
                furthest = Some((pgn.game.moves().len(), error));
            }
        }
        Err(furthest.expect("a game has at least one start").1)
    }

    /// The games that the moves may belong to, likeliest first.
    fn starts(&self, expected: Option<Variant>) -> Result<Vec<Game>, PgnError> {
        let named = self.named_variant()?;
        let Some(fen) = self.tag("FEN").filter(|fen| !fen.item.is_empty()) else {
            let ours = OUR_TAGS.iter().any(|name| self.tag(name).is_some()).then_some(Variant::Chess);
            let mut variants = named.or(ours).or(expected).map_or(Variant::ALL.to_vec(), |variant| vec![variant]);
            // A program that writes the whole roster would have named any other variant.
            if ROSTER.iter().all(|(name, _)| self.tag(name).is_some()) {
                variants.sort_by_key(|&variant| variant != Variant::Chess);
            }
            return Ok(variants.into_iter().map(Game::new).collect());
        };
        let start = Position::from_fen_in(fen.item, named.or(expected).unwrap_or_default());
        let start = start.map_err(|error| PgnError::new(fen.line, error))?;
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

    /// Each line of the text that has a move, as a game of its own, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Self)> {
        let lines = self.movetext.chunk_by(|a, b| a.line == b.line);
        let lines = lines.filter(|line| line.iter().any(|token| matches!(token.item, Token::Move(..))));
        lines.map(|line| (line[0].line, Self { tags: Vec::new(), movetext: line.to_vec() }))
    }
}

type Tokens<'a> = slice::Iter<'a, Located<Token>>;

/// Reads the main line or a variation into `pgn`, up to its closing bracket or its first bad move.
fn read_line(tokens: &mut Tokens, pgn: &mut PgnGame, depth: usize, plies: usize) -> Result<(), PgnError> {
    // The last move's index, and the position before it.
    let mut last: Option<(usize, Position)> = None;
    while let Some(Located { line, item }) = tokens.next() {
        match (item, last) {
            (Token::Move(..), _) if pgn.game.moves().len() == plies => break,
            (Token::Move(text, glyphs), _) => {
                let (ply, before) = *last.insert((pgn.game.moves().len(), *pgn.game.position()));
                let mv = before.parse_move(text).map_err(|error| bad_move(*line, &pgn.game, text, &error))?;
                pgn.game.play_unchecked(mv);
                pgn.comments.push(String::new());
                glyphs.iter().for_each(|&glyph| pgn.add_glyph(ply, glyph));
            }
            (Token::Glyphs(glyphs), Some((ply, _))) => glyphs.iter().for_each(|&glyph| pgn.add_glyph(ply, glyph)),
            (Token::Comment(text), _) => {
                let comment = pgn.comments.last_mut().unwrap_or(&mut pgn.preface);
                for word in text.split_whitespace() {
                    comment.extend([if comment.is_empty() { "" } else { " " }, word]);
                }
            }
            (Token::OpenVariation, Some((ply, before))) if depth < MAX_DEPTH => {
                let mut variation = PgnGame::unjudged(Game::from_position(pgn.game.variant(), before));
                if read_line(tokens, &mut variation, depth + 1, usize::MAX).is_err() {
                    skip_variation(tokens);
                }
                if !variation.game.moves().is_empty() {
                    pgn.variations.entry(ply).or_default().push(variation);
                }
            }
            (Token::OpenVariation, _) => skip_variation(tokens),
            (Token::CloseVariation, _) => break,
            _ => {}
        }
    }
    Ok(())
}

/// Passes the bracket that closes the present variation.
fn skip_variation(tokens: &mut Tokens) {
    let mut depth = 1;
    tokens.find(|token| {
        depth += i32::from(token.item == Token::OpenVariation) - i32::from(token.item == Token::CloseVariation);
        depth == 0
    });
}

fn bad_move(line: usize, game: &Game, text: &str, error: &MoveError) -> PgnError {
    let (side, number) = (game.position().side_to_move(), game.position().fullmove_number());
    let text: String = text.chars().take(40).filter(|letter| !letter.is_control()).collect();
    let error = if *error == MoveError::Unreadable { "is not a move".to_owned() } else { error.to_string() };
    PgnError::new(line, format_args!("'{text}' {error} ({side}'s move {number}, {})", game.variant()))
}
