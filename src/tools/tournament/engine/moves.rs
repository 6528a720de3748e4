//! Saying what is wrong with an engine's move.

use crate::chess::{Game, Move, Position, Variant, Variants};

/// Whether `text`, which has been read as `mv`, is how UCI writes that. A pawn's only promotion needs no letter.
pub fn is_uci_form(text: &str, mv: Move) -> bool {
    let proper = mv.to_string();
    text == proper || text == &proper[..4]
}

/// Why `text` was not taken for a move, as a clause.
pub fn why_refused(text: &str, position: &Position) -> String {
    match position.parse_move(text) {
        Ok(mv) => format!("UCI writes it as {mv}"),
        Err(_) if ["(none)", "0000"].contains(&text) => "that is no move, but the game is not over".into(),
        Err(_) => position.why_illegal(text).unwrap_or_default(),
    }
}

/// For an engine that declares no variant, and has failed early in `game` with `answer` or with none. After its first move,
/// only a move that fits another variant says anything.
pub fn variant_hint(game: &Game, answer: Option<&str>, is_first_move: bool) -> Option<String> {
    let (variant, side) = (game.variant(), game.position().side_to_move());
    let assumption = format!("It declares no variant, so it was taken to play {variant}");
    let Some(answer) = answer else {
        // A match that names no variant is of standard chess.
        return (is_first_move || variant == Variant::Chess)
            .then(|| format!("{assumption}. If it plays another, name that with --variant."));
    };
    let fits = |other: &Variant| {
        // An engine that cannot follow the moves so far is likely to be at its own start.
        let start = other.start_position();
        let replayed = game
            .moves()
            .iter()
            .try_fold(start, |position, mv| Some(position.after(position.parse_coordinates(&mv.to_string()).ok()?)));
        let position = replayed
            .filter(|position| position.side_to_move() == side)
            .or(if start.side_to_move() == side { Some(start) } else { start.pass() });
        position.is_some_and(|position| position.parse_coordinates(answer).is_ok())
    };
    let fitting = Vec::from_iter(Variants::default().iter().filter(fits));
    if is_first_move && fitting.contains(&variant) && *game.start() != variant.start_position() {
        return Some(format!(
            "{assumption}. Its move fits the start position, so it may not read FENs; give it a book of moves (PGN)."
        ));
    }
    let others = Vec::from_iter(fitting.into_iter().filter(|&other| other != variant).map(|other| other.to_string()));
    let evidence =
        if others.is_empty() { String::new() } else { format!(" (it would be legal in {})", others.join(", ")) };
    (is_first_move || !others.is_empty()).then(|| {
        format!("{assumption}, but its move suggests that it does not{evidence}. Name its variant with --variant.")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promotion_with_several_choices_needs_its_letter() {
        let position = Variant::Gardner.parse_fen("k4/3P1/5/5/K4 w").unwrap();
        assert!(why_refused("d4d5", &position).contains("needs one of these pieces"));
    }

    #[test]
    fn a_hint_names_the_variants_that_a_move_fits() {
        let hint = variant_hint(&Game::new(Variant::Gardner), Some("g1f3"), true).unwrap();
        assert!(hint.contains("taken to play gardner") && hint.contains("legal in chess"), "{hint}");
        let from_fen = Game::from_fen(Variant::Gardner, "k4/3P1/5/5/K4 w").unwrap();
        assert!(variant_hint(&from_fen, Some("b1c3"), true).unwrap().contains("may not read FENs"));
    }
}
