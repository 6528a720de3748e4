//! MCHESS, Valentín Albillo's program for the HP-41C: every move against every reply.
//!
//! The calculator played Black and let kings be taken, so this keeps a board of its own, turned
//! so that the machine is Black.

use super::{best_line, value};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, Color, Move, Piece, Position, Square};
use crate::engine::player::{Choice, Line, Player, Report, Request, Score};

const SIZE: u8 = Board::Five.size();
const MACHINE: Color = Color::Black;

const KING_MOVE_GAIN: i32 = -40;
const PAWN_MOVE_GAIN: i32 = 50;
const PROMOTION_GAIN: i32 = 900;
const CHECK_GAIN: i32 = 41;
const HIGHEST_SCORE: i32 = 5609;
const LOWEST_SCORE: i32 = -9605;
/// The calculator overlooks a reply's promotion on e5.
const BLIND_SPOT: Square = Square::new(4, 4);

/// As (file, rank), in the order of the scan: the rook's four, then the bishop's.
const QUEEN_STEPS: [(i8, i8); 8] = [(0, -1), (0, 1), (1, 0), (-1, 0), (-1, 1), (1, 1), (1, -1), (-1, -1)];
const KNIGHT_STEPS: [(i8, i8); 8] = [(-1, 2), (1, 2), (2, 1), (-2, 1), (1, -2), (-1, -2), (-2, -1), (2, -1)];

pub struct Mchess;

impl Player for Mchess {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let position = request.game.position();
        let (candidates, nodes) = weigh_moves(position);
        let mut allowed = request.root_moves();
        let mut lines: Vec<Line> = Vec::new();
        while lines.len() < request.multi_pv && !allowed.is_empty() {
            let (chosen, score) = pick_allowed(&candidates, &allowed);
            allowed.retain(|other| *other != chosen);
            let next = position.after(chosen);
            let mates = next.is_checkmate();
            let score = if mates { Score::Mate(1) } else { Score::Centipawns(score) };
            lines.push(Line { rank: lines.len() + 1, ..best_line(request, 2, nodes, score, vec![chosen]) });
        }
        let choice = lines[0].choice();
        lines.into_iter().map(Report::Line).for_each(report);
        Some(choice)
    }
}

/// One of the machine's pseudo-legal moves, on the real board.
struct PseudoMove {
    from: Square,
    to: Square,
    gain: i32,
    score: i32,
}

/// The machine's moves in the order of the scan, and the number of moves and replies looked at.
fn weigh_moves(position: &Position) -> (Vec<PseudoMove>, u64) {
    let is_machine_black = position.side_to_move() == MACHINE;
    let turn = |square: Square| if is_machine_black { square } else { Board::Five.flip_rank(square) };
    let mut matrix = Matrix([None; 64]);
    for (square, piece) in position.placement() {
        let color = if is_machine_black { piece.color() } else { !piece.color() };
        matrix.0[turn(square).index()] = Some(Piece::new(color, piece.kind()));
    }
    let mut nodes = 0;
    let weigh = |step: Stride| {
        let gain = matrix.gain(step) + if matrix.seems_to_check(step) { CHECK_GAIN } else { 0 };
        let next = matrix.after(step);
        let replies = next.steps(!MACHINE);
        nodes += 1 + replies.len() as u64;
        let score = replies.into_iter().map(|reply| gain - next.gain(reply)).fold(HIGHEST_SCORE, i32::min);
        PseudoMove { from: turn(step.from), to: turn(step.to), gain, score }
    };
    let candidates = matrix.steps(MACHINE).into_iter().map(weigh).collect();
    (candidates, nodes)
}

/// The calculator's choice with its score or, if that is not allowed, its choice among those that are.
fn pick_allowed(candidates: &[PseudoMove], allowed: &[Move]) -> (Move, i32) {
    // Promotions are listed queen first.
    let as_allowed = |candidate: &PseudoMove| {
        let found = allowed.iter().find(|mv| (mv.from(), mv.to()) == (candidate.from, candidate.to));
        found.map(|&mv| (mv, candidate.score))
    };
    let second_thoughts = || pick(candidates.iter().filter(|candidate| as_allowed(candidate).is_some()));
    let picked = pick(candidates.iter()).and_then(as_allowed).or_else(|| second_thoughts().and_then(as_allowed));
    picked.expect("every legal move is among the candidates")
}

