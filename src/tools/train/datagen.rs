//! Self-play on many threads into one file, which a later run can carry on.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::game_file::{GameReader, Header, StoredGame};
use super::self_play::SelfPlayer;
use crate::chess::Variant;
use crate::engine::eval::{Network, Networks};
use crate::engine::host::Pool;
use crate::tools::files::{Access, Claims, FileKind, Output};
use crate::tools::warn;

/// In a pipe, progress is this many plain lines in all.
const PROGRESS_LINES: u64 = 20;

pub struct Datagen {
    pub output: PathBuf,
    /// In all shards together.
    pub games: u64,
    pub seed: u64,
    pub nodes: u32,
    /// Counted from 0.
    pub shard: u32,
    pub shards: u32,
    pub threads: usize,
    pub variant: Variant,
    pub networks: Networks,
    /// No game starts after this.
    pub deadline: Option<Instant>,
}

/// What a file holds.
#[derive(Default)]
struct FileTally {
    /// The losses, draws and wins of the side that starts.
    results: [u64; 3],
    positions: u64,
}

impl FileTally {
    fn add(&mut self, game: &StoredGame) {
        self.results[usize::from(game.result)] += 1;
        self.positions += game.plies.iter().filter(|ply| ply.score.is_some()).count() as u64;
    }

    fn games(&self) -> u64 {
        self.results.iter().sum()
    }
}

impl Datagen {
    /// Plays the games that the file lacks, and prints what it then holds.
    pub fn run(&self, mut claims: Claims, out: &mut impl Write) -> Result<()> {
        let (name, pool) = (self.output.display(), Pool::start(self.threads)?);
        let mut output = claims.claim(&self.output, FileKind::SelfPlay, Access::Append)?;
        let (played, mut tally) = self.prepare(&mut output).with_context(|| format!("cannot add games to {name}"))?;
        let own_numbers = (u64::from(self.shard)..self.games).step_by(self.shards as usize);
        let total = self.games.saturating_sub(self.shard.into()).div_ceil(self.shards.into());
        let numbers = own_numbers.filter(|number| !played.contains(number));
        let numbers = numbers.take_while(|_| self.deadline.is_none_or(|deadline| Instant::now() < deadline));
        let template = if self.deadline.is_some() {
            "{human_pos} games"
        } else {
            "{bar:30} {human_pos}/{human_len} games, {eta} left"
        };
        let style = ProgressStyle::with_template(template)?;
        let bar = ProgressBar::new(total).with_style(style).with_position(tally.games());
        bar.reset_eta();

        let mut players: Vec<_> =
            (0..self.threads).map(|_| SelfPlayer::new(self.variant, self.networks.clone(), self.nodes)).collect();
        let play = |player: &mut SelfPlayer, number| player.play(self.seed, number);
        pool.stream(&mut players, numbers, play, |game| -> Result<()> {
            output.append(&game.to_bytes(self.variant.board()))?;
            tally.add(&game);
            bar.inc(1);
            if !io::stderr().is_terminal() && tally.games().is_multiple_of(total.div_ceil(PROGRESS_LINES)) {
                let _ = writeln!(io::stderr(), "{}/{total} games, {} positions", tally.games(), tally.positions);
            }
            Ok(())
        })?;
        output.file().map_or(Ok(()), |file| file.sync_all()).with_context(|| format!("cannot write {name}"))?;
        bar.finish_and_clear();
        let ([lost, drawn, won], games, positions) = (tally.results, tally.games(), tally.positions);
        let first = self.variant.start_position().side_to_move();
        Ok(writeln!(
            out,
            "{name}: {games} games ({first} won {won}, drew {drawn}, lost {lost}), {positions} positions"
        )?)
    }

    /// Makes the file ready to append to, and gives the numbers and the tally of its games.
    fn prepare(&self, output: &mut Output) -> Result<(HashSet<u64>, FileTally)> {
        let Self { variant, seed, nodes, shard, shards, .. } = *self;
        let network = self.networks.for_board(variant.board()).map_or(0, Network::checksum);
        let header = Header { variant, seed, nodes, shard, shards, network };
        let mut file = output.file().context("it is not an ordinary file")?.try_clone()?;
        if file.metadata()?.len() == 0 {
            output.append(&header.to_bytes())?;
        }
        let length = file.metadata()?.len();
        file.rewind()?;
        let mut reader = GameReader::new(file)?;
        let found = reader.header;
        ensure!(
            found == header,
            "its games were made with --variant {} --seed {} --nodes {} --shard {}/{} and {} evaluation; use those or another file",
            if found.variant != variant && found.variant.name() == variant.name() {
                format!("{variant} (with other rules)")
            } else {
                found.variant.to_string()
            },
            found.seed,
            found.nodes,
            u64::from(found.shard) + 1,
            found.shards,
            if found.network == network { "this" } else { "another" },
        );
        let (mut played, mut tally) = (HashSet::new(), FileTally::default());
        while let Some(game) = reader.next_game()? {
            played.insert(game.number);
            tally.add(&game);
        }
        if reader.whole_bytes < length {
            output.truncate(reader.whole_bytes)?;
            warn(format_args!("{}: the last game was cut short, and is removed", self.output.display()));
        }
        Ok((played, tally))
    }
}
