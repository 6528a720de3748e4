//! The tables that are part of the program. They are stored plain, so a probe reads them in place.

use std::sync::LazyLock;

use super::catalog::{Catalog, Entries};
use super::layout::Layout;
use super::{Ending, TableError, retrograde};
use crate::chess::Board;

/// The entries of every table, in the order of [`endings`].
static ENTRIES: &[u8] = include_bytes!("built_in.bin");

pub static BUILT_IN: LazyLock<Catalog<Entries>> = LazyLock::new(|| {
    let mut catalog = Catalog::new();
    let mut rest = ENTRIES;
    for ending in endings() {
        let layout = Layout::new(&ending);
        let entries = rest.split_off(..layout.entry_count()).expect("built_in.bin holds every table");
        catalog.insert(layout, entries.into());
    }
    catalog
});

pub const fn max_men(board: Board) -> u32 {
    match board {
        Board::Five => 4,
        Board::Six | Board::Eight => 3,
    }
}

fn endings() -> impl Iterator<Item = Ending> {
    Board::ALL.into_iter().flat_map(|board| Ending::up_to(board, max_men(board)))
}

/// Computes the contents of `built_in.bin` from the rules alone.
pub fn generate_built_in() -> Result<Vec<u8>, TableError> {
    let mut catalog = Catalog::new();
    for ending in endings() {
        let layout = Layout::new(&ending);
        let entries = retrograde::solve(&layout, &catalog)?;
        catalog.insert(layout, entries.into());
    }
    Ok(catalog.tables().iter().flat_map(|table| table.store.iter().copied()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_tables_are_what_the_generator_makes() {
        assert!(generate_built_in().unwrap() == ENTRIES, "remake built_in.bin as docs/tables.md says");
        assert!(ENTRIES.len() < 3 << 20);
    }
}
