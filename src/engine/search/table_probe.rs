//! The endgame tables inside the search.

use crate::chess::{Board, Move, Position};
use crate::engine::eval::{Depth, Value, value};
use crate::tablebase::{TableValue, Tablebases};

/// Reading a file costs as much as a small search, so only deeper nodes do it.
const MIN_DEPTH_FOR_FILES: Depth = 3;
/// Past the first few, a search earns each probe of a file with so many nodes. That keeps nine tenths of its speed.
/// Probes are counted, not the cache's misses, so that a search can be repeated.
const NODES_PER_FILE_PROBE: u64 = 600;
const FREE_FILE_PROBES: u64 = 32;
/// A shallower node may use only its share of what is earned, which leaves the rest for the deeper ones.
const DEPTH_FOR_ALL_PROBES: Depth = 12;

/// The tables, with the most men that they cover on the board being searched.
#[derive(Clone, Copy)]
pub struct TableProber<'a> {
    tables: Option<&'a Tablebases>,
    men_in_memory: u32,
    men_in_files: u32,
    nodes_per_file_probe: u64,
    file_probes: u64,
}

impl<'a> TableProber<'a> {
    pub fn new(tables: Option<&'a Tablebases>, board: Board) -> Self {
        let men_in_files = tables.map_or(0, |tables| tables.max_men(board));
        Self {
            tables,
            men_in_memory: Tablebases::built_in().max_men(board).min(men_in_files),
            men_in_files,
            nodes_per_file_probe: NODES_PER_FILE_PROBE,
            file_probes: 0,
        }
    }

    /// For a cache that holds all five-man tables and much else, so that far more nodes can afford to probe.
    pub fn with_large_cache(self) -> Self {
        Self { men_in_memory: self.men_in_files.min(5), nodes_per_file_probe: 0, ..self }
    }

    /// The move that the tables rate highest, if they cover the position.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        self.tables.filter(|tables| tables.probe(position).is_some())?.best_move(position)
    }

    /// The exact value, unless the fifty-move rule might come before the mate.
    #[inline(always)]
    pub fn probe(&mut self, position: &Position, depth: Depth, ply: usize, nodes: u64) -> Option<Value> {
        let max_men = if depth >= MIN_DEPTH_FOR_FILES { self.men_in_files } else { self.men_in_memory };
        if position.occupied().len() <= max_men { self.read(position, depth, ply, nodes) } else { None }
    }

    #[inline(never)]
    fn read(&mut self, position: &Position, depth: Depth, ply: usize, nodes: u64) -> Option<Value> {
        if position.occupied().len() > self.men_in_memory {
            let earned = nodes * depth.min(DEPTH_FOR_ALL_PROBES) as u64 / DEPTH_FOR_ALL_PROBES as u64;
            if self.file_probes.saturating_sub(FREE_FILE_PROBES) * self.nodes_per_file_probe > earned {
                return None;
            }
            self.file_probes += 1;
        }
        let found = self.tables?.probe(position).filter(|found| found.is_safe_in(position))?;
        Some(match found {
            TableValue::Win(plies) => value::mate_at(ply + plies as usize),
            TableValue::Draw => value::DRAW,
            TableValue::Loss(plies) => value::mated_at(ply + plies as usize),
        })
    }
}
