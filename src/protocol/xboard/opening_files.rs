//! What XBoard 4.9 itself needs, to start games from a file under a variant name that only the engine knows.
//!
//! It loads the file before it has read the engine's `setup`. If White is then to move at ply 0, that
//! `setup` wipes the position from its board. Otherwise it is ignored, which does no harm until the next
//! `pong`, when XBoard finds the variant undefined and gives up. Other GUIs need none of this, and some insist
//! on `ping`, so XBoard is first told from them.

use super::output::setup_under;
use crate::chess::{Color, Game, Variant};

/// For a GUI that has answered the probe.
pub const fn last_features(is_xboard: bool) -> &'static str {
    if is_xboard { "feature ping=0 name=1 done=1" } else { "feature done=1" }
}

/// For the games after this one. Only `ping` makes XBoard wait for our `setup`, so it comes back unless this
/// game is from a file. It must also if the opponent is another engine, whose `pong` would overtake the `setup`.
pub fn ping_feature(game: &Game, opponent: &str) -> String {
    let is_from_file = game.variant() != Variant::Chess && *game != Game::new(game.variant());
    format!("feature ping={}", u8::from(!is_from_file || !opponent.starts_with(env!("CARGO_PKG_NAME"))))
}

/// Puts a wiped position back. XBoard takes another `setup` only along with a change of the parent variant.
pub fn setup_again(game: &Game) -> Option<String> {
    let (variant, position) = (game.variant(), game.position());
    let is_wiped =
        variant != Variant::Chess && *position != variant.start_position() && position.side_to_move() == Color::White;
    is_wiped.then(|| ["unknown", "fairy"].map(|parent| setup_under(parent, position)).join("\n"))
}
