//! A board with its rules, as data, and the two forms in which hot code is compiled for it.

use std::fmt;
use std::sync::OnceLock;

use super::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use super::castling::{Castling, CastlingSide};
use super::interner::Interner;
use super::{Bitboard, Color, Square};

/// The fewest and the most files, or ranks.
pub const SIDE_LENGTHS: std::ops::RangeInclusive<u8> = 4..=8;

/// A board's shape and the rules that are played on it: all of a [`Variant`](super::Variant) but its name and its
/// start position. Boards are equal if they play alike. It prints as its files and ranks, such as `5x6`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(&'static RuleSet);

/// What a [`Board`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet {
    /// The board's place in [`Board::CLASSIC`].
    classic: Option<u8>,
    squares: Bitboard,
    end_ranks: Bitboard,
    files: u8,
    ranks: u8,
    /// The pieces beside the king, pawn first.
    pub kinds: &'static [PieceKind],
    /// What a pawn may become, queen first.
    pub promotions: &'static [PieceKind],
    /// For each colour, the squares from which a pawn may go two steps.
    pub double_steps: [Bitboard; 2],
    pub en_passant: bool,
    /// In the order of [`CastlingSide::with_colors`].
    pub castlings: [Option<Castling>; 4],
    /// There is no check: any move is legal, and the game ends when a king is taken.
    pub king_capture: bool,
    /// Whether a side with no legal move loses even if it is not in check.
    pub stalemate_loses: bool,
    /// The plies without progress that draw a game. Captures and promotions are always progress.
    pub no_progress_plies: Option<u16>,
    pub pawn_moves_are_progress: bool,
    /// How often a position must stand to draw the game.
    pub repetitions: Option<u16>,
    pub ply_limit: Option<PlyLimit>,
}

/// A limit on the length of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlyLimit {
    /// The plies after which it ends, counted from White's move 1.
    pub plies: u32,
    /// By piece kind, pawn first. The side with more material by these weights wins.
    pub weights: [u16; 5],
}

impl RuleSet {
    /// Gardner's rules on a board of any shape.
    pub const fn plain(files: u8, ranks: u8) -> Self {
        let squares = Bitboard::rectangle(files, ranks);
        Self {
            classic: None,
            squares,
            end_ranks: Bitboard((Bitboard::rank(0).0 | Bitboard::rank(ranks - 1).0) & squares.0),
            files,
            ranks,
            kinds: &[Pawn, Knight, Bishop, Rook, Queen],
            promotions: &[Queen, Rook, Bishop, Knight],
            double_steps: [Bitboard::EMPTY; 2],
            en_passant: false,
            castlings: [None; 4],
            king_capture: false,
            stalemate_loses: false,
            no_progress_plies: Some(100),
            pawn_moves_are_progress: true,
            repetitions: Some(3),
            ply_limit: None,
        }
    }
}

#[allow(non_upper_case_globals)]
impl Board {
    /// 5x5 with Gardner's rules: no castling and no double step.
    pub const Five: Self = Self(&RuleSet { classic: Some(0), ..RuleSet::plain(5, 5) });
    /// 6x6 with the rules of Los Alamos: likewise, and with no bishops.
    pub const Six: Self = Self(&RuleSet {
        classic: Some(1),
        kinds: &[Pawn, Knight, Rook, Queen],
        promotions: &[Queen, Rook, Knight],
        ..RuleSet::plain(6, 6)
    });
    /// 8x8 with all the rules of chess.
    pub const Eight: Self = Self(&RuleSet {
        classic: Some(2),
        double_steps: [Bitboard::rank(1), Bitboard::rank(6)],
        en_passant: true,
        castlings: Castling::OF_CHESS,
        ..RuleSet::plain(8, 8)
    });
}

impl Board {
    /// The boards that have endgame tables built in, and that files know by their size alone.
    pub(crate) const CLASSIC: [Self; 3] = [Self::Five, Self::Six, Self::Eight];

