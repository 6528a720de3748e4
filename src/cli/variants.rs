//! The flag `--variant-path` of every command, and the `variants` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{anyhow, ensure};
use clap::error::ErrorKind;

use crate::chess::{Game, Variant, Variants};
use crate::tools::{printable, warn};

#[derive(clap::Args)]
pub struct VariantPath {
    /// A file that defines more variants, in the syntax of Fairy-Stockfish's variants.ini
    #[arg(long, value_name = "FILE")]
    variant_path: Option<PathBuf>,
}

impl VariantPath {
    /// The variants that can be named, and the one that `--variant` names.
    pub fn choose(&self, name: Option<&str>) -> anyhow::Result<(Variants, Option<Variant>)> {
        let variants = match &self.variant_path {
            None => Variants::default(),
            Some(path) => Variants::load(path).map_err(|error| anyhow!("in {}, {error}", path.display()))?,
        };
        let usage = |error| clap::Error::raw(ErrorKind::InvalidValue, format!("--variant: {}\n", printable(error)));
        let variant = name.map(|name| variants.get(name)).transpose().map_err(usage)?;
        let notes = variant.into_iter().flat_map(|variant| variants.notes(variant)).map(str::to_owned);
        for remark in variants.mistakes().chain(notes) {
            self.variant_path.iter().for_each(|path| warn(format_args!("in {}, {remark}", path.display())));
        }
        Ok((variants, variant))
    }

    /// For an engine, which may run in another folder.
    pub fn absolute(&self) -> Option<PathBuf> {
        self.variant_path.as_ref().and_then(|path| std::path::absolute(path).ok())
    }

    /// A game from a FEN: of the variant that `--variant` names, or else of the one that fits.
    pub fn game(&self, name: Option<&str>, fen: &str) -> anyhow::Result<Game> {
        let (variants, variant) = self.choose(name)?;
        game_from_fen(&variants, variant, fen)
    }

    /// For a command whose `--variant` has a default.
    pub fn variant(&self, name: &str) -> anyhow::Result<Variant> {
        Ok(self.choose(Some(name))?.1.unwrap_or_default())
    }
}

pub fn game_from_fen(variants: &Variants, variant: Option<Variant>, fen: &str) -> anyhow::Result<Game> {
    let game = Game::from_any_fen(fen, variant, variants)?;
    let (found, board) = (game.variant(), game.variant().board());
    let rivals = variants.fitting(&game.position().setup()).into_iter().filter(|rival| rival.board() != board);
    let rivals = Vec::from_iter(rivals.map(Variant::name)).join(" or ");
    match variant {
        Some(asked) => {
            ensure!(asked == found, "the FEN is for the {board} board, but {asked} is played on {}", asked.board())
        }
        None if rivals.is_empty() || board.classic().is_some() => {}
        None => warn(format_args!("the FEN is read as {found}, but it could be {rivals}; give --variant")),
    }
    Ok(game)
}

/// List the variants with their rules, or print the definition of one
#[derive(clap::Args)]
#[command(after_help = "Example: pentachess variants nthu > mine.ini")]
pub struct VariantsArgs {
    /// Print this variant as a section of a variants file, which Fairy-Stockfish reads too
    name: Option<String>,
    #[command(flatten)]
    variant_path: VariantPath,
}

pub fn run(args: VariantsArgs) -> anyhow::Result<ExitCode> {
    let (variants, chosen) = args.variant_path.choose(args.name.as_deref())?;
    let mut out = io::stdout().lock();
    if let Some(variant) = chosen {
        out.write_all(variant.definition().as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let width = variants.iter().map(|variant| variant.name().len()).max().unwrap_or_default();
    for variant in variants.iter() {
        writeln!(out, "{variant:width$}  {}", variant.summary())?;
    }
    for (name, error) in variants.refused().filter(|(_, error)| !error.is_mistake) {
        writeln!(io::stderr(), "{}", printable(format_args!("{name} cannot be played: {error}")))?;
    }
    Ok(if variants.mistakes().next().is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
