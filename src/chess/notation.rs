//! The names of squares, pieces and moves, in the notation that the person has chosen.

use super::{Bitboard, Board, Move, Position, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Nc3
    #[default]
    San,
    /// d1c3
    Coordinates,
    /// 54-33, by row and column as on the HP-41C (5x5 only)
    Matrix,
}

impl Notation {
    /// This notation if it exists on `board`, or else SAN.
    pub fn on(self, board: Board) -> Self {
        if self == Self::Matrix && board != Board::Five { Self::San } else { self }
    }

    pub fn square(self, square: Square) -> String {
        if self == Self::Matrix && Board::Five.squares().contains(square) {
            square.matrix()
        } else {
            square.to_string()
        }
    }

    /// The labels of a square's rank and file at the edge of the board.
    pub fn labels(self, square: Square) -> (String, String) {
        let mut first = self.square(square);
        let second = first.split_off(1);
        if self == Self::Matrix { (first, second) } else { (second, first) }
    }

    pub fn of_move(self, position: &Position, mv: Move) -> String {
        match self {
            Self::San => position.san(mv),
            Self::Coordinates => mv.to_string(),
            Self::Matrix => {
                let promotion = mv.promotion().map(|kind| format!("={}", kind.letter())).unwrap_or_default();
                format!("{}-{}{promotion}", mv.from().matrix(), mv.to().matrix())
            }
        }
    }

    pub fn of_moves(self, position: &Position, moves: &[Move]) -> String {
        list(moves.iter().map(|&mv| self.of_move(position, mv)))
    }

    /// Such as "the white knight on c3 and the black pawn on d4".
    pub fn men(self, position: &Position, squares: Bitboard) -> String {
        let men = position.placement().filter(|(square, _)| squares.contains(*square)).map(|(square, piece)| {
            let color = piece.color().to_string().to_lowercase();
            format!("the {color} {} on {}", piece.kind().name(), self.square(square))
        });
        let mut men: Vec<String> = men.collect();
        match men.pop() {
            None => "none".to_owned(),
            Some(only) if men.is_empty() => only,
            Some(last) => format!("{} and {last}", men.join(", ")),
        }
    }
}

/// Reads a square of `board` by its name or, on 5x5, by its row and column.
pub fn parse_square(text: &str, board: Board) -> Option<Square> {
    let by_matrix = Square::from_matrix(text).filter(|_| board == Board::Five);
    by_matrix.or(Square::from_name(text)).filter(|&square| board.squares().contains(square))
}

pub fn list(names: impl Iterator<Item = String>) -> String {
    names.reduce(|list, name| format!("{list}, {name}")).unwrap_or_else(|| "none".to_owned())
}

/// A clause as a sentence of its own.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
