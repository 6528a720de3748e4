//! Reading FEN and EPD, and writing FEN. The number of ranks tells the board.

use std::fmt::Write;

use super::castling::Castling;
use super::epd::operations;
use super::{Board, Color, Piece, PieceKind, Position, Setup, SetupError, Square, Variant};

/// EPD operations that people write without the closing semicolon.
const COMMON_OPCODES: [&str; 10] = ["acd", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];
/// Word processors lengthen a hyphen that stands alone.
const DASHES: [char; 3] = ['-', '–', '—'];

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
    #[error(
        "'{0}' in the FEN gives castling rights of Chess960, which is not played; write - to play without castling"
    )]
    Chess960(String),
}

fn variants_on(board: Board) -> String {
    Variant::played_on(board).map(Variant::name).collect::<Vec<_>>().join(" or ")
}

impl Variant {
    /// Reads a FEN or EPD line that must be on this variant's board, or `startpos`.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert!(Variant::Chess.parse_fen("k4/5/5/5/K4 w").is_err());
    /// ```
    pub fn parse_fen(self, text: &str) -> Result<Position, FenError> {
        let position = Position::from_fen_in(text, self)?;
        if position.board() != self.board() {
            return Err(FenError::OtherBoard { found: position.board(), variant: self });
        }
        Ok(position)
    }
}

impl Position {
    /// Reads a FEN of two to six fields or an EPD line, with or without quotes round it or `Fen:` before it.
    /// The number of ranks tells the board. `startpos` is the start of the default variant.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Position::from_fen("k4/5/1K3/5/4R w")?.board(), Board::Five);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::from_fen_in(text, Variant::default())
    }

    /// As [`Self::from_fen`], with the variant that `startpos` means.
    pub(crate) fn from_fen_in(text: &str, variant: Variant) -> Result<Self, FenError> {
        let text = without_label(text);
        Ok(parse_setup(if text.eq_ignore_ascii_case("startpos") { variant.start_fen() } else { text })?.validate()?)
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

/// A pasted position without its quotes, and without what the commands `d` and `position` put before it.
pub fn without_label(text: &str) -> &str {
    fn after<'a>(text: &'a str, label: &str) -> &'a str {
        let split = text.split_at_checked(label.len()).filter(|(start, _)| start.eq_ignore_ascii_case(label));
        split.map_or(text, |(_, rest)| rest.trim_start())
    }
    let text = ["position ", "fen:", "fen "].into_iter().fold(text.trim_start_matches('\u{feff}').trim(), after);
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(inside).unwrap_or(text)
}

fn parse_setup(text: &str) -> Result<Setup, FenError> {
    let operations = operations(text);
    let mut fields = operations[0].iter().map(AsRef::as_ref).peekable();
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
    if let Some(field) = fields.next_if(is_rights).filter(|field| !field.trim_matches(DASHES).is_empty()) {
        setup.en_passant = Some(Square::from_name(field).ok_or_else(|| FenError::EnPassant(field.to_owned()))?);
    }
    for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
        if let Some(value) = fields.peek().and_then(|field| parse_counter(field)) {
            *counter = value;
            fields.next();
        }
    }
    let is_opcode =
        |word: &str| COMMON_OPCODES.contains(&word) || text.contains(';') && word.starts_with(char::is_alphabetic);
    if let Some(word) = fields.peek().filter(|word| !is_opcode(word)) {
        return Err(FenError::Trailing((*word).to_owned()));
    }
    apply_operation(fields, &mut setup);
    for operation in &operations[1..] {
        apply_operation(operation.iter().map(AsRef::as_ref), &mut setup);
    }
    Ok(setup)
}

fn parse_ranks(text: &str) -> Result<Setup, FenError> {
    // Programs that also play crazyhouse write an empty pocket, and mark promoted pieces.
    let text = ["[]", "[-]"].into_iter().find_map(|pocket| text.strip_suffix(pocket)).unwrap_or(text).replace('~', "");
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
    for letter in field.chars().filter(|letter| !DASHES.contains(letter)) {
        // Some GUIs name the rook's file instead of its wing.
        let names_rook = |way: &Castling| {
            way.rook_from.file_letter().eq_ignore_ascii_case(&letter)
                && way.letter.is_uppercase() == letter.is_uppercase()
        };
        let has_castling = setup.board == Board::Eight;
        match Castling::ALL.iter().find(|way| way.letter == letter || names_rook(way)) {
            Some(way) if has_castling && is_shuffled(way, setup, way.letter != letter) => {
                return Err(FenError::Chess960(field.to_owned()));
            }
            Some(way) => setup.castling.grant(way),
            None if !matches!(letter.to_ascii_lowercase(), 'b'..='g') => {
                return Err(FenError::Castling(field.to_owned()));
            }
            None if has_castling => return Err(FenError::Chess960(field.to_owned())),
            None => {}
        }
    }
    Ok(())
}

/// Whether the king has a rook on this wing of its first rank, but they do not stand as in chess. People write
/// KQkq whatever has moved, so those letters show Chess960 only while the rank is full, or while both kings stand
/// between their rooks in the same way, off their usual file.
fn is_shuffled(way: &Castling, setup: &Setup, names_file: bool) -> bool {
    let piece_on = |color, file| setup.pieces[Square::new(file, if color == Color::White { 0 } else { 7 }).index()];
    let files = |color, kind| (0..8).filter(move |&file| piece_on(color, file) == Some(Piece::new(color, kind)));
    let Some(king) = files(way.color, PieceKind::King).next() else { return false };
    let (rooks, corner) = (Vec::from_iter(files(way.color, PieceKind::Rook)), way.rook_from.file());
    let is_at_home = king == way.king_from.file();
    let is_usual = is_at_home && rooks.contains(&corner);
    let has_rook = rooks.iter().any(|rook| (king.min(corner)..=king.max(corner)).contains(rook));
    let is_full = (0..8).all(|file| piece_on(way.color, file).is_some());
    let is_mirrored = matches!(rooks[..], [left, right] if left < king && king < right)
        && [PieceKind::King, PieceKind::Rook].iter().all(|&kind| files(way.color, kind).eq(files(!way.color, kind)));
    has_rook && !is_usual && (names_file || is_full || is_mirrored && !is_at_home)
}

/// A run of digits, clamped to what a counter holds.
fn parse_counter(field: &str) -> Option<u32> {
    field.bytes().all(|byte| byte.is_ascii_digit()).then(|| field.parse().unwrap_or(u32::MAX))
}

/// Of the EPD operations, only the two move counters are part of the position.
fn apply_operation<'a>(mut words: impl Iterator<Item = &'a str>, setup: &mut Setup) {
    let (opcode, operand) = (words.next().map(str::to_ascii_lowercase), words.next().and_then(parse_counter));
    // With more words after it, it is the rest of a comment that has no quotes.
    match (opcode.as_deref(), operand.filter(|_| words.next().is_none_or(|word| COMMON_OPCODES.contains(&word)))) {
        (Some("hmvc"), Some(plies)) => setup.halfmove_clock = plies,
        (Some("fmvn"), Some(number)) => setup.fullmove_number = number,
        _ => {}
    }
}

#[cfg(test)]
mod tests;
