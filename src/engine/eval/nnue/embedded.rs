//! The networks that are part of the program, or that a build with the feature `late-networks` is given later.

use std::sync::OnceLock;

use super::{EMBEDDED_FILES, Network, Weights};
use crate::chess::Board;

type Source = fn(Board) -> Option<Vec<u8>>;

static SOURCE: OnceLock<Source> = OnceLock::new();
static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];

/// Says, once, where a build with the feature `late-networks` gets the network files of 5x5, 6x6 and 8x8. Until `source` has
/// given one, each search on that board asks again, and uses the hand-written evaluation. Other builds never ask.
pub fn supply_networks(source: fn(Board) -> Option<Vec<u8>>) {
    SOURCE.get_or_init(|| source);
}

impl Network {
    /// The network of a classic board, unless it is late.
    pub fn embedded(board: Board) -> Option<&'static Self> {
        let index = board.classic()?;
        let network = &NETWORKS[index];
        let read = |file: &[u8]| Self::new(&Weights::from_bytes(file).expect("the program's own network is sound"));
        if !cfg!(feature = "late-networks") {
            return Some(network.get_or_init(|| read(EMBEDDED_FILES[index])));
        }
        // The source may take long, so no lock is held while it is asked.
        network.get().or_else(|| SOURCE.get()?(board).map(|file| network.get_or_init(|| read(&file))))
    }
}

#[cfg(feature = "cli")]
impl Weights {
    /// Those of a classic board's own network, to train further.
    pub fn embedded(board: Board) -> Option<Self> {
        Self::from_bytes(EMBEDDED_FILES[board.classic()?]).ok()
    }
}
