//! The mate prover: an exhaustive search that finds the shortest mate, or shows that there is none.
//!
//! The side to move at the root is the *attacker*, the other the *defender*. Distances are counted
//! in the attacker's moves.

mod last_move;
mod line;
mod memory;
mod ordering;
mod root;
mod search;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use crate::chess::with_rules;
use crate::player::{Choice, Report, Request};
use root::Root;
use table::Table;

/// Answers `go mate N`.
#[derive(Default)]
pub struct MateProver {
    /// Allocated by the first proof, as most games ask for none.
    table: Option<Table>,
}

impl MateProver {
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds and reports the shortest mate within `request.limits.mate` moves. Where it finds none, a
    /// note says whether there is none or a limit came first. No limit hides a mate in one.
    pub fn prove(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let table = self.table.get_or_insert_with(Table::new);
        with_rules!(request.game.position().board(), R => Root::<R>::new(request, table, report).prove())
    }
}
