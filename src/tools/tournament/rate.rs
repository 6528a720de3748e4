//! Rating an engine: it plays the games that a [`Rater`] asks for, against the rungs of the ladder.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use indicatif::{ProgressBar, ProgressStyle};

use super::console::Remarks;
use super::engine::{Client, EngineContext, EngineError, EngineSettings, Fault, Turn, Watchdog, program_file};
use super::error::TournamentError;
use super::standings::plain;
use super::tags::REASON_TAG;
use super::termination::Termination;
use super::time_control::GameClock;
use crate::analysis::rating::{Rater, Rating, RatingRound};
use crate::chess::pgn::{GameResult, PgnGame};
use crate::chess::{Color, Game, Variant};
use crate::engine::host::Pool;
use crate::engine::player::Limits;
use crate::engine::{Engine, Setting};
use crate::tools::files::{Access, Claims, FileKind, Output};
use crate::tools::warn;

/// An engine that loses so many games by faults before it finishes one has no strength to measure.
const HOPELESS_FAULTS: usize = 8;

pub struct RateSettings {
    pub engine: EngineSettings,
    pub variant: Variant,
    /// The command that runs this program.
    pub own_program: String,
    pub error: f64,
    pub seed: u64,
    pub most_games: usize,
    pub concurrency: usize,
    pub pgn: Option<PathBuf>,
}

pub struct RatedEngine {
    pub name: String,
    pub rating: Rating,
    /// The games that it ended by a fault.
    pub faults: usize,
}

struct Job {
    /// In its round. The two games of a pair are neighbours, and the engine has White in the first.
    index: usize,
    opening: Game,
    rung: u32,
    seed: u64,
}

struct Played {
    job: Job,
    game: Game,
    termination: Termination,
    remarks: Vec<String>,
}

impl Job {
    fn engines_side(&self) -> Color {
        Color::ALL[self.index % 2]
    }
}

/// Setting `stop` ends it early, with the pairs of games that are complete.
pub fn rate(mut settings: RateSettings, stop: &AtomicBool) -> Result<RatedEngine, TournamentError> {
    let output = settings
        .pgn
        .as_deref()
        .map(|path| claim(path, &settings.engine))
        .transpose()
        .map_err(TournamentError::Claim)?;
    let watchdog = Watchdog::start(&settings.own_program);
    let context = EngineContext { variant: settings.variant, stop, watchdog: &watchdog, trace: None };
    let failure = |engine: &EngineSettings, cause| TournamentError::Engine { name: engine.label().into(), cause };
    let client = Client::start(&settings.engine, context, 0).map_err(|cause| failure(&settings.engine, cause))?;
    let name = plain(client.own_name().unwrap_or(settings.engine.label()));
    client.option_warnings().for_each(|warning| warn(format!("engine '{name}' {warning}")));
    drop(client);
    settings.engine.name = name;

    let template = "{bar:20} {pos}/{len} games against {prefix}  {wide_msg}";
    let bar = ProgressBar::new(0).with_style(ProgressStyle::with_template(template).expect("the template is valid"));
    let rater = Rater::new(settings.variant, settings.error, settings.seed);
    let mut trial = Trial { settings: &settings, rater, output, bar, remarks: Remarks::default(), games: 0, faults: 0 };
    let (deal, jobs) = mpsc::channel();
    let (jobs, engine) = (&Mutex::new(jobs), &settings.engine);
    let outcome = Pool::start(settings.concurrency).map_err(TournamentError::Threads)?.scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, settings.concurrency) {
            scope.spawn(move |_| run_slot(engine, context, jobs, &sender).unwrap_or_default());
        }
        trial.run(deal, &results).inspect_err(|_| stop.store(true, Ordering::Relaxed))
    });
    trial.bar.finish_and_clear();
    match outcome {
        Ok(()) | Err(TournamentError::Engine { cause: EngineError::Stopped, .. }) => {
            Ok(RatedEngine { name: engine.name.clone(), rating: trial.rater.rating(), faults: trial.faults })
        }
        Err(error) => Err(error),
    }
}

fn claim(path: &Path, engine: &EngineSettings) -> std::io::Result<Output> {
    let inputs = program_file(engine).into_iter().chain(engine.arguments.iter().map(Into::into));
    Claims::new(inputs)?.claim(path, FileKind::Pgn, Access::Append)
}

struct Trial<'a> {
    settings: &'a RateSettings,
    rater: Rater,
    output: Option<Output>,
    bar: ProgressBar,
    remarks: Remarks,
    games: usize,
    faults: usize,
}

