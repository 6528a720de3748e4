//! Whether a position ends the game, and with what result. Every layer asks here but the proofs' checker, which
//! keeps its own copy to stay independent. [`Game`](super::Game) adds repetition, which needs the history.

use super::PieceKind::{self, Bishop, King, Knight, Pawn, Queen};
use super::{AnyBoard, Bitboard, Board, Color, Position, PositionOn, Rules};

/// The halfmove clock that draws a game on the classic boards.
const FIFTY_MOVE_PLIES: u32 = 100;
/// Stands for no limit in a count of plies, and leaves room to add to it.
const NEVER: u32 = 1 << 30;

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that mates.
        winner: Color,
    },
    /// It has no move and is not in check.
    Stalemate,
    /// No series of moves can mate.
    InsufficientMaterial,
    /// A hundred plies have passed with no capture or pawn move.
    FiftyMoves,
    /// The position stands for the third time.
    Repetition,
    /// The king of the side to move has been taken.
    KingCaptured {
        /// The side that took it.
        winner: Color,
    },
    /// The side to move has no move, in a variant where that loses.
    NoMove {
        /// The other side.
        winner: Color,
    },
    /// A variant's own form of the fifty-move rule.
    NoProgress,
    /// The position has stood as often as a variant's own rule of repetition allows.
    RepetitionLimit,
    /// The game has reached its greatest length.
    PlyLimit {
        /// The side with more material, if the variant counts it and there is one.
        winner: Option<Color>,
    },
}

impl Outcome {
    /// One of each kind. White is the winner in those that have one.
    pub const KINDS: [Self; 10] = [
        Self::Checkmate { winner: Color::White },
        Self::Stalemate,
        Self::InsufficientMaterial,
        Self::FiftyMoves,
        Self::Repetition,
        Self::KingCaptured { winner: Color::White },
        Self::NoMove { winner: Color::White },
        Self::NoProgress,
        Self::RepetitionLimit,
        Self::PlyLimit { winner: Some(Color::White) },
    ];

    /// None for a draw.
    #[inline(always)]
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } | Self::KingCaptured { winner } | Self::NoMove { winner } => Some(winner),
            Self::PlyLimit { winner } => winner,
            _ => None,
        }
    }

    /// Whether the side to move has lost by mate, or by what stands for it in a variant. A count of material is no mate.
    #[inline(always)]
    pub(crate) fn is_mate(self) -> bool {
        matches!(self, Self::Checkmate { .. } | Self::KingCaptured { .. } | Self::NoMove { .. })
    }

    /// Whether this is a draw that players may overlook, and play on.
    pub fn must_be_claimed(self) -> bool {
        matches!(self, Self::FiftyMoves | Self::NoProgress | Self::Repetition | Self::RepetitionLimit)
    }

    /// The result as PGN writes it.
    pub fn result(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The rule, in a few words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "fifty-move rule",
            Self::Repetition => "threefold repetition",
            Self::KingCaptured { .. } => "king captured",
            Self::NoMove { .. } => "no legal move",
            Self::NoProgress => "no-progress rule",
            Self::RepetitionLimit => "repetition",
            Self::PlyLimit { .. } => "move limit",
        }
    }
}

impl Board {
    /// Whether only checkmate wins, as in chess, so that what is known about endings holds.
    #[inline(always)]
    pub(crate) fn is_won_only_by_checkmate(self) -> bool {
        self.is_mated_only_in_check() && !self.counts_material()
    }

    /// Whether a side that has no safe move and is not in check has a draw.
    #[inline(always)]
    pub(crate) fn is_mated_only_in_check(self) -> bool {
        !(self.has_king_capture() || self.rules().stalemate_loses)
    }

    /// Whether material decides a game that reaches its limit of plies.
    #[inline(always)]
    pub fn counts_material(self) -> bool {
        self.rules().ply_limit.is_some_and(|limit| limit.weights != [0; 5])
    }

    /// The plies from a mate, as a search sees it, to the end of the game. A king has still to be taken.
    #[inline(always)]
    pub(crate) fn plies_after_mate(self) -> u32 {
        2 * u32::from(self.has_king_capture())
    }

    /// The halfmove clock at which the game is drawn, if it ever is.
    pub fn no_progress_plies(self) -> Option<u32> {
        self.rules().no_progress_plies.map(u32::from)
    }

    /// How often a position must stand to draw the game, if repetition draws.
    pub fn repetitions(self) -> Option<u32> {
        self.rules().repetitions.map(u32::from)
    }

