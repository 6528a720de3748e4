//! The files of a match, which grow by a game at a time and survive a kill at any moment.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use super::book::Openings;
use super::engine::program_file;
use super::error::TournamentError;
use super::settings::{MatchSettings, OutputFile};
use super::torn::torn_game;
use crate::chess::pgn::{PgnGame, PgnReader, TextLines};
use crate::tools::files::{Access, Claims, FileKind, Output};
use crate::tools::warn;

/// More than any game takes.
const TAIL_LENGTH: u64 = 4 << 20;
/// A game reaches the operating system at once, which is safe from a kill. It is forced out to the
/// disk, against a power cut, this often; once a game would slow a fast match.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// The `-pgnout` and `-epdout` files. Nothing in them changes before [`Self::open`].
pub struct OutputFiles<'a> {
    files: Vec<MatchFile<'a>>,
    claims: Claims,
    unsynced_since: Option<Instant>,
}

struct MatchFile<'a> {
    path: &'a Path,
    kind: FileKind,
    output: Output,
    is_shared: bool,
    /// How many of its bytes are to stay, and how many after those are a torn game.
    kept: u64,
    torn: u64,
    /// What must follow those that stay, before a record can.
    line_ends: &'static str,
}

impl<'a> OutputFiles<'a> {
    /// Refuses the outputs that [`Self::claim`] would, and the engines' logs likewise, before any engine runs.
    pub fn check(settings: &'a MatchSettings) -> Result<(), TournamentError> {
        // To open a named pipe and close it again would send its reader away.
        let is_no_stream = |path: &Path| path.is_file() || !path.exists();
        Self::claim_those(settings, is_no_stream)?;
        let logs = settings.engines.iter().filter_map(|engine| engine.error_log.as_deref());
        for log in logs.filter(|log| is_no_stream(log)) {
            let mut files = Self::claim_those(settings, is_no_stream)?;
            let mut claim = |kind| files.claims.claim(log, kind, Access::AppendShared);
            let claimed = claim(FileKind::OtherText).or_else(|error| claim(FileKind::Remarks).map_err(|_| error));
            claimed.map_err(TournamentError::Claim)?;
        }
        Ok(())
    }

    pub fn claim(settings: &'a MatchSettings) -> Result<Self, TournamentError> {
        Self::claim_those(settings, |_| true)
    }

    fn claim_those(settings: &'a MatchSettings, is_wanted: fn(&Path) -> bool) -> Result<Self, TournamentError> {
        let book = if let Openings::File(book) = &settings.openings { Some(book.path.clone()) } else { None };
        let engines = settings
            .engines
            .iter()
            .flat_map(|engine| [program_file(engine), engine.source.clone(), engine.book.clone()]);
        let mut claims = Claims::new(engines.chain([book]).flatten()).map_err(TournamentError::Claim)?;
        let wanted = [(&settings.output.pgn, FileKind::Pgn), (&settings.output.epd, FileKind::Epd)];
        let files = wanted.into_iter().filter_map(|(file, kind)| {
            file.as_ref()
                .filter(|file| is_wanted(&file.path))
                .map(|file| MatchFile::claim(file, kind, settings, &mut claims))
        });
        Ok(Self { files: files.collect::<Result<_, _>>()?, claims, unsynced_since: None })
    }

    /// The PGN file's name and its games, without a torn one.
    pub fn games(&self) -> Result<(&Path, PgnReader<'static>), TournamentError> {
        let MatchFile { path, kept, .. } = self.files[0];
        let file = File::open(path).map_err(|error| TournamentError::in_file(path, error))?;
        Ok((path, PgnReader::new(TextLines::new(file.take(kept)), None)))
    }

    /// Makes the files ready for games, once nothing can refuse the match.
    pub fn open(&mut self) -> Result<(), TournamentError> {
        self.files.iter_mut().try_for_each(MatchFile::open).map_err(TournamentError::Claim)
    }

    /// Adds to each file in one write.
    pub fn add(&mut self, pgn: &PgnGame) -> Result<(), TournamentError> {
        self.unsynced_since.get_or_insert_with(Instant::now);
        for MatchFile { kind, output, .. } in &mut self.files {
            let text = if *kind == FileKind::Pgn { pgn.to_string() } else { pgn.game.position().fen() + "\n" };
            output.append(text.as_bytes()).map_err(TournamentError::Claim)?;
        }
        Ok(())
    }

    pub fn sync_if_due(&mut self) -> Result<(), TournamentError> {
        if self.unsynced_since.is_some_and(|since| since.elapsed() > SYNC_INTERVAL) { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<(), TournamentError> {
        self.unsynced_since = None;
        self.files.iter().try_for_each(|MatchFile { path, output, .. }| {
            output.file().map_or(Ok(()), File::sync_data).map_err(|error| TournamentError::in_file(path, error))
        })
    }
}

impl<'a> MatchFile<'a> {
    fn claim(
        file: &'a OutputFile,
        kind: FileKind,
        settings: &MatchSettings,
        claims: &mut Claims,
    ) -> Result<Self, TournamentError> {
        let (path, resumes) = (file.path.as_path(), settings.resumes && kind == FileKind::Pgn);
        let replaces = file.replaces && !settings.resumes;
        // A resumed match could play a game that another is playing.
        let is_shared = !resumes && !replaces;
        let output = claims.claim(path, kind, if is_shared { Access::AppendShared } else { Access::Append });
        let output = output.map_err(TournamentError::Claim)?;
        // A name that the file's encoding cannot hold is refused now, and not after the first game.
        for name in settings.engines.iter().map(|engine| &engine.name) {
            output.encode(name).map_err(TournamentError::Claim)?;
        }
        let mut claimed = Self { path, kind, output, is_shared, kept: 0, torn: 0, line_ends: "" };
        if claimed.output.is_alone() && !replaces {
            claimed.examine_end(settings).map_err(|error| TournamentError::in_file(path, error))?;
        } else if resumes {
            return Err(TournamentError::in_file(path, "-resume needs an ordinary file"));
        }
        Ok(claimed)
    }

    fn examine_end(&mut self, settings: &MatchSettings) -> io::Result<()> {
        let (Some(mut file), mut tail) = (self.output.file(), Vec::new()) else { return Ok(()) };
        let tail_start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_LENGTH)))?;
        file.read_to_end(&mut tail)?;
        let is_pgn = self.kind == FileKind::Pgn;
        let end = torn_game(&tail, settings).filter(|_| is_pgn).unwrap_or(tail.len());
        (self.kept, self.torn) = (tail_start + end as u64, (tail.len() - end) as u64);
        let present =
            tail[..end].iter().rev().filter(|&&byte| byte != b'\r').take_while(|&&byte| byte == b'\n').count();
        let needed = if is_pgn { "\n\n" } else { "\n" };
        self.line_ends = needed.get(present..).filter(|_| end > 0).unwrap_or_default();
        Ok(())
    }

    fn open(&mut self) -> io::Result<()> {
        if self.torn > 0 {
            warn(format!(
                "{}: removed the last {} bytes, a game that was torn in writing",
                self.path.display(),
                self.torn
            ));
        }
        if self.torn > 0 || !self.is_shared && self.kept == 0 {
            self.output.truncate(self.kept)?;
        }
        self.output.append(self.line_ends.as_bytes())?;
        if self.is_shared { self.output.share() } else { Ok(()) }
    }
}
