//! Weakening the main search: it looks less far, and misjudges what it sees.

use super::worth;
use crate::player::{Choice, Limits, Line, Player, Report, Request};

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

    fn handicap(self) -> Handicap {
        let skill = f64::from(self.0);
        Handicap {
            depth: 1 + u32::from(self.0),
            nodes: (500.0 * 1.3_f64.powf(skill)) as u64,
            lines: usize::from(Self::MAX + 1 - self.0),
            error: (1500.0 * 0.78_f64.powf(skill)) as i32,
        }
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::FULL
    }
}

struct Handicap {
    depth: u32,
    nodes: u64,
    /// How many of the best moves it considers.
    lines: usize,
    /// The most centipawns by which it overrates a move.
    error: i32,
}

impl Handicap {
    fn tighten(&self, limits: &Limits) -> Limits {
        Limits {
            depth: Some(limits.depth.map_or(self.depth, |asked| asked.min(self.depth))),
            nodes: Some(limits.nodes.map_or(self.nodes, |asked| asked.min(self.nodes))),
            ..limits.clone()
        }
    }

    /// The index of the line that looks best once each is overrated by chance.
    fn pick(&self, lines: &[Line], random: &mut fastrand::Rng) -> Option<usize> {
        let seeming_worth = lines.iter().take(self.lines).map(|line| worth(line.score) + random.i32(0..=self.error));
        seeming_worth.enumerate().max_by_key(|&(_, worth)| worth).map(|(index, _)| index)
    }
}

/// A player held to a [`Skill`].
pub struct Weakened<'a> {
    skill: Skill,
    player: &'a mut dyn Player,
    random: fastrand::Rng,
}

impl<'a> Weakened<'a> {
    pub fn new(skill: Skill, player: &'a mut dyn Player) -> Self {
        Self { skill, player, random: fastrand::Rng::new() }
    }
}

impl Player for Weakened<'_> {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        if self.skill == Skill::FULL {
            return self.player.choose(request, report);
        }
        let handicap = self.skill.handicap();
        let limits = handicap.tighten(request.limits);
        let wider = Request { limits: &limits, multi_pv: request.multi_pv.max(handicap.lines), ..*request };
        let mut iterations = Iterations::default();
        let honest_choice = self.player.choose(&wider, &mut |news| {
            if let Report::Line(line) = &news {
                iterations.record(line);
            }
            if !matches!(&news, Report::Line(line) if line.rank > request.multi_pv) {
                report(news);
            }
        });
        let progress = iterations.latest.last().map(|line| line.progress).unwrap_or_default();
        let mut lines = iterations.last_whole();
        let Some(picked) = handicap.pick(&lines, &mut self.random) else { return honest_choice };
        lines[..=picked].rotate_right(1);
        let choice = lines[0].choice();
        for (line, rank) in lines.into_iter().zip(1..=request.multi_pv) {
            report(Report::Line(Line { rank, progress, ..line }));
        }
        choice
    }

    fn new_game(&mut self) {
        self.player.new_game();
    }
}

/// The lines of the last two iterations, of which the latest may have been cut short.
#[derive(Default)]
struct Iterations {
    earlier: Vec<Line>,
    latest: Vec<Line>,
}

impl Iterations {
    fn record(&mut self, line: &Line) {
        if line.rank == 1 {
            self.earlier = std::mem::take(self).last_whole();
        }
        self.latest.push(line.clone());
    }

    fn last_whole(self) -> Vec<Line> {
        if self.latest.len() >= self.earlier.len() { self.latest } else { self.earlier }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_positions;
    use crate::chess::{Game, Variant};
    use crate::classics::sc3::Sc3;
    use crate::classics::testing::{lines_of, to_depth, with_request};

    fn games() -> impl Iterator<Item = Game> {
        let positions = random_positions(Variant::HpMini, 150, 6);
        positions.into_iter().map(|position| Game::from_position(Variant::HpMini, position))
    }

    fn seeded(skill: u8, player: &mut Sc3) -> Weakened<'_> {
        Weakened { skill: Skill(skill), player, random: fastrand::Rng::with_seed(1) }
    }

    #[test]
    fn the_last_line_starts_with_the_move_played_and_no_extra_line_is_shown() {
        for game in games() {
            let mut lines = Vec::new();
            let choice = with_request(&game, &to_depth(3), |request| {
                seeded(2, &mut Sc3).choose(request, &mut |news| lines.push(news))
            });
            assert!(lines.iter().all(|news| matches!(news, Report::Line(Line { rank: 1, .. }))));
            assert!(matches!(lines.last(), Some(Report::Line(line)) if line.choice() == choice));
        }
    }

    #[test]
    fn more_skill_makes_fewer_mistakes_and_full_skill_none() {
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
