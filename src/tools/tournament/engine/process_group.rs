//! Ending an engine together with the processes that it started, even if the runner is killed outright.
//!
//! On Windows each engine is in a job object, which the system ends when the runner's handle closes. On Unix each leads
//! a process group, and a small second process, the watchdog, keeps a list of them. The runner writes `+ID` to it for
//! each engine that it starts, and `-ID` for each that it ends. However the runner dies, that pipe closes, and the
//! watchdog kills what is left on its list.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::process::{Child, Command, Stdio};

/// As the only argument of `pentachess match`, makes the process a watchdog.
pub const WATCHDOG_FLAG: &str = "-internal-watchdog";

/// An engine and its descendants. Dropping it kills them.
pub struct ProcessGroup<'a> {
    id: u32,
    watchdog: &'a Watchdog,
    #[cfg(windows)]
    _job: Option<win32job::Job>,
}

impl<'a> ProcessGroup<'a> {
    /// The `engine` was started [`in_own_group`].
    pub fn of(engine: &Child, watchdog: &'a Watchdog) -> Self {
        watchdog.tell('+', engine.id());
        Self {
            id: engine.id(),
            watchdog,
            #[cfg(windows)]
            _job: job_for(engine).inspect_err(|error| log::warn!("no job object for the engine: {error}")).ok(),
        }
    }
}

impl Drop for ProcessGroup<'_> {
    fn drop(&mut self) {
        kill_group(self.id);
        self.watchdog.tell('-', self.id);
    }
}

#[cfg(windows)]
fn job_for(engine: &Child) -> Result<win32job::Job, win32job::JobError> {
    use std::os::windows::io::AsRawHandle;
    let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_process(engine.as_raw_handle() as isize)?;
    Ok(job)
}

/// Keeps Ctrl-C from reaching the process, which would look like a crash, and lets its children be found.
pub(super) fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
    command
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // Group 1 would mean every process.
    if let Some(group) = i32::try_from(id).ok().filter(|&id| id > 1).and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

/// The runner's end of the watchdog. Without process groups, or if it cannot start, it does nothing.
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
