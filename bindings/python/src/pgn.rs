//! Games in PGN, as values that do not change, and the core's reader of them.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use pentachess::{PgnGame, PgnReader, ReadError, TextLines, Variant, Variants};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::arguments::refusal;
use crate::board::BoardCore;
use crate::memory;
use crate::moves::Move;
use crate::variant::variant_of;

/// Bytes from a Python function. It is lent for one game at a time, so that the reader keeps no file alive.
#[derive(Clone, Default)]
struct Source(Arc<Mutex<Lent>>);

#[derive(Default)]
struct Lent {
    read: Option<Py<PyAny>>,
    unread: io::Cursor<Vec<u8>>,
}

impl Source {
    fn with<T>(&self, work: impl FnOnce(&mut Lent) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with(|Lent { read, unread }| {
            if let Some(read) = read.as_ref().filter(|_| unread.position() == unread.get_ref().len() as u64) {
                let bytes = Python::attach(|py| PyResult::Ok(read.bind(py).call0()?.extract::<PyBackedBytes>()?));
                *unread = io::Cursor::new(bytes.map_err(io::Error::other)?.to_vec());
            }
            unread.read(buffer)
        })
    }
}

#[pyclass(module = "pentachess._native")]
pub struct PgnReaderCore {
    /// Python wants a class to be `Sync`.
    reader: Mutex<PgnReader<'static>>,
    source: Source,
}

impl PgnReaderCore {
    fn reader(&mut self) -> &mut PgnReader<'static> {
        self.reader.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl PgnReaderCore {
    #[new]
    fn new(variant: Option<&Bound<'_, PyString>>, is_live: bool) -> PyResult<Self> {
        let source = Source::default();
        let lines = if is_live { TextLines::live(source.clone()) } else { TextLines::new(source.clone()) };
        let variant = variant.map(variant_of).transpose()?;
        // Other programs name a user's variant, but do not store its definition.
        let own =
            variant.filter(|variant| !variant.is_built_in()).map(|variant| Variants::parse(&variant.definition()));
        let reader = PgnReader::new(lines, variant).with_variants(own.and_then(Result::ok).unwrap_or_default());
        // The variant of `Board()`.
        let reader = reader.preferring(Some(Variant::Gardner)).with_option_name("variant=");
        Ok(Self { reader: Mutex::new(reader), source })
    }

    /// The next game with its warnings, or no game with what is wrong with it. `read` gives the next bytes.
    fn next(&mut self, read: Py<PyAny>) -> PyResult<Option<(Option<PgnCore>, Vec<String>)>> {
        self.source.with(|lent| lent.read = Some(read));
        let record = self.reader().next();
        self.source.with(|lent| lent.read = None);
        let problem = match record {
            None => return Ok(None),
            Some(Ok(record)) => {
                let pgn = record.into_pgn();
                let warnings = pgn.warnings.iter().map(ToString::to_string).collect();
                return Ok(Some((Some(PgnCore(pgn)), warnings)));
            }
            Some(Err(ReadError::Io(error))) => match error.downcast::<PyErr>() {
                Ok(raised) => return Err(raised),
                Err(error) => error.to_string(),
            },
            Some(Err(error)) => error.to_string(),
        };
        Ok(Some((None, vec![problem])))
    }

    fn offset(&mut self) -> u64 {
        self.reader().offset()
    }

    fn restart(&mut self) {
        self.source.with(|lent| *lent = Lent::default());
        self.reader().restart();
    }
}

#[pyclass(module = "pentachess._native", frozen)]
pub struct PgnCore(pub PgnGame);

#[pymethods]
impl PgnCore {
    #[new]
    fn new(board: &BoardCore) -> PyResult<Self> {
        Ok(Self(PgnGame::new(memory::copy_of(&board.game)?)))
    }

    fn edited(&self, tags: Vec<(String, String)>, preface: String, comments: Vec<String>) -> PyResult<Self> {
        let mut pgn = self.0.clone();
        (pgn.tags, pgn.preface, pgn.comments) = (Vec::new(), preface, comments);
        for (name, value) in tags {
            if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter)) {
                return Err(refusal(format_args!("{name:?} cannot name a header; use letters, digits, - and _")));
            }
            // A dict shows only the last of a repeated tag. While that is unchanged, the others stay too.
            let given = Vec::from_iter(self.0.tags.iter().filter(|(known, _)| *known == name).cloned());
            if given.len() > 1 && given[given.len() - 1].1 == value {
                pgn.tags.extend(given);
            } else {
                pgn.set_tag(&name, value);
            }
        }
        if let Some(text) = pgn.tag("Result") {
            pgn.result = text.parse().map_err(refusal)?;
        }
        Ok(Self(pgn))
    }

    /// The tags, the result, the comment before the first move, and the comment after each.
    fn words(&self) -> (Vec<(String, String)>, String, String, Vec<String>) {
        let mut comments = self.0.comments.clone();
        comments.resize(self.0.plies(), String::new());
        (self.0.tags.clone(), self.0.result.to_string(), self.0.preface.clone(), comments)
    }

    fn board(&self) -> BoardCore {
        BoardCore::from(self.0.game.clone())
    }

    fn plies(&self) -> usize {
        self.0.plies()
    }

    fn moves(&self) -> Vec<Option<Move>> {
        self.0.replay().map(|(_, mv)| mv.map(Move::from)).collect()
    }

    fn glyphs(&self, ply: usize) -> Vec<u16> {
        self.0.glyphs(ply).iter().map(|&glyph| glyph.into()).collect()
    }

    fn variations(&self, ply: usize) -> Vec<Self> {
        self.0.variations(ply).iter().cloned().map(Self).collect()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }
}
