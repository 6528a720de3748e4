//! Answers to questions about the position: `moves`, `attackers` and `why`.

use super::Contest;
use super::refusal::Referee;
use super::speech::sentence;
use crate::chess::{Bitboard, Move, Piece, Square, attacks};

/// Some text, and the squares to mark on the board above it.
pub struct Explanation {
    pub marked: Bitboard,
    pub text: String,
}

/// The legal moves of the piece on `origin`, or of all pieces.
pub fn legal_moves(contest: &Contest, origin: Option<Square>) -> Explanation {
    let (position, notation) = (contest.game.position(), contest.notation());
    let mut moves = position.legal_moves();
    moves.retain(|legal| origin.is_none_or(|origin| origin == legal.from()));
    let text = match origin.map(|origin| (origin, position.piece_on(origin))) {
        None => format!("Legal moves: {}", list_moves(contest, &moves)),
        Some((origin, None)) => format!("There is no piece on {}.", notation.square(origin)),
        Some((origin, Some(piece))) if piece.color() != position.side_to_move() => {
            format!("It is not the turn of {}.", notation.men(position, origin.bit()))
        }
        Some((origin, Some(_))) => {
            format!("Legal moves of {}: {}", notation.men(position, origin.bit()), list_moves(contest, &moves))
        }
    };
    Explanation { marked: moves.iter().map(|legal| legal.to()).collect(), text }
}

/// A square is defended by the side that stands on it; an empty one by the person.
pub fn attackers(contest: &Contest, square: Square) -> Explanation {
    let (position, notation) = (contest.game.position(), contest.notation());
    let defender = position.piece_on(square).map_or(contest.person, Piece::color);
    let marked = position.attackers(square, position.occupied());
    let [attackers, defenders] =
        [!defender, defender].map(|side| notation.men(position, marked & position.of_color(side)));
    let name = notation.square(square);
    Explanation { marked, text: format!("Attackers of {name}: {attackers}\nDefenders of {name}: {defenders}") }
}

/// The check and every answer to it, if there is a check.
pub fn check(contest: &Contest) -> Option<Explanation> {
    let (position, notation) = (contest.game.position(), contest.notation());
    let checkers = Some(position.checkers()).filter(|checkers| checkers.any())?;
    let king = position.king(position.side_to_move());
    let between: Bitboard = checkers.into_iter().flat_map(|checker| attacks::between(checker, king)).collect();
    let (captures, others): (Vec<Move>, Vec<Move>) = position
        .legal_moves()
        .into_iter()
        .partition(|legal| checkers.contains(legal.to()) || legal.is_en_passant() && !between.contains(legal.to()));
    let (king_moves, blocks): (Vec<Move>, Vec<Move>) = others.into_iter().partition(|legal| legal.from() == king);

    let [checked, checking] = [king.bit(), checkers].map(|men| notation.men(position, men));
    let mut lines = vec![sentence(&format!("{checked} is in check from {checking}"))];
    lines.extend(checkers.has_many().then(|| "In a double check only the king can move.".to_owned()));
    lines.push(format!("Squares between: {}", list(between.into_iter().map(|square| notation.square(square)))));
    for (label, moves) in [("Captures", captures), ("Blocks", blocks), ("King moves", king_moves)] {
        lines.push(format!("{label}: {}", list_moves(contest, &moves)));
    }
    lines.extend(barred_king_steps(contest, king));
    Some(Explanation { marked: checkers | between, text: lines.join("\n") })
}

fn barred_king_steps(contest: &Contest, king: Square) -> Vec<String> {
    let (position, notation) = (contest.game.position(), contest.notation());
    let open: Bitboard =
        position.legal_moves().iter().filter(|legal| legal.from() == king).map(|legal| legal.to()).collect();
    let others = position.board().squares() & !position.of_color(position.side_to_move()) & !open;
    let referee = Referee::new(&contest.game, notation);
    let barred = others.into_iter().filter(|&square| king.distance(square) == 1);
    barred.map(|to| format!("Not to {}: {}.", notation.square(to), referee.reason_against_squares(king, to))).collect()
}

fn list_moves(contest: &Contest, moves: &[Move]) -> String {
    list(moves.iter().map(|&legal| contest.notation().of_move(contest.game.position(), legal)))
}

fn list(names: impl Iterator<Item = String>) -> String {
    names.reduce(|list, name| format!("{list}, {name}")).unwrap_or_else(|| "none".to_owned())
}
