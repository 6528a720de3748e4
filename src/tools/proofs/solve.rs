//! Running the solver: on a whole position, as the top of a split proof, or on one of its jobs.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::check::{check_with_parts, with_large_cache};
use super::folder::{Folder, TOP, checkpoint_of, game_of_split, read};
use super::summary::{Checked, print_summary};
use crate::chess::Game;
use crate::engine::eval::Networks;
use crate::engine::host::Host;
use crate::proof::Certificate;
use crate::proof::solver::{Job, Library, Solver, SolverProgress, Split};
use crate::tablebase::Tablebases;
use crate::tools::files::{Access, Claims, FileKind, Output};
use crate::tools::{ProgressDisplay, printable, warn};

const SAVE_INTERVAL: Duration = Duration::from_secs(300);
/// Every job reads its library first, and this many positions take about half a second.
const MOST_LIBRARY_POSITIONS: usize = 1 << 22;

pub struct Solving {
    pub game: Game,
    pub tables: Tablebases,
    pub networks: Networks,
    pub time: Option<Duration>,
    pub threads: usize,
    pub megabytes: u32,
    pub host: Arc<dyn Host>,
}

/// The claimed file for unfinished work.
struct Work {
    path: PathBuf,
    file: Output,
}

impl Work {
    /// Hands the solver what the file already holds.
    fn resume(path: PathBuf, claims: &mut Claims, solver: &mut Solver) -> Result<Self> {
        let file = claims.claim(&path, FileKind::SolverCheckpoint, Access::Replace)?;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            solver.resume(&read(&path)?).with_context(|| format!("cannot go on from {}", path.display()))?;
        }
        Ok(Self { path, file })
    }

    fn remove(self) -> io::Result<()> {
        drop(self.file);
        if self.path.exists() { fs::remove_file(self.path) } else { Ok(()) }
    }
}

impl Solving {
    pub fn run(&self, output: Option<&Path>) -> Result<()> {
        let (start, mut solver) = (self.host.now(), self.solver(Library::default())?);
        let mut claims = Claims::new(None::<&Path>)?;
        let mut certificate =
            output.map(|path| claims.claim(path, FileKind::Certificate, Access::Replace)).transpose()?;
        // A pipe or a device has no place beside it.
        let is_file =
            |path: &&Path| !path.exists() || certificate.as_ref().is_some_and(|output| output.file().is_some());
        let mut work = output
            .filter(is_file)
            .map(|path| Work::resume(checkpoint_of(path), &mut claims, &mut solver))
            .transpose()?;
        let proof = self.prove(solver, work.as_mut())?;
        if let Some((proof, file)) = proof.as_ref().zip(certificate.as_mut()) {
            file.replace(&proof.to_bytes())?;
        }
        match work.filter(|work| work.path.exists()) {
            Some(work) if proof.is_some() => work.remove()?,
            Some(work) => {
                warn(format_args!("the work is saved in {}; run the same command to go on", work.path.display()))
            }
            None => {}
        }
        self.print(proof, start)
    }

    /// Proves or refutes a job's claim, and leaves the certificate or the unfinished work in the folder.
    pub fn run_job(&self, folder: &Path, job: Job) -> Result<()> {
        let (start, mut solver) = (self.host.now(), self.solver_in(folder)?);
        let stem = format!("job-{}", job.to_string().replace([' ', '/'], "_"));
        // Some file systems ignore letter case, which a FEN needs.
        let stem = format!("{stem}-{:08x}", crc32fast::hash(stem.as_bytes()));
        let mut claims = Claims::new(None::<&Path>)?;
        let mut work = Work::resume(checkpoint_of(&folder.join(&stem)), &mut claims, &mut solver)?;
        solver.take_job(job);
        let proof = self.prove(solver, Some(&mut work))?;
        if let Some(bytes) = proof.as_ref().map(Certificate::to_bytes) {
            // Others rest on this very file, so another proof of the same job must have another name.
            let name = format!("part-{:08x}{:08x}.proof", crc32fast::hash(stem.as_bytes()), crc32fast::hash(&bytes));
            claims.claim(&folder.join(name), FileKind::Certificate, Access::Replace)?.replace(&bytes)?;
            work.remove()?;
        }
        self.print(proof, start)
    }

