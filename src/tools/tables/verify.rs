//! Checking that each entry of a table follows from the positions after its moves.
//!
//! Every entry is checked with the generator's own moves, a grid at a time. The rules that games are
//! played by are a hundred times slower, so they check an even sample, and with it those moves.

use super::{Workers, iteration};
use crate::chess::{AnyBoard, Position};
use crate::tablebase::catalog::{Catalog, Entries};
use crate::tablebase::layout::Layout;
use crate::tablebase::{Ending, TableError, TableValue, Tablebases};

/// At least so many entries of a table, or all, are in the sample.
const SAMPLE_ENTRIES: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    /// Only that files are as they were written.
    Checksums,
    /// Also that each entry follows from the positions after its moves.
    Successors,
}

/// The first fault in each of `endings` that has one.
pub fn verify(
    tables: &Tablebases,
    endings: &[Ending],
    thoroughness: Thoroughness,
    workers: Workers,
) -> Vec<TableError> {
    let check = |ending: &Ending| {
        let entries = tables.load(ending)?;
        if thoroughness == Thoroughness::Checksums {
            return Ok(());
        }
        let name = tables.path(ending).map_or_else(
            || format!("the built-in {} table {ending}", ending.board()),
            |path| path.display().to_string(),
        );
        let layout = Layout::new(ending);
        let mut catalog = tables.load_successors(ending)?;
        catalog.insert(layout.clone(), entries);
        check_entries(&name, &layout, &catalog)
    };
    workers.map(endings, check).into_iter().filter_map(Result::err).collect()
}

fn check_entries(name: &str, layout: &Layout, catalog: &Catalog<Entries>) -> Result<(), TableError> {
    let fault = iteration::find_disagreement(layout, catalog).or_else(|| check_sample(layout, catalog));
    let Some((index, derived)) = fault else { return Ok(()) };
    let position = layout.position(&layout.legal_placement(index).expect("only legal entries are checked"), false);
    let stored = catalog.probe(&position).expect("the ending is loaded");
    Err(TableError::Wrong { table: name.to_owned(), fen: position.fen(), stored, derived })
}

fn check_sample(layout: &Layout, catalog: &Catalog<Entries>) -> Option<(usize, TableValue)> {
    let value_of = |position: &Position| {
        TableValue::with_en_passant(position, |entry| catalog.probe(entry)).expect("its successors are loaded too")
    };
    let stride = (layout.entry_count() / SAMPLE_ENTRIES).max(1);
    // A fixed step could keep one man on one square.
    let mut random = fastrand::Rng::with_seed(stride as u64);
    (0..layout.entry_count() / stride).map(|part| part * stride + random.usize(..stride)).find_map(|index| {
        let position = layout.position(&layout.legal_placement(index)?, false).on::<AnyBoard>();
        let best = position.safe_moves().iter().map(|&mv| value_of(&position.after(mv)).before_move()).max();
        let derived = best.unwrap_or_else(|| TableValue::of(position.outcome_without_moves()));
        (derived != value_of(&position)).then_some((index, derived))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_check_finds_a_single_wrong_entry() {
        let (tables, ending) = (Tablebases::built_in(), Ending::on_five("KPK"));
        let layout = Layout::new(&ending);
        for index in (0..layout.entry_count()).filter(|&index| layout.legal_placement(index).is_some()).step_by(211) {
            let mut entries = tables.load(&ending).unwrap();
            entries.to_mut()[index] += 2;
            let mut catalog = tables.load_successors(&ending).unwrap();
            catalog.insert(layout.clone(), entries);
            assert!(check_sample(&layout, &catalog).is_some());
            assert!(iteration::find_disagreement(&layout, &catalog).is_some());
            assert!(matches!(check_entries("KPK", &layout, &catalog), Err(TableError::Wrong { .. })));
        }
    }
}
