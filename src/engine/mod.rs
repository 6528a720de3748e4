//! The facade that front ends use: options, the game, and searches that report through a callback.

pub mod bench;
mod memory;
mod options;
mod players;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use options::{OPTIONS, OptionKind, VARIANT_OPTION};
use players::{Players, Settings};

use crate::chess::{Game, Variant};
use crate::classics::Style;
use crate::eval::{Evaluation, Odds};
use crate::exact::TablePlayer;
use crate::player::{Choice, Control, Limits, Line, Progress, Report, Request, Score};
pub use crate::search::THREAD_STACK_BYTES;
use crate::tablebase::Tablebases;

pub struct Engine {
    game: Game,
    settings: Settings,
    /// Locked for the length of a search, which may run on another thread.
    players: Arc<Mutex<Players>>,
}

impl Engine {
    pub fn new(variant: Variant) -> Self {
        let settings = Settings::default();
        let players = Arc::new(Mutex::new(Players::new(variant.board(), settings.tables.clone())));
        Self { game: Game::new(variant), settings, players }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Forgets what earlier searches found. The position stays.
    pub fn new_game(&mut self) {
        self.players().new_game();
    }

    /// The present position judged without a search.
    pub fn evaluate(&self) -> Evaluation {
        Evaluation::of(self.game.position(), &self.settings.network)
    }

    /// How to turn the present position's scores into chances, if `UCI_ShowWDL` asks for them.
    pub fn odds_to_show(&self) -> Option<Odds> {
        let position = self.game.position();
        let is_in_tables = self.settings.tables_in_play().is_some_and(|tables| tables.probe(position).is_some());
        let is_exact = is_in_tables && self.settings.style == Style::Best;
        self.settings.shows_odds.then(|| if is_exact { Odds::CERTAIN } else { self.settings.network.odds() })
    }

    /// A line for each table file that has been found unusable since the last call or search.
    pub fn take_problems(&self) -> Vec<String> {
        self.settings.tables.take_problems()
    }

    /// Whether a search with these limits ends without being told to.
    pub fn ends_by_itself(&self, limits: &Limits) -> bool {
        !limits.infinite && (limits.is_bounded() || self.settings.level.is_some())
    }

    /// Chooses a move on this thread. There is none if the side to move is mated or stalemated.
    pub fn search(&mut self, limits: &Limits, control: &Control, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        self.prepare_search(limits.clone()).run(control, report)
    }

    /// A search of the present position to run on any thread. Until it ends, the engine can be read,
    /// but setting an option or starting another search waits.
    pub fn prepare_search(&self, limits: Limits) -> PreparedSearch {
        PreparedSearch {
            game: self.game.clone(),
            limits: Limits { move_overhead: self.settings.move_overhead, ..limits },
            settings: self.settings.clone(),
            players: Arc::clone(&self.players),
        }
    }

    fn set_tables(&mut self, tables: Tablebases) {
        self.players().table_player = TablePlayer::new(tables.clone());
        self.settings.tables = tables;
    }

    fn players(&self) -> MutexGuard<'_, Players> {
        lock(&self.players)
    }
}

pub struct PreparedSearch {
    game: Game,
    limits: Limits,
    settings: Settings,
    players: Arc<Mutex<Players>>,
}

impl PreparedSearch {
    pub fn run(self, control: &Control, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let position = self.game.position();
        if position.legal_moves().is_empty() {
            let score = if position.in_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            let progress = Progress::default();
            report(Report::Line(Line { rank: 1, depth: 0, selective_depth: 0, score, moves: Vec::new(), progress }));
            return None;
        }
        let request = Request { game: &self.game, limits: &self.limits, control, multi_pv: self.settings.multi_pv };
        let report_problems = |report: &mut dyn FnMut(Report)| {
            self.settings.tables.take_problems().into_iter().map(Report::Problem).for_each(report);
        };
        report_problems(report);
        let choice = lock(&self.players).choose(&self.settings, &request, report);
        report_problems(report);
        log::debug!("chose {} ({:?}) in {:?} at {}", choice.best, choice.score, control.elapsed(), position.fen());
        Some(choice)
    }
}

/// The players hold only what they have learnt, which a panic elsewhere cannot make unsafe to use.
fn lock(players: &Mutex<Players>) -> MutexGuard<'_, Players> {
    players.lock().unwrap_or_else(PoisonError::into_inner)
}
