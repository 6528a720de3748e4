//! The ways to hold a player back: levels, skill and the Elo ladder.

mod ladder;
mod level;
mod skill;

pub use ladder::{Ladder, MAX_ELO, is_measured, top_elo};
pub use level::{Level, is_settled, play_at_level};
pub use skill::{Skill, Weakened};
