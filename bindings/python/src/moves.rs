//! Moves as Python sees them: two squares and a promotion, which belong to no position.

use pentachess::{MoveError, PieceKind, Position, Square};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyTuple, PyType};

use crate::arguments::{self, InvalidMoveError, move_error, piece_type, quoted, shown, square_number};

/// A move from one square to another, with the piece type of any promotion. `str(move)` is its coordinates.
#[pyclass(module = "pentachess", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    promotion: Option<PieceKind>,
}

impl From<pentachess::Move> for Move {
    fn from(mv: pentachess::Move) -> Self {
        Self { from: mv.from(), to: mv.to(), promotion: mv.promotion() }
    }
}

impl Move {
    /// Each move that is no promotion has one object, so that a list of moves allocates almost nothing.
    pub fn object(py: Python<'_>, mv: pentachess::Move) -> PyResult<Py<Self>> {
        static PLAIN: [PyOnceLock<Py<Move>>; 64 * 64] = [const { PyOnceLock::new() }; 64 * 64];
        let make = || Py::new(py, Self::from(mv));
        if mv.promotion().is_some() {
            return make();
        }
        Ok(PLAIN[square_number(mv.from()) * 64 + square_number(mv.to())].get_or_try_init(py, make)?.clone_ref(py))
    }

    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.cast::<Self>().map(|mv| *mv.get()).or_else(|_| {
            let advice = "text is read by push_san, push_uci, parse_san and Move.from_uci";
            let kind = object.get_type().fully_qualified_name()?;
            Err(InvalidMoveError::new_err(format!("the {kind} {} is not a pentachess.Move; {advice}", shown(object))))
        })
    }

    pub fn find_in(self, position: &Position) -> Result<pentachess::Move, MoveError> {
        position.find_move(self.from, self.to, self.promotion)
    }

    /// The legal move that `object` stands for.
    pub fn resolve(object: &Bound<'_, PyAny>, position: &Position) -> PyResult<pentachess::Move> {
        let mv = Self::of(object)?;
        mv.find_in(position).map_err(|error| move_error(position, &mv.uci(), &error))
    }
}

pub fn move_list(moves: &[pentachess::Move]) -> Vec<Move> {
    moves.iter().map(|&mv| mv.into()).collect()
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn new(
        from_square: &Bound<'_, PyAny>,
        to_square: &Bound<'_, PyAny>,
        promotion: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let promotion = promotion.map(arguments::piece_kind).transpose()?;
        Ok(Self { from: arguments::square(from_square)?, to: arguments::square(to_square)?, promotion })
    }

    /// Reads coordinates, such as `d2d3` or `c4d5q`. A castling in which the king stays, such as `c1c1` in some
    /// variants, is read only by `Board.parse_uci` and `push_uci`.
    #[staticmethod]
    fn from_uci(uci: &Bound<'_, PyAny>) -> PyResult<Self> {
        let uci = arguments::move_text(uci)?;
        let read = || {
            let [from, to] = [0..2, 2..4].map(|part| uci.get(part).and_then(Square::from_name));
            let promotion = match uci.get(4..)? {
                "" => None,
                letter => Some(PieceKind::from_letter(letter.parse().ok()?)?),
            };
            Some(Self { from: from?, to: to?, promotion }).filter(|mv| mv.from != mv.to)
        };
        read().ok_or_else(|| InvalidMoveError::new_err(format!("{} {}", quoted(uci), MoveError::Unreadable)))
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        square_number(self.from)
    }

    /// The square on which it lands.
    #[getter(to_square)]
    fn target(&self) -> usize {
        square_number(self.to)
    }

    /// The piece type that a pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<u8> {
        self.promotion.map(piece_type)
    }

    /// The move in coordinates, such as `d2d3` or `c4d5q`.
    fn uci(&self) -> String {
        let mut text = format!("{}{}", self.from, self.to);
        text.extend(self.promotion.map(|kind| kind.letter().to_ascii_lowercase()));
        text
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, usize, Option<u8>)) {
        (py.get_type::<Self>(), (self.origin(), self.target(), self.promotion()))
    }
}

/// The legal moves of a position, as a sequence. It stays as it is when the board moves on.
#[pyclass(module = "pentachess", frozen)]
pub struct LegalMoves {
    moves: Py<PyTuple>,
    position: Position,
}

impl LegalMoves {
    pub fn of(py: Python<'_>, position: &Position) -> PyResult<Self> {
        let moves = position.legal_moves();
        let mut objects = Vec::with_capacity(moves.len());
        for &mv in &moves {
            objects.push(Move::object(py, mv)?);
        }
        Ok(Self { moves: PyTuple::new(py, objects)?.unbind(), position: *position })
    }
}

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self, py: Python<'_>) -> usize {
        self.moves.bind(py).len()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.count(py)
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.moves.bind(index.py()).as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.moves.bind(py).try_iter()
    }

    fn __contains__(&self, item: &Bound<'_, PyAny>) -> bool {
        item.cast::<Move>().is_ok_and(|mv| mv.get().find_in(&self.position).is_ok())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let names: Vec<String> = self.moves.bind(py).iter().map(|mv| mv.to_string()).collect();
        format!("<LegalMoves ({})>", names.join(", "))
    }
}
