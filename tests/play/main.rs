//! `pentachess play`, run as people and scripts run it.

mod commands;
mod games;
mod home;
#[path = "../common/launch.rs"]
mod launch;
mod saving;
mod setups;
#[cfg(unix)]
mod terminal;
