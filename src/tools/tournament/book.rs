//! The openings of a match.

use std::fmt::Write;
use std::path::PathBuf;

use fastrand::Rng;

use super::error::TournamentError;
use crate::chess::pgn::PgnReader;
use crate::chess::{Game, Variant, Variants};
use crate::tools::files::Warnings;
use crate::tools::warn;

pub const LARGEST_BOOK: usize = 1 << 30;
const RANDOM_PLIES: usize = 4;

/// Where games start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    StartPosition,
    RandomMoves,
    File(BookFile),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookFile {
    pub path: PathBuf,
    pub is_shuffled: bool,
    pub plies: usize,
    /// How many openings to pass over before the first game.
    pub skipped: u64,
}

pub struct Book {
    variant: Variant,
    openings: Openings,
    /// A line for each opening in the file: its FEN, a bar, and its moves. Books have millions of
    /// openings, and a `Game` for each would take several times the room.
    text: String,
    line_starts: Vec<u32>,
    seed: u64,
    /// How many of the file's openings were left out because they end the game.
    pub finished_openings: usize,
}

impl Book {
    pub fn load(openings: &Openings, variant: Variant, variants: &Variants) -> Result<Self, TournamentError> {
        let (text, line_starts) = Default::default();
        let mut book = Self { variant, openings: openings.clone(), text, line_starts, seed: 0, finished_openings: 0 };
        if let Openings::File(file) = openings {
            book.read(file, variants).map_err(|cause| TournamentError::in_file(&file.path, cause))?;
        }
        Ok(book)
    }

    fn read(&mut self, file: &BookFile, variants: &Variants) -> Result<(), Box<dyn std::error::Error>> {
        let name = file.path.display().to_string();
        let mut warnings = Warnings::about(&name);
        for record in
            PgnReader::open(&file.path, Some(self.variant))?.with_variants(variants.clone()).main_line_up_to(file.plies)
        {
            let record = record?;
            warnings.show(&record);
            let (line, game) = (record.line, record.into_game());
            if game.start().board() != self.variant.board() {
                let (its, ours) = (game.variant(), self.variant);
                return Err(
                    format!("line {line}: the opening is for {its}, but the match is {ours}; set -variant").into()
                );
            }
            self.add(&game, file.plies);
            if self.text.len() > LARGEST_BOOK {
                return Err(format!("the openings come to more than {} GiB", LARGEST_BOOK >> 30).into());
            }
        }
        match (self.line_starts.len(), self.finished_openings) {
            (0, 0) => Err("the file holds no opening".into()),
            (0, _) => Err("every opening ends the game; cut them short with plies=".into()),
            _ => Ok(()),
        }
    }

    fn add(&mut self, game: &Game, plies: usize) {
        let mut opening = Game::from_position(self.variant, *game.start());
        game.moves().iter().take(plies).for_each(|&played| opening.play_unchecked(played));
        if opening.outcome().is_some() {
            self.finished_openings += 1;
            return;
        }
        self.line_starts.push(self.text.len() as u32);
        self.text.extend([&opening.start().fen(), "|"]);
        for played in opening.moves() {
            let _ = write!(self.text, " {played}");
        }
        self.text.push('\n');
    }

    /// Drops the file's openings that are `unplayable`, and says `why`. The fingerprint stays that of the whole file.
    pub fn leave_out(&mut self, why: &str, unplayable: impl Fn(&Game) -> bool) -> Result<(), TournamentError> {
        let Openings::File(file) = &self.openings else { return Ok(()) };
        let kept: Vec<u32> =
            self.line_starts.iter().copied().filter(|&start| !unplayable(&self.game_at(start))).collect();
        match self.line_starts.len() - kept.len() {
            0 => {}
            _ if kept.is_empty() => {
                return Err(TournamentError::in_file(&file.path, format!("none of its openings can be played: {why}")));
            }
            count => warn(format!("left out {count} of the openings: {why}")),
        }
        self.line_starts = kept;
        Ok(())
    }

    /// The same for books that give the same openings for the same seed.
    pub fn fingerprint(&self) -> u32 {
        let order = match &self.openings {
            Openings::StartPosition => "start".into(),
            Openings::RandomMoves => "random".into(),
            Openings::File(file) => format!("{} {}", file.is_shuffled, file.skipped),
        };
        crc32fast::hash(self.text.as_bytes()) ^ crc32fast::hash(order.as_bytes())
    }

    /// Settles all that is left to chance.
    pub fn arrange(&mut self, seed: u64) {
        self.seed = seed;
        if matches!(&self.openings, Openings::File(file) if file.is_shuffled) {
            // Not `Rng::shuffle`, whose order depends on the width of `usize`.
            let mut rng = Rng::with_seed(seed);
            (1..self.line_starts.len()).for_each(|last| self.line_starts.swap(last, rng.u32(..=last as u32) as usize));
        }
    }

    /// A book that runs out starts again.
    pub fn opening(&self, index: u64) -> Game {
        match &self.openings {
            Openings::StartPosition => Game::new(self.variant),
            Openings::RandomMoves => random_opening(self.variant, self.rng(index)),
            Openings::File(file) => {
                self.game_at(self.line_starts[((index + file.skipped) % self.line_starts.len() as u64) as usize])
            }
        }
    }

    /// What chance decides in the games of one opening.
    pub fn rng(&self, index: u64) -> Rng {
        Rng::with_seed(self.seed.wrapping_add(index))
    }

    /// The number of openings, if they come from a file.
    pub fn size(&self) -> Option<u64> {
        Some(self.line_starts.len() as u64).filter(|&size| size > 0)
    }

    fn game_at(&self, line_start: u32) -> Game {
        self.decode(&self.text[line_start as usize..]).expect("`add` wrote a legal game")
    }

    fn decode(&self, text: &str) -> Option<Game> {
        let (fen, moves) = text.lines().next()?.split_once('|')?;
        let mut game = Game::from_position(self.variant, self.variant.parse_fen(fen).ok()?);
        for word in moves.split_whitespace() {
            game.play_unchecked(game.position().parse_coordinates(word).ok()?);
        }
        Some(game)
    }
}

fn random_opening(variant: Variant, mut rng: Rng) -> Game {
    let is_over = |game: &Game| game.outcome().is_some();
    let mut attempts =
        std::iter::repeat_with(|| Game::random(variant, RANDOM_PLIES, is_over, |count| rng.u32(..count)));
    attempts.find(|game| !is_over(game)).expect("the attempts never end")
}
