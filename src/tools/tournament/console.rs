//! What a match shows: a progress bar on a terminal, and a line for each game in a pipe.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::record::GameRecord;
use super::schedule::Pairing;
use super::settings::MatchSettings;
use super::standings::Standings;
use super::summary;
use super::termination::Termination;
use crate::tools::{printable, warn};

/// Of the remarks that come with details, so many are told of each engine.
const MOST_DETAILED_REMARKS: usize = 5;

/// Names and engines' words stay text.
pub fn print(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    io::stdout().write_all(lines.into_iter().map(|line| printable(line) + "\n").collect::<String>().as_bytes())
}

/// Says on standard error how the flags were understood.
pub fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// Warns of what engines do, without saying the same again for every game.
#[derive(Default)]
pub struct Remarks(HashMap<String, Vec<String>>);

impl Remarks {
    /// Remarks of one line are the same if they agree up to their colon.
    pub fn tell(&mut self, name: &str, remark: &str) {
        let (told, has_details) = (self.0.entry(name.into()).or_default(), remark.contains('\n'));
        let gist = if has_details { remark } else { remark.split(':').next().unwrap_or(remark) };
        if !told.iter().any(|known| known == gist) && (!has_details || told.len() < MOST_DETAILED_REMARKS) {
            told.push(gist.into());
            warn(format!("engine '{name}' {remark}"));
        }
    }
}

pub struct Console<'a> {
    settings: &'a MatchSettings,
    total_games: u64,
    bar: Option<ProgressBar>,
    remarks: Remarks,
    /// The number of games in the score line that was printed last, in the ratings, and in the endings.
    printed_at: [Option<u64>; 3],
}

impl<'a> Console<'a> {
    pub fn new(settings: &'a MatchSettings, games_done: u64, games_left: u64) -> Self {
        let on_terminal = io::stdout().is_terminal() && io::stderr().is_terminal() && !settings.output.traces;
        let bar = on_terminal.then(|| ProgressBar::new(games_done + games_left)).filter(|bar| !bar.is_hidden());
        if let Some(bar) = &bar {
            let at_most = if settings.sprt.is_some() { "at most " } else { "" };
            let template = format!("{{bar:16}} {{pos}}/{{len}}, {at_most}{{eta}} left  {{wide_msg}}");
            bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("#-"));
            bar.set_position(games_done);
            bar.reset_eta();
            bar.enable_steady_tick(Duration::from_millis(500));
        }
        Self {
            settings,
            total_games: settings.schedule().total_games(),
            bar,
            remarks: Remarks::default(),
            printed_at: [None; 3],
        }
    }

    pub fn print(&self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        match &self.bar {
            Some(bar) => bar.suspend(|| print(lines)),
            None => print(lines),
        }
    }

    pub fn game_started(&self, pairing: Pairing) -> io::Result<()> {
        if self.bar.is_some() {
            return Ok(());
        }
        print([format!("Started game {} of {} ({})", pairing.number, self.total_games, self.players(pairing))])
    }

    pub fn game_finished(&mut self, game: &GameRecord, standings: &Standings) -> io::Result<()> {
        let GameRecord { pairing, termination, .. } = game;
        if self.bar.is_none() || matches!(termination, Termination::Forfeit { .. }) {
            let (number, players) = (pairing.number, self.players(*pairing));
            self.print([format!("Finished game {number} ({players}): {} {{{termination}}}", termination.result())])?;
        }
        for (engine, remark) in &game.remarks {
            let mut tell = || self.remarks.tell(&self.settings.engines[*engine].name, remark);
            if let Some(bar) = &self.bar { bar.suspend(tell) } else { tell() }
        }
        if let Some(bar) = &self.bar {
            bar.set_message(summary::brief(standings, self.settings.sprt.as_ref()));
            bar.inc(1);
        }
        let output = &self.settings.output;
        let intervals = [output.score_interval, output.rating_interval, output.outcome_interval];
        let [score, ratings, endings] = intervals.map(|n| standings.games().is_multiple_of(n));
        self.print_standings(standings, [score && self.bar.is_none() || ratings, ratings, endings])
    }

    pub fn match_ended(mut self, standings: &Standings, is_complete: bool) -> io::Result<()> {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
        self.print_standings(standings, [true; 3])?;
        print([if is_complete { "Finished match" } else { "Stopped match" }.into()])
    }

    /// Prints those of the score, the ratings and the endings that are `wanted`, unless that was just done.
    fn print_standings(&mut self, standings: &Standings, wanted: [bool; 3]) -> io::Result<()> {
        let now = standings.games();
        let [score, ratings, endings] =
            [0, 1, 2].map(|part| wanted[part] && self.printed_at[part].replace(now) != Some(now));
        let mut lines = Vec::new();
        if score {
            lines.extend(summary::score_line(standings));
        }
        if ratings {
            lines.extend(summary::ratings(standings, self.settings.sprt.as_ref()));
        }
        if endings {
            lines.extend(summary::endings(standings));
        }
        if lines.is_empty() { Ok(()) } else { self.print(lines) }
    }

    fn players(&self, pairing: Pairing) -> String {
        pairing.engines.map(|engine| self.settings.engines[engine].name.as_str()).join(" vs ")
    }
}
