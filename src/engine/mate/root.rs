//! Asks for ever longer mates until one is found, and reports the answer.

use std::cmp::Reverse;

use super::findings::MateTt;
use super::ordering::attack_promise;
use super::search::ProofSearch;
use crate::chess::{Move, MoveList, PositionOn, Rules};
use crate::engine::player::{Aborted, Bound, Choice, Line, Report, Request, Score};

/// A search of fewer nodes is over too soon to need word of its progress, or a first guess.
const LONG_SEARCH_NODES: u64 = 200_000;
/// The search for a mate by checks alone gets one node for every so many of the whole.
const NODES_PER_CHECKING_NODE: u64 = 8;

/// A root move that may yet mate.
#[derive(Clone, Copy)]
struct RootAttack {
    attack: Move,
    /// How many defences have lost in its searches: the more, the nearer it has come to mating.
    failed_defences: u64,
}

pub struct Root<'a, R> {
    request: &'a Request<'a>,
    report: &'a mut dyn FnMut(Report),
    search: ProofSearch<'a>,
    position: PositionOn<R>,
    candidates: Vec<RootAttack>,
    /// The mates whose length is exact, shortest first.
    mates: Vec<Line>,
    /// A mate by checks alone, which need not be the shortest.
    checking_mate: Option<Line>,
    /// Every mate of up to so many moves has been looked for.
    searched: u8,
}

impl<'a, R: Rules> Root<'a, R> {
    pub fn new(request: &'a Request<'a>, tt: &'a mut MateTt, report: &'a mut dyn FnMut(Report)) -> Self {
        let position = request.game.position().on();
        let mut attacks = request.root_moves();
        attacks.sort_by_cached_key(|&attack| Reverse(attack_promise(&position, attack, &position.after(attack))));
        Self {
            request,
            report,
            search: ProofSearch::new(request, tt),
            position,
            candidates: attacks.into_iter().map(|attack| RootAttack { attack, failed_defences: 0 }).collect(),
            mates: Vec::new(),
            checking_mate: None,
            searched: 0,
        }
    }

    pub fn prove(mut self) -> Option<Choice> {
        let (limits, asked) = (self.request.limits, self.asked());
        let within_depth = limits.depth.map_or(asked, |plies| plies.div_ceil(2).max(1).min(asked.into()) as u8);
        let finished = self.deepen(within_depth).is_ok() && within_depth == asked;
        if !self.has_enough() {
            self.note(if finished { self.nothing_more() } else { self.cut_short() });
        }
        self.mates.first().or(self.checking_mate.as_ref()).map(Line::choice)
    }

    pub fn all_mates(mut self) -> Option<Vec<Line>> {
        self.deepen(self.asked()).ok().map(|()| self.mates)
    }

    /// The longest mate to look for, as a search counts it.
    fn asked(&self) -> u8 {
        let before_limit = self.position.plies_before_limit().map_or(u32::MAX, |plies| plies.div_ceil(2));
        let moves = self.request.limits.mate.unwrap_or(u32::MAX).min(before_limit);
        moves.saturating_sub(self.moves_after_mate()).try_into().unwrap_or(u8::MAX)
    }

    /// A user counts the capture of the king too.
    fn moves_after_mate(&self) -> u32 {
        self.position.board().plies_after_mate() / 2
    }

    fn nothing_more(&self) -> String {
        let asked = self.request.limits.mate.unwrap_or(u32::MAX).min(u8::MAX.into());
        let other = if self.mates.is_empty() { "" } else { " other" };
        let is_restricted = self.request.root_moves().len() < self.position.safe_moves().len();
        format!("there is no{other} mate in {asked}{}", if is_restricted { " by the moves given" } else { "" })
    }

    fn cut_short(&self) -> String {
        let doubt = match self.checking_mate {
            Some(_) if self.mates.is_empty() => "; the mate shown may not be the shortest",
            _ => "",
        };
        format!(
            "the mate search was cut short, complete as far as mate in {}{doubt}",
            u32::from(self.searched) + self.moves_after_mate()
        )
    }

    fn deepen(&mut self, longest: u8) -> Result<(), Aborted> {
        let mut next_progress = LONG_SEARCH_NODES;
        for moves in 1..=longest {
            self.find_mates_in(moves)?;
            self.searched = moves;
            if self.has_enough() {
                break;
            }
            let nodes = self.search.progress().nodes;
            if self.mates.is_empty() && moves < longest && nodes >= next_progress {
                self.note(format!(
                    "ruled out mate in {} after {nodes} nodes",
                    u32::from(moves) + self.moves_after_mate()
                ));
                self.look_for_checking_mate(longest, nodes / NODES_PER_CHECKING_NODE);
                next_progress = nodes + nodes / 2;
            }
        }
        Ok(())
    }

