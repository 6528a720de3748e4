//! Playing from the endgame tables: exact scores, whole lines, and the draws that tables leave out.

mod line;
mod memo;
mod player;
mod referee;
mod verdict;

pub use player::TablePlayer;

#[cfg(test)]
mod tests;
