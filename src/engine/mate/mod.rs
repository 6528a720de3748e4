//! The mate prover: an exhaustive search that finds the shortest mate, or shows that there is none.
//!
//! The side to move at the root is the *attacker*, the other the *defender*. Distances are counted
//! in the attacker's moves.

mod findings;
mod last_move;
mod ordering;
mod root;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;

use crate::chess::with_rules;
use crate::engine::player::{Bound, Choice, Line, Player, Report, Request, Score, king_capture};
use findings::MateTt;
pub use last_move::mate_in_one;
use root::Root;

/// Answers `go mate N`.
#[derive(Default)]
pub struct MateProver {
    /// Allocated by the first proof, as most games ask for none.
    tt: Option<MateTt>,
}

impl MateProver {
    pub fn new() -> Self {
        Self::default()
    }

    /// The shortest mates, at most `request.multi_pv`, or `None` if a limit came before all were looked for.
    pub fn all_mates(&mut self, request: &Request) -> Option<Vec<Line>> {
        let tt = self.tt.get_or_insert_with(MateTt::new);
        let (mut lines, mut is_complete) = (Vec::new(), true);
        let mut keep = |news| {
            if let Report::Line(line @ Line { score: Score::Mate(1..), bound: Bound::Exact, .. }) = news {
                line.join(&mut lines);
            }
        };
        king_capture::choose(request, &mut keep, |request, report| {
            let mates = with_rules!(compact request.game.position().board(), R => Root::<R>::new(request, tt, report).all_mates());
            is_complete = mates.is_some();
            mates?.first().map(Line::choice)
        });
        is_complete.then_some(lines)
    }
}

impl Player for MateProver {
    /// Finds and reports the shortest mate within `request.limits.mate` moves. Where it finds none, a
    /// note says whether there is none or a limit came first. No limit hides a mate in one.
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let tt = self.tt.get_or_insert_with(MateTt::new);
        king_capture::choose(
            request,
            report,
            |request, report| with_rules!(compact request.game.position().board(), R => Root::<R>::new(request, tt, report).prove()),
        )
    }
}
