//! A pseudo-terminal to run the program on.

use std::fs::File;
use std::io::Read;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

/// The user's end, and the program's.
pub fn open() -> (File, File) {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap();
    let terminal = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    (screen.into(), terminal.into())
}

/// Reads until the new text is `enough`, and returns it.
pub fn read_until(screen: &mut File, enough: impl Fn(&str) -> bool) -> String {
    let (mut shown, mut chunk) = (String::new(), [0; 4096]);
    while !enough(&shown) {
        let length = screen.read(&mut chunk).ok().filter(|&length| length > 0).expect(&shown);
        shown.push_str(&String::from_utf8_lossy(&chunk[..length]));
    }
    shown
}
