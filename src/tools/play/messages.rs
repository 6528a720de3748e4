//! What the machine says about the course of the game. In matrix notation it speaks as the HP-41C did.

use super::GameState;
use crate::chess::pgn::GameResult;
use crate::chess::{Color, Game, Move, Notation, Outcome, Position, Variant, sentence};
use crate::engine::player::Score;
use crate::engine::strength::Skill;

pub fn greeting(state: &GameState) -> String {
    let (variant, opponent) = (state.game.variant(), state.opponent_name());
    let greeting = format!("You have {} in {variant} against {opponent}. Type a move, or help.", state.person);
    match state.seed {
        _ if !Variant::ALL.contains(&variant) => format!("{greeting}\nThe rules: {}.", variant.summary()),
        Some(seed) => format!("{greeting}\nThe pieces were scattered with --seed {seed}."),
        None => greeting,
    }
}

/// The machine's last move, if it made the last, and then a check or the end of the game.
pub fn news(state: &GameState) -> Vec<String> {
    let notation = state.notation();
    let in_check = state.game.position().in_check() && !state.game.position().legal_moves().is_empty();
    let mut sentences = Vec::new();
    match last_move(&state.game).filter(|(before, _)| before.side_to_move() != state.person) {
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
    sentences.extend(ending(state));
    sentences.iter().map(|sentence| voice(state, sentence)).collect()
}

fn last_move(game: &Game) -> Option<(Position, Move)> {
    let (&played, earlier) = game.moves().split_last()?;
    Some((game.position_at(earlier.len())?, played))
}

pub fn resignation(state: &GameState) -> String {
    ["You resign", "I won"].map(|sentence| voice(state, sentence)).join("\n")
}

/// In a set game, how many moves are left to mate after a move of the machine's that had this score.
pub fn countdown(state: &GameState, score: Score) -> Option<String> {
    match score {
        // A weakened machine might not keep its word.
        _ if state.exercise.is_none() || state.settings.skill != Skill::MAX || state.settings.elo.is_some() => None,
        Score::Mate(2) => Some(voice(state, "Mate in 1 more move")),
        Score::Mate(moves @ 3..) => Some(voice(state, &format!("Mate in {} more moves", moves - 1))),
        _ => None,
    }
}

pub fn prompt(state: &GameState) -> String {
    let position = state.game.position();
    if state.is_over() {
        "game over> ".to_owned()
    } else {
        format!("{}. {}> ", position.fullmove_number(), position.side_to_move())
    }
}

fn ending(state: &GameState) -> Vec<String> {
    let winner = |color| if color == state.person { "You won" } else { "I won" }.to_owned();
    match (state.game.outcome(), state.result()) {
        (Some(Outcome::Checkmate { winner: color }), _) => vec!["Checkmate".to_owned(), winner(color)],
        (Some(Outcome::Stalemate), _) => vec!["Stalemate".to_owned(), "The game is a draw".to_owned()],
        (Some(Outcome::KingCaptured { winner: color }), _) => vec!["The king is captured".to_owned(), winner(color)],
        (Some(Outcome::NoMove { winner: color }), _) => vec![format!("{} has no move", !color), winner(color)],
        (Some(Outcome::PlyLimit { winner: leader }), _) if state.game.position().board().counts_material() => {
            let [white, black] = Color::ALL.map(|color| state.game.position().counted_material(color));
            let count = format!("The move limit is reached, with material of {white} for White and {black} for Black");
            vec![count, leader.map_or_else(|| "The game is a draw".to_owned(), winner)]
        }
        (Some(draw), _) => vec![format!("Draw by {}", draw.reason())],
        (None, GameResult::Unknown) => Vec::new(),
        (None, declared) => vec![format!("The game was ended here as {declared}; undo plays on")],
    }
}

fn voice(state: &GameState, clause: &str) -> String {
    if state.notation() == Notation::Matrix { clause.to_uppercase() } else { sentence(clause) }
}
