//! Real games, with pentachess on both sides.

use crate::scene::Scene;

#[test]
fn with_no_flags_it_plays_itself() {
    let run = Scene::new().run("match").ends_with(0).says("Elo difference: ").says("from 5 pairs");
    assert!(!run.out.contains("illegal") && run.err.is_empty(), "{}{}", run.out, run.err);
}

#[test]
fn every_variant_is_played_to_the_end_and_read_back() {
    let scene = Scene::new();
    for variant in ["hpmini", "gardner", "losalamos", "standard"] {
        let line = format!("match -variant {variant} SELF depth=4 SELF depth=1 -rounds 2 -pgnout {variant}");
        let played = scene.run(&line).ends_with(0);
        assert_eq!(scene.tags(variant, "Termination"), ["normal"; 2]);
        assert_eq!(scene.run(&format!("report {variant}")).ends_with(0).out, played.summary());
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_time_left() {
    use std::fs::File;
    use std::io::Read;

    use rustix::fs::{Mode, OFlags, open};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap();
    let terminal = open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();

    let scene = Scene::new();
    let mut command = scene.command("match -variant gardner MOCK MOCK -each depth=1 -rounds 3 -wait 700");
    let mut runner =
        command.env("TERM", "xterm").stdout(terminal.try_clone().unwrap()).stderr(terminal).spawn().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // On Linux the end of a terminal's output is an error.
    let _ = File::from(screen).read_to_end(&mut shown);
    assert!(runner.wait().unwrap().success());
    let shown = String::from_utf8_lossy(&shown);
    assert!(shown.contains("2/3, ") && shown.contains("s left  +0 =2 -0, Elo 0.0"), "{shown}");
    assert!(shown.contains("Score of") && !shown.contains("Started game"), "{shown}");
}
