//! The game on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::home::{Home, assert_in_order};

const PATIENCE: Duration = Duration::from_secs(30);
const FOR_AN_HOUR: &str = "--movetime 3600000";

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    fn run(mut command: Command) -> Self {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&ours, FdFlags::CLOEXEC).and(grantpt(&ours)).and(unlockpt(&ours)).unwrap();
        let name = ptsname(&ours, Vec::new()).unwrap();
        let theirs = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
        tcsetwinsize(&theirs, Winsize { ws_row: 40, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        command.stdin(theirs.try_clone().unwrap()).stdout(theirs.try_clone().unwrap()).stderr(theirs);
        let keyboard = File::from(ours);
        let mut display = keyboard.try_clone().unwrap();
        let (sender, screen) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = display.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        Self { child: command.spawn().unwrap(), keyboard, screen, unread: Vec::new() }
    }

    /// Everything that is shown up to the end of `text`.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(start) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                return String::from_utf8(self.unread.drain(..start + text.len()).collect()).unwrap();
            }
            match self.screen.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("{text:?} never came after {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    fn answer(&mut self, prompt: &str, keys: &str) {
        self.wait_for(prompt);
        self.press(keys);
    }

    /// Waits for the program to end, which must leave the terminal fit for a shell.
    fn ending(&mut self) -> ExitStatus {
        // The screen closes with the program.
        while self.screen.recv_timeout(PATIENCE).is_ok() {}
        assert_eq!(self.screen.try_recv(), Err(TryRecvError::Disconnected));
        let status = self.child.wait().unwrap();
        assert!(tcgetattr(&self.keyboard).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_board_has_figures_and_colours_that_mark_the_last_move_and_a_check() {
    let (last_move, check) = ("\x1b[48;5;136m", "\x1b[48;5;167m");
    let home = Home::new();
    let mut terminal = Terminal::run(home.command("--style mchess"));
    let start = terminal.wait_for("1. White> ");
    assert_in_order(&start, &["♚", "♛", "♝", "♞", "♜", "♟", "\x1b[48;5;"]);
    assert!(!start.contains(last_move) && !start.contains(check));
    terminal.press("a3\r");
    terminal.answer("2. White> ", "c3\r");
    assert_in_order(&terminal.wait_for("I play axb2+, check."), &[last_move, check]);
}

#[test]
fn no_color_gives_plain_text() {
    let home = Home::new();
    let mut command = home.command("");
    command.env("NO_COLOR", "1");
    let start = Terminal::run(command).wait_for("a  b  c  d  e");
    assert!(start.contains(" 1 | K  Q  B  N  R |") && start.is_ascii() && !start.contains('\x1b'), "{start:?}");
}

#[test]
fn lines_are_edited_and_recalled() {
    let (left, up, backspace) = ("\x1b[D", "\x1b[A", "\x7f");
    let home = Home::new();
    let mut terminal = Terminal::run(home.command("--style mchess"));
    terminal.answer("1. White> ", &format!("h3{left}{backspace}a\r"));
    terminal.answer("2. White> ", "undo\r");
    terminal.answer("1. White> ", &format!("{up}{up}\r"));
    terminal.wait_for("I play bxa3.");
}

#[test]
fn a_whole_game_can_be_typed_ahead_or_pasted() {
    for keys in ["a3\rc3\rKa2\rcxd4\r", "\x1b[200~a3\rc3\rKa2\rcxd4\x1b[201~\r"] {
        let home = Home::new();
        let mut terminal = Terminal::run(home.command("--style mchess"));
        terminal.answer("1. White> ", keys);
        terminal.wait_for("I won.");
    }
}

#[test]
fn a_live_line_shows_the_thinking_and_enter_forces_the_move() {
    let home = Home::new();
    let mut terminal = Terminal::run(home.command(&format!("--variant chess {FOR_AN_HOUR}")));
    terminal.answer("1. White> ", "e4\r");
    assert_in_order(&terminal.wait_for(", score "), &["thinking", "depth"]);
    terminal.answer("Enter forces the move", "\r");
    terminal.answer("2. White> ", "hint\r");
    terminal.answer("thinking", "quit\r");
    terminal.wait_for("Hint: ");
    assert!(terminal.ending().success());
}

#[test]
fn the_game_survives_ctrl_c_at_the_prompt() {
    let home = Home::new();
    let mut terminal = Terminal::run(home.command("--style mchess"));
    terminal.answer("1. White> ", "a3\r");
    terminal.answer("2. White> ", "\x03");
    terminal.wait_for("The game is saved in ");
    assert!(terminal.ending().success());
    assert_in_order(&home.play("--resume", "c3"), &["I play axb2+"]);
}

#[test]
fn the_game_survives_a_signal_during_thought() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let home = Home::new();
        let mut terminal = Terminal::run(home.command(&format!("--variant chess {FOR_AN_HOUR}")));
        terminal.answer("1. White> ", "e4\r");
        terminal.wait_for("thinking");
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        assert!(!terminal.ending().success());
        assert_in_order(&home.play("--resume --movetime 10", "fen"), &["[P]", "I play ", " w KQkq "]);
    }
}

#[test]
fn a_signal_at_the_prompt_leaves_the_terminal_in_order() {
    for (name, code) in [("xterm", Some(130)), ("dumb", None)] {
        let home = Home::new();
        let mut command = home.command("");
        command.env("TERM", name);
        let mut terminal = Terminal::run(command);
        terminal.wait_for("1. White> ");
        kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
        assert_eq!(terminal.ending().code(), code);
    }
}
