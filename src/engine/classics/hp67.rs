//! "A Chess Game", Valentín Albillo's program for the HP-67: White's army mates a lone king by move six.

use super::best_line;
use crate::chess::{Bitboard, Board, Color, Move, PieceKind, Position, Square};
use crate::engine::player::{Choice, Player, Report, Request, Score};

pub const ARMY_FEN: &str = "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1";

/// The king has time to take two men at most.
const SMALLEST_ARMY: u32 = 14;
/// What is left of the game once the table ends.
const MOVES_AFTER_TABLE: u32 = 2;

/// A row of the opening table: after these moves of White's, `reply` answers a king on `king_on`.
struct Row {
    played: &'static [&'static str],
    king_on: Bitboard,
    reply: &'static str,
}

const ANYWHERE: Bitboard = Board::Eight.squares();
const F_FILE: Bitboard = Bitboard::file(5);
const RANK_8: Bitboard = Bitboard::rank(7);

/// The first row that fits applies.
const OPENING_TABLE: [Row; 8] = [
    Row { played: &[], king_on: ANYWHERE, reply: "e2e4" },
    Row { played: &["e2e4"], king_on: ANYWHERE, reply: "d1g4" },
    Row { played: &["e2e4", "d1g4"], king_on: F_FILE, reply: "g4d7" },
    Row { played: &["e2e4", "d1g4"], king_on: ANYWHERE, reply: "g4g7" },
    Row { played: &["e2e4", "d1d7"], king_on: RANK_8, reply: "b2b3" },
    Row { played: &["e2e4", "d1d7"], king_on: ANYWHERE, reply: "d2d4" },
    Row { played: &["e2e4", "d1g7"], king_on: RANK_8, reply: "f1b5" },
    Row { played: &["e2e4", "d1g7"], king_on: ANYWHERE, reply: "d2d4" },
];

/// The player for one position of its game.
pub struct Hp67 {
    /// The rest of the game against the longest defence.
    line: Vec<Move>,
    nodes: u64,
}

impl Hp67 {
    /// The player, if its way of playing mates from here against every defence.
    pub fn for_request(request: &Request) -> Option<Self> {
        let position = request.game.position();
        let is_army_against_king = position.board() == Board::Eight
            && position.side_to_move() == Color::White
            && position.of_color(Color::White).len() >= SMALLEST_ARMY
            && position.of_color(Color::Black).len() == 1;
        if !is_army_against_king {
            return None;
        }
        let mut walk =
            Walk { army: Position::from_fen(ARMY_FEN).ok()?, seen_twice: request.game.keys_about_to_draw(), nodes: 0 };
        let line = walk.play_on(position).filter(|line| request.root_moves().contains(&line[0]))?;
        Some(Self { line, nodes: walk.nodes })
    }
}

impl Player for Hp67 {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let plies = self.line.len() as u32;
        let line = best_line(request, plies, self.nodes, Score::Mate(plies.div_ceil(2) as i32), self.line.clone());
        let choice = line.choice();
        report(Report::Line(line));
        Some(choice)
    }
}

/// A walk through every defence. Each method gives the line to mate against the longest, if all are mated.
struct Walk {
    army: Position,
    seen_twice: Vec<u64>,
    nodes: u64,
}

impl Walk {
    fn play_on(&mut self, position: &Position) -> Option<Vec<Move>> {
        match self.table_move(position) {
            Some(listed) => self.against_every_defence(position, listed, Self::play_on),
            None => self.shortest_mate(position, MOVES_AFTER_TABLE),
        }
    }

    fn shortest_mate(&mut self, position: &Position, at_most: u32) -> Option<Vec<Move>> {
        (1..=at_most).find_map(|moves| {
            let finish = |walk: &mut Self, next: &Position| walk.shortest_mate(next, moves - 1);
            position.legal_moves().into_iter().find_map(|attack| self.against_every_defence(position, attack, finish))
        })
    }

