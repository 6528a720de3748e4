//! The course of a game: whose turn it is, and what each command does.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use super::board::Diagram;
use super::command::{HELP, PlayCommand};
use super::explain::{self, Explanation};
use super::game_state::GameState;
use super::guest::{Guest, GuestSetup};
use super::input::{PlayInput, abridged};
use super::messages;
use super::opponent::Opponent;
use super::saved_games::{self, Loaded, SavedGames, typed_path};
use super::settings::{BoardAfter, PlaySettings, from_name};
use crate::chess::pgn::GameResult;
use crate::chess::{
    Bitboard, Explainer, Move, MoveError, MoveList, PieceKind, Square, Variant, Variants, parse_square, sentence,
};
use crate::engine::eval::Networks;
use crate::engine::player::SearchResult;
use crate::tools::{printable, warn};

const GAMES_LISTED: usize = 10;

/// Plays until the person leaves or the input ends. A signal gives an error of the kind `Interrupted`.
/// `variant` is that of `--variant`.
pub fn play(
    mut state: GameState,
    saved_games: SavedGames,
    variants: Variants,
    variant: Option<Variant>,
    networks: Networks,
    guest: Option<&GuestSetup>,
) -> io::Result<()> {
    let guest = guest.map(|setup| setup.start(&state.game)).transpose()?;
    state.guest = guest.as_ref().map(Guest::name);
    let mut game_loop = GameLoop {
        input: PlayInput::open()?,
        opponent: Opponent::new(state.game.variant(), networks),
        guest,
        state,
        saved_games,
        variants,
        variant,
        is_flipped: false,
        is_saving_broken: false,
        last_saved: None,
    };
    game_loop.introduce()?;
    game_loop.run()?;
    game_loop.say_where_kept()
}

struct GameLoop<'a> {
    state: GameState,
    saved_games: SavedGames,
    variants: Variants,
    /// For loaded games that name none.
    variant: Option<Variant>,
    input: PlayInput,
    opponent: Opponent,
    /// Moves in place of `opponent`, which still gives hints and reviews.
    guest: Option<Guest<'a>>,
    is_flipped: bool,
    /// Whether the last try to keep the game failed, and the person has been told.
    is_saving_broken: bool,
    /// What `save` last wrote of this game.
    last_saved: Option<String>,
}

