//! A game's text as it was read, and how it becomes a game of some variant.

use std::ops::Range;

use super::game::{DEFINITION_TAG, GameResult, MAX_DEPTH, PgnError, PgnGame, ROSTER};
use super::tokens::{Token, is_null_move};
use crate::chess::variants::parse_fen_in;
use crate::chess::{FenError, Game, MoveError, Position, Setup, Variant, Variants};

/// `Variant` values that leave the board to the FEN.
const VAGUE_VARIANTS: [&str; 5] = ["", "?", "fairy", "fromposition", "nocastle"];
/// The first release marked its games with one of these, and wrote a `Variant` tag for all but chess.
const OUR_TAGS: [&str; 2] = ["PlayVersion", "PentachessMatch"];

/// Where something starts in the source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub line: usize,
    pub offset: u64,
}

pub struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

/// A token of the movetext.
#[derive(Clone)]
pub struct Word {
    pub place: Place,
    pub token: Token,
    /// As it was written, with the space before it.
    pub text: String,
}

#[derive(Default)]
pub struct Draft {
    /// The line of its first tag or move, and the offset of all that belongs to it.
    pub place: Place,
    pub tags: Vec<Tag>,
    pub movetext: Vec<Word>,
    /// The result that closes the moves.
    pub result: Option<GameResult>,
    pub warnings: Vec<PgnError>,
    pub error: Option<PgnError>,
}

/// Why a draft is not a game from some start, and how many of its moves are.
pub struct Rejection {
    pub plies: usize,
    pub error: PgnError,
}

impl Draft {
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The start that the tags give, if they give one. `named` is the game's [`named_variant`](Self::named_variant),
    /// `expected` is what `startpos` means, and `variant_of` chooses among the variants of a FEN's shape.
    pub fn start(
        &self,
        named: Option<Variant>,
        expected: Option<Variant>,
        variant_of: impl FnOnce(&Setup) -> Result<Variant, FenError>,
    ) -> Result<Option<Game>, PgnError> {
        let Some(fen) = self.tag("FEN").filter(|fen| !fen.value.trim().is_empty()) else {
            let ours = OUR_TAGS.iter().any(|name| self.tag(name).is_some()).then_some(Variant::Chess);
            return Ok(named.or(ours).map(Game::new));
        };
        let start = parse_fen_in(&fen.value, named.or(expected).unwrap_or_default())
            .and_then(|setup| Game::from_setup(named.map_or_else(|| variant_of(&setup), Ok)?, &setup));
        start.map(Some).map_err(|error| match error {
            FenError::OtherBoard { found, variant, .. } => {
                PgnError::new(fen.line, format!("the FEN is for the {found} board, but the Variant tag says {variant}"))
            }
            other => PgnError::new(fen.line, other),
        })
    }

    /// A definition in the game itself outranks any that `variants` has under its name.
    pub fn named_variant(&self, variants: &Variants) -> Result<Option<Variant>, PgnError> {
        let Some(tag) = self.tag("Variant") else { return Ok(None) };
        if let Some(keys) = self.tag(DEFINITION_TAG) {
            let refusal = |error| PgnError::new(keys.line, format!("the {DEFINITION_TAG} tag is wrong: {error}"));
            return Variant::from_keys(tag.value.trim(), &keys.value).map(Some).map_err(refusal);
        }
        let exact = variants.get(&tag.value);
        match tag.value.trim().to_ascii_lowercase().replace([' ', '-'], "").as_str() {
            _ if exact.is_ok() => Ok(exact.ok()),
            name if VAGUE_VARIANTS.contains(&name) => Ok(None),
            "normal" => Ok(Some(Variant::Chess)),
            // XBoard puts the board's size before the name.
            name => (variants.get(name).or_else(|_| variants.get(name.split_once('_').map_or(name, |(_, rest)| rest))))
                .or(exact)
                .map(Some)
                .map_err(|error| PgnError::new(tag.line, error)),
        }
    }

    /// Only chess has opening codes, and a program that writes the whole roster would have named any other variant.
    pub fn has_tags_of_chess(&self) -> bool {
        self.tag("ECO").is_some() || ROSTER.iter().all(|(name, _)| self.tag(name).is_some())
    }

    /// Plays the moves from `start`, but no more than `plies` of the main line.
    pub fn to_game(&self, start: Game, plies: usize) -> Result<PgnGame, Rejection> {
        let mut pgn = PgnGame::without_result(start);
        let mut replay = Replay { words: &self.movetext, next: 0, warnings: self.warnings.clone() };
        replay.line(&mut pgn, 0, plies).map_err(|error| Rejection { plies: pgn.plies(), error })?;
        let tagged = self.tag("Result").and_then(|tag| tag.value.parse().ok());
        pgn.result = self.result.filter(|&result| result != GameResult::Unknown).or(tagged).unwrap_or(pgn.result);
        pgn.tags = self.tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        pgn.warnings = replay.warnings;
        Ok(pgn)
    }

    /// Each line of the text that has a move, as a game of its own. It takes the comments on the lines before it.
    pub fn lines(&self) -> Vec<Self> {
        let (mut games, mut movetext) = (Vec::<Self>::new(), Vec::new());
        for line in self.movetext.chunk_by(|a, b| a.place.line == b.place.line) {
            movetext.extend_from_slice(line);
            if line.iter().any(|word| matches!(word.token, Token::Move(..))) {
                let place = Place { line: line[0].place.line, offset: movetext[0].place.offset };
                games.push(Self { place, movetext: std::mem::take(&mut movetext), ..Self::default() });
            }
        }
        if let Some(last) = games.last_mut() {
            last.movetext.extend(movetext);
            last.result = self.result;
        }
        games
    }
}

