//! What somebody meant by a move that is not legal.

use crate::chess::{Board, MoveText, PieceKind, Position, Square};

/// The moves, as origin and target, that `text` may have meant. `None` if it is not written like a move.
pub fn intended_moves(position: &Position, text: &str) -> Option<Vec<(Square, Square)>> {
    let text = without_promotion(text);
    if let Some(squares) = MoveText::parse(text, position.board()) {
        return Some(vec![(squares.from, squares.to)]);
    }
    let text = text.replace(['x', 'X', '-', ':'], "");
    let (origin, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let to = Square::from_name(target)?;
    let named: Vec<(PieceKind, Square)> = PieceKind::ALL
        .into_iter()
        .flat_map(|kind| Board::Eight.squares().into_iter().map(move |from| (kind, from)))
        .filter(|&(kind, from)| describes(origin, kind, from, to))
        .collect();
    let ours = named.iter().filter(|&&(kind, from)| position.pieces(position.side_to_move(), kind).contains(from));
    (!named.is_empty()).then(|| ours.map(|&(_, from)| (from, to)).collect())
}

/// The text up to the end of the target square.
fn without_promotion(text: &str) -> &str {
    let text = text.split(['=', '(', '+', '#', '!', '?']).next().unwrap_or_default();
    let is_piece = |letter| PieceKind::from_letter(letter).is_some();
    text.strip_suffix(is_piece).unwrap_or(text)
}

/// The file on which the king lands, if `text` asks to castle.
pub fn castling_file(text: &str) -> Option<u8> {
    match without_promotion(text).to_uppercase().replace('0', "O").as_str() {
        "O-O" => Some(6),
        "O-O-O" => Some(2),
        _ => None,
    }
}

/// Whether `origin`, the part of a SAN move before its target, fits such a piece on `from`.
fn describes(origin: &str, kind: PieceKind, from: Square, to: Square) -> bool {
    let place = match origin.strip_prefix(|letter| PieceKind::from_letter(letter) == Some(kind)) {
        Some(place) => place,
        None if kind == PieceKind::Pawn && !origin.starts_with('B') => origin,
        None => return false,
    };
    let name = from.to_string();
    match place {
        "" => kind != PieceKind::Pawn || from.file() == to.file(),
        _ => [&name[..1], &name[1..], &name].iter().any(|part| part.eq_ignore_ascii_case(place)),
    }
}
