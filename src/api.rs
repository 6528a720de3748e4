//! The engine in plain text, for programs that think in FENs and coordinates, and the error that any other becomes.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use crate::chess::pgn::PgnError;
use crate::chess::{FenError, Game, MoveError, UnknownVariant};
use crate::engine::classics::UnknownStyle;
use crate::engine::player::Limits;
use crate::engine::proof::CertificateError;
use crate::engine::solver::SolverError;
use crate::engine::{Engine, SettingError};
use crate::protocol::options;

// Programs may rely on these, so no change inside may take one away.
const _: () = {
    const fn is_safe_to_share<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_safe_to_share::<Engine>();
};

/// What ends a search by [`Engine::best_move`].
///
/// ```
/// # use pentachess::*;
/// assert!(Engine::for_variant(Variant::Chess).best_move(Limit::Nodes(100)).is_some());
/// ```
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

/// A variant, option, FEN or move that was refused. Its text names the cause. Each of the crate's other
/// errors converts to it.
///
/// ```
/// # use pentachess::*;
/// let error: Error = "shogi".parse::<Variant>().unwrap_err().into();
/// assert!(error.to_string().starts_with("unknown variant 'shogi'"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn refusal(cause: impl fmt::Display) -> Error {
    Error(cause.to_string())
}

macro_rules! convert_to_error {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                refusal(cause)
            }
        }
    )*};
}
convert_to_error!(CertificateError, FenError, PgnError, SettingError, SolverError, UnknownStyle, UnknownVariant);

impl From<MoveError> for Error {
    fn from(cause: MoveError) -> Self {
        Self(format!("the move {cause}"))
    }
}

impl Engine {
    /// An engine at the start of `hpmini`, `gardner`, `losalamos` or `chess`. Like the program, it uses
    /// any tables in the user's data folder.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert!(Engine::new("shogi").is_err());
    /// ```
    pub fn new(variant: &str) -> Result<Self, Error> {
        Ok(Self::for_variant(variant.parse()?).with_installed_tables())
    }

    /// Sets any UCI option.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut engine = Engine::for_variant(Variant::Gardner);
    /// engine.set_option("Skill Level", "5")?;
    /// assert!(engine.set_option("Hash", "lots").is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        options::set_option(self, name, value).map(drop).map_err(refusal)
    }

    /// Starts a game from a position on the variant's board.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut engine = Engine::for_variant(Variant::Gardner);
    /// engine.set_fen("k4/5/1K3/5/4R w")?;
    /// assert_eq!(engine.fen(), "k4/5/1K3/5/4R w - - 0 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_fen(&mut self, fen: &str) -> Result<(), Error> {
        self.set_game(Game::from_fen(self.game().variant(), fen)?);
        Ok(())
    }

    /// The present position.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Engine::for_variant(Variant::Gardner).fen(), "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1");
    /// ```
    pub fn fen(&self) -> String {
        self.game().position().fen()
    }

    /// The legal moves, in coordinates.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert!(Engine::for_variant(Variant::Gardner).legal_moves().contains(&"b1c3".to_owned()));
    /// ```
    pub fn legal_moves(&self) -> Vec<String> {
        self.game().position().legal_moves().iter().map(ToString::to_string).collect()
    }

    /// Plays a move given in coordinates, SAN or matrix notation.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut engine = Engine::for_variant(Variant::Gardner);
    /// engine.play("Nc3")?;
    /// assert!(engine.play("b1c3").is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let mut game = self.game().clone();
        game.play_unchecked(game.position().parse_move(text).map_err(|error| Error(format!("'{text}' {error}")))?);
        self.set_game(game);
        Ok(())
    }

    /// `1-0`, `0-1` or `1/2-1/2`, once the rules end the game.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut engine = Engine::for_variant(Variant::Gardner);
    /// engine.set_fen("k3R/5/1K3/5/5 b")?;
    /// assert_eq!(engine.result(), Some("1-0"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn result(&self) -> Option<&'static str> {
        self.game().outcome().map(|outcome| outcome.result())
    }

    /// Searches on this thread, and returns the best move in coordinates, if there is a legal one.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut engine = Engine::for_variant(Variant::Gardner);
    /// engine.set_fen("k4/5/1K3/5/4R w")?;
    /// assert_eq!(engine.best_move(Limit::Depth(5)).unwrap(), "e1e5");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_move(&mut self, limit: Limit) -> Option<String> {
        let limits = match limit {
            Limit::Depth(plies) => Limits::default().depth(plies),
            Limit::Nodes(nodes) => Limits::default().nodes(nodes),
            Limit::Time(time) => Limits::default().move_time(time),
        };
        self.search(&limits, |_| {}).map(|result| result.best.to_string())
    }
}
