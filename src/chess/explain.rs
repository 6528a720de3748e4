//! The rules in words for a learner: why a move is illegal, and how a check can be answered.

use super::PieceKind::{King, Pawn, Rook};
use super::castling::Castling;
use super::notation::castling_side;
use super::{Bitboard, Board, Move, MoveError, Notation, Outcome, Piece, Position, Square, attacks, list, sentence};

/// What is wrong with a move, from the furthest from legal to the nearest.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    WrongMovement(String),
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
        let reason = Explainer::new(self, Notation::San).reason_against(text).filter(|_| error == MoveError::Illegal);
        Some(reason.unwrap_or_else(|| format!("it {error}")))
    }

    /// The check and every answer to it, in a few lines for a learner, if there is a check.
    pub fn explain_check(&self) -> Option<String> {
        self.explain_check_in(Notation::San).map(|(text, _)| text)
    }

    /// The explanation, with the checkers and the squares between them and the king.
    pub(crate) fn explain_check_in(&self, notation: Notation) -> Option<(String, Bitboard)> {
        let checkers = Some(self.checkers()).filter(|checkers| {
            checkers.any() && self.outcome().is_none_or(|end| end.is_mate() || end.must_be_claimed())
        })?;
        let king = self.king(self.side_to_move());
        let between: Bitboard = checkers.into_iter().flat_map(|checker| attacks::between(checker, king)).collect();
        let (captures, others): (Vec<Move>, Vec<Move>) = self
            .answers_to_check()
            .partition(|mv| checkers.contains(mv.to()) || mv.is_en_passant() && !between.contains(mv.to()));
        let (king_moves, blocks): (Vec<Move>, Vec<Move>) = others.into_iter().partition(|mv| mv.from() == king);

        let [checked, checking] = [king.bit(), checkers].map(|squares| notation.pieces(self, squares));
        let mut lines = vec![sentence(&format!("{checked} is in check from {checking}"))];
        lines.extend(checkers.has_many().then(|| "In a double check only the king can move.".to_owned()));
        lines.push(format!("Squares between: {}", list(between.into_iter().map(|square| notation.square(square)))));
        for (label, moves) in [("Captures", captures), ("Blocks", blocks), ("King moves", king_moves)] {
            lines.push(format!("{label}: {}", notation.of_moves(self, &moves)));
        }
        lines.extend(self.barred_king_steps(king, notation));
        Some((lines.join("\n"), checkers | between))
    }

    /// Under king capture other moves are legal too, but they lose the king.
    fn answers_to_check(&self) -> impl Iterator<Item = Move> {
        self.legal_moves().into_iter().filter(|&mv| !self.after(mv).can_capture_king())
    }

    fn barred_king_steps(&self, king: Square, notation: Notation) -> Vec<String> {
        let open: Bitboard = self.answers_to_check().filter(|mv| mv.from() == king).map(|mv| mv.to()).collect();
        let others = self.board().squares() & !self.of_color(self.side_to_move()) & !open;
        let explainer = Explainer::new(self, notation);
        let barred = others.into_iter().filter(|&square| king.distance(square) == 1);
        barred
            .map(|to| format!("Not to {}: {}.", notation.square(to), explainer.reason_against_king_step(king, to)))
            .collect()
    }
}

/// Says why moves are illegal in one position.
pub struct Explainer<'a> {
    position: &'a Position,
    notation: Notation,
    /// How to say that a piece is not the mover's.
    pub opponents: &'static str,
}

impl<'a> Explainer<'a> {
    pub fn new(position: &'a Position, notation: Notation) -> Self {
        Self { position, notation, opponents: "the opponent's" }
    }

