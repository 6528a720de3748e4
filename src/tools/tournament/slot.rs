//! A slot plays one game after another on its own thread, and keeps its engines running. `-concurrency` counts slots.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use chrono::Local;

use super::engine::{Client, EngineContext, EngineError, Fault};
use super::game::MatchGame;
use super::inputs::MatchInputs;
use super::record::GameRecord;
use super::schedule::Pairing;
use super::settings::MatchSettings;
use super::termination::Termination;
use crate::chess::{Color, Game};

pub struct Slot<'a> {
    index: usize,
    settings: &'a MatchSettings,
    inputs: &'a MatchInputs,
    context: EngineContext<'a>,
    /// By engine. Only those of the last game are running.
    clients: Vec<Option<Client<'a>>>,
}

impl<'a> Slot<'a> {
    pub fn new(index: usize, settings: &'a MatchSettings, inputs: &'a MatchInputs, context: EngineContext<'a>) -> Self {
        Self { index, settings, inputs, context, clients: settings.engines.iter().map(|_| None).collect() }
    }

    /// Waits as the user asked between games.
    pub fn pause(&self) {
        let (end, has_played) = (Instant::now() + self.settings.pause, self.clients.iter().any(Option::is_some));
        while has_played && Instant::now() < end && !self.context.stop.load(Ordering::Relaxed) {
            thread::sleep(end.saturating_duration_since(Instant::now()).min(Duration::from_millis(50)));
        }
    }

    /// An engine's fault loses the game. Any other error is returned with the index of the engine.
    pub fn play(&mut self, pairing: Pairing) -> Result<GameRecord, (usize, EngineError)> {
        let (start_time, started) = (Local::now(), Instant::now());
        let (inputs, rules) = (self.inputs, self.settings.adjudication);
        let (mut played, rng) =
            (MatchGame::new(inputs.book.opening(pairing.opening)), inputs.book.rng(pairing.opening));
        let (ready, mut remarks) = (self.start_game(pairing.engines, &played.game), Vec::new());
        let termination = match ready.and_then(|players| played.play(players, rules, inputs, rng)) {
            Ok(termination) => termination,
            Err(_) if pairing.engines.iter().all(|engine| self.settings.absent.contains(engine)) => {
                Termination::DoubleForfeit
            }
            Err((side, ref error @ EngineError::Fault { ref fault, ref details })) => {
                remarks.extend((!details.is_empty()).then(|| (pairing.engines[side.index()], error.in_full())));
                Termination::forfeit(side, fault.clone(), played.game.position())
            }
            Err((color, error)) => return Err((pairing.engines[color.index()], error)),
        };
        let (duration, verdict) = (started.elapsed(), format!("{} {{{termination}}}", termination.result()));
        for (engine, client) in self.clients.iter_mut().enumerate() {
            let Some(client) = client else { continue };
            client.end_game(&verdict);
            remarks.extend(client.take_warning().map(|warning| (engine, warning)));
        }
        Ok(GameRecord { pairing, played, termination, start_time, duration, remarks })
    }

    pub fn goes_on_after(&self, game: &GameRecord) -> bool {
        self.settings.recovers || game.termination.crashed_side().is_none()
    }

    /// Gets White's engine and Black's ready for a new game.
    fn start_game(&mut self, engines: [usize; 2], game: &Game) -> Result<[&mut Client<'a>; 2], (Color, EngineError)> {
        for (engine, client) in self.clients.iter_mut().enumerate() {
            client.take_if(|client| !engines.contains(&engine) || !client.can_play_again());
        }
        if let Some(color) = Color::ALL.into_iter().find(|color| self.settings.absent.contains(&engines[color.index()]))
        {
            return Err((color, Fault::Disconnected("did not start".into()).into()));
        }
        for (color, engine) in Color::ALL.into_iter().zip(engines) {
            self.prepare(engine, game).map_err(|error| (color, error))?;
        }
        let clients = self.clients.get_disjoint_mut(engines).expect("no engine meets itself");
        Ok(clients.map(|client| client.as_mut().expect("it was just prepared")))
    }

    fn prepare(&mut self, engine: usize, game: &Game) -> Result<(), EngineError> {
        let instance = self.index * self.clients.len() + engine;
        match &mut self.clients[engine] {
            Some(client) => client,
            vacant => vacant.insert(Client::start(&self.settings.engines[engine], self.context, instance)?),
        }
        .new_game(game)
    }
}
