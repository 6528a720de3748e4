//! Reading and writing moves and squares: in SAN, in coordinates, and in the HP-41C's matrix notation on 5x5.

use super::castling::CastlingSide;
use super::moves::PROMOTION_CODES;
use super::{Bitboard, Board, Move, MoveError, PieceKind, Position, Square};

impl Position {
    /// A legal move in SAN, with `+` or `#`.
    pub(crate) fn san(&self, mv: Move) -> String {
        let mut text = match self.castling_side(mv) {
            Some(CastlingSide::Kingside) => "O-O".to_owned(),
            Some(CastlingSide::Queenside) => "O-O-O".to_owned(),
            None => self.piece_move_san(mv),
        };
        let next = self.after(mv);
        if next.in_check() && !self.board().has_king_capture() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    /// A series of legal moves in SAN.
    pub(crate) fn san_line(&self, moves: &[Move]) -> Vec<String> {
        let mut position = *self;
        let advance = |&mv| {
            let next = position.after(mv);
            std::mem::replace(&mut position, next).san(mv)
        };
        moves.iter().map(advance).collect()
    }

    fn piece_move_san(&self, mv: Move) -> String {
        let kind = self.mover(mv).kind();
        let captures = self.captured(mv).is_some();
        let mut text = match kind {
            PieceKind::Pawn if captures => mv.from().file_letter().to_string(),
            PieceKind::Pawn => String::new(),
            _ => format!("{}{}", kind.letter(), self.disambiguation(mv)),
        };
        text.extend(captures.then_some('x'));
        text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
        if let Some(piece) = mv.promotion() {
            text.extend(['=', piece.letter()]);
        }
        text
    }

    fn disambiguation(&self, mv: Move) -> String {
        let from = mv.from();
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            other.to() == mv.to()
                && !other.is_castling()
                && other.from() != from
                && self.mover(*other) == self.mover(mv)
        });
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|other| other.from().file() != from.file()) {
            from.file_letter().to_string()
        } else if rivals.iter().all(|other| other.from().rank() != from.rank()) {
            from.rank_digit().to_string()
        } else {
            from.to_string()
        }
    }

    /// Reads a legal move as people write it: SAN in either case, with or without its marks,
    /// long algebraic, coordinates or matrix notation.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.parse_move("Nc3")?, start.parse_move("b1c3")?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = without_marks(text);
        if let Some(squares) = as_squares(text, self) {
            return squares.resolve(self);
        }
        if let Some(side) = castling_side(text) {
            let is_meant = |mv: &Move| self.castling_side(*mv) == Some(side);
            return self.legal_moves().into_iter().find(is_meant).ok_or(MoveError::Illegal);
        }
        let mut error = MoveError::Unreadable;
        for pattern in SanPattern::readings(text, self) {
            match pattern.resolve(self) {
                Ok(mv) => return Ok(mv),
                Err(found) if matches!(error, MoveError::Unreadable | MoveError::Illegal) => error = found,
                Err(_) => {}
            }
        }
        Err(error)
    }

    /// A legal move in SAN, with `+` or `#`.
    pub fn to_san(&self, mv: Move) -> Result<String, MoveError> {
        if self.is_legal(mv) { Ok(self.san(mv)) } else { Err(MoveError::Illegal) }
    }

    /// The legal move between two squares. To castle, the king goes to its new square or onto its rook.
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Result<Move, MoveError> {
        MoveText { from, to, promotion }.resolve(self)
    }

    /// Reads a legal move as two squares, as UCI writes it: `d2d3` or `c4d5n`, and on 5x5 also `44-34`.
    pub fn parse_coordinates(&self, text: &str) -> Result<Move, MoveError> {
        MoveText::parse(text, self.board()).ok_or(MoveError::Unreadable)?.resolve(self)
    }

    /// The moves, as origin and target, that `text` may have meant, legal or not and whatever it promotes
    /// to. `None` if it is not written like a move.
    pub(crate) fn intended_moves(&self, text: &str) -> Option<Vec<(Square, Square)>> {
        let text = without_marks(text).split(['=', '(']).next().unwrap_or_default();
        if let Some(squares) = as_squares(text, self) {
            return Some(vec![(squares.from, squares.to)]);
        }
        let patterns: Vec<_> = SanPattern::readings(text, self).collect();
        if let Some(outside) = patterns.iter().find(|pattern| !self.board().squares().contains(pattern.to)) {
            return Some(vec![(outside.to, outside.to)]);
        }
        let meant = |pattern: &SanPattern| {
            let origins = self.of_color(self.side_to_move()).into_iter().filter(|&from| pattern.fits(self, from));
            origins.map(|from| (from, pattern.to)).collect::<Vec<_>>()
        };
        (!patterns.is_empty()).then(|| patterns.iter().flat_map(meant).collect())
    }
}

