//! The engine at work, with a live line that shows it and Enter as the button that forces its move.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::input::PlayInput;
use super::{GameState, PlaySettings};
use crate::analysis::review::{Review, positions_of};
use crate::chess::{Game, Variant};
use crate::engine::eval::Networks;
use crate::engine::host::Pool;
use crate::engine::player::{Limits, Line, Report, Score, SearchResult};
use crate::engine::{Engine, Search, Setting};

const REFRESH: Duration = Duration::from_millis(40);
const BLINK: Duration = Duration::from_millis(400);
/// For each search of a review. Nodes, unlike time, give the same review on any machine.
const REVIEW_NODES: u64 = 100_000;

pub struct Opponent {
    engine: Engine,
    /// What the engine has said in this game, which it need not say again.
    said: Vec<String>,
}

pub struct MachineMove {
    pub choice: SearchResult,
    /// What the engine has to say that is new.
    pub remarks: Vec<String>,
}

impl Opponent {
    pub fn new(variant: Variant, networks: Networks) -> Self {
        let mut engine = Engine::for_variant(variant).with_installed_tables();
        engine.set_networks(networks);
        Self { engine, said: Vec::new() }
    }

    pub fn new_game(&mut self) {
        self.engine.new_game();
        self.said.clear();
    }

    /// Chooses a move for the side to move, which must have one, as `settings` have it play.
    pub fn think(
        &mut self,
        state: &GameState,
        settings: &PlaySettings,
        input: &mut PlayInput,
    ) -> io::Result<MachineMove> {
        self.engine.set_game(state.game.clone());
        self.play_as(settings)?;
        let limits = Limits { move_time: settings.time_limit(), ..Limits::default() };
        let (sender, reports) = mpsc::channel();
        let search = self.engine.go(limits, move |report| drop(sender.send(report)))?;
        let mut remarks = watch(state, &reports, &search, input)?;
        let choice = search.wait().ok_or_else(|| io::Error::other("the engine found no move"))?;
        remarks.retain(|remark| !self.said.contains(remark));
        self.said.extend_from_slice(&remarks);
        Ok(MachineMove { choice, remarks })
    }

    /// Judges every move at full strength. `None` if the person presses Enter first.
    pub fn review(&mut self, game: &Game, input: &mut PlayInput) -> io::Result<Option<Review>> {
        self.play_as(&PlaySettings::default())?;
        let limits = Limits::default().nodes(REVIEW_NODES);
        let judge = |engine: &mut &mut Engine, (so_far, played)| engine.judge(so_far, played, &limits);
        let (mut verdicts, mut live_line) = (Vec::new(), LiveLine::default());
        // This thread's stack is too small for a deep search on some systems.
        let pool = Pool::start(1).map_err(io::Error::other)?;
        let ending = pool.stream(&mut [&mut self.engine], positions_of(game), judge, |verdict| {
            verdicts.push(verdict);
            let (done, all) = (verdicts.len(), game.moves().len() + 1);
            live_line.show(&format!("reviewing position {done} of {all}  (Enter stops) ")).map_err(Some)?;
            if input.was_enter_pressed().map_err(Some)? { Err(None) } else { Ok(()) }
        });
        live_line.clear()?;
        match ending {
            Ok(()) => Ok(Some(verdicts.into_iter().collect())),
            Err(failure) => failure.map_or(Ok(None), Err),
        }
    }

    fn play_as(&mut self, settings: &PlaySettings) -> io::Result<()> {
        let PlaySettings { style, level, skill, elo, .. } = *settings;
        let all =
            [Setting::Style(style), Setting::Level(level.into()), Setting::Skill(skill.into()), Setting::Elo(elo)];
        all.into_iter().try_for_each(|setting| self.engine.set(setting).map(drop).map_err(io::Error::other))
    }
}

/// Follows a search to its end, and gathers its remarks.
fn watch(
    state: &GameState,
    reports: &Receiver<Report>,
    search: &Search,
    input: &mut PlayInput,
) -> io::Result<Vec<String>> {
    let mut live_line = LiveLine::default();
    let mut best = String::new();
    let (mut remarks, mut is_forced) = (Vec::new(), false);
    loop {
        match reports.recv_timeout(REFRESH) {
            Ok(Report::Line(line)) => best = describe(state, &line),
            Ok(Report::Note(remark) | Report::Problem(remark)) => remarks.push(remark),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Report::Finished(_)) | Err(RecvTimeoutError::Disconnected) => {
                return live_line.clear().map(|()| remarks);
            }
        }
        if !is_forced && input.was_enter_pressed()? {
            is_forced = true;
            search.stop();
        }
        let light = if (search.elapsed().as_millis() / BLINK.as_millis()).is_multiple_of(2) { '*' } else { ' ' };
        live_line.show(&format!(
            "{light} thinking {:.1} s{best}  (Enter forces the move) ",
            search.elapsed().as_secs_f32()
        ))?;
    }
}

fn describe(state: &GameState, line: &Line) -> String {
    let score = match line.score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves @ 1..) => format!("mate in {moves}"),
        Score::Mate(moves) => format!("mated in {}", -moves),
    };
    let best = line.pv.first().map(|&best| state.notation().of_move(state.game.position(), best));
    format!(", depth {}, score {score}, {}", line.depth, best.unwrap_or_default())
}

/// A line of a terminal's standard error that is written over, by carriage returns alone.
#[derive(Default)]
struct LiveLine {
    shown: String,
}

impl LiveLine {
    fn show(&mut self, text: &str) -> io::Result<()> {
        if !io::stderr().is_terminal() || text == self.shown {
            return Ok(());
        }
        // A line that wrapped could not be written over.
        let room = usize::from(console::Term::stderr().size().1).saturating_sub(1);
        text.clone_into(&mut self.shown);
        io::stderr().write_all(format!("\r{:room$}\r{text:.room$}", "").as_bytes())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.show("")
    }
}
