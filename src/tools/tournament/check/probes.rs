//! Positions that show mistakes in the rules. They are bred for each variant from its own pieces and moves.

use std::collections::HashSet;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::mistakes::{Mistake, exposures};
use crate::chess::{Color, Game, Move, Piece, PieceKind, Position, Square, Variant};

const CANDIDATES: usize = 100_000;
/// One candidate in so many is new, and the others are changed copies of the best so far.
const NEW_BLOOD: usize = 6;
const RANDOM_GAMES: usize = 600;
const LONGEST_RANDOM_GAME: usize = 120;

/// The best position that was found for a mistake.
#[derive(Clone)]
pub struct Probe {
    /// Its moves lead from a FEN, or from the start, to the position.
    pub game: Game,
    pub mistake: Mistake,
    pub exposure: f32,
}

impl Probe {
    fn subject(&self) -> (Mistake, usize) {
        (self.mistake, self.game.position().side_to_move().index())
    }
}

/// Set-ups with a few moves after them, the likeliest mistakes first.
pub fn from_setups(variant: Variant, random: &mut Rng) -> Vec<Probe> {
    let (start, mut archive) = (variant.start_position(), Archive::default());
    let mut parents: Vec<Game> = Vec::new();
    for candidate in 0..CANDIDATES {
        if candidate.is_multiple_of(500) {
            parents = archive.improvable();
        }
        let parent = pick(&parents, random).filter(|_| !candidate.is_multiple_of(NEW_BLOOD));
        let child = match parent {
            Some(parent) => mutated(parent, &start, random),
            None => scattered(variant, &start, random),
        };
        child.inspect(|child| archive.offer(child));
    }
    archive.into_probes()
}

/// Games from the start position, for an engine that reads no FEN.
pub fn from_games(variant: Variant, random: &mut Rng) -> Vec<Probe> {
    let mut archive = Archive::default();
    for _ in 0..RANDOM_GAMES {
        let mut game = Game::new(variant);
        while game.outcome().is_none() && game.moves().len() < LONGEST_RANDOM_GAME {
            game.play_unchecked(*pick(&game.position().legal_moves(), random).expect("the game goes on"));
            archive.offer(&game);
        }
    }
    archive.into_probes()
}

/// A game of `plies` moves that is not over, or the longest that was found. It avoids captures, so that it lasts.
pub fn lasting_game(variant: Variant, plies: usize, random: &mut Rng) -> Game {
    let mut longest = Game::new(variant);
    for _ in 0..50 {
        let mut game = Game::new(variant);
        while game.moves().len() < plies {
            let position = *game.position();
            let mut moves = position.legal_moves().to_vec();
            let resets_clock = |mv: Move| position.after(mv).halfmove_clock() == 0;
            let is_due = position.halfmove_clock() > 12 || game.moves().len() < 4;
            moves.sort_by_cached_key(|&mv| {
                (resets_clock(mv) != is_due, position.captured(mv).is_some(), random.u32(..))
            });
            let goes_on = |&mv: &Move| {
                game.play_unchecked(mv);
                game.outcome().is_none() || game.undo().is_none()
            };
            if !moves.iter().any(goes_on) {
                break;
            }
        }
        if game.moves().len() == plies {
            return game;
        }
        longest = std::cmp::max_by_key(longest, game, |game| game.moves().len());
    }
    longest
}

/// Whether every engine must have a move here, or every engine must have none. They differ on drawn positions.
pub fn is_fair(game: &Game) -> bool {
    let has_kings = game.position().of_kind(PieceKind::King).len() == 2;
    has_kings
        && game.position().plies_before_limit() != Some(0)
        && (game.outcome().is_none() || game.position().legal_moves().is_empty())
}

/// Drawn as a u32, since a usize would give other positions on a 32-bit machine.
pub fn pick<'a, T>(items: &'a [T], random: &mut Rng) -> Option<&'a T> {
    items.get(random.u32(..items.len().max(1) as u32) as usize)
}

/// For each mistake and each side to move, the game that exposes it best. Positions with and without check compete
/// apart, as a check often starts out worse but is the only way to leave a single move.
#[derive(Default)]
struct Archive(FxHashMap<(Mistake, Color, bool), Probe>);

