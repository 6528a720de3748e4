//! The part of `pentachess.Board` that asks the rules, or must be quick.

use pentachess::PieceKind::{King, Pawn, Rook};
use pentachess::{
    Bitboard, Board, CastlingSide, Color, Game, MoveError, Outcome, Piece, Position, Setup, Square, Variant,
};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::arguments::{self, InvalidFenError, move_error, piece_type, read_fen, side, square, square_number};
use crate::memory::{copy_of, game_bytes, require_memory};
use crate::moves::{LegalMoves, Move, move_list};
use crate::variant::{VariantCore, variant_of};

/// The base of `pentachess.Board`.
#[pyclass(module = "pentachess._native", subclass)]
pub struct BoardCore {
    pub game: Game,
    /// The start as it was given, with the rights that it cannot use. A rook that is lifted and put back may castle.
    given: Option<Setup>,
}

impl From<Game> for BoardCore {
    fn from(game: Game) -> Self {
        Self { game, given: None }
    }
}

fn mask(squares: Bitboard) -> u64 {
    squares.into_iter().map(|square| 1 << square_number(square)).sum()
}

impl BoardCore {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    fn read(
        &self,
        text: &Bound<'_, PyAny>,
        parse: fn(&Position, &str) -> Result<pentachess::Move, MoveError>,
    ) -> PyResult<pentachess::Move> {
        let text = arguments::move_text(text)?;
        parse(self.position(), text).map_err(|error| move_error(self.position(), text, &error))
    }

    fn play(&mut self, mv: pentachess::Move) -> PyResult<Move> {
        require_memory(game_bytes(self.game.moves().len()))?;
        self.game.play(mv).expect("the move was found among the legal ones");
        Ok(mv.into())
    }

    /// The position after so many of the moves.
    fn setup_at(&self, plies: usize) -> Setup {
        let played = || self.game.position_at(plies).expect("the game is that long").setup();
        self.given.clone().filter(|_| plies == 0).unwrap_or_else(played)
    }

    fn setup(&self) -> Setup {
        self.setup_at(self.game.moves().len())
    }

    fn given_en_passant(&self) -> Option<Square> {
        self.setup().en_passant.filter(|_| self.position().board().has_en_passant())
    }

    /// A board of the same variant with no moves.
    fn starting_at(&self, setup: Setup) -> PyResult<Self> {
        let invalid = |cause| InvalidFenError::new_err(format!("invalid position {}: {cause}", setup.fen()));
        Ok(Self { game: Game::from_setup(self.game.variant(), &setup).map_err(invalid)?, given: Some(setup) })
    }

    fn has_clock_reached(&self, plies: u32) -> bool {
        self.position().halfmove_clock() >= plies && !self.position().legal_moves().is_empty()
    }

    /// The wing on which a move would castle. In chess it need not be legal, as in python-chess.
    fn castling_side(&self, mv: Move) -> Option<CastlingSide> {
        let position = self.position();
        if position.board() != Board::Eight {
            return position.castling_side(mv.find_in(position).ok()?);
        }
        let is_onto_rook = position.pieces(position.side_to_move(), Rook).contains(mv.to);
        let is_king = position.piece_on(mv.from).is_some_and(|piece| piece.kind() == King);
        let wing = if mv.to.file() > mv.from.file() { CastlingSide::Kingside } else { CastlingSide::Queenside };
        (is_king && (mv.from.file().abs_diff(mv.to.file()) > 1 || is_onto_rook)).then_some(wing)
    }

