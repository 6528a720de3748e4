//! The real program, kept apart from the user's own settings and files on every platform.

use std::path::Path;
use std::process::Command;

pub fn program() -> Command {
    let data = Path::new(env!("CARGO_TARGET_TMPDIR")).join("data");
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentachess"));
    command.env("PENTACHESS_TABLES", data.join("tables")).env("PENTACHESS_GAMES", data.join("games"));
    command.env_remove("RUST_LOG");
    command
}