fn pick<'a>(candidates: impl Iterator<Item = &'a PseudoMove>) -> Option<&'a PseudoMove> {
    candidates.fold(None, |best: Option<&PseudoMove>, candidate| {
        let to_beat = best.map_or(LOWEST_SCORE, |best| best.score);
        if candidate.gain > to_beat && candidate.score > to_beat { Some(candidate) } else { best }
    })
}

/// A pseudo-legal move on the [`Matrix`].
#[derive(Clone, Copy)]
struct Stride {
    piece: Piece,
    from: Square,
    to: Square,
}

impl Stride {
    fn promotes(self) -> bool {
        self.piece.kind() == Pawn && Board::Five.end_ranks().contains(self.to)
    }
}

/// The calculator's board, on which a king may be left in check or taken.
#[derive(Clone, Copy)]
struct Matrix([Option<Piece>; 64]);

impl Matrix {
    fn at(&self, square: Square) -> Option<Piece> {
        self.0[square.index()]
    }

    fn after(mut self, step: Stride) -> Self {
        self.0[step.from.index()] = None;
        self.0[step.to.index()] =
            Some(if step.promotes() { Piece::new(step.piece.color(), Queen) } else { step.piece });
        self
    }

    /// The moves of one side, scanned from e1 to a1 and so on up to a5.
    fn steps(&self, color: Color) -> Vec<Stride> {
        let scan = (0..SIZE).flat_map(|rank| (0..SIZE).rev().map(move |file| Square::new(file, rank)));
        let men = scan.filter_map(|from| Some((from, self.at(from).filter(|piece| piece.color() == color)?)));
        men.flat_map(|(from, piece)| self.targets(piece, from).into_iter().map(move |to| Stride { piece, from, to }))
            .collect()
    }

    fn targets(&self, piece: Piece, from: Square) -> Vec<Square> {
        let (directions, reach): (&[(i8, i8)], u8) = match piece.kind() {
            Pawn => return self.pawn_targets(piece.color(), from),
            Knight => (&KNIGHT_STEPS, 1),
            Bishop => (&QUEEN_STEPS[4..], SIZE),
            Rook => (&QUEEN_STEPS[..4], SIZE),
            Queen => (&QUEEN_STEPS, SIZE),
            King => (&QUEEN_STEPS, 1),
        };
        let mut targets = Vec::new();
        for &(files, ranks) in directions {
            for to in (1..=reach as i8).map_while(|distance| Board::Five.step(from, files * distance, ranks * distance))
            {
                let occupant = self.at(to);
                if occupant.is_none_or(|occupant| occupant.color() != piece.color()) {
                    targets.push(to);
                }
                if occupant.is_some() {
                    break;
                }
            }
        }
        targets
    }

    fn pawn_targets(&self, color: Color, from: Square) -> Vec<Square> {
        let forward = color.pawn_step().signum();
        let target = |(files, occupant): (i8, Option<Color>)| {
            Board::Five.step(from, files, forward).filter(|&to| self.at(to).map(Piece::color) == occupant)
        };
        [(0, None), (1, Some(!color)), (-1, Some(!color))].into_iter().filter_map(target).collect()
    }

    fn gain(&self, step: Stride) -> i32 {
        let for_moving = match step.piece.kind() {
            King => KING_MOVE_GAIN,
            Pawn if step.promotes() && step.to != BLIND_SPOT => PAWN_MOVE_GAIN + PROMOTION_GAIN,
            Pawn => PAWN_MOVE_GAIN,
            _ => 0,
        };
        for_moving + self.at(step.to).map_or(0, |victim| value(victim.kind()))
    }

