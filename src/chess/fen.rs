//! Reading FEN and EPD, and writing FEN. The ranks tell the shape of the board.

use std::fmt::Write;

use super::board::{RuleSet, SIDE_LENGTHS};
use super::castling::{Castling, CastlingSide};
use super::epd::operations;
use super::{Board, Color, Piece, PieceKind, Position, Setup, SetupError, Square, Variant};

/// EPD operations that people write without the closing semicolon.
const COMMON_OPCODES: [&str; 10] = ["acd", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];
/// Word processors lengthen a hyphen that stands alone.
const DASHES: [char; 3] = ['-', '–', '—'];

/// Why a FEN was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("the FEN is empty; it needs at least the ranks and the side to move")]
    Empty,
    #[error("the FEN has {0} ranks; a board has 4 to 8, separated by '/'")]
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
    #[error("the FEN is for the {found} board, but the variant is {variant}; {}", advice(.fitting))]
    OtherBoard { found: Board, variant: Variant, fitting: Vec<Variant> },
    #[error("the FEN has {} ranks of {} squares, and no variant has that shape", .0.ranks(), .0.files())]
    UnknownShape(Board),
    #[error(transparent)]
    Invalid(#[from] SetupError),
    #[error(
        "'{0}' in the FEN gives castling rights of Chess960, which is not played; write - to play without castling"
    )]
    Chess960(String),
}

fn advice(fitting: &[Variant]) -> String {
    let names = Vec::from_iter(fitting.iter().map(|variant| variant.name()));
    match names.split_last() {
        None => "no variant has that shape".to_owned(),
        Some((only, [])) => format!("set UCI_Variant to {only}"),
        Some((last, others)) => format!("set UCI_Variant to {} or {last}", others.join(", ")),
    }
}

impl Position {
    /// The six-field FEN. It has an en passant square only if that capture is legal.
    pub fn fen(&self) -> String {
        format!("{} {} {}", self.epd(), self.halfmove_clock, self.fullmove_number)
    }

    /// The first four fields of the FEN.
    pub fn epd(&self) -> String {
        let mut setup = self.setup();
        setup.en_passant = self.en_passant;
        setup.epd()
    }
}

