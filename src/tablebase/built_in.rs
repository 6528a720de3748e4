//! The tables that are part of the program. They are stored plain, so a probe reads them in place.

use std::sync::OnceLock;

use super::Ending;
use super::catalog::{Catalog, Entries};
use super::layout::Layout;
use crate::chess::Board;

/// The entries of every table, in the order of [`endings`].
pub static ENTRIES: &[u8] = include_bytes!("built_in.bin");

/// Whether the entries are left out of the program, and come from [`SOURCE`].
pub const ARRIVE_LATE: bool = cfg!(feature = "late-tables");
pub static SOURCE: OnceLock<fn() -> Option<Vec<u8>>> = OnceLock::new();

static CATALOG: OnceLock<Catalog<Entries>> = OnceLock::new();

/// Empty for as long as late tables have not arrived.
#[inline]
pub fn catalog() -> &'static Catalog<Entries> {
    static EMPTY: Catalog<Entries> = Catalog::new();
    CATALOG.get().or_else(load).unwrap_or(&EMPTY)
}

#[cold]
fn load() -> Option<&'static Catalog<Entries>> {
    // The source may take long, so no lock is held while it is asked.
    let entries = if ARRIVE_LATE { SOURCE.get()?()?.leak() } else { ENTRIES };
    Some(CATALOG.get_or_init(|| catalog_of(entries)))
}

fn catalog_of(mut rest: &'static [u8]) -> Catalog<Entries> {
    let mut catalog = Catalog::new();
    for ending in endings() {
        let layout = Layout::new(&ending);
        let entries = rest.split_off(..layout.entry_count()).expect("built_in.bin holds every table");
        catalog.insert(layout, entries.into());
    }
    catalog
}

pub const fn max_men(board: Board) -> u32 {
    match board.classic() {
        Some(_) if board.is_five() => 4,
        Some(_) => 3,
        None => 0,
    }
}

pub fn endings() -> impl Iterator<Item = Ending> {
    Board::CLASSIC.into_iter().flat_map(|board| Ending::up_to(board, max_men(board)))
}
