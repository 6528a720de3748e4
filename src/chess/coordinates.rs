//! Moves written as two squares: coordinates, and the HP-41C's matrix notation on 5x5.

use super::{Board, Move, PieceKind, Position, Square};

/// The calculator's codes for the pieces that a pawn may become.
const PROMOTION_CODES: [(&str, PieceKind); 4] =
    [("5.09", PieceKind::Queen), ("2.05", PieceKind::Rook), ("4.03", PieceKind::Bishop), ("3.03", PieceKind::Knight)];

/// Why some text is not a legal move. Each message reads on from the text: "'e9' is not a move…".
///
/// ```
/// # use pentachess::*;
/// let start = Variant::Gardner.start_position();
/// assert_eq!(start.parse_move("e4"), Err(MoveError::Illegal));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not written like a move.
    #[error("is not a move; write the two squares, as in d2d3 or c4d5q")]
    Unreadable,
    /// [`Position::why_illegal`] gives the reason.
    #[error("is illegal")]
    Illegal,
    /// More than one piece can make it.
    #[error("is ambiguous; name the file or rank of the piece that moves")]
    Ambiguous,
    /// It names no piece that a pawn may become on this board.
    #[error("is a promotion and needs one of these pieces: {}", promotion_choices(*.0))]
    NeedsPromotionPiece(Board),
}

fn promotion_choices(board: Board) -> String {
    let describe = |&kind: &PieceKind| {
        let letter = kind.letter().to_ascii_lowercase();
        match PROMOTION_CODES.iter().find(|(_, coded)| board == Board::Five && *coded == kind) {
            Some((code, _)) => format!("{letter} ({}, {code})", kind.name()),
            None => format!("{letter} ({})", kind.name()),
        }
    };
    board.promotions().iter().map(describe).collect::<Vec<_>>().join(", ")
}

impl Square {
    /// Reads a 5x5 square as row and column from the top left: `11` is a5 and `55` is e1.
    pub(crate) fn from_matrix(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [row @ b'1'..=b'5', column @ b'1'..=b'5'] => Some(Self::new(column - b'1', b'5' - row)),
            _ => None,
        }
    }

    /// The matrix name of a square of the 5x5 board.
    pub(crate) fn matrix(self) -> String {
        format!("{}{}", 5 - self.rank(), self.file() + 1)
    }
}

impl PieceKind {
    /// Reads the piece of a promotion: a letter of either case, or on 5x5 a code such as `3.03`.
    pub(crate) fn from_promotion_text(text: &str, board: Board) -> Option<Self> {
        match *text.as_bytes() {
            [letter] => Self::from_letter(letter.into()),
            _ => PROMOTION_CODES.iter().find(|(code, _)| board == Board::Five && *code == text).map(|&(_, kind)| kind),
        }
    }
}

/// A move as somebody wrote it, not yet known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveText {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<PieceKind>,
}

impl MoveText {
    /// Reads `d2d3`, `D2-D3` or `c4d5=N`, and on 5x5 also `4434` or `23-14(3.03)`.
    pub fn parse(text: &str, board: Board) -> Option<Self> {
        let square = |name| Square::from_name(name).or(Square::from_matrix(name).filter(|_| board == Board::Five));
        let (from, rest) = text.split_at_checked(2)?;
        let (to, rest) = rest.strip_prefix(['-', 'x', 'X']).unwrap_or(rest).split_at_checked(2)?;
        let piece = rest.strip_prefix('=').unwrap_or(rest);
        let piece = piece.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(piece);
        let promotion = if piece.is_empty() { None } else { Some(PieceKind::from_promotion_text(piece, board)?) };
        Some(Self { from: square(from)?, to: square(to)?, promotion })
    }

    /// The legal move that this text means in `position`.
    pub fn resolve(self, position: &Position) -> Result<Move, MoveError> {
        let mut moves = position.legal_moves();
        moves.retain(|mv| mv.from() == self.from && mv.to() == self.to);
        choose_promotion(&moves, self.promotion, position.board())
    }
}

/// Picks among legal moves that share both squares, and so differ only in their promotion.
pub(super) fn choose_promotion(moves: &[Move], piece: Option<PieceKind>, board: Board) -> Result<Move, MoveError> {
    match moves.iter().find(|mv| mv.promotion() == piece) {
        Some(&mv) => Ok(mv),
        None if moves.len() > 1 => Err(MoveError::NeedsPromotionPiece(board)),
        None => Err(MoveError::Illegal),
    }
}

impl Position {
    /// The legal move between two squares.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// let mv = start.parse_move("Nc3")?;
    /// assert_eq!(start.find_move(mv.from(), mv.to(), None), Ok(mv));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Result<Move, MoveError> {
        MoveText { from, to, promotion }.resolve(self)
    }

    /// Reads a legal move as two squares, as UCI writes it: `d2d3` or `c4d5n`, and on 5x5 also `44-34`.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert!(start.parse_coordinates("b1c3").is_ok() && start.parse_coordinates("Nc3").is_err());
    /// ```
    pub fn parse_coordinates(&self, text: &str) -> Result<Move, MoveError> {
        MoveText::parse(text, self.board()).ok_or(MoveError::Unreadable)?.resolve(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROMOTING: &str = "k2n1/2P2/5/3P1/K4 w";

    fn read(fen: &str, text: &str) -> Result<String, MoveError> {
        Position::from_fen(fen).unwrap().parse_coordinates(text).map(|mv| mv.to_string())
    }

    #[test]
    fn every_spelling_means_the_same_move() {
        for text in ["d2d3", "D2D3", "d2-d3", "4434", "44-34"] {
            assert_eq!(read(PROMOTING, text).as_deref(), Ok("d2d3"), "{text}");
        }
        for text in ["c4d5n", "c4d5N", "c4xd5=N", "2314=3.03", "23-14(3.03)", "c4d5=3.03"] {
            assert_eq!(read(PROMOTING, text).as_deref(), Ok("c4d5n"), "{text}");
        }
        for (code, letter) in [("5.09", 'q'), ("4.03", 'b'), ("2.05", 'r')] {
            assert_eq!(read(PROMOTING, &format!("2313={code}")), Ok(format!("c4c5{letter}")));
        }
    }

    #[test]
    fn wrong_moves_say_what_is_wrong() {
        assert_eq!(read(PROMOTING, "d2d4"), Err(MoveError::Illegal));
        assert_eq!(read(PROMOTING, "d2d3q"), Err(MoveError::Illegal));
        assert_eq!(read(PROMOTING, "2314=6.50"), Err(MoveError::Unreadable));
        assert_eq!(read(PROMOTING, "é2d3"), Err(MoveError::Unreadable));
        assert_eq!(read(PROMOTING, "c4d5"), Err(MoveError::NeedsPromotionPiece(Board::Five)));
        assert_eq!(read("k5/2P3/6/6/6/K5 w", "c5c6b"), Err(MoveError::NeedsPromotionPiece(Board::Six)));
        assert_eq!(read("k5/6/6/6/3P2/K5 w", "4434"), Err(MoveError::Unreadable));
    }
}