    /// The calculator looks from the target square before it makes the move.
    fn seems_to_check(&self, step: Stride) -> bool {
        let holds_king = |square: &Square| self.at(*square).map(Piece::kind) == Some(King);
        step.piece.kind() != King && self.targets(step.piece, step.to).iter().any(holds_king)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_positions;
    use crate::chess::{Setup, Variant};
    use crate::engine::player::Limits;
    use crate::engine::player::testing::{choice_in, position};

    fn choice(position: Position) -> Move {
        choice_in(&mut Mchess, position, &Limits::default()).best
    }

    /// The gain and score of a move.
    fn weights(fen: &str, text: &str) -> (i32, i32) {
        let (candidates, _) = weigh_moves(&position(fen));
        let found = candidates.iter().find(|candidate| format!("{}{}", candidate.from, candidate.to) == text).unwrap();
        (found.gain, found.score)
    }

    #[test]
    fn both_printed_games_replay() {
        for game in include_str!("../../../tests/data/mchess-games.txt").lines() {
            let mut position = Variant::HpMini.start_position();
            for text in game.split_whitespace() {
                let played = position.parse_move(text).unwrap();
                assert!(position.side_to_move() != MACHINE || choice(position) == played, "{text}");
                position = position.after(played);
            }
            assert!(position.in_check() && position.legal_moves().is_empty());
        }
    }

    #[test]
    fn white_plays_the_mirror_image_of_black() {
        for position in random_positions(Variant::HpMini, 500, 1) {
            let mut mirrored = Setup::new(Board::Five);
            mirrored.side_to_move = !position.side_to_move();
            for (square, piece) in position.placement() {
                mirrored.put(Piece::new(!piece.color(), piece.kind()), Board::Five.flip_rank(square));
            }
            let (plain, turned) = (choice(position), choice(mirrored.validate().unwrap()));
            assert_eq!(
                (Board::Five.flip_rank(plain.from()), Board::Five.flip_rank(plain.to())),
                (turned.from(), turned.to())
            );
            assert!(position.legal_moves().contains(&plain) && plain.promotion().is_none_or(|kind| kind == Queen));
        }
    }

    #[test]
    fn a_reply_that_promotes_is_overlooked_on_e5_alone() {
        assert_eq!(weights("k4/4P/5/5/4K b", "a5a4"), (-40, -90));
        assert_eq!(weights("k4/3P1/5/5/4K b", "a5a4"), (-40, -990));
    }

    #[test]
    fn a_check_gains_and_a_promoting_pawn_checks_as_a_pawn() {
        assert_eq!(weights("k4/1r3/5/5/4K b", "b4e4").0, CHECK_GAIN);
        assert_eq!(weights("k4/5/2p2/5/1K3 b", "c3c2").0, PAWN_MOVE_GAIN + CHECK_GAIN);
        assert_eq!(weights("k4/5/5/1p3/4K b", "b2b1").0, PAWN_MOVE_GAIN + PROMOTION_GAIN);
    }

    #[test]
    fn a_move_whose_gain_does_not_exceed_the_best_score_is_skipped() {
        let candidate = |file, gain, score| PseudoMove { from: BLIND_SPOT, to: Square::new(file, 0), gain, score };
        let picked = |candidates: &[PseudoMove]| pick(candidates.iter()).unwrap().to.file();
        assert_eq!(picked(&[candidate(0, 0, 40), candidate(1, 40, 80)]), 0);
        assert_eq!(picked(&[candidate(0, 0, 40), candidate(1, 41, 81), candidate(2, 900, 81)]), 1);
    }

    #[test]
    fn a_choice_that_is_not_allowed_gives_way_to_the_best_that_is() {
        let (candidates, _) = weigh_moves(&position("k4/5/5/1p3/Q3K b"));
        let allowed = ["a5b5", "a5b4"].map(|text| position("k4/5/5/1p3/Q3K b").parse_move(text).unwrap());
        assert_eq!(pick(candidates.iter()).unwrap().to.to_string(), "a1");
        assert_eq!(pick_allowed(&candidates, &allowed).0.to_string(), "a5b5");
    }
}