    pub(crate) fn new(rules: RuleSet) -> Self {
        static KNOWN: Interner<RuleSet> = Interner::new();
        let plays_alike = |board: &Self| RuleSet { classic: board.0.classic, ..rules } == *board.0;
        Self::CLASSIC
            .into_iter()
            .find(plays_alike)
            .unwrap_or_else(|| Self(KNOWN.get(RuleSet { classic: None, ..rules })))
    }

    /// Squares from left to right.
    #[inline(always)]
    pub const fn files(self) -> u8 {
        self.0.files
    }

    /// Squares from White's side to Black's.
    #[inline(always)]
    pub const fn ranks(self) -> u8 {
        self.0.ranks
    }

    /// Squares along its longer side.
    #[inline(always)]
    pub const fn size(self) -> u8 {
        if self.files() > self.ranks() { self.files() } else { self.ranks() }
    }

    /// All its squares.
    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        self.0.squares
    }

    /// What a pawn may become, queen first.
    #[inline(always)]
    pub const fn promotions(self) -> &'static [PieceKind] {
        self.0.promotions
    }

    /// Whether the game is won by taking the king, so that a move may leave one's own king attacked.
    #[inline(always)]
    pub const fn has_king_capture(self) -> bool {
        self.0.king_capture
    }

    /// Whether a pawn can ever be taken en passant.
    #[inline(always)]
    pub const fn has_en_passant(self) -> bool {
        self.0.en_passant
    }

    /// Where the king and the rook stand before a castling, if the rules have it.
    pub fn castling_squares(self, color: Color, side: CastlingSide) -> Option<(Square, Square)> {
        self.castling(color, side).map(|way| (way.king_from, way.rook_from))
    }

    #[inline(always)]
    pub(crate) const fn rules(self) -> &'static RuleSet {
        self.0
    }

    /// Its place in [`CLASSIC`](Self::CLASSIC).
    #[inline(always)]
    pub(crate) const fn classic(self) -> Option<usize> {
        if let Some(index) = self.0.classic { Some(index as usize) } else { None }
    }

    /// A quicker `== Board::Five`.
    #[inline(always)]
    pub(crate) const fn is_five(self) -> bool {
        matches!(self.0.classic, Some(0))
    }

    pub(crate) const fn shape(self) -> (u8, u8) {
        (self.files(), self.ranks())
    }

    #[inline(always)]
    pub(crate) const fn square_count(self) -> usize {
        self.files() as usize * self.ranks() as usize
    }

    /// Whether it has room for idle moves, which the search treats differently. 6x6 has, and 5x6 has not.
    #[inline(always)]
    pub(crate) const fn is_large(self) -> bool {
        self.square_count() > 30
    }

    /// The first and last ranks, where no pawn can stand.
    #[inline(always)]
    pub(crate) const fn end_ranks(self) -> Bitboard {
        self.0.end_ranks
    }

    /// The rank that is number `rank`, from 0, as `color` counts them.
    #[inline(always)]
    pub(crate) const fn relative_rank(self, color: Color, rank: u8) -> u8 {
        match color {
            Color::White => rank,
            Color::Black => self.ranks() - 1 - rank,
        }
    }

    #[inline(always)]
    pub(crate) const fn has_double_step(self) -> bool {
        self.0.double_steps[0].0 | self.0.double_steps[1].0 != 0
    }

    pub(crate) fn castling(self, color: Color, side: CastlingSide) -> Option<&'static Castling> {
        self.0.castlings[side.index_for(color)].as_ref()
    }

    pub(crate) fn castlings(self) -> impl Iterator<Item = &'static Castling> {
        self.0.castlings.iter().flatten()
    }

    /// The number of a square among only those of this board: 0 to 24 on 5x5.
    #[inline(always)]
    pub(crate) const fn number_of(self, square: Square) -> usize {
        square.index() - (square.index() >> 3) * (8 - self.files() as usize)
    }

    /// The files and the ranks between a square and the nearest edges.
    #[inline(always)]
    pub(crate) fn distances_to_edge(self, square: Square) -> (u8, u8) {
        (square.file().min(self.files() - 1 - square.file()), square.rank().min(self.ranks() - 1 - square.rank()))
    }

    /// The square so many files and ranks from another, if the board has it.
    pub(crate) const fn step(self, from: Square, files: i8, ranks: i8) -> Option<Square> {
        let (file, rank) = (from.file().wrapping_add_signed(files), from.rank().wrapping_add_signed(ranks));
        if file < self.files() && rank < self.ranks() { Some(Square::new(file, rank)) } else { None }
    }

    /// A square mirrored top to bottom.
    #[inline(always)]
    pub(crate) const fn flip_rank(self, square: Square) -> Square {
        Square::new(square.file(), self.ranks() - 1 - square.rank())
    }

    /// A square mirrored left to right.
    #[inline(always)]
    pub(crate) const fn flip_file(self, square: Square) -> Square {
        Square::new(self.files() - 1 - square.file(), square.rank())
    }

    /// How many symmetries its shape has.
    pub(crate) const fn symmetries(self) -> u8 {
        if self.files() == self.ranks() { 8 } else { 4 }
    }

    /// How many of them pawns keep: the mirror from left to right too, unless the double step favours one wing.
    pub(crate) fn symmetries_with_pawns(self) -> u8 {
        let is_even = |region: Bitboard| region.into_iter().all(|square| region.contains(self.flip_file(square)));
        1 + u8::from(self.0.double_steps.into_iter().all(is_even))
    }

    /// Whether Black's pawns move as White's do.
    pub(crate) fn has_like_pawns(self) -> bool {
        let [white, black] = self.0.double_steps;
        black == white.into_iter().map(|square| self.flip_rank(square)).collect()
    }

    /// A square under one of the symmetries, whose three bits mirror the files, mirror the ranks, and swap files with ranks.
    pub(crate) const fn image(self, square: Square, symmetry: u8) -> Square {
        let square = if symmetry & 1 == 0 { square } else { self.flip_file(square) };
        let square = if symmetry & 2 == 0 { square } else { self.flip_rank(square) };
        if symmetry & 4 == 0 { square } else { Square::new(square.rank(), square.file()) }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.files(), self.ranks())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.classic.is_some() { fmt::Display::fmt(self, f) } else { self.0.fmt(f) }
    }
}

