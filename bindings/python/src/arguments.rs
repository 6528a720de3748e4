//! Python's values as the crate's, and the errors for those that are none.

use std::fmt::Display;
use std::time::Duration;

use pentachess::{Clock, Color, FenError, Game, Limits, MoveError, PieceKind, Position, Square, Variant};
use pyo3::exceptions::PyValueError;
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyString;

import_exception!(pentachess.errors, AmbiguousMoveError);
import_exception!(pentachess.errors, IllegalMoveError);
import_exception!(pentachess.errors, InvalidFenError);
import_exception!(pentachess.errors, InvalidMoveError);

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The start of a text, in quotes, for a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(120).collect::<String>())
}

pub fn variant(name: &str) -> PyResult<Variant> {
    name.parse().map_err(refusal)
}

/// Without a variant, the FEN's board tells it.
pub fn game_from_fen(variant: Option<Variant>, fen: &str) -> PyResult<Game> {
    let usual = || {
        let board = Position::from_fen(fen).ok()?.board();
        [Variant::LosAlamos, Variant::Chess].into_iter().find(|variant| variant.board() == board)
    };
    Game::from_fen(variant.or_else(usual).unwrap_or(Variant::Gardner), fen).map_err(|error| {
        let cause = match error {
            FenError::OtherBoard { found, variant } => format!("it is for the {found} board, which is not {variant}'s"),
            _ => error.to_string(),
        };
        InvalidFenError::new_err(format!("invalid FEN {}: {cause}", quoted(fen)))
    })
}

pub fn move_text<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<&'a str> {
    let text = object.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    text.ok_or_else(|| InvalidMoveError::new_err(format!("{object:?} is not the text of a move")))
}

pub fn move_error(position: &Position, text: &str, error: &MoveError) -> PyErr {
    let (name, fen) = (quoted(text), position.fen());
    match error {
        MoveError::Unreadable => InvalidMoveError::new_err(format!("{name} {error}")),
        MoveError::Ambiguous => AmbiguousMoveError::new_err(format!("in {fen}, {name} {error}")),
        _ => {
            let reason = position.why_illegal(text).unwrap_or_else(|| format!("it {error}"));
            IllegalMoveError::new_err(format!("{name} is illegal in {fen}: {reason}"))
        }
    }
}

/// Squares have python-chess's numbers on every board.
pub fn square(number: &Bound<'_, PyAny>) -> PyResult<Square> {
    let square = number.extract::<u8>().ok().and_then(|number| Square::at(number % 8, number / 8));
    square.ok_or_else(|| refusal(format_args!("{number:?} is not a square; use a number such as pentachess.C3")))
}

pub fn square_number(square: Square) -> usize {
    usize::from(square.rank() * 8 + square.file())
}

pub fn piece_kind(number: &Bound<'_, PyAny>) -> PyResult<PieceKind> {
    let kind = number.extract::<usize>().ok().and_then(|number| PieceKind::ALL.get(number.checked_sub(1)?));
    kind.copied().ok_or_else(|| refusal(format_args!("{number:?} is not a piece type, such as pentachess.QUEEN")))
}

pub fn piece_type(kind: PieceKind) -> u8 {
    kind as u8 + 1
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// As in python-chess, 0 and 1 are colours too.
pub fn side(object: &Bound<'_, PyAny>) -> PyResult<Color> {
    let is_white = object.extract().ok().or_else(|| [false, true].get(object.extract::<usize>().ok()?).copied());
    is_white.map(color).ok_or_else(|| refusal(format_args!("{object:?} is not pentachess.WHITE or pentachess.BLACK")))
}

/// A `pentachess.Limit`, which has checked its numbers.
#[derive(FromPyObject)]
pub struct Limit {
    time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<u32>,
}

impl Limit {
    pub fn for_side(&self, side: Color) -> PyResult<Limits> {
        let duration = |seconds: Option<f64>| seconds.map(Duration::try_from_secs_f64).transpose().map_err(refusal);
        let (clock, increment) = match side {
            Color::White => (self.white_clock, self.white_inc),
            Color::Black => (self.black_clock, self.black_inc),
        };
        let (increment, moves_to_go) = (duration(increment)?.unwrap_or_default(), self.remaining_moves);
        let mut limits = Limits::default();
        limits.clock = duration(clock)?.map(|remaining| Clock { remaining, increment, moves_to_go });
        (limits.move_time, limits.depth, limits.nodes) = (duration(self.time)?, self.depth, self.nodes);
        limits.mate = self.mate;
        Ok(limits)
    }
}
