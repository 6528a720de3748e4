//! The styles, `Level` and `Skill Level`, through the real program over UCI.

mod engine;
mod levels;
mod styles;
