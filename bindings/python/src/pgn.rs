//! Games in PGN, as values that do not change.

use pentachess::{Color, GameResult, PgnGame};
use pyo3::prelude::*;

use crate::arguments::{self, refusal};
use crate::board::BoardCore;

#[pyclass(module = "pentachess._native", frozen)]
pub struct PgnCore(pub PgnGame);

/// For each game, the game or what is wrong with it. The bytes are UTF-8, or what a byte order mark names.
#[pyfunction]
pub fn parse_pgn(py: Python<'_>, bytes: &[u8], variant: Option<&str>) -> PyResult<Vec<(Option<PgnCore>, String)>> {
    let (text, mut games) = (encoding_rs::UTF_8.decode(bytes).0, Vec::new());
    for read in PgnGame::parse_all(&text, variant.map(arguments::variant).transpose()?) {
        games.push(read.map_or_else(|error| (None, error.to_string()), |pgn| (Some(PgnCore(pgn)), String::new())));
        py.check_signals()?;
    }
    Ok(games)
}

#[pymethods]
impl PgnCore {
    #[new]
    fn new(board: &BoardCore) -> Self {
        Self(PgnGame::new(board.game.clone()))
    }

    fn edited(&self, tags: Vec<(String, String)>, preface: String, comments: Vec<String>) -> PyResult<Self> {
        let mut pgn = self.0.clone();
        (pgn.tags, pgn.preface, pgn.comments) = (Vec::new(), preface, comments);
        for (name, value) in tags {
            if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter)) {
                return Err(refusal(format_args!("{name:?} cannot name a header; use letters, digits, - and _")));
            }
            pgn.set_tag(&name, value);
        }
        if let Some(text) = pgn.tag("Result") {
            let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
            let result = results.into_iter().chain([GameResult::Unknown]).find(|result| result.to_string() == text);
            pgn.result =
                result.ok_or_else(|| refusal(format_args!("{text:?} is no result: 1-0, 0-1, 1/2-1/2 or *")))?;
        }
        Ok(Self(pgn))
    }

    /// The tags, the result, the comment before the first move, and the comment after each.
    fn words(&self) -> (Vec<(String, String)>, String, String, Vec<String>) {
        let mut comments = self.0.comments.clone();
        comments.resize(self.0.game.moves().len(), String::new());
        (self.0.tags.clone(), self.0.result.to_string(), self.0.preface.clone(), comments)
    }

    fn board(&self) -> BoardCore {
        BoardCore { game: self.0.game.clone() }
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
