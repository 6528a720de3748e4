//! `pentachess match` and `pentachess report`, run as a user runs them.

mod faults;
mod files;
mod flags;
#[path = "../common/launch.rs"]
mod launch;
mod mock;
mod own_engines;
mod report;
mod resume;
mod scene;
mod self_play;
#[cfg(unix)]
#[path = "../common/terminal.rs"]
mod terminal;