    /// The draw by repetition or for lack of progress. Only the rules of chess leave it to be claimed.
    fn counted_draw(&self, outcome: Option<Outcome>, claim_draw: Option<bool>) -> Option<&'static str> {
        let board = self.position().board();
        let is_repeated = || board.repetitions().is_some_and(|times| self._has_stood(times as usize));
        let no_progress = if board.no_progress_plies() == Some(100) { "FIFTY_MOVES" } else { "NO_PROGRESS" };
        let repetition = if board.repetitions() == Some(3) { "THREEFOLD_REPETITION" } else { "REPETITION" };
        Some(match (outcome, claim_draw) {
            (Some(Outcome::NoProgress), _) => "NO_PROGRESS",
            (Some(Outcome::FiftyMoves), None) => "FIFTY_MOVES",
            (Some(_), _) if (claim_draw.is_none() || board.repetitions() != Some(3)) && is_repeated() => repetition,
            (Some(_), _) if self.is_seventyfive_moves() => "SEVENTYFIVE_MOVES",
            (Some(_), _) if board.repetitions() == Some(3) && self._has_stood(5) => "FIVEFOLD_REPETITION",
            (_, Some(true)) if self.can_claim_fifty_moves() => no_progress,
            (_, Some(true)) if self.can_claim_threefold_repetition() => repetition,
            _ => return None,
        })
    }
}

