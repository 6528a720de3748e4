//! Asking an engine for moves against the clock, in either protocol.

use std::time::{Duration, Instant};

use super::connection::{Connection, POLL_INTERVAL};
use super::driver::{Driver, EngineOutput, Turn};
use super::moves::{is_uci_form, variant_hint, why_refused};
use super::uci::UciDriver;
use super::xboard::XBoardDriver;
use super::{EngineContext, EngineError, EngineSettings, Fault, ProtocolName, ReportedScore, Result, excerpt};
use crate::chess::{Color, Game, Move};

// `tscale` multiplies each of these waits.
/// For the move of an engine that is out of time and has been told to stop, or that has claimed a result.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);
/// Before a silent engine that has no clock is asked whether it is alive.
const SILENCE_BEFORE_PING: Duration = Duration::from_secs(5);
/// How many such periods may pass without a word about its search.
const MOST_SILENT_PERIODS: u32 = 120;

/// The moves within which a fault suggests that an engine plays another variant.
const TELLING_MOVES: usize = 3;

/// A running engine that is set up for the match.
pub struct Client<'a> {
    pub settings: &'a EngineSettings,
    connection: Connection<'a>,
    driver: Box<dyn Driver + 'a>,
    output: EngineOutput,
    moves_made: usize,
    warning: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub played: Move,
    pub evaluation: ReportedScore,
    pub time: Duration,
}

impl<'a> Client<'a> {
    pub fn start(settings: &'a EngineSettings, context: EngineContext<'a>, instance: usize) -> Result<Self> {
        Self::handshake(settings, Connection::open(settings, context, instance)?)
    }

    pub(super) fn handshake(settings: &'a EngineSettings, mut connection: Connection<'a>) -> Result<Self> {
        settings.first_lines.iter().try_for_each(|line| connection.send(line))?;
        let driver: Box<dyn Driver> = match settings.protocol {
            ProtocolName::Uci => Box::new(UciDriver::start(&mut connection, settings)?),
            ProtocolName::XBoard => Box::new(XBoardDriver::start(&mut connection, settings)?),
        };
        Ok(Self { settings, connection, driver, output: EngineOutput::default(), moves_made: 0, warning: None })
    }

    /// The name that the engine gives itself.
    pub fn own_name(&self) -> Option<&str> {
        self.driver.declarations().name.as_deref()
    }

    /// The user's settings that the engine does not seem to take.
    pub fn option_warnings(&self) -> impl Iterator<Item = String> {
        let declared = self.driver.declarations();
        let options =
            self.settings.options.iter().filter_map(|(name, value)| declared.option_warning(name, value.as_deref()));
        options.chain((self.settings.ponders && !declared.can_ponder).then(|| "cannot ponder".into()))
    }

