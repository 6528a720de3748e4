//! Starting an engine's process, and ending it with all that it has started.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::command::command_for;
use super::connection::Wire;
use super::pipes::Pipes;
use super::{EngineSettings, Watchdog};

/// Dropping it kills the engine.
pub struct Process<'a> {
    child: Option<Child>,
    pipes: Pipes,
    watchdog: &'a Watchdog,
}

impl<'a> Process<'a> {
    pub fn start(settings: &EngineSettings, watchdog: &'a Watchdog) -> io::Result<Self> {
        let mut child = in_own_group(&mut command_for(settings)?).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let pipes = Pipes::new(input, output).inspect_err(|_| drop(child.kill()))?;
        watchdog.watch(child.id());
        Ok(Self { child: Some(child), pipes, watchdog })
    }
}

impl Wire for Process<'_> {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        self.pipes.read(received, wait)
    }

    fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<usize> {
        self.pipes.write(bytes, wait)
    }

    fn kill(&mut self) -> Option<String> {
        let mut child = self.child.take()?;
        // The group goes first: once the engine is reaped, its number could be another's.
        kill_group(child.id());
        self.watchdog.forget(child.id());
        let earlier_end = child.try_wait().ok().flatten();
        let _ = child.kill();
        let status = child.wait().ok().filter(|&status| !was_killed(status));
        if cfg!(unix) { status } else { earlier_end }.map(|status| status.to_string())
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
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
pub(super) fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // Group 1 would mean every process.
    if let Some(group) = i32::try_from(id).ok().filter(|&id| id > 1).and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(rustix::process::Signal::KILL.as_raw())
}

#[cfg(not(unix))]
pub(super) fn kill_group(_: u32) {}

#[cfg(not(unix))]
fn was_killed(_: ExitStatus) -> bool {
    false
}
