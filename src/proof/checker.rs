//! The checker: it plays each strategy against every reply.
//!
//! A strategy that must not lose may come back to a position, so each is visited once. One that must
//! win is visited again whenever it is reached with a later halfmove clock. So the rule against idle
//! moves is tested on the slowest path, and a cycle runs the clock out.

use super::record::Record;
use super::{Certificate, CertificateError};
use crate::chess::{Board, Color, Position};
use crate::tablebase::{TableValue, Tablebases};

/// The halfmove clock that a win must not reach. Rules with no such limit get one too, so that a cycle shows.
pub fn clock_limit(board: Board) -> u32 {
    board.no_progress_plies().unwrap_or(u32::MAX).min(2000)
}

/// From this position on, `side` must win, or else only not lose.
#[derive(Clone, Copy)]
pub struct Task {
    pub position: Position,
    pub side: Color,
    pub must_win: bool,
}

impl Certificate {
    /// Verifies the claim by the rules and the tables alone. Returns the certificate less any position that play
    /// cannot reach, or else the first fault that it finds.
    pub fn check(mut self, tables: &Tablebases) -> Result<Self, CertificateError> {
        if let Some(part) = self.parts.first() {
            return Err(CertificateError(format!("it rests on {part}, which only `pentachess check` can read")));
        }
        self.play_out(self.tasks(), tables, |_, _| false)?;
        Ok(self)
    }

    /// What bears out the claim.
    pub(super) fn tasks(&self) -> Vec<Task> {
        let position = *self.game.position();
        let is_drawn_already = self.game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let strategies = self.claim.strategies(position.side_to_move()).into_iter();
        let due = strategies.filter(|&(_, must_win)| must_win || !is_drawn_already);
        due.map(|(side, must_win)| Task { position, side, must_win }).collect()
    }

    /// Does the tasks, and drops the records that they do not need. `pass_on` gets those that a record leaves to a
    /// part, and says whether there is such a part.
    pub(super) fn play_out(
        &mut self,
        tasks: impl IntoIterator<Item = Task>,
        tables: &Tablebases,
        mut pass_on: impl FnMut(usize, Task) -> bool,
    ) -> Result<(), CertificateError> {
        // For each record: 1 if it was visited for a draw, and 2 more than the latest clock if for a win.
        let mut visits = vec![0_u16; self.records.len()];
        for task @ Task { position, side, must_win } in tasks {
            let mut unvisited = vec![position];
            while let Some(position) = unvisited.pop() {
                let fault = |what: &str| CertificateError(format!("{side}'s strategy {what} {}", position.fen()));
                if is_done(Task { position, ..task }, tables).map_err(fault)? {
                    continue;
                }
                if position.side_to_move() != side {
                    unvisited.extend(position.legal_moves().iter().map(|&reply| position.after(reply)));
                    continue;
                }
                let place =
                    self.find(&position).ok_or_else(|| fault("has no move, and no table settles the game, in"))?;
                let visit = if must_win { 2 + position.halfmove_clock() as u16 } else { 1 };
                let record: Record = self.records[place];
                if visit > visits[place] && !record.part().is_some_and(|part| pass_on(part, Task { position, ..task }))
                {
                    let mv = record.move_in(&position).ok_or_else(|| fault("has an illegal move in"))?;
                    unvisited.push(position.after(mv));
                }
                visits[place] = visit.max(visits[place]);
            }
        }
        let mut visits = visits.iter();
        self.records.retain(|_| visits.next() != Some(&0));
        Ok(())
    }
}

/// Whether the rules or the tables finish a task, or else why it has failed.
fn is_done(Task { position, side, must_win }: Task, tables: &Tablebases) -> Result<bool, &'static str> {
    let (board, mover, moves) = (position.board(), position.side_to_move(), position.legal_moves());
    let is_checkmate = position.in_check() && !board.has_king_capture();
    if position.king_square(mover).is_none() || moves.is_empty() && (is_checkmate || board.rules().stalemate_loses) {
        return if mover == side { Err("is mated in") } else { Ok(true) };
    }
    if moves.is_empty() || position.has_insufficient_material() {
        return if must_win { Err("only draws in") } else { Ok(true) };
    }
    if must_win && position.halfmove_clock() >= clock_limit(board) {
        return Err("has a cycle, or is too slow for the halfmove clock, at");
    }
    let (winner, plies) = match tables.probe(&position) {
        None => return Ok(mover == side && position.can_capture_king()),
        Some(TableValue::Draw) => return if must_win { Err("leads to a draw by the tables in") } else { Ok(true) },
        Some(TableValue::Win(plies)) => (mover, plies),
        Some(TableValue::Loss(plies)) => (!mover, plies),
    };
    if winner != side {
        return Err("leads to a loss by the tables in");
    }
    // A table's mate that is too long for the clock may still come in time, if the strategy shows how.
    let plies_to_end = plies + if board.has_king_capture() { 2 } else { 0 };
    Ok(!must_win || position.halfmove_clock() + plies_to_end <= clock_limit(board))
}
