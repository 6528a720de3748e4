//! Many independent searches on all cores, as labels for training.

use std::io;
use std::sync::Arc;

use crate::chess::{Game, Move, Variant};
use crate::engine::Engine;
use crate::engine::Setting;
use crate::engine::classics::Style;
use crate::engine::host::{Host, Pool, SystemHost};
use crate::engine::player::{Bound, Limits, Line, Report, Score, Wdl};

/// Short searches are handed out in batches of about so many nodes, so that the threads seldom meet.
const BATCH_NODES: u64 = 32_000;

/// What one search says of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// None if there is no legal move.
    pub best: Option<Move>,
    /// The best line's score.
    pub score: Score,
    /// The chances that it stands for.
    pub wdl: Wdl,
    /// Wins less losses, from -1 to 1.
    pub value: f32,
    /// Whether the value is certain, because it comes from the endgame tables or from the end of the game.
    pub is_exact: bool,
    /// The nodes that were searched.
    pub nodes: u64,
}

impl Label {
    /// What this label of the position after `mv` says of the move, for the side that makes it.
    fn before(self, mv: Move) -> Self {
        let (score, wdl) = (self.score.before_move(), self.wdl.for_opponent());
        Self { best: Some(mv), score, wdl, value: 0.0 - self.value, ..self }
    }

    /// The label of a position, from those of all its moves.
    fn best_of(moves: &[Self]) -> Option<Self> {
        let best =
            moves.iter().max_by(|one, other| one.value.total_cmp(&other.value).then(one.score.cmp(&other.score)))?;
        let is_exact = moves.iter().all(|label| label.is_exact) || best.is_exact && best.value == 1.0;
        Some(Self { is_exact, nodes: moves.iter().map(|label| label.nodes).sum(), ..*best })
    }
}

impl Engine {
    /// Searches `game` as if it were the first, so that the label depends on nothing else.
    pub fn label(&mut self, game: Game, limits: &Limits) -> Label {
        self.new_game();
        self.set_game(game);
        let mut last = None;
        let result = self.search(limits, |report| {
            if let Report::Line(Line { rank: 1, score, bound, wdl, progress, .. }) = report {
                // A bound from an unfinished iteration is no estimate.
                let estimate = last.filter(|_| bound == Bound::Upper).map_or((score, wdl), |(estimate, _)| estimate);
                last = Some((estimate, progress.nodes));
            }
        });
        let ((score, wdl), nodes) = last.expect("every search reports a line");
        let (settings, game) = (self.settings(), self.game());
        let is_in_tables = settings.style == Style::Best
            && settings.tables_in_play().is_some_and(|tables| tables.probe(game.position()).is_some());
        let is_settled = matches!(score, Score::Mate(_) | Score::Centipawns(0));
        let is_over = game.outcome().is_some();
        let (score, wdl) = if is_over && result.is_some() { (Score::Centipawns(0), Wdl::DRAW) } else { (score, wdl) };
        let value = (f32::from(wdl.wins) - f32::from(wdl.losses)) / 1000.0;
        let is_exact = is_over || is_in_tables && is_settled;
        Label { best: result.map(|result| result.best), score, wdl, value, is_exact, nodes }
    }
}

/// An engine for each of several threads. Limited by nodes or depth, its labels do not depend on how many.
///
/// ```
/// # use pentachess::*;
/// let mut labeller = Labeller::new(2, &[Setting::Hash(1)])?;
/// let games = Variant::ALL.into_iter().map(Game::new);
/// let mut labels = Vec::new();
/// labeller.label(games, &Limits::default().nodes(1000), |label| Ok::<(), std::io::Error>(labels.push(label)))?;
/// assert_eq!(labels.len(), 4);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Labeller {
    pool: Pool,
    engines: Vec<Engine>,
}

impl Labeller {
    /// Starts the threads, at most 1,024. Each engine is as from [`Engine::for_variant`], with `settings`.
    pub fn new(threads: usize, settings: &[Setting]) -> io::Result<Self> {
        Self::with_host(threads, settings, Arc::new(SystemHost))
    }

    /// The same, with a host that can interrupt the searches.
    pub fn with_host(threads: usize, settings: &[Setting], host: Arc<dyn Host>) -> io::Result<Self> {
        let pool = Pool::start(threads).map_err(io::Error::other)?;
        let engines = (0..pool.threads()).map(|_| Engine::with_host(Variant::default(), Arc::clone(&host))).collect();
        let mut labeller = Self { pool, engines };
        settings.iter().try_for_each(|setting| labeller.set(setting))?;
        Ok(labeller)
    }

    /// Changes a setting of every engine.
    pub fn set(&mut self, setting: &Setting) -> io::Result<()> {
        let set = |engine: &mut Engine| engine.set(setting.clone());
        self.engines.iter_mut().try_for_each(set).map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))
    }

    /// Labels the last position of each game, and delivers the labels in order on this thread. A delivery
    /// that fails ends the work, once the searches under way have ended.
    pub fn label<E>(
        &mut self,
        games: impl Iterator<Item = Game> + Send,
        limits: &Limits,
        mut deliver: impl FnMut(Label) -> Result<(), E>,
    ) -> Result<(), E> {
        self.label_tagged(games.map(|game| (game, ())), limits, |label, ()| deliver(label))
    }

    /// The same, but each legal move gets a search of its own, with all of `limits`. A position's label is then
    /// that of its best move. It comes with the label of every move, which has the move as `best` and is for the side
    /// that makes it. A game that is over has none of those.
    pub fn label_moves<E>(
        &mut self,
        games: impl Iterator<Item = Game> + Send,
        limits: &Limits,
        mut deliver: impl FnMut(Label, Vec<Label>) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each search is tagged with the move that led to it, and with whether it is the position's last.
        let searches = games.flat_map(|game| {
            let moves = if game.outcome().is_some() { Vec::new() } else { game.position().legal_moves().to_vec() };
            (0..moves.len().max(1)).map(move |index| {
                let (mut next, mv) = (game.clone(), moves.get(index).copied());
                mv.inspect(|&mv| next.play_unchecked(mv));
                (next, (mv, index + 1 >= moves.len()))
            })
        });
        let mut moves = Vec::new();
        self.label_tagged(searches, limits, |label, (mv, is_last)| {
            moves.extend(mv.map(|mv| label.before(mv)));
            if is_last { deliver(Label::best_of(&moves).unwrap_or(label), std::mem::take(&mut moves)) } else { Ok(()) }
        })
    }

    fn label_tagged<T: Send, E>(
        &mut self,
        mut games: impl Iterator<Item = (Game, T)> + Send,
        limits: &Limits,
        mut deliver: impl FnMut(Label, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = limits.nodes.map_or(1, |nodes| (BATCH_NODES / nodes.max(1)).clamp(1, 32)) as usize;
        let batches =
            std::iter::from_fn(|| Some(Vec::from_iter(games.by_ref().take(size))).filter(|batch| !batch.is_empty()));
        let label_all = |engine: &mut Engine, batch: Vec<(Game, T)>| {
            Vec::from_iter(batch.into_iter().map(|(game, tag)| (engine.label(game, limits), tag)))
        };
        let deliver_all = |labels: Vec<(Label, T)>| labels.into_iter().try_for_each(|(label, tag)| deliver(label, tag));
        self.pool.stream(&mut self.engines, batches, label_all, deliver_all)
    }
}