/// Plays a draft's movetext. What is neither a legal move nor a glyph in a variation is kept as a comment.
struct Replay<'a> {
    words: &'a [Word],
    next: usize,
    warnings: Vec<PgnError>,
}

impl Replay<'_> {
    /// Reads the main line or a variation into `pgn`, up to its closing bracket. Only the main line can fail.
    fn line(&mut self, pgn: &mut PgnGame, depth: usize, plies: usize) -> Result<(), PgnError> {
        // The last move's index, and the position before it.
        let mut last: Option<(usize, Position)> = None;
        while let Some(word) = self.words.get(self.next) {
            let at = self.next;
            self.next += 1;
            match (&word.token, last) {
                (Token::Move(..), _) if pgn.comments.len() == plies => break,
                (Token::Move(text, glyphs), _) => {
                    let (ply, before) = *last.insert((pgn.comments.len(), pgn.end()));
                    let mv = if is_null_move(text) { Ok(None) } else { before.parse_move(text).map(Some) };
                    if let Err(error) = mv.and_then(|mv| pgn.push(mv)) {
                        return self.bad_move(pgn, depth, at, text, &error);
                    }
                    if depth == 0 && pgn.from_null_move.len() == 1 {
                        let cause = "the main line has a null move; the moves from there on are kept, but not used";
                        self.warnings.push(PgnError::new(word.place.line, cause));
                    }
                    pgn.comments.push(String::new());
                    glyphs.iter().for_each(|&glyph| pgn.add_glyph(ply, glyph));
                }
                (Token::Glyphs(glyphs), Some((ply, _))) => glyphs.iter().for_each(|&glyph| pgn.add_glyph(ply, glyph)),
                (Token::Glyphs(_) | Token::Result(_), _) => add_comment(pgn, &word.text),
                (Token::Comment(text), _) => add_comment(pgn, text),
                (Token::OpenVariation, Some((ply, before))) if depth < MAX_DEPTH => {
                    let mut variation = PgnGame::without_result(Game::from_position(pgn.game.variant(), before));
                    self.line(&mut variation, depth + 1, usize::MAX)?;
                    let has_number = |word: &Word| matches!(word.token, Token::Number { .. });
                    if variation.plies() > 0 {
                        pgn.variations.entry(ply).or_default().push(variation);
                    } else if variation.preface.is_empty() && self.words[at..self.next].iter().any(has_number) {
                        add_comment(pgn, &self.text_of(at..self.next));
                    } else {
                        add_comment(pgn, &variation.preface);
                    }
                }
                (Token::OpenVariation, _) => {
                    self.skip_variation();
                    add_comment(pgn, &self.text_of(at..self.next));
                }
                (Token::CloseVariation, _) => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// A bad move spoils the main line. In a variation, it and all that follows it become a comment.
    fn bad_move(
        &mut self,
        pgn: &mut PgnGame,
        depth: usize,
        at: usize,
        text: &str,
        error: &MoveError,
    ) -> Result<(), PgnError> {
        let text: String = text.chars().take(40).filter(|letter| !letter.is_control()).collect();
        let is_word = *error == MoveError::Unreadable;
        let fault = if is_word { format!("'{text}' is not a move") } else { format!("'{text}' {error}") };
        let (side, number) = (pgn.end().side_to_move(), pgn.end().fullmove_number());
        let cause = format!("{fault} ({side}'s move {number}, {})", pgn.game.variant());
        let line = self.words[at].place.line;
        if depth == 0 {
            return Err(PgnError::new(line, cause));
        }
        self.skip_variation();
        let is_numbered = matches!(self.words[at - 1].token, Token::Number { .. });
        let rest = self.text_of(at - usize::from(is_numbered)..self.next - 1);
        // Brackets that start with a word hold a remark, and no mistake.
        if is_word && pgn.plies() == 0 && !self.words[at - 1].text.contains('.') {
            add_comment(pgn, &rest);
        } else {
            add_comment(pgn, &format!("{fault}: {rest}"));
            self.warnings.push(PgnError::new(line, format!("{cause}; the rest of its variation is kept as a comment")));
        }
        Ok(())
    }

    /// Passes the bracket that closes the present variation.
    fn skip_variation(&mut self) {
        let mut depth = 1;
        while let Some(Word { token, .. }) = self.words.get(self.next).filter(|_| depth > 0) {
            depth += i32::from(*token == Token::OpenVariation) - i32::from(*token == Token::CloseVariation);
            self.next += 1;
        }
    }

    /// Words as they were written, in a form that can stand in a comment.
    fn text_of(&self, words: Range<usize>) -> String {
        String::from_iter(self.words[words].iter().map(|word| word.text.as_str())).replace('{', "(").replace('}', ")")
    }
}

/// Adds to the comment after the last move, or before the first.
fn add_comment(pgn: &mut PgnGame, text: &str) {
    let comment = pgn.comments.last_mut().unwrap_or(&mut pgn.preface);
    for word in text.split_whitespace() {
        comment.extend([if comment.is_empty() { "" } else { " " }, word]);
    }
}
