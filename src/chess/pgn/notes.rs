//! Glyphs and variations. Each belongs to a move, which is named by its index in the game's moves.

use super::PgnGame;
use crate::chess::{Game, Move, MoveError};

/// Variations within variations are read and written to this depth.
pub const MAX_DEPTH: usize = 64;

impl PgnGame {
    /// The numeric annotation glyphs (NAGs) of the move at index `ply`. Signs are read as their numbers:
    /// `!` 1, `?` 2, `!!` 3, `??` 4, `!?` 5, `?!` 6, `=` 10, `+-` 18 and so on.
    ///
    /// ```
    /// # use pentachess::*;
    /// let pgn = PgnGame::parse_all("1. d3?! $15 exd3", Some(Variant::Gardner)).next().unwrap()?;
    /// assert_eq!(pgn.glyphs(0), [6, 15]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn glyphs(&self, ply: usize) -> &[u8] {
        self.glyphs.get(&ply).map_or(&[], Vec::as_slice)
    }

    /// Gives a glyph to the move at index `ply`, unless it has it.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut pgn = PgnGame::parse_all("1. d3", Some(Variant::Gardner)).next().unwrap()?;
    /// pgn.add_glyph(0, 2);
    /// assert!(pgn.to_string().contains("1. d3 $2 *"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_glyph(&mut self, ply: usize, glyph: u8) {
        if !self.glyphs(ply).contains(&glyph) {
            self.glyphs.entry(ply).or_default().push(glyph);
        }
    }

    /// The lines that could have been played in place of the move at index `ply`. Each is a game that
    /// starts in the position before that move, with comments, glyphs and variations of its own.
    ///
    /// A variation is read as far as its moves are legal. One with no move, or nested more than 64 deep,
    /// is neither read nor written.
    ///
    /// ```
    /// # use pentachess::*;
    /// let pgn = PgnGame::parse_all("1. d3 (1. b3 cxb3 (1... axb3!)) exd3", Some(Variant::Gardner)).next().unwrap()?;
    /// let inner = &pgn.variations(0)[0].variations(1)[0];
    /// assert_eq!((inner.game.moves()[0].to_string().as_str(), inner.glyphs(0)), ("a4b3", &[1][..]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn variations(&self, ply: usize) -> &[Self] {
        self.variations.get(&ply).map_or(&[], Vec::as_slice)
    }

    /// Adds a line in place of the move at index `ply`, and returns it to be annotated in turn. Fails if
    /// there is no such move, or the line is illegal.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut pgn = PgnGame::parse_all("1. d3", Some(Variant::Gardner)).next().unwrap()?;
    /// let better = pgn.game.start().parse_move("b3")?;
    /// pgn.add_variation(0, &[better])?.comments = vec!["safer".to_owned()];
    /// assert!(pgn.to_string().contains("1. d3 (1. b3 {safer}) *"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_variation(&mut self, ply: usize, moves: &[Move]) -> Result<&mut Self, MoveError> {
        let (before, _) = self.game.replay().nth(ply).ok_or(MoveError::Illegal)?;
        let mut line = Game::from_position(self.game.variant(), before);
        moves.iter().try_for_each(|&mv| line.play(mv))?;
        Ok(self.variations.entry(ply).or_default().push_mut(Self::unjudged(line)))
    }
}
