//! The `pentachess` program.

fn main() -> std::process::ExitCode {
    pentachess::run_command_line()
}
