//! Polyglot books, which move for an engine in standard chess.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fastrand::Rng;

use super::book::LARGEST_BOOK;
use crate::chess::{Move, PieceKind, Position, Square};

/// An entry is a position's key, a move, its weight and four unused bytes, each with the high byte first.
type Entry = [u8; 16];

pub struct PolyglotBook(Vec<u8>);

impl PolyglotBook {
    pub fn load(path: &Path) -> io::Result<Self> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() > LARGEST_BOOK as u64 {
            return Err(io::Error::other(format!("the book is larger than {} GiB", LARGEST_BOOK >> 30)));
        }
        file.take(LARGEST_BOOK as u64).read_to_end(&mut bytes)?;
        match bytes.as_chunks() {
            (entries @ [_, ..], []) if entries.is_sorted_by_key(key_of) => Ok(Self(bytes)),
            _ => Err(io::Error::other("this is not a Polyglot book; give EPD or PGN to -openings")),
        }
    }

    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(&self.0)
    }

    /// One of the book's moves, with a chance in proportion to its weight.
    pub fn choose(&self, position: &Position, rng: &mut Rng) -> Option<Move> {
        let (key, entries) = (position_key(position)?, self.0.as_chunks().0);
        let found = entries[entries.partition_point(|entry| key_of(entry) < key)..].iter();
        let (moves, mut total, mut chosen) = (position.legal_moves(), 0, None);
        for entry in found.take_while(|entry| key_of(entry) == key) {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            if let Some(&mv) = moves.iter().find(|&&mv| code_of(mv) == code && weight > 0) {
                total += u64::from(weight);
                chosen = if rng.u64(..total) < weight.into() { Some(mv) } else { chosen };
            }
        }
        chosen
    }
}

/// The key counts an en passant square if a pawn attacks it, even a pawn that is pinned.
fn position_key(position: &Position) -> Option<u64> {
    let (mut setup, mover) = (position.setup(), position.side_to_move());
    let pawns = position.pieces(mover, PieceKind::Pawn);
    setup.en_passant.take_if(|&mut square| (position.attackers_of(mover, square) & pawns).is_empty());
    polyglot_book_rs::polyglot_hash_from_fen(&setup.fen()).ok()
}

fn key_of(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

/// To castle, the king goes to its rook.
fn code_of(mv: Move) -> u16 {
    use PieceKind::{Bishop, Knight, Queen, Rook};
    let number = |square: Square| u16::from(8 * square.rank() + square.file());
    let to = if mv.is_castling() { Square::new(mv.to().file() / 4 * 7, mv.to().rank()) } else { mv.to() };
    let promotion = (1..).zip([Knight, Bishop, Rook, Queen]).find(|&(_, kind)| mv.promotion() == Some(kind));
    promotion.map_or(0, |(code, _)| code << 12) | number(mv.from()) << 6 | number(to)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn the_key_has_the_en_passant_file_just_when_a_pawn_attacks_the_square() {
        for (fen, expected) in [
            ("4k3/3p4/8/4P3/8/8/8/4K3 b", "4k3/8/8/3pP3/8/8/8/4K3 w - d6"),
            ("k3r3/3p4/8/4P3/8/8/8/4K3 b", "k3r3/8/8/3pP3/8/8/8/4K3 w - d6"),
            ("4k3/3p4/8/5P2/8/8/8/4K3 b", "4k3/8/8/3p1P2/8/8/8/4K3 w - -"),
        ] {
            let before = Position::from_fen(fen).unwrap();
            let after = before.after(before.parse_move("d5").unwrap());
            assert_eq!(
                position_key(&after),
                Some(polyglot_book_rs::polyglot_hash_from_fen(expected).unwrap()),
                "{fen}"
            );
        }
    }

    /// The key and the codes are those of the format's description.
    #[test]
    fn moves_are_chosen_by_weight() {
        let entry = |code: u128, weight: u128| (0x463b_9618_1691_fc9c << 64 | code << 48 | weight << 32).to_be_bytes();
        let book = PolyglotBook([entry(0o1434, 3), entry(0o1333, 1), entry(0o0625, 0), entry(0o1474, 9)].concat());
        let (start, mut rng) = (Variant::Chess.start_position(), Rng::with_seed(1));
        let chosen: Vec<_> = (0..1000).map(|_| book.choose(&start, &mut rng).unwrap().to_string()).collect();
        let [e4, d4] = ["e2e4", "d2d4"].map(|text| chosen.iter().filter(|&mv| mv == text).count());
        assert!((700..800).contains(&e4) && e4 + d4 == 1000, "{e4} {d4}");

        let position = Position::from_fen("4k3/P7/8/8/8/8/8/R3K2R w KQ").unwrap();
        assert_eq!(book.choose(&position, &mut rng), None);
        let codes = ["O-O", "O-O-O", "a8=N"].map(|text| code_of(position.parse_move(text).unwrap()));
        assert_eq!(codes, [0o0407, 0o0400, 0o16070]);
    }
}
