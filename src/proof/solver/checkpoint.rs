//! The solver's work as bytes, from which another process can go on.

use std::cell::Cell;

use super::graph::{Decision, Graph};
use super::leaf::Position5;
use super::{Solver, SolverError};
use crate::proof::record::{self, Record, Unreadable};

const MAGIC: &[u8; 8] = b"PENTASLV";

impl Solver {
    /// All that it has found, for [`resume`](Self::resume).
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = || Solver::new(&Game::new(Variant::Gardner), &Tablebases::built_in(), 1, 64);
    /// let (mut first, mut second) = (start()?, start()?);
    /// first.run(Some(std::time::Duration::from_millis(50)), |_| {})?;
    /// second.resume(&first.checkpoint())?;
    /// assert_eq!(second.progress(), first.progress());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn checkpoint(&self) -> Vec<u8> {
        let records: Vec<Record> = self.wins.records().chain(self.holds.iter().flat_map(Graph::records)).collect();
        let heading = format!("{} {} {}", self.wins.len(), self.tables.endings().len(), self.game.position().fen());
        record::encode(MAGIC, &heading, &records)
    }

    /// Takes in a checkpoint of the same position, which was made with no more tables than this solver has.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), SolverError> {
        let refusal = |fault: Unreadable| SolverError(format!("the checkpoint {fault}"));
        // A position stands at most once among the wins and once in a draw, so only one can follow itself.
        let has_repeated = Cell::new(false);
        let may_follow =
            |last, next: Record| next.position().is_some() && (last != next || !has_repeated.replace(true));
        let (heading, records) = record::decode(MAGIC, checkpoint, may_follow).map_err(refusal)?;
        let read = || {
            let (won, rest) = heading.split_once(' ')?;
            let (tables, fen) = rest.split_once(' ')?;
            let root = self.game.variant().parse_fen(fen).ok()?;
            Some((records.split_at_checked(won.parse().ok()?)?, tables.parse::<usize>().ok()?, root))
        };
        let ((won, held), tables, root) = read().ok_or_else(|| refusal(Unreadable::Damaged))?;
        if Record::of(&root) != Record::of(self.game.position()) {
            return Err(SolverError(format!("the checkpoint is for another position, {}", root.fen())));
        }
        let at_hand = self.tables.endings().len();
        if tables > at_hand {
            return Err(SolverError(format!("the checkpoint was made with {tables} tables, and there are {at_hand}")));
        }
        let position_of = |record: &Record| record.position().ok_or_else(|| refusal(Unreadable::Damaged));
        for record in won {
            self.wins.insert(&position_of(record)?, *record);
        }
        for record in held {
            let position: Position5 = position_of(record)?.on();
            let decide = |mv| Decision::to_play(&position, mv, record.note(), &self.tables);
            let graph = &mut self.holds[position.side_to_move().index()];
            let number = graph.number_of(&position, 0);
            graph.restore(number, record.move_in(&position).map_or(Decision::LOST, decide));
        }
        self.holds.iter_mut().for_each(Graph::survey);
        Ok(())
    }
}
