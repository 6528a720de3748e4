//! A whole match: checks the engines, deals games to the seats, and collects what they play.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::director::{Director, Finish};
use super::display::print;
use super::engine::{Client, EngineError, EngineHost, Watchdog};
use super::error::ArenaError;
use super::inputs::MatchInputs;
use super::record::PlayedGame;
use super::schedule::Fixture;
use super::seat::Seat;
use super::settings::MatchSettings;
use super::standings::plain;
use crate::engine::host::Pool;
use crate::tools::warn;

/// Seats wait when so many of their events are unread, which bounds the memory.
const EVENT_BACKLOG: usize = 256;
const TICK: Duration = Duration::from_millis(100);

enum SeatEvent {
    Started(Fixture),
    Finished(Box<PlayedGame>),
    Failed { engine: usize, cause: EngineError },
    Trace(String),
}

/// Plays the match and prints its results. Setting `stop` ends it early, without the games in play.
pub fn play_match(mut settings: MatchSettings, stop: &AtomicBool) -> Result<Finish, ArenaError> {
    settings.warnings.iter().for_each(warn);
    Archive::check(&settings)?;
    let mut inputs = MatchInputs::load(&settings)?;
    let (watchdog, began) = (Watchdog::start(&settings.own_program), Instant::now());
    let stamped = |line| format!("{} {line}", began.elapsed().as_millis());
    let print_trace = |line| drop(print([stamped(line)]));
    let trace = settings.output.traces.then_some(&print_trace as _);
    let host = EngineHost { variant: settings.variant, stop, watchdog: &watchdog, trace };
    match check_engines(&mut settings, host) {
        Err(ArenaError::Engine { cause: EngineError::Stopped, .. }) => return Ok(Finish::Interrupted),
        checked => checked?,
    }

    let (settings, schedule) = (&settings, settings.schedule());
    let (mut director, played) = Director::new(settings, &mut inputs)?;
    let games_left = if director.wants_to_stop() { 0 } else { played.count_remaining(schedule.share()) };
    let fixtures = Mutex::new(played.remaining(schedule.share()).map(|place| schedule.fixture(place)));
    let halt = |_: &ArenaError| stop.store(true, Ordering::Relaxed);
    let seats = games_left.min(settings.concurrency as u64) as usize;
    let outcome = Pool::start(seats).map_err(ArenaError::Threads)?.scope(|scope| {
        let (sender, events) = mpsc::sync_channel(EVENT_BACKLOG);
        for index in 0..seats {
            let (sender, inputs, fixtures) = (sender.clone(), &inputs, &fixtures);
            let work = move || {
                let send_trace = |line| drop(sender.send(SeatEvent::Trace(stamped(line))));
                let host = EngineHost { trace: host.trace.and(Some(&send_trace)), ..host };
                let next = || fixtures.lock().ok()?.next().filter(|_| !stop.load(Ordering::Relaxed));
                run_seat(Seat::new(index, settings, inputs, host), next, &sender);
            };
            scope.spawn(move |_| work());
        }
        drop(sender);
        collect(&events, &mut director, stop).inspect_err(halt)
    });
    inputs.warn_of_bad_tables();
    director.conclude(outcome)
}

/// Starts each engine once, to refuse one that cannot play and to learn its name.
fn check_engines(settings: &mut MatchSettings, host: EngineHost) -> Result<(), ArenaError> {
    for index in 0..settings.engines.len() {
        let engine = &settings.engines[index];
        let label = engine.label();
        let client =
            Client::start(engine, host, index).map_err(|cause| ArenaError::Engine { name: label.into(), cause })?;
        let wanted = plain(client.own_name().filter(|_| engine.name.is_empty()).unwrap_or(label));
        let is_free = |name: &String| settings.engines[..index].iter().all(|earlier| earlier.name != *name);
        let numbered = (2..).map(|copy| format!("{wanted} #{copy}"));
        let name = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        client.objections().for_each(|objection| warn(format!("engine '{name}' {objection}")));
        drop(client);
        settings.engines[index].name = name;
    }
    Ok(())
}

fn run_seat(mut seat: Seat, next_fixture: impl Fn() -> Option<Fixture>, events: &SyncSender<SeatEvent>) -> Option<()> {
    loop {
        let fixture = next_fixture()?;
        seat.rest();
        events.send(SeatEvent::Started(fixture)).ok()?;
        match seat.play(fixture) {
            Ok(game) => {
                let goes_on = seat.goes_on_after(&game);
                events.send(SeatEvent::Finished(Box::new(game))).ok().filter(|()| goes_on)?;
            }
            Err((_, EngineError::Stopped)) => return None,
            Err((engine, cause)) => return events.send(SeatEvent::Failed { engine, cause }).ok(),
        }
    }
}

/// Hands events to the director until the seats have closed.
fn collect(events: &Receiver<SeatEvent>, director: &mut Director, stop: &AtomicBool) -> Result<(), ArenaError> {
    loop {
        match events.recv_timeout(TICK) {
            Ok(SeatEvent::Started(fixture)) => director.game_started(fixture),
            Ok(SeatEvent::Finished(game)) => director.game_finished(&game),
            Ok(SeatEvent::Failed { engine, cause }) => Err(director.blame(engine, cause)),
            Ok(SeatEvent::Trace(line)) => print([line]).map_err(ArenaError::from),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }?;
        director.sync_if_due()?;
        if director.wants_to_stop() {
            stop.store(true, Ordering::Relaxed);
        }
    }
}
