//! Why a move is illegal.

use super::PieceKind::{King, Pawn, Queen};
use super::san::castling_file;
use super::{Bitboard, Board, MoveError, Notation, Piece, Position, Square, attacks, with_rules};

/// What is wrong with a move, from the furthest from legal to the nearest.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    NotItsWay(String),
    Blocked(String),
    KingInDanger(String),
    NotAPromotion,
}

impl Position {
    /// Why [`parse_move`](Self::parse_move) refuses `text`, as a clause; `None` if it is a legal move.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.why_illegal("a2a4").unwrap(), "a pawn has no double step on the 5x5 board");
    /// ```
    pub fn why_illegal(&self, text: &str) -> Option<String> {
        let error = self.parse_move(text).err()?;
        let reason = Referee::new(self, Notation::San).reason_against(text).filter(|_| error == MoveError::Illegal);
        Some(reason.unwrap_or_else(|| format!("it {error}")))
    }
}

pub struct Referee<'a> {
    position: &'a Position,
    notation: Notation,
    /// How to say that a piece is not the mover's.
    pub opponents: &'static str,
}

impl<'a> Referee<'a> {
    pub fn new(position: &'a Position, notation: Notation) -> Self {
        Self { position, notation, opponents: "the opponent's" }
    }

    /// Why `text` is no legal move, or `None` if it is not written like a move at all.
    pub fn reason_against(&self, text: &str) -> Option<String> {
        if let Some(file) = castling_file(text) {
            return Some(self.against_castling(file));
        }
        let intended = self.position.intended_moves(text)?;
        // Of several pieces that might be meant, the one that comes nearest to making the move is.
        let nearest = intended.into_iter().map(|(from, to)| self.fault(from, to)).max();
        Some(nearest.map_or_else(|| "you have no such piece that could go there".to_owned(), Obstacle::into_reason))
    }

    pub fn reason_against_squares(&self, from: Square, to: Square) -> String {
        self.fault(from, to).into_reason()
    }

    fn fault(&self, from: Square, to: Square) -> Obstacle {
        let us = self.position.side_to_move();
        let board = self.position.board();
        if let Some(outside) = [from, to].into_iter().find(|&square| !board.squares().contains(square)) {
            return Obstacle::NotItsWay(format!("{outside} is not on the {board} board"));
        }
        let piece = match self.position.piece_on(from) {
            None => return Obstacle::NotItsWay(format!("there is no piece on {}", self.notation.square(from))),
            Some(piece) if piece.color() != us => {
                return Obstacle::NotItsWay(format!("{} is {}", self.men(from.bit()), self.opponents));
            }
            Some(piece) => piece,
        };
        let is_castling = piece.kind() == King && board == Board::Eight && from.file() == 4 && from.rank() == to.rank();
        if is_castling && from.rank() == board.relative_rank(us, 0) && from.distance(to) == 2 {
            return Obstacle::Blocked(self.against_castling(to.file()));
        }
        let of_movement =
            if piece.kind() == Pawn { self.pawn_fault(piece, from, to) } else { self.way_fault(piece, from, to) };
        of_movement.or_else(|| self.danger(from, to)).unwrap_or(Obstacle::NotAPromotion)
    }

    fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        with_rules!(self.position.board(), R => attacks::of_piece::<R>(piece, from, Bitboard::EMPTY))
    }

    fn way_fault(&self, piece: Piece, from: Square, to: Square) -> Option<Obstacle> {
        if !self.reach(piece, from).contains(to) {
            let (mover, target) = (self.men(from.bit()), self.notation.square(to));
            return Some(Obstacle::NotItsWay(format!("{mover} does not move that way, so it cannot reach {target}")));
        }
        let obstacles = attacks::between(from, to) & self.position.occupied();
        self.blocked_by(obstacles | to.bit() & self.position.of_color(piece.color()))
    }

    fn pawn_fault(&self, pawn: Piece, from: Square, to: Square) -> Option<Obstacle> {
        let board = self.position.board();
        let [start, end] = [from, to].map(|square| board.relative_rank(pawn.color(), square.rank()));
        let not_its_way = |reason: &str| Some(Obstacle::NotItsWay(reason.to_owned()));
        match end.checked_sub(start).filter(|_| from.file() == to.file()) {
            Some(2) if board != Board::Eight => not_its_way(&format!("a pawn has no double step on the {board} board")),
            Some(2) if start != 1 => not_its_way("a pawn takes a double step only as its first move"),
            Some(1 | 2) => self.blocked_by((attacks::between(from, to) | to.bit()) & self.position.occupied()),
            _ if self.reach(pawn, from).contains(to) && self.victim(from, to).is_empty() => {
                Some(Obstacle::Blocked("a pawn moves diagonally only to capture".to_owned()))
            }
            _ => self.way_fault(pawn, from, to),
        }
    }

    fn blocked_by(&self, obstacles: Bitboard) -> Option<Obstacle> {
        obstacles.any().then(|| Obstacle::Blocked(format!("the path is blocked by {}", self.men(obstacles))))
    }

    /// The man on the target square, or the pawn that has just passed it under a pawn's attack.
    fn victim(&self, from: Square, to: Square) -> Bitboard {
        let is_pawn_capture = self.position.of_kind(Pawn).contains(from) && from.file() != to.file();
        if is_pawn_capture && self.position.skipped == Some(to) {
            Square::new(to.file(), from.rank()).bit()
        } else {
            to.bit() & self.position.occupied()
        }
    }

    fn danger(&self, from: Square, to: Square) -> Option<Obstacle> {
        let king = self.position.king(self.position.side_to_move());
        let victim = self.victim(from, to);
        let occupied = self.position.occupied() & !from.bit() & !victim | to.bit();
        let checkers = self.enemies_attacking(if from == king { to } else { king }, occupied) & !victim;
        let pinners = checkers & !self.position.checkers();
        let reason = if from == king {
            format!("the king would stand in check from {}", self.men(checkers))
        } else if pinners.any() {
            format!("{} is pinned to the king by {}", self.men(from.bit()), self.men(pinners))
        } else {
            format!("the king would still stand in check from {}", self.men(checkers))
        };
        checkers.any().then_some(Obstacle::KingInDanger(reason))
    }

    fn against_castling(&self, file: u8) -> String {
        let (us, board) = (self.position.side_to_move(), self.position.board());
        if board != Board::Eight {
            return format!("there is no castling on the {board} board");
        }
        let king = self.position.king(us);
        let (wing, rook_file) = if file > 4 { (King, 7) } else { (Queen, 0) };
        let fen = self.position.fen();
        if !fen.split(' ').nth(2).is_some_and(|rights| rights.contains(Piece::new(us, wing).letter())) {
            return "the right to castle on that side is lost, as the king or the rook has moved".to_owned();
        }
        let [to, rook] = [file, rook_file].map(|file| Square::new(file, king.rank()));
        if let Some(fault) = self.blocked_by(attacks::between(king, rook) & self.position.occupied()) {
            return fault.into_reason();
        }
        let route = [(king, "castle out of"), (attacks::between(king, to).lowest(), "pass through"), (to, "stand in")];
        let in_danger = route.into_iter().find_map(|(square, verb)| {
            let checkers = self.enemies_attacking(square, self.position.occupied());
            checkers.any().then(|| format!("the king would {verb} check from {}", self.men(checkers)))
        });
        in_danger.unwrap_or_else(|| Obstacle::NotAPromotion.into_reason())
    }

    fn enemies_attacking(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.position.attackers(square, occupied) & self.position.of_color(!self.position.side_to_move())
    }

    fn men(&self, squares: Bitboard) -> String {
        self.notation.men(self.position, squares)
    }
}

