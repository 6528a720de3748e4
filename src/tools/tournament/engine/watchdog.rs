//! A small second process that ends the engines if the runner is killed outright.
//!
//! The runner writes `+ID` to it for each engine that it starts, and `-ID` for each that it ends.
//! However the runner dies, that pipe closes, and the watchdog kills what is left on its list.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::process::{Child, Command, Stdio};

use super::process::{in_own_group, kill_group};

/// As the only argument of `pentachess match`, makes the process a watchdog.
pub const WATCHDOG_FLAG: &str = "-internal-watchdog";

/// The runner's end. Without process groups, or if it cannot start, it does nothing.
#[derive(Default)]
pub struct Watchdog(Option<Child>);

impl Watchdog {
    pub fn start(own_program: &str) -> Self {
        let spawn = || {
            let mut command = Command::new(own_program);
            command.args(["match", WATCHDOG_FLAG]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            in_own_group(&mut command).spawn()
        };
        Self(
            cfg!(unix).then(spawn).and_then(|child| child.inspect_err(|error| log::warn!("no watchdog: {error}")).ok()),
        )
    }

    pub(super) fn watch(&self, id: u32) {
        self.tell('+', id);
    }

    pub(super) fn forget(&self, id: u32) {
        self.tell('-', id);
    }

    fn tell(&self, sign: char, id: u32) {
        if let Some(mut pipe) = self.0.as_ref().and_then(|child| child.stdin.as_ref()) {
            // A single short write, so that those of several threads cannot mix.
            let _ = pipe.write_all(format!("{sign}{id}\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.wait();
        }
    }
}

/// The watchdog's own life.
pub fn run_watchdog() {
    let mut alive = HashSet::new();
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        match line.split_at_checked(1).map(|(sign, id)| (sign, id.parse::<u32>())) {
            Some(("+", Ok(id))) => alive.insert(id),
            Some(("-", Ok(id))) => alive.remove(&id),
            _ => continue,
        };
    }
    alive.into_iter().for_each(kill_group);
}
