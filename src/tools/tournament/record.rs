//! A finished game, and its PGN.

use std::time::Duration;

use chrono::{DateTime, Local};

use super::ending::Termination;
use super::engine::{COUNTERS, Reply};
use super::referee::Scoresheet;
use super::schedule::Fixture;
use super::settings::MatchSettings;
use super::stamp::{FIRST_ENGINE_TAG, NUMBER_TAG, PAIR_TAG, REASON_TAG, STAMP_TAG, Stamp};
use crate::chess::pgn::PgnGame;

pub struct PlayedGame {
    pub fixture: Fixture,
    pub sheet: Scoresheet,
    pub ending: Termination,
    pub start_time: DateTime<Local>,
    pub duration: Duration,
}

impl PlayedGame {
    pub fn to_pgn(&self, settings: &MatchSettings, stamp: Stamp) -> PgnGame {
        let mut pgn = PgnGame { result: self.ending.result(), ..PgnGame::new(self.sheet.game.clone()) };
        self.add_tags(&mut pgn, settings, stamp);
        if !settings.output.omits_comments {
            pgn.comments = self.sheet.replies.iter().map(|&reply| comment(reply, settings)).collect();
            match pgn.comments.last_mut() {
                Some(last) => *last = format!("{last}, {}", self.ending),
                None => pgn.preface = self.ending.to_string(),
            }
        }
        pgn
    }

    fn add_tags(&self, pgn: &mut PgnGame, settings: &MatchSettings, stamp: Stamp) {
        let [white, black] = self.fixture.engines.map(|engine| &settings.engines[engine]);
        pgn.set_tag("Event", settings.output.event.as_deref().unwrap_or("?"));
        pgn.set_tag("Site", settings.output.site.as_deref().unwrap_or("?"));
        pgn.set_tag("Date", self.start_time.format("%Y.%m.%d"));
        pgn.set_tag("Round", self.fixture.round);
        pgn.set_tag("White", &white.name);
        pgn.set_tag("Black", &black.name);
        if white.allowance.time == black.allowance.time {
            pgn.set_tag("TimeControl", white.allowance.time);
        } else {
            pgn.set_tag("WhiteTimeControl", white.allowance.time);
            pgn.set_tag("BlackTimeControl", black.allowance.time);
        }
        let seconds = self.duration.as_secs();
        pgn.set_tag("GameStartTime", self.start_time.format("%Y-%m-%dT%H:%M:%S%.3f%:z"));
        pgn.set_tag("GameDuration", format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
        pgn.set_tag("PlyCount", self.sheet.game.moves().len());
        pgn.set_tag("Termination", self.ending.termination());
        pgn.set_tag(REASON_TAG, &self.ending);
        pgn.set_tag(NUMBER_TAG, self.fixture.number);
        if let Some(pair) = self.fixture.pair {
            pgn.set_tag(PAIR_TAG, pair);
        }
        pgn.set_tag(FIRST_ENGINE_TAG, &settings.engines[0].name);
        pgn.set_tag(STAMP_TAG, stamp);
    }
}

fn comment(reply: Option<Reply>, settings: &MatchSettings) -> String {
    let Some(Reply { evaluation, time, .. }) = reply else { return "book".into() };
    let counters = COUNTERS.into_iter().zip(evaluation.counters).zip(settings.output.shows_counters);
    let counters = counters
        .filter_map(|(((_, label), count), is_shown)| Some(format!(", {label}={}", count.filter(|_| is_shown)?)));
    format!("{evaluation} {:.3}s{}", time.as_secs_f64(), counters.collect::<String>())
}