/// Why a command did nothing.
enum Failure {
    /// The person is told, and the game goes on.
    Refused(String),
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

fn refusal(reason: impl ToString) -> Failure {
    Failure::Refused(reason.to_string())
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

impl GameLoop<'_> {
    fn run(&mut self) -> io::Result<()> {
        loop {
            if self.state.is_machine_to_move() {
                self.play_machine_move()?;
            }
            let Some(line) = self.input.ask(&messages::prompt(&self.state))? else { return Ok(()) };
            match PlayCommand::parse(&line) {
                PlayCommand::Quit => return Ok(()),
                command => match self.obey(command) {
                    Ok(()) => {}
                    Err(Failure::Refused(reason)) => say(reason)?,
                    Err(Failure::Io(error)) => return Err(error),
                },
            }
        }
    }

    fn obey(&mut self, command: PlayCommand) -> Result<(), Failure> {
        match command {
            PlayCommand::Move(text) => self.play_typed_move(text)?,
            PlayCommand::Moves("") => self.explain(explain::legal_moves(&self.state, None))?,
            PlayCommand::Moves(name) => self.explain(explain::legal_moves(&self.state, Some(self.square(name)?)))?,
            PlayCommand::Attackers("") => return Err(refusal("Name a square, as in: attackers c3")),
            PlayCommand::Attackers(name) => self.explain(explain::attackers(&self.state, self.square(name)?))?,
            PlayCommand::Why => self.explain(explain::check(&self.state).ok_or(refusal("You are not in check."))?)?,
            PlayCommand::Hint => self.hint()?,
            PlayCommand::Review => self.review()?,
            PlayCommand::Undo => self.undo()?,
            PlayCommand::Flip => self.flip()?,
            PlayCommand::Board("") => self.draw(Bitboard::EMPTY)?,
            PlayCommand::Board(when) => self.choose_when_to_draw(when)?,
            PlayCommand::Fen => say(self.state.game.position().fen())?,
            PlayCommand::New => self.start_again()?,
            PlayCommand::Resign => self.resign()?,
            PlayCommand::Save { file, replace } => self.save(file, replace)?,
            PlayCommand::Load(file) => self.load(file)?,
            PlayCommand::Games => self.list_games()?,
            PlayCommand::Help => say(HELP)?,
            PlayCommand::Quit | PlayCommand::Nothing => {}
        }
        Ok(())
    }

    fn introduce(&self) -> io::Result<()> {
        say(messages::greeting(&self.state))?;
        self.draw(Bitboard::EMPTY)?;
        self.announce()
    }

    fn start_again(&mut self) -> io::Result<()> {
        self.say_where_kept()?;
        self.saved_games.start_another();
        self.turn_to(self.state.rematch())
    }

    fn turn_to(&mut self, state: GameState) -> io::Result<()> {
        self.state = state;
        self.state.guest = self.guest.as_ref().map(Guest::name);
        self.guest.iter_mut().try_for_each(|guest| guest.new_game(&self.state.game))?;
        self.last_saved = None;
        self.opponent.new_game();
        self.introduce()
    }

    fn flip(&mut self) -> io::Result<()> {
        self.is_flipped = !self.is_flipped;
        self.draw(Bitboard::EMPTY)
    }

    fn choose_when_to_draw(&mut self, when: &str) -> Result<(), Failure> {
        self.state.settings.board_after = from_name(when).ok_or(refusal("Type board every, or board machine."))?;
        Ok(say(match self.state.settings.board_after {
            BoardAfter::Every => "The board is drawn after every move.",
            BoardAfter::Machine => "The board is drawn only after my moves.",
        })?)
    }

    fn square(&self, name: &str) -> Result<Square, Failure> {
        let board = self.state.game.position().board();
        parse_square(name, board)
            .ok_or_else(|| refusal(format!("'{}' is not a square of the {board} board.", abridged(name))))
    }

    fn explain(&self, explanation: Explanation) -> io::Result<()> {
        if explanation.marked.any() {
            self.draw(explanation.marked)?;
        }
        say(explanation.text)
    }

    fn announce(&self) -> io::Result<()> {
        messages::news(&self.state).into_iter().try_for_each(say)?;
        self.offer_review()
    }

    fn offer_review(&self) -> io::Result<()> {
        let is_due = self.state.is_over() && !self.state.game.moves().is_empty();
        if is_due { say("Type review to go over the game.") } else { Ok(()) }
    }

    fn draw(&self, marked: Bitboard) -> io::Result<()> {
        let GameState { game, person, .. } = &self.state;
        let seen_by = if self.is_flipped { !*person } else { *person };
        let diagram = Diagram { game, seen_by, notation: self.state.notation(), marked };
        let has_colors = io::stdout().is_terminal() && console::colors_enabled();
        writeln!(io::stdout(), "{}", if has_colors { diagram.colored() } else { diagram.plain() })
    }
}

// Making moves and taking them back.
impl GameLoop<'_> {
    fn play_machine_move(&mut self) -> io::Result<()> {
        let (played, score) = match &mut self.guest {
            Some(guest) => (guest.think(&self.state, &mut self.input)?, None),
            None => self.think(self.state.settings).map(|choice| (choice.best, Some(choice.score)))?,
        };
        self.state.game.play_unchecked(played);
        self.keep();
        self.draw(Bitboard::EMPTY)?;
        self.announce()?;
        score.and_then(|score| messages::countdown(&self.state, score)).map_or(Ok(()), say)
    }

