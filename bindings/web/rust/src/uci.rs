//! The native program's protocol.

use std::sync::Arc;

use pentachess::{Session, Variants};
use wasm_bindgen::prelude::*;

use crate::host::{self, WebHost, network_number};

#[wasm_bindgen]
pub struct UciSession {
    session: Session,
    host: Arc<WebHost>,
    variants: Variants,
    /// How many messages of definitions have come.
    messages: u32,
}

#[wasm_bindgen]
impl UciSession {
    /// No wake-up is needed, as JavaScript polls after every job.
    pub fn open() -> Self {
        let write = |line: &str| {
            host::emit(line);
            Ok(())
        };
        let host = Arc::<WebHost>::default();
        Self {
            session: Session::new(host.new_engine(), write, || {}),
            host,
            variants: Variants::default(),
            messages: 0,
        }
    }

    pub fn send(&mut self, line: &str) {
        self.session.send(line);
    }

    /// Does what `VariantPath` does with a file.
    pub fn define(&mut self, definitions: &[u8]) {
        let read = Variants::from_bytes(definitions);
        if let Ok(variants) = &read {
            self.variants = variants.clone();
        }
        self.messages += 1;
        let name = format!("message {}", self.messages);
        let command = format!("setoption name VariantPath value {name}");
        self.host.hold(name, read);
        self.session.send(&command);
    }

    /// The number of the network that a variant uses, or 0 if it uses none. An unknown name has no answer.
    #[wasm_bindgen(js_name = networkOf)]
    pub fn network_of(&self, name: &str) -> Option<i32> {
        let board = self.variants.get(name).ok()?.board();
        Some(if pentachess::has_built_in_network(board) { network_number(board) } else { 0 })
    }

    pub fn poll(&mut self) {
        self.session.poll();
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.session.is_over()
    }
}
