//! Which player answers a request.

use std::sync::Arc;
use std::time::Duration;

use crate::chess::Board;
use crate::classics::{Level, Skill, Style, Weakened, play_at_level};
use crate::eval::Network;
use crate::exact::TablePlayer;
use crate::mate::MateProver;
use crate::player::{Choice, Limits, Player, Report, Request, Score};
use crate::search::{DEFAULT_HASH_MEGABYTES, Searcher};
use crate::tablebase::Tablebases;

pub const DEFAULT_MOVE_OVERHEAD_MILLISECONDS: u32 = 10;
/// Where `go mate` finds none, the main search looks this deep for a move to give.
const DEPTH_WITHOUT_MATE: u32 = 6;

/// The options that a search reads.
#[derive(Clone)]
pub struct Settings {
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub hash_megabytes: usize,
    pub style: Style,
    pub level: Option<Level>,
    pub skill: Skill,
    pub shows_odds: bool,
    pub network: Arc<Network>,
    pub tables: Tablebases,
    pub uses_tables: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            move_overhead: Duration::from_millis(DEFAULT_MOVE_OVERHEAD_MILLISECONDS.into()),
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            style: Style::default(),
            level: None,
            skill: Skill::FULL,
            shows_odds: false,
            network: Network::embedded(),
            tables: default_tables(),
            uses_tables: true,
        }
    }
}

impl Settings {
    /// The tables that the main engine plays with. Perfect endings would spoil a lower skill.
    pub fn tables_in_play(&self) -> Option<&Tablebases> {
        (self.uses_tables && self.skill == Skill::FULL).then_some(&self.tables)
    }
}

/// The built-in tables, and any that were generated into the platform's data folder.
pub fn default_tables() -> Tablebases {
    Tablebases::default_folder().map_or_else(Tablebases::built_in, Tablebases::with_folder)
}

/// The players that keep something between moves.
pub struct Players {
    pub searcher: Searcher,
    prover: MateProver,
    /// Kept between moves, as it remembers its proofs.
    pub table_player: TablePlayer,
}

impl Players {
    pub fn new(board: Board, tables: Tablebases) -> Self {
        Self { searcher: Searcher::new(board), prover: MateProver::new(), table_player: TablePlayer::new(tables) }
    }

    pub fn new_game(&mut self) {
        self.searcher.new_game();
    }

    pub fn choose(&mut self, settings: &Settings, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        self.searcher.set_tables(settings.tables_in_play().cloned());
        if request.limits.mate.is_some() {
            return self.look_for_mate(settings, request, report);
        }
        let mut historical = settings.style.player_for(request).unwrap_or_else(|why| {
            report(Report::Note(why.to_string()));
            None
        });
        if historical.is_none()
            && let Some(choice) = self.answer_from_tables(settings, request, report)
        {
            return choice;
        }
        let mut best = Weakened::new(settings.skill, &mut self.searcher);
        let player: &mut dyn Player = match &mut historical {
            Some(player) => player.as_mut(),
            None => &mut best,
        };
        match settings.level.filter(|_| !request.limits.infinite) {
            Some(level) => play_at_level(level, player, request, report),
            None => player.choose(request, report),
        }
    }

    fn look_for_mate(&mut self, settings: &Settings, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        // The tables' lines are held back until it is clear that they answer the question.
        let mut exact_reports = Vec::new();
        let exact = self.answer_from_tables(settings, request, &mut |news| exact_reports.push(news));
        let most_moves = request.limits.mate.unwrap_or_default() as i32;
        let is_asked_for =
            |choice: &Choice| matches!(choice.score, Score::Mate(moves) if (1..=most_moves).contains(&moves));
        let is_settled = exact_reports.iter().all(|news| matches!(news, Report::Line(_)));
        if let Some(choice) = exact.filter(|_| is_settled) {
            if !is_asked_for(&choice) {
                let among = if request.limits.search_moves.is_empty() { "" } else { " by the moves given" };
                report(Report::Note(format!("there is no mate in {most_moves}{among}")));
            }
            exact_reports.into_iter().for_each(report);
            return choice;
        }
        self.prover.prove(request, report).unwrap_or_else(|| {
            let depth = request.limits.depth.map_or(DEPTH_WITHOUT_MATE, |depth| depth.min(DEPTH_WITHOUT_MATE));
            let limits = Limits { depth: Some(depth), ..request.limits.clone() };
            self.searcher.choose(&Request { limits: &limits, ..*request }, report)
        })
    }

    fn answer_from_tables(
        &mut self,
        settings: &Settings,
        request: &Request,
        report: &mut dyn FnMut(Report),
    ) -> Option<Choice> {
        settings.tables_in_play().and_then(|_| self.table_player.answer(request, report))
    }
}
