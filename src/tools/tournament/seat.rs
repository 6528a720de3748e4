//! One of the concurrent games' places: a thread that plays game after game, and keeps its engines.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use chrono::Local;

use super::ending::Termination;
use super::engine::{Client, EngineError, EngineHost};
use super::inputs::MatchInputs;
use super::record::PlayedGame;
use super::referee::Scoresheet;
use super::schedule::Fixture;
use super::settings::MatchSettings;
use crate::chess::{Color, Game};

pub struct Seat<'a> {
    index: usize,
    settings: &'a MatchSettings,
    inputs: &'a MatchInputs,
    host: EngineHost<'a>,
    /// By engine. Only those of the last game are running.
    clients: Vec<Option<Client<'a>>>,
}

impl<'a> Seat<'a> {
    pub fn new(index: usize, settings: &'a MatchSettings, inputs: &'a MatchInputs, host: EngineHost<'a>) -> Self {
        Self { index, settings, inputs, host, clients: settings.engines.iter().map(|_| None).collect() }
    }

    /// Waits as the user asked between games.
    pub fn rest(&self) {
        let (end, has_played) = (Instant::now() + self.settings.pause, self.clients.iter().any(Option::is_some));
        while has_played && Instant::now() < end && !self.host.stop.load(Ordering::Relaxed) {
            thread::sleep(end.saturating_duration_since(Instant::now()).min(Duration::from_millis(50)));
        }
    }

    /// An engine's fault loses the game. Any other error is returned with the index of the engine.
    pub fn play(&mut self, fixture: Fixture) -> Result<PlayedGame, (usize, EngineError)> {
        let (start_time, started) = (Local::now(), Instant::now());
        let (inputs, rules) = (self.inputs, self.settings.adjudication);
        let (mut sheet, rng) =
            (Scoresheet::new(inputs.book.opening(fixture.opening)), inputs.book.rng(fixture.opening));
        let seated = self.seat(fixture.engines, &sheet.game);
        let ending = match seated.and_then(|players| sheet.play(players, rules, inputs, rng)) {
            Ok(ending) => ending,
            Err((side, EngineError::Fault(fault))) => Termination::forfeit(side, fault, sheet.game.position()),
            Err((color, error)) => return Err((fixture.engines[color.index()], error)),
        };
        let (duration, verdict) = (started.elapsed(), format!("{} {{{ending}}}", ending.result()));
        self.clients.iter_mut().flatten().for_each(|client| client.end_game(&verdict));
        Ok(PlayedGame { fixture, sheet, ending, start_time, duration })
    }

    pub fn goes_on_after(&self, game: &PlayedGame) -> bool {
        self.settings.recovers || game.ending.crashed_side().is_none()
    }

    /// Gets White's engine and Black's ready for a new game.
    fn seat(&mut self, engines: [usize; 2], game: &Game) -> Result<[&mut Client<'a>; 2], (Color, EngineError)> {
        for (engine, client) in self.clients.iter_mut().enumerate() {
            client.take_if(|client| !engines.contains(&engine) || !client.can_play_again());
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
            vacant => vacant.insert(Client::start(&self.settings.engines[engine], self.host, instance)?),
        }
        .new_game(game)
    }
}