    /// Why `text` is no legal move, or `None` if it is not written like a move at all.
    pub fn reason_against(&self, text: &str) -> Option<String> {
        let (position, board) = (self.position, self.position.board());
        if let Some(end @ (Outcome::KingCaptured { .. } | Outcome::PlyLimit { .. })) = position.outcome() {
            return Some(format!("the game is over ({})", end.reason()));
        }
        if let Some(side) = castling_side(text) {
            return match board.castling(position.side_to_move(), side) {
                Some(way) => self.against_castling(way),
                None if board.castlings().next().is_some() => Some("there is no castling on that side".to_owned()),
                None => Some(format!("there is no castling {}", self.here())),
            };
        }
        let intended = position.intended_moves(text)?;
        // Of several pieces that might be meant, the one that comes nearest to making the move is.
        let nearest = intended.into_iter().map(|(from, to)| self.obstacle(from, to)).max();
        Some(nearest.map_or_else(|| "you have no such piece that could go there".to_owned(), Obstacle::into_reason))
    }

    /// Where a rule of chess is missing.
    fn here(&self) -> String {
        let board = self.position.board();
        if board.classic().is_some() { format!("on the {board} board") } else { "in this variant".to_owned() }
    }

    fn reason_against_king_step(&self, from: Square, to: Square) -> String {
        self.danger(from, to).unwrap_or_else(|| self.obstacle(from, to)).into_reason()
    }

    fn obstacle(&self, from: Square, to: Square) -> Obstacle {
        let us = self.position.side_to_move();
        let board = self.position.board();
        if let Some(outside) = [from, to].into_iter().find(|&square| !board.squares().contains(square)) {
            return Obstacle::WrongMovement(format!("{outside} is not on the {board} board"));
        }
        let piece = match self.position.piece_on(from) {
            None => return Obstacle::WrongMovement(format!("there is no piece on {}", self.notation.square(from))),
            Some(piece) if piece.color() != us => {
                return Obstacle::WrongMovement(format!("{} is {}", self.pieces(from.bit()), self.opponents));
            }
            Some(piece) => piece,
        };
        let is_meant = |way: &&Castling| {
            let is_onto_rook = to == way.rook_from && self.position.pieces(us, Rook).contains(to);
            way.color == us && from == way.king_from && (to == way.written_target() || is_onto_rook)
        };
        if let Some(way) = board.castlings().find(is_meant).filter(|_| piece.kind() == King) {
            match self.against_castling(way) {
                Some(reason) => return Obstacle::Blocked(reason),
                None if to == way.written_target() => return Obstacle::NotAPromotion,
                None => {}
            }
        }
        let of_movement = if piece.kind() == Pawn {
            self.pawn_obstacle(piece, from, to)
        } else {
            self.path_obstacle(piece, from, to)
        };
        of_movement.or_else(|| self.forbidden_danger(from, to)).unwrap_or(Obstacle::NotAPromotion)
    }

    fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        attacks::of_piece(self.position.board(), piece, from, Bitboard::EMPTY)
    }

    fn path_obstacle(&self, piece: Piece, from: Square, to: Square) -> Option<Obstacle> {
        if !self.reach(piece, from).contains(to) {
            let (mover, target) = (self.pieces(from.bit()), self.notation.square(to));
            return Some(Obstacle::WrongMovement(format!(
                "{mover} does not move that way, so it cannot reach {target}"
            )));
        }
        let obstacles = attacks::between(from, to) & self.position.occupied();
        self.blocked_by(obstacles | to.bit() & self.position.of_color(piece.color()))
    }

    fn pawn_obstacle(&self, pawn: Piece, from: Square, to: Square) -> Option<Obstacle> {
        let board = self.position.board();
        let [start, end] = [from, to].map(|square| board.relative_rank(pawn.color(), square.rank()));
        let wrong_movement = |reason: &str| Some(Obstacle::WrongMovement(reason.to_owned()));
        let double_steps = board.rules().double_steps[pawn.color().index()];
        match end.checked_sub(start).filter(|_| from.file() == to.file()) {
            Some(2) if double_steps.is_empty() => wrong_movement(&format!("a pawn has no double step {}", self.here())),
            Some(2) if !double_steps.contains(from) && board == Board::Eight => {
                wrong_movement("a pawn takes a double step only as its first move")
            }
            Some(2) if !double_steps.contains(from) => {
                wrong_movement(&format!("a pawn has no double step from {from}"))
            }
            Some(1 | 2) => self.blocked_by((attacks::between(from, to) | to.bit()) & self.position.occupied()),
            _ if self.reach(pawn, from).contains(to) && self.victim(from, to).is_empty() => {
                Some(Obstacle::Blocked("a pawn moves diagonally only to capture".to_owned()))
            }
            // A FEN drops an en passant square that cannot be used, so the danger must be named without it.
            _ if self.reach(pawn, from).contains(to) && self.position.piece_on(to).is_none() => {
                let is_late = self.position.skipped_square() != Some(to);
                let late = "a pawn can be taken en passant only right after its double step";
                self.forbidden_danger(from, to).or_else(|| is_late.then(|| Obstacle::Blocked(late.to_owned())))
            }
            _ => self.path_obstacle(pawn, from, to),
        }
    }

    fn blocked_by(&self, obstacles: Bitboard) -> Option<Obstacle> {
        obstacles.any().then(|| Obstacle::Blocked(format!("the path is blocked by {}", self.pieces(obstacles))))
    }

    /// The piece on the target square, or the pawn that the move would take en passant.
    fn victim(&self, from: Square, to: Square) -> Bitboard {
        let (position, us) = (self.position, self.position.side_to_move());
        let origins = position.board().rules().double_steps[(!us).index()];
        let is_en_passant = position.board().has_en_passant()
            && position.of_kind(Pawn).contains(from)
            && from.file() != to.file()
            && attacks::forward(!us, origins).contains(to)
            && position.piece_on(to).is_none();
        if is_en_passant {
            Square::new(to.file(), from.rank()).bit() & position.pieces(!us, Pawn)
        } else {
            to.bit() & position.occupied()
        }
    }

    fn forbidden_danger(&self, from: Square, to: Square) -> Option<Obstacle> {
        self.danger(from, to).filter(|_| !self.position.board().has_king_capture())
    }

    fn danger(&self, from: Square, to: Square) -> Option<Obstacle> {
        let king = self.position.king(self.position.side_to_move());
        let victim = self.victim(from, to);
        let occupied = self.position.occupied() & !from.bit() & !victim | to.bit();
        let checkers = self.enemies_attacking(if from == king { to } else { king }, occupied) & !victim;
        let pinners: Bitboard = checkers.into_iter().filter(|&by| attacks::between(king, by).contains(from)).collect();
        let reason = if from == king || pinners.is_empty() && !self.position.in_check() {
            format!("the king would stand in check from {}", self.pieces(checkers))
        } else if pinners.any() {
            format!("{} is pinned to the king by {}", self.pieces(from.bit()), self.pieces(pinners))
        } else {
            format!("the king would still stand in check from {}", self.pieces(checkers))
        };
        checkers.any().then_some(Obstacle::KingInDanger(reason))
    }

    fn against_castling(&self, way: &Castling) -> Option<String> {
        let position = self.position;
        if !position.pieces(way.color, Rook).contains(way.rook_from) {
            return Some(format!("there is no rook of yours on {} to castle with", way.rook_from));
        }
        if !position.has_castling_right(way.color, way.side) {
            return Some("the right to castle on that side is lost, as the king or the rook has moved".to_owned());
        }
        if let Some(obstacle) = self.blocked_by(way.must_be_empty() & position.occupied()) {
            return Some(obstacle.into_reason());
        }
        let (occupied, passed) = (position.occupied(), attacks::between(way.king_from, way.king_to));
        let route = [(way.king_from, "castle out of", occupied)]
            .into_iter()
            .chain(passed.into_iter().map(|square| (square, "pass through", occupied)))
            .chain([(way.king_to, "stand in", occupied ^ way.rook_from.bit())]);
        route.filter(|_| !position.board().has_king_capture()).find_map(|(square, verb, occupied)| {
            let checkers = self.enemies_attacking(square, occupied);
            checkers.any().then(|| format!("the king would {verb} check from {}", self.pieces(checkers)))
        })
    }

    fn enemies_attacking(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.position.attackers(square, occupied) & self.position.of_color(!self.position.side_to_move())
    }

    fn pieces(&self, squares: Bitboard) -> String {
        self.notation.pieces(self.position, squares)
    }
}

