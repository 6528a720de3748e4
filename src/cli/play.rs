//! The `play` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use clap::{ValueEnum, value_parser};

use super::other_engine::own_program;
use super::variants::{VariantPath, game_from_fen};
use crate::chess::{Color, Game, Notation, Position, Variant, Variants};
use crate::engine::Setting;
use crate::engine::classics::Style;
use crate::engine::strength::{Level, Skill};
use crate::tools::files::Claims;
use crate::tools::play::{self, BoardAfter, Exercise, GameState, GuestSetup, PlaySettings, SavedGames};
use crate::tools::tournament::EngineSettings;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Play a game against the engine, at the terminal or through a pipe
#[derive(clap::Args)]
#[command(after_help = "Every game is saved after each move, in the user's data folder or in $PENTACHESS_GAMES.")]
pub struct PlayArgs {
    /// A name from `pentachess variants`, also for loaded games that name none [default: hpmini, or that of the FEN]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
    /// The opponent: best, mchess, sc3 or hp67 [default: best]
    #[arg(long, value_name = "NAME")]
    style: Option<Style>,
    /// The SC3's time control, 1 to 8: at most 11 s a move at level 1, doubling with each level; 0 is off
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(Level::MAX)))]
    level: Option<u8>,
    /// The strength of the style best, from 0 for beginners to 20 [default: 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(Skill::MAX)))]
    skill: Option<u8>,
    /// The opponent's rating, from 0 for random moves
    #[arg(long, value_name = "N", conflicts_with_all = ["style", "level", "skill", "setup"])]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(Setting::MAX_ELO)))]
    elo: Option<u32>,
    /// Play with this network from `learn` instead of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "elo")]
    network: Option<PathBuf>,
    /// The machine's time for a move, in milliseconds [default: 1000, unless a level is set]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Your colour [default: white, or the side to move in the FEN]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Who makes the first move [default: white]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// How moves are written; you may type any of them [default: san]
    #[arg(long, ignore_case = true)]
    notation: Option<Notation>,
    /// Draw the board after every move, or only after the machine's [default: every]
    #[arg(long, value_name = "WHEN", ignore_case = true)]
    board: Option<BoardAfter>,
    /// Defend with a lone king on 8x8
    #[arg(long, value_name = "NAME", ignore_case = true, conflicts_with_all = ["fen", "skill"])]
    setup: Option<Exercise>,
    /// Repeat a scattering of --setup queen
    #[arg(long, value_name = "N", requires = "setup")]
    seed: Option<u64>,
    /// Go on with the last unfinished game, or with the game in a PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["first", "fen", "setup", "seed"])]
    resume: Option<Option<PathBuf>>,
    /// Another UCI engine as the opponent: its program and its arguments, after --
    #[arg(value_name = "COMMAND", last = true, conflicts_with_all = ["style", "level", "skill", "elo"])]
    command: Vec<String>,
    /// The same, as one word
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["style", "level", "skill", "elo", "command"])]
    engine: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum First {
    White,
    Black,
    #[value(aliases = ["person", "human", "player"])]
    Me,
    #[value(aliases = ["engine", "computer"])]
    Machine,
}

pub fn run(args: PlayArgs) -> anyhow::Result<ExitCode> {
    Claims::new(args.resume.iter().flatten().chain(&args.network))?;
    let (variants, variant) = args.variants()?;
    let mut saved_games = SavedGames::locate();
    let mut state = match (&args.resume, args.setup) {
        (Some(file), _) => args.resumed(&mut saved_games, file.as_deref(), &variants, variant)?,
        (None, Some(exercise)) => args.exercise(exercise, variant)?,
        (None, None) => args.ordinary_game(&variants, variant)?,
    };
    state.settings = args.settings_over(state.settings);
    let board = state.game.position().board();
    ensure!(
        args.notation.is_none_or(|notation| notation.on(board) == notation),
        "matrix notation is only for the 5x5 board, and this game is on {board}"
    );
    let networks = args.network.as_ref().map(|path| super::network_for(state.game.variant(), path)).transpose()?;
    let command = args.engine.map_or(args.command, |command| vec![command]);
    let guest = (!command.is_empty()).then(|| {
        GuestSetup::new(
            EngineSettings { variant_path: args.variant_path.absolute(), ..EngineSettings::of_command(&command) },
            &own_program(),
        )
    });
    if guest.is_some() {
        // A saved game's level would leave it with no time limit.
        state.settings.level = 0;
    }
    match play::play(state, saved_games, variants, variant, networks.unwrap_or_default(), guest.as_ref()) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {
            let opponent = if guest.is_some() { " -- COMMAND" } else { "" };
            let network = if args.network.is_some() { " --network FILE" } else { "" };
            let _ = writeln!(io::stderr(), "\nInterrupted. To go on: pentachess play --resume{network}{opponent}");
            Ok(INTERRUPTED.into())
        }
        ending => Ok(ending.map(|()| ExitCode::SUCCESS)?),
    }
}

