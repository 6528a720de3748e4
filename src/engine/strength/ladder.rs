//! A ladder of known strength, from the random mover to the full engine, on the Elo scale.

use super::skill::{Handicap, Skill, Weakened};
use crate::chess::{Board, Variant};
use crate::engine::player::{Choice, Limits, Player, Report, Request};
use crate::engine::search::Searcher;
use crate::tablebase::Tablebases;

/// Each rung's rating, as `contrib/ladder.rs` measures it, and its skill. Between rungs the skill is
/// interpolated. Below 0 it stands for skill 0 with a growing share of random moves.
const RUNGS: [(u32, f64); 16] = [
    (0, RANDOM_SKILL),
    (125, -4.5),
    (245, -3.0),
    (370, -1.5),
    (510, 0.0),
    (660, 2.0),
    (820, 4.0),
    (980, 6.0),
    (1160, 8.0),
    (1345, 10.0),
    (1505, 12.0),
    (1640, 14.0),
    (1745, 16.0),
    (1845, 18.0),
    (1925, 20.0),
    (2000, 26.0),
];
/// The same rungs as measured on `nthu`, where fewer games are drawn and so the steps are longer.
const NTHU_RATINGS: [u32; RUNGS.len()] =
    [0, 265, 445, 645, 960, 1135, 1320, 1530, 1720, 1960, 2230, 2485, 2670, 2830, 2955, 3060];
const RANDOM_SKILL: f64 = -6.0;

pub const MAX_ELO: u32 = RUNGS[RUNGS.len() - 1].0;

/// Each rung's rating, on a variant where that has been measured.
fn measured_ratings(variant: Variant) -> Option<[u32; RUNGS.len()]> {
    match variant.name() {
        "gardner" | "hpmini" => Some(RUNGS.map(|(rating, _)| rating)),
        "nthu" if variant.is_built_in() => Some(NTHU_RATINGS),
        _ => None,
    }
}

fn ratings(variant: Variant) -> [u32; RUNGS.len()] {
    measured_ratings(variant).unwrap_or(RUNGS.map(|(rating, _)| rating))
}

pub fn is_measured(variant: Variant) -> bool {
    measured_ratings(variant).is_some()
}

/// The rating of the top rung, which is at least [`MAX_ELO`].
pub fn top_elo(variant: Variant) -> u32 {
    ratings(variant)[RUNGS.len() - 1]
}

fn skill_at(variant: Variant, elo: u32) -> f64 {
    let (ratings, elo) = (ratings(variant), elo.min(top_elo(variant)));
    let above = ratings.partition_point(|&rating| rating < elo).max(1);
    let [(low, low_skill), (high, high_skill)] = [above - 1, above].map(|rung| (ratings[rung], RUNGS[rung].1));
    low_skill + (high_skill - low_skill) * f64::from(elo - low) / f64::from(high - low)
}

/// Has a search of its own, on one thread and with no memory of earlier moves, so that no option and
/// no machine changes what a rating means.
#[derive(Default)]
pub struct Ladder(Option<Searcher>);

impl Ladder {
    pub fn rung(&mut self, variant: Variant, elo: u32, random: fastrand::Rng) -> impl Player {
        let searcher = self.0.get_or_insert_with(|| Searcher::with_hash_size(Board::Five, 1));
        let skill = skill_at(variant, elo);
        searcher.new_game();
        searcher.set_tables((skill >= f64::from(Skill::MAX)).then(Tablebases::built_in));
        let weakened = Weakened { handicap: Handicap::at(skill.max(0.0)), player: searcher, random };
        Rung { weakened, random_share: skill / RANDOM_SKILL }
    }
}

struct Rung<'a> {
    weakened: Weakened<'a>,
    random_share: f64,
}

impl Player for Rung<'_> {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let random = &mut self.weakened.random;
        if random.f64() >= self.random_share {
            return self.weakened.choose(request, report);
        }
        let moves = request.root_moves();
        let search_moves = vec![moves[random.u32(..moves.len() as u32) as usize]];
        let limits = Limits { search_moves, ..Limits::default().depth(1) };
        self.weakened.player.choose(&Request { limits: &limits, ..*request }, report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_of_the_scale_is_more_skilled_than_the_one_below() {
        for variant in [Variant::Gardner, "nthu".parse().unwrap()] {
            assert!(top_elo(variant) >= MAX_ELO);
            assert!((1..=top_elo(variant)).all(|elo| skill_at(variant, elo) > skill_at(variant, elo - 1)));
            assert_eq!([0, u32::MAX].map(|elo| skill_at(variant, elo)), [RANDOM_SKILL, 26.0]);
        }
    }
}