impl Trial<'_> {
    fn run(
        &mut self,
        deal: Sender<Job>,
        results: &Receiver<Result<Played, EngineError>>,
    ) -> Result<(), TournamentError> {
        let name = &self.settings.engine.name;
        while let Some(RatingRound { rung, openings, seed }) =
            self.rater.next_round((self.settings.most_games - self.games) / 2)
        {
            let count = 2 * openings.len();
            self.bar.inc_length(count as u64);
            self.bar.set_prefix(rung.to_string());
            for index in 0..count {
                let _ = deal.send(Job {
                    index,
                    opening: openings[index / 2].clone(),
                    rung,
                    seed: seed.wrapping_add(index as u64),
                });
            }
            let mut first_points = vec![None; openings.len()];
            for result in results.iter().take(count) {
                let played = result.map_err(|cause| TournamentError::Engine { name: name.clone(), cause })?;
                let points = self.count(&played)?;
                if let Some(first) = first_points[played.job.index / 2].replace(points) {
                    self.rater.record(rung, [first, points]);
                }
            }
            self.bar.set_message(self.rater.rating().estimate.to_string());
        }
        Ok(())
    }

    /// Saves a game, and returns the engine's points.
    fn count(&mut self, played: &Played) -> Result<f64, TournamentError> {
        let (name, Played { job, termination, .. }) = (&self.settings.engine.name, played);
        self.games += 1;
        self.bar.inc(1);
        let text = self.output.is_some().then(|| self.to_pgn(played).to_string());
        if let Some((output, text)) = self.output.as_mut().zip(text) {
            // What the file held may not end with a line break.
            let follows_others = self.games == 1
                && output.file().and_then(|file| file.metadata().ok()).is_some_and(|file| file.len() > 0);
            let text = if follows_others { format!("\n{text}") } else { text };
            output.append(text.as_bytes()).map_err(TournamentError::Claim)?;
        }
        if let Termination::Forfeit { fault, .. } = termination
            && *fault != Fault::Resigned
        {
            self.faults += 1;
        }
        played.remarks.iter().for_each(|remark| self.bar.suspend(|| self.remarks.tell(name, remark)));
        if self.faults == self.games && self.faults >= HOPELESS_FAULTS {
            return Err(TournamentError::Report(
                "the engine has not finished a game without a fault; try pentachess check-engine",
            ));
        }
        Ok(match termination.result() {
            GameResult::Win(winner) => f64::from(winner == job.engines_side()),
            _ => 0.5,
        })
    }

    fn to_pgn(&self, Played { job, game, termination, .. }: &Played) -> PgnGame {
        let mut pgn = PgnGame { result: termination.result(), ..PgnGame::new(game.clone()) };
        pgn.set_tag("Event", "Rating");
        pgn.set_tag("Date", chrono::Local::now().format("%Y.%m.%d"));
        pgn.set_tag("Round", self.games);
        pgn.set_tag(&job.engines_side().to_string(), &self.settings.engine.name);
        pgn.set_tag(&(!job.engines_side()).to_string(), format!("pentachess (Elo {})", job.rung));
        pgn.set_tag("Termination", termination.tag_value());
        pgn.set_tag(REASON_TAG, termination);
        pgn.comments = vec!["book".into(); job.opening.moves().len()];
        pgn
    }
}

fn run_slot(
    settings: &EngineSettings,
    context: EngineContext,
    jobs: &Mutex<Receiver<Job>>,
    results: &Sender<Result<Played, EngineError>>,
) -> Option<()> {
    let (mut ladder, mut client) = (Engine::for_variant(context.variant), None);
    // A rung has a table of its own.
    ladder.set(Setting::Hash(1)).ok()?;
    loop {
        let job = jobs.lock().ok()?.recv().ok()?;
        client.take_if(|client: &mut Client| !client.can_play_again());
        let mut game = job.opening.clone();
        let outcome = match &mut client {
            _ if context.stop.load(Ordering::Relaxed) => Err(EngineError::Stopped),
            Some(client) => play(client, &mut ladder, &job, &mut game),
            vacant => Client::start(settings, context, 0)
                .and_then(|client| play(vacant.insert(client), &mut ladder, &job, &mut game)),
        };
        let mut remarks = Vec::from_iter(client.as_mut().and_then(Client::take_warning));
        let termination = match outcome {
            Ok(termination) => termination,
            Err(ref error @ EngineError::Fault { ref fault, .. }) => {
                remarks.extend((*fault != Fault::Resigned).then(|| error.in_full()));
                Termination::forfeit(job.engines_side(), fault.clone(), game.position())
            }
            Err(error) => return results.send(Err(error)).ok(),
        };
        client.iter_mut().for_each(|client| client.end_game(&format!("{} {{{termination}}}", termination.result())));
        results.send(Ok(Played { job, game, termination, remarks })).ok()?;
    }
}

fn play(client: &mut Client, ladder: &mut Engine, job: &Job, game: &mut Game) -> Result<Termination, EngineError> {
    ladder.set_rung(job.rung);
    ladder.set(Setting::Seed(Some(job.seed))).expect("any seed is allowed");
    client.new_game(game)?;
    let (mut own, other) =
        (GameClock::new(client.settings.time_control), &GameClock::new(client.settings.time_control));
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(Termination::Rules(outcome));
        } else if game.moves().len() >= Rater::MAX_PLIES {
            return Ok(Termination::MoveLimit);
        } else if game.position().side_to_move() == job.engines_side() {
            let reply = client.think(Turn { game, own: &own, other }, &mut || {})?;
            own.charge(reply.time);
            game.play_unchecked(reply.played);
            client.end_turn(Turn { game, own: &own, other })?;
        } else {
            ladder.set_game(game.clone());
            game.play_unchecked(ladder.search(&Limits::default(), |_| {}).expect("the game goes on").best);
        }
    }
}
