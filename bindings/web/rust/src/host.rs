//! The engine's host where there is one thread: a search is queued, and JavaScript runs and suspends it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::error::Error;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pentachess::{Board, DefinitionError, Engine, Host, Tablebases, Variant, Variants};
use wasm_bindgen::prelude::*;

/// The number of the tables' file. That of a network has the files and the ranks of its board as digits.
const TABLES: i32 = 0;

pub fn network_number(board: Board) -> i32 {
    (10 * board.files() + board.ranks()).into()
}

#[wasm_bindgen(raw_module = "../src/host.ts")]
extern "C" {
    fn now() -> f64;
    /// May suspend the job.
    fn pause();
    /// May suspend the job. Returns whether the file has arrived.
    #[wasm_bindgen(js_name = awaitFile)]
    fn await_file(file: i32) -> bool;
    #[wasm_bindgen(js_name = takeFile)]
    fn take_file(file: i32) -> Vec<u8>;
    /// Hands over a line of UCI, or one of many replies in JSON.
    pub fn emit(text: &str);
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

thread_local! {
    static JOBS: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

#[derive(Default)]
pub struct WebHost {
    is_interrupted: AtomicBool,
    /// What was given in place of a file of variants, by its name, until the engine asks for it.
    definitions: Mutex<Vec<(String, Definitions)>>,
}

type Definitions = Result<Variants, DefinitionError>;

impl WebHost {
    pub fn new_engine(self: &Arc<Self>) -> Engine {
        Engine::with_host(Variant::default(), self.clone())
    }

    pub fn hold(&self, name: String, definitions: Definitions) {
        self.definitions.lock().expect("a panic ends the module").push((name, definitions));
    }

    pub fn set_interrupted(&self, is_interrupted: bool) {
        self.is_interrupted.store(is_interrupted, Relaxed);
    }
}

impl Host for WebHost {
    fn now(&self) -> Duration {
        Duration::from_micros((now() * 1000.0) as u64)
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        queue(job);
        Ok(())
    }

    fn pause(&self) {
        pause();
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Relaxed)
    }

    fn load_variants(&self, path: &str) -> Result<Variants, Box<dyn Error>> {
        let mut held = self.definitions.lock().expect("a panic ends the module");
        let found = held.iter().position(|(name, _)| name == path).map(|at| held.remove(at).1);
        Ok(found.ok_or("a Worker has no files; post it the message { variants: text } instead")??)
    }
}

pub fn queue(job: Box<dyn FnOnce()>) {
    JOBS.with_borrow_mut(|jobs| jobs.push_back(job));
}

fn fetch(file: i32) -> Option<Vec<u8>> {
    await_file(file).then(|| take_file(file))
}

/// WebAssembly has no entropy of its own, so without `seed` a weak level would play the same game every time.
#[wasm_bindgen(js_name = setUp)]
pub fn set_up(seed: f64) {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
    fastrand::seed(seed.to_bits());
    Tablebases::supply_built_in(|| fetch(TABLES));
    pentachess::supply_networks(|board| fetch(network_number(board)));
}

/// Runs the oldest job, and returns whether there was one.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job() -> bool {
    JOBS.with_borrow_mut(VecDeque::pop_front).map(|job| job()).is_some()
}

/// The address of so many words that stay JavaScript's for good.
#[wasm_bindgen]
pub fn reserve(words: usize) -> *mut u32 {
    vec![0; words].leak().as_mut_ptr()
}
