//! From `cmd=`, `arg=` and `dir=` to a program and its arguments. No shell ever sees them.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use super::EngineSettings;

pub fn command_for(settings: &EngineSettings) -> io::Result<Command> {
    let (program, arguments) = program_and_arguments(settings)?;
    let mut command = Command::new(find_file(&program, settings).unwrap_or_else(|| program.into()));
    command.args(arguments).args(&settings.arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(folder) = &settings.folder {
        if !folder.is_dir() {
            return Err(io::Error::other(format!("dir={} is not a folder", folder.display())));
        }
        command.current_dir(folder);
    }
    Ok(command)
}

pub fn open_error_log(path: &Path) -> io::Result<File> {
    let log = File::options().create(true).append(true).open(path);
    log.map_err(|error| io::Error::other(format!("stderr={}: {error}", path.display())))
}

/// The engine's program, unless it is left to `PATH`.
pub fn program_file(settings: &EngineSettings) -> Option<PathBuf> {
    find_file(&program_and_arguments(settings).ok()?.0, settings)
}

/// A command that is no file may have its arguments in it.
fn program_and_arguments(settings: &EngineSettings) -> io::Result<(String, Vec<String>)> {
    if find_file(&settings.command, settings).is_some() {
        return Ok((settings.command.clone(), Vec::new()));
    }
    let mut words = split_words(&settings.command).map_err(io::Error::other)?.into_iter();
    Ok((words.next().ok_or_else(|| io::Error::other("the command is empty"))?, words.collect()))
}

/// Splits at spaces outside quotes. A backslash stands for itself, as in a Windows path, except that on
/// Unix it escapes a space, a quote or another backslash.
pub fn split_words(text: &str) -> Result<Vec<String>, shell_words::ParseError> {
    // No argument can hold this character, so it can hide the backslashes that are to stay.
    const HIDDEN: char = '\0';
    let (mut letters, mut hidden) = (text.chars().peekable(), String::new());
    while let Some(letter) = letters.next() {
        match letters.next_if(|&next| letter == '\\' && cfg!(unix) && " \"'\\".contains(next)) {
            Some(escaped) => hidden.extend([letter, escaped]),
            None => hidden.push(if letter == '\\' { HIDDEN } else { letter }),
        }
    }
    Ok(shell_words::split(&hidden)?.iter().map(|word| word.replace(HIDDEN, "\\")).collect())
}

/// Looks in the engine's folder, then in the current one. `.exe` may be left out.
fn find_file(program: &str, settings: &EngineSettings) -> Option<PathBuf> {
    let in_folder =
        settings.folder.iter().flat_map(|folder| ["", ".exe"].map(|end| folder.join(program.to_owned() + end)));
    let places = in_folder.chain(["", EXE_SUFFIX].map(|end| PathBuf::from(program.to_owned() + end)));
    places.filter(|place| place.is_file()).find_map(|place| path::absolute(place).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_words(r#"C:\new\e.exe "C:\Program Files\n.bin" 'a\b' .\x\"#).unwrap();
        assert_eq!(words, [r"C:\new\e.exe", r"C:\Program Files\n.bin", r"a\b", r".\x\"]);
        let expected = if cfg!(unix) { &["my engine", r"\host"][..] } else { &[r"my\", "engine", r"\\host"] };
        assert_eq!(split_words(r"my\ engine \\host").unwrap(), expected);
    }

    #[test]
    fn the_folder_is_searched_with_and_without_exe() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("engine-1.2.exe");
        File::create(&program).unwrap();
        for command in ["engine-1.2", "engine-1.2.exe", "engine-1.2 --uci"] {
            let folder = Some(folder.path().into());
            let settings = EngineSettings { command: command.into(), folder, ..EngineSettings::default() };
            assert_eq!(program_file(&settings).as_ref(), Some(&program));
        }
    }
}
