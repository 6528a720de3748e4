//! Starting an engine's process, and ending it with all that it has started.

use std::io;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use super::EngineSettings;
use super::command::{command_for, open_error_log};
use super::connection::Transport;
use super::error_output::ErrorOutput;
use super::pipes::Pipes;
use super::process_group::{ProcessGroup, Watchdog, in_own_group};

/// Dropping it kills the engine.
pub struct Process<'a> {
    running: Option<(Child, ProcessGroup<'a>)>,
    pipes: Pipes,
    errors: ErrorOutput,
}

impl<'a> Process<'a> {
    pub fn start(settings: &EngineSettings, watchdog: &'a Watchdog) -> io::Result<Self> {
        let log = settings.error_log.as_deref().map(open_error_log).transpose()?;
        let mut child = in_own_group(&mut command_for(settings)?).spawn()?;
        let group = ProcessGroup::of(&child, watchdog);
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let pipes = Pipes::new(input, output).inspect_err(|_| drop(child.kill()))?;
        let errors = ErrorOutput::follow(child.stderr.take().expect("it was piped"), log);
        let errors = errors.inspect_err(|_| drop(child.kill()))?;
        Ok(Self { running: Some((child, group)), pipes, errors })
    }
}

impl Transport for Process<'_> {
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
        let (mut child, group) = self.running.take()?;
        // On Unix the status shows who ended it. There it is not reaped before its group is killed, as its number could
        // then be another's.
        let earlier_end = if cfg!(unix) { None } else { child.try_wait().ok().flatten() };
        drop(group);
        let _ = child.kill();
        let status = child.wait().ok().filter(|&status| !was_killed(status));
        if cfg!(unix) { status } else { earlier_end }.map(|status| status.to_string())
    }

    fn last_errors(&self) -> Vec<String> {
        self.errors.last_lines()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
        // Its log is complete only then.
        self.errors.last_lines();
    }
}

#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(rustix::process::Signal::KILL.as_raw())
}

#[cfg(not(unix))]
fn was_killed(_: ExitStatus) -> bool {
    false
}
