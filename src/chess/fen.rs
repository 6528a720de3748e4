//! Reading FEN and EPD, and writing FEN. The number of ranks tells the board.

use std::fmt::Write;

use super::castling::Castling;
use super::{Board, Color, Piece, Position, Setup, SetupError, Square, Variant};

/// EPD operations that people write without the closing semicolon.
const COMMON_OPCODES: [&str; 10] = ["acd", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];

/// Why a FEN was refused. Its text names the cause.
///
/// ```
/// # use pentachess::*;
/// assert_eq!(Position::from_fen("k4/5/5/K4 w"), Err(FenError::RankCount(4)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("the FEN is empty; it needs at least the ranks and the side to move")]
    Empty,
    #[error("the FEN has {0} ranks; a board has 5, 6 or 8, separated by '/'")]
    RankCount(usize),
    #[error("rank {rank} of the FEN is too {}: it has {found} squares, not {size}", if *.found < usize::from(*.size) { "short" } else { "long" })]
    RankLength { rank: u8, found: usize, size: u8 },
    #[error("'{0}' in the FEN is not a piece; use KQRBNP, kqrbnp and the digits 1 to 8")]
    Piece(char),
    #[error("the FEN needs the side to move, w or b, after the ranks")]
    SideToMove,
    #[error("'{0}' in the FEN is not a set of castling rights; use letters from KQkq, or -")]
    Castling(String),
    #[error("'{0}' in the FEN is not an en passant square; use a square or -")]
    EnPassant(String),
    #[error("'{0}' after the FEN is neither a move counter nor an EPD operation")]
    Trailing(String),
    #[error("the FEN is for the {found} board, but the variant is {variant}; set UCI_Variant to {}", variants_on(*.found))]
    OtherBoard { found: Board, variant: Variant },
    #[error(transparent)]
    Invalid(#[from] SetupError),
}

fn variants_on(board: Board) -> String {
    Variant::played_on(board).map(Variant::name).collect::<Vec<_>>().join(" or ")
}

impl Variant {
    /// Reads a FEN or EPD line that must be on this variant's board.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert!(Variant::Chess.parse_fen("k4/5/5/5/K4 w").is_err());
    /// ```
    pub fn parse_fen(self, text: &str) -> Result<Position, FenError> {
        let position = Position::from_fen(text)?;
        if position.board() != self.board() {
            return Err(FenError::OtherBoard { found: position.board(), variant: self });
        }
        Ok(position)
    }
}

impl Position {
    /// Reads a FEN of two to six fields or an EPD line, with or without quotes round it. The number of
    /// ranks tells the board.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Position::from_fen("k4/5/1K3/5/4R w")?.board(), Board::Five);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Ok(parse_setup(unquoted(text))?.validate()?)
    }

    /// The six-field FEN.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3R/5/5/5/K4 b")?;
    /// assert_eq!(position.fen(), "k3R/5/5/5/K4 b - - 0 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fen(&self) -> String {
        format!("{} {} {}", self.epd(), self.halfmove_clock, self.fullmove_number)
    }

    /// The first four fields of the FEN.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3R/5/5/5/K4 b")?;
    /// assert_eq!(position.epd(), "k3R/5/5/5/K4 b - -");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn epd(&self) -> String {
        let ranks: Vec<String> = (0..self.board().size()).rev().map(|rank| self.rank_text(rank)).collect();
        let side = if self.side_to_move == Color::White { 'w' } else { 'b' };
        let castling: String = self.castling.iter().map(|way| way.letter).collect();
        let castling = if castling.is_empty() { "-" } else { &castling };
        let en_passant = self.en_passant.map_or("-".to_owned(), |square| square.to_string());
        format!("{} {side} {castling} {en_passant}", ranks.join("/"))
    }

    fn rank_text(&self, rank: u8) -> String {
        let pieces: Vec<_> = (0..self.board().size()).map(|file| self.piece_on(Square::new(file, rank))).collect();
        let mut text = String::new();
        for run in pieces.chunk_by(|a, b| a.is_none() && b.is_none()) {
            match run[0] {
                Some(piece) => text.push(piece.letter()),
                None => write!(text, "{}", run.len()).expect("a string takes any text"),
            }
        }
        text
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(inside).unwrap_or(text)
}

fn parse_setup(text: &str) -> Result<Setup, FenError> {
    let (head, later_operations) = text.split_once(';').map_or((text, None), |(head, rest)| (head, Some(rest)));
    let mut fields = head.split_whitespace().peekable();
    let mut setup = parse_ranks(fields.next().ok_or(FenError::Empty)?)?;
    setup.side_to_move = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        _ => return Err(FenError::SideToMove),
    };
    let is_rights = |field: &&str| parse_counter(field).is_none() && !COMMON_OPCODES.contains(field);
    if let Some(field) = fields.next_if(is_rights) {
        parse_castling(field, &mut setup)?;
    }
    if let Some(field) = fields.next_if(is_rights).filter(|&field| field != "-") {
        setup.en_passant = Some(Square::from_name(field).ok_or_else(|| FenError::EnPassant(field.to_owned()))?);
    }
    for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
        if let Some(value) = fields.peek().and_then(|field| parse_counter(field)) {
            *counter = value;
            fields.next();
        }
    }
    let is_opcode = |word: &str| {
        COMMON_OPCODES.contains(&word) || later_operations.is_some() && word.starts_with(char::is_alphabetic)
    };
    if let Some(word) = fields.peek().filter(|word| !is_opcode(word)) {
        return Err(FenError::Trailing((*word).to_owned()));
    }
    apply_operation(fields, &mut setup);
    for operation in later_operations.unwrap_or_default().split(';') {
        apply_operation(operation.split_whitespace(), &mut setup);
    }
    Ok(setup)
}

