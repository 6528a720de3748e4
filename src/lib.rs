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

mod analysis;
mod chess;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod error;
mod proof;
mod protocol;
mod tablebase;
#[cfg(feature = "cli")]
mod tools;

pub use analysis::rating::{EloEstimate, Rater, Rating, RatingRound, RungResult};
pub use analysis::review::{Judgement, PlayedMove, Review, Summary, Verdict};
pub use analysis::{Label, Labeller};
pub use chess::pgn::*;
pub use chess::*;
#[cfg(feature = "cli")]
pub use cli::{run_command_line, run_with_arguments};
pub use engine::classics::{Style, UnknownStyle};
pub use engine::eval::nnue::{has_built_in_network, supply_networks};
pub use engine::host::Host;
pub use engine::host::memory::available_megabytes;
pub use engine::player::{Bound, Clock, Limits, Line, Progress, Report, Score, SearchResult, Wdl};
pub use engine::{Engine, Search, Setting, SettingError};
pub use error::Error;
pub use proof::solver::{Solver, SolverError, SolverProgress};
pub use proof::{Certificate, CertificateError, GameValue};
pub use protocol::*;
pub use tablebase::{TableValue, Tablebases};
#[cfg(fuzzing)]
pub use tools::fuzzing::read_private_formats;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
