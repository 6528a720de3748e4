//! The endgame tables inside the search.

use crate::chess::{Move, Position, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::tablebase::{TableValue, Tablebases};

/// Reading a file costs as much as a small search, so only deeper nodes do it.
const MIN_DEPTH_FOR_FILES: Depth = 3;
/// Six-man tables are fifty times as large, so few of their probes find a block in the cache.
const MIN_DEPTH_FOR_SIX_MEN: Depth = 7;

/// The tables, with the most men that they cover on the board being searched.
#[derive(Clone, Copy)]
pub struct Endgames<'a> {
    tables: Option<&'a Tablebases>,
    men_in_memory: u32,
    men_in_files: u32,
    min_depth_for_six_men: Depth,
}

impl<'a> Endgames<'a> {
    pub fn new<R: Rules>(tables: Option<&'a Tablebases>) -> Self {
        let men_in_files = tables.map_or(0, |tables| tables.max_men(R::BOARD));
        Self {
            tables,
            men_in_memory: Tablebases::built_in().max_men(R::BOARD).min(men_in_files),
            men_in_files,
            min_depth_for_six_men: MIN_DEPTH_FOR_SIX_MEN,
        }
    }

    /// For a cache that holds all five-man tables and much else, so that far more nodes can afford to probe.
    pub fn with_large_cache(self) -> Self {
        Self { men_in_memory: self.men_in_files.min(5), min_depth_for_six_men: MIN_DEPTH_FOR_FILES, ..self }
    }

    /// The move that the tables rate highest, if they cover the position.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        let tables = self.tables.filter(|tables| tables.probe(position).is_some())?;
        let value_after = |mv: &Move| tables.probe(&position.after(*mv)).map(TableValue::before_move);
        position.legal_moves().into_iter().max_by_key(value_after)
    }

    /// The exact value, unless the fifty-move rule might come before the mate.
    #[inline(always)]
    pub fn probe(&self, position: &Position, depth: Depth, ply: usize) -> Option<Value> {
        let max_men = if depth >= MIN_DEPTH_FOR_FILES { self.men_in_files } else { self.men_in_memory };
        if position.occupied().len() <= max_men { self.read(position, depth, ply) } else { None }
    }

    #[inline(never)]
    fn read(&self, position: &Position, depth: Depth, ply: usize) -> Option<Value> {
        if position.occupied().len() == 6 && depth < self.min_depth_for_six_men {
            return None;
        }
        let found = self.tables?.probe(position).filter(|found| found.is_safe_at(position.halfmove_clock()))?;
        Some(match found {
            TableValue::Win(plies) => value::mate_at(ply + plies as usize),
            TableValue::Draw => value::DRAW,
            TableValue::Loss(plies) => value::mated_at(ply + plies as usize),
        })
    }
}
