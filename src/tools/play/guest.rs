//! Another program as the opponent.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use super::GameState;
use super::input::PlayInput;
use crate::chess::{Game, Move, Variant};
use crate::tools::tournament::{
    Client, EngineContext, EngineError, EngineSettings, GameClock, TimeControl, Timing, Turn, Watchdog, plain,
};
use crate::tools::warn;

/// A person is no stickler for the time of a move.
const MARGIN: std::time::Duration = std::time::Duration::from_secs(30);

/// What must outlive the engine's process.
pub struct GuestSetup {
    settings: EngineSettings,
    watchdog: Watchdog,
    stop: AtomicBool,
}

pub struct Guest<'a> {
    setup: &'a GuestSetup,
    client: Client<'a>,
    variant: Variant,
    has_warned: bool,
}

impl GuestSetup {
    /// `own_program` is the command that runs this program.
    pub fn new(settings: EngineSettings, own_program: &str) -> Self {
        Self { settings, watchdog: Watchdog::start(own_program), stop: AtomicBool::new(false) }
    }

    pub fn start(&self, game: &Game) -> io::Result<Guest<'_>> {
        let variant = game.variant();
        let context = EngineContext { variant, stop: &self.stop, watchdog: &self.watchdog, trace: None };
        let client =
            Client::start(&self.settings, context, 0).and_then(|mut client| client.new_game(game).map(|()| client));
        Ok(Guest {
            setup: self,
            client: client.map_err(|error| failure(self.settings.label(), &error))?,
            variant,
            has_warned: false,
        })
    }
}

impl Guest<'_> {
    pub fn name(&self) -> String {
        plain(self.client.own_name().unwrap_or(self.setup.settings.label()))
    }

    pub fn new_game(&mut self, game: &Game) -> io::Result<()> {
        if game.variant() == self.variant {
            return self.client.new_game(game).map_err(|error| failure(&self.name(), &error));
        }
        *self = self.setup.start(game)?;
        Ok(())
    }

    pub fn think(&mut self, state: &GameState, input: &mut PlayInput) -> io::Result<Move> {
        let time = state.settings.time_limit().map_or(Timing::Unlimited, Timing::PerMove);
        let clock = &GameClock::new(TimeControl { time, margin: Some(MARGIN), ..TimeControl::default() });
        let mut interruption = None;
        let reply = self.client.think(Turn { game: &state.game, own: clock, other: clock }, &mut || {
            interruption = interruption.take().or_else(|| input.was_enter_pressed().err());
            self.setup.stop.store(interruption.is_some(), Ordering::Relaxed);
        });
        interruption.map_or(Ok(()), Err)?;
        if let Some(warning) = self.client.take_warning().filter(|_| !std::mem::replace(&mut self.has_warned, true)) {
            warn(format_args!("engine '{}' {warning}", self.name()));
        }
        reply.map(|reply| reply.played).map_err(|error| failure(&self.name(), &error))
    }
}

fn failure(name: &str, error: &EngineError) -> io::Error {
    io::Error::other(format!("engine '{name}' {}", error.in_full()))
}