impl Archive {
    fn offer(&mut self, game: &Game) {
        if !is_fair(game) {
            return;
        }
        let pieces = |game: &Game| game.position().occupied().len();
        for (mistake, exposure) in exposures(game) {
            let key = (mistake, game.position().side_to_move(), game.position().in_check());
            // An equal takes over, so that the search drifts. Once the mistake is sure to show, the simpler stays.
            let is_better =
                |best: &Probe| exposure >= best.exposure && (best.exposure < 1.0 || pieces(game) < pieces(&best.game));
            if self.0.get(&key).is_none_or(is_better) {
                self.0.insert(key, Probe { game: game.clone(), mistake, exposure });
            }
        }
    }

    fn sorted(&self) -> Vec<&Probe> {
        let mut probes = Vec::from_iter(self.0.values());
        probes.sort_by_key(|probe| (probe.subject(), probe.game.position().in_check()));
        probes
    }

    /// The likely mistakes get more of the effort.
    fn improvable(&self) -> Vec<Game> {
        let sorted = self.sorted();
        let rivals = sorted.chunk_by(|one, other| one.subject() == other.subject());
        let open = rivals.filter(|rivals| rivals.iter().all(|probe| probe.exposure < 1.0)).flatten().copied();
        let copies = |probe: &Probe| {
            if matches!(probe.mistake, Mistake::Lacks(_) | Mistake::Misplays(_) | Mistake::Allows(_)) { 10 } else { 1 }
        };
        open.flat_map(|probe| std::iter::repeat_n(probe.game.clone(), copies(probe))).collect()
    }

