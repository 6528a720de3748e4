//! A tournament as one HTML file, with its cross-table and every game to step through.

use html_escape::encode_text;
use serde_json::{Value, json};

use super::cross_table::CrossTable;
use super::standings::{Standings, plain};
use super::tags::{NUMBER_TAG, REASON_TAG, number_in};
use crate::chess::pgn::PgnGame;
use crate::chess::{Color, Position};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// Browsers fail on much more.
const LARGEST_PAGE: usize = 128 << 20;

#[derive(Default)]
pub struct Page {
    event: Option<String>,
    /// Each game's number in its match, and its JSON.
    games: Vec<(Option<u64>, String)>,
    size: usize,
}

impl Page {
    /// The page knows no rules, so each game comes with all its positions.
    pub fn add(&mut self, pgn: &PgnGame) {
        let [white, black] = ["White", "Black"].map(|side| plain(pgn.tag(side).unwrap_or_default()));
        let board = |position: &Position| position.setup().board_fen();
        let moves = pgn.game.replay().enumerate().map(|(ply, (before, mv))| {
            let (from, to) = (mv.from().to_string(), mv.to().to_string());
            json!([before.san(mv), from, to, board(&before.after(mv)), pgn.comments.get(ply)])
        });
        let start = pgn.game.start();
        let reason =
            pgn.tag(REASON_TAG).or(pgn.game.outcome().map(|outcome| outcome.reason())).or(pgn.tag("Termination"));
        let game = json!({
            "white": white,
            "black": black,
            "result": pgn.result.to_string(),
            "reason": reason,
            "variant": pgn.game.variant().name(),
            "start": board(start),
            "firstPly": 2 * u64::from(start.fullmove_number() - 1) + u64::from(start.side_to_move() == Color::Black),
            "moves": Value::from_iter(moves),
        });
        // No text can end the script element then.
        let text = game.to_string().replace('<', "\\u003c");
        self.size += text.len();
        self.games.push((number_in(pgn, NUMBER_TAG), text));
        self.event = self.event.take().or(pgn.tag("Event").filter(|event| !["", "?"].contains(event)).map(plain));
    }

    pub fn check_size(&self) -> Result<(), &'static str> {
        if self.size > LARGEST_PAGE { Err("the page would be over 128 MiB; report on fewer games") } else { Ok(()) }
    }

    pub fn html(mut self, standings: &Standings) -> String {
        self.games.sort_by_key(|&(number, _)| number);
        let title = encode_text(self.event.as_deref().unwrap_or("Tournament"));
        let games = Vec::from_iter(self.games.into_iter().map(|(_, game)| game)).join(",\n");
        let table = table(&CrossTable::of(standings));
        // In one pass, so that no name is taken for a slot.
        let filled = TEMPLATE.split("@@").map(|part| match part {
            "title" => &title,
            "style" => STYLE,
            "table" => &table,
            "games" => &games,
            "script" => SCRIPT,
            fixed => fixed,
        });
        filled.collect()
    }
}

fn table(cross_table: &CrossTable) -> String {
    let numbers = (1..=cross_table.rows.len()).map(|number| number.to_string());
    let headings = ["No", "Rank", "Name"].into_iter().chain(CrossTable::TOTALS).map(String::from).chain(numbers);
    let headings = String::from_iter(headings.map(|heading| format!("<th scope=\"col\">{heading}</th>")));
    let mut html = format!("<thead><tr>{headings}</tr></thead>\n<tbody>\n");
    for (index, row) in cross_table.rows.iter().enumerate() {
        let name = encode_text(&row.participant.name);
        html +=
            &format!("<tr><td>{}</td><td>{}</td><th scope=\"row\"><button>{name}</button></th>", index + 1, row.rank);
        html.extend(row.totals().map(|total| format!("<td>{total}</td>")));
        html.extend(row.results.iter().enumerate().map(|(column, result)| match result {
            Some(points) => format!("<td class=\"result\"><button data-opponent=\"{column}\">{points}</button></td>"),
            None if column == index => "<td class=\"result self\"></td>".into(),
            None => "<td class=\"result\"></td>".into(),
        }));
        html += "</tr>\n";
    }
    html + "</tbody>"
}