fn parse_ranks(text: &str) -> Result<Setup, FenError> {
    let count = text.split('/').count();
    let board = Board::ALL.into_iter().find(|board| usize::from(board.size()) == count);
    let board = board.ok_or(FenError::RankCount(count))?;
    let size = board.size();
    let mut setup = Setup::new(board);
    for (rank, rank_text) in (0..size).rev().zip(text.split('/')) {
        let mut found = 0;
        for letter in rank_text.chars() {
            if let Some(empty_squares @ 1..) = letter.to_digit(10) {
                found += empty_squares as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
            if found < size.into() {
                setup.put(piece, Square::new(found as u8, rank));
            }
            found += 1;
        }
        if found != usize::from(size) {
            return Err(FenError::RankLength { rank: rank + 1, found, size });
        }
    }
    Ok(setup)
}

fn parse_castling(field: &str, setup: &mut Setup) -> Result<(), FenError> {
    for letter in field.chars().filter(|&letter| letter != '-') {
        // Some GUIs name the rook's file instead of its wing.
        let names_rook = |way: &Castling| {
            way.rook_from.file_letter().eq_ignore_ascii_case(&letter)
                && way.letter.is_uppercase() == letter.is_uppercase()
        };
        match Castling::ALL.iter().find(|way| way.letter == letter || names_rook(way)) {
            Some(way) => setup.castling.grant(way),
            None if matches!(letter.to_ascii_lowercase(), 'b'..='g') => {}
            None => return Err(FenError::Castling(field.to_owned())),
        }
    }
    Ok(())
}

/// A run of digits, clamped to what a counter holds.
fn parse_counter(field: &str) -> Option<u32> {
    field.bytes().all(|byte| byte.is_ascii_digit()).then(|| field.parse().unwrap_or(u32::MAX))
}

/// Of the EPD operations, only the two move counters are part of the position.
fn apply_operation<'a>(mut words: impl Iterator<Item = &'a str>, setup: &mut Setup) {
    match (words.next(), words.next().and_then(parse_counter)) {
        (Some("hmvc"), Some(plies)) => setup.halfmove_clock = plies,
        (Some("fmvn"), Some(number)) => setup.fullmove_number = number,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_positions;

    #[test]
    fn a_position_survives_its_fen_with_the_same_key() {
        for variant in Variant::ALL {
            for position in random_positions(variant, 2000, 1) {
                assert_eq!(variant.parse_fen(&position.fen()), Ok(position));
            }
        }
    }

    #[test]
    fn loose_forms_read_like_the_clean_one() {
        let ranks = "k4/5/1K3/5/4R";
        for rest in
            ["w", "W - -", "w KQkq c3 0 0", "w 0 1", "w - - bm Re5#; id \"a; b\";", "w - - 0 1 ;D1 9", "w - - bm Re5"]
        {
            for text in [format!("{ranks} {rest}"), format!("\u{feff} \"{ranks}\t{rest}\"\r\n")] {
                assert_eq!(Position::from_fen(&text).unwrap().fen(), format!("{ranks} w - - 0 1"), "{text}");
            }
        }
        let with_counters = Position::from_fen("k4/5/1K3/5/4R w - - hmvc 7; fmvn 12;").unwrap();
        assert_eq!(with_counters.fen(), "k4/5/1K3/5/4R w - - 7 12");
    }

    #[test]
    fn impossible_rights_are_dropped_and_possible_ones_kept() {
        for (given, kept) in [
            ("r3k3/8/8/8/8/8/8/4K2R w KQkq e6", "r3k3/8/8/8/8/8/8/4K2R w Kq -"),
            ("r3k3/8/8/8/8/8/8/4K2R w Ha -", "r3k3/8/8/8/8/8/8/4K2R w Kq -"),
            ("4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "4k3/8/8/3Pp3/8/8/8/4K3 w - e6"),
            ("4k3/8/8/K2Pp2r/8/8/8/8 w - e6", "4k3/8/8/K2Pp2r/8/8/8/8 w - -"),
        ] {
            assert_eq!(Position::from_fen(given).unwrap().epd(), kept);
        }
    }

    #[test]
    fn errors_name_their_cause() {
        for (fen, cause) in [
            ("", "empty"),
            ("k4/5/5/4K w", "4 ranks"),
            ("k4/4/5/5/4K w", "rank 4 of the FEN is too short"),
            ("k4/5/5/5/4KR w", "rank 1 of the FEN is too long"),
            ("k4/5/2x2/5/4K w", "'x'"),
            ("k4/5/5/5/4K", "side to move"),
            ("k4/5/5/5/4K w xyz -", "castling"),
            ("k4/5/5/5/4K w - z9", "en passant"),
            ("k4/5/5/5/4K w - - -1 1", "'-1'"),
            ("k4/5/5/5/4K w - - 0 1 e1e2", "'e1e2'"),
            ("5/5/5/5/4K w", "Black has no king"),
            ("k4/5/5/5/3KK w", "White has 2 kings"),
            ("k3P/5/5/5/4K w", "pawn on e5"),
            ("k3R/5/5/5/4K w", "Black is in check"),
            ("5/5/5/4k/4K w", "Black is in check"),
            ("k5/6/6/6/6/5K w", "set UCI_Variant to losalamos"),
        ] {
            let message = Variant::HpMini.parse_fen(fen).unwrap_err().to_string();
            assert!(message.contains(cause), "{fen}: {message}");
        }
    }
}
