//! A file of games or positions, in any encoding. What is written of each must read as the same game.

#![no_main]

use pentachess::{PgnGame, PgnReader, TextLines};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in PgnReader::new(TextLines::new(bytes), None).flatten() {
        let pgn = record.into_pgn();
        let text = pgn.to_string();
        let again = Vec::from_iter(PgnGame::parse_all(&text, None));
        let [Ok(again)] = &again[..] else { panic!("{text}\n{again:?}") };
        assert_eq!((&again.game, again.to_string()), (&pgn.game, text));
    }
});
