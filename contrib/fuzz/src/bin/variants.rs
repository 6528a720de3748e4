//! A file of variants. Each one that is accepted must survive being written and read again, and must be playable.

#![no_main]

use pentachess::{Engine, Game, Limits, PgnGame, Setting, Variant, Variants};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(variants) = Variants::from_bytes(bytes) else { return };
    for variant in variants.iter().filter(|variant| !variant.is_built_in()).take(2) {
        assert_eq!(Variant::from_keys(variant.name(), &variant.keys_line()), Ok(variant));
        assert!(!variant.summary().is_empty());
        let mut game = Game::new(variant);
        for &byte in bytes.iter().take(24) {
            let moves = game.position().legal_moves();
            let Some(&mv) = moves.get(usize::from(byte) % moves.len().max(1)) else { break };
            game.play(mv).unwrap();
        }
        assert_eq!(
            PgnGame::parse_all(&PgnGame::new(game.clone()).to_string(), None).next().unwrap().unwrap().game,
            game
        );
        let mut engine = Engine::for_variant(variant);
        engine.set(Setting::Hash(1)).unwrap();
        engine.set_game(game.clone());
        let best = engine.search(&Limits::default().nodes(200), |_| {}).map(|result| result.best);
        assert!(best.map_or(game.position().legal_moves().is_empty(), |best| game.position().is_legal(best)));
    }
});
