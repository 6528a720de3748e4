//! What each command does when its turn has come.

mod play;

use super::command::XboardCommand;
use super::thought::{Purpose, Thought};
use super::time_control::Timekeeper;
use super::{opening_files, output};
use crate::chess::{Game, Move, MoveError, Variant};
use crate::engine::Engine;
use crate::engine::player::Limits;
use crate::protocol::input::read_move;
use crate::protocol::options::set_option;
use crate::protocol::sink::{Sink, Wake};

const HINT_NODES: u64 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine only follows the moves.
    Force,
    /// It answers the next move that it is sent.
    Play {
        may_ponder: bool,
    },
    Analysis,
}

pub struct XboardExecutor {
    engine: Engine,
    sink: Sink,
    wake: Wake,
    pub thought: Option<Thought>,
    mode: Mode,
    timekeeper: Timekeeper,
    /// The GUI is XBoard or WinBoard itself.
    is_xboard: bool,
    ponders: bool,
    posts: bool,
    /// In the present position: the move that a search has found best, and those that the user has ruled out.
    expected: Option<Move>,
    excluded: Vec<Move>,
}

impl XboardExecutor {
    pub fn new(engine: Engine, sink: Sink, wake: Wake) -> Self {
        Self {
            engine,
            sink,
            wake,
            thought: None,
            mode: Mode::Play { may_ponder: false },
            timekeeper: Timekeeper::default(),
            is_xboard: false,
            ponders: false,
            posts: false,
            expected: None,
            excluded: Vec::new(),
        }
    }

    /// Whether the command can run beside the search, if there is one.
    pub fn can_execute(&self, command: &XboardCommand) -> bool {
        let Some(thought) = &self.thought else { return true };
        match command {
            XboardCommand::Ignored | XboardCommand::Post(_) => true,
            _ if matches!(thought.purpose, Purpose::Move | Purpose::Hint | Purpose::Abandoned) => false,
            XboardCommand::Ping(_)
            | XboardCommand::Time(_)
            | XboardCommand::MoveNow
            | XboardCommand::Status
            | XboardCommand::Book => true,
            XboardCommand::Invalid(_) => true,
            XboardCommand::Hint => self.suggestion().is_some(),
            XboardCommand::Move { text, .. } => self.is_ponder_hit(thought, text),
            _ => false,
        }
    }

