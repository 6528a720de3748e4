//! The growing strategy of a side that must not lose: its positions, their moves, and which still need one.
//!
//! Nothing here is final until no position is open. A move is taken back when a position that it
//! leads to proves more dangerous than was thought, so no conclusion depends on a path.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::leaf::Leaves;
use crate::chess::{AnyBoard, Board, Color, Move, PieceKind, Position, PositionOn, Rules, SCRAMBLER};
use crate::proof::record::Record;

/// How far the guide's value falls short of safety, in centipawns.
pub type Danger = u16;
pub const LOST: Danger = 0xfff;
/// A move is taken back if a reply proves so much more dangerous than was thought, and a quarter more.
const SURPRISE: Danger = 30;
const SURVEYS_TO_A_DOUBLING: usize = 32;

pub struct GraphNode {
    pub record: Record,
    pub danger: Danger,
    /// While it is open, the danger that is feared.
    alarm: Danger,
    /// How often its move was taken back.
    pub failures: u8,
    men: u8,
    is_open: bool,
    is_queued: bool,
    /// Whether the strategy can reach it, as far as is known.
    pub is_live: bool,
    /// The node that adopted it, one of those that lead here. The others learn of a danger at the next survey.
    parent: u32,
    /// The positions after its move and each reply, but for the leaves, as a part of `edges`.
    children: Range<u32>,
}

/// What to do in an open position.
pub struct Decision {
    mv: Option<Move>,
    danger: Danger,
    children: Vec<Position>,
}

impl Decision {
    pub const LOST: Self = Self { mv: None, danger: LOST, children: Vec::new() };

    pub fn is_lost(&self) -> bool {
        self.danger == LOST
    }

    pub fn to_play<R: Rules>(position: &PositionOn<R>, mv: Move, danger: Danger, leaves: &Leaves) -> Self {
        Self::reaching(&position.after(mv), position.side_to_move(), leaves).map_or(Self::LOST, |children| Self {
            mv: Some(mv),
            danger,
            children,
        })
    }

    /// The positions in which `side` next has to move, but for leaves. `None` if a leaf is lost.
    fn reaching<R: Rules>(position: &PositionOn<R>, side: Color, leaves: &Leaves) -> Option<Vec<Position>> {
        let mut children = vec![*position];
        if position.side_to_move() != side && leaves.is_safe(position, side).is_none() {
            children = position.safe_moves().iter().map(|&reply| position.after(reply)).collect();
        }
        let mut is_lost = false;
        children.retain(|child| leaves.is_safe(child, side).inspect(|is_safe| is_lost |= !is_safe).is_none());
        (!is_lost).then(|| children.into_iter().map(|child| *child).collect())
    }
}

pub struct Graph {
    board: Board,
    /// The first stands before the root, and has no position of its own.
    vertices: Vec<GraphNode>,
    numbers: FxHashMap<u64, u32>,
    edges: Vec<u32>,
    /// How many positions have each formation of the side's own men.
    formations: FxHashMap<u64, u32>,
    /// The most dangerous come first, so that little is built on a move that will be taken back.
    open: BinaryHeap<(Danger, u8, Reverse<u32>)>,
    live: usize,
    decided_since_survey: usize,
}

impl Graph {
    /// With its edges, the room that growing vectors leave free, and the copies that make a file.
    pub const BYTES_PER_POSITION: usize = 240;

    pub fn new(root: &Position, side: Color, leaves: &Leaves) -> Self {
        // Moves are made here as in a search, which needs both kings safe. Without that, the checker needs no help.
        let children =
            root.has_safe_kings().then(|| Decision::reaching(&root.on::<AnyBoard>(), side, leaves)).flatten();
        let first = children.map_or(Decision::LOST, |children| Decision { mv: None, danger: 0, children });
        let (vertices, numbers, edges, formations, open, live, decided_since_survey) = Default::default();
        let mut graph =
            Self { board: root.board(), vertices, numbers, edges, formations, open, live, decided_since_survey };
        graph.push(root, 0);
        graph.restore(0, first);
        graph.survey();
        graph
    }

