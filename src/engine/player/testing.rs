//! Asking a player for a move, in unit tests.

use crate::chess::testing::game_after;
use crate::chess::{Game, Position};
use crate::engine::player::{Choice, Control, Limits, Line, Player, Report, Request};

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

pub fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

pub fn with_request<T>(game: &Game, limits: &Limits, ask: impl FnOnce(&Request) -> T) -> T {
    ask(&Request { game, limits, control: &Control::start(), multi_pv: 1 })
}

pub fn choice_in(player: &mut dyn Player, position: Position, limits: &Limits) -> Choice {
    with_request(&game_after(&position.fen(), ""), limits, |request| player.choose(request, &mut |_| {})).unwrap()
}

pub fn lines_of(player: &mut dyn Player, game: &Game, limits: &Limits) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut keep_line = |news| {
        if let Report::Line(line) = news {
            lines.push(line);
        }
    };
    with_request(game, limits, |request| player.choose(request, &mut keep_line));
    lines
}
