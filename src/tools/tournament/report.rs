//! One report on the games of several PGN files.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::{note, print};
use super::cross_table::CrossTable;
use super::error::TournamentError;
use super::page::Page;
use super::standings::Standings;
use super::stats::Sprt;
use super::summary;
use super::tags::{FIRST_ENGINE_TAG, NUMBER_TAG, RunId, number_in};
use crate::chess::pgn::{Content, GameResult, PgnGame, PgnReader, ReadError, Record};
use crate::chess::{Variant, Variants};
use crate::tools::files::Claims;
use crate::tools::warn;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportFormat {
    #[default]
    Text,
    Csv,
    Html,
}

#[derive(Debug, Default)]
pub struct ReportSettings {
    pub format: ReportFormat,
    /// Those that a game may name without defining them.
    pub variants: Variants,
    pub files: Vec<PathBuf>,
    pub sprt: Option<Sprt>,
    /// The engine from whose side the result is seen.
    pub first: Option<String>,
}

/// Prints the report. Returns whether every game could be read; those that could not are named and left out.
pub fn report(settings: &ReportSettings) -> Result<bool, TournamentError> {
    Claims::new(&settings.files).map_err(TournamentError::Claim)?;
    let mut report = Report { page: (settings.format == ReportFormat::Html).then(Page::default), ..Report::default() };
    settings.first.as_ref().map(|name| report.standings.enter(name));
    settings.files.iter().try_for_each(|path| report.read(path, &settings.variants))?;
    report.warnings().iter().for_each(warn);
    let standings = &report.standings;
    if standings.games() == 0 {
        return Err(TournamentError::Report("there is no finished game to report on"));
    }
    if settings.first.is_some() && standings.participants()[0].games == [0; 3] {
        return Err(TournamentError::Report("no game has the player that -first names"));
    }
    if settings.sprt.is_some() && standings.participants().len() != 2 {
        return Err(TournamentError::Report("-sprt needs the games of exactly two engines"));
    }
    if let Some(page) = report.page {
        io::stdout().write_all(page.html(standings).as_bytes())?;
    } else if settings.format == ReportFormat::Csv {
        io::stdout().write_all(&CrossTable::of(standings).csv()?)?;
    } else {
        settings.sprt.iter().map(Sprt::model_note).for_each(note);
        let ratings = summary::ratings(standings, settings.sprt.as_ref());
        print(summary::score_line(standings).into_iter().chain(ratings).chain(summary::endings(standings)))?;
    }
    Ok(report.unreadable == 0)
}

/// What speaks against the result that closes a game's moves.
fn contradiction(pgn: &PgnGame) -> Option<String> {
    // People play on after a draw that they could have claimed.
    let outcome = pgn.game.outcome().filter(|outcome| !outcome.must_be_claimed());
    match (pgn.tag("Result").and_then(|tag| tag.trim().parse::<GameResult>().ok()), outcome) {
        _ if pgn.result == GameResult::Unknown => None,
        (Some(tagged), _) if tagged != pgn.result => {
            Some(format!("the Result tag says {tagged}, but the moves end in {}", pgn.result))
        }
        (_, Some(outcome)) if pgn.result != outcome.into() => {
            Some(format!("the Result is not the {} that the moves give by {}", outcome.result(), outcome.reason()))
        }
        _ => None,
    }
}

#[derive(Default)]
struct Report {
    standings: Standings,
    page: Option<Page>,
    run_ids: BTreeSet<RunId>,
    /// The run and number of each game so far.
    seen: HashSet<(u64, u64)>,
    /// For the digest of each game from another program, how often it has counted and how often this file has it.
    others: HashMap<u64, (u64, u64)>,
    variants: HashSet<Variant>,
    copies: u64,
    lookalikes: u64,
    unreadable: u64,
}