    fn push(&mut self, position: &Position, danger: Danger) -> u32 {
        let (record, men) = (Record::of(position), position.occupied().len() as u8);
        let (is_queued, is_live, failures, parent, children) = Default::default();
        self.vertices.push(GraphNode {
            record,
            danger,
            alarm: danger,
            failures,
            men,
            is_open: true,
            is_queued,
            is_live,
            parent,
            children,
        });
        self.vertices.len() as u32 - 1
    }

    /// Adds an open position, unless it is there.
    pub fn number_of(&mut self, position: &Position, danger: Danger) -> u32 {
        self.numbers.get(&position.key()).copied().unwrap_or_else(|| {
            let number = self.push(position, danger);
            *self.formations.entry(formation(position, position.side_to_move())).or_default() += 1;
            self.numbers.insert(position.key(), number);
            number
        })
    }

    pub fn find(&self, position: &Position) -> Option<&GraphNode> {
        self.numbers.get(&position.key()).map(|&number| self.node(number))
    }

    /// For a position that the side's move has led to.
    pub fn uses_of_formation(&self, position: &Position) -> u32 {
        self.formations.get(&formation(position, !position.side_to_move())).copied().unwrap_or(0)
    }

    pub fn node(&self, number: u32) -> &GraphNode {
        &self.vertices[number as usize]
    }

    pub fn position(&self, number: u32) -> Position {
        self.node(number).record.position(self.board).expect("it was made from a position")
    }

    /// The moves of the side that lead from the root to a node, as far as `most`.
    pub fn moves_from_root(&self, number: u32, most: usize) -> usize {
        let ancestors = std::iter::successors(Some(number), |&number| Some(self.node(number).parent));
        ancestors.skip(1).take(most).take_while(|&number| number != 0).count()
    }

    fn children(&self, number: u32) -> &[u32] {
        let Range { start, end } = self.node(number).children;
        &self.edges[start as usize..end as usize]
    }

    pub fn len(&self) -> usize {
        self.vertices.len() - 1
    }

    pub fn live(&self) -> usize {
        self.live
    }

    pub fn open(&self) -> usize {
        self.open.len()
    }

    pub fn danger(&self) -> Danger {
        self.children(0).iter().map(|&child| self.node(child).danger).fold(self.node(0).danger, Danger::max)
    }

    pub fn is_lost(&self) -> bool {
        self.danger() == LOST
    }

    /// Exact after a survey, and whenever no open position could be taken.
    pub fn is_closed(&self) -> bool {
        self.open.is_empty() && self.danger() < LOST
    }