impl Obstacle {
    fn into_reason(self) -> String {
        match self {
            Self::NotItsWay(reason) | Self::Blocked(reason) | Self::KingInDanger(reason) => reason,
            Self::NotAPromotion => "only a pawn that reaches the last rank is promoted".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_after;
    use crate::chess::{Game, Variant};

    #[test]
    fn exactly_the_illegal_moves_have_a_fault() {
        let mut random = fastrand::Rng::with_seed(1);
        for variant in Variant::ALL.repeat(4) {
            let mut game = Game::new(variant);
            while game.outcome().is_none() && game.moves().len() < 80 {
                let (position, referee) = (game.position(), Referee::new(game.position(), Notation::San));
                let moves = position.legal_moves();
                for from in position.of_color(position.side_to_move()) {
                    for to in position.board().squares() {
                        let is_legal = moves.iter().any(|mv| (mv.from(), mv.to()) == (from, to));
                        let reason = referee.reason_against_squares(from, to);
                        assert_eq!(reason.contains("promoted"), is_legal, "{} {from}{to}: {reason}", position.fen());
                    }
                }
                game.play_unchecked(random.choice(moves).unwrap());
            }
        }
    }

    #[test]
    fn each_fault_is_named() {
        let start = Variant::HpMini.start_fen();
        let in_check = "rnbqkbnr/ppp1p1pp/5p2/1B1p4/4P3/2N5/PPPP1PPP/R1BQK1NR b KQkq - 1 3";
        let castles = "1n2k3/8/8/8/2b5/8/8/RN2K2R w KQ";
        for (fen, moves, text, reason) in [
            (start, "", "Re3", "the path is blocked by the white pawn on e2"),
            (start, "", "a2a4", "a pawn has no double step on the 5x5 board"),
            (start, "", "axb3", "a pawn moves diagonally only to capture"),
            (start, "a3 e3", "a4", "the path is blocked by the black pawn on a4"),
            (start, "", "Nd3", "the white knight on d1 does not move that way, so it cannot reach d3"),
            (start, "", "33-23", "there is no piece on c3"),
            (start, "", "a4a3", "the black pawn on a4 is the opponent's"),
            (start, "", "e2e6", "e6 is not on the 5x5 board"),
            (start, "", "f3", "you have no such piece that could go there"),
            (start, "", "a3=Q", "only a pawn that reaches the last rank is promoted"),
            (start, "", "0-0", "there is no castling on the 5x5 board"),
            (in_check, "", "Kd7", "the king would stand in check from the white bishop on b5"),
            (in_check, "", "a6", "the king would still stand in check from the white bishop on b5"),
            (in_check, "Nc6 a3", "Nd4", "the black knight on c6 is pinned to the king by the white bishop on b5"),
            ("k4/5/5/5/r1K2 w", "", "Kd1", "the king would stand in check from the black rook on a1"),
            (castles, "", "O-O", "the king would pass through check from the black bishop on c4"),
            (castles, "", "e1c1", "the path is blocked by the white knight on b1"),
            (castles, "Rh2 Na6", "O-O", "the right to castle on that side is lost, as the king or the rook has moved"),
            (
                "4k3/8/8/KPp4r/8/8/8/8 w - c6",
                "",
                "bxc6",
                "the white pawn on b5 is pinned to the king by the black rook on h5",
            ),
            ("4k3/8/8/KPp4r/8/8/8/8 w - -", "", "bxc6", "a pawn moves diagonally only to capture"),
            (
                "4k3/2p5/8/KP5r/8/8/8/8 b",
                "c5",
                "bxc6",
                "the white pawn on b5 is pinned to the king by the black rook on h5",
            ),
        ] {
            let found = Referee::new(game_after(fen, moves).position(), Notation::San).reason_against(text);
            assert_eq!(found.as_deref(), Some(reason), "{text}");
        }
        for text in ["hello", "é", "Zc3", "c9", "", "aé3"] {
            assert_eq!(
                Referee::new(game_after(start, "").position(), Notation::San).reason_against(text),
                None,
                "{text}"
            );
        }
    }
}
