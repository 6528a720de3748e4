//! The SC3's time control, for any player.

use std::time::Duration;

use crate::engine::player::{Choice, Limits, Line, Player, Report, Request, Score};

const FIRST_LEVEL_TIME: Duration = Duration::from_secs(11);
/// A fast player confirms its move within a millisecond, which would make all levels alike. So a
/// move counts as settled only after one part in so many of the level's time.
const PARTS_BEFORE_SETTLING: u32 = 32;

/// A level from 1 to [`MAX`](Self::MAX). Each allows twice the time of the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const MAX: u8 = 8;

    /// `None` for 0, which stands for no level, and for a number above the highest.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::MAX).contains(&number).then_some(Self(number))
    }

    pub fn move_time(self) -> Duration {
        FIRST_LEVEL_TIME * (1 << (self.0 - 1))
    }
}

/// The SC3's early finish: an iteration picks the move of the one before, with a score at least as good.
pub fn is_settled(previous: &Line, latest: &Line) -> bool {
    latest.depth > previous.depth && latest.pv.first() == previous.pv.first() && latest.score >= previous.score
}

/// Lets `player` choose within the level's time, and stops it once its move is settled.
pub fn play_at_level(
    level: Level,
    player: &mut dyn Player,
    request: &Request,
    report: &mut dyn FnMut(Report),
) -> Option<Choice> {
    let allowance = level.move_time();
    let move_time = Some(request.limits.move_time.map_or(allowance, |asked| asked.min(allowance)));
    let limits = Limits { move_time, ..request.limits.clone() };
    let is_forced = request.root_moves().len() == 1;
    let may_finish = |line: &Line| {
        let is_clear = is_forced || matches!(line.score, Score::Mate(_));
        request.control.clock_time().is_some_and(|spent| is_clear || spent >= allowance / PARTS_BEFORE_SETTLING)
    };
    let mut previous: Option<Line> = None;
    player.choose(&Request { limits: &limits, ..*request }, &mut |news| {
        if let Report::Line(line @ Line { rank: 1, .. }) = &news {
            let confirms = previous.replace(line.clone()).is_some_and(|previous| is_settled(&previous, line));
            if confirms && may_finish(line) {
                request.control.stop();
            }
        }
        report(news);
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Variant};
    use crate::engine::classics::best_line;
    use crate::engine::host::SimulatedHost;
    use crate::engine::player::Control;
    use Score::{Centipawns, Mate};

    /// Reports the iterations that it is given, as the number of a legal move and a score.
    #[derive(Default)]
    struct Scripted {
        iterations: Vec<(usize, Score)>,
        finished: u32,
        move_time: Option<Duration>,
    }

    impl Player for Scripted {
        fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
            self.move_time = request.limits.move_time;
            let moves = request.root_moves();
            for &(index, score) in self.iterations.iter().take_while(|_| !request.control.is_stopped()) {
                self.finished += 1;
                report(Report::Line(best_line(request, self.finished, 0, score, vec![moves[index]])));
            }
            None
        }
    }

    fn run(level: u8, mut player: Scripted, control: &Control, move_time: Option<Duration>) -> Scripted {
        let limits = Limits { move_time, ..Limits::default() };
        let request = Request { game: &Game::new(Variant::HpMini), limits: &limits, control, multi_pv: 1 };
        play_at_level(Level::new(level).unwrap(), &mut player, &request, &mut |_| {});
        player
    }

    #[test]
    fn each_level_doubles_the_time_and_a_shorter_move_time_rules() {
        let time =
            |level, asked| run(level, Scripted::default(), &Control::start(), asked).move_time.unwrap().as_secs();
        assert_eq!([1, 2, 3, 8].map(|level| time(level, None)), [11, 22, 44, 1408]);
        assert_eq!([5, 500].map(|asked| time(3, Some(Duration::from_secs(asked)))), [5, 44]);
        assert_eq!([0, 9].map(Level::new), [None, None]);
    }

    #[test]
    fn the_same_move_with_a_score_as_good_ends_the_search() {
        let iterations =
            [(0, 10), (1, 20), (1, 19), (1, 19), (1, 19)].map(|(index, cp)| (index, Centipawns(cp))).into();
        let slow = Control::new(SimulatedHost::ticking(FIRST_LEVEL_TIME / PARTS_BEFORE_SETTLING), false);
        assert_eq!(run(1, Scripted { iterations, ..Scripted::default() }, &slow, None).finished, 4);
    }

    #[test]
    fn only_a_mate_is_settled_at_once_and_nothing_while_pondering() {
        let finished = |score, pondering| {
            let control = Control::new(SimulatedHost::ticking(Duration::ZERO), pondering);
            run(8, Scripted { iterations: vec![(0, score); 5], ..Scripted::default() }, &control, None).finished
        };
        assert_eq!(finished(Centipawns(0), false), 5);
        assert_eq!(finished(Mate(3), false), 2);
        assert_eq!(finished(Mate(3), true), 5);
    }
}