    /// [`Self::no_progress_plies`] as a number to count with.
    #[inline(always)]
    pub(crate) fn halfmove_limit(self) -> u32 {
        self.rules().no_progress_plies.map_or(NEVER, u32::from)
    }

    /// The outcome once the halfmove clock has run out.
    #[inline(always)]
    pub(crate) fn no_progress(self) -> Outcome {
        let is_as_in_chess = self.halfmove_limit() == FIFTY_MOVE_PLIES && self.rules().pawn_moves_are_progress;
        if is_as_in_chess { Outcome::FiftyMoves } else { Outcome::NoProgress }
    }

    /// The outcome once a position has stood `count` times, if that ends the game.
    pub(super) fn outcome_of_repetition(self, count: usize) -> Option<Outcome> {
        let limit = self.rules().repetitions.filter(|&limit| count >= limit.into())?;
        Some(if limit == 3 { Outcome::Repetition } else { Outcome::RepetitionLimit })
    }
}

impl<R: Rules> PositionOn<R> {
    /// The outcome with best play, for a caller that has found no safe move.
    #[inline(always)]
    pub fn outcome_without_moves(&self) -> Outcome {
        let (board, winner) = (self.board(), !self.side_to_move());
        if board.has_king_capture() && !self.legal_moves().is_empty() {
            if self.can_run_out_the_clock() { self.board().no_progress() } else { Outcome::KingCaptured { winner } }
        } else if self.in_check() && !board.has_king_capture() {
            Outcome::Checkmate { winner }
        } else if board.rules().stalemate_loses {
            Outcome::NoMove { winner }
        } else {
            Outcome::Stalemate
        }
    }

    /// The outcome, if a limit or a draw rule ends the game. Unlike [`Position::outcome`], it is quick enough for every
    /// node of a search, which finds out for itself when there is no move.
    #[inline(always)]
    pub fn outcome_before_moves(&self) -> Option<Outcome> {
        let by_rule = self.outcome_by_rule()?;
        if self.in_check() || self.board().rules().stalemate_loses { self.outcome() } else { Some(by_rule) }
    }

    #[inline(always)]
    fn outcome_by_rule(&self) -> Option<Outcome> {
        if self.plies_before_limit() == Some(0) {
            let lead = self.counted_lead();
            let leader = if lead > 0 { self.side_to_move() } else { !self.side_to_move() };
            Some(Outcome::PlyLimit { winner: (lead != 0).then_some(leader) })
        } else if self.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else {
            (self.plies_before_draw() == 0).then(|| self.board().no_progress())
        }
    }

    /// Under king capture, the move that completes the no-progress rule draws even if it leaves the king attacked.
    #[inline(always)]
    pub fn can_run_out_the_clock(&self) -> bool {
        self.board().has_king_capture() && self.plies_before_draw() == 1 && self.has_idle_move()
    }

    /// Under king capture, the no-progress rule can end the game while the king has still to be taken.
    #[inline(always)]
    pub fn escapes_capture_by_the_clock(&self) -> bool {
        self.board().has_king_capture() && self.plies_before_draw() == 0 || self.can_run_out_the_clock()
    }

    #[cold]
    fn has_idle_move(&self) -> bool {
        self.legal_moves().iter().any(|&mv| !self.is_progress(mv))
    }

    /// The plies left before the no-progress rule draws, unless one makes progress.
    #[inline(always)]
    pub fn plies_before_draw(&self) -> u32 {
        self.board().halfmove_limit().saturating_sub(self.halfmove_clock().min(NEVER / 2))
    }

    #[inline(always)]
    pub fn plies_before_limit(&self) -> Option<u32> {
        self.board().rules().ply_limit.map(|limit| limit.plies.saturating_sub(self.plies_played()))
    }

    /// The plies within which a search's mate is sure to count, whatever moves lead to it.
    #[inline(always)]
    pub fn plies_for_mate(&self) -> u32 {
        let left = self.plies_before_draw().min(self.plies_before_limit().unwrap_or(NEVER));
        left.saturating_sub(self.board().plies_after_mate())
    }

    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.of_kind(Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.of_kind(Knight), self.of_kind(Bishop));
        if !self.board().is_won_only_by_checkmate() {
            // Any piece can stalemate or tip a count, and even a bare king can take the other.
            return (knights | bishops).is_empty() && !self.board().has_king_capture();
        }
        let dark_bishops = bishops & Bitboard::DARK_SQUARES;
        !(knights | bishops).has_many() || knights.is_empty() && (dark_bishops.is_empty() || dark_bishops == bishops)
    }
}

