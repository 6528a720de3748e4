//! The course of a game: whose turn it is, and what each command does.

mod files;
mod turns;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use super::board::Diagram;
use super::command::{HELP, PlayCommand};
use super::explain::{self, Explanation};
use super::input::{PlayInput, abridged};
use super::opponent::Opponent;
use super::settings::from_name;
use super::{BoardAfter, Contest, SavedGames, speech};
use crate::chess::{Bitboard, Square, parse_square};
use crate::tools::printable;

/// Plays until the person leaves or the input ends. A signal gives an error of the kind `Interrupted`.
pub fn play(contest: Contest, archive: SavedGames) -> io::Result<()> {
    let mut dialogue = Conversation {
        input: PlayInput::open()?,
        opponent: Opponent::new(contest.game.variant()),
        contest,
        archive,
        is_flipped: false,
        is_saving_broken: false,
        last_saved: None,
    };
    dialogue.introduce()?;
    dialogue.converse()?;
    dialogue.say_where_kept()
}

struct Conversation {
    contest: Contest,
    archive: SavedGames,
    input: PlayInput,
    opponent: Opponent,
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

impl Conversation {
    fn converse(&mut self) -> io::Result<()> {
        loop {
            if self.contest.is_machine_to_move() {
                self.play_machine_move()?;
            }
            let Some(line) = self.input.ask(&speech::prompt(&self.contest))? else { return Ok(()) };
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
            PlayCommand::Moves("") => self.explain(explain::legal_moves(&self.contest, None))?,
            PlayCommand::Moves(name) => self.explain(explain::legal_moves(&self.contest, Some(self.square(name)?)))?,
            PlayCommand::Attackers("") => return Err(refusal("Name a square, as in: attackers c3")),
            PlayCommand::Attackers(name) => self.explain(explain::attackers(&self.contest, self.square(name)?))?,
            PlayCommand::Why => self.explain(explain::check(&self.contest).ok_or(refusal("You are not in check."))?)?,
            PlayCommand::Hint => self.hint()?,
            PlayCommand::Review => self.review()?,
            PlayCommand::Undo => self.undo()?,
            PlayCommand::Flip => self.flip()?,
            PlayCommand::Board("") => self.draw(Bitboard::EMPTY)?,
            PlayCommand::Board(when) => self.choose_when_to_draw(when)?,
            PlayCommand::Fen => say(self.contest.game.position().fen())?,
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
        say(speech::greeting(&self.contest))?;
        self.draw(Bitboard::EMPTY)?;
        self.announce()
    }

    fn start_again(&mut self) -> io::Result<()> {
        self.say_where_kept()?;
        self.archive.start_another();
        self.turn_to(self.contest.rematch())
    }

    fn turn_to(&mut self, contest: Contest) -> io::Result<()> {
        self.contest = contest;
        self.last_saved = None;
        self.opponent.new_game();
        self.introduce()
    }

    fn flip(&mut self) -> io::Result<()> {
        self.is_flipped = !self.is_flipped;
        self.draw(Bitboard::EMPTY)
    }

    fn choose_when_to_draw(&mut self, when: &str) -> Result<(), Failure> {
        self.contest.settings.board_after = from_name(when).ok_or(refusal("Type board every, or board machine."))?;
        Ok(say(match self.contest.settings.board_after {
            BoardAfter::Every => "The board is drawn after every move.",
            BoardAfter::Machine => "The board is drawn only after my moves.",
        })?)
    }

    fn square(&self, name: &str) -> Result<Square, Failure> {
        let board = self.contest.game.position().board();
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
        speech::news(&self.contest).into_iter().try_for_each(say)?;
        self.offer_review()
    }

    fn offer_review(&self) -> io::Result<()> {
        let is_due = self.contest.is_over() && !self.contest.game.moves().is_empty();
        if is_due { say("Type review to go over the game.") } else { Ok(()) }
    }

    fn draw(&self, marked: Bitboard) -> io::Result<()> {
        let Contest { game, person, .. } = &self.contest;
        let seen_by = if self.is_flipped { !*person } else { *person };
        let diagram = Diagram { game, seen_by, notation: self.contest.notation(), marked };
        let has_colors = io::stdout().is_terminal() && console::colors_enabled();
        writeln!(io::stdout(), "{}", if has_colors { diagram.colored() } else { diagram.plain() })
    }
}
