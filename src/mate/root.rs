//! Asks for ever longer mates until one is found, and reports the answer.

use super::search::{Aborted, Search};
use super::table::{MAX_DISTANCE, Table, Verdict};
use crate::chess::{Move, PositionOn, Rules};
use crate::player::{Choice, Line, Report, Request, Score};

/// A search that has visited fewer nodes is over too soon to need word of its progress.
const NODES_BEFORE_PROGRESS: u64 = 1_000_000;

pub struct Root<'a, R> {
    request: &'a Request<'a>,
    report: &'a mut dyn FnMut(Report),
    search: Search<'a>,
    position: PositionOn<R>,
    /// The root moves that may yet mate.
    open: Vec<Move>,
    /// The mates found, shortest first.
    mates: Vec<Line>,
    /// Every mate of up to so many moves has been looked for.
    searched: u8,
}

impl<'a, R: Rules> Root<'a, R> {
    pub fn new(request: &'a Request<'a>, table: &'a mut Table, report: &'a mut dyn FnMut(Report)) -> Self {
        Self {
            request,
            report,
            search: Search::new::<R>(request, table),
            position: request.game.position().on(),
            open: request.root_moves().to_vec(),
            mates: Vec::new(),
            searched: 0,
        }
    }

    pub fn prove(mut self) -> Option<Choice> {
        let limits = self.request.limits;
        let asked = limits.mate.unwrap_or(u32::MAX).min(MAX_DISTANCE.into());
        let within_depth = limits.depth.map_or(asked, |plies| plies.div_ceil(2).max(1).min(asked));
        let cut_short = self.deepen(within_depth as u8).is_err() || within_depth < asked;
        if self.mates.is_empty() {
            (self.report)(Report::Note(if cut_short {
                format!("mate search cut short: no mate in {}, but mate in {asked} is not ruled out", self.searched)
            } else {
                format!("there is no mate in {asked}")
            }));
        }
        self.mates.first().map(Line::choice)
    }

    fn deepen(&mut self, longest: u8) -> Result<(), Aborted> {
        let mut next_progress = NODES_BEFORE_PROGRESS;
        for moves in 1..=longest {
            self.find_mates_in(moves)?;
            self.searched = moves;
            if self.has_enough() {
                break;
            }
            let nodes = self.search.progress().nodes;
            if self.mates.is_empty() && moves < longest && nodes >= next_progress {
                (self.report)(Report::Note(format!("searched to mate in {moves}, {nodes} nodes")));
                next_progress = nodes + nodes / 2;
            }
        }
        Ok(())
    }

    fn has_enough(&self) -> bool {
        self.mates.len() >= self.request.multi_pv
    }

    fn find_mates_in(&mut self, moves: u8) -> Result<(), Aborted> {
        for first in self.open.clone() {
            if !self.has_enough() && self.search.defend(&self.position.after(first), moves - 1)?.is_mate() {
                self.open.retain(|&other| other != first);
                let mut line = vec![first];
                let followed = self.follow(&mut line, moves - 1);
                self.announce(line, moves);
                followed?;
            }
        }
        Ok(())
    }

    /// Adds best play to a line of one move, after which mate takes exactly `moves` more.
    fn follow(&mut self, line: &mut Vec<Move>, moves: u8) -> Result<(), Aborted> {
        let mut position = self.position.after(line[0]);
        for left in (0..moves).rev() {
            let holds_longest = |search: &mut Search, next: &_| Ok(left == 0 || !search.attack(next, left)?.is_mate());
            line.push(self.play_first(&mut position, holds_longest)?);
            line.push(self.play_first(&mut position, |search, next| Ok(search.defend(next, left)?.is_mate()))?);
        }
        Ok(())
    }

    /// Plays the first move that leads to a position that `fits`.
    fn play_first(
        &mut self,
        position: &mut PositionOn<R>,
        fits: impl Fn(&mut Search, &PositionOn<R>) -> Result<bool, Aborted>,
    ) -> Result<Move, Aborted> {
        for legal in position.legal_moves() {
            let next = position.after(legal);
            if fits(&mut self.search, &next)? {
                *position = next;
                return Ok(legal);
            }
        }
        Err(Aborted)
    }

    fn announce(&mut self, moves: Vec<Move>, distance: u8) {
        let depth = 2 * u32::from(distance) - 1;
        let line = Line {
            rank: self.mates.len() + 1,
            depth,
            selective_depth: depth,
            score: Score::Mate(distance.into()),
            moves,
            progress: self.search.progress(),
        };
        (self.report)(Report::Line(line.clone()));
        self.mates.push(line);
    }
}