impl Obstacle {
    fn into_reason(self) -> String {
        match self {
            Self::WrongMovement(reason) | Self::Blocked(reason) | Self::KingInDanger(reason) => reason,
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
        for variant in crate::chess::testing::test_variants().repeat(2) {
            let mut game = Game::new(variant);
            while game.outcome().is_none() && game.moves().len() < 80 {
                let (position, explainer) = (game.position(), Explainer::new(game.position(), Notation::San));
                let moves = position.legal_moves();
                for from in position.of_color(position.side_to_move()) {
                    for to in position.board().squares() {
                        let is_legal = moves.iter().any(|mv| (mv.from(), mv.to()) == (from, to));
                        let reason = explainer.obstacle(from, to).into_reason();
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
            (start, "", "f3", "f3 is not on the 5x5 board"),
            ("k4/5/5/5/K3R w", "", "Nc3", "you have no such piece that could go there"),
            (start, "", "a3=Q", "only a pawn that reaches the last rank is promoted"),
            (start, "", "0-0", "there is no castling on the 5x5 board"),
            (in_check, "", "Kd7", "the king would stand in check from the white bishop on b5"),
            (in_check, "", "a6", "the king would still stand in check from the white bishop on b5"),
            (in_check, "Nc6 a3", "Nd4", "the black knight on c6 is pinned to the king by the white bishop on b5"),
            ("k4/5/5/5/r1K2 w", "", "Kd1", "the king would stand in check from the black rook on a1"),
            (castles, "", "O-O", "the king would pass through check from the black bishop on c4"),
            (castles, "", "e1c1", "the path is blocked by the white knight on b1"),
            (castles, "", "e1h1", "the king would pass through check from the black bishop on c4"),
            (castles, "", "e1a1", "the path is blocked by the white knight on b1"),
            (castles, "Rh2 Na6", "O-O", "there is no rook of yours on h1 to castle with"),
            (
                "4k3/8/8/8/8/8/8/4K2R w K",
                "",
                "Kh1",
                "the white king on e1 does not move that way, so it cannot reach h1",
            ),
            (
                castles,
                "Rh2 Na6 Rh1 Nb8",
                "e1h1",
                "the right to castle on that side is lost, as the king or the rook has moved",
            ),
            (
                "4k3/8/8/KPp4r/8/8/8/8 w - c6",
                "",
                "bxc6",
                "the white pawn on b5 is pinned to the king by the black rook on h5",
            ),
            (
                "4k3/8/8/KPp4r/8/8/8/8 w",
                "",
                "bxc6",
                "the white pawn on b5 is pinned to the king by the black rook on h5",
            ),
            ("4k3/8/8/KPp5/8/8/8/8 w", "", "bxc6", "a pawn can be taken en passant only right after its double step"),
            ("4k3/8/8/KPp5/8/8/8/8 w", "", "bxa6", "a pawn moves diagonally only to capture"),
            ("4kb2/8/8/1Pp5/8/K7/8/8 w - c6", "", "bxc6", "the king would stand in check from the black bishop on f8"),
            (
                "4k3/2p5/8/KP5r/8/8/8/8 b",
                "c5",
                "bxc6",
                "the white pawn on b5 is pinned to the king by the black rook on h5",
            ),
        ] {
            let found = Explainer::new(game_after(fen, moves).position(), Notation::San).reason_against(text);
            assert_eq!(found.as_deref(), Some(reason), "{text}");
        }
        for text in ["hello", "é", "Zc3", "c9", "", "aé3"] {
            assert_eq!(
                Explainer::new(game_after(start, "").position(), Notation::San).reason_against(text),
                None,
                "{text}"
            );
        }
    }
}