impl PlayArgs {
    pub fn variants(&self) -> anyhow::Result<(Variants, Option<Variant>)> {
        self.variant_path.choose(self.variant.as_deref())
    }

    fn resumed(
        &self,
        saved_games: &mut SavedGames,
        file: Option<&Path>,
        variants: &Variants,
        variant: Option<Variant>,
    ) -> anyhow::Result<GameState> {
        ensure!(
            file.is_some() || self.variant.is_none(),
            "--variant goes with --resume only for a FILE that names none"
        );
        let found = match file {
            Some(file) => saved_games.resume(file, variants, variant),
            None => saved_games.resume_latest(),
        };
        let mut state = found.map_err(|cause| anyhow!(cause))?;
        state.person = self.person(state.person);
        Ok(state)
    }

    fn ordinary_game(&self, variants: &Variants, variant: Option<Variant>) -> anyhow::Result<GameState> {
        let Some(fen) = &self.fen else {
            let variant = variant.unwrap_or_default();
            return self.game_from(variant, variant.start_position(), Color::White);
        };
        let game = game_from_fen(variants, variant, fen).context("--fen")?;
        let (variant, start) = (game.variant(), *game.position());
        let to_move = start.side_to_move();
        self.game_from(variant, start, if self.first == Some(First::Machine) { !to_move } else { to_move })
    }

    fn game_from(&self, variant: Variant, mut start: Position, usual_side: Color) -> anyhow::Result<GameState> {
        let person = self.person(usual_side);
        if self.first_mover(person).is_some_and(|first| first != start.side_to_move()) {
            let (now, then) = if start.side_to_move() == Color::White { (" w ", " b ") } else { (" b ", " w ") };
            start = variant.parse_fen(&start.fen().replacen(now, then, 1)).context("--first")?;
        }
        Ok(GameState::new(Game::from_position(variant, start), person))
    }

    fn exercise(&self, exercise: Exercise, variant: Option<Variant>) -> anyhow::Result<GameState> {
        ensure!(variant.is_none_or(|variant| variant == Exercise::VARIANT), "--setup is only for the variant chess");
        let person = self.person(Color::Black);
        let first = self.first_mover(person).unwrap_or(!person);
        let (start, style, seed) = match exercise {
            Exercise::Army => {
                ensure!(
                    (person, first) == (Color::Black, Color::White),
                    "in --setup army you have Black, and White starts"
                );
                ensure!(self.seed.is_none(), "--seed is only for --setup queen");
                (Exercise::army(), Style::Hp67, None)
            }
            Exercise::Queen => {
                let seed = self.seed.unwrap_or_else(Exercise::fresh_seed);
                (Exercise::scatter_queen(seed, person, first), Style::Best, Some(seed))
            }
        };
        let mut state = GameState::new(Game::from_position(Exercise::VARIANT, start), person);
        (state.exercise, state.settings.style, state.seed) = (Some(exercise), style, seed);
        Ok(state)
    }

    fn person(&self, usual: Color) -> Color {
        match self.color {
            Some(Side::White) => Color::White,
            Some(Side::Black) => Color::Black,
            None => usual,
        }
    }

    fn first_mover(&self, person: Color) -> Option<Color> {
        self.first.map(|first| match first {
            First::White => Color::White,
            First::Black => Color::Black,
            First::Me => person,
            First::Machine => !person,
        })
    }

    /// The settings that the flags name, and the `earlier` ones for the rest.
    fn settings_over(&self, mut earlier: PlaySettings) -> PlaySettings {
        // A rating is an opponent of its own.
        if self.elo.is_some() {
            (earlier.style, earlier.level, earlier.skill) = (Style::Best, 0, Skill::MAX);
        } else if self.style.is_some() || self.level.is_some() || self.skill.is_some() || self.network.is_some() {
            earlier.elo = None;
        }
        PlaySettings {
            style: self.style.unwrap_or(earlier.style),
            level: self.level.unwrap_or(earlier.level),
            skill: self.skill.unwrap_or(earlier.skill),
            elo: self.elo.or(earlier.elo),
            move_time: self.movetime.or(earlier.move_time.filter(|_| self.level.is_none())),
            notation: self.notation.unwrap_or(earlier.notation),
            board_after: self.board.unwrap_or(earlier.board_after),
        }
    }
}
