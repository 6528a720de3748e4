//! `pentachess play`, run as people and scripts run it.

mod commands;
mod games;
mod home;
mod saving;
mod setups;
#[cfg(unix)]
mod terminal;
