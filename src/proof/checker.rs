//! The checker: it plays each strategy against every reply.
//!
//! A strategy that must not lose may come back to a position, so each is visited once. One that must
//! win is visited again whenever it is reached with a later halfmove clock. So the fifty-move rule is
//! tested on the slowest path, and a cycle runs the clock out.

use super::{Certificate, CertificateError};
use crate::chess::{Color, FIFTY_MOVE_PLIES, Position};
use crate::tablebase::{TableValue, Tablebases};

impl Certificate {
    /// Verifies the claim by the rules and the tables alone. Returns the certificate less any position that play
    /// cannot reach, or else the first fault that it finds.
    pub fn check(mut self, tables: &Tablebases) -> Result<Self, CertificateError> {
        let mut latest_clocks = vec![None; self.records.len()];
        for side in Color::ALL.into_iter().filter(|&side| self.winner() != Some(!side)) {
            let must_win = self.winner().is_some();
            Strategy { certificate: &self, tables, side, must_win }.play_out(&mut latest_clocks)?;
        }
        let mut latest_clocks = latest_clocks.iter();
        self.records.retain(|_| latest_clocks.next().is_some_and(Option::is_some));
        Ok(self)
    }
}

struct Strategy<'a> {
    certificate: &'a Certificate,
    tables: &'a Tablebases,
    side: Color,
    /// Otherwise it must only not lose.
    must_win: bool,
}

impl Strategy<'_> {
    fn play_out(&self, latest_clocks: &mut [Option<u8>]) -> Result<(), CertificateError> {
        let root = *self.certificate.game.position();
        let is_drawn_already = self.certificate.game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let mut unvisited = if is_drawn_already && !self.must_win { vec![] } else { vec![root] };
        while let Some(position) = unvisited.pop() {
            let fault = |what: &str| CertificateError(format!("{}'s strategy {what} {}", self.side, position.fen()));
            let moves = position.legal_moves();
            if moves.is_empty() && position.in_check() {
                if position.side_to_move() == self.side {
                    return Err(fault("is mated in"));
                }
            } else if moves.is_empty() || position.has_insufficient_material() {
                if self.must_win {
                    return Err(fault("only draws in"));
                }
            } else if self.must_win && position.halfmove_clock() >= FIFTY_MOVE_PLIES {
                return Err(fault("has a cycle, or is too slow for the fifty-move rule, at"));
            } else if self.is_left_to_tables(&position).map_err(fault)? {
                continue;
            } else if position.side_to_move() != self.side {
                unvisited.extend(moves.iter().map(|&reply| position.after(reply)));
            } else {
                let missing = || fault("has no move, and no table settles the game, in");
                let place = self.certificate.find(&position).ok_or_else(missing)?;
                let clock = Some(if self.must_win { position.halfmove_clock() as u8 } else { 0 });
                if clock > latest_clocks[place] {
                    latest_clocks[place] = clock;
                    let mv = self.certificate.records[place].move_in(&position);
                    unvisited.push(position.after(mv.ok_or_else(|| fault("has an illegal move in"))?));
                }
            }
        }
        Ok(())
    }

    /// A table's mate that is too long for the clock may still come in time, if the strategy shows how.
    fn is_left_to_tables(&self, position: &Position) -> Result<bool, &'static str> {
        let (winner, plies) = match self.tables.probe(position) {
            None => return Ok(false),
            Some(TableValue::Draw) if self.must_win => return Err("leads to a draw by the tables in"),
            Some(TableValue::Draw) => return Ok(true),
            Some(TableValue::Win(plies)) => (position.side_to_move(), plies),
            Some(TableValue::Loss(plies)) => (!position.side_to_move(), plies),
        };
        if winner != self.side {
            return Err("leads to a loss by the tables in");
        }
        Ok(!self.must_win || position.halfmove_clock() + plies <= FIFTY_MOVE_PLIES)
    }
}
