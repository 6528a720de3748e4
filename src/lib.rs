//! A chess engine for the 5x5 board, which also plays Los Alamos (6x6) and standard chess.
//!
//! The rules are [`Variant`], [`Position`], [`Move`], [`Game`] and [`PgnGame`]. An [`Engine`] searches a game,
//! on this thread or behind a [`Search`] handle, and [`Tablebases`] know the endings.
//!
//! ```
//! use pentachess::{Engine, Game, Limits, Variant};
//!
//! let mut engine = Engine::for_variant(Variant::Gardner);
//! let mut game = Game::new(Variant::Gardner);
//! while game.outcome().is_none() {
//!     engine.set_game(game.clone());
//!     let result = engine.search(&Limits::default().nodes(1000), |_| {}).expect("the game goes on");
//!     game.play(result.best)?;
//! }
//! println!("{}", pentachess::PgnGame::new(game));
//! # Ok::<(), pentachess::Error>(())
//! ```
//!
//! The default feature `cli` adds the program's commands. Without it the crate needs no terminal, signal
//! or process library, and builds for `wasm32-unknown-unknown`.

// The core holds some things that only the tools use.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod chess;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod protocol;
#[cfg(feature = "cli")]
mod tools;

pub use api::{Error, Limit};
pub use chess::pgn::{GameResult, PgnError, PgnGame};
pub use chess::{
    Bitboard, Board, Color, FenError, Game, Move, MoveError, MoveList, Outcome, Piece, PieceKind, Position, SetupError,
    Square, Squares, UnknownVariant, Variant,
};
#[cfg(feature = "cli")]
pub use cli::{run_command_line, run_with_arguments};
pub use engine::classics::{Style, UnknownStyle};
pub use engine::host::Host;
pub use engine::player::{Bound, Clock, Limits, Line, Progress, Report, Score, SearchResult, Wdl};
pub use engine::proof::{Certificate, CertificateError, GameValue};
pub use engine::review::{Judgement, PlayedMove, Review, Summary, Verdict};
pub use engine::solver::{Solver, SolverError, SolverProgress};
pub use engine::tablebase::{TableValue, Tablebases};
pub use engine::{Engine, Label, Labeller, Search, Setting, SettingError};
pub use protocol::Session;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
