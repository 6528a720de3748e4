//! Counting an ending's wins, draws and losses.

use super::Workers;
use crate::chess::{Color, Position};
use crate::engine::tablebase::layout::Layout;
use crate::engine::tablebase::{Ending, TableError, TableValue, Tablebases};

/// The legal positions of some men with White to move. Mirror images count apart, like men do not.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// White's men, then Black's.
    pub material: String,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// White's longest mate in moves, and a position that has it.
    pub longest_mate: Option<(u32, Position)>,
}

/// For each ending, the counts with White as the larger army, then with White as the smaller.
pub fn count_results(tables: &Tablebases, endings: &[Ending], workers: Workers) -> Vec<Result<Vec<Stats>, TableError>> {
    workers.map(endings, |ending| Ok(count(&Layout::new(ending), &tables.load(ending)?)))
}

fn count(layout: &Layout, entries: &[u8]) -> Vec<Stats> {
    let mut sides =
        Color::ALL.map(|side| Stats { material: layout.ending.name_for(side), ..Stats::default() }).to_vec();
    for (entry, placement) in layout.legal_entries() {
        let stats = &mut sides[placement.side_to_move.index()];
        let images = layout.images(entry);
        match TableValue::from_byte(entries[entry.index]) {
            TableValue::Draw => stats.drawn += images,
            TableValue::Loss(_) => stats.lost += images,
            TableValue::Win(plies) => {
                stats.won += images;
                let moves = plies.div_ceil(2);
                if stats.longest_mate.as_ref().is_none_or(|(longest, _)| moves > *longest) {
                    let position = layout.position(&placement, placement.side_to_move == Color::Black);
                    stats.longest_mate = Some((moves, position));
                }
            }
        }
    }
    sides.dedup_by(|a, b| a.material == b.material);
    sides
}