/// A move without its marks of check, merit and en passant.
fn without_marks(text: &str) -> &str {
    let is_mark = |letter: char| "+#!?.".contains(letter) || letter.is_whitespace();
    let text = text.trim_start().trim_end_matches(is_mark);
    let bare = ["e.p", "ep", "E.P", "EP"].into_iter().find_map(|suffix| text.strip_suffix(suffix));
    bare.unwrap_or(text).trim_end_matches(is_mark)
}

fn as_squares(text: &str, position: &Position) -> Option<MoveText> {
    MoveText::parse(text, position.board()).filter(|_| !names_bishop(text))
}

/// The wing, if `text` asks to castle.
pub(super) fn castling_side(text: &str) -> Option<CastlingSide> {
    match without_marks(text).to_ascii_uppercase().replace('0', "O").as_str() {
        "O-O" => Some(CastlingSide::Kingside),
        "O-O-O" => Some(CastlingSide::Queenside),
        _ => None,
    }
}

/// `Bxc3` and `B3b4` are a bishop's moves, whatever stands on the b-file; `BXC3` may be either.
fn names_bishop(text: &str) -> bool {
    text.starts_with('B') && text.contains(char::is_lowercase)
}

/// What a SAN move says about the move it means.
struct SanPattern {
    kind: PieceKind,
    from_file: Option<char>,
    from_rank: Option<char>,
    to: Square,
    promotion: Option<PieceKind>,
}

impl SanPattern {
    /// The ways to read `text`, likeliest first: a leading `b` is a file or a bishop.
    fn readings(text: &str, position: &Position) -> impl Iterator<Item = Self> {
        let as_pawn = Self::parse(PieceKind::Pawn, text, position);
        let named = text.chars().next().and_then(PieceKind::from_letter);
        let as_piece = named.and_then(|kind| Self::parse(kind, &text[1..], position));
        let as_pawn = as_pawn.filter(|_| as_piece.is_none() || !names_bishop(text));
        if text.starts_with('B') { [as_piece, as_pawn] } else { [as_pawn, as_piece] }.into_iter().flatten()
    }

    fn parse(kind: PieceKind, text: &str, position: &Position) -> Option<Self> {
        let text: String = text.to_ascii_lowercase().chars().filter(|c| !"x:-=()/".contains(*c)).collect();
        let square_at = |start: usize| Some((start, Square::from_name(text.get(start..start + 2)?)?));
        let (start, to) = (0..=2).rev().find_map(square_at)?;
        let promotion = match &text[start + 2..] {
            "" => None,
            piece => Some(PieceKind::from_promotion_text(piece, position.board())?),
        };
        let mut origin = text[..start].chars().peekable();
        let from_file = origin.next_if(|c| matches!(c, 'a'..='h'));
        let from_rank = origin.next_if(|c| matches!(c, '1'..='8'));
        // A pawn that names no file stays on its own.
        let from_file = from_file.or((kind == PieceKind::Pawn).then(|| to.file_letter()));
        origin.next().is_none().then_some(Self { kind, from_file, from_rank, to, promotion })
    }

    /// Whether the piece on `from` is one that this names.
    fn fits(&self, position: &Position, from: Square) -> bool {
        position.of_kind(self.kind).contains(from)
            && self.from_file.is_none_or(|file| file == from.file_letter())
            && self.from_rank.is_none_or(|rank| rank == from.rank_digit())
    }

    fn resolve(&self, position: &Position) -> Result<Move, MoveError> {
        let mut moves = position.legal_moves();
        let is_onto_own_piece = position.of_color(position.side_to_move()).contains(self.to);
        moves.retain(|mv| mv.to() == self.to && !is_onto_own_piece && self.fits(position, mv.from()));
        if moves.iter().any(|mv| mv.from() != moves[0].from()) {
            return Err(MoveError::Ambiguous);
        }
        choose_promotion(&moves, self.promotion, position.board())
    }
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
            _ => {
                PROMOTION_CODES.iter().find(|(code, _)| board.shape() == (5, 5) && *code == text).map(|&(_, kind)| kind)
            }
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
        let square = |name| Square::from_name(name).or(Square::from_matrix(name).filter(|_| board.shape() == (5, 5)));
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
        // Many programs and people castle by moving the king onto its rook.
        let reaches =
            |mv: &Move| mv.to() == self.to || mv.is_castling() && position.castling_of(*mv).rook_from == self.to;
        moves.retain(|mv| mv.from() == self.from && reaches(mv));
        choose_promotion(&moves, self.promotion, position.board())
    }
}

