//! Each player's mistakes over the games of a file.

use std::collections::BTreeMap;

use crate::analysis::review::Review;
use crate::chess::Color;
use crate::chess::pgn::PgnGame;
use crate::tools::{aligned, printable};

#[derive(Default)]
pub struct Totals(BTreeMap<String, Total>);

#[derive(Default)]
struct Total {
    games: usize,
    moves: usize,
    /// By judgement.
    errors: [usize; 3],
    chances_lost: f64,
}

impl Total {
    fn average_loss(&self) -> f64 {
        self.chances_lost / self.moves.max(1) as f64
    }
}

/// The name that a game gives to one side's player, if it gives one.
pub fn player_name(pgn: &PgnGame, side: Color) -> Option<&str> {
    pgn.tag(&side.to_string()).map(str::trim).filter(|name| !["", "?"].contains(name))
}

impl Totals {
    /// A move from a match's opening book is not the player's own.
    pub fn add(&mut self, pgn: &PgnGame, review: &Review) {
        let is_from_book =
            |ply: usize| pgn.comments.get(ply).is_some_and(|text| text.split([',', ' ']).next() == Some("book"));
        for side in Color::ALL {
            let total = self.0.entry(player_name(pgn, side).map_or_else(|| side.to_string(), printable)).or_default();
            total.games += 1;
            let own = review
                .verdicts
                .iter()
                .enumerate()
                .filter(|&(ply, verdict)| verdict.position.side_to_move() == side && !is_from_book(ply));
            for played in own.filter_map(|(_, verdict)| verdict.played) {
                total.moves += 1;
                total.chances_lost += f64::from(played.chances_lost);
                played.judgement.inspect(|&judgement| total.errors[judgement as usize] += 1);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The most accurate player comes first.
    pub fn table(&self) -> String {
        let mut players = Vec::from_iter(&self.0);
        players.sort_by(|(_, one), (_, other)| one.average_loss().total_cmp(&other.average_loss()));
        let headings = ["Player", "Games", "Moves", "Inaccuracies", "Mistakes", "Blunders", "Lost a move"];
        let mut rows = vec![headings.map(String::from).to_vec()];
        for (name, total) in players {
            let counts = [total.games, total.moves].into_iter().chain(total.errors).map(|count| count.to_string());
            rows.push(
                [name.clone()]
                    .into_iter()
                    .chain(counts)
                    .chain([format!("{:.1}%", 100.0 * total.average_loss())])
                    .collect(),
            );
        }
        aligned(&rows, 0).join("\n")
    }
}