    pub fn execute(&mut self, command: XboardCommand) {
        match command {
            XboardCommand::Protover => self.sink.say(output::features(&self.engine)),
            XboardCommand::Probed { is_xboard } => {
                self.is_xboard = is_xboard;
                self.sink.say(opening_files::last_features(is_xboard));
            }
            XboardCommand::Name(opponent) if self.is_xboard => {
                self.sink.say(opening_files::ping_feature(self.game(), &opponent))
            }
            XboardCommand::New => {
                self.set_game(Game::new(Variant::Chess));
                self.engine.new_game();
                self.timekeeper.new_game();
                self.leave_unless_analysing(Mode::Play { may_ponder: false });
            }
            XboardCommand::Variant(variant) => {
                self.set_game(Game::new(variant));
                output::setup(variant).into_iter().for_each(|line| self.sink.say(line));
            }
            XboardCommand::SetBoard(fen) => match Game::from_fen(self.game().variant(), &fen) {
                Ok(game) => {
                    opening_files::setup_again(&game)
                        .iter()
                        .filter(|_| self.is_xboard)
                        .for_each(|line| self.sink.say(line));
                    self.set_game(game);
                }
                Err(error) => self.sink.say(output::illegal_position(&error)),
            },
            XboardCommand::Move { text, is_bare } => match read_move(self.game().position(), &text) {
                Ok(mv) => self.follow(mv),
                Err(MoveError::Unreadable) if is_bare => self.sink.say(output::error(output::UNKNOWN_COMMAND, &text)),
                Err(error) => self.sink.say(output::illegal_move(&text, &error)),
            },
            XboardCommand::TakeBack { plies } if plies > self.game().moves().len() => {
                self.sink.say(output::error("command not legal now", if plies == 1 { "undo" } else { "remove" }));
            }
            XboardCommand::TakeBack { plies } => self.change_game(|game| (0..plies).for_each(|_| _ = game.undo())),
            XboardCommand::Force => self.leave_unless_analysing(Mode::Force),
            XboardCommand::Go => self.think(),
            XboardCommand::PlayOther => self.mode = Mode::Play { may_ponder: true },
            XboardCommand::TimeControl(control) => self.timekeeper.set_control(control, self.engine.game()),
            XboardCommand::Time(time) => self.timekeeper.remaining = Some(time),
            XboardCommand::Depth(plies) => self.timekeeper.depth = Some(plies),
            XboardCommand::NodeRate(rate) => self.timekeeper.node_rate = rate,
            XboardCommand::Ponder(on) => self.ponders = on,
            XboardCommand::Post(on) => {
                self.posts = on;
                self.thought.iter().for_each(|thought| thought.set_posting(on));
            }
            XboardCommand::Analyze => self.mode = Mode::Analysis,
            XboardCommand::Exit if self.mode == Mode::Analysis => self.mode = Mode::Force,
            XboardCommand::Consider { text, is_included } => self.consider(&text, is_included),
            XboardCommand::Status => {
                let line = self.analysis().and_then(Thought::best_line);
                line.into_iter().for_each(|line| self.sink.say(output::status(&line, self.candidates().len())));
            }
            XboardCommand::Hint => match self.suggestion() {
                Some(mv) => self.hint(mv),
                None => self.start(Purpose::Hint, Limits::default().nodes(HINT_NODES)),
            },
            XboardCommand::Book => self.sink.say(output::NO_BOOK),
            XboardCommand::Ping(number) => self.sink.say(format_args!("pong {number}")),
            // It comes before every game, and a new table takes long enough to make the `setup` late.
            XboardCommand::SetOption { name, value }
                if name == "Hash" && value.parse() == Ok(self.engine.settings().hash_megabytes) => {}
            XboardCommand::SetOption { name, value } => {
                let refusal = set_option(&mut self.engine, &name, &value).err().map(|error| error.to_string());
                let problems = refusal.into_iter().chain(self.engine.settings().tables.take_problems());
                problems.for_each(|problem| self.sink.say(output::alert(problem)));
            }
            XboardCommand::Invalid(error) => self.sink.say(error),
            XboardCommand::Ignored
            | XboardCommand::Name(_)
            | XboardCommand::MoveNow
            | XboardCommand::Exit
            | XboardCommand::Quit => {}
        }
    }

    fn game(&self) -> &Game {
        self.engine.game()
    }

    fn set_game(&mut self, game: Game) {
        self.change_game(|old| *old = game);
        self.timekeeper.new_position();
    }

    fn change_game(&mut self, change: impl FnOnce(&mut Game)) {
        let mut game = self.game().clone();
        change(&mut game);
        self.engine.set_game(game);
        (self.expected, self.excluded) = (None, Vec::new());
    }

    fn leave_unless_analysing(&mut self, mode: Mode) {
        if self.mode != Mode::Analysis {
            self.mode = mode;
        }
    }

    fn analysis(&self) -> Option<&Thought> {
        self.thought.as_ref().filter(|thought| thought.purpose == Purpose::Analysis)
    }

    fn suggestion(&self) -> Option<Move> {
        self.analysis().and_then(|analysis| analysis.best_line()?.pv.first().copied()).or(self.expected)
    }

    fn hint(&self, mv: Move) {
        self.sink.say(format_args!("Hint: {mv}"));
    }

    fn candidates(&self) -> Vec<Move> {
        self.game().position().legal_moves().into_iter().filter(|mv| !self.excluded.contains(mv)).collect()
    }

    fn consider(&mut self, text: &str, is_included: bool) {
        let position = self.game().position();
        let moves = match read_move(position, text) {
            Ok(mv) => vec![mv],
            Err(_) if text.eq_ignore_ascii_case("all") => position.legal_moves().to_vec(),
            // XBoard would answer "Illegal move" by taking back the last one.
            Err(_) => {
                let name = if is_included { "include" } else { "exclude" };
                return self.sink.say(output::error("no such move", &format!("{name} {text}")));
            }
        };
        self.expected = None;
        self.excluded.retain(|mv| !moves.contains(mv));
        self.excluded.extend(moves.into_iter().filter(|_| !is_included));
    }
}
