//! `edit`, the way to set up a position in version 1 of the protocol.

use crate::chess::{Color, Piece, PieceKind, Position, Setup, Square};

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

    /// The edited position, or why there is none.
    pub fn apply(&self, before: &Position, side_to_move: Color) -> Result<Position, String> {
        let (board, mut setup) = (before.board(), Setup::new(before.board()));
        setup.side_to_move = side_to_move;
        for (square, piece) in before.placement().filter(|_| !self.is_cleared) {
            if self.changes.iter().all(|&(changed, _)| changed != square) {
                setup.put(piece, square);
            }
        }
        for &(square, piece) in &self.changes {
            if !board.squares().contains(square) {
                return Err(format!("{square} is not on the {board} board"));
            }
            piece.inspect(|&piece| setup.put(piece, square));
        }
        setup.validate().map(|position| after_edit(&position)).map_err(|error| error.to_string())
    }
}

/// The position that an engine has after `edit` has placed these pieces. A king and a rook on their first squares may
/// castle, no pawn may be taken en passant, and the fifty-move count is 0.
pub fn after_edit(position: &Position) -> Position {
    let stands = |letter, square| Square::from_name(square).and_then(|square| position.piece_on(square)).map(Piece::letter) == Some(letter);
    let rights: String = [('K', "h1"), ('Q', "a1"), ('k', "h8"), ('q', "a8")]
        .into_iter()
        .filter(|&(right, corner)| match right {
            'K' | 'Q' => stands('K', "e1") && stands('R', corner),
            _ => stands('k', "e8") && stands('r', corner),
        })
        .map(|(right, _)| right)
        .collect();
    let placement_and_side = position.epd().split(' ').take(2).collect::<Vec<_>>().join(" ");
    Position::from_fen(&format!("{placement_and_side} {rights}")).expect("the pieces are those of a valid position")
}
