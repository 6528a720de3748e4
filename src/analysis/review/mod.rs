//! Going over a game: what each move lost, and what that comes to for each player.

mod annotation;
mod summary;
mod verdict;

pub use summary::{Review, Summary};
pub use verdict::{Judgement, PlayedMove, Verdict, positions_of};