#[pymethods]
impl BoardCore {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        static START: std::sync::LazyLock<Game> = std::sync::LazyLock::new(|| Game::new(Variant::Gardner));
        START.clone().into()
    }

    fn _start(&mut self, variant: Option<&Bound<'_, PyString>>, fen: Option<&str>) -> PyResult<()> {
        let variant = variant.map(variant_of).transpose()?;
        *self = match fen {
            Some(fen) => read_fen(variant, fen).map(|(game, setup)| Self { game, given: Some(setup) })?,
            None => Game::new(variant.unwrap_or(Variant::Gardner)).into(),
        };
        Ok(())
    }

    fn _copy_from(&mut self, other: &Self) -> PyResult<()> {
        *self = Self { game: copy_of(&other.game)?, given: other.given.clone() };
        Ok(())
    }

    /// A copy with only the last `plies` moves.
    fn _tail(&self, plies: usize) -> PyResult<Self> {
        let first = self.game.moves().len().saturating_sub(plies);
        let mut tail = self.starting_at(self.setup_at(first))?;
        self.game.moves()[first..].iter().try_for_each(|&mv| tail.play(mv).map(drop))?;
        Ok(tail)
    }

    fn _root(&self) -> PyResult<Self> {
        self.starting_at(self.setup_at(0))
    }

    fn _mirror(&self) -> PyResult<Self> {
        self.starting_at(self.setup().with_colors_swapped())
    }

    /// Replaces all the pieces, each given as its square, type and colour.
    fn _set_pieces(&mut self, pieces: Vec<[Bound<'_, PyAny>; 3]>) -> PyResult<()> {
        let mut setup = self.setup();
        for square in self.position().occupied() {
            setup.remove(square);
        }
        for [at, kind, color] in &pieces {
            setup.put(Piece::new(side(color)?, arguments::piece_kind(kind)?), square(at)?);
        }
        *self = self.starting_at(setup)?;
        Ok(())
    }

    fn _root_fen(&self) -> String {
        // Rights that edits have left unusable can look like those of Chess960, which a FEN may not have.
        let given = Some(self.setup_at(0).fen()).filter(|fen| self.game.variant().parse_setup(fen).is_ok());
        given.unwrap_or_else(|| self.game.start().setup().fen())
    }

    fn _plies(&self) -> usize {
        self.game.moves().len()
    }

    fn _has_castling_right(&self, color: &Bound<'_, PyAny>, kingside: bool) -> PyResult<bool> {
        let wing = if kingside { CastlingSide::Kingside } else { CastlingSide::Queenside };
        Ok(self.position().has_castling_right(side(color)?, wing))
    }

    fn _piece_at(&self, at: &Bound<'_, PyAny>) -> PyResult<Option<(u8, bool)>> {
        Ok(self.position().piece_on(square(at)?).map(|piece| (piece_type(piece.kind()), piece.color() == Color::White)))
    }

    fn _attackers(&self, color: &Bound<'_, PyAny>, of: &Bound<'_, PyAny>, occupied: u64) -> PyResult<u64> {
        let blockers = (0..64).filter(|bit| occupied >> bit & 1 == 1).filter_map(|bit| Square::at(bit % 8, bit / 8));
        Ok(mask(self.position().attackers_through(side(color)?, square(of)?, blockers.collect())))
    }

    fn _attacks(&self, origin: &Bound<'_, PyAny>) -> PyResult<u64> {
        Ok(mask(self.position().attacks_from(square(origin)?)))
    }

    /// Whether a move castles short, and the square of its rook.
    fn _castling(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<(bool, usize)>> {
        let position = self.position();
        Ok(self.castling_side(Move::of(r#move)?).and_then(|wing| {
            let (_, rook) = position.board().castling_squares(position.side_to_move(), wing)?;
            Some((wing == CastlingSide::Kingside, square_number(rook)))
        }))
    }

    /// The name of the `Termination`, and any winner. Without `claim_draw`, a draw that could be claimed here is one at once.
    fn _termination(&self, claim_draw: Option<&Bound<'_, PyAny>>) -> PyResult<Option<(&'static str, Option<bool>)>> {
        let (claim_draw, outcome) = (claim_draw.map(PyAnyMethods::is_truthy).transpose()?, self.game.outcome());
        let name = match outcome {
            Some(Outcome::Checkmate { .. }) => Some("CHECKMATE"),
            Some(Outcome::KingCaptured { .. }) => Some("KING_CAPTURED"),
            Some(Outcome::NoMove { .. }) => Some("NO_MOVE"),
            Some(Outcome::PlyLimit { .. }) => Some("PLY_LIMIT"),
            Some(_) if self.is_insufficient_material() => Some("INSUFFICIENT_MATERIAL"),
            Some(Outcome::Stalemate) => Some("STALEMATE"),
            _ => self.counted_draw(outcome, claim_draw),
        };
        Ok(name.map(|name| (name, outcome.and_then(Outcome::winner).map(|winner| winner == Color::White))))
    }

    fn _variant(&self) -> VariantCore {
        VariantCore(self.game.variant())
    }

    fn _has_stood(&self, times: usize) -> bool {
        times < 2 || self.game.repetitions().nth(times - 2).is_some()
    }

    /// Squares from left to right.
    #[getter]
    fn files(&self) -> u8 {
        self.position().board().files()
    }

    /// Squares from White's side to Black's.
    #[getter]
    fn ranks(&self) -> u8 {
        self.position().board().ranks()
    }

    /// Squares to a side. On a board that is not square, the larger of `files` and `ranks`.
    #[getter]
    fn size(&self) -> u8 {
        self.position().board().size()
    }

    /// The side to move: `WHITE` (True) or `BLACK` (False).
    #[getter]
    fn turn(&self) -> bool {
        self.position().side_to_move() == Color::White
    }

    /// Plies since the last capture or pawn move. In some variants, only a pawn's promotion counts.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// From 1; it grows after each of Black's moves.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    /// The moves so far, as a new list.
    #[getter]
    fn move_stack(&self) -> PyResult<Vec<Move>> {
        require_memory(game_bytes(self.game.moves().len())).map(|()| move_list(self.game.moves()))
    }

    /// The square that a pawn has just passed with a double step, whether or not it can be taken there.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.given_en_passant().map(square_number)
    }

    /// All the pieces as a bitboard.
    #[getter]
    fn occupied(&self) -> u64 {
        mask(self.position().occupied())
    }

    /// `pieces` as a bitboard.
    fn pieces_mask(&self, piece_type: &Bound<'_, PyAny>, color: &Bound<'_, PyAny>) -> PyResult<u64> {
        Ok(mask(self.position().pieces(side(color)?, arguments::piece_kind(piece_type)?)))
    }

    /// Whether a pawn can be taken en passant.
    fn has_legal_en_passant(&self) -> bool {
        self.position().en_passant_square().is_some()
    }

    /// Keeps the position, and forgets the moves.
    fn clear_stack(&mut self) -> PyResult<()> {
        *self = self._tail(0)?;
        Ok(())
    }

    /// The legal moves, in no set order.
    #[getter]
    fn legal_moves(&self, py: Python<'_>) -> PyResult<LegalMoves> {
        LegalMoves::of(py, self.position())
    }

    /// Makes a move. An illegal one raises `IllegalMoveError`, and changes nothing.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.play(Move::resolve(r#move, self.position())?).map(drop)
    }

    /// Makes a move given in SAN, and returns it.
    fn push_san(&mut self, san: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.play(self.read(san, Position::parse_move)?)
    }

    /// Makes a move given in coordinates, and returns it.
    fn push_uci(&mut self, uci: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.play(self.read(uci, Position::parse_coordinates)?)
    }

    /// Takes back the last move, and returns it. Raises `IndexError` if there is none.
    fn pop(&mut self) -> PyResult<Move> {
        let last = self.peek()?;
        self.game.undo();
        Ok(last)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(&self) -> PyResult<Move> {
        self.game.moves().last().map(|&mv| mv.into()).ok_or_else(|| PyIndexError::new_err("no move has been made"))
    }

    /// Reads a legal move in SAN, or in any other usual notation.
    fn parse_san(&self, san: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.read(san, Position::parse_move).map(Move::from)
    }

    /// Reads a legal move in coordinates.
    fn parse_uci(&self, uci: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.read(uci, Position::parse_coordinates).map(Move::from)
    }

    /// A legal move in SAN.
    fn san(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        self.position().to_san(Move::resolve(r#move, self.position())?).map_err(arguments::refusal)
    }

    /// The position as a FEN. It has the en passant square if the capture is `"legal"`, if a pawn attacks the square
    /// (`"xfen"`), or after any double step (`"fen"`). With `shredder`, castling rights name the rooks' files.
    #[pyo3(signature = (*, shredder=None, en_passant=None), text_signature = "($self, *, shredder=False, en_passant='legal')")]
    fn fen(&self, shredder: Option<&Bound<'_, PyAny>>, en_passant: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        let (position, us) = (self.position(), self.position().side_to_move());
        let is_attacked =
            |&square: &Square| !(position.attackers_of(us, square) & position.pieces(us, Pawn)).is_empty();
        let mut setup = position.setup();
        setup.en_passant = match en_passant.map_or(Some("legal"), |rule| rule.extract().ok()) {
            Some("legal") => position.en_passant_square(),
            Some("xfen") => position.skipped_square().filter(is_attacked),
            Some("fen") => self.given_en_passant(),
            _ => return Err(arguments::refusal("en_passant must be 'legal', 'xfen' or 'fen'")),
        };
        let fen = setup.fen();
        if !shredder.map_or(Ok(false), PyAnyMethods::is_truthy)? {
            return Ok(fen);
        }
        let mut fields = Vec::from_iter(fen.split(' ').map(str::to_owned));
        let rook_file = |right: char| {
            let wing = if "Kk".contains(right) { CastlingSide::Kingside } else { CastlingSide::Queenside };
            let (_, rook) = position.board().castling_squares(arguments::color(right.is_uppercase()), wing)?;
            Some(char::from(if right.is_uppercase() { b'A' } else { b'a' } + rook.file()))
        };
        if fields[2] != "-" {
            fields[2] = fields[2].chars().filter_map(rook_file).collect();
        }
        Ok(fields.join(" "))
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        self.position().setup().board_fen()
    }

    /// Whether a move can be made now.
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Move::of(r#move)?.find_in(self.position()).is_ok())
    }

    /// Whether a move would take a piece. It need not be legal.
    fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (mv, position) = (Move::of(r#move)?, self.position());
        let is_theirs =
            |square| position.piece_on(square).is_some_and(|piece| piece.color() != position.side_to_move());
        Ok(is_theirs(mv.from) || is_theirs(mv.to) || self.is_en_passant(r#move)?)
    }

    /// Whether a move would castle.
    fn is_castling(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.castling_side(Move::of(r#move)?).is_some())
    }

    /// Whether a move would take en passant.
    fn is_en_passant(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (mv, position) = (Move::of(r#move)?, self.position());
        let is_pawn = position.piece_on(mv.from).is_some_and(|piece| piece.kind() == Pawn);
        Ok(is_pawn && position.skipped_square() == Some(mv.to) && position.attacks_from(mv.from).contains(mv.to))
    }

    /// Whether a move would reset the halfmove clock.
    fn is_zeroing(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (mv, position) = (Move::of(r#move)?, self.position());
        if let Ok(next) = mv.find_in(position).and_then(|mv| position.play(mv)) {
            return Ok(next.halfmove_clock() == 0);
        }
        Ok(position.piece_on(mv.from).is_some_and(|piece| piece.kind() == Pawn) || self.is_capture(r#move)?)
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.position().play(Move::resolve(r#move, self.position())?).is_ok_and(|next| next.in_check()))
    }

    /// Whether the king of the side to move is attacked, even in a variant in which it may be left so.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        self.is_check() && matches!(self.position().outcome(), Some(Outcome::Checkmate { .. }))
    }

    /// Whether the side to move has its king but no move, and is not mated. In some variants that loses.
    fn is_stalemate(&self) -> bool {
        matches!(self.position().outcome(), Some(Outcome::Stalemate | Outcome::NoMove { .. }))
    }

    /// Whether no series of moves can win.
    fn is_insufficient_material(&self) -> bool {
        self.position().has_insufficient_material()
    }

    /// Whether 50 moves have passed without a capture or a pawn move, and there is still a legal move. A variant
    /// may count otherwise, or not at all.
    fn is_fifty_moves(&self) -> bool {
        self.position().board().no_progress_plies().is_some_and(|plies| self.has_clock_reached(plies))
    }

    /// The same for 75 moves, in a variant that has the fifty-move rule.
    fn is_seventyfive_moves(&self) -> bool {
        self.position().board().no_progress_plies() == Some(100) && self.has_clock_reached(150)
    }

    /// Whether the fifty-move rule applies now, or would after a legal move.
    fn can_claim_fifty_moves(&self) -> bool {
        let position = self.position();
        let keeps_clock = |&mv: &_| position.play(mv).is_ok_and(|next| next.halfmove_clock() > 0);
        let is_one_short = position.board().no_progress_plies() == position.halfmove_clock().checked_add(1);
        self.is_fifty_moves() || is_one_short && position.legal_moves().iter().any(keeps_clock)
    }

    /// Whether the position stands for the third time, or would after a legal move. A variant may count otherwise.
    fn can_claim_threefold_repetition(&self) -> bool {
        let (position, played) = (self.position(), self.game.moves().len());
        let Some(times) = position.board().repetitions().map(|times| times as usize) else { return false };
        // The opponent was to move an odd number of plies ago, and nothing before a capture or pawn move comes again.
        let plies_ago = (1..=played.min(position.halfmove_clock() as usize)).step_by(2);
        let earlier = Vec::from_iter(plies_ago.filter_map(|plies| Some(self.game.position_at(played - plies)?.key())));
        let draws = |next: Position| earlier.iter().filter(|&&key| key == next.key()).count() + 1 >= times;
        self._has_stood(times) || position.legal_moves().iter().any(|&mv| position.play(mv).is_ok_and(draws))
    }

    /// Whether `outcome` would give one.
    #[pyo3(signature = (*, claim_draw=None))]
    fn is_game_over(&self, claim_draw: Option<&Bound<'_, PyAny>>) -> PyResult<bool> {
        Ok(self._termination(claim_draw)?.is_some())
    }

    /// The square of a side's king, or None if it has been captured.
    fn king(&self, color: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
        Ok(self.position().king_square(side(color)?).map(square_number))
    }
}
