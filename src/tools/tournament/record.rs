//! A finished game, and its PGN.

use std::time::Duration;

use chrono::{DateTime, Local};

use super::engine::{COUNTERS, Reply};
use super::game::MatchGame;
use super::schedule::Pairing;
use super::settings::MatchSettings;
use super::tags::{FIRST_ENGINE_TAG, NUMBER_TAG, PAIR_TAG, REASON_TAG, RUN_ID_TAG, RunId};
use super::termination::Termination;
use crate::chess::pgn::PgnGame;

pub struct GameRecord {
    pub pairing: Pairing,
    pub played: MatchGame,
    pub termination: Termination,
    pub start_time: DateTime<Local>,
    pub duration: Duration,
    /// What each engine's author should know, by the engine's index.
    pub remarks: Vec<(usize, String)>,
}

impl GameRecord {
    pub fn to_pgn(&self, settings: &MatchSettings, run_id: RunId) -> PgnGame {
        let mut pgn = PgnGame { result: self.termination.result(), ..PgnGame::new(self.played.game.clone()) };
        self.add_tags(&mut pgn, settings, run_id);
        if !settings.output.omits_comments {
            pgn.comments = self.played.replies.iter().map(|&reply| comment(reply, settings)).collect();
            match pgn.comments.last_mut() {
                Some(last) => *last = format!("{last}, {}", self.termination),
                None => pgn.preface = self.termination.to_string(),
            }
        }
        pgn
    }

    fn add_tags(&self, pgn: &mut PgnGame, settings: &MatchSettings, run_id: RunId) {
        let [white, black] = self.pairing.engines.map(|engine| &settings.engines[engine]);
        pgn.set_tag("Event", settings.output.event.as_deref().unwrap_or("?"));
        pgn.set_tag("Site", settings.output.site.as_deref().unwrap_or("?"));
        pgn.set_tag("Date", self.start_time.format("%Y.%m.%d"));
        pgn.set_tag("Round", self.pairing.round);
        pgn.set_tag("White", &white.name);
        pgn.set_tag("Black", &black.name);
        if white.time_control.time == black.time_control.time {
            pgn.set_tag("TimeControl", white.time_control.time);
        } else {
            pgn.set_tag("WhiteTimeControl", white.time_control.time);
            pgn.set_tag("BlackTimeControl", black.time_control.time);
        }
        let seconds = self.duration.as_secs();
        pgn.set_tag("GameStartTime", self.start_time.format("%Y-%m-%dT%H:%M:%S%.3f%:z"));
        pgn.set_tag("GameDuration", format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
        pgn.set_tag("PlyCount", self.played.game.moves().len());
        pgn.set_tag("Termination", self.termination.tag_value());
        pgn.set_tag(REASON_TAG, &self.termination);
        pgn.set_tag(NUMBER_TAG, self.pairing.number);
        if let Some(pair) = self.pairing.pair {
            pgn.set_tag(PAIR_TAG, pair);
        }
        pgn.set_tag(FIRST_ENGINE_TAG, &settings.engines[0].name);
        pgn.set_tag(RUN_ID_TAG, run_id);
    }
}

fn comment(reply: Option<Reply>, settings: &MatchSettings) -> String {
    let Some(Reply { evaluation, time, .. }) = reply else { return "book".into() };
    let counters = COUNTERS.into_iter().zip(evaluation.counters).zip(settings.output.shows_counters);
    let counters = counters
        .filter_map(|(((_, label), count), is_shown)| Some(format!(", {label}={}", count.filter(|_| is_shown)?)));
    format!("{evaluation} {:.3}s{}", time.as_secs_f64(), counters.collect::<String>())
}
