//! Standard algebraic notation.

use super::coordinates::choose_promotion;
use super::{Move, MoveError, MoveText, PieceKind, Position, Square};

impl Position {
    /// A legal move in SAN, with `+` or `#`.
    pub(crate) fn san(&self, mv: Move) -> String {
        let mut text = if mv.is_castling() { castling_san(mv).to_owned() } else { self.piece_move_san(mv) };
        let next = self.after(mv);
        if next.in_check() {
            text.push(if next.legal_moves().is_empty() { '#' } else { '+' });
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
        rivals.retain(|other| other.to() == mv.to() && other.from() != from && self.mover(*other) == self.mover(mv));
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
        if let Some(file) = castling_file(text) {
            let is_meant = |mv: &Move| mv.is_castling() && mv.to().file() == file;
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
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.to_san(start.parse_move("b1c3")?)?, "Nc3");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_san(&self, mv: Move) -> Result<String, MoveError> {
        if self.is_legal(mv) { Ok(self.san(mv)) } else { Err(MoveError::Illegal) }
    }

    /// The moves, as origin and target, that `text` may have meant, legal or not and whatever it promotes
    /// to. `None` if it is not written like a move.
    pub(crate) fn intended_moves(&self, text: &str) -> Option<Vec<(Square, Square)>> {
        let text = without_marks(text).split(['=', '(']).next().unwrap_or_default();
        if let Some(squares) = as_squares(text, self) {
            return Some(vec![(squares.from, squares.to)]);
        }
        let patterns: Vec<_> = SanPattern::readings(text, self).collect();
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

/// The file on which the king lands, if `text` asks to castle.
pub(super) fn castling_file(text: &str) -> Option<u8> {
    match without_marks(text).to_ascii_uppercase().replace('0', "O").as_str() {
        "O-O" => Some(6),
        "O-O-O" => Some(2),
        _ => None,
    }
}

/// `Bxc3` and `B3b4` are a bishop's moves, whatever stands on the b-file; `BXC3` may be either.
fn names_bishop(text: &str) -> bool {
    text.starts_with('B') && text.contains(char::is_lowercase)
}

fn castling_san(castling: Move) -> &'static str {
    if castling.to().file() > castling.from().file() { "O-O" } else { "O-O-O" }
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
        moves.retain(|mv| mv.to() == self.to && self.fits(position, mv.from()));
        if moves.iter().any(|mv| mv.from() != moves[0].from()) {
            return Err(MoveError::Ambiguous);
        }
        choose_promotion(&moves, self.promotion, position.board())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::chess::testing::random_positions;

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
