//! What each command does when its turn has come.

use std::sync::Arc;
use std::time::Duration;

use super::command::Command;
use super::task::{Purpose, SearchTask};
use super::time_control::Timekeeper;
use super::{opening_files, output};
use crate::chess::{Color, Game, Move, MoveError, Outcome, Position, SetupError, Variant};
use crate::engine::Engine;
use crate::engine::player::{Limits, SearchResult};
use crate::protocol::inferred_variant;
use crate::protocol::input::read_move;
use crate::protocol::options::{VARIANT_PATH_OPTION, set_option};
use crate::protocol::sink::{Sink, Wake, diagnostic};

const HINT_NODES: u64 = 50_000;
/// For a script that sets no limit at all.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);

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

/// Why the engine's game is not the one that the GUI means. Nothing is played or searched meanwhile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Refusal {
    /// Until the next position.
    Position,
    /// Until the next `new` or `variant`.
    Variant,
}

pub struct Executor {
    engine: Engine,
    sink: Sink,
    wake: Wake,
    pub task: Option<SearchTask>,
    mode: Mode,
    variant_is_chosen: bool,
    refusal: Option<Refusal>,
    /// What `white` or `black` said last. Old GUIs send both before `go`, so it counts only once it is needed.
    named_side: Option<Color>,
    timekeeper: Timekeeper,
    /// The GUI is XBoard or WinBoard itself.
    is_xboard: bool,
    ponders: bool,
    posts: bool,
    /// In the present position: the move that a search has found best, and those that the user has ruled out.
    expected: Option<Move>,
    excluded: Vec<Move>,
}

impl Executor {
    pub fn new(engine: Engine, variant_is_chosen: bool, sink: Sink, wake: Wake) -> Self {
        Self {
            engine,
            sink,
            wake,
            task: None,
            mode: Mode::Play { may_ponder: false },
            variant_is_chosen,
            refusal: None,
            named_side: None,
            timekeeper: Timekeeper::default(),
            is_xboard: false,
            ponders: false,
            posts: false,
            expected: None,
            excluded: Vec::new(),
        }
    }

    /// Whether the command can run beside the search, if there is one.
    pub fn can_execute(&self, command: &Command) -> bool {
        let Some(task) = &self.task else { return true };
        match command {
            Command::Ignored | Command::Post(_) => true,
            _ if matches!(task.purpose, Purpose::Move | Purpose::Hint | Purpose::Abandoned) => false,
            Command::Ping(_) | Command::Time(_) | Command::MoveNow | Command::Status | Command::Book => true,
            Command::Invalid(_) => true,
            Command::Hint => self.suggestion().is_some(),
            Command::Move { text, .. } => self.is_ponder_hit(task, text),
            _ => false,
        }
    }

