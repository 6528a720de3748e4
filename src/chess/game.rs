//! A game: a start position and the moves played from it.

use super::{FenError, Move, MoveError, Outcome, Position, Setup, Variant, Variants};

/// A game keeps one position in so many. That bounds what a take-back replays, and a long game stays small.
const CHECKPOINT_PLIES: usize = 16;
/// A search looks this far back for a repetition, where no rule ends an idle game sooner.
const MOST_REMEMBERED_PLIES: u32 = 400;

/// A game so far. Moves may go on after a drawn [`outcome`](Self::outcome), as a draw must be claimed.
///
/// ```
/// # use pentachess::*;
/// let mut game = Game::new(Variant::Gardner);
/// game.play(game.position().parse_move("d3")?)?;
/// assert_eq!((game.moves().len(), game.outcome()), (1, None));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    variant: Variant,
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The key of the position before each move.
    earlier_keys: Vec<u64>,
    /// The position after every [`CHECKPOINT_PLIES`] moves.
    checkpoints: Vec<Position>,
}

impl Game {
    /// A game from the variant's start position.
    pub fn new(variant: Variant) -> Self {
        Self::from_position(variant, variant.start_position())
    }

    /// A game from `start`, which must be on the variant's board; [`Variant::parse_fen`] sees to that.
    pub(crate) fn from_position(variant: Variant, start: Position) -> Self {
        assert_eq!(start.board(), variant.board());
        Self { variant, start, position: start, moves: Vec::new(), earlier_keys: Vec::new(), checkpoints: Vec::new() }
    }

