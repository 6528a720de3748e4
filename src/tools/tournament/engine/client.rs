//! Asking an engine for moves against the clock, in either protocol.

use std::time::{Duration, Instant};

use super::connection::{Connection, GLANCE};
use super::dialect::{Dialect, Heard, Turn};
use super::process::Process;
use super::uci::UciDialect;
use super::xboard::XBoardDialect;
use super::{EngineError, EngineHost, EngineSettings, Fault, Protocol, ReportedScore, Result, excerpt};
use crate::chess::{Color, Game, Move};

// `tscale` multiplies each of these waits.
/// For the move of an engine that is out of time and has been told to stop, or that has claimed a draw.
const GRACE: Duration = Duration::from_secs(1);
/// Before a silent engine that has no clock is asked whether it is alive.
const QUIET_SPELL: Duration = Duration::from_secs(5);
/// How many such spells may pass without a word about its search.
const QUIET_SPELLS_ALLOWED: u32 = 120;

/// A running engine that is set up for the match.
pub struct Client<'a> {
    pub settings: &'a EngineSettings,
    link: Connection<'a>,
    dialect: Box<dyn Dialect + 'a>,
    heard: Heard,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub played: Move,
    pub evaluation: ReportedScore,
    pub time: Duration,
}

impl<'a> Client<'a> {
    /// `instance` tells the processes of a match apart in a trace.
    pub fn start(settings: &'a EngineSettings, host: EngineHost<'a>, instance: usize) -> Result<Self> {
        let process = Process::start(settings, host.watchdog).map_err(EngineError::Launch)?;
        Self::greet(settings, Connection::new(Box::new(process), settings, host, instance))
    }

    pub(super) fn greet(settings: &'a EngineSettings, mut link: Connection<'a>) -> Result<Self> {
        settings.first_lines.iter().try_for_each(|line| link.send(line))?;
        let dialect: Box<dyn Dialect> = match settings.protocol {
            Protocol::Uci => Box::new(UciDialect::start(&mut link, settings)?),
            Protocol::XBoard => Box::new(XBoardDialect::start(&mut link, settings)?),
        };
        Ok(Self { settings, link, dialect, heard: Heard::default() })
    }

    /// The name that the engine gives itself.
    pub fn own_name(&self) -> Option<&str> {
        self.dialect.declarations().name.as_deref()
    }

    /// The user's settings that the engine does not seem to take.
    pub fn objections(&self) -> impl Iterator<Item = String> {
        let declared = self.dialect.declarations();
        let options =
            self.settings.options.iter().filter_map(|(name, value)| declared.objection(name, value.as_deref()));
        options.chain((self.settings.ponders && !declared.can_ponder).then(|| "cannot ponder".into()))
    }

    pub fn can_play_again(&self) -> bool {
        self.link.is_open() && !self.settings.restarts_each_game && !self.dialect.declarations().plays_one_game
    }

    pub fn new_game(&mut self, game: &Game) -> Result<()> {
        self.dialect.new_game(&mut self.link, game)
    }

    /// Takes a legal move within the engine's time. `meanwhile` is called often, to serve the other engine.
    pub fn think(&mut self, turn: Turn, meanwhile: &mut dyn FnMut()) -> Result<Reply> {
        self.heard = Heard::default();
        let commands = self.dialect.begin_turn(&mut self.link, turn, &mut self.heard)?;
        let (started, limit) = (self.link.now(), turn.own.limit());
        self.link.request(&commands)?;
        let answer = match limit {
            Some(limit) => self.follow_until(started + limit, meanwhile)?,
            None => self.follow_while_alive(meanwhile)?,
        };
        let (time, position) = (self.link.now() - started, turn.game.position());
        if let Some(late) = limit.and_then(|limit| time.checked_sub(limit)) {
            return Err(Fault::Overstepped(Some(late)).into());
        }
        let played = self.dialect.read_move(&answer, position).ok_or_else(|| Fault::IllegalMove(excerpt(&answer)))?;
        let is_inverted = self.settings.scores_for_white && position.side_to_move() == Color::Black;
        let evaluation = if is_inverted { self.heard.evaluation.negated() } else { self.heard.evaluation };
        Ok(Reply { played, evaluation, time })
    }

    /// Follows the engine's own move, in a game that goes on.
    pub fn end_turn(&mut self, turn: Turn) -> Result<()> {
        self.dialect.end_turn(&mut self.link, turn, self.heard.expected_reply.as_deref())
    }

    /// Keeps a pondering engine from being held up by a full pipe.
    pub fn keep_up(&mut self) {
        if self.settings.ponders {
            self.link.buffer();
        }
    }

    /// An engine that fails now has lost nothing, and is restarted for its next game.
    pub fn end_game(&mut self, verdict: &str) {
        if self.link.is_open() {
            let _ = self.dialect.end_game(&mut self.link, verdict);
        }
    }

    /// Follows a search to its move. Past the deadline the game is lost, but the engine may yet be saved.
    fn follow_until(&mut self, deadline: Instant, meanwhile: &mut dyn FnMut()) -> Result<String> {
        if self.listen(deadline, meanwhile)? {
            return self.answer();
        }
        self.link.send(self.dialect.stop_command())?;
        if self.listen(self.link.after(GRACE), meanwhile)? {
            return self.answer();
        }
        Err(self.link.fail(Fault::Overstepped(None)))
    }

    /// Follows a search that has no clock, so that only silence can show a hang.
    fn follow_while_alive(&mut self, meanwhile: &mut dyn FnMut()) -> Result<String> {
        let mut quiet_spells = 0;
        while quiet_spells < QUIET_SPELLS_ALLOWED {
            let said = self.link.answer_length();
            if self.listen(self.link.after(QUIET_SPELL), meanwhile)? {
                return self.answer();
            }
            if self.link.answer_length() > said {
                quiet_spells = 0;
            } else {
                self.dialect.check_alive(&mut self.link, &mut self.heard)?;
                quiet_spells += 1;
            }
        }
        Err(self.link.fail(Fault::Stalled("neither moves nor reports on its search".into())))
    }

    /// Whether an answer or a claim comes by the deadline.
    fn listen(&mut self, deadline: Instant, meanwhile: &mut dyn FnMut()) -> Result<bool> {
        while self.heard.answer.is_none() && self.heard.claim.is_none() {
            if self.link.now() >= deadline {
                return Ok(false);
            }
            meanwhile();
            if let Some(line) = self.link.next_line(deadline.min(self.link.now() + GLANCE))? {
                self.dialect.hear(&line, &mut self.heard);
            }
        }
        Ok(true)
    }

    /// The answer that has been heard. A claim is false unless a move follows it at once.
    fn answer(&mut self) -> Result<String> {
        let (deadline, mut claim) = (self.link.after(GRACE), None);
        while let Some(new) = self.heard.claim.take() {
            claim = Some(new);
            self.listen(deadline, &mut || {})?;
        }
        Ok(self.heard.answer.take().or(claim.map(Err)).expect("one of them ended the listening")?)
    }
}
