//! The search that decides whether the attacker mates within a number of moves.

use super::findings::Finding::{MateWithin, SafeFor};
use super::findings::{Finding, Findings, MateTt};
use super::last_move::{is_mated, mate_in_one};
use super::ordering::{DefenceOrder, MoveStack, attack_promise};
use super::symmetry::SymmetricKeys;
use crate::chess::{Color, Move, PositionOn, Rules};
use crate::engine::player::{Aborted, Progress, Request};

const NODES_BETWEEN_POLLS: u64 = 64;
/// From this many moves before the mate, it pays to look up every successor before searching any.
const LOOK_AHEAD_FROM: u8 = 3;

pub struct ProofSearch<'a> {
    request: &'a Request<'a>,
    pub findings: Findings<'a>,
    attacker: Color,
    /// The positions that the game has had so often that they draw if they come again. Repetitions within the
    /// search need no watching: a shortest mate never passes through a position twice.
    about_to_draw: Vec<u64>,
    move_stack: MoveStack,
    /// The defence that last averted a mate in one, by the square of the defender's king.
    last_escapes: [Option<Move>; 64],
    /// How many defences have been shown to lose.
    pub failed_defences: u64,
    nodes: u64,
    node_limit: u64,
    next_poll: u64,
}

impl<'a> ProofSearch<'a> {
    pub fn new(request: &'a Request<'a>, tt: &'a mut MateTt) -> Self {
        let position = request.game.position();
        let about_to_draw = request.game.keys_about_to_draw();
        // The mirror image of a repeated position is not repeated.
        let symmetric_keys = about_to_draw.is_empty().then(|| SymmetricKeys::new(position.board()));
        Self {
            request,
            findings: Findings::new(tt, position.side_to_move(), symmetric_keys),
            attacker: position.side_to_move(),
            about_to_draw,
            move_stack: MoveStack::default(),
            last_escapes: [None; 64],
            failed_defences: 0,
            nodes: 0,
            node_limit: request.limits.nodes.unwrap_or(u64::MAX),
            next_poll: 0,
        }
    }

    pub fn progress(&self) -> Progress {
        let (time, hashfull) = (self.request.control.elapsed(), self.findings.thousandths_used());
        Progress { nodes: self.nodes, time, hashfull, table_hits: 0 }
    }