    pub fn execute(&mut self, command: Command) {
        if matches!(command, Command::Go | Command::Move { .. } | Command::Analyze | Command::Hint) {
            self.give_turn_to_named_side();
        }
        if self.refusal.is_some()
            && let Some(answer) = answer_without_position(&command)
        {
            return self.sink.say(answer);
        }
        match command {
            Command::Protover => self.sink.say(output::features(&self.engine)),
            Command::Probed { is_xboard } => {
                self.is_xboard = is_xboard;
                self.sink.say(opening_files::last_features(is_xboard));
            }
            Command::Name(opponent) if self.is_xboard => {
                self.sink.say(opening_files::ping_feature(self.game(), &opponent))
            }
            Command::New => {
                self.choose_variant(Variant::Chess);
                self.engine.new_game();
                self.timekeeper.new_game();
                self.leave_unless_analysing(Mode::Play { may_ponder: false });
            }
            Command::Variant(name) => self.choose_by_name(&name),
            Command::SetBoard(fen) => self.set_position(fen.and_then(|fen| self.read_fen(&fen))),
            Command::Edit(edit) => {
                let before = self.game().position();
                self.set_up(edit.apply(before, self.named_side.unwrap_or(before.side_to_move())));
            }
            Command::Side(color) => self.named_side = Some(color),
            Command::Move { text, is_bare } => self.play_text(&text, is_bare),
            Command::TakeBack { plies } if plies > self.game().moves().len() => {
                self.sink.say(output::error("command not legal now", if plies == 1 { "undo" } else { "remove" }));
            }
            Command::TakeBack { plies } => self.change_game(|game| (0..plies).for_each(|_| _ = game.undo())),
            Command::Force => self.leave_unless_analysing(Mode::Force),
            // A recorded game may go on past a draw that nobody claimed, and then `go` wants a move.
            Command::Go => self.think(self.mode != Mode::Force),
            Command::PlayOther => self.mode = Mode::Play { may_ponder: true },
            Command::TimeControl(control) => self.timekeeper.set_control(control, self.engine.game()),
            Command::Time(time) => self.timekeeper.remaining = Some(time),
            Command::Depth(plies) => self.timekeeper.depth = Some(plies),
            Command::NodeRate(rate) => self.timekeeper.node_rate = rate,
            Command::Ponder(on) => self.ponders = on,
            Command::Post(on) => {
                self.posts = on;
                self.task.iter().for_each(|task| task.set_posting(on));
            }
            Command::Analyze => {
                self.mode = Mode::Analysis;
                self.analysis_obstacle().inspect(|reason| self.sink.say(output::no_analysis(reason)));
            }
            Command::Exit if self.mode == Mode::Analysis => (self.mode, self.excluded) = (Mode::Force, Vec::new()),
            Command::Consider { text, is_included } => self.consider(&text, is_included),
            Command::Status => {
                let line = self.analysis().and_then(SearchTask::best_line);
                line.into_iter().for_each(|line| self.sink.say(output::status(&line, self.candidates().len())));
            }
            Command::Hint => match self.suggestion() {
                Some(mv) => self.hint(mv),
                None => self.start(Purpose::Hint, Limits::default().nodes(HINT_NODES)),
            },
            Command::Book => self.sink.say(output::NO_BOOK),
            Command::Ping(number) => self.sink.say(format_args!("pong {number}")),
            // It comes before every game, and a new table takes long enough to make the `setup` late.
            Command::SetOption { name, value }
                if name == "Hash" && value.parse() == Ok(self.engine.settings().hash_megabytes) => {}
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::Invalid(error) => self.sink.say(error),
            Command::Ignored | Command::Name(_) | Command::MoveNow | Command::Exit | Command::Quit => {}
        }
    }

    fn game(&self) -> &Game {
        self.engine.game()
    }

    fn choose_variant(&mut self, variant: Variant) {
        (self.variant_is_chosen, self.refusal) = (true, None);
        self.set_game(Game::new(variant));
    }

