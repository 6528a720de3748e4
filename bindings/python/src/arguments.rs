//! Python's values as the crate's, and the errors for those that are none.

use std::fmt::Display;
use std::time::Duration;

use pentachess::{
    Clock, Color, FenError, Game, Limits, MoveError, PieceKind, Position, Setup, Square, Variant, Variants,
};
use pyo3::exceptions::PyValueError;
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyString;

import_exception!(pentachess.errors, AmbiguousMoveError);
import_exception!(pentachess.errors, IllegalMoveError);
import_exception!(pentachess.errors, InvalidFenError);
import_exception!(pentachess.errors, InvalidMoveError);

/// No FEN or move is longer. Reading one takes several times its size.
const MAX_TEXT_BYTES: usize = 1 << 16;

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The start of a text, in quotes, for a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(120).collect::<String>())
}

/// The start of any object's `repr`, for a message.
pub fn shown(object: &Bound<'_, PyAny>) -> String {
    let text = object.repr().map(|text| text.to_string_lossy().chars().take(120).collect());
    text.unwrap_or_else(|_| "the argument".to_owned())
}

/// A FEN's game, and what the FEN claims. Without a variant, its board tells it.
pub fn read_fen(variant: Option<Variant>, fen: &str) -> PyResult<(Game, Setup)> {
    let invalid = |cause: &dyn Display| InvalidFenError::new_err(format!("invalid FEN {}: {cause}", quoted(fen)));
    if fen.len() > MAX_TEXT_BYTES {
        return Err(invalid(&format_args!("it is longer than {MAX_TEXT_BYTES} bytes")));
    }
    let read = || {
        let guess = || Game::from_any_fen(fen, Some(Variant::Gardner), &Variants::default()).map(|game| game.variant());
        let variant = variant.map_or_else(guess, Ok)?;
        let setup = variant.parse_setup(fen)?;
        Ok((Game::from_setup(variant, &setup)?, setup))
    };
    read().map_err(|error| match error {
        FenError::OtherBoard { found, variant, fitting } => {
            let names = Vec::from_iter(fitting.iter().map(|variant| variant.name())).join(", ");
            let others = if names.is_empty() { "no built-in variant" } else { &names };
            invalid(&format_args!("it is for the {found} board, which is not {variant}'s but that of {others}"))
        }
        _ => invalid(&error),
    })
}

pub fn move_text<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<&'a str> {
    let text =
        object.cast::<PyString>().ok().and_then(|text| text.to_str().ok()).filter(|text| text.len() <= MAX_TEXT_BYTES);
    text.ok_or_else(|| InvalidMoveError::new_err(format!("{} is not the text of a move", shown(object))))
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
    square.ok_or_else(|| refusal(format_args!("{} is not a square; use a number such as pentachess.C3", shown(number))))
}

pub fn square_number(square: Square) -> usize {
    usize::from(square.rank() * 8 + square.file())
}

pub fn piece_kind(number: &Bound<'_, PyAny>) -> PyResult<PieceKind> {
    let kind = number.extract::<usize>().ok().and_then(|number| PieceKind::ALL.get(number.checked_sub(1)?));
    kind.copied()
        .ok_or_else(|| refusal(format_args!("{} is not a piece type, such as pentachess.QUEEN", shown(number))))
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
    is_white
        .map(color)
        .ok_or_else(|| refusal(format_args!("{} is not pentachess.WHITE or pentachess.BLACK", shown(object))))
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