/// Picks among legal moves that share both squares, and so differ only in their promotion.
fn choose_promotion(moves: &[Move], piece: Option<PieceKind>, board: Board) -> Result<Move, MoveError> {
    match moves.iter().find(|mv| mv.promotion() == piece) {
        Some(&mv) => Ok(mv),
        // Where a pawn has only one choice, programs leave out the letter.
        None if piece.is_none() && moves.len() == 1 => Ok(moves[0]),
        None if moves.iter().any(|mv| mv.promotion().is_some()) => Err(MoveError::NeedsPromotionPiece(board)),
        None => Err(MoveError::Illegal),
    }
}

/// How a person has chosen to see moves and squares.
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
        if self == Self::Matrix && board.shape() != (5, 5) { Self::San } else { self }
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
    pub fn pieces(self, position: &Position, squares: Bitboard) -> String {
        let names = position.placement().filter(|(square, _)| squares.contains(*square)).map(|(square, piece)| {
            let color = piece.color().to_string().to_lowercase();
            format!("the {color} {} on {}", piece.kind().name(), self.square(square))
        });
        let mut names: Vec<String> = names.collect();
        match names.pop() {
            None => "none".to_owned(),
            Some(only) if names.is_empty() => only,
            Some(last) => format!("{} and {last}", names.join(", ")),
        }
    }
}

/// Reads a square of `board` by its name or, on 5x5, by its row and column.
pub fn parse_square(text: &str, board: Board) -> Option<Square> {
    let by_matrix = Square::from_matrix(text).filter(|_| board.shape() == (5, 5));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::chess::testing::random_positions;

    const PROMOTING: &str = "k2n1/2P2/5/3P1/K4 w";

    fn read(fen: &str, text: &str) -> Result<String, MoveError> {
        Position::from_fen(fen).unwrap().parse_coordinates(text).map(|mv| mv.to_string())
    }

    #[test]
    fn a_king_that_moves_onto_its_rook_castles() {
        let fen = "r3k2r/8/8/8/8/8/8/R3K2R";
        assert_eq!(read(&format!("{fen} w KQkq"), "e1h1").as_deref(), Ok("e1g1"));
        assert_eq!(read(&format!("{fen} b KQkq"), "e8a8").as_deref(), Ok("e8c8"));
        assert_eq!(read(&format!("{fen} w Qkq"), "e1h1"), Err(MoveError::Illegal));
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

    #[test]
    fn every_move_is_read_back_from_its_san() {
        for variant in Variant::ALL {
            for position in random_positions(variant, 400, 2) {
                for mv in position.legal_moves() {
                    assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "{}", position.fen());
                }
            }
        }
    }

    #[test]
    fn san_is_as_short_as_it_can_be() {
        for (fen, coordinates, san) in [
            ("k4/5/1K3/5/4R w", "e1e5", "Re5#"),
            ("k2n1/2P2/5/5/K4 w", "c4d5q", "cxd5=Q+"),
            ("4k/5/5/4K/R2R1 w", "a1b1", "Rab1"),
            ("4k/R4/5/4K/R4 w", "a1a2", "R1a2"),
            ("8/7k/8/8/8/Q7/8/Q1Q4K w", "a1b2", "Qa1b2"),
            ("r3k3/8/8/8/8/8/8/4K3 b q", "e8c8", "O-O-O"),
            ("4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "d5e6", "dxe6"),
        ] {
            let position = Position::from_fen(fen).unwrap();
            assert_eq!(position.san(position.parse_coordinates(coordinates).unwrap()), san);
        }
    }

    #[test]
    fn loose_spellings_are_read_and_doubtful_ones_refused() {
        let position = Position::from_fen("4k/5/2p2/1P1B1/N1R1K w").unwrap();
        let read = |text| position.parse_move(text).map(|mv| mv.to_string());
        for (text, meant) in
            [("bxc3", "b2c3"), ("Bxc3", "d2c3"), ("be3", "d2e3"), ("B3", "b2b3"), ("NB3!?", "a1b3"), ("Rc1-c2", "c1c2")]
        {
            assert_eq!(read(text).as_deref(), Ok(meant), "{text}");
        }
        let passed = Position::from_fen("4k3/8/8/3pP3/8/8/8/4K3 w - d6").unwrap();
        for text in ["exd6ep", "exd6e.p.", "exd6 e.p.", "exd6 e.p.+", "exd6+ ep", "e5d6ep"] {
            assert_eq!(passed.parse_move(text).unwrap().to_string(), "e5d6", "{text}");
        }
        assert_eq!(read("c3"), Err(MoveError::Illegal));
        assert_eq!(read("O-O"), Err(MoveError::Illegal));
        assert_eq!(read("hello"), Err(MoveError::Unreadable));
        assert_eq!(Position::from_fen("4k/5/5/4K/R2R1 w").unwrap().parse_move("Rb1"), Err(MoveError::Ambiguous));
        assert_eq!(Position::from_fen("4k/5/2p2/1P3/4K w").unwrap().parse_move("Bxc3"), Err(MoveError::Illegal));
    }
}