impl Position {
    /// How the rules end the game here, by every rule but repetition. Mate outranks every draw and every limit.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.on::<AnyBoard>();
        if self.king_square(self.side_to_move()).is_none() {
            Some(Outcome::KingCaptured { winner: !self.side_to_move() })
        } else if self.is_checkmate() || self.plies_before_limit() != Some(0) && position.legal_move_count() == 0 {
            Some(position.outcome_without_moves())
        } else {
            position.outcome_by_rule()
        }
    }

    /// The plies left before the no-progress rule draws, unless one makes progress.
    #[inline(always)]
    pub(crate) fn plies_before_draw(&self) -> u32 {
        self.on::<AnyBoard>().plies_before_draw()
    }

    /// The plies left in a variant that limits the length of a game. They are counted by the move number.
    #[inline(always)]
    pub fn plies_before_limit(&self) -> Option<u32> {
        self.on::<AnyBoard>().plies_before_limit()
    }

    /// The plies since White's move 1.
    #[inline(always)]
    pub(super) fn plies_played(&self) -> u32 {
        (self.fullmove_number() - 1).saturating_mul(2) | self.side_to_move().index() as u32
    }

    /// By how much the side to move leads in the material that is counted at a limit of plies.
    #[inline(always)]
    pub(crate) fn counted_lead(&self) -> i32 {
        self.counted_material(self.side_to_move()) as i32 - self.counted_material(!self.side_to_move()) as i32
    }

    /// A side's material by the weights that decide a game at its limit of plies. It is 0 where none do.
    #[inline(always)]
    pub fn counted_material(&self, color: Color) -> u32 {
        let weights = self.board().rules().ply_limit.map_or([0; 5], |limit| limit.weights);
        PieceKind::ALL
            .into_iter()
            .zip(weights)
            .map(|(kind, weight)| u32::from(weight) * self.pieces(color, kind).len())
            .sum()
    }

    /// Whether the side to move is checkmated.
    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && !self.board().has_king_capture() && self.on::<AnyBoard>().safe_move_count() == 0
    }

    /// Whether no series of moves can win. In chess that leaves a lone minor piece, or only bishops of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        self.on::<AnyBoard>().has_insufficient_material()
    }

    /// Whether a side has the men to win, with any help from the other. If not, it cannot win on time.
    pub fn can_mate(&self, color: Color) -> bool {
        if !self.board().is_won_only_by_checkmate() {
            let rules = self.board().rules();
            let may_stalemate = rules.stalemate_loses && self.of_color(!color).has_many();
            return rules.king_capture || self.of_color(color).has_many() || may_stalemate;
        }
        let [ours, theirs] = [color, !color].map(|side| self.of_color(side) & !self.of_kind(King));
        let (knights, bishops) = (self.of_kind(Knight), self.of_kind(Bishop));
        if ours.is_empty() {
            false
        } else if ours == ours & knights {
            // The king must be hemmed in by a man of its own, and a queen there would take the knight.
            ours.has_many() || (theirs & !self.of_kind(Queen)).any()
        } else if ours == ours & bishops {
            // A rook or a queen that hems the king in can always block.
            let has_both_colors = (bishops & Bitboard::DARK_SQUARES).any() && (bishops & !Bitboard::DARK_SQUARES).any();
            has_both_colors || (knights | self.of_kind(Pawn)).any()
        } else {
            true
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_can_mate_with_a_minor_piece_only_if_the_other_can_hem_its_king_in() {
        let cases = [
            ("5", "5", false),
            ("q4", "5", false),
            ("5", "P4", true),
            ("5", "R4", true),
            ("5", "N4", false),
            ("5", "NN3", true),
            ("5", "NB3", true),
            ("q4", "N4", false),
            ("r4", "N4", true),
            ("b4", "N4", true),
            ("5", "B1B2", false),
            ("5", "BB3", true),
            ("r4", "B4", false),
            ("b4", "B4", false),
            ("1b3", "B4", true),
            ("n4", "B4", true),
            ("p4", "B4", true),
        ];
        for (black, white, expected) in cases {
            let position = Position::from_fen(&format!("k4/{black}/5/{white}/2K2 b")).unwrap();
            assert_eq!(position.can_mate(Color::White), expected, "{white} against {black}");
        }
    }
}
