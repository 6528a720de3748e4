//! The part of `pentachess.Board` that asks the rules, or must be quick.

use pentachess::{Bitboard, Color, Game, MoveError, Outcome, Position, Variant};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{self, game_from_fen, move_error, piece_type, side, square, square_number};
use crate::moves::{LegalMoves, Move, move_list};

/// The base of `pentachess.Board`.
#[pyclass(module = "pentachess._native", subclass)]
pub struct BoardCore {
    pub game: Game,
}

impl From<Game> for BoardCore {
    fn from(game: Game) -> Self {
        Self { game }
    }
}

fn numbers(squares: Bitboard) -> Vec<usize> {
    squares.into_iter().map(square_number).collect()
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

    fn play(&mut self, mv: pentachess::Move) -> Move {
        self.game.play(mv).expect("the move was found among the legal ones");
        mv.into()
    }

    fn ending(&self, claim_draw: bool) -> Option<Outcome> {
        self.game
            .outcome()
            .filter(|outcome| claim_draw || !matches!(outcome, Outcome::FiftyMoves | Outcome::Repetition))
    }
}

#[pymethods]
impl BoardCore {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        static START: std::sync::LazyLock<Game> = std::sync::LazyLock::new(|| Game::new(Variant::Gardner));
        Self { game: START.clone() }
    }

    fn _start(&mut self, variant: Option<&str>, fen: Option<&str>) -> PyResult<()> {
        let variant = variant.map(arguments::variant).transpose()?;
        self.game = match fen {
            Some(fen) => game_from_fen(variant, fen)?,
            None => Game::new(variant.unwrap_or(Variant::Gardner)),
        };
        Ok(())
    }

    fn _copy_from(&mut self, other: &Self) {
        self.game.clone_from(&other.game);
    }

    fn _root_fen(&self) -> String {
        self.game.start().fen()
    }

    fn _piece_at(&self, at: &Bound<'_, PyAny>) -> PyResult<Option<(u8, bool)>> {
        Ok(self.position().piece_on(square(at)?).map(|piece| (piece_type(piece.kind()), piece.color() == Color::White)))
    }

    fn _pieces(&self, kind: &Bound<'_, PyAny>, color: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        Ok(numbers(self.position().pieces(side(color)?, arguments::piece_kind(kind)?)))
    }

    fn _attackers(&self, color: &Bound<'_, PyAny>, of: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        Ok(numbers(self.position().attackers_of(side(color)?, square(of)?)))
    }

    fn _attacks(&self, origin: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        Ok(numbers(self.position().attacks_from(square(origin)?)))
    }

    /// The name of the `Termination`, and the winner.
    fn _outcome(&self, claim_draw: bool) -> Option<(&'static str, Option<bool>)> {
        let outcome = self.ending(claim_draw)?;
        let name = match outcome {
            Outcome::Checkmate { .. } => "CHECKMATE",
            Outcome::Stalemate => "STALEMATE",
            Outcome::InsufficientMaterial => "INSUFFICIENT_MATERIAL",
            Outcome::FiftyMoves => "FIFTY_MOVES",
            Outcome::Repetition => "THREEFOLD_REPETITION",
        };
        Some((name, outcome.winner().map(|winner| winner == Color::White)))
    }

    /// `hpmini`, `gardner`, `losalamos` or `chess`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.game.variant().name()
    }

    /// Squares to a side: 5, 6 or 8.
    #[getter]
    fn size(&self) -> u8 {
        self.position().board().size()
    }

    /// The side to move: `WHITE` (True) or `BLACK` (False).
    #[getter]
    fn turn(&self) -> bool {
        self.position().side_to_move() == Color::White
    }

    /// Plies since the last capture or pawn move.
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
    fn move_stack(&self) -> Vec<Move> {
        move_list(self.game.moves())
    }

    /// The legal moves, in no set order.
    #[getter]
    fn legal_moves(&self, py: Python<'_>) -> PyResult<LegalMoves> {
        LegalMoves::of(py, self.position())
    }

    /// Makes a move. An illegal one raises `IllegalMoveError`, and changes nothing.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.play(Move::resolve(r#move, self.position())?);
        Ok(())
    }

    /// Makes a move given in SAN, and returns it.
    fn push_san(&mut self, san: &Bound<'_, PyAny>) -> PyResult<Move> {
        Ok(self.play(self.read(san, Position::parse_move)?))
    }

    /// Makes a move given in coordinates, and returns it.
    fn push_uci(&mut self, uci: &Bound<'_, PyAny>) -> PyResult<Move> {
        Ok(self.play(self.read(uci, Position::parse_coordinates)?))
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

    /// The position as a FEN.
    fn fen(&self) -> String {
        self.position().fen()
    }

    /// The first four fields of the FEN.
    fn epd(&self) -> String {
        self.position().epd()
    }

    /// Whether a move can be made now.
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let asked = Move::of(r#move)?;
        Ok(self.position().legal_moves().iter().any(|&mv| Move::from(mv) == asked))
    }

    /// Whether a legal move takes a piece.
    fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.position().captured(Move::resolve(r#move, self.position())?).is_some())
    }

    /// Whether a legal move castles.
    fn is_castling(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Move::resolve(r#move, self.position())?.is_castling())
    }

    /// Whether a legal move takes en passant.
    fn is_en_passant(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Move::resolve(r#move, self.position())?.is_en_passant())
    }

    /// Whether a legal move resets the halfmove clock.
    fn is_zeroing(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let next = self.position().play(Move::resolve(r#move, self.position())?);
        Ok(next.is_ok_and(|next| next.halfmove_clock() == 0))
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.position().play(Move::resolve(r#move, self.position())?).is_ok_and(|next| next.in_check()))
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        self.is_check() && self.position().legal_moves().is_empty()
    }

    /// Whether the side to move has no move and is not in check.
    fn is_stalemate(&self) -> bool {
        !self.is_check() && self.position().legal_moves().is_empty()
    }

    /// Whether no series of moves can mate.
    fn is_insufficient_material(&self) -> bool {
        self.position().has_insufficient_material()
    }

    /// Whether the position has stood at least `count` times.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: i64) -> bool {
        self.game.repetitions().count() as i64 + 1 >= count
    }

    /// Whether `outcome` would give one.
    #[pyo3(signature = (*, claim_draw=true))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.ending(claim_draw).is_some()
    }

    /// The square of a side's king.
    fn king(&self, color: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(square_number(self.position().king(side(color)?)))
    }
}
