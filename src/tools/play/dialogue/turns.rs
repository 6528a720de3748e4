//! Making moves and taking them back.

use std::io;

use super::{Conversation, Failure, refusal, say};
use crate::chess::pgn::GameResult;
use crate::chess::{Bitboard, Move, MoveError, MoveList, PieceKind, Referee, sentence};
use crate::engine::player::SearchResult;
use crate::tools::play::explain::Explanation;
use crate::tools::play::input::abridged;
use crate::tools::play::{BoardAfter, PlaySettings, speech};

impl Conversation {
    pub(super) fn play_machine_move(&mut self) -> io::Result<()> {
        let choice = self.think(self.contest.settings)?;
        self.contest.game.play_unchecked(choice.best);
        self.keep();
        self.draw(Bitboard::EMPTY)?;
        self.announce()?;
        speech::countdown(&self.contest, choice.score).map_or(Ok(()), say)
    }

    pub(super) fn play_typed_move(&mut self, text: &str) -> Result<(), Failure> {
        self.require_game_on()?;
        let mv = self.read_move(text)?;
        self.contest.game.play_unchecked(mv);
        self.keep();
        if self.contest.settings.board_after == BoardAfter::Every || self.contest.is_over() {
            self.draw(Bitboard::EMPTY)?;
        }
        Ok(self.announce()?)
    }

    /// The main engine gives the hint at full strength, whoever the opponent is.
    pub(super) fn hint(&mut self) -> Result<(), Failure> {
        self.require_game_on()?;
        let best =
            self.think(PlaySettings { move_time: self.contest.settings.move_time, ..PlaySettings::default() })?.best;
        let text = format!("Hint: {}", self.contest.notation().of_move(self.contest.game.position(), best));
        Ok(self.explain(Explanation { marked: best.from().bit() | best.to().bit(), text })?)
    }

    pub(super) fn review(&mut self) -> Result<(), Failure> {
        if self.contest.game.moves().is_empty() {
            return Err(refusal("There is no move to review yet."));
        }
        let review = self.opponent.review(&self.contest.game, &mut self.input)?;
        Ok(say(review.ok_or(refusal("The review was stopped."))?)?)
    }

    pub(super) fn undo(&mut self) -> Result<(), Failure> {
        if !self.contest.undo() {
            return Err(refusal("You have no move to take back."));
        }
        self.keep();
        self.draw(Bitboard::EMPTY)?;
        Ok(say(if self.contest.game.position().in_check() { "Taken back. Check." } else { "Taken back." })?)
    }

    pub(super) fn resign(&mut self) -> Result<(), Failure> {
        self.require_game_on()?;
        self.contest.declared = GameResult::Win(!self.contest.person);
        self.keep();
        say(speech::resignation(&self.contest))?;
        Ok(self.offer_review()?)
    }

    fn require_game_on(&self) -> Result<(), Failure> {
        if self.contest.is_over() {
            Err(refusal("The game is over. Type review, new, undo, save or quit."))
        } else {
            Ok(())
        }
    }

    fn think(&mut self, settings: PlaySettings) -> io::Result<SearchResult> {
        let thought = self.opponent.think(&self.contest, &settings, &mut self.input)?;
        thought.remarks.iter().try_for_each(|remark| say(sentence(remark)))?;
        Ok(thought.choice)
    }

    fn read_move(&mut self, typed: &str) -> Result<Move, Failure> {
        let position = *self.contest.game.position();
        let text: String = typed.split_whitespace().collect();
        let error = match position.parse_move(&text) {
            Ok(mv) => return Ok(mv),
            Err(error) => error,
        };
        let intended = position.intended_moves(&text).unwrap_or_default();
        let mut meant = position.legal_moves();
        meant.retain(|mv| intended.contains(&(mv.from(), mv.to())));
        let (shown, notation) = (abridged(typed), self.contest.notation());
        if error == MoveError::Ambiguous {
            let names: Vec<String> = meant.iter().map(|&mv| notation.of_move(&position, mv)).collect();
            return Err(refusal(format!("{shown} is ambiguous: it may be {}.", names.join(" or "))));
        }
        if meant.iter().any(|mv| mv.promotion().is_some()) {
            say(format!("{shown} {}", MoveError::NeedsPromotionPiece(position.board())))?;
            return self.ask_for_promotion(&meant);
        }
        let mut referee = Referee::new(&position, notation);
        referee.opponents = "mine";
        let reason = referee.reason_against(&text);
        Err(refusal(match reason.filter(|_| error != MoveError::Unreadable) {
            Some(reason) => format!("{shown} is illegal: {reason}."),
            None => format!("'{shown}' is neither a move nor a command. Type help for both."),
        }))
    }

    fn ask_for_promotion(&mut self, promotions: &MoveList) -> Result<Move, Failure> {
        let answer = self.input.ask("Promote to which piece? ")?.unwrap_or_default();
        let answer = answer.trim();
        let by_name = PieceKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(answer));
        let kind = by_name.or(PieceKind::from_promotion_text(answer, self.contest.game.position().board()));
        let chosen = promotions.iter().find(|mv| kind.is_some() && mv.promotion() == kind);
        chosen.copied().ok_or(refusal("That is none of those pieces, so the move was not made."))
    }
}
