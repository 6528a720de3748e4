//! The GUI's side of UCI.

use std::time::{Duration, Instant};

use super::connection::Connection;
use super::declarations::{Declarations, VARIANT_OPTION};
use super::{EngineError, EngineHost, EngineSettings, Fault, ReportedScore, excerpt};
use crate::chess::{Color, Move, Position};

// `tscale` multiplies each of these waits.
/// For `uciok` and `readyok`.
const PATIENCE: Duration = Duration::from_secs(15);
/// For the move of an engine that is out of time and has been told to stop.
const GRACE: Duration = Duration::from_secs(1);
/// Before a silent engine that has no clock is asked whether it is alive.
const QUIET_SPELL: Duration = Duration::from_secs(5);
/// How many such questions it may answer without a word about its search.
const QUIET_SPELLS_ALLOWED: u32 = 120;

/// A running engine that is set up for the match.
pub struct Client<'a> {
    settings: &'a EngineSettings,
    connection: Connection<'a>,
    declarations: Declarations,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub played: Move,
    pub evaluation: ReportedScore,
    pub time: Duration,
}

/// What has been heard of one search.
#[derive(Default)]
struct Heard {
    evaluation: ReportedScore,
    best_move: Option<String>,
}

impl Heard {
    fn hear(&mut self, line: &str) {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("info") => self.evaluation.update(words),
            Some("bestmove") => self.best_move = Some(excerpt(words.next().unwrap_or("(none)"))),
            _ => {}
        }
    }
}

impl<'a> Client<'a> {
    /// `instance` tells the processes of a match apart in a trace.
    pub fn start(settings: &'a EngineSettings, host: EngineHost<'a>, instance: usize) -> Result<Self, EngineError> {
        let name = if settings.name.is_empty() { &settings.command } else { &settings.name };
        let patience = PATIENCE.mul_f64(settings.timeout_scale);
        let connection = Connection::open(settings, host, format!("{name}({instance})"), patience)?;
        let mut client = Self { settings, connection, declarations: Declarations::default() };
        settings.first_lines.iter().try_for_each(|line| client.connection.send(line))?;
        client.identify()?;
        if settings.debug_mode {
            client.connection.send("debug on")?;
        }
        for (name, value) in &settings.options {
            client.set_option(name, value.as_deref())?;
        }
        if client.declarations.value_for(host.variant).is_err() && !settings.options.is_empty() {
            // An option can add variants, as Fairy-Stockfish's VariantPath does.
            client.identify()?;
        }
        let value = client.declarations.value_for(host.variant);
        if let Some(value) = value.map_err(|why| EngineError::LacksVariant(host.variant, why))?.map(str::to_owned) {
            client.set_option(VARIANT_OPTION, Some(&value))?;
        }
        client.ask("isready", "readyok", |_| {})?;
        Ok(client)
    }

    pub fn settings(&self) -> &EngineSettings {
        self.settings
    }

    /// The name that the engine gives itself.
    pub fn own_name(&self) -> Option<&str> {
        self.declarations.name.as_deref()
    }

    /// The user's options that the engine does not seem to take.
    pub fn objections(&self) -> impl Iterator<Item = String> {
        self.settings.options.iter().filter_map(|(name, value)| self.declarations.objection(name, value.as_deref()))
    }

    pub fn can_play_again(&self) -> bool {
        self.connection.is_open() && !self.settings.restarts_each_game
    }

    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.connection.send("ucinewgame")?;
        self.ask("isready", "readyok", |_| {})
    }

    /// Sends `commands`, which end in `go`, and takes a legal move in `position` within `limit`.
    pub fn think(
        &mut self,
        commands: &str,
        position: &Position,
        limit: Option<Duration>,
    ) -> Result<Reply, EngineError> {
        // What was said out of turn must not pass for the answer.
        while self.connection.next_line(Instant::now())?.is_some() {}
        let started = Instant::now();
        self.connection.request(commands)?;
        let Heard { mut evaluation, best_move } = match limit {
            Some(limit) => self.follow_until(started + limit)?,
            None => self.follow_while_alive()?,
        };
        let time = started.elapsed();
        if let Some(late) = limit.and_then(|limit| time.checked_sub(limit)) {
            return Err(Fault::Overstepped(Some(late)).into());
        }
        let text = best_move.unwrap_or_default();
        let played = position.parse_coordinates(&text).map_err(|_| Fault::IllegalMove(text))?;
        if self.settings.scores_for_white && position.side_to_move() == Color::Black {
            evaluation.negate();
        }
        Ok(Reply { played, evaluation, time })
    }

    /// Follows a search to its move. Past the deadline the game is lost, but the engine may yet be saved.
    fn follow_until(&mut self, deadline: Instant) -> Result<Heard, EngineError> {
        let mut search = Heard::default();
        if !self.listen(&mut search, deadline)? {
            self.connection.send("stop")?;
            if !self.listen(&mut search, self.after(GRACE))? {
                return Err(self.connection.fail(Fault::Overstepped(None)));
            }
        }
        Ok(search)
    }

    /// Whether the move comes by the deadline.
    fn listen(&mut self, search: &mut Heard, deadline: Instant) -> Result<bool, EngineError> {
        while let Some(line) = self.connection.next_line(deadline)? {
            search.hear(&line);
            if search.best_move.is_some() || Instant::now() > deadline {
                break;
            }
        }
        Ok(search.best_move.is_some())
    }

    /// Follows a search that has no clock, so that only silence can show a hang.
    fn follow_while_alive(&mut self) -> Result<Heard, EngineError> {
        let mut search = Heard::default();
        let mut quiet_spells = 0;
        while search.best_move.is_none() {
            if let Some(line) = self.connection.next_line(self.after(QUIET_SPELL))? {
                search.hear(&line);
                quiet_spells = 0;
            } else if quiet_spells < QUIET_SPELLS_ALLOWED {
                self.ask("isready", "readyok", |line| search.hear(line))?;
                quiet_spells += 1;
            } else {
                return Err(self.connection.fail(Fault::Stalled("neither moves nor reports on its search".into())));
            }
        }
        Ok(search)
    }

    fn identify(&mut self) -> Result<(), EngineError> {
        let mut declarations = Declarations::default();
        self.ask("uci", "uciok", |line| declarations.read(line))?;
        self.declarations = declarations;
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), EngineError> {
        let value = value.map(|value| format!(" value {value}")).unwrap_or_default();
        self.connection.send(&format!("setoption name {}{value}", self.declarations.spelling(name)))
    }

    /// Sends `question` and waits for `answer`. The lines before it go to `overhear`.
    fn ask(&mut self, question: &str, answer: &str, mut overhear: impl FnMut(&str)) -> Result<(), EngineError> {
        self.connection.request(question)?;
        let deadline = self.after(PATIENCE);
        while let Some(line) = self.connection.next_line(deadline)? {
            if line == answer {
                return Ok(());
            }
            overhear(&line);
        }
        Err(self.connection.fail(Fault::Stalled(format!("no answer to {question}"))))
    }

    fn after(&self, wait: Duration) -> Instant {
        Instant::now() + wait.mul_f64(self.settings.timeout_scale)
    }
}
