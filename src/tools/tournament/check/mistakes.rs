//! The mistakes that programmers make in the rules, and how surely a position shows each of them.
//!
//! Nothing here judges an engine: `legal_moves` alone does. This only says which positions are worth asking about.

use crate::chess::PieceKind::{King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, CastlingSide, Color, Game, Move, MoveList, Piece, PieceKind, Position, Square, attacks};

/// The exposure of a mistake that only perft can show in this position is at most this.
pub const FAINT: f32 = 0.01;

/// The likeliest come first, so that a slow engine is asked about those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mistake {
    /// It does not know these moves.
    Lacks(SpecialMove),
    /// It makes the last move as an ordinary one.
    Misplays(SpecialMove),
    /// It leaves its king to a piece that did or did not give check already.
    ExposesKing {
        moves_king: bool,
        was_check: bool,
    },
    Allows(FalseMove),
    /// It makes a queen of a promotion to this piece.
    Mispromotes(PieceKind),
    Castles {
        is_long: bool,
        obstacle: CastlingObstacle,
    },
    /// `ExposesKing`, by the attacker.
    Overlooks {
        attacker: PieceKind,
        moves_king: bool,
        was_check: bool,
        captures: bool,
    },
    LacksDirection {
        kind: PieceKind,
        files: i8,
        ranks: i8,
        captures: bool,
    },
    LacksDistance(PieceKind, u8),
    LacksPawnMove {
        to: Square,
    },
    LacksTarget(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SpecialMove {
    Promotion,
    EnPassant,
    DoubleStep,
    CapturingPromotion,
    ShortCastling,
    LongCastling,
    /// Of the king, where that is how a game is won.
    KingCapture,
    /// One that leaves the king to be taken, where that is allowed.
    Unsafe,
    Block,
    CheckerCapture,
    AlongPin,
    /// Castling while the rook, or a square that only it crosses, is attacked.
    CastlingUnderFire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FalseMove {
    DoubleStep { from_rank: u8 },
    PawnJump,
    DoubleStepOntoPiece,
    ForwardCapture,
    EnPassant { follows_pawn_move: bool },
    UnsafeEnPassant,
    DiagonalStep,
    OneCheckOfTwo,
    PawnRetreat { captures: bool },
    Jump(PieceKind),
    OwnCapture(PieceKind),
    AroundTheEdge(PieceKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CastlingObstacle {
    /// By the distance from the king.
    Attacked(u8),
    Occupied(u8),
    KingMoved,
    RookMoved,
    RookTaken,
    NoRight,
}

impl SpecialMove {
    /// What sets a legal move apart, the rarest first.
    pub fn of(position: &Position, mv: Move) -> impl Iterator<Item = Self> {
        let (us, kind, captured) = (position.side_to_move(), position.mover(mv).kind(), position.captured(mv));
        let (is_check, is_long) =
            (position.in_check() && kind != King, position.castling_side(mv) == Some(CastlingSide::Queenside));
        let king = position.king(us);
        let is_pinned = kind != King
            && !position.in_check()
            && position.attackers_through(!us, king, position.occupied() & !mv.from().bit()).any();
        let is_under_fire = || {
            let mut wing = home_rank(position, us).filter(|square| (square.file() < king.file()) == is_long);
            wing.any(|square| position.attackers_of(!us, square).any())
        };
        let is_plain = !mv.is_castling() && !mv.is_en_passant() && captured != Some(King);
        let is_unsafe = is_plain && attackers_after(position, mv.from(), mv.to(), Bitboard::EMPTY).any();
        [
            (captured == Some(King), Self::KingCapture),
            (mv.is_en_passant(), Self::EnPassant),
            (mv.is_castling() && is_long, Self::LongCastling),
            (mv.is_castling() && !is_long, Self::ShortCastling),
            (mv.is_castling() && is_under_fire(), Self::CastlingUnderFire),
            (mv.promotion().is_some() && captured.is_some(), Self::CapturingPromotion),
            (mv.promotion().is_some() && captured.is_none(), Self::Promotion),
            (kind == Pawn && mv.from().distance(mv.to()) == 2, Self::DoubleStep),
            (is_unsafe, Self::Unsafe),
            (is_pinned && !is_unsafe, Self::AlongPin),
            (is_check && !is_unsafe && captured.is_none(), Self::Block),
            (is_check && !is_unsafe && captured.is_some(), Self::CheckerCapture),
        ]
        .into_iter()
        .filter_map(|(applies, special)| applies.then_some(special))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Promotion => "a promotion",
            Self::EnPassant => "a capture en passant",
            Self::DoubleStep => "a pawn's double step",
            Self::CapturingPromotion => "a capture that promotes",
            Self::ShortCastling | Self::LongCastling | Self::CastlingUnderFire => "castling",
            Self::KingCapture => "the capture of the king",
            Self::Unsafe => "a move that leaves the king to be taken, which this game allows",
            Self::Block => "a block of the check",
            Self::CheckerCapture => "the capture of the checking piece",
            Self::AlongPin => "a pinned piece's move along the pin",
        }
    }
}

/// Each mistake that bears on the game's last position, with its exposure: the chance that an engine which has it,
/// and picks any of the moves that it sees, gives itself away. Both kings must be on the board.
pub fn exposures(game: &Game) -> Vec<(Mistake, f32)> {
    let position = game.position();
    let legal = position.legal_moves();
    let mut survey = Survey { game, position, legal: &legal, seen: Vec::with_capacity(128) };
    survey.missing_moves();
    let missing = survey.tally(|count, legal| if count == legal { 1.0 } else { FAINT * count / legal });
    survey.false_moves();
    survey.false_castling();
    let extra = survey.tally(|count, legal| count / (count + legal));
    missing.into_iter().chain(extra).chain(misplayed(game, &legal)).collect()
}

struct Survey<'a> {
    game: &'a Game,
    position: &'a Position,
    legal: &'a MoveList,
    /// An entry for each move that a mistake takes away or adds.
    seen: Vec<Mistake>,
}

impl Survey<'_> {
    fn tally(&mut self, exposure: fn(f32, f32) -> f32) -> Vec<(Mistake, f32)> {
        self.seen.sort_unstable();
        let runs = self.seen.chunk_by(Mistake::eq);
        let tally = runs.map(|run| (run[0], exposure(run.len() as f32, self.legal.len() as f32))).collect();
        self.seen.clear();
        tally
    }

    fn missing_moves(&mut self) {
        for &mv in self.legal.iter() {
            let (from, to, kind) = (mv.from(), mv.to(), self.position.mover(mv).kind());
            let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
            let (files, ranks) = if kind == Knight { (files, ranks) } else { (files.signum(), ranks.signum()) };
            let captures = self.position.captured(mv).is_some();
            self.seen.extend(SpecialMove::of(self.position, mv).map(Mistake::Lacks));
            self.seen.extend([
                Mistake::LacksDirection { kind, files, ranks, captures },
                Mistake::LacksDistance(kind, from.distance(to)),
                if kind == Pawn { Mistake::LacksPawnMove { to } } else { Mistake::LacksTarget(to) },
            ]);
        }
    }

    fn false_moves(&mut self) {
        let (position, us) = (self.position, self.position.side_to_move());
        let (ours, theirs) = (position.of_color(us), position.of_color(!us));
        for (from, piece) in position.placement().filter(|(_, piece)| piece.color() == us) {
            let (kind, reach) = (piece.kind(), position.attacks_from(from));
            let targets = reach & if kind == Pawn { theirs } else { !ours };
            targets.into_iter().for_each(|to| self.unsafe_move(from, to));
            for to in reach & ours & !position.of_kind(King) {
                self.allow(from, to, FalseMove::OwnCapture(kind));
            }
            match kind {
                Pawn => self.false_pawn_moves(from),
                Knight | King => {}
                _ => {
                    let lines = (position.board().squares() & !reach & !ours).into_iter().filter(|to| {
                        let (files, ranks) = (to.file().abs_diff(from.file()), to.rank().abs_diff(from.rank()));
                        if files == ranks { kind != Rook } else { files * ranks == 0 && matches!(kind, Rook | Queen) }
                    });
                    lines.for_each(|to| self.allow(from, to, FalseMove::Jump(kind)));
                }
            }
            for to in around_the_edge(position, from, piece) & if kind == Pawn { theirs } else { !ours } {
                self.allow(from, to, FalseMove::AroundTheEdge(kind));
            }
        }
    }

    fn false_pawn_moves(&mut self, from: Square) {
        let (position, us) = (self.position, self.position.side_to_move());
        let forward = us.pawn_step().signum();
        let ahead = |files: i8, ranks: i8| position.board().step(from, files, forward * ranks);
        let color_on = |square: Square| position.piece_on(square).map(Piece::color);
        let Some(next) = ahead(0, 1) else { return };
        match color_on(next) {
            None => self.unsafe_move(from, next),
            Some(color) if color != us => self.allow(from, next, FalseMove::ForwardCapture),
            Some(_) => {}
        }
        let from_rank = position.board().relative_rank(us, from.rank());
        match ahead(0, 2).map(|to| (to, color_on(next), color_on(to))) {
            Some((to, None, None)) => self.allow(from, to, FalseMove::DoubleStep { from_rank }),
            Some((to, Some(_), None)) if from_rank == 1 => self.allow(from, to, FalseMove::PawnJump),
            Some((to, None, Some(color))) if from_rank == 1 && color != us => {
                self.allow(from, to, FalseMove::DoubleStepOntoPiece);
            }
            _ => {}
        }
        for (to, beside) in [-1, 1].into_iter().filter_map(|files| ahead(files, 1).zip(ahead(files, 0))) {
            if color_on(to).is_some() || self.is_legal(from, to) {
                continue;
            }
            let last = self.game.moves().last().filter(|last| last.to() == beside);
            let is_safe = self.may_play(from, to, beside.bit());
            let false_move = match position.pieces(!us, Pawn).contains(beside) {
                false => Some(FalseMove::DiagonalStep).filter(|_| self.may_play(from, to, Bitboard::EMPTY)),
                true if is_safe => Some(FalseMove::EnPassant { follows_pawn_move: last.is_some() }),
                true => last.filter(|last| last.from().distance(beside) == 2).map(|_| FalseMove::UnsafeEnPassant),
            };
            self.seen.extend(false_move.map(Mistake::Allows));
        }
        for (files, to) in (-1..=1).filter_map(|files| Some((files, ahead(files, -1)?))) {
            if color_on(to) == (files != 0).then_some(!us) {
                self.allow(from, to, FalseMove::PawnRetreat { captures: files != 0 });
            }
        }
    }

    fn false_castling(&mut self) {
        let (position, us) = (self.position, self.position.side_to_move());
        let (king, usual) = (position.king(us), self.game.variant().start_position());
        for side in [CastlingSide::Kingside, CastlingSide::Queenside].into_iter().filter(|_| king == usual.king(us)) {
            let is_long = side == CastlingSide::Queenside;
            let is_on_wing = |square: Square| square != king && (square.file() < king.file()) == is_long;
            let rooks = usual.pieces(us, Rook).into_iter();
            let Some(rook) = rooks.filter(|&rook| rook.rank() == king.rank()).find(|&rook| is_on_wing(rook)) else {
                continue;
            };
            if self.legal.iter().any(|mv| position.castling_side(*mv) == Some(side)) {
                continue;
            }
            let path = attacks::between(king, rook);
            let crossed = (path | king.bit()).into_iter().filter(|square| square.distance(king) <= 2);
            let attacked = crossed.filter(|&square| position.attackers_of(!us, square).any());
            let occupied = (path & position.occupied()).into_iter();
            let has_left = |square: Square| self.game.moves().iter().any(|mv| mv.from() == square);
            let lost_right = match position.piece_on(rook) {
                _ if position.has_castling_right(us, side) => None,
                Some(piece) if piece.color() != us && self.game.start().has_castling_right(us, side) => {
                    Some(CastlingObstacle::RookTaken)
                }
                piece if piece != Some(Piece::new(us, Rook)) => continue,
                _ if !self.game.start().has_castling_right(us, side) => Some(CastlingObstacle::NoRight),
                _ if has_left(king) => Some(CastlingObstacle::KingMoved),
                _ => Some(CastlingObstacle::RookMoved),
            };
            let mut obstacles = (attacked.map(|square| CastlingObstacle::Attacked(square.distance(king))))
                .chain(occupied.map(|square| CastlingObstacle::Occupied(square.distance(king))))
                .chain(lost_right);
            if let (Some(obstacle), None) = (obstacles.next(), obstacles.next()) {
                self.seen.push(Mistake::Castles { is_long, obstacle });
            }
        }
    }

    /// Counts a move that the piece can make, if just one attacker of the king forbids it.
    fn unsafe_move(&mut self, from: Square, to: Square) {
        let position = self.position;
        let attackers = attackers_after(position, from, to, Bitboard::EMPTY);
        if attackers.len() != 1 || self.is_legal(from, to) {
            return;
        }
        let attacker = position.piece_on(attackers.lowest()).map_or(King, Piece::kind);
        let (moves_king, was_check) = (position.of_kind(King).contains(from), (attackers & position.checkers()).any());
        let captures = position.occupied().contains(to);
        self.seen.push(Mistake::ExposesKing { moves_king, was_check });
        self.seen.push(Mistake::Overlooks { attacker, moves_king, was_check, captures });
        if position.checkers().has_many() && !moves_king {
            self.seen.push(Mistake::Allows(FalseMove::OneCheckOfTwo));
        }
    }

    fn allow(&mut self, from: Square, to: Square, false_move: FalseMove) {
        if self.may_play(from, to, Bitboard::EMPTY) && !self.is_legal(from, to) {
            self.seen.push(Mistake::Allows(false_move));
        }
    }

    fn is_legal(&self, from: Square, to: Square) -> bool {
        self.legal.iter().any(|mv| (mv.from(), mv.to()) == (from, to))
    }

    /// Whether an engine that is right about its king would go ahead with a move.
    fn may_play(&self, from: Square, to: Square, also_taken: Bitboard) -> bool {
        self.position.board().has_king_capture() || attackers_after(self.position, from, to, also_taken).is_empty()
    }
}

/// The pieces that would attack the mover's king after a move, be it legal or not.
fn attackers_after(position: &Position, from: Square, to: Square, also_taken: Bitboard) -> Bitboard {
    let us = position.side_to_move();
    let king = if position.king(us) == from { to } else { position.king(us) };
    let occupied = position.occupied() & !from.bit() & !also_taken | to.bit();
    position.attackers_through(!us, king, occupied) & !to.bit() & !also_taken
}

fn home_rank(position: &Position, color: Color) -> impl Iterator<Item = Square> {
    let rank = position.king(color).rank();
    position.board().squares().into_iter().filter(move |square| square.rank() == rank)
}

/// Where a step off the side leads on a board that is kept as one array.
fn around_the_edge(position: &Position, from: Square, piece: Piece) -> Bitboard {
    let width = position.board().files() as i8;
    let forward = piece.color().pawn_step().signum();
    let is_step = |&(files, ranks): &(i8, i8)| match piece.kind() {
        Pawn => (files.abs(), ranks) == (1, forward),
        Knight => (files * ranks).abs() == 2,
        PieceKind::Bishop => (files * ranks).abs() == 1,
        Rook => (files.abs(), ranks) == (1, 0),
        Queen | King => files.abs() == 1 && ranks.abs() <= 1,
    };
    let leaving = (-2..=2).filter(|files| !(0..width).contains(&(from.file() as i8 + files)));
    let steps = leaving.flat_map(|files| (-2..=2).map(move |ranks| (files, ranks))).filter(is_step);
    let wrapped =
        |(files, ranks): (i8, i8)| position.board().step(from, files - files.signum() * width, ranks + files.signum());
    steps.filter_map(wrapped).collect()
}

/// Compares the position with the one that an engine has if it only moves one piece in the last move, or promotes
/// to another.
fn misplayed(game: &Game, legal: &MoveList) -> Option<(Mistake, f32)> {
    let (&last, position) = (game.moves().last()?, game.position());
    if last.promotion().is_none() && !last.is_en_passant() && !last.is_castling() {
        return None;
    }
    let before = game.position_at(game.moves().len() - 1)?;
    let (mut setup, mover) = (before.setup(), before.side_to_move());
    let piece = setup.remove(last.from())?;
    setup.side_to_move = !mover;
    let mistake = match last.promotion() {
        // A pawn that stays a pawn attacks nothing there, which is much like a piece that is gone.
        Some(Queen) => {
            setup.remove(last.to());
            Mistake::Misplays(SpecialMove::Promotion)
        }
        Some(kind) => {
            setup.put(Piece::new(mover, Queen), last.to());
            Mistake::Mispromotes(kind)
        }
        None => {
            setup.put(piece, if last.is_castling() { position.king(mover) } else { last.to() });
            Mistake::Misplays(SpecialMove::of(&before, last).next()?)
        }
    };
    let believed = setup.validate().ok()?.legal_moves();
    let is_wrong = |mv: &&Move| !legal.iter().any(|right| (right.from(), right.to()) == (mv.from(), mv.to()));
    let share = match believed.len() {
        0 => f32::from(!legal.is_empty()),
        count => believed.iter().filter(is_wrong).count() as f32 / count as f32,
    };
    Some((mistake, share.max(FAINT / (1 + believed.len()) as f32)))
}
