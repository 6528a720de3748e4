//! Which player answers a request.

use std::time::Duration;

use crate::chess::Board;
use crate::classics::{Level, Skill, Style, Weakened, play_at_level};
use crate::mate::MateProver;
use crate::player::{Choice, Limits, Player, Report, Request};
use crate::search::{DEFAULT_HASH_MEGABYTES, Searcher};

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
        }
    }
}

/// The players that keep something between moves.
pub struct Players {
    pub searcher: Searcher,
    prover: MateProver,
}

impl Players {
    pub fn new(board: Board) -> Self {
        Self { searcher: Searcher::new(board), prover: MateProver::new() }
    }

    pub fn new_game(&mut self) {
        self.searcher.new_game();
    }

    pub fn choose(&mut self, settings: &Settings, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        if request.limits.mate.is_some() {
            return self.look_for_mate(request, report);
        }
        let mut historical = settings.style.player_for(request).unwrap_or_else(|why| {
            report(Report::Note(why.to_string()));
            None
        });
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

    fn look_for_mate(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        self.prover.prove(request, report).unwrap_or_else(|| {
            let depth = request.limits.depth.map_or(DEPTH_WITHOUT_MATE, |depth| depth.min(DEPTH_WITHOUT_MATE));
            let limits = Limits { depth: Some(depth), ..request.limits.clone() };
            self.searcher.choose(&Request { limits: &limits, ..*request }, report)
        })
    }
}
