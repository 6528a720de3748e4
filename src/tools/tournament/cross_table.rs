//! Who scored what against whom, as text and as CSV.

use std::io;

use super::standings::{Participant, Standings};

/// The participants by their points. Equal points share a rank, and are in the order of the names.
pub struct CrossTable<'a> {
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub rank: usize,
    pub participant: &'a Participant,
    /// Its points against the participant of each row, if they have met.
    pub results: Vec<Option<String>>,
}

impl<'a> CrossTable<'a> {
    /// The headings of [`Row::totals`].
    pub const TOTALS: [&'static str; 5] = ["Points", "Games", "Wins", "Draws", "Losses"];

    pub fn of(standings: &'a Standings) -> Self {
        let mut order = Vec::from_iter(standings.participants().iter().enumerate());
        order.sort_by_key(|&(_, participant)| (std::cmp::Reverse(participant.half_points()), &participant.name));
        let row = |&(_, participant): &(usize, &'a Participant)| Row {
            rank: 1 + order.partition_point(|(_, other)| other.half_points() > participant.half_points()),
            participant,
            results: order.iter().map(|(opponent, _)| participant.against.get(opponent).copied().map(points)).collect(),
        };
        Self { rows: order.iter().map(row).collect() }
    }

    /// The columns are numbered as the rows are.
    pub fn lines(&self) -> Vec<String> {
        let numbers = (1..=self.rows.len()).map(|number| number.to_string());
        let mut table = vec![Vec::from_iter(
            ["No", "Rank", "Name", "Points", "Games"].map(String::from).into_iter().chain(numbers),
        )];
        for (index, row) in self.rows.iter().enumerate() {
            let [points, games, ..] = row.totals();
            let cell = |(column, result): (usize, &Option<String>)| {
                result.clone().unwrap_or_else(|| if column == index { "x" } else { "-" }.into())
            };
            let facts = [(index + 1).to_string(), row.rank.to_string(), row.participant.name.clone(), points, games];
            table.push(facts.into_iter().chain(row.results.iter().enumerate().map(cell)).collect());
        }
        crate::tools::aligned(&table, 2)
    }

    pub fn csv(&self) -> io::Result<Vec<u8>> {
        let names = || self.rows.iter().map(|row| as_spreadsheet_text(&row.participant.name));
        // Without the mark, Excel would not take the names for UTF-8.
        let mark = if names().all(|name| name.is_ascii()) { "" } else { "\u{feff}" };
        let mut writer = csv::Writer::from_writer(Vec::from(mark));
        writer.write_record(["Rank", "Name"].into_iter().chain(Self::TOTALS).map(String::from).chain(names()))?;
        for (row, name) in self.rows.iter().zip(names()) {
            let results = row.results.iter().map(|result| result.clone().unwrap_or_default());
            writer.write_record([row.rank.to_string(), name].into_iter().chain(row.totals()).chain(results))?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

impl Row<'_> {
    pub fn totals(&self) -> [String; 5] {
        let [losses, draws, wins] = self.participant.games;
        let [games, wins, draws, losses] = [wins + draws + losses, wins, draws, losses].map(|count| count.to_string());
        [points(self.participant.half_points()), games, wins, draws, losses]
    }
}

fn points(half_points: u64) -> String {
    format!("{:.1}", half_points as f64 / 2.0)
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn as_spreadsheet_text(name: &str) -> String {
    // Where the list separator is a semicolon, a cell also starts after one.
    let guarded = name.split(';').map(|part| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    Vec::from_iter(guarded).join(";")
}