    /// Prints the jobs that the proof waits for. If there are none, it checks the whole and writes the top.
    pub fn run_top(&self, folder: &Path, size: usize) -> Result<()> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let (top, tables) = (folder.join(TOP), with_large_cache(&self.tables));
        let check =
            |proof| check_with_parts(proof, folder, &tables).map_err(|fault| anyhow!("the proof is refused: {fault}"));
        let mut claims = Claims::new(None::<&Path>)?;
        let mut output = claims.claim(&top, FileKind::Certificate, Access::Replace)?;
        if top.exists() {
            let other = game_of_split(folder)?;
            let is_same = other.variant().board() == self.game.variant().board()
                && other.position().key() == self.game.position().key();
            ensure!(is_same, "{} has the proof of {} at {}", folder.display(), other.position().fen(), other.variant());
            match Certificate::read(&read(&top)?).map_err(anyhow::Error::from).and_then(check) {
                Ok(checked) => return announce(&checked, &top),
                Err(fault) => warn(format_args!("{fault}; what it lacks will be proved again")),
            }
        }
        let mut solver = self.solver_in(folder)?;
        let mut work = Work::resume(checkpoint_of(&top), &mut claims, &mut solver)?;
        let unfinished = Folder(folder).unfinished()?;
        unfinished.iter().for_each(|(_, job)| solver.heed(job));
        let split = solver.split(size);
        // It stays when the proof is done, so that a part that is lost later costs only its own job.
        work.file.replace(&solver.checkpoint())?;
        self.tables.take_problems().iter().for_each(warn);
        match split? {
            Split::Proved(proof) => {
                let checked = check(*proof)?;
                output.replace(&checked.top.to_bytes())?;
                unfinished.iter().try_for_each(|(path, _)| fs::remove_file(path))?;
                announce(&checked, &top)
            }
            Split::Waiting(jobs) => {
                let mut out = BufWriter::new(io::stdout().lock());
                jobs.iter().try_for_each(|job| writeln!(out, "{job}"))?;
                Ok(out.flush()?)
            }
            Split::Interrupted => Ok(()),
        }
    }

    fn solver(&self, library: Library) -> Result<Solver> {
        let megabytes = self.megabytes
            - ((library.len() * Library::BYTES_PER_POSITION) >> 20).min(self.megabytes as usize / 4) as u32;
        let mut solver =
            Solver::with_library(&self.game, &self.tables, library, self.threads, megabytes, Arc::clone(&self.host))?;
        solver.set_networks(&self.networks);
        self.tables.take_problems().iter().for_each(warn);
        Ok(solver)
    }

    /// A solver that may rest on the certificates of a folder, which get a quarter of the memory at most.
    fn solver_in(&self, folder: &Path) -> Result<Solver> {
        let most = ((self.megabytes as usize) << 18) / Library::BYTES_PER_POSITION;
        self.solver(Folder(folder).library(self.game.position(), most.min(MOST_LIBRARY_POSITIONS))?)
    }

    /// Runs until there is a proof or the time is up, and saves unfinished work now and then.
    fn prove(&self, mut solver: Solver, mut work: Option<&mut Work>) -> Result<Option<Certificate>> {
        let host = &self.host;
        let deadline = self.time.map_or(Duration::MAX, |time| host.now().saturating_add(time));
        let display = ProgressDisplay::new(None);
        let outcome = loop {
            let time = deadline.saturating_sub(host.now()).min(SAVE_INTERVAL);
            let outcome = solver.run(Some(time), |progress| display.advance(0, describe(progress)));
            if let Some(work) = work.as_mut().filter(|_| !matches!(outcome, Ok(Some(_)))) {
                work.file.replace(&solver.checkpoint())?;
            }
            if outcome != Ok(None) || host.is_interrupted() || host.now() >= deadline {
                break outcome;
            }
        };
        drop(display);
        if let Some(ending) = solver.stuck_ending().filter(|_| !matches!(outcome, Ok(Some(_)))) {
            let variant = self.game.variant();
            warn(format_args!(
                "much of the open work is in {ending}; `pentachess tables generate --variant {variant} {ending}` would settle it"
            ));
        }
        drop(solver);
        self.tables.take_problems().iter().for_each(warn);
        Ok(outcome.inspect_err(|cause| warn(cause)).unwrap_or(None))
    }

    fn print(&self, proof: Option<Certificate>, start: Duration) -> Result<()> {
        let proof = proof.map(|proof| Checked::alone(proof, &self.tables));
        Ok(print_summary(&self.game, proof.as_ref(), &self.tables, self.host.now() - start)?)
    }
}

fn describe(SolverProgress { won, held, open, .. }: SolverProgress) -> String {
    format!("{won} positions won; {held} in the draw, of which {open} are open")
}

/// Standard output is for jobs alone, so that a loop ends when it is empty.
fn announce(Checked { top, positions, .. }: &Checked, path: &Path) -> Result<()> {
    let text =
        format!("{} proves a {} with {positions} positions, and has passed its check", path.display(), top.claim);
    Ok(writeln!(io::stderr(), "{}", printable(text))?)
}