    /// Each likely mistake comes up for one side before any does for the other.
    fn into_probes(self) -> Vec<Probe> {
        let all = self.sorted();
        let rivals = all.chunk_by(|one, other| one.subject() == other.subject());
        let sorted =
            Vec::from_iter(rivals.filter_map(|rivals| {
                rivals.iter().copied().max_by(|one, other| one.exposure.total_cmp(&other.exposure))
            }));
        let mut ranked = Vec::new();
        for (number, sides) in sorted.chunk_by(|one, other| one.mistake == other.mistake).enumerate() {
            for (side, &probe) in sides.iter().enumerate() {
                let is_rare = matches!(
                    probe.mistake,
                    Mistake::LacksDirection { .. }
                        | Mistake::LacksDistance(..)
                        | Mistake::LacksPawnMove { .. }
                        | Mistake::LacksTarget(_)
                );
                ranked.push(((is_rare, (number + side) % sides.len()), probe));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut seen = HashSet::new();
        let is_new = |probe: &&Probe| seen.insert((probe.game.position().key(), probe.game.start().key()));
        ranked.into_iter().map(|(_, probe)| probe).filter(is_new).cloned().collect()
    }
}

/// Some of the start position's pieces, each at home or anywhere, and a few random moves.
fn scattered(variant: Variant, start: &Position, random: &mut Rng) -> Option<Game> {
    let (mut setup, keeps, strays) = (start.setup(), random.f32(), random.f32());
    for (home, piece) in start.placement() {
        if piece.kind() != PieceKind::King && random.f32() > keeps {
            setup.remove(home);
        } else if random.f32() < strays {
            let square = random_square(start, random);
            if setup.piece_on(square).is_none() && may_stand(start, piece, square) {
                setup.remove(home);
                setup.put(piece, square);
            }
        }
    }
    setup.side_to_move = if random.bool() { Color::White } else { Color::Black };
    (setup.halfmove_clock, setup.fullmove_number) = (random.u32(..4), random.u32(3..13));
    if start.plies_before_limit().is_some_and(|plies| plies < 40) {
        (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
    }
    let mut game = Game::from_setup(variant, &setup).ok()?;
    // Pieces that go out and back lose their castling rights.
    let plies = [1, 1, 1, 2, 3, 4][random.u32(..6) as usize];
    for ply in 0..plies {
        let moves = game.position().legal_moves();
        let earlier = (plies == 4 && ply >= 2).then(|| game.moves()[ply - 2]);
        let back = earlier.and_then(|out| game.position().find_move(out.to(), out.from(), None).ok());
        let takes_rook_at_home = |mv: &Move| {
            start.of_kind(PieceKind::Rook).contains(mv.to()) && game.position().captured(*mv) == Some(PieceKind::Rook)
        };
        let is_rare =
            |mv: &Move| mv.is_castling() || mv.is_en_passant() || mv.promotion().is_some() || takes_rook_at_home(mv);
        let rare = pick(&Vec::from_iter(moves.iter().copied().filter(is_rare)), random).copied();
        play_on(&mut game, back.or(rare.filter(|_| random.bool())).or(pick(&moves, random).copied())?)?;
    }
    Some(game)
}

/// The same moves, after a piece or two has been moved, taken away or added. No side gets more than it starts with.
fn mutated(parent: &Game, start: &Position, random: &mut Rng) -> Option<Game> {
    let mut setup = parent.start().setup();
    for _ in 0..random.u32(1..=2) {
        let &(from, piece) = pick(&Vec::from_iter(setup.placement()), random)?;
        let (_, spare) = start.placement().nth(random.u32(..start.occupied().len()) as usize)?;
        let in_use = setup.placement().filter(|&(_, other)| other == spare).count();
        let (piece, from) = match random.u32(..4) {
            0 if piece.kind() != PieceKind::King => {
                setup.remove(from);
                continue;
            }
            1 if in_use < start.pieces(spare.color(), spare.kind()).len() as usize => (spare, None),
            _ => (piece, Some(from)),
        };
        let is_free = |&to: &Square| setup.piece_on(to).is_none() && may_stand(start, piece, to);
        let to = (0..8).map(|_| random_square(start, random)).find(is_free)?;
        from.map(|from| setup.remove(from));
        setup.put(piece, to);
    }
    let mut game = Game::from_setup(parent.variant(), &setup).ok()?;
    for mv in parent.moves() {
        let same = game.position().find_move(mv.from(), mv.to(), mv.promotion()).ok()?;
        play_on(&mut game, same)?;
    }
    Some(game)
}

/// Fails if the game is over, or stands in a double check that no move has given.
fn play_on(game: &mut Game, mv: Move) -> Option<()> {
    let is_natural = !game.moves().is_empty() || !game.position().checkers().has_many();
    (is_natural && game.outcome().is_none()).then(|| game.play_unchecked(mv))
}

fn random_square(position: &Position, random: &mut Rng) -> Square {
    let squares = position.board().squares();
    squares.into_iter().nth(random.u32(..squares.len()) as usize).expect("the board has so many")
}

fn may_stand(position: &Position, piece: Piece, square: Square) -> bool {
    piece.kind() != PieceKind::Pawn || !position.board().end_ranks().contains(square)
}

#[cfg(test)]
mod tests {
    use super::super::mistakes::{FalseMove, SpecialMove};
    use super::*;

    fn sure_probe(probes: &[Probe], mistake: Mistake) -> Position {
        let is_sure = |probe: &&Probe| exposures(&probe.game).contains(&(mistake, 1.0));
        *probes.iter().find(is_sure).unwrap_or_else(|| panic!("nothing is sure to show {mistake:?}")).game.position()
    }

    #[test]
    fn each_special_move_is_the_only_one_somewhere() {
        let probes = from_setups(Variant::Chess, &mut Rng::with_seed(1));
        let moves = |special| sure_probe(&probes, Mistake::Lacks(special)).legal_moves();
        assert!(matches!(moves(SpecialMove::EnPassant)[..], [mv, ..] if mv.is_en_passant()));
        assert!(moves(SpecialMove::Promotion).iter().all(|mv| mv.promotion().is_some()));
        assert!(moves(SpecialMove::DoubleStep).iter().all(|mv| mv.from().distance(mv.to()) == 2));
    }

    #[test]
    fn a_move_that_the_variant_lacks_would_be_the_only_one_somewhere() {
        let probes = from_setups(Variant::Gardner, &mut Rng::with_seed(1));
        for false_move in [FalseMove::DoubleStep { from_rank: 1 }, FalseMove::ForwardCapture, FalseMove::PawnJump] {
            assert!(sure_probe(&probes, Mistake::Allows(false_move)).legal_moves().is_empty());
        }
    }
}
