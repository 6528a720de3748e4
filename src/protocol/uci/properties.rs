//! Properties of the parsers, over far more inputs than the tests of the real program can send.

#[path = "../../../tests/common/arbitrary.rs"]
mod arbitrary;

use proptest::prelude::*;

use super::command::Command;
use super::position;
use crate::chess::{Position, Variant};

proptest! {
    #![proptest_config(arbitrary::seeded(3000))]

    #[test]
    fn an_accepted_fen_is_a_position_that_can_be_written_and_played(fen in arbitrary::fen()) {
        if let Ok(position) = Position::from_fen(&fen) {
            let after_each_move = position.legal_moves().into_iter().map(|mv| position.after(mv));
            for position in after_each_move.chain([position]) {
                prop_assert_eq!(Position::from_fen(&position.fen()), Ok(position));
            }
        }
    }

    #[test]
    fn an_accepted_move_is_legal(fen in arbitrary::board(5), text in arbitrary::move_text()) {
        let position = Position::from_fen(&fen).unwrap_or_else(|_| Variant::HpMini.start_position());
        for mv in [position.parse_coordinates(&text), position.parse_move(&text)].into_iter().flatten() {
            prop_assert!(position.legal_moves().contains(&mv));
        }
    }

    #[test]
    fn blanks_never_change_a_command(line in arbitrary::command()) {
        let meaning = |line: &str| match Command::parse(line) {
            Some(Command::Position(Ok(text))) => format!("{:?}", position::parse(Variant::HpMini, &text).ok()),
            Some(Command::Go(go)) => format!("{:?}", go.limits(&Variant::HpMini.start_position())),
            other => format!("{other:?}"),
        };
        prop_assert_eq!(meaning(&line), meaning(&format!("\t{}  ", line.replace(' ', " \t "))));
    }
}
