//! A FEN on the first line and a move on the second. Whatever is accepted must survive being written and read again.

#![no_main]

use pentachess::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, move_text) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(position) = Position::from_fen(fen) else { return };
    assert_eq!(Position::from_fen(&position.fen()), Ok(position));
    assert_eq!(position.parse_move(move_text).is_ok(), position.why_illegal(move_text).is_none());
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&position.to_san(mv).unwrap()), Ok(mv));
        assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
    }
});
