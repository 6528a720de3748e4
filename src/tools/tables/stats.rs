//! Counting an ending's wins, draws and losses.

use super::Workers;
use super::arrangement::Arrangements;
use crate::chess::{Color, Position, with_best_instructions};
use crate::tablebase::layout::Layout;
use crate::tablebase::{Ending, TableError, TableValue, Tablebases};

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
    workers.map(endings, |ending| {
        let (layout, entries) = (Layout::new(ending), tables.load(ending)?);
        let arrangements = Arrangements::new(&layout);
        let mut sides = Color::ALL.map(|side| count(&layout, &entries, &arrangements, side)).to_vec();
        sides.dedup_by(|a, b| a.material == b.material || !ending.serves_both_colors());
        Ok(sides)
    })
}

fn count(layout: &Layout, entries: &[u8], arrangements: &Arrangements, side: Color) -> Stats {
    // For each byte: how many positions have it, and the first entry that does.
    let mut tally = [(0, usize::MAX); 256];
    for (men, &images) in arrangements.list.iter().zip(&arrangements.images) {
        with_best_instructions(
            #[inline(always)]
            || {
                men.for_each_entry(
                    side,
                    (layout, false),
                    #[inline(always)]
                    |_, index| {
                        let (positions, first) = &mut tally[usize::from(entries[index])];
                        (*positions, *first) = (*positions + u64::from(images), index.min(*first));
                    },
                );
            },
        );
    }
    let mut stats = Stats { material: layout.ending.name_for(side), ..Stats::default() };
    for (byte, (positions, first)) in (0..=u8::MAX).zip(tally).filter(|(_, (positions, _))| *positions > 0) {
        match TableValue::from_byte(byte) {
            TableValue::Draw => stats.drawn += positions,
            TableValue::Loss(_) => stats.lost += positions,
            TableValue::Win(plies) => {
                stats.won += positions;
                let position = |placement| layout.position(&placement, side == Color::Black);
                stats.longest_mate = layout.legal_placement(first).map(|men| (plies.div_ceil(2), position(men)));
            }
        }
    }
    stats
}
