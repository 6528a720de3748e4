//! Starting an engine's process, and ending it with all that it has started.

use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use super::pipes::Pipes;
use super::{EngineSettings, Watchdog};

/// Dropping it kills the engine.
pub struct Process<'a> {
    child: Option<Child>,
    watchdog: &'a Watchdog,
}

impl<'a> Process<'a> {
    pub fn start(settings: &EngineSettings, watchdog: &'a Watchdog) -> io::Result<(Self, Pipes)> {
        let mut child = in_own_group(&mut command_for(settings)?).spawn()?;
        watchdog.watch(child.id());
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let process = Self { child: Some(child), watchdog };
        Ok((process, Pipes::new(input, output)?))
    }

    pub fn is_running(&self) -> bool {
        self.child.is_some()
    }

    /// Kills the engine. If it had ended by itself, says how.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        // The group goes first: once the engine is reaped, its number could be another's.
        kill_group(child.id());
        self.watchdog.forget(child.id());
        let earlier_end = child.try_wait().ok().flatten();
        let _ = child.kill();
        let status = child.wait().ok();
        if cfg!(unix) { status.filter(|&status| !was_killed(status)) } else { earlier_end }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

fn command_for(settings: &EngineSettings) -> io::Result<Command> {
    let find = |program: &str| find_file(program, settings.folder.as_deref());
    // A command that is no file may have its arguments in it. No shell ever sees them.
    let words = match find(&settings.command) {
        Some(_) => vec![settings.command.clone()],
        None => shell_words::split(&settings.command).map_err(io::Error::other)?,
    };
    let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
    let mut command = Command::new(find(program).unwrap_or_else(|| program.into()));
    command
        .args(arguments)
        .args(&settings.arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    if let Some(folder) = &settings.folder {
        if !folder.is_dir() {
            return Err(io::Error::other(format!("dir={} is not a folder", folder.display())));
        }
        command.current_dir(folder);
    }
    if let Some(path) = &settings.error_log {
        let log = File::options().create(true).append(true).open(path);
        command.stderr(log.map_err(|error| io::Error::other(format!("stderr={}: {error}", path.display())))?);
    }
    Ok(command)
}

/// Looks in the engine's folder, then in the current one.
fn find_file(program: &str, folder: Option<&Path>) -> Option<PathBuf> {
    let places = folder.map(|folder| folder.join(program)).into_iter().chain([program.into()]);
    places.filter(|place| place.is_file()).find_map(|place| path::absolute(place).ok())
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