/// How hot code learns the rules. It is compiled twice: for [`FiveByFive`], where every rule is a constant and those
/// that Gardner's game lacks cost nothing, and for [`AnyBoard`], where each is looked up.
pub trait Rules: Copy + Send + Sync + 'static {
    const FIXED: Option<Board>;
}

#[derive(Clone, Copy, Debug)]
pub struct FiveByFive;

#[derive(Clone, Copy, Debug)]
pub struct AnyBoard;

impl Rules for FiveByFive {
    const FIXED: Option<Board> = Some(Board::Five);
}

impl Rules for AnyBoard {
    const FIXED: Option<Board> = None;
}

/// Evaluates an expression with a type name bound to the fastest [`Rules`] for a [`Board`]:
/// `with_rules!(position.board(), R => position.on::<R>().threats())`.
/// With `compact` before the board, WebAssembly gets only [`AnyBoard`], which keeps its download small.
macro_rules! with_rules {
    (compact $board:expr, $rules:ident => $body:expr) => {
        if cfg!(target_family = "wasm") {
            type $rules = $crate::chess::AnyBoard;
            $body
        } else {
            with_rules!($board, $rules => $body)
        }
    };
    ($board:expr, $rules:ident => $body:expr) => {
        if $board.is_five() {
            type $rules = $crate::chess::FiveByFive;
            $body
        } else {
            type $rules = $crate::chess::AnyBoard;
            $body
        }
    };
}
pub(crate) use with_rules;

/// A table that is worked out once for each shape of board, when it is first needed.
pub struct PerShape<T>([OnceLock<Box<T>>; 64]);

impl<T> PerShape<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; 64])
    }

    #[inline]
    pub fn get(&self, board: Board, make: impl FnOnce(Board) -> T) -> &T {
        self.0[Square::new(board.files() - 1, board.ranks() - 1).index()].get_or_init(|| Box::new(make(board)))
    }
}