impl Report {
    fn read(&mut self, path: &Path, variants: &Variants) -> Result<(), TournamentError> {
        self.others.values_mut().for_each(|(_, in_file)| *in_file = 0);
        let records = PgnReader::open(path, None).map_err(|error| TournamentError::in_file(path, error))?;
        for record in records.with_variants(variants.clone()) {
            let left_out = match record {
                Ok(Record { line, content: Content::Game { pgn, is_closed } }) => {
                    if let Some(doubt) = contradiction(&pgn) {
                        warn(format!("{}: line {line}: {doubt}; it counts as {}", path.display(), pgn.result));
                    }
                    self.add(&pgn, is_closed).err().map(|cause| format!("line {line}: {cause}"))
                }
                Ok(_) => return Err(TournamentError::in_file(path, "this is a file of positions, not of games")),
                Err(ReadError::Io(error)) => return Err(TournamentError::in_file(path, error)),
                Err(error) => {
                    self.unreadable += 1;
                    Some(error.to_string())
                }
            };
            left_out.inspect(|why| warn(format!("{}: {why}; it is left out", path.display())));
            self.page.iter().try_for_each(Page::check_size).map_err(TournamentError::Report)?;
        }
        Ok(())
    }

    fn add(&mut self, pgn: &PgnGame, is_closed: bool) -> Result<(), &'static str> {
        let is_copy = match RunId::of(pgn).zip(number_in(pgn, NUMBER_TAG)) {
            Some(_) if !is_closed => return Err("the game is cut short"),
            Some((run_id, number)) => {
                self.run_ids.insert(run_id);
                !self.seen.insert((run_id.run, number))
            }
            None => self.is_copy_of_other(pgn),
        };
        if is_copy {
            self.copies += 1;
            return Ok(());
        }
        // The first game in a shard's file may have either engine as White.
        let plays = |name: &&str| ["White", "Black"].iter().any(|side| pgn.tag(side) == Some(name));
        pgn.tag(FIRST_ENGINE_TAG).filter(plays).map(|name| self.standings.enter(name));
        self.standings.add(pgn)?;
        self.page.iter_mut().for_each(|page| page.add(pgn));
        self.variants.insert(pgn.game.variant());
        Ok(())
    }

    /// Engines can play one game twice, so within a file only the same starting time proves a copy.
    fn is_copy_of_other(&mut self, pgn: &PgnGame) -> bool {
        let facts = (&pgn.tags, pgn.game.moves(), &pgn.comments, pgn.result.to_string());
        let (counted, in_file) =
            self.others.entry(BuildHasherDefault::<DefaultHasher>::new().hash_one(facts)).or_default();
        *in_file = if pgn.tag("GameStartTime").is_some() { 1 } else { *in_file + 1 };
        let is_copy = *in_file <= *counted;
        *counted += u64::from(!is_copy);
        self.lookalikes += u64::from(!is_copy && *counted > 1);
        is_copy
    }

    /// Signs that these are not the files that the user meant.
    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.copies > 0 {
            warnings.push(format!("games that are given twice count once: {}", self.copies));
        }
        if self.lookalikes > 0 {
            warnings.push(format!(
                "games that are just like an earlier one in their file count again: {}",
                self.lookalikes
            ));
        }
        let settings: HashSet<_> = self.run_ids.iter().map(|run_id| run_id.settings).collect();
        if self.variants.len() > 1 || settings.len() > 1 {
            warnings.push("the games are from matches with different settings".into());
        }
        let mut shards: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
        for shard in self.run_ids.iter().map(|run_id| run_id.shard) {
            shards.entry(shard.count).or_default().insert(shard.number);
        }
        for (&count, present) in &shards {
            let missing = (1..=count).filter(|number| !present.contains(number));
            warnings.extend(missing.take(10).map(|number| format!("there is no game of shard {number}/{count}")));
        }
        let shares: BTreeSet<_> =
            self.run_ids.iter().map(|run_id| (run_id.settings, run_id.seed, run_id.shard)).collect();
        if shares.len() < self.run_ids.len() {
            warnings.push("a match or shard was played more than once, and all its runs are counted".into());
        }
        warnings
    }
}
