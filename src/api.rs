//! The library's public face. It speaks in FENs and coordinates, so that nothing inside is promised.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use crate::chess::{Game, Variant};
use crate::player::{Control, Limits};

/// An engine with a game in progress.
///
/// ```
/// use pentachess::{Engine, Limit};
///
/// let mut engine = Engine::new("gardner")?;
/// engine.set_fen("k4/5/1K3/5/4R w - - 0 1")?;
/// let best = engine.best_move(Limit::Depth(5)).expect("White has a move");
/// engine.play(&best)?;
/// assert_eq!(best, "e1e5");
/// assert!(engine.legal_moves().is_empty());
/// assert_eq!(engine.result(), Some("1-0"));
/// assert!(engine.play("a5a4").is_err());
/// # Ok::<(), pentachess::Error>(())
/// ```
pub struct Engine(crate::engine::Engine);

// Programs may rely on these, so no change inside may take one away.
const _: () = {
    const fn is_safe_to_share<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_safe_to_share::<Engine>();
};

/// What ends a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// So many plies.
    Depth(u32),
    /// So many nodes.
    Nodes(u64),
    /// So much time.
    Time(Duration),
}

/// A variant, option, FEN or move that was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn refusal(cause: impl fmt::Display) -> Error {
    Error(cause.to_string())
}

impl Engine {
    /// An engine at the start of `hpmini`, `gardner`, `losalamos` or `chess`.
    pub fn new(variant: &str) -> Result<Self, Error> {
        Ok(Self(crate::engine::Engine::new(variant.parse::<Variant>().map_err(refusal)?)))
    }

    /// Sets any UCI option.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.0.set_option(name, value).map_err(refusal)
    }

    /// Starts a game from a position on the variant's board.
    pub fn set_fen(&mut self, fen: &str) -> Result<(), Error> {
        let variant = self.0.game().variant();
        self.0.set_game(Game::from_position(variant, variant.parse_fen(fen).map_err(refusal)?));
        Ok(())
    }

    /// The present position.
    pub fn fen(&self) -> String {
        self.0.game().position().fen()
    }

    /// The legal moves, in coordinates.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.game().position().legal_moves().iter().map(ToString::to_string).collect()
    }

    /// Plays a move given in coordinates, SAN or matrix notation.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let mut game = self.0.game().clone();
        game.play(game.position().parse_move(text).map_err(|error| Error(format!("'{text}' {error}")))?);
        self.0.set_game(game);
        Ok(())
    }

    /// `1-0`, `0-1` or `1/2-1/2`, once the rules end the game.
    pub fn result(&self) -> Option<&'static str> {
        self.0.game().outcome().map(|outcome| outcome.result())
    }

    /// Searches on this thread, and returns the best move in coordinates, if there is a legal one.
    pub fn best_move(&mut self, limit: Limit) -> Option<String> {
        let limits = match limit {
            Limit::Depth(plies) => Limits { depth: Some(plies), ..Limits::default() },
            Limit::Nodes(nodes) => Limits { nodes: Some(nodes), ..Limits::default() },
            Limit::Time(time) => Limits { move_time: Some(time), ..Limits::default() },
        };
        self.0.search(&limits, &Control::start(), &mut |_| {}).map(|choice| choice.best.to_string())
    }
}