    /// A game from a position on the variant's board.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        Ok(Self::from_position(variant, variant.parse_fen(fen)?))
    }

    /// A game from pieces that were set up on the variant's board.
    pub fn from_setup(variant: Variant, setup: &Setup) -> Result<Self, FenError> {
        Ok(Self::from_position(variant, variant.admit(setup.clone())?))
    }

    /// A game from a FEN of any shape. Its variant is `preferred` if that has the shape, or else the one among
    /// `variants` that starts so, or else the first that has the shape.
    pub fn from_any_fen(fen: &str, preferred: Option<Variant>, variants: &Variants) -> Result<Self, FenError> {
        variants.read_fen(fen, preferred).map(|(variant, start)| Self::from_position(variant, start))
    }

    /// A game of `plies` moves by chance, or fewer if `is_over` says so first. `pick` draws a number below
    /// its argument.
    pub(crate) fn random(
        variant: Variant,
        plies: usize,
        is_over: fn(&Self) -> bool,
        mut pick: impl FnMut(u32) -> u32,
    ) -> Self {
        let mut game = Self::new(variant);
        while game.moves.len() < plies && !is_over(&game) {
            let moves = game.position.legal_moves();
            let Some(&mv) = moves.get(pick(moves.len().max(1) as u32) as usize) else { break };
            game.play_unchecked(mv);
        }
        game
    }

    /// The variant that is being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position in which it was played.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.start, |position, &played| {
            let before = *position;
            *position = before.after(played);
            Some((before, played))
        })
    }

    /// Makes a move, if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.position.is_legal(mv).then(|| self.play_unchecked(mv)).ok_or(MoveError::Illegal)
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn play_unchecked(&mut self, mv: Move) {
        debug_assert!(self.position.legal_moves().contains(&mv));
        self.earlier_keys.push(self.position.key());
        self.moves.push(mv);
        self.position = self.position.after(mv);
        if self.moves.len().is_multiple_of(CHECKPOINT_PLIES) {
            self.checkpoints.push(self.position);
        }
    }

    /// Takes back the last move in constant time, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.earlier_keys.pop();
        self.checkpoints.truncate(self.moves.len() / CHECKPOINT_PLIES);
        self.position = self.position_at(self.moves.len())?;
        Some(last)
    }

    /// The position after the first `plies` moves, if there are that many. It takes constant time.
    pub fn position_at(&self, plies: usize) -> Option<Position> {
        let passed = plies / CHECKPOINT_PLIES;
        let since = self.moves.get(passed * CHECKPOINT_PLIES..plies)?;
        let checkpoint = passed.checked_sub(1).map_or(self.start, |index| self.checkpoints[index]);
        Some(since.iter().fold(checkpoint, |position, &mv| position.after(mv)))
    }

    /// The keys of the positions since the last capture or pawn move, oldest first and without the
    /// present one. Only these can come again.
    pub(crate) fn repeatable_keys(&self) -> &[u64] {
        &self.earlier_keys[self.earlier_keys.len().saturating_sub(self.position.halfmove_clock() as usize)..]
    }

    /// The keys, in order, of the positions that would draw the game if they came again.
    pub(crate) fn keys_about_to_draw(&self) -> Vec<u64> {
        let mut keys = [self.repeatable_keys(), &[self.position.key()]].concat();
        keys.sort_unstable();
        let draws_next_time = |run: &&[u64]| self.variant.board().outcome_of_repetition(run.len() + 1).is_some();
        keys.chunk_by(u64::eq).filter(draws_next_time).map(|run| run[0]).collect()
    }

    /// A game that starts here but knows which positions would repeat. It is cheap to make, however
    /// long this one is.
    pub(crate) fn continuation(&self) -> Self {
        let keys = self.repeatable_keys();
        let remembered = self.variant.board().halfmove_limit().min(MOST_REMEMBERED_PLIES) as usize;
        let earlier_keys = keys[keys.len().saturating_sub(remembered)..].to_vec();
        Self { earlier_keys, ..Self::from_position(self.variant, self.position) }
    }

    /// How the rules end the game here, if they do. Mate outranks every draw.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| self.variant.board().outcome_of_repetition(self.repetitions().count() + 1))
    }

    /// How many plies ago the present position stood before, latest first.
    pub fn repetitions(&self) -> impl Iterator<Item = usize> {
        let earlier = self.repeatable_keys().iter().rev().zip(1..);
        earlier.filter(|&(&key, _)| key == self.position.key()).map(|(_, plies)| plies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Color;
    use crate::chess::testing::{game_after, test_variants};

    const MATE_IN_ONE: &str = "k4/5/1K3/5/4R w - - 0 1";
    const CYCLE: &str = "e1d1 a5b5 d1e1 b5a5";

    #[test]
    fn each_ending_is_recognised() {
        let white_mates = Some(Outcome::Checkmate { winner: Color::White });
        for (fen, moves, outcome) in [
            (MATE_IN_ONE, "e1e5", white_mates),
            (MATE_IN_ONE, CYCLE, None),
            (MATE_IN_ONE, &format!("{CYCLE} {CYCLE}"), Some(Outcome::Repetition)),
            ("k4/5/1K3/5/4R w - - 99 80", "e1e5", white_mates),
            ("k4/5/1K3/5/4R w - - 99 80", "e1e2", Some(Outcome::FiftyMoves)),
            ("k4/5/1K3/5/4R w - - 98 80", "e1e2", None),
            ("k4/2Q2/1K3/5/5 b", "", Some(Outcome::Stalemate)),
            ("k4/5/5/5/3NK w", "", Some(Outcome::InsufficientMaterial)),
            ("kb3/5/5/5/3BK w", "", Some(Outcome::InsufficientMaterial)),
            ("kb3/5/5/5/2B1K w", "", None),
            ("k4/5/5/5/2NNK w", "", None),
        ] {
            assert_eq!(game_after(fen, moves).outcome(), outcome, "{fen} {moves}");
        }
    }

    #[test]
    fn undo_restores_every_earlier_game() {
        let mut random = fastrand::Rng::with_seed(1);
        for variant in test_variants() {
            let whole = Game::random(variant, 100, |_| false, |count| random.u32(..count));
            let (mut game, mut earlier) = (Game::new(variant), Vec::new());
            for (ply, (position, mv)) in whole.replay().enumerate() {
                assert_eq!(whole.position_at(ply), Some(position));
                earlier.push((game.clone(), mv));
                game.play_unchecked(mv);
            }
            assert_eq!(whole.position_at(whole.moves().len() + 1), None);
            for (before, mv) in earlier.into_iter().rev() {
                assert_eq!((game.undo(), &game), (Some(mv), &before));
            }
            assert_eq!(game.undo(), None);
        }
    }
}
