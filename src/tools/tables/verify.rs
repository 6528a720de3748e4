//! Checking tables by playing forwards, with none of the generator's reasoning.
//!
//! Distances fall by one along every best move, so values that agree with all their successors
//! can only be the true ones.

use super::Workers;
use crate::chess::{Rules, with_rules};
use crate::engine::tablebase::catalog::{Catalog, Entries};
use crate::engine::tablebase::layout::Layout;
use crate::engine::tablebase::{Ending, TableError, TableValue, Tablebases};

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
        let name = tables.file(ending).map_or_else(
            || format!("the built-in {} table {ending}", ending.board()),
            |file| file.path().display().to_string(),
        );
        let layout = Layout::new(ending);
        let mut catalog = tables.load_successors(ending)?;
        catalog.insert(layout.clone(), entries);
        with_rules!(ending.board(), R => check_entries::<R>(&name, &layout, &catalog))
    };
    workers.map(endings, check).into_iter().filter_map(Result::err).collect()
}

fn check_entries<R: Rules>(name: &str, layout: &Layout, catalog: &Catalog<Entries>) -> Result<(), TableError> {
    let value_of = |position: &_| catalog.probe(position).expect("the ending and its successors are loaded");
    for (_, placement) in layout.legal_entries() {
        let position = layout.position(&placement, false).on::<R>();
        let best = position.legal_moves().iter().map(|&mv| value_of(&position.after(mv)).before_move()).max();
        let derived = best.unwrap_or(if position.in_check() { TableValue::Loss(0) } else { TableValue::Draw });
        let stored = value_of(&position);
        if stored != derived {
            return Err(TableError::Wrong { table: name.to_owned(), fen: position.fen(), stored, derived });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::FiveByFive;

    #[test]
    fn any_single_wrong_entry_is_found() {
        let (tables, ending) = (Tablebases::built_in(), "KPK".parse().unwrap());
        let layout = Layout::new(&ending);
        for (entry, _) in layout.legal_entries().step_by(211) {
            let mut entries = tables.load(&ending).unwrap();
            entries.to_mut()[entry.index] += 2;
            let mut catalog = tables.load_successors(&ending).unwrap();
            catalog.insert(layout.clone(), entries);
            assert!(matches!(check_entries::<FiveByFive>("KPK", &layout, &catalog), Err(TableError::Wrong { .. })));
        }
    }
}