    /// Runs `work` with an attacker who may only give check, and aborts it after so many `nodes`.
    pub fn with_checks_only<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let node_limit = self.node_limit;
        (self.findings.checks_only, self.node_limit) = (true, node_limit.min(self.nodes.saturating_add(nodes)));
        let result = work(self);
        (self.findings.checks_only, self.node_limit) = (false, node_limit);
        result
    }

    /// Whether the attacker, to move, mates within `moves`, which is at least 1.
    #[inline(always)]
    pub fn attack<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Finding, Aborted> {
        self.nodes += 1;
        if self.is_drawn(position) {
            return Ok(Finding::NEVER);
        }
        // Under king capture, whether a mate counts depends on the clock even at the last move.
        if position.board().has_king_capture() && position.plies_before_draw() <= 2 {
            self.findings.note_clock_draw();
        }
        if moves == 1 {
            return Ok(if mate_in_one(position, &mut self.nodes).is_some() { MateWithin(1) } else { SafeFor(1) });
        }
        self.remembering(position, moves, Self::try_attacks)
    }

    /// Whether the defender, to move, is mated within `moves` more of the attacker's.
    #[inline(always)]
    pub fn defend<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Finding, Aborted> {
        self.nodes += 1;
        if self.findings.checks_only && !position.in_check() {
            return Ok(Finding::NEVER);
        }
        if is_mated(position) {
            return Ok(MateWithin(0));
        }
        if moves == 0 {
            return Ok(SafeFor(0));
        }
        self.poll()?;
        if self.is_drawn(position) {
            return Ok(Finding::NEVER);
        }
        if moves == 1 { self.try_escapes(position) } else { self.remembering(position, moves, Self::try_defences) }
    }

    /// Answers from memory if it can, and otherwise by `search`, whose finding it keeps.
    fn remembering<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        moves: u8,
        search: impl FnOnce(&mut Self, &PositionOn<R>, u8) -> Result<Finding, Aborted>,
    ) -> Result<Finding, Aborted> {
        let slot = self.findings.slot(position);
        if let Some(finding) = self.findings.recall(slot, position, moves) {
            return Ok(finding);
        }
        let mark = self.move_stack.mark();
        let finding = search(self, position, moves);
        self.move_stack.drop_since(mark);
        finding.inspect(|&finding| self.findings.keep(slot, position, moves, finding))
    }

    fn try_attacks<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Finding, Aborted> {
        if mate_in_one(position, &mut self.nodes).is_some() {
            return Ok(MateWithin(1));
        }
        if moves < LOOK_AHEAD_FROM {
            return self.try_attacks_unsorted(position, moves);
        }
        let mark = self.move_stack.mark();
        let mut safe_for = match self.plan_attacks(position, moves) {
            SafeFor(planned) => planned,
            mate => return Ok(mate),
        };
        while let Some(attack) = self.move_stack.take_best(mark) {
            match one_move_earlier(self.defend(&position.after(attack), moves - 1)?) {
                SafeFor(held) => safe_for = safe_for.min(held),
                mate => return Ok(mate),
            }
        }
        Ok(SafeFor(safe_for))
    }

    /// Near the leaves nearly every attack fails, so their order is not worth finding.
    #[inline(never)]
    fn try_attacks_unsorted<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Finding, Aborted> {
        let mut safe_for = u8::MAX;
        for &attack in &position.safe_moves() {
            match one_move_earlier(self.defend(&position.after(attack), moves - 1)?) {
                SafeFor(held) => safe_for = safe_for.min(held),
                mate => return Ok(mate),
            }
        }
        Ok(SafeFor(safe_for))
    }

    /// Puts the attacks that need a search on the move stack, and gives the finding on the rest.
    #[inline(never)]
    fn plan_attacks<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Finding {
        let mut safe_for = u8::MAX;
        for &attack in &position.safe_moves() {
            let next = position.after(attack);
            if self.findings.checks_only && !next.in_check() {
                continue;
            }
            match self.findings.recall(self.findings.slot(&next), &next, moves - 1).map(one_move_earlier) {
                None => self.move_stack.add(attack, attack_promise(position, attack, &next)),
                Some(SafeFor(held)) => safe_for = safe_for.min(held),
                Some(mate) => return mate,
            }
        }
        SafeFor(safe_for)
    }

    /// Looks for a move that averts mate in one. The one that did so last time usually does again.
    #[inline(never)]
    fn try_escapes<R: Rules>(&mut self, position: &PositionOn<R>) -> Result<Finding, Aborted> {
        let last = self.last_escapes[position.king(!self.attacker).index()];
        if let Some(escape) = last.filter(|&escape| position.is_safe(escape))
            && let safe @ SafeFor(_) = self.attack(&position.after(escape), 1)?
        {
            return Ok(safe);
        }
        let mark = self.move_stack.mark();
        let finding = self.try_defences(position, 1);
        self.move_stack.drop_since(mark);
        finding
    }

    fn try_defences<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Finding, Aborted> {
        let mark = self.move_stack.mark();
        if let Some(safe) = self.plan_defences(position, moves) {
            return Ok(safe);
        }
        let mut longest = None;
        while let Some(defence) = self.move_stack.take_best(mark) {
            let finding = self.attack(&position.after(defence), moves)?;
            let MateWithin(distance) = finding else {
                if moves == 1 {
                    self.last_escapes[position.king(!self.attacker).index()] = Some(defence);
                }
                return Ok(finding);
            };
            longest = longest.max(Some(distance));
            self.failed_defences += 1;
        }
        // With no move to try, this is a draw: `defend` has seen to mate.
        Ok(longest.map_or(Finding::NEVER, MateWithin))
    }

    /// Puts the defences on the move stack, unless one is already known to hold.
    #[inline(never)]
    fn plan_defences<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Option<Finding> {
        let judge = DefenceOrder::new(position);
        for &defence in &position.safe_moves() {
            if moves >= LOOK_AHEAD_FROM {
                let next = position.after(defence);
                if let safe @ Some(SafeFor(_)) = self.findings.recall(self.findings.slot(&next), &next, moves) {
                    return safe;
                }
            }
            self.move_stack.add(defence, judge.promise(defence));
        }
        None
    }

    /// Whether the attacker can no longer win a position that is not mate already.
    #[inline(always)]
    fn is_drawn<R: Rules>(&mut self, position: &PositionOn<R>) -> bool {
        if position.plies_before_draw() == 0
            || position.side_to_move() != self.attacker && position.escapes_capture_by_the_clock()
        {
            self.findings.note_clock_draw();
            return true;
        }
        !position.of_color(self.attacker).has_many() && position.board().is_mated_only_in_check()
            || position.has_insufficient_material()
            || self.about_to_draw.binary_search(&position.key()).is_ok()
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            if self.nodes >= self.node_limit || self.request.must_stop(self.nodes) {
                return Err(Aborted);
            }
            self.next_poll = (self.nodes + NODES_BETWEEN_POLLS).min(self.node_limit);
        }
        Ok(())
    }
}

/// The finding on an attack, given that on the position after it.
#[inline(always)]
fn one_move_earlier(finding: Finding) -> Finding {
    match finding {
        MateWithin(moves) => MateWithin(moves + 1),
        SafeFor(moves) => SafeFor(moves.saturating_add(1)),
    }
}
