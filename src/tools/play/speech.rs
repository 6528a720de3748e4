//! What the machine says about the course of the game. In matrix notation it speaks as the HP-41C did.

use super::Contest;
use crate::chess::Outcome;
use crate::chess::pgn::GameResult;
use crate::chess::{Notation, sentence};
use crate::engine::player::Score;
use crate::engine::strength::Skill;

pub fn greeting(contest: &Contest) -> String {
    let (variant, opponent) = (contest.game.variant(), contest.settings.opponent_name());
    let greeting = format!("You have {} in {variant} against {opponent}. Type a move, or help.", contest.person);
    match contest.seed {
        Some(seed) => format!("{greeting}\nThe men were scattered with --seed {seed}."),
        None => greeting,
    }
}

/// The machine's last move, if it made the last, and then a check or the end of the game.
pub fn news(contest: &Contest) -> Vec<String> {
    let notation = contest.notation();
    let in_check = contest.game.position().in_check() && !contest.game.position().legal_moves().is_empty();
    let mut sentences = Vec::new();
    match contest.game.replay().last().filter(|(before, _)| before.side_to_move() != contest.person) {
        Some((_, played)) if notation == Notation::Matrix => {
            let [from, to] = [played.from(), played.to()].map(|square| square.matrix());
            sentences.push(format!("I move from {from} to {to}{}", if in_check { ", check" } else { "" }));
            sentences.extend(played.promotion().map(|kind| format!("My pawn becomes a {}", kind.name())));
        }
        Some((before, played)) => {
            let played = notation.of_move(&before, played);
            sentences.push(format!("I play {played}{}", if in_check { ", check" } else { "" }));
        }
        None => sentences.extend(in_check.then(|| "Check".to_owned())),
    }
    sentences.extend(ending(contest));
    sentences.iter().map(|sentence| voice(contest, sentence)).collect()
}

pub fn resignation(contest: &Contest) -> String {
    ["You resign", "I won"].map(|sentence| voice(contest, sentence)).join("\n")
}

/// In a set game, how many moves are left to mate after a move of the machine's that had this score.
pub fn countdown(contest: &Contest, score: Score) -> Option<String> {
    match score {
        // A weakened machine might not keep its word.
        _ if contest.exercise.is_none() || contest.settings.skill != Skill::MAX || contest.settings.elo.is_some() => {
            None
        }
        Score::Mate(2) => Some(voice(contest, "Mate in 1 more move")),
        Score::Mate(moves @ 3..) => Some(voice(contest, &format!("Mate in {} more moves", moves - 1))),
        _ => None,
    }
}

pub fn prompt(contest: &Contest) -> String {
    let position = contest.game.position();
    if contest.is_over() {
        "game over> ".to_owned()
    } else {
        format!("{}. {}> ", position.fullmove_number(), position.side_to_move())
    }
}

fn ending(contest: &Contest) -> Vec<String> {
    let winner = |color| if color == contest.person { "You won" } else { "I won" }.to_owned();
    match (contest.game.outcome(), contest.result()) {
        (Some(Outcome::Checkmate { winner: color }), _) => vec!["Checkmate".to_owned(), winner(color)],
        (Some(Outcome::Stalemate), _) => vec!["Stalemate".to_owned(), "The game is a draw".to_owned()],
        (Some(draw), _) => vec![format!("Draw by {}", draw.reason())],
        (None, GameResult::Unknown) => Vec::new(),
        (None, declared) => vec![format!("The game was ended here as {declared}; undo plays on")],
    }
}

fn voice(contest: &Contest, clause: &str) -> String {
    if contest.notation() == Notation::Matrix { clause.to_uppercase() } else { sentence(clause) }
}
