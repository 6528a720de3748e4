//! A set of tables, and finding a position's entry among them.

use super::layout::Layout;
use super::{Ending, TableValue};
use crate::chess::PieceKind::King;
use crate::chess::{Board, Piece, Position};

/// A table's entries in memory, a byte each.
pub type Entries = std::borrow::Cow<'static, [u8]>;

pub struct Table<Store> {
    pub layout: Layout,
    pub store: Store,
}

/// Leads from the men of a position to their table.
struct Signpost {
    signature: u64,
    table: usize,
    swap_colors: bool,
}

/// Tables whose entries are kept in a `Store` each.
pub struct Catalog<Store> {
    tables: Vec<Table<Store>>,
    /// In order of signature.
    signposts: Vec<Signpost>,
}

impl<Store> Catalog<Store> {
    pub const fn new() -> Self {
        Self { tables: Vec::new(), signposts: Vec::new() }
    }

    pub fn insert(&mut self, layout: Layout, store: Store) {
        for swap_colors in [false, layout.ending.serves_both_colors()] {
            let seen = |piece: Piece| if swap_colors { Piece::new(!piece.color(), piece.kind()) } else { piece };
            let signature = signature(layout.ending.board(), layout.ending.others().map(seen));
            if let Err(place) = self.search(signature) {
                self.signposts.insert(place, Signpost { signature, table: self.tables.len(), swap_colors });
            }
        }
        self.tables.push(Table { layout, store });
    }

    pub fn tables(&self) -> &[Table<Store>] {
        &self.tables
    }

    pub fn table(&self, ending: &Ending) -> Option<&Table<Store>> {
        self.table_of(ending.board(), ending.others()).map(|(table, _)| table)
    }

    /// The table of two kings and `others`, and whether it holds them with the colours swapped.
    pub fn table_of(&self, board: Board, others: impl Iterator<Item = Piece>) -> Option<(&Table<Store>, bool)> {
        let Signpost { table, swap_colors, .. } = self.signposts[self.search(signature(board, others)).ok()?];
        Some((&self.tables[table], swap_colors))
    }

    /// The table and the index that hold a position of at most nine men.
    #[inline]
    pub fn locate(&self, position: &Position) -> Option<(&Table<Store>, usize)> {
        self.find(position).map(|(table, index)| (&self.tables[table], index))
    }

    /// The numbers of a position's table and of its entry.
    #[inline]
    pub fn find(&self, position: &Position) -> Option<(usize, usize)> {
        let others = position.occupied() ^ position.of_kind(King);
        let signature = signature(position.board(), others.into_iter().filter_map(|square| position.piece_on(square)));
        let Signpost { table, swap_colors, .. } = self.signposts[self.search(signature).ok()?];
        let layout = &self.tables[table].layout;
        Some((table, layout.entry(&layout.placement_of(position, swap_colors))))
    }

    #[inline]
    fn search(&self, signature: u64) -> Result<usize, usize> {
        self.signposts.binary_search_by_key(&signature, |signpost| signpost.signature)
    }
}

impl Catalog<Entries> {
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<TableValue> {
        self.locate(position).map(|(table, index)| TableValue::from_byte(table.store[index]))
    }
}

/// Which classic board it is, above three bits for the count of each piece. No catalog holds two other boards.
#[inline]
fn signature(board: Board, others: impl Iterator<Item = Piece>) -> u64 {
    others.fold((board.classic().unwrap_or(Board::CLASSIC.len()) as u64) << (3 * Piece::COUNT), |sum, piece| {
        sum + (1 << (3 * piece.index()))
    })
}
