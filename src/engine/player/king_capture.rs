//! Games that are won by taking the king. With best play they are chess in which a side with no safe move loses, so a
//! search sees only the safe moves. This judges the others, and plays a search's mates out to the capture.

use std::cmp::Reverse;

use super::{Choice, Limits, Line, Progress, Report, Request, Score};
use crate::chess::{Game, Move, Position};

/// Answers a request with the help of `search`, which gets only safe moves. Under other rules, `search` does it all.
pub fn choose(
    request: &Request,
    report: &mut dyn FnMut(Report),
    search: impl FnOnce(&Request, &mut dyn FnMut(Report)) -> Option<Choice>,
) -> Option<Choice> {
    let game = request.game;
    if !game.position().board().has_king_capture() {
        return search(request, report);
    }
    let (mut safe, mut settled) = (Vec::new(), Vec::new());
    for mv in request.root_moves() {
        match settled_line(game, mv) {
            Some(line) => settled.push(line),
            None => safe.push(mv),
        }
    }
    // No search can displace these, so they take the first ranks from its first line on.
    let wins: Vec<&Line> = settled.iter().filter(|line| line.score == Score::Mate(1)).collect();
    let (mut lines, mut choice) = (Vec::new(), None);
    if !safe.is_empty() && (wins.is_empty() || request.multi_pv > wins.len() && request.limits.mate.is_none()) {
        let limits = Limits { search_moves: safe, ..request.limits.clone() };
        let rest = Request { limits: &limits, multi_pv: request.multi_pv - wins.len(), ..*request };
        let found = search(&rest, &mut |news| match news {
            Report::Line(line) => {
                let line = played_out(line, game.position());
                line.clone().join(&mut lines);
                let Line { depth, progress, .. } = line;
                for (rank, &win) in (1..).zip(&wins).filter(|_| line.rank == 1) {
                    report(Report::Line(Line { rank, depth, progress, ..win.clone() }));
                }
                report(Report::Line(Line { rank: line.rank + wins.len(), ..line }));
            }
            other => report(other),
        })?;
        choice = Some(Choice { score: to_capture(found.score), ..found });
    }
    let searched = lines.clone();
    let (depth, progress) = lines.first().map_or((1, Progress::default()), |line| (line.depth, line.progress));
    lines.extend(settled.into_iter().map(|line| Line { depth, progress, ..line }));
    // The sort is stable, so a search's move keeps its place among equals.
    lines.sort_by_key(|line| Reverse(line.score));
    lines.truncate(if request.limits.mate.is_some() && choice.is_some() { searched.len() } else { request.multi_pv });
    if lines == searched {
        return choice;
    }
    (1..).zip(&lines).for_each(|(rank, line)| report(Report::Line(Line { rank, ..line.clone() })));
    lines.first().map(Line::choice)
}

/// The line of a move that a search cannot judge: one that takes a king, or leaves its own to be taken.
fn settled_line(game: &Game, mv: Move) -> Option<Line> {
    let mut next = game.continuation();
    next.play_unchecked(mv);
    let position = next.position();
    if !position.can_capture_king() && position.king_square(position.side_to_move()).is_some() {
        return None;
    }
    let (score, reply) = match next.outcome() {
        Some(outcome) => (Score::of(outcome, position), None),
        None => (Score::Mate(1), position.capture_of_king()),
    };
    Some(Line::new(1, score.before_move(), [mv].into_iter().chain(reply).collect(), Progress::default()))
}

/// A search's line, with the two plies that follow its mate.
fn played_out(mut line: Line, root: &Position) -> Line {
    if let Score::Mate(_) = line.score {
        let end = line.pv.iter().fold(*root, |position, &mv| position.after(mv));
        let endings: Option<Vec<[Move; 2]>> =
            end.legal_moves().into_iter().map(|mv| Some([mv, end.after(mv).capture_of_king()?])).collect();
        match endings.as_deref() {
            // The game ends there, with no move at all.
            Some([]) => return line,
            Some([first, ..]) => line.pv.extend(first),
            None => {}
        }
    }
    Line { score: to_capture(line.score), ..line }
}

fn to_capture(score: Score) -> Score {
    if let Score::Mate(moves) = score { Score::Mate(moves + moves.signum()) } else { score }
}