    fn against_every_defence(
        &mut self,
        position: &Position,
        attack: Move,
        go_on: impl Fn(&mut Self, &Position) -> Option<Vec<Move>>,
    ) -> Option<Vec<Move>> {
        self.nodes += 1;
        let next = position.after(attack);
        let mut longest = next.in_check().then(|| vec![attack]);
        for defence in next.legal_moves() {
            let defended = next.after(defence);
            if self.is_drawn(&next) || self.is_drawn(&defended) {
                return None;
            }
            let line = [vec![attack, defence], go_on(self, &defended)?].concat();
            longest = longest.into_iter().chain([line]).max_by_key(Vec::len);
        }
        longest
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.plies_before_draw() == 0 || self.seen_twice.contains(&position.key())
    }

    fn table_move(&self, position: &Position) -> Option<Move> {
        let king = position.king(Color::Black);
        let row =
            OPENING_TABLE.iter().find(|row| row.king_on.contains(king) && self.has_played(position, row.played))?;
        position.parse_coordinates(row.reply).ok()
    }

    /// Whether White's men stand where these moves take them from the army's array.
    fn has_played(&self, position: &Position, moves: &[&str]) -> bool {
        PieceKind::ALL.into_iter().all(|kind| {
            let mut men = self.army.pieces(Color::White, kind);
            for text in moves {
                let squares: Bitboard = [&text[..2], &text[2..]].into_iter().filter_map(Square::from_name).collect();
                if (men & squares).any() {
                    men ^= squares;
                }
            }
            men == position.pieces(Color::White, kind)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_after;
    use crate::chess::{Game, Outcome, Variant};
    use crate::engine::player::Limits;
    use crate::engine::player::testing::with_request;

    fn choice(game: &Game) -> Option<Choice> {
        with_request(game, &Limits::default(), |request| Hp67::for_request(request)?.choose(request, &mut |_| {}))
    }

    /// The number of moves that the longest defence lasts, which the score must have foretold.
    fn longest_game(mut game: Game) -> i32 {
        let choice = choice(&game).unwrap_or_else(|| panic!("no move after {:?}", game.moves()));
        game.play_unchecked(choice.best);
        assert!(matches!(game.outcome(), None | Some(Outcome::Checkmate { winner: Color::White })));
        let after_defence = |defence| {
            let mut game = game.clone();
            game.play_unchecked(defence);
            longest_game(game)
        };
        let moves = 1 + game.position().legal_moves().into_iter().map(after_defence).max().unwrap_or(0);
        assert_eq!(choice.score, Score::Mate(moves));
        moves
    }

    #[test]
    fn every_defence_is_mated_by_move_six() {
        assert_eq!(longest_game(game_after(ARMY_FEN, "")), 6);
    }

    #[test]
    fn the_opening_follows_the_table() {
        for (moves, reply) in [
            ("", "e2e4"),
            ("e4 Kd7", "d1g4"),
            ("e4 Ke7 Qg4 Kf8", "g4d7"),
            ("e4 Ke7 Qg4 Kd6", "g4g7"),
            ("e4 Ke7 Qg4 Kf8 Qd7 Kg8", "b2b3"),
            ("e4 Ke7 Qg4 Kf6 Qd7 Ke5", "d2d4"),
            ("e4 Ke7 Qg4 Kd8 Qg7 Kc8", "f1b5"),
            ("e4 Ke7 Qg4 Kd6 Qg7 Kc5", "d2d4"),
        ] {
            assert_eq!(choice(&game_after(ARMY_FEN, moves)).unwrap().best.to_string(), reply, "{moves}");
        }
    }

    #[test]
    fn other_games_are_not_its_own() {
        for game in [
            Game::new(Variant::Chess),
            Game::new(Variant::HpMini),
            game_after(ARMY_FEN, "e4"),
            game_after(ARMY_FEN, "a3 Ke7"),
            game_after("k7/8/1K6/8/8/8/8/6Q1 w", ""),
        ] {
            assert_eq!(choice(&game), None, "{}", game.position().fen());
        }
    }
}
