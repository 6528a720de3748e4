//! The native program's protocol.

use std::sync::Arc;

use pentachess::Session;
use wasm_bindgen::prelude::*;

use crate::host::{self, WebHost};

#[wasm_bindgen]
pub struct UciSession(Session);

#[wasm_bindgen]
impl UciSession {
    /// No wake-up is needed, as JavaScript polls after every job.
    pub fn open() -> Self {
        let write = |line: &str| {
            host::emit(line);
            Ok(())
        };
        Self(Session::new(Arc::<WebHost>::default().new_engine(), write, || {}))
    }

    pub fn send(&mut self, line: &str) {
        self.0.send(line);
    }

    pub fn poll(&mut self) {
        self.0.poll();
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }
}