    fn play_typed_move(&mut self, text: &str) -> Result<(), Failure> {
        self.require_game_on()?;
        let mv = self.read_move(text)?;
        self.state.game.play_unchecked(mv);
        self.keep();
        if self.state.settings.board_after == BoardAfter::Every || self.state.is_over() {
            self.draw(Bitboard::EMPTY)?;
        }
        Ok(self.announce()?)
    }

    /// The main engine gives the hint at full strength, whoever the opponent is.
    fn hint(&mut self) -> Result<(), Failure> {
        self.require_game_on()?;
        let best =
            self.think(PlaySettings { move_time: self.state.settings.move_time, ..PlaySettings::default() })?.best;
        let text = format!("Hint: {}", self.state.notation().of_move(self.state.game.position(), best));
        Ok(self.explain(Explanation { marked: best.from().bit() | best.to().bit(), text })?)
    }

    fn review(&mut self) -> Result<(), Failure> {
        if self.state.game.moves().is_empty() {
            return Err(refusal("There is no move to review yet."));
        }
        let review = self.opponent.review(&self.state.game, &mut self.input)?;
        Ok(say(review.ok_or(refusal("The review was stopped."))?)?)
    }

    fn undo(&mut self) -> Result<(), Failure> {
        if !self.state.undo() {
            return Err(refusal("You have no move to take back."));
        }
        self.keep();
        self.draw(Bitboard::EMPTY)?;
        Ok(say(if self.state.game.position().in_check() { "Taken back. Check." } else { "Taken back." })?)
    }

    fn resign(&mut self) -> Result<(), Failure> {
        self.require_game_on()?;
        self.state.declared = GameResult::Win(!self.state.person);
        self.keep();
        say(messages::resignation(&self.state))?;
        Ok(self.offer_review()?)
    }

    fn require_game_on(&self) -> Result<(), Failure> {
        if self.state.is_over() {
            Err(refusal("The game is over. Type review, new, undo, save or quit."))
        } else {
            Ok(())
        }
    }

    fn think(&mut self, settings: PlaySettings) -> io::Result<SearchResult> {
        let answer = self.opponent.think(&self.state, &settings, &mut self.input)?;
        answer.remarks.iter().try_for_each(|remark| say(sentence(remark)))?;
        Ok(answer.choice)
    }

    fn read_move(&mut self, typed: &str) -> Result<Move, Failure> {
        let position = *self.state.game.position();
        let text: String = typed.split_whitespace().collect();
        let error = match position.parse_move(&text) {
            Ok(mv) => return Ok(mv),
            Err(error) => error,
        };
        let intended = position.intended_moves(&text).unwrap_or_default();
        let mut meant = position.legal_moves();
        meant.retain(|mv| intended.contains(&(mv.from(), mv.to())));
        let (shown, notation) = (abridged(typed), self.state.notation());
        if error == MoveError::Ambiguous {
            let names: Vec<String> = meant.iter().map(|&mv| notation.of_move(&position, mv)).collect();
            return Err(refusal(format!("{shown} is ambiguous: it may be {}.", names.join(" or "))));
        }
        if meant.iter().any(|mv| mv.promotion().is_some()) {
            say(format!("{shown} {}", MoveError::NeedsPromotionPiece(position.board())))?;
            return self.ask_for_promotion(&meant);
        }
        let mut explainer = Explainer::new(&position, notation);
        explainer.opponents = "mine";
        let reason = explainer.reason_against(&text);
        Err(refusal(match reason.filter(|_| error != MoveError::Unreadable) {
            Some(reason) => format!("{shown} is illegal: {reason}."),
            None => format!("'{shown}' is neither a move nor a command. Type help for both."),
        }))
    }

    fn ask_for_promotion(&mut self, promotions: &MoveList) -> Result<Move, Failure> {
        let answer = self.input.ask("Promote to which piece? ")?.unwrap_or_default();
        let answer = answer.trim();
        let by_name = PieceKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(answer));
        let kind = by_name.or(PieceKind::from_promotion_text(answer, self.state.game.position().board()));
        let chosen = promotions.iter().find(|mv| kind.is_some() && mv.promotion() == kind);
        chosen.copied().ok_or(refusal("That is none of those pieces, so the move was not made."))
    }
}