    fn choose_by_name(&mut self, name: &str) {
        let variants = self.engine.variants().clone();
        let listed = output::variant_names(&variants).find(|(listed, _)| listed.eq_ignore_ascii_case(name));
        match listed.map_or_else(|| variants.get(name), |(_, variant)| Ok(variant)) {
            Ok(variant) => {
                self.choose_variant(variant);
                variants.notes(variant).for_each(|note| self.sink.say(format_args!("# {}", diagnostic(note))));
                output::setup(variant).into_iter().for_each(|line| self.sink.say(line));
            }
            Err(error) => {
                self.refusal = Some(Refusal::Variant);
                self.sink.say(output::error("unsupported variant", &format!("variant {name}")));
                if variants.refused().any(|(refused, _)| refused.eq_ignore_ascii_case(name)) {
                    self.sink.say(output::alert(error));
                }
            }
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let variant = self.game().variant();
        let mut problems =
            Vec::from_iter(set_option(&mut self.engine, name, value).err().map(|error| error.to_string()));
        if problems.is_empty() && name.eq_ignore_ascii_case(VARIANT_PATH_OPTION) {
            self.sink.say(format_args!("feature {}", output::variants_feature(self.engine.variants())));
            problems.extend(self.engine.variants().mistakes());
        }
        problems.extend(self.engine.settings().tables.take_problems());
        problems.into_iter().for_each(|problem| self.sink.say(output::alert(problem)));
        if self.game().variant() != variant {
            self.choose_by_name(variant.name());
        }
    }

    fn read_fen(&self, fen: &str) -> Result<Game, String> {
        let game = Game::from_fen(self.game().variant(), fen);
        let as_chess = Game::from_fen(Variant::Chess, fen).ok().filter(|_| !self.variant_is_chosen);
        game.or_else(|error| as_chess.ok_or_else(|| output::fen_problem(&error)))
    }

    fn set_position(&mut self, game: Result<Game, String>) {
        match game {
            Ok(game) => {
                if self.is_xboard {
                    opening_files::setup_again(&game).inspect(|lines| self.sink.say(lines));
                }
                self.refusal.take_if(|refusal| *refusal == Refusal::Position);
                self.set_game_of_any_variant(game);
            }
            Err(problem) => {
                self.refusal.get_or_insert(Refusal::Position);
                self.sink.say(output::alert(format_args!("Illegal position: {problem}")));
            }
        }
    }

    fn give_turn_to_named_side(&mut self) {
        let mut setup = self.game().position().setup();
        if self.named_side.take() == Some(!setup.side_to_move) && self.refusal.is_none() {
            setup.side_to_move = !setup.side_to_move;
            self.set_up(setup.validate());
        }
    }

    fn set_up(&mut self, position: Result<Position, SetupError>) {
        let game = position.map(|position| Game::from_position(self.game().variant(), position));
        self.set_position(game.map_err(|error| error.to_string()));
    }

    fn play_text(&mut self, text: &str, is_bare: bool) {
        if read_move(self.game().position(), text).is_err()
            && let Some(game) = self.game_as_chess().filter(|game| read_move(game.position(), text).is_ok())
        {
            self.set_game_of_any_variant(game);
        }
        match read_move(self.game().position(), text) {
            Ok(mv) => self.follow(mv),
            Err(MoveError::Unreadable) if is_bare => self.sink.say(output::error(output::UNKNOWN_COMMAND, text)),
            Err(error) => self.sink.say(output::illegal_move(text, &error)),
        }
    }

    /// The moves so far as standard chess, if they can be and the GUI has named no variant.
    fn game_as_chess(&self) -> Option<Game> {
        let mut chess = Game::new(Variant::Chess);
        if self.variant_is_chosen || *self.game().start() != Variant::default().start_position() {
            return None;
        }
        for mv in self.game().moves() {
            chess.play_unchecked(chess.position().parse_coordinates(&mv.to_string()).ok()?);
        }
        Some(chess)
    }

    fn set_game_of_any_variant(&mut self, game: Game) {
        if game.variant() != self.game().variant() {
            self.sink.say(format_args!("# {}", inferred_variant(game.variant())));
        }
        self.set_game(game);
    }

    fn set_game(&mut self, game: Game) {
        self.change_game(|old| *old = game);
        self.named_side = None;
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

    fn analysis(&self) -> Option<&SearchTask> {
        self.task.as_ref().filter(|task| task.purpose == Purpose::Analysis)
    }

    /// Why there is nothing to analyse.
    fn analysis_obstacle(&self) -> Option<&'static str> {
        let is_all_excluded = !self.excluded.is_empty() && self.candidates().is_empty();
        self.refusal.map(|_| "no valid position").or(is_all_excluded.then_some("every move is excluded"))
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

// What the engine does of its own accord: it moves, claims results, ponders and analyses.
impl Executor {
    /// Acts on the result of a search, if one is due.
    pub fn conclude(&mut self) {
        let Some(task) = self.task.take_if(|task| task.is_due()) else { return };
        let Some(result) = task.result() else { return };
        match task.purpose {
            Purpose::Move => self.make_move(result, task.time_on_clock()),
            Purpose::Hint => self.hint(result.best),
            Purpose::Guess => self.expected = Some(result.best),
            _ => {}
        }
    }

    /// Analyses or ponders, if that is called for.
    pub fn use_spare_time(&mut self) {
        match self.mode {
            _ if self.refusal.is_some() => {}
            Mode::Analysis if self.analysis_obstacle().is_none() => {
                self.start(Purpose::Analysis, Limits { infinite: true, ..Limits::default() });
            }
            // Nodes cannot stand for time if some are searched off the clock.
            Mode::Play { may_ponder: true } if self.ponders && self.timekeeper.node_rate == 0 => self.ponder(),
            _ => {}
        }
    }

    /// Plays a move that the GUI has sent.
    fn follow(&mut self, mv: Move) {
        self.change_game(|game| game.play_unchecked(mv));
        match (self.mode, &mut self.task) {
            (_, Some(pondering)) => pondering.ponder_hit(),
            (Mode::Play { .. }, None) => self.think(true),
            // A recorded game may go on past a draw that nobody claimed.
            (Mode::Force, None) if has_no_move(self.engine.game()) => self.claim(),
            _ => {}
        }
    }

    fn think(&mut self, claims_draws: bool) {
        self.mode = Mode::Play { may_ponder: true };
        if self.game().outcome().is_some() && claims_draws || has_no_move(self.game()) {
            self.claim();
        } else {
            self.start(Purpose::Move, self.move_limits(self.game()));
        }
    }

    fn make_move(&mut self, result: &SearchResult, time: Duration) {
        self.timekeeper.charge(self.engine.game(), time, result.lines[0].progress.nodes);
        self.change_game(|game| game.play_unchecked(result.best));
        self.expected = result.ponder;
        // A claim after the move may reach the GUI when the opponent has already moved on.
        if self.game().outcome().is_some_and(Outcome::must_be_claimed) {
            self.sink.say("offer draw");
        }
        self.sink.say(format_args!("move {}", result.best));
        self.claim();
    }

    /// Says the result if the game is over.
    fn claim(&self) {
        self.game().outcome().inspect(|&outcome| self.sink.say(output::claim(outcome)));
    }

    fn ponder(&mut self) {
        if self.game().outcome().is_some() {
            return;
        }
        let Some(guess) = self.expected else { return self.start(Purpose::Guess, Limits::default().nodes(HINT_NODES)) };
        let (game, mut foreseen) = (self.game().clone(), self.game().clone());
        foreseen.play_unchecked(guess);
        if foreseen.outcome().is_none() {
            // This lets the thinking lines leave the guess out.
            self.hint(guess);
            let limits = Limits { ponder: true, ..self.move_limits(&foreseen) };
            self.engine.set_game(foreseen);
            self.start(Purpose::Ponder(guess), limits);
            self.engine.set_game(game);
        }
    }

    /// The search goes on only if the GUI's clock is much as was foreseen. No move takes nine tenths of a clock.
    fn is_ponder_hit(&self, task: &SearchTask, text: &str) -> bool {
        let foreseen = task.clock.map(|clock| clock.remaining);
        let actual = self.timekeeper.limits(self.game()).clock.map(|clock| clock.remaining);
        let is_on_time = match foreseen.zip(actual) {
            Some((foreseen, actual)) => foreseen.abs_diff(actual) <= foreseen / 10,
            None => foreseen == actual,
        };
        is_on_time && read_move(self.game().position(), text).is_ok_and(|mv| task.purpose == Purpose::Ponder(mv))
    }

    fn move_limits(&self, game: &Game) -> Limits {
        let limits = self.timekeeper.limits(game);
        if self.engine.ends_by_itself(&limits) { limits } else { limits.move_time(DEFAULT_MOVE_TIME) }
    }

    fn start(&mut self, purpose: Purpose, mut limits: Limits) {
        if !self.excluded.is_empty() && !limits.ponder {
            limits.search_moves = self.candidates();
        }
        let (sink, wake) = (self.sink.clone(), Arc::clone(&self.wake));
        match SearchTask::start(&mut self.engine, purpose, limits, self.posts, sink, wake) {
            Ok(task) => self.task = Some(task),
            Err(error) => {
                self.sink.say(output::alert(format_args!("no thread could be started for the search: {error}")))
            }
        }
    }
}

fn has_no_move(game: &Game) -> bool {
    game.position().legal_moves().is_empty()
}

/// The answer to a command that needs a position, after the GUI's was refused.
fn answer_without_position(command: &Command) -> Option<String> {
    let name = match command {
        Command::Move { text, .. } => return Some(output::illegal_move(text, &MoveError::Illegal)),
        Command::Go => "go",
        Command::Hint => "hint",
        Command::TakeBack { plies: 1 } => "undo",
        Command::TakeBack { .. } => "remove",
        _ => return None,
    };
    Some(output::error("no valid position", name))
}
