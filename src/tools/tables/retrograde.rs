//! Solving one ending backwards from its mates.
//!
//! A first pass counts each position's quiet moves and looks up its captures and promotions. Then
//! positions are decided in order of distance to mate, and each tells those one move before it:
//! a move to a lost position wins, and a position whose last open move has failed is lost.

use crate::chess::PieceKind::{King, Pawn};
use crate::chess::{Bitboard, MoveList, Piece, Rules, Square, attacks, with_rules};
use crate::engine::tablebase::catalog::{Catalog, Entries};
use crate::engine::tablebase::layout::{EntryIndex, Layout, Placement};
use crate::engine::tablebase::{TableError, TableValue};

/// The entries of an ending whose every successor is in `successors`.
pub fn solve(layout: &Layout, successors: &Catalog<Entries>) -> Result<Vec<u8>, TableError> {
    let mut solver = Solver { layout, nodes: vec![Retrograde::default(); layout.entry_count()], agenda: Vec::new() };
    with_rules!(layout.ending.board(), R => {
        for (entry, placement) in layout.legal_entries() {
            solver.survey::<R>(entry, &placement, successors);
        }
        solver.work_through_agenda::<R>()?;
    });
    Ok(solver.into_entries())
}

#[derive(Clone, Copy, Default)]
struct Retrograde {
    is_legal: bool,
    /// The entry's byte: a draw until it is decided.
    value: u8,
    /// The moves not yet known to lose, or 0 once the result is known. Each counts the position's
    /// [weight](Entry::weight) and is struck off by that of its successor: symmetry changes how often
    /// a move is seen from its two ends by exactly that ratio.
    open_moves: u8,
    /// The plies that the best capture or promotion holds out, if all of them lose.
    resistance: u8,
}

struct Solver<'a> {
    layout: &'a Layout,
    nodes: Vec<Retrograde>,
    /// For each distance in plies, the entries that mate or are mated in at most so many.
    agenda: Vec<Vec<u32>>,
}

impl Solver<'_> {
    fn survey<R: Rules>(&mut self, entry: EntryIndex, placement: &Placement, successors: &Catalog<Entries>) {
        let position = self.layout.position(placement, false).on::<R>();
        let mut exits = MoveList::new();
        position.generate::<true, false>(position.threats(), &mut exits);
        let quiet_moves = position.legal_move_count() as u8 - exits.len() as u8;
        let value_of = |&exit| successors.probe(&position.after(exit)).expect("successors are solved first");
        let is_stalemate = quiet_moves == 0 && !position.in_check();
        let without_exits = if is_stalemate { TableValue::Draw } else { TableValue::Loss(0) };
        let best_exit = exits.iter().map(value_of).map(TableValue::before_move).max().unwrap_or(without_exits);

        let mut node = Retrograde { is_legal: true, open_moves: quiet_moves * entry.weight, ..Retrograde::default() };
        match best_exit {
            TableValue::Loss(plies) if quiet_moves == 0 => self.schedule(entry.index, plies),
            TableValue::Loss(plies) => node.resistance = plies.try_into().unwrap_or(u8::MAX),
            // An exit that does not lose is a move that stays open for ever.
            TableValue::Draw => node.open_moves += 1,
            TableValue::Win(plies) => {
                node.open_moves += 1;
                self.schedule(entry.index, plies);
            }
        }
        self.nodes[entry.index] = node;
    }

    fn schedule(&mut self, index: usize, plies: u32) {
        if self.agenda.len() <= plies as usize {
            self.agenda.resize_with(plies as usize + 1, Vec::new);
        }
        self.agenda[plies as usize].push(index as u32);
    }

    fn work_through_agenda<R: Rules>(&mut self) -> Result<(), TableError> {
        let mut plies = 0;
        while let Some(due) = self.agenda.get_mut(plies as usize).map(std::mem::take) {
            let byte = TableValue::mate_in(plies).to_byte();
            for index in due {
                let node = &mut self.nodes[index as usize];
                if node.value == 0 {
                    node.value = byte.ok_or_else(|| TableError::MateTooLong(self.layout.ending.clone()))?;
                    node.open_moves = 0;
                    self.tell_predecessors::<R>(index as usize, plies);
                }
            }
            plies += 1;
        }
        Ok(())
    }

    fn tell_predecessors<R: Rules>(&mut self, index: usize, plies: u32) {
        let layout = self.layout;
        let placement = layout.placement(index);
        let weight = layout.entry(&placement).weight;
        let occupied = layout.occupied(&placement);
        let mover = !placement.side_to_move;
        let beside_other_king = attacks::king::<R>(placement.squares[placement.side_to_move.index()]);
        for (place, &piece) in layout.men.iter().enumerate().filter(|(_, piece)| piece.color() == mover) {
            let barred = if piece.kind() == King { beside_other_king } else { Bitboard::EMPTY };
            let mut before = Placement { side_to_move: mover, ..placement };
            for origin in origins::<R>(piece, placement.squares[place], occupied) & !barred {
                before.squares[place] = origin;
                self.tell(layout.entry(&before).index, plies, weight);
            }
        }
    }

    /// Tells an entry that it has a move to a position of `weight` that is decided in `plies`.
    #[inline]
    fn tell(&mut self, index: usize, plies: u32, weight: u8) {
        let node = &mut self.nodes[index];
        // Illegal positions have no open moves either.
        if node.open_moves == 0 {
            return;
        }
        if plies.is_multiple_of(2) {
            node.open_moves = 0;
            self.schedule(index, plies + 1);
        } else {
            node.open_moves -= weight;
            if node.open_moves == 0 {
                let resistance = node.resistance.into();
                self.schedule(index, (plies + 1).max(resistance));
            }
        }
    }

    /// An entry without a position repeats the one before it, which compresses best.
    fn into_entries(self) -> Vec<u8> {
        let mut value = 0;
        let entry = |node: &Retrograde| {
            if node.is_legal {
                value = node.value;
            }
            value
        };
        self.nodes.iter().map(entry).collect()
    }
}

/// The squares from which a man can have come to `square` without capturing or promoting.
#[inline]
fn origins<R: Rules>(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    if piece.kind() != Pawn {
        return attacks::of_piece::<R>(piece, square, occupied) & !occupied;
    }
    let step_back = |from| attacks::forward(!piece.color(), from) & !occupied & !R::END_RANKS;
    let single = step_back(square.bit());
    let may_have_leapt = R::DOUBLE_STEP && square.rank() == R::BOARD.relative_rank(piece.color(), 3);
    if may_have_leapt { single | step_back(single) } else { single }
}
