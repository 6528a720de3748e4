//! Weakening the main search: it looks less far, and misjudges what it sees.

use crate::engine::player::{Choice, Limits, Line, Player, Report, Request};

/// A skill from 0 to [`FULL`](Self::FULL).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    pub const MAX: u8 = 20;
    /// No weakening at all.
    pub const FULL: Self = Self(Self::MAX);

    pub fn new(number: u8) -> Option<Self> {
        (number <= Self::MAX).then_some(Self(number))
    }

    pub fn handicap(self) -> Option<Handicap> {
        (self != Self::FULL).then(|| Handicap::at(self.0.into()))
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::FULL
    }
}

#[derive(Clone, Copy)]
pub struct Handicap {
    nodes: u64,
    /// How many of the best moves it considers.
    lines: usize,
    /// The most centipawns by which it overrates a move.
    error: i32,
}

impl Handicap {
    /// For any skill from 0 up. Smaller errors make the lower steps and more nodes the upper ones. The
    /// rates were set by matches.
    pub fn at(skill: f64) -> Self {
        Self {
            nodes: (50.0 * 1.34_f64.powf(skill)) as u64,
            lines: (f64::from(Skill::MAX + 1) - skill).ceil().max(1.0) as usize,
            error: (1500.0 * 0.775_f64.powf(skill)) as i32,
        }
    }

    /// The index of the line that looks best once each is overrated by chance.
    fn pick(&self, lines: &[Line], random: &mut fastrand::Rng) -> Option<usize> {
        let seeming_worth =
            lines.iter().take(self.lines).map(|line| line.score.worth() + i64::from(random.i32(0..=self.error)));
        seeming_worth.enumerate().max_by_key(|&(_, worth)| worth).map(|(index, _)| index)
    }
}

/// A player held to a [`Handicap`].
pub struct Weakened<'a> {
    pub handicap: Handicap,
    pub player: &'a mut dyn Player,
    pub random: fastrand::Rng,
}

impl Player for Weakened<'_> {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let handicap = self.handicap;
        let nodes = Some(request.limits.nodes.map_or(handicap.nodes, |asked| asked.min(handicap.nodes)));
        let limits = Limits { nodes, ..request.limits.clone() };
        let wider = Request { limits: &limits, multi_pv: request.multi_pv.max(handicap.lines), ..*request };
        let mut lines: Vec<Line> = Vec::new();
        let honest_choice = self.player.choose(&wider, &mut |news| {
            if let Report::Line(line) = &news {
                lines.truncate(line.rank - 1);
                lines.push(line.clone());
            }
            if !matches!(&news, Report::Line(line) if line.rank > request.multi_pv) {
                report(news);
            }
        });
        let Some(picked) = handicap.pick(&lines, &mut self.random) else { return honest_choice };
        lines[..=picked].rotate_right(1);
        let choice = lines[0].choice();
        for (line, rank) in lines.into_iter().zip(1..=request.multi_pv) {
            report(Report::Line(Line { rank, ..line }));
        }
        Some(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_positions;
    use crate::chess::{Game, Variant};
    use crate::engine::classics::sc3::Sc3;
    use crate::engine::player::testing::{lines_of, to_depth, with_request};

    fn games() -> impl Iterator<Item = Game> {
        let positions = random_positions(Variant::HpMini, 150, 6);
        positions.into_iter().map(|position| Game::from_position(Variant::HpMini, position))
    }

    fn seeded(skill: u8, player: &mut Sc3) -> Weakened<'_> {
        Weakened { handicap: Handicap::at(skill.into()), player, random: fastrand::Rng::with_seed(1) }
    }

    #[test]
    fn the_last_line_starts_with_the_move_played_and_no_extra_line_is_shown() {
        for game in games() {
            let mut lines = Vec::new();
            let choice = with_request(&game, &to_depth(3), |request| {
                seeded(2, &mut Sc3).choose(request, &mut |news| lines.push(news))
            });
            assert!(lines.iter().all(|news| matches!(news, Report::Line(Line { rank: 1, .. }))));
            assert!(matches!(lines.last(), Some(Report::Line(line)) if Some(line.choice()) == choice));
        }
    }

    #[test]
    fn more_skill_makes_fewer_mistakes_and_one_line_none() {
        let mistakes = |skill| {
            let mut player = Sc3;
            let mut weakened = seeded(skill, &mut player);
            let score =
                |player: &mut dyn Player, game: &Game| lines_of(player, game, &to_depth(3)).pop().unwrap().score;
            games().filter(|game| score(&mut weakened, game) != score(&mut Sc3, game)).count()
        };
        let [low, middle, full] = [2, 8, 20].map(mistakes);
        assert!(low > middle && middle > full && full == 0, "{low} {middle} {full}");
    }
}
