//! A `Session` as a browser holds it, with no threads, and on a clock that only counts its readings.

use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use pentachess::{Engine, Host, Session, Variant};

use crate::{GARDNER, moves, thinking};

const TICK: Duration = Duration::from_millis(10);

/// It runs a search only when told to, so a session that waited for one would hang.
#[derive(Default)]
struct Stepper {
    jobs: Mutex<Vec<Box<dyn FnOnce() + Send>>>,
    readings: AtomicU32,
}

impl Host for Stepper {
    fn now(&self) -> Duration {
        TICK * self.readings.fetch_add(1, Relaxed)
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        self.jobs.lock().unwrap().push(job);
        Ok(())
    }
}

struct Scene {
    host: Arc<Stepper>,
    session: Session,
    lines: mpsc::Receiver<String>,
}

impl Scene {
    fn new(commands: &str) -> Self {
        let (host, (output, lines)) = (Arc::new(Stepper::default()), mpsc::channel());
        let write = move |line: &str| output.send(line.to_owned()).map_err(io::Error::other);
        let session = Session::new(Engine::with_host(Variant::HpMini, host.clone()), write, || {});
        let mut scene = Self { host, session, lines };
        scene.send(&format!("xboard\n{GARDNER}\npost\n{commands}"));
        scene
    }

    fn send(&mut self, commands: &str) -> &mut Self {
        commands.lines().for_each(|line| self.session.send(line));
        self
    }

    /// Runs the one search that has been started, and returns all that was said since the last.
    fn search(&mut self) -> Vec<String> {
        let mut jobs = std::mem::take(&mut *self.host.jobs.lock().unwrap());
        assert_eq!(jobs.len(), 1);
        jobs.remove(0)();
        self.session.poll();
        self.lines.try_iter().collect()
    }

    fn is_idle(&self) -> bool {
        self.host.jobs.lock().unwrap().is_empty()
    }
}

fn centiseconds_for_a_move(commands: &str) -> u32 {
    let mut scene = Scene::new(&format!("{commands}\ngo"));
    assert_eq!(moves(&scene.search()).len(), 1);
    scene.host.readings.load(Relaxed)
}

#[test]
fn each_kind_of_time_control_sets_the_time_for_a_move() {
    assert!((90..=110).contains(&centiseconds_for_a_move("st 1\ntime 5")));
    let sudden_death = centiseconds_for_a_move("level 0 0:04 0");
    assert!((10..200).contains(&sudden_death));
    assert!((sudden_death + 1..=210).contains(&centiseconds_for_a_move("level 0 0:04 2")));
    assert!((sudden_death + 1..=310).contains(&centiseconds_for_a_move("level 1 0:04 0")));
    assert_eq!(centiseconds_for_a_move("level 0 60 0\ntime 400\notim 99999"), sudden_death);
}

#[test]
fn with_no_limit_at_all_a_move_takes_five_seconds() {
    assert!((490..=510).contains(&centiseconds_for_a_move("")));
}

/// The engine has moved and ponders. Also returns the move that it expects.
fn pondering() -> (Scene, String) {
    let mut scene = Scene::new("level 0 60 0\nsd 6\nhard\ngo");
    let guess = scene.search().pop().unwrap().strip_prefix("Hint: ").unwrap().to_owned();
    (scene, guess)
}

#[test]
fn a_ponder_search_holds_its_move_until_the_guess_comes_true() {
    let (mut scene, guess) = pondering();
    let pondered = scene.search();
    assert!(moves(&pondered).is_empty() && scene.is_idle());
    let lines: Vec<_> = scene.send(&format!("time 359000\nusermove {guess}")).lines.try_iter().collect();
    assert_eq!(moves(&lines), thinking(&pondered).last().unwrap().1[..1]);
}

#[test]
fn another_move_or_another_clock_starts_the_search_again() {
    for is_guessed in [false, true] {
        let mut scene = Scene::new("level 0 60 0\nsd 6\nhard\nplayother");
        let guess = scene.search().pop().unwrap().replace("Hint: ", "");
        let other = if guess == "a2a3" { "e2e3" } else { "a2a3" };
        scene.send(&if is_guessed { format!("time 300\n{guess}") } else { other.to_owned() });
        assert_eq!(scene.search(), [""; 0], "the old search says no more");
        assert_eq!(moves(&scene.search()).len(), 1);
    }
}

#[test]
fn easy_force_and_new_end_the_pondering() {
    for command in ["easy", "force", "new"] {
        let (mut scene, _) = pondering();
        assert_eq!(scene.send(&format!("{command}\nping 1")).search(), ["pong 1"]);
        assert!(scene.is_idle(), "{command}");
    }
}

#[test]
fn quit_ends_the_session_once_its_search_has_run() {
    let mut scene = Scene::new("analyze\nmemory 2\nquit\nping 1");
    assert!(!scene.session.is_over());
    assert!(scene.search().iter().all(|line| line.starts_with("setup")));
    assert!(scene.session.is_over() && scene.is_idle());
}
