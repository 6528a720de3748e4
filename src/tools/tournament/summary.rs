//! The standings as text, in the lines that scripts written for cutechess-cli and fastchess look for.

use super::cross_table::CrossTable;
use super::standings::{Participant, ResultCounts, Standings};
use super::stats::{Estimate, Hypothesis, Sample, Sprt};

/// "Score of A vs B: …", when there are just two engines and they have played.
pub fn score_line(standings: &Standings) -> Option<String> {
    let [first, second] = standings.participants() else { return None };
    (standings.games() > 0).then(|| format!("Score of {} vs {}: {}", first.name, second.name, tally(first.games)))
}

/// The state of a match in a few words.
pub fn brief(standings: &Standings, sprt: Option<&Sprt>) -> String {
    let [first, _] = standings.participants() else { return String::new() };
    let Some(estimate) = first.sample().estimate() else { return String::new() };
    let [losses, draws, wins] = first.games;
    let ratio = sprt.map(|sprt| format!(", llr {:.2}", sprt.log_likelihood_ratio(first.sample())));
    format!("+{wins} ={draws} -{losses}, Elo {}{}", with_margin(estimate), ratio.unwrap_or_default())
}

/// The lines that follow the score: Elo, pairs and SPRT for two engines, and two tables for more.
pub fn ratings(standings: &Standings, sprt: Option<&Sprt>) -> Vec<String> {
    match standings.participants() {
        [first, _] => duel(first, sprt),
        participants => {
            [ranking(participants), vec![String::new()], CrossTable::of(standings).lines(), vec![String::new()]]
                .concat()
        }
    }
}

/// How each engine's games ended.
pub fn endings(standings: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for participant in standings.participants().iter().filter(|participant| !participant.endings.is_empty()) {
        lines.push(format!("Player: {}", participant.name));
        lines.extend(participant.endings.iter().map(|(ending, count)| format!("   \"{ending}\": {count}")));
    }
    lines
}

fn duel(first: &Participant, sprt: Option<&Sprt>) -> Vec<String> {
    let (name, sample, [as_white, as_black]) = (&first.name, first.sample(), first.by_color);
    let Some(estimate) = sample.estimate() else { return Vec::new() };
    let white_overall = [0, 1, 2].map(|points| as_white[points] + as_black[2 - points]);
    let sides = [(format!("{name} playing White"), as_white), (format!("{name} playing Black"), as_black)];
    let sides = sides.into_iter().chain([("White vs Black".into(), white_overall)]).filter(|side| side.1 != [0; 3]);
    let mut lines: Vec<_> = sides.map(|(label, games)| format!("...      {label}: {}", tally(games))).collect();

    let (elo, superiority, draws) = (with_margin(estimate), 100.0 * sample.superiority(), draw_percentage(first));
    lines.push(format!("Elo difference: {elo}, LOS: {superiority:.1} %, DrawRatio: {draws:.1} %"));
    let unit = if first.is_rated_by_pairs() { "pair" } else { "game" };
    let (size, plural) = (sample.size(), if sample.size() == 1 { "" } else { "s" });
    lines.push(format!("Elo interval (95%): {:.1} to {:.1}, from {size} {unit}{plural}", estimate.low, estimate.high));
    if first.pairs != [0; 5] {
        lines.push(format!("Ptnml(0-2): {:?}", first.pairs));
    }
    let normalized = sample.normalized_estimate().filter(|_| sprt.is_some_and(|sprt| sprt.is_normalized));
    lines.extend(normalized.map(|estimate| format!("nElo: {}", with_margin(estimate))));
    lines.extend(sprt.map(|sprt| sprt_line(sprt, sample)));
    lines
}

fn sprt_line(sprt: &Sprt, sample: Sample) -> String {
    let (ratio, (lower, upper)) = (sprt.log_likelihood_ratio(sample), sprt.bounds());
    let verdict = match sprt.accepted(sample) {
        Some(Hypothesis::H0) => " - H0 was accepted",
        Some(Hypothesis::H1) => " - H1 was accepted",
        None => "",
    };
    format!("SPRT: llr {ratio:.2} ({:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}", 100.0 * ratio / upper)
}

/// Each Elo is against the engine's own opponents, taken together.
fn ranking(participants: &[Participant]) -> Vec<String> {
    let mut rated: Vec<_> =
        participants.iter().filter_map(|participant| Some((participant, participant.sample().estimate()?))).collect();
    rated.sort_by(|(_, one), (_, other)| other.elo.total_cmp(&one.elo));
    let width = participants.iter().map(|participant| participant.name.chars().count()).fold(25, usize::max).min(200);
    let row = |rank: &str, name: &str, figures: [String; 8], pairs: &str| {
        let figures = figures.map(|figure| format!(" {figure:>7}")).concat();
        format!("{rank:>4} {name:width$}{figures}  {pairs}").trim_end().to_owned()
    };
    let headings = ["Elo", "+/-", "Games", "Score", "Draw", "Wins", "Draws", "Losses"].map(String::from);
    let has_pairs = participants.iter().any(Participant::is_rated_by_pairs);
    let mut lines = vec![row("Rank", "Name", headings, if has_pairs { "Ptnml(0-2)" } else { "" })];
    for &(participant, estimate) in &rated {
        let rank = 1 + rated.partition_point(|(_, other)| other.elo > estimate.elo);
        let (games, [losses, draws, wins]) =
            (Sample(&participant.games), participant.games.map(|count| count.to_string()));
        let [elo, margin] = [estimate.elo, estimate.margin()].map(|elo| format!("{elo:.0}"));
        let [score, drawn] = [100.0 * games.mean(), draw_percentage(participant)].map(|share| format!("{share:.1}%"));
        let figures = [elo, margin, games.size().to_string(), score, drawn, wins, draws, losses];
        let pairs = if has_pairs { format!("{:?}", participant.pairs) } else { String::new() };
        lines.push(row(&rank.to_string(), &participant.name, figures, &pairs));
    }
    lines
}

fn tally(games @ [losses, draws, wins]: ResultCounts) -> String {
    format!("{wins} - {losses} - {draws}  [{:.3}] {}", Sample(&games).mean(), Sample(&games).size())
}

fn with_margin(estimate: Estimate) -> String {
    format!("{:.1} +/- {:.1}", estimate.elo, estimate.margin())
}

fn draw_percentage(participant: &Participant) -> f64 {
    100.0 * participant.games[1] as f64 / Sample(&participant.games).size() as f64
}
