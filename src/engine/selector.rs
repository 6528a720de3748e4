//! Which player answers a request.

use super::eval::WdlModel;
use super::mate::MateProver;
use super::player::{Choice, Control, Limits, Line, Player, Progress, Report, Request, Score, SearchResult};
use super::search::Searcher;
use super::settings::Settings;
use super::strength::{Ladder, Weakened, play_at_level};
use super::table_play::TablePlayer;
use crate::chess::{Board, Game};
use crate::tablebase::Tablebases;

/// Where `go mate` finds none, the main search looks this deep for a move to give.
const DEPTH_WITHOUT_MATE: u32 = 6;

/// The players that keep something between moves.
pub struct PlayerSelector {
    pub searcher: Searcher,
    ladder: Ladder,
    prover: MateProver,
    table_player: TablePlayer,
}

impl PlayerSelector {
    pub fn new(board: Board) -> Self {
        let table_player = TablePlayer::new(Tablebases::built_in());
        Self { searcher: Searcher::new(board), ladder: Ladder::default(), prover: MateProver::new(), table_player }
    }

    pub fn new_game(&mut self) {
        let players: [&mut dyn Player; 3] = [&mut self.searcher, &mut self.prover, &mut self.table_player];
        players.into_iter().for_each(Player::new_game);
    }

    pub fn set_tables(&mut self, tables: Tablebases) {
        self.table_player = TablePlayer::new(tables);
    }

    /// One whole search. Every line passes through here on its way to a front end.
    pub fn search(
        &mut self,
        settings: &Settings,
        game: &Game,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Report),
    ) -> Option<SearchResult> {
        let (position, wdl_model) = (game.position(), settings.wdl_model(game.position()));
        if let Some(outcome) = position.outcome().filter(|_| position.legal_moves().is_empty()) {
            let score = Score::of(outcome, position);
            let line = Line::new(0, score, Vec::new(), Progress::default());
            report(Report::Line(line.qualified(game, WdlModel::CERTAIN)));
            return None;
        }
        let limits = Limits { move_overhead: settings.move_overhead, ..limits.clone() };
        let request = Request { game, limits: &limits, control, multi_pv: settings.multi_pv };
        let problems = || settings.tables.take_problems().into_iter().map(Report::Problem);
        let mut lines = Vec::new();
        problems().for_each(&mut *report);
        let choice = self.choose(settings, &request, &mut |news| match news {
            Report::Line(line) => {
                let line = line.qualified(game, wdl_model);
                line.clone().join(&mut lines);
                report(Report::Line(line));
            }
            other => report(other),
        });
        problems().for_each(report);
        let Choice { best, ponder, score } = choice?;
        log::debug!("chose {best} ({score:?}) in {:?} at {}", control.elapsed(), position.fen());
        Some(SearchResult { best, ponder, lines, score })
    }

    fn choose(&mut self, settings: &Settings, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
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
            return Some(choice);
        }
        let (mut rung, mut weakened);
        let player: &mut dyn Player = match (&mut historical, settings.elo_in_play(), settings.skill.handicap()) {
            (Some(player), ..) => player.as_mut(),
            (None, Some(elo), _) => {
                rung = self.ladder.rung(request.game.variant(), elo, settings.random(request.game));
                &mut rung
            }
            (None, None, Some(handicap)) => {
                weakened = Weakened { handicap, player: &mut self.searcher, random: settings.random(request.game) };
                &mut weakened
            }
            (None, None, None) => &mut self.searcher,
        };
        match settings.level.filter(|_| !request.limits.infinite) {
            Some(level) => play_at_level(level, player, request, report),
            None => player.choose(request, report),
        }
    }

    fn look_for_mate(
        &mut self,
        settings: &Settings,
        request: &Request,
        report: &mut dyn FnMut(Report),
    ) -> Option<Choice> {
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
            return Some(choice);
        }
        self.prover.choose(request, report).or_else(|| {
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
        settings.tables_in_play().and_then(|_| self.table_player.choose(request, report))
    }
}