impl Setup {
    /// Reads a FEN of any shape, whether or not the position is valid. It gets the rules of Los Alamos on 6x6, of chess on
    /// 8x8, and otherwise Gardner's. [`Variant::parse_setup`] chooses the rules.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        parse_setup(without_label(text), None)
    }

    /// The six-field FEN, with every right that is claimed.
    pub fn fen(&self) -> String {
        format!("{} {} {}", self.epd(), self.halfmove_clock, self.fullmove_number)
    }

    /// The first field of the FEN.
    pub fn board_fen(&self) -> String {
        Vec::from_iter((0..self.board().ranks()).rev().map(|rank| self.rank_text(rank))).join("/")
    }

    fn epd(&self) -> String {
        let side = if self.side_to_move == Color::White { 'w' } else { 'b' };
        let castling: String = self.castling.iter().map(|(color, side)| side.letter_for(color)).collect();
        let castling = if castling.is_empty() { "-" } else { &castling };
        let en_passant = self.en_passant.map_or("-".to_owned(), |square| square.to_string());
        format!("{} {side} {castling} {en_passant}", self.board_fen())
    }

    fn rank_text(&self, rank: u8) -> String {
        let pieces: Vec<_> = (0..self.board().files()).map(|file| self.piece_on(Square::new(file, rank))).collect();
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

pub fn parse_setup(text: &str, expected: Option<Board>) -> Result<Setup, FenError> {
    let operations = operations(text);
    let mut fields = operations[0].iter().map(AsRef::as_ref).peekable();
    let mut setup = parse_ranks(fields.next().ok_or(FenError::Empty)?, expected)?;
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

fn parse_ranks(text: &str, expected: Option<Board>) -> Result<Setup, FenError> {
    // Programs that also play crazyhouse write an empty pocket, and mark promoted pieces.
    let text = ["[]", "[-]"].into_iter().find_map(|pocket| text.strip_suffix(pocket)).unwrap_or(text).replace('~', "");
    let count = text.split('/').count();
    let ranks =
        u8::try_from(count).ok().filter(|ranks| SIDE_LENGTHS.contains(ranks)).ok_or(FenError::RankCount(count))?;
    let (mut pieces, mut lengths) = (Vec::new(), Vec::new());
    for (rank, rank_text) in (0..ranks).rev().zip(text.split('/')) {
        let mut found = 0;
        for letter in rank_text.chars() {
            if let Some(empty_squares @ 1..) = letter.to_digit(10) {
                found += empty_squares as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
            pieces.extend(Square::at(found.min(8) as u8, rank).map(|square| (piece, square)));
            found += 1;
        }
        lengths.push(found);
    }
    // A slip changes one rank, so the others tell the shape.
    let agreeing = |files: &u8| lengths.iter().filter(|&&length| length == usize::from(*files)).count();
    let likeliest = expected.filter(|board| board.ranks() == ranks).map_or(ranks, Board::files);
    let size = SIDE_LENGTHS.chain([likeliest]).max_by_key(agreeing).unwrap_or(likeliest);
    if let Some((rank, &found)) = (1..=ranks).rev().zip(&lengths).find(|(_, length)| **length != usize::from(size)) {
        return Err(FenError::RankLength { rank, found, size });
    }
    let known = expected.into_iter().chain(Board::CLASSIC).find(|board| board.shape() == (size, ranks));
    let mut setup = Setup::new(known.unwrap_or_else(|| Board::new(RuleSet::plain(size, ranks))));
    pieces.into_iter().for_each(|(piece, square)| setup.put(piece, square));
    Ok(setup)
}

fn parse_castling(field: &str, setup: &mut Setup) -> Result<(), FenError> {
    let board = setup.board();
    for letter in field.chars().filter(|letter| !DASHES.contains(letter)) {
        let color = if letter.is_uppercase() { Color::White } else { Color::Black };
        let (side, names_file) = match letter.to_ascii_lowercase() {
            'k' => (Some(CastlingSide::Kingside), false),
            'q' => (Some(CastlingSide::Queenside), false),
            // Some GUIs name the rook's file instead of its wing.
            file @ 'a'..='h' => (
                board
                    .castlings()
                    .find(|way| way.color == color && way.rook_from.file_letter() == file)
                    .map(|way| way.side),
                true,
            ),
            _ => return Err(FenError::Castling(field.to_owned())),
        };
        let is_elsewhere = match side {
            // Only chess has a shuffled form. In a variant, a right that the pieces do not bear out is dropped.
            Some(side) => board
                .castling(color, side)
                .is_some_and(|way| board == Board::Eight && is_shuffled(way, setup, names_file)),
            None => board == Board::Eight,
        };
        if is_elsewhere {
            return Err(FenError::Chess960(field.to_owned()));
        }
        side.into_iter().for_each(|side| setup.castling.set(color, side, true));
    }
    Ok(())
}

/// Whether the king has a rook on this wing of its first rank, but they do not stand as in chess. People write
/// KQkq whatever has moved, so those letters show Chess960 only while the rank is full, or while both kings stand
/// between their rooks in the same way, off their usual file.
fn is_shuffled(way: &Castling, setup: &Setup, names_file: bool) -> bool {
    let piece_on = |color, file| setup.piece_on(Square::new(file, setup.board().relative_rank(color, 0)));
    let files = |color, kind| (0..8).filter(move |&file| piece_on(color, file) == Some(Piece::new(color, kind)));
    let Some(king) = files(way.color, PieceKind::King).next() else { return false };
    let (rooks, corner) = (Vec::from_iter(files(way.color, PieceKind::Rook)), way.rook_from.file());
    let is_at_home = king == way.king_from.file();
    let is_usual = is_at_home && rooks.contains(&corner);
    let has_rook = rooks.iter().any(|rook| (king.min(corner)..=king.max(corner)).contains(rook));
    let is_full = (0..setup.board().files()).all(|file| piece_on(way.color, file).is_some());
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
mod tests {
    use super::*;
    use crate::chess::testing::{random_positions, test_variants};

    #[test]
    fn a_position_survives_its_fen_with_the_same_key() {
        for variant in test_variants() {
            for position in random_positions(variant, 1000, 1) {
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
            ("k4/5/4K w", "3 ranks"),
            ("k4/5/5/4K w", "for the 5x4 board, but the variant is hpmini; no variant has that shape"),
            ("k4/5/5/5/5/4K w", "set UCI_Variant to 5x6chess, petty, chessattack or nthu"),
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
            ("5/5/5/4k/4K w", "next to each other"),
            ("k3R/5/5/5/r3K w", "both kings"),
            ("k5/6/6/6/6/5K w", "set UCI_Variant to losalamos"),
        ] {
            let message = Variant::HpMini.parse_fen(fen).unwrap_err().to_string();
            assert!(message.contains(cause), "{fen}: {message}");
        }
    }

    #[test]
    fn pasted_forms_and_those_of_other_programs_are_read() {
        let clean = Position::from_fen("k4/5/1K3/5/4R w").unwrap();
        for text in [
            "Fen: k4/5/1K3/5/4R w - - 0 1",
            "k4/5/1K3/5/4R w – – 0 1",
            "position fen k4/5/1K3/5/4R w",
            "FEN \"k4/5/1K3/5/4R w\"",
            "k4/5/1K3/5/4R[] w - - 0 1",
            "k4/5/1K3/5/4R~[-] w EAea -",
        ] {
            assert_eq!(Position::from_fen(text), Ok(clean), "{text}");
        }
        assert!(Position::from_fen("k4/5/1K3/5/4R[Q] w").is_err());
        for variant in Variant::ALL {
            assert_eq!(variant.parse_fen("position StartPos"), Ok(variant.start_position()));
        }
    }

    #[test]
    fn chess960_castling_is_refused() {
        for (ranks, rights) in [
            ("1r2k1r1/8/8/8/8/8/8/1R2K1R1", "GBgb"),
            ("r1k4r/8/8/8/8/8/8/R1K4R", "HAha"),
            ("nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN", "KQkq"),
            ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR", "KQkq"),
        ] {
            assert_eq!(
                Position::from_fen(&format!("{ranks} w {rights} -")),
                Err(FenError::Chess960(rights.to_owned()))
            );
        }
    }

    #[test]
    fn a_setup_keeps_all_of_a_position_and_may_be_invalid() {
        for position in Variant::ALL.into_iter().flat_map(|variant| random_positions(variant, 300, 4)) {
            let setup = position.setup();
            assert_eq!(Setup::from_fen(&setup.fen()).as_ref(), Ok(&setup));
            assert_eq!(setup.validate().map(|again| again.setup()).as_ref(), Ok(&setup));
            let swapped = setup.with_colors_swapped();
            assert_eq!(swapped.validate().unwrap().legal_moves().len(), position.legal_moves().len());
            assert_eq!(swapped.with_colors_swapped(), setup);
        }
        let mut setup = Setup::from_fen("5/5/5/5/KK3 b").unwrap();
        assert_eq!(setup.fen(), "5/5/5/5/KK3 b - - 0 1");
        setup.put(Piece::BlackKing, Square::new(7, 7));
        assert_eq!(setup.validate(), Err(SetupError::OffBoard(Square::new(7, 7), Board::Five)));
    }
}