    /// Something that it has done which was put up with. The words read on from the engine's name.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    pub fn needs_edit(&self) -> bool {
        self.driver.needs_edit()
    }

    pub fn plies_before_start(&self) -> usize {
        self.driver.plies_before_start()
    }

    pub fn can_play_again(&self) -> bool {
        self.connection.is_open() && !self.settings.restarts_each_game && !self.driver.declarations().plays_one_game
    }

    pub fn new_game(&mut self, game: &Game) -> Result<()> {
        self.driver.new_game(&mut self.connection, game)
    }

    /// Takes a legal move within the engine's time. `meanwhile` is called often, to serve the other engine.
    pub fn think(&mut self, turn: Turn, meanwhile: &mut dyn FnMut()) -> Result<Reply> {
        let mut answer = None;
        let mut reply = self.ask_for_move(turn, meanwhile, &mut answer);
        if let Err(EngineError::Fault { fault: Fault::IllegalMove(_) | Fault::Disconnected(_), details }) = &mut reply
            && !self.driver.declarations().lists_variants
            && self.moves_made < TELLING_MOVES
        {
            details.extend(variant_hint(turn.game, answer.as_deref(), self.moves_made == 0));
        }
        self.moves_made += 1;
        reply
    }

    fn ask_for_move(&mut self, turn: Turn, meanwhile: &mut dyn FnMut(), said: &mut Option<String>) -> Result<Reply> {
        self.output = EngineOutput::default();
        let commands = self.driver.begin_turn(&mut self.connection, turn, &mut self.output)?;
        let (started, limit) = (self.connection.now(), turn.own.limit());
        self.connection.request(&commands)?;
        let answer = match limit {
            Some(limit) => self.follow_until(started + limit, meanwhile)?,
            None => self.follow_while_alive(meanwhile)?,
        };
        let (time, position) = (self.connection.now() - started, turn.game.position());
        if let Some(late) = limit.and_then(|limit| time.checked_sub(limit)) {
            return Err(Fault::TimeForfeit(Some(late)).into());
        }
        let answer = said.insert(answer);
        let played = self.driver.read_move(answer, position).ok_or_else(|| {
            Fault::IllegalMove(format!("{} in {}: {}", excerpt(answer), position.fen(), why_refused(answer, position)))
        })?;
        if self.settings.protocol == ProtocolName::Uci && !is_uci_form(answer, played) {
            let text = format!("writes moves that are not valid UCI: {} for {played}", excerpt(answer));
            self.warning.get_or_insert(text + ". They count here, but other programs may refuse them");
        }
        let is_inverted = self.settings.scores_for_white && position.side_to_move() == Color::Black;
        let evaluation = if is_inverted { self.output.evaluation.negated() } else { self.output.evaluation };
        Ok(Reply { played, evaluation, time })
    }

    /// Follows the engine's own move, in a game that goes on.
    pub fn end_turn(&mut self, turn: Turn) -> Result<()> {
        self.driver.end_turn(&mut self.connection, turn, self.output.expected_reply.as_deref())
    }

    /// Keeps a pondering engine from being held up by a full pipe.
    pub fn keep_up(&mut self) {
        if self.settings.ponders {
            self.connection.buffer();
        }
    }

    /// An engine that fails now has lost nothing, and is restarted for its next game.
    pub fn end_game(&mut self, verdict: &str) {
        if self.connection.is_open() {
            let _ = self.driver.end_game(&mut self.connection, verdict);
        }
    }

    /// Follows a search to its move. Past the deadline the game is lost, but the engine may yet be saved.
    fn follow_until(&mut self, deadline: Instant, meanwhile: &mut dyn FnMut()) -> Result<String> {
        if self.listen(deadline, meanwhile)? {
            return self.answer();
        }
        self.connection.send(self.driver.stop_command())?;
        if self.listen(self.connection.after(STOP_TIMEOUT), meanwhile)? {
            return self.answer();
        }
        Err(self.connection.fail(Fault::TimeForfeit(None)))
    }

    /// Follows a search that has no clock, so that only silence can show a hang.
    fn follow_while_alive(&mut self, meanwhile: &mut dyn FnMut()) -> Result<String> {
        let mut silent_periods = 0;
        while silent_periods < MOST_SILENT_PERIODS {
            let said = self.connection.answer_length();
            if self.listen(self.connection.after(SILENCE_BEFORE_PING), meanwhile)? {
                return self.answer();
            }
            if self.connection.answer_length() > said {
                silent_periods = 0;
            } else {
                self.driver.check_alive(&mut self.connection, &mut self.output)?;
                silent_periods += 1;
            }
        }
        Err(self.connection.fail(Fault::Stalled("neither moves nor reports on its search".into())))
    }

    /// Whether an answer or a claim comes by the deadline.
    fn listen(&mut self, deadline: Instant, meanwhile: &mut dyn FnMut()) -> Result<bool> {
        while self.output.answer.is_none() && self.output.claim.is_none() {
            if self.connection.now() >= deadline {
                return Ok(false);
            }
            meanwhile();
            if let Some(line) = self.connection.next_line(deadline.min(self.connection.now() + POLL_INTERVAL))? {
                self.driver.read_line(&line, &mut self.output);
            }
        }
        Ok(true)
    }

    /// The answer that has been read. A claim is false unless a move follows it at once.
    fn answer(&mut self) -> Result<String> {
        let (deadline, mut claim) = (self.connection.after(STOP_TIMEOUT), None);
        while let Some(new) = self.output.claim.take() {
            claim = Some(new);
            self.listen(deadline, &mut || {})?;
        }
        Ok(self.output.answer.take().or(claim.map(Err)).expect("one of them ended the listening")?)
    }
}
