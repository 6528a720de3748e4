//! The solver's work as bytes, from which another process can go on.

use std::cell::Cell;

use serde_json::json;

use super::graph::{Danger, Decision, Graph, LOST};
use super::{Solver, SolverError};
use crate::chess::{AnyBoard, Game, Variant};
use crate::proof::file::{self, Heading, Packed, Unreadable};
use crate::proof::record::Record;

const MAGIC: &[u8; 8] = b"PENTASLV";

/// What a checkpoint says of itself.
pub struct Checkpoint {
    pub game: Game,
    /// How many of the records, from the first, belong to a win.
    won: usize,
    /// How many tables were at hand.
    tables: usize,
    /// That of the side to move.
    pub(super) danger: Danger,
}

impl Checkpoint {
    /// It needs only the start of the file.
    pub fn read(bytes: &[u8]) -> Result<(Self, Packed<'_>), SolverError> {
        let (heading, packed) = file::decode(MAGIC, bytes)?;
        let read = || match &heading {
            Heading::Words(words) => {
                let (won, rest) = words.split_once(' ')?;
                let (tables, fen) = rest.split_once(' ')?;
                let game = Game::from_fen(Variant::Gardner, fen).ok()?;
                Some(Self { game, won: won.parse().ok()?, tables: tables.parse().ok()?, danger: 0 })
            }
            Heading::Fields(fields) => {
                let number = |name| usize::try_from(fields[name].as_u64()?).ok();
                let danger = number("danger")?.min(LOST.into()) as Danger;
                Some(Self { game: file::game_in(fields)?, won: number("won")?, tables: number("tables")?, danger })
            }
        };
        Ok((read().ok_or(Unreadable::Damaged)?, packed))
    }
}

impl From<Unreadable> for SolverError {
    fn from(fault: Unreadable) -> Self {
        Self(format!("the checkpoint {fault}"))
    }
}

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
        let danger = self.holds[self.game.position().side_to_move().index()].danger();
        let fields = json!({ "won": self.wins.len(), "tables": self.table_count(), "danger": danger });
        file::encode(MAGIC, &Heading::about(&self.game, fields), &records)
    }

    fn table_count(&self) -> usize {
        self.leaves.tables.endings(self.game.variant().board()).len()
    }

    /// Takes in a checkpoint of the same position, which was made with no more tables than this solver has.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), SolverError> {
        let (board, (Checkpoint { game, won, tables, .. }, packed)) =
            (self.game.variant().board(), Checkpoint::read(checkpoint)?);
        if game.variant().board() != board {
            return Err(SolverError(format!("the checkpoint is for other rules, those of {}", game.variant())));
        }
        if Record::of(game.position()) != Record::of(self.game.position()) {
            return Err(SolverError(format!("the checkpoint is for another position, {}", game.position().fen())));
        }
        let at_hand = self.table_count();
        if tables > at_hand {
            return Err(SolverError(format!("the checkpoint was made with {tables} tables, and there are {at_hand}")));
        }
        // A position stands at most once among the wins and once in a draw, so only one can follow itself.
        let has_repeated = Cell::new(false);
        let records = packed
            .unpack(|last, next| next.position(board).is_some() && (last != next || !has_repeated.replace(true)))?;
        let (won, held) = records.split_at_checked(won).ok_or(Unreadable::Damaged)?;
        for record in won {
            self.wins.insert(&record.position(board).ok_or(Unreadable::Damaged)?, *record);
        }
        for record in held {
            let position = record.position(board).ok_or(Unreadable::Damaged)?.on::<AnyBoard>();
            let graph = &mut self.holds[position.side_to_move().index()];
            let number = graph.number_of(&position, 0);
            match record.move_in(&position).map(|mv| Decision::to_play(&position, mv, record.note(), &self.leaves)) {
                // A table or a certificate that has come since shows that the move loses, but another may not.
                Some(decision) if decision.is_lost() => graph.take_back(number),
                decision => graph.restore(number, decision.unwrap_or(Decision::LOST)),
            }
        }
        self.holds.iter_mut().for_each(Graph::survey);
        Ok(())
    }
}
