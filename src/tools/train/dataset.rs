//! What there is to learn from files of games. The games are held as their moves and scores, and are replayed into
//! samples a part at a time.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::calibration::Calibration;
use super::game_file::{GameReader, NO_SCORE, StoredGame, scores_and_results};
use super::sample::{MAX_MEN, TrainingSample};
use super::targets::Blend;
use crate::chess::{Move, Position, Variant};
use crate::engine::eval::ply_limit;
use crate::engine::host::Pool;

/// Whole games are held out, as the positions of one game are too alike to test each other.
const HELD_OUT_ONE_IN: usize = 50;
/// So many games have their positions shuffled together, which leaves few of one game in a batch.
const GAMES_IN_PART: usize = 1 << 15;

pub struct Dataset {
    /// That of the first file. The others have its board and rules.
    pub variant: Variant,
    pub training: Vec<Lesson>,
    pub held_out: Vec<Lesson>,
    pub calibration: Calibration,
    /// Changes when the games do.
    pub fingerprint: u32,
    blend: Blend,
}

/// A game whose moves are known to be legal.
pub struct Lesson {
    variant: Variant,
    result: u8,
    samples: u16,
    /// Each move with its score, or [`NO_SCORE`].
    plies: Box<[(Move, i16)]>,
}

impl Lesson {
    fn of(variant: Variant, game: &StoredGame) -> Result<Self> {
        let (mut position, mut plies, mut samples) = (variant.start_position(), Vec::new(), 0);
        for ply in &game.plies {
            let mv = ply.played.resolve(&position).ok();
            let mv = mv.with_context(|| format!("game {} has an illegal move", game.number))?;
            samples += u16::from(ply.score.is_some() && is_instructive(&position, mv));
            plies.push((mv, ply.score.unwrap_or(NO_SCORE)));
            position = position.after(mv);
        }
        Ok(Self { variant, result: game.result, samples, plies: plies.as_slice().into() })
    }

    fn scores(&self) -> impl Iterator<Item = Option<i16>> {
        self.plies.iter().map(|&(_, score)| (score != NO_SCORE).then_some(score))
    }

    /// Visits each position that is to be learnt, with the plies before it.
    fn replay(&self, mut visit: impl FnMut(&Position, usize)) {
        let mut position = self.variant.start_position();
        for (ply, &(mv, score)) in self.plies.iter().enumerate() {
            if score != NO_SCORE && is_instructive(&position, mv) {
                visit(&position, ply);
            }
            position = position.after(mv);
        }
    }
}

/// Whether the score of a position with this best move is the network's to learn.
pub fn is_instructive(position: &Position, best: Move) -> bool {
    // The search settles checks and captures before it asks the network.
    let is_quiet = !position.in_check() && position.captured(best).is_none() && best.promotion().is_none();
    // Near a limit of plies, the count of material has a part in the score.
    let is_far_from_limit = position.plies_before_limit().is_none_or(|plies| plies >= ply_limit::HORIZON / 2);
    is_quiet && is_far_from_limit && position.occupied().len() as usize <= MAX_MEN
}

pub fn sample_count(lessons: &[Lesson]) -> usize {
    lessons.iter().map(|lesson| usize::from(lesson.samples)).sum()
}

impl Dataset {
    pub fn load(paths: &[PathBuf], blend: Blend) -> Result<Self> {
        let (mut variant, mut training, mut held_out) = (None, Vec::new(), Vec::new());
        let mut fingerprint = crc32fast::Hasher::new();
        for path in paths {
            let lessons = read(path, &mut variant).with_context(|| format!("cannot learn from {}", path.display()))?;
            for (index, (_, lesson)) in lessons.into_iter().enumerate() {
                lesson.replay(|_, ply| fingerprint.update(&lesson.plies[ply].1.to_le_bytes()));
                if index % HELD_OUT_ONE_IN == 1 { &mut held_out } else { &mut training }.push(lesson);
            }
        }
        let variant = variant.context("there are no games to learn from")?;
        let scores =
            training.iter().chain(&held_out).flat_map(|lesson| scores_and_results(lesson.scores(), lesson.result));
        let calibration = Calibration::fit(variant.board(), scores);
        Ok(Self { variant, training, held_out, calibration, fingerprint: fingerprint.finalize(), blend })
    }

    /// Every sample of `lessons` once, in an order that depends only on the seed.
    pub fn shuffled(&self, pool: &Pool, lessons: &[Lesson], seed: u64) -> impl Iterator<Item = TrainingSample> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut order = Vec::from_iter(lessons);
        random.shuffle(&mut order);
        (0..order.len()).step_by(GAMES_IN_PART).flat_map(move |start| {
            let part = &order[start..order.len().min(start + GAMES_IN_PART)];
            let shares = part.chunks(part.len().div_ceil(pool.threads()));
            let mut samples = pool.map(shares, |share| self.samples(share)).concat();
            random.shuffle(&mut samples);
            samples
        })
    }

    fn samples(&self, lessons: &[&Lesson]) -> Vec<TrainingSample> {
        let mut samples = Vec::new();
        for lesson in lessons {
            let scores = Vec::from_iter(lesson.scores());
            let targets = self.blend.targets(&scores, lesson.result, self.calibration.unit as f32);
            lesson.replay(|position, ply| samples.push(TrainingSample::new(position, targets[ply])));
        }
        samples
    }
}

/// A file's games by number, so that the order in which they were stored does not change what is learnt.
fn read(path: &Path, first_variant: &mut Option<Variant>) -> Result<Vec<(u64, Lesson)>> {
    let mut reader = GameReader::open(path)?;
    let (found, wanted) = (reader.header.variant, *first_variant.get_or_insert(reader.header.variant));
    let [board, wanted_board] = [found, wanted].map(Variant::board);
    ensure!(
        board == wanted_board,
        "its games are on {board} by the rules of {found}, and those of the files before it on {wanted_board} by those of {wanted}"
    );
    let mut lessons = Vec::new();
    while let Some(game) = reader.next_game()? {
        lessons.push((game.number, Lesson::of(found, &game)?));
    }
    lessons.sort_by_key(|&(number, _)| number);
    Ok(lessons)
}
