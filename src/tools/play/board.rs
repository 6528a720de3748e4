//! Drawing the board, in colour or as plain text.

use console::Style;

use crate::chess::{Bitboard, Color, Game, Notation, Piece, Square};

// Colours of the terminal's 256. Squares have a pair: for a light square, then a dark one.
const PLAIN_SQUARE: [u8; 2] = [108, 65];
const LAST_MOVE_SQUARE: [u8; 2] = [179, 136];
const MARKED_SQUARE: [u8; 2] = [74, 67];
const CHECK_SQUARE: [u8; 2] = [167, 167];
/// For White's men, then Black's.
const INK: [u8; 2] = [231, 16];

/// What stands out about a square.
#[derive(Clone, Copy)]
enum Accent {
    None,
    LastMove,
    Marked,
    Check,
}

pub struct Diagram<'a> {
    pub game: &'a Game,
    /// The side that is drawn at the bottom.
    pub seen_by: Color,
    pub notation: Notation,
    pub marked: Bitboard,
}

impl Diagram<'_> {
    pub fn plain(&self) -> String {
        let edge = format!("   +{}+\n", "---".repeat(self.rows()[0].len()));
        format!("{edge}{}{edge}{}", self.ranks('|', Self::plain_cell), self.file_labels())
    }

    pub fn colored(&self) -> String {
        format!("\n{}{}", self.ranks(' ', Self::colored_cell), self.file_labels())
    }

    fn ranks(&self, edge: char, cell: fn(&Self, Square) -> String) -> String {
        let draw_row = |row: Vec<Square>| {
            let cells: String = row.iter().map(|&square| cell(self, square)).collect();
            format!(" {} {edge}{cells}{edge}\n", self.notation.labels(row[0]).0)
        };
        self.rows().into_iter().map(draw_row).collect()
    }

    fn file_labels(&self) -> String {
        let labels: Vec<String> = self.rows()[0].iter().map(|&square| self.notation.labels(square).1).collect();
        format!("     {}", labels.join("  "))
    }

    /// The squares from the top left.
    fn rows(&self) -> Vec<Vec<Square>> {
        let board = self.game.position().board();
        let square_at = |row, column| match self.seen_by {
            Color::White => board.flip_rank(Square::new(column, row)),
            Color::Black => board.flip_file(Square::new(column, row)),
        };
        (0..board.ranks()).map(|row| (0..board.files()).map(|column| square_at(row, column)).collect()).collect()
    }

    fn accent(&self, square: Square) -> Accent {
        let position = self.game.position();
        if position.in_check() && square == position.king(position.side_to_move()) {
            Accent::Check
        } else if self.marked.contains(square) {
            Accent::Marked
        } else if self.game.moves().last().is_some_and(|last| [last.from(), last.to()].contains(&square)) {
            Accent::LastMove
        } else {
            Accent::None
        }
    }

    fn plain_cell(&self, square: Square) -> String {
        let letter = self.game.position().piece_on(square).map_or('.', Piece::letter);
        match self.accent(square) {
            Accent::None => format!(" {letter} "),
            Accent::LastMove => format!("[{letter}]"),
            Accent::Marked => format!("({letter})"),
            Accent::Check => format!("!{letter}!"),
        }
    }

    fn colored_cell(&self, square: Square) -> String {
        let (symbol, ink) = match self.game.position().piece_on(square) {
            Some(piece) => (figurine(piece), INK[piece.color().index()]),
            None if self.marked.contains(square) => ("•", INK[Color::Black.index()]),
            None => (" ", INK[Color::Black.index()]),
        };
        let style = Style::new().color256(ink).on_color256(self.shade(square));
        style.apply_to(format!(" {symbol} ")).to_string()
    }

    fn shade(&self, square: Square) -> u8 {
        let pair = match self.accent(square) {
            Accent::None => PLAIN_SQUARE,
            Accent::LastMove => LAST_MOVE_SQUARE,
            Accent::Marked => MARKED_SQUARE,
            Accent::Check => CHECK_SQUARE,
        };
        pair[usize::from(Bitboard::DARK_SQUARES.contains(square))]
    }
}

/// Both sides have solid figures, told apart by their ink. The pawn's selector keeps it from becoming an emoji.
fn figurine(piece: Piece) -> &'static str {
    ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.kind().index()]
}
