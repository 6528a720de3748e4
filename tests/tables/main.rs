//! The real program's `tables` command, and the proofs that rest on the tables.

mod built_in;
mod five_men;
#[path = "../common/launch.rs"]
mod launch;
mod proofs;
mod variants;

use std::path::Path;
use std::process::Command;

struct Run {
    succeeded: bool,
    out: String,
    errors: String,
}

/// The command with `folder` for its tables.
fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = launch::program();
    command.arg("tables").args(args).arg("--path").arg(folder);
    command
}

fn tables(folder: &Path, args: &[&str]) -> Run {
    run(&mut command(folder, args))
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { succeeded: output.status.success(), out: text(output.stdout), errors: text(output.stderr) }
}

/// The output of a command that must succeed.
fn output(folder: &Path, args: &[&str]) -> String {
    let run = tables(folder, args);
    assert!(run.succeeded, "{args:?}: {}{}", run.out, run.errors);
    run.out
}
