//! The tables that the program embeds, made afresh.

use super::iteration;
use crate::tablebase::TableError;
use crate::tablebase::built_in::endings;
use crate::tablebase::catalog::Catalog;
use crate::tablebase::layout::Layout;

/// Computes the contents of `built_in.bin` from the rules alone.
pub fn generate_built_in() -> Result<Vec<u8>, TableError> {
    let mut catalog = Catalog::new();
    for ending in endings() {
        let layout = Layout::new(&ending);
        let entries = iteration::solve(&layout, &catalog)?;
        catalog.insert(layout, entries.into());
    }
    Ok(catalog.tables().iter().flat_map(|table| table.store.iter().copied()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tablebase::built_in::ENTRIES;

    #[test]
    fn the_embedded_tables_are_what_the_generator_makes() {
        assert!(generate_built_in().unwrap() == ENTRIES, "remake built_in.bin as docs/internals/tables.md says");
        assert!(ENTRIES.len() < 3 << 20);
    }
}