    /// The decided positions, each with its danger as its note.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.vertices[1..].iter().filter(|node| !node.is_open).map(|node| node.record.with_note(node.danger))
    }

    /// Enters a decision, which takes effect at the next survey.
    pub fn restore(&mut self, number: u32, Decision { mv, danger, children }: Decision) {
        let start = self.edges.len() as u32;
        for position in &children {
            let child = self.number_of(position, danger);
            self.edges.push(child);
        }
        let node = &mut self.vertices[number as usize];
        (node.record, node.danger) = (node.record.with_move(self.board, mv), danger);
        (node.is_open, node.is_queued, node.children) = (false, false, start..self.edges.len() as u32);
    }

    pub fn decide(&mut self, number: u32, decision: Decision) {
        self.restore(number, decision);
        self.reopen_if_surprised(self.node(number).parent);
        if self.node(number).is_live {
            self.adopt_below(number);
        }
        self.decided_since_survey += 1;
    }

    /// Takes all that a live position leads to into the strategy, the nearest first.
    fn adopt_below(&mut self, number: u32) {
        let mut reached = VecDeque::from([number]);
        while let Some(parent) = reached.pop_front() {
            self.reopen_if_surprised(parent);
            for edge in self.node(parent).children.clone() {
                let child = self.edges[edge as usize];
                let node = &mut self.vertices[child as usize];
                if !node.is_live {
                    (node.is_live, node.parent) = (true, parent);
                    self.live += 1;
                    self.enqueue(child);
                    reached.push_back(child);
                }
            }
        }
    }

    /// Drops all that was adopted through a position's move. Otherwise the lost lines below a move that was taken back,
    /// being the most dangerous, would get all the work until the next survey, which restores what others reach.
    fn disown_below(&mut self, number: u32) {
        let mut dropped = vec![number];
        while let Some(parent) = dropped.pop() {
            for edge in self.node(parent).children.clone() {
                let child = self.edges[edge as usize];
                let node = &mut self.vertices[child as usize];
                if node.is_live && node.parent == parent {
                    node.is_live = false;
                    self.live -= 1;
                    dropped.push(child);
                }
            }
        }
    }

    fn enqueue(&mut self, number: u32) {
        let node = &mut self.vertices[number as usize];
        if node.is_open && !std::mem::replace(&mut node.is_queued, true) {
            self.open.push((node.alarm, node.men, Reverse(number)));
        }
    }

    fn reopen_if_surprised(&mut self, number: u32) {
        let worst = self.children(number).iter().map(|&child| self.node(child).danger).max().unwrap_or(0);
        let node = self.node(number);
        let is_surprised = worst > node.danger + SURPRISE + node.danger / 4 || worst == LOST;
        if number != 0 && node.is_live && !node.is_open && is_surprised {
            self.disown_below(number);
            let node = &mut self.vertices[number as usize];
            (node.is_open, node.alarm, node.children) = (true, worst, 0..0);
            node.failures = node.failures.saturating_add(1);
            self.enqueue(number);
        }
    }

    /// Leaves a position open, as one whose move was taken back.
    pub fn take_back(&mut self, number: u32) {
        self.vertices[number as usize].failures += 1;
    }

    /// Takes in how dangerous another run has found an open position. It takes effect at the next survey.
    pub fn warn(&mut self, position: &Position, danger: Danger) {
        let number = self.number_of(position, danger);
        let node = &mut self.vertices[number as usize];
        if node.is_open {
            node.danger = danger.max(node.danger);
        }
    }

    /// The open positions that the last survey reached.
    pub fn frontier(&self) -> impl Iterator<Item = u32> {
        self.open.iter().map(|&(.., Reverse(number))| number)
    }

    /// Up to `count` open positions. With none, the strategy is closed or the root is lost.
    pub fn take_open(&mut self, count: usize) -> Vec<u32> {
        if self.decided_since_survey > self.live / SURVEYS_TO_A_DOUBLING {
            self.survey();
        }
        let taken = self.pop_open(count);
        if !taken.is_empty() {
            return taken;
        }
        self.survey();
        self.pop_open(count)
    }

    fn pop_open(&mut self, count: usize) -> Vec<u32> {
        let mut taken = Vec::new();
        while taken.len() < count
            && self.danger() < LOST
            && let Some((.., Reverse(number))) = self.open.pop()
        {
            let node = &mut self.vertices[number as usize];
            node.is_queued = node.is_live;
            taken.extend(node.is_live.then_some(number));
        }
        taken
    }

    /// Finds what the strategy can reach, and which of that is open.
    pub fn survey(&mut self) {
        self.vertices.iter_mut().for_each(|node| (node.is_live, node.is_queued) = (false, false));
        self.open.clear();
        (self.live, self.decided_since_survey) = (0, 0);
        self.vertices[0].is_live = true;
        self.adopt_below(0);
    }
}

/// A hash of where one side's men stand.
fn formation(position: &Position, side: Color) -> u64 {
    let sets = PieceKind::ALL.map(|kind| position.pieces(side, kind).0);
    sets.into_iter().fold(0, |hash: u64, set| (hash.rotate_left(23) ^ set).wrapping_mul(SCRAMBLER))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Variant};
    use crate::proof::solver::Library;
    use crate::tablebase::Tablebases;

    #[test]
    fn nothing_below_a_move_that_was_taken_back_gets_more_work() {
        let leaves = Leaves { tables: Tablebases::built_in(), library: Library::default() };
        let mut graph = Graph::new(Game::new(Variant::Gardner).position(), Color::White, &leaves);
        let mut decide_next = |danger| {
            let number = graph.pop_open(1)[0];
            let position = graph.position(number).on::<AnyBoard>();
            graph.decide(number, Decision::to_play(&position, position.safe_moves()[0], danger, &leaves));
            number
        };
        let root = decide_next(0);
        decide_next(2000);
        assert_eq!((graph.pop_open(100), graph.live()), (vec![root], 1));
    }
}
