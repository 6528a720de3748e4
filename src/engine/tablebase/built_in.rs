//! The tables that are part of the program. They are stored plain, so a probe reads them in place.

use std::sync::LazyLock;

use super::Ending;
use super::catalog::{Catalog, Entries};
use super::layout::Layout;
use crate::chess::Board;

/// The entries of every table, in the order of [`endings`].
pub static ENTRIES: &[u8] = include_bytes!("built_in.bin");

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

pub fn endings() -> impl Iterator<Item = Ending> {
    Board::ALL.into_iter().flat_map(|board| Ending::up_to(board, max_men(board)))
}
