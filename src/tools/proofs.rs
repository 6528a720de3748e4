//! Solving and checking positions, with their files, their progress and their lines of JSON.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::files::{Access, Claims, FileKind, Output};
use super::{ProgressDisplay, warn};
use crate::chess::{Board, Game};
use crate::engine::host::Host;
use crate::proof::Certificate;
use crate::proof::solver::{Solver, SolverProgress};
use crate::tablebase::Tablebases;

const SAVE_INTERVAL: Duration = Duration::from_secs(300);
/// More than a file of the most positions that the format allows.
const MAX_FILE_BYTES: u64 = 5 << 30;
const CHECKER_CACHE_MEGABYTES: u32 = 512;

pub struct Solving {
    pub game: Game,
    pub tables: Tablebases,
    pub time: Option<Duration>,
    pub threads: usize,
    pub megabytes: u32,
    pub output: Option<PathBuf>,
}

/// Where the certificate goes, and beside it the unfinished work.
struct Destination {
    certificate: Output,
    /// None if the certificate goes to a pipe or a device.
    checkpoint: Option<(PathBuf, Output)>,
}

impl Destination {
    fn claim(path: &Path) -> Result<Self> {
        let mut claims = Claims::new(None::<&Path>)?;
        let certificate = claims.claim(path, FileKind::Certificate, Access::Replace)?;
        if path.exists() && certificate.file().is_none() {
            return Ok(Self { certificate, checkpoint: None });
        }
        let path = path.with_added_extension("checkpoint");
        let checkpoint = claims.claim(&path, FileKind::SolverCheckpoint, Access::Replace)?;
        Ok(Self { certificate, checkpoint: Some((path, checkpoint)) })
    }
}

impl Solving {
    pub fn run(&self, host: Arc<dyn Host>) -> Result<()> {
        let start = host.now();
        let mut solver = Solver::with_host(&self.game, &self.tables, self.threads, self.megabytes, Arc::clone(&host))?;
        self.tables.take_problems().iter().for_each(warn);
        let mut destination = self.output.as_deref().map(Destination::claim).transpose()?;
        let mut checkpoint = destination.as_mut().and_then(|destination| destination.checkpoint.take());
        if let Some((path, _)) =
            checkpoint.as_ref().filter(|(path, _)| path.metadata().is_ok_and(|file| file.len() > 0))
        {
            solver.resume(&read(path)?).with_context(|| format!("cannot go on from {}", path.display()))?;
        }
        let deadline = self.time.map_or(Duration::MAX, |time| host.now().saturating_add(time));
        let display = ProgressDisplay::new(None);
        let outcome = loop {
            let time = deadline.saturating_sub(host.now()).min(SAVE_INTERVAL);
            let outcome = solver.run(Some(time), |progress| display.advance(0, describe(progress)));
            if let Some((_, file)) = checkpoint.as_mut().filter(|_| !matches!(outcome, Ok(Some(_)))) {
                file.replace(&solver.checkpoint())?;
            }
            if outcome != Ok(None) || host.is_interrupted() || host.now() >= deadline {
                break outcome;
            }
        };
        drop((display, solver));
        self.tables.take_problems().iter().for_each(warn);
        let proof = outcome.inspect_err(|cause| warn(cause)).unwrap_or(None);
        if let Some((proof, destination)) = proof.as_ref().zip(destination.as_mut()) {
            destination.certificate.replace(&proof.to_bytes())?;
        }
        match checkpoint.map(|(path, _)| path).filter(|path| path.exists()) {
            Some(path) if proof.is_some() => fs::remove_file(path)?,
            Some(path) => warn(format_args!("the work is saved in {}; run the same command to go on", path.display())),
            None => {}
        }
        print_summary(&self.game, proof.as_ref(), &self.tables, host.now() - start)
    }
}

fn describe(SolverProgress { won, held, open, .. }: SolverProgress) -> String {
    format!("{won} positions won; {held} in the draw, of which {open} are open")
}

pub fn check(path: &Path, tables: Tablebases, lists_moves: bool) -> Result<()> {
    Claims::new([path])?;
    let (start, tables) = (std::time::Instant::now(), tables.with_cache_size(CHECKER_CACHE_MEGABYTES));
    let checked = Certificate::from_bytes(&read(path)?).and_then(|certificate| certificate.check(&tables));
    tables.take_problems().iter().for_each(warn);
    let proof = checked.map_err(|fault| anyhow!("{} is refused: {fault}", path.display()))?;
    if !lists_moves {
        return print_summary(proof.game(), Some(&proof), &tables, start.elapsed());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    proof.moves().try_for_each(|(position, mv)| writeln!(out, "{}\t{mv}", position.fen()))?;
    Ok(out.flush()?)
}

/// Of a file of another kind it reads only the start, which is enough to refuse it.
fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(8).read_to_end(&mut bytes)?;
        if matches!(FileKind::of(&bytes), FileKind::Certificate | FileKind::SolverCheckpoint) {
            ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than {} GiB", MAX_FILE_BYTES >> 30);
            file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn print_summary(game: &Game, proof: Option<&Certificate>, tables: &Tablebases, time: Duration) -> Result<()> {
    let line = json!({
        "version": 1,
        "variant": game.variant().name(),
        "fen": game.position().fen(),
        "value": proof.map_or_else(|| "unknown".to_owned(), |proof| proof.value().to_string()),
        "move": proof.and_then(|proof| proof.first_move(tables)).map(|mv| mv.to_string()),
        "positions": proof.map(Certificate::size),
        "table_men": tables.max_men(Board::Five),
        "seconds": time.as_millis() as f64 / 1000.0,
    });
    Ok(writeln!(io::stdout(), "{line}")?)
}
