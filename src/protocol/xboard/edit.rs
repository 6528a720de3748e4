//! `edit`, the way to set up a position in version 1 of the protocol.

use crate::chess::{CastlingSide, Color, Piece, PieceKind, Position, Setup, SetupError, Square};

/// The changes that one `edit` command makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    is_cleared: bool,
    color: Color,
    /// At most one for each square. No piece empties it.
    changes: Vec<(Square, Option<Piece>)>,
}

pub enum EditStep {
    More,
    Done,
    Unknown,
}

impl Edit {
    pub fn new() -> Self {
        Self { is_cleared: false, color: Color::White, changes: Vec::new() }
    }

    pub fn read(&mut self, line: &str) -> EditStep {
        match line.trim().to_ascii_lowercase().as_str() {
            "" => {}
            "." => return EditStep::Done,
            "#" => (self.is_cleared, self.changes) = (true, Vec::new()),
            "c" => self.color = !self.color,
            text => {
                let Some(change) = self.read_change(text) else { return EditStep::Unknown };
                self.changes.retain(|&(square, _)| square != change.0);
                self.changes.push(change);
            }
        }
        EditStep::More
    }

    /// `pa4` places a pawn, and `xa4` empties the square.
    fn read_change(&self, text: &str) -> Option<(Square, Option<Piece>)> {
        let mut letters = text.chars();
        let kind = match letters.next()? {
            'x' => None,
            letter => Some(PieceKind::from_letter(letter.to_ascii_uppercase())?),
        };
        Some((Square::from_name(letters.as_str())?, kind.map(|kind| Piece::new(self.color, kind))))
    }

    pub fn apply(&self, before: &Position, side_to_move: Color) -> Result<Position, SetupError> {
        let mut setup = if self.is_cleared { Setup::new(before.board()) } else { before.setup() };
        setup.side_to_move = side_to_move;
        for &(square, piece) in &self.changes {
            setup.remove(square);
            piece.inspect(|&piece| setup.put(piece, square));
        }
        after_edit(setup)
    }
}

/// The position that an engine has after `edit` has placed these pieces. A king and a rook on their first squares may
/// castle, no pawn may be taken en passant, and the fifty-move count is 0.
pub fn after_edit(mut setup: Setup) -> Result<Position, SetupError> {
    (setup.en_passant, setup.halfmove_clock) = (None, 0);
    for color in Color::ALL {
        // Validation drops the rights that the pieces do not allow.
        for side in [CastlingSide::Kingside, CastlingSide::Queenside] {
            setup.set_castling_right(color, side, true);
        }
    }
    setup.validate()
}
