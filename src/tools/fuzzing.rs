//! The way in for `contrib/fuzz`, to the readers that the public API does not reach. A fuzzer cannot forge
//! a checksum, so its build accepts any.

use std::path::Path;

use super::train::{Blend, Checkpoint, Dataset};
use crate::chess::Board;
use crate::tablebase::Ending;
use crate::tablebase::file::TableFile;
use crate::tablebase::layout::Layout;

/// Tries a file as self-play games, as a training checkpoint, and as the table of king and rook against king.
pub fn read_private_formats(path: &Path) {
    let _ = Dataset::load(&[path.to_owned()], Blend { lambda: 0.5, result_weight: 0.5 });
    let _ = Checkpoint::load(path);
    for board in [Board::Five, Board::Six] {
        let layout = Layout::new(&Ending::named(board, "KRK").expect("it is an ending"));
        let _ = TableFile::open(path, &layout).map(|table| table.read_all());
    }
}
