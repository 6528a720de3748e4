//! Reading a network that is part of the program.
//!
//! The web build blanks every network but 5x5's in its first download, and fills them in when [`await_file`] is
//! first called. So read each one here, and not before its board is played.

use std::hint::black_box;

use super::{Network, Weights};

impl Network {
    pub(super) fn from_embedded(file: &'static [u8]) -> Self {
        let is_blank = cfg!(target_family = "wasm") && black_box(file)[0] == 0;
        let file = if is_blank { await_file(file) } else { file };
        Self::new(&Weights::from_bytes(file).expect("an embedded file is sound"))
    }
}

/// `bindings/web/scripts/late-code.txt` names this function.
#[inline(never)]
fn await_file(file: &'static [u8]) -> &'static [u8] {
    black_box(file)
}