// Keeping, saving and loading games.
impl GameLoop<'_> {
    /// Writes the game to the folder of saved games. If that fails the game goes on, after one warning.
    fn keep(&mut self) {
        let failure = self.saved_games.keep(&self.state).err();
        let is_known = std::mem::replace(&mut self.is_saving_broken, failure.is_some());
        if let Some(error) = failure.filter(|_| !is_known) {
            warn(format_args!("the game is not being saved ({error}); try save FILE"));
        }
    }

    fn say_where_kept(&self) -> io::Result<()> {
        let Some(path) = self.saved_games.current_file().filter(|_| !self.is_saving_broken) else { return Ok(()) };
        say(format!("The game is saved in {}", path.display()))
    }

    fn save(&mut self, file: &str, replace: bool) -> Result<(), Failure> {
        if file.is_empty() {
            self.is_saving_broken = false;
            self.keep();
            return Ok(self.say_where_kept()?);
        }
        let path = typed_path(file);
        let cannot_save = |error: io::Error| refusal(format!("Cannot save the game: {error}."));
        let mut output = saved_games::claim(&path).map_err(cannot_save)?;
        let is_ours = self.last_saved.as_ref().is_some_and(|text| saved_games::holds(&path, text));
        if !replace && !is_ours && saved_games::holds_something_else(&path, &self.state) {
            return Err(refusal(format!(
                "{} exists. Choose another name, or replace it: save! {file}",
                path.display()
            )));
        }
        let text = self.state.to_pgn().to_string();
        output.replace(text.as_bytes()).map_err(cannot_save)?;
        self.last_saved = Some(text);
        say(format!("Saved {}", path.display()))?;
        Ok(())
    }

    /// The game and the person's colour come from the file. The opponent and the display stay as they are.
    fn load(&mut self, argument: &str) -> Result<(), Failure> {
        if argument.is_empty() {
            return Err(refusal("Name a file, as in: load game.pgn"));
        }
        let (file, number) = file_and_number(argument);
        let path = typed_path(file);
        let load = |variant| saved_games::load(&path, number, &self.variants, variant, Some(self.state.game.variant()));
        // The flag chose the first game's variant too, so a game that cannot be of that variant is still loaded.
        let loaded = load(self.variant).or_else(|cause| load(None).map_err(|_| refusal(sentence(&cause))))?;
        self.say_where_kept()?;
        self.saved_games.take_up(&path, &loaded);
        let Loaded { mut state, has_more, warnings } = loaded;
        warnings.iter().try_for_each(|warning| say(sentence(warning)))?;
        state.settings = self.state.settings;
        if has_more {
            say(format!("This is game {number} of the file. For the next: load {file} {}", number + 1))?;
        }
        self.turn_to(state)?;
        self.keep();
        Ok(())
    }

    fn list_games(&self) -> Result<(), Failure> {
        let files = self.saved_games.files();
        if files.is_empty() {
            return Err(refusal("No game has been saved yet."));
        }
        for path in files.iter().take(GAMES_LISTED) {
            say(match saved_games::load(path, 1, &self.variants, None, None) {
                Ok(loaded) => format!("{}  {}", path.display(), summary(&loaded.state)),
                Err(cause) => sentence(&cause),
            })?;
        }
        Ok(say("To go on with one: load FILE")?)
    }
}

/// Splits off the number of a game, unless it is part of the file's name.
fn file_and_number(argument: &str) -> (&str, usize) {
    let split = argument.rsplit_once(' ').and_then(|(file, number)| Some((file.trim_end(), number.parse().ok()?)));
    split.filter(|_| !typed_path(argument).exists()).unwrap_or((argument, 1))
}

fn summary(state: &GameState) -> String {
    let result = if state.is_over() { state.result().to_string() } else { "unfinished".to_owned() };
    format!("{}, move {}, {result}", state.game.variant(), state.game.position().fullmove_number())
}
