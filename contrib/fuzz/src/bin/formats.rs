//! A network, self-play games, a training checkpoint, a table, a certificate or a solver's checkpoint.

#![no_main]

use std::{env, fs, process};

use pentachess::{Certificate, Engine, Game, Limits, Setting, Solver, Tablebases, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tables = Tablebases::built_in();
    if let Ok(certificate) = Certificate::from_bytes(bytes) {
        let _ = certificate.check(&tables).map(|proof| proof.first_move(&tables));
    } else if bytes.starts_with(b"PENTASLV") {
        let _ = Solver::new(&Game::new(Variant::Gardner), &tables, 1, 16).unwrap().resume(bytes);
    } else {
        let path = env::temp_dir().join(format!("pentachess-fuzz-{}", process::id()));
        fs::write(&path, bytes).unwrap();
        if bytes.starts_with(b"PENTANET") {
            let mut engine = Engine::for_variant(Variant::Gardner);
            if engine.set(Setting::EvalFile(Some(path.clone()))).is_ok() {
                assert!(engine.search(&Limits::default().depth(2), |_| {}).is_some());
            }
        }
        #[cfg(fuzzing)]
        pentachess::read_private_formats(&path);
        fs::remove_file(path).unwrap();
    }
});
