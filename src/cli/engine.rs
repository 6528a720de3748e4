//! The program with no command: an engine for a GUI, and a way into a game for a person at a terminal.

use std::io::{self, BufRead, Cursor, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use anyhow::Context;
use clap::Parser;

use super::play::{self, PlayArgs};
use crate::chess::{Variant, Variants};
use crate::engine::host::Pool;
use crate::engine::{Engine, Setting};
use crate::protocol;
use crate::tools::tournament::split_words;

pub fn run((variants, variant): (Variants, Option<Variant>)) -> anyhow::Result<ExitCode> {
    let mut engine = Engine::with_host(variant.unwrap_or_default(), Arc::new(Pool::start(1)?)).with_installed_tables();
    engine.set(Setting::Variants(variants))?;
    let (play_sender, play_request) = mpsc::channel();
    let input: Box<dyn Read + Send> = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        let flag = variant
            .filter(|variant| variant.is_built_in())
            .map(|variant| format!(" --variant {variant}"))
            .unwrap_or_default();
        let _ =
            writeln!(io::stderr(), "Type 'play{flag}' and press Enter to play a game, or 'help' for the UCI commands.");
        Box::new(Keyboard { line: Cursor::default(), play_sender })
    } else {
        Box::new(io::stdin())
    };
    protocol::serve(engine, variant.is_some(), input, io::stdout()).context("the engine could not start")?;
    play_request.try_recv().map_or(Ok(ExitCode::SUCCESS), play::run)
}

#[derive(Parser)]
#[command(name = "play")]
struct PlayLine {
    #[command(flatten)]
    args: PlayArgs,
}

impl PlayLine {
    fn read(words: Vec<String>) -> anyhow::Result<PlayArgs> {
        let Self { args } = Self::try_parse_from(words)?;
        args.variants().map(|_| args)
    }
}

/// What a person types. It ends at a valid `play` command, which is sent on.
struct Keyboard {
    line: Cursor<Vec<u8>>,
    play_sender: Sender<PlayArgs>,
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.line.fill_buf()?.is_empty() {
            let mut line = Vec::new();
            if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
                return Ok(0);
            }
            let words = str::from_utf8(&line).ok().and_then(|line| split_words(line.trim()).ok());
            let words = words.filter(|words| words.first().is_some_and(|word| word.eq_ignore_ascii_case("play")));
            match words.map(PlayLine::read) {
                None => self.line = Cursor::new(line),
                Some(Ok(args)) => {
                    let _ = self.play_sender.send(args);
                    return Ok(0);
                }
                Some(Err(error)) => _ = super::explain(&error),
            }
        }
        self.line.read(buffer)
    }
}