    fn has_enough(&self) -> bool {
        self.mates.len() >= self.request.multi_pv
    }

    /// Reports the candidates that mate in `moves`, none of which mates sooner.
    fn find_mates_in(&mut self, moves: u8) -> Result<(), Aborted> {
        self.candidates.sort_by_key(|candidate| Reverse(candidate.failed_defences));
        for mut candidate in std::mem::take(&mut self.candidates) {
            if self.has_enough() {
                break;
            }
            let failed_before = self.search.failed_defences;
            if self.search.defend(&self.position.after(candidate.attack), moves - 1)?.is_mate() {
                let line = best_play(&mut self.search, &self.position, candidate.attack, moves);
                let line = self.announce(line, moves, moves);
                self.mates.push(line);
            } else {
                candidate.failed_defences += self.search.failed_defences - failed_before;
                self.candidates.push(candidate);
            }
        }
        Ok(())
    }

    /// Checks leave so few replies that this sees mates which the full search would need years to reach.
    fn look_for_checking_mate(&mut self, longest: u8, nodes: u64) {
        if self.checking_mate.is_some() {
            return;
        }
        let lengths = self.searched + 1..=longest;
        let found = self.search.with_checks_only(nodes, |search| {
            for moves in lengths {
                for &RootAttack { attack, .. } in &self.candidates {
                    if search.defend(&self.position.after(attack), moves - 1).ok()?.is_mate() {
                        return Some((attack, moves));
                    }
                }
            }
            None
        });
        if let Some((attack, moves)) = found {
            let line =
                self.search.with_checks_only(u64::MAX, |search| best_play(search, &self.position, attack, moves));
            self.checking_mate = Some(self.announce(line, moves, self.searched));
            self.note(format!(
                "found a mate in {} by checks; looking for a shorter one",
                u32::from(moves) + self.moves_after_mate()
            ));
        }
    }

    /// Reports a mate in `distance`, found with every move tried as far as mate in `searched`.
    fn announce(&mut self, moves: Vec<Move>, distance: u8, searched: u8) -> Line {
        let plies = |moves: u8| 2 * u32::from(moves) - 1;
        let line = Line::new(plies(searched), Score::Mate(distance.into()), moves, self.search.progress());
        let bound = if distance - 1 <= searched { Bound::Exact } else { Bound::Lower };
        let line = Line { rank: self.mates.len() + 1, selective_depth: plies(distance), bound, ..line };
        (self.report)(Report::Line(line.clone()));
        line
    }

    fn note(&mut self, text: String) {
        (self.report)(Report::Note(text));
    }
}

/// The line of a mate in exactly `moves` that starts with `first`. It ends early if a limit is reached.
pub fn best_play<R: Rules>(search: &mut ProofSearch, root: &PositionOn<R>, first: Move, moves: u8) -> Vec<Move> {
    let (mut line, mut position) = (vec![first], root.after(first));
    for left in (1..moves).rev() {
        for choose in [longest_defence, quickest_attack] {
            let Ok(Some(next)) = choose(search, &position, left) else { return line };
            line.push(next);
            position = position.after(next);
        }
    }
    line
}

/// The move by which the defender, mated in exactly `moves`, holds out that long.
fn longest_defence<R: Rules>(search: &mut ProofSearch, at: &PositionOn<R>, moves: u8) -> Result<Option<Move>, Aborted> {
    let mut defences = at.safe_moves();
    defences.sort_by_cached_key(|&defence| {
        let known = search.findings.bounds(&at.after(defence));
        Reverse((known.mate_within, known.safe_for))
    });
    first_that(&defences, |defence| Ok(moves == 1 || !search.attack(&at.after(defence), moves - 1)?.is_mate()))
}

/// A move that mates in `moves`.
fn quickest_attack<R: Rules>(search: &mut ProofSearch, at: &PositionOn<R>, moves: u8) -> Result<Option<Move>, Aborted> {
    let mut attacks = at.safe_moves();
    attacks.sort_by_cached_key(|&attack| !(1..moves).contains(&search.findings.bounds(&at.after(attack)).mate_within));
    first_that(&attacks, |attack| Ok(search.defend(&at.after(attack), moves - 1)?.is_mate()))
}

fn first_that(moves: &MoveList, mut fits: impl FnMut(Move) -> Result<bool, Aborted>) -> Result<Option<Move>, Aborted> {
    for &candidate in moves {
        if fits(candidate)? {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}
