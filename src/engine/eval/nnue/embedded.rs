//! The networks that are part of the program, or that a build with the feature `late-networks` is given later.

use std::sync::OnceLock;

use super::{EMBEDDED_FILES, Network, Weights};
use crate::chess::{Board, PieceKind};

/// For each of [`EMBEDDED_FILES`].
const SHAPES: [(u8, u8); 5] = [(5, 5), (6, 6), (8, 8), (4, 5), (5, 6)];

type Source = fn(Board) -> Option<Vec<u8>>;

static SOURCE: OnceLock<Source> = OnceLock::new();
static NETWORKS: [OnceLock<Network>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];

/// Says, once, where a build with the feature `late-networks` gets the network file for the shape of a board. Until
/// `source` has given one, each search there asks again, and uses the hand-written evaluation. Other builds never ask.
pub fn supply_networks(source: fn(Board) -> Option<Vec<u8>>) {
    SOURCE.get_or_init(|| source);
}

/// Whether a built-in network serves this board. One serves all rules on its shape, unless it would misjudge a piece.
pub fn has_built_in_network(board: Board) -> bool {
    let has_unknown_bishops = board.shape() == Board::Six.shape() && board.rules().kinds.contains(&PieceKind::Bishop);
    index_of_shape(board).is_some() && board.promotions().first() == Some(&PieceKind::Queen) && !has_unknown_bishops
}

fn index_of_shape(board: Board) -> Option<usize> {
    SHAPES.iter().position(|&shape| shape == board.shape())
}

impl Network {
    /// The network that serves a board, unless it is late.
    pub fn embedded(board: Board) -> Option<&'static Self> {
        let index = index_of_shape(board).filter(|_| has_built_in_network(board))?;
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
    /// Those of the network for a board's shape, to train further.
    pub fn embedded(board: Board) -> Option<Self> {
        Self::from_bytes(EMBEDDED_FILES[index_of_shape(board)?]).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn each_file_is_small_is_for_its_shape_and_survives_a_round_trip() {
        for (file, shape) in EMBEDDED_FILES.into_iter().zip(SHAPES) {
            let weights = Weights::from_bytes(file).unwrap();
            assert!(file.len() < 1 << 20 && weights.variant.board().shape() == shape);
            assert!(Weights::from_bytes(&weights.to_bytes()).unwrap() == weights);
        }
    }

    #[test]
    fn a_network_serves_other_rules_on_its_shape_unless_it_would_misjudge_a_piece() {
        let six = "maxFile = f; maxRank = 6; promotionRegionWhite = *6; startFen = rnqknr/pppppp/6/6/PPPPPP/RNQKNR w";
        for (keys, is_served) in [
            ("stalemateValue = loss", true),
            ("promotionPieceTypes = rn", false),
            (&format!("{six}; bishop = -; nFoldRule = 4"), true),
            (six, false),
            ("maxFile = g; startFen = kq5/7/7/7/KQ5 w", false),
        ] {
            let board = Variant::from_keys("test", keys).unwrap().board();
            assert_eq!(Network::embedded(board).is_some(), is_served, "{keys}");
        }
    }
}
